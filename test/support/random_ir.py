"""Seeded random functions on integers and vectors of any shape, free of undefined behaviour.

Each reads an input buffer and writes every result to its own part of an output buffer. Results lie
one byte apart, so a store that touches too much shows.
"""

import random
from dataclasses import dataclass

INPUT_SIZE = 1024
OUTPUT_SIZE = 1024
GLOBAL = "ptr addrspace(1)"
FLOATS = {"half": 16, "float": 32, "double": 64}


@dataclass(frozen=True)
class Type:
    bits: int
    lanes: int = 0
    floating: str = ""

    def __str__(self):
        scalar = self.floating or f"i{self.bits}"
        return f"<{self.lanes} x {scalar}>" if self.lanes else scalar

    @property
    def suffix(self):
        return (f"v{self.lanes}" if self.lanes else "") + f"{'if'[bool(self.floating)]}{self.bits}"

    @property
    def total_bits(self):
        return self.bits * (self.lanes or 1)

    @property
    def scalar(self):
        return Type(self.bits, 0, self.floating)

    def of(self, bits):
        return Type(bits, self.lanes)


@dataclass(frozen=True)
class Value:
    ty: Type | str
    name: str

    def __str__(self):
        return f"{self.ty} {self.name}"


def constant(ty, number):
    if ty.lanes:
        return Value(ty, f"<{', '.join([str(constant(ty.scalar, number))] * ty.lanes)}>")
    return Value(ty, str(number % (1 << ty.bits)))


def random_input(rng):
    """Runs of zeros and ones make carries, overflows and equal limbs likely."""
    data = bytearray()
    while len(data) < INPUT_SIZE:
        length = rng.choice([1, 2, 4, 8, 16, 24])
        filling = rng.choice([b"\0", b"\0", b"\xff", b"\x80", b"\x7f", None, None, None])
        data += filling * length if filling else rng.randbytes(length)
    return bytes(data[:INPUT_SIZE])


