//! What a pointer was derived from.

use std::rc::Rc;

use hipspv_llvm::{Builder, Opcode, Slot, Space, Value, demangle};

use crate::Map;
use crate::analysis::parameters::is_only_read;
use crate::analysis::worklist::closure;
use crate::front::dyn_mem::is_dynamic_array;
use crate::front::launch_values::DYNAMIC_SHARED_SIZE;
use crate::rewrite::symbols::declare;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    /// An `alloca`, or a parameter that is passed by value.
    Local(Value),
    Shared(Value),
    /// All `extern __shared__` arrays.
    Dynamic,
    Variable(Value),
    /// A kernel's parameter, or the pointer at this offset in it.
    Argument(Value, Option<i64>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Local,
    Shared,
    Variable,
    Allocation,
}

impl Object {
    /// `base` has no offset or cast left.
    fn of(base: Value) -> Option<Self> {
        let is_by_value = |it: Value| {
            let (function, index) = it.as_parameter()?;
            function.attributes(Slot::Parameter(index)).ty("byval").map(|_| function)
        };
        if let Some(variable) = base.as_variable() {
            return match variable.space() {
                _ if is_dynamic_array(variable) => Some(Self::Dynamic),
                Space::LOCAL => Some(Self::Shared(base)),
                _ => (!variable.is_declaration()).then_some(Self::Variable(base)),
            };
        }
        if base.operator() == Some(Opcode::Alloca) || is_by_value(base).is_some() {
            return Some(Self::Local(base));
        }
        if let Some(function) = base.parameter_of() {
            return function.is_kernel().then_some(Self::Argument(base, None));
        }
        let load = base.as_instruction().filter(|it| it.opcode() == Opcode::Load)?;
        let (whole, offset) = load.function().module().base_and_offset(load.operand(0));
        let is_fixed = is_by_value(whole)?.is_kernel() && is_only_read(whole);
        is_fixed.then_some(Self::Argument(whole, Some(offset)))
    }

    pub fn storage(self) -> Storage {
        match self {
            Self::Local(_) => Storage::Local,
            Self::Shared(_) | Self::Dynamic => Storage::Shared,
            Self::Variable(_) => Storage::Variable,
            Self::Argument(..) => Storage::Allocation,
        }
    }

    /// In bytes, as an `i64`. Only the runtime knows an allocation's.
    pub fn size(self, b: &Builder) -> Option<Value> {
        let (module, types) = (b.module(), b.context());
        Some(match self {
            Self::Local(local) => match (local.as_instruction(), local.as_parameter()) {
                (Some(alloca), _) => {
                    let count = Builder::before(alloca).resize(alloca.operand(0), types.int(64));
                    Builder::before(alloca).mul(count, module.size_of(alloca.allocated_type()))
                }
                (_, parameter) => {
                    let (function, index) = parameter?;
                    let ty = function.attributes(Slot::Parameter(index)).ty("byval")?;
                    types.i64(module.size_of(ty))
                }
            },
            Self::Shared(it) | Self::Variable(it) => types.i64(it.as_variable()?.size()),
            Self::Dynamic => {
                let query = declare(module, DYNAMIC_SHARED_SIZE, types.int(32).function(&[]));
                b.resize(b.call(query, &[]).value(), types.int(64))
            }
            Self::Argument(..) => return None,
        })
    }

    /// What an argument holds, as an `i64`.
    pub fn address(self, b: &Builder) -> Option<Value> {
        match self {
            Self::Argument(pointer, None) => Some(b.address_of(pointer)),
            Self::Argument(whole, Some(offset)) => {
                Some(b.load(b.context().int(64), b.offset(whole, offset), 1))
            }
            _ => None,
        }
    }

    pub fn description(self) -> String {
        let named = |kind: &str, symbol: Value| {
            let symbol = symbol.name();
            let spelt = demangle(symbol.split('.').next().unwrap_or_default());
            match spelt.rsplit("::").next().filter(|it| !it.is_empty()) {
                Some(name) => format!("{kind} '{name}'"),
                None => format!("a {kind}"),
            }
        };
        match self {
            Self::Local(it) if it.parameter_of().is_some() => named("parameter", it),
            Self::Local(it) => named("local variable", it),
            Self::Shared(it) => named("shared variable", it),
            Self::Dynamic => "dynamic shared memory".into(),
            Self::Variable(it) => named("variable", it),
            Self::Argument(..) => "an allocation".into(),
        }
    }
}

/// The objects that one pointer may reach. They have the same storage, and are never none.
pub type Candidates = Rc<[Object]>;

#[derive(Default)]
pub struct Objects {
    candidates: Map<Value, Option<Candidates>>,
    /// As they were before any check was added, which could hide that a parameter is only read.
    pub bases: Map<Value, Option<Object>>,
}

impl Objects {
    pub fn of(&mut self, pointer: Value) -> Option<Candidates> {
        let start = without_steps(pointer);
        let find = || {
            let bases = closure([start], |it| choices(it).into_iter().map(without_steps));
            let leaves = bases.into_iter().filter(|&it| choices(it).is_empty());
            let all: crate::Set<Object> = leaves
                .map(|it| *self.bases.entry(it).or_insert_with(|| Object::of(it)))
                .collect::<Option<_>>()?;
            let storage = all.first()?.storage();
            all.iter().all(|it| it.storage() == storage).then(|| all.into_iter().collect())
        };
        self.candidates.entry(start).or_insert_with(find).clone()
    }
}

fn without_steps(mut pointer: Value) -> Value {
    while matches!(pointer.operator(), Some(Opcode::GetElementPtr | Opcode::AddrSpaceCast)) {
        pointer = pointer.operand(0);
    }
    pointer
}

fn choices(pointer: Value) -> Vec<Value> {
    match pointer.operator() {
        Some(Opcode::Phi) => pointer.operands().to_vec(),
        Some(Opcode::Select) => pointer.operands()[1..].to_vec(),
        _ => Vec::new(),
    }
}
