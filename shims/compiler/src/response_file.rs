//! `@file` arguments, in GCC's syntax. We must see inside them, since they can name sources.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Stops a file that names itself.
const MAX_DEPTH: usize = 64;
/// Stops files that each name the next twice.
const MAX_FILES: usize = 100_000;

pub fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let (mut expanded, mut files_read) = (Vec::new(), 0);
    let mut open = vec![arguments.into_iter()];
    while let Some(innermost) = open.last_mut() {
        let Some(argument) = innermost.next() else {
            open.pop();
            continue;
        };
        let path = argument.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes).map(Path::new);
        // As for GCC and Clang, a word that names no file is an ordinary argument.
        let Some(path) = path.filter(|path| path.exists()) else {
            expanded.push(argument);
            continue;
        };
        let name = path.display();
        files_read += 1;
        ensure!(open.len() <= MAX_DEPTH, "{name}: response files nest more than {MAX_DEPTH} deep");
        ensure!(files_read <= MAX_FILES, "{name}: more than {MAX_FILES} response files are read");
        let text = fs::read(path).with_context(|| format!("cannot read response file {name}"))?;
        open.push(split(&text).into_iter());
    }
    Ok(expanded)
}

/// Unlike in a shell, a backslash escapes inside both kinds of quotes, and `#` is ordinary.
pub fn split(text: &[u8]) -> Vec<OsString> {
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied();
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut open_quote = None;
    while let Some(byte) = bytes.next() {
        if open_quote.is_none() && byte.is_ascii_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match byte {
            b'\\' => word.push(bytes.next().unwrap_or(byte)),
            _ if open_quote == Some(byte) => open_quote = None,
            b'"' | b'\'' if open_quote.is_none() => open_quote = Some(byte),
            _ => word.push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

/// A response file that holds `arguments`, and lasts until it is dropped.
pub fn write(arguments: &[OsString]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new().context("cannot make a response file")?;
    file.write_all(&join(arguments)).context("cannot write a response file")?;
    Ok(file)
}

fn join(arguments: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for argument in arguments {
        text.push(b'"');
        for &byte in argument.as_bytes() {
            if matches!(byte, b'"' | b'\\') {
                text.push(b'\\');
            }
            text.push(byte);
        }
        text.extend(b"\"\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_as_gcc_does() {
        let text = "\u{feff}-c 'a b.cpp'\r\n-DX=\\\"#\\\" \"it's\" 'a\\'b' \"\" é\\ ";
        assert_eq!(split(text.as_bytes()), ["-c", "a b.cpp", "-DX=\"#\"", "it's", "a'b", "", "é "]);
    }

    #[test]
    fn files_that_double_at_each_level_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let named = |level: usize| format!("@{}/{level}", folder.path().display());
        for level in 1..60 {
            fs::write(&named(level)[1..], join(&vec![named(level - 1).into(); 2])).unwrap();
        }
        assert_eq!(expand(vec![named(3).into()]).unwrap(), [&*named(0); 8]);
        let error = expand(vec![named(59).into()]).unwrap_err();
        assert!(error.to_string().ends_with("more than 100000 response files are read"));
    }

    #[test]
    fn joined_arguments_come_back() {
        let arguments = ["a b", "\"", "\\", "'", "line\nbreak", "$x"].map(OsString::from);
        assert_eq!(split(&join(&arguments)), arguments);
    }
}
