//! Lowers reads from texture objects.
//!
//! Under our contract they are sampled in software, by `library/texture.cl`, since a driver may
//! filter an image as precisely as it likes. A handle is then the address of a
//! [record](hipspv_abi::texture), and can be kept and chosen in any way.

pub mod web;

use hipspv_llvm::{Builder, Call, Context, Slot, Space, Type};

use crate::analysis::call_graph;
use crate::lowering::Lowering;
use crate::rewrite::library;

/// On a kernel's parameter that is certainly a texture's handle, until the kernel is described.
pub const HANDLE_ATTRIBUTE: &str = "hipspv-texture";

pub fn run(lowering: &Lowering) {
    let fetches = call_graph::calls_to_declarations(lowering.module, is_fetch);
    if !fetches.is_empty() {
        lowering.contract.lower_textures(lowering, &fetches);
    }
    // The headers call it directly for surfaces and for the other shapes.
    library::TEXTURE.link(lowering.module);
}

pub fn sample_in_software(lowering: &Lowering, fetches: &[Call]) {
    // The runtime can then refuse a texture that was destroyed or never made.
    let handles = web::trace(fetches).0.into_iter().flat_map(|web| web.parameters);
    for (kernel, index) in handles.filter_map(|parameter| parameter.as_parameter()) {
        kernel.attributes(Slot::Parameter(index)).set_string(HANDLE_ATTRIBUTE, "handle");
    }
    for &call in fetches {
        let name = match Fetch::of(call).expect("its type was checked") {
            Fetch { by_index: true, .. } => "texel".to_owned(),
            Fetch { dimensions, .. } => format!("sample{dimensions}d"),
        };
        let builder = Builder::before(*call);
        let arguments = [builder.to_space(call.operand(0), Space::GLOBAL), call.operand(1)];
        let bits =
            library::TEXTURE.call(&builder, &name, lowering.types.int(32).vector(4), &arguments);
        call.replace_with(builder.bitcast(bits, call.ty()));
    }
}

/// One of the `_chip_tex*` functions.
#[derive(Clone, Copy)]
pub struct Fetch {
    pub dimensions: u32,
    /// Its position is a whole number.
    pub by_index: bool,
    /// The type of its channels: `i`, `ui` or `f`.
    pub texel: &'static str,
}

impl Fetch {
    fn named(symbol: &str) -> Option<Self> {
        let (shape, texel) = symbol.split_at_checked(symbol.len().checked_sub(1)?)?;
        let (dimensions, by_index) = match shape {
            "_chip_tex1dfetch" => (1, true),
            "_chip_tex1d" => (1, false),
            "_chip_tex2d" => (2, false),
            _ => return None,
        };
        let (_, texel) =
            [("i", "i"), ("u", "ui"), ("f", "f")].into_iter().find(|t| t.0 == texel)?;
        Some(Self { dimensions, by_index, texel })
    }

    pub fn of(call: Call) -> Option<Self> {
        Self::named(&call.called_function()?.name()).filter(|_| call.arguments().len() == 2)
    }
}

pub fn is_fetch(symbol: &str) -> bool {
    Fetch::named(symbol).is_some()
}

/// The type that `symbol` must have, if it is a fetch.
pub fn type_of(types: Context, symbol: &str) -> Option<Type> {
    let Fetch { dimensions, by_index, texel } = Fetch::named(symbol)?;
    let scalar = |is_float| if is_float { types.float() } else { types.int(32) };
    let position = if dimensions == 2 { types.float().vector(2) } else { scalar(!by_index) };
    Some(scalar(texel == "f").vector(4).function(&[types.pointer(Space::GENERIC), position]))
}
