//! The names of hipspv's own contract.

use std::ffi::CStr;

/// Our headers define a variable of this name, followed by [`CONTRACT_VERSION`].
pub const CONTRACT_MARKER_PREFIX: &str = "__hipspv_contract_";
pub const CONTRACT_VERSION: u32 = 1;
/// Our headers define this variable under `-fgpu-rdc`, where a module is only part of a program.
pub const RELOCATABLE_MARKER: &str = "__hipspv_relocatable";
/// Under `cucc`, our headers define a variable of this name, followed by `__CUDA_ARCH__`.
pub const ARCHITECTURE_MARKER_PREFIX: &str = "__hipspv_architecture_";

/// Our headers annotate a kernel with this text and the arguments of its `__launch_bounds__`.
pub const LAUNCH_BOUNDS_ANNOTATION: &CStr = c"hipspv.launch_bounds";

/// `void (i32 reason)`: undefined, and called by our headers with an [`AbortReason`].
pub const ABORT_FUNCTION: &str = "__hipspv_abort";
/// Like `printf`, but to standard error where the contract can tell the two apart.
pub const PRINT_ERROR_FUNCTION: &str = "__hipspv_eprintf";

/// `ptr addrspace(1) (i32 allocates)`: undefined, and called by our device library for the heap,
/// with 0 by code that only gives blocks back. The heap is zeroed memory whose first eight bytes
/// hold its size; `shims/hip/lib/heap.cl` lays out the rest.
pub const HEAP_FUNCTION: &str = "__hipspv_heap";

/// The device library's `malloc` and `free`.
pub const MALLOC_FUNCTION: &str = "__hipspv_malloc";
pub const FREE_FUNCTION: &str = "__hipspv_free";

/// `void ()`: waits for the threads of the block, and orders their accesses.
pub const BARRIER_FUNCTION: &str = "__hipspv_barrier";
/// `void (i32 scope)`: orders the thread's accesses for its block (0), its device (1) or all (2).
pub const FENCE_FUNCTION: &str = "__hipspv_fence";
/// `i32 ()`: the thread's place in its warp.
pub const LANE_FUNCTION: &str = "__hipspv_lane";
/// Precedes `NAME.TYPES` in the name of a mathematical function that a target provides. The types
/// are those of its parameters, as C++ mangles them.
pub const MATH_PREFIX: &str = "__hipspv_math.";

/// `i32 (i32 word, i32 lane)`: the word of a lane among those that call it together.
pub const SHUFFLE_FUNCTION: &str = "__hipspv_shuffle";
/// `i32 (i32 predicate)`: a bit for each lane that calls it with us and passes other than zero.
pub const BALLOT_FUNCTION: &str = "__hipspv_ballot";
/// These take an `i32` mask first, and wait for the lanes in it.
pub const SHUFFLE_SYNC_FUNCTION: &str = "__hipspv_shuffle_sync";
pub const BALLOT_SYNC_FUNCTION: &str = "__hipspv_ballot_sync";
/// `i32 (i32 mask, i32 word)`: a bit for each lane in the mask that passes the same word.
pub const MATCH_SYNC_FUNCTION: &str = "__hipspv_match_sync";
/// `void (i32 mask)`.
pub const SYNC_LANES_FUNCTION: &str = "__hipspv_sync_lanes";

/// Holds a [`Module`](crate::descriptor::Module). Its presence selects our contract at run time.
pub const MODULE_DESCRIPTOR: &str = "__hipspv_module";
/// Precedes a kernel's name, and holds a [`Kernel`](crate::descriptor::Kernel).
pub const KERNEL_DESCRIPTOR_PREFIX: &str = "__hipspv_kernel_";
/// Holds a [`Target`](crate::descriptor::Target). Modules of release 0.1.0 lack it.
pub const TARGET_DESCRIPTOR: &str = "__hipspv_target";
/// Precedes a kernel's name, and holds its [`Needs`](crate::descriptor::Needs). In a module with a
/// target, a kernel without one needs nothing.
pub const NEEDS_DESCRIPTOR_PREFIX: &str = "__hipspv_needs_";
/// Precedes a variable's name, and holds a [`Variable`](crate::descriptor::Variable).
pub const VARIABLE_DESCRIPTOR_PREFIX: &str = "__hipspv_variable_";

/// Kernel that writes the initial values that are not zero into the zero-filled variable block.
/// It has a descriptor like any other, runs as one work-item, and is absent if all are zero.
pub const INIT_VARIABLES: &str = "__hipspv_init_variables";

/// The number of a Boolean specialisation constant that is true on PoCL's CPU driver. The number
/// before it is taken: modules of release 0.1.0 have that one, and are right with its default.
pub const POCL_SPECIALIZATION: u32 = 0x4853_0002;
/// The same for Intel's CPU driver.
pub const INTEL_CPU_SPECIALIZATION: u32 = 0x4853_0003;

/// True on a device with instructions for the fast exponentials, logarithms and division.
pub const FAST_MATHS_SPECIALIZATION: u32 = 0x4853_0004;
/// The same for sines and cosines, if they are as exact as CUDA's.
pub const FAST_SINE_SPECIALIZATION: u32 = 0x4853_0005;
/// An `i32`: the size of a thread's own stack, which is a private array of so many bytes.
pub const STACK_SIZE_SPECIALIZATION: u32 = 0x4853_0006;
/// True on a device whose casts from floating point to integers give CUDA's results out of range.
pub const SATURATING_CASTS_SPECIALIZATION: u32 = 0x4853_0007;

/// Precedes a kernel's name in that of its direct form, which leaves barriers and warps to the device.
pub const DIRECT_FORM_PREFIX: &str = "__hipspv_direct_";
/// A direct form defines and calls these, which take an `i32` mask first. Their bodies ignore it, so a
/// runtime puts CUDA's instructions in their place on a device whose lanes do not keep in step.
pub const SHUFFLE_AMONG: &str = "__hipspv_shuffle_among";
pub const BALLOT_AMONG: &str = "__hipspv_ballot_among";
pub const SYNC_AMONG: &str = "__hipspv_sync_among";
/// `i32 ()`: the mask for those, where the source gives none.
pub const ACTIVE_LANES: &str = "__hipspv_active_lanes";
/// A copy of one has a dot and a number after the name.
pub const WARP_HELPERS: [&str; 4] = [SHUFFLE_AMONG, BALLOT_AMONG, SYNC_AMONG, ACTIVE_LANES];

/// `half (half, half, half)`: defined by a module for devices that lack the instruction.
pub const HALF_FMA: &str = "__hipspv_half_fma";

/// What an aborting thread stores in the abort flag, under either contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum AbortReason {
    Trap = 1,
    Assertion = 2,
    BadFunctionPointer = 3,
    StackOverflow = 4,
}

impl AbortReason {
    /// Any value that we do not know counts as a trap, since chipStar promises only "not zero".
    pub fn from_flag(flag: u32) -> Option<Self> {
        let known = [Self::Assertion, Self::BadFunctionPointer, Self::StackOverflow];
        let reason = known.into_iter().find(|&reason| reason as u32 == flag);
        (flag != 0).then_some(reason.unwrap_or(Self::Trap))
    }
}
