//! For x86-64.

use crate::backend::cpu::fibres::Fibre;
use std::arch::{asm, naked_asm};
use std::mem::offset_of;

/// The registers that a callee must keep, and the address to go on at.
const SAVED_WORDS: usize = 7;

/// Leaves this fibre for its next, and returns when some fibre does the same for it.
///
/// # Safety
/// The next must have been left by this function, or come from [`prepare`].
#[unsafe(naked)]
pub unsafe extern "C" fn to_next(fibre: *mut Fibre) {
    naked_asm!(
        "push rbp", "push rbx", "push r12", "push r13", "push r14", "push r15",
        "mov [rdi + {stack}], rsp",
        "mov rdi, [rdi + {next}]",
        "jmp {resume}",
        stack = const offset_of!(Fibre, stack_pointer),
        next = const offset_of!(Fibre, next),
        resume = sym resume,
    )
}

/// Gives up the present stack. It jumps, because the processor would predict a return wrongly.
///
/// # Safety
/// As for the next fibre of [`to_next`].
#[unsafe(naked)]
pub unsafe extern "C" fn resume(fibre: *mut Fibre) -> ! {
    naked_asm!(
        "mov rsp, [rdi + {stack}]",
        "pop r15", "pop r14", "pop r13", "pop r12", "pop rbx", "pop rbp",
        "pop rax",
        "jmp rax",
        stack = const offset_of!(Fibre, stack_pointer),
    )
}

/// Returns the stack pointer of a fibre that will begin in `start`.
///
/// # Safety
/// `top` must be the end of a stack that nothing uses, and a multiple of 16.
pub unsafe fn prepare(top: usize, start: unsafe extern "C" fn(*mut Fibre) -> !) -> usize {
    let end = top as *mut usize;
    // SAFETY: the words lie in the stack. A null return address ends a debugger's backtrace.
    unsafe {
        end.sub(1).write(0);
        end.sub(2).write(start as usize);
        end.sub(1 + SAVED_WORDS) as usize
    }
}

pub fn interrupted_at(context: &libc::ucontext_t) -> usize {
    context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize
}

/// Makes the return from a signal handler [`resume`] a fibre.
pub fn resume_after_signal(context: &mut libc::ucontext_t, fibre: *mut Fibre) {
    let registers = &mut context.uc_mcontext.gregs;
    registers[libc::REG_RDI as usize] = fibre as i64;
    registers[libc::REG_RIP as usize] = resume as *const () as i64;
}

/// A thread inherits the mode of its creator, which `-ffast-math` sets to flush denormals.
pub fn set_floating_point(flushes_denormals: bool) {
    let mode: u32 = if flushes_denormals { 0x9fc0 } else { 0x1f80 };
    // SAFETY: the second is the mode that every compiler assumes, and only kernels run in the first.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &mode, options(nostack, readonly)) };
}
