//! Sets a specialisation constant in the module itself, which takes no support from the driver.

use super::instructions::{HEADER_WORDS, walk};
use crate::error::Result;
use spirv::{Decoration, Op};
use std::collections::HashSet;

const SPEC_ID: u32 = Decoration::SpecId as u32;

/// Gives `value` to each 32-bit constant that has this number.
pub fn specialize(module: &mut [u32], number: u32, value: u32) -> Result {
    let (mut ids, mut places, mut end) = (HashSet::new(), Vec::new(), HEADER_WORDS);
    walk(module, |instruction, _| {
        end += 1 + instruction.operands.len();
        match (instruction.op, instruction.operands) {
            (Some(Op::Decorate), &[id, SPEC_ID, found]) if found == number => _ = ids.insert(id),
            (Some(Op::SpecConstant), &[_, id, _]) if ids.contains(&id) => places.push(end - 1),
            _ => {}
        }
        Ok(())
    })?;
    places.into_iter().for_each(|place| module[place] = value);
    Ok(())
}
