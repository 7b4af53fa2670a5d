// What devices differ in.

defvar Refused = "Refused";
defvar Loop = "A compare-and-swap loop";

class SpirvVersion<int minor, list<SubtargetFeature> implies = []>
    : SubtargetFeature<"spirv1." # minor, "SPIR-V 1." # minor, "An earlier version", implies> {
  let SpirvMinorVersion = minor;
}
def Spirv11 : SpirvVersion<1>;
def Spirv12 : SpirvVersion<2, [Spirv11]>;
def Spirv13 : SpirvVersion<3, [Spirv12]>;
def Spirv14 : SpirvVersion<4, [Spirv13]>;

// With none of these the limit is 256 bytes, the least that any OpenCL profile allows.
class ParameterLimit<int bytes, list<SubtargetFeature> implies = []>
    : SubtargetFeature<"parameters-" # bytes, bytes # " bytes of kernel parameters",
                       "Spilled to memory sooner", implies> {
  let ParameterBytes = bytes;
}
def Parameters1024 : ParameterLimit<1024>;
def Parameters2048 : ParameterLimit<2048, [Parameters1024]>;
def Parameters3840 : ParameterLimit<3840, [Parameters2048]>;
def Parameters4096 : ParameterLimit<4096, [Parameters3840]>;

def Int8 : SubtargetFeature<"int8", "8-bit integers", Refused>;
def Int16 : SubtargetFeature<"int16", "16-bit integers", Refused>;
def Int64 : SubtargetFeature<"int64", "64-bit integers", Refused>;
def Fp16 : SubtargetFeature<"fp16", "arithmetic on `half`", "Computed in `float`">;
def Fp64 : SubtargetFeature<"fp64", "`double`", Refused>;

def GenericPointers : SubtargetFeature<"generic-pointers", "generic pointers",
                                       "Tagged where the address space cannot be inferred">;
def ProgramScopeVariables : SubtargetFeature<"program-scope-variables", "program-scope variables",
                                             "Their addresses become kernel parameters">;
def Images : SubtargetFeature<"images", "images",
                              "Sampled in software; refused under chipStar's contract">;

def AtomicInt64 : SubtargetFeature<"atomic-int64", "64-bit atomics", Refused, [Int64]>;
def AtomicInt64Extended
    : SubtargetFeature<"atomic-int64-extended", "64-bit atomic min, max, and, or and xor", Loop,
                       [AtomicInt64]>;
def AtomicAllDevices : SubtargetFeature<"atomic-all-devices", "atomics and fences of system scope",
                                        "Device scope">;
let Extension = "SPV_EXT_shader_atomic_float_add" in {
  def AtomicF32Add : SubtargetFeature<"atomic-f32-add", "atomic addition of `float`", Loop>;
  def AtomicF64Add
      : SubtargetFeature<"atomic-f64-add", "atomic addition of `double`", Loop, [Fp64, AtomicInt64]>;
}
let Extension = "SPV_EXT_shader_atomic_float_min_max" in {
  def AtomicF32MinMax
      : SubtargetFeature<"atomic-f32-min-max", "atomic min and max of `float`", Loop>;
  def AtomicF64MinMax : SubtargetFeature<"atomic-f64-min-max", "atomic min and max of `double`",
                                         Loop, [Fp64, AtomicInt64]>;
}

def SubGroups : SubtargetFeature<"sub-groups", "sub-groups", Refused, [Spirv11]>;
foreach size = [4, 8, 16, 32, 64] in
  def SubGroup#size : SubtargetFeature<"sub-group-" # size, "sub-groups of " # size,
                                       "Refused if that is the warp size", [SubGroups]> {
    let SubGroupSize = size;
  }
def SubGroupShuffle : SubtargetFeature<"sub-group-shuffle", "Khronos sub-group shuffles",
                                       "Intel's shuffles, or refused", [SubGroups, Spirv13]>;
def SubGroupBallot : SubtargetFeature<"sub-group-ballot", "sub-group ballots",
                                      "A sum over the sub-group", [SubGroups, Spirv13]>;
def SubGroupsDiverge
    : SubtargetFeature<"sub-groups-diverge", "sub-group operations that only some threads reach",
                       "Made of shared memory and barriers", [SubGroups]>;
def SubGroupsSpanRows
    : SubtargetFeature<"sub-groups-span-rows", "sub-groups that span a block's rows",
                       "Warp functions are made of shared memory and barriers", [SubGroups]>;
def RowsAreRead
    : SubtargetFeature<"rows-are-read", "one row in the blocks of kernels that never read their row",
                       "Any kernel's block may have several">;
def DirectForms
    : SubtargetFeature<"direct-forms", "a second form of each rewritten kernel, for capable devices",
                       "Only the rewritten form">;
let Extension = "SPV_INTEL_subgroups" in
def IntelSubGroups : SubtargetFeature<"intel-sub-groups", "Intel's sub-group shuffles",
                                      "Khronos shuffles, or refused", [SubGroups]>;

let Extension = "SPV_KHR_bit_instructions" in
def BitInstructions : SubtargetFeature<"bit-instructions", "bit reversal", "Shifts and masks">;
let Extension = "SPV_KHR_no_integer_wrap_decoration" in
def NoIntegerWrap : SubtargetFeature<"no-integer-wrap", "`nsw` and `nuw` before SPIR-V 1.4",
                                     "The flags are dropped">;

// The compiler ignores these. The runtime asks for them as it fits a kernel to a device.
class Ability<string name, string description, string without>
    : SubtargetFeature<name, description, without>;
def Denormals : Ability<"denormals", "denormal `float` numbers", "The runtime emulates them">;
def ExactDivision : Ability<"exact-division", "correctly rounded `float` division and square roots",
                            "The runtime corrects them">;
def CoherentVolatile : Ability<"coherent-volatile", "`volatile` accesses that other blocks see",
                               "The runtime makes them atomic">;
def ZeroIsNull : Ability<"zero-is-null", "private and shared addresses that are zero only if null",
                         "The runtime adds an offset to each that becomes a number">;
def FastMaths : Ability<"fast-maths", "instructions for `__expf`, `__logf` and `__fdividef`",
                        "The full-precision functions">;
def FastSine : Ability<"fast-sine", "instructions for `__sinf` and `__cosf`", "A polynomial">;
def SaturatingCasts
    : Ability<"saturating-casts", "casts to integers that saturate", "Comparisons with the limits">;
def HalfFma : Ability<"half-fma", "a fused multiply-add of `half`", "Computed in `double`">;
def IndependentThreads
    : Ability<"independent-threads", "CUDA's own barriers, masks and waiting within a warp",
              "The rewritten form of a kernel that needs them">;
