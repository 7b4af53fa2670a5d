//! Divides a function into regions, in each of which no barrier lies between a value and its uses.
//!
//! A region starts at the entry, after a call that waits, or where paths from different regions
//! meet. Its start dominates the rest of it.

use hipspv_llvm::{Block, Function, Instruction};

use crate::analysis::control_flow::reverse_post_order;
use crate::{Map, Set};

/// Named by its first instruction that is no phi.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region(pub Instruction);

pub struct Regions {
    pub entry: Region,
    /// The region of each instruction, in an order in which values come before their uses.
    pub of: Map<Instruction, Region>,
    /// The region that follows each call that waits.
    pub after: Map<Instruction, Region>,
}

impl Regions {
    /// `first` starts the entry's region.
    pub fn of(function: Function, first: Instruction, waiting: &Set<Function>) -> Self {
        let blocks = reverse_post_order(function);
        let calls = function.calls();
        let waits = calls.filter(|it| it.called_function().is_some_and(|it| waiting.contains(&it)));
        let after = waits.map(|it| (*it, Region(it.next().expect("valid IR")))).collect();
        let mut starts = Map::from_iter([(function.entry(), Region(first))]);
        // Back edges are taken to stay in their region, until one is seen not to.
        loop {
            let of = spread(&blocks, &mut starts, &after);
            let known = starts.len();
            for &block in &blocks {
                let leaving = of[&block.terminator().expect("valid IR")];
                for next in block.successors().into_iter().filter(|&it| of[&head(it)] != leaving) {
                    starts.entry(next).or_insert_with(|| starting_at(next));
                }
            }
            if starts.len() == known {
                return Self { entry: Region(first), of, after };
            }
        }
    }
}

fn head(block: Block) -> Instruction {
    block.instructions().next().expect("valid IR")
}

fn starting_at(block: Block) -> Region {
    Region(block.first_non_phi().expect("valid IR"))
}

/// Follows the forward edges, and adds to `starts` the blocks where different regions meet.
fn spread(
    blocks: &[Block],
    starts: &mut Map<Block, Region>,
    after: &Map<Instruction, Region>,
) -> Map<Instruction, Region> {
    let mut of = Map::default();
    let mut entering: Map<Block, Region> = Map::default();
    let mut passed = Set::default();
    for &block in blocks {
        passed.insert(block);
        let mut region = *starts.get(&block).unwrap_or_else(|| &entering[&block]);
        for instruction in block.instructions() {
            of.insert(instruction, region);
            region = *after.get(&instruction).unwrap_or(&region);
        }
        for next in block.successors().into_iter().filter(|it| !passed.contains(it)) {
            if *entering.entry(next).or_insert(region) != region {
                starts.entry(next).or_insert_with(|| starting_at(next));
            }
        }
    }
    of
}
