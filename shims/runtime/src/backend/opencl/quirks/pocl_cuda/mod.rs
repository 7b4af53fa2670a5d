//! Rewrites a module around the faults of PoCL's CUDA driver, so that one executable serves it too.
//!
//! That driver keeps SPIR's numbers for address spaces, although NVPTX reads them differently: a
//! generic pointer becomes one to constant memory, and gives wrong results. What SPIR calls private
//! is NVPTX's generic space, so generic pointers are declared private here. That is not valid
//! SPIR-V, but the driver's translator takes it. NVPTX has no space with the number of SPIR's
//! constants, so those become global.
//!
//! The translator itself makes a generic pointer for every atomic, and the driver's library has no
//! fence, sub-group barrier or lane number. Some of its maths is missing, and some ends the kernel
//! without a word. Those become calls to the library's inner functions, to NVPTX's
//! intrinsics or to NVIDIA's `libdevice`, which the driver links by name.

#[cfg(test)]
mod tests;
mod unrolling;

use crate::binary::instructions::{HEADER_WORDS, Id, Instruction, damaged, split_string, walk};
use crate::error::{Code, Result};
use hipspv_abi::symbols::{BALLOT_AMONG, SHUFFLE_AMONG, SYNC_AMONG, WARP_HELPERS};
use spirv::{
    Capability, Decoration, LinkageType, MemoryAccess, Op, OpenclStd100Op, Scope, StorageClass,
};
use std::collections::{HashMap, HashSet};

/// The driver reports this extension to OpenCL, but its translator is not told.
const REFUSED_EXTENSION: &str = "SPV_EXT_shader_atomic_float_min_max";
/// The header's word that is above every id.
const BOUND: usize = 3;
const BUILT_IN: u32 = Decoration::BuiltIn as u32;
const SATURATED: u32 = Decoration::SaturatedConversion as u32;
const LANE: u32 = spirv::BuiltIn::SubgroupLocalInvocationId as u32;
const IMAGES: u32 = Capability::ImageBasic as u32;
const LINKAGE: u32 = Decoration::LinkageAttributes as u32;
const PRINTF: u32 = OpenclStd100Op::printf as u32;
const CONSTANT: u32 = StorageClass::UniformConstant as u32;
const GLOBAL: u32 = StorageClass::CrossWorkgroup as u32;
const GENERIC: u32 = StorageClass::Generic as u32;
/// The bits of memory semantics that order earlier accesses, and those that order later ones.
const RELEASES: u32 = 0x4 | 0x8 | 0x10;
const ACQUIRES: u32 = 0x2 | 0x8 | 0x10;
/// OpenCL C's `memory_order_relaxed` and `memory_scope_device`.
const RELAXED_ON_DEVICE: [u32; 2] = [0, 2];

