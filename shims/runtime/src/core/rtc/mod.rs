//! hipRTC and NVRTC: writes a program's text to a temporary folder, and runs the tree's `hipcc` or
//! `cucc` on it.

#![forbid(unsafe_code)]

mod options;
mod source;

use crate::binary::Binary;
use hipspv_c_types as c;
use std::collections::HashMap;
use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// `hiprtcResult`, of those that we give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Failure {
    InvalidInput = c::HIPRTC_ERROR_INVALID_INPUT,
    InvalidProgram = c::HIPRTC_ERROR_INVALID_PROGRAM,
    InvalidOption = c::HIPRTC_ERROR_INVALID_OPTION,
    Compilation = c::HIPRTC_ERROR_COMPILATION,
    NoNameExpressionsAfterCompilation = c::HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
    NoLoweredNamesBeforeCompilation = c::HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
    NameExpressionNotValid = c::HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
    Internal = c::HIPRTC_ERROR_INTERNAL_ERROR,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct File {
    pub name: Vec<u8>,
    pub text: Vec<u8>,
}

impl File {
    fn path(&self) -> &Path {
        OsStr::from_bytes(&self.name).as_ref()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Hip,
    Cuda,
}

pub struct Program {
    language: Language,
    source: File,
    headers: Vec<File>,
    /// Each with its number.
    expressions: HashMap<Vec<u8>, usize>,
    log: Vec<u8>,
    compiled: Option<Compiled>,
}

struct Compiled {
    code: Vec<u8>,
    /// By the number of the expression. Empty if that named nothing.
    lowered_names: Vec<CString>,
}

impl Program {
    pub fn new(language: Language, source: File, headers: Vec<File>) -> Result<Self> {
        let is_findable = |path: &Path| path.is_relative() && path.file_name().is_some();
        if !headers.iter().map(File::path).all(is_findable) {
            return Err(Failure::InvalidInput);
        }
        let log = vec![0; usize::from(language == Language::Cuda)];
        Ok(Self { language, source, headers, expressions: HashMap::new(), log, compiled: None })
    }

    pub fn add_name_expression(&mut self, expression: &[u8]) -> Result {
        if self.compiled.is_some() {
            return Err(Failure::NoNameExpressionsAfterCompilation);
        }
        if expression.trim_ascii().is_empty() {
            return Err(Failure::InvalidInput);
        }
        let next = self.expressions.len();
        self.expressions.entry(expression.to_owned()).or_insert(next);
        Ok(())
    }

    pub fn lowered_name(&self, expression: &[u8]) -> Result<&CString> {
        let compiled = self.compiled.as_ref().ok_or(Failure::NoLoweredNamesBeforeCompilation)?;
        let name = self.expressions.get(expression).and_then(|&at| compiled.lowered_names.get(at));
        name.filter(|name| !name.is_empty()).ok_or(Failure::NameExpressionNotValid)
    }

    pub fn code(&self) -> Result<&[u8]> {
        self.compiled.as_ref().map(|compiled| &*compiled.code).ok_or(Failure::InvalidProgram)
    }

    /// With its final NUL, which hipRTC leaves out of an empty one.
    pub fn log(&self) -> &[u8] {
        &self.log
    }

    pub fn compile(&mut self, options: &[&[u8]]) -> Result {
        self.compiled = None;
        self.log.clear();
        let outcome = match if self.language == Language::Hip {
            options::for_hipcc(options)
        } else {
            options::for_cucc(options)
        } {
            Ok(options) => self.run_compiler(options).unwrap_or_else(|error| {
                self.refuse(Failure::Internal, format!("cannot run the compiler: {error}"))
            }),
            Err(problem) => self.refuse(Failure::InvalidOption, problem),
        };
        if !self.log.is_empty() || self.language == Language::Cuda {
            self.log.push(0);
        }
        outcome
    }

    fn refuse(&mut self, failure: Failure, problem: String) -> Result {
        let name = if self.language == Language::Hip { "hipRTC" } else { "NVRTC" };
        self.log.extend(format!("{name}: error: {problem}\n").into_bytes());
        Err(failure)
    }

    fn run_compiler(&mut self, options: Vec<OsString>) -> io::Result<Result> {
        let folder = tempfile::Builder::new().prefix("hiprtc-").tempdir()?;
        let [main, image, reply] =
            ["program.hip", "program.out", "program.names"].map(|name| folder.path().join(name));
        let include = self.write_headers(folder.path())?;
        let mut expressions: Vec<_> = self.expressions.iter().collect();
        expressions.sort_by_key(|&(_, number)| number);
        let requests = source::name_requests(expressions.iter().map(|(text, _)| &text[..]), &reply);
        fs::write(&main, [source::under_its_name(&self.source), requests].concat())?;

        let (compiler, mode): (_, &[&str]) = match self.language {
            Language::Hip => (
                "bin/hipcc",
                &[
                    "-include",
                    "hip/hip_runtime.h",
                    "-D__HIPCC_RTC__",
                    "--offload-device-only",
                    "-c",
                ],
            ),
            Language::Cuda => ("bin/cucc", &["-x", "cu", "-D__CUDACC_RTC__", "-fatbin"]),
        };
        let compiler = crate::tree::path_of(compiler).ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(&compiler);
        command.args(mode).args(crate::check::is_on().then_some("--sanitize"));
        if !self.headers.is_empty() {
            command.arg("-I").arg(include);
        }
        command.arg("-o").arg(&image).arg(&main).args(options);
        // NVRTC also searches the folder that the source's name has.
        let beside = self.source.path().parent().filter(|_| self.language == Language::Cuda);
        command.args(beside.iter().flat_map(|it| ["-I".into(), Path::new(".").join(it)]));
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", compiler.display()));
        let output = command.output().map_err(named)?;
        self.log = output.stderr;
        if !output.status.success() {
            let blames_option = options::are_blamed_in(&String::from_utf8_lossy(&self.log));
            return Ok(Err(if blames_option {
                Failure::InvalidOption
            } else {
                Failure::Compilation
            }));
        }

        let Some(code) = fs::read(image).ok().filter(|code| Binary::parse(code).is_ok()) else {
            let problem = "these options give no code that can be loaded".into();
            return Ok(self.refuse(Failure::InvalidOption, problem));
        };
        let names = if self.expressions.is_empty() { Vec::new() } else { fs::read(reply)? };
        let names = names.split(|&byte| byte == b'\n').map(CString::new);
        let lowered_names = names.collect::<std::result::Result<_, _>>()?;
        self.compiled = Some(Compiled { code, lowered_names });
        Ok(Ok(()))
    }

    /// Gives the folder to search. It is so deep inside `folder` that no `..` in a name leads out.
    fn write_headers(&self, folder: &Path) -> io::Result<PathBuf> {
        let climb = |header: &File| {
            header.path().components().filter(|&part| part == Component::ParentDir).count()
        };
        let depth = 1 + self.headers.iter().map(climb).max().unwrap_or(0);
        let include = folder.join("include/".repeat(depth));
        // Of two with one name, the first counts.
        for header in self.headers.iter().rev() {
            let path = include.join(header.path());
            fs::create_dir_all(path.parent().unwrap_or(&include))?;
            fs::write(path, source::under_its_name(header))?;
        }
        Ok(include)
    }
}
