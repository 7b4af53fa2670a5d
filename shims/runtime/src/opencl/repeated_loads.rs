//! To save keeping a value across a barrier, PoCL 7 computes it again afterwards, even if that
//! repeats a load from memory which has changed since. Only its environment can forbid that.

const SWITCH: &str = "POCL_PREGION_VALUE_REMAT";

/// They are, unless the user has set the switch otherwise.
pub fn are_forbidden() -> bool {
    std::env::var_os(SWITCH).is_some_and(|value| value == "0")
}

extern "C" fn forbid() {
    if std::env::var_os(SWITCH).is_none() {
        // SAFETY: this runs as the library is loaded, which for a linked program is before it has
        // other threads.
        unsafe { std::env::set_var(SWITCH, "0") };
    }
}

#[used]
// SAFETY: the section holds pointers to functions, which may ignore their arguments.
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = forbid;
