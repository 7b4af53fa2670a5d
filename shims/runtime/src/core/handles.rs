//! Objects that C code refers to by an opaque handle.

use crate::error::{Code, Result};
use crate::sync::{read, write};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock};

/// A pointer to C, but never dereferenced, so that a stale or wild one is only an error.
pub type Handle = usize;

/// A handle that nothing of any type has had before.
pub fn unused() -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(0x1000);
    NEXT.fetch_add(16, Ordering::Relaxed)
}

pub struct Handles<T>(RwLock<BTreeMap<Handle, Arc<T>>>);

impl<T> Handles<T> {
    pub const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    pub fn add(&self, object: impl Into<Arc<T>>) -> Handle {
        let handle = unused();
        self.insert(handle, object);
        handle
    }

    pub fn insert(&self, handle: Handle, object: impl Into<Arc<T>>) {
        write(&self.0).insert(handle, object.into());
    }

    pub fn get(&self, handle: Handle) -> Result<Arc<T>> {
        read(&self.0).get(&handle).cloned().ok_or(Code::InvalidHandle.into())
    }

    pub fn remove(&self, handle: Handle) -> Result<Arc<T>> {
        write(&self.0).remove(&handle).ok_or(Code::InvalidHandle.into())
    }

    pub fn remove_where(&self, doomed: impl Fn(&T) -> bool) {
        write(&self.0).retain(|_, object| !doomed(object));
    }

    pub fn all(&self) -> Vec<Arc<T>> {
        read(&self.0).values().cloned().collect()
    }
}
