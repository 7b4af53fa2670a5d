//! Answers hipRTC's name expressions.
//!
//! Each request is a variable `_chip_name_expr_N` that holds the address of a kernel, function or
//! variable. Line N of the file that `_chip_name_expr_output_file` names gets that entity's symbol,
//! or stays empty if there is none. The requests are then removed.

use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use hipspv_llvm::{Global, Linkage, Module, Variable};

use crate::lowering::Lowering;

const REQUEST_PREFIX: &str = "_chip_name_expr_";
const OUTPUT_FILE: &str = "_chip_name_expr_output_file";
const MAX_REQUESTS: usize = 1 << 20;

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let mut requests = module.variables();
    requests.retain(|variable| variable.name_starts_with(REQUEST_PREFIX));
    let mut symbols = BTreeMap::new();
    for &request in requests.iter().filter(|request| request.name() != OUTPUT_FILE) {
        match request.name()[REQUEST_PREFIX.len()..].parse::<usize>() {
            Ok(number) if number < MAX_REQUESTS => {
                symbols.insert(number, target(module, request).map(expose).unwrap_or_default());
            }
            _ => lowering.error(
                request,
                format!("'{}' is not a name expression that hipRTC makes", request.name()),
                &format!("number name expressions from 0, up to {MAX_REQUESTS} of them"),
            ),
        }
    }
    if let Some(output) = module.variable(OUTPUT_FILE)
        && let Err(problem) = write_reply(module, output, &symbols)
    {
        lowering.error(output, problem, "hipRTC needs a writable file for the lowered names");
    }
    for request in requests {
        request.erase();
    }
}

fn target(module: Module, pointer: Variable) -> Option<Global> {
    let address = pointer.initializer().filter(|address| address.ty().space().is_some())?;
    module.base_and_offset(address).0.as_global()
}

/// The host will look the symbol up, so even a static variable must stay visible.
fn expose(entity: Global) -> String {
    if let Some(variable) = entity.as_variable().filter(|variable| variable.is_local()) {
        variable.set_linkage(Linkage::External);
        variable.set_externally_initialized(true);
    }
    entity.name()
}

fn write_reply(
    module: Module,
    output: Variable,
    symbols: &BTreeMap<usize, String>,
) -> Result<(), String> {
    let path =
        path_in(module, output).ok_or(format!("'{OUTPUT_FILE}' does not hold a C string"))?;
    let count = symbols.last_key_value().map_or(0, |(last, _)| last + 1);
    let lines =
        (0..count).flat_map(|number| [symbols.get(&number).map_or("", String::as_str), "\n"]);
    std::fs::write(&path, lines.collect::<String>())
        .map_err(|error| format!("cannot write '{}': {error}", path.display()))
}

fn path_in(module: Module, pointer: Variable) -> Option<PathBuf> {
    let bytes = target(module, pointer)?.as_variable()?.initializer()?.constant_bytes()?;
    Some(OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes()).into())
}
