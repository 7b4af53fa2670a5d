// How an instruction of inline PTX is described. build/ptx.rs makes the matcher's table from this,
// and the source of a function for each form. Names and meanings follow NVIDIA's PTX ISA.

// Words after the opcode, of which a statement has at most one, anywhere. The pattern finds it in
// `variable` as `_WORD`, or zero. Without a variable, the word changes no result.
class Modifier<string variable, string words> {
  string Variable = variable;
  string Words = words;
  bit IsRequired = 0;
}
class Required<string variable, string words> : Modifier<variable, words> { let IsRequired = 1; }
class Word<string word> : Required<"", word>;
class Hint<string words> : Modifier<"", words>;

// `type` is one of PTX's, which the passes' library/ptx/types.h defines, or T, U or V for the first
// to the third of the statement's own.
// With a count, the operand is a list in braces, and an array in the pattern.
class PtxOperand<string role, string type = "", int count = 0> {
  string Role = role;
  string Type = type;
  int Count = count;
}
class In<string type = "T", int count = 0> : PtxOperand<"In", type, count>;
class Out<string type = "T", int count = 0> : PtxOperand<"Out", type, count>;
// A second result, which may follow the first after a bar.
def Also : PtxOperand<"Also", "pred">;
// In the state space that the modifier `space` names, or in the one that is given.
class AddressIn<string space> : PtxOperand<"Address", space>;
def Address : AddressIn<"space">;
// These are not written. They stand for the thread's carry flag.
def CarryIn : PtxOperand<"CarryIn", "pred">;
def CarryOut : PtxOperand<"CarryOut", "pred">;
def I : In;
def O : Out;
def Word32 : In<"u32">;
def Predicate : In<"pred">;
def operands;

// `types` lists the forms: each is the statement's type words, joined by dots.
// The pattern is HIP source, in which each operand is a variable.
class PtxInstruction<string name, list<Modifier> modifiers, string types, dag operands, code pattern> {
  string Name = name;
  list<Modifier> Modifiers = modifiers;
  string Types = types;
  dag Operands = operands;
  code Pattern = pattern;
}

class SpecialRegister<string name, string type, code value>
    : PtxInstruction<"%" # name, [], "", (operands Out<type>:$d), "d = " # value # ";">;

defvar Unary = (operands O:$d, I:$a);
defvar Binary = (operands O:$d, I:$a, I:$b);
defvar Ternary = (operands O:$d, I:$a, I:$b, I:$c);

defvar Signed = "s16 s32 s64";
defvar Integers = !strconcat("u16 u32 u64 ", Signed);
defvar Bits = "b16 b32 b64";
defvar Words = "u32 s32 u64 s64";

def Ftz : Modifier<"ftz", "ftz">;
def Sat : Modifier<"sat", "sat">;
