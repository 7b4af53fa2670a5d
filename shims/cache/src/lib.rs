//! The user's cache of what `hipcc` and the runtime have built, each in a folder of its own.
//!
//! An entry is named by a digest of all that went into it. Its contents follow a digest of name and
//! contents, so a damaged or misplaced one is never used. Entries appear by renaming, so processes
//! need no lock. Any failure only costs a build.

use std::env::var_os;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(pub u128);

impl Key {
    pub fn new(parts: &[&[u8]]) -> Self {
        let digests: Vec<u8> = parts.iter().flat_map(|part| xxh3_128(part).to_le_bytes()).collect();
        Self(xxh3_128(&digests))
    }

    fn seal(self, contents: &[u8]) -> [u8; 16] {
        let mut digest = Xxh3::new();
        digest.update(&self.0.to_le_bytes());
        digest.update(contents);
        digest.digest128().to_le_bytes()
    }
}

/// One kind of entry, and how much of it is kept.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub folder: &'static str,
    /// Ends the name of each entry.
    pub suffix: &'static str,
    pub max_bytes: u64,
    pub max_files: usize,
    /// A file that was used within this time stays, since another program may be about to open it.
    pub grace: Duration,
}

pub struct Cache {
    folder: PathBuf,
    shelf: Shelf,
}

impl Cache {
    /// `None` if the user has turned caching off, or has no home.
    pub fn of_user(shelf: Shelf) -> Option<Self> {
        let absolute = |name| var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let in_home = || Some(absolute("HOME")?.join(".cache"));
        let root = match var_os("HIPSPV_CACHE").filter(|value| !value.is_empty()) {
            Some(value) if value == "off" => return None,
            Some(folder) => path::absolute(folder).ok()?,
            None => absolute("XDG_CACHE_HOME").or_else(in_home)?.join("hipspv"),
        };
        Some(Self { folder: root.join(shelf.folder), shelf })
    }

    pub fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:032x}{}", key.0, self.shelf.suffix))
    }

    pub fn load(&self, key: Key) -> Option<Vec<u8>> {
        let mut entry = File::open(self.path(key)).ok()?.take(self.shelf.max_bytes);
        let (mut seal, mut contents) = ([0; 16], Vec::new());
        entry.read_exact(&mut seal).and_then(|()| entry.read_to_end(&mut contents)).ok()?;
        (seal == key.seal(&contents)).then(|| {
            note_use(&self.path(key));
            contents
        })
    }

    pub fn store(&self, key: Key, contents: &[u8]) -> io::Result<()> {
        self.put(&self.path(key), &[&key.seal(contents), contents])
    }

    /// A file that holds just `contents`, for what other programs must open.
    pub fn file_with(&self, contents: &[u8]) -> io::Result<PathBuf> {
        let path = self.path(Key::new(&[contents]));
        if fs::read(&path).is_ok_and(|held| held == contents) {
            note_use(&path);
        } else {
            self.put(&path, &[contents])?;
        }
        Ok(path)
    }

    fn put(&self, path: &Path, parts: &[&[u8]]) -> io::Result<()> {
        let size = parts.iter().map(|part| part.len() as u64).sum();
        let room = self.shelf.max_bytes.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?;
        let mut file = self.new_file()?;
        self.make_room(room, file.path())?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.persist(path)?;
        Ok(())
    }

    /// A file to fill, and then to rename to a place beside an entry.
    pub fn new_file(&self) -> io::Result<NamedTempFile> {
        // Entries become machine code, so nobody else may add one.
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        NamedTempFile::new_in(&self.folder)
    }

    /// Removes the files that have gone unused for longest, those of interrupted stores among them.
    fn make_room(&self, room: u64, newcomer: &Path) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let files = fs::read_dir(&self.folder)?.flatten().filter_map(describe);
        let mut files: Vec<_> = files.filter(|(.., path)| path != newcomer).collect();
        files.sort_unstable();
        let mut bytes = 0;
        for (count, (used, size, path)) in (1..).zip(files.into_iter().rev()) {
            bytes += size;
            let is_surplus = bytes > room || count >= self.shelf.max_files;
            if is_surplus && used.elapsed().unwrap_or_default() >= self.shelf.grace {
                // Another process may be doing the same.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// Keeps a file in the cache for longer. A cache that cannot be written is still good to read.
pub fn note_use(file: &Path) {
    let _ = File::open(file).and_then(|file| file.set_modified(SystemTime::now()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u8) -> Key {
        Key::new(&[&[number]])
    }

    fn with_room_for(max_files: usize) -> (tempfile::TempDir, Cache) {
        let root = tempfile::tempdir().unwrap();
        let shelf =
            Shelf { folder: "", suffix: "", max_bytes: 2 << 20, max_files, grace: Duration::ZERO };
        let folder = root.path().join("entries");
        (root, Cache { folder, shelf })
    }

    #[test]
    fn parts_of_a_key_do_not_run_together() {
        assert_ne!(Key::new(&[b"ab", b"c"]).0, Key::new(&[b"a", b"bc"]).0);
    }

    #[test]
    fn damaged_and_misplaced_entries_are_not_used() {
        let (_root, cache) = with_room_for(2);
        cache.store(key(1), b"machine code").unwrap();
        assert_eq!(cache.load(key(1)).unwrap(), b"machine code");
        let path = cache.path(key(1));
        let entry = fs::read(&path).unwrap();
        fs::write(cache.path(key(2)), &entry).unwrap();
        assert_eq!(cache.load(key(2)), None);
        for index in 0..entry.len() {
            let mut changed = entry.clone();
            changed[index] ^= 1;
            for damaged in [&changed, &entry[..index]] {
                fs::write(&path, damaged).unwrap();
                assert_eq!(cache.load(key(1)), None);
            }
        }
    }

    #[test]
    fn the_entry_unused_for_longest_makes_room() {
        let (_root, cache) = with_room_for(3);
        for number in 0..3 {
            cache.store(key(number), &[number]).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(number.into());
            File::open(cache.path(key(number))).unwrap().set_modified(time).unwrap();
        }
        cache.load(key(0)).unwrap();
        cache.store(key(3), &[3]).unwrap();
        assert!(cache.store(key(4), &vec![0; cache.shelf.max_bytes as usize]).is_err());
        let kept = [0, 1, 2, 3, 4].map(|number| cache.load(key(number)).is_some());
        assert_eq!(kept, [true, false, true, true, false]);
    }

    #[test]
    fn readers_never_see_part_of_an_entry() {
        let (_root, cache) = with_room_for(100);
        let cache = &cache;
        std::thread::scope(|scope| {
            for byte in 0..4 {
                scope.spawn(move || {
                    for _ in 0..20 {
                        cache.store(key(0), &[byte; 10_000]).unwrap();
                        let binary = cache.load(key(0)).unwrap();
                        assert_eq!(binary, [binary[0]; 10_000]);
                    }
                });
            }
        });
    }
}
