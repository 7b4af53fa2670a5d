//! Orders stops so that letting the earliest go first makes lanes meet as on SIMT hardware.
//!
//! Both arms of a branch come before their join, and a whole loop before what follows it. Lanes
//! must also start each iteration together, or some would overtake those at a later stop. So a loop
//! gains a stop at its header, which is ordered after all that the loop holds.

use hipspv_llvm::{Block, Builder};

use super::shared::Memory;
use super::stop::{Kind, Stop};
use crate::analysis::regions::{components, reachable_from};
use crate::{Map, Set};

/// Each level walks the blocks inside it again.
const MAX_LOOP_DEPTH: usize = 64;

/// `stops` are in their order within each block. `None` after an error.
pub fn for_reconvergence(memory: &Memory, first: Block, stops: Vec<Stop>) -> Option<Vec<Stop>> {
    if !stops.iter().any(|stop| stop.is_for_active_lanes()) {
        return Some(stops);
    }
    let mut order = Order { memory, by_block: Map::default(), stops: Vec::new() };
    for stop in stops {
        order.by_block.entry(stop.call.block()).or_default().push(stop);
    }
    order.add_blocks(&reachable_from(first), 0)?;
    Some(order.stops)
}

struct Order<'a> {
    memory: &'a Memory<'a>,
    by_block: Map<Block, Vec<Stop>>,
    stops: Vec<Stop>,
}

impl Order<'_> {
    fn stops_in(&self, blocks: &Set<Block>) -> Vec<Stop> {
        blocks.iter().filter_map(|block| self.by_block.get(block)).flatten().copied().collect()
    }

    fn add_blocks(&mut self, blocks: &Set<Block>, depth: usize) -> Option<()> {
        for component in components(blocks) {
            let stops = self.stops_in(&component.blocks);
            if !component.is_cycle || !stops.iter().any(|stop| stop.is_for_active_lanes()) {
                self.stops.extend(stops);
            } else if depth < MAX_LOOP_DEPTH {
                self.add_loop(component.blocks, depth)?;
            } else {
                let problem = format!("a warp function is inside more than {MAX_LOOP_DEPTH} loops");
                self.memory.lowering.error(stops[0].call, problem, "use its _sync form");
                return None;
            }
        }
        Some(())
    }

    fn add_loop(&mut self, mut blocks: Set<Block>, depth: usize) -> Option<()> {
        // The block of a cycle that is found first is a way into it.
        let header = blocks[0];
        let mut latches = header.predecessors();
        latches.retain(|block| blocks.contains(block));
        blocks.shift_remove_index(0);
        self.stops.extend(self.by_block.get(&header).into_iter().flatten());
        self.add_blocks(&blocks, depth + 1)?;

        let last = *self.stops.last().expect("the loop has a stop");
        let block = last.call.block();
        let stays_inside = block.successors().iter().any(|next| blocks.contains(next));
        let ends_each_iteration = block == header || (latches == [block] && !stays_inside);
        if !last.is_for_active_lanes() || !ends_each_iteration {
            let builder = Builder::before(header.first_non_phi().expect("it has a terminator"));
            self.stops.push(Stop::add(self.memory, &builder, Kind::SyncLanes, None, &[]));
        }
        Some(())
    }
}
