//! The functions that are another's under a second name. `build.rs` lists them from the headers.

use super::{LAST_ERROR, Status};
use crate::core::runtime::NULL_IS_PER_THREAD;
use std::arch::naked_asm;

macro_rules! alias {
    ($name:ident = $target:ident) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            naked_asm!(concat!("jmp ", stringify!($target), "@PLT"))
        }
    };
}

/// For a source that was built with a default stream for each thread. No argument is a float.
macro_rules! per_thread {
    ($name:ident = $target:ident) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            naked_asm!(
                "push rdi; push rsi; push rdx; push rcx; push r8; push r9; push rax",
                "mov edi, 1",
                "call {}@PLT",
                "pop rax; pop r9; pop r8; pop rcx; pop rdx; pop rsi; pop rdi",
                concat!("jmp ", stringify!($target), "@PLT"),
                sym __hipspvEnterDriverCall,
            )
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/aliases.rs"));

alias!(cudaStreamGetCaptureInfo = hipStreamGetCaptureInfo_v2);
alias!(cudaGraphInstantiate = hipGraphInstantiateWithFlags);
alias!(cudaThreadExit = hipDeviceReset);
alias!(cudaThreadSynchronize = hipDeviceSynchronize);
alias!(cudaThreadGetLimit = hipDeviceGetLimit);
alias!(cudaThreadSetLimit = hipDeviceSetLimit);
alias!(cudaThreadSetCacheConfig = hipDeviceSetCacheConfig);
alias!(nvrtcDestroyProgram = hiprtcDestroyProgram);
alias!(nvrtcAddNameExpression = hiprtcAddNameExpression);
alias!(nvrtcCompileProgram = hiprtcCompileProgram);
alias!(nvrtcGetLoweredName = hiprtcGetLoweredName);
alias!(nvrtcGetProgramLogSize = hiprtcGetProgramLogSize);
alias!(nvrtcGetProgramLog = hiprtcGetProgramLog);
alias!(nvrtcGetCUBINSize = hiprtcGetCodeSize);
alias!(nvrtcGetCUBIN = hiprtcGetCode);

/// libcuda makes each call between these two, which keep the runtime API's last error.
#[unsafe(no_mangle)]
extern "C" fn __hipspvEnterDriverCall(is_per_thread: i32) -> Status {
    NULL_IS_PER_THREAD.set(is_per_thread != 0);
    LAST_ERROR.get()
}

#[unsafe(no_mangle)]
extern "C" fn __hipspvLeaveDriverCall(last_error: Status) {
    NULL_IS_PER_THREAD.set(false);
    LAST_ERROR.set(last_error);
}
