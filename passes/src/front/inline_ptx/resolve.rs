//! Checks a statement, and finds what each of its names stands for. It adds nothing but variables.

use hipspv_llvm::{Builder, Call, Type, TypeKind, Value};
use hipspv_target::ptx::{self, Argument, Form, Role, Statement};

use crate::Map;
use crate::rewrite::aggregates::member_types;

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy)]
pub struct Register {
    pub slot: Value,
    pub ty: Type,
}

pub enum Source {
    Register(Register),
    Constant(u64),
    /// Reads a special register.
    Special(Form<'static>),
    Not(Box<Source>),
    Carry,
}

pub enum Place {
    Read(Source),
    Write(Option<Register>),
    WriteCarry,
}

pub enum Action {
    Call {
        function: String,
        words: Vec<u32>,
        slots: Vec<Place>,
        addresses: Vec<Vec<(Source, bool)>>,
    },
    /// These two hold a label's number.
    Branch(usize),
    Label(usize),
}

pub struct Resolved {
    /// What each operand's register starts with.
    pub inputs: Vec<(Register, Value)>,
    pub results: Vec<Register>,
    /// Each with its guard.
    pub actions: Vec<(Option<Source>, Action)>,

    pub clobbers_memory: bool,
}

#[derive(Default)]
struct Scope {
    /// By name, or by the start of their names with how many there are.
    declared: Map<String, (Type, Option<u64>)>,
    registers: Map<String, Register>,
}

/// The innermost comes last. The first is the function's, and is made on demand.
#[derive(Default)]
pub struct Scopes(Vec<Scope>);

struct Resolver<'a> {
    builder: Builder,
    scopes: &'a mut Scopes,
    operands: Vec<Register>,
}

pub fn statement(
    call: Call,
    constraints: &str,
    statements: &[Statement],
    scopes: &mut Scopes,
) -> Result<Resolved> {
    let mut resolver = Resolver { builder: Builder::before(*call), scopes, operands: Vec::new() };
    let mut resolved = resolver.take_operands(call, constraints)?;
    let targets = branch_targets(statements)?;
    for (index, statement) in statements.iter().enumerate() {
        let scopes = &mut resolver.scopes.0;
        match statement {
            Statement::Open => scopes.resize_with(scopes.len().max(1) + 1, Scope::default),
            Statement::Close => scopes.truncate(scopes.len().max(2) - 1),
            Statement::Register { name, ty, count } => resolver.declare(name, ty, *count)?,
            Statement::Label(_) => resolved.actions.push((None, Action::Label(index))),
            Statement::Instruction { guard, mnemonic, arguments } => {
                let guard = guard.as_ref().map(|it| resolver.source(it, "pred")).transpose()?;
                let action = match targets.get(&index) {
                    Some(&label) => Action::Branch(label),
                    None => resolver.instruction(mnemonic, arguments)?,
                };
                resolved.actions.push((guard, action));
            }
        }
    }
    Ok(resolved)
}

/// For the index of each branch, that of its label: the one in the nearest braces around it.
fn branch_targets(statements: &[Statement]) -> Result<Map<usize, usize>> {
    #[derive(Default)]
    struct Braces<'a> {
        labels: Map<&'a str, usize>,
        branches: Vec<(usize, &'a str)>,
    }
    let (mut open, mut targets) = (vec![Braces::default()], Map::default());
    let mut close = |open: &mut Vec<Braces>| {
        let Some(Braces { labels, mut branches }) = open.pop() else { return Ok(()) };
        branches
            .retain(|(from, name)| labels.get(name).map(|&to| targets.insert(*from, to)).is_none());
        match (open.last_mut(), branches.first()) {
            (Some(outer), _) => outer.branches.extend(branches),
            (None, Some((_, name))) => {
                return Err(format!("the PTX label '{name}' is not in this asm statement"));
            }
            (None, None) => {}
        }
        Ok(())
    };
    for (index, statement) in statements.iter().enumerate() {
        let last = open.len() - 1;
        match statement {
            Statement::Open => open.push(Braces::default()),
            Statement::Close if last > 0 => close(&mut open)?,
            Statement::Label(name) => _ = open[last].labels.insert(name, index),
            Statement::Instruction { mnemonic, arguments, .. }
                if mnemonic == "bra" || mnemonic == "bra.uni" =>
            {
                let [Argument::One(ptx::Value::Name(name))] = &arguments[..] else {
                    return Err("the PTX instruction 'bra' takes one label".into());
                };
                open[last].branches.push((index, name));
            }
            _ => {}
        }
    }
    while !open.is_empty() {
        close(&mut open)?;
    }
    Ok(targets)
}

