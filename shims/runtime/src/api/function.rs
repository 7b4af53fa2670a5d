//! A kernel's attributes, and how many of its blocks run at once.

use super::device::{check_bank_size, check_cache_preference};
use super::module::FUNCTIONS;
use super::{Out, Status, entry};
use crate::core::handles::Handle;
use crate::core::kernel::Function;
use crate::core::runtime::current_device;

use crate::core::{architecture, registry};
use crate::error::{Code, Result};
use crate::sync::lock;
use hipspv_c_types::*;
use std::sync::Arc;

pub fn attributes_of(function: &Function) -> Result<hipFuncAttributes> {
    let built_for = function.module.interface().architecture();
    let version = (built_for.unwrap_or_else(architecture::capability) / 10) as i32;
    let preferences = *lock(&function.preferences);
    let spare_shared_bytes = function.max_dynamic_shared_bytes() as i32;
    Ok(hipFuncAttributes {
        binaryVersion: version,
        ptxVersion: version,
        localSizeBytes: function.private_bytes()? as usize,
        sharedSizeBytes: function.static_shared_bytes(),
        maxDynamicSharedSizeBytes: preferences
            .max_dynamic_shared_bytes
            .unwrap_or(spare_shared_bytes),
        maxThreadsPerBlock: function.largest_block() as i32,
        // The most that lets the largest block fit in the nominal registers.
        numRegs: 64,
        preferredShmemCarveout: preferences.shared_memory_carveout.unwrap_or(-1),
        ..hipFuncAttributes::default()
    })
}

fn select(all: hipFuncAttributes, attribute: hipFunction_attribute) -> Result<i32> {
    Ok(match attribute {
        HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => all.maxThreadsPerBlock,
        HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => all.sharedSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => all.constSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => all.localSizeBytes as i32,
        HIP_FUNC_ATTRIBUTE_NUM_REGS => all.numRegs,
        HIP_FUNC_ATTRIBUTE_PTX_VERSION => all.ptxVersion,
        HIP_FUNC_ATTRIBUTE_BINARY_VERSION => all.binaryVersion,
        HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA => all.cacheModeCA,
        HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => all.maxDynamicSharedSizeBytes,
        HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => all.preferredShmemCarveout,
        _ => return Err(Code::InvalidValue.into()),
    })
}

pub fn registered(kernel: usize) -> Result<Arc<Function>> {
    registry::function(kernel, current_device()?)
}

fn occupancy(blocks: &Out<i32>, function: &Function, threads: i32, dynamic_bytes: usize) -> Result {
    Code::InvalidValue.unless(threads > 0)?;
    blocks.set(|| Ok(function.resident_blocks(threads as usize, dynamic_bytes) as i32))
}

/// A `limit` of zero is none.
fn best_shape(
    grid: &Out<i32>,
    block: &Out<i32>,
    function: &Function,
    dynamic_bytes: usize,
    limit: i32,
) -> Result {
    let limit = usize::try_from(limit).map_err(|_| Code::InvalidValue)?;
    let threads = function.largest_block().min(if limit == 0 { usize::MAX } else { limit });
    let blocks = function.resident_blocks(threads, dynamic_bytes);
    grid.set(|| Ok(blocks as i32 * function.module.device.capabilities.compute_units as i32))?;
    block.set(|| Ok(if blocks == 0 { 0 } else { threads as i32 }))
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncGetAttributes(attributes: Out<hipFuncAttributes>, kernel: usize) -> Status {
    entry(|| attributes.set(|| attributes_of(&*registered(kernel)?)))
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncGetAttribute(value: Out<i32>, attribute: u32, function: Handle) -> Status {
    entry(|| value.set(|| select(attributes_of(&*FUNCTIONS.get(function)?)?, attribute)))
}

/// Every launch may already use all the shared memory there is, so valid requests are all met.
#[unsafe(no_mangle)]
extern "C" fn hipFuncSetAttribute(kernel: usize, attribute: u32, value: i32) -> Status {
    entry(|| set_attribute(&*registered(kernel)?, attribute, value))
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleFuncSetAttribute(function: Handle, attribute: u32, value: i32) -> Status {
    entry(|| set_attribute(&*FUNCTIONS.get(function)?, attribute, value))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetFuncBySymbol(handle: Out<Handle>, kernel: usize) -> Status {
    entry(|| {
        handle.set(|| {
            let function = registered(kernel)?;
            let handle = Arc::as_ptr(&function) as Handle;
            FUNCTIONS.insert(handle, function);
            Ok(handle)
        })
    })
}

fn set_attribute(function: &Function, attribute: u32, value: i32) -> Result {
    let mut preferences = lock(&function.preferences);
    let (place, allowed) = match attribute {
        hipFuncAttributeMaxDynamicSharedMemorySize => (
            &mut preferences.max_dynamic_shared_bytes,
            0..=function.max_dynamic_shared_bytes() as i32,
        ),
        hipFuncAttributePreferredSharedMemoryCarveout => {
            (&mut preferences.shared_memory_carveout, -1..=100)
        }
        _ => return Err(Code::InvalidValue.into()),
    };
    Code::InvalidValue.unless(allowed.contains(&value))?;
    *place = Some(value);
    Ok(())
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncSetCacheConfig(kernel: usize, preference: hipFuncCache_t) -> Status {
    entry(|| registered(kernel).and_then(|_| check_cache_preference(preference)))
}

#[unsafe(no_mangle)]
extern "C" fn hipFuncSetSharedMemConfig(kernel: usize, bank_size: hipSharedMemConfig) -> Status {
    entry(|| registered(kernel).and_then(|_| check_bank_size(bank_size)))
}

#[unsafe(no_mangle)]
extern "C" fn hipOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: Out<i32>,
    kernel: usize,
    threads: i32,
    dynamic_bytes: usize,
) -> Status {
    hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, threads, dynamic_bytes, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    blocks: Out<i32>,
    kernel: usize,
    threads: i32,
    dynamic_bytes: usize,
    flags: u32,
) -> Status {
    entry(|| {
        Code::InvalidValue.unless(flags <= hipOccupancyDisableCachingOverride)?;
        occupancy(&blocks, &*registered(kernel)?, threads, dynamic_bytes)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipOccupancyMaxPotentialBlockSize(
    grid: Out<i32>,
    block: Out<i32>,
    kernel: usize,
    dynamic_bytes: usize,
    limit: i32,
) -> Status {
    entry(|| best_shape(&grid, &block, &*registered(kernel)?, dynamic_bytes, limit))
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    blocks: Out<i32>,
    function: Handle,
    threads: i32,
    dynamic_bytes: usize,
) -> Status {
    entry(|| occupancy(&blocks, &*FUNCTIONS.get(function)?, threads, dynamic_bytes))
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleOccupancyMaxPotentialBlockSize(
    grid: Out<i32>,
    block: Out<i32>,
    function: Handle,
    dynamic_bytes: usize,
    limit: i32,
) -> Status {
    entry(|| best_shape(&grid, &block, &*FUNCTIONS.get(function)?, dynamic_bytes, limit))
}
