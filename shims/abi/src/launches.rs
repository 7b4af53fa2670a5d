//! The queue in which a kernel leaves the launches that it makes. `passes/library/launch.cl` writes it.
//!
//! It starts with a `u32` that counts the bytes which were asked for, even if they did not fit. Each
//! record is [`Header::SIZE`] bytes, the kernel's name, and each argument, all padded to [`ALIGNMENT`].
//! One without a name is a copy or a fill: its arguments are the target, the source or zero, the size
//! and the byte, as `u64`s.

pub const RECORDS_OFFSET: usize = 8;
pub const CAPACITY: usize = 16 << 20;
pub const ALIGNMENT: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub struct Header {
    /// Of the whole record.
    pub size: u32,
    pub name_size: u32,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    /// It starts when its parent's other launches have ended.
    pub is_tail: bool,
}

impl Header {
    pub const SIZE: usize = 40;

    pub fn decode(bytes: &[u8; Self::SIZE]) -> Self {
        let [size, name_size, gx, gy, gz, bx, by, bz, shared_bytes, is_tail] =
            std::array::from_fn(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
        let (grid, block) = ([gx, gy, gz], [bx, by, bz]);
        Self { size, name_size, grid, block, shared_bytes, is_tail: is_tail != 0 }
    }
}
