//! Keeps PoCL's CPU driver from saving each address of a shared tile across barriers.
//!
//! Clang unrolls the inner loop of a tiled kernel, and hoists its addresses out of the outer one.
//! That is free on a GPU. PoCL keeps an array with an element for each thread for every such
//! value, and reads the tile through gathers. Computing the addresses again at their use does not
//! help alone, since PoCL hoists them too. So their common root is offset by a zero that PoCL
//! sees through only once it has cut the kernel at its barriers and filled in the block's size:
//!
//! ```text
//! %a = gep @tile, %row, 0           loop:
//! %b = gep @tile, %row, 1             barrier()
//! loop:                       =>      %zero = (load i8 %a) & (blockDim.x >> 16) & SPECIALIZATION
//!   barrier()                         load (gep @tile, %row + %zero, 0)
//!   load %a; load %b                  load (gep @tile, %row + %zero, 1)
//! ```
//!
//! The specialisation constant is zero unless the runtime sets it, so other drivers fold it all.

use hipspv_abi::symbols::HIDE_ZERO_SPECIALIZATION;
use hipspv_llvm::{Block, Builder, Function, Instruction, Opcode, Slot, Space, Value};

use crate::analysis::builtins::is_block_barrier;
use crate::contract::Contract;
use crate::lowering::Lowering;
use crate::rewrite::symbols::declare;
use crate::rewrite::threads::{LOCAL_SIZE, read_axis};
use crate::{Map, Set};

/// With fewer addresses to a root, saving them costs no more than saving it.
const MIN_ADDRESSES: usize = 4;
/// The most instructions that are repeated for one address.
const MAX_STEPS: usize = 4;

/// A load or store of shared memory, whose address comes from another block.
struct Access {
    instruction: Instruction,
    address: Value,
    /// From the address to the root. Each has the next as its only computed operand.
    steps: Vec<Instruction>,
    root: Value,
}

pub fn run(lowering: &Lowering) {
    if lowering.contract != Contract::Hipspv {
        return;
    }
    let barriers: Set<Function> = lowering
        .module
        .declarations()
        .into_iter()
        .filter(|it| is_block_barrier(&it.name()))
        .collect();
    let calls = barriers.iter().flat_map(|barrier| barrier.call_sites());
    let functions: Set<Function> = calls.map(|call| call.function()).collect();
    let is_barrier_call = |instruction: &Instruction| {
        let callee = instruction.as_call().and_then(|call| call.called_function());
        callee.is_some_and(|callee| barriers.contains(&callee))
    };
    for block in functions.into_iter().flat_map(Function::blocks) {
        let instructions: Vec<Instruction> = block.instructions().collect();
        for stretch in instructions.split(is_barrier_call) {
            recompute(worthwhile_accesses(stretch, block));
        }
    }
}

fn worthwhile_accesses(stretch: &[Instruction], block: Block) -> Vec<Access> {
    let mut accesses: Vec<Access> = stretch.iter().filter_map(|&it| trace(it, block)).collect();
    let mut addresses: Map<Value, Set<Value>> = Map::default();
    for access in &accesses {
        addresses.entry(access.root).or_default().insert(access.address);
    }
    accesses.retain(|access| addresses[&access.root].len() >= MIN_ADDRESSES);
    accesses
}

fn trace(instruction: Instruction, block: Block) -> Option<Access> {
    if !matches!(instruction.opcode(), Opcode::Load | Opcode::Store) {
        return None;
    }
    let address = instruction.accessed_pointer()?;
    if address.ty().space() != Some(Space::LOCAL) || instruction.is_volatile() {
        return None;
    }
    let mut root = address.as_instruction().filter(|address| address.block() != block)?;
    let mut steps = Vec::new();
    while let Some(source) = only_source(root).filter(|_| steps.len() < MAX_STEPS) {
        steps.push(root);
        root = source;
    }
    Some(Access { instruction, address, steps, root: root.value() })
}

/// The one computed operand of a cheap step of address arithmetic. Through `trunc` the root becomes
/// the thread's index itself, which PoCL does not save and can vectorise over.
fn only_source(step: Instruction) -> Option<Instruction> {
    use Opcode::{Add, GetElementPtr, Mul, Or, SExt, Shl, Trunc, ZExt};
    let mut sources = step.operands().into_iter().filter_map(Value::as_instruction);
    let is_cheap =
        matches!(step.opcode(), GetElementPtr | Add | Or | Mul | Shl | SExt | ZExt | Trunc);
    let source = sources.next().filter(|_| is_cheap && sources.next().is_none())?;
    // SPIR-V cannot add to a Boolean.
    (source.ty().int_width() != Some(1)).then_some(source)
}

fn recompute(accesses: Vec<Access>) {
    let Some(first) = accesses.first() else { return };
    let zero = hidden_zero(&Builder::before(first.instruction), first.address);
    let mut copies: Map<Value, Value> = Map::default();
    for Access { instruction, steps, root, .. } in accesses {
        let builder = Builder::before(instruction);
        let mut source = root;
        let mut copy = *copies.entry(root).or_insert_with(|| match root.ty().space() {
            Some(_) => builder.offset(root, zero),
            None => builder.add(root, builder.resize(zero, root.ty())),
        });
        for step in steps.into_iter().rev() {
            copy = *copies.entry(step.value()).or_insert_with(|| {
                let repeated = builder.duplicate(step);
                repeated.replace_operand(source, copy);
                repeated.value()
            });
            source = step.value();
        }
        instruction.set_operand(instruction.operand_count() - 1, copy);
    }
}

/// An `i64` that cannot move before a barrier, since it depends on what is at `address`.
fn hidden_zero(builder: &Builder, address: Value) -> Value {
    let (types, int) = (builder.context(), builder.context().int(32));
    let constant =
        declare(builder.module(), "_Z20__spirv_SpecConstantii", int.function(&[int, int]));
    constant.attributes(Slot::Function).add_no_memory_access();
    let mask = builder.call(constant, &[types.i32(HIDE_ZERO_SPECIALIZATION), types.i32(0)]).value();
    let above_width = builder.lshr(read_axis(builder, LOCAL_SIZE, 0), 16);
    let byte = builder.resize(builder.load(types.int(8), address, 1), int);
    builder.resize(builder.and(byte, builder.and(above_width, mask)), types.int(64))
}
