//! Loads and stores whose addresses lie on a line.

use hipspv_abi::native::SHARED_MARGIN;
use hipspv_llvm::{Builder, Instruction, Opcode, Space, Type, Value};

use super::Widener;
use crate::cpu::vectorize::line::Line;

/// Lanes this many elements apart are loaded together with what lies between them.
const MAX_SPREAD: i64 = 8;
const CACHE_LINE: usize = 64;
/// The lanes of one register of floats.
const PIECE: u32 = 8;
/// The most elements to load for one such piece.
const MAX_WINDOW: u64 = 32;

/// Where the lanes' elements lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Same,
    Consecutive {
        is_reversed: bool,
    },
    /// So many elements apart.
    Spread(u32),
    /// Those of each piece are in one window.
    Near,
    Far,
}

/// Of a power of two of vectors.
pub fn concatenate(builder: &Builder, parts: &[Value]) -> Value {
    if let [only] = *parts {
        return only;
    }
    let [low, high] =
        <[_; 2]>::from(parts.split_at(parts.len() / 2)).map(|it| concatenate(builder, it));
    builder.shuffle(low, high, &Vec::from_iter(0..2 * low.ty().lanes().expect("it is a vector")))
}

pub fn is_load(access: Instruction) -> bool {
    access.opcode() == Opcode::Load
}

pub fn pointer(access: Instruction) -> Value {
    access.accessed_pointer().expect("it is an access")
}

pub fn accessed_type(access: Instruction) -> Type {
    if is_load(access) { access.ty() } else { access.operand(0).ty() }
}

