//! The dominators and natural loops of a function's reachable blocks. No walk here recurses.

use std::iter;

use hipspv_llvm::{Block, Function};
use petgraph::algo::dominators;
use petgraph::graph::NodeIndex;

use crate::Set;
use crate::analysis::control_flow::reverse_post_order;
use crate::analysis::regions::graph;

/// A loop, named by the rank of its header. An inner loop is greater than an outer one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loop(usize);

pub struct Loops {
    /// In reverse post-order. A block's index here is its rank.
    pub blocks: Set<Block>,
    /// Whether every cycle is one of the loops, with a single way in.
    pub is_reducible: bool,
    dominators: Tree,
    /// A header's parent is the header of the loop around its own, and any other block's is that of
    /// its innermost loop.
    nesting: Tree,
    is_header: Vec<bool>,
}

/// A forest whose nodes are greater than their parents, numbered so that ancestry takes no walk.
struct Tree {
    parents: Vec<Option<usize>>,
    starts: Vec<usize>,
    sizes: Vec<usize>,
}

impl Tree {
    fn new(parents: Vec<Option<usize>>) -> Self {
        let mut sizes = vec![1; parents.len()];
        for (node, parent) in parents.iter().enumerate().rev() {
            parent.iter().for_each(|&parent| sizes[parent] += sizes[node]);
        }
        let (mut starts, mut next, mut next_root) = (Vec::new(), Vec::new(), 0);
        for (parent, size) in parents.iter().zip(&sizes) {
            let free = parent.map_or(&mut next_root, |parent| &mut next[parent]);
            let start = std::mem::replace(free, *free + size);
            starts.push(start);
            next.push(start + 1);
        }
        Self { parents, starts, sizes }
    }

    fn holds(&self, ancestor: usize, node: usize) -> bool {
        self.starts[node].wrapping_sub(self.starts[ancestor]) < self.sizes[ancestor]
    }
}

impl Loops {
    pub fn of(function: Function) -> Self {
        let blocks: Set<Block> = reverse_post_order(function).into_iter().collect();
        let ranks = |block: &Block| {
            block.predecessors().into_iter().filter_map(|it| blocks.get_index_of(&it))
        };
        let predecessors: Vec<Vec<usize>> = blocks.iter().map(|it| ranks(it).collect()).collect();
        let edges =
            (0..).zip(&predecessors).flat_map(|(to, all)| all.iter().map(move |&it| (it, to)));
        let found = dominators::simple_fast(&graph(blocks.len(), edges), NodeIndex::new(0));
        let dominator =
            |rank| found.immediate_dominator(NodeIndex::new(rank)).map(NodeIndex::index);
        let dominators = Tree::new((0..blocks.len()).map(dominator).collect());

        let (mut parents, mut is_header) = (vec![None; blocks.len()], vec![false; blocks.len()]);
        let mut outermost: Vec<usize> = (0..blocks.len()).collect();
        let mut is_reducible = true;
        for header in (0..blocks.len()).rev() {
            let later = predecessors[header].iter().copied().filter(|&from| from >= header);
            let (mut pending, stray): (Vec<_>, Vec<_>) =
                later.partition(|&it| dominators.holds(header, it));
            is_reducible &= stray.is_empty();
            is_header[header] = !pending.is_empty();
            while let Some(mut rank) = pending.pop() {
                while outermost[rank] != rank {
                    outermost[rank] = outermost[outermost[rank]];
                    rank = outermost[rank];
                }
                if rank != header {
                    (parents[rank], outermost[rank]) = (Some(header), header);
                    pending.extend(&predecessors[rank]);
                }
            }
        }
        Self { blocks, is_reducible, dominators, nesting: Tree::new(parents), is_header }
    }

    /// `None` if the block cannot be reached.
    pub fn rank(&self, block: Block) -> Option<usize> {
        self.blocks.get_index_of(&block)
    }

    pub fn dominator(&self, block: Block) -> Option<Block> {
        Some(self.blocks[self.dominators.parents[self.rank(block)?]?])
    }

    /// A block dominates itself.
    pub fn dominates(&self, earlier: Block, later: Block) -> bool {
        self.rank(earlier).zip(self.rank(later)).is_some_and(|(a, b)| self.dominators.holds(a, b))
    }

    pub fn all(&self) -> impl Iterator<Item = Loop> {
        (0..self.blocks.len()).filter(|&rank| self.is_header[rank]).map(Loop)
    }

    /// Those of a depth at which a walk over each, with all that it holds, takes linear time.
    pub fn shallow(&self) -> impl Iterator<Item = Loop> {
        const MAX_DEPTH: usize = 16;
        self.all().filter(|&it| self.around(self.header(it)).nth(MAX_DEPTH).is_none())
    }

    pub fn header(&self, of: Loop) -> Block {
        self.blocks[of.0]
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.rank(block).is_some_and(|rank| self.is_header[rank])
    }

    /// The blocks from which the loop starts again.
    pub fn latches(&self, of: Loop) -> Set<Block> {
        self.header(of).predecessors().into_iter().filter(|&it| self.contains(of, it)).collect()
    }

    pub fn innermost(&self, block: Block) -> Option<Loop> {
        let rank = self.rank(block)?;
        if self.is_header[rank] { Some(rank) } else { self.nesting.parents[rank] }.map(Loop)
    }

    /// The loops that hold `block`, from the inside out.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Loop> {
        iter::successors(self.innermost(block), |inner| self.nesting.parents[inner.0].map(Loop))
    }

    pub fn contains(&self, outer: Loop, block: Block) -> bool {
        self.rank(block).is_some_and(|rank| self.nesting.holds(outer.0, rank))
    }

    /// The blocks in an order in which only the edges to a header lead back, and in which each
    /// loop is one run.
    pub fn nested_order(&self) -> Vec<Block> {
        let mut order = vec![self.blocks[0]; self.blocks.len()];
        self.blocks.iter().zip(&self.nesting.starts).for_each(|(&block, &at)| order[at] = block);
        order
    }

    /// Where a reachable block lies in [`Self::nested_order`].
    pub fn place(&self, block: Block) -> usize {
        self.nesting.starts[self.rank(block).expect("it is reachable")]
    }

    /// Where a loop lies in [`Self::nested_order`].
    pub fn span(&self, of: Loop) -> std::ops::Range<usize> {
        let start = self.nesting.starts[of.0];
        start..start + self.nesting.sizes[of.0]
    }
}
