//! Where `hipcc` and the runtime keep what they have built, each in a folder of its own.

use std::env::var_os;
use std::path::{self, PathBuf};

/// `None` if the user has turned caching off, or has no home.
pub fn user_folder() -> Option<PathBuf> {
    let absolute = |name| var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    match var_os("HIPSPV_CACHE").filter(|value| !value.is_empty()) {
        Some(value) if value == "off" => None,
        Some(folder) => path::absolute(folder).ok(),
        None => {
            let in_home = || Some(absolute("HOME")?.join(".cache"));
            Some(absolute("XDG_CACHE_HOME").or_else(in_home)?.join("hipspv"))
        }
    }
}
