//! Writes the versions of functions. Pointers change their types in place, in any order; then each
//! operand is cast to what its user needs, which mostly leaves no cast at all.

use hipspv_llvm::{Builder, Call, Function, Instruction, Linkage, Opcode, Space, Type, Value};

use super::accesses::{self, generic_accesses, is_generic};
use super::flow::helper_of;
use super::plan::{Verdict, Version, generic_values};
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::{Map, Set};

pub fn apply(versions: Vec<Version>) {
    // The original goes to the root if there is one, and else to the first version.
    let mut taken: Set<Function> =
        versions.iter().filter(|it| it.is_root).map(|it| it.function).collect();
    let mut copy_for = |version: &Version| {
        if version.is_root || taken.insert(version.function) {
            return version.function;
        }
        let copy = version.function.duplicate();
        copy.set_linkage(Linkage::Internal);
        copy
    };
    let mut bodies: Vec<Body> = versions.iter().map(|it| Body::new(copy_for(it), it)).collect();
    for (body, version) in bodies.iter_mut().zip(&versions).filter(|(_, it)| !it.is_root) {
        body.change_signature(version.result);
    }
    let functions: Vec<Function> = bodies.iter().map(|body| body.function).collect();
    bodies.into_iter().for_each(|body| body.rewrite(&functions));
}

struct Body {
    function: Function,
    /// For the values that were generic.
    verdicts: Map<Value, Verdict>,
    callees: Map<Call, usize>,
    /// The instructions that had a generic operand, and the indices of those that they access.
    users: Vec<(Instruction, smallvec::SmallVec<[usize; 2]>)>,
    casts: Map<(Value, Space), Value>,
}

impl Body {
    fn new(function: Function, version: &Version) -> Self {
        let verdicts: Map<_, _> = generic_values(function).zip(version.verdicts.clone()).collect();
        let calls = function.calls().filter(|&call| helper_of(call).is_some());
        let callees: Map<_, _> =
            version.callees.iter().zip(calls).map(|(&i, it)| (it, i)).collect();
        let is_affected = |&instruction: &Instruction| {
            verdicts.contains_key(&*instruction)
                || instruction.operands().iter().any(|operand| is_generic(operand.ty()))
                || instruction.as_call().is_some_and(|call| callees.contains_key(&call))
        };
        let users = function.instructions().filter(is_affected);
        let users = users.map(|user| (user, generic_accesses(user))).collect();
        Self { function, verdicts, callees, users, casts: Map::default() }
    }

    fn pointer(&self, space: Space) -> Type {
        self.function.context().pointer(space)
    }

    fn change_signature(&mut self, result: Space) {
        let (old, parameters) = (self.function, self.function.parameters());
        let fitting = |value: &Value| self.verdicts.get(value).map(|it| self.pointer(it.fits));
        let types: Vec<Type> = parameters.iter().map(|it| fitting(it).unwrap_or(it.ty())).collect();
        let result =
            if is_generic(old.return_type()) { self.pointer(result) } else { old.return_type() };
        if result.function(&types) == old.value_type() {
            return;
        }
        parameters.iter().zip(&types).for_each(|(parameter, &ty)| parameter.set_pointer_type(ty));
        let kept: Vec<Parameter> = Parameter::all_kept(old).collect();
        let new = SignatureChange::begin_with_result(old, &kept, result).finish();
        accesses::drop_outdated_attributes(|slot| new.attributes(slot), result, types.into_iter());
        for (old, new) in parameters.iter().zip(new.parameters()) {
            if let Some(verdict) = self.verdicts.swap_remove(old) {
                self.verdicts.insert(new, verdict);
            }
        }
        self.function = new;
    }

