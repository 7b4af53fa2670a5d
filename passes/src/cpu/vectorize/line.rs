//! A value whose lanes lie at known distances from the first one.

use crate::cpu::forms::WARP_SIZE;

/// More known zeros than this would tell nothing more.
pub const MAX_ZEROS: u32 = 16;

/// Each lane's distance from the first. Sums wrap as the value's type does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Offsets([i64; WARP_SIZE as usize]);

impl Offsets {
    pub const NONE: Self = Self([0; _]);

    /// With fewer lanes the last one repeats, so that no question need know their number.
    pub fn of_lanes(lanes: u32) -> Self {
        Self(std::array::from_fn(|lane| lane.min(lanes as usize - 1) as i64))
    }

    pub fn at(&self, lane: u32) -> i64 {
        self.0[lane as usize]
    }

    /// Counted from what the first lane becomes.
    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self(self.0.map(|offset| change(offset).wrapping_sub(change(0))))
    }

    pub fn times(self, factor: i64) -> Self {
        self.map(|offset| offset.wrapping_mul(factor))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    pub fn stride(self, lanes: u32) -> Option<i64> {
        Some(self.0[1]).filter(|&stride| self == Self::of_lanes(lanes).times(stride))
    }

    /// The least and the greatest.
    pub fn ends(self) -> [i64; 2] {
        self.0.into_iter().fold([0; 2], |[low, high], it| [low.min(it), high.max(it)])
    }

    pub fn span(self) -> u64 {
        let [low, high] = self.ends();
        high.abs_diff(low)
    }

    /// The low bits that are zero in all of them.
    pub fn zeros(self) -> u32 {
        self.0.into_iter().fold(0, |all, it| all | it).trailing_zeros()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub offsets: Offsets,
    /// So many low bits of the first lane's value are zero.
    pub zeros: u32,
    /// If not zero, the line is a guess, which a flag confirms at run time. This counts the
    /// operations by which each lane's true value can then be computed.
    pub doubt: u32,
}

impl Line {
    pub const fn new(offsets: Offsets, zeros: u32) -> Self {
        Self { offsets, zeros, doubt: 0 }
    }

    pub const fn uniform(zeros: u32) -> Self {
        Self::new(Offsets::NONE, zeros)
    }

    /// All lanes are equal, if the guess holds.
    pub fn is_flat(self) -> bool {
        self.offsets == Offsets::NONE
    }

    pub fn is_uniform(self) -> bool {
        self.is_flat() && !self.is_guess()
    }

    pub fn is_guess(self) -> bool {
        self.doubt > 0
    }

    /// The low bits in which alone the lanes differ, if no carry can leave them.
    pub fn own_bits(self) -> Option<u32> {
        let [low, high] = self.offsets.ends();
        let bits = i64::BITS - high.leading_zeros();
        (low == 0 && bits <= self.zeros).then_some(bits)
    }

    /// Whether the lanes of an integer of this width are known not to pass the end of its range.
    pub fn cannot_wrap(self, width: u32) -> bool {
        self.own_bits().is_some_and(|bits| bits < width)
    }

    /// Whether its two ends would show that.
    pub fn shows_wrap(self, width: u32) -> bool {
        self.offsets.span() >> (width.min(64) - 1) == 0
    }

    /// What holds of a value that may be either.
    pub fn or(self, other: Self) -> Option<Self> {
        let (zeros, doubt) = (self.zeros.min(other.zeros), self.doubt.max(other.doubt));
        (self.offsets == other.offsets).then_some(Self { zeros, doubt, ..self })
    }
}
