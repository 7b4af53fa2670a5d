//! For RISC-V. Each function does what it does for x86-64, on the same conditions.

use crate::backend::cpu::fibres::Fibre;
use std::arch::naked_asm;
use std::mem::offset_of;

/// The address to go on at, and the registers that a callee must keep.
const SAVED_WORDS: usize = 26;

#[unsafe(naked)]
pub unsafe extern "C" fn to_next(fibre: *mut Fibre) {
    naked_asm!(
        ".option arch, +d",
        "addi sp, sp, -208",
        "sd ra, 0(sp)",
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11",
        "sd s\\n, (8 + 8 * \\n)(sp)",
        "fsd fs\\n, (104 + 8 * \\n)(sp)",
        ".endr",
        "sd sp, {stack}(a0)",
        "ld a0, {next}(a0)",
        "tail {resume}",
        stack = const offset_of!(Fibre, stack_pointer),
        next = const offset_of!(Fibre, next),
        resume = sym resume,
    )
}

#[unsafe(naked)]
pub unsafe extern "C" fn resume(fibre: *mut Fibre) -> ! {
    naked_asm!(
        ".option arch, +d",
        "ld sp, {stack}(a0)",
        "ld t1, 0(sp)",
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11",
        "ld s\\n, (8 + 8 * \\n)(sp)",
        "fld fs\\n, (104 + 8 * \\n)(sp)",
        ".endr",
        "addi sp, sp, 208",
        "li ra, 0",
        "jr t1",
        stack = const offset_of!(Fibre, stack_pointer),
    )
}

pub unsafe fn prepare(top: usize, start: unsafe extern "C" fn(*mut Fibre) -> !) -> usize {
    // SAFETY: the words lie in the stack.
    unsafe {
        let saved = (top as *mut usize).sub(SAVED_WORDS);
        saved.write(start as usize);
        saved as usize
    }
}

pub fn resume_after_signal(context: &mut libc::ucontext_t, fibre: *mut Fibre) {
    let registers = &mut context.uc_mcontext.__gregs;
    registers[libc::REG_A0] = fibre as u64;
    registers[libc::REG_PC] = resume as *const () as u64;
}

/// This processor never flushes.
pub fn set_floating_point(_: bool) {}

pub fn interrupted_at(context: &libc::ucontext_t) -> usize {
    context.uc_mcontext.__gregs[0] as usize
}
