//! What the host's processor offers.

use super::interface::Capabilities;
use hipspv_abi::native::{Level, SHARED_WINDOW};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::LazyLock;

/// How launchers of MPI tell a rank how many share its machine.
const LOCAL_RANKS_VARIABLES: [&str; 4] = [
    "OMPI_COMM_WORLD_LOCAL_SIZE",
    "MPI_LOCALNRANKS",
    "MV2_COMM_WORLD_LOCAL_SIZE",
    "SLURM_STEP_TASKS_PER_NODE",
];

/// No machine has more, and each gets a device.
const MAX_LOCAL_RANKS: usize = 1024;

pub fn local_ranks() -> Option<usize> {
    let count = |name| std::env::var(name).ok()?.split(['(', ',']).next()?.parse::<usize>().ok();
    LOCAL_RANKS_VARIABLES.into_iter().find_map(count).map(|it| it.clamp(1, MAX_LOCAL_RANKS))
}

/// Those that the process's affinity and its quota allow, or a rank's share of its launcher's.
pub static CORES: LazyLock<usize> = LazyLock::new(|| {
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    let share = || {
        let ranks = local_ranks()?;
        let launcher = std::os::unix::process::parent_id() as libc::pid_t;
        (allowed * affinity(launcher)?).checked_div(affinity(0)?.saturating_mul(ranks))
    };
    share().map_or(allowed, |share| share.clamp(1, allowed))
});

/// How many processors the process may run on.
fn affinity(process: libc::pid_t) -> Option<usize> {
    // SAFETY: all zeros is an empty set, and the call is given its size.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        let status = libc::sched_getaffinity(process, size_of_val(&set), &mut set);
        (status == 0).then(|| libc::CPU_COUNT(&set) as usize)
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| Level::Baseline);

#[cfg(target_arch = "x86_64")]
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    macro_rules! has {
        ($($feature:tt)*) => { true $(&& is_x86_feature_detected!($feature))* };
    }
    // It lets one machine try the code for the others.
    let allowed = match std::env::var("HIPSPV_CPU_LEVEL").as_deref() {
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
        fine_grained_memory: true,
        system_atomics: true,
        // The checker must see every copy, and closes device memory to the host.
        is_host_memory: !crate::check::is_on(),
        has_flat_memory: true,
        reaches_all_memory: true,
        reaches_peers: true,
        runs_host_code: true,
        // For the sake of a delegate, once one is loaded.
        must_idle_at_fork: true,
    }
}
