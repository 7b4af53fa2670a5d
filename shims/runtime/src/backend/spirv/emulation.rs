//! Replaces the floating-point instructions that a device lacks, or gets wrong, by calls to the
//! functions of `shims/emulation`.

use super::abilities::Abilities;
use super::part::{Origin, Part, Writer};
use super::source::{Source, used_ids};
use crate::binary::instructions::{self, Id};
use crate::error::{Code, Error, Result};
use hipspv_target::Feature;
use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Op, OpenclStd100Op as Std};
use std::collections::HashMap;
use std::sync::LazyLock;

const FILE: &str = "libhipspv_emulation.spv";
/// The library's numbers for ways of rounding. SPIR-V's own are the first four.
const TO_NEAREST: u32 = 0;
const TO_ZERO: u32 = 1;
const TO_ODD: u32 = 4;
/// The library's functions of `float` that are there only for the sake of denormal numbers.
const FOR_DENORMALS: [&str; 20] = [
    "add", "subtract", "multiply", "negate", "compare", "fma", "fabs", "fmin", "fmax", "floor",
    "ceil", "copysign", "fmod", "rsqrt", "log", "log2", "log10", "exp", "exp2", "exp10",
];

static LIBRARY: LazyLock<Result<Source>> = LazyLock::new(|| {
    let path = crate::tree::this_library().unwrap_or_default().with_file_name(FILE);
    let bytes = std::fs::read(&path).map_err(|error| {
        Code::FileNotFound.because(format_args!("this device needs {}: {error}", path.display()))
    })?;
    Source::read(&instructions::words(&bytes)?)
});

struct Emulator {
    soft_doubles: bool,
    mends_denormals: bool,
    mends_division: bool,
    library: Option<Origin<'static>>,
    roundings: HashMap<Id, u32>,
}

/// Code that `flushes` denormal numbers by itself needs none kept.
pub fn run(part: &mut Part, device: &Abilities, flushes: bool) -> Result {
    let roundings = part.module.annotations.iter().filter_map(|it| match it.operands[..] {
        [
            Operand::IdRef(id),
            Operand::Decoration(Decoration::FPRoundingMode),
            Operand::FPRoundingMode(mode),
        ] => Some((id, mode as u32)),
        _ => None,
    });
    let mut emulator = Emulator {
        soft_doubles: !device.has(Feature::Fp64),
        mends_denormals: !device.has(Feature::Denormals) && !flushes,
        mends_division: !device.has(Feature::ExactDivision),
        library: None,
        roundings: roundings.collect(),
    };
    if !(emulator.soft_doubles || emulator.mends_denormals || emulator.mends_division) {
        return Ok(());
    }
    // The library's functions come after these, and stay as they are.
    part.rewrite(|writer, it| emulator.replace(writer, it))
}

/// The library's name for an operation on floating-point numbers, and its operands.
fn operation(instruction: &Instruction) -> Option<(String, Vec<Id>)> {
    use Op::*;
    let operands = used_ids(instruction).skip(1);
    let name = match instruction.class.opcode {
        FAdd => "add",
        FSub => "subtract",
        FMul => "multiply",
        FDiv => "divide",
        FRem => "fmod",
        FNegate => "negate",
        FConvert => "resize",
        ConvertFToS | ConvertFToU => "to_integer",
        ConvertSToF | ConvertUToF => "from_integer",
        IsNan | IsInf | IsFinite | IsNormal | SignBitSet => "classify",
        op if (LessOrGreater..=Unordered).contains(&op) => "compare",
        op if (FOrdEqual..=FUnordGreaterThanEqual).contains(&op) => "compare",
        FMod | Dot | VectorTimesScalar | GroupFAdd | GroupFMin | GroupFMax
        | GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => {
            instruction.class.opname
        }
        ExtInst => {
            let function =
                Std::from_u32(instruction.operands[1].unwrap_literal_ext_inst_integer())?;
            let name = match function {
                Std::mad => "fma".into(),
                _ if function <= Std::fast_normalize => format!("{function:?}"),
                _ if (Std::vstore_half..=Std::vstorea_halfn_r).contains(&function) => {
                    "vstore_half".into()
                }
                _ => return None,
            };
            return Some((name, operands.skip(1).collect()));
        }
        _ => return None,
    };
    Some((name.into(), operands.collect()))
}

impl Emulator {
    fn replace(&mut self, writer: &mut Writer, instruction: &mut Instruction) -> Result {
        let (op, Some(ty)) = (instruction.class.opcode, instruction.result_type) else {
            return Ok(());
        };
        if self.soft_doubles
            && op == Op::ExtInst
            && instruction.operands[1] == Operand::LiteralExtInstInteger(Std::printf as u32)
        {
            return check_printf(writer.part, instruction);
        }
        let Some((name, operands)) = operation(instruction) else { return Ok(()) };
        let number = |ty| writer.part.number(writer.part.lanes(ty).0);
        let (from, to) =
            (operands.first().and_then(|&id| number(writer.part.type_of(id))), number(ty));
        let is_soft = |it| self.soft_doubles && it == Some((Op::TypeInt, 64));
        let is_float = |it| it == Some((Op::TypeFloat, 32));
        let suffix = match &*name {
            "from_integer" if is_soft(to) => 'd',
            "from_integer" => return Ok(()),
            "resize" if is_soft(to) => 'd',
            "resize" if self.mends_denormals && [from, to].contains(&Some((Op::TypeFloat, 64))) => {
                'd'
            }
            _ if is_soft(from) => 'd',
            "divide" | "sqrt"
                if is_float(from) && (self.mends_division || self.mends_denormals) =>
            {
                'f'
            }
            name if is_float(from) && self.mends_denormals && FOR_DENORMALS.contains(&name) => 'f',
            _ => return Ok(()),
        };
        let (lane_type, count) = writer.part.lanes(ty);
        let lane = Lane { instruction, name: &name, suffix, ty: lane_type };
        let Some(count) = count else { return self.replace_lane(writer, lane, operands).map(drop) };
        let mut results = Vec::new();
        for index in 0..count {
            let extract = |&operand: &Id| match writer.part.lanes(writer.part.type_of(operand)) {
                (ty, Some(_)) => writer.add(
                    Op::CompositeExtract,
                    ty,
                    [Operand::IdRef(operand), Operand::LiteralBit32(index)],
                ),
                _ => operand,
            };
            let operands = operands.iter().map(extract).collect();
            results.push(self.replace_lane(writer, lane, operands)?);
        }
        writer.compute(Op::CompositeConstruct, ty, &results);
        Ok(())
    }

