//! The build refuses a rule whose types do not fit, and says where it is.

#[path = "../build/emit.rs"]
mod emit;
#[path = "../build/records.rs"]
mod records;
#[path = "../build/typing.rs"]
mod typing;

fn build_with(rule: &str) -> Result<String, String> {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("Extra.td");
    std::fs::write(&file, format!("include \"Target.td\"\ndef : {rule};\n")).unwrap();
    emit::description(&records::Records::read(&file)?)
}

#[test]
fn rules_are_type_checked() {
    let pattern = |result| format!(r#"Pat<(Intrinsic<"new"> Float:$x, i64:$n), {result}>"#);
    assert!(build_with(&pattern("(fadd $x, 1)")).unwrap().contains("\"llvm.new\""));
    let with_predicate = build_with(&pattern("(fabs $x), [Has<Images>]")).unwrap();
    assert!(with_predicate.contains("requires: &[Feature::Images], result"));
    for (rule, error) in [
        (pattern("(ldexp $x, $n)"), "in ldexp: n is i64, not i32"),
        (pattern("(add $n, $n)"), "in add: f16 is not Int"),
        (pattern("(fabs $x, $x)"), "fabs takes 1 operands"),
        (pattern("(fabs $y)"), "in fabs: the source has no operand $y"),
        (pattern(r#"(ldexp $x, "0.5")"#), "in ldexp: 0.5 is not i32"),
        (
            r#"AtomicPat<"add", f32, __spirv_AtomicIAdd>"#.into(),
            "in __spirv_AtomicIAdd: f32 is not Word",
        ),
    ] {
        assert_eq!(build_with(&rule).unwrap_err(), format!("Extra.td:2: {error}"));
    }
}
