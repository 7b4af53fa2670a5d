//! The contract with chipStar's runtime, under which the plugin replaces chipStar's own.

pub mod indirect_access;
mod parameters;
mod printf;
mod textures;
mod variables;

use hipspv_abi::chipstar::ABORT_FLAG;
use hipspv_abi::printf::buffer::Destination;
use hipspv_abi::symbols::AbortReason;
use hipspv_llvm::{Builder, Call, Function, Linkage, Space, Value, Variable};

use crate::analysis::parameters::POINTER_SIZE;
use crate::front::abort::insert_abort;
use crate::lowering::{Contract, Lowering, Spilling};
use crate::spirv::kernel_parameters::flatten_aggregates;

pub struct ChipStar;

impl Contract for ChipStar {
    fn can_call(&self, _: &str) -> bool {
        true
    }

    fn abort_flag(&self, lowering: &Lowering, _: &Builder) -> Value {
        let Lowering { module, types, .. } = *lowering;
        let flag = module.variable(ABORT_FLAG).unwrap_or_else(|| {
            let flag = module.add_variable(ABORT_FLAG, types.int(32), Space::GLOBAL);
            flag.set_initializer(types.i32(0));
            flag
        });
        flag.set_linkage(Linkage::External);
        flag.set_externally_initialized(true);
        flag.value()
    }

    fn lower_heap(&self, lowering: &Lowering, call: Call) {
        if call.operand(0).is_zero() {
            // Every virtual destructor mentions `free`. Without `malloc`, no block can reach it.
            insert_abort(&Builder::before(*call), AbortReason::Trap);
            call.replace_with(call.ty().zero());
        } else {
            let problem = "malloc and new on the device need hipspv's runtime";
            lowering.error(call, problem, "drop contract=chipstar, or allocate with hipMalloc");
        }
    }

    fn lends_stacks(&self) -> bool {
        false
    }

    fn describes_launches(&self) -> bool {
        false
    }

    fn runs_native_code(&self) -> bool {
        false
    }

    fn chooses_forms(&self) -> bool {
        false
    }

    fn shared_padding(&self) -> u32 {
        0
    }

    fn checks_half(&self) -> bool {
        // Its library calls them whatever the device, and most of its devices have them.
        false
    }

    fn lower_printf(&self, lowering: &Lowering, calls: &[(Call, Destination)]) {
        printf::lower(lowering, calls.iter().map(|&(call, _)| call));
    }

    fn lower_textures(&self, lowering: &Lowering, fetches: &[Call]) {
        textures::lower(lowering, fetches);
    }

    fn lower_variables(&self, lowering: &Lowering, variables: &[Variable]) {
        variables::lower(lowering, variables);
    }

    fn adapt_parameters(&self, lowering: &Lowering, kernel: Function) {
        flatten_aggregates(lowering, kernel, parameters::is_irregular);
    }

    fn spilling(&self) -> Spilling {
        Spilling {
            shares_buffer: false,
            sizes: POINTER_SIZE + 1..=u16::MAX.into(),
            remedy: "chipStar's runtime spills only arguments of 9 to 65535 bytes: gather scalars \
                     in a struct, and pass larger data by pointer",
            spill: parameters::spill_in_place,
        }
    }

    fn describe_kernels(&self, lowering: &Lowering) {
        lowering
            .module
            .kernels()
            .into_iter()
            .for_each(|it| parameters::name_variables(lowering, it));
    }

    fn describe_reach(&self, lowering: &Lowering) {
        indirect_access::mark_if_none(lowering);
    }
}