impl Widener<'_> {
    /// The size of what it accesses, if a vector of those has no gaps.
    pub fn element_size(&self, access: Instruction) -> Option<i64> {
        let ty = Some(access).filter(|it| it.opcode() != Opcode::AtomicRmw).map(accessed_type)?;
        let is_packed = ty.is_floating()
            || ty.space().is_some()
            || matches!(ty.int_width(), Some(8 | 16 | 32 | 64));
        is_packed.then(|| self.b.module().size_of(ty) as i64)
    }

    pub fn layout(&self, access: Instruction) -> Option<Layout> {
        let (line, size) =
            (self.shapes.line(access.accessed_pointer()?)?, self.element_size(access)?);
        let is_near = |piece: u32| {
            let offsets = (piece..piece + PIECE).map(|lane| line.offsets.at(lane));
            let (low, high) = (offsets.clone().min().unwrap_or(0), offsets.max().unwrap_or(0));
            high.abs_diff(low) < MAX_WINDOW * size as u64
        };
        let is_aligned = line.offsets.zeros() >= size.ilog2();
        Some(
            match line.offsets.stride(self.lanes).filter(|_| is_aligned).map(|stride| stride / size)
            {
                Some(0) => Layout::Same,
                Some(step @ (1 | -1)) => Layout::Consecutive { is_reversed: step < 0 },
                Some(step @ 2..=MAX_SPREAD) => Layout::Spread(step as u32),
                _ if is_aligned && (0..self.lanes).step_by(PIECE as usize).all(is_near) => {
                    Layout::Near
                }
                _ => Layout::Far,
            },
        )
    }

    /// Whether its vector form counts on the line of its address.
    pub fn follows_line(&self, access: Instruction) -> bool {
        self.layout(access).is_some_and(|layout| match layout {
            Layout::Same => is_load(access),
            Layout::Consecutive { .. } | Layout::Spread(_) => true,
            Layout::Near | Layout::Far if !is_load(access) => self.unrolls_stores,
            Layout::Near => true,
            Layout::Far => false,
        })
    }

    /// Whether its lanes' places do not follow each other, so that each may take a store of its own.
    pub fn is_scattered(&self, store: Instruction) -> bool {
        !matches!(self.layout(store), None | Some(Layout::Same | Layout::Consecutive { .. }))
    }

    /// Whether the inactive lanes' places exist too, and belong to nobody who could be running.
    fn is_padded(&self, access: Instruction) -> bool {
        let is_close = |line: Line| line.offsets.span() <= u64::from(SHARED_MARGIN / 2);
        (pointer(access).ty().space() == Some(Space::LOCAL)
            && self.shapes.line(pointer(access)).is_some_and(is_close))
            || (self.interleaved.contains(&access)
                && self.layout(access) == Some(Layout::Consecutive { is_reversed: false }))
    }

    pub fn is_whole(&self, access: Instruction) -> bool {
        self.is_full() || self.is_padded(access)
    }

    pub fn gains_from_full_mask(&self, access: Instruction) -> bool {
        !self.is_full()
            && self.follows_line(access)
            && match self.layout(access) {
                Some(Layout::Same) | None => false,
                Some(Layout::Consecutive { .. }) => !self.is_padded(access),
                Some(_) => !(is_load(access) && self.is_padded(access)),
            }
    }

    pub fn is_gather(&self, instruction: Instruction) -> bool {
        let is_masked_piece = || {
            !self.is_whole(instruction)
                && matches!(self.layout(instruction), Some(Layout::Spread(_) | Layout::Near))
        };
        is_load(instruction) && (!self.follows_line(instruction) || is_masked_piece())
    }

    pub fn has_vector_access(&self, access: Instruction) -> bool {
        let Some(size) = self.element_size(access) else { return false };
        let has_masked_form = size >= 4;
        match self.layout(access).filter(|_| self.follows_line(access)) {
            Some(Layout::Same) => true,
            Some(Layout::Consecutive { .. }) => self.is_whole(access) || has_masked_form,
            Some(_) if is_load(access) => self.is_whole(access) || has_masked_form,
            Some(_) => self.is_full() && self.unrolls_stores,
            None => is_load(access) && has_masked_form,
        }
    }

    pub fn access(&self, access: Instruction) {
        let (b, ty, alignment) = (self.b, accessed_type(access), access.alignment());
        match self.layout(access).filter(|_| self.follows_line(access)) {
            Some(Layout::Same) => {
                let value = b.load(ty, self.first(pointer(access)), alignment);
                value.as_instruction().inspect(|load| load.set_volatile(access.is_volatile()));
                self.set(access, vec![b.splat(value, self.lanes)]);
            }
            Some(Layout::Consecutive { is_reversed }) => self.consecutive(access, is_reversed),
            Some(_) if !is_load(access) => self.store_in_pieces(access),
            Some(_) if self.is_whole(access) => self.load_in_pieces(access),
            _ => self.set(access, vec![self.gather(ty, pointer(access), alignment)]),
        }
    }

    /// Each piece is a shuffle of the memory between its lanes.
    fn load_in_pieces(&self, load: Instruction) {
        let (b, size) = (self.b, self.element_size(load).unwrap_or(1));
        let (start, offsets) = (self.first(pointer(load)), self.offsets(pointer(load)));
        let piece = |first: u32| {
            let own = (first..first + PIECE).map(|lane| offsets.at(lane));
            let low = own.clone().min().unwrap_or(0);
            let places: Vec<u32> = own.map(|offset| ((offset - low) / size) as u32).collect();
            let ty = load.ty().vector(places.iter().max().map_or(1, |last| last + 1));
            let window = b.load(ty, b.offset(start, low), load.alignment().min(size as u32));
            b.shuffle(window, window, &places)
        };
        let pieces: Vec<Value> = (0..self.lanes).step_by(PIECE as usize).map(piece).collect();
        self.set(load, vec![concatenate(b, &pieces)]);
    }

    /// One store for each run of lanes whose places follow each other.
    fn store_in_pieces(&self, store: Instruction) {
        let (b, size) = (self.b, self.element_size(store).unwrap_or(1));
        let (start, offsets) = (self.first(pointer(store)), self.offsets(pointer(store)));
        let (values, lanes) = (self.vector(store.operand(0)), Vec::from_iter(0..self.lanes));
        for run in lanes.chunk_by(|&x, &y| offsets.at(y).wrapping_sub(offsets.at(x)) == size) {
            let piece = match *run {
                [only] => b.extract_element(values, self.types.i32(only)),
                _ => b.shuffle(values, values, run),
            };
            b.store(piece, b.offset(start, offsets.at(run[0])), store.alignment().min(size as u32));
        }
    }

    /// A later warp or block is likely to want what follows. A tile's short rows, and a loop's long
    /// strides, hide that from the processor.
    pub fn prefetch(&self, start: Value, bytes: u64, distance: u64) {
        if !self.is_full() || start.ty().space() != Some(Space::GLOBAL) {
            return;
        }

        let Some(left) = self.prefetches_left.get().checked_sub(1) else { return };
        self.prefetches_left.set(left);
        let [read, keep, data] = [0, 3, 1].map(|it| self.types.i32(it));
        for offset in (0..bytes).step_by(CACHE_LINE) {
            let place = self.b.offset(start, bytes.max(distance) + offset);
            self.b.intrinsic("llvm.prefetch", self.types.void(), &[place, read, keep, data]);
        }
    }

    fn consecutive(&self, access: Instruction, is_reversed: bool) {
        let (b, ty) = (self.b, accessed_type(access).vector(self.lanes));
        let alignment = access.alignment().min(self.element_size(access).unwrap_or(1) as u32);
        let [start, _] = self.ends(pointer(access));
        if !is_reversed {
            self.prefetch(start, b.module().size_of(ty), 2 * CACHE_LINE as u64);
        }
        let backwards = Vec::from_iter((0..self.lanes).rev());
        let in_order = |it: Value| if is_reversed { b.shuffle(it, it, &backwards) } else { it };
        let active = || in_order(self.condition(self.mask.get(), ty.zero()));
        if is_load(access) {
            let loaded = match self.is_whole(access) {
                true => b.load(ty, start, alignment),
                false => b.masked_load(ty, start, alignment, active()),
            };
            return self.set(access, vec![in_order(loaded)]);
        }
        let values = in_order(self.vector(access.operand(0)));
        if self.is_full() {
            b.store(values, start, alignment);
        } else if self.is_padded(access) {
            b.store(b.select(active(), values, b.load(ty, start, alignment)), start, alignment);
        } else {
            b.masked_store(values, start, alignment, active());
        }
    }
}
