use super::*;

const UINT: Id = 1;
const POINTER: Id = 2;
const DEVICE: Id = 3;
const RELAXED: Id = 4;
const RELEASE: Id = 5;
const ADDRESS: Id = 6;
const BLOCK: Id = 7;

/// A function with one pointer parameter of `class`, and `body` in its only block.
fn module(class: StorageClass, body: &[(Op, &[u32])]) -> Vec<u32> {
    let mut words = vec![spirv::MAGIC_NUMBER, 0x10400, 0, 100, 0];
    let start: [(Op, &[u32]); 9] = [
        (Op::Capability, &[Capability::AtomicFloat32MinMaxEXT as u32]),
        (Op::TypeInt, &[UINT, 32, 0]),
        (Op::TypePointer, &[POINTER, class as u32, UINT]),
        (Op::Constant, &[UINT, DEVICE, Scope::Device as u32]),
        (Op::Constant, &[UINT, RELAXED, 0]),
        (Op::Constant, &[UINT, RELEASE, 0x4]),
        (Op::Function, &[UINT, 20, 0, 21]),
        (Op::FunctionParameter, &[POINTER, ADDRESS]),
        (Op::Label, &[BLOCK]),
    ];
    start.iter().chain(body).for_each(|(op, operands)| emit(&mut words, *op, operands));
    words
}

fn operands_of(module: &[u32], wanted: Op) -> Vec<Vec<u32>> {
    let mut found = Vec::new();
    let visit = |instruction: Instruction, _| {
        found.extend((instruction.op == Some(wanted)).then(|| instruction.operands.to_vec()));
        Ok(())
    };
    assert!(walk(module, visit).is_ok());
    found
}

/// The name and the arguments of each call.
fn calls(module: &[u32]) -> Vec<(String, Vec<Id>)> {
    let linkage = operands_of(module, Op::Decorate);
    let name = |callee| {
        let decoration = linkage.iter().find(|operands| operands[0] == callee);
        split_string(&decoration.expect("it is imported")[2..]).expect("a name").0
    };
    let calls = operands_of(module, Op::FunctionCall);
    calls.iter().map(|call| (name(call[2]), call[3..].to_vec())).collect()
}

fn adapted(class: StorageClass, body: &[(Op, &[u32])]) -> Vec<u32> {
    adapt(&module(class, body)).expect("it is accepted")
}

#[test]
fn generic_pointers_become_private_and_the_refused_capability_goes() {
    let output = adapted(StorageClass::Generic, &[]);
    let private = StorageClass::Function as u32;
    assert_eq!(operands_of(&output, Op::TypePointer), [[POINTER, private, UINT]]);
    assert!(operands_of(&output, Op::Capability).is_empty());
}

#[test]
fn constants_become_global_unless_the_driver_prints() {
    let table: (Op, &[u32]) = (Op::Variable, &[POINTER, 30, CONSTANT, RELAXED]);
    let print: (Op, &[u32]) = (Op::ExtInst, &[UINT, 31, 9, PRINTF, 30]);
    for (body, class) in [(&[table][..], GLOBAL), (&[table, print], CONSTANT)] {
        let output = adapted(StorageClass::UniformConstant, body);
        assert_eq!(operands_of(&output, Op::TypePointer), [[POINTER, class, UINT]]);
        assert_eq!(operands_of(&output, Op::Variable), [[POINTER, 30, class, RELAXED]]);
    }
}

#[test]
fn atomics_become_calls_with_the_fences_that_their_order_needs() {
    let output = adapted(
        StorageClass::Workgroup,
        &[
            (Op::AtomicSMax, &[UINT, 30, ADDRESS, DEVICE, RELAXED, 40]),
            (Op::AtomicCompareExchange, &[UINT, 31, ADDRESS, DEVICE, RELEASE, RELAXED, 41, 42]),
        ],
    );
    let expected = [
        ("_Z14_cl_atomic_maxPU3AS3Vii", vec![ADDRESS, 40]),
        ("llvm.nvvm.membar.gl", vec![]),
        ("_Z18_cl_atomic_cmpxchgPU3AS3Vjjj", vec![ADDRESS, 42, 41]),
    ];
    assert_eq!(calls(&output), expected.map(|(name, arguments)| (name.to_owned(), arguments)));
}

