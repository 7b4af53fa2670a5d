//! Whether a device has the features that code depends on, under the names that `hipcc` gives them.
//!
//! A module's SPIR-V capabilities say which instructions it uses. Its descriptors add arithmetic on
//! `half`, which not every producer declares, and what it assumes of the driver's behaviour.

use super::Device;
use crate::binary::{Interface, Passing, Signature};
use crate::error::{Code, Error, Result, report};
use hipspv_abi::descriptor::Target;
use spirv::Capability::{self, *};

const FLOAT_ATOMICS: &str = "cl_ext_float_atomics";

/// Each with the extension by which a driver offers it.
const BY_CAPABILITY: [(Capability, &str, &str); 10] = [
    (Float64, "fp64", "cl_khr_fp64"),
    (Int64Atomics, "atomic-int64", "cl_khr_int64_base_atomics"),
    (AtomicFloat32AddEXT, "atomic-f32-add", FLOAT_ATOMICS),
    (AtomicFloat64AddEXT, "atomic-f64-add", FLOAT_ATOMICS),
    (AtomicFloat32MinMaxEXT, "atomic-f32-min-max", FLOAT_ATOMICS),
    (AtomicFloat64MinMaxEXT, "atomic-f64-min-max", FLOAT_ATOMICS),
    (GroupNonUniformShuffle, "sub-group-shuffle", "cl_khr_subgroup_shuffle"),
    (GroupNonUniformBallot, "sub-group-ballot", "cl_khr_subgroup_ballot"),
    (SubgroupShuffleINTEL, "intel-sub-groups", "cl_intel_subgroups"),
    (BitInstructions, "bit-instructions", "cl_khr_extended_bit_ops"),
];

/// A module without a target was not promised its features, and is left to the driver.
pub fn check_module(interface: &Interface, device: &Device) -> Result {
    let Some(target) = &interface.target else { return Ok(()) };
    let missing = without_extension(interface, device);
    if !missing.is_empty() {
        return Err(Code::NotSupported.because(mismatch(interface, device, &missing)));
    }
    let unmet = target.device.parse().map_or(Vec::new(), |it| device.faults.unmet_by(it));
    // The CPU drivers stand in for GPUs, and most kernels meet none of their faults.
    if !unmet.is_empty() {
        report(format_args!(
            "results may be wrong: the code was built for device '{}', without workarounds that {} \
             needs; build with --device-features=+{}",
            target.device_name(),
            device.capabilities.name,
            unmet.join(",+")
        ));
    }
    Ok(())
}

/// Adds the features that may be why the driver refused a module. Drivers take more than they
/// declare, so these alone refuse nothing.
pub fn explain_refusal(error: Error, interface: &Interface, device: &Device) -> Error {
    let mut missing = without_extension(interface, device);
    if interface.capabilities.contains(&(GenericPointer as u32)) && !device.has_generic_pointers {
        missing.push("generic-pointers".into());
    }
    let (major, minor) = interface.spirv_version;
    if !device.spirv_versions.contains(&format!("SPIR-V_{major}.{minor}")) {
        missing.push(format!("spirv{major}.{minor}"));
    }
    if missing.is_empty() { error } else { error.context(mismatch(interface, device, &missing)) }
}

pub fn check_kernel(interface: &Interface, signature: &Signature, device: &Device) -> Result {
    let size = signature.sub_group_size as usize;
    if size != 0 && !device.sub_group_sizes.contains(&size) {
        return Err(Code::NotSupported.because(format_args!(
            "it needs warps of {size} threads, which {} does not offer \
             (feature 'sub-group-{size}')",
            device.capabilities.name
        )));
    }
    let Some(needs) = signature.needs else { return Ok(()) };
    let mut missing = Vec::new();
    if needs.divergent_sub_groups && !device.has_divergent_sub_groups() {
        missing.push("sub-groups-diverge".into());
    }
    let passed = signature.arguments.iter();
    let passed = passed.filter(|argument| !matches!(argument.passing, Passing::Packed { .. }));
    let bytes: usize = passed.map(|argument| argument.size).sum();
    if bytes > device.max_parameter_bytes {
        let limits = [1024, 2048, 3840, 4096];
        let first_too_high = limits.into_iter().find(|&limit| limit > device.max_parameter_bytes);
        missing.push(format!("parameters-{}", first_too_high.unwrap_or(bytes)));
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(Code::NotSupported.because(mismatch(interface, device, &missing)))
}

fn without_extension(interface: &Interface, device: &Device) -> Vec<String> {
    let declared = BY_CAPABILITY.into_iter().filter_map(|(capability, feature, extension)| {
        interface.capabilities.contains(&(capability as u32)).then_some((feature, extension))
    });
    let half = interface.target.as_ref().filter(|target| target.computes_in_half);
    let used = declared.chain(half.map(|_| ("fp16", "cl_khr_fp16")));
    let missing = used.filter(|(_, extension)| !device.has_extension(extension));
    missing.map(|(feature, _)| feature.into()).collect()
}

fn mismatch(interface: &Interface, device: &Device, missing: &[String]) -> String {
    let origin = interface
        .target
        .as_ref()
        .map(Target::device_name)
        .map_or(String::new(), |name| format!(" was built for device '{name}' and"));
    format!(
        "it{origin} needs feature '{}', which {} lacks; build with --device-features=-{}",
        missing.join("' and feature '"),
        device.capabilities.name,
        missing.join(",-")
    )
}
