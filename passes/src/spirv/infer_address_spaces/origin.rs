//! What is known of where a pointer, or a 64-bit integer that may hold one, came from.

use std::ops::{BitOr, BitOrAssign};

use hipspv_llvm::Space;

/// A set of possibilities. It is empty for a value that is undefined, or not yet worked out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u8);

impl Kinds {
    pub const PRIVATE: Self = Self::of(Space::PRIVATE);
    pub const GLOBAL: Self = Self::of(Space::GLOBAL);
    pub const LOCAL: Self = Self::of(Space::LOCAL);
    /// From code that the module does not hold.
    pub const FOREIGN: Self = Self::of(Space::GENERIC);
    /// From memory or integers that are not followed: global, or whatever was put there.
    pub const UNFOLLOWED: Self = Self(1 << 5);
    /// Null, or another number that a cast to a specific space might not preserve.
    pub const NUMBER: Self = Self(1 << 6);

    pub const fn of(space: Space) -> Self {
        Self(1 << if space.0 < Space::GENERIC.0 { space.0 } else { Space::GENERIC.0 })
    }

    pub fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    pub fn only(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }

    pub fn without(self, removed: Self) -> Self {
        Self(self.0 & !removed.0)
    }

    /// Whether the value may point at anything.
    pub fn is_address(self) -> bool {
        self.without(Self::NUMBER).0 != 0
    }

    /// The one space that an access can reach, or else the generic one.
    pub fn space(self) -> Space {
        match self.without(Self::NUMBER).0 {
            0 => Space::GLOBAL,
            bit @ (1 | 2 | 4 | 8) => Space(bit.ilog2()),
            _ => Space::GENERIC,
        }
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    pub kinds: Kinds,
    /// `None` unless the value points into one object whose contents are followed.
    pub place: Option<Place>,
}

impl From<Kinds> for Origin {
    fn from(kinds: Kinds) -> Self {
        Self { kinds, place: None }
    }
}

impl Origin {
    /// After adding `bytes` and any multiple of `stride`.
    pub fn moved(self, bytes: u64, stride: u64) -> Self {
        Self { place: self.place.map(|place| place.moved(bytes, stride)), ..self }
    }
}

/// An object has this many cells of one pointer each. Those of a larger one wrap around.
pub const CELLS: usize = 32;
pub const CELL_BYTES: u64 = 8;
const PERIOD: u64 = CELLS as u64 * CELL_BYTES;

/// The bytes of an object at `offset` plus any multiple of `stride`, which is a power of two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub object: u32,
    offset: u16,
    stride: u16,
}

impl Place {
    pub fn start_of(object: u32) -> Self {
        Self { object, offset: 0, stride: PERIOD as u16 }
    }

    pub fn moved(self, bytes: u64, stride: u64) -> Self {
        let stride = 1 << (stride | u64::from(self.stride)).trailing_zeros();
        let offset = bytes.wrapping_add(self.offset.into()) % stride;
        Self { offset: offset as u16, stride: stride as u16, ..self }
    }

    /// Covers two places in one object.
    pub fn or(self, other: Self) -> Self {
        self.moved(0, (other.stride | (self.offset ^ other.offset)).into())
    }

    pub fn starts_cell(self) -> bool {
        u64::from(self.offset | self.stride).is_multiple_of(CELL_BYTES)
    }

    /// The cells that an access of `bytes` may touch.
    pub fn cells(self, bytes: u64) -> impl Iterator<Item = usize> {
        let mut touched = 0_u32;
        for start in (u64::from(self.offset)..PERIOD).step_by(self.stride.into()) {
            for cell in start / CELL_BYTES..(start + bytes.min(PERIOD)).div_ceil(CELL_BYTES) {
                touched |= 1 << (cell % CELLS as u64);
            }
        }
        (0..CELLS).filter(move |cell| touched >> cell & 1 == 1)
    }
}
