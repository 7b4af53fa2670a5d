//! Removes what Clang lets the optimiser assume of a program, and nvcc does not.
//!
//! | Clang assumes | Programs that work under nvcc |
//! |---|---|
//! | Pointers to different types do not alias | Read a `float` array as `int` or `float4` |
//! | A reference and `this` can be read | Bind a reference past an array's end, and test first |
//! | Arguments and results are set | Pass on a variable that only another lane sets |
//! | A `bool` holds 0 or 1 | Fill an array of them with `0xff`, or read a byte mask as one |
//! | A count of zeros gets no zero | Expect the operand's width |

use hipspv_llvm::{Attributes, Builder, Call, Function, Instruction, Opcode, Slot};

use crate::front::deferred_optimization::is_as_written;
use crate::lowering::Lowering;
use crate::vocabulary::Operation;

const METADATA: [&str; 5] = ["tbaa", "tbaa.struct", "range", "nonnull", "noundef"];
const ATTRIBUTES: [&str; 4] = ["noundef", "nonnull", "dereferenceable", "dereferenceable_or_null"];

pub fn run(lowering: &Lowering) {
    let kinds = METADATA.map(|name| lowering.types.metadata_kind(name));
    for function in lowering.module.definitions().into_iter().filter(|&it| is_as_written(it)) {
        // A launch sets every argument. Knowing that, the optimiser writes `||` in a form from which
        // Intel's driver reads a kernel's bounds.
        if !function.is_kernel() {
            drop_attributes(|slot| function.attributes(slot), function.parameter_count());
        }
        for instruction in function.find(Opcode::Load | Opcode::Store | Opcode::Call) {
            kinds.into_iter().for_each(|kind| instruction.remove_metadata(kind));
            instruction.as_call().into_iter().for_each(relax_call);
        }
        test_whole_booleans(function);
    }
}

fn drop_attributes(attributes: impl Fn(Slot) -> Attributes, parameter_count: usize) {
    for slot in (0..parameter_count).map(Slot::Parameter).chain([Slot::Return]) {
        ATTRIBUTES.into_iter().for_each(|name| attributes(slot).remove(name));
    }
}

fn relax_call(call: Call) {
    if matches!(call.intrinsic_name(), Some("llvm.abs" | "llvm.ctlz" | "llvm.cttz")) {
        call.set_operand(1, call.context().bool(false));
    }
    drop_attributes(|slot| call.attributes(slot), call.arguments().len());
    let is_index = |callee| matches!(Operation::of(callee), Some(Operation::Index(_)));
    if let Some(callee) = call.called_function().filter(|&it| !is_index(it)) {
        drop_attributes(|slot| callee.attributes(slot), callee.parameter_count());
    }
}

/// Clang reads a `bool` by its lowest bit.
fn test_whole_booleans(function: Function) {
    let reads_boolean = |cast: &Instruction| {
        cast.ty().int_width() == Some(1)
            && cast.operand(0).ty().int_width() == Some(8)
            && cast.operand(0).operator() == Some(Opcode::Load)
    };
    for cast in function.find(Opcode::Trunc).into_iter().filter(reads_boolean) {
        cast.replace_with(Builder::before(cast).ne(cast.operand(0), 0));
    }
}
