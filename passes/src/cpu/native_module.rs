//! Makes the module one that `llc` turns into the object which [`hipspv_abi::native`] describes.

use std::cmp::Reverse;
use std::ffi::CStr;

use hipspv_abi::native::{
    ANNOTATIONS, Annotations, FORMS_PREFIX, Fit, Forms, IMPORT_PREFIX, encode_annotations,
    form_symbol,
};
use hipspv_llvm::{Function, Linkage, Module, Opcode, Type};
use hipspv_target::Host;

use super::forms::Body;
use super::math_libraries::C_PREFIX;
use super::vectorize::offsets;
use crate::analysis::names::OWN_PREFIX;
use crate::lowering::Lowering;
use crate::markers::is_marker;
use crate::rewrite::symbols::add_word_annotation;

/// The triple and the layout. `llc` keeps a module's own, so sizes and alignments stay those that Clang
/// used.
const X86_64: [&CStr; 2] = [
    c"x86_64-unknown-linux-gnu",
    c"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
];
const AARCH64: [&CStr; 2] = [c"aarch64-unknown-linux-gnu", c"e-m:e-i64:64-i128:128-n32:64-S128"];

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let mut annotations = take_annotations(module);
    hide_own_names(module);
    let mut bodies = Body::all(module);
    bodies.sort_by_key(|Body { form, .. }| {
        (form.lanes == 1, form.fit != Fit::WholeRows, Reverse(form.level))
    });
    for body in bodies {
        let words = annotations.entry(format!("{FORMS_PREFIX}{}", body.kernel)).or_default();
        let mut forms = Forms::decode(words).unwrap_or_default();
        body.forget();
        body.function.set_name(&form_symbol(&body.kernel, forms.all.len()));
        body.function.set_linkage(Linkage::External);
        forms.all.push(body.form);
        *words = forms.encode();
    }
    let words = encode_annotations(&annotations);
    add_word_annotation(lowering, ANNOTATIONS, &[&[words.len() as u32][..], &words].concat());

    lowering.stock.run(module, "globaldce");
    module.drop_comdats();
    module.functions().into_iter().for_each(|function| function.set_c_convention());
    for call in module.find(Opcode::Call).into_iter().filter_map(|it| it.as_call()) {
        call.set_c_convention();
    }
    module.definitions().into_iter().for_each(fix_wide_offsets);
    let [triple, layout] = if lowering.options.host == Host::Aarch64 { AARCH64 } else { X86_64 };
    module.set_target(triple, layout);
}

/// The host aligns wide integers further than SPIR-V does, which would move a struct's fields.
fn fix_wide_offsets(function: Function) {
    let is_wide = |ty: Type| ty.int_width().is_some_and(|bits| bits > 64);
    if function.find(Opcode::GetElementPtr).iter().any(|it| it.indexed_type().contains(&is_wide)) {
        offsets::normalize(function);
    }
}

fn take_annotations(module: Module) -> Annotations {
    let mut annotations = Annotations::new();
    for variable in module.variables() {
        if variable.name_starts_with(IMPORT_PREFIX) {
            annotations.insert(variable.name(), Vec::new());
        } else if is_marker(variable) {
            variable.erase();
        } else if variable.name_starts_with("__hipspv_") && !variable.is_local() {
            let bytes = variable.initializer().and_then(|it| it.constant_bytes());
            let bytes = bytes.unwrap_or_else(|| vec![0; variable.size() as usize]);
            let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
            annotations.insert(variable.name(), words.collect());
            variable.erase();
        }
    }
    annotations
}

/// The code generator calls `memcpy` and its kin, which must not become the program's own.
fn hide_own_names(module: Module) {
    let functions = module.definitions().into_iter().map(|it| *it);
    let variables = module.variables().into_iter().map(|it| *it);
    for global in functions.chain(variables) {
        if !global.is_declaration() && !global.name_starts_with(IMPORT_PREFIX) {
            global.set_name(&format!("{OWN_PREFIX}{}", global.name()));
            global.set_linkage(Linkage::Internal);
        }
    }
    for function in module.declarations() {
        if let Some(name) = function.name().strip_prefix(C_PREFIX) {
            function.set_name(name);
        }
    }
}
