//! The order in which a warp runs a function's blocks when its lanes have parted.
//!
//! Edges lead forward, but for those to a loop's header. Each loop is one run, and so are the blocks
//! that any block dominates, as far as loops allow.

use hipspv_llvm::{Block, Function};

use super::forms::collective;
use crate::analysis::loops::Loops;
use crate::analysis::worklist::closure;
use crate::{Map, Set};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Block(Block),
    /// The end of this header's loop, where lanes gather for its next trip.
    Again(Block),
}

pub struct Order {
    pub loops: Loops,
    /// Each with a block that runs once before any lane comes to it.
    nodes: Map<Node, Option<Block>>,
}

impl Order {
    /// Every loop of `function` must have one way in.
    pub fn of(function: Function) -> Self {
        let loops = Loops::of(function);
        let (mut inside, mut after) = <(Map<Block, Vec<Block>>, Map<Block, Vec<Block>>)>::default();
        for block in post_order(function, &loops) {
            let Some(dominator) = loops.dominator(block) else { continue };
            match loops.around(dominator).take_while(|&it| !loops.contains(it, block)).last() {
                Some(left) => after.entry(loops.header(left)).or_default().push(block),
                None => inside.entry(dominator).or_default().push(block),
            }
        }
        let (mut nodes, mut pending) =
            (Map::default(), vec![(Node::Block(function.entry()), None)]);
        while let Some((node, parent)) = pending.pop() {
            nodes.insert(node, parent);
            let Node::Block(block) = node else { continue };
            let under = |parent| move |&child| (Node::Block(child), parent);
            pending.extend(after.get(&block).into_iter().flatten().map(under(parent)));
            pending.extend(loops.is_header(block).then_some((Node::Again(block), Some(block))));
            pending.extend(inside.get(&block).into_iter().flatten().map(under(Some(block))));
        }
        Self { loops, nodes }
    }

    pub fn nodes(&self) -> impl Iterator<Item = (usize, Node)> {
        self.nodes.keys().copied().enumerate()
    }

    /// The place after all nodes.
    pub fn end(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, place: usize) -> Option<Node> {
        self.nodes.get_index(place).map(|(&node, _)| node)
    }

    pub fn place(&self, node: Node) -> usize {
        self.nodes.get_index_of(&node).expect("it is reachable")
    }

    pub fn parent(&self, place: usize) -> Option<Block> {
        self.nodes[place]
    }

    /// Where the lanes go that take an edge.
    pub fn target(&self, from: Block, to: Block) -> usize {
        let own = self.loops.innermost(to).filter(|_| self.loops.is_header(to));
        let goes_back = own.is_some_and(|it| self.loops.contains(it, from));
        self.place(if goes_back { Node::Again(to) } else { Node::Block(to) })
    }
}

/// Reversed, it has the paths that wait for nobody first, so that they are done before a barrier.
/// Among equals those with no loop come first, so that a lane aborts before others loop for ever.
fn post_order(function: Function, loops: &Loops) -> Vec<Block> {
    let waits = function.calls().filter(|&call| collective(call).is_some());
    let waiting = closure(waits.map(|call| call.block()), Block::predecessors);
    let looping = closure(loops.all().map(|it| loops.header(it)), Block::predecessors);
    let successors = |block: Block| {
        let mut all = block.successors();
        all.sort_by_key(|it| (waiting.contains(it), looping.contains(it)));
        (block, all)
    };
    let (mut order, mut seen) = (Vec::new(), Set::from_iter([function.entry()]));
    let mut path = vec![successors(function.entry())];
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.pop() {
            Some(next) if seen.insert(next) => path.push(successors(next)),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order
}