class RandomFunction:
    """`text` defines `@name(input, output)`, and needs `declarations`."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.name = f"f{seed}"
        self.slots, self.lines, self.before, self.declarations = [], [], [], set()
        self.count, self.block, self.written = 0, "entry", 0
        ty = self.random_type()
        self.pool = [self.load(ty), self.load(ty)]
        operations = [*SCALAR_OPERATIONS, *(VECTOR_OPERATIONS * 2 if ty.lanes else [])]
        for _ in range(3):
            result = self.rng.choice(operations)(self, ty)
            self.pool.append(result)
            self.output(result)
        header = f"define internal spir_func void @{self.name}({GLOBAL} %in, {GLOBAL} %out)"
        body = [f"{header} noinline {{", "entry:", *self.slots, *self.lines, "  ret void", "}"]
        self.text = "\n".join([*self.before, *body])

    def random_width(self, most=520):
        low, high = self.rng.choice(
            [(1, 1), (2, 8), (9, 32), (9, 64), (33, 64), (65, 130), (65, 0)]
        )
        if self.rng.random() < 0.25:
            return self.rng.choice([w for w in (8, 16, 32, 64, 24, 48, 96, 128, 256) if w <= most])
        return min(most, self.rng.randint(low, high or self.rng.choice([200, 260, 520])))

    def random_type(self):
        if self.rng.random() < 0.65:
            return Type(self.random_width())
        lanes = self.rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 16, 17])
        return Type(self.random_width(130 if lanes < 4 else 64 if lanes < 9 else 16), lanes)

    def fresh(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def emit(self, ty, text):
        value = Value(ty, self.fresh("%v"))
        self.lines.append(f"  {value.name} = {text}")
        return value

    def enter(self, block):
        self.block = block
        self.lines.append(f"{block}:")

    def op(self, opcode, left, right):
        right = constant(left.ty, right) if isinstance(right, int) else right
        ty = left.ty.of(1) if "cmp" in opcode else left.ty
        return self.emit(ty, f"{opcode} {left}, {right.name}")

    def cast(self, opcode, value, ty):
        return value if value.ty == ty else self.emit(ty, f"{opcode} {value} to {ty}")

    def resize(self, value, bits, extension="zext"):
        return self.cast(extension if bits > value.ty.bits else "trunc", value, value.ty.of(bits))

    def select(self, condition, then, otherwise):
        return self.emit(then.ty, f"select {condition}, {then}, {otherwise}")

    def intrinsic(self, name, ty, *arguments):
        parameters = ", ".join(str(argument.ty) for argument in arguments)
        self.declarations.add(f"declare {ty} @llvm.{name}({parameters})")
        call = f"call {ty} @llvm.{name}({', '.join(map(str, arguments))})"
        return self.lines.append(f"  {call}") if ty == "void" else self.emit(ty, call)

    def address(self, buffer, offset):
        return self.emit(GLOBAL, f"getelementptr i8, {GLOBAL} {buffer}, i64 {offset}")

    def load(self, ty):
        """LLVM defines a load of partial bytes only after a store of the same type."""
        whole = ty.of(-(-ty.bits // 8) * 8)
        offset = self.rng.randrange(INPUT_SIZE - whole.total_bits // 8)
        pointer = self.address("%in", offset)
        value = self.emit(whole, f"load {whole}, {pointer}, align {min(8, offset & -offset or 8)}")
        return self.resize(value, ty.bits)

    def reserve(self, size):
        self.written += size + 1
        assert self.written <= OUTPUT_SIZE
        return self.address("%out", self.written - size)

    def output(self, value):
        value = self.resize(value, -(-value.ty.bits // 8) * 8, self.rng.choice(["zext", "sext"]))
        self.lines.append(f"  store {value}, {self.reserve(value.ty.total_bits // 8)}, align 1")

    def constant(self, ty):
        if ty.lanes:
            lanes = (str(self.constant(ty.scalar)) for _ in range(ty.lanes))
            return Value(ty, f"<{', '.join(lanes)}>")
        edge = self.rng.choice([0, 1 << ty.bits - 1, 1 << self.rng.randrange(ty.bits)])
        near = edge + self.rng.randint(-1, 1)
        return constant(ty, self.rng.choice([near, self.rng.getrandbits(ty.bits)]))

    def value(self, ty):
        known = [value for value in self.pool if value.ty == ty]
        if self.rng.random() < 0.15:
            return self.constant(ty)
        return self.rng.choice(known) if known else self.load(ty)

    def below(self, ty, limit):
        value = self.value(ty)
        return value if limit >= 1 << ty.bits else self.op("urem", value, limit)

    def condition(self, ty):
        predicate = self.rng.choice(
            ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]
        )
        return self.op(f"icmp {predicate}", self.value(ty), self.value(ty))

    def arithmetic(self, ty):
        opcode = self.rng.choice(["add", "sub", "mul", "mul", "and", "or", "xor"])
        return self.op(opcode, self.value(ty), self.value(ty))

    def division(self, ty):
        opcode = self.rng.choice(["udiv", "urem", "sdiv", "srem"][: 2 if ty.bits == 1 else 4])
        divisor = self.op("ashr", self.value(ty), self.rng.randrange(ty.bits))
        unsafe = self.op("icmp ule", self.op("add", divisor, 1), 1)
        spare = constant(ty, -3 if ty.bits > 2 else 1)
        return self.op(opcode, self.value(ty), self.select(unsafe, spare, divisor))

    def shift(self, ty):
        fixed = self.rng.random() < 0.4
        amount = self.rng.randrange(ty.bits) if fixed else self.below(ty, ty.bits)
        return self.op(self.rng.choice(["shl", "lshr", "ashr"]), self.value(ty), amount)

    def choice(self, ty):
        condition = self.condition(self.rng.choice([ty, ty.scalar]))
        self.output(condition)
        return self.select(condition, self.value(ty), self.value(ty))

    def conversion(self, ty):
        extension = self.rng.choice(["zext", "sext"])
        other = self.value(ty.of(self.random_width(64 if ty.lanes else 520)))
        return self.resize(other, ty.bits, extension)

    def floating(self, ty):
        # LLVM's own conversions are not exact above 128 bits; exact_results.py covers those.
        ty = ty.of(min(ty.bits, 128))
        name, sign = self.rng.choice(list(FLOATS)), self.rng.choice("su")
        real = Type(FLOATS[name], ty.lanes, name)
        value = self.op("ashr", self.value(ty), self.rng.randrange(ty.bits))
        number = self.cast(f"{sign}itofp", value, real)
        size = self.intrinsic(f"fabs.{real.suffix}", real, number)
        self.output(self.cast("bitcast", self.op("fadd", size, size), ty.of(real.bits)))
        if self.rng.random() < 0.5:
            number = self.cast("bitcast", self.value(ty.of(real.bits)), real)
        return self.intrinsic(f"fpto{sign}i.sat.{ty.suffix}.{real.suffix}", ty, number)

    def unary_intrinsic(self, ty):
        names = ["abs", "ctlz", "cttz", "ctpop", "bitreverse", *["bswap"] * (ty.bits % 16 == 0) * 3]
        name = self.rng.choice(names)
        flag = [constant(Type(1), 0)] * (name in ("abs", "ctlz", "cttz"))
        return self.intrinsic(f"{name}.{ty.suffix}", ty, self.value(ty), *flag)

    def binary_intrinsic(self, ty):
        name = self.rng.choice("su") + self.rng.choice(
            ["min", "max", "add.sat", "sub.sat", "shl.sat", "cmp"]
        )
        right = self.below(ty, ty.bits) if "shl" in name else self.value(ty)
        if "cmp" in name:
            result = ty.of(self.rng.choice([2, 8, 32, 70]))
            name = f"{name}.{result.suffix}.{ty.suffix}"
            return self.intrinsic(name, result, self.value(ty), right)
        return self.intrinsic(f"{name}.{ty.suffix}", ty, self.value(ty), right)

    def funnel_shift(self, ty):
        # lli cannot compile those of odd width above 128 bits.
        ty = ty.of(256) if ty.bits > 128 else ty
        name = f"{self.rng.choice(['fshl', 'fshr'])}.{ty.suffix}"
        return self.intrinsic(name, ty, self.value(ty), self.value(ty), self.value(ty))

    def overflow(self, ty):
        name = f"{self.rng.choice('su')}{self.rng.choice(['add', 'sub', 'mul', 'mul'])}"
        halved = self.op("ashr", self.value(ty), ty.bits // 2)
        operands = [self.rng.choice([halved, self.value(ty)]) for _ in range(2)]
        pair = self.intrinsic(
            f"{name}.with.overflow.{ty.suffix}", f"{{{ty}, {ty.of(1)}}}", *operands
        )
        self.output(self.emit(ty.of(1), f"extractvalue {pair}, 1"))
        return self.emit(ty, f"extractvalue {pair}, 0")

    def bit_cast(self, ty):
        # lli miscompiles casts of other numbers of odd lanes; exact_results.py covers those.
        if (ty.bits % 8 and ty.lanes > 8) or (ty.lanes == 6 and ty.bits not in (16, 32, 64)):
            ty = ty.of(8)
        counts = [n for n in range(18) if ty.total_bits % ((n or 1) if n <= 8 else 8 * n) == 0]
        lanes = self.rng.choice([n for n in counts if n != 6])
        other = Type(ty.total_bits // (lanes or 1), lanes)
        # Never of a constant: LLVM folds those wrongly unless one lane width divides the other.
        changed = self.op("add", self.cast("bitcast", self.load(ty), other), self.constant(other))
        return self.cast("bitcast", changed, ty)

    def switch(self, ty):
        tested = self.op("ashr", self.value(ty.scalar), max(0, ty.bits - 2))
        cases = {constant(ty.scalar, number) for number in (0, -1, -2)} | {self.constant(ty.scalar)}
        values = [self.value(ty) for _ in range(3)]
        origin, (first, second, join) = self.block, (self.fresh("b") for _ in range(3))
        targets = zip(sorted(map(str, cases)), [first, second, first, second], strict=False)
        listed = " ".join(f"{case}, label %{target}" for case, target in targets)
        self.lines.append(f"  switch {tested}, label %{join} [{listed}]")
        for block in (second, first):
            self.enter(block)
            self.lines.append(f"  br label %{join}")
        self.enter(join)
        incoming = (
            f"[{v.name}, %{block}]"
            for v, block in zip(values, [origin, first, second], strict=True)
        )
        return self.emit(ty, f"phi {ty} {', '.join(incoming)}")

    def loop(self, ty):
        start, origin, body, after = self.value(ty), self.block, self.fresh("b"), self.fresh("b")
        self.lines.append(f"  br label %{body}")
        self.enter(body)
        state = self.emit(ty, f"phi {ty} [{start.name}, %{origin}], [%{body}.state, %{body}]")
        count = self.emit(Type(3), f"phi i3 [5, %{origin}], [%{body}.count, %{body}]")
        pool, self.pool = self.pool, [state, start]
        step = self.rng.choice([self.arithmetic, self.division, self.shift])(ty)
        self.pool = pool
        self.lines.append(f"  %{body}.state = add {step}, {state.name}")
        self.lines.append(f"  %{body}.count = add {count}, 1")
        self.lines.append(f"  br {self.op('icmp eq', count, 0)}, label %{after}, label %{body}")
        self.enter(after)
        return Value(ty, f"%{body}.state")

    def record(self, ty):
        """An aggregate around a value, in the form (type, indices of the value)."""
        other = Type(self.random_width(130))
        shapes = [
            (f"{{i8, {ty}, {other}}}", "1"),
            (f"<{{{other}, [0 x i64], {ty}}}>", "2"),
            (f"{{i1, [0 x i32], [2 x {{{ty}, i16}}]}}", "2, 1, 0"),
        ]
        record, indices = self.rng.choice(shapes)
        base = Value(record, "zeroinitializer")
        return self.emit(record, f"insertvalue {base}, {self.value(ty)}, {indices}"), indices

    def call(self, ty):
        record, indices = self.record(ty)
        name, kind = self.fresh(f"{self.name}.helper"), record.ty
        self.before.append(
            f"define internal spir_func {kind} @{name}({kind} %r, i1 %c, {ty} %x) noinline {{\n"
            f"  %s = insertvalue {kind} %r, {ty} %x, {indices}\n"
            f"  %t = select i1 %c, {kind} %r, {kind} %s\n"
            f"  ret {kind} %t\n}}"
        )
        arguments = f"{record}, {self.condition(ty.scalar)}, {self.value(ty)}"
        result = self.emit(kind, f"call spir_func {kind} @{name}({arguments})")
        return self.emit(ty, f"extractvalue {result}, {indices}")

    def private_memory(self, ty):
        record, indices = self.record(ty)
        slot, index = self.fresh("%slot"), self.below(Type(self.random_width()), 2)
        self.slots.append(f"  {slot} = alloca [3 x {record.ty}]")
        element = f"getelementptr [3 x {record.ty}], ptr {slot}, i64 0"
        middle = self.emit("ptr", f"{element}, i64 1")
        place = self.emit("ptr", f"getelementptr {record.ty}, {middle}, {index}")
        self.lines.append(f"  store {record}, {place}")
        path = "".join(f", i32 {index}" for index in indices.split(", "))
        field = self.emit("ptr", f"getelementptr {record.ty}, {middle}, {index}{path}")
        return self.emit(ty, f"load {ty}, {field}, align 1")

    def table(self, ty):
        # lli lays out some constants with lanes of partial bytes wrongly; see exact_results.py.
        ty = ty.of(-(-ty.bits // 8) * 8) if ty.lanes else ty
        name, entry = self.fresh(f"@{self.name}.table"), f"{{i8, {ty}}}"
        entries = ", ".join(f"{entry} {{i8 1, {self.constant(ty)}}}" for _ in range(2))
        self.before.append(f"{name} = private addrspace(2) constant [2 x {entry}] [{entries}]")
        index = self.resize(self.condition(ty.scalar), self.rng.choice([2, 32, 65]))
        table = Value("ptr addrspace(2)", name)
        field = self.emit(table.ty, f"getelementptr {entry}, {table}, {index}, i32 1")
        return self.emit(ty, f"load {ty}, {field}, align 1")

    def frozen(self, ty):
        """Whatever `freeze` picks, it is one value, which cancels out."""
        poison = self.op(self.rng.choice(["add nsw", "mul nuw"]), self.value(ty), self.value(ty))
        doubtful = self.select(self.condition(ty), poison, Value(ty, "undef"))
        fixed = self.emit(ty, f"freeze {doubtful}")
        return self.op("sub", self.op("add", fixed, self.value(ty)), fixed)

    def lanes(self, ty):
        index = Type(self.random_width())
        lane = self.emit(
            ty.scalar, f"extractelement {self.value(ty)}, {self.below(index, ty.lanes)}"
        )
        position = self.below(index, ty.lanes)
        return self.emit(ty, f"insertelement {self.value(ty)}, {lane}, {position}")

    def shuffle(self, ty):
        other = Type(ty.bits, self.rng.choice([1, 2, 3, 4, 5]))
        mask = ", ".join(f"i32 {self.rng.randrange(2 * other.lanes)}" for _ in range(ty.lanes))
        operands = f"{self.value(other)}, {self.value(other)}"
        return self.emit(ty, f"shufflevector {operands}, {ty.of(32)} <{mask}>")

    def reduction(self, ty):
        name = self.rng.choice(["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"])
        return self.intrinsic(f"vector.reduce.{name}.{ty.suffix}", ty.scalar, self.value(ty))

    def masked(self, ty):
        mask, ty = self.condition(ty), ty.of(self.rng.choice([8, 16, 32, 64]))
        one, size, kind = constant(Type(32), 1), ty.bits // 8, self.rng.randrange(2)
        source, target = Value(GLOBAL, "%in"), self.reserve(size * ty.lanes)
        if kind == 0:
            names, alignment = [f"{name}.{ty.suffix}.p1" for name in ("load", "store")], [one]
        else:
            names = [f"{name}.{ty.suffix}.v{ty.lanes}p1" for name in ("gather", "scatter")]
            alignment, pointers = [one], f"<{ty.lanes} x {GLOBAL}>"
            index = self.op("and", self.value(ty.of(self.rng.choice([7, 32]))), 63)
            source = self.emit(pointers, f"getelementptr i24, {source}, {index}")
            index = self.below(ty.of(8), ty.lanes)
            target = self.emit(pointers, f"getelementptr {ty.scalar}, {target}, {index}")
        loaded = self.intrinsic(f"masked.{names[0]}", ty, source, *alignment, mask, self.value(ty))
        self.intrinsic(f"masked.{names[1]}", "void", self.value(ty), target, *alignment, mask)
        return loaded

    def compressed(self, ty):
        mask, ty = self.condition(ty), ty.of(self.rng.choice([8, 16, 32, 64]))
        slot = Value("ptr", self.fresh("%slot"))
        self.slots.append(f"  {slot.name} = alloca {ty}")
        self.lines.append(f"  store {self.value(ty)}, {slot}")
        self.intrinsic(f"masked.compressstore.{ty.suffix}", "void", self.value(ty), slot, mask)
        inverse = self.op("xor", mask, 1)
        return self.intrinsic(f"masked.expandload.{ty.suffix}", ty, slot, inverse, self.value(ty))


SCALAR_OPERATIONS = [
    RandomFunction.arithmetic,
    RandomFunction.arithmetic,
    RandomFunction.division,
    RandomFunction.shift,
    RandomFunction.choice,
    RandomFunction.conversion,
    RandomFunction.floating,
    RandomFunction.unary_intrinsic,
    RandomFunction.binary_intrinsic,
    RandomFunction.funnel_shift,
    RandomFunction.overflow,
    RandomFunction.bit_cast,
    RandomFunction.switch,
    RandomFunction.loop,
    RandomFunction.call,
    RandomFunction.private_memory,
    RandomFunction.table,
    RandomFunction.frozen,
]
VECTOR_OPERATIONS = [
    RandomFunction.lanes,
    RandomFunction.shuffle,
    RandomFunction.reduction,
    RandomFunction.masked,
    RandomFunction.compressed,
]
