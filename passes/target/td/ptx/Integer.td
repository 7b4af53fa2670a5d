// Integer arithmetic, carries, logic and bit fields.

def : PtxInstruction<"add", [], Integers, Binary, "d = Unsigned<T>(a) + Unsigned<T>(b);">;
def : PtxInstruction<"sub", [], Integers, Binary, "d = Unsigned<T>(a) - Unsigned<T>(b);">;
def : PtxInstruction<"add", [Word<"sat">], "s32", Binary, "d = saturated<T>(s64(a) + b);">;
def : PtxInstruction<"sub", [Word<"sat">], "s32", Binary, "d = saturated<T>(s64(a) - b);">;

def Half : Required<"half", "lo hi">;
def : PtxInstruction<"mul", [Half], Integers, Binary, "d = product(half, a, b);">;
def : PtxInstruction<"mad", [Half], Integers, Ternary, "d = product(half, a, b) + Unsigned<T>(c);">;
def : PtxInstruction<"mad", [Word<"hi">, Word<"sat">], "s32", Ternary,
                     "d = saturated<T>(s64(T(product(_hi, a, b))) + c);">;
foreach types = [["u16", "u32"], ["s16", "s32"], ["u32", "u64"], ["s32", "s64"]] in {
  def : PtxInstruction<"mul", [Word<"wide">], types[0], (operands Out<types[1]>:$d, I:$a, I:$b),
                       "d = decltype(d)(a) * b;">;
  def : PtxInstruction<"mad", [Word<"wide">], types[0],
                       (operands Out<types[1]>:$d, I:$a, I:$b, In<types[1]>:$c),
                       "d = u64(decltype(d)(a) * b) + u64(c);">;
}
def : PtxInstruction<"mul24", [Half], "u32 s32", Binary, "d = product24(half, a, b);">;
def : PtxInstruction<"mad24", [Half], "u32 s32", Ternary, "d = product24(half, a, b) + u32(c);">;
def : PtxInstruction<"sad", [], Integers, Ternary, "d = u64(c) + (a < b ? u64(b) - a : u64(a) - b);">;
def : PtxInstruction<"div", [], Integers, Binary,
                     "d = b == 0 ? T(-1) : is_signed<T> && b == T(-1) ? T(-u64(a)) : T(a / b);">;
def : PtxInstruction<"rem", [], Integers, Binary,
                     "d = b == 0 ? T(-1) : is_signed<T> && b == T(-1) ? T(0) : T(a % b);">;
def : PtxInstruction<"abs", [], Signed, Unary, "d = a < 0 ? T(-u64(a)) : a;">;
def : PtxInstruction<"neg", [], Signed, Unary, "d = -u64(a);">;
def : PtxInstruction<"min", [], Integers, Binary, "d = a < b ? a : b;">;
def : PtxInstruction<"max", [], Integers, Binary, "d = a < b ? b : a;">;

defvar Dot = (operands Out<"u32">:$d, Word32:$a, Word32:$b, Word32:$c);
defvar SignPairs = "u32.u32 u32.s32 s32.u32 s32.s32";
def : PtxInstruction<"dp4a", [], SignPairs, Dot, [{
  d = c;
  for (int i = 0; i < 4; i++) d += field<T>(a, 8 * i, 8) * field<U>(b, 8 * i, 8);
}]>;
def : PtxInstruction<"dp2a", [Half], SignPairs, Dot, [{
  d = c;
  for (int i = 0; i < 2; i++) d += field<T>(a, 16 * i, 16) * field<U>(b, 8 * i + 16 * (half == _hi), 8);
}]>;

// `pattern` reads `carry`, and sets `next`.
multiclass Carrying<string name, list<Modifier> modifiers, dag written, code pattern> {
  defvar first = (operands CarryOut:$next);
  defvar last = (operands CarryIn:$carry);
  defvar keeping = modifiers # [Word<"cc">];
  def : PtxInstruction<name, keeping, Words, !con(written, first), "pred carry = 0; " # pattern>;
  def : PtxInstruction<name # "c", keeping, Words, !con(written, last, first), pattern>;
  def : PtxInstruction<name # "c", modifiers, Words, !con(written, last), "pred next; " # pattern>;
}
defm : Carrying<"add", [], Binary, "d = sum<T>(a, b, carry, next);">;
defm : Carrying<"mad", [Half], Ternary, "d = sum<T>(product(half, a, b), c, carry, next);">;
// As on the GPU, the flag is a carry here too: it is set if nothing was borrowed.
def : PtxInstruction<"sub", [Word<"cc">], Words, !con(Binary, (operands CarryOut:$next)),
                     "d = sum<T>(a, ~b, 1, next);">;
