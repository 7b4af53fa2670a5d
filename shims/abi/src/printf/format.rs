//! The grammar of printf formats: C's, with OpenCL's vectors.
//!
//! A directive is `%`, a run of [`MODIFIERS`], and the byte after them. Each `*` takes an argument,
//! and so does a last byte among [`LETTERS`], even where the modifiers make no sense. Generated
//! code can therefore find the arguments with a scan that knows only these two sets.

use std::fmt::{self, Write};

pub const MODIFIERS: &[u8] = b"-+ #'0123456789*.hljztLv";
pub const LETTERS: &[u8] = b"diouxXfFeEgGaAcspn";
/// What `%s` prints for a null pointer, unless the precision leaves no room for all of it.
pub const NULL_STRING: &[u8] = b"(null)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a [u8]),
    Directive(Directive<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directive<'a> {
    pub source: &'a [u8],
    /// How many arguments it takes. A conversion's value is the last.
    pub arguments: usize,
    /// `None` if it is malformed.
    pub conversion: Option<Conversion>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub left: bool,
    pub plus: bool,
    pub space: bool,
    pub alternate: bool,
    pub zero: bool,
}

/// A width or a precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Count {
    #[default]
    Absent,
    /// At most `i32::MAX`.
    Fixed(u32),
    Star,
}

/// A length modifier, by the size that it gives an integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    Char = 8,
    Short = 16,
    #[default]
    Int = 32,
    Long = 64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Signed,
    Unsigned,
    Float,
    Character,
    String,
    Pointer,
    /// `%n`.
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    pub flags: Flags,
    pub width: Count,
    pub precision: Count,
    pub lanes: Option<u32>,
    pub length: Length,
    pub letter: u8,
}

/// Splits `format`, which has no terminating NUL. `%%` comes as the text `%`.
pub fn pieces(mut format: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        if *format.first()? != b'%' {
            return Some(Piece::Text(take_while(&mut format, |byte| byte != b'%')));
        }
        let modifiers = take_while(&mut &format[1..], |byte| MODIFIERS.contains(&byte));
        let letter = format.get(1 + modifiers.len()).copied();
        let source;
        (source, format) = format.split_at(1 + modifiers.len() + usize::from(letter.is_some()));
        let stars = modifiers.iter().filter(|&&byte| byte == b'*').count();
        if letter == Some(b'%') && stars == 0 {
            return Some(Piece::Text(b"%"));
        }
        let letter = letter.filter(|letter| LETTERS.contains(letter));
        Some(Piece::Directive(Directive {
            source,
            arguments: stars + usize::from(letter.is_some()),
            conversion: letter.and_then(|letter| Conversion::parse(modifiers, letter)),
        }))
    })
}

/// How many arguments `format` takes, which is also the value of CUDA's `printf`.
pub fn argument_count(format: &[u8]) -> usize {
    let arguments = |piece| match piece {
        Piece::Text(_) => 0,
        Piece::Directive(directive) => directive.arguments,
    };
    pieces(format).map(arguments).sum()
}

fn take_while<'a>(rest: &mut &'a [u8], test: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|&&byte| test(byte)).count());
    taken
}

fn take_prefix(rest: &mut &[u8], byte: u8) -> bool {
    rest.strip_prefix(&[byte]).map(|after| *rest = after).is_some()
}

/// Zero if there is no digit; `None` past `i32::MAX`.
fn take_number(rest: &mut &[u8]) -> Option<u32> {
    let digits = take_while(rest, |byte| byte.is_ascii_digit());
    let append =
        |number: i32, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.iter().try_fold(0, append).map(i32::unsigned_abs)
}

fn take_count(rest: &mut &[u8]) -> Option<Count> {
    if take_prefix(rest, b'*') { Some(Count::Star) } else { take_number(rest).map(Count::Fixed) }
}

