//! The [`Line`] of an instruction's result, from those of its operands.
//!
//! Where a line cannot be proved but is likely, as when an index is widened or clamped, it is a
//! guess with a [`Check`]. A test of the first and last lanes costs far less than a gather.

use hipspv_llvm::{Call, Instruction, IntPredicate, Opcode, Value};

use super::offsets::scale;
use super::shapes::{Line, MAX_ZEROS, Shapes};
use crate::cpu::forms::collective;
use crate::vocabulary::{Collective, Operation};

/// Bounds the code that computes a lane's true value after a wrong guess.
const MAX_DOUBT: u32 = 12;

/// What must hold, besides the operands' own guesses. `operand` is the one that is not uniform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    None,
    /// The first operand does not wrap between the first lane and the last.
    NoWrap {
        is_signed: bool,
    },
    /// Its first and last lanes agree in all but so many low bits.
    SameAbove(u32),
    /// The other operand has so many low bits all set, or all clear.
    LowBits {
        operand: usize,
        bits: u32,
        are_set: bool,
    },
    /// Its first and last lanes give the same quotient.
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
    let stride = line.stride << unused_bits >> unused_bits;
    // A step by a uniform amount keeps the lanes' distances, so it costs nothing to redo.
    let doubt = if doubt > 0 && displaced_operand(shapes, instruction).is_some() {
        inherited
    } else {
        doubt
    };
    (doubt <= MAX_DOUBT)
        .then_some((Line { stride, zeros: line.zeros.min(MAX_ZEROS), doubt }, check))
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
    instruction.opcode() == Opcode::Add || instruction.is_sum_without_wrap(false)
}

fn of_collective(shapes: &Shapes, call: Call) -> Shape {
    let is_uniform = |from_end| shapes.is_uniform(call.operand(call.arguments().len() - from_end));
    let is_same = match collective(call)? {
        Collective::LaneId => {
            return Some((Line { stride: 1, zeros: MAX_ZEROS, doubt: 0 }, Check::None));
        }
        Collective::Ballot { masked } => !masked || is_uniform(2),
        Collective::Shuffle { .. } => is_uniform(1),
        _ => true,
    };
    is_same.then_some((Line::uniform(0), Check::None))
}

/// The low bits in which alone the lanes differ, if no carry can leave them.
fn own_bits(shapes: &Shapes, line: Line) -> Option<u32> {
    let bits = u64::BITS - shapes.span(line).leading_zeros();
    (line.stride >= 0 && bits <= line.zeros).then_some(bits)
}

/// Whether a comparison has one result, as `threadIdx.x < 64` has.
fn lanes_agree(shapes: &Shapes, test: Instruction) -> Option<bool> {
    use IntPredicate::{EQ, NE, SGE, SLT, UGE, ULT};
    let (x, y) = (shapes.line(test.operand(0))?, shapes.line(test.operand(1))?);
    let predicate = test.int_predicate();
    if x.is_guess() || y.is_guess() || matches!(predicate, EQ | NE) {
        return Some(!x.is_guess() && !y.is_guess() && x.stride == y.stride);
    }
    let (line, bound, is_left) = if y.is_uniform() { (x, 1, true) } else { (y, 0, false) };
    let bound = Some(test.operand(bound)).filter(|&it| shapes.is_uniform(it))?;
    // The result changes at the bound, or else just after it.
    let zeros = match matches!(predicate, ULT | SLT | UGE | SGE) == is_left {
        true => shapes.line(bound)?.zeros,
        false => bound.as_u64()?.trailing_ones(),
    };
    Some(own_bits(shapes, line)? <= zeros.min(bound.ty().int_width()? - 1))
}

