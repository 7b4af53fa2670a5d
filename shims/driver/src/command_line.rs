//! Reads the user's arguments just far enough to give each source its language, and to know
//! whether there will be a link. Everything else is Clang's to judge.

use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Options whose value is the next argument, which may look like a source or an option.
const TAKES_VALUE: &str = "-o --output -I -D -U -L -l -B -T -u -z -e -include -imacros -isystem \
    -iquote -idirafter -isysroot -include-pch -MF -MT -MQ -MJ -Xclang -Xlinker -Xassembler \
    -Xpreprocessor -Xarch_host -Xarch_device -mllvm -target --sysroot --param -rpath";
const STOPS_BEFORE_LINK: &str = "-c -S -E -M -MM -fsyntax-only --offload-device-only \
    --cuda-device-only";
const DEBUG_INFO: &str = "-g -g1 -g2 -g3 -ggdb -ggdb1 -ggdb2 -ggdb3 -gline-tables-only -gdwarf \
    -gdwarf-2 -gdwarf-3 -gdwarf-4 -gdwarf-5";
const HIP_EXTENSIONS: &str = "hip cu cpp cc cxx c++ cp C CPP";

#[derive(Debug, Default)]
pub struct CommandLine {
    /// For Clang, in the user's order.
    pub arguments: Vec<OsString>,
    pub links: bool,
    pub relocatable_device_code: bool,
    pub debug_info: bool,
    pub no_prelude: bool,
    /// Each is `name=value`.
    pub plugin_options: Vec<String>,
}

impl CommandLine {
    pub fn parse(arguments: Vec<OsString>) -> Self {
        let mut line = Self::default();
        let mut chosen_language = None;
        let mut languages = Vec::new();
        let mut stops_before_link = false;

        let mut arguments = arguments.into_iter().peekable();
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy().into_owned();
            if text == "-" || !text.starts_with('-') {
                let language = language_of(Path::new(&argument), chosen_language.as_deref());
                if language != languages.last().map_or("none", String::as_str) {
                    line.arguments.extend(["-x".into(), language.into()]);
                }
                languages.push(language.to_owned());
                line.arguments.push(argument);
            } else if text == "-x" && arguments.peek().is_some() {
                chosen_language = arguments.next().map(|name| name.to_string_lossy().into_owned());
            } else if let Some(name) = text.strip_prefix("-x").filter(|name| !name.is_empty()) {
                chosen_language = Some(name.to_owned());
            } else if let Some(name) = text.strip_prefix("--device=") {
                line.plugin_options.push(format!("device={name}"));
            } else if let Some(list) = text.strip_prefix("--device-features=") {
                line.plugin_options.push(format!("features={list}"));
            } else if !is_for_amd(&text) {
                line.arguments.push(argument);
                match text.as_str() {
                    "-fgpu-rdc" => line.relocatable_device_code = true,
                    "-fno-gpu-rdc" => line.relocatable_device_code = false,
                    "-nohipwrapperinc" | "-nogpuinc" => line.no_prelude = true,
                    "-g0" | "-ggdb0" => line.debug_info = false,
                    _ if is_among(&text, DEBUG_INFO) => line.debug_info = true,
                    _ if is_among(&text, TAKES_VALUE) => match arguments.next() {
                        Some(value) => line.arguments.push(value),
                        // Clang will say so, unless it can take a linker option of ours for one.
                        None => stops_before_link = true,
                    },
                    _ => stops_before_link |= is_among(&text, STOPS_BEFORE_LINK),
                }
            }
        }

        line.links = !languages.is_empty() && !stops_before_link;
        line
    }
}

/// The name that Clang's `-x` has for `file`. With `none`, Clang goes by the extension.
fn language_of<'a>(file: &Path, chosen: Option<&'a str>) -> &'a str {
    let extension = file.extension().and_then(OsStr::to_str).unwrap_or_default();
    match chosen {
        // Makefiles that compile with `-x hip` often link with it too.
        _ if is_among(extension, "o a so") => "none",
        Some("cu" | "cuda") => "hip",
        Some(language) if language != "none" => language,
        _ if is_among(extension, HIP_EXTENSIONS) => "hip",
        _ if extension == "c" => "c",
        _ => "none",
    }
}

/// Whether `option` chooses an AMD GPU, its atomics or its runtime, which ours replace.
fn is_for_amd(option: &str) -> bool {
    ["--offload-arch=", "--amdgpu-target="].iter().any(|prefix| option.starts_with(prefix))
        || is_among(option, "-munsafe-fp-atomics -mno-unsafe-fp-atomics -lamdhip64")
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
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
    fn links_only_when_there_is_something_to_link() {
        assert!(parse("-MD a.hip").links);
        assert!(!parse("-M a.hip").links);
        assert!(!parse("--version").links);
    }
}
