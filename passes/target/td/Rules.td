// How calls and atomic operations become what a device has.

//===-- Floating point --------------------------------------------------------------------------===

foreach function = [exp10, tan, asin, acos, atan, sinh, cosh, tanh] in
  def : Pat<(Intrinsic<function.Name> Float:$x), (function $x)>;
def : Pat<(Intrinsic<"atan2"> Float:$y, Float:$x), (atan2 $y, $x)>;
def : Pat<(Intrinsic<"sincos"> Float:$x), (make_pair (sin $x), (cos $x))>;
def : Pat<(Intrinsic<"sincospi"> Float:$x), (make_pair (sinpi $x), (cospi $x))>;

// Devices round to nearest even, and raise no exceptions.
foreach name = ["nearbyint", "roundeven"] in def : Pat<(Intrinsic<name> Float:$x), (rint $x)>;
foreach name = ["lrint", "llrint"] in
  def : Pat<(Word (Intrinsic<name> Float:$x)), (fptosi (rint $x))>;
foreach name = ["lround", "llround"] in
  def : Pat<(Word (Intrinsic<name> Float:$x)), (fptosi (round $x))>;

def : Pat<(Intrinsic<"powi"> Float:$x, Int:$n), (pown $x, (sext_or_trunc $n))>;
def : Pat<(Intrinsic<"ldexp"> Float:$x, i32:$n), (ldexp $x, $n)>;
def : Pat<(Intrinsic<"ldexp"> Float:$x, Int:$n),
          (ldexp $x, (sext_or_trunc (smax (smin (i64 (sext_or_trunc $n)), 65536), -65536)))>;

defvar IsFinite = (fcmp_one (fabs $x), "inf");
defvar Exponent = (i32 (select (and IsFinite, (fcmp_one $x, 0)), (add (ilogb $x), 1), 0));
def : Pat<(Intrinsic<"frexp"> Float:$x), (make_pair (ldexp $x, (sub 0, Exponent)), Exponent)>;
def : Pat<(Intrinsic<"modf"> Float:$x),
          (make_pair (copysign (select (fcmp_oeq (fabs $x), "inf"), 0, (fsub $x, (trunc $x))), $x),
                     (trunc $x))>;

// Addition makes a signalling NaN quiet.
def : Pat<(Intrinsic<"canonicalize"> Float:$x), (select (fcmp_uno $x, $x), (fadd $x, $x), $x)>;

// Unlike OpenCL's fmin and fmax, these order -0 before +0, and the first two propagate NaN.
defvar IsNegative = (fcmp_olt (copysign 1, $x), 0);
defvar Least = (select (fcmp_oeq $x, $y), (select IsNegative, $x, $y), (minnum $x, $y));
defvar Greatest = (select (fcmp_oeq $x, $y), (select IsNegative, $y, $x), (maxnum $x, $y));
def : Pat<(Intrinsic<"minimum"> Float:$x, Float:$y), (select (fcmp_uno $x, $y), (fadd $x, $y), Least)>;
def : Pat<(Intrinsic<"maximum"> Float:$x, Float:$y), (select (fcmp_uno $x, $y), (fadd $x, $y), Greatest)>;
def : Pat<(Intrinsic<"minimumnum"> Float:$x, Float:$y), Least>;
def : Pat<(Intrinsic<"maximumnum"> Float:$x, Float:$y), Greatest>;

//===-- Queries and hints -----------------------------------------------------------------------===

def : Pat<(i32 (Intrinsic<"get.rounding">)), (i32 1)>;

foreach name = ["assume", "prefetch", "lifetime.start", "lifetime.end", "invariant.start",
                "invariant.end", "experimental.noalias.scope.decl", "sideeffect", "donothing",
                "fake.use", "pseudoprobe", "var.annotation", "codeview.annotation", "stacksave",
                "stackrestore", "returnaddress", "frameaddress", "is.constant",
                "allow.runtime.check", "allow.ubsan.check"] in
  def : Dropped<name>;

