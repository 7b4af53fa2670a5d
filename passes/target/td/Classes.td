// The kinds of record that the description is made of.

//===-- Devices ---------------------------------------------------------------------------------===

// Switching a feature on switches on what it implies; switching it off, what implies it.
class SubtargetFeature<string name, string description, string without,
                       list<SubtargetFeature> implies = []> {
  string Name = name;
  string Description = description;
  // What becomes of a program that would use the feature.
  string Without = without;
  list<SubtargetFeature> Implies = implies;
  // The SPIR-V extension that the producer may use if the device has the feature.
  string Extension = "";
  // Each of these is zero unless the feature stands for that quantity.
  int SpirvMinorVersion = 0;
  int ParameterBytes = 0;
  int SubGroupSize = 0;
}

// A fault of one driver. As a feature, it stands for the workaround being in the compiled code.
class Quirk<string name, string fault, string workaround> : SubtargetFeature<name, fault, ""> {
  // The pass that works round it, or else what the runtime does.
  string Workaround = workaround;
}

// One that the runtime works round alone, whatever the code was compiled for.
class RuntimeQuirk<string name, string fault, string workaround> : Quirk<name, fault, workaround>;

class Processor<string name, string source, list<SubtargetFeature> features> {
  string Name = name;
  // Where the list of features comes from.
  string Source = source;
  list<SubtargetFeature> Features = features;
  int WarpSize = 32;
  // Those of its driver. Code for the device assumes them under a runtime that does not tell.
  list<Quirk> Faults = [];
  // How the runtime recognises the driver: by "cpu" or "gpu", and by its platform's name and its PCI
  // vendor where those are given. The first device that fits is taken.
  string Kind = "";
  string Platform = "";
  int Vendor = 0;
}

//===-- Types -----------------------------------------------------------------------------------===

class TypeOrSet;

class ValueType<string kind, int width, list<SubtargetFeature> requires = []> : TypeOrSet {
  string Kind = kind;
  int Bits = width;
  list<SubtargetFeature> Requires = requires;
}

// A type variable: within one signature or rule, each mention is the same member.
class TypeSet<list<ValueType> members> : TypeOrSet {
  list<ValueType> Members = members;
}

//===-- Operations ------------------------------------------------------------------------------===

class Operation<string name, TypeOrSet result, list<TypeOrSet> operands> {
  string Name = name;
  TypeOrSet Result = result;
  list<TypeOrSet> Operands = operands;
  list<SubtargetFeature> Requires = [];
}

// An IR instruction.
class Node<TypeOrSet result, list<TypeOrSet> operands> : Operation<NAME, result, operands>;

// An LLVM intrinsic that both producers translate with its exact meaning.
class Native<TypeOrSet result, list<TypeOrSet> operands>
    : Operation<"llvm." # NAME, result, operands>;

// An OpenCL or SPIR-V built-in function.
class Builtin<TypeOrSet result, list<TypeOrSet> operands> : Operation<NAME, result, operands> {
  // How integers are mangled.
  bit Unsigned = false;
  bit Convergent = false;
}

//===-- Rules -----------------------------------------------------------------------------------===

// Any LLVM intrinsic, named without its type suffixes.
class Intrinsic<string name> {
  string Name = "llvm." # name;
}

class Predicate;
class Has<SubtargetFeature feature> : Predicate {
  SubtargetFeature Feature = feature;
}
class WarpSizeAtMost<int size> : Predicate {
  int Size = size;
}

// Rewrites a call to an intrinsic, or to a built-in that the device lacks. The first rule wins
// whose types match, whose predicates hold, and whose operations and types the device has. Vectors
// are rewritten lane by lane.
//
// `(TYPE (operation ...))` states a result's type. A call's is otherwise its first operand's.
class Pat<dag source, dag result, list<Predicate> predicates = []> {
  dag Source = source;
  dag Result = result;
  list<Predicate> Predicates = predicates;
}

// An intrinsic that only informs the optimiser. Its result, if any, is zero.
class Dropped<string name> : Intrinsic<name>;

// An intrinsic whose result is its first operand.
class Transparent<string name> : Intrinsic<name>;

// The instruction for an atomic operation, named as in `atomicrmw`.
class AtomicPat<string operation, ValueType type, Builtin instruction,
                list<SubtargetFeature> requires = []> {
  string Operation = operation;
  ValueType Type = type;
  Builtin Instruction = instruction;
  list<SubtargetFeature> Requires = requires;
}