fn of_number(shapes: &Shapes, instruction: Instruction) -> Shape {
    use Opcode::*;
    let line = |at: usize| shapes.line(instruction.operand(at));
    let exact = |stride: i64, zeros: u32| Some((Line { stride, zeros, doubt: 0 }, Check::None));
    let constant = || instruction.operand(1).as_i64();
    let opcode = if is_sum(instruction) { Add } else { instruction.opcode() };
    match opcode {
        Select => return of_select(shapes, instruction),
        Call => return of_bound(shapes, instruction),
        Load => return None,
        _ => {}
    }
    let x = line(0)?;
    let source_bits = instruction.operand(0).ty().int_width().unwrap_or(64);
    let can_be_checked = shapes.span(x) < 1 << (source_bits.min(64) - 1);
    let is_compact = own_bits(shapes, x).is_some_and(|bits| bits < source_bits);
    let unless_wrapped = |is_signed, stride, zeros| {
        let check = if is_compact { Check::None } else { Check::NoWrap { is_signed } };
        can_be_checked.then_some((Line { stride, zeros, doubt: 0 }, check))
    };
    match opcode {
        Add => exact(x.stride.wrapping_add(line(1)?.stride), x.zeros.min(line(1)?.zeros)),
        Sub => exact(x.stride.wrapping_sub(line(1)?.stride), x.zeros.min(line(1)?.zeros)),
        Mul if x.stride == 0 && line(1)?.stride == 0 => exact(0, x.zeros + line(1)?.zeros),
        Mul => exact(x.stride.wrapping_mul(constant()?), x.zeros + line(1)?.zeros),
        Shl => match constant().filter(|by| (0..source_bits.into()).contains(by)) {
            Some(by) => exact(x.stride << by, x.zeros + by as u32),
            None => exact(0, x.zeros)
                .filter(|_| x.stride == 0 && shapes.is_uniform(instruction.operand(1))),
        },
        GetElementPtr if instruction.operand_count() == 2 => {
            exact(x.stride.wrapping_add(line(1)?.stride.wrapping_mul(scale(instruction) as i64)), 0)
        }
        Freeze | AddrSpaceCast | PtrToInt | Trunc if source_bits <= 64 => exact(x.stride, x.zeros),
        IntToPtr if source_bits == 64 => exact(x.stride, x.zeros),
        SExt | ZExt => unless_wrapped(opcode == SExt, x.stride, x.zeros),
        LShr | AShr => {
            let by = constant().filter(|by| (0..source_bits.into()).contains(by))? as u32;
            let zeros = x.zeros.saturating_sub(by);
            match x.stride.trailing_zeros() >= by {
                true => unless_wrapped(opcode == AShr, x.stride >> by, zeros),
                false => same_above(shapes, x, by, 0, zeros),
            }
        }
        Xor if constant() == Some(-1) => exact(x.stride.wrapping_neg(), 0),
        And | Or | Xor => of_bitwise(shapes, instruction),
        UDiv | SDiv | URem | SRem if shapes.is_uniform(instruction.operand(1)) => {
            let is_likely =
                can_be_checked && constant().is_none_or(|by| by as u64 > shapes.span(x) && by > 0);
            let stride = if matches!(opcode, URem | SRem) { x.stride } else { 0 };
            is_likely.then_some((Line { stride, zeros: 0, doubt: 0 }, Check::SameQuotient))
        }
        _ => None,
    }
}

/// For an operation that has `stride` if the lanes of `x` differ only in their low `bits`.
fn same_above(shapes: &Shapes, x: Line, bits: u32, stride: i64, zeros: u32) -> Shape {
    let is_proved = own_bits(shapes, x).is_some_and(|own| own <= bits);
    let check = if is_proved { Check::None } else { Check::SameAbove(bits) };
    (shapes.span(x) >> bits.min(63) == 0).then_some((Line { stride, zeros, doubt: 0 }, check))
}

fn of_bitwise(shapes: &Shapes, instruction: Instruction) -> Shape {
    let operand = usize::from(!shapes.is_uniform(instruction.operand(1)));
    let (x, other) = (shapes.line(instruction.operand(operand))?, instruction.operand(1 - operand));
    let y = shapes.line(other).filter(|it| it.is_uniform())?;
    let is_and = instruction.opcode() == Opcode::And;
    let zeros = if is_and { x.zeros.max(y.zeros) } else { x.zeros.min(y.zeros) };
    let exact = |stride| Some((Line { stride, zeros, doubt: 0 }, Check::None));
    if x.stride == 0 {
        return exact(0);
    }
    if let Some(mask) = other.as_u64().filter(|_| is_and && operand == 0) {
        let last_bit = other.ty().int_width()? - 1;
        // The bits below the stride are the same in all lanes, whatever the mask does to them.
        let fixed = x.stride.trailing_zeros();
        let (mask, low) = (mask >> fixed, fixed);
        let kept = mask & 1 == 1;
        let run = low + if kept { mask.trailing_ones() } else { mask.trailing_zeros() };
        let zeros = if other.as_u64()? >> x.zeros == 0 { MAX_ZEROS } else { zeros };
        return match mask {
            0 => exact(0),
            _ => same_above(shapes, x, run.min(last_bit), if kept { x.stride } else { 0 }, zeros),
        };
    }
    let bits = own_bits(shapes, x)?;
    if y.zeros >= bits {
        return exact(if is_and { 0 } else { x.stride });
    }
    let check = Check::LowBits { operand, bits, are_set: is_and };
    (!other.is_constant()).then_some((Line { zeros: x.zeros.min(bits), doubt: 0, ..x }, check))
}

fn of_select(shapes: &Shapes, select: Instruction) -> Shape {
    let (a, b) = (shapes.line(select.operand(1))?, shapes.line(select.operand(2))?);
    if shapes.is_uniform(select.operand(0)) {
        return Some((a.or(b)?, Check::None));
    }
    shapes.is_index_test(select.operand(0)).then_some(())?;
    match (a.stride, b.stride) {
        (0, 0) => None,
        (_, 0) => Some((a, Check::Chosen(Some(1)))),
        (0, _) => Some((b, Check::Chosen(Some(2)))),
        _ => Some((a.or(b)?, Check::Chosen(None))),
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
    let can_be_checked = shapes.span(line) < 1 << (call.ty().int_width()? - 1);
    (can_be_checked && line.stride != 0 && shapes.is_uniform(call.operand(1 - operand)))
        .then_some((line, Check::Wins { operand, is_signed }))
}
