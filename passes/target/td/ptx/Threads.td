// What threads do together: shuffles, votes, barriers and matrices.

def Sync : Word<"sync">;
def Aligned : Word<"aligned">;
defvar Members = (operands Word32:$members);

defvar Shuffle = (operands O:$d, Also:$p, I:$a, I:$b, I:$c);
def ShuffleMode : Required<"mode", "up down bfly idx">;
def : PtxInstruction<"shfl", [Sync, ShuffleMode], "b32", !con(Shuffle, Members),
                     "d = __hipspv_shuffle_sync(members, a, source_lane(mode, b, c, p));">;

defvar Vote = (operands O:$d, Predicate:$a, Word32:$members);
def : PtxInstruction<"vote", [Sync, Word<"ballot">], "b32", Vote, "d = __ballot_sync(members, a);">;
def : PtxInstruction<"vote", [Sync, Required<"mode", "all any uni">], "pred", Vote, [{
  d = mode == _any ? __any_sync(members, a) : mode == _all ? __all_sync(members, a)
                                            : !__any_sync(members, a) | __all_sync(members, a);
}]>;
def : PtxInstruction<"activemask", [], "b32", (operands O:$d), "d = __activemask();">;
def : PtxInstruction<"match", [Sync, Word<"any">], "b32 b64",
                     (operands Out<"b32">:$d, I:$a, Word32:$members), "d = __match_any_sync(members, a);">;
def : PtxInstruction<"match", [Sync, Word<"all">], "b32 b64",
                     (operands Out<"b32">:$d, Also:$p, I:$a, Word32:$members),
                     "int alike; d = __match_all_sync(members, a, &alike), p = alike;">;
foreach it = [["add min max", "u32 s32"], ["and or xor", "b32"]] in
  def : PtxInstruction<"redux", [Sync, Required<"operation", it[0]>], it[1], !con(Unary, Members),
                       "d = __hipspv::reduce_lanes(members, a, [=](T x, T y) { return combined(operation, x, y); });">;

def : PtxInstruction<"bar", [Word<"warp">, Sync], "", Members, "__syncwarp(members);">;
foreach name = ["bar", "barrier"] in {
  defvar cta = [Hint<"cta">];
  defvar aligned = !if(!eq(name, "barrier"), [Hint<"aligned">], []<Modifier>);
  defvar counted = (operands Word32:$number, Word32:$threads);
  def : PtxInstruction<name, cta # [Sync] # aligned, "", (operands Word32:$number), "__syncthreads();">;
  def : PtxInstruction<name, cta # [Sync] # aligned, "", counted, "named_barrier(number, threads, true);">;
  def : PtxInstruction<name, cta # [Word<"arrive">] # aligned, "", counted, "named_barrier(number, threads, false);">;
  defvar vote = (operands O:$d, Word32:$number, Predicate:$c);
  def : PtxInstruction<name, cta # [Word<"red">, Word<"popc">] # aligned, "u32", vote, "d = __syncthreads_count(c);">;
  def : PtxInstruction<name, cta # [Word<"red">, Required<"operation", "and or">] # aligned, "pred", vote,
                       "d = operation == _and ? __syncthreads_and(c) : __syncthreads_or(c);">;
}

def BarrierSpace : Modifier<"space", "shared shared::cta">;
class MBarrier<list<Modifier> modifiers, dag written, code pattern>
    : PtxInstruction<"mbarrier", modifiers # [BarrierSpace], "b64", written, pattern>;
def Arrival : Required<"kind", "arrive arrive_drop">;
defvar Releasing = [Arrival, Hint<"release">, Hint<"cta">];
defvar Acquiring = [Hint<"acquire">, Hint<"cta">];
def : MBarrier<[Word<"init">], (operands Address:$a, Word32:$count), "start_phases(a, count);">;
def : MBarrier<[Word<"inval">], (operands Address:$a), "">;
def : MBarrier<Releasing, (operands O:$d, Address:$a), "d = arrive(kind, a, 1);">;
def : MBarrier<Releasing # [Word<"noComplete">], (operands O:$d, Address:$a, Word32:$count),
               "d = arrive(kind, a, count);">;
