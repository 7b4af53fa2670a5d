//! Brings a copy of a kernel into the plain form that the other steps take.
//!
//! Its `threadIdx.x` is the first lane's plus [`LANE`]. Accesses are of single numbers, and each
//! `getelementptr` has one index. Branches go two ways, loops have one latch, and what a loop
//! computes leaves it through phis.

use hipspv_abi::native::{Fit, Form};
use hipspv_llvm::{
    Builder, Call, Function, Instruction, Kinds, Module, Opcode, Slot, Space, Type, TypeKind, Value,
};

use super::offsets;
use crate::cpu::forms;
use crate::lowering::Lowering;
use crate::rewrite::aggregates::member_offsets;
use crate::rewrite::symbols::declare;
use crate::vocabulary::{Index, LANE, Operation};

const TIDY: &str = "early-cse,instcombine<no-verify-fixpoint>,simplifycfg";
const NORMALIZE: &str = "early-cse,dce,lower-switch,fix-irreducible,loop-simplify,lcssa";
/// A longer copy or fill is a loop, or stays a call.
const MAX_UNROLLED: u64 = 16;

/// Returns whether it has assumed [`Form::needs_small_grid`].
pub fn run(lowering: &Lowering, function: Function, form: Form) -> bool {
    lowering.stock.run_on(&[function], "early-cse,instsimplify");
    let is_small = form.fit != Fit::Linear && assume_small_grid(function);
    number_lanes(function, form.fit);
    lowering.stock.run_on(&[function], TIDY);
    drop_hints(function);
    crate::cpu::check_calls::erase_unwanted(function);
    function.calls().for_each(expand_copy);
    function.find(Opcode::Load | Opcode::Store).into_iter().for_each(split_access);
    if !function.find(Kinds::VECTOR_OR_AGGREGATE).is_empty() {
        lowering.stock.run_on(&[function], "scalarizer,instsimplify");
    }
    offsets::normalize(function);
    function.remove_unreachable_blocks();
    lowering.stock.run_on(&[function], NORMALIZE);
    super::aborts::raise_early(function);
    is_small
}

pub fn lane(builder: &Builder) -> Value {
    let query = declare(builder.module(), LANE.symbol(), builder.context().int(32).function(&[]));
    query.attributes(Slot::Function).add_no_memory_access();
    query.attributes(Slot::Function).add("willreturn");
    builder.call(query, &[]).value()
}

/// `(blockIdx.x * blockDim.x + threadIdx.x) / 32` is the same in a warp only if it is not negative.
fn assume_small_grid(function: Function) -> bool {
    let by_constant = |it: &Instruction| it.operand(1).as_u64().is_some_and(u64::is_power_of_two);
    if !function.find(Opcode::SDiv | Opcode::SRem).iter().any(by_constant) {
        return false;
    }
    let origin = |mut value: Value| {
        while matches!(value.operator(), Some(Opcode::Trunc | Opcode::ZExt)) {
            value = value.operand(0);
        }
        value
    };
    // These are as `hip-pack-arguments` reads them.
    let is_parameter = |value: Value, index: usize, mask: u64| {
        let value = origin(value);
        value.operator() == Some(Opcode::And)
            && value.operand(0) == function.parameter(index)
            && value.operand(1).as_u64() == Some(mask)
    };
    let is_block = |value: Value| {
        origin(value).operator() == Some(Opcode::Load)
            && origin(value).operand(0) == function.parameter(forms::BLOCK)
    };
    let either_way = |it: Value| [(it.operand(0), it.operand(1)), (it.operand(1), it.operand(0))];
    let mut has_assumed = false;
    for sum in function.find(Opcode::Add).into_iter().filter(|it| it.ty().int_width() == Some(32)) {
        for (start, x) in either_way(sum.value()) {
            let product = start.as_instruction().filter(|it| it.opcode() == Opcode::Mul);
            let Some(product) = product.filter(|_| is_parameter(x, forms::INDICES[0], 1023)) else {
                continue;
            };
            if either_way(start)
                .iter()
                .any(|&(a, b)| is_block(a) && is_parameter(b, forms::WIDTH, 2047))
            {
                product.promise_no_wrap();
                sum.promise_no_wrap();
                has_assumed = true;
            }
        }
    }
    has_assumed
}

fn number_lanes(function: Function, fit: Fit) {
    let b = &Builder::at_entry(function);
    let parameters = forms::INDICES.map(|index| function.parameter(index));
    let users = parameters.map(Value::users);
    let mut indices = parameters;
    let mut reads: Vec<Call> = function.calls().collect();
    reads.retain(|&call| Operation::called_by(call) == Some(LANE));
    // Read once, since a call keeps the optimiser from turning a branch into a choice.
    let lane = lane(b);
    reads.iter().for_each(|call| call.replace_uses_with(lane));
    indices[0] = b.add(parameters[0], lane);
    if fit == Fit::Linear {
        // Exact for so few threads, and unlike integer division it is a vector instruction.
        let divide = |number: Value, by: Value| {
            let float = |it: Value| b.cast(Opcode::SIToFP, it, b.context().float());
            let middle = b.fadd(float(number), b.context().float().const_float(0.5));
            let ratio = b.binary(Opcode::FDiv, middle, float(by));
            let quotient = b.cast(Opcode::FPToSI, ratio, number.ty());
            (quotient, b.sub(number, b.mul(quotient, by)))
        };
        let (row, x) = divide(indices[0], function.parameter(forms::WIDTH));
        let (z, y) = divide(row, forms::read_block(b, Index::BlockSize, 1));
        indices = [x, y, z];
    }
    for ((old, new), users) in parameters.into_iter().zip(indices).zip(users) {
        users
            .into_iter()
            .filter_map(Value::as_instruction)
            .for_each(|it| it.replace_operand(old, new));
    }
    reads.iter().for_each(|call| call.erase());
}

