//! The translation of chipStar's input: which operation each of OpenCL C's built-ins is.

use std::ops::RangeInclusive;

use hipspv_llvm::{Function, Type, Value};

use super::{Atomic, Collective, Index, Operation, Vote};

pub const SUB_GROUP_SIZE_METADATA: &str = "intel_reqd_sub_group_size";
/// What the SPIR-V producers read on a kernel. Each is a list of so many integers.
pub const KERNEL_METADATA: [(&str, RangeInclusive<usize>); 4] = [
    ("reqd_work_group_size", 1..=3),
    ("work_group_size_hint", 1..=3),
    ("max_work_group_size", 1..=3),
    (SUB_GROUP_SIZE_METADATA, 1..=1),
];

pub const INDICES: [(Index, &str); 5] = [
    (Index::Thread, "get_local_id"),
    (Index::Block, "get_group_id"),
    (Index::BlockSize, "get_local_size"),
    (Index::GridSize, "get_num_groups"),
    (Index::Global, "get_global_id"),
];

/// Names from the OpenCL C 3.0 specification, section 6.15, that form no family.
const NAMES: &str = "\
    get_work_dim get_global_size get_global_id get_local_size get_enqueued_local_size get_local_id \
    get_num_groups get_group_id get_global_offset get_global_linear_id get_local_linear_id \
    get_sub_group_size get_max_sub_group_size get_num_sub_groups get_enqueued_num_sub_groups \
    get_sub_group_id get_sub_group_local_id get_sub_group_eq_mask get_sub_group_ge_mask \
    get_sub_group_gt_mask get_sub_group_le_mask get_sub_group_lt_mask \
    acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh \
    cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb \
    ldexp lgamma lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter pow pown \
    powr remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma \
    trunc abs abs_diff add_sat hadd rhadd clamp clz ctz mad_hi mad_sat max min mul_hi rotate \
    sub_sat upsample popcount mad24 mul24 degrees mix radians step smoothstep sign cross dot \
    distance length normalize fast_distance fast_length fast_normalize isequal isnotequal isgreater \
    isgreaterequal isless islessequal islessgreater isfinite isinf isnan isnormal isordered \
    isunordered signbit any all bitselect select shuffle shuffle2 barrier mem_fence read_mem_fence \
    write_mem_fence to_global to_local to_private get_fence async_work_group_copy \
    async_work_group_strided_copy wait_group_events prefetch read_imagef read_imagei read_imageui \
    read_imageh write_imagef write_imagei write_imageui write_imageh get_image_width \
    get_image_height get_image_depth bit_reverse";

const APPROXIMATE: &str = "cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan";
const ATOMIC: &str = "add sub xchg inc dec cmpxchg min max and or xor init load store exchange \
    compare_exchange_strong compare_exchange_weak fetch_add fetch_sub fetch_or fetch_xor fetch_and \
    fetch_min fetch_max flag_test_and_set flag_clear work_item_fence";
const COLLECTIVE: &str = "all any barrier broadcast reduce scan shuffle ballot elect non_uniform \
    inverse_ballot clustered_reduce block_read block_write";
const SCALARS: &str = "char uchar short ushort int uint long ulong half float double";

pub(super) fn read(declaration: Function) -> Option<Operation> {
    let symbol = declaration.name();
    if !is_builtin(&symbol) && !is_chipstar_import(&symbol) {
        return None;
    }
    let name = unqualified_name(&symbol).unwrap_or(&symbol);
    let has = |marks: &[&str]| marks.iter().any(|mark| name.contains(mark));
    let is_atomic = ["atomic_", "atom_", "__chip_atomic_"].iter().any(|it| name.starts_with(it));
    Some(if let Some(&(index, _)) = INDICES.iter().find(|it| it.1 == name) {
        Operation::Index(index)
    } else if let Some(collective) = collective(declaration, &symbol) {
        Operation::Collective(collective)
    } else if orders_memory(name) {
        Operation::Fence
    } else if is_atomic {
        Operation::Atomic(Atomic::named(name))
    } else if math_name(&symbol).is_some() {
        Operation::Math
    } else {
        let varies = has(&["linear_id", "_scan_", "__spirv_"]) || depends_on_sub_group_size(name);
        Operation::Other { varies }
    })
}

