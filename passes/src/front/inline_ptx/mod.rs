//! Lowers inline PTX.
//!
//! Each instruction becomes a call to its form's function, which `passes/target/td/ptx` describes, and
//! registers become variables. The calls are inlined at once, which leaves only the code for the
//! modifiers that were written. A statement that cannot be lowered stays, with the reason on it: it is
//! an error only if the optimiser does not remove it.

mod across_calls;
mod emit;
mod resolve;

use hipspv_llvm::{Call, Function, Kinds, Slot};

use self::resolve::Scopes;
use crate::analysis::call_graph::with_callers;
use crate::analysis::uses::instruction_users;
use crate::lowering::Lowering;
use crate::rewrite::library::PTX;

const REFUSAL: &str = "hipspv-ptx-refusal";
const NAMED_BARRIERS: &str = "hipspv.named_barriers";

pub fn refusal(statement: Call) -> Option<String> {
    statement.attributes(Slot::Function).string(REFUSAL)
}

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let mut has_lowered = false;
    for function in module.functions_with(Kinds::IRREGULAR_CALL) {
        has_lowered |= lower_in(function);
    }
    if !has_lowered {
        return;
    }
    link_and_inline(lowering);
    clear_named_barriers(lowering);
    across_calls::run(lowering);
}

/// A register that one statement declares is known to the later ones.
fn lower_in(function: Function) -> bool {
    let (mut scopes, mut has_lowered) = (Scopes::default(), false);
    for call in function.calls().collect::<Vec<_>>() {
        let Some([text, constraints]) = call.callee().as_inline_assembly() else { continue };
        let outcome = hipspv_target::ptx::parse(&text).and_then(|statements| {
            resolve::statement(call, &constraints, &statements, &mut scopes)
                .map(|it| emit::statement(call, &it))
        });
        has_lowered |= outcome.is_ok();
        if let Err(problem) = outcome {
            call.attributes(Slot::Function).set_string(REFUSAL, &problem);
        }
    }
    has_lowered
}

fn link_and_inline(lowering: &Lowering) {
    let module = lowering.module;
    PTX.link(module);
    for form in module.definitions().into_iter().filter(|&it| PTX.provides(it)) {
        form.call_sites().into_iter().for_each(|call| _ = call.inline());
    }
    lowering.stock.run(module, "globaldce");
}

fn clear_named_barriers(lowering: &Lowering) {
    let Some(barriers) = lowering.module.variable(NAMED_BARRIERS) else { return };
    let users =
        with_callers(instruction_users([barriers.value()]).into_iter().map(|it| it.function()));
    let is_indirect = users.iter().any(|it| !it.is_kernel() && it.is_address_taken());
    for kernel in
        lowering.module.kernels().into_iter().filter(|it| is_indirect || users.contains(it))
    {
        let builder = hipspv_llvm::Builder::at_entry(kernel);
        let address = builder.to_space(barriers.value(), hipspv_llvm::Space::GENERIC);
        PTX.call(&builder, "clear_named_barriers", lowering.types.void(), &[address]);
    }
    link_and_inline(lowering);
}