    fn replace_lane(
        &mut self,
        writer: &mut Writer,
        lane: Lane,
        mut operands: Vec<Id>,
    ) -> Result<Id> {
        let Lane { instruction, name, suffix, ty } = lane;
        let (op, x) = (instruction.class.opcode, operands[0]);
        let (float, long) = (writer.part.float(), writer.part.integer(64));
        let rounding = instruction.result_id.and_then(|id| self.roundings.get(&id).copied());
        let bits = |part: &Part, ty| part.number(ty).map_or(0, |(_, bits)| bits);
        let (from, to) = (bits(writer.part, writer.part.type_of(x)), bits(writer.part, ty));
        let mut call = |writer: &mut Writer, name: &str, ty, values: &[Id], words: &[u32]| {
            let mut all = vec![self.function(writer.part, name, suffix)?];
            all.extend(values.iter().copied().chain(words.iter().map(|&it| writer.part.word(it))));
            Ok::<_, Error>(writer.compute(Op::FunctionCall, ty, &all))
        };
        let resized = |writer: &mut Writer, op, value, ty| {
            if writer.part.type_of(value) == ty { value } else { writer.compute(op, ty, &[value]) }
        };
        Ok(match name {
            "compare" => {
                let order = call(writer, name, float, &operands, &[])?;
                let zero = writer.part.constant(float, 0);
                writer.compute(op, ty, &[order, zero])
            }
            "classify" => {
                let alike = call(writer, name, float, &operands, &[])?;
                writer.compute(op, ty, &[alike])
            }
            "resize" if to == 64 => {
                let single = resized(writer, Op::FConvert, x, float);
                call(writer, "from_float", ty, &[single], &[])?
            }
            "resize" if to == 32 => {
                call(writer, "to_float", ty, &[x], &[rounding.unwrap_or(TO_NEAREST)])?
            }
            "resize" if rounding.unwrap_or(TO_NEAREST) == TO_NEAREST => {
                let single = call(writer, "to_float", float, &[x], &[TO_ODD])?;
                writer.compute(Op::FConvert, ty, &[single])
            }
            "from_integer" => {
                let is_signed = op == Op::ConvertSToF;
                let whole = if from == 64 {
                    x
                } else {
                    writer.compute(if is_signed { Op::SConvert } else { Op::UConvert }, long, &[x])
                };
                call(
                    writer,
                    name,
                    ty,
                    &[whole],
                    &[is_signed.into(), rounding.unwrap_or(TO_NEAREST)],
                )?
            }
            "to_integer" => {
                let words = [(op == Op::ConvertFToS).into(), to, rounding.unwrap_or(TO_ZERO)];
                let whole = call(writer, name, long, &[x], &words)?;
                resized(writer, Op::UConvert, whole, ty)
            }
            "frexp" | "remquo" if instruction.result_type == Some(ty) => {
                let (place, int) = (operands.pop().unwrap_or(0), writer.part.integer(32));
                let second = call(writer, &format!("{name}_second"), int, &operands, &[])?;
                writer.effect(Op::Store, &[place, second]);
                call(writer, name, ty, &operands, &[])?
            }
            _ => call(writer, name, ty, &operands, &[])?,
        })
    }

    fn function(&mut self, part: &mut Part, name: &str, suffix: char) -> Result<Id> {
        let source = LIBRARY.as_ref().map_err(Error::clone)?;
        let library = self.library.get_or_insert_with(|| {
            for declaration in &source.module.capabilities {
                super::capabilities::declare(part, declaration.operands[0].unwrap_capability());
            }
            Origin::new(source, false)
        });
        let function =
            source.export(&format!("{name}_{suffix}")).ok_or_else(|| unemulated(name))?;
        Ok(part.import(library, function))
    }
}

#[derive(Clone, Copy)]
struct Lane<'a> {
    instruction: &'a Instruction,
    name: &'a str,
    suffix: char,
    /// Of one lane of the result.
    ty: Id,
}

/// The driver's `printf` would take an emulated `double` for an integer, and nothing tells which it is.
fn check_printf(part: &Part, call: &Instruction) -> Result {
    let is_long = |id| part.number(part.type_of(id)) == Some((Op::TypeInt, 64));
    if part.had_doubles && used_ids(call).any(is_long) {
        Err(unemulated("the driver's printf"))
    } else {
        Ok(())
    }
}

fn unemulated(what: &str) -> Error {
    Code::NotSupported
        .because(format_args!("the device lacks `double`, and we do not emulate it in {what}"))
}
