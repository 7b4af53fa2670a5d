// Floating-point arithmetic and conversions.

def Rounding : Modifier<"rounding", "rn rz rm rp">;
def NeedsRounding : Required<"rounding", "rn rz rm rp">;
def Relu : Modifier<"relu", "relu">;
def KeepsNan : Modifier<"keeps_nan", "NaN">;

// Only `f32` has `.ftz` and `.sat`. `result` sees operands that were flushed, as x, y and z.
multiclass Exact<string name, Modifier rounding, list<Modifier> more, dag written, code result> {
  defvar flushing = !foldl("", [["x", "a"], ["y", "b"], ["z", "c"]][0...!sub(!size(written), 2)], text,
                           it, text # "T " # it[0] # " = flushed(ftz, " # it[1] # "); ");
  defvar pattern = flushing # "d = finished(ftz, sat, " # result # ");";
  def : PtxInstruction<name, [rounding, Ftz] # more, "f32", written, pattern>;
  def : PtxInstruction<name, [rounding], "f64", written, pattern>;
}
defm : Exact<"add", Rounding, [Sat], Binary, "ROUNDED(add, x, y)">;
defm : Exact<"sub", Rounding, [Sat], Binary, "ROUNDED(sub, x, y)">;
defm : Exact<"mul", Rounding, [Sat], Binary, "ROUNDED(mul, x, y)">;
defm : Exact<"fma", NeedsRounding, [Sat], Ternary, "fused(rounding, x, y, z)">;
defm : Exact<"mad", NeedsRounding, [Sat], Ternary, "fused(rounding, x, y, z)">;
defm : Exact<"div", NeedsRounding, [], Binary, "ROUNDED(div, x, y)">;
defm : Exact<"rcp", NeedsRounding, [], Unary, "ROUNDED(rcp, x)">;
defm : Exact<"sqrt", NeedsRounding, [], Unary, "ROUNDED(sqrt, x)">;

// These are within PTX's bounds on their errors, but have other last bits than the GPU's.
def Approx : Word<"approx">;
class Approximate<string name, string types, code result, list<Modifier> modifiers = [Ftz]>
    : PtxInstruction<name, [Approx] # modifiers, types, Unary,
                     "d = each(ftz, 0, [](auto x) { return " # result # "; }, a);">;
def : Approximate<"rcp", "f32", "1 / x">;
def : Approximate<"rcp", "f64", "1 / x", [Required<"ftz", "ftz">]>;
def : Approximate<"sqrt", "f32", "sqrtf(x)">;
def : Approximate<"rsqrt", "f32 f64", "1 / sqrt(x)">;
def : Approximate<"sin", "f32", "__sinf(x)">;
def : Approximate<"cos", "f32", "__cosf(x)">;
def : Approximate<"lg2", "f32", "log2f(x)">;
def : Approximate<"ex2", "f32", "exp2f(x)">;
def : Approximate<"ex2", "f16 f16x2", "exp2f(x)", []>;
def : Approximate<"tanh", "f32 f16 f16x2", "tanhf(x)", []>;
def : PtxInstruction<"div", [Required<"kind", "approx full">, Ftz], "f32", Binary, [{
  T x = flushed(ftz, a), y = flushed(ftz, b);
  d = flushed(ftz, kind == _approx && fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y);
}]>;

multiclass AnyFloat<string name, list<Modifier> modifiers, dag written, code pattern> {
  def : PtxInstruction<name, modifiers # [Ftz], "f32 f16 f16x2", written, pattern>;
  def : PtxInstruction<name, modifiers, "bf16 bf16x2", written, pattern>;
  def : PtxInstruction<name, [], "f64", written, pattern>;
}
defm : AnyFloat<"abs", [], Unary, "d = each(ftz, 0, [](auto x) { return fabs(x); }, a);">;
defm : AnyFloat<"neg", [], Unary, "d = each(ftz, 0, [](auto x) { return -x; }, a);">;
foreach it = [["min", "false"], ["max", "true"]] in
  defm : AnyFloat<it[0], [KeepsNan], Binary, "d = each(ftz, 0, [=](auto x, auto y) { return extreme(x, y, "
                                             # it[1] # ", keeps_nan); }, a, b);">;
def : PtxInstruction<"copysign", [], "f32 f64", Binary, "d = copysign(b, a);">;
def : PtxInstruction<"testp", [Required<"kind", "finite infinite number notanumber normal subnormal">],
                     "f32 f64", (operands Out<"pred">:$d, I:$a), "d = is_of_kind(kind, a);">;

foreach it = [["add", "+"], ["sub", "-"], ["mul", "*"]] in
  def : PtxInstruction<it[0], [Hint<"rn">, Ftz, Sat], "f16 f16x2", Binary,
                       "d = each(ftz, sat, [](float x, float y) { return x " # it[1] # " y; }, a, b);">;
defvar FusedHalves = "d = each_fused(ftz, sat ? sat : relu, a, b, c);";
def : PtxInstruction<"fma", [Word<"rn">, Ftz, Modifier<"sat", "sat relu">], "f16 f16x2", Ternary, FusedHalves>;
def : PtxInstruction<"fma", [Word<"rn">, Relu], "bf16 bf16x2", Ternary, FusedHalves>;

// Each type of the first list with each of the second.
class Pairs<list<string> first, list<string> second> {
  string Text = !interleave(!foreach(a, first, !interleave(!foreach(b, second, a # "." # b), " ")), " ");
}
defvar EveryInteger = ["u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64"];
defvar Conversion = (operands O:$d, In<"U">:$a);
defvar Converting = "d = converted<T>(rounding, ftz, sat, a);";
def ToWhole : Required<"rounding", "rni rzi rmi rpi">;
class Convert<list<Modifier> modifiers, string types>
    : PtxInstruction<"cvt", modifiers, types, Conversion, Converting>;

def : Convert<[Sat], Pairs<EveryInteger, EveryInteger>.Text>;
def : Convert<[ToWhole, Ftz, Hint<"sat">], Pairs<EveryInteger, ["f32"]>.Text>;
def : Convert<[ToWhole, Hint<"sat">], Pairs<EveryInteger, ["f16", "f64"]>.Text>;
def : Convert<[NeedsRounding, Sat], Pairs<["f16", "f32", "f64"], EveryInteger>.Text>;
def : Convert<[Modifier<"rounding", "rni rzi rmi rpi">, Ftz, Sat], "f32.f32">;
def : Convert<[Modifier<"rounding", "rni rzi rmi rpi">, Sat], "f16.f16 f64.f64">;
def : Convert<[Ftz, Sat], "f32.f16 f64.f32">;
def : Convert<[Sat], "f64.f16">;
def : Convert<[], "f32.bf16">;
def : Convert<[NeedsRounding, Ftz, Sat], "f16.f32 f32.f64">;
def : Convert<[NeedsRounding, Sat], "f16.f64">;
def NearOrZero : Required<"rounding", "rn rz">;
def : Convert<[NearOrZero, Required<"sat", "relu">], "f16.f32">;
def : Convert<[NearOrZero, Modifier<"sat", "relu">], "bf16.f32">;
def : PtxInstruction<"cvt", [NearOrZero, Relu], "f16x2.f32 bf16x2.f32",
                     (operands O:$d, In<"U">:$a, In<"U">:$b), [{
  d.y = converted<decltype(d.y)>(rounding, 0, relu, a);
  d.x = converted<decltype(d.x)>(rounding, 0, relu, b);
}]>;
def : PtxInstruction<"cvt", [Word<"rna">], "tf32.f32", Conversion,
                     "d = __float_as_uint(__hipspv::nearest_tf32(a));">;
