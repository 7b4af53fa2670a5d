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

/// A module ready for a back end, and how to call it.
pub struct Binary {
    /// Without the variables that only the runtime reads.
    pub spirv: Vec<u32>,
    pub interface: Interface,
    /// The same module for the host's processor, as [`hipspv_abi::native`] describes it.
    pub native: Option<Vec<u8>>,
}

impl Binary {
    /// `image` is SPIR-V, or an offload bundle that holds it.
    pub fn parse(image: &[u8]) -> Result<Self> {
        let binary = Self::from_words(&instructions::words(bundle::unwrap(image)?)?)?;
        Ok(Self { native: bundle::native_code(image)?.map(Vec::from), ..binary })
    }

    /// The same for an image of unknown length, which `memory` starts with.
    pub fn parse_prefix(memory: &[u8]) -> Result<Self> {
        if bundle::is_bundle(memory) {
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
