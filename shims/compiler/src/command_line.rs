//! Reads the user's arguments just far enough to give each source its language, and to know
//! whether there will be a link. Everything else is Clang's to judge.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result};
use hipspv_target::Host;

use crate::link_inputs::LinkInputs;
use crate::words::{is_among, starts_with_any};
use crate::{amd_options, response_file};

/// Options whose value is the next argument, which may look like a source or an option.
const TAKES_VALUE: &str = "-o --output -I -D -U -L -l -B -T -u -z -e -include -imacros -isystem \
    -iquote -idirafter -isysroot -include-pch -MF -MT -MQ -MJ -Xclang -Xlinker -Xassembler \
    -Xpreprocessor -Xarch_host -Xarch_device -mllvm -target --sysroot --param -rpath \
    -cxx-isystem -iprefix -iwithprefix -iwithprefixbefore -ivfsoverlay --include --define-macro \
    --serialize-diagnostics -Xoffload-linker -Xanalyzer --config";
const STOPS_BEFORE_LINK: &str = "-c -S -E -M -MM -fsyntax-only --offload-device-only \
    --cuda-device-only --compile --preprocess --assemble --dependencies --user-dependencies";
const DRIVER_WORK: &str = "-### -v --verbose -MJ -gen-cdb -time -fproc-stat-report -save-temps \
    --save-temps -ccc- -print- --print- -dump -help --help --version -gen-reproducer";
const DEBUG_INFO: &str = "-g -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gline-tables-only -gdwarf \
    -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-5";
/// The front end takes it out of the host's job. Clang 22's driver would give it to no job.
pub const FLUSH_DENORMALS: &str = "-fdenormal-fp-math-f32=preserve-sign";

const HIP_EXTENSIONS: &str = "hip cu cpp cc cxx c++ cp C CPP";

#[derive(Debug, Default)]
pub struct CommandLine {
    /// For Clang, in the user's order.
    pub arguments: Vec<OsString>,
    pub links: bool,
    pub link_inputs: LinkInputs,
    /// The language of each input, by Clang's name for it.
    languages: Vec<String>,
    /// Whether `-fgpu-rdc` or its opposite was given.
    pub relocatable_device_code: Option<bool>,
    /// Whether the link's result is an input to another, which will bring the runtime.
    pub links_partly: bool,
    /// Whether no object is made, or Clang's driver has more to do than run its jobs.
    pub needs_clang_driver: bool,
    pub asks_version: bool,
    pub openmp: bool,
    pub debug_info: bool,
    /// For native code alone.
    pub device_lines: bool,
    pub sanitizes: bool,
    pub no_prelude: bool,
    /// The triple that `--target` gave.
    target: Option<String>,
    /// Each is `name=value`.
    pub plugin_options: Vec<String>,
}

impl CommandLine {
    /// `arguments`, then what the environment adds to each compilation and to each link.
    pub fn with_appended_flags(mut arguments: Vec<OsString>) -> Result<Self> {
        let given = Self::parse(arguments.clone());
        let compiles = given.languages.iter().any(|language| !is_among(language, "none assembler"));
        for (variable, applies) in
            [("HIPCC_COMPILE_FLAGS_APPEND", compiles), ("HIPCC_LINK_FLAGS_APPEND", given.links)]
        {
            if let Some(flags) = env::var_os(variable).filter(|_| applies) {
                arguments.extend(response_file::expand(response_file::split(flags.as_bytes()))?);
            }
        }
        Ok(Self::parse(arguments))
    }

    pub fn host(&self) -> Result<Host> {
        let Some(triple) = &self.target else { return Ok(Host::default()) };
        Host::of_triple(triple).with_context(|| {
            format!("the target must be for x86_64, aarch64 or riscv64, not '{triple}'")
        })
    }

    pub fn has_hip_source(&self) -> bool {
        self.languages.iter().any(|language| language == "hip")
    }

    fn parse(arguments: Vec<OsString>) -> Self {
        let mut line = Self::default();
        let mut chosen_language = None;
        let mut stops_before_link = false;

        let mut arguments = arguments.into_iter().peekable();
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy().into_owned();
            if text == "-" || !text.starts_with('-') {
                let language = language_of(Path::new(&argument), chosen_language.as_deref());
                if language != line.languages.last().map_or("none", String::as_str) {
                    line.arguments.extend(["-x".into(), language.into()]);
                }
                if language == "none" {
                    line.link_inputs.words.push(argument.clone());
                }
                line.languages.push(language.to_owned());
                line.arguments.push(argument);
            } else if text == "-x" && arguments.peek().is_some() {
                chosen_language = arguments.next().map(|name| name.to_string_lossy().into_owned());
            } else if let Some(name) = text.strip_prefix("-x").filter(|name| !name.is_empty()) {
                chosen_language = Some(name.to_owned());
            } else if let Some(name) = text.strip_prefix("--device=") {
                line.plugin_options.push(format!("device={name}"));
            } else if let Some(list) = text.strip_prefix("--device-features=") {
                line.plugin_options.push(format!("features={list}"));
            } else if is_among(&text, "-nohipwrapperinc -nogpuinc") {
                line.no_prelude = true;
            } else if text == "--sanitize" {
                line.sanitizes = true;
            } else if text == "-lineinfo" {
                line.device_lines = true;
            } else if text == "--genco" {
                line.arguments.extend(["--offload-device-only".into(), "-c".into()]);
                (stops_before_link, line.needs_clang_driver) = (true, true);
            } else if text == "-fgpu-flush-denormals-to-zero" {
                // Clang knows this one only for AMD's and NVIDIA's targets.
                line.arguments.extend(["-Xclang".into(), FLUSH_DENORMALS.into()]);
            } else if let dropped @ 1.. = amd_options::length(&text) {
                arguments.by_ref().take(dropped - 1).for_each(drop);
            } else {
                let takes_value = is_among(&text, TAKES_VALUE);
                let value = arguments.next_if(|_| takes_value);
                // Clang will say that a value is missing, unless it can take an option of ours.
                stops_before_link |= takes_value && value.is_none();
                stops_before_link |= is_among(&text, STOPS_BEFORE_LINK);
                line.note_mode(&text);
                let given = value.as_ref().filter(|_| text == "-target").and_then(|it| it.to_str());
                line.target =
                    text.strip_prefix("--target=").or(given).map(str::to_owned).or(line.target);
                line.note_linker_words(&argument, value.as_deref());
                // Clang 22 would take our device for OpenMP's too, and refuse.
                if is_among(&text, "-fopenmp -fno-openmp") || text.starts_with("-fopenmp=") {
                    line.arguments.push("-Xarch_host".into());
                }
                line.arguments.push(argument);
                line.arguments.extend(value);
            }
        }

