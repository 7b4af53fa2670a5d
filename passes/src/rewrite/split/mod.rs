//! Removes a family of illegal types from a module. A pass supplies the [`Rules`] of its family;
//! whatever is the same for every family is here.
//!
//! In registers, a value of an illegal type becomes a list of legal *parts*, and an aggregate that
//! holds one becomes the parts of its members. Blocks are visited with definitions before uses, and
//! phis are filled in last, so one visit to each instruction suffices and no glue is left behind.
//!
//! In memory, only sizes and offsets matter. Such a type gives way to a *storage type* of the same
//! size, indexing becomes byte arithmetic, and alignments are stated.

mod constants;
mod memory;
mod refusals;
mod signatures;
mod types;
mod values;

use hipspv_llvm::{Builder, Call, Function, Instruction, Kinds, Opcode, Type, Value};

use self::types::Types;
pub use self::values::Values;
use crate::Set;
use crate::lowering::Lowering;
use crate::rewrite::freezes;

/// A problem and its remedy.
pub type Refusal = (String, &'static str);

/// A *leaf* is a type that is no struct, and no array with elements.
pub trait Rules {
    fn is_illegal(&self, leaf: Type) -> bool;

    fn is_illegal_in_memory(&self, leaf: Type) -> bool {
        self.is_illegal(leaf)
    }

    /// Whether values of every aggregate type are illegal, as far as they are small enough to split.
    fn flattens_aggregates(&self) -> bool {
        false
    }

    /// Why no value may have this type.
    fn refuse_type(&self, _leaf: Type) -> Option<Refusal> {
        None
    }

    /// The types of an illegal leaf's parts.
    fn part_types(&self, leaf: Type) -> Vec<Type>;

    /// The parts of a constant of an illegal leaf type that is neither undefined nor an expression.
    fn constant_parts(&self, constant: Value) -> Vec<Value>;

    /// Covers every instruction for which [`Self::is_illegal_operation`] may hold.
    fn suspects(&self) -> Kinds {
        Kinds::NONE
    }

    /// Whether an instruction is illegal although its types are legal.
    fn is_illegal_operation(&self, _instruction: Instruction) -> bool {
        false
    }

    /// Runs first, on each illegal instruction, and may replace it by simpler ones of any type.
    fn simplify(&self, _instruction: Instruction) {}

    /// Whether [`Self::rewrite`] takes this call of an intrinsic.
    fn rewrites_intrinsic(&self, _call: Call) -> bool {
        false
    }

    /// Whether an instruction also has a type that another pass must remove first.
    fn must_wait(&self, _instruction: Instruction) -> bool {
        false
    }

    /// Builds the parts of an illegal instruction's result. Phis, returns, calls of definitions,
    /// operations on aggregates and choices between whole illegal values do not come here.
    fn rewrite(&self, values: &Values, builder: &Builder, instruction: Instruction) -> Vec<Value>;
}

/// False if something was refused, which leaves the illegal types in place.
pub fn run(lowering: &Lowering, rules: &dyn Rules) -> bool {
    let types = Types::new(lowering.module, rules);
    let suspects = lowering.module.find(rules.suspects()).into_iter();
    let operating: Set<Function> =
        suspects.filter(|&it| rules.is_illegal_operation(it)).map(Instruction::function).collect();
    if operating.is_empty() && !types.are_among(&lowering.module.mentions()) {
        return true;
    }
    let mut fine = true;
    for variable in lowering.module.variables() {
        if types.are_among(&variable.mentions()) {
            fine &= constants::retype_variable(lowering, &types, variable);
        }
    }
    let mut functions = lowering.module.functions();
    functions
        .retain(|function| operating.contains(function) || types.are_among(&function.mentions()));
    for &function in &functions {
        memory::retype_attributes(&types, function.parameter_count(), |at| function.attributes(at));
    }
    functions.retain(|function| !function.is_declaration());
    for &function in &functions {
        function.remove_unreachable_blocks();
        fine &= refusals::check_types(lowering, &types, function);
    }
    if !fine {
        return false;
    }
    for &function in &functions {
        prepare(&types, function);
        fine &= refusals::check_operations(lowering, &types, function);
    }
    if fine {
        values::rewrite(&types, functions);
    }
    fine
}

/// The steps that leave valid IR behind, and narrow down what the last has to handle.
fn prepare(types: &Types, function: Function) {
    let illegal = || -> Vec<Instruction> {
        function.instructions().filter(|&instruction| types.must_rewrite(instruction)).collect()
    };
    constants::expand_expressions(types, function);
    freezes::remove(
        illegal().into_iter().filter(|found| found.opcode() == Opcode::Freeze).collect(),
    );
    // Calls first: an intrinsic may expand into operations that need simplifying too.
    for calls in [true, false] {
        let chosen = illegal().into_iter().filter(|found| found.as_call().is_some() == calls);
        chosen.for_each(|instruction| types.rules.simplify(instruction));
    }
    for instruction in function.instructions().collect::<Vec<_>>() {
        memory::retype(types, instruction);
    }
    // The builder folds operations on addresses into new expressions.
    constants::expand_expressions(types, function);
}
