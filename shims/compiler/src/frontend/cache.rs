//! The user's cache of precompiled headers.
//!
//! An entry is `KEY.txt`, with `KEY.pch` beside it for Clang to open. It lists the files that the
//! header was made from and the names in them, after a digest of the header and of those files'
//! present state. So one that is stale, damaged or half replaced is simply not found.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hipspv_cache::{Cache, Key, Shelf, note_use};

const HEADERS: Shelf = Shelf {
    folder: "headers",
    suffix: ".txt",
    max_bytes: 2 << 30,
    max_files: 128,
    grace: Duration::from_secs(60),
};

pub struct Inputs {
    /// The entry is stale once any of these changes, appears or goes.
    pub files: Vec<PathBuf>,
    pub names: BTreeSet<String>,
}

pub struct Entry {
    cache: Cache,
    key: Key,
}

impl Entry {
    pub fn for_key(options: &[OsString]) -> Option<Self> {
        let mut parts = vec![env!("CARGO_PKG_VERSION").as_bytes()];
        parts.extend(options.iter().map(|option| option.as_encoded_bytes()));
        Some(Self { cache: Cache::of_user(HEADERS)?, key: Key::new(&parts) })
    }

    pub fn file(&self) -> PathBuf {
        self.cache.path(self.key).with_extension("pch")
    }

    /// One on each line, if the entry is fit for use.
    pub fn names(&self) -> Option<String> {
        let record = String::from_utf8(self.cache.load(self.key)?).ok()?;
        let (recorded, lists) = record.split_once('\n')?;
        let (files, names) = lists.split_once("\n\n")?;
        (recorded == digest(&self.file(), files)?).then(|| {
            note_use(&self.file());
            names.to_owned()
        })
    }

    /// `make` writes the precompiled header to the path it is given.
    pub fn fill(&self, make: impl FnOnce(&Path) -> Option<Inputs>) -> Option<()> {
        let header = self.cache.new_file().ok()?.into_temp_path();
        let started = change_time(&header)?;
        let Inputs { files, names } = make(&header)?;
        // Clang may have read such a file before the change.
        if files.iter().any(|file| change_time(file) >= Some(started)) {
            return None;
        }
        let files: Vec<&str> = files.iter().map(|file| file.to_str()).collect::<Option<_>>()?;
        let (files, names) = (files.join("\n"), Vec::from_iter(names).join("\n"));
        let record = format!("{}\n{files}\n\n{names}", digest(&header, &files)?);
        header.persist(self.file()).ok()?;
        self.cache.store(self.key, record.as_bytes()).ok()
    }
}

fn digest(header: &Path, files: &str) -> Option<String> {
    let state = |file: fs::Metadata| (file.len(), file.mtime(), file.ctime(), file.ctime_nsec());
    let states: Vec<_> = files.lines().map(|file| fs::metadata(file).ok().map(state)).collect();
    Some(Key::new(&[&fs::read(header).ok()?, format!("{states:?}").as_bytes()]).0.to_string())
}

/// Unlike the time of modification, no program can set this one back.
fn change_time(file: &Path) -> Option<(i64, i64)> {
    fs::metadata(file).ok().map(|file| (file.ctime(), file.ctime_nsec()))
}
