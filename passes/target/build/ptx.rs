//! Writes PTX's instructions as the table that `src/ptx` matches against, and their patterns as the
//! HIP source of one function for each form.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::records::{Record, Records, Result, Term};

/// `src/ptx/mod.rs` has the same number.
const PASSED_WORDS: usize = 4;
/// A pattern may use these without having the modifier.
const COMMON_VARIABLES: [&str; 6] = ["ftz", "sat", "relu", "rounding", "keeps_nan", "space"];

pub fn describe(records: &Records) -> Result<(String, String)> {
    let mut instructions = records.of_class("PtxInstruction");
    instructions.sort_by_key(|it| it.text("Name"));
    let modifiers = instructions.iter().flat_map(|it| it.list("Modifiers"));
    let words: BTreeSet<&str> = modifiers.flat_map(|it| it.text("Words").split(' ')).collect();

    let mut table = format!("pub static WORDS: &[&str] = &{:?};\n", Vec::from_iter(&words));
    let names: Vec<_> = words.iter().map(|word| format!("_{}", word.replace(':', "_"))).collect();
    let mut library =
        format!("enum {{ no_word, {} }};\n#include \"ptx/patterns.h\"\n", names.join(", "));
    table += "pub static INSTRUCTIONS: &[Instruction] = &[\n";
    for (number, &instruction) in instructions.iter().enumerate() {
        let operands =
            operands(instruction).map_err(|error| format!("{}: {error}", instruction.place()))?;
        table += &row(number, instruction, &operands);
        library += &functions(number, instruction, &operands);
    }
    Ok((table + "];\n", library))
}

fn passed(instruction: Record<'_>) -> Vec<&str> {
    let variables = instruction.list("Modifiers").into_iter().map(|it| it.text("Variable"));
    variables.filter(|name| !name.is_empty()).collect()
}

fn operands(instruction: Record<'_>) -> Result<Vec<(&str, Record<'_>)>> {
    if passed(instruction).len() > PASSED_WORDS {
        return Err(format!("a pattern can see at most {PASSED_WORDS} modifiers"));
    }
    let Term::Apply(_, terms) = instruction.dag("Operands")? else {
        return Err("no operands".into());
    };
    let operand = |term| match term {
        Term::Name(name, Some(class)) => Ok((name, class)),
        other => Err(format!("operand {other} needs a class and a name")),
    };
    terms.into_iter().map(operand).collect()
}

fn row(number: usize, instruction: Record, operands: &[(&str, Record)]) -> String {
    let modifier = |it: Record| {
        let (words, is_required) = (it.text("Words"), it.number("IsRequired") != 0);
        let is_passed = !it.text("Variable").is_empty();
        format!(
            "Modifier {{ words: {words:?}, is_required: {is_required}, is_passed: {is_passed} }},"
        )
    };
    let operand = |(name, it): &(&str, Record)| {
        let (role, ty, count) = (it.text("Role"), it.text("Type"), it.number("Count"));
        format!("Operand {{ name: {name:?}, role: Role::{role}, ty: {ty:?}, count: {count} }},")
    };
    format!(
        "Instruction {{ number: {number}, name: {:?}, types: {:?}, modifiers: &[{}], operands: &[{}] }},\n",
        instruction.text("Name"),
        instruction.text("Types"),
        instruction.list("Modifiers").into_iter().map(modifier).collect::<String>(),
        operands.iter().map(operand).collect::<String>(),
    )
}

fn functions(number: usize, instruction: Record, operands: &[(&str, Record)]) -> String {
    let (mut before, mut after, mut slot, mut address) = (String::new(), String::new(), 0, 0);
    let variables = passed(instruction);
    for name in COMMON_VARIABLES.iter().filter(|name| !variables.contains(name)) {
        let _ = write!(before, "constexpr int {name} = 0; ");
    }
    for (place, name) in variables.iter().enumerate() {
        let _ = write!(before, "int {name} = word{place}; ");
    }
    for (name, class) in operands {
        let (role, ty, count) = (class.text("Role"), class.text("Type"), class.number("Count"));
        if role == "Address" {
            let _ = write!(before, "char *{name} = pointer_in({ty}, address{address}); ");
            address += 1;
            continue;
        }
        let length = if count == 0 { String::new() } else { format!("[{count}]") };
        let _ = write!(before, "{ty} {name}{length} = {{}}; ");
        let _ = match role {
            "In" | "CarryIn" => write!(before, "take({name}, slots + {slot}); "),
            _ => write!(after, "give({name}, slots + {slot}); "),
        };
        slot += count.max(1);
    }
    let mut text =
        format!("PATTERN({number}) {{ {before}\n{}\n{after}}}\n", instruction.text("Pattern"));
    for (form, types) in instruction.text("Types").split(' ').enumerate() {
        let _ = writeln!(text, "FORM({number}, {form}, {})", types.replace('.', ", "));
    }
    text
}
