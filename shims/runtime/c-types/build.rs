//! Reads the runtime's headers with the Clang of the LLVM that the plugin is built against.

use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Not on LLVM_CONFIG: every version's Clang gives the same types.
    println!("cargo::rerun-if-changed=../include");
    let llvm_config =
        Command::new("../../llvm/adapter/bin/real-llvm-config").arg("--libdir").output()?;
    let libraries = String::from_utf8(llvm_config.stdout)?;
    // SAFETY: this program has one thread.
    unsafe { std::env::set_var("LIBCLANG_PATH", libraries.trim()) };
    bindgen::builder()
        .headers(["../include/hip/hip_runtime_api.h", "../include/hip/hiprtc.h"])
        .clang_args(["-I../include", "-I../../hip/include"])
        .allowlist_item("hip.*|HIP.*|dim3")
        .ignore_functions()
        .prepend_enum_name(false)
        .derive_default(true)
        .generate_comments(false)
        .formatter(bindgen::Formatter::None)
        .generate()?
        .write_to_file(PathBuf::from(std::env::var("OUT_DIR")?).join("types.rs"))?;
    Ok(())
}
