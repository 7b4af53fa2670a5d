//! Sets a specialisation constant in the module itself, which takes no support from the driver.

use super::instructions::{HEADER_WORDS, walk};
use crate::error::Result;
use spirv::{Decoration, Op};
use std::collections::HashSet;

const SPEC_ID: u32 = Decoration::SpecId as u32;

/// Gives `value` to each Boolean constant that has this number. Returns whether there is one.
pub fn specialize(module: &mut [u32], number: u32, value: bool) -> Result<bool> {
    let (mut ids, mut places, mut start) = (HashSet::new(), Vec::new(), HEADER_WORDS);
    walk(module, |instruction, _| {
        match (instruction.op, instruction.operands) {
            (Some(Op::Decorate), &[id, SPEC_ID, found]) if found == number => _ = ids.insert(id),
            (Some(Op::SpecConstantTrue | Op::SpecConstantFalse), [_, id]) if ids.contains(id) => {
                places.push(start);
            }
            _ => {}
        }
        start += 1 + instruction.operands.len();
        Ok(())
    })?;
    let op = if value { Op::SpecConstantTrue } else { Op::SpecConstantFalse };
    places.iter().for_each(|&place| module[place] = 3 << 16 | op as u32);
    Ok(!places.is_empty())
}
