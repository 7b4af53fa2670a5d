//! Prints through OpenCL's printf, which takes only literal formats and strings, and has no `*`.
//!
//! Literal strings become part of the format. Where a format or a string is one of several
//! literals, the pointer is compared with each, and every combination gets a call of its own:
//!
//! ```c
//! printf("%s: %zu\n", ok ? "yes" : "no", n);   // becomes
//! if (ok) printf("yes: %lu\n", n); else printf("no: %lu\n", n);
//! ```
//!
//! So one call's output stays in one piece, unless it has a field to print [`by_hand`].

mod by_hand;

use std::cell::RefCell;

use hipspv_abi::printf::format::{self, Class, Conversion, Count, Flags, Length};
use hipspv_llvm::{Builder, Call, Space, Value};

use crate::Map;
use crate::analysis::literals::{Literal, Literals, MAX_LITERALS};
use crate::front::printf::items::{self, Field, Item};
use crate::front::printf::{NULL_FORMAT_RESULT, as_double, as_int, as_word, set_result};
use crate::lowering::Lowering;
use crate::rewrite::library;
use crate::rewrite::symbols::{add_private_constant, declare};

/// The combinations of strings that one call may turn into.
const MAX_COMBINATIONS: usize = 32;
/// Drivers format a field in a buffer of fixed size: PoCL crashes on `%.100d`.
const MAX_DRIVER_COUNT: u32 = 40;

pub fn lower(lowering: &Lowering, calls: impl Iterator<Item = Call>) {
    let literals = &Literals::new(lowering.module);
    let printer = Printer { lowering, literals, formats: RefCell::default() };
    for call in calls {
        let builder = Builder::before(*call);
        set_result(&builder, call, printer.lower(&builder, call));
    }
    library::PRINTF.link(lowering.module);
}

struct Printer<'a> {
    lowering: &'a Lowering<'a>,
    literals: &'a Literals,
    formats: RefCell<Map<Vec<u8>, Value>>,
}

/// Part of a call to OpenCL's printf.
#[derive(Clone, Default)]
struct Fragment {
    format: Vec<u8>,
    arguments: Vec<Value>,
}

/// Fragments, of which the one with the index in `chosen` is printed.
struct Choice {
    chosen: Value,
    fragments: Vec<Fragment>,
}

impl Fragment {
    fn text(text: &[u8]) -> Self {
        let mut fragment = Self::default();
        items::append_escaped(&mut fragment.format, text);
        fragment
    }

    fn conversion(conversion: Conversion, value: Value) -> Self {
        let conversion = without_idle_flags(conversion);
        Self { format: conversion.to_string().into_bytes(), arguments: vec![value] }
    }
}

