//! What a module holds, found in one walk and shared by all passes until one of them edits.
//!
//! Most passes have no work in most modules, and learn that here without touching the IR. The
//! [edits](crate::edits) that could add to an answer, or free a function, call [`forget`]. So ask
//! once, before a loop that edits: inside it, each question would walk the module again.

use std::cell::{OnceCell, RefCell};
use std::ops::BitOr;
use std::rc::Rc;

use crate::{Function, Global, Instruction, Module, Opcode, Type, Value, ffi};

/// Instructions of certain opcodes or traits, joined by `|`. Mirrored in `cpp/index.cpp`.
#[derive(Clone, Copy)]
pub struct Kinds(u128);

const FIRST_TRAIT: u32 = 96;

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << FIRST_TRAIT) - 1);
    pub const VOLATILE: Self = Self::with_trait(0);
    /// Fences too.
    pub const ATOMIC: Self = Self::with_trait(1);
    pub const DYNAMIC_ALLOCA: Self = Self::with_trait(2);
    /// The callee is no function, or has another type than the call gives it.
    pub const IRREGULAR_CALL: Self = Self::with_trait(3);
    pub const VARIADIC_CALL: Self = Self::with_trait(4);
    /// Has wrapping, exactness, in-bounds or fast-math flags.
    pub const FLAGS: Self = Self::with_trait(5);
    /// Has metadata besides a debug location.
    pub const METADATA: Self = Self::with_trait(6);
    /// An operand or the result is a `half`, or a vector of them.
    pub const HALF: Self = Self::with_trait(7);
    /// Likewise for `i1`, except as a comparison's result or a branch's condition.
    pub const BOOLEAN: Self = Self::with_trait(8);
    pub const VECTOR_OR_AGGREGATE: Self = Self::with_trait(9);
    /// An operand is a constant expression, or a constant aggregate that is not plain data.
    pub const COMPOSITE_CONSTANT: Self = Self::with_trait(10);
    /// An operand other than the callee is a function.
    pub const FUNCTION_ADDRESS: Self = Self::with_trait(11);

    /// The traits from `HALF` on, which cost more to find.
    const OF_OPERANDS: u128 = !(Self::HALF.0 - 1);

    const fn with_trait(number: u32) -> Self {
        Self(1 << (FIRST_TRAIT + number))
    }
}

impl From<Opcode> for Kinds {
    fn from(opcode: Opcode) -> Self {
        match opcode {
            Opcode::Other => Self(Self::ALL.0 & !Opcode::KNOWN),
            known => Self(1 << known.to_llvm() as u32),
        }
    }
}

impl<Other: Into<Self>> BitOr<Other> for Kinds {
    type Output = Self;

    fn bitor(self, other: Other) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<Other: Into<Kinds>> BitOr<Other> for Opcode {
    type Output = Kinds;

    fn bitor(self, other: Other) -> Kinds {
        Kinds::from(self) | other
    }
}

/// What functions and variables mention, each once, in order of appearance.
pub struct Mentions {
    /// The types of parameters, results, and the operands of instructions and expressions.
    pub of_values: Vec<Type>,
    /// The types allocated, indexed, loaded, stored, or carried by an attribute such as `byval`.
    pub in_memory: Vec<Type>,
    /// The [composite](Value::is_composite) constants, those inside others included.
    pub constants: Vec<Value>,
}

impl Mentions {
    fn of(globals: &[Global]) -> Self {
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        let outputs = lists.each_mut().map(ffi::output);
        unsafe { ffi::hipspvMentions(globals.as_ptr().cast(), globals.len(), &outputs) };
        Self {
            of_values: ffi::pointers(&lists[0], Type),
            in_memory: ffi::pointers(&lists[1], Type),
            constants: ffi::pointers(&lists[2], Value),
        }
    }

    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.of_values.iter().chain(&self.in_memory).copied()
    }
}

