//! Plans the stretches of a kernel that a block can pass in [`convoy`](super::convoy), and finds
//! out whether that keeps their meaning. It changes nothing.
//!
//! In convoy a call is made by the threads that come to it on the same trip of each loop. That is
//! the meaning of a function without a mask. A barrier or a `_sync` function also waits for threads
//! at other calls, so wherever threads part, those on all sides but one must be done with them.

use std::ops::Range;

use hipspv_llvm::{Block, Call, Instruction};

use crate::analysis::divergence::Divergence;
use crate::analysis::loops::Loops;
use crate::analysis::worklist::closure;
use crate::vocabulary::Collective;
use crate::{Map, Set};

/// Blocks with one way in and one way out, both of which all threads take together.
pub struct Route {
    /// The terminator before them.
    pub entrance: Instruction,
    pub blocks: Set<Block>,
    /// `None` if threads return from them.
    pub exit: Option<Block>,
}

/// `None` if the kernel needs a machine.
pub fn plan(
    loops: &Loops,
    divergence: &Divergence,
    calls: &[(Call, Collective)],
) -> Option<Vec<Route>> {
    use Collective::{LaneId, OtherOfBlock, OtherOfWarp, SyncLanes, Yield};
    let blocks_with = |test: &dyn Fn(Collective) -> bool| -> Set<Block> {
        calls.iter().filter(|(_, it)| test(*it)).map(|(call, _)| call.block()).collect()
    };
    blocks_with(&|it| matches!(it, Yield | OtherOfBlock | OtherOfWarp)).is_empty().then_some(())?;
    let stops = blocks_with(&|it| it != LaneId);
    let barriers = blocks_with(&|it| !it.is_warp_function());
    let varying = divergence.varying_in_step(loops);
    let is_fork = |block: &Block| {
        block.terminator().and_then(Instruction::condition).is_some_and(|it| varying.contains(&it))
    };
    let forks: Vec<Block> = loops.blocks.iter().copied().filter(is_fork).collect();
    let paths = Paths::new(loops, divergence, &forks, &stops);
    let is_safe = paths.only_leave(&barriers)
        && paths.leave_in_time(&barriers)
        && paths.only_leave(&blocks_with(&Collective::is_masked))
        && paths.leave_in_time(&blocks_with(&|it| it == SyncLanes { masked: true }));
    is_safe.then(|| routes(loops, divergence, &stops))?
}

struct Paths<'a> {
    divergence: &'a Divergence,
    order: Vec<Block>,
    /// Each with the part of `order` in which its paths lie until they join.
    forks: Vec<(Block, Range<usize>)>,
    before_stops: Set<Block>,
    /// The blocks with no stop ahead that lead to one which threads reach from different places.
    shared_tails: Set<Block>,
}

impl<'a> Paths<'a> {
    fn new(loops: &Loops, divergence: &'a Divergence, forks: &[Block], stops: &Set<Block>) -> Self {
        let before_stops = closure(stops.iter().copied(), Block::predecessors);
        // A tail is its own if one block with stops ahead leads to it.
        let mut owners: Map<Block, Block> = Map::default();
        let mut shared = Vec::new();
        for &block in loops.blocks.iter().filter(|block| !before_stops.contains(*block)) {
            let owner = |from: Block| {
                if before_stops.contains(&from) { Some(from) } else { owners.get(&from).copied() }
            };
            let found: Set<Block> = block.predecessors().into_iter().filter_map(owner).collect();
            shared.extend((found.len() > 1).then_some(block));
            owners.extend(found.first().map(|&owner| (block, owner)));
        }
        let tail_predecessors =
            |block: Block| block.predecessors().into_iter().filter(|it| !before_stops.contains(it));
        let shared_tails = closure(shared, tail_predecessors);
        let order = loops.nested_order();
        let forks = forks.iter().map(|&fork| (fork, extent(loops, divergence, fork))).collect();
        Self { divergence, order, forks, before_stops, shared_tails }
    }

    /// The forks between which and their join lies one of `blocks`.
    fn forks_around(&self, blocks: &Set<Block>) -> impl Iterator<Item = Block> {
        let is_apart = |at: &usize| {
            blocks.contains(&self.order[*at]) && self.divergence.splits(self.order[*at])
        };
        let places: Vec<usize> = (0..self.order.len()).filter(is_apart).collect();
        let holds_one = move |extent: &Range<usize>| {
            places
                .get(places.partition_point(|&at| at < extent.start))
                .is_some_and(|at| extent.contains(at))
        };
        self.forks.iter().filter(move |(_, extent)| holds_one(extent)).map(|&(fork, _)| fork)
    }

