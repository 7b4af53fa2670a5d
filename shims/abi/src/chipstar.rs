//! The names of chipStar's contract. Those ending in `_PREFIX` precede a variable's or a kernel's
//! name.

/// Kernel that stores a variable's size, alignment and has-initialiser flag as three `i64`.
pub const VARIABLE_INFO_PREFIX: &str = "__chip_var_info_";
/// Kernel that remembers the storage the runtime allocated for a variable.
pub const VARIABLE_BIND_PREFIX: &str = "__chip_var_bind_";
/// Kernel that writes a variable's initial value. It may take the storage as its one parameter.
pub const VARIABLE_INIT_PREFIX: &str = "__chip_var_init_";
/// Kernel that writes every initial value. It replaces the per-variable ones where present.
pub const INIT_ALL_VARIABLES: &str = "__chip_var_init_all";
/// Kernel that restores the variables that the host cannot name.
pub const RESET_NON_SYMBOLS: &str = "__chip_reset_non_symbols";

/// `[N x i32]` of [`SpilledArgument`] words.
pub const SPILLED_ARGUMENTS_PREFIX: &str = "__chip_spilled_args_";
/// `[N x i8]`: the NUL-terminated names of the variables whose addresses end the parameter list.
pub const VARIABLE_ARGUMENTS_PREFIX: &str = "__chip_gvararg_";
/// `i8 1` if no kernel reaches an allocation except through its pointer parameters.
pub const NO_INDIRECT_ACCESS: &str = "__chip_module_has_no_IGBAs";

/// The `i32` variable that an aborting kernel sets.
pub const ABORT_FLAG: &str = "__chipspv_abort_called";
/// The undefined function that chipStar's headers call to abort.
pub const ABORT_FUNCTION: &str = "__chipspv_abort";
/// The pointer variable behind chipStar's device `malloc`.
pub const DEVICE_HEAP: &str = "__chipspv_device_heap";

/// A kernel argument passed as a pointer to a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpilledArgument {
    /// Position in the final parameter list.
    pub index: u16,
    pub size: u16,
}

impl SpilledArgument {
    /// The alignment that the runtime gives the copy.
    pub const ALIGNMENT: u32 = 32;

    pub fn encode(self) -> u32 {
        u32::from(self.size) << 16 | u32::from(self.index)
    }

    pub fn decode(word: u32) -> Self {
        Self { index: word as u16, size: (word >> 16) as u16 }
    }
}
