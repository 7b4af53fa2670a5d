//! Compiles `library/` with the Clang of the LLVM that the plugin is built against.

use std::path::{Path, PathBuf};
use std::process::Command;

/// `-Os` keeps loops rolled: every driver compiles these again for each program that uses them.
const FLAGS: &str = "-x cl -cl-std=CL2.0 -target spirv64 -Os -ffp-contract=off -fno-vectorize \
    -fno-slp-vectorize -fno-builtin -Wall -Werror -emit-llvm -c";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=library");
    println!("cargo::rerun-if-env-changed=LLVM_CONFIG");
    let tools =
        Command::new("../shims/llvm/adapter/bin/real-llvm-config").arg("--bindir").output()?;
    let clang = Path::new(String::from_utf8(tools.stdout)?.trim()).join("clang");
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    for entry in std::fs::read_dir("library")? {
        let source = entry?.path();
        let output = folder.join(source.file_name().unwrap_or_default()).with_extension("bc");
        let mut command = Command::new(&clang);
        command.args(FLAGS.split_whitespace()).arg(&source).arg("-o").arg(output);
        if !command.status().map_err(|error| format!("cannot run {clang:?}: {error}"))?.success() {
            return Err(format!("cannot compile {source:?}").into());
        }
    }
    Ok(())
}
