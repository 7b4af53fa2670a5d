//! The [`Line`] of an instruction's result, from those of its operands.
//!
//! Where a line cannot be proved but is likely, as when an index is widened or clamped, it is a
//! guess with a [`Check`]. A test of its two ends costs far less than a gather.

use hipspv_llvm::{Call, Instruction, IntPredicate, Opcode, Value};

use super::line::{Line, MAX_ZEROS, Offsets};
use super::offsets::scale;
use super::shapes::Shapes;
use crate::cpu::forms::collective;
use crate::front::check::calls::asks_reach;
use crate::vocabulary::{Collective, LANE, Operation};

/// Bounds the code that computes a lane's true value after a wrong guess.
const MAX_DOUBT: u32 = 12;

/// What must hold, besides the operands' own guesses. `operand` is the one that is not uniform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    None,
    /// The first operand does not wrap between its two ends.
    NoWrap {
        is_signed: bool,
    },
    /// Its two ends agree in all but so many low bits.
    SameAbove(u32),
    /// The other operand has so many low bits all set, or all clear.
    LowBits {
        operand: usize,
        bits: u32,
        are_set: bool,
    },
    /// Its two ends give the same quotient.
    SameQuotient,
    /// It is the result of the `min` or `max` in all lanes.
    Wins {
        operand: usize,
        is_signed: bool,
    },
    /// All active lanes choose this operand of the `select`, or with `None` the same one.
    Chosen(Option<usize>),
}

type Shape = Option<(Line, Check)>;

/// The intrinsics that have no effect and take vectors lane by lane.
const ELEMENTWISE: &str = "abs bitreverse bswap canonicalize ceil copysign ctlz ctpop cttz fabs floor \
    fma fmuladd fshl fshr is.fpclass maximum maxnum minimum minnum nearbyint rint round roundeven \
    sadd.sat sadd.with.overflow smax smin smul.with.overflow sqrt ssub.sat ssub.with.overflow trunc \
    uadd.sat uadd.with.overflow umax umin umul.with.overflow usub.sat usub.with.overflow";

pub fn is_elementwise(call: Call) -> bool {
    match call.intrinsic_name().and_then(|name| name.strip_prefix("llvm.")) {
        Some(name) => ELEMENTWISE.split(' ').any(|it| it == name),
        None => {
            Operation::called_by(call) == Some(Operation::Math)
                && call.arguments().iter().all(|it| it.ty() == call.ty())
        }
    }
}

pub fn apply(shapes: &Shapes, instruction: Instruction) -> Shape {
    let uniform = Some((Line::uniform(0), Check::None));
    match (instruction.opcode(), instruction.as_call()) {
        (Opcode::AtomicRmw | Opcode::CmpXchg, _) => return None,
        (Opcode::Alloca, _) => return uniform,
        (_, Some(call)) if asks_reach(call) && shapes.is_uniform(call.operand(3)) => {
            return uniform;
        }
        (_, Some(call)) if !is_elementwise(call) => return of_collective(shapes, call),
        _ => {}
    }
    let is_number =
        instruction.ty().space().is_some() || matches!(instruction.ty().int_width(), Some(2..=64));
    let shape = is_number.then(|| of_number(shapes, instruction)).flatten();
    if instruction.operands().iter().all(|&it| shapes.is_uniform(it)) {
        return Some((Line::uniform(shape.map_or(0, |it| it.0.zeros.min(MAX_ZEROS))), Check::None));
    }
    if instruction.opcode() == Opcode::ICmp {
        return uniform.filter(|_| lanes_agree(shapes, instruction) == Some(true));
    }
    let (line, check) = shape?;
    let unused_bits = 64 - instruction.ty().int_width().unwrap_or(64);
    let inherited = instruction.operands().iter().map(|&it| doubt(shapes, it)).max().unwrap_or(0);
    let doubt = if inherited > 0 || check != Check::None { inherited + 1 } else { 0 };
    let offsets = line.offsets.map(|it| it << unused_bits >> unused_bits);
    // A step by a uniform amount keeps the lanes' distances, so it costs nothing to redo.
    let doubt = if doubt > 0 && displaced_operand(shapes, instruction).is_some() {
        inherited
    } else {
        doubt
    };
    (doubt <= MAX_DOUBT)
        .then_some((Line { offsets, zeros: line.zeros.min(MAX_ZEROS), doubt }, check))
}

/// Whether the result depends only on the lane.
pub fn is_fixed(shapes: &Shapes, instruction: Instruction) -> bool {
    use Opcode::{ICmp, Select};
    let opcode = instruction.opcode();
    let folds = opcode.is_binary() || opcode.is_cast() || matches!(opcode, ICmp | Select);
    (folds && instruction.operands().iter().all(|&it| shapes.is_fixed(it)))
        || Operation::called_by(instruction) == Some(LANE)
        || (keeps_only_zeros(shapes, instruction)
            && shapes
                .line(instruction.operand(0))
                .is_some_and(|it| !it.is_guess() && it.own_bits().is_some()))
}

