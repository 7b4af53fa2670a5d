"""Linked modules, as IR text, that grow in one direction."""

from collections.abc import Callable

HEADER = """target triple = "spirv64"
@shared = external addrspace(3) global [0 x i32]
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i32 @printf(ptr addrspace(4), ...)
declare void @llvm.trap()
"""
THREAD = """%id = call spir_func i64 @_Z12get_local_idj(i32 0)
%thread = trunc i64 %id to i32
"""
BARRIER = "call spir_func void @_Z7barrierj(i32 3)\n"
RETURN_EARLY = """%inside = icmp ult i32 %thread, %n
br i1 %inside, label %work, label %leave
leave:
ret void
work:
"""
ASSERT = """%fails = icmp eq i32 %x, 0
br i1 %fails, label %trap, label %fine
trap:
call void @llvm.trap()
unreachable
fine:
"""


def _repeat(count: int, text: Callable[[int], str]) -> str:
    return "".join(map(text, range(count)))


def _kernel(body: str, name: str = "kernel") -> str:
    head = f"define spir_kernel void @{name}(ptr addrspace(1) %out, i32 %n)"
    return f"{head} {{\n{THREAD}{body}ret void\n}}\n"


def _helper(name: str, body: str, attributes: str = "") -> str:
    return f"define spir_func void @{name}(i32 %x) {attributes} {{\n{body}ret void\n}}\n"


def _format(number: int) -> str:
    return f'@format{number} = private addrspace(1) constant [12 x i8] c"{number:07} %d\\0A\\00"\n'


def _print(number: int, value: str) -> str:
    text = f"addrspacecast (ptr addrspace(1) @format{number} to ptr addrspace(4))"
    callee = "i32 (ptr addrspace(4), ...) @printf"
    return f"call spir_func {callee}(ptr addrspace(4) {text}, i32 {value})\n"


def kernels(count: int) -> str:
    body = f"""{RETURN_EARLY}%address = ptrtoint ptr addrspace(1) %out to i64
%generic = inttoptr i64 %address to ptr addrspace(4)
%element = getelementptr inbounds float, ptr addrspace(4) %generic, i64 %id
%old = load float, ptr addrspace(4) %element
%square = fmul contract float %old, %old
%new = fadd contract float %square, %old
store float %new, ptr addrspace(4) %element
"""
    return _repeat(count, lambda i: _kernel(body, f"kernel{i}"))


def kernels_with_shared_memory(count: int) -> str:
    body = f"""%slot = getelementptr i32, ptr addrspace(3) @shared, i64 %id
store i32 %n, ptr addrspace(3) %slot
{BARRIER}%first = load i32, ptr addrspace(3) @shared
store i32 %first, ptr addrspace(1) %out
"""
    return _repeat(count, lambda i: _kernel(body, f"kernel{i}"))


def variables(count: int) -> str:
    define = "@variable{0} = addrspace(1) externally_initialized global i32 {0}\n".format
    write = "store i32 %n, ptr addrspace(1) @variable{}\n".format
    return _repeat(count, define) + _kernel(_repeat(count, write))


def zeroed_variable(count: int) -> str:
    """At 10,000 it takes 256 MiB."""
    size = count * 2**28 // 10_000
    define = f"@zeros = addrspace(1) externally_initialized global [{size} x i8] zeroinitializer\n"
    return define + _kernel("store i32 %n, ptr addrspace(1) @zeros\n")


def printf_calls(count: int) -> str:
    return _repeat(count, _format) + _kernel(_repeat(count, lambda i: _print(i, "%n")))


def _chain(depth: int, innermost: str, before: str = "") -> str:
    link = "%next = add i32 %x, 1\ncall spir_func void @link{}(i32 %next)\n".format
    links = _repeat(depth, lambda i: _helper(f"link{i}", link(i + 1)))
    start = _kernel(f"{before}call spir_func void @link0(i32 %thread)\n")
    return start + links + _helper(f"link{depth}", innermost)


def chain_to_hidden_parameters(depth: int) -> str:
    return _chain(depth, f"{ASSERT}store i32 %x, ptr addrspace(3) @shared\n")


def chain_to_barrier(depth: int) -> str:
    return _chain(depth, BARRIER, before=RETURN_EARLY)


def chain_to_printf(depth: int) -> str:
    return _format(0) + _chain(depth, _print(0, "%x"))


def _steps(count: int, between: str = "", pointer: str = "ptr addrspace(1) %out") -> str:
    """Each step moves a generic pointer on, and adds to what it points to."""

    def step(i: int) -> str:
        return f"""%p{i + 1} = getelementptr i32, ptr addrspace(4) %p{i}, i64 %id
%old{i} = load i32, ptr addrspace(4) %p{i + 1}
%new{i} = add i32 %old{i}, %n
store i32 %new{i}, ptr addrspace(4) %p{i + 1}
{between}"""

    return f"%p0 = addrspacecast {pointer} to ptr addrspace(4)\n" + _repeat(count, step)


def long_function(length: int) -> str:
    return _kernel(_steps(length))


def assertions(count: int) -> str:
    check = "call spir_func void @check(i32 %thread)\n"
    return _helper("check", ASSERT, "noinline") + _kernel(_steps(count, check))


def barriers_after_return(count: int) -> str:
    return _kernel(RETURN_EARLY + _steps(count, BARRIER))


def volatile_accesses(count: int) -> str:
    steps = _steps(count, pointer="ptr addrspace(3) @shared")
    return _kernel(steps.replace("store", "store volatile"))


SHAPES: dict[str, Callable[[int], str]] = {
    shape.__name__.replace("_", "-"): shape
    for shape in (
        *(kernels, kernels_with_shared_memory, variables, zeroed_variable, printf_calls),
        *(chain_to_hidden_parameters, chain_to_barrier, chain_to_printf),
        *(long_function, assertions, barriers_after_return, volatile_accesses),
    )
}


def module(shape: str, size: int) -> str:
    return HEADER + SHAPES[shape](size)
