//! Links device bitcode, when Clang runs us as `llvm-link`.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::installation::Installation;
use crate::{relocatable, tool};

pub fn run(installation: &Installation, arguments: &[OsString]) -> Result<()> {
    let (inputs, output) = match arguments {
        [flag, output, inputs @ ..] | [inputs @ .., flag, output] if flag == "-o" => {
            (inputs, output)
        }
        _ => bail!("as llvm-link, expected the arguments `INPUT... -o OUTPUT`"),
    };
    // Under -fgpu-rdc an object without device code gives an empty file, which draws a warning.
    // So does the archive of no members that Clang 22 passes for a library without any.
    let is_empty = |input: &OsString| {
        fs::metadata(input).is_ok_and(|file| file.len() <= b"!<arch>\n".len() as u64)
    };
    let mut modules: Vec<_> = inputs.iter().filter(|input| !is_empty(input)).cloned().collect();
    if let Some(members) = relocatable::inherited_modules() {
        // Clang 22 passes the libraries too, once for each time that they are named.
        modules.retain(|input| !input.as_encoded_bytes().ends_with(b".a"));
        modules.extend(members.into_iter().map(OsString::from));
    }

    let cannot_write = || format!("cannot write {}", output.display());
    match &modules[..] {
        [] => fs::write(output, "target triple = \"spirv64\"\n").with_context(cannot_write),
        // The usual case, which need not pay for loading LLVM.
        [only] => fs::copy(only, output).map(drop).with_context(cannot_write),
        _ => {
            let linker = installation.llvm_tool("llvm-link");
            let mut command = Command::new(&linker);
            let _response_file = tool::add_arguments(&mut command, &modules)?;
            let status = command.arg("-o").arg(output).status();
            let status = status.with_context(|| tool::cannot_run(&linker))?;
            ensure!(status.success(), "cannot link the device code");
            Ok(())
        }
    }
}
