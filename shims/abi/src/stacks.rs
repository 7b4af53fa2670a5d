//! The stacks that the runtime lends to threads once `hipLimitStackSize` is raised.
//!
//! They form a table with a column for each thread of a block, and a row for each block that can
//! run at once. Each stack has a counter, and belongs to the thread that raises that from zero,
//! until it lowers it again. Counters and stacks both lie row after row.

/// Byte offsets in the record that a kernel is given. `STACKS` holds 64 bits, the others 32.
pub mod offsets {
    /// The address of the first stack, which the device can use as a private one.
    pub const STACKS: u64 = 0;
    pub const STACK_SIZE: u64 = 8;
    pub const ROWS: u64 = 12;
    pub const COLUMNS: u64 = 16;
    pub const COUNTERS: u64 = 64;
}

/// No stack is larger, whether lent or a kernel's own.
pub const MAX_STACK_SIZE: u32 = 16 << 20;
