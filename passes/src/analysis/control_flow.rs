//! The order of a function's blocks.

use hipspv_llvm::{Block, Function};

use crate::Set;

/// The reachable blocks, each after those that dominate it.
pub fn reverse_post_order(function: Function) -> Vec<Block> {
    let entry = function.entry();
    let (mut order, mut seen) = (Vec::new(), Set::from_iter([entry]));
    let mut path = vec![(entry, entry.successors())];
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.pop() {
            Some(next) if seen.insert(next) => path.push((next, next.successors())),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
