//! The functions that lowered code may call, and the rules that rewrite other calls into them.

use crate::{ATOMICS, CALLEES, Device, Feature, Node, PATTERNS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Void,
    Integer(u32),
    Float(u32),
    V4i32,
    Pair,
    Ptr,
}

/// A `Native` or a `Builtin` record.
pub struct Callee {
    pub name: &'static str,
    /// For each overload, the result and then the operands.
    pub signatures: &'static [&'static [ValueType]],
    pub requires: &'static [Feature],
    pub unsigned: bool,
    pub convergent: bool,
}

impl Callee {
    /// `name` has no mangling and no type suffix.
    pub fn named(name: &str) -> Option<&'static Self> {
        CALLEES.iter().copied().find(|callee| callee.name == name)
    }

    pub fn is_intrinsic(&self) -> bool {
        self.name.starts_with("llvm.")
    }

    /// A built-in's mangled name. A pointer among the operands is in address space `space`.
    pub fn symbol(&self, signature: &[ValueType], space: u32) -> String {
        assert!(self.signatures.contains(&signature), "{} is not {signature:?}", self.name);
        let scalar = |ty| match (ty, self.unsigned) {
            (ValueType::Integer(bits), unsigned) => [["c", "s", "i", "l"], ["h", "t", "j", "m"]]
                [usize::from(unsigned)][bits.ilog2() as usize - 3],
            (ValueType::Float(bits), _) => ["Dh", "f", "d"][bits.ilog2() as usize - 4],
            _ => panic!("no built-in takes a {ty:?}"),
        };
        let operand = |&ty| match (ty, signature) {
            (ValueType::Ptr, [ValueType::Void, .., pointee] | [pointee, ..]) => {
                format!("PU3AS{space}{}", scalar(*pointee))
            }
            _ => scalar(ty).to_owned(),
        };
        let operands: String = signature[1..].iter().map(operand).collect();
        let operands = if operands.is_empty() { "v" } else { &operands };
        format!("_Z{}{}{operands}", self.name.len(), self.name)
    }
}

/// A `Pat` record.
pub struct Pattern {
    pub callee: &'static str,
    /// The two sides, for the documentation.
    pub source: &'static str,
    pub result: &'static str,
    pub max_warp_size: Option<u32>,
    /// One for each choice of types.
    pub rules: &'static [Rule],
}

pub struct Rule {
    pub operands: &'static [ValueType],
    pub requires: &'static [Feature],
    pub result: Expression,
}

pub struct Expression {
    pub ty: ValueType,
    pub term: Term,
}

pub enum Term {
    Operand(usize),
    Literal(f64),
    Node(Node, &'static [Expression]),
    Call(&'static Callee, &'static [Expression]),
}

pub struct AtomicPattern {
    pub operation: &'static str,
    pub ty: ValueType,
    pub instruction: &'static Callee,
    pub requires: &'static [Feature],
}

impl Device {
    /// What a call becomes. `signature` is its result and then its operands.
    pub fn rule(
        self,
        callee: &str,
        signature: &[ValueType],
        warp_size: u32,
    ) -> Option<&'static Expression> {
        let applies = |pattern: &&Pattern| {
            pattern.callee == callee && pattern.max_warp_size.is_none_or(|most| warp_size <= most)
        };
        let mut rules = PATTERNS.iter().filter(applies).flat_map(|pattern| pattern.rules);
        let rule = rules.find(|rule| {
            signature.split_first() == Some((&rule.result.ty, rule.operands))
                && self.missing(rule.requires).is_none()
        });
        rule.map(|rule| &rule.result)
    }

    /// The instruction for an atomic operation, or else the feature that would bring one.
    pub fn atomic(
        self,
        operation: &str,
        ty: ValueType,
    ) -> Result<&'static Callee, Option<Feature>> {
        let pattern = ATOMICS.iter().find(|it| it.operation == operation && it.ty == ty);
        let pattern = pattern.ok_or(None)?;
        self.missing(pattern.requires).map_or(Ok(pattern.instruction), |lacking| Err(Some(lacking)))
    }
}
