//! Whether a device has the features that code depends on, under the names that `hipcc` gives them.
//!
//! A kernel's instructions show most. Its descriptors add arithmetic on `half`, which not every
//! producer declares, and what it assumes of the driver's behaviour.

use super::abilities::Abilities;
use crate::binary::{Interface, Passing, Signature};
use crate::error::{Code, Error, Result, report};
use hipspv_abi::descriptor::Target;
use hipspv_target::Feature;

/// Drivers take more of these than they declare, so they alone refuse nothing.
const UNDECLARED: [Feature; 3] = [Feature::GenericPointers, Feature::SubGroups, Feature::Images];

/// A module without a target was not promised its features, and is left to the driver.
pub fn check_module(interface: &Interface, device: &Abilities) -> Result {
    let Some(target) = &interface.target else { return Ok(()) };
    if target.computes_in_half && !device.has(Feature::Fp16) {
        return Err(Code::NotSupported.because(mismatch(interface, device, &["fp16".into()])));
    }
    let unmet = target.device.parse().map_or(Vec::new(), |it| device.faults.unmet_by(it));
    // The CPU drivers stand in for GPUs, and most kernels meet none of their faults.
    if !unmet.is_empty() {
        report(format_args!(
            "results may be wrong: the code was built for device '{}', without workarounds that {} \
             needs; build with --device-features=+{}",
            target.device_name(),
            device.device_name,
            unmet.join(",+")
        ));
    }
    Ok(())
}

pub fn check_instructions(interface: &Interface, used: &[Feature], device: &Abilities) -> Result {
    let missing = names(used.iter().filter(|it| !device.has(**it) && !UNDECLARED.contains(it)));
    refuse_for(interface, device, if interface.target.is_some() { &missing } else { &[] })
}

/// Adds the features that may be why the driver refused a module.
pub fn explain_refusal(
    error: Error,
    interface: &Interface,
    used: &[Feature],
    device: &Abilities,
) -> Error {
    let mut missing = names(used.iter().filter(|&&it| !device.has(it)));
    if interface.spirv_version > device.spirv_version {
        let (major, minor) = interface.spirv_version;
        missing.push(format!("spirv{major}.{minor}"));
    }
    if missing.is_empty() { error } else { error.context(mismatch(interface, device, &missing)) }
}

pub fn check_kernel(interface: &Interface, signature: &Signature, device: &Abilities) -> Result {
    let size = signature.sub_group_size;
    if size != 0 && !Feature::for_sub_group_size(size).is_some_and(|it| device.has(it)) {
        return Err(Code::NotSupported.because(format_args!(
            "it needs warps of {size} threads, which {} does not offer \
             (feature 'sub-group-{size}')",
            device.device_name
        )));
    }
    let Some(needs) = signature.needs else { return Ok(()) };
    let assumed = [
        (needs.divergent_sub_groups, Feature::SubGroupsDiverge),
        (needs.independent_threads, Feature::IndependentThreads),
    ];
    let mut missing = names(assumed.iter().filter(|it| it.0 && !device.has(it.1)).map(|it| &it.1));
    let passed = signature.arguments.iter();
    let passed = passed.filter(|argument| !matches!(argument.passing, Passing::Packed { .. }));
    let bytes: usize = passed.map(|argument| argument.size).sum();
    if bytes > device.max_parameter_bytes {
        let limits = [1024, 2048, 3840, 4096];
        let first_too_high = limits.into_iter().find(|&limit| limit > device.max_parameter_bytes);
        missing.push(format!("parameters-{}", first_too_high.unwrap_or(bytes)));
    }
    refuse_for(interface, device, &missing)
}

fn names<'a>(features: impl Iterator<Item = &'a Feature>) -> Vec<String> {
    features.map(|feature| feature.record().name.into()).collect()
}

fn refuse_for(interface: &Interface, device: &Abilities, missing: &[String]) -> Result {
    if missing.is_empty() {
        return Ok(());
    }
    Err(Code::NotSupported.because(mismatch(interface, device, missing)))
}

fn mismatch(interface: &Interface, device: &Abilities, missing: &[String]) -> String {
    let origin = interface
        .target
        .as_ref()
        .map(Target::device_name)
        .map_or(String::new(), |name| format!(" was built for device '{name}' and"));
    format!(
        "it{origin} needs feature '{}', which {} lacks; build with --device-features=-{}",
        missing.join("' and feature '"),
        device.device_name,
        missing.join(",-")
    )
}
