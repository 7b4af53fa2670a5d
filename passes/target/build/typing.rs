//! Checks a `Pat` for each choice of its type variables, and gives every node its type.

use crate::records::{Record, Result, Term};

/// A rule with no type variable left.
pub struct Instance<'a> {
    pub callee: Record<'a>,
    pub operands: Vec<(&'a str, Record<'a>)>,
    pub result: Typed<'a>,
}

pub struct Typed<'a> {
    pub ty: Record<'a>,
    pub node: Node<'a>,
}

pub enum Node<'a> {
    Operand(usize),
    Literal(f64),
    Apply(Record<'a>, Vec<Typed<'a>>),
}

/// The type that each type variable stands for.
#[derive(Clone, Default)]
pub struct Bindings<'a>(Vec<(Record<'a>, Record<'a>)>);

impl<'a> Bindings<'a> {
    /// Every way to choose a member for each of the sets among `types`.
    pub fn all(types: impl IntoIterator<Item = Record<'a>>) -> Vec<Self> {
        let mut choices = vec![Self::default()];
        for set in types {
            if choices[0].resolve(set).is_none() {
                let extend = |choice: Self| {
                    let members = set.list("Members").into_iter();
                    members.map(move |member| Self([&choice.0[..], &[(set, member)]].concat()))
                };
                choices = choices.into_iter().flat_map(extend).collect();
            }
        }
        choices
    }

    pub fn resolve(&self, ty: Record<'a>) -> Option<Record<'a>> {
        let bound = || self.0.iter().find(|(set, _)| *set == ty).map(|&(_, member)| member);
        if ty.is("ValueType") { Some(ty) } else { bound() }
    }

    pub fn bind(&mut self, wanted: Record<'a>, actual: Record<'a>) -> Result<()> {
        match self.resolve(wanted) {
            Some(known) if known == actual => {}
            None if wanted.list("Members").contains(&actual) => self.0.push((wanted, actual)),
            known => {
                return Err(format!("{} is not {}", actual.name(), known.unwrap_or(wanted).name()));
            }
        }
        Ok(())
    }
}

pub fn instances<'a>(pattern: Record<'a>) -> Result<Vec<Instance<'a>>> {
    let (source, result) = (pattern.dag("Source")?, pattern.dag("Result")?);
    let (stated, call) = match &source {
        Term::Apply(ty, inner) if ty.is("TypeOrSet") && inner.len() == 1 => (Some(*ty), &inner[0]),
        _ => (None, &source),
    };
    let (callee, arguments) = match call {
        Term::Apply(callee, arguments) if callee.is("Intrinsic") || callee.is("Builtin") => {
            (*callee, arguments)
        }
        _ => return Err(format!("{call} is not a call")),
    };
    let declared = arguments.iter().map(|argument| match *argument {
        Term::Name(name, Some(ty)) if ty.is("TypeOrSet") => Ok((name, ty)),
        _ => Err(format!("the operand {argument} is not written TYPE:$name")),
    });
    let declared = declared.collect::<Result<Vec<_>>>()?;
    let is_pair = matches!(&result, Term::Apply(operator, _) if operator.name() == "make_pair");
    let expected = stated.or(declared.first().filter(|_| !is_pair).map(|&(_, ty)| ty));

    let choices = Bindings::all(declared.iter().map(|&(_, ty)| ty).chain(stated));
    let instance = |sets: Bindings<'a>| {
        let member = |ty| sets.resolve(ty).expect("every set is bound");
        let operands = declared.iter().map(|&(name, ty)| (name, member(ty))).collect();
        let expected = expected.map(member);
        let scope = Scope { sets, operands };
        if callee.is("Builtin") {
            scope.check(call, expected)?;
        }
        Ok(Instance { callee, result: scope.check(&result, expected)?, operands: scope.operands })
    };
    choices.into_iter().map(instance).collect()
}

struct Scope<'a> {
    sets: Bindings<'a>,
    operands: Vec<(&'a str, Record<'a>)>,
}

impl<'a> Scope<'a> {
    fn check(&self, term: &Term<'a>, expected: Option<Record<'a>>) -> Result<Typed<'a>> {
        let typed = match term {
            Term::Name(name, _) => {
                let index = self.operands.iter().position(|(known, _)| known == name);
                let index = index.ok_or(format!("the source has no operand ${name}"))?;
                Typed { ty: self.operands[index].1, node: Node::Operand(index) }
            }
            Term::Literal(text) => {
                let ty = expected.ok_or(format!("the type of {text} is unknown"))?;
                let fits = match ty.text("Kind") {
                    "integer" => text.parse::<i32>().is_ok(),
                    kind => kind == "float",
                };
                let number = text.parse().ok().filter(|_| fits);
                let number = number.ok_or(format!("{text} is not {}", ty.name()))?;
                Typed { ty, node: Node::Literal(number) }
            }
            Term::Apply(ty, inner) if ty.is("TypeOrSet") && inner.len() == 1 => {
                let ty =
                    self.sets.resolve(*ty).ok_or(format!("the source has no {}", ty.name()))?;
                self.check(&inner[0], Some(ty))?
            }
            Term::Apply(operation, arguments) if operation.is("Operation") => {
                self.apply(*operation, arguments, expected)?
            }
            Term::Apply(..) => return Err(format!("{term} is not an operation")),
        };
        match expected {
            Some(ty) if ty != typed.ty => {
                Err(format!("{term} is {}, not {}", typed.ty.name(), ty.name()))
            }
            _ => Ok(typed),
        }
    }

    fn apply(
        &self,
        operation: Record<'a>,
        arguments: &[Term<'a>],
        expected: Option<Record<'a>>,
    ) -> Result<Typed<'a>> {
        let (name, result) = (operation.name(), operation.record("Result"));
        let parameters = operation.list("Operands");
        if parameters.len() != arguments.len() {
            return Err(format!("{name} takes {} operands", parameters.len()));
        }
        let within = |error| format!("in {name}: {error}");
        let mut sets = Bindings::default();
        if let Some(expected) = expected {
            sets.bind(result, expected).map_err(within)?;
        }
        // Operands that have a type of their own give one to the literals beside them.
        for (&parameter, argument) in parameters.iter().zip(arguments) {
            if sets.resolve(parameter).is_none()
                && let Ok(typed) = self.check(argument, None)
            {
                sets.bind(parameter, typed.ty).map_err(within)?;
            }
        }
        let checked = parameters.iter().zip(arguments);
        let checked = checked.map(|(&ty, argument)| self.check(argument, sets.resolve(ty)));
        let node = Node::Apply(operation, checked.collect::<Result<_>>().map_err(within)?);
        Ok(Typed {
            ty: sets.resolve(result).ok_or(format!("the type of {name} is unknown"))?,
            node,
        })
    }
}
