//! Turns a launch from the device into a record in the [queue](hipspv_abi::launches) for the runtime.
//!
//! Clang leaves a launch as a call that takes its shape, and then a plain call of the kernel.

use hipspv_abi::launches::ALIGNMENT;
use hipspv_llvm::{Builder, Call, Function, Slot, Space};

use crate::analysis::parameters::Extent;
use crate::lowering::Lowering;
use crate::rewrite::library::LAUNCH;

const CONFIGURE: &str = "hipspv.launch.configure";

pub fn run(lowering: &Lowering) {
    let module = lowering.module;
    let wrappers = module.function(CONFIGURE).into_iter().flat_map(Function::call_sites);
    for configuration in wrappers.flat_map(|call| call.function().call_sites()).collect::<Vec<_>>()
    {
        let kernel_of =
            |call: Call| Some((call, call.called_function().filter(|it| it.is_kernel())?));
        match configuration.function().calls().find_map(kernel_of) {
            Some((call, kernel)) => queue(lowering, call, kernel),
            None => lowering.error(
                configuration,
                "a launch from the device must name its kernel",
                "launch it by its name, not through a pointer",
            ),
        }
    }
    LAUNCH.link(module);
}

fn queue(lowering: &Lowering, call: Call, kernel: Function) {
    let (types, builder, name) = (lowering.types, Builder::before(*call), kernel.name());
    let padded = |bytes: u64| bytes.next_multiple_of(ALIGNMENT as u64);
    let sizes: Vec<u64> =
        (0..kernel.parameter_count()).map(|at| Extent::of(kernel, at).size).collect();
    let body_size = sizes.iter().copied().chain([name.len() as u64]).map(padded).sum::<u64>();
    let request = [types.i32(name.len() as u64), types.i32(body_size)];
    let body = LAUNCH.call(&builder, "reserve", types.pointer(Space::GLOBAL), &request);
    builder.if_then(builder.ne(builder.address_of(body), 0), || {
        let mut offset = 0;
        let mut next = |bytes| {
            offset += padded(bytes);
            builder.offset(body, offset - padded(bytes))
        };
        for letters in name.as_bytes().chunks(ALIGNMENT) {
            let word = letters.iter().rfold(0, |word, &letter| word << 8 | u64::from(letter));
            builder.store(types.i64(word), next(ALIGNMENT as u64), ALIGNMENT as u32);
        }
        for (index, (argument, &size)) in call.arguments().into_iter().zip(&sizes).enumerate() {
            if kernel.attributes(Slot::Parameter(index)).ty("byval").is_some() {
                builder.memcpy(next(size), argument, size, 1);
            } else if argument.ty() == types.int(1) {
                builder.store(builder.resize(argument, types.int(8)), next(size), 1);
            } else {
                builder.store(argument, next(size), ALIGNMENT as u32);
            }
        }
    });
    call.erase();
}