    fn rewrite(mut self, functions: &[Function]) {
        for (&value, verdict) in &self.verdicts {
            let keeps_bits = verdict.fits == Space::GLOBAL;
            match value.operator() {
                Some(Opcode::Load | Opcode::IntToPtr) if !keeps_bits => {}
                Some(Opcode::Load | Opcode::IntToPtr | Opcode::AddrSpaceCast)
                | Some(Opcode::GetElementPtr | Opcode::Phi | Opcode::Select) => {
                    value.set_pointer_type(self.pointer(verdict.fits));
                }
                _ => {}
            }
        }
        for (call, &version) in &self.callees {
            call.set_pointer_type(functions[version].return_type());
        }
        let users = std::mem::take(&mut self.users);
        let helper = |body: &Self, user: Instruction| {
            user.as_call().and_then(|call| Some((call, functions[*body.callees.get(&call)?])))
        };
        for (user, accessed) in &users {
            self.cast_operands(*user, accessed, helper(&self, *user).map(|(_, helper)| helper));
        }
        for (user, accessed) in users {
            match helper(&self, user) {
                Some((call, helper)) => redirect(call, helper),
                None if user.opcode() == Opcode::AddrSpaceCast => settle_cast(user),
                None if !accessed.is_empty() => drop(accesses::match_callee(user)),
                None => {}
            }
        }
    }

    /// `None` for a value that never was generic.
    fn verdict(&self, value: Value) -> Option<Verdict> {
        let is_null = || value.is_constant() && is_generic(value.ty());
        let global = Verdict { reaches: Space::GLOBAL, fits: Space::GLOBAL };
        self.verdicts.get(&value).copied().or_else(|| is_null().then_some(global))
    }

    fn cast_operands(&mut self, user: Instruction, accessed: &[usize], helper: Option<Function>) {
        let operands = user.operands();
        let verdicts: Vec<_> = operands.iter().map(|&operand| self.verdict(operand)).collect();
        for (index, (operand, verdict)) in operands.into_iter().zip(&verdicts).enumerate() {
            let Some(Verdict { reaches, fits }) = *verdict else { continue };
            let wanted = match (user.opcode(), helper) {
                _ if accessed.contains(&index) => Some(reaches),
                (_, Some(helper)) => helper.parameter(index).ty().space(),
                (Opcode::GetElementPtr | Opcode::Phi | Opcode::Select, _) => user.ty().space(),
                (Opcode::Ret, _) => self.function.return_type().space(),
                (Opcode::AddrSpaceCast, _) => operand.ty().space(),
                (Opcode::Store | Opcode::PtrToInt, _) if fits == Space::GLOBAL => Some(fits),
                (Opcode::ICmp, _) if verdicts[0] == verdicts[1] => Some(fits),
                _ => None,
            };
            user.set_operand(index, self.cast(operand, wanted.unwrap_or(Space::GENERIC)));
        }
    }

    fn cast(&mut self, pointer: Value, space: Space) -> Value {
        let ty = self.pointer(space);
        if pointer.ty() == ty {
            return pointer;
        }
        if pointer.is_constant() {
            return if pointer.is_undefined() { ty.poison() } else { ty.zero() };
        }
        *self.casts.entry((pointer, space)).or_insert_with(|| {
            let builder = match pointer.as_instruction() {
                Some(definition) => Builder::after(definition),
                None => Builder::at_entry(self.function),
            };
            builder.to_space(builder.to_space(pointer, Space::GENERIC), space)
        })
    }
}

fn redirect(call: Call, helper: Function) {
    if call.function_type() == helper.value_type() {
        return call.set_callee(helper);
    }
    accesses::take_place_of(Builder::before(*call).call(helper, &call.arguments()), call);
}

fn settle_cast(cast: Instruction) {
    let source = cast.operand(0);
    if source.ty() == cast.ty() {
        cast.replace_uses_with(source);
        cast.erase();
    } else if !is_generic(source.ty()) && !is_generic(cast.ty()) {
        cast.set_operand(0, Builder::before(cast).to_space(source, Space::GENERIC));
    }
}
