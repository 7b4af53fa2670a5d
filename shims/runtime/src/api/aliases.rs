//! The functions that are another's under a second name. `build.rs` lists them from the headers.

use super::{LAST_ERROR, Status};
use crate::core::runtime::NULL_IS_PER_THREAD;
use std::arch::naked_asm;

/// The instructions that go on in a function, and those that call `{}` with 1 and keep the arguments.
#[cfg(target_arch = "x86_64")]
macro_rules! code {
    (jump $target:ident) => {
        concat!("jmp ", stringify!($target), "@PLT")
    };
    (call) => {
        "push rdi; push rsi; push rdx; push rcx; push r8; push r9; push rax
         mov edi, 1; call {}@PLT
         pop rax; pop r9; pop r8; pop rcx; pop rdx; pop rsi; pop rdi"
    };
}

#[cfg(target_arch = "aarch64")]
macro_rules! code {
    (jump $target:ident) => {
        concat!("b ", stringify!($target))
    };
    (call) => {
        "stp x8, x30, [sp, #-80]!; stp x0, x1, [sp, #16]; stp x2, x3, [sp, #32]
         stp x4, x5, [sp, #48]; stp x6, x7, [sp, #64]
         mov w0, #1; bl {}
         ldp x6, x7, [sp, #64]; ldp x4, x5, [sp, #48]
         ldp x2, x3, [sp, #32]; ldp x0, x1, [sp, #16]; ldp x8, x30, [sp], #80"
    };
}

#[cfg(target_arch = "riscv64")]
macro_rules! code {
    (jump $target:ident) => {
        concat!("tail ", stringify!($target))
    };
    (call) => {
        r"addi sp, sp, -80; sd ra, 64(sp)
          .irp n,0,1,2,3,4,5,6,7; sd a\n, (8 * \n)(sp); .endr
          li a0, 1; call {}
          .irp n,0,1,2,3,4,5,6,7; ld a\n, (8 * \n)(sp); .endr
          ld ra, 64(sp); addi sp, sp, 80"
    };
}

macro_rules! alias {
    ($name:ident = $target:ident) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            naked_asm!(code!(jump $target))
        }
    };
}

/// For a source that was built with a default stream for each thread. No argument is a float.
macro_rules! per_thread {
    ($name:ident = $target:ident) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            naked_asm!(code!(call), code!(jump $target), sym __hipspvEnterDriverCall)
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