impl Printer<'_> {
    /// Returns the call's value.
    fn lower(&self, builder: &Builder, call: Call) -> Value {
        let types = self.lowering.types;
        let Some(formats) = self.literals.choices(call.operand(0)) else {
            let problem = format!(
                "under chipStar's contract, a printf format must be one of at most \
                 {MAX_LITERALS} string literals"
            );
            let remedy = "pass a literal, and print text made at run time with \"%s\"";
            self.lowering.error(call, problem, remedy);
            return types.i32(0);
        };
        let chosen = index_among(builder, call.operand(0), &formats);
        let result = builder.choose(chosen, &indices(formats.len()), |index| {
            let Some(text) = &formats[index].text else {
                return Some(types.i32(NULL_FORMAT_RESULT));
            };
            self.print(
                builder,
                call,
                items::bind(self.lowering, builder, self.literals, call, text),
            );
            Some(types.i32(format::argument_count(text) as u64))
        });
        result.expect("every arm has a value")
    }

    fn print(&self, builder: &Builder, call: Call, items: Vec<Item>) {
        let (mut pending, mut combinations) = (Vec::new(), 1);
        for item in items {
            let choice = match item {
                Item::Text(text) => Ok(self.certain(Fragment::text(&text))),
                Item::Field(field) => self.choice(builder, field).ok_or(field),
            };
            let count = choice.as_ref().map(|choice| choice.fragments.len());
            if count.map_or(true, |count| combinations * count > MAX_COMBINATIONS) {
                self.print_together(builder, &std::mem::take(&mut pending));
                combinations = 1;
            }
            match choice {
                Ok(choice) => {
                    combinations *= choice.fragments.len();
                    pending.push(choice);
                }
                Err(field) => by_hand::print(self.lowering, builder, call, field),
            }
        }
        self.print_together(builder, &pending);
    }

    fn certain(&self, fragment: Fragment) -> Choice {
        Choice { chosen: self.lowering.types.i32(0), fragments: vec![fragment] }
    }

    /// How the driver can print `field`, if it can.
    fn choice(&self, builder: &Builder, field: Field) -> Option<Choice> {
        let Field { mut conversion, value, .. } = field;
        if conversion.class() == Class::String {
            let strings = self.literals.choices(value).filter(|s| s.len() <= MAX_COMBINATIONS)?;
            let print =
                |string: &Literal| Some(Fragment::text(&field.print(string.text.as_deref())?));
            let fragments = strings.iter().map(print).collect::<Option<_>>()?;
            return Some(Choice { chosen: index_among(builder, value, &strings), fragments });
        }
        let is_small = |count| matches!(count, Count::Absent | Count::Fixed(..=MAX_DRIVER_COUNT));
        if !is_small(conversion.width) || !is_small(conversion.precision) {
            return None;
        }
        let value = match conversion.class() {
            Class::Float => as_double(builder, value),
            Class::Pointer => return self.pointer(builder, field),
            Class::Character => {
                conversion.precision = Count::Absent;
                as_int(builder, value)
            }
            _ if conversion.length == Length::Long => as_word(builder, value),
            _ => {
                let narrowed = narrow(builder, conversion, value, 32);
                conversion.length = Length::Int;
                narrowed
            }
        };
        Some(self.certain(Fragment::conversion(conversion, value)))
    }

    /// Drivers spell pointers in their own ways; this is the C library's.
    fn pointer(&self, builder: &Builder, field: Field) -> Option<Choice> {
        let address = as_word(builder, field.value);
        let conversion = Conversion { precision: Count::Absent, ..field.conversion };
        let null = Field { conversion, ..field }.print(Some(by_hand::NULL_POINTER))?;
        Some(Choice {
            chosen: builder.resize(builder.eq(address, 0), self.lowering.types.int(32)),
            fragments: vec![
                Fragment::conversion(as_hexadecimal(field.conversion), address),
                Fragment::text(&null),
            ],
        })
    }

    fn print_together(&self, builder: &Builder, choices: &[Choice]) {
        let (mut chosen, mut count) = (self.lowering.types.i32(0), 1);
        for choice in choices.iter().filter(|choice| choice.fragments.len() > 1) {
            chosen = match count {
                1 => choice.chosen,
                _ => builder.add(chosen, builder.mul(choice.chosen, count as u64)),
            };
            count *= choice.fragments.len();
        }
        builder.choose(chosen, &indices(count), |mut combination| {
            let mut whole = Fragment::default();
            for Choice { fragments, .. } in choices {
                let fragment = &fragments[combination % fragments.len()];
                combination /= fragments.len();
                whole.format.extend(&fragment.format);
                whole.arguments.extend(&fragment.arguments);
            }
            self.call(builder, &whole.format, &whole.arguments);
            None
        });
    }

    /// Calls OpenCL's printf, unless `format` is empty.
    fn call(&self, builder: &Builder, format: &[u8], arguments: &[Value]) {
        if format.is_empty() {
            return;
        }
        let Lowering { module, types, .. } = *self.lowering;
        let format = *self.formats.borrow_mut().entry([format, b"\0"].concat()).or_insert_with_key(
            |bytes| {
                let text = types.const_int_array(8, bytes);
                add_private_constant(module, "printf.format", text, Space::CONSTANT).value()
            },
        );
        let ty = types.int(32).function_type(&[format.ty()], true);
        builder.call(declare(module, "printf", ty), &[&[format], arguments].concat());
    }
}

/// Drivers obey flags that C ignores.
fn without_idle_flags(conversion: Conversion) -> Conversion {
    let (class, Flags { left, plus, space, alternate, zero }) =
        (conversion.class(), conversion.flags);
    let has_sign = matches!(class, Class::Signed | Class::Float);
    let may_have_zeros = class == Class::Float
        || (class != Class::Character && conversion.precision == Count::Absent);
    let flags = Flags {
        left,
        plus: plus && has_sign,
        space: space && has_sign && !plus,
        alternate: alternate && !b"diuc".contains(&conversion.letter),
        zero: zero && !left && may_have_zeros,
    };
    Conversion { flags, ..conversion }
}

/// The integer that `conversion` prints for `value`, extended to `bits`.
fn narrow(builder: &Builder, conversion: Conversion, value: Value, bits: u32) -> Value {
    let types = builder.context();
    let ty = types.int(conversion.length as u32);
    let narrowed =
        if value.ty() == ty { value } else { builder.resize(as_word(builder, value), ty) };
    match conversion.class() {
        Class::Signed => builder.resize_signed(narrowed, types.int(bits)),
        _ => builder.resize(narrowed, types.int(bits)),
    }
}

/// What `%p` amounts to when the pointer is not null.
fn as_hexadecimal(pointer: Conversion) -> Conversion {
    let flags = Flags { alternate: true, ..pointer.flags };
    Conversion { flags, length: Length::Long, letter: b'x', ..pointer }
}

fn indices(count: usize) -> Vec<u64> {
    (0..count as u64).collect()
}

/// The index of the literal that `pointer` points to, as an `i32`.
fn index_among(builder: &Builder, pointer: Value, literals: &[Literal]) -> Value {
    let types = builder.context();
    (1..).zip(&literals[1..]).fold(types.i32(0), |earlier, (index, literal)| {
        builder.select(literal.is_at(builder, pointer), types.i32(index), earlier)
    })
}
