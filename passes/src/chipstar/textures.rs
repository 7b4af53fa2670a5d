//! Reads textures through image and sampler pairs, which are all that chipStar's runtime has.
//!
//! An image can be a parameter and nothing else: it cannot be selected, returned or stored. So a
//! kernel's texture parameter becomes an image and a sampler, which reach helpers as hidden values,
//! and the handle itself becomes a small number, its *slot*, which flows through the program as
//! before. A fetch branches on that number, unless only one slot can arrive:
//!
//! ```llvm
//! %t = select i1 %c, ptr %a, ptr %b          %t = select i1 %c, ptr (1), ptr (2)
//! call @_chip_tex1df(ptr %t, float %x)       switch %t: read_imagef(%a.image, %a.sampler, %x)
//!                                                       read_imagef(%b.image, %b.sampler, %x)
//! ```
//!
//! That is right only if the program does nothing else with the handle, which [`web`] checks.

use hipspv_llvm::{Builder, Call, Context, Function, Slot, Type, Value};

use crate::front::textures::Fetch;
use crate::front::textures::web::{self, Web};
use crate::lowering::Lowering;
use crate::rewrite::hidden::HiddenValue;
use crate::rewrite::signature::{Parameter, SignatureChange};
use crate::rewrite::symbols::declare;
use crate::{Map, Set};

fn builtin(fetch: Fetch) -> String {
    let name = format!("read_image{}", fetch.texel);
    let position = if fetch.dimensions == 2 {
        "Dv2_f"
    } else if fetch.by_index {
        "i"
    } else {
        "f"
    };
    format!("_Z{}{name}14ocl_image{}d_ro11ocl_sampler{position}", name.len(), fetch.dimensions)
}

/// The `number`th texture of its dimensionality among a kernel's parameters, from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TextureSlot {
    dimensions: u32,
    number: u64,
}

impl TextureSlot {
    fn types(self, types: Context) -> [Type; 2] {
        let shape = [self.dimensions - 1, 0, 0, 0, 0, 0, 0];
        [
            types.target_type("spirv.Image", &[types.void()], &shape),
            types.target_type("spirv.Sampler", &[], &[]),
        ]
    }

    fn image_and_sampler(self, types: Context) -> [HiddenValue; 2] {
        let ([image, sampler], Self { dimensions, number }) = (self.types(types), self);
        [("image", image), ("sampler", sampler)]
            .map(|(part, ty)| HiddenValue::new(format!("{part}{dimensions}d.{number}"), ty))
    }
}

pub fn lower(lowering: &Lowering, fetches: &[Call]) {
    let (webs, obstacles) = web::trace(fetches);
    if !obstacles.is_empty() {
        let remedy = "pass each texture object to the kernel as a parameter of its own, and use \
                      it only for fetches of one dimensionality";
        return obstacles.into_iter().for_each(|(at, problem)| lowering.error(at, problem, remedy));
    }
    let slots = assign_slots(lowering, &webs);
    for web in &webs {
        let mut reaching: Vec<TextureSlot> = web.parameters.iter().map(|p| slots[p]).collect();
        reaching.sort();
        reaching.dedup();
        for &fetch in &web.fetches {
            let certain = slots.get(&web::without_casts(fetch.operand(0)));
            read_image(fetch, certain.map_or(&reaching, std::slice::from_ref));
        }
    }
    let all_slots: Set<TextureSlot> = slots.values().copied().collect();
    for kernel in lowering.module.kernels() {
        if kernel.parameters().iter().any(|parameter| slots.contains_key(parameter)) {
            split_parameters(lowering, kernel, &slots, &all_slots);
        }
    }
}

fn assign_slots(lowering: &Lowering, webs: &[Web]) -> Map<Value, TextureSlot> {
    let with_dimensions =
        |web: &Web| web.parameters.iter().map(|&p| (p, web.dimensions)).collect::<Vec<_>>();
    let dimensions: Map<Value, u32> = webs.iter().flat_map(with_dimensions).collect();
    let mut slots = Map::default();
    for kernel in lowering.module.kernels() {
        let mut counts = [0; 3];
        for parameter in kernel.parameters() {
            if let Some(&dimensions) = dimensions.get(&parameter) {
                counts[dimensions as usize] += 1;
                slots.insert(
                    parameter,
                    TextureSlot { dimensions, number: counts[dimensions as usize] },
                );
            }
        }
    }
    slots
}

fn read_image(call: Call, slots: &[TextureSlot]) {
    let (builder, handle, position) = (Builder::before(*call), call.operand(0), call.operand(1));
    let (types, fetch) = (builder.context(), Fetch::of(call).expect("tracing checked it"));
    let [image, sampler] = slots[0].types(types);
    let ty = call.ty().function(&[image, sampler, position.ty()]);
    let read = declare(builder.module(), &builtin(fetch), ty);
    read.attributes(Slot::Function).add("willreturn");
    let number = builder.address_of(handle);
    let numbers: Vec<u64> = slots.iter().map(|slot| slot.number).collect();
    let texel = builder.choose(number, &numbers, |arm| {
        let [image, sampler] = slots[arm].image_and_sampler(types).map(|part| part.get(&builder));
        Some(builder.call(read, &[image, sampler, position]).value())
    });
    call.replace_with(texel.expect("every arm gives a texel"));
    number.as_instruction().inspect(|number| number.erase_if_dead());
}

fn split_parameters(
    lowering: &Lowering,
    kernel: Function,
    slots: &Map<Value, TextureSlot>,
    all_slots: &Set<TextureSlot>,
) {
    let (mut parameters, mut positions) = (Vec::new(), Map::default());
    for (index, handle) in kernel.parameters().into_iter().enumerate() {
        let Some(&slot) = slots.get(&handle) else {
            parameters.push(Parameter::Kept(index));
            continue;
        };
        positions.insert(slot, parameters.len());
        let [image, sampler] = slot.types(lowering.types);
        parameters.push(Parameter::New(image, format!("{}.image", handle.name())));
        parameters.push(Parameter::New(sampler, format!("{}.sampler", handle.name())));
        let (builder, number) = (Builder::at_entry(kernel), lowering.types.i64(slot.number));
        handle.replace_uses_with(
            handle.ty().space().map_or(number, |space| builder.pointer_to(number, space)),
        );
    }
    let kernel = SignatureChange::begin(kernel, &parameters).finish();
    let builder = Builder::at_entry(kernel);
    for slot in all_slots {
        // A helper that other kernels share may have arms for slots that this one never fills.
        let first = TextureSlot { number: 1, ..*slot };
        let Some(&position) = positions.get(slot).or(positions.get(&first)) else { continue };
        for (offset, part) in slot.image_and_sampler(lowering.types).iter().enumerate() {
            part.provide(&builder, kernel.parameter(position + offset));
        }
    }
}
