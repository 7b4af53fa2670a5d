"""Seeded kernels that pass private, shared and global pointers around in every way.

Each is run before and after the passes. On the host all address spaces are one, so a wrong
inference would not show. The lowered code therefore checks, before every access, that the
address lies where its type says.
"""

import random
import re
import sys

from run_kernel import HEADER, KERNEL, lower, on_device, on_host

P = "ptr addrspace(4)"
BOX = f"{{{P}, i32, {P}, [2 x {P}]}}"
FIELDS = ["i32 0", "i32 2", "i32 3, i64 0", "i32 3, i64 1"]

CELLS = 16
# The global array, copies of the other two, and a box.
OUTPUT_BYTES = 256


class Function:
    """Builds one body. Every box is filled before it is offered, and a helper stores in a box only
    what outlives it: data arrays all belong to the kernel."""

    def __init__(self, chance, helpers, wild):
        self.chance, self.helpers, self.wild = chance, helpers, wild
        self.lines, self.slots, self.count = [], [], 0
        self.pointers, self.boxes, self.block = [], [], "entry"

    def emit(self, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def slot(self, ty):
        self.count += 1
        self.slots.append(f"%v{self.count} = alloca {ty}, align 8")
        return self.emit(f"addrspacecast ptr %v{self.count} to {P}")

    def pointer(self):
        return self.chance.choice(self.pointers)

    def relative(self, pointer):
        """Mostly the same, so that many pointers can be inferred."""
        return self.pointer() if self.chance.random() < 0.3 else pointer

    def box(self):
        return self.chance.choice(self.boxes)

    def condition(self):
        bit = self.emit(f"and i32 %bits, {1 << self.chance.randrange(32)}")
        return self.emit(f"icmp ne i32 {bit}, 0")

    def field(self, box, which=None):
        which = which or self.chance.choice(FIELDS)
        if which == FIELDS[3] and self.chance.random() < 0.3:
            index = self.emit(f"zext i1 {self.condition()} to i64")
            which = f"i32 3, i64 {index}"
        return self.emit(f"getelementptr {BOX}, {P} {box}, i64 0, {which}")

    def fill(self, box):
        for which in FIELDS:
            address = self.emit(f"getelementptr {BOX}, {P} {box}, i64 0, {which}")
            self.lines.append(f"store {P} {self.pointer()}, {P} {address}")
        self.boxes.append(box)

    def new_box(self):
        self.fill(self.slot(BOX))

    def access(self):
        at = self.emit(f"getelementptr i32, {P} {self.pointer()}, i64 {self.chance.randrange(8)}")
        if self.chance.random() < 0.2:
            self.emit(f"atomicrmw add {P} {at}, i32 %bits monotonic")
            return
        old = self.emit(f"load i32, {P} {at}")
        new = self.emit(f"add i32 {self.emit(f'mul i32 {old}, 31')}, {self.count}")
        self.lines.append(f"store i32 {new}, {P} {at}")

    def move_data(self):
        to, source = self.pointer(), self.pointer()
        self.lines.append(f"call void @llvm.memmove.p4.p4.i64({P} {to}, {P} {source}, i64 8, i1 0)")

    def select(self):
        first = self.pointer()
        choice = f"select i1 {self.condition()}, {P} {first}, {P} {self.relative(first)}"
        self.pointers.append(self.emit(choice))

    def maybe_null(self):
        """A phi with null, tested before its use."""
        condition, first = self.condition(), self.pointer()
        name, before = f"b{self.count}", self.block
        self.lines += [f"br i1 {condition}, label %{name}, label %{name}.end", f"{name}:"]
        self.lines += [f"br label %{name}.end", f"{name}.end:"]
        self.block = f"{name}.end"
        merged = self.emit(f"phi {P} [{first}, %{name}], [null, %{before}]")
        is_null = self.emit(f"icmp eq {P} {merged}, null")
        self.pointers.append(
            self.emit(f"select i1 {is_null}, {P} {self.relative(first)}, {P} {merged}")
        )

    def compare(self):
        is_same = self.emit(f"icmp eq {P} {self.pointer()}, {self.pointer()}")
        word = self.emit(f"zext i1 {is_same} to i32")
        self.lines.append(f"store i32 {word}, {P} {self.pointer()}")

    def take(self):
        self.pointers.append(self.emit(f"load {P}, {P} {self.field(self.box())}"))

    def put(self):
        self.lines.append(f"store {P} {self.pointer()}, {P} {self.field(self.box())}")

    def copy_box(self):
        to, source = self.slot(BOX), self.box()
        self.lines.append(f"call void @llvm.memcpy.p4.p4.i64({P} {to}, {P} {source}, i64 40, i1 0)")
        self.boxes.append(to)

    def copy_field(self):
        ty = self.chance.choice(["i64", "<2 x i32>", "double", f"{{{P}}}"][: 4 if self.wild else 1])
        bits = self.emit(f"load {ty}, {P} {self.field(self.box())}")
        self.lines.append(f"store {ty} {bits}, {P} {self.field(self.box())}")

    def realign(self):
        address = self.emit(f"ptrtoint {P} {self.pointer()} to i64")
        address = self.emit(f"and i64 {self.emit(f'add i64 {address}, 3')}, -4")
        self.pointers.append(self.emit(f"inttoptr i64 {address} to {P}"))

    def by_distance(self):
        start, end = (self.emit(f"ptrtoint {P} {self.pointer()} to i64") for _ in range(2))
        there, back = self.chance.choice([("sub", "add"), ("xor", "xor")])
        address = self.emit(f"{back} i64 {self.emit(f'{there} i64 {end}, {start}')}, {start}")
        self.pointers.append(self.emit(f"inttoptr i64 {address} to {P}"))

    def mix_boxes(self):
        choice = f"select i1 {self.condition()}, {P} {self.box()}, {P} {self.box()}"
        self.boxes.append(self.emit(choice))

    def box_in_box(self):
        holder = self.slot(self.chance.choice([P, "i64"]))
        self.lines.append(f"store {P} {self.box()}, {P} {holder}")
        self.boxes.append(self.emit(f"load {P}, {P} {holder}"))

    def call(self):
        if self.helpers:
            value = self.emit(f"addrspacecast {P} {self.slot_with_copy()} to ptr")
            arguments = f"{P} {self.pointer()}, {P} {self.box()}, ptr byval({BOX}) {value}"
            helper = self.chance.choice(self.helpers)
            self.pointers.append(self.emit(f"call spir_func {P} {helper}({arguments}, i32 %bits)"))

    def slot_with_copy(self):
        self.copy_box()
        return self.boxes[-1]

    def body(self, steps):
        moves = [self.access] * 3 + [self.take, self.call] * 2 + [self.select, self.maybe_null]
        moves += [self.new_box, self.put, self.copy_box, self.copy_field, self.realign]
        moves += [self.move_data, self.compare]
        if self.wild:
            moves += [self.by_distance, self.mix_boxes, self.box_in_box]
        for _ in range(steps):
            self.chance.choice(moves)()
        self.access()

    def text(self, head, end):
        return "\n".join([f"{head} {{", "entry:", *self.slots, *self.lines, end, "}"])


def module(seed):
    chance, helpers = random.Random(seed), []
    wild = seed % 3 == 0
    parts = [
        HEADER,
        f"@shared = internal addrspace(3) global [{CELLS} x i32] undef, align 8",
        f"@shared_box = internal addrspace(3) global {BOX} undef, align 8",
    ]
    for index in range(chance.randrange(4)):
        helper = Function(chance, helpers[:], wild)
        helper.pointers.append("%p")
        helper.boxes += ["%box", helper.emit(f"addrspacecast ptr %value to {P}")]
        helper.body(chance.randrange(2, 8))
        parameters = f"{P} %p, {P} %box, ptr byval({BOX}) %value, i32 %bits"
        head = f"define internal spir_func {P} @helper{index}({parameters}) noinline"
        parts.append(helper.text(head, f"ret {P} {helper.pointer()}"))
        helpers.append(f"@helper{index}")

    kernel = Function(chance, helpers, wild)
    kernel.lines.append("%bits = load i32, ptr addrspace(1) %in")
    out = kernel.emit(f"addrspacecast ptr addrspace(1) %out to {P}")
    arrays = [kernel.slot("[16 x i32]"), f"addrspacecast (ptr addrspace(3) @shared to {P})"]
    for array in arrays:
        kernel.lines.append(f"call void @llvm.memset.p4.i64({P} {array}, i8 1, i64 64, i1 0)")
    kernel.pointers = chance.sample([out, *arrays], chance.randint(1, 3))
    kernel.new_box()
    if seed % 4 == 1:
        kernel.fill(f"addrspacecast (ptr addrspace(3) @shared_box to {P})")
    in_global = kernel.emit(f"getelementptr i8, {P} {out}, i64 192")
    if seed % 6 == 3:
        kernel.fill(in_global)
    kernel.body(chance.randrange(5, 25))
    kernel.lines.append(f"call void @llvm.memset.p4.i64({P} {in_global}, i8 0, i64 40, i1 0)")
    for index, array in enumerate(arrays, 1):
        to = kernel.emit(f"getelementptr [16 x i32], {P} {out}, i64 {index}")
        kernel.lines.append(
            f"call void @llvm.memcpy.p4.p4.i64({P} {to}, {P} {array}, i64 64, i1 0)"
        )
    return "\n".join([*parts, kernel.text(KERNEL, "ret void")])


SPACES = {"": 0, " addrspace(1)": 1, " addrspace(3)": 3}
ACCESS = re.compile(r"^  (?:%\S+ = )?(?:load|store|atomicrmw|call void @llvm\.mem).*", re.MULTILINE)
POINTER = re.compile(r"(?:, |\(|add )ptr( addrspace\(\d\))? (?:align \d+ )?([%@][\w.]+)")
CHECK = f"""
define void @check(i64 %address, i32 %claimed) {{
  %output = sub i64 %address, ptrtoint (ptr addrspace(1) @host.output to i64)
  %is_output = icmp ult i64 %output, {OUTPUT_BYTES}
  %array = sub i64 %address, ptrtoint (ptr addrspace(3) @shared to i64)
  %is_array = icmp ult i64 %array, {4 * CELLS}
  %box = sub i64 %address, ptrtoint (ptr addrspace(3) @shared_box to i64)
  %is_box = icmp ult i64 %box, 40
  %is_shared = or i1 %is_array, %is_box
  %other = select i1 %is_shared, i32 3, i32 0
  %space = select i1 %is_output, i32 1, i32 %other
  %is_right = icmp eq i32 %space, %claimed
  br i1 %is_right, label %right, label %wrong
right:
  ret void
wrong:
  call void @llvm.trap()
  unreachable
}}
"""


def with_checks(lowered):
    names = iter(range(len(lowered)))

    def checked(access):
        lines = []
        for space, pointer in POINTER.findall(access[0]):
            if space in SPACES and pointer != "%in":
                name = f"%checked{next(names)}"
                lines.append(f"{name} = ptrtoint ptr{space} {pointer} to i64")
                lines.append(f"call void @check(i64 {name}, i32 {SPACES[space]})")
        return "\n".join([*lines, access[0]])

    return ACCESS.sub(checked, lowered) + CHECK


def main():
    mode, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    resolved = 0
    for seed in range(first, first + count):
        source, chance = module(seed), random.Random(seed)
        inputs = [chance.randbytes(4) for _ in range(6)]
        expected = on_host(source, inputs, OUTPUT_BYTES)
        for features in ("+generic-pointers", "-generic-pointers"):
            options = f"<device=generic;features={features};inline=off>"
            if mode == "device":
                lowered = lower(source, f"hip-post-link-passes{options}")
                actual = on_device(lowered, inputs, OUTPUT_BYTES)
            else:
                lowered = lower(source, f"hip-infer-address-spaces,hip-tag-pointers{options}")
                actual = on_host(with_checks(lowered), inputs, OUTPUT_BYTES)
            assert actual == expected, f"seed {seed} differs with {options}"
            if "addrspace(4)" not in lowered:
                resolved += features[0] == "+"
                break
            assert features[0] == "+", f"seed {seed} keeps a generic pointer"
    print(f"{resolved} of {count} need no generic pointer")
    assert mode == "device" or 0 < resolved < count


if __name__ == "__main__":
    main()
