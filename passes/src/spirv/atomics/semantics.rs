//! SPIR-V's scopes and memory semantics.

use hipspv_llvm::{AtomicOrdering, Instruction, Opcode, Space};
use hipspv_target::{Device, Feature};

const CROSS_DEVICE: u32 = 0;
const DEVICE: u32 = 1;
const WORKGROUP: u32 = 2;

/// A wider scope is always right, and not every device has one narrower than the work-group.
pub fn scope(device: Device, atomic: Instruction) -> u32 {
    let space = atomic.accessed_pointer().and_then(|pointer| pointer.ty().space());
    match atomic.sync_scope().trim_end_matches("-one-as") {
        _ if space == Some(Space::LOCAL) => WORKGROUP,
        "singlethread" | "wavefront" | "subgroup" | "workgroup" => WORKGROUP,
        "agent" | "device" => DEVICE,
        _ if device.has(Feature::AtomicAllDevices) => CROSS_DEVICE,
        _ => DEVICE,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Order {
    acquires: bool,
    releases: bool,
    sequential: bool,
}

impl Order {
    /// For a `cmpxchg`, what covers both of its orderings.
    pub fn of(atomic: Instruction) -> Self {
        use AtomicOrdering::*;
        let orderings = match atomic.opcode() {
            Opcode::CmpXchg => atomic.exchange_orderings(),
            _ => [atomic.ordering(); 2],
        };
        let any = |wanted: &[AtomicOrdering]| orderings.iter().any(|it| wanted.contains(it));
        Self {
            acquires: any(&[Acquire, AcquireRelease]),
            releases: any(&[Release, AcquireRelease]),
            sequential: any(&[SequentiallyConsistent]),
        }
    }

    /// A failed compare-and-swap writes nothing.
    pub fn on_failure(self) -> Self {
        Self { releases: false, ..self }
    }

    pub fn bits(self) -> u32 {
        // LLVM's orderings cover all memory; SPIR-V's only the classes that they name.
        const LOCAL_AND_GLOBAL: u32 = 0x100 | 0x200;
        LOCAL_AND_GLOBAL
            | match (self.sequential, self.acquires, self.releases) {
                (true, ..) => 0x10,
                (_, true, true) => 0x8,
                (_, false, true) => 0x4,
                (_, true, false) => 0x2,
                (_, false, false) => return 0,
            }
    }
}
