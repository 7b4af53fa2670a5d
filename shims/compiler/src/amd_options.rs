//! Options that choose AMD's GPUs, their features or ROCm's files. Ours take their place.

use crate::words::{is_among, starts_with_any};

const FLAGS: &str = "-munsafe-fp-atomics -mno-unsafe-fp-atomics -mcumode -mno-cumode -mxnack \
    -mno-xnack -msramecc -mno-sramecc -mwavefrontsize64 -mno-wavefrontsize64 -mamdgpu-ieee \
    -mno-amdgpu-ieee -mtgsplit -mno-tgsplit -lamdhip64 -lhip_hcc --offload-compress \
    --offload-new-driver";
const PREFIXES: &str = "--offload-arch= --no-offload-arch= --amdgpu-target= --cuda-gpu-arch= \
    -mcode-object-version= -mprintf-kind= -parallel-jobs= --rocm-path= --hip-path= \
    --rocm-device-lib-path= --hip-device-lib-path= --hip-device-lib= -march=gfx -mcpu=gfx \
    -fopenmp-targets=amdgcn --offload-compression-level=";

/// How many arguments to drop, starting with `option`.
pub fn length(option: &str) -> usize {
    if is_among(option, "--offload-arch -Xopenmp-target")
        || option.starts_with("-Xopenmp-target=amdgcn")
    {
        2
    } else {
        usize::from(starts_with_any(option, PREFIXES) || is_among(option, FLAGS))
    }
}
