//! Precompiles the prelude, once for each set of options that can change its meaning.
//!
//! Most of a job's options are its key. The user's macros and search folders are left out, or
//! hardly two programs would share an entry. Instead an entry lists every name that its headers
//! mention, and a job that defines one, or could find a header by one, goes without.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::cache::{Entry, Inputs};
use crate::installation::Installation;
use crate::words::{is_among, starts_with_any};

/// With any other action, such as `-E`, the header's text is wanted.
const COMPILING_ACTIONS: &str = "-emit-obj -emit-llvm-bc -emit-llvm -S -fsyntax-only";
/// Options that report on the headers as they are read, or change how they are found.
const NEEDS_TEXT: &str = "-H -Wsystem-headers -fmodules -ivfsoverlay -iprefix -iwithprefix \
    -iwithprefixbefore -fno-pch-timestamp -verify";
const IRRELEVANT: &str = "-sys-header-deps -MP -w -v -fcolor-diagnostics";
const IRRELEVANT_WITH_VALUE: &str = "-o -main-file-name -dumpdir -fcuda-include-gpubinary \
    -dependency-file -MT -split-dwarf-file -split-dwarf-output -serialize-diagnostic-file \
    -opt-record-file -stack-usage-file -dwarf-debug-flags -record-command-line -include \
    -plugin-arg-hipspv";
const IRRELEVANT_PREFIXES: &str = "-W -cuid= -fdebug-compilation-dir= -fcoverage-compilation-dir= \
    -fmessage-length= -object-file-name= -ftime-trace -coverage-notes-file= -coverage-data-file=";
const USER_FOLDERS: &str = "-I -iquote -isystem -idirafter -cxx-isystem";
const SYSTEM_FOLDERS: &str = "-internal-isystem -internal-externc-isystem";

/// The file that stands for `-include name` at the start of `job`. Whatever goes wrong, the job
/// can still read the header's text, and will report what the user needs to know.
pub fn header(installation: &Installation, job: &[OsString], name: &OsStr) -> Option<PathBuf> {
    let mut options = Options::sort(installation, job)?;
    // Else each job would instantiate the special functions of <cmath>, which is half its cost.
    options.key.push("-fpch-instantiate-templates".into());
    options.key.extend(["-include".into(), name.into()]);
    let entry = Entry::for_key(&options.key)?;
    let names = entry.names().or_else(|| {
        entry.fill(|output| build(installation, &options, output))?;
        entry.names()
    })?;

    let mentions = |name: &str| names.lines().any(|line| line == name);
    // `-include` looks in the current folder first.
    let shadowed = (Path::new(name).is_relative() && Path::new(name).exists())
        || names
            .lines()
            .filter_map(|line| line.strip_prefix('<'))
            .any(|name| options.user_folders.iter().any(|folder| folder.join(name).exists()));
    (!shadowed && !options.user_macros.iter().any(|name| mentions(name))).then(|| entry.file())
}

#[derive(Default)]
struct Options {
    key: Vec<OsString>,
    system_folders: Vec<PathBuf>,
    user_folders: Vec<PathBuf>,
    user_macros: Vec<String>,
}

impl Options {
    fn sort(installation: &Installation, job: &[OsString]) -> Option<Self> {
        let mut options = Self::default();
        let mut compiles = false;
        // The last three are `-x hip SOURCE`.
        let mut words = job[..job.len() - 3].iter();
        while let Some(word) = words.next() {
            let option = word.to_str()?;
            if is_among(option, NEEDS_TEXT) {
                return None;
            } else if is_among(option, COMPILING_ACTIONS) {
                compiles = true;
            } else if is_among(option, IRRELEVANT_WITH_VALUE) {
                words.next();
            } else if option == "-target-feature" {
                // Its value looks like an option: RISC-V has `-v`.
                options.key.extend([word.clone(), words.next()?.clone()]);
            } else if let Some(definition) = option.strip_prefix("-D").or(option.strip_prefix("-U"))
            {
                let definition =
                    if definition.is_empty() { words.next()?.to_str()? } else { definition };
                options.add_macro(&option[..2], definition);
            } else if is_among(option, USER_FOLDERS) || is_among(option, SYSTEM_FOLDERS) {
                options.add_folder(installation, option, words.next()?.as_ref())?;
            } else if let Some(flag) = USER_FOLDERS.split(' ').find(|flag| option.starts_with(flag))
            {
                options.add_folder(installation, flag, option[flag.len()..].as_ref())?;
            } else if !is_among(option, IRRELEVANT) && !starts_with_any(option, IRRELEVANT_PREFIXES)
            {
                options.key.push(word.clone());
            }
        }
        compiles.then_some(options)
    }

    fn add_macro(&mut self, flag: &str, definition: &str) {
        let name = definition.split(['=', '(']).next().unwrap_or_default();
        // These are meant for the headers, and deserve an entry of their own.
        if name.starts_with('_') || name == "NDEBUG" {
            self.key.extend([flag.into(), definition.into()]);
        } else {
            self.user_macros.push(name.to_owned());
        }
    }

    fn add_folder(&mut self, installation: &Installation, flag: &str, folder: &Path) -> Option<()> {
        let is_ours = folder.canonicalize().is_ok_and(|real| {
            real.starts_with(installation.headers()) || real == installation.openmp()
        });
        if is_ours || is_among(flag, SYSTEM_FOLDERS) {
            self.key.extend([flag.into(), folder.into()]);
            self.system_folders.push(folder.into());
            // The key would mean something else in another folder.
            folder.is_absolute().then_some(())
        } else {
            self.user_folders.push(folder.into());
            Some(())
        }
    }
}

fn build(installation: &Installation, options: &Options, output: &Path) -> Option<Inputs> {
    let clang = installation.llvm_tool("clang");
    let mut compiler = Command::new(&clang)
        .args(&options.key)
        .args(["-emit-pch", "-sys-header-deps", "-w", "-x", "hip", "-", "-o"])
        .arg(output)
        .args(["-header-include-file", "/dev/stdout"])
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    compiler.stdin.take()?.write_all(b"\n").ok()?;
    let result = compiler.wait_with_output().ok().filter(|result| result.status.success())?;

    let lines = result.stdout.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    let headers: BTreeSet<&Path> = lines.map(|line| OsStr::from_bytes(line).as_ref()).collect();
    let mut names = BTreeSet::new();
    let prelude = options.key.last()?.to_str()?;
    add_names(&format!("#include <{prelude}>"), &mut names);
    for header in &headers {
        add_names(&String::from_utf8_lossy(&fs::read(header).ok()?), &mut names);
    }
    // A folder changes when a header appears in it that could hide another.
    let folders = options.system_folders.iter().cloned();
    let programs = [clang, installation.clang_plugin()];
    let files = headers.into_iter().map(PathBuf::from).chain(folders).chain(programs);
    Some(Inputs { files: files.collect(), names })
}

/// Adds each word, and as `<name` each file that `#include` or `__has_include` may search for.
fn add_names(text: &str, names: &mut BTreeSet<String>) {
    let words: BTreeSet<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    names.extend(words.into_iter().map(str::to_owned));
    for line in text.lines().filter(|line| line.contains("include")) {
        let files = line.split(['<', '>', '"']).skip(1).step_by(2);
        let files =
            files.filter(|file| file.starts_with(|c: char| c.is_alphanumeric() || c == '_'));
        names.extend(files.map(|file| format!("<{file}")));
    }
}