#[test]
fn maths_that_the_driver_lacks_becomes_calls() {
    let (double, set) = (8, 9);
    let name = b"OpenCL.std\0\0".as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let import: Vec<u32> = std::iter::once(set).chain(name).collect();
    let output = adapted(
        StorageClass::Workgroup,
        &[
            (Op::ExtInstImport, &import),
            (Op::TypeFloat, &[double, 64]),
            (Op::ExtInst, &[double, 30, set, OpenclStd100Op::erfc as u32, 40]),
            (Op::ExtInst, &[double, 31, set, OpenclStd100Op::sqrt as u32, 41]),
            (Op::ExtInst, &[double, 32, set, OpenclStd100Op::frexp as u32, 42, ADDRESS]),
        ],
    );
    let expected = [("__nv_erfc", vec![40]), ("__nv_frexp", vec![42, ADDRESS])];
    assert_eq!(calls(&output), expected.map(|(name, arguments)| (name.to_owned(), arguments)));
    assert_eq!(operands_of(&output, Op::ExtInst).len(), 1);
}

#[test]
fn only_loops_without_barriers_are_unrolled() {
    let back: (Op, &[u32]) = (Op::BranchConditional, &[30, 50, BLOCK]);
    let hints = |body| operands_of(&adapted(StorageClass::Workgroup, body), Op::LoopMerge);
    let (plain, waiting) = ([back], [(Op::ControlBarrier, &[DEVICE, DEVICE, RELAXED][..]), back]);
    assert_eq!(hints(&plain), [[50, BLOCK, spirv::LoopControl::UNROLL.bits()]]);
    assert!(hints(&waiting).is_empty());
}

#[test]
fn long_loops_and_uneven_ones_are_unrolled_in_part() {
    let (limit, counter, step, next, test) = (30, 31, 32, 33, 34);
    let hint = |trips, step_is_constant: bool| {
        let body: [(Op, &[u32]); 4] = [
            (Op::Constant, &[UINT, limit, trips]),
            (Op::IAdd, &[UINT, next, counter, if step_is_constant { DEVICE } else { step }]),
            (Op::ULessThan, &[UINT, test, next, limit]),
            (Op::BranchConditional, &[test, BLOCK, 50]),
        ];
        operands_of(&adapted(StorageClass::Workgroup, &body), Op::LoopMerge)[0].get(3).copied()
    };
    assert_eq!([hint(8, true), hint(600, true), hint(8, false)], [None, Some(32), Some(4)]);
}

#[test]
fn short_loops_over_private_arrays_are_unrolled_whatever_they_hold() {
    let hints = |class, trips| {
        let body: [(Op, &[u32]); 5] = [
            (Op::Constant, &[UINT, 30, trips]),
            (Op::PtrAccessChain, &[POINTER, 31, ADDRESS, 40]),
            (Op::ControlBarrier, &[DEVICE, DEVICE, RELAXED]),
            (Op::IEqual, &[UINT, 32, 40, 30]),
            (Op::BranchConditional, &[32, 50, BLOCK]),
        ];
        operands_of(&adapted(class, &body), Op::LoopMerge).len()
    };
    use StorageClass::{Function, Workgroup};
    assert_eq!([hints(Function, 8), hints(Function, 5000), hints(Workgroup, 8)], [1, 0, 0]);
}

#[test]
fn images_are_refused() {
    let images: (Op, &[u32]) = (Op::Capability, &[Capability::ImageBasic as u32]);
    assert!(adapt(&module(StorageClass::Workgroup, &[images])).is_err());
}
