//! SPIR-V as a stream of instructions. Only their lengths are needed to walk it, so instructions
//! from extensions that we do not know pass through untouched.

use super::invalid;
use crate::error::{Error, Result};
use spirv::{MAGIC_NUMBER, Op};
use std::collections::HashSet;

pub const HEADER_WORDS: usize = 5;

pub type Id = u32;

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    /// `None` if we do not know it.
    pub op: Option<Op>,
    pub operands: &'a [u32],
}

pub fn damaged() -> Error {
    invalid("the SPIR-V module is damaged")
}

pub fn words(bytes: &[u8]) -> Result<Vec<u32>> {
    check_magic(bytes)?;
    match bytes.as_chunks() {
        (words, []) => Ok(words.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(damaged()),
    }
}

fn check_magic(bytes: &[u8]) -> Result {
    if bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) {
        return Ok(());
    }
    Err(invalid("the device code is neither SPIR-V nor an offload bundle"))
}

fn split_first_word(word: u32) -> Result<(Option<Op>, usize)> {
    let operand_count = (word as usize >> 16).checked_sub(1).ok_or_else(damaged)?;
    Ok((Op::from_u32(word & 0xFFFF), operand_count))
}

/// Calls `visit` with each instruction and its first word.
pub fn walk<'a>(
    module: &'a [u32],
    mut visit: impl FnMut(Instruction<'a>, u32) -> Result,
) -> Result {
    let mut rest = module.get(HEADER_WORDS..).ok_or_else(damaged)?;
    while let Some(&first) = rest.split_off_first() {
        let (op, operand_count) = split_first_word(first)?;
        let operands = rest.split_off(..operand_count).ok_or_else(damaged)?;
        visit(Instruction { op, operands }, first)?;
    }
    Ok(())
}

/// Splits a literal string from the operands that follow it.
pub fn split_string(operands: &[u32]) -> Result<(String, &[u32])> {
    let bytes = operands.iter().flat_map(|word| word.to_le_bytes());
    let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
    let rest = operands.get(bytes.len() / 4 + 1..).ok_or_else(damaged)?;
    Ok((String::from_utf8_lossy(&bytes).into_owned(), rest))
}

/// The module without the given variables, which no function may use.
pub fn without_variables(module: &[u32], variables: &HashSet<Id>) -> Result<Vec<u32>> {
    let mut output = Vec::with_capacity(module.len());
    output.extend(module.iter().take(HEADER_WORDS));
    walk(module, |Instruction { op, operands }, first| {
        match (op, operands) {
            (Some(Op::Name | Op::Decorate), [id, ..]) | (Some(Op::Variable), [_, id, ..])
                if variables.contains(id) => {}
            // From SPIR-V 1.4, an entry point lists global variables.
            (Some(Op::EntryPoint), [_, _, name_and_interface @ ..]) => {
                let (_, interface) = split_string(name_and_interface)?;
                let start = output.len();
                output.push(0);
                output.extend(&operands[..operands.len() - interface.len()]);
                output.extend(interface.iter().filter(|id| !variables.contains(id)));
                output[start] = ((output.len() - start) as u32) << 16 | Op::EntryPoint as u32;
            }
            _ => {
                output.push(first);
                output.extend(operands);
            }
        }
        Ok(())
    })?;
    Ok(output)
}

/// The size in bytes of the module that `memory` starts with.
///
/// SPIR-V records no length, and what follows it may look like more of it. So the module ends with
/// the first function after which nothing that was mentioned is still undefined.
pub fn measure(memory: &[u8]) -> Result<usize> {
    check_magic(memory)?;
    let words = memory.as_chunks().0;
    let word = |index: usize| words.get(index).copied().map(u32::from_le_bytes).ok_or_else(damaged);
    let (mut defined_functions, mut missing_functions) = (HashSet::new(), HashSet::new());
    let mut missing_names = HashSet::new();
    let mut position = HEADER_WORDS;
    loop {
        let (op, operand_count) = split_first_word(word(position)?)?;
        let operand = |index: usize| word(position + 1 + index);
        match op {
            Some(Op::EntryPoint) => _ = missing_functions.insert(operand(1)?),
            Some(Op::FunctionCall) if !defined_functions.contains(&operand(2)?) => {
                missing_functions.insert(operand(2)?);
            }
            Some(Op::Function) => {
                missing_functions.remove(&operand(1)?);
                defined_functions.insert(operand(1)?);
            }
            _ => {}
        }
        match op {
            Some(Op::Name | Op::Decorate) => _ = missing_names.insert(operand(0)?),
            Some(Op::Line) => {}
            // Whatever the instruction, its result is one of the first two operands.
            _ => {
                for index in 0..operand_count.min(2) {
                    missing_names.remove(&operand(index)?);
                }
            }
        }
        position += 1 + operand_count;
        if op == Some(Op::FunctionEnd) && missing_functions.is_empty() && missing_names.is_empty() {
            return word(position - 1).map(|_| position * 4);
        }
    }
}
