//! Reads the runtime's headers with the Clang of the LLVM that the plugin is built against.

use std::path::PathBuf;
use std::process::Command;

const HEADERS: [&str; 4] =
    ["hip_runtime_api", "hiprtc", "detail/cuda/properties", "detail/cuda/version"];

const LLVM_CONFIG: &str = "../../llvm/adapter/bin/real-llvm-config";

fn ask(program: &str, option: &str) -> Result<String, Box<dyn std::error::Error>> {
    Ok(String::from_utf8(Command::new(program).arg(option).output()?.stdout)?.trim().to_owned())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Not on LLVM_CONFIG: every version's Clang gives the same types.
    println!("cargo::rerun-if-changed=../include");
    let libraries = ask(LLVM_CONFIG, "--libdir")?;
    // libclang finds its own headers only where a system puts them.
    let resources =
        ask(&format!("{}/clang", ask(LLVM_CONFIG, "--bindir")?), "-print-resource-dir")?;
    // SAFETY: this program has one thread.
    unsafe { std::env::set_var("LIBCLANG_PATH", libraries) };
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    bindgen::builder()
        .headers(HEADERS.map(|name| format!("../include/hip/{name}.h")))
        .clang_args(["-I../include", "-I../../hip/include", "-resource-dir", &resources])
        .allowlist_item("hip.*|HIP.*|cuda.*|__HIPSPV_CUDA_.*|dim3")
        .ignore_functions()
        .prepend_enum_name(false)
        .derive_default(true)
        .generate_comments(false)
        .formatter(bindgen::Formatter::None)
        .generate()?
        .write_to_file(folder.join("types.rs"))?;

    let errors = std::fs::read_to_string("../include/hip/detail/cuda/errors.h")?;
    let rows = errors.lines().filter_map(|line| {
        line.split_once("X(cudaError_t, ")?.1.split_once(')')?.0.split_once(", ")
    });
    let rows: Vec<String> = rows.map(|(name, number)| format!("({number}, c{name:?})")).collect();
    Ok(std::fs::write(folder.join("cuda_errors.rs"), format!("[{}]", rows.join(", ")))?)
}
