//! Compiles one side of one source, when Clang's driver runs us as `clang -cc1`.
//!
//! Only here are the options complete and the source alone, so what differs from one source to
//! the next is decided here.

mod cache;
pub mod clang_plugin;
mod device_options;
mod precompiled;
mod prelude;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use anyhow::Result;

use crate::installation::Installation;
use crate::tool;
use crate::words::{joined, starts_with_any};

pub fn is_job(arguments: &[OsString]) -> bool {
    arguments.first().is_some_and(|first| first == "-cc1" || first == "-cc1as")
}

pub fn run(installation: &Installation, arguments: Vec<OsString>) -> Result<ExitCode> {
    tool::become_program(&installation.llvm_tool("clang"), &adapted(installation, arguments))
}

fn adapted(installation: &Installation, mut job: Vec<OsString>) -> Vec<OsString> {
    let [.., flag, language, source] = &job[..] else { return job };
    if flag != "-x" {
        return job;
    }
    let (language, source) = (language.to_string_lossy().into_owned(), source.clone());

    // Makefiles give one set of flags to every source, and Clang refuses the other's standard.
    let is_c = matches!(&*language, "c" | "c-header" | "cpp-output" | "assembler-with-cpp");
    let is_cpp = language.starts_with("hip") || language.starts_with("c++");
    if is_c || is_cpp {
        job.retain(|option| names_cpp_standard(option) != Some(is_c));
    }

    if is_cpp {
        clang_plugin::load(installation, &mut job, &language, &source);
    }
    device_options::add(&mut job);

    // With modules, Clang takes a precompiled `operator new` of the host's and one of the device's
    // for the same function.
    if language == "hip" && !job.iter().any(|option| option == "-fmodules") {
        job.insert(1, "-fno-cxx-modules".into());
    }
    if language == "hip"
        && let Some(header) = prelude::take(installation, &mut job, source.as_ref())
    {
        let mut inclusion = vec!["-include".into(), header.clone()];
        if let Some(file) = precompiled::header(installation, &job, &header) {
            inclusion = vec!["-include-pch".into(), file.into()];
            // Under -MD the headers in it would be listed before the source.
            if job.iter().any(|option| option == "-sys-header-deps") {
                inclusion.push(joined("-fdepfile-entry=", &source));
            }
        }
        job.splice(1..1, inclusion);
    }
    job
}

/// Nothing, unless `option` names a standard of C or C++.
fn names_cpp_standard(option: &OsStr) -> Option<bool> {
    let standard = option.to_str()?.strip_prefix("-std=")?;
    starts_with_any(standard, "c gnu iso").then(|| standard.contains("++"))
}
