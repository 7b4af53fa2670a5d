//! Passes with names of their own, stock passes, and the plugin's entry point.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::panic::{self, AssertUnwindSafe};

use llvm_plugin::{ModulePassManager, PassBuilder};

use crate::edits::*;
use crate::llvm_sys::prelude::LLVMModuleRef;
use crate::{Function, Module, Space, ffi, value};

/// Defines `llvmGetPassPluginInfo`, which calls `$register(&mut PassBuilder, Host)`.
///
/// The record that it returns differs between LLVM versions, so C++ fills it in.
#[macro_export]
macro_rules! export_plugin {
    ($name:expr, $version:expr, $register:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn llvmGetPassPluginInfo() -> $crate::plugin::PluginInfo {
            unsafe extern "C" fn hipspv_register_callbacks(builder: *mut std::ffi::c_void) {
                // SAFETY: LLVM passes its PassBuilder.
                let (mut builder, host) = unsafe { $crate::plugin::Host::attach(builder) };
                $register(&mut builder, host);
            }
            $crate::plugin::PluginInfo::new($name, $version, hipspv_register_callbacks)
        }
    };
}

/// LLVM's `PassPluginLibraryInfo`, which has a fifth field from LLVM 22.
#[repr(C)]
pub struct PluginInfo([usize; if cfg!(five_field_plugin_info) { 5 } else { 4 }]);

impl PluginInfo {
    pub fn new(
        name: &'static CStr,
        version: &'static CStr,
        register: unsafe extern "C" fn(*mut c_void),
    ) -> Self {
        let mut info = Self(Default::default());
        let place = std::ptr::from_mut(&mut info).cast();
        // SAFETY: build.rs sizes the record for the LLVM that the C++ is compiled against.
        unsafe { ffi::hipspvDescribePlugin(place, name.as_ptr(), version.as_ptr(), register) };
        info
    }
}

/// The pass builder of the program that loaded the plugin. It outlives the pipelines it builds.
#[derive(Clone, Copy)]
pub struct Host(*mut c_void);

type Run = dyn Fn(Module, &StockPasses) -> bool;

struct Pass {
    host: Host,
    run: Box<Run>,
}

impl Host {
    /// # Safety
    /// `builder` must be LLVM's `PassBuilder`.
    pub unsafe fn attach(builder: *mut c_void) -> (PassBuilder, Self) {
        (unsafe { PassBuilder::from_raw(builder) }, Self(builder))
    }

    /// Makes `name` known to options such as `-print-after`.
    pub fn declare_pass(self, name: &'static str) {
        unsafe { ffi::hipspvDeclarePassName(self.0, ffi::text(name)) }
    }

    /// Adds a pass that shows under `name`, and that `optnone` and `-opt-bisect-limit` do not skip.
    /// `run` says whether it may have changed the module, and must not panic: see [`catch_panic`].
    pub fn add_pass(
        self,
        manager: &mut ModulePassManager,
        name: &'static str,
        run: impl Fn(Module, &StockPasses) -> bool + 'static,
    ) {
        unsafe extern "C" fn run_pass(
            pass: *mut c_void,
            module: LLVMModuleRef,
            analyses: *mut c_void,
        ) -> bool {
            // SAFETY: it is the box below, which only `drop_pass` frees.
            let pass = unsafe { &*pass.cast::<Pass>() };
            let changed = (pass.run)(Module(module), &StockPasses { host: pass.host, analyses });
            // SAFETY: passes keep no handle from one run to the next.
            unsafe { value::free_unlinked() };
            changed
        }
        unsafe extern "C" fn drop_pass(pass: *mut c_void) {
            // SAFETY: LLVM destroys a pass once.
            drop(unsafe { Box::from_raw(pass.cast::<Pass>()) });
        }
        const { assert!(size_of::<ModulePassManager>() == size_of::<*mut c_void>()) };
        // SAFETY: the crate's manager is its private pointer to LLVM's, and nothing more.
        let manager: *mut c_void = unsafe { std::mem::transmute_copy(manager) };
        let pass = Box::into_raw(Box::new(Pass { host: self, run: Box::new(run) })).cast();
        unsafe { ffi::hipspvAddNamedPass(manager, ffi::text(name), pass, run_pass, drop_pass) }
    }
}

/// To be called when other people's passes may have run since ours last did.
pub fn resume() {
    crate::index::forget();
}

thread_local!(static IS_NESTED: Cell<bool> = const { Cell::new(false) });

/// Whether the pipeline that is being built is one that a pass of ours runs.
pub fn is_nested() -> bool {
    IS_NESTED.get()
}

/// Runs LLVM's own passes from inside one of ours. They free what they delete at once.
pub struct StockPasses {
    host: Host,
    analyses: *mut c_void,
}

impl StockPasses {
    /// Runs `pipeline`, written as for `opt -passes=`.
    pub fn run(&self, module: Module, pipeline: &str) {
        let text = ffi::text(pipeline);
        IS_NESTED.set(true);
        let known = unsafe { hipspvRunOnModule(self.host.0, self.analyses, module.0, text) };
        IS_NESTED.set(false);
        assert!(known, "LLVM does not know the pipeline `{pipeline}`");
    }

    /// Runs a pipeline of function passes on some definitions.
    pub fn run_on(&self, functions: &[Function], pipeline: &str) {
        if functions.is_empty() {
            return;
        }
        assert!(functions.iter().all(|function| !function.is_declaration()));
        let (raw, count, text) = (functions.as_ptr().cast(), functions.len(), ffi::text(pipeline));
        let known = unsafe { hipspvRunOnFunctions(self.host.0, self.analyses, raw, count, text) };
        assert!(known, "LLVM does not know the pipeline `{pipeline}`");
    }

    /// Runs `infer-address-spaces`, with `flat` as the generic space.
    pub fn infer_address_spaces(&self, function: Function, flat: Space) {
        assert!(!function.is_declaration());
        unsafe { hipspvInferAddressSpaces(self.analyses, function.raw(), flat.0) }
    }
}

/// Runs `work`, and returns a panic's message and place instead of printing them.
pub fn catch_panic(work: impl FnOnce()) -> Result<(), String> {
    thread_local!(static MESSAGE: Cell<String> = const { Cell::new(String::new()) });
    // The hook belongs to this library's copy of `std`, so the host is not affected.
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| panic::set_hook(Box::new(|panic| MESSAGE.set(panic.to_string()))));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| MESSAGE.take())
}
