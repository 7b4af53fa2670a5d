//! Compiles `library/` with the Clang of the LLVM that the plugin is built against.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const COMMON: &str =
    "-ffp-contract=off -fno-vectorize -fno-slp-vectorize -Wall -Werror -emit-llvm -c";
/// `-Os` keeps loops rolled: every driver compiles these again for each program that uses them.
const OPENCL: &str = "-x cl -cl-std=CL2.0 -target spirv64 -Os -fno-builtin";
/// PTX's patterns are made of the same functions as a program that calls them by name.
const HIP: &str = "-x hip -std=c++17 --offload=spirv64 --offload-device-only -fgpu-rdc -nogpulib \
    -nogpuinc -O2 -fno-strict-aliasing -Xclang -disable-lifetime-markers -Wno-unused \
    -Xclang -fcuda-allow-variadic-functions -Ilibrary -isystem ../shims/hip/include \
    -isystem ../shims/runtime/include";
const DEVICE_LIBRARY: &str = "../shims/hip/lib";

fn main() -> Result {
    for input in ["library", "../shims/hip", "../shims/runtime/include"] {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    let tools =
        Command::new("../shims/llvm/adapter/bin/real-llvm-config").arg("--bindir").output()?;
    let tools = PathBuf::from(String::from_utf8(tools.stdout)?.trim());
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    let run = |tool: &str, options: &str, inputs: &[PathBuf], name: &OsStr| -> Result<PathBuf> {
        let output = folder.join(name).with_extension("bc");
        let mut command = Command::new(tools.join(tool));
        command.args(options.split_whitespace()).args(inputs).arg("-o").arg(&output);
        let status = command.status().map_err(|error| format!("cannot run {tool}: {error}"))?;
        if status.success() { Ok(output) } else { Err(format!("{command:?} failed").into()) }
    };
    let compile_all = |sources: &Path, options: &str| -> Result<Vec<PathBuf>> {
        let mut files: Vec<_> =
            std::fs::read_dir(sources)?.map(|it| Ok(it?.path())).collect::<Result<_>>()?;
        files.retain(|file| file.extension() == Some("cl".as_ref()));
        files.sort();
        let name = |file: &Path| {
            Path::new(sources.file_name().unwrap_or_default())
                .join(file.file_name().unwrap_or_default())
        };
        std::fs::create_dir_all(folder.join(sources.file_name().unwrap_or_default()))?;
        files
            .iter()
            .map(|file| run("clang", options, std::slice::from_ref(file), name(file).as_ref()))
            .collect()
    };
    compile_all(Path::new("library"), &format!("{OPENCL} {COMMON}"))?;

    let device_library = compile_all(
        Path::new(DEVICE_LIBRARY),
        "-x cl -cl-std=CL2.0 -target spirv64 -O2 -emit-llvm -c",
    )?;
    let device_library = run("llvm-link", "", &device_library, "device".as_ref())?;
    let source = folder.join("ptx.hip");
    std::fs::write(&source, hipspv_target::ptx::LIBRARY_SOURCE)?;
    let patterns = run("clang", &format!("{COMMON} {HIP}"), &[source], "patterns".as_ref())?;
    run(
        "llvm-link",
        "--only-needed --internalize",
        &[patterns, device_library],
        "library/ptx".as_ref(),
    )?;
    Ok(())
}
