//! The tables in `docs/reference/devices.md` are the description's. `UPDATE_DOCS=1` rewrites them.

use hipspv_target::*;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference/devices.md");
const MARK: &str = "<!-- Generated from passes/target/td; do not edit below. -->\n";

fn table(title: &str, heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let (head, rule) = (heads.join(" | "), "|---".repeat(heads.len()));
    format!("\n## {title}\n\n| {head} |\n{rule}|\n")
        + &rows.into_iter().map(line).collect::<String>()
}

fn code<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    words.into_iter().map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>().join(", ")
}

fn features<'a>(list: impl IntoIterator<Item = &'a Feature>) -> String {
    code(list.into_iter().map(|feature| feature.record().name))
}

fn devices() -> String {
    let summary = PROCESSORS.iter().map(|processor| {
        let device = Device::of(processor);
        let (version, bytes) = (device.spirv_version(), device.max_parameter_bytes().to_string());
        vec![code([processor.name]), version, bytes, processor.source.into()]
    });
    let matrix = FEATURES.iter().filter(|it| it.quirk.is_none()).map(|record| {
        let mark = |it| if Device::of(it).has(record.feature) { "yes" } else { "" }.to_owned();
        [code([record.name])].into_iter().chain(PROCESSORS.iter().map(mark)).collect()
    });
    let meanings = FEATURES.iter().filter(|it| it.quirk.is_none()).map(|it| {
        let (name, extension) = (code([it.name]), code(it.extension));
        vec![name, it.description.into(), features(it.implies), extension, it.without.into()]
    });
    let names = PROCESSORS.iter().map(|processor| processor.name);
    table("Devices", &["Device", "SPIR-V", "Parameter bytes", "Taken from"], summary)
        + &table(
            "Features by device",
            &["Feature"].into_iter().chain(names).collect::<Vec<_>>(),
            matrix,
        )
        + &table("Features", &["Feature", "Gives", "Implies", "Extension", "Without it"], meanings)
}

fn quirks() -> String {
    let rows = FEATURES.iter().filter_map(|record| {
        let drivers = PROCESSORS.iter().filter(|it| !it.kind.is_empty());
        let faulty = drivers.filter(|it| it.faults.contains(&record.feature));
        let prepared = PROCESSORS.iter().filter(|it| Device::of(it).has(record.feature));
        Some(vec![
            code([record.name]),
            code(faulty.map(|it| it.name)),
            record.description.into(),
            record.quirk.as_ref()?.workaround.into(),
            code(prepared.map(|it| it.name)),
        ])
    });
    table("Quirks", &["Quirk", "Driver", "Fault", "Workaround", "Compiled in for"], rows)
}

fn rules() -> String {
    let natives = CALLEES.iter().filter(|callee| callee.is_intrinsic());
    let (always, optional): (Vec<&Callee>, Vec<&Callee>) =
        natives.partition(|it| it.requires.is_empty());
    let optional = optional.into_iter().map(|native| {
        vec![format!("Kept with {}", features(native.requires)), code([native.name])]
    });
    let plain = [
        vec!["Kept".into(), code(always.iter().map(|native| native.name))],
        vec!["Dropped; any result is zero".into(), code(DROPPED)],
        vec!["Replaced by their first operand".into(), code(TRANSPARENT)],
    ];
    let patterns = PATTERNS.iter().map(|pattern| {
        let is_common = |it: &&Feature| pattern.rules.iter().all(|rule| rule.requires.contains(it));
        let mut needs = features(pattern.rules[0].requires.iter().filter(is_common));
        needs.extend(pattern.max_warp_size.map(|size| format!(", warps of at most {size}")));
        vec![code([pattern.source]), code([pattern.result]), needs]
    });
    let atomics = ATOMICS.iter().map(|it| {
        let ty = match it.ty {
            ValueType::Integer(bits) => format!("i{bits}"),
            ValueType::Float(bits) => format!("f{bits}"),
            other => panic!("an atomic on {other:?}"),
        };
        vec![code([it.operation]), code([ty]), code([it.instruction.name]), features(it.requires)]
    });
    table(
        "Intrinsics without a rule",
        &["Treatment", "Intrinsics"],
        plain.into_iter().chain(optional),
    ) + &table("Rules", &["Call", "Becomes", "Needs"], patterns)
        + &table("Atomic instructions", &["Operation", "Type", "Instruction", "Needs"], atomics)
}

#[test]
fn tables_are_current() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (prose, _) = page.split_once(MARK).unwrap();
    let current = [prose, MARK, &devices(), &quirks(), &rules()].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, current).unwrap();
    } else {
        assert!(page == current, "run `UPDATE_DOCS=1 cargo test -p hipspv-target`");
    }
}
