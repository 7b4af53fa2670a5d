//! Bounds types and constants. Passes recurse into both, and a few lines that share their parts can
//! describe more than any machine could spell out.

use std::hash::Hash;

use hipspv_llvm::{Mentions, Module, Type, TypeKind, Value};

use crate::Map;
use crate::lowering::Lowering;

const MAX_DEPTH: u32 = 1024;
/// Counting a shared part each time that it appears.
const MAX_TYPE_PARTS: u64 = 1 << 20;
const MAX_CONSTANT_PARTS: u64 = 1 << 24;
/// Well below where LLVM's sizes, which are in bits, wrap round.
const MAX_BYTES: u64 = 1 << 56;

/// False after an error.
pub fn check(lowering: &Lowering) -> bool {
    let module = lowering.module;
    let mut known = Known { module, types: Map::default(), constants: Map::default() };
    if known.check(&module.mentions()).is_ok() {
        return true;
    }
    let variables = module.variables().into_iter().map(|variable| *variable);
    let mut globals = variables.chain(module.functions().into_iter().map(|function| *function));
    let found = globals.find_map(|global| Some((global, known.check(&global.mentions()).err()?)));
    let (global, problem) = found.expect("one of them mentions it");
    let problem = format!("{} has {problem}", crate::diagnostic::quoted(global));
    lowering.error(global, problem, "flatten it, or build the data at run time");
    false
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    parts: u64,
    /// Without padding.
    bytes: u64,
}

struct Known {
    module: Module,
    types: Map<Type, Extent>,
    constants: Map<Value, Extent>,
}

impl Known {
    fn check(&mut self, mentions: &Mentions) -> Result<(), String> {
        for ty in mentions.types() {
            measure(self.module, &mut self.types, ty, 0)?;
        }
        for &constant in &mentions.constants {
            measure(self.module, &mut self.constants, constant, 0)?;
        }
        Ok(())
    }
}

trait Tree: Copy + Eq + Hash {
    const NOUN: &str;
    const MAX_PARTS: u64;

    fn parts(self) -> Vec<Self>;

    /// Its size, given the sum of its parts'.
    fn bytes(self, _: Module, _of_parts: u64) -> u64 {
        0
    }
}

impl Tree for Type {
    const NOUN: &str = "type";
    const MAX_PARTS: u64 = MAX_TYPE_PARTS;

    fn parts(self) -> Vec<Self> {
        self.members()
    }

    fn bytes(self, module: Module, of_parts: u64) -> u64 {
        match self.kind() {
            TypeKind::Array(_, length) => of_parts.saturating_mul(length),
            TypeKind::Vector(_, lanes) => of_parts.saturating_mul(lanes.into()),
            TypeKind::Integer(_) | TypeKind::Pointer(_) => module.size_of(self),
            _ if self.is_floating() || self.is_long_double() => module.size_of(self),
            _ => of_parts,
        }
    }
}

impl Tree for Value {
    const NOUN: &str = "constant";
    const MAX_PARTS: u64 = MAX_CONSTANT_PARTS;

    fn parts(self) -> Vec<Self> {
        self.operands().into_iter().filter(|operand| operand.is_composite()).collect()
    }
}

/// `above` is how deep `tree` lies, which bounds this recursion too.
fn measure<T: Tree>(
    module: Module,
    known: &mut Map<T, Extent>,
    tree: T,
    above: u32,
) -> Result<Extent, String> {
    if let Some(&extent) = known.get(&tree) {
        return Ok(extent);
    }
    let too_deep = || Err(format!("a {} that is nested more than {MAX_DEPTH} deep", T::NOUN));
    if above > MAX_DEPTH {
        return too_deep();
    }
    let mut extent = Extent { parts: 1, ..Extent::default() };
    for part in tree.parts() {
        let part = measure(module, known, part, above + 1)?;
        extent.depth = extent.depth.max(part.depth + 1);
        extent.parts += part.parts;
        extent.bytes = extent.bytes.saturating_add(part.bytes);
    }
    extent.bytes = tree.bytes(module, extent.bytes);
    if extent.depth > MAX_DEPTH {
        too_deep()
    } else if extent.parts > T::MAX_PARTS {
        Err(format!("a {} of more than {} parts", T::NOUN, T::MAX_PARTS))
    } else if extent.bytes > MAX_BYTES {
        Err(format!("a {} of more than 2^{} bytes", T::NOUN, MAX_BYTES.ilog2()))
    } else {
        known.insert(tree, extent);
        Ok(extent)
    }
}
