//! Fuzz targets. Each gives bytes to a parser, and checks what the parser's users count on.
//!
//! The parsers are private to a plugin, a C library and a program, so their files are compiled
//! here again, under the module names by which they know each other.

#[allow(dead_code, unused_imports)]
#[path = "../../../shims/runtime/src/binary/mod.rs"]
mod binary;
#[allow(dead_code)]
#[path = "../../../shims/runtime/src/error.rs"]
mod error;
#[allow(dead_code)]
#[path = "../../../passes/src/options.rs"]
mod options;
#[allow(dead_code)]
#[path = "../../../shims/runtime/src/backend/opencl/quirks/pocl_cuda/mod.rs"]
mod pocl_cuda;
#[allow(dead_code)]
#[path = "../../../shims/runtime/src/core/printf/records.rs"]
mod records;
#[path = "../../../shims/runtime/src/backend/opencl/quirks/repeated_loads.rs"]
mod repeated_loads;
#[allow(dead_code)]
#[path = "../../../shims/compiler/src/response_file.rs"]
mod response_file;
#[allow(dead_code)]
#[path = "../../../shims/compiler/src/words.rs"]
mod words;

#[allow(dead_code)]
#[path = "../../../shims/compiler/src/cucc"]
mod cucc {
    mod options;
    pub mod request;
    mod steps;
}

/// The real one needs LLVM.
mod markers {
    #[derive(Clone, Copy, Debug)]
    pub enum ContractName {
        ChipStar,
        Hipspv,
    }
}

mod targets;

pub type Target = fn(&[u8]);

pub fn target(name: &str) -> Option<Target> {
    Some(match name {
        "descriptors" => targets::descriptors,
        "fat-binaries" => targets::fat_binaries,
        "nvcc-arguments" => targets::nvcc_arguments,
        "pass-options" => targets::pass_options,
        "printf-formats" => targets::printf_formats,
        "printf-records" => targets::printf_records,
        "ptx" => targets::inline_ptx,
        _ => return None,
    })
}
