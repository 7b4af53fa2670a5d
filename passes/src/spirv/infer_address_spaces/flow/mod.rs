//! Works out every pointer's [`Origin`], by raising origins until nothing changes.
//!
//! A function is looked at in one *instance* for each list of origins that it is called with. An
//! origin can rise only a few times and the instances are limited, so the time is linear.

mod instructions;

use std::collections::VecDeque;

use hipspv_llvm::{Call, Function, Module, Slot, Space, Type, TypeKind, Value};

use super::accesses::holds_generic;
use super::memory::{Memory, Site};
use super::origin::{Kinds, Origin};
use crate::{Map, Set};

/// The instances of a function that tell its arguments' objects apart. As many again tell only
/// address spaces apart, and any further calls share one.
const MAX_INSTANCES: usize = 16;

pub struct Instance {
    pub function: Function,
    pub result: Origin,
    pub callees: Map<Call, usize>,
    callers: Set<Site>,
    values: Map<Value, Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    origin: Origin,
    /// Most values are settled before their first use, and then no user need be told.
    was_read: bool,
}

enum Task {
    Sweep(usize),
    Visit(Site),
    TellUsers(usize, Value),
}

pub struct Flow {
    module: Module,
    pub memory: Memory,
    pub instances: Vec<Instance>,
    /// The instances that are entered from outside, and so keep their signatures.
    pub roots: Vec<usize>,
    by_arguments: Map<Function, Map<Vec<Origin>, usize>>,
    shared_variables: Map<Value, Origin>,
    holds_pointers: Map<Type, bool>,
    tasks: VecDeque<Task>,
    /// These wait until nothing else is left, so that few instances are made for half-known
    /// arguments. The last one goes first.
    calls: Vec<(usize, Call)>,
}

/// The helper whose signature may change along with this call.
pub fn helper_of(call: Call) -> Option<Function> {
    call.called_function().filter(|callee| {
        let ty = callee.value_type();
        !callee.is_declaration()
            && !callee.is_kernel()
            && !ty.is_variadic()
            && ty == call.function_type()
    })
}

fn is_entered_from_outside(function: Function) -> bool {
    let calls = function.call_sites();
    !function.is_local()
        || calls.is_empty()
        || calls.len() != function.users().len()
        || calls.into_iter().any(|call| helper_of(call).is_none())
}

impl Flow {
    pub fn solve(module: Module, functions: &[Function]) -> Self {
        let mut flow = Self {
            module,
            memory: Memory::default(),
            instances: Vec::new(),
            roots: Vec::new(),
            by_arguments: Map::default(),
            shared_variables: Map::default(),
            holds_pointers: Map::default(),
            tasks: VecDeque::new(),
            calls: Vec::new(),
        };
        for &function in functions.iter().filter(|&&function| is_entered_from_outside(function)) {
            flow.add_root(function);
        }
        // What is left only calls itself.
        for &function in functions {
            if !flow.by_arguments.contains_key(&function) {
                flow.add_root(function);
            }
        }
        flow
    }

    /// The final answer for a generic pointer.
    pub fn kinds(&self, instance: usize, value: Value) -> Kinds {
        self.memory.resolve(self.unresolved(instance, value))
    }

    pub fn unresolved(&self, instance: usize, value: Value) -> Kinds {
        let node = self.instances[instance].values.get(&value);
        node.map_or(Kinds::default(), |node| node.origin.kinds)
    }

    fn add_instance(&mut self, function: Function) -> usize {
        let (callees, callers, values) = Default::default();
        let result = Origin::default();
        self.instances.push(Instance { function, result, callees, callers, values });
        self.tasks.push_back(Task::Sweep(self.instances.len() - 1));
        self.instances.len() - 1
    }

    fn add_root(&mut self, function: Function) {
        let root = self.add_instance(function);
        self.roots.push(root);
        self.by_arguments.entry(function).or_default();
        self.instances[root].result = Kinds::FOREIGN.into();
        self.memory.current = None;
        for (index, parameter) in function.parameters().into_iter().enumerate() {
            let origin = if !function.is_kernel() {
                if !function.is_local() || function.has_uses() {
                    self.memory.expose(Kinds::FOREIGN.into());
                }
                Kinds::FOREIGN.into()
            } else if function.attributes(Slot::Parameter(index)).has("byval") {
                self.memory.add_object(Kinds::PRIVATE, Kinds::GLOBAL)
            } else {
                // The host has no other addresses.
                Kinds::GLOBAL.into()
            };
            self.raise(root, parameter, origin);
        }
        self.settle();
    }

