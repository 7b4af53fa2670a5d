//! Built programs on disk, for a driver that keeps none itself.
//!
//! An entry is named by a digest of all that went into the build. It holds the driver's binary
//! after a digest of name and binary, so a damaged or misplaced one is never used. Entries appear
//! by renaming, so processes need no lock. Any failure only costs a build.

#![forbid(unsafe_code)]

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::SystemTime;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// Its number changes with the format.
const FOLDER: &str = "programs-1";
const CAPACITY: u64 = 256 << 20;
/// What an entry counts as at least, which bounds their number too.
const MIN_ENTRY_SIZE: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct Key(u128);

impl Key {
    pub fn new(parts: &[&[u8]]) -> Self {
        let digests: Vec<u8> = parts.iter().flat_map(|part| xxh3_128(part).to_le_bytes()).collect();
        Self(xxh3_128(&digests))
    }

    fn seal(self, binary: &[u8]) -> [u8; 16] {
        let mut digest = Xxh3::new();
        digest.update(&self.0.to_le_bytes());
        digest.update(binary);
        digest.digest128().to_le_bytes()
    }
}

pub struct ProgramCache {
    folder: PathBuf,
    capacity: u64,
}

impl ProgramCache {
    /// `None` if the user has turned it off, or has no home.
    pub fn of_user() -> Option<Self> {
        Some(Self { folder: hipspv_abi::cache::user_folder()?.join(FOLDER), capacity: CAPACITY })
    }

    pub fn load(&self, key: Key) -> Option<Vec<u8>> {
        let file = File::open(self.path(key)).ok()?;
        let mut entry = (&file).take(self.capacity);
        let (mut seal, mut binary) = ([0; 16], Vec::new());
        entry.read_exact(&mut seal).and_then(|()| entry.read_to_end(&mut binary)).ok()?;
        (seal == key.seal(&binary)).then(|| {
            let _ = file.set_modified(SystemTime::now());
            binary
        })
    }

    pub fn store(&self, key: Key, binary: &[u8]) -> io::Result<()> {
        let seal = key.seal(binary);
        let size = MIN_ENTRY_SIZE.max((seal.len() + binary.len()) as u64);
        let others = self.capacity.checked_sub(size).ok_or(io::ErrorKind::FileTooLarge)?;
        // Entries are machine code, so nobody else may add one.
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        self.shrink_to(others)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&seal)?;
        file.write_all(binary)?;
        file.persist(self.path(key))?;
        Ok(())
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:032x}", key.0))
    }

    /// Removes the files that have gone unused for longest, those of interrupted stores among them.
    fn shrink_to(&self, mut room: u64) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len().max(MIN_ENTRY_SIZE), entry.path()))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.folder)?.flatten().filter_map(describe).collect();
        files.sort_unstable();
        for (_, size, path) in files.into_iter().rev() {
            if size > room {
                // Another process may be doing the same.
                let _ = fs::remove_file(path);
            }
            room = room.saturating_sub(size);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    fn key(number: u8) -> Key {
        Key::new(&[&[number]])
    }

    fn with_room_for(entries: u64) -> (tempfile::TempDir, ProgramCache) {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join(FOLDER);
        (root, ProgramCache { folder, capacity: entries * MIN_ENTRY_SIZE })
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
        assert!(cache.store(key(4), &vec![0; cache.capacity as usize]).is_err());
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
