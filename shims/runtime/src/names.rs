//! Symbols, as users know them.

pub fn demangled(symbol: &str) -> String {
    let parsed = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()).flatten();
    parsed.and_then(|it| it.demangle().ok()).unwrap_or_else(|| symbol.to_owned())
}
