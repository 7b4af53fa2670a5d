use super::*;
use hipspv_abi::descriptor::Hidden;
use spirv::{Decoration, MAGIC_NUMBER, Op, StorageClass};

const BYTE: u32 = 1;
const INT: u32 = 2;
const GLOBAL: u32 = 3;
const LOCAL: u32 = 4;
const KERNEL: u32 = 5;
const UNKNOWN_INSTRUCTION: [u32; 3] = [3 << 16 | 0xFFF0, 7, 7];

/// Assembles a module with one kernel, `k`.
struct Builder {
    next_id: u32,
    variables: Vec<u32>,
    decorations: Vec<u32>,
    definitions: Vec<u32>,
}

fn instruction(op: Op, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | op as u32], operands].concat()
}

fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

impl Builder {
    fn new() -> Self {
        let definitions = [
            instruction(Op::TypeInt, &[BYTE, 8, 0]),
            instruction(Op::TypeInt, &[INT, 32, 0]),
            UNKNOWN_INSTRUCTION.to_vec(),
            instruction(Op::TypePointer, &[GLOBAL, StorageClass::CrossWorkgroup as u32, INT]),
            instruction(Op::TypePointer, &[LOCAL, StorageClass::Workgroup as u32, INT]),
        ];
        let definitions = definitions.concat();
        Self { next_id: 100, variables: Vec::new(), decorations: Vec::new(), definitions }
    }

    fn define(&mut self, op: Op, before: &[u32], after: &[u32]) -> u32 {
        self.next_id += 1;
        self.definitions.extend(instruction(op, &[before, &[self.next_id], after].concat()));
        self.next_id
    }

    /// Zero is written as LLVM's own back end writes it.
    fn integer(&mut self, value: u32) -> u32 {
        match value {
            0 => self.define(Op::ConstantNull, &[INT], &[]),
            _ => self.define(Op::Constant, &[INT], &[value]),
        }
    }

    fn array(&mut self, element: u32, length: u32) -> u32 {
        let length = self.integer(length);
        self.define(Op::TypeArray, &[], &[element, length])
    }

    fn by_value(&mut self, pointee: u32) -> u32 {
        self.define(Op::TypePointer, &[], &[StorageClass::Function as u32, pointee])
    }

    fn variable(&mut self, name: &str, initializer: u32) {
        let id = self.define(Op::Variable, &[GLOBAL], &[5, initializer]);
        let linkage = [&[id, Decoration::LinkageAttributes as u32], &*string(name), &[0]].concat();
        self.decorations.extend(instruction(Op::Name, &[&[id], &*string(name)].concat()));
        self.decorations.extend(instruction(Op::Decorate, &linkage));
        self.variables.push(id);
    }

    fn annotate(&mut self, name: &str, words: &[u32]) {
        let array = self.array(INT, words.len() as u32);
        let elements: Vec<_> = words.iter().map(|&word| self.integer(word)).collect();
        let value = self.define(Op::ConstantComposite, &[array], &elements);
        self.variable(name, value);
    }

    fn finish(&self, parameters: &[u32]) -> Vec<u8> {
        let parameters = parameters.iter().map(|&of| instruction(Op::FunctionParameter, &[of, 9]));
        let words = [
            vec![MAGIC_NUMBER, 0x10400, 0, self.next_id + 1, 0],
            instruction(Op::MemoryModel, &[2, 2]),
            instruction(Op::EntryPoint, &[&[6, KERNEL], &*string("k"), &self.variables].concat()),
            self.decorations.clone(),
            self.definitions.clone(),
            instruction(Op::Function, &[0, KERNEL, 0, 0]),
            parameters.flatten().collect(),
            instruction(Op::FunctionEnd, &[]),
        ];
        words.concat().into_iter().flat_map(u32::to_le_bytes).collect()
    }
}

fn signature(image: &[u8]) -> Result<Signature> {
    Binary::parse(image)?.interface.signature("k")
}

fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let number = |number: usize| (number as u64).to_le_bytes();
    let mut bytes = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &number(entries.len())].concat();
    let mut offset = bytes.len() + entries.iter().map(|entry| 24 + entry.0.len()).sum::<usize>();
    for (target, contents) in entries {
        bytes.extend([offset, contents.len(), target.len()].into_iter().flat_map(number));
        bytes.extend(target.bytes());
        offset += contents.len();
    }
    bytes.extend(entries.iter().flat_map(|entry| entry.1));
    bytes
}

fn chipstar_module() -> Vec<u8> {
    let mut module = Builder::new();
    module.annotate("__chip_spilled_args_k", &[2000 << 16 | 1]);
    module.annotate("__chip_gvararg_k", &[b'v'.into(), 0]);
    let one = module.integer(1);
    module.variable("__chip_module_has_no_IGBAs", one);
    module.finish(&[BYTE, GLOBAL, LOCAL, GLOBAL])
}

fn hipspv_module(kernel: &[u32], variable_offset: u32) -> Vec<u8> {
    let mut module = Builder::new();
    module.annotate("__hipspv_module", &[1, 16, 0, 4]);
    module.annotate("__hipspv_variable_v", &[1, variable_offset, 0, 4, 0]);
    module.annotate("__hipspv_kernel_k", kernel);
    module.finish(&[INT, GLOBAL])
}

const DESCRIPTOR: [u32; 14] = [1, 1, 32, 3, 3, 1, 1, 0, 4, 4, 3, 16, 8, 6];

#[test]
fn chipstar_parameters_are_classified_by_type() {
    let expected = Signature {
        arguments: vec![
            Argument { passing: Passing::Value, size: 1, alignment: 1 },
            Argument { passing: Passing::Spilled, size: 2000, alignment: 8 },
        ],
        supplied: vec![Supplied::Role(Hidden::DynamicShared), Supplied::AddressOf("v".into())],
        ..Signature::default()
    };
    assert_eq!(signature(&chipstar_module()), Ok(expected));
}

