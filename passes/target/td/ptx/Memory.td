// Loads, stores, atomics, fences and addresses.

def Space : Modifier<"space", "global shared shared::cta local const">;
def WritableSpace : Modifier<"space", "global shared shared::cta local">;
def AtomicSpace : Modifier<"space", "global shared shared::cta">;
def Scope : Modifier<"scope", "cta gpu sys">;
def NeedsScope : Required<"scope", "cta gpu sys">;
def Eviction : Hint<"L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate">;
def Prefetch : Hint<"L2::64B L2::128B L2::256B">;

defvar Narrow = "b8 b16 b32 u8 u16 u32 s8 s16 s32 f32";
defvar Stored = Narrow # " b64 u64 s64 f64";

multiclass Accesses<list<Modifier> vector, int count, string types> {
  defvar load = (operands Out<"T", count>:$d, Address:$a);
  defvar store = (operands Address:$a, In<"T", count>:$b);
  def : PtxInstruction<"ld", [Modifier<"order", "weak volatile ca cg cs lu cv nc">, Space, Eviction, Prefetch]
                       # vector, types, load, "read(order, 0, d, a);">;
  def : PtxInstruction<"ld", [Word<"global">, Word<"nc">, Required<"", "ca cg cs">, Prefetch] # vector,
                       types, load, "read(0, 0, d, a);">;
  def : PtxInstruction<"ld", [Required<"order", "relaxed acquire">, NeedsScope, AtomicSpace, Eviction, Prefetch]
                       # vector, types, load, "read(order, scope, d, a);">;
  def : PtxInstruction<"ldu", [Hint<"global">] # vector, types, load, "read(0, 0, d, a);">;
  def : PtxInstruction<"st", [Modifier<"order", "weak volatile wb cg cs wt">, WritableSpace, Eviction] # vector,
                       types, store, "write(order, 0, a, b);">;
  def : PtxInstruction<"st", [Required<"order", "relaxed release">, NeedsScope, AtomicSpace, Eviction]
                       # vector, types, store, "write(order, scope, a, b);">;
}
defm : Accesses<[], 0, Stored>;
defm : Accesses<[Word<"v2">], 2, Stored>;
defm : Accesses<[Word<"v4">], 4, Narrow>;

multiclass Atomics<string operations, string types, list<Modifier> more = []> {
  defvar modifiers = [Required<"operation", operations>, Scope, AtomicSpace] # more;
  defvar update = "updated(operation, order, scope, a, b);";
  def : PtxInstruction<"atom", [Modifier<"order", "relaxed acquire release acq_rel">] # modifiers, types,
                       (operands O:$d, Address:$a, I:$b), "d = " # update>;
  if !ne(operations, "exch") then
    def : PtxInstruction<"red", [Modifier<"order", "relaxed release">] # modifiers, types,
                         (operands Address:$a, I:$b), update>;
}
defm : Atomics<"and or xor", "b32 b64">;
defm : Atomics<"exch", "b32 b64">;
defm : Atomics<"add", "u32 s32 u64 f32 f64">;
defm : Atomics<"add", "f16 f16x2", [Word<"noftz">]>;
defm : Atomics<"min max", Words>;
defm : Atomics<"inc dec", "u32">;
def : PtxInstruction<"atom", [Word<"cas">, Modifier<"order", "relaxed acquire release acq_rel">, Scope,
                              AtomicSpace], Bits, (operands O:$d, Address:$a, I:$b, I:$c),
                     "d = swapped(order, scope, a, b, c);">;

def : PtxInstruction<"membar", [Required<"scope", "cta gl sys">], "", (operands), "fence(scope);">;
def : PtxInstruction<"fence", [Hint<"sc acq_rel">, NeedsScope], "", (operands), "fence(scope);">;
def : PtxInstruction<"prefetch", [Hint<"global local">, Required<"", "L1 L2 L2::evict_last L2::evict_normal">],
                     "", (operands Address:$a), "">;
def : PtxInstruction<"prefetchu", [Word<"L1">], "", (operands Address:$a), "">;

// An address in shared memory is the low half of the generic one. The others are generic ones.
def NeedsSpace : Required<"space", "global shared shared::cta local const">;
def : PtxInstruction<"cvta", [NeedsSpace], "u64", Unary, "d = u64(pointer_in(space, (char *)a));">;
def : PtxInstruction<"cvta", [Word<"to">, NeedsSpace], "u64", Unary,
                     "d = is_shared(space) ? __cvta_generic_to_shared((void *)a) : a;">;
def : PtxInstruction<"isspacep", [Required<"space", "global shared shared::cta local">], "",
                     (operands Out<"pred">:$d, In<"u64">:$a), [{
  d = is_shared(space) ? __isShared((void *)a) : space == _local ? __isLocal((void *)a) : __isGlobal((void *)a);
}]>;

// The copy is made at once, so there is never one to wait for.
def InShared : Required<"", "shared shared::cta">;
defvar Copy = [Word<"async">, Required<"", "ca cg">, InShared, Word<"global">, Prefetch];
defvar Ends = (operands AddressIn<"_shared">:$to, AddressIn<"_global">:$from, Word32:$size);
def : PtxInstruction<"cp", Copy, "", Ends, "copy_or_zero(to, from, size, size);">;
def : PtxInstruction<"cp", Copy, "", !con(Ends, (operands Predicate:$ignores)),
                     "copy_or_zero(to, from, size, ignores ? 0 : size);">;
def : PtxInstruction<"cp", Copy, "", !con(Ends, (operands Word32:$present)),
                     "copy_or_zero(to, from, size, present);">;
def : PtxInstruction<"cp", [Word<"async">, Required<"", "commit_group wait_all">], "", (operands), "">;
def : PtxInstruction<"cp", [Word<"async">, Word<"wait_group">], "", (operands Word32:$groups), "">;
