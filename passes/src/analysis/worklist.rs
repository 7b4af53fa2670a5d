//! Growing a set until nothing is new, without recursion.

use std::hash::Hash;
use std::ops::Deref;

use crate::Set;

/// `roots`, and everything that `next` leads to, in order of discovery.
pub fn closure<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    mut next: impl FnMut(T) -> Next,
) -> Set<T> {
    let mut found = Worklist::from_iter(roots);
    while let Some(item) = found.visit() {
        found.extend(next(item));
    }
    found.all
}

/// A set that hands out each member once, for walks that do more than [`closure`].
pub struct Worklist<T> {
    all: Set<T>,
    visited: usize,
}

impl<T: Copy + Eq + Hash> Worklist<T> {
    pub fn add(&mut self, item: T) {
        self.all.insert(item);
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.all.extend(items);
    }

    /// The oldest member that has not been handed out.
    pub fn visit(&mut self) -> Option<T> {
        self.all.get_index(self.visited).copied().inspect(|_| self.visited += 1)
    }
}

impl<T> Default for Worklist<T> {
    fn default() -> Self {
        Self { all: Set::default(), visited: 0 }
    }
}

impl<T: Eq + Hash> FromIterator<T> for Worklist<T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self { all: items.into_iter().collect(), visited: 0 }
    }
}

impl<T> Deref for Worklist<T> {
    type Target = Set<T>;

    fn deref(&self) -> &Set<T> {
        &self.all
    }
}