impl Resolver<'_> {
    fn new_register(&self, ty: Type) -> Register {
        Register { slot: self.builder.alloca(ty, 8), ty }
    }

    fn take_operands(&mut self, call: Call, constraints: &str) -> Result<Resolved> {
        let ty = call.ty();
        let mut results = if ty.is_aggregate() { member_types(ty) } else { vec![ty] }.into_iter();
        let mut arguments = call.arguments().into_iter();
        let clobbers_memory = constraints.contains("~{memory}");
        let mut resolved = Resolved {
            inputs: Vec::new(),
            results: Vec::new(),
            actions: Vec::new(),
            clobbers_memory,
        };
        for constraint in constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~'))
        {
            let refusal = || {
                format!(
                    "operand %{} of inline PTX must be a number or a pointer in a register",
                    self.operands.len()
                )
            };
            let is_result = constraint.starts_with('=');
            let input = (!is_result).then(|| arguments.next()).flatten();
            let ty = if is_result { results.next() } else { input.map(Value::ty) };
            let ty = ty
                .filter(|&ty| fits_register(ty) && !constraint.contains('*'))
                .ok_or_else(refusal)?;
            let register = match constraint.parse::<usize>() {
                Ok(tied) => {
                    *self.operands.get(tied).filter(|it| it.ty == ty).ok_or_else(refusal)?
                }
                Err(_) => self.new_register(ty),
            };
            self.operands.push(register);
            resolved.results.extend(is_result.then_some(register));
            resolved.inputs.push((register, input.unwrap_or(ty.zero())));
        }
        Ok(resolved)
    }

    fn declare(&mut self, name: &str, ty: &str, count: Option<u64>) -> Result<()> {
        let bits = match ty.trim_start_matches(['b', 'f', 's', 'u']) {
            "pred" => 1,
            "16x2" => 32,
            bits @ ("8" | "16" | "32" | "64") => bits.parse().expect("it is a number"),
            _ => return Err(format!("PTX registers of type '.{ty}' are not supported")),
        };
        let scopes = &mut self.scopes.0;
        scopes.resize_with(scopes.len().max(1), Scope::default);
        let last = scopes.len() - 1;
        scopes[last].declared.insert(name.into(), (self.builder.context().int(bits), count));
        Ok(())
    }

    /// The scope that declares it, and its type.
    fn declaration(&self, name: &str) -> Option<(usize, Type)> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = name[stem.len()..].parse::<u64>().ok();
        self.scopes.0.iter().enumerate().rev().find_map(|(depth, scope)| {
            let alone = scope.declared.get(name).filter(|it| it.1.is_none());
            let numbered =
                || scope.declared.get(stem).filter(|it| number.is_some() && number < it.1);
            Some((depth, alone.or_else(numbered)?.0))
        })
    }

    fn register(&mut self, value: &ptx::Value) -> Result<Register> {
        let name = match value {
            ptx::Value::Operand(number) => {
                return self
                    .operands
                    .get(*number)
                    .copied()
                    .ok_or(format!("inline PTX has no operand %{number}"));
            }
            ptx::Value::Name(name) => name,
            _ => return Err("inline PTX has a number where a register should be".into()),
        };
        let unknown = || format!("'{name}' is no PTX register that is declared or supported");
        let (depth, ty) = self.declaration(name).ok_or_else(unknown)?;
        if !self.scopes.0[depth].registers.contains_key(name) {
            let register = self.new_register(ty);
            self.scopes.0[depth].registers.insert(name.clone(), register);
        }
        Ok(self.scopes.0[depth].registers[name])
    }

    /// `ty` is the type that the instruction takes it as.
    fn source(&mut self, value: &ptx::Value, ty: &str) -> Result<Source> {
        Ok(Source::Constant(match (value, ty) {
            (&ptx::Value::Integer(number), "f32") => (number as f32).to_bits().into(),
            (&ptx::Value::Integer(number), "f64") => (number as f64).to_bits(),
            (&ptx::Value::Integer(number), "pred") => (number != 0).into(),
            (&ptx::Value::Integer(number), _) => number as u64,
            (&ptx::Value::Single(number), "f32" | "b32") => number.to_bits().into(),
            (&ptx::Value::Single(number), "f64") => f64::from(number).to_bits(),
            (&ptx::Value::Double(number), "f32") => (number as f32).to_bits().into(),
            (&ptx::Value::Double(number), "f64" | "b64") => number.to_bits(),
            (ptx::Value::Not(inner), _) => {
                return Ok(Source::Not(Box::new(self.source(inner, ty)?)));
            }
            (ptx::Value::Name(name), _)
                if self.declaration(name).is_none() && ptx::special_register(name).is_some() =>
            {
                return Ok(Source::Special(ptx::special_register(name).expect("it was found")));
            }
            _ => return self.register(value).map(Source::Register),
        }))
    }

    fn instruction(&mut self, mnemonic: &str, arguments: &[Argument]) -> Result<Action> {
        let is_predicate = |value: &ptx::Value| matches!(value, ptx::Value::Name(name) if self.declaration(name).is_some_and(|it| it.1.int_width() == Some(1)));
        let Form { function, words, slots, addresses } =
            ptx::find(mnemonic, arguments, &is_predicate)?;
        let place = |slot: &ptx::Slot| {
            Ok(match slot.role {
                Role::CarryIn => Place::Read(Source::Carry),
                Role::CarryOut => Place::WriteCarry,
                Role::In => Place::Read(self.source(slot.value, slot.ty)?),
                _ if *slot.value == ptx::Value::Sink => Place::Write(None),
                _ => Place::Write(Some(self.register(slot.value)?)),
            })
        };
        let slots = slots.iter().map(place).collect::<Result<_>>()?;
        let mut sum = |terms: &[(ptx::Value, bool)]| -> Result<Vec<_>> {
            self.register(&terms[0].0)?;
            terms
                .iter()
                .map(|(term, is_negative)| Ok((self.source(term, "s64")?, *is_negative)))
                .collect()
        };
        let addresses = addresses.iter().map(|terms| sum(terms)).collect::<Result<_>>()?;
        Ok(Action::Call { function, words, slots, addresses })
    }
}

fn fits_register(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Integer(..=64) | TypeKind::Pointer(_)) || ty.is_floating()
}
