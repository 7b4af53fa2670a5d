//! Removes cycles from the call graph.
//!
//! Stock tail-call elimination goes first. Each function left on a cycle becomes a *step*, which
//! works on a [`Frame`] and returns a *continuation*: the frame and the point at which to go on,
//! packed in an `i64`. A loop runs steps until the continuation is zero:
//!
//! ```text
//! f(x)          push a frame with x and continuation 0; run(frame, start of f); read the result
//! r = g(y)      push a frame with y and continuation (own frame, here); return (it, start of g)
//!   here:       read r from the frame that g has popped
//! return v      write v; pop; return the frame's continuation
//! return g(y)   pop; push a frame with y and the same continuation; return (it, start of g)
//! ```
//!
//! Merging a cycle into one function would save the loop, which the driver's inliner does anyway,
//! but would mix the debug information of several functions.

use hipspv_llvm::{Block, Builder, Call, Function, Opcode, Slot, Value};

use super::frame::{CONTINUATION_SIZE, Frame, keep_across};
use super::{Stack, replace_alloca};
use crate::analysis::call_graph;
use crate::lowering::Lowering;
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::rewrite::symbols::helper;
use crate::{Map, Set};

pub fn lower(lowering: &Lowering, stack: &mut Stack) {
    let recursive: Vec<Function> =
        call_graph::cycles(lowering.module).into_iter().flatten().collect();
    if recursive.is_empty() {
        return;
    }
    lowering.stock.run_on(&recursive, "simplifycfg,tailcallelim");
    for (index, cycle) in call_graph::cycles(lowering.module).into_iter().enumerate() {
        log::debug!("recursion through {cycle:?}");
        Cycle::prepare(&cycle).lower(stack, index);
    }
}

struct Member {
    frame: Frame,
    /// The point at which the function starts. Those after its calls follow.
    start: u32,
    /// Calls within the cycle, each at the start of a block.
    calls: Vec<Call>,
    tail_calls: Vec<Call>,
}

struct Cycle(Map<Function, Member>);

impl Cycle {
    fn prepare(functions: &Set<Function>) -> Self {
        let mut next_point = 1;
        let member = |&function: &Function| {
            let is_inner =
                |call: &Call| call.called_function().is_some_and(|f| functions.contains(&f));
            let (tail_calls, calls): (Vec<Call>, Vec<Call>) =
                function.calls().filter(is_inner).partition(|&call| is_tail_call(call));
            for call in &calls {
                Block::split_before(**call);
            }
            keep_across(function, &calls);
            let start = next_point;
            next_point += 1 + calls.len() as u32;
            (function, Member { frame: Frame::of(function), start, calls, tail_calls })
        };
        Self(functions.iter().map(member).collect())
    }

    fn lower(&self, stack: &mut Stack, index: usize) {
        let steps: Vec<SignatureChange> =
            self.0.keys().map(|&function| self.make_step(stack, function)).collect();
        let run = self.make_loop(&steps, index);
        for change in steps {
            // Only calls from outside the cycle are left.
            for call in change.old.call_sites() {
                let builder = Builder::before(*call);
                let continuation = self.enter(stack, &builder, call, builder.context().i64(0));
                builder.call(run, &[continuation]);
                self.take_result(stack, &builder, call);
            }
            change.finish();
        }
    }

    fn callee(&self, call: Call) -> &Member {
        &self.0[&call.called_function().expect("the call is direct")]
    }

    /// Pushes the frame for `call`, and returns the continuation that starts it.
    fn enter(&self, stack: &mut Stack, builder: &Builder, call: Call, return_to: Value) -> Value {
        let Member { frame, start, .. } = self.callee(call);
        let offset = stack.push(builder, frame.size, frame.alignment);
        let base = stack.address(builder, offset);
        builder.store(return_to, base, CONTINUATION_SIZE);
        for (argument, &(place, copied)) in call.arguments().into_iter().zip(&frame.parameters) {
            let address = builder.offset(base, place.offset);
            match copied {
                Some(bytes) => _ = builder.memcpy(address, argument, bytes, place.alignment),
                None => _ = builder.store(argument, address, place.alignment),
            }
        }
        continuation(builder, offset, *start)
    }

    /// Replaces `call`, whose frame has just been popped and so starts at the top.
    fn take_result(&self, stack: &Stack, builder: &Builder, call: Call) {
        if call.has_uses() {
            let place = self.callee(call).frame.result;
            let address = builder.offset(stack.address(builder, stack.top(builder)), place.offset);
            call.replace_uses_with(builder.load(call.ty(), address, place.alignment));
        }
        call.erase();
    }