/// Whether it is an `and` that makes the first lane zero, as `threadIdx.x % 32` does.
pub fn keeps_only_zeros(shapes: &Shapes, instruction: Instruction) -> bool {
    let zeros = || shapes.line(instruction.operand(0)).map_or(0, |line| line.zeros);
    instruction.opcode() == Opcode::And
        && instruction.operand(1).as_u64().is_some_and(|it| it >> zeros() == 0)
}

fn doubt(shapes: &Shapes, value: Value) -> u32 {
    let of = |value: Value| shapes.line(value).map_or(0, |line| line.doubt);
    if shapes.is_index_test(value) {
        of(value.operand(0)).max(of(value.operand(1)))
    } else {
        of(value)
    }
}

/// The operand to which the instruction only adds what all lanes share.
pub fn displaced_operand(shapes: &Shapes, instruction: Instruction) -> Option<Value> {
    let moved =
        |at: usize| shapes.is_uniform(instruction.operand(1 - at)).then(|| instruction.operand(at));
    match instruction.opcode() {
        Opcode::Sub | Opcode::GetElementPtr => moved(0),
        Opcode::AddrSpaceCast | Opcode::Freeze => Some(instruction.operand(0)),
        _ if is_sum(instruction) => moved(0).or_else(|| moved(1)),
        _ => None,
    }
}

pub fn is_sum(instruction: Instruction) -> bool {
    instruction.opcode() == Opcode::Add
        || (instruction.opcode() == Opcode::Or && instruction.cannot_wrap(false))
}

fn of_collective(shapes: &Shapes, call: Call) -> Shape {
    let is_uniform = |from_end| shapes.is_uniform(call.operand(call.arguments().len() - from_end));
    let is_same = match collective(call)? {
        Collective::LaneId => {
            return Some((Line::new(Offsets::of_lanes(shapes.lanes), MAX_ZEROS), Check::None));
        }
        Collective::Ballot { masked } => !masked || is_uniform(2),
        Collective::Shuffle { .. } => is_uniform(1),
        Collective::Match => false,
        _ => true,
    };
    is_same.then_some((Line::uniform(0), Check::None))
}

/// Whether a comparison has one result, as `threadIdx.x < 64` has.
fn lanes_agree(shapes: &Shapes, test: Instruction) -> Option<bool> {
    use IntPredicate::{EQ, NE, SGE, SLT, UGE, ULT};
    let (x, y) = (shapes.line(test.operand(0))?, shapes.line(test.operand(1))?);
    let predicate = test.int_predicate();
    if x.is_guess() || y.is_guess() || matches!(predicate, EQ | NE) {
        return Some(!x.is_guess() && !y.is_guess() && x.offsets == y.offsets);
    }
    let (line, bound, is_left) = if y.is_uniform() { (x, 1, true) } else { (y, 0, false) };
    let bound = Some(test.operand(bound)).filter(|&it| shapes.is_uniform(it))?;
    // The result changes at the bound, or else just after it.
    let zeros = match matches!(predicate, ULT | SLT | UGE | SGE) == is_left {
        true => shapes.line(bound)?.zeros,
        false => bound.as_u64()?.trailing_ones(),
    };
    Some(line.own_bits()? <= zeros.min(bound.ty().int_width()? - 1))
}

fn exact(offsets: Offsets, zeros: u32) -> Shape {
    Some((Line::new(offsets, zeros), Check::None))
}

fn of_number(shapes: &Shapes, instruction: Instruction) -> Shape {
    use Opcode::*;
    let line = |at: usize| shapes.line(instruction.operand(at));
    let constant = || instruction.operand(1).as_i64();
    let opcode = if is_sum(instruction) { Add } else { instruction.opcode() };
    match opcode {
        Select => return of_select(shapes, instruction),
        Call => return of_bound(shapes, instruction),
        Load => return None,
        _ => {}
    }
    let (x, width) = (line(0)?, instruction.operand(0).ty().int_width().unwrap_or(64));
    let shift =
        || constant().filter(|by| (0..width.min(64).into()).contains(by)).map(|by| by as u32);
    let unless_wrapped = |is_signed, offsets, zeros| {
        let check = if x.cannot_wrap(width) { Check::None } else { Check::NoWrap { is_signed } };
        x.shows_wrap(width).then_some((Line::new(offsets, zeros), check))
    };
    match opcode {
        Add => exact(x.offsets.plus(line(1)?.offsets), x.zeros.min(line(1)?.zeros)),
        Sub => exact(x.offsets.plus(line(1)?.offsets.times(-1)), x.zeros.min(line(1)?.zeros)),
        Mul if x.is_flat() && line(1)?.is_flat() => exact(x.offsets, x.zeros + line(1)?.zeros),
        Mul => exact(x.offsets.times(constant()?), x.zeros + line(1)?.zeros),
        Shl => match shift() {
            Some(by) => exact(x.offsets.times(1 << by), x.zeros + by),
            None => exact(x.offsets, x.zeros)
                .filter(|_| x.is_flat() && shapes.is_uniform(instruction.operand(1))),
        },
        GetElementPtr if instruction.operand_count() == 2 => {
            exact(x.offsets.plus(line(1)?.offsets.times(scale(instruction) as i64)), 0)
        }
        Freeze | AddrSpaceCast | PtrToInt | Trunc if width <= 64 => exact(x.offsets, x.zeros),
        IntToPtr if width == 64 => exact(x.offsets, x.zeros),
        SExt | ZExt if shapes.stays_in_range(instruction.operand(0), opcode == SExt) => {
            exact(x.offsets, x.zeros)
        }
        SExt | ZExt => unless_wrapped(opcode == SExt, x.offsets, x.zeros),
        LShr | AShr => {
            let (by, zeros) = (shift()?, x.zeros.saturating_sub(shift()?));
            match x.cannot_wrap(width) || x.offsets.zeros() >= by {
                true => unless_wrapped(opcode == AShr, x.offsets.map(|it| it >> by), zeros),
                false => if_same_above(x, by, Offsets::NONE, zeros),
            }
        }
        Xor if constant() == Some(-1) => exact(x.offsets.times(-1), 0),
        And | Or | Xor => of_bitwise(shapes, instruction),
        UDiv | SDiv | URem | SRem if shapes.is_uniform(instruction.operand(1)) => {
            let is_likely =
                x.shows_wrap(width) && constant().is_none_or(|by| by > x.offsets.span() as i64);
            let offsets = if matches!(opcode, URem | SRem) { x.offsets } else { Offsets::NONE };
            is_likely.then_some((Line::new(offsets, 0), Check::SameQuotient))
        }
        _ => None,
    }
}

