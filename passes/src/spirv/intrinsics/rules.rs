//! Builds the result of a `Pat` rule.

use hipspv_llvm::{Builder, FloatPredicate, Opcode, Value};
use hipspv_target::{Expression, Node, Term, ValueType};

use crate::Map;
use crate::rewrite::aggregates::from_members;
use crate::rewrite::calls::{call, concrete};
use crate::rewrite::lanes::from_lanes;

pub fn build(builder: &Builder, expression: &Expression, operands: &[Value]) -> Value {
    Evaluation { builder, operands, calls: Map::default() }.value(expression)
}

struct Evaluation<'a> {
    builder: &'a Builder,
    operands: &'a [Value],
    /// A rule may mention a call twice, and drivers do not merge calls to built-ins.
    calls: Map<(&'static str, Vec<Value>), Value>,
}

impl Evaluation<'_> {
    fn value(&mut self, expression: &Expression) -> Value {
        let builder = self.builder;
        let ty = || concrete(builder.context(), expression.ty);
        match expression.term {
            Term::Operand(index) => self.operands[index],
            Term::Literal(number) if ty().is_floating() => ty().const_float(number),
            Term::Literal(number) => ty().const_int(number as i64),
            Term::Node(node, operands) => {
                instruction(builder, node, expression.ty, &self.values(operands))
            }
            Term::Call(callee, operands) => {
                let operands = self.values(operands);
                let made = self.calls.entry((callee.name, operands.clone()));
                *made.or_insert_with(|| call(builder, callee, ty(), &operands))
            }
        }
    }

    fn values(&mut self, expressions: &[Expression]) -> Vec<Value> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }
}

fn instruction(builder: &Builder, node: Node, result: ValueType, operands: &[Value]) -> Value {
    let ty = || concrete(builder.context(), result);
    let binary = |opcode| builder.binary(opcode, operands[0], operands[1]);
    let fcmp = |predicate| builder.fcmp(predicate, operands[0], operands[1]);
    match node {
        Node::Add => binary(Opcode::Add),
        Node::Sub => binary(Opcode::Sub),
        Node::Shl => binary(Opcode::Shl),
        Node::And => binary(Opcode::And),
        Node::Or => binary(Opcode::Or),
        Node::Xor => binary(Opcode::Xor),
        Node::Fadd => binary(Opcode::FAdd),
        Node::Fsub => binary(Opcode::FSub),
        Node::IcmpEq => builder.eq(operands[0], operands[1]),
        Node::IcmpNe => builder.ne(operands[0], operands[1]),
        Node::IcmpUlt => builder.ult(operands[0], operands[1]),
        Node::FcmpOeq => fcmp(FloatPredicate::OEQ),
        Node::FcmpOne => fcmp(FloatPredicate::ONE),
        Node::FcmpOlt => fcmp(FloatPredicate::OLT),
        Node::FcmpUno => fcmp(FloatPredicate::UNO),
        Node::Select => builder.select(operands[0], operands[1], operands[2]),
        Node::Fptosi => builder.cast(Opcode::FPToSI, operands[0], ty()),
        Node::SextOrTrunc => builder.resize_signed(operands[0], ty()),
        Node::MakeVector => from_lanes(builder, ty(), operands),
        Node::MakePair => {
            let pair = builder.context().structure(&[operands[0].ty(), operands[1].ty()], false);
            from_members(builder, pair, operands)
        }
    }
}
