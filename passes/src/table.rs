//! The lists of passes. They give the pipeline, the names that `opt` takes, and the table in
//! `docs/reference/passes.md`.

use hipspv_target::Feature;

use crate::amdgpu::*;
use crate::chipstar::indirect_access;
use crate::cpu::*;
use crate::front::*;
use crate::lowering::Lowering;
use crate::spirv::quirks::*;
use crate::spirv::warps::*;
use crate::spirv::*;

pub const PIPELINE_NAME: &str = "hip-post-link-passes";
pub const CPU_PIPELINE_NAME: &str = "hip-cpu-passes";
pub(crate) const AMDGPU_PRINTF_NAME: &str = "hip-printf-runtime-binding";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Runs even after an earlier pass found an error, so that all are reported together.
    Early,
    /// Like `Early`, but no later pass runs if there has been an error by its end.
    Guarding,
    /// Runs only if there has been no error.
    Finishing,
    /// Like `Finishing`, and also runs on a module that is lowered already.
    Verifying,
    /// Not part of the pipeline.
    Standalone,
}

pub struct Pass {
    pub name: &'static str,
    pub stage: Stage,
    pub summary: &'static str,
    pub(crate) run: fn(&Lowering),
    /// It runs only for a device that has this.
    pub(crate) quirk: Option<Feature>,
}

const fn row(name: &'static str, stage: Stage, run: fn(&Lowering), summary: &'static str) -> Pass {
    Pass { name, stage, summary, run, quirk: None }
}

impl Pass {
    const fn only_for(self, quirk: Feature) -> Self {
        Self { quirk: Some(quirk), ..self }
    }

    fn is_in(&self, list: &[Self]) -> bool {
        list.iter().any(|it| it.name == self.name)
    }

    pub(crate) fn is_in_front(&self) -> bool {
        self.is_in(FRONT)
    }

    pub(crate) fn is_for_spirv(&self) -> bool {
        self.is_in(SPIRV_TAIL)
    }

    pub(crate) fn acts_only_for_cpu(&self) -> bool {
        ["hip-check", "hip-debug"].iter().any(|it| self.name.starts_with(it))
    }

    pub(crate) fn is_only_for_cpu(&self) -> bool {
        self.is_in(CPU_TAIL) && !self.is_for_spirv()
    }
}

use Stage::{Early, Finishing, Guarding, Standalone, Verifying};

