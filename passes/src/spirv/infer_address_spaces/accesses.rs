//! The operands through which instructions reach memory, and the calls that are named after them.

use hipspv_llvm::{
    Attributes, Builder, Call, Function, Instruction, Opcode, Slot, Space, Type, Value,
};
use smallvec::{SmallVec, smallvec};

use crate::analysis::worklist::closure;
use crate::rewrite::symbols::declare;
use crate::vocabulary::opencl::is_builtin;

/// How the name of an OpenCL built-in spells a generic pointer, less the last digit.
const MANGLED_SPACE: &str = "PU3AS";

pub fn is_generic(ty: Type) -> bool {
    ty.space() == Some(Space::GENERIC)
}

/// Whether one of `types` is a generic pointer, or has one inside.
pub fn holds_generic(types: impl IntoIterator<Item = Type>) -> bool {
    closure(types, Type::members).into_iter().any(is_generic)
}

/// The indices of the generic pointers that `instruction` reads or writes through, and that could
/// as well be specific.
pub fn generic_accesses(instruction: Instruction) -> SmallVec<[usize; 2]> {
    let mut indices = match instruction.opcode() {
        Opcode::Load | Opcode::CmpXchg | Opcode::AtomicRmw => smallvec![0],
        Opcode::Store => smallvec![1],
        Opcode::Call => (0..instruction.operand_count() - 1).collect(),
        _ => SmallVec::new(),
    };
    indices.retain(|&mut index| is_generic(instruction.operand(index).ty()));
    let callee = instruction.as_call().map(Call::called_function);
    if !indices.is_empty() && callee.is_some_and(|callee| !callee.is_some_and(is_overloaded)) {
        indices.clear();
    }
    indices
}

/// Whether the declaration has a sibling for pointers to any space.
pub fn is_overloaded(callee: Function) -> bool {
    if let Some(name) = callee.intrinsic_name() {
        return ["llvm.memcpy", "llvm.memmove", "llvm.memset"]
            .iter()
            .any(|it| name.starts_with(it));
    }
    let (name, ty) = (callee.name(), callee.value_type());
    let pointers = ty.parameter_types().into_iter().filter(|ty| ty.space().is_some());
    callee.is_declaration()
        && ty.return_type().space().is_none()
        && is_builtin(&name)
        && name.matches(MANGLED_SPACE).count() == pointers.count()
}

/// If `instruction` is a call whose pointers have changed their spaces, replaces it by one to the
/// right sibling.
pub fn match_callee(instruction: Instruction) -> Value {
    let Some(call) = instruction.as_call() else { return instruction.value() };
    let (callee, arguments) = (call.called_function().expect("overloaded"), call.arguments());
    let types: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
    if types == call.function_type().parameter_types() {
        return call.value();
    }
    let builder = Builder::before(instruction);
    let origins: Vec<_> = (0..types.len()).map(Some).collect();
    let new = if let Some(name) = callee.intrinsic_name() {
        builder.intrinsic(name, call.ty(), &arguments).as_call().expect("it does not fold")
    } else {
        let symbol = with_spaces(&callee.name(), types.iter().filter_map(|ty| ty.space()));
        let sibling = declare(builder.module(), &symbol, call.ty().function(&types));
        sibling.copy_attributes(callee, &origins);
        builder.call(sibling, &arguments)
    };
    take_place_of(new, call)
}

fn with_spaces(symbol: &str, spaces: impl Iterator<Item = Space>) -> String {
    let mut pieces = symbol.split(MANGLED_SPACE);
    let start = pieces.next().unwrap_or_default().to_owned();
    let spell = |(piece, space): (&str, Space)| {
        format!("{MANGLED_SPACE}{}{}", space.0, piece.get(1..).unwrap_or_default())
    };
    start + &pieces.zip(spaces).map(spell).collect::<String>()
}

/// For two calls that differ only in address spaces.
pub fn take_place_of(new: Call, old: Call) -> Value {
    new.copy_attributes(old, &(0..old.operand_count() - 1).map(Some).collect::<Vec<_>>());
    let arguments = new.arguments().into_iter().map(Value::ty);
    drop_outdated_attributes(|slot| new.attributes(slot), new.ty(), arguments);
    new.copy_flags(*old);
    new.copy_metadata(*old);
    old.replace_with(new);
    new.value()
}

/// `returned` needs equal types, and shared memory may start at address 0.
pub fn drop_outdated_attributes(
    attributes: impl Fn(Slot) -> Attributes,
    result: Type,
    parameters: impl Iterator<Item = Type>,
) {
    let slots = parameters.enumerate().map(|(index, ty)| (Slot::Parameter(index), ty));
    for (slot, ty) in slots.chain([(Slot::Return, result)]) {
        if ty != result {
            attributes(slot).remove("returned");
        }
        if ty.space() == Some(Space::LOCAL) {
            attributes(slot).remove("nonnull");
        }
    }
}
