//! Options, written `name=value;name=value` in the pipeline text or in `HIPSPV_OPTIONS`.

use std::ops::RangeInclusive;

use hipspv_target::{Choice, Device, Feature, Host};

use crate::markers::ContractName;

#[derive(Clone, Debug)]
pub struct Options {
    pub device: Device,
    pub warp_size: u32,
    pub max_parameter_bytes: u64,
    pub inline: bool,
    pub native: Native,
    pub host: Host,
    /// `None` lets the module choose.
    pub contract: Option<ContractName>,
    pub program_scope_variables: bool,
    pub debug_info: bool,
    pub remarks: bool,
    pub lockstep: Lockstep,
    /// Bytes for each thread.
    pub stack_size: u64,
}

/// The accesses around which a warp keeps in step. Each includes those before it.
#[derive(Clone, Copy, Debug)]
pub enum Lockstep {
    Volatile,
    Shared,
    All,
}

/// How much code for the host's processor `hipcc` adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    Off,
    On,
    /// Every form of every kernel, however long that takes.
    All,
}

/// The options as written. `None` leaves the choice to the device, or to the default.
#[derive(Default)]
struct Settings {
    device: Choice,
    warp_size: Option<u32>,
    max_parameter_bytes: Option<u64>,
    inline: Option<bool>,
    native: Option<Native>,
    host: Host,
    contract: Option<ContractName>,
    debug_info: bool,
    remarks: bool,
    lockstep: Option<Lockstep>,
    stack_size: Option<u64>,
}

type Setter = fn(&mut Settings, &str) -> Result<(), String>;

const SETTERS: &[(&str, Setter)] = &[
    ("device", |options, value| options.device.set_device(value)),
    ("features", |options, value| options.device.change_features(value)),
    ("warp-size", |options, value| {
        let sizes = [("4", 4), ("8", 8), ("16", 16), ("32", 32), ("64", 64)];
        let size = one_of(value, &sizes)?;
        options.warp_size = Some(size);
        options.device.change(Feature::for_sub_group_size(size).expect("it is described"), true);
        Ok(())
    }),
    ("max-parameter-bytes", |options, value| {
        number(value, 64..=1 << 20).map(|bytes| options.max_parameter_bytes = Some(bytes))
    }),
    ("inline", |options, value| switch(value).map(|on| options.inline = Some(on))),
    ("native", |options, value| {
        let amounts = [("off", Native::Off), ("on", Native::On), ("all", Native::All)];
        one_of(value, &amounts).map(|amount| options.native = Some(amount))
    }),
    ("host", |options, value| one_of(value, &Host::NAMES).map(|host| options.host = host)),
    ("stack-size", |options, value| {
        number(value, 64..=512 << 10).map(|bytes| options.stack_size = Some(bytes))
    }),
    ("contract", |options, value| {
        let contracts = [("chipstar", ContractName::ChipStar), ("hipspv", ContractName::Hipspv)];
        one_of(value, &contracts).map(|contract| options.contract = Some(contract))
    }),
    ("program-scope-variables", |options, value| {
        switch(value).map(|on| options.device.change(Feature::ProgramScopeVariables, on))
    }),
    ("debug-info", |options, value| switch(value).map(|on| options.debug_info = on)),
    ("remarks", |options, value| switch(value).map(|on| options.remarks = on)),
    ("lockstep", |options, value| {
        let memories = [
            ("volatile", Lockstep::Volatile),
            ("shared", Lockstep::Shared),
            ("all", Lockstep::All),
        ];
        one_of(value, &memories).map(|memory| options.lockstep = Some(memory))
    }),
];

impl Options {
    /// Reads the options that a lowered module recorded, then `HIPSPV_OPTIONS`, then `parameters`.
    /// The last mention wins.
    pub fn read(recorded: &str, parameters: &str) -> Result<Self, String> {
        let mut settings = Settings::default();
        settings.apply(recorded).map_err(|error| format!("in the module: {error}"))?;
        let environment = std::env::var_os("HIPSPV_OPTIONS").unwrap_or_default();
        let from_environment = settings.apply(&environment.to_string_lossy());
        from_environment.map_err(|error| format!("in HIPSPV_OPTIONS: {error}"))?;
        settings.apply(parameters)?;
        Ok(settings.resolve())
    }
}

impl Settings {
    fn resolve(self) -> Options {
        let device = self.device.device();
        let warp_size = self.warp_size.unwrap_or(device.processor.warp_size);
        Options {
            device,
            warp_size,
            host: self.host,
            native: if warp_size == 32 && self.host != Host::Riscv64 {
                self.native.unwrap_or(Native::On)
            } else {
                Native::Off
            },
            max_parameter_bytes: self.max_parameter_bytes.unwrap_or(device.max_parameter_bytes()),
            inline: self.inline.unwrap_or(true),
            contract: self.contract,
            program_scope_variables: device.has(Feature::ProgramScopeVariables),
            debug_info: self.debug_info,
            remarks: self.remarks,
            lockstep: self.lockstep.unwrap_or(Lockstep::All),
            stack_size: self.stack_size.unwrap_or(4096),
        }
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