#[test]
fn a_null_or_absent_marker_means_indirect_access() {
    let mut module = Builder::new();
    assert!(signature(&module.finish(&[])).unwrap().indirect_access);
    let zero = module.integer(0);
    module.variable("__chip_module_has_no_IGBAs", zero);
    assert!(signature(&module.finish(&[])).unwrap().indirect_access);
}

#[test]
fn aggregates_have_opencl_sizes() {
    let mut module = Builder::new();
    let vector = module.define(Op::TypeVector, &[], &[INT, 3]);
    let padded = module.define(Op::TypeStruct, &[], &[BYTE, GLOBAL, BYTE]);
    let packed = module.define(Op::TypeStruct, &[], &[BYTE, INT]);
    module.decorations.extend(instruction(Op::Decorate, &[packed, Decoration::CPacked as u32]));
    let array = module.array(packed, 3);
    let parameters = [vector, module.by_value(padded), module.by_value(array)];
    let arguments = signature(&module.finish(&parameters)).unwrap().arguments;
    assert_eq!(arguments.iter().map(|argument| argument.size).collect::<Vec<_>>(), [16, 24, 15]);

    let huge = module.array(padded, u32::MAX);
    let huge = module.by_value(huge);
    assert_eq!(signature(&module.finish(&[huge])).unwrap_err().code, Code::InvalidImage);
}

#[test]
fn descriptors_must_agree_with_the_types() {
    let found = signature(&hipspv_module(&DESCRIPTOR, 12)).unwrap();
    let passings: Vec<_> = found.arguments.iter().map(|argument| argument.passing).collect();
    let packed = |offset| Passing::Packed { offset };
    assert_eq!(passings, [packed(0), Passing::Value, packed(8)]);
    assert_eq!((found.packed_size, found.sub_group_size, found.indirect_access), (24, 32, true));

    for (index, word) in [(0, 2), (7, 1), (8, 8), (11, u32::MAX), (13, 0)] {
        let mut words = DESCRIPTOR;
        words[index] = word;
        assert_eq!(signature(&hipspv_module(&words, 12)).unwrap_err().code, Code::InvalidImage);
    }
    assert_eq!(signature(&hipspv_module(&DESCRIPTOR, 13)).unwrap_err().code, Code::InvalidImage);
}

#[test]
fn annotations_are_stripped_and_nothing_else() {
    let mut module = Builder::new();
    let one = module.integer(1);
    module.variable("kept", one);
    let expected = instructions::words(&module.finish(&[INT])).unwrap();
    module.variable("__chip_module_has_no_IGBAs", one);
    let stripped = Binary::parse(&module.finish(&[INT])).unwrap().spirv;
    assert_eq!(stripped[5..], expected[5..]);
    assert!(stripped.windows(3).any(|words| words == UNKNOWN_INSTRUCTION));
}

#[test]
fn a_bundle_yields_its_spirv64_entry() {
    let module = chipstar_module();
    let others = [("host-x86_64-linux-gnu", &b""[..]), ("hipv4-spirv64-amd-amdhsa--", b"junk")];
    assert_eq!(signature(&bundle(&others)).unwrap_err().code, Code::NoBinaryForGpu);
    for target in ["hip-spirv64----generic", "hipv4-spirv64v1.2-unknown-chipstar"] {
        let image = bundle(&[others[0], others[1], (target, &module)]);
        assert_eq!(signature(&image), signature(&module));
    }
}

#[test]
fn a_module_is_measured_whatever_follows_it() {
    let module = chipstar_module();
    let function = &module[module.len() - 4 * (5 + 4 * 3 + 1)..];
    for tail in [&[][..], &[0; 9], &[0xFF; 64], function] {
        assert_eq!(instructions::measure(&[&module, tail].concat()), Ok(module.len()));
    }
}

#[test]
fn every_truncation_is_refused() {
    let module = chipstar_module();
    for image in [bundle(&[("hip-spirv64", &module)]), module] {
        for length in 0..image.len() {
            assert!(signature(&image[..length]).is_err(), "{length}");
            assert!(Binary::parse_prefix(&image[..length]).is_err(), "{length}");
        }
    }
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    for module in [chipstar_module(), hipspv_module(&DESCRIPTOR, 0)] {
        let image = bundle(&[("hip-spirv64", &module)]);
        let mut refused = 0;
        for index in 0..image.len() {
            for byte in [0, 1, 0x80, 0xFF, image[index].wrapping_add(1)] {
                let mut damaged = image.clone();
                damaged[index] = byte;
                refused += usize::from(signature(&damaged).is_err());
                let _ = instructions::measure(&damaged[image.len() - module.len()..]);
            }
        }
        assert!(refused > image.len());
    }
}

#[test]
fn specializing_sets_only_constants_of_that_number() {
    let module = |first, second| {
        let numbered =
            |id, number| instruction(Op::Decorate, &[id, Decoration::SpecId as u32, number]);
        let constant = |id, op| instruction(op, &[INT, id]);
        let header = vec![MAGIC_NUMBER, 0, 0, 0, 0];
        [header, numbered(10, 7), numbered(11, 8), constant(10, first), constant(11, second)]
            .concat()
    };
    let mut words = module(Op::SpecConstantFalse, Op::SpecConstantFalse);
    assert_eq!(specialize(&mut words, 9, true), Ok(false));
    assert_eq!(specialize(&mut words, 8, true), Ok(true));
    assert_eq!(words, module(Op::SpecConstantFalse, Op::SpecConstantTrue));
}
