//! Contexts. Each names a device, and one that the program created owns the memory allocated in it.

use crate::core::device::Device;
use crate::core::handles::{Handle, Handles};
use crate::core::memory::MemoryKind;
use crate::core::runtime::runtime;
use crate::error::{Code, Result};
use crate::sync::lock;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// A primary context's handle is its device's number and this, below those of all other objects.
const FIRST_PRIMARY: Handle = 0x10;

struct Context {
    device: &'static Device,
    /// By address, with its ID, since the program may have freed it.
    memory: Mutex<BTreeMap<usize, u64>>,
}

static CREATED: Handles<Context> = Handles::new();

/// The thread's contexts, the current one last. Static destructors find none.
fn with_stack<T: Default>(act: impl FnOnce(&mut Vec<Handle>) -> T) -> T {
    thread_local!(static STACK: RefCell<Vec<Handle>> = const { RefCell::new(Vec::new()) });
    STACK.try_with(|stack| act(&mut stack.borrow_mut())).unwrap_or_default()
}

pub fn primary(device: &Device) -> Handle {
    FIRST_PRIMARY + device.index
}

pub fn device_of(context: Handle) -> Result<&'static Device> {
    let primary = runtime()?.devices.get(context.wrapping_sub(FIRST_PRIMARY));
    primary.or_else(|| Some(CREATED.get(context).ok()?.device)).ok_or(Code::InvalidContext.into())
}

/// Null if there is none.
pub fn current() -> Handle {
    with_stack(|stack| stack.last().copied()).unwrap_or(0)
}

pub fn create(device: &'static Device) -> Result<Handle> {
    let context = CREATED.add(Context { device, memory: Mutex::default() });
    push(context).map(|()| context)
}

pub fn push(context: Handle) -> Result {
    runtime()?.select_device(device_of(context)?);
    with_stack(|stack| stack.push(context));
    Ok(())
}

pub fn pop() -> Result<Handle> {
    let popped = with_stack(Vec::pop).ok_or(Code::InvalidContext)?;
    if let Ok(device) = device_of(current()) {
        runtime()?.select_device(device);
    }
    Ok(popped)
}

pub fn set_current(context: Handle) -> Result {
    if context != 0 {
        device_of(context)?;
    }
    let _ = pop();
    if context == 0 { Ok(()) } else { push(context) }
}

/// The runtime API works in the primary context, unless the program has chosen another.
pub fn ensure_current(device: &Device) -> Result {
    if current() == 0 { push(primary(device)) } else { Ok(()) }
}

pub fn select_device(device: &Device) -> Result {
    set_current(primary(device))
}

/// Gives a new allocation to the current context.
pub fn adopt(address: usize) -> Result {
    ensure_current(runtime()?.selected_device())?;
    if let Ok(context) = CREATED.get(current()) {
        let extent = runtime()?.allocations.find(address, 1)?;
        lock(&context.memory).extend(extent.map(|extent| (address, extent.id)));
    }
    Ok(())
}

pub fn destroy(handle: Handle) -> Result {
    let (runtime, context) = (runtime()?, CREATED.remove(handle).or(Err(Code::InvalidContext))?);
    if current() == handle {
        pop()?;
    }
    runtime.wait_for_all_devices();
    for (&address, &id) in lock(&context.memory).iter() {
        if runtime.allocations.find(address, 1)?.is_some_and(|extent| extent.id == id) {
            let kinds = [MemoryKind::Device, MemoryKind::Managed, MemoryKind::Pinned];
            let _ = runtime.allocations.take(address, &kinds);
        }
    }
    Ok(())
}
