//! Post-dominators and cycles of a function's blocks. No walk here recurses.

use hipspv_llvm::{Block, Function, Opcode};
use petgraph::algo::{dominators, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::Set;
use crate::analysis::worklist::closure;

/// Each block comes after one of its predecessors.
pub fn reachable_from(start: Block) -> Set<Block> {
    closure([start], Block::successors)
}

pub fn returns(block: Block) -> bool {
    block.terminator().is_some_and(|end| end.opcode() == Opcode::Ret)
}

pub fn graph(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(nodes, 0);
    for _ in 0..nodes {
        graph.add_node(());
    }
    graph.extend_with_edges(edges.map(|(from, to)| (NodeIndex::new(from), NodeIndex::new(to))));
    graph
}

/// The post-dominator tree of the blocks that can reach a return; no thread comes back from the
/// others. Its nodes are numbers, each greater than its parent's.
pub struct PostDominators {
    blocks: Set<Block>,
    parents: Vec<usize>,
}

impl PostDominators {
    /// The node that follows every return.
    pub const EXIT: usize = 0;

    pub fn of(function: Function) -> Self {
        let last = function.blocks().into_iter().filter(|&block| returns(block));
        let mut tree = Self { blocks: closure(last, Block::predecessors), parents: Vec::new() };
        let backward_edges = (1..).zip(&tree.blocks).flat_map(|(node, &block)| {
            let later = tree.successors(block).chain(returns(block).then_some(Self::EXIT));
            later.map(move |later| (later, node))
        });
        let nodes = tree.blocks.len() + 1;
        let found =
            dominators::simple_fast(&graph(nodes, backward_edges), NodeIndex::new(Self::EXIT));
        let parent = |node| found.immediate_dominator(NodeIndex::new(node));
        tree.parents = (0..nodes).map(|n| parent(n).map_or(Self::EXIT, NodeIndex::index)).collect();
        tree
    }

    pub fn node_count(&self) -> usize {
        self.parents.len()
    }

    pub fn node(&self, block: Block) -> Option<usize> {
        self.blocks.get_index_of(&block).map(|index| index + 1)
    }

    pub fn block(&self, node: usize) -> Option<Block> {
        node.checked_sub(1).map(|index| self.blocks[index])
    }

    pub fn parent(&self, node: usize) -> usize {
        self.parents[node]
    }

    pub fn successors(&self, block: Block) -> impl Iterator<Item = usize> {
        block.successors().into_iter().filter_map(|successor| self.node(successor))
    }
}

/// A strongly connected part of some blocks.
pub struct Component {
    /// In the order in which they were given.
    pub blocks: Set<Block>,
    pub is_cycle: bool,
}

/// The components of `blocks`, each before those that it leads to.
pub fn components(blocks: &Set<Block>) -> Vec<Component> {
    let edges = blocks.iter().enumerate().flat_map(|(from, block)| {
        let inside = block.successors().into_iter().filter_map(|to| blocks.get_index_of(&to));
        inside.map(move |to| (from, to))
    });
    let component = |mut nodes: Vec<NodeIndex>| {
        nodes.sort_unstable();
        let blocks: Set<Block> = nodes.iter().map(|node| blocks[node.index()]).collect();
        let is_cycle = blocks.len() > 1 || blocks[0].successors().contains(&blocks[0]);
        Component { blocks, is_cycle }
    };
    kosaraju_scc(&graph(blocks.len(), edges)).into_iter().rev().map(component).collect()
}
