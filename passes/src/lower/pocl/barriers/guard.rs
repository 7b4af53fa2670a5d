//! The conditions that PoCL's first optimiser cannot decide, and the code that hides behind them.

use hipspv_llvm::{Builder, Function, Instruction, Opcode, Value};

use crate::lower::pocl::is_pocl;
use crate::lowering::Lowering;
use crate::rewrite::threads::{LOCAL_SIZE, barrier, read_axis};

pub struct Guard {
    pub function: Function,
    pub is_pocl: Value,
    /// An `i32` that PoCL knows to be zero only after it has cut the kernel into regions.
    pub zero: Value,
    /// The first of the function's own instructions, after its variables.
    pub first: Instruction,
}

impl Guard {
    pub fn new(lowering: &Lowering, function: Function) -> Self {
        let is_variable = |it: &Instruction| it.opcode() == Opcode::Alloca;
        let mut rest = function.entry().instructions().skip_while(is_variable);
        let first = rest.next().expect("a block has a terminator");
        // The entry block is about to end before `first`.
        rest.filter(is_variable).collect::<Vec<_>>().iter().for_each(|it| it.move_before(first));
        let builder = Builder::before(first);
        let is_pocl = is_pocl(lowering, &builder);
        let zero = hidden_zero(&builder, is_pocl, 0);
        Self { function, is_pocl, zero, first }
    }

    /// Inserts after the conditions, and before all that uses them.
    pub fn at_start(&self) -> Builder {
        Builder::after(self.zero.as_instruction().expect("a select"))
    }

    /// Runs an instruction that has no result on PoCL only.
    pub fn confine(&self, instruction: Instruction) {
        let builder = Builder::before(instruction);
        builder.if_then(self.is_pocl, || _ = builder.duplicate(instruction));
        instruction.erase();
    }

    /// Adds code that never runs. It takes the address of each variable, so that they stay in
    /// memory and every barrier seems to change them. In a kernel it has the loop that selects CBS.
    pub fn add_decoy(&self, variables: &[Value], threads_share_variables: bool) {
        let builder = self.at_start();
        let is_kernel = self.function.is_kernel();
        // Another axis than that of `zero`, about which the rest would otherwise learn from this.
        let never = builder.ne(hidden_zero(&builder, self.is_pocl, 2), 0);
        let body = builder.cut();
        let decoy = self.function.append_block("decoy");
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
            self.loop_with_two_exits(&builder);
        } else {
            builder.branch(body);
        }
    }

    fn loop_with_two_exits(&self, builder: &Builder) {
        let [head, latch, exit] =
            ["head", "latch", "exit"].map(|it| self.function.append_block(it));
        let leaves = [self.zero, hidden_zero(builder, self.is_pocl, 1)].map(|it| builder.eq(it, 0));
        builder.branch(head);
        for (block, leaves, next) in [(head, leaves[0], latch), (latch, leaves[1], head)] {
            builder.move_to_end(block);
            barrier(builder);
            builder.branch_if(leaves, exit, next);
        }
        builder.move_to_end(exit);
        builder.ret(None);
    }
}

fn hidden_zero(builder: &Builder, is_pocl: Value, axis: u32) -> Value {
    builder.select(is_pocl, builder.lshr(read_axis(builder, LOCAL_SIZE, axis), 16), 0)
}
