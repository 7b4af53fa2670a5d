// Types, and the operations that lowered code may hold.

def void : ValueType<"void", 0>;
def i1 : ValueType<"integer", 1>;
def i8 : ValueType<"integer", 8>;
def i16 : ValueType<"integer", 16>;
def i32 : ValueType<"integer", 32>;
def i64 : ValueType<"integer", 64>;
def f16 : ValueType<"float", 16, [Fp16]>;
def f32 : ValueType<"float", 32>;
def f64 : ValueType<"float", 64>;
def v4i32 : ValueType<"vector", 128>;
// A structure of two values.
def pair : ValueType<"pair", 0>;
// A pointer, in any address space, to the type that the operation works on.
def ptr : ValueType<"pointer", 64>;

def Int : TypeSet<[i8, i16, i32, i64]>;
def Word : TypeSet<[i32, i64]>;
def Float : TypeSet<[f16, f32, f64]>;
def Bits : TypeSet<[i1] # Int.Members>;
def Number : TypeSet<Int.Members # Float.Members>;
def OtherNumber : TypeSet<Number.Members>;
def OtherInt : TypeSet<Int.Members>;

//===-- Instructions ----------------------------------------------------------------------------===

foreach name = ["add", "sub", "shl"] in def name : Node<Int, [Int, Int]>;
foreach name = ["and", "or", "xor"] in def name : Node<Bits, [Bits, Bits]>;
foreach name = ["fadd", "fsub"] in def name : Node<Float, [Float, Float]>;
foreach name = ["eq", "ne", "ult"] in def "icmp_" # name : Node<i1, [Int, Int]>;
foreach name = ["oeq", "one", "olt", "uno"] in def "fcmp_" # name : Node<i1, [Float, Float]>;
def select : Node<Number, [i1, Number, Number]>;
def fptosi : Node<Int, [Float]>;
def sext_or_trunc : Node<OtherInt, [Int]>;
def make_pair : Node<pair, [Number, OtherNumber]>;
def make_vector : Node<v4i32, [i32, i32, i32, i32]>;

//===-- Intrinsics that the producers translate -------------------------------------------------===

foreach name = ["fabs", "sqrt", "floor", "ceil", "trunc", "rint", "round", "sin", "cos", "exp",
                "exp2", "log", "log2", "log10"] in
  def name : Native<Float, [Float]>;
foreach name = ["minnum", "maxnum", "copysign", "pow"] in def name : Native<Float, [Float, Float]>;
foreach name = ["fma", "fmuladd"] in def name : Native<Float, [Float, Float, Float]>;
foreach name = ["smin", "smax", "umin", "umax"] in def name : Native<Int, [Int, Int]>;
// Not `abs`: PoCL takes its result to be positive, even for the most negative number.
foreach name = ["ctlz", "cttz"] in def name : Native<Int, [Int, i1]>;
def ctpop : Native<Int, [Int]>;
let Requires = [BitInstructions] in def bitreverse : Native<Word, [Word]>;

//===-- OpenCL built-ins ------------------------------------------------------------------------===

foreach name = ["exp10", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "sinpi", "cospi"] in
  def name : Builtin<Float, [Float]>;
def atan2 : Builtin<Float, [Float, Float]>;
def ldexp : Builtin<Float, [Float, i32]>;
def pown : Builtin<Float, [Float, i32]>;
def ilogb : Builtin<i32, [Float]>;

class SubGroupBuiltin<TypeOrSet result, list<TypeOrSet> operands, SubtargetFeature feature>
    : Builtin<result, operands> {
  let Requires = [feature];
  let Unsigned = true;
  let Convergent = true;
}
def get_sub_group_local_id : SubGroupBuiltin<i32, [], SubGroups>;
def sub_group_reduce_add : SubGroupBuiltin<Number, [Number], SubGroups>;
let Unsigned = false in def sub_group_ballot : SubGroupBuiltin<v4i32, [i32], SubGroupBallot>;
foreach name = ["shuffle", "shuffle_xor"] in {
  def "sub_group_" # name : SubGroupBuiltin<Number, [Number, i32], SubGroupShuffle>;
  def "intel_sub_group_" # name : SubGroupBuiltin<Number, [Number, i32], IntelSubGroups>;
}

//===-- SPIR-V atomics: the pointer, the scope, the memory semantics, then any values -----------===

foreach name = ["Exchange", "IAdd", "ISub", "SMin", "SMax", "And", "Or", "Xor"] in
  def "__spirv_Atomic" # name : Builtin<Word, [ptr, i32, i32, Word]>;
let Unsigned = true in foreach name = ["UMin", "UMax"] in
  def "__spirv_Atomic" # name : Builtin<Word, [ptr, i32, i32, Word]>;
foreach name = ["FAddEXT", "FMinEXT", "FMaxEXT"] in
  def "__spirv_Atomic" # name : Builtin<Float, [ptr, i32, i32, Float]>;
def __spirv_AtomicLoad : Builtin<Word, [ptr, i32, i32]>;
def __spirv_AtomicStore : Builtin<void, [ptr, i32, i32, Word]>;
// The semantics on success and on failure, the new value, the expected one.
def __spirv_AtomicCompareExchange : Builtin<Word, [ptr, i32, i32, i32, Word, Word]>;
def __spirv_MemoryBarrier : Builtin<void, [i32, i32]>;
