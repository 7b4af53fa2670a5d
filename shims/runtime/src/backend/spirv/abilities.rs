//! What a driver's compiler takes, and what it gets wrong.

use hipspv_target::{Feature, Processor};

/// Whether `HIPSPV_WITHOUT` lists this ability, so that a device stands in for a lesser one.
pub fn is_hidden(ability: &str) -> bool {
    is_listed("HIPSPV_WITHOUT", ability)
}

fn is_listed(variable: &str, name: &str) -> bool {
    std::env::var(variable).is_ok_and(|list| list.split(',').any(|it| it == name))
}

pub struct Abilities {
    pub device_name: String,
    features: Vec<Feature>,
    pub faults: Faults,
    pub spirv_version: (u8, u8),
    pub max_parameter_bytes: usize,
}

impl Abilities {
    /// `offered` says of each feature whether the device has it.
    pub fn new(
        device_name: String,
        offered: impl IntoIterator<Item = (Feature, bool)>,
        faults: Faults,
        spirv_version: (u8, u8),
        max_parameter_bytes: usize,
    ) -> Self {
        let kept = offered.into_iter().filter(|&(it, has)| has && !is_hidden(it.record().name));
        let features = kept.map(|(feature, _)| feature).collect();
        Self { device_name, features, faults, spirv_version, max_parameter_bytes }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

pub struct Faults(Vec<Feature>);

impl Faults {
    /// Leaves out those that `HIPSPV_IGNORE_FAULTS` lists, to show whether a driver still has them.
    pub fn of(driver: Option<&Processor>) -> Self {
        let counts = |fault: &Feature| !is_listed("HIPSPV_IGNORE_FAULTS", fault.record().name);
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
