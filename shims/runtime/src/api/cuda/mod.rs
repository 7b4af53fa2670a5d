//! The functions of `cuda_runtime_api.h` whose arguments or results are not HIP's.

mod properties;

use super::function::{attributes_of, registered};
use super::graph::hipGraphExecUpdate;
use super::peer::hipDeviceGetP2PAttribute;
use super::pointer::hipPointerGetAttributes;
use super::texture::hipCreateTextureObject;
use super::{Out, SUCCESS, Status, entry};
use crate::core::handles::Handle;
use crate::core::runtime::current_device;
use crate::error::{Code, describe};
use hipspv_c_types::*;
use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

const UNRECOGNIZED: &CStr = c"unrecognized error code";

fn into<T>(place: &mut T) -> Out<T> {
    Out(Some(NonNull::from(place)))
}

fn name_of(error: Status) -> Option<&'static CStr> {
    CUDA_ERRORS.iter().find(|known| known.0 == error).map(|known| known.1)
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorName(error: Status) -> *const c_char {
    name_of(error).unwrap_or(UNRECOGNIZED).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorString(error: Status) -> *const c_char {
    let text = match name_of(error) {
        None => UNRECOGNIZED,
        _ if error == Code::NoDevice as Status => c"no CUDA-capable device is detected",
        // One that we never give.
        Some(name) if error != Code::Unknown as Status && describe(error) == describe(-1) => name,
        _ => describe(error)[1],
    };
    text.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn cudaRuntimeGetVersion(version: Out<i32>) -> Status {
    entry(|| version.set(|| Ok(__HIPSPV_CUDA_VERSION as i32)))
}

#[unsafe(no_mangle)]
extern "C" fn cudaDriverGetVersion(version: Out<i32>) -> Status {
    cudaRuntimeGetVersion(version)
}

#[unsafe(no_mangle)]
extern "C" fn cudaProfilerStart() -> Status {
    entry(|| current_device().map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn cudaProfilerStop() -> Status {
    cudaProfilerStart()
}

/// CUDA counts these attributes from one.
#[unsafe(no_mangle)]
extern "C" fn cudaDeviceGetP2PAttribute(
    value: Out<i32>,
    attribute: u32,
    device: i32,
    peer: i32,
) -> Status {
    hipDeviceGetP2PAttribute(value, attribute.wrapping_sub(1), device, peer)
}

#[repr(C)]
struct PointerAttributes(hipMemoryType, i32, usize, usize);

#[unsafe(no_mangle)]
extern "C" fn cudaPointerGetAttributes(
    attributes: Out<PointerAttributes>,
    address: usize,
) -> Status {
    let mut all = hipPointerAttribute_t::default();
    match hipPointerGetAttributes(into(&mut all), address) {
        SUCCESS => {
            let [device, host] = [all.devicePointer, all.hostPointer].map(|it| it as usize);
            let host = if all.type_ == hipMemoryTypeUnregistered { address } else { host };
            entry(|| attributes.set(|| Ok(PointerAttributes(all.type_, all.device, device, host))))
        }
        refusal => refusal,
    }
}

#[repr(C)]
struct TextureDescription {
    common: hipTextureDesc,
    _is_always_trilinear: i32,
    is_seamless: i32,
}

#[unsafe(no_mangle)]
extern "C" fn cudaCreateTextureObject(
    handle: Out<Handle>,
    resource: Option<&hipResourceDesc>,
    sampling: Option<&TextureDescription>,
    view: usize,
) -> Status {
    if sampling.is_some_and(|it| it.is_seamless != 0) {
        return entry(|| Err(Code::NotSupported.because("a cube map cannot be seamless")));
    }
    hipCreateTextureObject(handle, resource, sampling.map(|it| &it.common), view)
}

#[unsafe(no_mangle)]
extern "C" fn cudaGraphExecUpdate(
    executable: Handle,
    graph: Handle,
    outcome: Option<&mut hipGraphExecUpdateResultInfo>,
) -> Status {
    let Some(outcome) = outcome else { return entry(|| Err(Code::InvalidValue.into())) };
    *outcome = hipGraphExecUpdateResultInfo::default();
    hipGraphExecUpdate(
        executable,
        graph,
        into(&mut outcome.errorNode).cast(),
        into(&mut outcome.result),
    )
}

/// Builds a record from the fields of the same names in another.
macro_rules! same_fields {
    ($record:ident { $($name:ident: $value:expr,)* ..$from:ident($($field:ident)*) }) => {
        $record { $($name: $value,)* $($field: $from.$field as _,)* ..$record::default() }
    };
}
use same_fields;

#[unsafe(no_mangle)]
extern "C" fn cudaFuncGetAttributes(attributes: Out<cudaFuncAttributes>, kernel: usize) -> Status {
    entry(|| {
        let hip = attributes_of(&*registered(kernel)?)?;
        attributes.set(|| {
            Ok(same_fields!(cudaFuncAttributes {
                ..hip(sharedSizeBytes constSizeBytes localSizeBytes maxThreadsPerBlock numRegs
                    ptxVersion binaryVersion cacheModeCA maxDynamicSharedSizeBytes
                    preferredShmemCarveout)
            }))
        })
    })
}