struct Index {
    module: Module,
    definitions: Vec<Function>,
    declarations: Vec<Function>,
    /// What all the definitions hold, and what each does: without the costly traits, and with.
    kinds: [OnceCell<(Kinds, Vec<Kinds>)>; 2],
    mentions: OnceCell<Rc<Mentions>>,
}

thread_local! {
    static INDEX: RefCell<Option<Rc<Index>>> = const { RefCell::new(None) };
}

pub fn forget() {
    INDEX.set(None);
}

impl Module {
    fn index(self) -> Rc<Index> {
        let list = || {
            let (mut defined, mut declared) = (Vec::new(), Vec::new());
            let outputs = (ffi::output(&mut defined), ffi::output(&mut declared));
            unsafe { ffi::hipspvListFunctions(self.0, outputs.0, outputs.1) };
            let [definitions, declarations] = [defined, declared]
                .map(|list| ffi::pointers(&list, |raw| Function(Global(Value(raw)))));
            let (kinds, mentions) = Default::default();
            Rc::new(Index { module: self, definitions, declarations, kinds, mentions })
        };
        INDEX.with_borrow_mut(|index| {
            index.take_if(|index| index.module != self);
            Rc::clone(index.get_or_insert_with(list))
        })
    }

    pub fn definitions(self) -> Vec<Function> {
        self.index().definitions.clone()
    }

    pub fn declarations(self) -> Vec<Function> {
        self.index().declarations.clone()
    }

    /// The definitions that have an instruction of these kinds, in order.
    pub fn functions_with(self, kinds: impl Into<Kinds>) -> Vec<Function> {
        let (index, wanted) = (self.index(), kinds.into().0);
        let is_full = wanted & Kinds::OF_OPERANDS != 0 || index.kinds[1].get().is_some();
        let sought = if is_full { !0 } else { !Kinds::OF_OPERANDS };
        let (all, each) = index.kinds[usize::from(is_full)].get_or_init(|| {
            let kinds_in = |it: &Function| Kinds(unsafe { ffi::hipspvKindsIn(it.raw(), sought) });
            let each: Vec<Kinds> = index.definitions.iter().map(kinds_in).collect();
            (each.iter().copied().fold(Kinds::NONE, BitOr::bitor), each)
        });
        if all.0 & wanted == 0 {
            return Vec::new();
        }
        let pairs = index.definitions.iter().zip(each);
        pairs.filter(|(_, held)| held.0 & wanted != 0).map(|(&function, _)| function).collect()
    }

    /// The instructions of these kinds, in order.
    pub fn find(self, kinds: impl Into<Kinds>) -> Vec<Instruction> {
        let kinds = kinds.into();
        find_in(&self.functions_with(kinds), kinds)
    }

    pub fn mentions(self) -> Rc<Mentions> {
        let index = self.index();
        Rc::clone(index.mentions.get_or_init(|| {
            let functions = index.definitions.iter().chain(&index.declarations).map(|it| **it);
            let variables = self.variables().into_iter().map(|variable| *variable);
            Rc::new(Mentions::of(&functions.chain(variables).collect::<Vec<_>>()))
        }))
    }
}

fn find_in(functions: &[Function], kinds: Kinds) -> Vec<Instruction> {
    let mut found = Vec::new();
    for function in functions {
        unsafe { ffi::hipspvFind(function.raw(), kinds.0, ffi::output(&mut found)) };
    }
    ffi::pointers(&found, |raw| Instruction(Value(raw)))
}

impl Function {
    /// The instructions of these kinds, in order, by a quick walk over this function alone.
    pub fn find(self, kinds: impl Into<Kinds>) -> Vec<Instruction> {
        find_in(&[self], kinds.into())
    }
}

impl Global {
    /// One quick walk over a function's body or a variable's initialiser.
    pub fn mentions(self) -> Mentions {
        assert!(self.as_function().is_some() || self.as_variable().is_some());
        Mentions::of(&[self])
    }
}