fn collective(declaration: Function, symbol: &str) -> Option<Collective> {
    use Collective::*;
    let (types, ty) = (declaration.context(), declaration.value_type());
    let (int, result) = (types.int(32), ty.return_type());
    let is = |result: Type, parameters: &[Type]| ty == result.function(parameters);
    let numbers = [int, types.int(64), types.float(), types.double()];
    let is_shuffle = numbers.contains(&result) && is(result, &[result, int]);
    Some(match unqualified_name(symbol)? {
        _ if is_block_barrier(symbol) && result.is_void() => Barrier,
        "work_group_all" if is(int, &[int]) => BlockVote(Vote::All),
        "work_group_any" if is(int, &[int]) => BlockVote(Vote::Any),
        "work_group_reduce_add" if is(int, &[int]) => BlockVote(Vote::Sum),
        "get_sub_group_local_id" if is(int, &[]) => LaneId,
        "sub_group_shuffle" | "intel_sub_group_shuffle" if is_shuffle => Shuffle { masked: false },
        "sub_group_shuffle_xor" | "intel_sub_group_shuffle_xor" if is_shuffle => ShuffleXor,
        "sub_group_ballot" if is(int.vector(4), &[int]) => Ballot { masked: false },
        "__chip_ballot" if is(types.int(64), &[int]) => Ballot { masked: false },
        "sub_group_barrier" if result.is_void() => SyncLanes { masked: false },
        name if name.starts_with("work_group_") => OtherOfBlock,
        name if depends_on_sub_group_size(symbol) && !name.starts_with("get_") => OtherOfWarp,
        _ => return None,
    })
}

/// The mathematical functions that the passes look for.
pub(super) fn math_name(symbol: &str) -> Option<(&str, &str)> {
    let name = unqualified_name(symbol).filter(|name| ["fmin", "fmax"].contains(name))?;
    Some((name, symbol.split_once(name)?.1))
}

/// Whether `value` is one of the variables that a SPIR-V producer fills, such as a thread's index.
pub fn is_builtin_variable(value: Value) -> bool {
    value.name_starts_with("__spirv_")
}

/// The function's name in `_Z<length><name><parameters>`.
pub fn unqualified_name(symbol: &str) -> Option<&str> {
    let rest = symbol.strip_prefix("_Z")?;
    let (length, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    rest.get(..length.parse().ok()?)
}

/// Whether the SPIR-V producer turns a call to `symbol` into an instruction.
pub fn is_builtin(symbol: &str) -> bool {
    let Some(name) = unqualified_name(symbol) else {
        // Clang does not mangle the casts from the generic address space.
        return symbol.starts_with("__spirv_")
            || ["__to_global", "__to_local", "__to_private"].contains(&symbol);
    };
    let listed = |list: &str, word: &str| list.split_ascii_whitespace().any(|entry| entry == word);
    let family = |prefixes: &[&str], is_member: &dyn Fn(&str) -> bool| {
        prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(is_member)
    };
    // What follows a conversion, load or store: a vector length, saturation, a rounding mode.
    let is_modifier = |rest: &str| {
        let mut words = rest.trim_start_matches(|c: char| c.is_ascii_digit()).split('_');
        words.next() == Some("") && words.all(|word| listed("sat rte rtz rtp rtn", word))
    };
    listed(NAMES, name)
        || name.starts_with("__spirv_")
        || family(&["native_", "half_"], &|rest| listed(APPROXIMATE, rest))
        || family(&["atomic_", "atom_"], &|rest| listed(ATOMIC, rest.trim_end_matches("_explicit")))
        || family(&["sub_group_", "intel_sub_group_", "work_group_"], &|rest| {
            COLLECTIVE.split_ascii_whitespace().any(|start| rest.starts_with(start))
        })
        || family(&["convert_"], &|rest| {
            SCALARS.split(' ').filter_map(|scalar| rest.strip_prefix(scalar)).any(is_modifier)
        })
        || family(
            &["vload", "vstore", "vload_half", "vstore_half", "vloada_half", "vstorea_half"],
            &is_modifier,
        )
}

/// Whether chipStar's runtime links a definition of `symbol` when it loads the module.
pub fn is_chipstar_import(symbol: &str) -> bool {
    let imports = ["__chip_atomic_add", "__chip_atomic_min", "__chip_atomic_max", "__chip_ballot"];
    imports.iter().any(|import| symbol.contains(import))
}

/// Whether the result of a call to `symbol` depends on how threads are grouped into warps.
pub fn depends_on_sub_group_size(symbol: &str) -> bool {
    let name = unqualified_name(symbol).unwrap_or(symbol);
    let marks = ["sub_group", "Subgroup", "GroupNonUniform", "__chip_ballot"];
    marks.iter().any(|mark| name.contains(mark))
}

/// Whether all threads of a block wait for each other in a call to `symbol`.
pub fn is_block_barrier(symbol: &str) -> bool {
    matches!(unqualified_name(symbol), Some("barrier" | "work_group_barrier"))
}

/// Whether `symbol` is a barrier or a fence, in OpenCL's spelling or SPIR-V's.
pub fn orders_memory(symbol: &str) -> bool {
    ["barrier", "Barrier", "_fence"].iter().any(|mark| symbol.contains(mark))
}
