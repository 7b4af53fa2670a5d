//! Options, written `name=value;name=value` in the pipeline text or in `HIPSPV_OPTIONS`.

use std::ops::RangeInclusive;

use crate::contract::Contract;

#[derive(Clone, Debug)]
pub struct Options {
    pub warp_size: u32,
    pub max_parameter_bytes: u64,
    pub inline: bool,
    /// Bytes for each thread.
    pub stack_size: u64,
    /// `None` lets the module choose.
    pub contract: Option<Contract>,
    pub program_scope_variables: bool,
    pub debug_info: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            warp_size: 32,
            max_parameter_bytes: 1024,
            inline: true,
            stack_size: 4096,
            contract: None,
            program_scope_variables: true,
            debug_info: false,
        }
    }
}

type Setter = fn(&mut Options, &str) -> Result<(), String>;

const SETTERS: &[(&str, Setter)] = &[
    ("warp-size", |options, value| {
        let sizes = [("4", 4), ("8", 8), ("16", 16), ("32", 32), ("64", 64)];
        one_of(value, &sizes).map(|size| options.warp_size = size)
    }),
    ("max-parameter-bytes", |options, value| {
        number(value, 64..=1 << 20).map(|bytes| options.max_parameter_bytes = bytes)
    }),
    ("inline", |options, value| switch(value).map(|on| options.inline = on)),
    ("stack-size", |options, value| {
        number(value, 64..=512 << 10).map(|bytes| options.stack_size = bytes)
    }),
    ("contract", |options, value| {
        let contracts = [("chipstar", Contract::ChipStar), ("hipspv", Contract::Hipspv)];
        one_of(value, &contracts).map(|contract| options.contract = Some(contract))
    }),
    ("program-scope-variables", |options, value| {
        switch(value).map(|on| options.program_scope_variables = on)
    }),
    ("debug-info", |options, value| switch(value).map(|on| options.debug_info = on)),
];

impl Options {
    /// Reads `HIPSPV_OPTIONS`, then `parameters`, which win.
    pub fn read(parameters: &str) -> Result<Self, String> {
        let mut options = Self::default();
        let environment = std::env::var_os("HIPSPV_OPTIONS").unwrap_or_default();
        let from_environment = options.apply(&environment.to_string_lossy());
        from_environment.map_err(|error| format!("in HIPSPV_OPTIONS: {error}"))?;
        options.apply(parameters)?;
        Ok(options)
    }

    fn apply(&mut self, text: &str) -> Result<(), String> {
        for setting in text.split(';').map(str::trim).filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let (name, value) = (name.trim(), value.trim());
            let set = one_of(name, SETTERS)
                .map_err(|known| format!("unknown option '{name}': expected {known}"))?;
            set(self, value)
                .map_err(|expected| format!("option '{name}' takes {expected}, not '{value}'"))?;
        }
        Ok(())
    }
}

/// The error lists the choices.
fn one_of<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| *name == value);
    chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        format!("one of {}", names.join(", "))
    })
}

fn switch(value: &str) -> Result<bool, String> {
    one_of(value, &[("on", true), ("off", false)])
}

fn number(value: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let parsed = value.parse().ok().filter(|number| range.contains(number));
    parsed.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

/// chipStar's `CHIP_VERIFY_MODE`: whether LLVM's verifier runs after each pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerifyMode {
    Off,
    Failures,
    /// Also reports each success.
    All,
}

impl VerifyMode {
    pub fn read() -> Result<Self, String> {
        let mode = std::env::var_os("CHIP_VERIFY_MODE").unwrap_or_default();
        match mode.to_string_lossy().trim().to_lowercase().as_str() {
            "" | "off" | "0" | "false" | "no" => Ok(Self::Off),
            "failures" | "fail" | "errors" => Ok(Self::Failures),
            "all" | "always" | "1" | "true" | "yes" => Ok(Self::All),
            other => Err(format!("CHIP_VERIFY_MODE takes off, failures or all, not '{other}'")),
        }
    }
}
