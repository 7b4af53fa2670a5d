//! The contract with our own runtime, which `shims/abi` describes.

use hipspv_abi::descriptor::{Hidden, SHARED_PADDING};
use hipspv_abi::printf::buffer::Destination;
use hipspv_llvm::{Builder, Call, Function, Value, Variable};

use crate::front::{printf, textures, variables};
use crate::lowering::{Contract, Lowering, Spilling};
use crate::rewrite::hidden::HiddenValue;
use crate::spirv::kernel_parameters::{flatten_aggregates, has_misaligned_field};
use crate::spirv::{describe_kernels, spill_parameters};
use crate::vocabulary::opencl::is_chipstar_import;

pub struct Hipspv;

impl Contract for Hipspv {
    fn can_call(&self, symbol: &str) -> bool {
        !is_chipstar_import(symbol)
    }

    fn abort_flag(&self, lowering: &Lowering, builder: &Builder) -> Value {
        HiddenValue::from_runtime(lowering.types, Hidden::AbortFlag).get(builder)
    }

    fn lower_heap(&self, lowering: &Lowering, call: Call) {
        let heap = HiddenValue::from_runtime(lowering.types, Hidden::Heap);
        call.replace_with(heap.get(&Builder::before(*call)));
    }

    fn lends_stacks(&self) -> bool {
        true
    }

    fn describes_launches(&self) -> bool {
        true
    }

    fn runs_native_code(&self) -> bool {
        true
    }

    fn chooses_forms(&self) -> bool {
        true
    }

    fn shared_padding(&self) -> u32 {
        SHARED_PADDING
    }

    fn checks_half(&self) -> bool {
        true
    }

    fn lower_printf(&self, lowering: &Lowering, calls: &[(Call, Destination)]) {
        printf::buffer::lower(lowering, calls);
    }

    fn lower_textures(&self, lowering: &Lowering, fetches: &[Call]) {
        textures::sample_in_software(lowering, fetches);
    }

    fn lower_variables(&self, lowering: &Lowering, variables: &[Variable]) {
        variables::block::lower(lowering, variables);
    }

    fn adapt_parameters(&self, lowering: &Lowering, kernel: Function) {
        flatten_aggregates(lowering, kernel, has_misaligned_field);
    }

    fn spilling(&self) -> Spilling {
        Spilling {
            shares_buffer: true,
            sizes: 0..=u32::MAX.into(),
            remedy: "pass fewer textures",
            spill: spill_parameters::pack,
        }
    }

    fn describe_kernels(&self, lowering: &Lowering) {
        describe_kernels::write_descriptors(lowering);
    }

    fn describe_reach(&self, _: &Lowering) {}
}
