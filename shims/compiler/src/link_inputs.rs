//! The files that a link will read, found as the linker finds them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::words::is_among;

/// The linker's options whose value may name a file that is no input.
const TAKES_FILE: &str = "-o -Map -T -R -rpath -rpath-link -soname --exclude-libs --version-script";

/// What Clang will hand the linker, in order: files, `-l`, `-L` and the words of `-Wl`.
#[derive(Debug, Default)]
pub struct LinkInputs {
    pub words: Vec<OsString>,
}

impl LinkInputs {
    /// Libraries in the system's own folders are left out.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let mut files = Vec::new();
        let mut libraries = Vec::new();
        let mut only_static = false;
        let mut words = self.words.iter();
        while let Some(word) = words.next() {
            let mut value = |rest| match OsStr::from_bytes(rest) {
                joined if joined.is_empty() => words.next().cloned(),
                joined => Some(joined.to_owned()),
            };
            match word.as_bytes() {
                [b'-', b'L', rest @ ..] => folders.extend(value(rest).map(PathBuf::from)),
                [b'-', b'l', rest @ ..] => {
                    libraries.extend(value(rest).map(|name| (name, only_static)))
                }
                b"-static" | b"-Bstatic" => only_static = true,
                b"-Bdynamic" => only_static = false,
                _ if is_among(&word.to_string_lossy(), TAKES_FILE) => drop(words.next()),
                [b'-', ..] => {}
                _ => files.push(word.into()),
            }
        }
        folders.extend(env::var_os("LIBRARY_PATH").iter().flat_map(env::split_paths));
        for (name, only_static) in libraries {
            files.extend(folders.iter().find_map(|folder| library_in(folder, &name, only_static)));
        }
        files
    }
}

fn library_in(folder: &Path, name: &OsStr, only_static: bool) -> Option<PathBuf> {
    let existing = |name: &OsStr| Some(folder.join(name)).filter(|file| file.exists());
    if let Some(exact) = name.as_bytes().strip_prefix(b":") {
        return existing(OsStr::from_bytes(exact));
    }
    let with =
        |suffix: &str| existing(&OsString::from_iter(["lib".as_ref(), name, suffix.as_ref()]));
    with(".so").filter(|_| !only_static).or_else(|| with(".a"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_libraries_as_the_linker_does() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["libboth.a", "libboth.so", "libstatic.a"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let line = "a.o -soname b.so -lboth -l static -Bstatic -lboth -l:libboth.so -labsent -L";
        let words = line.split(' ').map(OsString::from).chain([folder.path().into()]).collect();
        let files = LinkInputs { words }.files();
        let names: Vec<_> = files.iter().filter_map(|file| file.file_name()).collect();
        assert_eq!(names, ["a.o", "libboth.so", "libstatic.a", "libboth.a", "libboth.so"]);
    }
}
