//! The text that the compiler is given.

use super::File;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Takes a function or a variable, or its address, to that address.
const ADDRESS_OF: &str = "
template <class T> constexpr T *__hiprtc_address(T &entity) { return __builtin_addressof(entity); }
template <class T> constexpr T *__hiprtc_address(T *&&address) { return address; }
";

/// `file`'s text, such that messages and `__FILE__` give its own name.
pub fn under_its_name(file: &File) -> Vec<u8> {
    // A byte-order mark is allowed only at the very start.
    let text = file.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file.text);
    [format!("#line 1 {}\n", literal(&file.name)).as_bytes(), text].concat()
}

/// What asks the pass `hip-rtc-names` to write each expression's symbol to `reply`.
pub fn name_requests<'a>(expressions: impl Iterator<Item = &'a [u8]>, reply: &Path) -> Vec<u8> {
    const REQUEST: &str = "extern \"C\" { __attribute__((used)) __device__ auto *_chip_name_expr_";
    let mut requests = Vec::new();
    for (number, expression) in expressions.enumerate() {
        // In a device variable's initialiser, Clang would choose no kernel among overloads.
        let name = format!("__hiprtc_address_{number}");
        let start =
            format!("constexpr auto *{name} = __hiprtc_address(\n#line 1 \"name expression\"\n");
        let end = format!("\n\n);\n{REQUEST}{number} = {name}; }}\n");
        requests.extend([start.as_bytes(), expression, end.as_bytes()].concat());
    }
    if requests.is_empty() {
        return requests;
    }
    // The empty line ends one that a backslash left open.
    let start = format!(
        "\n\n#pragma clang diagnostic ignored \"-Weverything\"\n{ADDRESS_OF}\
         {REQUEST}output_file = {}; }}\n",
        literal(reply.as_os_str().as_bytes())
    );
    [start.into_bytes(), requests].concat()
}

fn literal(text: &[u8]) -> String {
    let escaped = text.iter().map(|&byte| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
