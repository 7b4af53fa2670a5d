//! A value of the kernel as a scalar or as vectors, whichever way it is held.

use hipspv_llvm::{Builder, Type, TypeKind, Value};

use super::Widener;
use crate::rewrite::aggregates::{from_leaves, leaves, member_types};
use crate::rewrite::lanes::{from_lanes, lanes};

/// The types of the numbers and pointers in a value, in order.
pub fn leaf_types(ty: Type) -> Vec<Type> {
    match ty.kind() {
        TypeKind::Vector(element, count) => vec![element; count as usize],
        TypeKind::Void => Vec::new(),
        _ if ty.is_aggregate() => member_types(ty).into_iter().flat_map(leaf_types).collect(),
        _ => vec![ty],
    }
}

pub fn take_apart(builder: &Builder, value: Value) -> Vec<Value> {
    leaves(builder, value).into_iter().flat_map(|leaf| lanes(builder, leaf)).collect()
}

pub fn put_together(builder: &Builder, ty: Type, mut numbers: &[Value]) -> Value {
    from_leaves(builder, ty, &mut |leaf| {
        let own =
            numbers.split_off(..leaf.lanes().unwrap_or(1) as usize).expect("there are enough");
        from_lanes(builder, leaf, own)
    })
}

impl Widener<'_> {
    pub fn set(&self, value: impl Into<Value>, parts: Vec<Value>) {
        self.parts.borrow_mut().insert(value.into(), parts);
    }

    /// A value that only one version of some code needed is gone after it.
    pub fn is_available(&self, value: Value) -> bool {
        value.as_instruction().is_none()
            || self.parts.borrow().contains_key(&value)
            || self.shapes.is_index_test(value)
    }

    /// The first lane of a value that has a line.
    pub fn first(&self, value: Value) -> Value {
        let is_own = value.as_instruction().is_some() || value.as_parameter().is_some();
        if is_own { self.parts.borrow()[&value][0] } else { value }
    }

    pub fn vectors(&self, value: Value) -> Vec<Value> {
        match self.shapes.line(value) {
            Some(line) if line.is_uniform() => {
                let numbers = take_apart(self.b, self.first(value));
                numbers.into_iter().map(|it| self.b.splat(it, self.lanes)).collect()
            }
            Some(_) => vec![self.vector_of_line(value)],
            None if self.shapes.is_index_test(value) => {
                self.arithmetic(value.as_instruction().expect("it is a comparison"))
            }
            None => self.parts.borrow()[&value].clone(),
        }
    }

    /// For a number or a pointer.
    pub fn vector(&self, value: Value) -> Value {
        self.vectors(value)[0]
    }

    /// A vector of integers, with `number` of each lane.
    pub fn constants(&self, ty: Type, number: impl Fn(u32) -> i64) -> Value {
        let numbers: Vec<Value> = (0..self.lanes).map(|lane| ty.const_int(number(lane))).collect();
        ty.vector(self.lanes).const_aggregate(&numbers)
    }

    /// The types of what a phi carries.
    pub fn carried_types(&self, phi: Value) -> Vec<Type> {
        let ty = phi.ty();
        match self.shapes.line(phi) {
            None => leaf_types(ty).into_iter().map(|it| it.vector(self.lanes)).collect(),
            Some(line) if line.is_guess() => {
                vec![ty, self.types.int(1), self.distance_type(ty).vector(self.lanes)]
            }
            Some(_) => vec![ty],
        }
    }

    pub fn carried(&self, phi: Value, incoming: Value) -> Vec<Value> {
        match self.shapes.line(phi) {
            None => self.vectors(incoming),
            Some(line) if line.is_guess() => {
                let miss = self.miss(incoming).unwrap_or(self.types.bool(false));
                vec![self.first(incoming), miss, self.distances(incoming)]
            }
            Some(_) => vec![self.first(incoming)],
        }
    }

    pub fn set_carried(&self, phi: Value, mut parts: Vec<Value>) {
        if self.shapes.line(phi).is_some_and(|line| line.is_guess()) {
            let guess = super::Guess { miss: parts[1], origin: phi, distances: Some(parts[2]) };
            self.guesses.borrow_mut().insert(phi, guess);
            parts.truncate(1);
        }
        self.set(phi, parts);
    }
}
