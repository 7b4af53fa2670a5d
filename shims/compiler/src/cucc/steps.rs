//! Turns a request into the commands that carry it out.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::request::{Input, Language, Phase, Request};
use crate::words::{is_among, joined, shell_line};

/// These come first, so that the user's options override them.
const DEFAULTS: [&str; 15] = [
    "-include",
    "hip/detail/cucc.h",
    // Programs compare a kernel's wrapped products with the host's, which GCC mostly wraps too.
    "-Xarch_host",
    "-fwrapv",
    // nvcc is given the same options for every source and for the link, and takes them quietly.
    "-Wno-unused-command-line-argument",
    // Warning options are written for GCC.
    "-Wno-unknown-warning-option",
    // Errors to Clang, but not to nvcc and GCC.
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-error=invalid-constexpr",
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
];

const HOST_QUESTIONS: &str = "--version -dumpversion -dumpfullversion -dumpmachine";

#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    Hipcc(Vec<OsString>),
    /// Runs Clang as it is.
    Host(Vec<OsString>),
    Run(PathBuf, Vec<OsString>),
    Copy(PathBuf, PathBuf),
    /// Copies the last member of a static library to a file.
    LastMember(PathBuf, PathBuf),
    /// Copies device code to a file, as text.
    AsText(PathBuf, PathBuf),
    /// Copies assembly to a file, as C++.
    AsSource(PathBuf, PathBuf),
}

impl Request {
    pub fn needs_scratch(&self) -> bool {
        matches!(
            self.phase,
            Some(Phase::Library | Phase::DeviceLink | Phase::HostSource | Phase::DeviceCode("ptx"))
        )
    }

    /// `scratch` is an empty folder, if [`Self::needs_scratch`].
    pub fn steps(&self, scratch: &Path) -> Result<Vec<Step>> {
        // Build systems ask which compiler the host's code gets, with any word for a file.
        if self.options.iter().any(|option| is_among(&option.to_string_lossy(), HOST_QUESTIONS)) {
            return Ok(vec![Step::Host(self.options.clone())]);
        }
        let files = self.files()?;
        ensure!(!files.is_empty(), "no input files; --help lists the options");
        let output = |default| self.output.clone().unwrap_or(self.output_folder.join(default));
        Ok(match self.phase.unwrap_or(Phase::Link) {
            Phase::Link => vec![self.link(&output("a.out"))?],
            Phase::Run => {
                let program = Path::new(".").join(output("a.out"));
                vec![self.link(&program)?, Step::Run(program, self.run_arguments.clone())]
            }
            Phase::Library => {
                let (mut steps, objects) = self.objects(&files, scratch);
                // ar would add to a library that is there already.
                let library = scratch.join("library.a");
                let arguments = ["qcsD".into(), library.clone().into()].into_iter().chain(objects);
                steps.push(Step::Run("ar".into(), arguments.collect()));
                steps.push(Step::Copy(library, output("a.a")));
                steps
            }
            Phase::DeviceLink => {
                let (mut steps, objects) = self.objects(&files, scratch);
                steps.extend(self.device_link(objects, scratch, output("a_dlink.o")));
                steps
            }
            phase => self.each_source(&files, phase, scratch)?,
        })
    }

    /// The input files, with the language of those that are sources.
    fn files(&self) -> Result<Vec<(&Path, Option<Language>)>> {
        let paths = self.inputs.iter().filter_map(|input| match input {
            Input::File(path) => Some(path.as_path()),
            Input::LinkerOption(_) => None,
        });
        paths.map(|path| Ok((path, self.language_of(path)?))).collect()
    }

