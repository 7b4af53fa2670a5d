//! Prints in several steps the fields that OpenCL's printf cannot: strings known only at run time,
//! and widths and precisions that are large or known only then.
//!
//! Each letter gets one helper, which takes the value, the width, the precision and the flags.

use hipspv_abi::printf::format::{Class, Conversion, Flags, NULL_STRING};
use hipspv_llvm::{Builder, Call, Operand, Value};

use super::items::Field;
use super::opencl::{Printer, as_hexadecimal, narrow};
use super::{as_double, as_int, as_word, byte_at, shared_helper, space_number, string_length};

mod float;

pub const NULL_POINTER: &[u8] = b"(nil)";

pub fn print(printer: &Printer, builder: &Builder, call: Call, field: Field) {
    let conversion = field.conversion;
    let mut name = format!("hipspv.printf.{}", char::from(conversion.letter));
    let (value, body): (Value, fn(&Writer, Value)) = match conversion.class() {
        Class::String => {
            name += &format!(".p{}", space_number(field.value));
            (field.value, |writer, text| writer.string(text))
        }
        Class::Character => (as_int(builder, field.value), |writer, code| writer.character(code)),
        Class::Pointer => {
            (as_word(builder, field.value), |writer, address| writer.pointer(address))
        }
        Class::Float if conversion.letter.eq_ignore_ascii_case(&b'a') => {
            let problem =
                "under chipStar's contract, '%a' needs a small, constant width and precision";
            return printer.lowering().error(call, problem, "write them in the format");
        }
        Class::Float => (as_double(builder, field.value), float::print),
        _ => {
            (narrow(builder, conversion, field.value, 64), |writer, number| writer.integer(number))
        }
    };
    let Flags { left, plus, space, alternate, zero } = conversion.flags;
    let alternate = alternate || conversion.class() == Class::Pointer;
    let flags = [left, plus, space, alternate, zero]
        .into_iter()
        .rfold(0, |bits, flag| bits << 1 | u32::from(flag));
    let arguments = [
        value,
        field.width_value(builder),
        field.precision_value(builder),
        builder.context().i32(flags),
    ];
    let ty = builder.context().void().function(&arguments.map(Value::ty));
    let function = shared_helper(builder.module(), &name, ty, |builder, parameters| {
        let &[value, width, precision, flags] = parameters else { unreachable!() };
        let [left, plus, space, alternate, zero] =
            std::array::from_fn(|bit| builder.ne(builder.and(flags, 1 << bit), 0));
        let is_negative = builder.slt(width, 0);
        let is_left = builder.or(is_negative, left);
        let width = builder.select(is_negative, builder.neg(width), width);
        body(
            &Writer {
                printer,
                builder,
                conversion,
                width,
                is_left,
                plus,
                space,
                alternate,
                zero,
                precision,
            },
            value,
        );
        builder.ret(None);
    });
    builder.call(function, &arguments);
}

/// Builds the body of a helper. Counts and character codes are `i32`s.
#[derive(Clone, Copy)]
struct Writer<'a> {
    printer: &'a Printer<'a>,
    builder: &'a Builder,
    /// Only its letter counts.
    conversion: Conversion,
    /// Not negative.
    width: Value,
    is_left: Value,
    plus: Value,
    space: Value,
    alternate: Value,
    zero: Value,
    /// Negative if there is none.
    precision: Value,
}

