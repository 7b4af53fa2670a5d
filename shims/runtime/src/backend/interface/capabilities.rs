//! What a device offers.

#[derive(Clone)]
pub struct Capabilities {
    pub name: String,
    /// The kind of code that it runs.
    pub architecture: &'static str,
    pub is_gpu: bool,
    pub compute_units: u32,
    pub clock_megahertz: u32,
    pub global_memory: u64,
    pub cache_size: u64,
    pub constant_memory: u64,
    /// For a block.
    pub shared_memory: u64,
    pub error_correction: bool,
    pub shares_host_memory: bool,
    pub max_threads: usize,
    pub max_block: [usize; 3],
    /// The host can use managed memory while a kernel does.
    pub fine_grained_memory: bool,
    /// Atomics on such memory are atomic between host and device.
    pub system_atomics: bool,
    /// Every allocation is ordinary memory, which the host may simply read and write.
    pub is_host_memory: bool,
    /// A private pointer is an address of the host's, and may point to any of its memory.
    pub has_flat_memory: bool,
    /// A kernel can reach the host's own memory too.
    pub reaches_all_memory: bool,
    /// A kernel can reach the memory of the other devices.
    pub reaches_peers: bool,
    /// It has [`host_kernel`](super::Device::host_kernel).
    pub runs_host_code: bool,
    /// While work is queued, its threads may hold locks that a forked child needs.
    pub must_idle_at_fork: bool,
}