impl Conversion {
    fn parse(mut modifiers: &[u8], letter: u8) -> Option<Self> {
        let rest = &mut modifiers;
        // Grouping with `'` does nothing in the C locale.
        let flags = take_while(rest, |byte| b"-+ #0'".contains(&byte));
        let [left, plus, space, alternate, zero] = b"-+ #0".map(|flag| flags.contains(&flag));
        Some(Self {
            flags: Flags { left, plus, space, alternate, zero },
            width: Some(take_count(rest)?).filter(|&w| w != Count::Fixed(0)).unwrap_or_default(),
            precision: if take_prefix(rest, b'.') { take_count(rest)? } else { Count::Absent },
            lanes: if take_prefix(rest, b'v') { Some(take_number(rest)?) } else { None },
            length: match *rest {
                b"hh" => Length::Char,
                b"h" => Length::Short,
                b"" | b"hl" => Length::Int,
                b"l" | b"ll" | b"j" | b"z" | b"t" | b"L" => Length::Long,
                _ => return None,
            },
            letter,
        })
    }

    pub fn class(&self) -> Class {
        match self.letter {
            b'd' | b'i' => Class::Signed,
            b'o' | b'u' | b'x' | b'X' => Class::Unsigned,
            b'c' => Class::Character,
            b's' => Class::String,
            b'p' => Class::Pointer,
            b'n' => Class::Nothing,
            _ => Class::Float,
        }
    }

    /// Whether CUDA's printf has it: it lacks vectors and wide strings.
    pub fn is_in_cuda(&self) -> bool {
        self.lanes.is_none() && !(self.class() == Class::String && self.length == Length::Long)
    }

    /// Gives a `*` width its argument.
    pub fn set_width(&mut self, width: i32) {
        self.flags.left |= width < 0;
        self.width = match width.saturating_abs() {
            0 => Count::Absent,
            width => Count::Fixed(width.unsigned_abs()),
        };
    }

    /// Gives a `*` precision its argument.
    pub fn set_precision(&mut self, precision: i32) {
        self.precision = u32::try_from(precision).map_or(Count::Absent, Count::Fixed);
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => Ok(()),
            Self::Fixed(count) => count.fmt(out),
            Self::Star => out.write_str("*"),
        }
    }
}

/// A spelling that C and OpenCL read alike, for a conversion that is not a vector.
impl fmt::Display for Conversion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Flags { left, plus, space, alternate, zero } = self.flags;
        let flags = [left, plus, space, alternate, zero].into_iter().zip("-+ #0".chars());
        out.write_char('%')?;
        flags.filter(|&(is_set, _)| is_set).try_for_each(|(_, flag)| out.write_char(flag))?;
        let dot = if self.precision == Count::Absent { "" } else { "." };
        let length = match (self.class(), self.length) {
            (Class::Signed | Class::Unsigned, Length::Char) => "hh",
            (Class::Signed | Class::Unsigned, Length::Short) => "h",
            (Class::Signed | Class::Unsigned, Length::Long) => "l",
            _ => "",
        };
        let Self { width, precision, letter, .. } = *self;
        write!(out, "{width}{dot}{precision}{length}{}", char::from(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(format: &str) -> String {
        let spell = |piece| match piece {
            Piece::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Piece::Directive(Directive { conversion: Some(conversion), arguments, .. }) => {
                format!("<{conversion}:{arguments}>")
            }
            Piece::Directive(Directive { source, arguments, .. }) => {
                format!("<bad {}:{arguments}>", String::from_utf8_lossy(source))
            }
        };
        pieces(format.as_bytes()).map(spell).collect()
    }

    #[test]
    fn conversions_get_one_spelling() {
        assert_eq!(spelled("a%lld%zu %hhx%%s%5%"), "a<%ld:1><%lu:1> <%hhx:1>%s%");
        assert_eq!(spelled("%0-+'*.*Lf%.s%007.03lc"), "<%-+0*.*f:3><%.0s:1><%07.3c:1>");
    }

    #[test]
    fn malformed_directives_keep_their_arguments() {
        assert_eq!(spelled("%y%*3d%lls%hhhd"), "<bad %y:0><bad %*3d:2><%s:1><bad %hhhd:1>");
        assert_eq!(spelled("%2147483648d%1$d%-*"), "<bad %2147483648d:1><bad %1$:0>d<bad %-*:1>");
        assert_eq!(argument_count(b"%*.*f %% %v4hlf %"), 4);
    }
}
