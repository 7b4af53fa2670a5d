//! nvcc's options, and what each means here.

use super::request::Phase;

#[derive(Clone, Copy)]
pub enum Meaning {
    Flag(Flag),
    /// Takes a value: the next argument, or what follows `=`, or what follows a one-letter name.
    Value(Value),
    /// Cannot be honoured, for this reason.
    Refused(&'static str),
}

#[derive(Clone, Copy)]
pub enum Flag {
    /// Changes no result.
    Ignored,
    /// Stands for these options of hipcc.
    Becomes(&'static [&'static str]),
    StopsAt(Phase),
    /// `-dc` or `-dw`: compiles, with or without relocatable device code.
    Compiles {
        relocatable: bool,
    },
    DeviceDebug,
    FastMath,
    ForwardUnknown,
    Verbose,
    DryRun,
    Help,
    Version,
}

#[derive(Clone, Copy)]
pub enum Value {
    Ignored,
    /// Must be one of these, none of which changes a result by more than CUDA allows.
    OneOf(&'static [&'static str]),
    /// hipcc gets this option before the value.
    Follows(&'static str),
    /// The same, for each item of a list.
    EachFollows(&'static str),
    Output,
    OutputFolder,
    Language,
    Standard,
    Optimisation,
    Libraries,
    Architecture,
    Relocatable,
    Fmad,
    FlushesDenormals,
    DefaultStream,
    HostCompiler,
    HostOptions,
    LinkerOptions,
    AssemblerOptions,
    OptionsFiles,
    RunArguments,
}

use self::{Flag as F, Value as V};
use Meaning::{Flag as flag, Refused, Value as value};

const BOOLEAN: Meaning = value(V::OneOf(&["true", "false"]));
/// The Clang plugin knows CUDA by this macro, which Clang gives no job that reads preprocessed text.
const KEEP: Meaning = flag(F::Becomes(&["--save-temps", "-Xclang", "-D__CUDA_ARCH_LIST__KEPT"]));
const NO_IR: Meaning = Refused("device code is SPIR-V; use -fatbin for a file that loads");

/// Long name, short name and meaning. Either name may have one dash or two.
#[rustfmt::skip]
pub const OPTIONS: &[(&str, &str, Meaning)] = &[
    ("compile", "c", flag(F::StopsAt(Phase::Compile))),
    ("device-c", "dc", flag(F::Compiles { relocatable: true })),
    ("device-w", "dw", flag(F::Compiles { relocatable: false })),
    ("device-link", "dlink", flag(F::StopsAt(Phase::DeviceLink))),
    ("link", "link", flag(F::StopsAt(Phase::Link))),
    ("lib", "lib", flag(F::StopsAt(Phase::Library))),
    ("run", "run", flag(F::StopsAt(Phase::Run))),
    ("preprocess", "E", flag(F::StopsAt(Phase::Preprocess))),
    ("generate-dependencies", "M", flag(F::StopsAt(Phase::Dependencies("-M")))),
    ("generate-nonsystem-dependencies", "MM", flag(F::StopsAt(Phase::Dependencies("-MM")))),
    ("fatbin", "fatbin", flag(F::StopsAt(Phase::DeviceCode("fatbin")))),
    ("cubin", "cubin", flag(F::StopsAt(Phase::DeviceCode("cubin")))),

    ("ptx", "ptx", flag(F::StopsAt(Phase::DeviceCode("ptx")))),
    ("cuda", "cuda", flag(F::StopsAt(Phase::HostSource))),
    ("output-file", "o", value(V::Output)),
    ("output-directory", "odir", value(V::OutputFolder)),
    ("x", "x", value(V::Language)),
    ("std", "std", value(V::Standard)),
    ("optimize", "O", value(V::Optimisation)),
    ("define-macro", "D", value(V::EachFollows("-D"))),
    ("undefine-macro", "U", value(V::EachFollows("-U"))),
    ("include-path", "I", value(V::EachFollows("-I"))),
    ("system-include", "isystem", value(V::EachFollows("-isystem"))),
    ("pre-include", "include", value(V::EachFollows("-include"))),
    ("library-path", "L", value(V::EachFollows("-L"))),
    ("library", "l", value(V::Libraries)),
    ("dependency-output", "MF", value(V::Follows("-MF"))),
    ("dependency-target-name", "MT", value(V::Follows("-MT"))),
    ("gpu-architecture", "arch", value(V::Architecture)),
    ("generate-code", "gencode", value(V::Architecture)),
    ("relocatable-device-code", "rdc", value(V::Relocatable)),
    ("fmad", "fmad", value(V::Fmad)),
    ("compiler-bindir", "ccbin", value(V::HostCompiler)),
    ("compiler-options", "Xcompiler", value(V::HostOptions)),
    ("linker-options", "Xlinker", value(V::LinkerOptions)),
    ("ptxas-options", "Xptxas", value(V::AssemblerOptions)),
    ("options-file", "optf", value(V::OptionsFiles)),
    ("run-args", "run-args", value(V::RunArguments)),

    ("generate-dependencies-with-compile", "MD", flag(F::Becomes(&["-MD"]))),
    ("generate-nonsystem-dependencies-with-compile", "MMD", flag(F::Becomes(&["-MMD"]))),
    ("generate-dependency-targets", "MP", flag(F::Becomes(&["-MP"]))),
    ("debug", "g", flag(F::Becomes(&["-Xarch_host", "-g"]))),
    ("device-debug", "G", flag(F::DeviceDebug)),
    ("profile", "pg", flag(F::Becomes(&["-Xarch_host", "-pg"]))),
    ("shared", "shared", flag(F::Becomes(&["-shared"]))),
    ("keep", "keep", KEEP),
    ("save-temps", "save-temps", KEEP),
    ("disable-warnings", "w", flag(F::Becomes(&["-w"]))),
    ("Wreorder", "Wreorder", flag(F::Becomes(&["-Wreorder"]))),
    ("no-exceptions", "noeh", flag(F::Becomes(&["-fno-exceptions"]))),
    ("ftemplate-depth", "ftemplate-depth", value(V::Follows("-ftemplate-depth="))),
    // Clang always allows what these allow.
    ("extended-lambda", "expt-extended-lambda",
        flag(F::Becomes(&["-D__CUDACC_EXTENDED_LAMBDA__"]))),
    ("expt-relaxed-constexpr", "expt-relaxed-constexpr",
        flag(F::Becomes(&["-D__CUDACC_RELAXED_CONSTEXPR__"]))),

    ("forward-unknown-to-host-compiler", "forward-unknown-opts", flag(F::ForwardUnknown)),
    ("forward-unknown-to-host-linker", "forward-unknown-to-host-linker", flag(F::ForwardUnknown)),
    ("verbose", "v", flag(F::Verbose)),
    ("dryrun", "dryrun", flag(F::DryRun)),
    ("help", "h", flag(F::Help)),
    ("version", "V", flag(F::Version)),

    ("use_fast_math", "use-fast-math", flag(F::FastMath)),
    ("ftz", "ftz", value(V::FlushesDenormals)),
    ("default-stream", "default-stream", value(V::DefaultStream)),

    // These permit less precision than we give.
    ("prec-div", "prec-div", BOOLEAN),
    ("prec-sqrt", "prec-sqrt", BOOLEAN),
    ("machine", "m", value(V::OneOf(&["64"]))),
    ("m64", "m64", flag(F::Ignored)),
    ("cudart", "cudart", value(V::OneOf(&["none", "shared", "static"]))),
    ("cudadevrt", "cudadevrt", value(V::OneOf(&["none", "static"]))),
    ("gpu-code", "code", value(V::Ignored)),
    ("maxrregcount", "maxrregcount", value(V::Ignored)),
    ("threads", "t", value(V::Ignored)),
    ("split-compile", "split-compile", value(V::Ignored)),
    ("dopt", "dopt", value(V::Ignored)),
    ("keep-dir", "keep-dir", value(V::Ignored)),
    ("time", "time", value(V::Ignored)),
    ("compress-mode", "compress-mode", value(V::Ignored)),
    ("optimization-info", "opt-info", value(V::Ignored)),
    ("ftemplate-backtrace-limit", "ftemplate-backtrace-limit", value(V::Ignored)),
    ("static-global-template-stub", "static-global-template-stub", BOOLEAN),
    ("Werror", "Werror", value(V::Ignored)),
    ("diag-error", "diag-error", value(V::Ignored)),
    ("diag-suppress", "diag-suppress", value(V::Ignored)),
    ("diag-warn", "diag-warn", value(V::Ignored)),
    ("nvlink-options", "Xnvlink", value(V::Ignored)),
    ("Xcudafe", "Xcudafe", value(V::Ignored)),
    ("Xfatbin", "Xfatbin", value(V::Ignored)),
    ("generate-line-info", "lineinfo", flag(F::Becomes(&["-lineinfo"]))),
    ("source-in-ptx", "src-in-ptx", flag(F::Ignored)),
    ("resource-usage", "res-usage", flag(F::Ignored)),
    ("restrict", "restrict", flag(F::Ignored)),
    ("dlink-time-opt", "dlto", flag(F::Ignored)),
    ("extra-device-vectorization", "extra-device-vectorization", flag(F::Ignored)),
    ("keep-device-functions", "keep-device-functions", flag(F::Ignored)),
    ("no-compress", "no-compress", flag(F::Ignored)),
    ("objdir-as-tempdir", "objtemp", flag(F::Ignored)),
    ("allow-unsupported-compiler", "allow-unsupported-compiler", flag(F::Ignored)),
    ("display-error-number", "err-no", flag(F::Ignored)),
    ("no-display-error-number", "no-err-no", flag(F::Ignored)),
    ("Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", flag(F::Ignored)),
    ("Wdefault-stream-launch", "Wdefault-stream-launch", flag(F::Ignored)),
    ("Wext-lambda-captures-this", "Wext-lambda-captures-this", flag(F::Ignored)),
    ("Wmissing-launch-bounds", "Wmissing-launch-bounds", flag(F::Ignored)),

    ("optix-ir", "optix-ir", NO_IR),
    ("ltoir", "ltoir", NO_IR),
    ("m32", "m32", Refused("device pointers have 64 bits")),
    ("no-device-link", "nodlink", Refused("a link always links the device code too")),
    ("extensible-whole-program", "ewp", Refused("there is no device runtime to link later")),
    ("entries", "e", Refused("every kernel is compiled")),
    ("archive-options", "Xarchive", Refused("compile with -c and run ar yourself")),
    ("archiver-binary", "arbin", Refused("compile with -c and run ar yourself")),
];

/// The option that `argument` names, and where a value attached to it starts.
pub fn find(argument: &[u8]) -> Option<(Meaning, Option<usize>)> {
    let named = |name: &[u8]| {
        let row = OPTIONS.iter().find(|row| [row.0, row.1].map(str::as_bytes).contains(&name));
        row.map(|row| row.2)
    };
    let dashes = if argument.starts_with(b"--") { 2 } else { 1 };
    let equals = argument.iter().position(|&byte| byte == b'=');
    if let Some(meaning) = named(argument.get(dashes..equals.unwrap_or(argument.len()))?) {
        return Some((meaning, equals.map(|at| at + 1)));
    }
    match argument {
        [b'-', b'D' | b'U' | b'I' | b'L' | b'l' | b'O' | b'o' | b'x', _, ..]
        | [b'-', b't', b'0'..=b'9', ..] => Some((named(&argument[1..2])?, Some(2))),
        _ => None,
    }
}

pub fn help() -> String {
    let mut text = String::from(
        "usage: cucc [OPTION | FILE]...\n\nBuilds CUDA source for SPIR-V, given nvcc's options:\n",
    );
    for &(long, short, meaning) in OPTIONS {
        let remark = match meaning {
            flag(F::Ignored) => " (no effect)",
            flag(_) => "",
            value(V::Ignored | V::OneOf(_)) => " VALUE (no effect)",
            value(_) => " VALUE",
            Refused(_) => " (refused)",
        };
        let alias = if long == short { String::new() } else { format!(", -{short}") };
        text += &format!("\n  --{long}{alias}{remark}");
    }
    text + "\n  --device=NAME, --device-features=LIST (as for hipcc)"
}
