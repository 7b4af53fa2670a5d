//! A GPU, and what its driver says of it.

use super::api::{self, Handle};
use super::event::{Clock, Events};
use super::image::Image;
use super::memory::Allocation;
use super::queue::Queue;
use crate::backend::interface::{self, Capabilities, ImageRequest, Reach};
use crate::backend::spirv::{Abilities, Faults, Program};
use crate::binary::Binary;
use crate::error::{Code, Result};
use hipspv_target::Feature;
use std::sync::Arc;

const INTEGRATED: u32 = 1 << 0;
const ERROR_CORRECTION: u32 = 1 << 2;
const RUNS_KERNELS: u32 = 1 << 0;

pub struct Device {
    /// One for all the devices, so that a pointer is valid on each.
    pub context: Handle,
    pub raw: Handle,
    pub capabilities: Capabilities,
    pub abilities: Abilities,
    pub largest_allocation: u64,
    /// In one dimension, and in two.
    pub max_image_sides: [u32; 2],
    pub queue_group: u32,
    pub events: Events,
    pub clock: Clock,
}

impl Device {
    pub fn new(context: Handle, raw: Handle, all: &[Handle]) -> Result<Self> {
        // SAFETY: the devices are valid, and each record has its kind.
        let (general, compute, images, memories, caches, groups, reaches_peers) = unsafe {
            let reaches =
                |&peer: &Handle| peer == raw || get!(zeDeviceCanAccessPeer(raw, peer)) == Ok(1);
            (
                get!(zeDeviceGetProperties(raw))?,
                get!(zeDeviceGetComputeProperties(raw))?,
                get!(zeDeviceGetImageProperties(raw))?,
                list!(zeDeviceGetMemoryProperties(raw))?,
                list!(zeDeviceGetCacheProperties(raw))?,
                list!(zeDeviceGetCommandQueueGroupProperties(raw))?,
                all.iter().all(reaches),
            )
        };
        let [line, plane, _] = images.max_sides;
        let abilities = abilities(raw, api::text(&general.name), &compute, plane != 0)?;
        let capabilities = Capabilities {
            name: abilities.device_name.clone(),
            architecture: "spirv64",
            is_gpu: true,
            compute_units: general.slices * general.cores_in_slice,
            clock_megahertz: general.clock_megahertz,
            global_memory: memories.iter().map(|it| it.size).sum(),
            cache_size: caches.iter().map(|it| it.size as u64).max().unwrap_or(0),
            constant_memory: general.largest_allocation,
            shared_memory: compute.shared_memory.into(),
            error_correction: general.flags & ERROR_CORRECTION != 0,
            shares_host_memory: general.flags & INTEGRATED != 0,
            max_threads: compute.max_threads as usize,
            max_block: compute.max_block.map(|size| size as usize),
            fine_grained_memory: false,
            system_atomics: false,
            is_host_memory: false,
            has_flat_memory: false,
            reaches_all_memory: false,
            reaches_peers,
            runs_host_code: false,
            must_idle_at_fork: false,
        };
        let queue_group =
            groups.iter().position(|it| it.flags & RUNS_KERNELS != 0).ok_or(Code::NoDevice)?;
        Ok(Self {
            context,
            raw,
            capabilities,
            abilities,
            largest_allocation: general.largest_allocation,
            max_image_sides: [line, plane],
            queue_group: queue_group as u32,
            events: Events::default(),
            clock: Clock::new(raw, &general)?,
        })
    }
}

fn abilities(
    raw: Handle,
    name: String,
    compute: &api::ComputeProperties,
    has_images: bool,
) -> Result<Abilities> {
    use Feature::*;
    // A driver without the extension leaves it as it is.
    let mut atomics = api::FloatAtomicProperties::default();
    let mut modules =
        api::ModuleProperties { next: (&raw mut atomics).cast(), ..Default::default() };
    // SAFETY: the device is valid, and each record has its kind.
    unsafe { checked!(zeDeviceGetModuleProperties(raw, &mut modules)) }?;
    let has = |flags: u32, bits: &[u32]| bits.iter().all(|bit| flags >> bit & 1 == 1);
    // In global and in shared memory.
    let (add, min_max) = ([1, 17], [2, 18]);
    let asked = [
        (Fp16, has(modules.flags, &[0])),
        (HalfFma, has(modules.half_flags, &[5])),
        (Fp64, has(modules.flags, &[1])),
        (AtomicInt64, has(modules.flags, &[2])),
        (Denormals, has(modules.float_flags, &[0])),
        (ExactDivision, has(modules.float_flags, &[6])),
        (AtomicF32Add, has(atomics.float, &add)),
        (AtomicF32MinMax, has(atomics.float, &min_max)),
        (AtomicF64Add, has(atomics.double, &add)),
        (AtomicF64MinMax, has(atomics.double, &min_max)),
        (Images, has_images),
    ];
    let of_every_intel_gpu = [
        AtomicAllDevices,
        BitInstructions,
        FastMaths,
        GenericPointers,
        IntelSubGroups,
        ProgramScopeVariables,
        ZeroIsNull,
        SubGroupBallot,
        SubGroupShuffle,
        SubGroups,
        SubGroupsDiverge,
        SubGroupsSpanRows,
    ];
    let sizes = compute.sub_group_sizes.into_iter().take(compute.sub_group_size_count as usize);
    let certain = sizes.filter_map(Feature::for_sub_group_size).chain(of_every_intel_gpu);
    let offered = asked.into_iter().chain(certain.map(|feature| (feature, true)));
    let version = ((modules.spirv_version >> 16) as u8, modules.spirv_version as u8);
    Ok(Abilities::new(
        name,
        offered,
        Faults::of(None),
        version,
        modules.max_parameter_bytes as usize,
    ))
}

impl interface::Device for Device {
    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn allocate(
        &'static self,
        size: usize,
        alignment: usize,
        reach: Reach,
    ) -> Result<Box<dyn interface::Allocation>> {
        Ok(Box::new(Allocation::new(self, size, alignment, reach)?))
    }

    fn load(&'static self, binary: &Arc<Binary>) -> Result<Box<dyn interface::Program>> {
        Ok(Box::new(Program::load(self, binary)?))
    }

    fn queue(&'static self) -> Result<Box<dyn interface::Queue>> {
        Ok(Box::new(Queue::new(self)?))
    }

    unsafe fn image(&'static self, request: ImageRequest) -> Result<Arc<dyn interface::Image>> {
        Ok(Arc::new(Image::new(self, request)?))
    }
}
