//! Gives the device's side the macros that the host's options define.
//!
//! nvcc preprocesses both sides with the host's compiler, so a member under `#ifdef _OPENMP` is in
//! the struct on both. Clang passes on the macros of the host's processor, but not those of options
//! that the device has otherwise, or not at all.

use std::collections::BTreeMap;
use std::ffi::OsString;

use crate::words::is_among;

/// Each word defines a macro or, without a value, removes it.
const DEFAULTS: &str = "__BIGGEST_ALIGNMENT__=16 __NO_MATH_ERRNO__ \
    __PIC__=2 __pic__=2 __PIE__=2 __pie__=2";
const FAST_MATH: &str = "__FAST_MATH__=1 __FINITE_MATH_ONLY__=1 __NO_MATH_ERRNO__=1";
/// Options, and what they change. The last one given counts.
#[rustfmt::skip]
const CHANGES: &[(&str, &str)] = &[
    ("-fno-inline", "__NO_INLINE__=1"),
    ("-ffast-math", FAST_MATH),
    ("-fno-fast-math", "__FAST_MATH__ __FINITE_MATH_ONLY__=0 __NO_MATH_ERRNO__"),
    ("-ffinite-math-only", "__FINITE_MATH_ONLY__=1"),
    ("-fno-finite-math-only", "__FAST_MATH__ __FINITE_MATH_ONLY__=0"),
    ("-fno-math-errno -ffp-model=fast", "__NO_MATH_ERRNO__=1"),
    ("-fmath-errno", "__FAST_MATH__ __NO_MATH_ERRNO__"),
    ("-fstack-protector", "__SSP__=1 __SSP_STRONG__ __SSP_ALL__"),
    ("-fstack-protector-strong", "__SSP__ __SSP_STRONG__=2 __SSP_ALL__"),
    ("-fstack-protector-all", "__SSP__ __SSP_STRONG__ __SSP_ALL__=3"),
    ("-fno-stack-protector", "__SSP__ __SSP_STRONG__ __SSP_ALL__"),
    ("-fpic", "__PIC__=1 __pic__=1 __PIE__ __pie__"),
    ("-fPIC", "__PIC__=2 __pic__=2 __PIE__ __pie__"),
    ("-fpie", "__PIC__=1 __pic__=1 __PIE__=1 __pie__=1"),
    ("-fPIE", "__PIC__=2 __pic__=2 __PIE__=2 __pie__=2"),
    ("-fno-pic -fno-PIC -fno-pie -fno-PIE", "__PIC__ __pic__ __PIE__ __pie__"),
];

/// Options for the device's side, given all that the user wrote for Clang.
pub fn for_device(arguments: &[OsString]) -> Vec<OsString> {
    let options = host_options(arguments);
    let openmp = openmp(&options);
    let changes = options.iter().filter_map(|option| {
        CHANGES.iter().find(|(names, _)| is_among(option, names)).map(|&(_, change)| change)
    });
    let all = [DEFAULTS].into_iter().chain(optimisation(&options)).chain(openmp).chain(changes);
    let words = all.flat_map(str::split_whitespace);
    let macros: BTreeMap<_, _> =
        words.map(|word| word.split_once('=').unwrap_or((word, ""))).collect();

    let mut result = Vec::new();
    for (name, value) in macros {
        result.extend(["-Xarch_device".into(), format!("-U{name}").into()]);
        if !value.is_empty() {
            result.extend(["-Xarch_device".into(), format!("-D{name}={value}").into()]);
        }
    }
    result
}

fn host_options(arguments: &[OsString]) -> Vec<&str> {
    let mut options = Vec::new();
    let mut words = arguments.iter().map(|argument| argument.to_str().unwrap_or_default());
    while let Some(word) = words.next() {
        if word.starts_with("-X") && word != "-Xarch_host" {
            words.next();
        } else {
            options.push(word);
        }
    }
    options
}

fn optimisation(options: &[&str]) -> [&'static str; 2] {
    const OPTIMISED: &str = "__OPTIMIZE__=1 __NO_INLINE__";
    match options.iter().rev().find_map(|option| option.strip_prefix("-O")) {
        None | Some("0") => ["__OPTIMIZE__ __NO_INLINE__=1", "__OPTIMIZE_SIZE__"],
        Some("s" | "z") => [OPTIMISED, "__OPTIMIZE_SIZE__=1"],
        Some("fast") => [OPTIMISED, FAST_MATH],
        Some(_) => [OPTIMISED, "__OPTIMIZE_SIZE__"],
    }
}

fn openmp(options: &[&str]) -> Option<&'static str> {
    let is_switch =
        |option: &str| is_among(option, "-fopenmp -fno-openmp") || option.starts_with("-fopenmp=");
    let last = options.iter().rev().find(|option| is_switch(option))?;
    // Clang generates nothing for GCC's library.
    is_among(last, "-fopenmp -fopenmp=libomp -fopenmp=libiomp5").then_some(())?;
    let version = options.iter().rev().find_map(|option| option.strip_prefix("-fopenmp-version="));
    Some(match version {
        Some("31") => "_OPENMP=201107",
        Some("40") => "_OPENMP=201307",
        Some("45") => "_OPENMP=201511",
        Some("50") => "_OPENMP=201811",
        Some("52") => "_OPENMP=202111",
        _ => "_OPENMP=202011",
    })
}
