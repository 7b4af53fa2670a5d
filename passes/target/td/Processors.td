// The devices that can be named.

defvar FullProfile = [Int8, Int16, Int64, Parameters1024];
defvar OpenCL2 = FullProfile # [Fp64, GenericPointers, ProgramScopeVariables, AtomicInt64Extended];
defvar FloatAtomics = [AtomicF32Add, AtomicF64Add, AtomicF32MinMax, AtomicF64MinMax];
defvar KhronosWarps = [SubGroupShuffle, SubGroupBallot];
defvar EverySize = [SubGroup4, SubGroup8, SubGroup16, SubGroup32, SubGroup64];
defvar BothCpus = OpenCL2 # FloatAtomics # KhronosWarps # EverySize #
                  [Spirv14, Images, AtomicAllDevices];

def : Processor<"generic", "What `pocl-cpu` and `intel-cpu` have in common", BothCpus>;

def : Processor<"chipstar",
                "What Clang's own call of `llvm-spirv` allows, and both CPU drivers accept",
                OpenCL2 # EverySize #
                [Spirv11, Images, AtomicAllDevices, IntelSubGroups, NoIntegerWrap, RowsAreRead]>;

def : Processor<"pocl-cpu", "`clGetDeviceInfo` of PoCL 7.1 on x86-64",
                BothCpus # [SubGroupsSpanRows]>;

// The driver claims generic pointers and `half`, but misreads the first and lacks much of the
// second's library.
def : Processor<"pocl-cuda", "What runs through PoCL 7.1's CUDA driver on an H200",
                FullProfile # KhronosWarps #
                [Spirv14, Fp64, ProgramScopeVariables, AtomicInt64Extended, AtomicAllDevices,
                 AtomicF32Add, AtomicF64Add, Parameters4096, SubGroup32, SubGroupsSpanRows]>;

// Its sub-groups do not diverge safely: after `if (id < 5) return`, the first one starts at 5.
def : Processor<"intel-cpu", "`clGetDeviceInfo` of Intel's CPU runtime, driver 2026.20",
                BothCpus # [Fp16, Parameters3840, IntelSubGroups, BitInstructions]>;

// `double` is emulated on some generations, and which have atomics on it varies.
def : Processor<"intel-gpu", "Published `clinfo` reports of Intel's compute runtime",
                OpenCL2 # KhronosWarps #
                [Spirv13, Fp16, Images, Parameters2048, AtomicAllDevices, AtomicF32Add,
                 AtomicF32MinMax, SubGroup8, SubGroup16, SubGroup32, IntelSubGroups,
                 SubGroupsDiverge, SubGroupsSpanRows, BitInstructions, NoIntegerWrap]>;

// `half`, `double` and the sub-group size depend on the Gallium driver underneath.
def : Processor<"rusticl", "The capabilities that Mesa's `rusticl/core/device.rs` declares",
                FullProfile # [Spirv14, Images, Parameters4096, SubGroup32, SubGroupShuffle,
                               BitInstructions, NoIntegerWrap]>;