    fn make_step(&self, stack: &mut Stack, function: Function) -> SignatureChange {
        let Member { frame, start, calls, tail_calls } = &self.0[&function];
        let (i32, i64) = (function.context().int(32), function.context().int(64));
        let returns = function.find(Opcode::Ret);
        let parameters = ["frame", "point"].map(|name| Parameter::New(i32, name.to_owned()));
        let change = SignatureChange::begin_with_result(function, &parameters, i64);
        let (step, offset) = (change.new, change.new.parameter(0));
        step.attributes(Slot::Return).clear();
        for promise in ["noinline", "noreturn"] {
            step.attributes(Slot::Function).remove(promise);
        }

        let body = step.entry();
        let entry = body.new_block_after("resume");
        body.move_after(entry);
        let builder = Builder::at_end(entry);
        let base = stack.address(&builder, offset);
        for (parameter, &(place, copied)) in
            function.parameters().into_iter().zip(&frame.parameters)
        {
            let address = builder.offset(base, place.offset);
            let load = || builder.load(parameter.ty(), address, place.alignment);
            parameter.replace_uses_with(copied.map_or_else(load, |_| address));
        }
        for &(alloca, place) in &frame.variables {
            replace_alloca(alloca, builder.offset(base, place.offset));
        }
        let return_to = builder.load(i64, base, CONTINUATION_SIZE);

        for ret in returns {
            let builder = Builder::before(ret);
            if let Some(&result) = ret.operands().first() {
                builder.store(
                    result,
                    builder.offset(base, frame.result.offset),
                    frame.result.alignment,
                );
            }
            stack.set_top(&builder, offset);
            builder.ret(Some(return_to));
            ret.erase();
        }
        for &call in tail_calls {
            let builder = Builder::before(*call);
            builder.cut();
            stack.set_top(&builder, offset);
            builder.ret(Some(self.enter(stack, &builder, call, return_to)));
            call.erase();
        }
        let mut resumed = Vec::new();
        for (point, &call) in (start + 1..).zip(calls) {
            let builder = Builder::before(*call);
            builder.cut();
            let here = continuation(&builder, offset, point);
            builder.ret(Some(self.enter(stack, &builder, call, here)));
            let builder = Builder::before(*call);
            let first = builder.block();
            self.take_result(stack, &builder, call);
            resumed.push((i32.const_int(point), first));
        }
        let start_block = entry.next().expect("the body follows");
        builder.switch(step.parameter(1), start_block, &resumed);
        step.remove_unreachable_blocks();
        change
    }

    fn make_loop(&self, steps: &[SignatureChange], index: usize) -> Function {
        let module = steps[0].new.module();
        let (i32, i64) = (module.context().int(32), module.context().int(64));
        let ty = module.context().void().function(&[i64]);
        helper(module, &format!("hipspv.recursion.{index}"), ty, |builder, parameters| {
            let run = builder.function();
            run.attributes(Slot::Function).add("convergent");
            let (entry, top, done) =
                (builder.block(), run.append_block("next"), run.append_block("done"));
            builder.branch(top);
            builder.move_to_end(top);
            let next = builder.phi(i64);
            next.add_incoming(parameters[0], entry);
            let point = builder.resize(next.value(), i32);
            let frame = builder.resize(builder.lshr(next.value(), 32), i32);
            let mut cases = Vec::new();
            for (member, step) in self.0.values().zip(steps) {
                let block = run.append_block("step");
                let points = member.start..=member.start + member.calls.len() as u32;
                cases.extend(points.map(|point| (i32.const_int(point), block)));
                let in_block = Builder::at_end(block);
                next.add_incoming(in_block.call(step.new, &[frame, point]), block);
                in_block.branch(top);
            }
            builder.switch(point, done, &cases);
            Builder::at_end(done).ret(None);
        })
    }
}

fn continuation(builder: &Builder, frame: Value, point: u32) -> Value {
    builder.or(builder.shl(builder.resize(frame, builder.context().int(64)), 32), point)
}

/// Whether the caller's frame is free for the callee, whose result is returned as it is.
fn is_tail_call(call: Call) -> bool {
    let copies =
        (0..call.arguments().len()).any(|i| call.attributes(Slot::Parameter(i)).has("byval"));
    let Some(mut next) = call.next().filter(|_| call.is_tail() && !copies) else { return false };
    let mut result = call.value();
    // Clang gathers returns in one block.
    if let [exit] = next.successors()[..] {
        let passes_it_on =
            |phi: &hipspv_llvm::Phi| phi.incoming().contains(&(result, call.block()));
        result = exit.phis().into_iter().find(passes_it_on).map_or(result, Value::from);
        next = exit.first_non_phi().unwrap_or(next);
    }
    next.opcode() == Opcode::Ret
        && next.operands().first().is_none_or(|&returned| returned == result)
}
