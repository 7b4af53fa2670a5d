"""Compares what random functions compute under lli with what they compute once lowered."""

import argparse
import random
import sys

import run_kernel
from random_ir import GLOBAL, OUTPUT_SIZE, RandomFunction, random_input

INPUTS = 8


def module_of(functions):
    calls = []
    for index, function in enumerate(functions):
        calls.append(f"%o{index} = getelementptr i8, {GLOBAL} %out, i64 {index * OUTPUT_SIZE}")
        calls.append(f"call spir_func void @{function.name}({GLOBAL} %in, {GLOBAL} %o{index})")
    declarations = sorted(set().union(*(function.declarations for function in functions)))
    definitions = [function.text for function in functions]
    kernel = [f"{run_kernel.KERNEL} {{", *calls, "ret void", "}"]
    return "\n".join([run_kernel.HEADER, *declarations, *definitions, *kernel, ""])


def inputs_for(seed):
    return [random_input(random.Random(f"{seed} {index}")) for index in range(INPUTS)]


def differences(seeds, options):
    module, size = module_of(list(map(RandomFunction, seeds))), OUTPUT_SIZE * len(seeds)
    inputs = inputs_for(seeds[0])
    expected = run_kernel.on_host(module, inputs, size)
    run = run_kernel.on_device if options.device else run_kernel.on_host
    actual = run(run_kernel.lower(module, options.passes), inputs, size)
    for start, seed in zip(range(0, size, OUTPUT_SIZE), seeds, strict=True):
        part = slice(start, start + OUTPUT_SIZE)
        for data, before, after in zip(inputs, expected, actual, strict=True):
            if before[part] == after[part]:
                continue
            # lli's code generator has faults of its own on odd types.
            alone = module_of([RandomFunction(seed)])
            if run_kernel.on_host(alone, [data], OUTPUT_SIZE, fold=True) == [after[part]]:
                print(f"seed {seed}: lli is wrong, as constant folding shows", flush=True)
                break
            byte = next(i for i in range(OUTPUT_SIZE) if before[start + i] != after[start + i])
            shown = slice(start + byte, start + byte + 8)
            yield f"seed {seed}, byte {byte}: {before[shown].hex()} became {after[shown].hex()}"
            break


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="the number of functions")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first")
    parser.add_argument("--batch", type=int, default=250, help="functions in a module")
    parser.add_argument("--passes", default="hip-post-link-passes")
    parser.add_argument("--device", action="store_true", help="run the lowered code on the driver")
    parser.add_argument("--print", action="store_true", help="only print the module")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    if options.print:
        return print(module_of(list(map(RandomFunction, seeds))))
    found = 0
    for start in range(0, len(seeds), options.batch):
        for difference in differences(seeds[start : start + options.batch], options):
            print(difference, flush=True)
            found += 1
    print(f"{len(seeds)} functions, {found} differ")
    sys.exit(found > 0)


if __name__ == "__main__":
    main()
