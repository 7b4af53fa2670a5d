//! For AArch64. Each function does what it does for x86-64, on the same conditions.

use crate::backend::cpu::fibres::Fibre;
use std::arch::{asm, naked_asm};
use std::mem::offset_of;

/// The frame pointer, the address to go on at, and the registers that a callee must keep.
const SAVED_WORDS: usize = 20;

#[unsafe(naked)]
pub unsafe extern "C" fn to_next(fibre: *mut Fibre) {
    naked_asm!(
        "stp x29, x30, [sp, #-160]!",
        "stp x19, x20, [sp, #16]; stp x21, x22, [sp, #32]; stp x23, x24, [sp, #48]",
        "stp x25, x26, [sp, #64]; stp x27, x28, [sp, #80]",
        "stp d8, d9, [sp, #96]; stp d10, d11, [sp, #112]",
        "stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]",
        "mov x1, sp",
        "str x1, [x0, {stack}]",
        "ldr x0, [x0, {next}]",
        "b {resume}",
        stack = const offset_of!(Fibre, stack_pointer),
        next = const offset_of!(Fibre, next),
        resume = sym resume,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn resume(fibre: *mut Fibre) -> ! {
    naked_asm!(
        "ldr x1, [x0, {stack}]",
        "mov sp, x1",
        "ldp x19, x20, [sp, #16]; ldp x21, x22, [sp, #32]; ldp x23, x24, [sp, #48]",
        "ldp x25, x26, [sp, #64]; ldp x27, x28, [sp, #80]",
        "ldp d8, d9, [sp, #96]; ldp d10, d11, [sp, #112]",
        "ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]",
        "ldp x29, x1, [sp], #160",
        "mov x30, xzr",
        "ret x1",
        stack = const offset_of!(Fibre, stack_pointer),
    )
}

pub unsafe fn prepare(top: usize, start: unsafe extern "C" fn(*mut Fibre) -> !) -> usize {
    // SAFETY: the words lie in the stack.
    unsafe {
        let saved = (top as *mut usize).sub(SAVED_WORDS);
        saved.cast::<[usize; 2]>().write([0, start as usize]);
        saved as usize
    }
}

pub fn resume_after_signal(context: &mut libc::ucontext_t, fibre: *mut Fibre) {
    context.uc_mcontext.regs[0] = fibre as u64;
    context.uc_mcontext.pc = resume as *const () as u64;
}

pub fn set_floating_point(flushes_denormals: bool) {
    let mode = u64::from(flushes_denormals) << 24;
    // SAFETY: zero is the mode that every compiler assumes, and only kernels run in the other.
    unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack, nomem)) };
}

pub fn interrupted_at(context: &libc::ucontext_t) -> usize {
    context.uc_mcontext.pc as usize
}
