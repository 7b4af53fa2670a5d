//! Options of the device's job that keep Clang from assuming more of a program than nvcc does.

use std::ffi::OsString;

pub fn add(job: &mut Vec<OsString>) {
    if job.iter().any(|option| option == "-fcuda-is-device") {
        // A lane may hand a shuffle a variable that only another lane has set.
        job.insert(1, "-no-enable-noundef-analysis".into());
    }
}
