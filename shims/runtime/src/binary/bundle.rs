//! Clang's offload bundle: a magic string, a count, then each entry's offset, size and target.

use super::invalid;
use crate::error::{Code, Result};
use hipspv_cache::Key;

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";

pub fn is_bundle(image: &[u8]) -> bool {
    image.starts_with(MAGIC) || image.starts_with(COMPRESSED_MAGIC)
}

/// The SPIR-V entry of a bundle. Anything but a bundle is returned as it is.
pub fn unwrap(image: &[u8]) -> Result<&[u8]> {
    if image.starts_with(COMPRESSED_MAGIC) {
        return Err(invalid("the device code is compressed: build without --offload-compress"));
    }
    if !image.starts_with(MAGIC) {
        return Ok(image);
    }
    let missing = || Code::NoBinaryForGpu.because("the offload bundle holds no code for spirv64");
    find(image, is_ours)?.ok_or_else(missing)
}

/// Without its checksum. Nothing else could tell that machine code is damaged.
pub fn native_code(image: &[u8]) -> Result<Option<&[u8]>> {
    // Clang may add to the name.
    let own = hipspv_abi::native::bundle_target(std::env::consts::ARCH);
    let is_native = |target: &[u8]| target.starts_with(own.as_bytes());
    let Some(entry) = find(image, is_native)? else { return Ok(None) };
    match entry.split_last_chunk() {
        Some((code, &sum)) if Key::new(&[code]).0.to_le_bytes() == sum => Ok(Some(code)),
        _ => Err(invalid("the offload bundle is damaged")),
    }
}

fn find(image: &[u8], is_wanted: impl Fn(&[u8]) -> bool) -> Result<Option<&[u8]>> {
    let Some(mut table) = image.strip_prefix(MAGIC) else { return Ok(None) };
    let damaged = || invalid("the offload bundle is damaged");
    for _ in 0..take_number(&mut table).ok_or_else(damaged)? {
        let (target, contents) = take_entry(&mut table, image).ok_or_else(damaged)?;
        if is_wanted(target) {
            return Ok(Some(contents));
        }
    }
    Ok(None)
}

fn take_entry<'a>(table: &mut &'a [u8], image: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let [offset, size, target_size] =
        [take_number(table)?, take_number(table)?, take_number(table)?];
    let target = table.split_off(..target_size).filter(|target| !target.is_empty())?;
    Some((target, image.get(offset..)?.get(..size)?))
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    u64::from_le_bytes(*number).try_into().ok()
}

/// A target reads `kind-architecture-vendor-…`. AMD's flavour of SPIR-V is not for OpenCL.
fn is_ours(target: &[u8]) -> bool {
    let mut parts = target.split(|&byte| byte == b'-').skip(1);
    parts.next().is_some_and(|architecture| architecture.starts_with(b"spirv64"))
        && parts.next() != Some(b"amd")
}
