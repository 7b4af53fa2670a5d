//! Writes the records as the items that `src/lib.rs` includes.

use crate::records::{Record, Records, Result};
use crate::typing::{self, Bindings, Node, Typed};

pub fn description(records: &Records) -> Result<String> {
    let all = |class| records.of_class(class);
    let features = all("SubtargetFeature");
    let table = |name: &str, ty: &str, rows: Vec<String>| {
        format!("pub static {name}: &[{ty}] = &[\n{}\n];", rows.join(",\n"))
    };
    let names = |class| all(class).iter().map(|r| format!("{:?}", r.text("Name"))).collect();
    let calls = [all("Native"), all("Builtin")].concat();
    let items = [
        enumeration("Feature", &features),
        enumeration("Node", &all("Node")),
        table("FEATURES", "FeatureRecord", features.into_iter().map(feature).collect()),
        table("PROCESSORS", "Processor", all("Processor").into_iter().map(processor).collect()),
        table(
            "CALLEES",
            "&Callee",
            calls.iter().map(|&r| format!("&callees::{}", constant(r))).collect(),
        ),
        format!("pub mod callees {{ use super::*;\n{}}}", join(calls, "\n", callee)),
        table("PATTERNS", "Pattern", located(all("Pat"), pattern)?),
        table("ATOMICS", "AtomicPattern", located(all("AtomicPat"), atomic)?),
        table("DROPPED", "&str", names("Dropped")),
        table("TRANSPARENT", "&str", names("Transparent")),
    ];
    Ok(items.join("\n"))
}

fn located(records: Vec<Record>, write: fn(Record) -> Result<String>) -> Result<Vec<String>> {
    let one = |record| write(record).map_err(|error| format!("{}: {error}", record.place()));
    records.into_iter().map(one).collect()
}

fn join<T>(items: impl IntoIterator<Item = T>, between: &str, f: impl Fn(T) -> String) -> String {
    items.into_iter().map(f).collect::<Vec<_>>().join(between)
}

fn slice<T>(items: impl IntoIterator<Item = T>, write: impl Fn(T) -> String) -> String {
    format!("&[{}]", join(items, ", ", write))
}

fn variant(record: Record) -> String {
    join(record.name().split('_'), "", |word| word[..1].to_uppercase() + &word[1..])
}

fn constant(record: Record) -> String {
    record.name().trim_start_matches('_').to_uppercase()
}

fn enumeration(name: &str, records: &[Record]) -> String {
    let variants = join(records.iter().copied(), ", ", variant);
    format!("#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum {name} {{ {variants} }}")
}

fn features(records: Vec<Record>) -> String {
    slice(records, |feature| format!("Feature::{}", variant(feature)))
}

fn feature(record: Record) -> String {
    format!(
        "FeatureRecord {{ feature: Feature::{}, name: {:?}, description: {:?}, without: {:?}, \
         implies: {}, extension: {:?}, spirv_minor_version: {}, parameter_bytes: {}, \
         sub_group_size: {}, quirk: {} }}",
        variant(record),
        record.text("Name"),
        record.text("Description"),
        record.text("Without"),
        features(record.list("Implies")),
        Some(record.text("Extension")).filter(|name| !name.is_empty()),
        record.number("SpirvMinorVersion"),
        record.number("ParameterBytes"),
        record.number("SubGroupSize"),
        if record.is("Quirk") { format!("Some({})", quirk(record)) } else { "None".into() },
    )
}

fn quirk(record: Record) -> String {
    let (workaround, is_compiled) = (record.text("Workaround"), !record.is("RuntimeQuirk"));
    format!("Quirk {{ workaround: {workaround:?}, is_compiled: {is_compiled} }}")
}

fn processor(record: Record) -> String {
    format!(
        "Processor {{ name: {:?}, source: {:?}, features: {}, warp_size: {}, faults: {}, \
         kind: {:?}, platform: {:?}, vendor: {} }}",
        record.text("Name"),
        record.text("Source"),
        features(record.list("Features")),
        record.number("WarpSize"),
        features(record.list("Faults")),
        record.text("Kind"),
        record.text("Platform"),
        record.number("Vendor"),
    )
}