foreach name = ["expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy",
                "launder.invariant.group", "strip.invariant.group", "arithmetic.fence"] in
  def : Transparent<name>;

//===-- Sub-groups ------------------------------------------------------------------------------===

def : Pat<(sub_group_shuffle Number:$x, i32:$lane), (intel_sub_group_shuffle $x, $lane)>;
def : Pat<(sub_group_shuffle_xor Number:$x, i32:$mask), (intel_sub_group_shuffle_xor $x, $mask)>;
def : Pat<(intel_sub_group_shuffle Number:$x, i32:$lane), (sub_group_shuffle $x, $lane)>;
def : Pat<(intel_sub_group_shuffle_xor Number:$x, i32:$mask), (sub_group_shuffle_xor $x, $mask)>;

// Each lane adds its own bit.
defvar Lane = (get_sub_group_local_id);
defvar Vote = (i32 (select (icmp_ne $vote, 0), (shl 1, (and Lane, 31)), 0));
def : Pat<(v4i32 (sub_group_ballot i32:$vote)), (make_vector (sub_group_reduce_add Vote), 0, 0, 0),
          [WarpSizeAtMost<32>]>;
def : Pat<(v4i32 (sub_group_ballot i32:$vote)),
          (make_vector (sub_group_reduce_add (select (icmp_ult Lane, 32), Vote, 0)),
                       (sub_group_reduce_add (select (icmp_ult Lane, 32), 0, Vote)), 0, 0)>;

//===-- Atomics: whatever is not here becomes a loop around `cmpxchg` ---------------------------===

multiclass IntegerAtomic<string operation, Builtin instruction, SubtargetFeature wide> {
  def : AtomicPat<operation, i32, instruction>;
  def : AtomicPat<operation, i64, instruction, [wide]>;
}
defm : IntegerAtomic<"load", __spirv_AtomicLoad, AtomicInt64>;
defm : IntegerAtomic<"store", __spirv_AtomicStore, AtomicInt64>;
defm : IntegerAtomic<"cmpxchg", __spirv_AtomicCompareExchange, AtomicInt64>;
defm : IntegerAtomic<"xchg", __spirv_AtomicExchange, AtomicInt64>;
defm : IntegerAtomic<"add", __spirv_AtomicIAdd, AtomicInt64>;
defm : IntegerAtomic<"sub", __spirv_AtomicISub, AtomicInt64>;
defm : IntegerAtomic<"and", __spirv_AtomicAnd, AtomicInt64Extended>;
defm : IntegerAtomic<"or", __spirv_AtomicOr, AtomicInt64Extended>;
defm : IntegerAtomic<"xor", __spirv_AtomicXor, AtomicInt64Extended>;
defm : IntegerAtomic<"min", __spirv_AtomicSMin, AtomicInt64Extended>;
defm : IntegerAtomic<"max", __spirv_AtomicSMax, AtomicInt64Extended>;
defm : IntegerAtomic<"umin", __spirv_AtomicUMin, AtomicInt64Extended>;
defm : IntegerAtomic<"umax", __spirv_AtomicUMax, AtomicInt64Extended>;

def : AtomicPat<"fadd", f32, __spirv_AtomicFAddEXT, [AtomicF32Add]>;
def : AtomicPat<"fadd", f64, __spirv_AtomicFAddEXT, [AtomicF64Add]>;
def : AtomicPat<"fmin", f32, __spirv_AtomicFMinEXT, [AtomicF32MinMax]>;
def : AtomicPat<"fmin", f64, __spirv_AtomicFMinEXT, [AtomicF64MinMax]>;
def : AtomicPat<"fmax", f32, __spirv_AtomicFMaxEXT, [AtomicF32MinMax]>;
def : AtomicPat<"fmax", f64, __spirv_AtomicFMaxEXT, [AtomicF64MinMax]>;
