//! A second form of a rewritten kernel, which leaves barriers and warp functions to the device. The
//! runtime takes it on a device that has what it needs, so one module is right everywhere and fast on
//! a capable GPU.

use hipspv_abi::descriptor::Needs;
use hipspv_abi::symbols::*;
use hipspv_llvm::{Builder, Call, Function, Linkage, Module, Slot, Type, Value};
use hipspv_target::Feature;

use super::survey::Survey;
use crate::analysis::divergence::Divergence;
use crate::lowering::Lowering;
use crate::rewrite::symbols::helper;
use crate::rewrite::threads::call_collective;
use crate::vocabulary::{Collective, Operation};

const DIVERGENT_SUB_GROUPS: &str = "hipspv-divergent-sub-groups";
const INDEPENDENT_THREADS: &str = "hipspv-independent-threads";

/// The kernel's collective calls must all be in its own body.
pub fn copy(lowering: &Lowering, survey: &Survey, kernel: Function) -> Option<Function> {
    use Collective::{Ballot, Barrier, LaneId, Shuffle, SyncLanes, Yield};
    let is_known = |call: Call| match survey.collective(call) {
        None | Some(Barrier | LaneId | SyncLanes { .. } | Yield) => true,
        Some(Shuffle { .. } | Ballot { .. }) => {
            call.called_function().and_then(Operation::in_own_spelling).is_some()
        }
        Some(_) => false,
    };
    let Lowering { options, contract, .. } = lowering;
    let is_wanted =
        options.device.has(Feature::DirectForms) && contract.chooses_forms() && !options.debug_info;
    (is_wanted && options.warp_size == 32 && kernel.calls().all(is_known)).then(|| {
        let form = kernel.duplicate();
        form.set_name(&format!("{DIRECT_FORM_PREFIX}{}", kernel.name()));
        form.set_linkage(Linkage::External);
        form
    })
}

/// `meets_at_one_call` says that threads which wait for each other are always at the same call.
pub fn finish(survey: &Survey, form: Function, meets_at_one_call: bool) {
    let divergence = Divergence::of(form, &[], &survey.varying);
    let calls = form.calls().filter_map(|call| Some((call, survey.collective(call)?)));
    let calls: Vec<_> =
        calls.map(|(call, kind)| (call, kind, divergence.splits(call.block()))).collect();
    // Where paths join after a loop that waits, only the rewritten form can tell whether lanes must meet
    // or one holds a lock that the others want.
    let joins = |&(_, it, is_apart): &(Call, Collective, bool)| {
        it.is_warp_function() && !it.is_masked() && it != Collective::LaneId && !is_apart
    };
    if calls.iter().any(joins) && calls.iter().any(|it| it.1 == Collective::Yield) {
        return form.erase();
    }
    for (call, collective, is_apart) in calls {
        let need = match collective {
            Collective::Yield => Some(INDEPENDENT_THREADS),
            _ if collective == Collective::LaneId || !is_apart => None,
            _ if collective.is_warp_function() && meets_at_one_call => Some(DIVERGENT_SUB_GROUPS),
            _ => Some(INDEPENDENT_THREADS),
        };
        need.inspect(|need| form.attributes(Slot::Function).set_string(need, ""));
        keep_mask(call, collective, is_apart);
    }
}

fn keep_mask(call: Call, collective: Collective, is_apart: bool) {
    let (name, operation, mut arguments) = match collective {
        Collective::Shuffle { .. } => (SHUFFLE_AMONG, SHUFFLE_SYNC_FUNCTION, call.arguments()),
        Collective::Ballot { .. } => (BALLOT_AMONG, BALLOT_SYNC_FUNCTION, call.arguments()),
        Collective::SyncLanes { masked: true } => {
            (SYNC_AMONG, SYNC_LANES_FUNCTION, call.arguments())
        }
        Collective::SyncLanes { masked: false } => (SYNC_AMONG, SYNC_LANES_FUNCTION, Vec::new()),
        Collective::Yield => return call.erase(),
        _ => return,
    };
    let builder = &Builder::before(*call);
    let types = builder.context();
    let through = |name, operation, result: Type, arguments: &[Value], fixed: &[Value]| {
        let ty = result.function(&vec![types.int(32); arguments.len()]);
        let function = helper(builder.module(), name, ty, |builder, parameters| {
            let answer = call_collective(builder, operation, result, &[parameters, fixed].concat());
            builder.ret((result != types.void()).then_some(answer));
        });
        builder.call(function, arguments).value()
    };
    if !collective.is_masked() {
        let active = || through(ACTIVE_LANES, BALLOT_FUNCTION, types.int(32), &[], &[types.i32(1)]);
        arguments.insert(0, if is_apart { active() } else { types.i32(u32::MAX) });
    }
    call.replace_with(through(name, operation, call.ty(), &arguments, &[]));
}

/// At the end, since a pass that finds them exported has their callers use copies.
pub fn export_helpers(module: Module) {
    let is_helper = |it: &Function| WARP_HELPERS.iter().any(|name| it.name_starts_with(name));
    module
        .definitions()
        .into_iter()
        .filter(is_helper)
        .for_each(|it| it.set_linkage(Linkage::External));
}

pub fn add_needs(form: Function, needs: &mut Needs) {
    let has = |name| form.attributes(Slot::Function).string(name).is_some();
    needs.divergent_sub_groups |= has(DIVERGENT_SUB_GROUPS);
    needs.independent_threads |= has(INDEPENDENT_THREADS);
}
