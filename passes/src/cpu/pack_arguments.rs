//! Gives every kernel the parameters of a [form](super::forms), so that the runtime can call any.
//!
//! A kernel reads its arguments and its block's indices from memory. As it is then, it is the form
//! that runs one thread.

use hipspv_abi::descriptor::{Argument, Hidden, Kernel, PackedLayout, Passing};
use hipspv_abi::native::{FORMS_PREFIX, Forms, packed_offset};
use hipspv_abi::symbols::KERNEL_DESCRIPTOR_PREFIX;
use hipspv_llvm::{Builder, Function, Instruction, Kinds, Opcode, Slot, Space, Value};

use super::block_state::{SHARED_MEMORY, SIZE_METADATA};
use super::forms::{self, Body, collective, load_fixed};
use crate::Set;
use crate::analysis::loops::Loops;
use crate::front::{descriptors, launch_bounds};
use crate::lowering::Lowering;
use crate::rewrite::hidden::name_of_parameter;
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::rewrite::symbols::add_word_annotation;
use crate::vocabulary::{Collective, Index, Operation};

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    descriptors::describe_module(lowering, false);
    let locals = forms::deepest_stacks(module, forms::local_bytes);
    for kernel in module.kernels() {
        let name = kernel.name();
        let shared_bytes = kernel.metadata(SIZE_METADATA).and_then(|it| it.numbers()?.pop());
        let forms = Forms {
            shared_bytes: shared_bytes.unwrap_or(0) as u32,
            private_bytes: locals[&kernel].try_into().unwrap_or(u32::MAX),
            may_wait: may_wait(kernel),
            flushes_denormals: crate::front::flush_denormals::is_by_processor(kernel),
            all: Vec::new(),
        };
        add_word_annotation(lowering, &format!("{FORMS_PREFIX}{name}"), &forms.encode());
        let (descriptor, offsets) = describe(kernel);
        add_word_annotation(
            lowering,
            &format!("{KERNEL_DESCRIPTOR_PREFIX}{name}"),
            &descriptor.encode(),
        );
        let function = read_parameters(kernel, &offsets);
        read_indices(function);
        Body { function, kernel: name, form: forms::ONE_THREAD }.record();
    }
}

/// Whether it yields, or else watches global memory in a loop of barriers.
fn may_wait(kernel: Function) -> bool {
    let calls = |kind| kernel.calls().filter(move |&call| collective(call) == Some(kind));
    let is_poll = |access: &Instruction| {
        let is_global = |it: Value| !matches!(it.ty().space(), Some(Space::LOCAL | Space::PRIVATE));
        access.has_uses() && access.accessed_pointer().is_some_and(is_global)
    };
    let mut polls = kernel.find(Kinds::VOLATILE | Kinds::ATOMIC);
    polls.retain(is_poll);
    let polls_between_barriers = || {
        let loops = Loops::of(kernel);
        let outermost = |it: Instruction| loops.around(it.block()).last();
        let polling: Set<_> = polls.iter().copied().filter_map(outermost).collect();
        calls(Collective::Barrier).any(|it| outermost(*it).is_some_and(|it| polling.contains(&it)))
    };
    calls(Collective::Yield).next().is_some() || (!polls.is_empty() && polls_between_barriers())
}

/// With each parameter's offset among the arguments. Those that every form has have none.
fn describe(kernel: Function) -> (Kernel, Vec<Option<u64>>) {
    let mut descriptor =
        Kernel { max_threads: launch_bounds::of(kernel).unwrap_or(0), ..Kernel::default() };
    let (mut words, mut packed) = (0, PackedLayout::default());
    let mut places = Vec::new();
    for index in 0..kernel.parameter_count() {
        if form_parameter(kernel, index).is_some() {
            places.push(None);
            continue;
        }
        let argument = descriptors::argument(kernel, index);
        if let Some(role) = descriptors::role(kernel, index) {
            descriptor.hidden.push(role);
        } else if argument.passing == Passing::TextureHandle {
            descriptor.arguments.push(argument);
        } else {
            descriptor.arguments.push(Argument { passing: Passing::Packed, ..argument });
            places.push(Some((true, packed.place(argument.size, argument.alignment))));
            continue;
        }
        places.push(Some((false, 8 * words)));
        words += 1;
    }
    descriptor.hidden.push(Hidden::ArgumentBuffer);
    let start = packed_offset(words as usize) as u64;
    let offset = |(is_packed, offset)| if is_packed { start + offset } else { offset };
    (descriptor, places.into_iter().map(|place| place.map(offset)).collect())
}

fn form_parameter(kernel: Function, index: usize) -> Option<usize> {
    match &*name_of_parameter(kernel, index)? {
        SHARED_MEMORY => Some(forms::SHARED),
        crate::front::check::calls::THREAD => Some(forms::THREAD),
        _ => None,
    }
}

fn read_parameters(kernel: Function, offsets: &[Option<u64>]) -> Function {
    let types = kernel.context();
    let parameters = forms::parameters(types).map(|(ty, name)| Parameter::New(ty, name.into()));
    let change = SignatureChange::begin(kernel, &parameters);
    let builder = Builder::at_entry(change.new);
    for (index, (old, offset)) in kernel.parameters().into_iter().zip(offsets).enumerate() {
        let Some(offset) = *offset else {
            let own = form_parameter(kernel, index).expect("it has no offset");
            old.replace_uses_with(change.new.parameter(own));
            continue;
        };
        let place = builder.offset(change.new.parameter(forms::ARGUMENTS), offset);
        old.replace_uses_with(if kernel.attributes(Slot::Parameter(index)).has("byval") {
            builder.cast(Opcode::AddrSpaceCast, place, old.ty())
        } else if old.ty() == types.int(1) {
            builder.ne(load_fixed(&builder, types.int(8), place, 1), 0)
        } else {
            let alignment = kernel.module().alignment_of(old.ty()).min(8);
            let value = load_fixed(&builder, old.ty(), place, alignment);
            if descriptors::role(kernel, index) == Some(Hidden::AbortFlag) {
                let mark = types.metadata_node(&[]);
                value
                    .as_instruction()
                    .inspect(|it| it.set_metadata(forms::ABORT_FLAG_METADATA, mark));
            }
            value
        });
    }
    change.finish()
}

fn read_indices(function: Function) {
    // At the start, where they keep no branch from becoming a choice.
    let (builder, mut reads) = (Builder::at_entry(function), Vec::new());
    for call in function.calls() {
        let Some(Operation::Index(which)) = Operation::called_by(call) else { continue };
        let axis = call.operand(0).as_u64().expect("hip-block-state has checked") as u32;
        // The masks change nothing, and tell the optimiser that the numbers are small.
        let value = match (which, axis) {
            (Index::Thread, _) => {
                builder.and(function.parameter(forms::INDICES[axis as usize]), 1023)
            }
            (Index::BlockSize, 0) => builder.and(function.parameter(forms::WIDTH), 2047),
            _ => forms::read_block(&builder, which, axis),
        };
        reads.push((call, builder.resize(value, call.ty())));
    }
    reads.into_iter().for_each(|(call, value)| call.replace_with(value));
}
