//! Matches a literal format with a call's arguments, and folds in what is constant.

use hipspv_abi::printf::format::{self, Class, Conversion, Count, NULL_STRING, Piece};
use hipspv_llvm::{Builder, Call, Value};

use super::as_int;
use crate::analysis::literals::Literals;
use crate::lowering::Lowering;

/// Wider padding is left to run time.
const MAX_FOLDED_WIDTH: u32 = 4096;

#[derive(Clone)]
pub enum Item {
    Text(Vec<u8>),
    Field(Field),
}

#[derive(Clone, Copy)]
pub struct Field {
    pub conversion: Conversion,
    /// The `i32` of each `*` that is not constant.
    pub width: Option<Value>,
    pub precision: Option<Value>,
    /// A pointer if the conversion is `%s`, and otherwise whatever the program passed.
    pub value: Value,
}

/// What `call` prints if its format is `format`. A directive that is malformed, or that lacks an
/// argument, is printed as it stands.
pub fn bind(
    lowering: &Lowering,
    builder: &Builder,
    literals: &Literals,
    call: Call,
    format: &[u8],
) -> Vec<Item> {
    let arguments = call.arguments();
    let mut rest = &arguments[1..];
    let item = |piece| {
        let directive = match piece {
            Piece::Text(text) => return Item::Text(text.to_vec()),
            Piece::Directive(directive) => directive,
        };
        let taken;
        (taken, rest) = rest.split_at(directive.arguments.min(rest.len()));
        match directive.conversion.filter(|_| taken.len() == directive.arguments) {
            Some(conversion) if conversion.is_in_cuda() => {
                return Field::new(builder, conversion, taken).fold(literals);
            }
            Some(_) => {
                let source = directive.source.escape_ascii();
                let problem = format!("printf cannot print '{source}' on the device");
                lowering.error(call, problem, "print vectors and wide strings element by element");
            }
            None => {}
        }
        Item::Text(directive.source.to_vec())
    };
    format::pieces(format).map(item).collect()
}

/// Appends `text` to a format, which then prints it unchanged.
pub fn append_escaped(format: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        format.extend(std::iter::repeat_n(byte, if byte == b'%' { 2 } else { 1 }));
    }
}

impl Field {
    fn new(builder: &Builder, mut conversion: Conversion, arguments: &[Value]) -> Self {
        let (&value, stars) = arguments.split_last().expect("a conversion has a value");
        let mut stars = stars.iter().map(|&star| as_int(builder, star));
        let mut star = |count| if count == Count::Star { stars.next() } else { None };
        let (mut width, mut precision) = (star(conversion.width), star(conversion.precision));
        if let Some(constant) = width.and_then(Value::as_i64) {
            conversion.set_width(constant as i32);
            width = None;
        }
        if let Some(constant) = precision.and_then(Value::as_i64) {
            conversion.set_precision(constant as i32);
            precision = None;
        }
        let is_no_string = conversion.class() == Class::String && value.ty().space().is_none();
        let value = if is_no_string {
            builder.pointer_to(super::as_word(builder, value), hipspv_llvm::Space::GENERIC)
        } else {
            value
        };
        Self { conversion, width, precision, value }
    }

    fn fold(self, literals: &Literals) -> Item {
        let text = match self.conversion.class() {
            Class::Nothing => Some(Vec::new()),
            Class::String => {
                literals.only(self.value).and_then(|only| self.print(only.text.as_deref()))
            }
            _ => None,
        };
        text.map_or(Item::Field(self), Item::Text)
    }

    /// What `%s` prints for `text`, if that is known at compile time.
    pub fn print(&self, text: Option<&[u8]>) -> Option<Vec<u8>> {
        let is_cut = matches!(self.conversion.precision, Count::Fixed(n) if (n as usize) < NULL_STRING.len());
        let text = text.unwrap_or(if is_cut { b"" } else { NULL_STRING });
        let text = match self.conversion.precision {
            Count::Absent => text,
            Count::Fixed(precision) => &text[..text.len().min(precision as usize)],
            Count::Star => return None,
        };
        let padding = match self.conversion.width {
            Count::Absent => Vec::new(),
            Count::Fixed(width @ ..=MAX_FOLDED_WIDTH) => {
                vec![b' '; (width as usize).saturating_sub(text.len())]
            }
            _ => return None,
        };
        Some(if self.conversion.flags.left { [text, &padding] } else { [&padding, text] }.concat())
    }

    /// The width as an `i32`, as a `*` would take it.
    pub fn width_value(&self, builder: &Builder) -> Value {
        count_value(builder, self.conversion.width, self.width, 0)
    }

    /// The precision as an `i32`, as a `*` would take it.
    pub fn precision_value(&self, builder: &Builder) -> Value {
        count_value(builder, self.conversion.precision, self.precision, -1)
    }
}

fn count_value(builder: &Builder, count: Count, star: Option<Value>, absent: i32) -> Value {
    match count {
        Count::Fixed(count) => builder.context().i32(count),
        _ => star.unwrap_or(builder.context().i32(absent)),
    }
}
