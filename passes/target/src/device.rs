//! Devices as sets of features, and the options that choose one.

use std::fmt;
use std::str::FromStr;

use crate::{FEATURES, Feature, PROCESSORS};

pub struct FeatureRecord {
    pub feature: Feature,
    pub name: &'static str,
    pub description: &'static str,
    pub without: &'static str,
    pub implies: &'static [Feature],
    pub extension: Option<&'static str>,
    pub spirv_minor_version: u32,
    pub parameter_bytes: u64,
    pub sub_group_size: u32,
    pub quirk: Option<Quirk>,
}

pub struct Quirk {
    pub workaround: &'static str,
    /// The workaround is part of the compiled code, and not the runtime's.
    pub is_compiled: bool,
}

impl Feature {
    pub fn record(self) -> &'static FeatureRecord {
        &FEATURES[self as usize]
    }

    pub fn for_sub_group_size(size: u32) -> Option<Self> {
        let record = FEATURES.iter().find(|record| size != 0 && record.sub_group_size == size);
        record.map(|record| record.feature)
    }
}

#[derive(Debug)]
pub struct Processor {
    pub name: &'static str,
    pub source: &'static str,
    pub features: &'static [Feature],
    pub warp_size: u32,
    pub faults: &'static [Feature],
    pub kind: &'static str,
    pub platform: &'static str,
    pub vendor: u32,
}

impl Processor {
    /// The description of a driver's device, if there is one. `kind` is `cpu` or `gpu`.
    pub fn recognize(kind: &str, platform: &str, vendor: u32) -> Option<&'static Self> {
        PROCESSORS.iter().find(|it| {
            it.kind == kind
                && ["", platform].contains(&it.platform)
                && [0, vendor].contains(&it.vendor)
        })
    }
}

/// The options `device` and `features`, so far. The second adjusts the first in either order.
#[derive(Clone, Debug)]
pub struct Choice {
    processor: &'static Processor,
    changes: Vec<(Feature, bool)>,
}

/// Under plain Clang and `opt`, where the producer's options are not ours to choose.
impl Default for Choice {
    fn default() -> Self {
        let processor = PROCESSORS.iter().find(|processor| processor.name == "chipstar");
        Self { processor: processor.expect("it is described"), changes: Vec::new() }
    }
}

impl Choice {
    /// The error says what was expected.
    pub fn set_device(&mut self, name: &str) -> Result<(), String> {
        let processor = PROCESSORS.iter().find(|processor| processor.name == name);
        self.processor = processor.ok_or_else(|| {
            let names: Vec<&str> = PROCESSORS.iter().map(|processor| processor.name).collect();
            format!("one of {}", names.join(", "))
        })?;
        Ok(())
    }

    /// Reads `+a,-b`. The error says what was expected.
    pub fn change_features(&mut self, list: &str) -> Result<(), String> {
        for change in list.split(',').map(str::trim).filter(|change| !change.is_empty()) {
            let name = change.strip_prefix(['+', '-']);
            let record = FEATURES.iter().find(|record| Some(record.name) == name);
            let record = record.ok_or_else(|| {
                let names: Vec<&str> = FEATURES.iter().map(|record| record.name).collect();
                format!("a list of +NAME or -NAME, with names among {}", names.join(", "))
            })?;
            self.change(record.feature, change.starts_with('+'));
        }
        Ok(())
    }

    pub fn change(&mut self, feature: Feature, on: bool) {
        self.changes.push((feature, on));
    }

    pub fn device(&self) -> Device {
        let mut device = Device::of(self.processor);
        self.changes.iter().for_each(|&(feature, on)| device.switch(feature, on));
        device
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub processor: &'static Processor,
    /// A bit for each [`Feature`].
    features: u128,
}

const _: () = assert!(FEATURES.len() <= u128::BITS as usize);

impl Device {
    pub fn of(processor: &'static Processor) -> Self {
        let mut device = Self { processor, features: 0 };
        processor.features.iter().for_each(|&feature| device.switch(feature, true));
        device
    }

    /// TableGen has no forward references, so implications form no cycle.
    fn switch(&mut self, feature: Feature, on: bool) {
        if on {
            self.features |= 1 << feature as u32;
            feature.record().implies.iter().for_each(|&implied| self.switch(implied, true));
        } else {
            self.features &= !(1 << feature as u32);
            let dependents = FEATURES.iter().filter(|record| record.implies.contains(&feature));
            dependents.for_each(|record| self.switch(record.feature, false));
        }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// The first of `features` that the device lacks.
    pub fn missing(self, features: &[Feature]) -> Option<Feature> {
        features.iter().copied().find(|&feature| !self.has(feature))
    }

    fn records(self) -> impl Iterator<Item = &'static FeatureRecord> {
        FEATURES.iter().filter(move |record| self.has(record.feature))
    }

    /// Such as `1.4`.
    pub fn spirv_version(self) -> String {
        format!("1.{}", self.records().map(|record| record.spirv_minor_version).fold(0, u32::max))
    }

    pub fn spirv_extensions(self) -> Vec<&'static str> {
        let mut extensions: Vec<_> = self.records().filter_map(|record| record.extension).collect();
        extensions.sort_unstable();
        extensions.dedup();
        extensions
    }

    /// Its name, and how its features differ from those of that name.
    pub fn choice(self) -> String {
        let plain = Self::of(self.processor);
        let changed = FEATURES.iter().filter(|it| self.has(it.feature) != plain.has(it.feature));
        let sign = |feature| if self.has(feature) { '+' } else { '-' };
        let changes: Vec<_> =
            changed.map(|it| format!("{}{}", sign(it.feature), it.name)).collect();
        let separator = if changes.is_empty() { "" } else { ";features=" };
        format!("{}{separator}{}", self.processor.name, changes.join(","))
    }

    pub fn max_parameter_bytes(self) -> u64 {
        const LEAST_IN_ANY_PROFILE: u64 = 256;
        self.records().map(|record| record.parameter_bytes).fold(LEAST_IN_ANY_PROFILE, u64::max)
    }
}

impl FromStr for Device {
    type Err = String;

    /// Reads `NAME` or `NAME;features=LIST`, as [`Device::choice`] writes it.
    fn from_str(text: &str) -> Result<Self, String> {
        let (name, features) = text.split_once(";features=").unwrap_or((text, ""));
        let mut choice = Choice::default();
        choice.set_device(name)?;
        choice.change_features(features).map(|()| choice.device())
    }
}

/// The options that choose this device.
impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "device={}", self.choice())
    }
}
