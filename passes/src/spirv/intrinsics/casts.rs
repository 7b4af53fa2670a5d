//! Lets a device whose casts to integers saturate by themselves do without the comparisons.

use hipspv_abi::symbols::SATURATING_CASTS_SPECIALIZATION;
use hipspv_llvm::{Builder, Opcode, TypeKind};
use hipspv_target::Feature;

use crate::lowering::Lowering;
use crate::spirv::quirks::specialization;

pub fn offer_plain_form(lowering: &Lowering) {
    if !lowering.options.device.has(Feature::DirectForms) {
        return;
    }
    for function in lowering.module.declarations() {
        let opcode = match function.intrinsic_name() {
            Some("llvm.fptosi.sat") => Opcode::FPToSI,
            Some("llvm.fptoui.sat") => Opcode::FPToUI,
            _ => continue,
        };
        for call in function.call_sites() {
            let (number, builder) = (call.operand(0), Builder::before(*call));
            let is_float = matches!(number.ty().kind(), TypeKind::Float | TypeKind::Double);
            if is_float
                && matches!(call.ty().int_width(), Some(32 | 64))
                && number.as_instruction().is_some()
            {
                let saturates =
                    specialization::constant(&builder, SATURATING_CASTS_SPECIALIZATION, false);
                let plain = builder.cast(opcode, number, call.ty());
                call.replace_with(builder.select(
                    saturates,
                    plain,
                    builder.duplicate(*call).value(),
                ));
            }
        }
    }
}
