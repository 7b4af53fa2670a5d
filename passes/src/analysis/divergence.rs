//! Which values may differ between the threads of a block, and which blocks only some may run.
//!
//! Divergence starts at thread indices, atomics, volatile loads and private memory, and follows
//! uses. A branch on a divergent value makes every block up to its post-dominator divergent, with
//! all that is computed there, and so the phis where the paths meet. A plain load from a uniform
//! address is uniform: `hip-lockstep` has made those volatile that the kernel's stores can reach.
//!
//! Each value and each block is marked once, so the time is linear.

use hipspv_llvm::{AtomicOrdering, Block, Call, Function, Instruction, Opcode, Slot, Space, Value};

use crate::Set;
use crate::analysis::call_graph;
use crate::analysis::loops::Loops;
use crate::analysis::names::PLACEHOLDER_PREFIX;
use crate::analysis::regions::PostDominators;
use crate::analysis::worklist::{Worklist, closure};
use crate::vocabulary::{Operation, opencl};

/// The functions whose result may differ between threads that pass the same arguments, among those
/// that `callers` call at any depth.
pub fn varying_functions(callers: impl IntoIterator<Item = Function>) -> Set<Function> {
    let mut called = closure(callers.into_iter().flat_map(callees), callees);
    called.retain(|&function| match function.is_declaration() {
        true => !is_uniform_declaration(function),
        false => possible_sources(function).any(is_source),
    });
    call_graph::with_callers(called)
}

fn callees(caller: Function) -> impl Iterator<Item = Function> {
    caller.calls().filter_map(Call::called_function)
}

fn is_uniform_declaration(function: Function) -> bool {
    if function.name_starts_with(PLACEHOLDER_PREFIX) {
        return !matches!(function.return_type().space(), Some(Space::PRIVATE | Space::GENERIC));
    }
    function.is_intrinsic() || Operation::of(function).is_some_and(|it| !it.varies())
}

fn possible_sources(function: Function) -> impl Iterator<Item = Instruction> {
    use Opcode::*;
    function.find(Alloca | AtomicRmw | CmpXchg | VAArg | Load | Call).into_iter()
}

fn is_source(instruction: Instruction) -> bool {
    match instruction.opcode() {
        // The address stands for what is stored there.
        Opcode::Alloca | Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::VAArg => true,
        Opcode::Load => {
            instruction.is_volatile()
                || instruction.ordering() != AtomicOrdering::NotAtomic
                || opencl::is_builtin_variable(instruction.operand(0))
        }
        _ => instruction.as_call().is_some_and(|call| call.called_function().is_none()),
    }
}

/// Whether the thread may change its copy of a `byval` parameter.
fn may_be_written(parameter: Value) -> bool {
    let mut pointers = vec![parameter];
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            match user.operator() {
                Some(Opcode::Load) => {}
                Some(Opcode::GetElementPtr | Opcode::AddrSpaceCast) => pointers.push(user),
                _ if user.as_call().is_some_and(|call| call.only_reads(pointer)) => {}
                _ => return true,
            }
        }
    }
    false
}

pub struct Divergence {
    pub tree: PostDominators,
    sources: Vec<Value>,
    values: Worklist<Value>,
    /// For each node of the tree: itself if it is uniform, or else one of its ancestors.
    uniform_ancestors: Vec<usize>,
    /// Blocks where the paths of a divergent branch meet.
    joins: Set<Block>,
}

impl Divergence {
    /// `parameters` says which are divergent; those past its end are not.
    pub fn of(function: Function, parameters: &[bool], varying: &Set<Function>) -> Self {
        let tree = PostDominators::of(function);
        let mut values = Worklist::default();
        for (index, parameter) in function.parameters().into_iter().enumerate() {
            let is_copy = function.attributes(Slot::Parameter(index)).has("byval");
            if parameters.get(index) == Some(&true) || (is_copy && may_be_written(parameter)) {
                values.add(parameter);
            }
        }
        let sources = possible_sources(function).filter(|&instruction| {
            let callee = instruction.as_call().and_then(Call::called_function);
            is_source(instruction) || callee.is_some_and(|callee| varying.contains(&callee))
        });
        values.extend(sources.map(Value::from));
        let uniform_ancestors = (0..tree.node_count()).collect();
        let mut divergence = Self {
            tree,
            sources: values.iter().copied().collect(),
            values,
            uniform_ancestors,
            joins: Set::default(),
        };
        divergence.spread();
        divergence
    }

    pub fn is_divergent(&self, value: Value) -> bool {
        self.values.contains(&value)
    }

    /// Whether some threads may run `block` without the others.
    pub fn splits(&self, block: Block) -> bool {
        self.tree.node(block).is_some_and(|node| self.uniform_ancestors[node] != node)
    }

    /// Whether threads that have parted may come together at the start of `block`.
    pub fn rejoins(&self, block: Block) -> bool {
        self.splits(block) || self.joins.contains(&block)
    }

    /// The values that may differ between threads which compute them in step. Unlike
    /// [`Self::is_divergent`], that leaves out the counter of a loop that only some threads run.
    pub fn varying_in_step(&self, loops: &Loops) -> Set<Value> {
        let mut sources = self.sources.clone();
        for &block in loops.blocks.iter().filter(|&&block| self.rejoins(block)) {
            if !loops.is_header(block) || block.predecessors().len() > 2 {
                sources.extend(block.phis().into_iter().map(Value::from));
            }
            // Threads leave a loop on different trips.
            if let Some(own) = loops.innermost(block).filter(|_| self.splits(block)) {
                let users = block.instructions().flat_map(|instruction| instruction.users());
                let is_after = |user: &Instruction| !loops.contains(own, user.block());
                sources.extend(
                    users.filter_map(Value::as_instruction).filter(is_after).map(Value::from),
                );
            }
        }
        closure(sources, Value::users)
    }

    fn spread(&mut self) {
        while let Some(value) = self.values.visit() {
            self.values.extend(value.users());
            if let Some(branch) = value.as_instruction().filter(|i| i.condition().is_some()) {
                self.fork(branch.block());
            }
        }
    }

    fn fork(&mut self, block: Block) {
        let Some(node) = self.tree.node(block) else { return };
        let join = self.tree.parent(node);
        let paths: Vec<usize> = self.tree.successors(block).collect();
        if paths.iter().all(|&path| path == paths[0]) {
            return;
        }
        for path in paths {
            let mut node = self.uniform_ancestor(path);
            while node > join {
                self.uniform_ancestors[node] = self.tree.parent(node);
                let split = self.tree.block(node).expect("only the exit has none");
                self.values.extend(split.instructions().map(Value::from));
                node = self.uniform_ancestor(node);
            }
        }
        if let Some(join) = self.tree.block(join).filter(|&join| self.joins.insert(join)) {
            self.values.extend(join.phis().into_iter().map(Value::from));
        }
    }

    /// Halves the path that it walks, so that many branches into one region stay cheap.
    fn uniform_ancestor(&mut self, mut node: usize) -> usize {
        let ancestors = &mut self.uniform_ancestors;
        while ancestors[node] != node {
            ancestors[node] = ancestors[ancestors[node]];
            node = ancestors[node];
        }
        node
    }
}
