//! How each value differs between the lanes of a warp.

use hipspv_abi::native::{Fit, Form};
use hipspv_llvm::{Function, Instruction, Opcode, Value};

use super::flow::Flow;
use super::line::{Line, MAX_ZEROS};
use super::rules::{self, Check};
use crate::cpu::forms;
use crate::cpu::order::{Node, Order};
use crate::{Map, Set};

pub struct Shapes {
    pub lanes: u32,
    pub flow: Flow,
    /// `None` for a value that varies freely.
    lines: Map<Value, Option<(Line, Check)>>,
    /// The numbers that depend only on the lane, and so are constant vectors.
    fixed: Set<Value>,
}

impl Shapes {
    pub fn of(function: Function, order: &Order, form: Form) -> Self {
        let (lines, fixed) = Default::default();
        let mut shapes = Self { lanes: form.lanes, flow: Flow::new(order), lines, fixed };
        for (index, parameter) in function.parameters().into_iter().enumerate() {
            let is_multiple =
                index == forms::INDICES[0] || (index == forms::WIDTH && form.fit == Fit::WholeRows);
            let zeros = if is_multiple { form.lanes.ilog2() } else { 0 };
            shapes.lines.insert(parameter, Some((Line::uniform(zeros), Check::None)));
        }
        while shapes.sweep(order) {}
        shapes
    }

    /// Says whether another is needed.
    fn sweep(&mut self, order: &Order) -> bool {
        let mut has_changed = false;
        for (place, node) in order.nodes() {
            if !self.flow.is_reached(place) {
                continue;
            }
            let mut parts_lanes = false;
            if let Node::Block(block) = node {
                for instruction in block.instructions() {
                    let is_fixed = rules::is_fixed(self, instruction);
                    has_changed |= match is_fixed {
                        true => self.fixed.insert(instruction.value()),
                        false => self.fixed.swap_remove(&instruction.value()),
                    };
                    let shape = match instruction.opcode() {
                        Opcode::Phi if self.flow.is_join(place) => None,
                        Opcode::Phi => self.of_phi(instruction).map(|line| (line, Check::None)),
                        _ => rules::apply(self, instruction)
                            .filter(|it| !(is_fixed && it.0.is_guess())),
                    };
                    has_changed |= self.lines.insert(instruction.value(), shape) != Some(shape);
                }
                let condition = block.terminator().and_then(Instruction::condition);
                parts_lanes = condition.is_some_and(|it| !self.is_uniform(it));
            }
            has_changed |= self.flow.step(order, place, parts_lanes);
        }
        has_changed
    }

    /// It takes in what it was before, so that shapes only ever lose precision.
    fn of_phi(&self, phi: Instruction) -> Option<Line> {
        let is_known = |it: &Value| it.as_instruction().is_none() || self.lines.contains_key(it);
        let sources = phi.operands().into_iter().chain([phi.value()]).filter(is_known);
        let line = sources.map(|it| self.line(it)).reduce(|a, b| a?.or(b?))??;
        Some(Line { doubt: line.doubt.min(1), ..line })
    }

    pub fn line(&self, value: Value) -> Option<Line> {
        match self.lines.get(&value) {
            Some(shape) => shape.map(|it| it.0),
            None => Some(Line::uniform(
                value.as_u64().map_or(0, |it| it.trailing_zeros().min(MAX_ZEROS)),
            )),
        }
    }

    pub fn check(&self, instruction: Instruction) -> Check {
        self.lines[&instruction.value()].map_or(Check::None, |it| it.1)
    }

    pub fn is_uniform(&self, value: Value) -> bool {
        self.line(value).is_some_and(Line::is_uniform)
    }

    /// Whether it compares two lines, and so can be computed anywhere and often from two lanes.
    pub fn is_index_test(&self, value: Value) -> bool {
        value.as_instruction().is_some_and(|it| it.opcode() == Opcode::ICmp)
            && !self.is_uniform(value)
            && value.operands().iter().all(|&it| self.line(it).is_some())
    }

    /// Whether an integer's line stays within its range in all active lanes, as far as the flags of
    /// the arithmetic that made it show. Its first lane can then be computed in more bits.
    pub fn stays_in_range(&self, value: Value, is_signed: bool) -> bool {
        const MAX_DEPTH: u32 = 5;
        self.in_range_within(value, is_signed, MAX_DEPTH)
    }

    fn in_range_within(&self, value: Value, is_signed: bool, depth: u32) -> bool {
        use Opcode::{Add, Mul, Or, Shl, Sub};
        let line = self.line(value).filter(|it| !it.is_guess());
        let Some((line, width)) = line.zip(value.ty().int_width()) else { return false };
        let is_linear = |it: Instruction| {
            matches!(it.opcode(), Add | Sub | Mul | Shl | Or)
                && it.cannot_wrap(is_signed)
                && it.operands().iter().all(|&it| self.in_range_within(it, is_signed, depth - 1))
        };
        // Offsets this small were not cut short as they were multiplied.
        let is_small = width == 32 && line.offsets.span() < 1 << 15;
        let has_small_factor = value.operator() != Some(Mul) && value.operator() != Some(Shl)
            || value
                .operand(1)
                .as_u64()
                .is_some_and(|it| it < if value.operator() == Some(Shl) { 15 } else { 1 << 15 });
        line.cannot_wrap(width)
            || (depth > 0
                && is_small
                && has_small_factor
                && value.as_instruction().is_some_and(is_linear))
    }

    pub fn is_fixed(&self, value: Value) -> bool {
        value.as_u64().is_some() || self.fixed.contains(&value)
    }
}
