//! Turns lowered bitcode into SPIR-V, when Clang runs us as `llvm-spirv`.

use std::ffi::OsString;
use std::fs;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail};
use hipspv_target::Device;

use crate::installation::Installation;
use crate::{plugin_options, tool};

/// LLVM 22's back end looks for a printf format's type in the wrong function, and then demands this
/// extension at random. The plugin's formats never need it, so it is granted and taken out again.
const SPURIOUS_EXTENSION: &str = "SPV_EXT_relaxed_printf_string_address_space";

/// Clang's own choice of version and extensions, which comes first in `arguments`, is ignored.
pub fn run(installation: &Installation, arguments: &[OsString]) -> Result<()> {
    let (input, output) = match arguments {
        [.., input, flag, output] if flag == "-o" => (input, output),
        _ => bail!("as llvm-spirv, expected the arguments `INPUT -o OUTPUT`"),
    };
    let mut command = producer(installation, plugin_options::inherited_device()?);
    let program = command.get_program().display().to_string();
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let result = command.arg(input).arg("-o").arg(output).output();
    let Output { status, stderr, .. } = result.with_context(|| format!("cannot run {program}"))?;
    eprint!("{}", tool::without_stack_dump(&stderr));
    if !status.success() {
        // It may not have got as far as making one.
        let _ = fs::remove_file(output);
        bail!(
            "{program} could not turn the device code into SPIR-V ({status}); \
             --save-temps keeps its input"
        );
    }
    if installation.translator().is_none() {
        let failed = || format!("cannot rewrite {}", output.display());
        let module = fs::read(output).with_context(failed)?;
        if let Some(module) = without_spurious_extension(&module) {
            fs::write(output, module).with_context(failed)?;
        }
    }
    Ok(())
}

fn without_spurious_extension(module: &[u8]) -> Option<Vec<u8>> {
    const OP_EXTENSION: u16 = 10;
    let words = 1 + (SPURIOUS_EXTENSION.len() + 1).div_ceil(4);
    let start =
        [&OP_EXTENSION.to_le_bytes(), &(words as u16).to_le_bytes(), SPURIOUS_EXTENSION.as_bytes()]
            .concat();
    let at = module.windows(start.len()).position(|window| window == start)?;
    Some([&module[..at], module.get(at + 4 * words..)?].concat())
}

fn producer(installation: &Installation, device: Device) -> Command {
    let (version, mut extensions) = (device.spirv_version(), device.spirv_extensions());
    let mut command;
    if let Some(translator) = installation.translator() {
        command = Command::new(translator);
        command.arg(format!("--spirv-max-version={version}"));
    } else {
        command = Command::new(installation.llvm_tool("llc"));
        // The back end's own optimisations would run after the plugin has made the module legal.
        command.args(["-O0", "-filetype=obj"]);
        extensions.push(SPURIOUS_EXTENSION);
        command.arg(format!("-mtriple=spirv64v{version}-unknown-unknown"));
    }
    if !extensions.is_empty() {
        command.arg(format!("--spirv-ext=+{}", extensions.join(",+")));
    }
    command
}