impl Writer<'_> {
    fn int(&self, number: impl Operand) -> Value {
        number.of_type(self.builder.context().int(32))
    }

    fn code(&self, character: u8) -> Value {
        self.int(u32::from(character))
    }

    fn count_of(&self, truth: Value) -> Value {
        self.builder.resize(truth, self.builder.context().int(32))
    }

    fn max(&self, left: Value, right: impl Operand) -> Value {
        let right = self.int(right);
        self.builder.select(self.builder.slt(left, right), right, left)
    }

    fn put(&self, code: Value) {
        self.printer.call(self.builder, b"%c", &[code]);
    }

    /// Prints nothing if `count` is negative.
    fn repeat(&self, code: Value, count: Value) {
        let ty = self.builder.context().void().function(&[code.ty(), count.ty()]);
        let repeat =
            shared_helper(self.builder.module(), "hipspv.printf.repeat", ty, |builder, given| {
                let writer = Writer { builder, ..*self };
                builder.for_range(0, writer.max(given[1], 0), |_| writer.put(given[0]));
                builder.ret(None);
            });
        self.builder.call(repeat, &[code, count]);
    }

    /// Pads what `content` prints, which is `length` long, with spaces.
    fn padded(&self, length: Value, content: impl FnOnce()) {
        let (builder, space) = (self.builder, self.code(b' '));
        let padding = builder.sub(self.width, length);
        self.repeat(space, builder.select(self.is_left, self.int(0), padding));
        content();
        self.repeat(space, builder.select(self.is_left, padding, 0));
    }

    /// The zeros that the `0` flag puts into a number of this length.
    fn zero_padding(&self, length: Value) -> Value {
        let has_none = self.builder.or(self.is_left, self.builder.not(self.zero));
        self.builder.select(
            has_none,
            self.int(0),
            self.max(self.builder.sub(self.width, length), 0),
        )
    }

    /// The sign's code, and its length.
    fn sign(&self, is_negative: Value) -> (Value, Value) {
        let positive = self.builder.select(self.plus, self.code(b'+'), self.code(b' '));
        let is_shown = self.builder.or(is_negative, self.builder.or(self.plus, self.space));
        (self.builder.select(is_negative, self.code(b'-'), positive), self.count_of(is_shown))
    }

    fn either(&self, condition: Value, then: impl FnOnce(), otherwise: impl FnOnce()) {
        fn without_values(arm: impl FnOnce()) -> impl FnOnce() -> [Value; 0] {
            || {
                arm();
                []
            }
        }
        self.builder.if_else(condition, without_values(then), without_values(otherwise));
    }

    fn character(&self, code: Value) {
        self.padded(self.int(1), || self.put(code));
    }

    fn string(&self, text: Value) {
        let builder = self.builder;
        let is_null = builder.eq(text, text.ty().zero());
        let null_length = self.int(NULL_STRING.len() as u32);
        let prints_null =
            builder.and(is_null, builder.not(builder.ult(self.precision, null_length)));
        let length =
            string_length(builder, text, builder.select(is_null, self.int(0), self.precision));
        self.padded(builder.select(prints_null, null_length, length), || {
            builder.if_then(prints_null, || self.printer.call(builder, NULL_STRING, &[]));
            builder.for_range(0, length, |index| {
                self.put(builder.resize(byte_at(builder, text, index), length.ty()));
            });
        });
    }

    fn pointer(&self, address: Value) {
        let length = self.int(NULL_POINTER.len() as u32);
        self.either(
            self.builder.eq(address, 0),
            || self.padded(length, || self.printer.call(self.builder, NULL_POINTER, &[])),
            || Writer { conversion: as_hexadecimal(self.conversion), ..*self }.integer(address),
        );
    }

    /// `number` is an `i64`.
    fn integer(&self, number: Value) {
        let Self { builder, conversion, precision, .. } = *self;
        let (base, letter) = match conversion.letter {
            b'o' => (8, b'o'),
            b'x' | b'X' => (16, conversion.letter),
            _ => (10, b'u'),
        };
        let is_nonzero = builder.ne(number, 0);
        let (magnitude, prefix, prefix_length) = if conversion.class() == Class::Signed {
            let is_negative = builder.slt(number, 0);
            let (sign, length) = self.sign(is_negative);
            (builder.select(is_negative, builder.neg(number), number), vec![sign], length)
        } else if base == 16 {
            let length = builder.select(builder.and(is_nonzero, self.alternate), self.int(2), 0);
            (number, vec![self.code(b'0'), self.code(letter)], length)
        } else {
            (number, Vec::new(), self.int(0))
        };
        // Zero has no digits; its default precision of one prints it.
        let [_, digits] = builder.while_loop(
            [magnitude, self.int(0)],
            |[rest, _]| builder.ne(rest, 0),
            |[rest, count]| [builder.udiv(rest, base), builder.add(count, 1)],
        );
        let has_no_precision = builder.slt(precision, 0);
        let wanted = builder.select(has_no_precision, self.int(1), precision);
        let least_zeros = if base == 8 { self.count_of(self.alternate) } else { self.int(0) };
        let zeros = self.max(builder.sub(wanted, digits), least_zeros);
        let length = builder.add(builder.add(prefix_length, zeros), digits);
        let padding = builder.select(has_no_precision, self.zero_padding(length), 0);
        self.padded(builder.add(length, padding), || {
            for code in prefix {
                self.repeat(code, self.count_of(builder.ne(prefix_length, 0)));
            }
            self.repeat(self.code(b'0'), builder.add(zeros, padding));
            builder.if_then(is_nonzero, || {
                self.printer.call(builder, &[b'%', b'l', letter], &[magnitude])
            });
        });
    }
}
