//! Reads compiled device code: no driver, no `unsafe`, and no trust in the bytes.

#![forbid(unsafe_code)]

mod bundle;
mod contract;
pub mod instructions;
mod reflect;
mod specialization;
#[cfg(test)]
mod tests;
mod types;

pub use contract::{Argument, Contract, Interface, Passing, Signature, Supplied};
pub use specialization::specialize;
pub use types::Dimensions;

use crate::error::{Code, Error, Result};
use hipspv_abi::text_image;

/// A module ready for a back end, and how to call it.
pub struct Binary {
    /// Without the variables that only the runtime reads.
    pub spirv: Vec<u32>,
    pub interface: Interface,
    /// The same module for the host's processor, as [`hipspv_abi::native`] describes it.
    pub native: Option<Vec<u8>>,
}

impl Binary {
    /// `image` is SPIR-V, or an offload bundle that holds it, perhaps as text.
    pub fn parse(image: &[u8]) -> Result<Self> {
        if let Some(text) = image.strip_prefix(text_image::MAGIC.as_bytes()) {
            let bundle = text_image::decode(text).filter(|it| bundle::is_bundle(it));
            return Self::parse(
                &bundle.ok_or_else(|| invalid("the device code's text is damaged"))?,
            );
        }
        if is_ptx(image) {
            return Err(Code::InvalidKernelFile
                .because("PTX cannot be loaded; compile the module's source with cucc"));
        }
        let binary = Self::from_words(&instructions::words(bundle::unwrap(image)?)?)?;
        Ok(Self { native: bundle::native_code(image)?.map(Vec::from), ..binary })
    }

    /// The same for an image of unknown length, which `memory` starts with.
    pub fn parse_prefix(memory: &[u8]) -> Result<Self> {
        if bundle::is_bundle(memory)
            || memory.starts_with(text_image::MAGIC.as_bytes())
            || is_ptx(memory)
        {
            return Self::parse(memory);
        }
        Self::parse(&memory[..instructions::measure(memory)?])
    }

    fn from_words(words: &[u32]) -> Result<Self> {
        let reflection = reflect::reflect(words)?;
        let spirv = instructions::without_variables(words, &reflection.annotation_ids)?;
        Ok(Self { spirv, interface: Interface::new(reflection)?, native: None })
    }
}

fn invalid(reason: impl std::fmt::Display) -> Error {
    Code::InvalidImage.because(reason)
}

fn is_ptx(image: &[u8]) -> bool {
    let start = image.split(|&byte| byte == 0).next().unwrap_or_default();
    start.is_ascii() && start.windows(9).any(|word| word == b".version ")
}

/// Tells without loading the native code, whose table holds each name as it is.
pub fn has_annotation(code: &[u8], name: &str) -> bool {
    memchr::memmem::find(code, name.as_bytes()).is_some()
}
