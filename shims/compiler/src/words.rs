//! The words of a command line. A list of them is a string with a space between each two.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn starts_with_any(word: impl AsRef<[u8]>, list: &str) -> bool {
    list.split(' ').any(|start| word.as_ref().starts_with(start.as_bytes()))
}

pub fn joined(start: &str, rest: impl AsRef<OsStr>) -> OsString {
    [OsStr::new(start), rest.as_ref()].into_iter().collect()
}

/// For the user to read, or to paste into a shell.
pub fn shell_line(program: impl AsRef<OsStr>, arguments: &[OsString]) -> String {
    let words = [program.as_ref()].into_iter().chain(arguments.iter().map(OsString::as_os_str));
    let line = shlex::bytes::Quoter::new().allow_nul(true).join(words.map(OsStr::as_bytes));
    String::from_utf8_lossy(&line.expect("only a NUL cannot be quoted")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_shell_would_expand_is_quoted() {
        assert_eq!(shell_line("hipcc", &["-D".into(), "F(a,b)=$a".into()]), "hipcc -D 'F(a,b)=$a'");
    }
}
