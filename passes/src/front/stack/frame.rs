//! What an activation of a recursive function keeps on the stack.
//!
//! A frame starts with the `i64` continuation to return to. The parameters follow, and are later
//! overwritten by the result; then come the variables, and the values that outlive a recursive call.

use hipspv_llvm::{Block, Builder, Call, Function, Instruction, Slot, Value};

use crate::analysis::parameters::Extent;
use crate::analysis::worklist::Worklist;
use crate::{Map, Set};

pub const CONTINUATION_SIZE: u32 = 8;

#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u64,
    pub alignment: u32,
}

pub struct Frame {
    pub size: u64,
    pub alignment: u32,
    pub parameters: Vec<(Place, Option<u64>)>,
    pub result: Place,
    pub variables: Vec<(Instruction, Place)>,
}

impl Frame {
    /// Call after [`keep_across`], which adds variables.
    pub fn of(function: Function) -> Self {
        let module = function.module();
        let start = u64::from(CONTINUATION_SIZE);
        let (mut size, mut alignment) = (start, CONTINUATION_SIZE);
        let mut place = |extent: Extent| {
            let offset = size.next_multiple_of(extent.alignment.into());
            (size, alignment) = (offset + extent.size, alignment.max(extent.alignment));
            Place { offset, alignment: extent.alignment }
        };
        let parameters = (0..function.parameter_count())
            .map(|index| {
                let extent = Extent::of(function, index);
                let is_copied = function.attributes(Slot::Parameter(index)).has("byval");
                (place(extent), is_copied.then_some(extent.size))
            })
            .collect();
        let variables = (function.entry().instructions().filter(|each| each.is_static_alloca()))
            .map(|alloca| {
                let count = alloca.operand(0).as_u64().unwrap_or(1);
                let size = module.size_of(alloca.allocated_type()).saturating_mul(count);
                (alloca, place(Extent { size, alignment: alloca.alignment() }))
            })
            .collect();
        let mut result = Place { offset: start, alignment: 1 };
        if let Some(ty) = Some(function.return_type()).filter(|ty| !ty.is_void()) {
            result.alignment = module.alignment_of(ty);
            result.offset = start.next_multiple_of(result.alignment.into());
            size = size.max(result.offset + module.size_of(ty));
        }
        Self { size, alignment: alignment.max(result.alignment), parameters, result, variables }
    }
}

/// Moves into variables every value that is live across one of `calls`, each of which starts its
/// block. The function is left between a call and what follows, and registers do not survive that.
pub fn keep_across(function: Function, calls: &[Call]) {
    let resumed: Set<Block> = calls.iter().map(|call| call.block()).collect();
    let values = function.instructions().filter(|each| each.has_uses() && !each.is_static_alloca());
    for value in values.collect::<Vec<_>>() {
        let uses = uses_of(value);
        if is_live_across(value.block(), &uses, &resumed) {
            demote(value, &uses);
        }
    }
}

/// An operand, and the instruction before which its value must be at hand.
struct Use {
    user: Instruction,
    index: usize,
    needed_before: Instruction,
}

fn uses_of(value: Instruction) -> Vec<Use> {
    let users: Set<Instruction> =
        value.users().into_iter().filter_map(Value::as_instruction).collect();
    let mut uses = Vec::new();
    for user in users {
        let incoming = user.as_phi().map(|phi| phi.incoming());
        for index in (0..user.operand_count()).filter(|&index| user.operand(index) == *value) {
            let edge = incoming.as_ref().and_then(|incoming| incoming[index].1.terminator());
            uses.push(Use { user, index, needed_before: edge.unwrap_or(user) });
        }
    }
    uses
}

/// Walks back from the uses to the definition, looking for a call on the way.
fn is_live_across(defined_in: Block, uses: &[Use], resumed: &Set<Block>) -> bool {
    let mut blocks = Worklist::default();
    for each in uses {
        let block = each.needed_before.block();
        if block == defined_in {
            continue;
        }
        // A call's own arguments are read before the function is left.
        if resumed.contains(&block) && block.first_non_phi() == Some(each.needed_before) {
            blocks.extend(block.predecessors());
        } else {
            blocks.add(block);
        }
    }
    while let Some(block) = blocks.visit() {
        if block != defined_in {
            if resumed.contains(&block) {
                return true;
            }
            blocks.extend(block.predecessors());
        }
    }
    false
}

fn demote(value: Instruction, uses: &[Use]) {
    let (ty, builder) = (value.ty(), Builder::after(value));
    let alignment = builder.module().alignment_of(ty);
    let variable = builder.alloca(ty, alignment);
    builder.store(*value, variable, alignment);
    // A phi that names one predecessor twice needs the same value for both.
    let mut loads: Map<Instruction, Value> = Map::default();
    for &Use { user, index, needed_before } in uses {
        let load = || Builder::before(needed_before).load(ty, variable, alignment);
        user.set_operand(index, *loads.entry(needed_before).or_insert_with(load));
    }
}