    /// Whether, at each fork around one of `blocks`, at most one side ever comes to any of them.
    fn only_leave(&self, blocks: &Set<Block>) -> bool {
        let reaching = closure(blocks.iter().copied(), Block::predecessors);
        let has_one_side = |fork: Block| {
            fork.successors()
                .into_iter()
                .filter(|it| reaching.contains(it))
                .collect::<Set<_>>()
                .len()
                <= 1
        };
        self.forks_around(blocks).all(has_one_side)
    }

    /// Whether the threads that skip one of `blocks` can run to their end before the others pass it.
    fn leave_in_time(&self, blocks: &Set<Block>) -> bool {
        let reaching = closure(blocks.iter().copied(), Block::predecessors);
        let mut sides = self.forks_around(blocks).flat_map(Block::successors);
        sides.all(|side| {
            reaching.contains(&side)
                || !(self.before_stops.contains(&side) || self.shared_tails.contains(&side))
        })
    }
}

/// A part of the nested order that holds all blocks between `fork` and its join.
fn extent(loops: &Loops, divergence: &Divergence, fork: Block) -> Range<usize> {
    let tree = &divergence.tree;
    let join = tree.node(fork).and_then(|node| tree.block(tree.parent(node)));
    let left =
        loops.around(fork).take_while(|&it| join.is_none_or(|join| !loops.contains(it, join)));
    let start = left.last().map_or(loops.place(fork) + 1, |it| loops.span(it).start);
    match join {
        None => start..loops.blocks.len(),
        Some(join) if loops.place(join) >= start => start..loops.place(join),
        // The paths meet on the loop's next trip.
        Some(join) => {
            let own = loops.around(fork).find(|&it| loops.contains(it, join));
            let span = own.map_or(0..loops.blocks.len(), |own| loops.span(own));
            if loops.place(join) == span.start { start..span.end } else { span }
        }
    }
}

/// `None` if two would overlap.
fn routes(loops: &Loops, divergence: &Divergence, stops: &Set<Block>) -> Option<Vec<Route>> {
    let mut routes: Vec<Route> = Vec::new();
    let mut covered = Set::default();
    for &stop in loops.blocks.iter().filter(|&&it| stops.contains(&it) && divergence.splits(it)) {
        if !covered.contains(&stop) {
            let mut before =
                std::iter::successors(loops.dominator(stop), |&it| loops.dominator(it));
            let route = before.find_map(|entry| enclose(loops, divergence, entry, stop))?;
            if !route.blocks.is_disjoint(&covered) {
                routes.retain(|inner| !inner.blocks.is_subset(&route.blocks));
                routes.iter().all(|other| other.blocks.is_disjoint(&route.blocks)).then_some(())?;
            }
            covered.extend(&route.blocks);
            routes.push(route);
        }
    }
    let stands_alone = |route: &Route| {
        !covered.contains(&route.entrance.block())
            && route.exit.is_none_or(|exit| !covered.contains(&exit))
    };
    routes.iter().all(stands_alone).then_some(routes)
}

/// The route from the end of `entry` that holds `stop`, if there is one.
fn enclose(loops: &Loops, divergence: &Divergence, entry: Block, stop: Block) -> Option<Route> {
    let tree = &divergence.tree;
    (!divergence.splits(entry)).then_some(())?;
    let later = std::iter::successors(tree.node(entry), |&node| Some(tree.parent(node)));
    let mut later = later.skip(1).map_while(|node| tree.block(node));
    let is_before_stop = |it: Block| loops.dominates(entry, it) && loops.dominates(it, stop);
    let exit = later.find(|&it| !divergence.splits(it) && !is_before_stop(it));
    let inside = |block: Block| block.successors().into_iter().filter(move |&it| Some(it) != exit);
    let blocks = closure(inside(entry), inside);
    let is_closed = blocks.iter().all(|&block| block != entry && loops.dominates(entry, block));
    (is_closed && blocks.contains(&stop)).then(|| Route {
        entrance: entry.terminator().expect("the function is valid"),
        blocks,
        exit,
    })
}
