//! Variables under chipStar's contract.
//!
//! For each variable that it knows of, the runtime launches `__chip_var_info_<v>` to learn the
//! size, allocates, passes the address to `__chip_var_bind_<v>`, and launches an init kernel: its
//! own in release 1.2.1, `__chip_var_init_all` in later ones. Last it launches
//! `__chip_reset_non_symbols`, for the variables that stay at program scope.

use hipspv_abi::chipstar::{
    DEVICE_HEAP, INIT_ALL_VARIABLES, RESET_NON_SYMBOLS, VARIABLE_BIND_PREFIX, VARIABLE_INFO_PREFIX,
    VARIABLE_INIT_PREFIX,
};
use hipspv_llvm::{Builder, Function, Linkage, Space, Value, Variable};

use crate::Map;
use crate::diagnostic::quoted;
use crate::front::variables::initial_value::InitialValue;
use crate::front::variables::{erase_all, is_host_visible};
use crate::lowering::Lowering;
use crate::rewrite::globals::{pointed_to, replace_in_functions};
use crate::rewrite::hidden::{HiddenValue, VARIABLE_PREFIX};
use crate::rewrite::symbols::{add_runtime_kernel, helper};

/// How device code finds a variable.
enum Storage {
    /// A program-scope `holder` has the address that the runtime bound.
    Bound { holder: Variable },
    /// The host registers a template or inline variable only if it uses it, and release 1.2.1 binds
    /// no other. Until it is bound, a program-scope `fallback` serves.
    MaybeBound { holder: Variable, fallback: Variable },
    /// The host cannot name it, so it stays at program scope.
    ProgramScope(Variable),
    /// Each kernel that needs the address receives it.
    Parameter(HiddenValue),
}

struct Lowered {
    original: Variable,
    /// What the runtime calls it.
    name: String,
    storage: Storage,
    /// `void (ptr addrspace(1))`, which writes the initial value.
    initializer: Function,
}

pub fn lower(lowering: &Lowering, variables: &[Variable]) {
    let pointed_to = pointed_to(variables);
    let suffix = module_suffix(lowering);
    let lowered: Map<Value, Lowered> = (variables.iter().enumerate())
        .map(|(index, &original)| {
            let name = match is_host_visible(original) {
                true => original.name(),
                false => format!("{}.{index}.{suffix}", original.name()),
            };
            let storage = choose_storage(lowering, original, &name, pointed_to.contains(&original));
            let initializer = initializer(lowering, original, &name);
            (original.value(), Lowered { original, name, storage, initializer })
        })
        .collect();
    // A variable may be named like one of the kernels to come.
    let is_all_named = lowered.values().find(|each| init_kernel_name(each) == INIT_ALL_VARIABLES);
    let has_init_all = !lowered.values().any(|each| matches!(each.storage, Storage::Parameter(_)));
    if let Some(clash) = is_all_named.filter(|_| !has_init_all) {
        let problem = format!("chipStar's runtime cannot initialise {}", quoted(clash.original));
        lowering.error(clash.original, problem, "rename it, or allow program-scope variables");
    }
    variables.iter().for_each(|variable| variable.set_name(""));

    for variable in lowered.values() {
        add_kernels(lowering, variable);
    }
    let with_holder = |each: &Lowered| each.holder().map(Place::BoundTo);
    if has_init_all {
        add_bulk_kernel(lowering, INIT_ALL_VARIABLES, &lowered, with_holder);
    }
    add_bulk_kernel(lowering, RESET_NON_SYMBOLS, &lowered, |each| match each.storage {
        Storage::ProgramScope(kept) | Storage::MaybeBound { fallback: kept, .. } => {
            Some(Place::At(kept))
        }
        _ => None,
    });
    replace_in_functions(lowered.keys().copied(), |builder, variable| {
        lowered[&variable].address(builder)
    });
    erase_all(variables);
}

/// The runtime merges unregistered variables of one name across the whole process. Kernels' names
/// tell the modules of a process apart.
fn module_suffix(lowering: &Lowering) -> String {
    let kernels: Vec<String> =
        lowering.module.kernels().iter().map(|kernel| kernel.name()).collect();
    format!("{:x}", std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, kernels))
}

fn choose_storage(
    lowering: &Lowering,
    original: Variable,
    name: &str,
    is_pointed_to: bool,
) -> Storage {
    let Lowering { module, types, options, .. } = *lowering;
    let add = |prefix: &str, ty, alignment| {
        let variable = module.add_variable(&format!("hipspv.{prefix}.{name}"), ty, Space::GLOBAL);
        variable.set_initializer(hipspv_llvm::Type::zero(ty));
        variable.set_alignment(alignment);
        variable.set_linkage(Linkage::Internal);
        variable
    };
    let holder = || add("address", types.int(64), 8);
    let at_program_scope = || {
        let bytes = types.int(8).array(original.size().max(1));
        add("storage", bytes, original.alignment())
    };
    let is_optional = matches!(original.linkage(), Linkage::WeakODR | Linkage::LinkOnceODR);
    if !options.program_scope_variables {
        // An init kernel gets no address but its own variable's.
        if is_pointed_to || name == DEVICE_HEAP {
            return Storage::Bound { holder: holder() };
        }
        Storage::Parameter(HiddenValue::new(format!("{VARIABLE_PREFIX}{name}"), original.ty()))
    } else if !is_host_visible(original) {
        Storage::ProgramScope(at_program_scope())
    } else if is_optional {
        Storage::MaybeBound { holder: holder(), fallback: at_program_scope() }
    } else {
        Storage::Bound { holder: holder() }
    }
}

