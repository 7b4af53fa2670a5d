// The faults of drivers. test/quirks shows them.

def PoclRegions
    : Quirk<"pocl-regions", "Its usual way of running a block miscompiles loops and barriers",
            "`hip-pocl-barriers`">;
def PoclLostValues
    : Quirk<"pocl-lost-values", "It loses values at barriers, and saves the rest slowly",
            "`hip-tile-addresses`">;
def PoclWrappingIndices
    : Quirk<"pocl-wrapping-indices", "Its vectoriser ignores that an index wraps",
            "`hip-pocl-indices`">;
def PoclSharedInHelpers
    : Quirk<"pocl-shared-in-helpers", "All blocks share a variable that only a helper names",
            "`hip-inline-shared-users`">;
def PoclSwitches
    : Quirk<"pocl-switches", "It crashes on a barrier in a `switch`", "`hip-pocl-switches`">;

def IntelIndexReads
    : Quirk<"intel-index-reads", "It crashes on a second read of `threadIdx`",
            "`hip-merge-indices`">;
def IntelLoops
    : Quirk<"intel-loops", "It loses values after a divergent loop with three exits",
            "`hip-intel-loops`">;
def IntelNegations
    : Quirk<"intel-negations", "It loses negated values at barriers", "`hip-intel-negations`">;
def IntelTurnValues
    : Quirk<"intel-turn-values", "It mixes up the values of threads that take turns",
            "`hip-synchronization` keeps them in memory, which PoCL also runs faster">;

def PoclRepeatedLoads
    : RuntimeQuirk<"pocl-repeated-loads", "It repeats a load after a barrier",
                   "Loads become volatile in a module without the workarounds">;
def PoclSlowFree
    : RuntimeQuirk<"pocl-slow-free", "To free an allocation, it looks at all the others",
                   "Small allocations are cut from large ones">;
def PoclLateBuilds
    : RuntimeQuirk<"pocl-late-builds", "It compiles on its own thread as a kernel first runs",
                   "`fork` waits for that">;
def PoclCudaSpaces
    : RuntimeQuirk<"pocl-cuda-spaces", "It misreads generic pointers, and lacks some built-ins",
                   "The module is rewritten as it is loaded">;
def PoclCudaManaged
    : RuntimeQuirk<"pocl-cuda-managed", "Its shared virtual memory moves to the GPU page by page",
                   "Device memory is made of buffers">;
def LlvmpipeIdleLoads
    : RuntimeQuirk<"llvmpipe-idle-loads", "It makes a load that no thread reaches",
                   "Each address seems to differ between threads">;
def LlvmpipeCalledBarriers
    : RuntimeQuirk<"llvmpipe-called-barriers", "It crashes on a barrier in a called function",
                   "Such functions are inlined">;
def IntelNoCache
    : RuntimeQuirk<"intel-no-cache", "It compiles a module again in each run",
                   "The runtime keeps what it has built">;
