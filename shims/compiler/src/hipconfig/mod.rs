//! `hipconfig`: answers what build systems ask about a HIP installation, and looks after this one.

mod check;
mod chipstar;
mod report;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};

use crate::installation::Installation;

struct Setting {
    flags: [&'static str; 2],
    /// Its name in the full listing, which is ROCm's.
    name: &'static str,
    meaning: &'static str,
    value: fn(&Installation) -> Result<OsString>,
}

const SETTINGS: &[Setting] = &[
    Setting {
        flags: ["-v", "--version"],
        name: "HIP version",
        meaning: "the version of HIP that the headers follow",
        value: hip_version,
    },
    Setting {
        flags: ["-p", "--path"],
        name: "HIP_PATH",
        meaning: "the installed tree",
        value: |installation| Ok(installation.root().into()),
    },
    Setting {
        flags: ["-R", "--rocmpath"],
        name: "ROCM_PATH",
        meaning: "the installed tree",
        value: |installation| Ok(installation.root().into()),
    },
    Setting {
        flags: ["-P", "--platform"],
        name: "HIP_PLATFORM",
        meaning: "spirv",
        value: |_| Ok("spirv".into()),
    },
    Setting {
        flags: ["-c", "--compiler"],
        name: "HIP_COMPILER",
        meaning: "clang",
        value: |_| Ok("clang".into()),
    },
    Setting {
        flags: ["-r", "--runtime"],
        name: "HIP_RUNTIME",
        meaning: "hipspv",
        value: |_| Ok("hipspv".into()),
    },
    Setting {
        flags: ["-C", "--cpp_config"],
        name: "CPP_CONFIG",
        meaning: "the options with which a host compiler finds the headers",
        value: host_compiler_options,
    },
    Setting {
        flags: ["-l", "--hipclangpath"],
        name: "HIP_CLANG_PATH",
        meaning: "the folder of a clang++ that compiles HIP",
        value: |installation| Ok(installation.tools().join("cmake").into()),
    },
];

const USAGE: &str = "\
usage: hipconfig [OPTION...]               print settings; with no option, all of them
       hipconfig --check                   try the compiler and each device
       hipconfig --report [NAME...]        run the reference programs, and print a report
       hipconfig --add-to-chipstar DIR     put the plugin into a chipStar installation
       hipconfig --remove-from-chipstar DIR

  -f, --full          every setting, with its name
  -n, --newline       end a setting with a newline, as on a terminal
";

pub fn run(installation: &Installation, arguments: &[OsString]) -> Result<ExitCode> {
    match arguments {
        [flag] if flag == "--check" => check::run(installation)?,
        [flag, names @ ..] if flag == "--report" => return report::run(installation, names),
        [flag, folder] if flag == "--add-to-chipstar" => {
            chipstar::add_plugin(installation, Path::new(folder))?;
        }
        [flag, folder] if flag == "--remove-from-chipstar" => {
            chipstar::remove_plugin(Path::new(folder))?;
        }
        _ => io::stdout().write_all(answer(installation, arguments)?.as_bytes())?,
    }
    io::stdout().flush()?;
    Ok(ExitCode::SUCCESS)
}

/// A lone setting has no newline, because CMake would take that for a part of it.
fn answer(installation: &Installation, arguments: &[OsString]) -> Result<OsString> {
    let mut values = Vec::new();
    let (mut full, mut newline) = (false, io::stdout().is_terminal());
    for argument in arguments {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => return Ok(help().into()),
            "-f" | "--full" => full = true,
            "-n" | "--newline" => newline = true,
            flag => match SETTINGS.iter().find(|setting| setting.flags.contains(&flag)) {
                Some(setting) => values.push((setting.value)(installation)?),
                None => bail!("'{flag}' has no meaning here; see hipconfig --help"),
            },
        }
    }
    if full || values.is_empty() {
        return listing(installation);
    }
    let mut text = values.join("\n".as_ref());
    if newline || values.len() > 1 {
        text.push("\n");
    }
    Ok(text)
}

fn help() -> String {
    let lines = SETTINGS.iter().map(|Setting { flags: [short, long], meaning, .. }| {
        format!("  {short}, {long:16}{meaning}\n")
    });
    USAGE.to_owned() + &lines.collect::<String>()
}

fn listing(installation: &Installation) -> Result<OsString> {
    let mut text = OsString::from(format!("{:15}: {}\n", "hipspv", env!("CARGO_PKG_VERSION")));
    for setting in SETTINGS {
        text.push(format!("{:15}: ", setting.name));
        text.push((setting.value)(installation)?);
        text.push("\n");
    }
    Ok(text)
}

pub fn hip_version(installation: &Installation) -> Result<OsString> {
    let path = installation.headers().join("hip/hip_version.h");
    let header =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let part = |name| {
        let definition = format!("#define HIP_VERSION_{name} ");
        let value = header.lines().find_map(|line| line.strip_prefix(&definition));
        value.map(str::trim).ok_or_else(|| anyhow!("{} is damaged", path.display()))
    };
    // Where ROCm has its commit.
    Ok(format!("{}.{}.{}-0", part("MAJOR")?, part("MINOR")?, part("PATCH")?).into())
}

/// Quoted if need be, since a Makefile passes them through the shell.
fn host_compiler_options(installation: &Installation) -> Result<OsString> {
    let headers = installation.headers();
    let mut options = OsString::from("-I");
    options.push(OsStr::from_bytes(&shlex::bytes::try_quote(headers.as_os_str().as_bytes())?));
    Ok(options)
}
