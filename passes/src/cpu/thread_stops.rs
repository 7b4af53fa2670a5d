//! Makes a form call the runtime where it must wait.
//!
//! A vector form waits only at barriers. In the form that runs one thread, each warp function and
//! each yield is a [`Stop`] too, and the runtime brings the lanes together.

use std::mem::offset_of;

use hipspv_abi::native::{Schedule, Stop, Thread};
use hipspv_llvm::{Block, Builder, Call, Function, Space, Value};

use super::forms::{self, Body, collective};
use super::order::{Node, Order};
use crate::Map;
use crate::lowering::Lowering;
use crate::vocabulary::{Collective, Index};

pub fn run(lowering: &Lowering) {
    for mut body in Body::all(lowering.module) {
        let function = body.function;
        let mut calls: Vec<_> =
            function.calls().filter_map(|it| Some((it, collective(it)?))).collect();
        for (call, _) in calls.extract_if(.., |it| it.1 == Collective::LaneId) {
            call.replace_with(lane(&Builder::before(*call)));
        }
        if calls.iter().any(|it| it.1 != Collective::Barrier) {
            body.form.schedule = Schedule::Stops;
            lowering.stock.run_on(&[function], "lower-switch,fix-irreducible,loop-simplify");
            add_stops(function);
        } else if !calls.is_empty() {
            body.form.schedule = Schedule::Turns;
            for (call, _) in calls {
                wait(&Builder::before(*call));
                call.erase();
            }
        }
        body.record();
    }
}

fn lane(builder: &Builder) -> Value {
    let function = builder.function();
    let [x, y, z] = forms::INDICES.map(|index| function.parameter(index));
    let row = builder.add(builder.mul(z, forms::read_block(builder, Index::BlockSize, 1)), y);
    let first = builder.mul(row, function.parameter(forms::WIDTH));
    builder.and(builder.add(first, x), forms::WARP_SIZE - 1)
}

fn field(builder: &Builder, offset: usize) -> Value {
    builder.offset(builder.function().parameter(forms::THREAD), offset as u64)
}

fn wait(builder: &Builder) {
    let types = builder.context();
    let place = field(builder, offset_of!(Thread, wait));
    let callee = forms::load_fixed(builder, types.pointer(Space::PRIVATE), place, 8);
    builder.call_pointer(types.void(), callee, &[builder.function().parameter(forms::THREAD)]);
}

fn add_stops(function: Function) {
    function.remove_unreachable_blocks();
    let order = Order::of(function);
    let (mut position, mut last_meeting) = (0, None);
    let mut starts: Map<Block, u32> = Map::default();
    let mut trip_ends = Vec::new();
    for (_, node) in order.nodes() {
        match node {
            Node::Block(block) => {
                starts.insert(block, position);
                for call in block.instructions().filter_map(|it| it.as_call()) {
                    let Some(kind) = collective(call) else { continue };
                    if kind.is_warp_function() && !kind.is_masked() {
                        last_meeting = Some(position);
                    }
                    replace(call, kind, position);
                    position += 1;
                }
            }
            // Else a lane could come round to a stop at which others are still a trip behind.
            Node::Again(header) if last_meeting >= Some(starts[&header]) => {
                let own = order.loops.innermost(header).expect("it is a header");
                trip_ends.extend(order.loops.latches(own).iter().map(|&it| (it, header, position)));
                position += 1;
            }
            Node::Again(_) => {}
        }
    }
    for (latch, header, position) in trip_ends {
        let edge = latch.split_edges_to(header).terminator().expect("it has a branch");
        stop(&Builder::before(edge), Stop::Meeting, position, &[]);
    }
}

fn replace(call: Call, kind: Collective, position: u32) {
    let why = match kind {
        Collective::Barrier => Stop::Barrier,
        Collective::Yield => Stop::Yield,
        Collective::SyncLanes { masked: false } => Stop::Meeting,
        Collective::Shuffle { masked: false } => Stop::Shuffle,
        Collective::Ballot { masked: false } => Stop::Ballot,
        Collective::SyncLanes { masked: true } => Stop::MaskedMeeting,
        Collective::Shuffle { masked: true } => Stop::MaskedShuffle,
        Collective::Ballot { masked: true } => Stop::MaskedBallot,
        Collective::Match => Stop::MaskedMatch,
        _ => unreachable!("hip-plain-operations refuses {call:?}"),
    };
    let fields =
        [offset_of!(Thread, members), offset_of!(Thread, word), offset_of!(Thread, source)];
    let fields = fields.into_iter().skip(usize::from(!kind.is_masked()));
    let builder = Builder::before(*call);
    stop(&builder, why, position, &fields.zip(call.arguments()).collect::<Vec<_>>());
    if call.has_uses() {
        call.replace_uses_with(builder.load(
            call.ty(),
            field(&builder, offset_of!(Thread, answer)),
            4,
        ));
    }
    call.erase();
}

fn stop(builder: &Builder, why: Stop, position: u32, operands: &[(usize, Value)]) {
    let types = builder.context();
    let always = [
        (offset_of!(Thread, stop), types.i32(why as u32)),
        (offset_of!(Thread, position), types.i32(position)),
    ];
    for &(offset, value) in always.iter().chain(operands) {
        builder.store(value, field(builder, offset), 4);
    }
    wait(builder);
}
