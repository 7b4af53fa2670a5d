//! Code that no launch reaches, and that steers how PoCL compiles the rest.

use hipspv_llvm::{Builder, Value};

use crate::rewrite::threads::barrier;
use crate::spirv::quirks::pocl::guard::{Guard, hidden_zero};

/// Adds code that never runs. It takes the address of each variable, so that they stay in
/// memory and every barrier seems to change them. In a kernel it has the loop that selects CBS.
pub fn add(guard: &Guard, variables: &[Value], threads_share_variables: bool) {
    let builder = guard.at_start();
    let is_kernel = guard.function.is_kernel();
    // Another axis than that of `zero`, about which the rest would otherwise learn from this.
    let never = builder.ne(hidden_zero(&builder, guard.is_pocl, 2), 0);
    let body = builder.cut();
    let decoy = guard.function.append_block("decoy");
    builder.branch_if(never, decoy, body);
    builder.move_to_end(decoy);
    if !variables.is_empty() || threads_share_variables {
        if is_kernel {
            barrier(&builder);
        }
        let sink = builder.alloca(builder.context().int(64), 8);
        let addresses = variables.iter().map(|&variable| match builder.address_of(variable) {
            folded if folded.is_constant() => builder.as_instruction(folded).value(),
            address => address,
        });
        let mixed = addresses.fold(builder.address_of(sink), |all, it| builder.add(all, it));
        builder.store(mixed, sink, 8).set_volatile(threads_share_variables);
    }
    if is_kernel {
        loop_with_two_exits(guard, &builder);
    } else {
        builder.branch(body);
    }
}

fn loop_with_two_exits(guard: &Guard, builder: &Builder) {
    let [head, latch, exit] = ["head", "latch", "exit"].map(|it| guard.function.append_block(it));
    let leaves = [guard.zero, hidden_zero(builder, guard.is_pocl, 1)].map(|it| builder.eq(it, 0));
    builder.branch(head);
    for (block, leaves, next) in [(head, leaves[0], latch), (latch, leaves[1], head)] {
        builder.move_to_end(block);
        barrier(builder);
        builder.branch_if(leaves, exit, next);
    }
    builder.move_to_end(exit);
    builder.ret(None);
}
