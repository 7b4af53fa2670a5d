//! PoCL notes the sizes of a kernel's shared variables before it inlines, and lists the variables
//! afterwards. If inlining has removed the last use of one, each that follows gets the size of
//! another, and they overlap. A use in the kernel's own body prevents that.

use hipspv_llvm::{Function, Module, Space, Value};

use super::callees;
use crate::analysis::call_graph::with_callers;
use crate::analysis::uses::instruction_users;
use crate::analysis::worklist::closure;
use crate::{Map, Set};

pub struct SharedVariables {
    named_by: Map<Function, Set<Value>>,
    /// The functions that name one, or call such a function.
    users: Set<Function>,
}

impl SharedVariables {
    pub fn of(module: Module) -> Self {
        let mut named_by: Map<Function, Set<Value>> = Map::default();
        for variable in module.variables().into_iter().filter(|it| it.space() == Space::LOCAL) {
            for user in instruction_users([variable.value()]) {
                named_by.entry(user.function()).or_default().insert(variable.value());
            }
        }
        Self { users: with_callers(named_by.keys().copied()), named_by }
    }

    /// Whether `function` is a kernel that inlining may leave with fewer of them.
    pub fn may_go(&self, function: Function) -> bool {
        function.is_kernel()
            && self.users.contains(&function)
            && callees(function).any(|callee| !callee.is_declaration())
    }

    pub fn to_keep_in(&self, function: Function) -> Vec<Value> {
        let roots = self.may_go(function).then_some(function);
        let reached = closure(roots, |caller| callees(caller).filter(|it| self.users.contains(it)));
        let named = reached.iter().filter_map(|it| self.named_by.get(it)).flatten();
        named.copied().collect::<Set<_>>().into_iter().collect()
    }
}