/// Gives a program CUDA's meaning, whatever the target.
#[rustfmt::skip]
static FRONT: &[Pass] = &[
    // The requests are variables, which pruning would keep alive.
    row("hip-rtc-names", Early, rtc_names::run,
        "Writes the lowered names that hipRTC asked for."),
    // The next pass removes the annotations.
    row("hip-launch-bounds", Early, launch_bounds::run,
        "Keeps each kernel's `__launch_bounds__` for its descriptor."),
    row("hip-strip-compiler-used", Early, strip_compiler_used::run,
        "Removes the `used` lists, `__hip_cuid*` and `__hip_fatbin*`."),
    // Before any refusal: unused device functions survive -O2.
    row("hip-prune", Early, prune::run,
        "Removes what no kernel or host-visible variable reaches (stock internalise, global DCE)."),
    row("hip-early-hand-over", Early, early_hand_over::run,
        "For a checker or a debugger, leaves the copy for the CPU tail here, and keeps only lines."),
    // Before any pass recurses into a type or a constant, or relies on a reserved symbol.
    row("hip-input-checks", Guarding, input_checks::run,
        "Refuses mistyped reserved symbols, malformed metadata, and types and constants past the limits."),
    // These two add code that reads the indices, and remove what the checks would refuse.
    row("hip-inline-ptx", Early, inline_ptx::run,
        "Replaces each statement of inline PTX by the code of its instructions."),
    row("hip-device-launches", Early, device_launches::run,
        "Turns a launch from the device into a record for the runtime."),
    row("hip-indices", Early, indices::run,
        "Turns reads of `threadIdx` and its kin into operations."),
    // Before inlining, while errors can show the calls as written.
    row("hip-sanity-checks", Early, sanity_checks::run,
        "Refuses the assembly that is left, mismatched calls and undefined symbols."),
    // These four come before inlining, which would fold an undefined operation to poison.
    row("hip-drop-assumptions", Early, drop_assumptions::run,
        "Removes what Clang lets the optimiser assume and nvcc does not, such as strict aliasing."),
    row("hip-clamp-shifts", Early, clamp_shifts::run,
        "Makes a shift by the width or more shift out every bit, as under nvcc."),
    row("hip-division", Early, division::run,
        "Gives integer division by zero, and the quotient that overflows, nvcc's results."),
    row("hip-float-to-integer", Early, float_to_integer::run,
        "Makes casts from floating point to integers saturate, as under nvcc."),
    row("hip-debug-variables", Early, debug_variables::run,
        "Under `-G`, shows a debugger the indices and variables. Acts only in `hip-cpu-passes`."),
    row("hip-check-inline", Early, check::inline::run,
        "Under `--sanitize`, inlines all that a budget allows. Acts only in `hip-cpu-passes`."),
    row("hip-optimize", Early, optimize::run,
        "Removes `optnone` and its `noinline`, then runs stock inlining and SROA."),
    // SROA makes these pairs, and they hide where pointers and textures come from.
    row("hip-fold-pointer-casts", Early, fold_pointer_casts::run,
        "Turns Clang's `ptrtoint`/`inttoptr` pairs into address-space casts."),
    // These four need values in registers, and accesses in the order in which they were written.
    row("hip-uninitialized", Early, uninitialized::run,
        "Makes a variable that was never set read as zero."),
    row("hip-lockstep", Early, lockstep::run,
        "Makes a warp's lanes wait for each other where they pass values through memory."),
    row("hip-spin-loops", Early, spin_loops::run,
        "Lets the block's other threads run in a loop that may wait for one of them."),
    row("hip-overflow", Early, overflow::run,
        "Makes signed arithmetic wrap, except in indices and loop counters."),
    // While every access is there as it was written.
    row("hip-check", Early, check::run,
        "Under `--sanitize`, makes kernels check themselves. Acts only in `hip-cpu-passes`."),
    row("hip-limit-unrolling", Early, limit_unrolling::run,
        "Drops `#pragma unroll` from the largest loops of a module that would take minutes to build."),
    row("hip-deferred-optimization", Early, deferred_optimization::run,
        "Runs LLVM's optimiser at the level that `hipcc` held back."),
    // After the optimiser, which finds out which helpers only read.
    row("hip-own-parameters", Early, own_parameters::run,
        "Gives each thread its own copy of a by-value parameter that it may write."),
    row("hip-signed-zeros", Early, signed_zeros::run,
        "Makes `fmin` and `fmax` put -0 before +0."),
    // After inlining, which brings products and sums together.
    row("hip-fuse-multiply-add", Early, fuse_multiply_add::run,
        "Fuses a product into the sum that uses it, where both allow contraction."),
    // Before dispatchers are made, which need fixed parameter lists.
    row("hip-variadic", Early, variadic::run,
        "Passes the extra arguments of variadic functions in a buffer."),
    // From here on, every pass sees the whole call graph.
    row("hip-indirect-calls", Early, indirect_calls::run,
        "Numbers the functions whose address is taken, and dispatches calls on those numbers."),
    // While `printf` is still a call, and the only one with extra arguments.
    row("hip-long-double", Early, long_double::run,
        "Computes `long double` in `double`, and keeps the host's format in memory."),
    row("hip-textures", Early, textures::run,
        "Turns texture objects into image and sampler pairs, or else samples them in software."),
    // Before zero-length arrays go, since that length marks these.
    row("hip-dyn-mem", Early, dyn_mem::run,
        "Points every `extern __shared__` array at one hidden block."),
    // Before variables, since it leaves most literals unused.
    row("hip-printf", Early, printf::run,
        "Lowers `printf` to records in the runtime's buffer, or to OpenCL's printf."),
    row("hip-heap", Early, heap::run,
        "Gives device `malloc` and `free` the runtime's heap."),
    row("hip-launch-values", Early, launch_values::run,
        "Supplies the grid's barrier, the queue of launches and the size of dynamic shared memory."),
    // After the passes that follow values through parameters, which this one moves to memory.
    row("hip-stack", Early, stack::run,
        "Lowers recursion and `alloca` of run-time size to loops and an explicit stack."),
    // After whatever may abort; before variables, since it uses or removes chipStar's flag.
    row("hip-abort", Early, abort::run,
        "Makes `abort()`, failed assertions and traps set a flag and return through every caller."),
    row("hip-hand-over", Early, hand_over::run,
        "Leaves a copy of the module for the CPU tail, if `hipcc` has asked for one."),
];

