use super::options::OPTIONS;
use super::*;

fn steps_of(arguments: Vec<OsString>) -> Result<Vec<Step>> {
    let read = |file: &Path| match file.to_str() {
        Some("outer") => Ok(response_file::split(b"-DA -optf inner -DC")),
        Some("inner") => Ok(response_file::split(b"-DB")),
        Some("loop") => Ok(response_file::split(b"-optf loop,loop")),
        _ => anyhow::bail!("no such file"),
    };
    let show = |_: &Path| Ok(response_file::split(b"-I/mpi -flto=auto -L/mpi -lmpi"));
    Request::parse(arguments, read, show)?.steps(Path::new("tmp"))
}

/// The commands for a line that is quoted as a response file, without what all of them have.
fn translated(line: &str) -> String {
    let steps = match steps_of(response_file::split(line.as_bytes())) {
        Ok(steps) => steps,
        Err(error) => return format!("{error:#}"),
    };
    let short = |step: &Step| {
        let words = shlex::split(&step.to_string()).expect("a shell can read the line");
        let shown = |word: String| if word.contains(' ') { format!("'{word}'") } else { word };
        let words: Vec<_> = words.into_iter().map(shown).collect();
        let text = words.join(" ").replace(" -Xarch_device -O3", "");
        text.split_once("_LIST__=").map_or(&*text, |(_, rest)| rest).to_owned()
    };
    steps.iter().map(short).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(translated(line), *expected, "{line}");
    }
}

#[test]
fn extensions_choose_the_language_unless_x_does() {
    check(&[
        (
            "a.cu b.cpp c.c d.o e.so.1",
            "800 -x hip a.cu -x c++ b.cpp -x c c.c -x none d.o -x none e.so.1 -o a.out",
        ),
        ("a.cpp b.o -x cu c.x", "800 -x hip a.cpp -x none b.o -x hip c.x -o a.out"),
    ]);
}

#[test]
fn spellings_agree() {
    for line in [
        "-Ia,b -DX=1 -O2 -std=c++17 -o p m.cu",
        "-I a -I=b -D X=1 -O 2 -std c++17 -op m.cu",
        "--include-path=a,b --define-macro X=1 --optimize=2 --std=c++17 --output-file p m.cu",
    ] {
        check(&[(line, "800 -I a -I b -D X=1 -O2 -std=c++17 -x hip m.cu -o p")]);
    }
}

#[test]
fn the_architecture_is_the_one_the_device_would_run() {
    for (options, expected) in [
        ("-arch=sm_90a", "900"),
        ("-arch native", "800"),
        ("-arch compute_70 -code sm_70,sm_80", "700"),
        ("-gencode arch=compute_80,code=sm_80 -gencode=arch=compute_75,code=[sm_75,lto_75]", "800"),
        ("-gencode code=sm_35,arch=compute_35 -arch=sm_52 -arch=sm_86", "520"),
    ] {
        check(&[(&format!("{options} m.o"), &format!("{expected} -x none m.o -o a.out"))]);
    }
}

