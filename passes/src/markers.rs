//! Which runtime a module is for, and whether it is lowered already.

use hipspv_abi::symbols::{
    ARCHITECTURE_MARKER_PREFIX, CONTRACT_MARKER_PREFIX, CONTRACT_VERSION, MODULE_DESCRIPTOR,
    RELOCATABLE_MARKER,
};
use hipspv_llvm::{Module, Variable};
use hipspv_target::Device;

/// Holds the number of kernels. The linker concatenates it, which shows a link after lowering.
const LOWERED_FLAG: &str = "hipspv.lowered";
/// Holds the options that choose the device for which the module was lowered.
const DEVICE_METADATA: &str = "hipspv.device";
const PAST_FRONT_METADATA: &str = "hipspv.past_front";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContractName {
    ChipStar,
    Hipspv,
}

impl ContractName {
    /// The contract that the module's headers asked for.
    pub fn of(module: Module) -> Result<Self, String> {
        let known = format!("{CONTRACT_MARKER_PREFIX}{CONTRACT_VERSION}");
        let mut markers = module.variables();
        markers.retain(|variable| variable.name_starts_with(CONTRACT_MARKER_PREFIX));
        if let Some(unknown) = markers.iter().find(|marker| marker.name() != known) {
            return Err(format!(
                "the module's headers ask for '{}', but this plugin knows only '{known}'; \
                 use headers and plugin from one release",
                unknown.name()
            ));
        }
        let is_ours = !markers.is_empty() || module.global(MODULE_DESCRIPTOR).is_some();
        Ok(if is_ours { Self::Hipspv } else { Self::ChipStar })
    }
}

/// Whether our headers left `variable` as a message to the plugin.
pub fn is_marker(variable: Variable) -> bool {
    variable.name_starts_with(CONTRACT_MARKER_PREFIX)
        || variable.name_starts_with(RELOCATABLE_MARKER)
        || variable.name_starts_with(ARCHITECTURE_MARKER_PREFIX)
}

/// The `__CUDA_ARCH__` that the module was compiled with, or the highest of its parts'.
pub fn architecture(module: Module) -> Option<u32> {
    let number =
        |marker: Variable| marker.name().strip_prefix(ARCHITECTURE_MARKER_PREFIX)?.parse().ok();
    module.variables().into_iter().filter_map(number).max()
}

/// Whether the module was compiled with `-fgpu-rdc`, and so may be only part of a program.
pub fn is_relocatable(module: Module) -> bool {
    module.global(RELOCATABLE_MARKER).is_some()
}

pub fn is_lowered(module: Module) -> Result<bool, String> {
    let Some(flag) = module.flag(LOWERED_FLAG) else { return Ok(false) };
    let counts = flag.numbers().ok_or(format!("the flag '{LOWERED_FLAG}' is malformed"))?;
    let is_alone =
        counts == [module.kernels().len() as u64] && !module.variables().into_iter().any(is_marker);
    is_alone.then_some(true).ok_or_else(|| {
        "this module was linked from parts that were lowered already; \
         link first and lower once, or compile every part with -fgpu-rdc"
            .to_owned()
    })
}

/// Empty unless the module is lowered.
pub fn recorded_device(module: Module) -> Result<String, String> {
    let Some(node) = module.named_metadata(DEVICE_METADATA).into_iter().next() else {
        return Ok(String::new());
    };
    let text = node.operands().first().and_then(|text| text.as_string());
    let text = text.ok_or(format!("the metadata '!{DEVICE_METADATA}' is malformed"))?;
    Ok(String::from_utf8_lossy(&text).into())
}

pub fn mark_lowered(module: Module, device: Device) {
    let text = module.context().metadata_string(device.to_string().as_bytes());
    module.erase_named_metadata(DEVICE_METADATA);
    module.add_named_metadata(DEVICE_METADATA, module.context().metadata_node(&[text]));
    for marker in module.variables().into_iter().filter(|&variable| is_marker(variable)) {
        marker.erase();
    }
    if module.flag(LOWERED_FLAG).is_none() {
        let kernels = module.context().metadata_numbers(&[module.kernels().len() as u32]);
        module.add_appending_flag(LOWERED_FLAG, kernels);
    }
}

/// Whether the module is a copy that `hip-hand-over` made.
pub fn is_past_front(module: Module) -> bool {
    !module.named_metadata(PAST_FRONT_METADATA).is_empty()
}

pub fn while_past_front<T>(module: Module, work: impl FnOnce() -> T) -> T {
    module.add_named_metadata(PAST_FRONT_METADATA, module.context().metadata_node(&[]));
    let result = work();
    module.erase_named_metadata(PAST_FRONT_METADATA);
    result
}
