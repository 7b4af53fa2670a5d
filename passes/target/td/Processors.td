// The devices that can be named.

defvar FullProfile = [Int8, Int16, Int64, Parameters1024];
defvar OpenCL2 = FullProfile # [Fp64, GenericPointers, ProgramScopeVariables, AtomicInt64Extended];
defvar FloatAtomics = [AtomicF32Add, AtomicF64Add, AtomicF32MinMax, AtomicF64MinMax];
defvar KhronosWarps = [SubGroupShuffle, SubGroupBallot];
defvar EverySize = [SubGroup4, SubGroup8, SubGroup16, SubGroup32, SubGroup64];
defvar PoclFrontEnd = [PoclSharedInHelpers, PoclSwitches];
defvar PoclCpuQuirks = PoclFrontEnd # [PoclRegions, PoclLostValues, PoclWrappingIndices];
defvar IntelCpuQuirks = [IntelIndexReads, IntelLoops, IntelNegations, IntelTurnValues];
// Code for either CPU driver can run on the other, which folds away the costly workarounds.
defvar CpuWorkarounds = PoclCpuQuirks # IntelCpuQuirks;
defvar BothCpus = OpenCL2 # FloatAtomics # KhronosWarps # EverySize # CpuWorkarounds #
                  [Spirv14, Images, AtomicAllDevices];
defvar ExactFloats = [Denormals, ExactDivision, CoherentVolatile];

defvar Pocl = "Portable Computing Language";

let Faults = IntelCpuQuirks in
def : Processor<"generic", "What every driver takes, or the runtime can supply",
                FullProfile # FloatAtomics # KhronosWarps # EverySize # CpuWorkarounds #
                [Spirv13, NoIntegerWrap, Fp64, ProgramScopeVariables, AtomicInt64Extended, Images,
                 AtomicAllDevices, DirectForms]>;

let Faults = IntelCpuQuirks in
def : Processor<"chipstar",
                "What Clang's own call of `llvm-spirv` allows, and both CPU drivers accept",
                OpenCL2 # EverySize # CpuWorkarounds #
                [Spirv11, Images, AtomicAllDevices, IntelSubGroups, NoIntegerWrap, RowsAreRead]>;

let Kind = "cpu", Platform = Pocl,
    Faults = PoclCpuQuirks # [PoclRepeatedLoads, PoclSlowFree, PoclLateBuilds] in
def : Processor<"pocl-cpu", "`clGetDeviceInfo` of PoCL 7.1 on x86-64",
                BothCpus # ExactFloats # [SubGroupsSpanRows]>;

// The driver claims generic pointers and `half`, but misreads the first and lacks much of the
// second's library.
let Kind = "gpu", Platform = Pocl, Vendor = 0x10DE,
    Faults = PoclFrontEnd # [PoclCudaSpaces, PoclCudaManaged] in
def : Processor<"pocl-cuda", "What runs through PoCL 7.1's CUDA driver on an H200",
                FullProfile # KhronosWarps # PoclFrontEnd # ExactFloats #
                [Spirv14, Fp64, ProgramScopeVariables, AtomicInt64Extended, AtomicAllDevices,
                 AtomicF32Add, AtomicF64Add, Parameters4096, SubGroup32, SubGroupsSpanRows,
                 IntelTurnValues, DirectForms, FastMaths, FastSine, HalfFma,
                 SaturatingCasts, IndependentThreads]>;

// Its sub-groups do not diverge safely: after `if (id < 5) return`, the first one starts at 5.
let Kind = "cpu", Vendor = 0x8086, Faults = IntelCpuQuirks # [IntelNoCache] in
def : Processor<"intel-cpu", "`clGetDeviceInfo` of Intel's CPU runtime, driver 2026.20",
                BothCpus # ExactFloats #
                [Fp16, Parameters3840, IntelSubGroups, BitInstructions]>;

// `double` is emulated on some generations, and which have atomics on it varies.
def : Processor<"intel-gpu", "Published `clinfo` reports of Intel's compute runtime",
                OpenCL2 # KhronosWarps #
                [Spirv13, Fp16, Images, Parameters2048, AtomicAllDevices, AtomicF32Add,
                 AtomicF32MinMax, SubGroup8, SubGroup16, SubGroup32, IntelSubGroups,
                 SubGroupsDiverge, SubGroupsSpanRows, BitInstructions, NoIntegerWrap, Denormals,
                 FastMaths, HalfFma]>;

// `half`, `double` and the sub-group size depend on the Gallium driver underneath.
def : Processor<"rusticl", "The capabilities that Mesa's `rusticl/core/device.rs` declares",
                FullProfile # [Spirv14, Images, Parameters4096, SubGroup32, SubGroupShuffle,
                               BitInstructions, NoIntegerWrap]>;

// Mesa's software device, also under zink.
let Kind = "cpu", Platform = "rusticl", Faults = [LlvmpipeIdleLoads, LlvmpipeCalledBarriers] in
def : Processor<"llvmpipe", "What runs through rusticl 26.1 on llvmpipe",
                FullProfile # [Spirv14, Images, Parameters4096, AtomicInt64Extended, NoIntegerWrap]>;