#[test]
fn lists_split_as_under_nvcc() {
    check(&[
        (
            r#"-Xcompiler '-Wall,-O1 -fPIC' -Xcompiler=-ffast-math -c m.cu"#,
            "800 -Wall -O1 -fPIC -Xarch_host -ffast-math -c -x hip m.cu -o m.o",
        ),
        (
            r#"'-DA=1\\,2,B="x, \\"y,",F(a,b)=$a' -c m.c"#,
            r#"800 -D A=1,2 -D 'B="x, \"y,"' -D F(a,b)=$a -c -x c m.c -o m.o"#,
        ),
        (
            r#"-Xcompiler '"-Wl,-z,now"' m.o -Xlinker -rpath,d -lm,cudart -lcuda n.a"#,
            "800 -Wl,-z,now -x none m.o -Xlinker -rpath -Xlinker d -lm -x none n.a -o a.out",
        ),
        ("-optf outer,inner -DD m.o", "800 -D A -D B -D C -D B -D D -x none m.o -o a.out"),
        (r#"'-DV=\\"a\\"' m.o"#, r#"800 -D V="a" -x none m.o -o a.out"#),
    ]);
}

#[test]
fn phases() {
    check(&[
        (
            "-dc -odir out d/a.cu b.c",
            "800 -fgpu-rdc -c -x hip d/a.cu -o out/a.o; 800 -fgpu-rdc -c -x c b.c -o out/b.o",
        ),
        (
            "-lib a.cu b.o -o l.a",
            "800 -c -x hip a.cu -o tmp/0-a.o; ar qcsD tmp/library.a tmp/0-a.o b.o; \
             cp tmp/library.a l.a",
        ),
        ("-run m.o -run-args 1,2", "800 -x none m.o -o ./a.out; ./a.out 1 2"),
        ("-G -O2 -E m.c", "800 -O2 -g -D__CUDACC_DEBUG__ -Xarch_device -O0 -E -x c m.c"),
        ("-MM m.cu", "800 -MM -x hip m.cu"),
        (
            "-ptx m.cu",
            "800 -c --offload-device-only -x hip m.cu -o tmp/bundle; as-text tmp/bundle m.ptx",
        ),
        (".c -Xcompiler --version", "clang --version"),
        ("-ftemplate-depth 9 m.o", "800 -ftemplate-depth=9 -x none m.o -o a.out"),
        ("--use_fast_math -ftz=false m.o", "800 -D__USE_FAST_MATH__ -x none m.o -o a.out"),
        (
            "-fmad=false -fatbin m.cu",
            "800 -Xarch_device -ffp-contract=off -c --offload-device-only -x hip m.cu -o m.fatbin",
        ),
    ]);
}

#[test]
fn a_wrapper_of_mpi_adds_its_options() {
    check(&[("-ccbin /bin/mpicxx m.o", "800 -I/mpi -L/mpi -x none m.o -lmpi -o a.out")]);
}

#[test]
fn mistakes_are_named() {
    for (line, expected) in [
        ("", "no input files"),
        ("m.cu -o", "'-o' needs a value"),
        ("m.cu -c=1", "'-c=1' takes no value"),
        ("m.cu -ltoir", "'-ltoir' is not supported"),
        ("m.cu -rdc=yes", "option '-rdc=yes': expected true or false, not 'yes'"),
        ("m.cu -arch=gfx90a", "'gfx90a' is not an architecture"),
        ("m.cu -rdynamic", "unknown option '-rdynamic'"),
        ("m.cu -c -lib", "another kind of output"),
        ("m.cu n.cu -c -o m.o", "-o names one output of several"),
        ("m.cu -ccbin s390x-linux-gnu-g++", "cannot build for the processor"),
        ("m.cu -optf loop", "more than 1000 options files"),
        ("m.ptx", "only be built from CUDA source"),
        ("m.txt", "unknown kind of file"),
    ] {
        assert!(translated(line).contains(expected), "{line}: {}", translated(line));
    }
    check(&[("-rdynamic -forward-unknown-opts m.o", "800 -rdynamic -x none m.o -o a.out")]);
}

#[test]
fn no_name_hides_another() {
    let mut seen = std::collections::HashSet::new();
    for &(long, short, _) in OPTIONS {
        assert!(seen.insert(long) && (short == long || seen.insert(short)), "{long}");
    }
}

#[test]
fn no_value_causes_a_panic() {
    for (long, short, _) in OPTIONS {
        for value in ["", "=", "=,", "\\", "=\"", "=é", "=sm_99999999999", "=)(", "=.."] {
            for name in [format!("--{long}"), format!("-{short}"), "-".into(), "--".into()] {
                let _ = steps_of(vec![(name + value).into(), value.into(), "m.cu".into()]);
            }
        }
    }
}