    fn language_of(&self, file: &Path) -> Result<Option<Language>> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Ok(match file.extension().and_then(OsStr::to_str).unwrap_or_default() {
            "o" | "obj" | "a" | "so" => None,
            "cu" => self.language.or(Some(Language::Cuda)),
            "cpp" | "cc" | "cxx" | "C" => self.language.or(Some(Language::Cpp)),
            "c" => self.language.or(Some(Language::C)),
            "ptx" | "cubin" | "fatbin" => {
                bail!("{}: device code can only be built from CUDA source", file.display())
            }
            _ if name.contains(".so.") => None,
            _ if self.language.is_some() => self.language,
            _ => bail!("{}: unknown kind of file; -x names a source's language", file.display()),
        })
    }

    fn common_options(&self) -> Vec<OsString> {
        let mut options = Vec::from(DEFAULTS.map(OsString::from));
        options.push(format!("-D__CUDA_ARCH_LIST__={}", self.architecture() * 10).into());
        if self.relocatable {
            options.push("-fgpu-rdc".into());
        }
        if self.unfused {
            options.extend(["-Xarch_device".into(), "-ffp-contract=off".into()]);
        }
        if self.fast_math {
            options.push("-D__USE_FAST_MATH__".into());
        }
        if self.flushes_denormals.unwrap_or(self.fast_math) {
            options.push("-fgpu-flush-denormals-to-zero".into());
        }
        if self.stream_per_thread {
            options.extend(
                ["-fgpu-default-stream=per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"]
                    .map(OsString::from),
            );
        }
        // A check for overflow finds none where it is defined.
        if self.options.iter().any(|it| it.as_encoded_bytes().starts_with(b"-fsanitize=")) {
            options.extend(["-Xarch_host".into(), "-fno-wrapv".into()]);
        }
        options.extend_from_slice(&self.options);
        // nvcc's -O is for the host, but Clang 19 cannot keep one from the device.
        let device: &[&str] = match self.debugs_device {
            true => &["-g", "-D__CUDACC_DEBUG__", "-Xarch_device", "-O0"],
            false => &["-Xarch_device", "-O3"],
        };
        options.extend(device.iter().map(OsString::from));
        options
    }

    fn link(&self, output: &Path) -> Result<Step> {
        let mut arguments = self.common_options();
        for input in &self.inputs {
            match input {
                Input::File(file) => arguments.extend(named(file, self.language_of(file)?)),
                Input::LinkerOption(option) => arguments.push(option.clone()),
            }
        }
        arguments.extend(["-o".into(), output.into()]);
        Ok(Step::Hipcc(arguments))
    }

    /// Clang gives the linked device code an object of its own only at the end of a library.
    fn device_link(&self, objects: Vec<OsString>, scratch: &Path, output: PathBuf) -> [Step; 3] {
        let (library, linked) = (scratch.join("linked.a"), scratch.join("linked.o"));
        let mut arguments = self.common_options();
        arguments.extend(["-fgpu-rdc".into(), "--emit-static-lib".into()]);
        arguments.extend(objects);
        arguments.extend(self.inputs.iter().filter_map(|input| match input {
            Input::LinkerOption(option) => {
                option.as_bytes().starts_with(b"-l").then(|| option.clone())
            }
            Input::File(_) => None,
        }));
        arguments.extend(["-o".into(), library.clone().into()]);
        // A final link by cucc links the device code again, and may define the same symbols.
        let weaken = vec!["--weaken".into(), linked.clone().into(), output.into()];
        [
            Step::Hipcc(arguments),
            Step::LastMember(library, linked),
            Step::Run("objcopy".into(), weaken),
        ]
    }

    fn compile(&self, mode: &[&str], file: &Path, language: Language, to: Option<&Path>) -> Step {
        let mut arguments = self.common_options();
        arguments.extend(mode.iter().map(OsString::from));
        arguments.extend(named(file, Some(language)));
        arguments.extend(to.into_iter().flat_map(|output| ["-o".into(), output.into()]));
        Step::Hipcc(arguments)
    }

    /// The steps that compile the sources among `files`, and every file as an object.
    fn objects(
        &self,
        files: &[(&Path, Option<Language>)],
        scratch: &Path,
    ) -> (Vec<Step>, Vec<OsString>) {
        let (mut steps, mut objects) = (Vec::new(), Vec::new());
        for (number, &(file, language)) in files.iter().enumerate() {
            let Some(language) = language else {
                objects.push(file.into());
                continue;
            };
            // Sources in different folders may share a name.
            let object = scratch.join(joined(&format!("{number}-"), renamed(file, "o")));
            steps.push(self.compile(&["-c"], file, language, Some(&object)));
            objects.push(object.into());
        }
        (steps, objects)
    }

    fn each_source(
        &self,
        files: &[(&Path, Option<Language>)],
        phase: Phase,
        scratch: &Path,
    ) -> Result<Vec<Step>> {
        let sources: Vec<_> =
            files.iter().filter_map(|&(file, language)| Some((file, language?))).collect();
        ensure!(!sources.is_empty(), "none of the input files is a source");
        ensure!(self.output.is_none() || sources.len() == 1, "-o names one output of several");
        let step = |(file, language): (&Path, Language)| {
            let is_cuda = language == Language::Cuda;
            let (mode, extension): (&[&str], _) = match phase {
                // nvcc shows what the device sees.
                Phase::Preprocess if is_cuda => (&["-E", "--offload-device-only"], None),
                Phase::Preprocess => (&["-E"], None),
                Phase::Dependencies(ref option) => (std::slice::from_ref(option), None),
                Phase::DeviceCode(_) | Phase::HostSource => {
                    ensure!(is_cuda, "{}: only CUDA source has device code", file.display());
                    ensure!(!self.relocatable, "relocatable device code can only go in an object");
                    let extension =
                        if let Phase::DeviceCode(it) = phase { it } else { "cu.cpp.ii" };
                    (&["-c", "--offload-device-only"], Some(extension))
                }
                _ => (&["-c"], Some("o")),
            };
            let default = extension.map(|ending| self.output_folder.join(renamed(file, ending)));
            let output = self.output.clone().or(default);
            let (bundle, assembly) = (scratch.join("bundle"), scratch.join("host.s"));
            let device_code = || self.compile(mode, file, language, Some(&bundle));
            Ok(match (phase, output) {
                (Phase::DeviceCode("ptx"), Some(to)) => {
                    vec![device_code(), Step::AsText(bundle, to)]
                }
                (Phase::HostSource, Some(to)) => {
                    let host = "-S --offload-host-only -fPIC -fno-addrsig -Xclang -fcuda-include-gpubinary -Xclang";
                    let embedded = bundle.to_string_lossy();
                    let mode: Vec<&str> = host.split(' ').chain([&*embedded]).collect();
                    let host_code = self.compile(&mode, file, language, Some(&assembly));
                    vec![device_code(), host_code, Step::AsSource(assembly, to)]
                }
                (_, output) => vec![self.compile(mode, file, language, output.as_deref())],
            })
        };
        let steps = sources.into_iter().map(step).collect::<Result<Vec<_>>>()?;
        Ok(steps.into_iter().flatten().collect())
    }
}

/// `file` as hipcc must be given it.
fn named(file: &Path, language: Option<Language>) -> [OsString; 3] {
    let language = match language {
        Some(Language::Cuda) => "hip",
        Some(Language::Cpp) => "c++",
        Some(Language::C) => "c",
        None => "none",
    };
    ["-x".into(), language.into(), file.into()]
}

fn renamed(file: &Path, extension: &str) -> PathBuf {
    Path::new(file.file_name().unwrap_or_default()).with_extension(extension)
}

/// In the style of a shell command.
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Step::Hipcc(arguments) => shell_line("hipcc", arguments),
            Step::Host(arguments) => shell_line("clang", arguments),
            Step::Run(program, arguments) => shell_line(program, arguments),
            Step::Copy(from, to) => shell_line("cp", &[from.into(), to.into()]),
            Step::AsText(from, to) => shell_line("as-text", &[from.into(), to.into()]),
            Step::AsSource(from, to) => shell_line("as-source", &[from.into(), to.into()]),
            Step::LastMember(from, to) => shell_line("last-member", &[from.into(), to.into()]),
        })
    }
}