/// What holds for one thread need not hold between lanes. And lanes in step need no fence.
fn drop_hints(function: Function) {
    let kinds = ["alias.scope", "noalias", "tbaa"].map(|it| function.context().metadata_kind(it));
    for instruction in function.instructions() {
        let is_hint = matches!(
            instruction.intrinsic_name(),
            Some("llvm.assume" | "llvm.experimental.noalias.scope.decl")
        );
        let is_for_compiler =
            instruction.opcode() == Opcode::Fence && instruction.sync_scope() == "singlethread";
        if is_hint || is_for_compiler || instruction.is_lifetime_marker() {
            instruction.erase();
        } else {
            kinds.iter().for_each(|&kind| instruction.remove_metadata(kind));
        }
    }
}

fn expand_copy(call: Call) {
    let Some(name @ ("llvm.memcpy" | "llvm.memset")) = call.intrinsic_name() else { return };
    let (to, from, is_fill) = (call.operand(0), call.operand(1), name == "llvm.memset");
    let Some(size @ 1..) = call.operand(2).as_u64().filter(|_| call.operand(3).is_zero()) else {
        return;
    };
    let pointers = &[to, from][..if is_fill { 1 } else { 2 }];
    let is_local = pointers.iter().any(|it| it.ty().space() == Some(Space::PRIVATE));
    let alignment = |index| call.attributes(Slot::Parameter(index)).alignment().unwrap_or(1);
    let alignment = (0..pointers.len()).map(alignment).fold(8, u32::min);
    let element = pointers.iter().find_map(|&it| local_element(it));
    let unit = alignment.min(element.unwrap_or(8)).min(1 << size.trailing_zeros().min(3));
    let count = size / u64::from(unit);
    if count > MAX_UNROLLED && !is_local {
        return;
    }
    let (b, types) = (&Builder::before(*call), call.context());
    let ty = types.int(8 * unit);
    let read = |index: Value| match is_fill {
        true => b.mul(b.resize(from, ty), u64::MAX / 255),
        false => b.load(ty, b.gep(ty, from, &[index]), unit),
    };
    let write = |index: Value, value| _ = b.store(value, b.gep(ty, to, &[index]), unit);
    if count > MAX_UNROLLED {
        b.for_range(0, types.i64(count), |index| write(index, read(index)));
    } else {
        let values: Vec<Value> = (0..count).map(|index| read(types.i64(index))).collect();
        (0..count).zip(values).for_each(|(index, value)| write(types.i64(index), value));
    }
    call.erase();
}

/// The size of the numbers in a local array. Accesses of one size let lanes interleave it.
fn local_element(mut pointer: Value) -> Option<u32> {
    while matches!(pointer.operator()?, Opcode::GetElementPtr | Opcode::AddrSpaceCast) {
        pointer = pointer.operand(0);
    }
    let alloca = pointer.as_instruction().filter(|it| it.opcode() == Opcode::Alloca)?;
    let first =
        std::iter::successors(Some(alloca.allocated_type()), |it| it.members().first().copied());
    let size = alloca.function().module().size_of(first.last()?);
    (size as u32).is_power_of_two().then_some(size as u32)
}

fn parts(module: Module, ty: Type) -> Vec<(u64, Type)> {
    match ty.kind() {
        TypeKind::Vector(element, lanes)
            if module.bit_size_of(element) == 8 * module.size_of(element) =>
        {
            (0..lanes.into()).map(|lane| (lane * module.size_of(element), element)).collect()
        }
        _ if ty.is_aggregate() => member_offsets(module, ty),
        _ => Vec::new(),
    }
}

fn split_access(access: Instruction) {
    let is_load = access.opcode() == Opcode::Load;
    let whole = if is_load { access.value() } else { access.operand(0) };
    let parts = parts(access.function().module(), whole.ty());
    // Programs pass a flag and its value in one volatile vector.
    let is_one_piece = access.is_volatile() && whole.ty().lanes().is_some();
    if parts.is_empty()
        || is_one_piece
        || access.ordering() != hipspv_llvm::AtomicOrdering::NotAtomic
    {
        return;
    }
    let (b, is_vector) = (&Builder::before(access), whole.ty().lanes().is_some());
    let pointer = access.accessed_pointer().expect("it is an access");
    let mut loaded = whole.ty().poison();
    for (index, (offset, ty)) in (0..).zip(parts) {
        let (place, lane) = (b.offset(pointer, offset), b.context().i32(index));
        let alignment = access.alignment().min(1 << offset.trailing_zeros().min(16));
        let part = if is_load {
            let part = b.load(ty, place, alignment);
            loaded = match is_vector {
                true => b.insert_element(loaded, part, lane),
                false => b.insert_value(loaded, part, index),
            };
            part.as_instruction().expect("it is a load")
        } else {
            let part = if is_vector {
                b.extract_element(whole, lane)
            } else {
                b.extract_value(whole, index)
            };
            b.store(part, place, alignment)
        };
        part.set_volatile(access.is_volatile());
        split_access(part);
    }
    if is_load { access.replace_with(loaded) } else { access.erase() }
}
