//! Rewrites the calls that a producer refuses or gives another meaning, or that the device lacks.
//!
//! The target description decides: a `Native` intrinsic stays, and a `Pat` rule rewrites. Code
//! covers what rules cannot say, here and in `rewrite::integer_intrinsics`. Whatever is left,
//! `hip-verify` reports.

mod by_code;
mod casts;
mod rules;

use hipspv_llvm::{Builder, Call, Function, Type};
use hipspv_target::{Callee, DROPPED, Device, TRANSPARENT, ValueType};

use crate::lowering::Lowering;
use crate::rewrite::calls::{self, described, lane_by_lane, lane_type};
use crate::rewrite::integer_intrinsics;
use crate::vocabulary::opencl::unqualified_name;

pub fn run(lowering: &Lowering) {
    casts::offer_plain_form(lowering);
    by_code::widen_bit_counts(lowering.module);
    for function in lowering.module.declarations() {
        let symbol = function.name();
        let Some(name) = function.intrinsic_name().or(unqualified_name(&symbol)) else { continue };
        let stays = match function.is_intrinsic() {
            true => is_native(lowering.options.device, function),
            false => Callee::named(name)
                .is_none_or(|builtin| lowering.options.device.missing(builtin.requires).is_none()),
        };
        if !stays {
            function.call_sites().into_iter().for_each(|call| rewrite(lowering, name, call));
        }
    }
}

/// Whether both producers translate this intrinsic, with its exact meaning, for the device.
pub fn is_native(device: Device, intrinsic: Function) -> bool {
    let Some(name) = intrinsic.intrinsic_name() else { return false };
    let is_described = Callee::named(name).is_some_and(|native| {
        device.missing(native.requires).is_none()
            && signature(intrinsic.value_type(), lane_type)
                .is_some_and(|signature| native.signatures.contains(&&signature[..]))
    });
    is_described || name == "llvm.memcpy" || name.starts_with("llvm.dbg.")
}

/// The result and the parameters, each seen through `view`.
fn signature(function: Type, view: fn(Type) -> Type) -> Option<Vec<ValueType>> {
    let types = [function.return_type()].into_iter().chain(function.parameter_types());
    types.map(view).map(described).collect()
}

fn rewrite(lowering: &Lowering, name: &str, call: Call) {
    if DROPPED.contains(&name) {
        let feeders: Vec<_> =
            call.arguments().iter().filter_map(|it| it.as_instruction()).collect();
        if call.has_uses() {
            call.replace_uses_with(call.ty().zero());
        }
        call.erase();
        return feeders.into_iter().for_each(|feeder| feeder.erase_if_dead());
    }
    if TRANSPARENT.contains(&name) {
        return call.replace_with(call.operand(0));
    }
    let (builder, arguments) = (&Builder::before(*call), call.arguments());
    let by_rule = || {
        let has_vectors = arguments.iter().any(|argument| argument.ty().lanes().is_some());
        let signature =
            signature(call.function_type(), if has_vectors { lane_type } else { |ty| ty });
        let rule = lowering.options.device.rule(name, &signature?, lowering.options.warp_size)?;
        Some(lane_by_lane(builder, call.ty(), &arguments, |lane| rules::build(builder, rule, lane)))
    };
    let replacement = by_rule()
        .or_else(|| integer_intrinsics::expand(builder, call))
        .or_else(|| by_code::expand(builder, name, call));
    if let Some(replacement) = replacement {
        calls::replace(*call, replacement);
    }
}
