//! Where in the program something was done.

use std::path::PathBuf;
use std::sync::Arc;

const MAX_DEPTH: usize = 32;
const MAX_SHOWN: usize = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trace {
    /// Return addresses, which are looked up only for a report.
    Host(Arc<[usize]>),
    /// A place's frames.
    Device(String),
}

impl Trace {
    pub fn of_caller() -> Self {
        Self::Host(return_addresses().into())
    }

    /// From the handler of the signal that the instruction at `code` raised.
    pub fn of_fault(code: usize) -> Self {
        let callers = return_addresses().into_iter().skip_while(|&it| it != code).skip(1);
        Self::Host([code + 1].into_iter().chain(callers).collect())
    }

    /// `POSITION in FUNCTION` for each frame, innermost first.
    pub fn frames(&self) -> String {
        match self {
            Self::Device(frames) => frames.clone(),
            // Reading debug information takes more stack than a kernel or a signal handler has.
            Self::Host(addresses) => std::thread::scope(|scope| {
                let reader = std::thread::Builder::new().spawn_scoped(scope, || look_up(addresses));
                reader.ok().and_then(|it| it.join().ok()).unwrap_or_default()
            }),
        }
    }
}

fn return_addresses() -> Vec<usize> {
    let mut addresses = Vec::new();
    backtrace::trace(|frame| {
        addresses.push(frame.ip() as usize);
        addresses.len() < MAX_DEPTH
    });
    addresses
}

fn look_up(addresses: &[usize]) -> String {
    let (headers, here) = (crate::tree::path_of("include"), std::env::current_dir());
    let (headers, mut frames) = (headers.and_then(|it| it.canonicalize().ok()), Vec::new());
    for &address in addresses {
        backtrace::resolve(address as _, |symbol| {
            let (Some(file), Some(line)) = (symbol.filename(), symbol.lineno()) else { return };
            let real = file.canonicalize().unwrap_or_default();
            if headers.as_ref().is_none_or(|it| !real.starts_with(it)) {
                let near = here.as_ref().ok().and_then(|it| file.strip_prefix(it).ok());
                let name = symbol.name().map(|it| it.to_string()).unwrap_or_default();
                let name = crate::names::demangled(&name);
                frames.push(format!(
                    "{}:{line} in '{name}'",
                    PathBuf::from_iter(near.unwrap_or(file).components()).display()
                ));
            }
        });
        if frames.len() >= MAX_SHOWN || frames.last().is_some_and(|it| it.ends_with("'main'")) {
            break;
        }
    }
    if frames.is_empty() { "code without debug information".into() } else { frames.join("\n") }
}
