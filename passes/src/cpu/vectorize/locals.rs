//! Makes each local variable one for the whole warp, of which every lane has a part.
//!
//! Where all accesses have one size, the lanes' elements alternate, so that an index on which the
//! lanes agree gives one vector. Otherwise the lanes' copies lie one after another.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, Value};

use super::offsets::{scale, step};
use super::prepare::lane;
use crate::Set;
use crate::analysis::worklist::closure;

const CACHE_LINE: u32 = 64;

/// Returns the accesses to the variables that alternate.
pub fn spread(function: Function, lanes: u32) -> Set<Instruction> {
    let (module, mut interleaved) = (function.module(), Set::default());
    for alloca in function.find(Opcode::Alloca) {
        let alignment = u64::from(alloca.alignment());
        let count = alloca.operand(0).as_u64().expect("its size is fixed");
        let mut size =
            (module.size_of(alloca.allocated_type()) * count).next_multiple_of(alignment);
        let pointers = closure([alloca], |it| users(it).filter(|it| passes_pointer_on(*it)));
        let distance = match uniform_accesses(&pointers) {
            Some((accesses, element)) => {
                for &old in pointers.iter().filter(|it| it.opcode() == Opcode::GetElementPtr) {
                    let (builder, wider) = (Builder::before(old), scale(old) * u64::from(lanes));
                    old.replace_with(step(&builder, old.operand(0), old.operand(1), wider));
                }
                accesses.iter().for_each(|access| access.set_alignment(element as u32));
                interleaved.extend(accesses);
                size = size.next_multiple_of(element);
                element
            }
            None => {
                // Else all lanes' copies of an element would share one set of the cache.
                size += if size.is_multiple_of(512) { alignment.max(CACHE_LINE.into()) } else { 0 };
                size
            }
        };
        let builder = Builder::before(alloca);
        let ty = function.context().int(8).array(size * u64::from(lanes));
        let all = builder.alloca(ty, alloca.alignment().max(CACHE_LINE));
        alloca.replace_with(step(&builder, all, lane(&builder), distance));
    }
    interleaved
}

fn users(of: Instruction) -> impl Iterator<Item = Instruction> {
    of.users().into_iter().filter_map(Value::as_instruction)
}

fn passes_pointer_on(user: Instruction) -> bool {
    use Opcode::{AddrSpaceCast, GetElementPtr, Phi, Select};
    matches!(user.opcode(), GetElementPtr | AddrSpaceCast | Phi | Select)
        && user.ty().space().is_some()
}

/// With their size, if nothing else is done with the pointers and all accesses are aligned alike.
fn uniform_accesses(pointers: &Set<Instruction>) -> Option<(Vec<Instruction>, u64)> {
    let is_ours = |it: Value| it.as_instruction().is_some_and(|it| pointers.contains(&it));
    let (mut accesses, mut element) = (Vec::new(), None);
    for user in pointers.iter().flat_map(|&pointer| users(pointer)) {
        let ty = match user.opcode() {
            Opcode::Load => user.ty(),
            Opcode::Store if !is_ours(user.operand(0)) => user.operand(0).ty(),
            opcode if opcode == Opcode::ICmp || pointers.contains(&user) => {
                let mut operands =
                    user.operands().into_iter().filter(|it| it.ty().space().is_some());
                operands.all(is_ours).then_some(())?;
                continue;
            }
            _ => return None,
        };
        let size = user.function().module().size_of(ty);
        let is_aligned = size.is_power_of_two() && u64::from(user.alignment()) >= size;
        (*element.get_or_insert(size) == size && is_aligned).then_some(())?;
        accesses.push(user);
    }
    Some((accesses, element?))
}
