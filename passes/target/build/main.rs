//! Reads the description through `llvm-tblgen --dump-json`, checks it, and writes it as Rust.

mod emit;
mod ptx;
mod records;
mod typing;

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Not on LLVM_CONFIG: every version's TableGen gives the same records.
    println!("cargo::rerun-if-changed=td");
    println!("cargo::rerun-if-changed=build");
    let read = |file: &str| records::Records::read(Path::new(file));
    let files = read("td/Target.td").and_then(|target| {
        let (table, library) = ptx::describe(&read("td/ptx/Ptx.td")?)?;
        Ok([
            ("description.rs", emit::description(&target)?),
            ("ptx.rs", table),
            ("ptx.hip", library),
        ])
    });
    match files {
        Ok(files) => {
            let folder = PathBuf::from(std::env::var("OUT_DIR")?);
            files.iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))?;
        }
        Err(error) => error.lines().for_each(|line| println!("cargo::error={line}")),
    }
    Ok(())
}
