//! libFuzzer on the target that `FUZZ_TARGET` names. `test/fuzz/run` builds and runs it.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<hipspv_fuzz::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    hipspv_fuzz::target(&name).unwrap_or_else(|| panic!("there is no fuzz target '{name}'"))
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
