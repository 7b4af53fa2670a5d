//! How the passes record a kernel's [`Form`]s in the IR, and the parameters that all forms share.

use std::mem::offset_of;

use hipspv_abi::native::{Block, Fit, Form, Level, Schedule};
use hipspv_llvm::{Builder, Call, Context, Function, Module, Slot, Space, Type, Value};

use crate::Map;
use crate::analysis::call_graph::callees_first;
use crate::analysis::names::{KERNEL_ATTRIBUTE, kernel_of_form};
use crate::vocabulary::{Collective, Index};

const FORM_METADATA: &str = "hipspv.form";
/// On the load that gives the address of the abort flag.
pub const ABORT_FLAG_METADATA: &str = "hipspv.abort_flag";

// The runtime passes the first four. The indices are those of the first lane.
pub const BLOCK: usize = 0;
pub const ARGUMENTS: usize = 1;
pub const SHARED: usize = 2;
pub const THREAD: usize = 3;
pub const INDICES: [usize; 3] = [4, 5, 6];
pub const WIDTH: usize = 7;

pub const WARP_SIZE: u32 = 32;
pub const ONE_THREAD: Form = Form {
    level: Level::Baseline,
    lanes: 1,
    fit: Fit::AnyRows,
    schedule: Schedule::Once,
    needs_small_grid: false,
    stack_kib: 0,
};

pub fn parameters(types: Context) -> [(Type, &'static str); 8] {
    let (pointer, int) = (types.pointer(Space::PRIVATE), types.int(32));
    [
        (pointer, "block"),
        (pointer, "arguments"),
        (types.pointer(Space::LOCAL), "shared"),
        (pointer, "thread"),
        (int, "x"),
        (int, "y"),
        (int, "z"),
        (int, "width"),
    ]
}

/// A function that runs a kernel's threads.
#[derive(Clone)]
pub struct Body {
    pub function: Function,
    pub kernel: String,
    pub form: Form,
}

impl Body {
    pub fn all(module: Module) -> Vec<Self> {
        let read = |function: Function| {
            let numbers = function.metadata(FORM_METADATA)?.numbers()?;
            let words: Vec<u32> = numbers.into_iter().map(|it| it as u32).collect();
            let kernel = kernel_of_form(function)?;
            Some(Self { function, kernel, form: Form::decode(words.try_into().ok()?)? })
        };
        module.definitions().into_iter().filter_map(read).collect()
    }

    pub fn record(&self) {
        let words = self.function.context().metadata_numbers(&self.form.encode());
        self.function.set_metadata(FORM_METADATA, words);
        self.function.attributes(Slot::Function).set_string(KERNEL_ATTRIBUTE, &self.kernel);
    }

    pub fn forget(&self) {
        self.function.remove_metadata(FORM_METADATA);
        self.function.attributes(Slot::Function).remove_string(KERNEL_ATTRIBUTE);
    }
}

pub fn collective(call: Call) -> Option<Collective> {
    Collective::of(call.called_function()?)
}

/// Of what does not change while a block runs.
pub fn load_fixed(builder: &Builder, ty: Type, from: Value, alignment: u32) -> Value {
    let (value, nothing) = (builder.load(ty, from, alignment), ty.context().metadata_node(&[]));
    value.as_instruction().inspect(|load| load.set_metadata("invariant.load", nothing));
    value
}

/// The index or a size of the block of the function that `builder` is in.
pub fn read_block(builder: &Builder, which: Index, axis: u32) -> Value {
    let (field, range) = match which {
        Index::Block => (offset_of!(Block, index), [0, i32::MAX as u32]),
        Index::BlockSize => (offset_of!(Block, size), [1, 1025]),
        _ => (offset_of!(Block, grid), [1, 1 << 31]),
    };
    let types = builder.context();
    let place = builder.offset(builder.function().parameter(BLOCK), field as u32 + 4 * axis);
    let value = load_fixed(builder, types.int(32), place, 4);
    value.as_instruction().inspect(|it| it.set_metadata("range", types.metadata_numbers(&range)));
    value
}

pub fn threads_in_block(builder: &Builder) -> Value {
    let [x, y, z] = [0, 1, 2].map(|axis| read_block(builder, Index::BlockSize, axis));
    builder.mul(builder.mul(x, y), z)
}

/// For each definition, the most that the `frame`s of it and of a chain of its callees take.
pub fn deepest_stacks(module: Module, frame: impl Fn(Function) -> u64) -> Map<Function, u64> {
    let mut sizes: Map<Function, u64> = Map::default();
    for function in callees_first(module).into_iter().flatten().chain(module.definitions()) {
        if !sizes.contains_key(&function) {
            let below = function.calls().filter_map(|call| sizes.get(&call.called_function()?));
            sizes.insert(function, frame(function).saturating_add(below.max().map_or(0, |it| *it)));
        }
    }
    sizes
}

pub fn local_bytes(function: Function) -> u64 {
    let sizes = function.find(hipspv_llvm::Opcode::Alloca).into_iter().map(|alloca| {
        let size = function.module().size_of(alloca.allocated_type());
        let size = size.saturating_mul(alloca.operand(0).as_u64().unwrap_or(1));
        size.checked_next_multiple_of(alloca.alignment().into()).unwrap_or(u64::MAX)
    });
    sizes.fold(0, u64::saturating_add)
}