fn value_type(ty: Record) -> String {
    match ty.text("Kind") {
        "integer" => format!("ValueType::Integer({})", ty.number("Bits")),
        "float" => format!("ValueType::Float({})", ty.number("Bits")),
        _ => format!("ValueType::{}", variant(ty)),
    }
}

fn callee(record: Record) -> String {
    let types = [vec![record.record("Result")], record.list("Operands")].concat();
    let signatures = slice(Bindings::all(types.iter().copied()), |sets| {
        slice(types.iter().filter_map(|&ty| sets.resolve(ty)), value_type)
    });
    let flag = |name| record.is("Builtin") && record.number(name) != 0;
    format!(
        "pub static {}: Callee = Callee {{ name: {:?}, signatures: {signatures}, requires: {}, \
         unsigned: {}, convergent: {} }};",
        constant(record),
        record.text("Name"),
        features(record.list("Requires")),
        flag("Unsigned"),
        flag("Convergent"),
    )
}

fn pattern(record: Record) -> Result<String> {
    let instances = typing::instances(record)?;
    let predicates = record.list("Predicates");
    let of_class = |class| predicates.iter().filter(move |predicate| predicate.is(class));
    let rules = slice(&instances, |instance| {
        let mut requires: Vec<Record> = of_class("Has").map(|has| has.record("Feature")).collect();
        let result = expression(&instance.result, &mut requires);
        let operands = slice(&instance.operands, |&(_, ty)| value_type(ty));
        let requires = features(requires);
        format!("Rule {{ operands: {operands}, requires: {requires}, result: {result} }}")
    });
    Ok(format!(
        "Pattern {{ callee: {:?}, source: {:?}, result: {:?}, max_warp_size: {:?}, rules: {rules} }}",
        instances[0].callee.text("Name"),
        record.dag("Source")?.to_string(),
        record.dag("Result")?.to_string(),
        of_class("WarpSizeAtMost").map(|limit| limit.number("Size")).min(),
    ))
}

/// Adds the features that the expression needs to `requires`.
fn expression<'a>(typed: &Typed<'a>, requires: &mut Vec<Record<'a>>) -> String {
    let mut require = |record: Record<'a>| {
        for feature in record.list("Requires") {
            if !requires.contains(&feature) {
                requires.push(feature);
            }
        }
    };
    let term = match &typed.node {
        Node::Operand(index) => format!("Operand({index})"),
        Node::Literal(number) => format!("Literal(f64::from_bits({:#x}))", number.to_bits()),
        Node::Apply(operation, arguments) => {
            require(*operation);
            arguments.iter().for_each(|argument| require(argument.ty));
            let arguments: Vec<_> = arguments.iter().map(|a| expression(a, requires)).collect();
            let arguments = slice(arguments, |argument| argument);
            if operation.is("Node") {
                format!("Node(Node::{}, {arguments})", variant(*operation))
            } else {
                format!("Call(&callees::{}, {arguments})", constant(*operation))
            }
        }
    };
    format!("Expression {{ ty: {}, term: Term::{term} }}", value_type(typed.ty))
}

fn atomic(record: Record) -> Result<String> {
    let (ty, instruction) = (record.record("Type"), record.record("Instruction"));
    let mut signature = instruction.list("Operands");
    signature.push(instruction.record("Result"));
    for set in signature.into_iter().filter(|ty| ty.is("TypeSet")) {
        let bound = Bindings::default().bind(set, ty);
        bound.map_err(|error| format!("in {}: {error}", instruction.name()))?;
    }
    Ok(format!(
        "AtomicPattern {{ operation: {:?}, ty: {}, instruction: &callees::{}, requires: {} }}",
        record.text("Operation"),
        value_type(ty),
        constant(instruction),
        features(record.list("Requires")),
    ))
}
