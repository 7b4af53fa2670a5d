//! Carries values across the pauses of a machine.
//!
//! Each value that is live at a pause moves to an `alloca`, which the pause saves in a slot and its
//! continuation restores. Between pauses the value is back in a register, once `mem2reg` has run.
//! Pauses share their slots, so a thread needs only as many as one pause does. Values that are never
//! live in one block share an `alloca` too, since `mem2reg` takes memory for each at every branch.

use hipspv_llvm::{Block, Builder, Instruction, Type, Value};

use super::machine::{Cell, Pause};
use crate::analysis::worklist::closure;
use crate::lowering::Lowering;
use crate::{Map, Set};

/// The most pairs of a value and a block in which it is live.
const MAX_LIVE_PAIRS: usize = 4_000_000;
/// A value in a register costs code at every stop that it lives across. With more stops than this,
/// values stay in memory.
pub const MAX_STOPS_WITH_REGISTERS: usize = 128;

struct Use {
    user: Instruction,
    operand: usize,
    /// Where the value must be at hand; for a phi, the predecessor.
    block: Block,
}

/// `blocks` must still have their original edges. Returns the slots, or `None` after an error.
pub fn carry_across(
    lowering: &Lowering,
    blocks: &Set<Block>,
    pauses: &[Pause],
) -> Option<Vec<Cell>> {
    let uses = uses_in_other_blocks(blocks);
    let Some(Liveness { live, home_numbers }) = Liveness::of(&uses, pauses) else {
        let problem = format!(
            "the values that live across this kernel's barriers span more than {MAX_LIVE_PAIRS} \
             basic blocks in all"
        );
        lowering.error(blocks[0].function(), problem, "split the kernel, or unroll less");
        return None;
    };
    let mut cells: Map<(Type, usize), Cell> = Map::default();
    let mut homes: Map<Instruction, Cell> = Map::default();
    for (value, number) in home_numbers {
        let new = || Cell::new(&Builder::after(value), value.ty());
        let home = *cells.entry((value.ty(), number)).or_insert_with(new);
        move_to_memory(value, &uses[&value], home);
        homes.insert(value, home);
    }
    if pauses.len() > MAX_STOPS_WITH_REGISTERS {
        return Some(cells.into_values().collect());
    }
    let mut slots: Map<(Type, usize), Cell> = Map::default();
    for pause in pauses {
        let before = Builder::before(pause.branch);
        let after = Builder::before(pause.resume.first_non_phi().expect("it has a terminator"));
        let mut taken: Map<Type, usize> = Map::default();
        for value in &live[&pause.resume] {
            let index = taken.entry(value.ty()).or_default();
            let slot = slots.entry((value.ty(), *index));
            let slot = slot.or_insert_with(|| Cell::new(&before, value.ty()));
            *index += 1;
            slot.set(&before, homes[value].get(&before));
            homes[value].set(&after, slot.get(&after));
        }
    }
    Some(slots.into_values().collect())
}

/// Values from before the machine stay where they are, and dominate it.
fn uses_in_other_blocks(blocks: &Set<Block>) -> Map<Instruction, Vec<Use>> {
    let mut uses: Map<Instruction, Vec<Use>> = Map::default();
    for user in blocks.iter().flat_map(|block| block.instructions()) {
        let incoming = user.as_phi().map(|phi| phi.incoming());
        for (operand, value) in user.operands().into_iter().enumerate() {
            let block = incoming.as_ref().map_or(user.block(), |incoming| incoming[operand].1);
            let is_distant = |v: &Instruction| v.block() != block && blocks.contains(&v.block());
            if let Some(value) = value.as_instruction().filter(is_distant) {
                uses.entry(value).or_default().push(Use { user, operand, block });
            }
        }
    }
    uses
}

struct Liveness {
    /// For each continuation, the values that are live into it.
    live: Map<Block, Vec<Instruction>>,
    /// For each of those values, a number that differs from those of its type in its blocks.
    home_numbers: Map<Instruction, usize>,
}

impl Liveness {
    fn of(uses: &Map<Instruction, Vec<Use>>, pauses: &[Pause]) -> Option<Self> {
        let mut live: Map<Block, Vec<Instruction>> =
            pauses.iter().map(|pause| (pause.resume, Vec::new())).collect();
        let mut home_numbers = Map::default();
        let mut taken: Map<(Block, Type), Set<usize>> = Map::default();
        let mut budget = MAX_LIVE_PAIRS;
        for (&value, uses) in uses {
            let mut range = closure(uses.iter().map(|used| used.block), |block| {
                block.predecessors().into_iter().filter(move |&from| from != value.block())
            });
            budget = budget.checked_sub(range.len())?;
            if !range.iter().any(|block| live.contains_key(block)) {
                continue;
            }
            for block in &range {
                live.get_mut(block).into_iter().for_each(|values| values.push(value));
            }
            range.insert(value.block());
            let keys = || range.iter().map(|&block| (block, value.ty()));
            let neighbours: Vec<&Set<usize>> = keys().filter_map(|key| taken.get(&key)).collect();
            let number = (0..).find(|number| !neighbours.iter().any(|set| set.contains(number)));
            let number = number.expect("some number is free");
            keys().for_each(|key| _ = taken.entry(key).or_default().insert(number));
            home_numbers.insert(value, number);
        }
        Some(Self { live, home_numbers })
    }
}

fn move_to_memory(value: Instruction, uses: &[Use], home: Cell) {
    home.set(&Builder::after(value), value.value());
    let mut loads: Map<Block, Value> = Map::default();
    for &Use { user, operand, block } in uses {
        let first = || block.first_non_phi().expect("it has a terminator");
        let load = loads.entry(block).or_insert_with(|| home.get(&Builder::before(first())));
        user.set_operand(operand, *load);
    }
}