def : MBarrier<!listconcat([Word<"test_wait">], Acquiring), (operands Out<"pred">:$d, Address:$a, I:$state), "d = has_ended(a, state >> 63);">;
def : MBarrier<!listconcat([Word<"test_wait">, Word<"parity">], Acquiring), (operands Out<"pred">:$d, Address:$a, Word32:$parity),
               "d = has_ended(a, parity & 1);">;
def : PtxInstruction<"mbarrier", [Word<"pending_count">], "b64", (operands Out<"u32">:$d, I:$state),
                     "d = pending(state);">;
def : PtxInstruction<"cp", [Word<"async">, Word<"mbarrier">, Word<"arrive">, Modifier<"counts", "noinc">,
                            BarrierSpace], "b64", (operands Address:$a), "if (counts) arrive(_arrive, a, 1);">;

def : PtxInstruction<"nanosleep", [], "u32", (operands I:$time), "__nanosleep(time);">;
def : PtxInstruction<"trap", [], "", (operands), "__trap();">;
def : PtxInstruction<"exit", [], "", (operands), "end_thread();">;

foreach count = [1, 2, 4] in
  def : PtxInstruction<"ldmatrix", [Sync, Aligned, Word<"m8n8">, Word<"x" # count>,
                                    Modifier<"transposes", "trans">, BarrierSpace], "b16",
                       (operands Out<"b32", count>:$d, Address:$a), "read_matrices(d, a, transposes);">;
def : PtxInstruction<"movmatrix", [Sync, Aligned, Word<"m8n8">, Word<"trans">], "b16",
                     (operands Out<"b32">:$d, In<"b32">:$a), "d = transposed(a);">;

// `rows` counts blocks of eight rows, and `steps` the registers of B. `sum` is a register of C.
class Mma<string shape, int rows, int steps, string types, string sum, list<Modifier> more = []>
    : PtxInstruction<"mma", [Sync, Aligned, Word<shape>, Word<"row">, Word<"col">] # more, types,
                     (operands Out<sum, !mul(rows, !if(!eq(sum, "f16x2"), 1, 2))>:$d,
                               In<!if(!eq(sum, "f64"), "f64", "b32"), !mul(rows, steps)>:$a,
                               In<!if(!eq(sum, "f64"), "f64", "b32"), steps>:$b,
                               In<sum, !mul(rows, !if(!eq(sum, "f16x2"), 1, 2))>:$c),
                     "multiply<U, V>(sat, d, a, b, c);">;
foreach steps = [1, 2] in {
  def : Mma<"m16n8k" # !mul(8, steps), 2, steps, "f16.f16.f16.f16", "f16x2">;
  def : Mma<"m16n8k" # !mul(8, steps), 2, steps, "f32.f16.f16.f32 f32.bf16.bf16.f32", "f32">;
  def : Mma<"m16n8k" # !mul(4, steps), 2, steps, "f32.tf32.tf32.f32", "f32">;
}
def : Mma<"m8n8k4", 1, 1, "f64.f64.f64.f64", "f64">;
foreach width = [8, 4] in {
  defvar types = !interleave(!foreach(it, [["s", "s"], ["s", "u"], ["u", "s"], ["u", "u"]],
                                      "s32." # it[0] # width # "." # it[1] # width # ".s32"), " ");
  defvar limit = [Modifier<"sat", "satfinite">];
  def : Mma<"m8n8k" # !div(128, width), 1, 1, types, "s32", limit>;
  def : Mma<"m16n8k" # !div(128, width), 2, 1, types, "s32", limit>;
  def : Mma<"m16n8k" # !div(256, width), 2, 2, types, "s32", limit>;
}
