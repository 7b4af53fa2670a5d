//! Reads nvcc's command line.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::options::{self, Flag, Meaning, Value};
use crate::words::{joined, starts_with_any};
use hipspv_target::Host;

/// Stops files that name one another.
const MAX_OPTIONS_FILES: usize = 1000;
/// The compute capability that the runtime reports, as `sm_` spells it.
const DEVICE_ARCHITECTURE: u32 = 80;
/// Our runtime stands in for these, and hipcc links it unasked.
const RUNTIME_LIBRARIES: [&str; 4] = ["cuda", "cudadevrt", "cudart", "cudart_static"];
/// What these tell the host compiler would change the device's code or answers too.
const HOST_ONLY_PREFIXES: &str = "-g -pg -ffast-math -fno-fast-math -funsafe-math \
    -ffinite-math -fassociative-math -freciprocal-math -fno-signed-zeros -ffp- -frounding-math \
    -fcx- -fsanitize -fstack- -fprofile- -ftest-coverage -ftrapv -finstrument- -fno-inline";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Preprocess,
    /// With this option of Clang's.
    Dependencies(&'static str),
    /// Into a file with this extension.
    DeviceCode(&'static str),
    /// Into C++ for the host compiler, which holds the code of both sides as assembly.
    HostSource,
    Compile,
    DeviceLink,
    Library,
    Link,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cuda,
    Cpp,
    C,
}

/// Something whose place among the others matters to the linker.
#[derive(Debug)]
pub enum Input {
    File(PathBuf),
    LinkerOption(OsString),
}

#[derive(Debug, Default)]
pub struct Request {
    pub(super) phase: Option<Phase>,
    pub(super) inputs: Vec<Input>,
    /// In hipcc's spelling.
    pub(super) options: Vec<OsString>,
    pub(super) output: Option<PathBuf>,
    pub(super) output_folder: PathBuf,
    /// Unlike Clang's `-x`, this holds for the sources before it too.
    pub(super) language: Option<Language>,
    pub(super) relocatable: bool,
    pub(super) unfused: bool,
    pub(super) fast_math: bool,
    pub(super) flushes_denormals: Option<bool>,
    pub(super) stream_per_thread: bool,
    pub(super) debugs_device: bool,
    pub(super) run_arguments: Vec<OsString>,
    architectures: Vec<u32>,
    forwards_unknown: bool,
    mpi_wrapper: Option<PathBuf>,
    pub verbose: bool,
    pub dry_run: bool,
    pub wants_help: bool,
    pub wants_version: bool,
}

impl Request {
    /// `read` gives the arguments in an options file, and `show` those that a wrapper of MPI's adds.
    pub fn parse(
        arguments: Vec<OsString>,
        read: impl Fn(&Path) -> Result<Vec<OsString>>,
        show: impl Fn(&Path) -> Result<Vec<OsString>>,
    ) -> Result<Self> {
        let mut request = Self::default();
        let mut unknown = None;
        let mut files_read = 0;
        let mut pending: Vec<OsString> = arguments.into_iter().rev().collect();
        while let Some(argument) = pending.pop() {
            let bytes = argument.as_bytes();
            if !bytes.starts_with(b"-") {
                request.inputs.extend((!bytes.is_empty()).then(|| Input::File(argument.into())));
                continue;
            }
            let Some((meaning, value_start)) = options::find(bytes) else {
                if !is_for_clang(bytes) {
                    unknown.get_or_insert_with(|| argument.clone());
                }
                request.add_host_option(argument);
                continue;
            };
            let attached = value_start.map(|start| OsStr::from_bytes(&bytes[start..]).to_owned());
            let outcome = match (meaning, attached) {
                (Meaning::Refused(reason), _) => {
                    bail!("'{}' is not supported: {reason}", argument.display())
                }
                (Meaning::Flag(_), Some(_)) => bail!("'{}' takes no value", argument.display()),
                (Meaning::Flag(flag), None) => request.set(flag),
                (Meaning::Value(kind), attached) => {
                    let value = attached.or_else(|| pending.pop());
                    let value =
                        value.with_context(|| format!("'{}' needs a value", argument.display()))?;
                    request.take(kind, &value, |file| {
                        files_read += 1;
                        ensure!(
                            files_read <= MAX_OPTIONS_FILES,
                            "more than {MAX_OPTIONS_FILES} options files; does one name itself?"
                        );
                        pending.extend(read(file)?.into_iter().rev());
                        Ok(())
                    })
                }
            };
            outcome.with_context(|| format!("option '{}'", argument.display()))?;
        }
        // Last, since its libraries must follow the objects.
        if let Some(wrapper) = request.mpi_wrapper.take() {
            show(&wrapper)?.into_iter().for_each(|option| request.add_wrapper_option(option));
        }
        match unknown {
            Some(option) if !request.forwards_unknown => {
                bail!("unknown option '{}'; -Xcompiler passes one to Clang", option.display())
            }
            _ => Ok(request),
        }
    }

    /// Of those asked for, the one whose code the device would run; failing that, the oldest.
    pub(super) fn architecture(&self) -> u32 {
        let asked = || self.architectures.iter().copied();
        let runnable = asked().filter(|&architecture| architecture <= DEVICE_ARCHITECTURE).max();
        runnable.or(asked().min()).unwrap_or(DEVICE_ARCHITECTURE)
    }

    fn set(&mut self, flag: Flag) -> Result<()> {
        match flag {
            Flag::Ignored => {}
            Flag::Becomes(options) => self.options.extend(options.iter().map(OsString::from)),
            Flag::StopsAt(phase) => {
                let earlier = self.phase.replace(phase).unwrap_or(phase);
                ensure!(earlier == phase, "an earlier option asks for another kind of output");
            }
            Flag::Compiles { relocatable } => {
                self.relocatable = relocatable;
                self.set(Flag::StopsAt(Phase::Compile))?;
            }
            Flag::DeviceDebug => self.debugs_device = true,
            Flag::FastMath => self.fast_math = true,
            Flag::ForwardUnknown => self.forwards_unknown = true,
            Flag::Verbose => self.verbose = true,
            Flag::DryRun => self.dry_run = true,
            Flag::Help => self.wants_help = true,
            Flag::Version => self.wants_version = true,
        }
        Ok(())
    }

    /// `include` puts a file's arguments before those that remain.
    fn take(
        &mut self,
        kind: Value,
        value: &OsStr,
        mut include: impl FnMut(&Path) -> Result<()>,
    ) -> Result<()> {
        let text = &*value.to_string_lossy();
        match kind {
            Value::Ignored => {}
            Value::OneOf(allowed) => choose(text, allowed).map(drop)?,
            Value::Follows(option) if option.ends_with('=') => {
                self.options.push(joined(option, value))
            }
            Value::Follows(option) => self.options.extend([option.into(), value.into()]),
            Value::EachFollows(option) => {
                let unescaped = items(value)
                    .into_iter()
                    .map(|item| if option == "-D" { without_escapes(&item) } else { item });
                self.options.extend(unescaped.flat_map(|item| [option.into(), item]))
            }
            Value::Output => self.output = Some(value.into()),
            Value::OutputFolder => self.output_folder = value.into(),
            Value::Language => {
                let languages = [Language::Cuda, Language::Cpp, Language::C];
                self.language = Some(languages[choose(text, &["cu", "c++", "c"])?]);
            }
            // The headers need C++11.
            Value::Standard if text == "c++03" => self.options.push("-std=gnu++11".into()),
            Value::Standard => self.options.push(joined("-std=", value)),
            Value::Optimisation => self.add_host_option(joined("-O", value)),
            Value::Libraries => {
                let mut libraries = items(value);
                libraries.retain(|library| RUNTIME_LIBRARIES.iter().all(|ours| library != ours));
                self.inputs.extend(libraries.iter().map(|l| Input::LinkerOption(joined("-l", l))));
            }
            Value::Architecture => self.architectures.push(architecture(text)?),
            Value::Relocatable => self.relocatable = is_true(text)?,
            Value::Fmad => self.unfused = !is_true(text)?,
            Value::FlushesDenormals => self.flushes_denormals = Some(is_true(text)?),
            Value::DefaultStream => {
                self.stream_per_thread = choose(text, &["per-thread", "legacy", "null"])? == 0
            }
            Value::HostCompiler => self.set_host_compiler(Path::new(value))?,
            Value::HostOptions => words(value).into_iter().for_each(|w| self.add_host_option(w)),
            Value::LinkerOptions => {
                let options = words(value).into_iter().flat_map(|word| ["-Xlinker".into(), word]);
                self.inputs.extend(options.map(Input::LinkerOption));
            }
            // The others only tune or report.
            Value::AssemblerOptions => {
                self.unfused |= text.contains("fmad=false") || text.contains("fmad false")
            }
            Value::OptionsFiles => {
                items(value).iter().rev().try_for_each(|file| include(Path::new(file)))?
            }
            Value::RunArguments => self.run_arguments.extend(words(value)),
        }
        Ok(())
    }

    fn add_wrapper_option(&mut self, option: OsString) {
        match option.as_bytes() {
            // Distributions record these for their own GCC, whose objects Clang cannot link.
            it if starts_with_any(it, "-flto -ffat-lto") => {}
            it if it.starts_with(b"-") => self.add_host_option(option),
            _ => self.inputs.push(Input::LinkerOption(option)),
        }
    }

    fn add_host_option(&mut self, option: OsString) {
        let starts_with = |list| starts_with_any(option.as_bytes(), list);
        if starts_with("-Wl, -l") {
            return self.inputs.push(Input::LinkerOption(option));
        }
        if starts_with("-Ofast") {
            return self.options.extend(["-O3", "-Xarch_host", "-ffast-math"].map(OsString::from));
        }
        if starts_with(HOST_ONLY_PREFIXES) {
            self.options.push("-Xarch_host".into());
        }
        self.options.push(option);
    }

    /// Clang compiles the host's code whichever compiler is named, so only a cross compiler's target
    /// and a wrapper's options count.
    fn set_host_compiler(&mut self, compiler: &Path) -> Result<()> {
        let name = compiler.file_name().unwrap_or_default().to_string_lossy();
        if name.contains("-linux-") && !name.starts_with(std::env::consts::ARCH) {
            let host = Host::of_triple(&name)
                .with_context(|| format!("cucc cannot build for the processor of {name}"))?;
            self.options.push(format!("--target={}-linux-gnu", host.name()).into());
        }
        self.mpi_wrapper = (name.starts_with("mpi") && !compiler.is_dir()).then(|| compiler.into());
        Ok(())
    }
}

/// Whether an option that nvcc lacks can only be meant for the host compiler, or for hipcc.
fn is_for_clang(option: &[u8]) -> bool {
    option == b"--sanitize"
        || starts_with_any(
            option,
            "-W -f -march= -mtune= -pthread --target= --device= --device-features=",
        )
}

fn choose(text: &str, allowed: &[&str]) -> Result<usize> {
    let position = allowed.iter().position(|&choice| choice == text);
    position.with_context(|| format!("expected {}, not '{text}'", allowed.join(" or ")))
}

fn is_true(text: &str) -> Result<bool> {
    Ok(choose(text, &["true", "false"])? == 0)
}

/// The number in `sm_80`, `compute_90a` or `arch=compute_80,code=sm_80`.
fn architecture(text: &str) -> Result<u32> {
    let name = text.split(',').find_map(|part| part.strip_prefix("arch=")).unwrap_or(text);
    if matches!(name, "native" | "all" | "all-major") {
        return Ok(DEVICE_ARCHITECTURE);
    }
    let digits = ["sm_", "compute_", "lto_"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let number = digits.and_then(|digits| digits.trim_end_matches(['a', 'f']).parse::<u16>().ok());
    number.map(u32::from).with_context(|| format!("'{name}' is not an architecture such as sm_80"))
}

/// Splits a list at each comma that is not quoted, in parentheses or after a backslash.
fn items(list: &OsStr) -> Vec<OsString> {
    let mut items = Vec::new();
    let (mut item, mut quoted, mut depth) = (Vec::new(), false, 0_usize);
    let mut bytes = list.as_bytes().iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b',' if !quoted && depth == 0 => {
                items.push(std::mem::take(&mut item));
                continue;
            }
            b'\\' => {
                match bytes.next_if(|next| b",\"".contains(next)) {
                    Some(b',') => item.push(b','),
                    quote => item.extend([byte].into_iter().chain(quote)),
                }
                continue;
            }
            b'"' => quoted = !quoted,
            b'(' if !quoted => depth += 1,
            b')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        item.push(byte);
    }
    items.push(item);
    items.into_iter().filter(|item| !item.is_empty()).map(OsString::from_vec).collect()
}

/// nvcc puts a definition in double quotes for a shell, which takes `\"` for a quote.
fn without_escapes(definition: &OsStr) -> OsString {
    let bytes = definition.as_bytes();
    let is_escape = |at: usize| bytes[at..].starts_with(b"\\\"");
    let has_bare_quote =
        (0..bytes.len()).any(|at| bytes[at] == b'"' && (at == 0 || !is_escape(at - 1)));
    let kept = (0..bytes.len()).filter(|&at| has_bare_quote || !is_escape(at));
    OsString::from_vec(kept.map(|at| bytes[at]).collect())
}

/// Another tool's options. nvcc hands each item to a shell, which splits and unquotes it.
fn words(list: &OsStr) -> Vec<OsString> {
    items(list).iter().flat_map(|item| crate::response_file::split(item.as_bytes())).collect()
}
