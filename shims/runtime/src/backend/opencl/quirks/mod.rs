//! Workarounds for the faults of single drivers, each switched on by the target description.

mod pocl_cuda;
mod repeated_loads;
pub mod slabs;

use crate::binary::specialize;
use crate::error::Result;
use hipspv_abi::symbols::{INTEL_CPU_SPECIALIZATION, POCL_SPECIALIZATION};
use hipspv_target::{Feature, Processor};

pub struct Faults(Vec<Feature>);

impl Faults {
    /// Leaves out those that `HIPSPV_IGNORE_FAULTS` lists, to show whether a driver still has them.
    pub fn of(driver: Option<&Processor>) -> Self {
        let ignored = std::env::var("HIPSPV_IGNORE_FAULTS").unwrap_or_default();
        let counts = |fault: &Feature| ignored.split(',').all(|name| name != fault.record().name);
        Self(driver.iter().flat_map(|it| it.faults).copied().filter(counts).collect())
    }

    pub fn has(&self, fault: Feature) -> bool {
        self.0.contains(&fault)
    }

    /// The names of those that code for `device` would meet.
    pub fn unmet_by(&self, device: hipspv_target::Device) -> Vec<&'static str> {
        let records = self.0.iter().filter(|&&fault| !device.has(fault)).map(|it| it.record());
        let compiled = records.filter(|it| it.quirk.as_ref().is_some_and(|it| it.is_compiled));
        compiled.map(|record| record.name).collect()
    }
}

/// Switches on the workarounds that a module holds, and adds those that it cannot.
pub fn adapt(mut spirv: Vec<u32>, faults: &Faults) -> Result<Vec<u32>> {
    use Feature::*;
    specialize(&mut spirv, INTEL_CPU_SPECIALIZATION, faults.has(IntelNegations))?;
    let is_pocl =
        [PoclRegions, PoclLostValues, PoclWrappingIndices].iter().any(|&it| faults.has(it));
    let knows_pocl = specialize(&mut spirv, POCL_SPECIALIZATION, is_pocl)?;
    if faults.has(PoclRepeatedLoads) && !knows_pocl {
        spirv = repeated_loads::forbid(&spirv)?;
    }
    if faults.has(PoclCudaSpaces) { pocl_cuda::adapt(&spirv) } else { Ok(spirv) }
}