        line.links = !line.languages.is_empty() && !stops_before_link;
        line
    }

    fn note_mode(&mut self, option: &str) {
        self.needs_clang_driver |= starts_with_any(option, DRIVER_WORK)
            || (is_among(option, STOPS_BEFORE_LINK) && !is_among(option, "-c --compile"));
        match option {
            "-r" | "--emit-static-lib" => self.links_partly = true,
            "--version" => self.asks_version = true,
            "-fgpu-rdc" | "-fcuda-rdc" => self.relocatable_device_code = Some(true),
            "-fno-gpu-rdc" | "-fno-cuda-rdc" => self.relocatable_device_code = Some(false),
            "-fopenmp" | "-fopenmp=libomp" | "-lomp" => self.openmp = true,

            _ if asks_for_remarks(option) => self.plugin_options.push("remarks=on".into()),
            "-g0" | "-ggdb0" => self.debug_info = false,
            _ => self.debug_info |= is_among(option, DEBUG_INFO),
        }
    }

    fn note_linker_words(&mut self, option: &OsStr, value: Option<&OsStr>) {
        let words = &mut self.link_inputs.words;
        match option.as_bytes() {
            b"-Xlinker" => words.extend(value.map(OsString::from)),
            b"-static" | [b'-', b'l' | b'L', ..] => {
                words.extend([option].into_iter().chain(value).map(OsString::from));
            }
            [b'-', b'W', b'l', b',', list @ ..] => {
                words.extend(
                    list.split(|&byte| byte == b',').map(|word| OsStr::from_bytes(word).into()),
                );
            }
            _ => {}
        }
    }
}

/// Clang runs `opt` without its `-R` flags.
fn asks_for_remarks(option: &str) -> bool {
    let passes = option.strip_prefix("-Rpass=").unwrap_or_default();
    option == "-Rpass" || passes.split('|').any(|pass| matches!(pass, "hip" | ".*"))
}

/// The name that Clang's `-x` has for `file`. With `none`, Clang goes by the extension.
fn language_of<'a>(file: &Path, chosen: Option<&'a str>) -> &'a str {
    let extension = file.extension().and_then(OsStr::to_str).unwrap_or_default();
    match chosen {
        // Makefiles that compile with `-x hip` often link with it too.
        _ if is_among(extension, "o obj a so") || is_versioned_library(file) => "none",
        Some("cu" | "cuda") => "hip",
        Some(language) if language != "none" => language,
        _ if is_among(extension, HIP_EXTENSIONS) => "hip",
        _ if extension == "c" => "c",
        _ => "none",
    }
}

/// As in `libz.so.1.2`.
fn is_versioned_library(file: &Path) -> bool {
    let name = file.to_string_lossy();
    name.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()).ends_with(".so")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> CommandLine {
        CommandLine::parse(text.split(' ').map(OsString::from).collect())
    }

    fn rewritten(text: &str) -> OsString {
        parse(text).arguments.join(OsStr::new(" "))
    }

    #[test]
    fn extensions_choose_the_language() {
        assert_eq!(
            rewritten("a.cpp b.cu c.c d.o e.s"),
            "-x hip a.cpp b.cu -x c c.c -x none d.o e.s"
        );
    }

    #[test]
    fn a_chosen_language_wins_except_for_objects() {
        assert_eq!(rewritten("-x c++ a.cpp b.o -xcu c.c"), "-x c++ a.cpp -x none b.o -x hip c.c");
        assert_eq!(rewritten("-x c a.x -x none b.cpp"), "-x c a.x -x hip b.cpp");
    }

    #[test]
    fn values_are_neither_sources_nor_options() {
        assert_eq!(
            rewritten("-include x.cu -MT y.c -o z.cpp a.o"),
            "-include x.cu -MT y.c -o z.cpp a.o"
        );
        assert!(parse("a.o -Xlinker -E").links);
    }

    #[test]
    fn options_for_amd_are_dropped_with_their_values() {
        let line = "--offload-arch gfx90a -Xopenmp-target=amdgcn-amd-amdhsa -march=gfx90a -mcumode \
            -march=native --rocm-path=/opt/rocm -x hip libz.so.1.2";
        assert_eq!(rewritten(line), "-march=native libz.so.1.2");
    }

    #[test]
    fn the_linker_s_words_are_gathered() {
        let line = parse("a.cu b.o -o c.o -L d -le -Wl,--whole-archive,f.a -Xlinker g.a");
        assert_eq!(
            line.link_inputs.words.join(OsStr::new(" ")),
            "b.o -L d -le --whole-archive f.a g.a"
        );
    }

    #[test]
    fn links_only_when_there_is_something_to_link() {
        assert!(parse("-MD a.hip").links);
        assert!(!parse("-M a.hip").links);
        assert!(!parse("--version").links);
    }
}
