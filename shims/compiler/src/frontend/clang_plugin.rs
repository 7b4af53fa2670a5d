//! Has a job load our Clang plugin, which is in `shims/clang`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::installation::Installation;
use crate::words::starts_with_any;

/// Names the folder in which the two sides of each source leave word for each other.
pub const MEETING_FOLDER: &str = "HIPSPV_INTERNAL_MEETING_FOLDER";

pub fn load(installation: &Installation, job: &mut Vec<OsString>, language: &str, source: &OsStr) {
    let mut options = vec!["-load".into(), installation.clang_plugin().into()];
    if let Some(folder) = env::var_os(MEETING_FOLDER).filter(|_| language.starts_with("hip")) {
        // Once it is preprocessed, each side has a source of its own.
        let name = unit_name(job, (language == "hip").then_some(source));
        options.extend(["-plugin-arg-hipspv".into(), Path::new(&folder).join(name).into()]);
    }
    if job.iter().any(|option| option == "-fcuda-is-device") {
        // A `long double` must lie in memory as the host's does.
        options.push("-mlong-double-80".into());
    }
    job.splice(1..1, options);
}

/// The same for the two jobs of one source, and for no others.
fn unit_name(job: &[OsString], source: Option<&OsStr>) -> String {
    let mut name = DefaultHasher::new();
    source.hash(&mut name);
    job.iter().find(|option| starts_with_any(option.as_encoded_bytes(), "-cuid=")).hash(&mut name);
    job.iter().skip_while(|option| *option != "-main-file-name").nth(1).hash(&mut name);
    format!("{:016x}", name.finish())
}
