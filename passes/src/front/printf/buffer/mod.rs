//! Prints by appending a record to the buffer that our runtime decodes.
//!
//! Each call becomes one call to a [`record`] writer, which all calls with the same kinds of
//! argument share. A literal format goes into the module's table, with its literal strings folded
//! in. Any other is copied into the record, and [`scan`]ned for the arguments that are strings.

mod record;
mod scan;

use hipspv_abi::printf::buffer::{Destination, FORMATS_PREFIX, encode_formats};
use hipspv_abi::printf::format::{self, Class};
use hipspv_llvm::{Builder, Call, Value};

use self::record::Operand;
use super::items::{self, Item};
use super::{NULL_FORMAT_RESULT, as_int, as_word, set_result};
use crate::Set;
use crate::analysis::literals::Literals;
use crate::lowering::Lowering;
use crate::rewrite::symbols::add_word_annotation;

/// A SPIR-V instruction has fewer than 65,536 words.
const WORDS_PER_ANNOTATION: usize = 1 << 15;

pub fn lower(lowering: &Lowering, calls: &[(Call, Destination)]) {
    let literals = &Literals::new(lowering.module);
    let mut printer = Printer { lowering, literals, formats: Set::default() };
    for &(call, to) in calls {
        let builder = Builder::before(*call);
        set_result(&builder, call, printer.lower(&builder, call, to));
    }
    printer.finish();
}

struct Printer<'a> {
    lowering: &'a Lowering<'a>,
    literals: &'a Literals,
    formats: Set<Vec<u8>>,
}

impl Printer<'_> {
    /// Returns the call's value.
    fn lower(&mut self, builder: &Builder, call: Call, to: Destination) -> Value {
        let (types, format) = (self.lowering.types, call.operand(0));
        let null_result = types.i32(NULL_FORMAT_RESULT);
        let Some(literal) = self.literals.only(format) else {
            let is_null = builder.eq(format, format.ty().zero());
            return builder.if_else(
                is_null,
                || [null_result],
                || [print_computed(builder, call, to)],
            )[0];
        };
        literal.text.map_or(null_result, |text| {
            self.print_literal(builder, call, to, &text);
            types.i32(format::argument_count(&text) as u64)
        })
    }

    fn print_literal(&mut self, builder: &Builder, call: Call, to: Destination, text: &[u8]) {
        let (mut format, mut operands) = (Vec::new(), Vec::new());
        for item in items::bind(self.lowering, builder, self.literals, call, text) {
            let field = match item {
                Item::Field(field) => field,
                Item::Text(text) => {
                    items::append_escaped(&mut format, &text);
                    continue;
                }
            };
            format.extend(field.conversion.to_string().bytes());
            let word = |value| Operand::Word(as_word(builder, value));
            operands.extend([field.width, field.precision].into_iter().flatten().map(word));
            operands.push(if field.conversion.class() == Class::String {
                let limit =
                    builder.resize(field.precision_value(builder), self.lowering.types.int(64));
                Operand::Pointer { pointer: field.value, limit }
            } else {
                word(field.value)
            });
        }
        let index = self.formats.insert_full(format).0;
        record::write(builder, Some(index as u32), to, &operands);
    }

    fn finish(self) {
        let words = encode_formats(self.formats.iter().map(Vec::as_slice));
        for (index, part) in words.chunks(WORDS_PER_ANNOTATION).enumerate() {
            add_word_annotation(self.lowering, &format!("{FORMATS_PREFIX}{index}"), part);
        }
    }
}

fn print_computed(builder: &Builder, call: Call, to: Destination) -> Value {
    let (types, arguments) = (builder.context(), call.arguments());
    let format = arguments[0];
    let mut operands = vec![Operand::Pointer { pointer: format, limit: types.i64(u32::MAX) }];
    for (index, (&previous, &value)) in (0..).zip(arguments.iter().zip(&arguments[1..])) {
        operands.push(if value.ty().space().is_some() {
            let previous =
                previous.ty().int_width().map_or(types.i32(0), |_| as_int(builder, previous));
            Operand::Pointer {
                pointer: value,
                limit: scan::string_limit(builder, format, index, previous),
            }
        } else {
            Operand::Word(as_word(builder, value))
        });
    }
    record::write(builder, None, to, &operands);
    if call.has_uses() { scan::argument_count(builder, format) } else { types.i32(0) }
}
