//! The user's cache of precompiled headers.
//!
//! An entry is `KEY.pch` and `KEY.txt`. The second lists the files that the first was made from
//! and the names in them, under a checksum of both files and of the inputs' present state. So an
//! entry that is stale, damaged or half replaced is simply not found. Nothing is locked: files are
//! renamed into place, and those who race write equivalent ones.

use std::cmp;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hipspv_abi::cache::user_folder;
use tempfile::NamedTempFile;

/// Two for each entry. Beyond this many, those not used for longest are removed.
const MAX_FILES: usize = 128;
/// A file used more recently than this may be about to be opened.
const GRACE: Duration = Duration::from_secs(60);

pub struct Inputs {
    /// The entry is stale once any of these changes, appears or goes.
    pub files: Vec<PathBuf>,
    pub names: BTreeSet<String>,
}

pub struct Entry {
    folder: PathBuf,
    key: u64,
}

impl Entry {
    pub fn for_key(options: &[OsString]) -> Option<Self> {
        let mut key = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), options).hash(&mut key);
        Some(Self { folder: user_folder()?.join("headers"), key: key.finish() })
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(format!("{:016x}.pch", self.key))
    }

    fn record(&self) -> PathBuf {
        self.file().with_extension("txt")
    }

    /// One on each line, if the entry is fit for use.
    pub fn names(&self) -> Option<String> {
        let record = fs::read_to_string(self.record()).ok()?;
        let (recorded, lists) = record.split_once('\n')?;
        if recorded != checksum(&self.file(), lists)? {
            return None;
        }
        for file in [self.file(), self.record()] {
            // A cache that cannot be written is still good to read.
            let _ = File::open(file).and_then(|file| file.set_modified(SystemTime::now()));
        }
        Some(lists.split_once("\n\n")?.1.to_owned())
    }

    /// `make` writes the precompiled header to the path it is given.
    pub fn fill(&self, make: impl FnOnce(&Path) -> Option<Inputs>) -> Option<()> {
        fs::create_dir_all(&self.folder).ok()?;
        let header = NamedTempFile::new_in(&self.folder).ok()?.into_temp_path();
        let started = change_time(&header)?;
        let Inputs { files, names } = make(&header)?;
        // Clang may have read such a file before the change.
        if files.iter().any(|file| change_time(file) >= Some(started)) {
            return None;
        }
        let files: Vec<&str> = files.iter().map(|file| file.to_str()).collect::<Option<_>>()?;
        let lists = format!("{}\n\n{}", files.join("\n"), Vec::from_iter(names).join("\n"));
        let mut record = NamedTempFile::new_in(&self.folder).ok()?;
        write!(record, "{}\n{lists}", checksum(&header, &lists)?).ok()?;
        header.persist(self.file()).ok()?;
        record.persist(self.record()).ok()?;
        self.remove_unused();
        Some(())
    }

    fn remove_unused(&self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = files
            .filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path())))
            .collect();
        files.sort_by_key(|&(used, _)| cmp::Reverse(used));
        for (used, file) in files.into_iter().skip(MAX_FILES) {
            if used.elapsed().is_ok_and(|unused| unused > GRACE) {
                // Another process may have got there first.
                let _ = fs::remove_file(file);
            }
        }
    }
}

fn checksum(header: &Path, lists: &str) -> Option<String> {
    let mut sum = crc32fast::Hasher::new();
    sum.update(&fs::read(header).ok()?);
    sum.update(lists.as_bytes());
    for file in lists.lines().take_while(|line| !line.is_empty()) {
        let state =
            |file: fs::Metadata| (file.len(), file.mtime(), file.ctime(), file.ctime_nsec());
        fs::metadata(file).ok().map(state).hash(&mut sum);
    }
    Some(sum.finalize().to_string())
}

/// Unlike the time of modification, no program can set this one back.
fn change_time(file: &Path) -> Option<(i64, i64)> {
    fs::metadata(file).ok().map(|file| (file.ctime(), file.ctime_nsec()))
}
