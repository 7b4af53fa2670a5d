//! What the host's processor offers.

use super::interface::Capabilities;
use hipspv_abi::native::{Level, SHARED_WINDOW};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

/// Lowers the level, so that one machine can try the code for the others.
const LEVEL_VARIABLE: &str = "HIPSPV_CPU_LEVEL";

/// Those that the process's affinity and its quota allow.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    macro_rules! has {
        ($($feature:tt)*) => { true $(&& is_x86_feature_detected!($feature))* };
    }
    let allowed = match std::env::var(LEVEL_VARIABLE).as_deref() {
        Ok("baseline") => Level::Baseline,
        Ok("avx2") => Level::Avx2,
        _ => Level::Avx512,
    };
    allowed.min(match () {
        () if !has!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe" "popcnt") => Level::Baseline,
        () if !has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl") => Level::Avx2,
        () => Level::Avx512,
    })
});

pub fn of_host() -> Capabilities {
    let lines =
        File::open("/proc/cpuinfo").into_iter().flat_map(|file| BufReader::new(file).lines());
    let first: Vec<String> =
        lines.map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let field = |name| {
        first.iter().find_map(|line| Some(line.strip_prefix(name)?.split_once(':')?.1.trim()))
    };
    let number =
        |name| field(name).and_then(|text| text.split([' ', '.']).next()?.parse::<u32>().ok());
    // SAFETY: it has no preconditions.
    let system = |name| unsafe { libc::sysconf(name) }.max(0) as u64;
    Capabilities {
        name: field("model name").unwrap_or("CPU").to_owned(),
        // A program may pass this to hipRTC, whose output holds native code too.
        architecture: "spirv64",
        is_gpu: false,
        compute_units: *CORES as u32,
        clock_megahertz: number("cpu MHz").unwrap_or(1000),
        global_memory: system(libc::_SC_PHYS_PAGES) * system(libc::_SC_PAGESIZE),
        cache_size: u64::from(number("cache size").unwrap_or(1024)) << 10,
        constant_memory: 1 << 20,
        shared_memory: SHARED_WINDOW.into(),
        error_correction: false,
        shares_host_memory: true,
        max_threads: 1024,
        max_block: [1024; 3],
        has_doubles: true,
        fine_grained_memory: true,
        system_atomics: true,
        is_host_memory: true,
        has_flat_memory: true,
        reaches_all_memory: true,
        // For the sake of a delegate, once one is loaded.
        must_idle_at_fork: true,
    }
}
