// Moves, comparisons and choices.

defvar Scalars = !interleave([Bits, Integers, "f32 f64"], " ");

def : PtxInstruction<"mov", [], !strconcat("pred ", Scalars), Unary, "d = a;">;
foreach it = [["b16", "b8"], ["b32", "b16"], ["b64", "b32"]] in {
  def : PtxInstruction<"mov", [], it[0], (operands O:$d, In<it[1], 2>:$a), "copy(d, a);">;
  def : PtxInstruction<"mov", [], it[0], (operands Out<it[1], 2>:$d, I:$a), "copy(d, a);">;
}
foreach it = [["b32", "b8"], ["b64", "b16"]] in {
  def : PtxInstruction<"mov", [], it[0], (operands O:$d, In<it[1], 4>:$a), "copy(d, a);">;
  def : PtxInstruction<"mov", [], it[0], (operands Out<it[1], 4>:$d, I:$a), "copy(d, a);">;
}

def : PtxInstruction<"selp", [], Scalars, !con(Binary, (operands Predicate:$c)), "d = c ? a : b;">;
defvar Choice = !con(Binary, (operands In<"U">:$c));
defvar Chosen = ["b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64", "f32", "f64"];
def : PtxInstruction<"slct", [], Pairs<Chosen, ["s32"]>.Text, Choice, "d = c >= 0 ? a : b;">;
def : PtxInstruction<"slct", [Ftz], Pairs<Chosen, ["f32"]>.Text, Choice, "d = flushed(ftz, c) >= 0 ? a : b;">;

def Joining : Required<"joining", "and or xor">;
multiclass Comparisons<string relations, list<Modifier> more, list<string> types> {
  defvar modifiers = [Required<"relation", relations>] # more;
  defvar test = !if(!eq(types[0], "f16"), "pred q; ", "") # "pred holds = compared(relation, flushed(ftz, a), flushed(ftz, b)); ";
  defvar is_half = !eq(types[0], "f16");
  defvar setp = !if(is_half, (operands Out<"pred">:$p, I:$a, I:$b), (operands Out<"pred">:$p, Also:$q, I:$a, I:$b));
  defvar set = (operands O:$d, In<"U">:$a, In<"U">:$b);
  defvar third = (operands Predicate:$c);
  defvar results = Pairs<["u32", "s32", "f32"], types>.Text;
  def : PtxInstruction<"setp", modifiers, !interleave(types, " "), setp, test # "p = holds, q = !holds;">;
  def : PtxInstruction<"setp", modifiers # [Joining], !interleave(types, " "), !con(setp, third),
                       test # "p = joined(joining, holds, c), q = joined(joining, !holds, c);">;
  if !not(is_half) then {
    def : PtxInstruction<"set", modifiers, results, set, test # "d = holds ? truth<T> : 0;">;
    def : PtxInstruction<"set", modifiers # [Joining], results, !con(set, third),
                         test # "d = joined(joining, holds, c) ? truth<T> : 0;">;
  }
}
defvar Ordered = "eq ne lt le gt ge";
defvar OfFloats = Ordered # " equ neu ltu leu gtu geu num nan";
defm : Comparisons<"eq ne", [], ["b16", "b32", "b64"]>;
defm : Comparisons<Ordered, [], ["s16", "s32", "s64"]>;
defm : Comparisons<Ordered # " lo ls hi hs", [], ["u16", "u32", "u64"]>;
defm : Comparisons<OfFloats, [Ftz], ["f32"]>;
defm : Comparisons<OfFloats, [], ["f64"]>;
defm : Comparisons<OfFloats, [Ftz], ["f16"]>;

foreach axis = ["x", "y", "z"] in {
  def : SpecialRegister<"tid." # axis, "u32", "threadIdx." # axis>;
  def : SpecialRegister<"ntid." # axis, "u32", "blockDim." # axis>;
  def : SpecialRegister<"ctaid." # axis, "u32", "blockIdx." # axis>;
  def : SpecialRegister<"nctaid." # axis, "u32", "gridDim." # axis>;
}
def : SpecialRegister<"laneid", "u32", "__lane_id()">;
def : SpecialRegister<"warpid", "u32", "__hipspv::block_rank() / warpSize">;
def : SpecialRegister<"nwarpid", "u32", "1024 / warpSize">;
def : SpecialRegister<"lanemask_eq", "u32", "__lanemask_eq()">;
def : SpecialRegister<"lanemask_lt", "u32", "__lanemask_lt()">;
def : SpecialRegister<"lanemask_le", "u32", "~__lanemask_gt()">;
def : SpecialRegister<"lanemask_gt", "u32", "__lanemask_gt()">;
def : SpecialRegister<"lanemask_ge", "u32", "~__lanemask_lt()">;
def : SpecialRegister<"dynamic_smem_size", "u32", "__hipspv_dynamic_shared_size()">;
def : SpecialRegister<"clock", "u32", "clock64()">;
def : SpecialRegister<"clock_hi", "u32", "clock64() >> 32">;
def : SpecialRegister<"clock64", "u64", "clock64()">;
def : SpecialRegister<"globaltimer", "u64", "wall_clock64()">;
def : SpecialRegister<"globaltimer_lo", "u32", "wall_clock64()">;
def : SpecialRegister<"globaltimer_hi", "u32", "wall_clock64() >> 32">;
