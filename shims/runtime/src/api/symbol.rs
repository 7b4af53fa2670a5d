//! Device variables, named by the addresses of their stand-ins on the host.

use super::transfer::{Async, CopyKind, copy};
use super::{Out, Status, entry};
use crate::core::handles::Handle;
use crate::core::registry;
use crate::core::runtime::current_device;
use crate::error::{Code, Result};

/// The device address of part of a variable.
fn locate(symbol: usize, offset: usize, size: usize) -> Result<usize> {
    let symbol = registry::symbol(symbol, current_device()?)?;
    Code::InvalidValue.unless(offset.checked_add(size).is_some_and(|end| end <= symbol.size))?;
    Ok(symbol.address + offset)
}

fn write(
    symbol: usize,
    from: usize,
    size: usize,
    offset: usize,
    kind: CopyKind,
    on: Async,
) -> Status {
    entry(|| copy(locate(symbol, offset, size)?, from, size, kind.towards_device()?, on))
}

fn read(to: usize, symbol: usize, size: usize, offset: usize, kind: CopyKind, on: Async) -> Status {
    entry(|| copy(to, locate(symbol, offset, size)?, size, kind.out_of_device()?, on))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolAddress(pointer: Out<usize>, symbol: usize) -> Status {
    entry(|| pointer.set(|| locate(symbol, 0, 0)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolSize(size: Out<usize>, symbol: usize) -> Status {
    entry(|| size.set(|| Ok(registry::symbol(symbol, current_device()?)?.size)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyToSymbol(
    symbol: usize,
    from: usize,
    size: usize,
    offset: usize,
    kind: CopyKind,
) -> Status {
    write(symbol, from, size, offset, kind, None)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyToSymbolAsync(
    symbol: usize,
    from: usize,
    size: usize,
    offset: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    write(symbol, from, size, offset, kind, Some(stream))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyFromSymbol(
    to: usize,
    symbol: usize,
    size: usize,
    offset: usize,
    kind: CopyKind,
) -> Status {
    read(to, symbol, size, offset, kind, None)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpyFromSymbolAsync(
    to: usize,
    symbol: usize,
    size: usize,
    offset: usize,
    kind: CopyKind,
    stream: Handle,
) -> Status {
    read(to, symbol, size, offset, kind, Some(stream))
}
