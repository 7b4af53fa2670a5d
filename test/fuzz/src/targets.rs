use crate::binary::{Binary, Passing, specialize};
use crate::cucc::request::Request;
use crate::options::Options;
use crate::records::{Part, Record, Unread};
use crate::{pocl_cuda, repeated_loads, response_file};
use hipspv_abi::descriptor;
use hipspv_abi::printf::buffer::{decode_formats, encode_formats};
use hipspv_abi::printf::format::{self, Class, Conversion, Count, Piece};
use hipspv_target::ptx;
use std::path::Path;

/// What is decoded encodes to something that decodes the same.
pub fn descriptors(input: &[u8]) {
    let words: Vec<u32> = input.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    if let Ok(module) = descriptor::Module::decode(&words) {
        assert_eq!(descriptor::Module::decode(&module.encode()).ok(), Some(module));
    }
    if let Ok(variable) = descriptor::Variable::decode(&words) {
        assert_eq!(descriptor::Variable::decode(&variable.encode()).ok(), Some(variable));
    }
    if let Ok(kernel) = descriptor::Kernel::decode(&words) {
        let mut packed = descriptor::PackedLayout::default();
        for argument in &kernel.arguments {
            packed.place(argument.size, argument.alignment);
        }
        assert_eq!(descriptor::Kernel::decode(&kernel.encode()).ok(), Some(kernel));
    }
    if let Ok(formats) = decode_formats(&words) {
        let again = decode_formats(&encode_formats(formats.iter().map(Vec::as_slice)));
        assert_eq!(again, Ok(formats));
    }
}

/// Bundles, SPIR-V and each kernel's signature, which a launch follows without further checks.
pub fn fat_binaries(input: &[u8]) {
    for mut binary in [Binary::parse(input), Binary::parse_prefix(input)].into_iter().flatten() {
        assert!(size_of_val(&*binary.spirv) <= input.len());
        // A module that could be read can be walked again.
        assert!(specialize(&mut binary.spirv, 0, true).is_ok());
        let mut volatile = repeated_loads::forbid(&binary.spirv).expect("it could be read");
        assert!(specialize(&mut volatile, 0, true).is_ok());
        if let Ok(mut adapted) = pocl_cuda::adapt(&binary.spirv) {
            assert!(specialize(&mut adapted, 0, true).is_ok());
        }
        let interface = &binary.interface;
        for signature in interface.kernel_names().flat_map(|name| interface.signature(name)) {
            for argument in signature.arguments {
                assert!(argument.alignment.is_power_of_two());
                if let Passing::Packed { offset } = argument.passing {
                    assert!(offset + argument.size <= signature.packed_size);
                }
            }
        }
    }
}

/// The arguments, then after a NUL what every options file holds and every wrapper of MPI shows.
pub fn nvcc_arguments(input: &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == 0).map(response_file::split);
    let (arguments, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let request = Request::parse(arguments, |_| Ok(file.clone()), |_| Ok(file.clone()));
    match request.and_then(|request| request.steps(Path::new("scratch"))) {
        Ok(steps) => assert!(steps.iter().all(|step| !step.to_string().is_empty())),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn pass_options(input: &[u8]) {
    if let Ok(options) = Options::read("", &String::from_utf8_lossy(input)) {
        assert!(options.warp_size.is_power_of_two());
        assert!(options.max_parameter_bytes >= 64 && options.stack_size >= 64);
    }
}

pub fn printf_formats(input: &[u8]) {
    let directives = format::pieces(input).filter_map(|piece| match piece {
        Piece::Directive(directive) => Some(directive),
        Piece::Text(_) => None,
    });
    for directive in directives {
        if let Some(conversion) = directive.conversion {
            let stars = [conversion.width, conversion.precision].map(|count| count == Count::Star);
            assert_eq!(directive.arguments, 1 + stars.into_iter().filter(|&star| star).count());
            check_spelling(conversion);
        }
    }
}

/// The C library gets our spelling of a conversion, which must be that one conversion.
fn check_spelling(conversion: Conversion) {
    let spelling = conversion.to_string();
    let pieces: Vec<_> = format::pieces(spelling.as_bytes()).collect();
    let [Piece::Directive(directive)] = pieces[..] else { panic!("{spelling} is not a directive") };
    let again = directive.conversion.unwrap_or_else(|| panic!("{spelling} is malformed"));
    assert_eq!(again.to_string(), spelling);
}

/// A buffer that is read while kernels write to it: once half of it is reserved, then all.
pub fn printf_records(input: &[u8]) {
    let formats = [b"%d %s\n".to_vec(), b"%*.*f%n%p %%".to_vec()];
    let mut unread = Unread::default();
    for taken in [input.len() / 2, input.len()] {
        let start = unread.start();
        let (bytes, mut finished) = (&input[start..taken], Vec::new());
        unread.take_finished(bytes, start, &mut finished);
        for record in finished.into_iter().flat_map(|at| Record::parse(&bytes[at], &formats)) {
            for part in record.parts() {
                if let Part::Number(conversion, _) | Part::String(conversion, _) = part {
                    assert_ne!(conversion.class(), Class::Nothing);
                    assert_eq!(format::argument_count(conversion.to_string().as_bytes()), 1);
                    check_spelling(conversion);
                }
            }
        }
    }
}

/// The text of an `asm` statement. A form that matches has no more than its function takes.
pub fn inline_ptx(input: &[u8]) {
    let is_predicate =
        |it: &ptx::Value| matches!(it, ptx::Value::Name(name) if name.starts_with('p'));
    for statement in ptx::parse(&String::from_utf8_lossy(input)).into_iter().flatten() {
        if let ptx::Statement::Instruction { mnemonic, arguments, .. } = statement
            && let Ok(form) = ptx::find(&mnemonic, &arguments, &is_predicate)
        {
            assert!(form.words.len() <= ptx::PASSED_WORDS);
            assert!(form.addresses.len() <= ptx::PASSED_ADDRESSES);
            assert!(form.addresses.iter().all(|terms| !terms.is_empty()));
        }
    }
}
