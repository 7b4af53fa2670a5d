//! Options of the device's job that keep Clang from assuming more of a program than nvcc does.

use std::ffi::OsString;

use hipspv_abi::check;

use crate::clang::DEVICE_DEBUG_INFO;
use crate::command_line::FLUSH_DENORMALS;
use crate::words::starts_with_any;

/// The plugin's `hip-deferred-optimization` has the same name.
const LEVEL_ATTRIBUTE: &str = "hipspv-deferred-level";

pub fn add(job: &mut Vec<OsString>) {
    if job.iter().any(|option| option == "-fcuda-is-device") {
        choose_checks(job);
        choose_debug_info(job);
    }
    let has = |wanted: &str| job.iter().any(|option| option == wanted);
    // Bitcode goes on to the plugin, which optimises it once it has given it nvcc's meaning.
    // Plugins that the user loads into Clang need its pipeline, and ours does the same there.
    let loads_plugin =
        job.iter().any(|option| option.as_encoded_bytes().starts_with(b"-fpass-plugin="));
    if has("-fcuda-is-device") && has("-emit-llvm-bc") && !loads_plugin {
        let level = format!("{LEVEL_ATTRIBUTE}={}", level(job));
        // To end a variable's life, Clang would lead every jump out of its scope through one
        // block, which hides the shape of loops. SPIR-V has no use for the markers.
        let options =
            ["-disable-llvm-passes", "-disable-lifetime-markers", "-default-function-attr", &level];
        job.splice(1..1, options.map(OsString::from));
    } else if !has("-fcuda-is-device") {
        job.retain(|option| option != FLUSH_DENORMALS);
    }
}

/// LLVM's sanitizers are for the host's code, and ours is for the device's.
fn choose_checks(job: &mut Vec<OsString>) {
    job.retain(|option| !starts_with_any(option.as_encoded_bytes(), "-fsanitize -fno-sanitize"));
    if job.iter().any(|option| option == check::ATTRIBUTE) {
        // Reports name local arrays.
        job.retain(|option| option != "-discard-value-names");
    }
}

/// Optimised threads are lanes of vectors, whose variables no debugger could show.
fn choose_debug_info(job: &mut Vec<OsString>) {
    let Some(wanted) = std::env::var_os(DEVICE_DEBUG_INFO) else { return };
    let kind = if wanted == "all" && level(job) == 0 { "standalone" } else { "line-tables-only" };
    job.splice(1..1, [format!("-debug-info-kind={kind}").into(), "-dwarf-version=4".into()]);
}

fn level(job: &[OsString]) -> u8 {
    match job.iter().rev().find_map(|option| option.to_str()?.strip_prefix("-O")) {
        None | Some("0") => 0,
        Some("" | "1" | "g") => 1,
        Some("2" | "s" | "z") => 2,
        Some(_) => 3,
    }
}