// Each tail has these three from the front's folder, since they must wait for some of its own.
#[rustfmt::skip]
const VARIABLES: Pass = row("hip-variables", Early, variables::run,
    "Moves device and constant variables to storage that the runtime owns.");
#[rustfmt::skip]
const HIDDEN_PARAMETERS: Pass = row("hip-hidden-parameters", Finishing, hidden_parameters::run,
    "Turns placeholders into parameters, threaded through the call graph.");
#[rustfmt::skip]
const SHORT_OFFSETS: Pass = row("hip-short-offsets", Finishing, short_offsets::run,
    "Makes offsets into shared and local memory wrap at 32 bits.");

#[rustfmt::skip]
static SPIRV_TAIL: &[Pass] = &[
    // Before any pass declares a built-in, whose name the program may have taken.
    row("hip-rename-functions", Early, rename_functions::run,
        "Renames the program's functions that could pass for OpenCL built-ins."),
    row("hip-flush-denormals", Early, flush_denormals::run,
        "Makes `float` arithmetic flush denormal numbers to zero, under `-ftz`."),
    row("hip-opencl-queries", Early, opencl_queries::run,
        "Answers where a pointer points, and gives `clock` a counter."),
    row("hip-opencl-builtins", Early, opencl_builtins::run,
        "Spells indices, barriers, fences and maths as OpenCL's built-ins."),
    row("hip-opencl-version", Early, opencl_version::run,
        "Sets the OpenCL version metadata to 2.0."),
    row("hip-matches", Early, matches::run,
        "Computes `__match_any_sync` by a vote on each bit."),
    row("hip-pocl-switches", Early, pocl_switches::run,
        "Turns a `switch` around a barrier into branches, since PoCL crashes on it.")
        .only_for(Feature::PoclSwitches),
    // After abort, whose early returns it must see.
    row("hip-synchronization", Early, synchronization::run,
        "Keeps CUDA's meaning for barriers and warp functions that only some threads reach."),
    row("hip-warp-functions", Early, warp_functions::run,
        "Turns the remaining shuffles, ballots and warp barriers into sub-group built-ins."),
    // Earlier passes leave strings and helpers unused, which must not become variables.
    VARIABLES,
    HIDDEN_PARAMETERS,
    row("hip-kernel-parameters", Finishing, kernel_parameters::run,
        "Widens `i1` parameters to `i8`, and gives aggregates a layout that runtimes read right."),
    // After every pass that adds a parameter.
    row("hip-spill-parameters", Finishing, spill_parameters::run,
        "Moves parameters into memory until the list fits the device."),
    // Before types are split, while each operation's poison is in one place.
    row("hip-defrost", Finishing, defrost::run,
        "Removes `freeze`, and whatever could make its operand undefined."),
    row("hip-zero-length-arrays", Finishing, zero_length_arrays::run,
        "Removes arrays of no elements from types, keeping every offset."),
    row("hip-legalize-vectors", Finishing, legalize_vectors::run,
        "Splits the vectors and vector operations that SPIR-V lacks, and emulates `bfloat`."),
    // After vectors, whose lanes and bit casts may have any width.
    row("hip-legalize-integers", Finishing, legalize_integers::run,
        "Promotes integers of odd width, and splits those wider than 64 bits."),
    row("hip-infer-address-spaces", Finishing, infer_address_spaces::run,
        "Gives pointers the address space of their origin, copying helpers for each that they meet."),
    SHORT_OFFSETS,
    row("hip-tag-pointers", Finishing, tag_pointers::run,
        "Replaces generic pointers by tagged ones, unless an access needs them and the device has them."),
    // The first two gain from specific address spaces; atomics leave work for the next two.
    row("hip-memory-intrinsics", Finishing, memory_intrinsics::run,
        "Turns `memset`, `memmove` and volatile `memcpy` into loads and stores."),
    row("hip-atomics", Finishing, atomics::run,
        "Turns atomics and fences into the device's instructions, or compare-and-swap loops."),
    row("hip-half", Finishing, half::run,
        "Computes `half` in `float` on devices that cannot compute in it."),
    row("hip-intrinsics", Finishing, intrinsics::run,
        "Rewrites the intrinsics and built-ins that a producer or the device lacks."),
    // After every pass that generates code.
    row("hip-constant-expressions", Finishing, constant_expressions::run,
        "Turns constant expressions in functions into instructions."),
    row("hip-address-casts", Finishing, address_casts::run,
        "Casts between two specific address spaces by way of the generic one."),
    row("hip-control-flow", Finishing, control_flow::run,
        "Gives each phi one entry for each predecessor, and puts blocks after their dominators."),
    row("hip-drop-hints", Finishing, drop_hints::run,
        "Drops flags and metadata that would take a SPIR-V extension which the device lacks."),
    row("hip-merge-indices", Finishing, merge_indices::run,
        "Reads each of `threadIdx.x` and its kin once in a function.")
        .only_for(Feature::IntelIndexReads),
    row("hip-clean-up", Finishing, clean_up::run,
        "Runs stock DCE and global DCE."),
    row("hip-read-only", Finishing, read_only::run,
        "Marks the `noalias` parameters that are only read."),
    row("hip-restrict", Finishing, restrict::run,
        "Drops `noalias` from the pointers through which threads may exchange data."),
    row("hip-inline-shared-users", Finishing, inline_shared_users::run,
        "Asks the driver to inline the helpers that name a shared variable.")
        .only_for(Feature::PoclSharedInHelpers),
    row("hip-sub-group-size", Finishing, sub_group_size::run,
        "Requires the warp size of kernels that depend on it."),
    // After the size is required, since the old name is what shows the need.
    row("hip-sub-group-barrier", Finishing, sub_group_barrier::run,
        "Spells `sub_group_barrier` in the way that both SPIR-V producers know."),
    // These describe the final code.
    row("hip-indirect-access", Finishing, indirect_access::run,
        "Tells chipStar's runtime when no kernel makes an indirect access."),
    row("hip-describe-kernels", Finishing, describe_kernels::run,
        "Writes the descriptors that our runtime reads."),
    // What these add changes no meaning, and would mislead the passes that look for barriers.
    row("hip-intel-loops", Finishing, intel_loops::run,
        "Keeps Intel's CPU driver from vectorising the loops whose last values it can lose.")
        .only_for(Feature::IntelLoops),
    row("hip-intel-negations", Finishing, intel_negations::run,
        "Hides negations from Intel's CPU driver, which loses them at barriers.")
        .only_for(Feature::IntelNegations),
    row("hip-pocl-indices", Finishing, pocl_indices::run,
        "Hides from PoCL's vectoriser that an index which may wrap starts at zero.")
        .only_for(Feature::PoclWrappingIndices),
    row("hip-tile-addresses", Finishing, tile_addresses::run,
        "For PoCL, computes addresses again after each barrier, and keeps other values in variables.")
        .only_for(Feature::PoclLostValues),
    row("hip-pocl-barriers", Finishing, pocl_barriers::run,
        "Selects the way of running a block's threads that PoCL gets right.")
        .only_for(Feature::PoclRegions),
    // After the clean-up, which would undo it.
    row("hip-producer-faults", Finishing, producer_faults::run,
        "Avoids code that this LLVM's SPIR-V producer translates wrongly."),
    // Before debug information goes, so that its errors have lines.
    row("hip-verify", Verifying, verify::run,
        "Checks the module against the target description."),
    row("hip-finish", Finishing, finish::run,
        "Strips debug information and local names, and marks the module as lowered."),
];

