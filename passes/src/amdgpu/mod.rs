//! The passes for `amdgcn`.

pub mod printf_runtime_binding;
