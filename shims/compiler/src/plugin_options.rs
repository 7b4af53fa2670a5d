//! The plugin's options. Clang has no flag for them, so they reach the plugin, and then the
//! producer, in the environment.

use anyhow::{Result, anyhow};
use hipspv_target::{Choice, Device, Host};

use crate::command_line::CommandLine;

pub const VARIABLE: &str = "HIPSPV_OPTIONS";

fn inherited() -> String {
    std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().into_owned()
}

/// Our default, then the caller's environment, then the flags. The last mention wins.
pub fn for_command_line(line: &CommandLine) -> Result<String> {
    // A mistake in a flag is reported even if the plugin does not run, as with `-fgpu-rdc -c`.
    choose(line.plugin_options.iter().map(String::as_str))?;
    let debug_info = if line.debug_info { "on" } else { "off" };
    Ok(format!(
        "device=generic;debug-info={debug_info};host={};{};{}",
        line.host()?.name(),
        inherited(),
        line.plugin_options.join(";")
    ))
}

/// The device that the plugin lowered for.
pub fn inherited_device() -> Result<Device> {
    choose(inherited().split(';'))
}

pub fn inherited_host() -> Host {
    let mut named = inherited();
    named.retain(|letter| letter != ' ');
    named.rsplit(';').find_map(|it| Host::of_triple(it.strip_prefix("host=")?)).unwrap_or_default()
}

fn choose<'a>(settings: impl Iterator<Item = &'a str>) -> Result<Device> {
    let mut choice = Choice::default();
    for (name, value) in settings.filter_map(|setting| setting.split_once('=')) {
        let (name, value) = (name.trim(), value.trim());
        let outcome = match name {
            "device" => choice.set_device(value),
            "features" => choice.change_features(value),
            _ => Ok(()),
        };
        outcome.map_err(|expected| anyhow!("option '{name}' takes {expected}, not '{value}'"))?;
    }
    Ok(choice.device())
}