/// For an operation that gives `offsets` if the lanes of `x` differ only in their low `bits`.
fn if_same_above(x: Line, bits: u32, offsets: Offsets, zeros: u32) -> Shape {
    (x.offsets.span() >> bits == 0).then_some((Line::new(offsets, zeros), Check::SameAbove(bits)))
}

fn of_bitwise(shapes: &Shapes, instruction: Instruction) -> Shape {
    let operand = usize::from(!shapes.is_uniform(instruction.operand(1)));
    let (x, other) = (shapes.line(instruction.operand(operand))?, instruction.operand(1 - operand));
    let y = shapes.line(other).filter(|it| it.is_uniform())?;
    let is_and = instruction.opcode() == Opcode::And;
    let zeros = match is_and {
        true if keeps_only_zeros(shapes, instruction) => MAX_ZEROS,
        true => x.zeros.max(y.zeros),
        false => x.zeros.min(y.zeros),
    };
    match (x.own_bits(), other.as_i64()) {
        // The offsets and the first lane have no bit in common, so it acts on each by itself.
        (Some(_), Some(mask)) => {
            let apply = |offset: i64| match instruction.opcode() {
                Opcode::And => offset & mask,
                Opcode::Or => offset | mask,
                _ => offset ^ mask,
            };
            exact(x.offsets.map(apply), zeros)
        }
        (Some(bits), None) if y.zeros >= bits => {
            exact(if is_and { Offsets::NONE } else { x.offsets }, zeros)
        }
        (Some(bits), None) => {
            Some((Line::new(x.offsets, bits), Check::LowBits { operand, bits, are_set: is_and }))
        }
        (None, Some(_)) if is_and && operand == 0 => {
            // The bits below the offsets are the same in all lanes, whatever the mask does to them.
            let (low, last_bit) = (x.offsets.zeros(), other.ty().int_width()? - 1);
            match other.as_u64()? >> low {
                0 => exact(Offsets::NONE, zeros),
                mask if mask & 1 == 1 => {
                    if_same_above(x, (low + mask.trailing_ones()).min(last_bit), x.offsets, zeros)
                }
                mask => if_same_above(x, low + mask.trailing_zeros(), Offsets::NONE, zeros),
            }
        }
        (None, _) => None,
    }
}

fn of_select(shapes: &Shapes, select: Instruction) -> Shape {
    let (a, b) = (shapes.line(select.operand(1))?, shapes.line(select.operand(2))?);
    let condition = select.operand(0);
    if shapes.is_uniform(condition) {
        return Some((a.or(b)?, Check::None));
    }
    // One that depends only on the lane parts every warp.
    (shapes.is_index_test(condition) && !shapes.is_fixed(condition)).then_some(())?;
    match (a.is_flat(), b.is_flat()) {
        (true, true) => None,
        (false, true) => Some((a, Check::Chosen(Some(1)))),
        (true, false) => Some((b, Check::Chosen(Some(2)))),
        (false, false) => Some((a.or(b)?, Check::Chosen(None))),
    }
}

fn of_bound(shapes: &Shapes, call: Instruction) -> Shape {
    let is_signed = match call.intrinsic_name()? {
        "llvm.smin" | "llvm.smax" => true,
        "llvm.umin" | "llvm.umax" => false,
        _ => return None,
    };
    let operand = usize::from(!shapes.is_uniform(call.operand(1)));
    let line = shapes.line(call.operand(operand))?;
    (line.shows_wrap(call.ty().int_width()?)
        && !line.is_flat()
        && shapes.is_uniform(call.operand(1 - operand)))
    .then_some((line, Check::Wins { operand, is_signed }))
}