fn initializer(lowering: &Lowering, original: Variable, name: &str) -> Function {
    let Lowering { module, types, .. } = *lowering;
    let ty = types.void().function(&[original.ty()]);
    helper(module, &format!("hipspv.initialize.{name}"), ty, |builder, storage| {
        let constant = original.initializer().expect("only definitions are lowered");
        let (size, alignment) = (original.size(), original.alignment());
        if size > 0 {
            builder.memset(storage[0], 0, size, alignment);
            InitialValue::of(module, constant)
                .write(lowering, builder, storage[0], size, alignment);
        }
        builder.ret(None);
    })
}

fn init_kernel_name(variable: &Lowered) -> String {
    format!("{VARIABLE_INIT_PREFIX}{}", variable.name)
}

fn add_kernels(lowering: &Lowering, variable: &Lowered) {
    let Lowered { original, name, storage, initializer } = variable;
    if matches!(storage, Storage::ProgramScope(_)) {
        return;
    }
    let has_initializer = name != DEVICE_HEAP;
    add_runtime_kernel(lowering, &format!("{VARIABLE_INFO_PREFIX}{name}"), 1, |builder, info| {
        let facts = [original.size().max(1), original.alignment().into(), has_initializer.into()];
        for (index, fact) in (0u64..).zip(facts) {
            builder.store(lowering.types.i64(fact), builder.offset(info[0], 8 * index), 8);
        }
    });
    let holder = variable.holder();
    if let Some(holder) = holder {
        add_runtime_kernel(
            lowering,
            &format!("{VARIABLE_BIND_PREFIX}{name}"),
            1,
            |builder, bound| {
                builder.store(builder.address_of(bound[0]), holder.value(), 8);
            },
        );
    }
    // For a variable named `all`, release 1.2.1 launches the kernel that initialises everything.
    let name = init_kernel_name(variable);
    if has_initializer && name != INIT_ALL_VARIABLES {
        add_runtime_kernel(
            lowering,
            &name,
            holder.is_none().into(),
            |builder, storage| match holder {
                Some(holder) => Place::BoundTo(holder).initialize(builder, *initializer),
                None => _ = builder.call(*initializer, storage),
            },
        );
    }
}

/// Adds a kernel that initialises every variable to which `place` gives one, if there is any.
fn add_bulk_kernel(
    lowering: &Lowering,
    name: &str,
    lowered: &Map<Value, Lowered>,
    place: impl Fn(&Lowered) -> Option<Place>,
) {
    let initialized = lowered.values().filter(|each| each.name != DEVICE_HEAP);
    let work: Vec<_> =
        initialized.filter_map(|each| Some((place(each)?, each.initializer))).collect();
    if !work.is_empty() {
        add_runtime_kernel(lowering, name, 0, |builder, _| {
            work.into_iter()
                .for_each(|(place, initializer)| place.initialize(builder, initializer));
        });
    }
}

enum Place {
    At(Variable),
    /// What a holder points to, if the runtime has bound it.
    BoundTo(Variable),
}

impl Place {
    fn initialize(self, builder: &Builder, initializer: Function) {
        match self {
            Self::At(storage) => _ = builder.call(initializer, &[storage.value()]),
            Self::BoundTo(holder) => {
                let storage = bound_address(builder, holder);
                let is_bound = builder.ne(storage, storage.ty().zero());
                builder.if_then(is_bound, || _ = builder.call(initializer, &[storage]));
            }
        }
    }
}

fn bound_address(builder: &Builder, holder: Variable) -> Value {
    builder.pointer_to(builder.load(holder.value_type(), holder.value(), 8), Space::GLOBAL)
}

impl Lowered {
    fn holder(&self) -> Option<Variable> {
        match self.storage {
            Storage::Bound { holder } | Storage::MaybeBound { holder, .. } => Some(holder),
            _ => None,
        }
    }

    fn address(&self, builder: &Builder) -> Value {
        match &self.storage {
            Storage::Bound { holder } => bound_address(builder, *holder),
            Storage::MaybeBound { holder, fallback } => {
                let bound = bound_address(builder, *holder);
                builder.select(builder.ne(bound, bound.ty().zero()), bound, fallback.value())
            }
            Storage::ProgramScope(kept) => kept.value(),
            Storage::Parameter(address) => address.get(builder),
        }
    }
}
