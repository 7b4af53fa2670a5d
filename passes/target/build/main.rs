//! Reads the description through `llvm-tblgen --dump-json`, checks it, and writes it as Rust.

mod emit;
mod records;
mod typing;

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Not on LLVM_CONFIG: every version's TableGen gives the same records.
    println!("cargo::rerun-if-changed=td");
    println!("cargo::rerun-if-changed=build");
    let records = records::Records::read(Path::new("td/Target.td"));
    match records.and_then(|records| emit::description(&records)) {
        Ok(source) => {
            let folder = PathBuf::from(std::env::var("OUT_DIR")?);
            std::fs::write(folder.join("description.rs"), source)?;
        }
        Err(error) => error.lines().for_each(|line| println!("cargo::error={line}")),
    }
    Ok(())
}
