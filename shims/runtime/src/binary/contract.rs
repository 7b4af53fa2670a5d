//! Turns what a module says under either contract into one description of how to call it.

use super::invalid;
use super::reflect::{EntryPoint, Reflection};
use super::types::{Dimensions, Layout, Parameter};
use crate::error::{Code, Error, Result};
use hipspv_abi::chipstar::{self, SpilledArgument};
use hipspv_abi::descriptor::{self, Hidden, PackedLayout};
use hipspv_abi::printf::buffer::{FORMATS_PREFIX, decode_formats};
use hipspv_abi::symbols;
use std::collections::{BTreeMap, HashMap};

/// Far above the 4 KB to 32 KB that CUDA allows a kernel.
const MAX_PACKED_BYTES: u64 = 1 << 30;

pub fn is_annotation(name: &str) -> bool {
    let prefixes = [
        symbols::KERNEL_DESCRIPTOR_PREFIX,
        symbols::VARIABLE_DESCRIPTOR_PREFIX,
        symbols::NEEDS_DESCRIPTOR_PREFIX,
        FORMATS_PREFIX,
        chipstar::SPILLED_ARGUMENTS_PREFIX,
        chipstar::VARIABLE_ARGUMENTS_PREFIX,
    ];
    [symbols::MODULE_DESCRIPTOR, symbols::TARGET_DESCRIPTOR, chipstar::NO_INDIRECT_ACCESS]
        .contains(&name)
        || prefixes.iter().any(|prefix| name.starts_with(prefix))
}

pub enum Contract {
    /// Variables describe themselves through shadow kernels.
    ChipStar,
    Hipspv {
        module: descriptor::Module,
        variables: BTreeMap<String, descriptor::Variable>,
    },
}

/// How one of the caller's arguments reaches the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    Pointer,
    /// An image parameter, then a sampler.
    Texture(Dimensions),
    /// The address of a texture's record, as a pointer or as a number.
    TextureHandle {
        is_pointer: bool,
    },
    /// A pointer to a copy of its own.
    Spilled,
    /// No parameter: a place in the argument buffer.
    Packed {
        offset: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    pub passing: Passing,
    pub size: usize,
    pub alignment: usize,
}

/// A parameter that follows those of the arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Supplied {
    Role(Hidden),
    AddressOf(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub arguments: Vec<Argument>,
    pub supplied: Vec<Supplied>,
    /// The size of the argument buffer.
    pub packed_size: usize,
    pub indirect_access: bool,
    /// The most threads in a block, by `__launch_bounds__`.
    pub launch_bound: Option<usize>,
    /// Zero if any will do.
    pub sub_group_size: u32,
    /// `None` if its module has no target, and so does not tell.
    pub needs: Option<descriptor::Needs>,
    /// What the caller wants its own stack enlarged to, or zero.
    pub stack_bytes: usize,
}

pub struct Interface {
    pub contract: Contract,
    pub target: Option<descriptor::Target>,
    pub spirv_version: (u8, u8),
    /// Some kernel may call the driver's `printf`.
    pub prints: bool,
    /// What its records in the printf buffer refer to.
    pub formats: Vec<Vec<u8>>,
    kernels: BTreeMap<String, EntryPoint>,
    annotations: BTreeMap<String, Vec<u32>>,
}

impl Interface {
    pub(super) fn new(reflection: Reflection) -> Result<Self> {
        let Reflection { kernels, annotations, prints, spirv_version, .. } = reflection;
        let target = annotations
            .get(symbols::TARGET_DESCRIPTOR)
            .map(|words| descriptor::Target::decode(words));
        let target = target.transpose().map_err(invalid)?;
        let contract = match annotations.get(symbols::MODULE_DESCRIPTOR) {
            None => Contract::ChipStar,
            Some(words) => {
                let module = descriptor::Module::decode(words).map_err(invalid)?;
                Contract::Hipspv { module, variables: decode_variables(&annotations, module)? }
            }
        };
        let parts = (0..).map_while(|part| annotations.get(&format!("{FORMATS_PREFIX}{part}")));
        let table: Vec<u32> = parts.flatten().copied().collect();
        let formats =
            if table.is_empty() { Vec::new() } else { decode_formats(&table).map_err(invalid)? };
        Ok(Self { contract, target, spirv_version, prints, formats, kernels, annotations })
    }

