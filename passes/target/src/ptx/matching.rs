//! Finds the form that a statement has, among those that are described.

use super::{Argument, INSTRUCTIONS, Instruction, Role, Value, WORDS};

pub struct Form<'a> {
    /// Its function's name in the library, without the prefix.
    pub function: String,
    /// For each modifier that the pattern sees, the number of its word, or zero.
    pub words: Vec<u32>,
    pub slots: Vec<Slot<'a>>,
    pub addresses: Vec<&'a [(Value, bool)]>,
}

pub struct Slot<'a> {
    pub role: Role,
    pub ty: &'static str,
    /// The sink, if nothing was written for it.
    pub value: &'a Value,
}

fn named(name: &str) -> &'static [Instruction] {
    let rest = &INSTRUCTIONS[INSTRUCTIONS.partition_point(|it| it.name < name)..];
    &rest[..rest.partition_point(|it| it.name == name)]
}

/// Its one slot receives the register's value.
pub fn special_register(name: &str) -> Option<Form<'static>> {
    let register = named(name).first().filter(|_| name.starts_with('%'))?;
    let slots = vec![Slot { role: Role::Out, ty: register.operands[0].ty, value: &Value::Sink }];
    Some(Form {
        function: format!("{}.0", register.number),
        words: Vec::new(),
        slots,
        addresses: Vec::new(),
    })
}

pub fn find<'a>(
    mnemonic: &str,
    arguments: &'a [Argument],
    is_predicate: &dyn Fn(&Value) -> bool,
) -> Result<Form<'a>, String> {
    let mut words = mnemonic.split('.');
    let candidates = words.next().filter(|name| !name.starts_with('%')).map_or(&[][..], named);
    let words: Vec<&str> = words.collect();
    let mut problem = format!("the PTX instruction '{mnemonic}' is not supported");
    for instruction in candidates {
        let Some((passed, types)) = instruction.take_modifiers(&words) else { continue };
        let Some((index, types)) =
            instruction.types.split(' ').enumerate().find(|it| it.1 == types)
        else {
            continue;
        };
        let function = format!("{}.{index}", instruction.number);
        let mut form = Form { function, words: passed, slots: Vec::new(), addresses: Vec::new() };
        if instruction.take_arguments(&mut form, types, arguments, is_predicate).is_some() {
            return Ok(form);
        }
        problem = format!("the PTX instruction '{mnemonic}' is not supported with these operands");
    }
    Err(problem)
}

impl Instruction {
    /// The numbers for the pattern, and the words that are left, which can only be types.
    fn take_modifiers(&self, words: &[&str]) -> Option<(Vec<u32>, String)> {
        let (mut left, mut passed) = (words.to_vec(), Vec::new());
        for modifier in self.modifiers {
            let place =
                left.iter().position(|word| modifier.words.split(' ').any(|it| it == *word));
            let word = place.map(|place| left.remove(place));
            (word.is_some() || !modifier.is_required).then_some(())?;
            let number =
                word.and_then(|word| WORDS.binary_search(&word).ok()).map_or(0, |at| at + 1);
            passed.extend(modifier.is_passed.then_some(number as u32));
        }
        Some((passed, left.join(".")))
    }

    fn take_arguments<'a>(
        &self,
        form: &mut Form<'a>,
        types: &'static str,
        arguments: &'a [Argument],
        is_predicate: &dyn Fn(&Value) -> bool,
    ) -> Option<()> {
        let (mut arguments, mut second) = (arguments.iter(), None);
        for operand in self.operands {
            let own = ["T", "U", "V"].iter().position(|&letter| letter == operand.ty);
            let (role, ty) =
                (operand.role, own.map_or(Some(operand.ty), |at| types.split('.').nth(at))?);
            let values = match role {
                Role::CarryIn | Role::CarryOut => std::slice::from_ref(&Value::Sink),
                Role::Also => std::slice::from_ref(second.take().unwrap_or(&Value::Sink)),
                _ if second.is_some() => return None,
                _ => match (arguments.next()?, role) {
                    (Argument::Address(terms), Role::Address) => {
                        form.addresses.push(terms);
                        continue;
                    }
                    (Argument::Address(_), _) | (_, Role::Address) => return None,
                    (Argument::List(values), _) => &values[..],
                    (Argument::One(value), _) => std::slice::from_ref(value),
                    (Argument::Two(value, other), _) => {
                        second = Some(other);
                        std::slice::from_ref(value)
                    }
                },
            };
            let is_result = matches!(role, Role::Out | Role::Also);
            let fits = |value: &Value| match value {
                Value::Sink => role != Role::In,
                Value::Name(_) | Value::Operand(_) => is_predicate(value) == (ty == "pred"),
                Value::Not(_) => !is_result && ty == "pred",
                // `cp.async` has one form with a predicate, and one with a size in its place.
                _ => !is_result && (ty != "pred" || self.name != "cp"),
            };
            (values.len() == operand.count.max(1) && values.iter().all(fits)).then_some(())?;
            form.slots.extend(values.iter().map(|value| Slot { role, ty, value }));
        }
        (arguments.next().is_none() && second.is_none()).then_some(())
    }
}
