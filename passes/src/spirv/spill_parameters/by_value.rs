//! Lets threads read a spilled aggregate where it lies, when none of them needs a copy of its own.

use hipspv_llvm::{Builder, Opcode, Value};

/// Redirects the reads through the private pointer `aggregate` to the global pointer `copy`.
pub fn read_from(aggregate: Value, copy: Value) {
    let mut replacements = vec![(aggregate, copy)];
    let mut replaced = Vec::new();
    while let Some((private, global)) = replacements.pop() {
        for user in private.users().into_iter().filter_map(Value::as_instruction) {
            let builder = Builder::before(user);
            match user.opcode() {
                Opcode::GetElementPtr => {
                    let moved = builder.gep(user.indexed_type(), global, &user.operands()[1..]);
                    moved.as_instruction().inspect(|moved| moved.copy_flags(user));
                    replacements.push((user.value(), moved));
                    replaced.push(user);
                }
                Opcode::Call => {
                    // The intrinsic is named after its operands' address spaces.
                    let operands = [user.operand(0), global, user.operand(2), user.operand(3)];
                    let moved = builder.intrinsic("llvm.memcpy", user.ty(), &operands);
                    if let (Some(moved), Some(call)) = (moved.as_call(), user.as_call()) {
                        moved.copy_attributes(call, &[Some(0), Some(1), Some(2), Some(3)]);
                    }
                    user.erase();
                }
                _ => user.replace_operand(private, global),
            }
        }
    }
    replaced.into_iter().for_each(|address| address.erase());
}