    /// Native code has no types to check, so its kernels have the parameters that they describe.
    pub fn of_native_code(annotations: BTreeMap<String, Vec<u32>>) -> Result<Self> {
        let mut kernels = BTreeMap::new();
        for (name, words) in &annotations {
            let Some(name) = name.strip_prefix(symbols::KERNEL_DESCRIPTOR_PREFIX) else { continue };
            let kernel = descriptor::Kernel::decode(words).map_err(invalid)?;
            let handles =
                kernel.arguments.iter().filter(|it| it.passing != descriptor::Passing::Packed);
            let all =
                handles.map(|_| Parameter::Pointer).chain(kernel.hidden.iter().map(parameter_for));
            kernels.insert(
                name.to_owned(),
                EntryPoint { parameters: all.map(Some).collect(), sub_group_size: 0 },
            );
        }
        Self::new(Reflection { kernels, annotations, ..Reflection::default() })
    }

    pub fn annotation(&self, name: &str) -> Option<&[u32]> {
        self.annotations.get(name).map(Vec::as_slice)
    }

    /// The `__CUDA_ARCH__` that it was compiled with.
    pub fn architecture(&self) -> Option<u32> {
        self.target.as_ref().map(|target| target.architecture).filter(|&number| number != 0)
    }

    pub fn kernel_names(&self) -> impl Iterator<Item = &str> {
        let names = self.kernels.keys().map(String::as_str);
        names.filter(|name| !name.starts_with(symbols::DIRECT_FORM_PREFIX))
    }

    pub fn has_kernel(&self, name: &str) -> bool {
        self.kernels.contains_key(name)
    }

    pub fn signature(&self, kernel: &str) -> Result<Signature> {
        let entry = self.kernels.get(kernel).ok_or(Code::NotFound)?;
        let parameters: Option<Vec<_>> = entry.parameters.iter().copied().collect();
        let parameters =
            parameters.ok_or_else(|| invalid("a parameter has an unsupported type"))?;
        let annotation = |prefix| self.annotation(&format!("{prefix}{kernel}"));
        let mut signature = match self.contract {
            Contract::Hipspv { .. } => {
                let words = annotation(symbols::KERNEL_DESCRIPTOR_PREFIX);
                let words = words.ok_or_else(|| invalid("it has no descriptor"))?;
                from_descriptor(descriptor::Kernel::decode(words).map_err(invalid)?, &parameters)?
            }
            Contract::ChipStar => {
                let marker = self.annotations.get(chipstar::NO_INDIRECT_ACCESS);
                let spilled = annotation(chipstar::SPILLED_ARGUMENTS_PREFIX).unwrap_or_default();
                let variables = annotation(chipstar::VARIABLE_ARGUMENTS_PREFIX).unwrap_or_default();
                Signature {
                    indirect_access: marker.is_none_or(|marker| marker != &[1]),
                    ..from_types(&parameters, spilled, variables)?
                }
            }
        };
        if self.target.is_some() {
            let needs = annotation(symbols::NEEDS_DESCRIPTOR_PREFIX).map(descriptor::Needs::decode);
            signature.needs = Some(needs.transpose().map_err(invalid)?.unwrap_or_default());
        }
        if entry.sub_group_size != 0 {
            signature.sub_group_size = entry.sub_group_size;
        }
        Ok(signature)
    }
}

fn decode_variables(
    annotations: &BTreeMap<String, Vec<u32>>,
    module: descriptor::Module,
) -> Result<BTreeMap<String, descriptor::Variable>> {
    let mut variables = BTreeMap::new();
    for (name, words) in annotations {
        let Some(name) = name.strip_prefix(symbols::VARIABLE_DESCRIPTOR_PREFIX) else { continue };
        let variable = descriptor::Variable::decode(words).map_err(invalid)?;
        let end = variable.offset.checked_add(variable.size);
        if end.is_none_or(|end| end > module.variable_block_size) {
            return Err(invalid(format_args!("variable {name} lies outside its block")));
        }
        variables.insert(name.to_owned(), variable);
    }
    Ok(variables)
}

fn mismatch() -> Error {
    invalid("its parameters do not follow the module's contract")
}

