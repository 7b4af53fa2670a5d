//! Whether a debugger is attached, for kernels that were built to be stepped through.

use std::fs::read_to_string;
use std::sync::LazyLock;

/// Other tracers, such as `strace`, would pass a kernel's trap on to the program.
pub static IS_ATTACHED: LazyLock<bool> = LazyLock::new(|| {
    let status = read_to_string("/proc/self/status").unwrap_or_default();
    let tracer =
        status.lines().find_map(|line| line.strip_prefix("TracerPid:")).unwrap_or_default();
    let name = read_to_string(format!("/proc/{}/comm", tracer.trim())).unwrap_or_default();
    ["gdb", "lldb"].into_iter().any(|it| name.contains(it))
});