def : PtxInstruction<"subc", [Word<"cc">], Words,
                     !con(Binary, (operands CarryIn:$carry, CarryOut:$next)),
                     "d = sum<T>(a, ~b, carry, next);">;
def : PtxInstruction<"subc", [], Words, !con(Binary, (operands CarryIn:$carry)),
                     "pred next; d = sum<T>(a, ~b, carry, next);">;

def : PtxInstruction<"and", [], !strconcat("pred ", Bits), Binary, "d = a & b;">;
def : PtxInstruction<"or", [], !strconcat("pred ", Bits), Binary, "d = a | b;">;
def : PtxInstruction<"xor", [], !strconcat("pred ", Bits), Binary, "d = a ^ b;">;
def : PtxInstruction<"not", [], Bits, Unary, "d = ~a;">;
def : PtxInstruction<"not", [], "pred", Unary, "d = !a;">;
def : PtxInstruction<"cnot", [], Bits, Unary, "d = !a;">;
def : PtxInstruction<"lop3", [], "b32", !con(Ternary, (operands Word32:$table)), [{
  for (int row = 0; row < 8; row++)
    d |= table >> row & 1 ? (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c) : 0;
}]>;

defvar Shift = (operands O:$d, I:$a, Word32:$b);
def : PtxInstruction<"shl", [], Bits, Shift, "d = b < width<T> ? Unsigned<T>(a) << b : 0;">;
def : PtxInstruction<"shr", [], !strconcat(Bits, " ", Integers), Shift,
                     "d = b < width<T> ? T(a >> b) : T(-(is_signed<T> && a < 0));">;
def Limit : Required<"limit", "clamp wrap">;
def : PtxInstruction<"shf", [Required<"side", "l r">, Limit], "b32", Ternary, [{
  d = side == _l ? (limit == _wrap ? __funnelshift_l(a, b, c) : __funnelshift_lc(a, b, c))
                 : (limit == _wrap ? __funnelshift_r(a, b, c) : __funnelshift_rc(a, b, c));
}]>;

defvar Count = (operands Out<"u32">:$d, I:$a);
def : PtxInstruction<"popc", [], "b32 b64", Count, "d = __builtin_popcountg(a);">;
def : PtxInstruction<"clz", [], "b32 b64", Count, "d = __builtin_clzg(a, int(width<T>));">;
def : PtxInstruction<"brev", [], "b32 b64", Unary, "d = width<T> == 32 ? __brev(a) : __brevll(a);">;
def : PtxInstruction<"bfind", [Modifier<"counts", "shiftamt">], Words, Count, [{
  Unsigned<T> rest = is_signed<T> && a < 0 ? ~a : a;
  d = !rest ? ~0u : counts ? __builtin_clzg(rest) : width<T> - 1 - __builtin_clzg(rest);
}]>;
def : PtxInstruction<"bfe", [], Words, (operands O:$d, I:$a, Word32:$start, Word32:$length),
                     "d = extracted(a, field_limit<T>(start), field_limit<T>(length));">;
def : PtxInstruction<"bfi", [], "b32 b64", !con(Binary, (operands Word32:$start, Word32:$length)), [{
  T kept = bits_from<T>(field_limit<T>(start), field_limit<T>(length));
  d = (b & ~kept) | (a << (start & (width<T> - 1)) & kept);
}]>;
def : PtxInstruction<"bmsk", [Limit], "b32", Binary,
                     "d = limit == _wrap ? bits_from<T>(a & 31, b & 31) : bits_from<T>(a, b);">;
def : PtxInstruction<"szext", [Limit], "u32 s32", Shift,
                     "d = extracted(a, 0, limit == _wrap ? b & 31 : b < 32 ? b : 32);">;
def : PtxInstruction<"prmt", [Modifier<"mode", "f4e b4e rc8 ecl ecr rc16">], "b32", Ternary,
                     "d = permuted(mode, a, b, c);">;

def : PtxInstruction<"vabsdiff4", [Word<"add">], "u32.u32.u32", Ternary, "d = __vsadu4(a, b) + c;">;
def : PtxInstruction<"vshl", [Word<"clamp">, Word<"add">], "u32.u32.u32", Ternary,
                     "d = (b < 32 ? a << b : 0) + c;">;
def : PtxInstruction<"vshr", [Word<"clamp">, Word<"add">], "u32.u32.u32", Ternary,
                     "d = (b < 32 ? a >> b : 0) + c;">;
