//! hipRTC's options are Clang's, and a few in NVRTC's spelling. NVRTC's are mostly nvcc's.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

/// An option whose value follows `=`, and hipcc's for it. Without one, it is dropped.
const WITH_VALUE: [(&str, Option<&str>); 9] = [
    ("define-macro", Some("-D")),
    ("undefine-macro", Some("-U")),
    ("include-path", Some("-I")),
    ("pre-include", Some("-include")),
    ("gpu-architecture", None),
    ("arch", None),
    ("maxrregcount", None),
    ("prec-div", None),
    ("prec-sqrt", None),
];

pub fn for_hipcc(options: &[&[u8]]) -> Result<Vec<OsString>, String> {
    let mut translated: Vec<&[u8]> = Vec::new();
    for &option in options {
        let bare = option.strip_prefix(b"--").or(option.strip_prefix(b"-")).unwrap_or_default();
        let renamed = WITH_VALUE.iter().find_map(|&(name, ours)| {
            Some((ours, bare.strip_prefix(name.as_bytes())?.strip_prefix(b"=")?))
        });
        match (bare, renamed) {
            (_, Some((Some(ours), value))) => translated.extend([ours.as_bytes(), value]),
            (_, Some((None, _))) | (b"use_fast_math" | b"fmad=true" | b"lineinfo", _) => {}
            (b"fmad=false", _) => translated.push(b"-ffp-contract=off"),
            (b"fgpu-rdc", _) => return Err("-fgpu-rdc is not supported: nothing links".into()),
            // One string, as in "-I folder".
            ([b'D' | b'U' | b'I', b' ', value @ ..], _) => {
                translated.extend([&option[..option.len() - value.len() - 1], value]);
            }
            _ if option.is_empty() => {}
            _ => translated.push(option),
        }
    }
    Ok(translated.into_iter().map(|option| OsStr::from_bytes(option).to_owned()).collect())
}

/// NVRTC's own. A module is whole, and has all the headers.
const MET_ALREADY: &str = "device-int128 minimal dw device-w dc device-c rdc relocatable-device-code \
builtin-move-forward builtin-initializer-list no-source-include frandom-seed no-cache pch";

pub fn for_cucc(options: &[&[u8]]) -> Result<Vec<OsString>, String> {
    let mut translated: Vec<&[u8]> = Vec::new();
    for &option in options {
        let text = String::from_utf8_lossy(option);
        let name = text.trim_start_matches('-').split('=').next().unwrap_or_default();
        match option {
            _ if matches!(name, "default-device" | "device-as-default-execution-space") => {
                translated.push(b"-D__HIPSPV_DEFAULT_DEVICE")
            }
            _ if matches!(name, "dlto" | "dlink-time-opt") => {
                return Err(format!("{text} is not supported: nothing links"));
            }
            _ if MET_ALREADY.split(' ').any(|known| known == name) => {}
            [b'-', b'D' | b'U' | b'I', b' ', value @ ..] => {
                translated.extend([&option[..2], value])
            }
            _ => translated.push(option),
        }
    }
    Ok(translated.into_iter().map(|option| OsStr::from_bytes(option).to_owned()).collect())
}

/// Whether the compiler stopped before it read any source. Only then does its first error come
/// without a place.
pub fn are_blamed_in(log: &str) -> bool {
    const COMPLAINTS: [&str; 8] = [
        "unknown option",
        "unknown argument",
        "unsupported option",
        "invalid value",
        "invalid integral value",
        "argument to",
        "no such file",
        "option",
    ];
    let first = log.lines().find_map(|line| line.split_once("error: "));
    first.is_some_and(|(place, message)| {
        place.matches(':').count() <= 1 && COMPLAINTS.iter().any(|start| message.starts_with(start))
    })
}
