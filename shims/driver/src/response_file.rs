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

pub fn expand(arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    expand_into(&mut expanded, arguments, 0)?;
    Ok(expanded)
}

fn expand_into(expanded: &mut Vec<OsString>, arguments: Vec<OsString>, depth: usize) -> Result<()> {
    for argument in arguments {
        let path = argument.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes).map(Path::new);
        // As for GCC and Clang, a word that names no file is an ordinary argument.
        let Some(path) = path.filter(|path| path.exists()) else {
            expanded.push(argument);
            continue;
        };
        let name = path.display();
        ensure!(depth < MAX_DEPTH, "{name}: response files nest more than {MAX_DEPTH} deep");
        let text = fs::read(path).with_context(|| format!("cannot read response file {name}"))?;
        expand_into(expanded, split(&text), depth + 1)?;
    }
    Ok(())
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
    fn joined_arguments_come_back() {
        let arguments = ["a b", "\"", "\\", "'", "line\nbreak", "$x"].map(OsString::from);
        assert_eq!(split(&join(&arguments)), arguments);
    }
}