    fn settle(&mut self) {
        loop {
            if let Some(task) = self.tasks.pop_front() {
                self.perform(task);
            } else if let Some(readers) = self.memory.take_stale_readers() {
                self.tasks.extend(readers.into_iter().map(Task::Visit));
            } else if let Some((caller, call)) = self.calls.pop() {
                self.enter(caller, call);
            } else {
                return;
            }
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Sweep(instance) => {
                let (function, waiting) = (self.instances[instance].function, self.calls.len());
                function.instructions().for_each(|instruction| self.visit((instance, instruction)));
                self.calls[waiting..].reverse();
            }
            Task::Visit(site) => self.visit(site),
            Task::TellUsers(instance, value) => {
                for user in value.users().into_iter().filter_map(Value::as_instruction) {
                    // A phi may have thousands of other operands.
                    if user.as_phi().is_some() {
                        self.memory.current = Some(user);
                        let origin = self.origin(instance, value);
                        self.raise(instance, user.value(), origin);
                    } else {
                        self.visit((instance, user));
                    }
                }
            }
        }
    }

    /// Binds a call to the instance that suits its arguments.
    fn enter(&mut self, caller: usize, call: Call) {
        self.memory.current = Some(*call);
        let helper = helper_of(call).expect("only calls of helpers wait");
        let origins: Vec<Origin> =
            call.arguments().into_iter().map(|argument| self.passed(caller, argument)).collect();
        let known = self.by_arguments.entry(helper).or_default();
        let spaces: Vec<Origin> = origins.iter().map(|origin| origin.kinds.into()).collect();
        let key = if known.len() < MAX_INSTANCES || known.contains_key(&origins) {
            origins.clone()
        } else if known.len() < 2 * MAX_INSTANCES || known.contains_key(&spaces) {
            spaces
        } else {
            Vec::new()
        };
        let callee = known.get(&key).copied().unwrap_or_else(|| self.add_instance(helper));
        self.by_arguments[&helper].insert(key, callee);
        for (index, origin) in origins.into_iter().enumerate() {
            // The copy is taken for the original, which only adds to what that may hold.
            let parameter = helper.parameter(index);
            self.raise(callee, parameter, origin);
            let is_generic = parameter.ty().space() == Some(Space::GENERIC);
            if is_generic && helper.attributes(Slot::Parameter(index)).has("byval") {
                self.raise(callee, parameter, Kinds::FOREIGN.into());
            }
        }
        self.instances[caller].callees.insert(call, callee);
        self.instances[callee].callers.insert((caller, *call));
        self.raise(caller, call.value(), self.instances[callee].result);
    }

    fn leave(&mut self, instance: usize, returned: Value) {
        let (old, returned) = (self.instances[instance].result, self.passed(instance, returned));
        let new = self.memory.join(old, returned);
        if new != old {
            self.instances[instance].result = new;
            for (caller, call) in self.instances[instance].callers.clone() {
                self.raise(caller, call.value(), new);
            }
        }
    }

    /// Integers are not followed between functions, where they would only multiply instances.
    fn passed(&mut self, instance: usize, value: Value) -> Origin {
        let origin = self.origin(instance, value);
        if value.ty().space().is_some() {
            return origin;
        }
        self.memory.expose(origin);
        Kinds::UNFOLLOWED.into()
    }

    fn origin(&mut self, instance: usize, value: Value) -> Origin {
        if !is_word(value.ty()) {
            return Kinds::UNFOLLOWED.into();
        }
        if value.is_constant() {
            return self.origin_of_constant(value);
        }
        let node = self.instances[instance].values.entry(value).or_default();
        node.was_read = true;
        node.origin
    }

    fn origin_of_constant(&mut self, constant: Value) -> Origin {
        let is_small = constant.as_i64().is_some_and(|number| number.unsigned_abs() < 1 << 32);
        match (constant.as_variable(), constant.ty().space()) {
            _ if constant.is_undefined() => Origin::default(),
            _ if is_small || constant.is_zero() => Kinds::NUMBER.into(),
            (Some(variable), Some(Space::LOCAL)) => {
                if !self.shared_variables.contains_key(&constant) {
                    let origin = self.allocate(Kinds::LOCAL, variable.value_type());
                    self.shared_variables.insert(constant, origin);
                }
                self.shared_variables[&constant]
            }
            (_, space) => Kinds::of(space.unwrap_or(Space::GLOBAL)).into(),
        }
    }

    fn allocate(&mut self, kinds: Kinds, ty: Type) -> Origin {
        match *self.holds_pointers.entry(ty).or_insert_with(|| holds_generic([ty])) {
            true => self.memory.add_object(kinds, Kinds::default()),
            false => kinds.into(),
        }
    }

    fn raise(&mut self, instance: usize, value: Value, mut origin: Origin) {
        let ty = value.ty();
        if !is_word(ty) {
            return;
        }
        let stated = ty.space().filter(|&space| space != Space::GENERIC);
        if let Some(space) = stated.filter(|_| origin.kinds.is_address()) {
            origin.kinds = origin.kinds.only(Kinds::NUMBER) | Kinds::of(space);
        }
        let node = self.instances[instance].values.entry(value).or_default();
        let new = self.memory.join(node.origin, origin);
        if std::mem::replace(&mut node.origin, new) != new && node.was_read {
            self.tasks.push_back(Task::TellUsers(instance, value));
        }
    }
}

/// Whether values of the type are followed. Optimised code moves pointers as 64-bit integers too.
fn is_word(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Pointer(_) | TypeKind::Integer(64))
}
