//! Building the vector operations that need more than one instruction, or an intrinsic.

use crate::{Builder, Type, Value, ffi};

impl Builder {
    pub fn splat(&self, scalar: Value, lanes: u32) -> Value {
        assert!(lanes > 0 && scalar.ty().lanes().is_none() && !scalar.ty().is_aggregate());
        Value(unsafe { ffi::hipspvBuildSplat(self.raw(), scalar.0, lanes) })
    }

    /// From one address, or from a vector of them. Lanes outside `mask` are zero.
    pub fn masked_load(&self, ty: Type, from: Value, alignment: u32, mask: Value) -> Value {
        assert!(ty.lanes().is_some() && ty.lanes() == mask.ty().lanes());
        assert!(alignment.is_power_of_two() && from.ty().scalar().space().is_some());
        Value(unsafe { ffi::hipspvBuildMaskedLoad(self.raw(), ty.0, from.0, alignment, mask.0) })
    }

    pub fn masked_store(&self, value: Value, to: Value, alignment: u32, mask: Value) {
        assert!(value.ty().lanes().is_some() && value.ty().lanes() == mask.ty().lanes());
        assert!(alignment.is_power_of_two() && to.ty().space().is_some());
        unsafe { ffi::hipspvBuildMaskedStore(self.raw(), value.0, to.0, alignment, mask.0) }
    }
}