/// Takes the parameters of one argument from the front of the list.
fn take_argument(parameters: &mut &[Parameter]) -> Result<Argument> {
    let address = Layout { size: 8, alignment: 8 };
    let (passing, layout, rest) = match **parameters {
        [Parameter::Value(layout), ref rest @ ..] => (Passing::Value, layout, rest),
        [Parameter::Pointer, ref rest @ ..] => (Passing::Pointer, address, rest),
        [Parameter::Image(dimensions), Parameter::Sampler, ref rest @ ..] => {
            (Passing::Texture(dimensions), address, rest)
        }
        _ => return Err(mismatch()),
    };
    *parameters = rest;
    Ok(Argument { passing, size: layout.size as usize, alignment: layout.alignment as usize })
}

fn parameter_for(role: &Hidden) -> Parameter {
    match role {
        Hidden::DynamicShared | Hidden::PaddedDynamicShared => Parameter::Local,
        Hidden::FirstFormatId | Hidden::DynamicSharedSize => {
            Parameter::Value(Layout { size: 4, alignment: 4 })
        }
        _ => Parameter::Pointer,
    }
}

/// Our contract: the descriptor decides, and the types must agree with it.
fn from_descriptor(kernel: descriptor::Kernel, mut parameters: &[Parameter]) -> Result<Signature> {
    use descriptor::Passing as Declared;
    let mut packed = PackedLayout::default();
    let mut arguments = Vec::new();
    for declared in kernel.arguments {
        let (size, alignment) = (declared.size as usize, declared.alignment as usize);
        let passing = if declared.passing == Declared::Packed {
            Passing::Packed { offset: packed.place(declared.size, declared.alignment) as usize }
        } else {
            let found = take_argument(&mut parameters)?;
            match (declared.passing, found.passing) {
                (Declared::Value, Passing::Value)
                | (Declared::Pointer, Passing::Pointer)
                | (Declared::Texture, Passing::Texture(_))
                    if found.size == size =>
                {
                    found.passing
                }
                (Declared::TextureHandle, Passing::Value | Passing::Pointer)
                    if (found.size, size) == (8, 8) =>
                {
                    Passing::TextureHandle { is_pointer: found.passing == Passing::Pointer }
                }
                _ => return Err(mismatch()),
            }
        };
        arguments.push(Argument { passing, size, alignment });
    }
    let expected = kernel.hidden.iter().map(parameter_for);
    if !expected.eq(parameters.iter().copied()) || packed.size > MAX_PACKED_BYTES {
        return Err(mismatch());
    }
    Ok(Signature {
        arguments,
        supplied: kernel.hidden.into_iter().map(Supplied::Role).collect(),
        packed_size: packed.size as usize,
        indirect_access: kernel.indirect_access,
        launch_bound: (kernel.max_threads != 0).then_some(kernel.max_threads.into()),
        sub_group_size: kernel.sub_group_size,
        needs: None,
        stack_bytes: 0,
    })
}

/// chipStar's contract: arguments by type, then dynamic shared memory, then variables' addresses.
fn from_types(parameters: &[Parameter], spilled: &[u32], variables: &[u32]) -> Result<Signature> {
    let names: Vec<u8> = variables.iter().map(|&byte| byte as u8).collect();
    let names = String::from_utf8_lossy(&names);
    let names: Vec<_> = names.split_terminator('\0').collect();
    let count = parameters.len().checked_sub(names.len()).ok_or_else(mismatch)?;
    let (mut rest, addresses) = parameters.split_at(count);

    let spilled = spilled.iter().map(|&word| SpilledArgument::decode(word));
    let mut spilled: HashMap<usize, usize> =
        spilled.map(|spill| (spill.index.into(), spill.size.into())).collect();
    let mut signature = Signature::default();
    while rest.first().is_some_and(|&first| first != Parameter::Local) {
        let spilled_size = spilled.remove(&(count - rest.len()));
        let argument = take_argument(&mut rest)?;
        signature.arguments.push(match spilled_size {
            None => argument,
            Some(size) if argument.passing == Passing::Pointer && size != 0 => {
                // The contract does not give the alignment, but it divides the size.
                let alignment = 1 << size.trailing_zeros().min(3);
                Argument { passing: Passing::Spilled, size, alignment }
            }
            Some(_) => return Err(mismatch()),
        });
    }
    if !spilled.is_empty()
        || rest.iter().any(|&parameter| parameter != Parameter::Local)
        || addresses.iter().any(|&parameter| parameter != Parameter::Pointer)
    {
        return Err(mismatch());
    }
    signature.supplied = vec![Supplied::Role(Hidden::DynamicShared); rest.len()];
    signature.supplied.extend(names.into_iter().map(|name| Supplied::AddressOf(name.to_owned())));
    Ok(signature)
}