pub fn adapt(module: &[u32]) -> Result<Vec<u32>> {
    let header = module.get(..HEADER_WORDS).ok_or_else(damaged)?;
    let mut adapter = Adapter { bound: header[BOUND], ..Adapter::default() };
    walk(module, |Instruction { op, operands }, _| {
        op.map_or(Ok(()), |op| adapter.note(op, operands))
    })?;
    walk(module, |instruction, first| adapter.take(instruction, first))?;
    let Adapter { bound, preamble, linkage, globals, imports, functions, .. } = adapter;
    let mut output = [header, &preamble, &linkage, &globals, &imports, &functions].concat();
    output[BOUND] = bound;
    Ok(output)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Type {
    Integer(u32),
    Float(u32),
    /// Holds the storage class.
    Pointer(u32),
    Boolean,
    Void,
}

#[derive(Default)]
struct Adapter {
    bound: Id,
    /// The driver mends the constants that its own `printf` takes, so those must stay as they are.
    prints: bool,
    /// The sections of the output.
    preamble: Vec<u32>,
    linkage: Vec<u32>,
    globals: Vec<u32>,
    imports: Vec<u32>,
    functions: Vec<u32>,
    types: HashMap<Id, Type>,
    ids: HashMap<Type, Id>,
    /// The type of each value that is a pointer.
    pointers: HashMap<Id, Id>,
    constants: HashMap<Id, u32>,
    imported: HashMap<(String, Vec<Id>), Id>,
    /// The names of the functions that keep their masks for this device.
    warp_functions: HashMap<Id, &'static str>,
    /// The casts whose instruction saturates by itself, far sooner than the library.
    saturating: HashSet<Id>,
    opencl_set: Option<Id>,
    lane_variable: Option<Id>,
    unroller: unrolling::Unroller,
}

fn emit(section: &mut Vec<u32>, op: Op, operands: &[u32]) {
    section.push((operands.len() as u32 + 1) << 16 | op as u32);
    section.extend(operands);
}

fn string(text: &str) -> Vec<u32> {
    let bytes = [text.as_bytes(), &[0; 4]].concat();
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

impl Adapter {
    fn take(&mut self, Instruction { op, operands }: Instruction, first: u32) -> Result {
        let Some(op) = op else {
            self.copy(first, operands);
            return Ok(());
        };
        if let Some(hint) = self.unroller.hint_before(op, operands) {
            emit(&mut self.functions, Op::LoopMerge, &hint);
        }
        match (op, operands) {
            (Op::Extension, name) if split_string(name)?.0 == REFUSED_EXTENSION => {}
            (Op::Capability, &[capability]) if is_float_min_max(capability) => {}
            (Op::EntryPoint, [_, _, name @ ..])
            | (Op::Name, [_, name @ ..])
            | (Op::Decorate, [_, LINKAGE, name @ ..]) => {
                let (symbol, rest) = split_string(name)?;
                let start = &operands[..operands.len() - name.len()];
                let all = [start, &string(&legal_name(&symbol)), rest].concat();
                self.copy((all.len() as u32 + 1) << 16 | op as u32, &all);
            }
            (Op::Decorate, &[id, SATURATED]) if self.saturating.contains(&id) => {}
            (Op::Capability, &[IMAGES]) => {
                return Err(lacking(
                    "images; build again under hipspv's contract, which needs none",
                ));
            }
            (Op::TypePointer, &[id, GENERIC, pointee]) => {
                self.copy(first, &[id, StorageClass::Function as u32, pointee]);
            }
            (Op::TypePointer, &[id, CONSTANT, pointee]) if !self.prints => {
                self.copy(first, &[id, GLOBAL, pointee]);
            }
            (Op::Variable, &[ty, id, CONSTANT, ref initializer @ ..]) if !self.prints => {
                self.copy(first, &[&[ty, id, GLOBAL], initializer].concat());
            }
            (Op::GenericCastToPtrExplicit, _) => {
                return Err(lacking("test of a pointer's space; build with --device=pocl-cuda"));
            }
            (Op::Load, &[ty, result, pointer, ..]) if Some(pointer) == self.lane_variable => {
                self.call(ty, result, "llvm.nvvm.read.ptx.sreg.laneid", &[]);
            }
            (Op::MemoryBarrier, &[scope, _]) => self.fence(scope),
            (Op::ControlBarrier, &[scope, ..]) if self.is(scope, Scope::Subgroup) => self.meet(),
            (Op::GroupNonUniformShuffle | Op::GroupNonUniformShuffleXor, _)
            | (Op::GroupNonUniformBallot, _) => {
                // The library's forms do not wait for lanes that have fallen behind.
                self.meet();
                self.copy(first, operands);
            }
            (Op::ExtInst, &[ty, result, set, function, ref values @ ..])
                if Some(set) == self.opencl_set =>
            {
                match self.types.get(&ty).and_then(|&ty| stand_in(function, ty)) {
                    Some(name) => {
                        let typed =
                            |&value| (self.pointers.get(&value).copied().unwrap_or(ty), value);
                        self.call(ty, result, &name, &values.iter().map(typed).collect::<Vec<_>>());
                    }
                    None => self.copy(first, operands),
                }
            }
            (Op::FunctionCall, &[ty, result, callee, ref values @ ..])
                if self.warp_functions.contains_key(&callee) =>
            {
                self.warp_function([ty, result, callee], values);
            }
            (Op::AtomicStore, &[pointer, scope, semantics, value]) => {
                self.order(scope, semantics, RELEASES);
                emit(&mut self.functions, Op::Store, &[pointer, value, volatile()]);
            }
            (_, &[ty, result, pointer, scope, semantics, ref values @ ..]) if is_atomic(op) => {
                self.order(scope, semantics, RELEASES);
                self.atomic(op, [ty, result, pointer], values)?;
                self.order(scope, semantics, ACQUIRES);
            }
            _ => self.copy(first, operands),
        }
        Ok(())
    }

    /// Sees the whole module before any of it is taken.
    fn note(&mut self, op: Op, operands: &[u32]) -> Result {
        self.unroller.learn(op, operands);
        self.prints |= op == Op::ExtInst && operands.get(3) == Some(&PRINTF);
        match (op, operands) {
            (Op::ConvertFToS | Op::ConvertFToU, &[ty, id, _]) => {
                let is_word = matches!(self.types.get(&ty), Some(Type::Integer(32 | 64)));
                self.saturating.extend(is_word.then_some(id));
            }
            (Op::ExtInstImport, &[id, ref name @ ..]) if split_string(name)?.0 == "OpenCL.std" => {
                self.opencl_set = Some(id);
            }
            (Op::Decorate, &[id, BUILT_IN, LANE]) => self.lane_variable = Some(id),
            (Op::Decorate, &[id, LINKAGE, ref name @ ..]) => {
                let (name, _) = split_string(name)?;
                let helper = WARP_HELPERS.into_iter().find(|it| name.starts_with(it));
                self.warp_functions.extend(helper.map(|helper| (id, helper)));
            }
            (Op::TypeBool, &[id]) => self.add_type(id, Type::Boolean),
            (Op::TypeVoid, &[id]) => self.add_type(id, Type::Void),
            (Op::TypeInt, &[id, bits, _]) => self.add_type(id, Type::Integer(bits)),
            (Op::TypeFloat, &[id, bits]) => self.add_type(id, Type::Float(bits)),
            (Op::TypePointer, &[id, class, _]) => self.add_type(id, Type::Pointer(class)),
            (Op::Constant, &[_, id, value]) => _ = self.constants.insert(id, value),
            // Only a result's type comes first in an instruction, once the types have begun.
            (_, &[ty, id, ..]) if matches!(self.types.get(&ty), Some(Type::Pointer(_))) => {
                self.pointers.insert(id, ty);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_type(&mut self, id: Id, ty: Type) {
        self.types.insert(id, ty);
        self.ids.insert(ty, id);
    }

    fn copy(&mut self, first: u32, operands: &[u32]) {
        let section = if !self.functions.is_empty() || first & 0xFFFF == Op::Function as u32 {
            &mut self.functions
        } else if self.globals.is_empty() && !is_type(first & 0xFFFF) {
            &mut self.preamble
        } else {
            &mut self.globals
        };
        section.push(first);
        section.extend(operands);
    }

    fn is(&self, constant: Id, scope: Scope) -> bool {
        self.constants.get(&constant) == Some(&(scope as u32))
    }

    fn new_id(&mut self) -> Id {
        self.bound = self.bound.wrapping_add(1);
        self.bound.wrapping_sub(1)
    }

    fn find_type(&mut self, wanted: Type, op: Op, operands: &[u32]) -> Id {
        self.ids.get(&wanted).copied().unwrap_or_else(|| {
            let id = self.new_id();
            emit(&mut self.globals, op, &[&[id], operands].concat());
            self.add_type(id, wanted);
            id
        })
    }

    /// A 32-bit constant, after its type.
    fn word(&mut self, value: u32) -> (Id, Id) {
        let (ty, id) = (self.find_type(Type::Integer(32), Op::TypeInt, &[32, 0]), self.new_id());
        emit(&mut self.globals, Op::Constant, &[ty, id, value]);
        (ty, id)
    }

    /// Each argument comes after its type.
    fn call(&mut self, ty: Id, result: Id, name: &str, arguments: &[(Id, Id)]) {
        let (parameters, arguments): (Vec<Id>, Vec<Id>) = arguments.iter().copied().unzip();
        let callee = self.import(name, ty, parameters);
        emit(&mut self.functions, Op::FunctionCall, &[&[ty, result, callee], &*arguments].concat());
    }

    fn call_for_effect(&mut self, name: &str, arguments: &[(Id, Id)]) {
        let (void, result) = (self.find_type(Type::Void, Op::TypeVoid, &[]), self.new_id());
        self.call(void, result, name, arguments);
    }

    fn import(&mut self, name: &str, result: Id, parameters: Vec<Id>) -> Id {
        let key = (name.to_owned(), parameters);
        if let Some(&function) = self.imported.get(&key) {
            return function;
        }
        let (ty, function) = (self.new_id(), self.new_id());
        emit(&mut self.globals, Op::TypeFunction, &[&[ty, result], &*key.1].concat());
        let mut decoration = vec![function, Decoration::LinkageAttributes as u32];
        decoration.extend(string(name));
        decoration.push(LinkageType::Import as u32);
        emit(&mut self.linkage, Op::Decorate, &decoration);
        emit(&mut self.imports, Op::Function, &[result, function, 0, ty]);
        for &parameter in &key.1 {
            let id = self.new_id();
            emit(&mut self.imports, Op::FunctionParameter, &[parameter, id]);
        }
        emit(&mut self.imports, Op::FunctionEnd, &[]);
        self.imported.insert(key, function);
        function
    }

    fn fence(&mut self, scope: Id) {
        let reach = match self.constants.get(&scope).copied().and_then(Scope::from_u32) {
            Some(Scope::Workgroup | Scope::Subgroup | Scope::Invocation) => "cta",
            Some(Scope::Device) => "gl",
            _ => "sys",
        };
        self.call_for_effect(&format!("llvm.nvvm.membar.{reach}"), &[]);
    }

    fn order(&mut self, scope: Id, semantics: Id, bits: u32) {
        if self.constants.get(&semantics).is_none_or(|semantics| semantics & bits != 0) {
            self.fence(scope);
        }
    }

    fn meet(&mut self) {
        let all_lanes = self.word(u32::MAX);
        self.call_for_effect("llvm.nvvm.bar.warp.sync", &[all_lanes]);
    }

    fn warp_function(&mut self, [ty, result, callee]: [Id; 3], values: &[Id]) {
        let (int, last_lane) = self.word(31);
        let mut arguments: Vec<_> = values.iter().map(|&value| (int, value)).collect();
        let name = match (self.warp_functions[&callee], values) {
            (SHUFFLE_AMONG, _) => {
                arguments.push((int, last_lane));
                "llvm.nvvm.shfl.sync.idx.i32"
            }
            (BALLOT_AMONG, &[_, predicate]) => {
                let (boolean, (_, zero)) =
                    (self.find_type(Type::Boolean, Op::TypeBool, &[]), self.word(0));
                arguments[1] = (boolean, self.new_id());
                emit(
                    &mut self.functions,
                    Op::INotEqual,
                    &[boolean, arguments[1].1, predicate, zero],
                );
                "llvm.nvvm.vote.ballot.sync"
            }
            (SYNC_AMONG, _) => "llvm.nvvm.bar.warp.sync",
            _ => "llvm.nvvm.activemask",
        };
        self.call(ty, result, name, &arguments);
    }

    fn atomic(&mut self, op: Op, [ty, result, pointer]: [Id; 3], values: &[Id]) -> Result {
        if op == Op::AtomicLoad {
            emit(&mut self.functions, Op::Load, &[ty, result, pointer, volatile()]);
            return Ok(());
        }
        let pointer_type = *self.pointers.get(&pointer).ok_or_else(damaged)?;
        let space = match self.types.get(&pointer_type) {
            Some(&Type::Pointer(class)) if class == StorageClass::CrossWorkgroup as u32 => "U3AS1",
            Some(&Type::Pointer(class)) if class == StorageClass::Workgroup as u32 => "U3AS3",
            _ => "",
        };
        let is_signed = matches!(op, Op::AtomicSMin | Op::AtomicSMax);
        let letter = match (self.types.get(&ty), is_signed) {
            (Some(Type::Integer(32)), true) => "i",
            (Some(Type::Integer(32)), false) => "j",
            (Some(Type::Integer(64)), true) => "l",
            (Some(Type::Integer(64)), false) => "m",
            (Some(Type::Float(32)), _) => "f",
            (Some(Type::Float(64)), _) => "d",
            _ => return Err(lacking("atomics of this width")),
        };
        let mut arguments = vec![(pointer_type, pointer)];
        match *values {
            [_, new, expected] => arguments.extend([(ty, expected), (ty, new)]),
            _ => arguments.extend(values.iter().map(|&value| (ty, value))),
        }
        let name = atomic_name(op).expect("it is an atomic");
        let mut parameters = format!("P{space}V{}", letter.repeat(arguments.len()));
        if name.ends_with("_explicit") {
            parameters = format!("P{space}VU7_Atomic{letter}{letter}12memory_order12memory_scope");
            arguments.extend(RELAXED_ON_DEVICE.map(|value| self.word(value)));
        }
        let name = format!("_cl_atomic_{name}");
        self.call(ty, result, &format!("_Z{}{name}{parameters}", name.len()), &arguments);
        Ok(())
    }
}

/// NVIDIA's own function, which is the one that nvcc calls.
fn stand_in(function: u32, ty: Type) -> Option<String> {
    use OpenclStd100Op::*;
    let (function, suffix) = match ty {
        Type::Float(16) => return (function == fma as u32).then(|| "llvm.fma.f16".into()),
        Type::Float(32) => (OpenclStd100Op::from_u32(function)?, "f"),
        Type::Float(64) => (OpenclStd100Op::from_u32(function)?, ""),
        _ => return None,
    };
    let name = format!("{function:?}");
    Some(match function {
        sqrt if suffix == "f" => "llvm.nvvm.sqrt.rn.f".into(),
        native_exp2 => "llvm.nvvm.ex2.approx.f".into(),
        native_divide => "__nv_fast_fdividef".into(),
        native_cos | native_exp | native_exp10 | native_log | native_log10 | native_log2
        | native_sin => format!("{}f", name.replace("native", "__nv_fast")),
        acos | acosh | asin | asinh | atan | atan2 | atanh | cbrt | cos | cosh | cospi | erf
        | erfc | exp | exp10 | exp2 | expm1 | fdim | fmod | frexp | hypot | lgamma | log
        | log10 | log1p | log2 | logb | nextafter | pow | remainder | remquo | rsqrt | sin
        | sinh | sinpi | tan | tanh | tgamma => format!("__nv_{name}{suffix}"),
        _ => return None,
    })
}

/// PTX has no dots in its names.
pub fn legal_name(symbol: &str) -> String {
    symbol.replace('.', "$")
}

fn lacking(what: &str) -> crate::error::Error {
    Code::NotSupported.because(format_args!("PoCL's CUDA driver has no {what}"))
}

fn volatile() -> u32 {
    MemoryAccess::VOLATILE.bits()
}

fn is_type(opcode: u32) -> bool {
    (Op::TypeVoid as u32..=Op::TypeForwardPointer as u32).contains(&opcode)
}

fn is_float_min_max(capability: u32) -> bool {
    use Capability::{AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT};
    matches!(
        Capability::from_u32(capability),
        Some(AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT)
    )
}

fn is_atomic(op: Op) -> bool {
    op == Op::AtomicLoad || atomic_name(op).is_some()
}

/// OpenCL 1.2's forms are single instructions on integers, and 2.0's on floating-point numbers.
fn atomic_name(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::AtomicExchange => "xchg",
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => "cmpxchg",
        Op::AtomicIIncrement => "inc",
        Op::AtomicIDecrement => "dec",
        Op::AtomicIAdd => "add",
        Op::AtomicISub => "sub",
        Op::AtomicSMin | Op::AtomicUMin => "min",
        Op::AtomicSMax | Op::AtomicUMax => "max",
        Op::AtomicAnd => "and",
        Op::AtomicOr => "or",
        Op::AtomicXor => "xor",
        Op::AtomicFAddEXT => "fetch_add_explicit",
        Op::AtomicFMinEXT => "fetch_min_explicit",
        Op::AtomicFMaxEXT => "fetch_max_explicit",
        _ => return None,
    })
}
