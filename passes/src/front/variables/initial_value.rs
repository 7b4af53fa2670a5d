//! Takes initialisers apart, and generates the code that writes them.

use hipspv_llvm::{Builder, Module, Opcode, Space, TypeKind, Value};

use crate::lowering::Lowering;
use crate::rewrite::symbols::add_private_constant;

/// A run of zeros this long is filled rather than kept in an image.
const LONG_GAP: u64 = 256;
/// Up to this many words are stored one by one, which is smaller than an image and a copy.
const MAX_STORES: usize = 8;
/// What fits in one SPIR-V constant.
const MAX_ELEMENTS: usize = 65532;
const MAX_IMAGE_WORDS: usize = 1 << 15;

/// Whether `constant` holds an address or a very long array, so that only code can produce it.
pub fn needs_code(constant: Value) -> bool {
    let is_long =
        matches!(constant.ty().kind(), TypeKind::Array(_, length) if length > MAX_ELEMENTS as u64);
    (is_long && !constant.is_zero())
        || constant.as_global().is_some()
        || constant.is_constant_expression()
        || constant.operands().into_iter().any(needs_code)
}

/// The parts of some memory that are not zero, by offset.
#[derive(Default)]
pub struct InitialValue {
    runs: Vec<(u64, Vec<u8>)>,
    /// Addresses, and whatever else has no bytes until run time.
    computed: Vec<(u64, Value)>,
}

impl InitialValue {
    pub fn of(module: Module, constant: Value) -> Self {
        let mut value = Self::default();
        value.add(module, 0, constant);
        value
    }

    pub fn is_zero(&self) -> bool {
        self.runs.is_empty() && self.computed.is_empty()
    }

    /// Adds a constant that lies after all those added so far.
    pub fn add(&mut self, module: Module, offset: u64, constant: Value) {
        if constant.is_zero() || constant.is_undefined() {
            return;
        }
        let is_cast = constant.operator() == Some(Opcode::IntToPtr);
        if let Some(bytes) = if is_cast { constant.operand(0) } else { constant }.constant_bytes() {
            return self.add_bytes(offset, &bytes);
        }
        let ty = constant.ty();
        match ty.kind() {
            TypeKind::Struct => {
                for ((start, _), field) in
                    module.field_offsets(ty).into_iter().zip(constant.operands())
                {
                    self.add(module, offset + start, field);
                }
            }
            TypeKind::Array(element, _) => {
                for (index, each) in (0..).zip(constant.operands()) {
                    self.add(module, offset + index * module.size_of(element), each);
                }
            }
            _ => self.computed.push((offset, constant)),
        }
    }

    fn add_bytes(&mut self, offset: u64, bytes: &[u8]) {
        for (at, &byte) in (offset..).zip(bytes).filter(|&(_, &byte)| byte != 0) {
            let near =
                |(start, run): &&mut (u64, Vec<u8>)| at - start < run.len() as u64 + LONG_GAP;
            if self.runs.last_mut().filter(near).is_none() {
                // Runs start on word boundaries, so that they can be written as words.
                self.runs.push((at & !7, Vec::new()));
            }
            let (start, run) = self.runs.last_mut().expect("one was just added");
            run.resize((at - *start) as usize, 0);
            run.push(byte);
        }
    }

    /// Writes to `size` bytes at `storage`, which the caller has filled with zeros.
    pub fn write(
        &self,
        lowering: &Lowering,
        builder: &Builder,
        storage: Value,
        size: u64,
        alignment: u32,
    ) {
        let word = u64::from(alignment).min(8).min(1 << size.trailing_zeros().min(3)) as usize;
        for (start, run) in &self.runs {
            for (index, piece) in run.chunks(MAX_IMAGE_WORDS * word).enumerate() {
                let mut piece = piece.to_vec();
                piece.resize(piece.len().next_multiple_of(word), 0);
                let to = builder.offset(storage, start + (index * MAX_IMAGE_WORDS * word) as u64);
                write_words(lowering, builder, to, &piece, word);
            }
        }
        for &(offset, value) in &self.computed {
            let alignment = alignment.min(1 << offset.trailing_zeros().min(3));
            builder.store(value, builder.offset(storage, offset), alignment);
        }
    }
}

fn write_words(lowering: &Lowering, builder: &Builder, to: Value, bytes: &[u8], word: usize) {
    let image = lowering.types.const_int_array(8 * word as u32, bytes);
    let count = bytes.len() / word;
    if count <= MAX_STORES {
        let words =
            (0..count).filter_map(|index| Some((index, image.constant_element(index as u32)?)));
        for (index, value) in words.filter(|(_, value)| !value.is_zero()) {
            builder.store(value, builder.offset(to, (index * word) as u64), word as u32);
        }
        return;
    }
    // Constant memory is small on many devices, so it is only the fallback.
    let space =
        if lowering.options.program_scope_variables { Space::GLOBAL } else { Space::CONSTANT };
    let image = add_private_constant(lowering.module, "hipspv.initial_value", image, space);
    image.set_alignment(word as u32);
    builder.memcpy(to, image.value(), bytes.len() as u64, word as u32);
}
