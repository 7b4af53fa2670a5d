//! Calls `library/printf.cl` for the fields that OpenCL's printf cannot print: strings known only at
//! run time, and widths and precisions that are large or known only then.

use hipspv_abi::printf::format::{Class, Flags};
use hipspv_llvm::{Builder, Call, Space};

use super::narrow;
use crate::front::printf::items::Field;
use crate::front::printf::{as_double, as_int, as_word};
use crate::lowering::Lowering;
use crate::rewrite::library;

pub const NULL_POINTER: &[u8] = b"(nil)";

pub fn print(lowering: &Lowering, builder: &Builder, call: Call, field: Field) {
    let (conversion, types) = (field.conversion, lowering.types);
    let (name, value) = match conversion.class() {
        Class::String if field.value.ty().space() == Some(Space::CONSTANT) => {
            ("constant_string", field.value)
        }
        Class::String => ("string", builder.to_space(field.value, Space::GENERIC)),
        Class::Character => ("character", as_int(builder, field.value)),
        Class::Pointer => ("pointer", as_word(builder, field.value)),
        Class::Float if conversion.letter.eq_ignore_ascii_case(&b'a') => {
            let problem =
                "under chipStar's contract, '%a' needs a small, constant width and precision";
            return lowering.error(call, problem, "write them in the format");
        }
        Class::Float => ("float", builder.bitcast(as_double(builder, field.value), types.int(64))),
        _ => ("integer", narrow(builder, conversion, field.value, 64)),
    };
    let Flags { left, plus, space, alternate, zero } = conversion.flags;
    let flags = [left, plus, space, alternate, zero]
        .into_iter()
        .rfold(0, |bits, flag| bits << 1 | u32::from(flag));
    let (width, precision) = (field.width_value(builder), field.precision_value(builder));
    let arguments = [value, width, precision, types.i32(flags), types.i32(conversion.letter)];
    library::PRINTF.call(builder, name, types.void(), &arguments);
}