#[rustfmt::skip]
static CPU_TAIL: &[Pass] = &[
    row("hip-flush-denormals", Early, flush_denormals::run_for_cpu,
        "As for SPIR-V, unless the processor can be left to flush."),
    // Before inlining, which takes in what this links.
    row("hip-plain-operations", Finishing, plain_operations::run,
        "Spells fences, saturating casts and the simpler maths as ordinary code."),
    row("hip-flatten", Finishing, flatten::run,
        "Inlines the helpers that synchronise, and others as far as a budget goes."),
    // After inlining, which shows where most pointers come from.
    row("hip-cpu-queries", Finishing, cpu_queries::run,
        "Answers where a pointer points, and reads the host's clocks."),
    VARIABLES,
    row("hip-block-state", Finishing, block_state::run,
        "Lays out each kernel's shared memory, and hands that and the indices to its helpers."),
    HIDDEN_PARAMETERS,
    row("hip-pack-arguments", Finishing, pack_arguments::run,
        "Gives every kernel the same parameters, and writes the descriptors of its own."),
    SHORT_OFFSETS,
    row("hip-vectorize", Finishing, vectorize::run,
        "Adds forms of each kernel that run 16 or 32 threads as the lanes of vectors."),
    row("hip-check-calls", Finishing, check_calls::run,
        "Turns the checks of one-thread forms into calls to the runtime."),
    row("hip-thread-stops", Finishing, thread_stops::run,
        "Turns barriers, and the warp functions of one-thread forms, into calls to the runtime."),
    row("hip-debug-lines", Finishing, debug_lines::run,
        "Under `-G`, gives each assignment code of its own, and stops a debugger at aborts."),
    row("hip-entries", Finishing, entries::run,
        "Gives each form the function that the runtime calls, and optimises that."),
    row("hip-instruction-sets", Finishing, instruction_sets::run,
        "On x86-64, copies the vector forms for AVX2 and AVX-512."),
    row("hip-math-libraries", Finishing, math_libraries::run,
        "Binds the remaining maths to SLEEF and the C library."),
    row("hip-native-module", Finishing, native_module::run,
        "Exports the forms and their descriptors, and makes the module one for the host's processor."),
];

