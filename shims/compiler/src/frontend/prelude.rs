//! Chooses the header that is read before a HIP source's first line.
//!
//! The choice depends on the source and the options alone. Whether the header then comes from the
//! cache makes no difference to the program.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use crate::clang::NO_PRELUDE;
use crate::installation::Installation;
use crate::words::is_among;

const RUNTIME_HEADER: &str = "hip/hip_runtime.h";

/// These mean the same before and after ours.
const STANDARD_HEADERS: &str = "algorithm array assert.h atomic bitset cassert cctype cerrno \
    cfloat chrono cinttypes climits cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring \
    ctime ctype.h deque errno.h exception fcntl.h float.h fstream functional inttypes.h iomanip \
    iostream iterator limits limits.h list map math.h memory mutex numeric queue random set \
    sstream stdarg.h stdbool.h stddef.h stdexcept stdint.h stdio.h stdlib.h string string.h \
    sys/stat.h sys/time.h sys/types.h thread time.h tuple type_traits unistd.h unordered_map \
    unordered_set utility vector";

/// If `job` itself starts by including a header of ours, that one is moved out of it.
pub fn take(
    installation: &Installation,
    job: &mut Vec<OsString>,
    source: &Path,
) -> Option<OsString> {
    // The user's own precompiled header must come first.
    if job.iter().any(|option| option == "-include-pch" || option == "-imacros") {
        return None;
    }
    let forced = job.iter().position(|option| option == "-include");
    if let Some(at) = forced {
        let file = installation.headers().join(job.get(at + 1)?);
        if file.starts_with(installation.headers()) && file.is_file() {
            return job.drain(at..at + 2).next_back();
        }
    }
    // A pipe can be read only once.
    if env::var_os(NO_PRELUDE).is_some() || !source.is_file() {
        return None;
    }
    let text = fs::read(source).ok()?;
    let text = String::from_utf8_lossy(&text);
    let text = text.trim_start_matches('\u{feff}');
    let wanted = if source.extension().is_some_and(|name| name == "hip" || name == "cu") {
        !configures_runtime_header(text)
    } else {
        forced.is_none() && starts_with_runtime_header(text)
    };
    wanted.then(|| RUNTIME_HEADER.into())
}

/// Whether the source sets a macro and then includes the header, which may be meant to see it.
fn configures_runtime_header(text: &str) -> bool {
    let mut sets_macro = false;
    for line in text.lines() {
        if included_by(line) == Some(RUNTIME_HEADER) {
            return sets_macro;
        }
        sets_macro |= directive(line, "define").or(directive(line, "undef")).is_some();
    }
    false
}

/// Whether only comments and standard headers come before the header.
fn starts_with_runtime_header(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
            continue;
        }
        let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
        match included_by(line) {
            Some(RUNTIME_HEADER) => return true,
            // What follows on the line may swallow the next one.
            _ if line.trim_end().ends_with('\\') => return false,
            Some(_) if line.contains("/*") && !line.trim_end().ends_with("*/") => return false,
            Some(name) if is_among(name, STANDARD_HEADERS) && !line.contains('"') => {}
            None if line.starts_with("//") => {}
            _ => return false,
        }
        text = rest;
    }
}

fn included_by(line: &str) -> Option<&str> {
    directive(line, "include")?.strip_prefix(['<', '"'])?.split(['>', '"']).next()
}

/// What follows the directive `name`, if `line` is one.
fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    const INCLUDE: &str = "#include <hip/hip_runtime.h>\n";

    #[test]
    fn only_comments_and_standard_headers_are_overtaken() {
        let overtakes = |start: &str| starts_with_runtime_header(&format!("{start}{INCLUDE}"));
        for start in ["", "/* a\n#define b */ // c\r\n", " # include<vector> // d\n\n"] {
            assert!(overtakes(start), "{start}");
        }
        for start in [
            "#if 0\n",
            "#define A\n",
            "#include <mine.h>\n",
            "#include \"math.h\"\n",
            "#include <map> /*\n",
            "// \\\n",
            "/*",
            "namespace a {\n",
        ] {
            assert!(!overtakes(start), "{start}");
        }
    }

    #[test]
    fn a_macro_counts_only_before_the_header() {
        assert!(configures_runtime_header(&format!("#define NDEBUG\n{INCLUDE}")));
        assert!(!configures_runtime_header(&format!("{INCLUDE}#define NDEBUG\n")));
        assert!(!configures_runtime_header("#define NDEBUG\n"));
    }
}