#[rustfmt::skip]
static STANDALONE: &[Pass] = &[
    row("hip-list-passes", Standalone, list_passes,
        "Prints this table."),
    row(AMDGPU_PRINTF_NAME, Standalone, printf_runtime_binding::run,
        "For `amdgcn`: binds `printf` to the buffer of ROCm's runtime."),
];

/// What a name runs, where that is not just the row of that name. Most are chipStar's.
const GROUPS: &[(&str, &[&str])] = &[
    ("hip-dyn-mem", &["hip-dyn-mem", "hip-hidden-parameters"]),
    ("hip-synchronization", &["hip-matches", "hip-pocl-switches", "hip-synchronization"]),
    ("ir-validate", &["hip-verify"]),
    ("spirv-validate", &["hip-verify"]),
    ("ir-spirv-validate", &["hip-verify"]),
];

pub(crate) fn pipeline() -> impl Iterator<Item = &'static Pass> {
    FRONT.iter().chain(SPIRV_TAIL)
}

pub(crate) fn cpu_pipeline() -> impl Iterator<Item = &'static Pass> {
    FRONT.iter().chain(CPU_TAIL)
}

pub fn all() -> impl Iterator<Item = &'static Pass> {
    pipeline().chain(CPU_TAIL.iter().filter(|pass| pass.is_only_for_cpu())).chain(STANDALONE)
}

/// The passes that must see a program before any optimiser does.
pub(crate) fn before_optimizer() -> Vec<&'static Pass> {
    let from_first = pipeline().skip_while(|pass| pass.name != "hip-drop-assumptions");
    let meaning = from_first.take_while(|pass| pass.name != "hip-own-parameters");
    ["hip-inline-ptx", "hip-device-launches", "hip-indices"]
        .into_iter()
        .flat_map(named)
        .chain(meaning)
        .collect()
}

/// The passes that `name` runs; none if it is not ours.
pub(crate) fn named(name: &str) -> Vec<&'static Pass> {
    let group = GROUPS.iter().find(|(known, _)| *known == name);
    let names = group.map_or(std::slice::from_ref(&name), |(_, names)| names);
    all().filter(|pass| names.contains(&pass.name)).collect()
}

fn list_passes(_: &Lowering) {
    let line = |pass: &Pass| {
        let remark = match () {
            () if pass.stage == Standalone => " Not in the pipeline.",
            () if pass.is_only_for_cpu() => " Only in `hip-cpu-passes`.",
            () => "",
        };
        format!("| `{}` | {}{remark} |\n", pass.name, pass.summary)
    };
    print!("| Pass | Does |\n|---|---|\n{}", all().map(line).collect::<String>());
}
