//! Reads the text of an `asm` statement, as LLVM keeps it: `$0` is an operand, and `$$` a dollar.

/// In an expression. Far above real use.
const MAX_NESTING: usize = 64;

/// The weakest first, as in C.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One of the `asm` statement's, by its number.
    Operand(usize),
    /// A register, a special register or a label.
    Name(String),
    Integer(i64),
    Single(f32),
    Double(f64),
    /// `_`, a result that is not wanted.
    Sink,
    Not(Box<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    One(Value),
    /// `d|p`.
    Two(Value, Value),
    List(Vec<Value>),
    /// The sum of the terms, each of which may be subtracted.
    Address(Vec<(Value, bool)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Open,
    Close,
    Label(String),
    /// With a count, `name<count>`: so many registers, whose names end in their numbers.
    Register {
        name: String,
        ty: String,
        count: Option<u64>,
    },
    Instruction {
        guard: Option<Value>,
        mnemonic: String,
        arguments: Vec<Argument>,
    },
}

struct Parser<'a> {
    rest: &'a str,
}

pub fn parse(text: &str) -> Result<Vec<Statement>> {
    let text = text.replace("${:uid}", "0");
    let (mut parser, mut statements) = (Parser { rest: &text }, Vec::new());
    while !parser.is_at_end() {
        parser.statement(&mut statements)?;
    }
    Ok(statements)
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_%.".contains(c)
}

impl<'a> Parser<'a> {
    fn is_at_end(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return self.rest.is_empty(),
            };
            self.rest = self.rest[2..].split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn takes(&mut self, mark: &str) -> bool {
        self.is_at_end();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected<T>(&mut self, wanted: &str) -> Result<T> {
        self.is_at_end();
        let found: String = self.rest.chars().take_while(|c| !c.is_control()).take(24).collect();
        let found = if found.is_empty() { "the end".into() } else { format!("'{found}'") };
        Err(format!("inline PTX has {found} where {wanted} should be"))
    }

    fn expect(&mut self, mark: &str) -> Result<()> {
        if self.takes(mark) { Ok(()) } else { self.unexpected(&format!("'{mark}'")) }
    }

    /// A name, a number, or a mnemonic with all its modifiers.
    fn word(&mut self, wanted: &str) -> Result<&'a str> {
        self.is_at_end();
        let mut after = self.rest;
        while let Some(rest) = after
            .strip_prefix(is_in_word)
            .or_else(|| ["$$", "::"].iter().find_map(|it| after.strip_prefix(it)))
        {
            after = rest;
        }
        let word = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        if word.is_empty() { self.unexpected(wanted) } else { Ok(word) }
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.takes(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn statement(&mut self, statements: &mut Vec<Statement>) -> Result<()> {
        for (mark, statement) in
            [("{", Some(Statement::Open)), ("}", Some(Statement::Close)), (";", None)]
        {
            if self.takes(mark) {
                statements.extend(statement);
                return Ok(());
            }
        }
        if self.takes(".reg") {
            return self.registers(statements);
        }
        // It only tunes.
        if self.takes(".pragma") {
            self.rest = self.rest.split_once(';').map_or("", |(_, rest)| rest);
            return Ok(());
        }
        let guard = self.takes("@").then(|| self.value(0)).transpose()?;
        let mut mnemonic = self.word("an instruction")?.to_owned();
        if mnemonic.starts_with('.') {
            return Err(format!("the PTX directive '{mnemonic}' is not supported"));
        } else if guard.is_none() && self.takes(":") {
            statements.push(Statement::Label(mnemonic));
            return Ok(());
        }
        while !self.is_at_end() && self.rest.starts_with('.') {
            mnemonic += self.word("a modifier")?;
        }
        let mut arguments = Vec::new();
        if !self.is_at_end() && !self.takes(";") {
            let in_instruction = |error| format!("{error}, in '{mnemonic}'");
            arguments = self.list(Self::argument).map_err(in_instruction)?;
            self.expect(";").map_err(in_instruction)?;
        }
        statements.push(Statement::Instruction { guard, mnemonic, arguments });
        Ok(())
    }

    fn registers(&mut self, statements: &mut Vec<Statement>) -> Result<()> {
        let ty = self.word("a type")?.trim_start_matches('.');
        if ty.starts_with('v') || ty == "b128" {
            return Err(format!("PTX registers of type '.{ty}' are not supported"));
        }
        statements.extend(self.list(|parser| {
            let name = parser.word("a register")?.to_owned();
            let count = parser.takes("<").then(|| {
                let count =
                    parser.word("a count")?.parse().or_else(|_| parser.unexpected("a count"))?;
                parser.expect(">").map(|()| count)
            });
            Ok(Statement::Register { name, ty: ty.into(), count: count.transpose()? })
        })?);
        self.expect(";")
    }

    fn argument(&mut self) -> Result<Argument> {
        if self.takes("{") {
            let values = self.list(|parser| parser.expression(0, 0))?;
            return self.expect("}").map(|()| Argument::List(values));
        }
        if self.takes("[") {
            let mut terms = vec![(self.value(0)?, false)];
            while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.takes(sign)) {
                terms.push((self.expression(OPERATORS.len() - 1, 0)?, sign == "-"));
            }
            return self.expect("]").map(|()| Argument::Address(terms));
        }
        let first = self.expression(0, 0)?;
        Ok(if self.takes("|") {
            Argument::Two(first, self.value(0)?)
        } else {
            Argument::One(first)
        })
    }

    /// Only integers have operators.
    fn expression(&mut self, level: usize, depth: usize) -> Result<Value> {
        let Some(operators) = OPERATORS.get(level) else { return self.value(depth) };
        let first = self.expression(level + 1, depth)?;
        let Value::Integer(mut left) = first else { return Ok(first) };
        while let Some(&operator) = operators.iter().find(|operator| self.takes(operator)) {
            let Value::Integer(right) = self.expression(level + 1, depth)? else {
                return Err(format!(
                    "inline PTX has '{operator}' between a number and something else"
                ));
            };
            left = match operator {
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "<<" => left.wrapping_shl(right as u32),
                ">>" => left.wrapping_shr(right as u32),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                _ => {
                    left.checked_div(right).ok_or("inline PTX has a quotient that is undefined")?
                }
            };
        }
        Ok(Value::Integer(left))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_NESTING {
            return Err(format!("inline PTX has an expression that nests over {MAX_NESTING} deep"));
        }
        if self.takes("(") {
            let inner = self.expression(0, depth + 1)?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(sign) = ["-", "+", "~", "!"].into_iter().find(|sign| self.takes(sign)) {
            return match (sign, self.value(depth + 1)?) {
                ("-", Value::Integer(number)) => Ok(Value::Integer(number.wrapping_neg())),
                ("-", Value::Single(number)) => Ok(Value::Single(-number)),
                ("-", Value::Double(number)) => Ok(Value::Double(-number)),
                ("~", Value::Integer(number)) => Ok(Value::Integer(!number)),
                ("!", Value::Integer(number)) => Ok(Value::Integer((number == 0).into())),
                ("!", value) => Ok(Value::Not(Box::new(value))),
                ("+", value) => Ok(value),
                _ => Err(format!("inline PTX has '{sign}' before something other than a number")),
            };
        }
        if !self.rest.starts_with("$$") && self.takes("$") {
            let digits = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
            let number =
                self.rest[..digits].parse().or_else(|_| self.unexpected("an operand's number"))?;
            self.rest = &self.rest[digits..];
            return Ok(Value::Operand(number));
        }
        match self.word("an operand")? {
            "_" => Ok(Value::Sink),
            "WARP_SZ" => Ok(Value::Integer(32)),
            word if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => self.number(word),
            name => Ok(Value::Name(name.into())),
        }
    }

    fn number(&mut self, word: &str) -> Result<Value> {
        let mut text = word.to_ascii_lowercase();
        if text.ends_with('e')
            && !text.starts_with("0x")
            && !text.starts_with("0f")
            && !text.starts_with("0d")
            && let Some(sign) = ["+", "-"].into_iter().find(|sign| self.takes(sign))
        {
            text = format!("{text}{sign}{}", self.word("an exponent")?);
        }
        let integer =
            |digits: &str, radix| u64::from_str_radix(digits.trim_end_matches('u'), radix).ok();
        let value = match text.split_at(text.len().min(2)) {
            ("0f", digits) if digits.len() == 8 => {
                integer(digits, 16).map(|it| Value::Single(f32::from_bits(it as u32)))
            }
            ("0d", digits) if digits.len() == 16 => {
                integer(digits, 16).map(|it| Value::Double(f64::from_bits(it)))
            }
            ("0x", digits) => integer(digits, 16).map(|it| Value::Integer(it as i64)),
            ("0b", digits) => integer(digits, 2).map(|it| Value::Integer(it as i64)),
            _ if text.contains(['.', 'e']) => text.parse().ok().map(Value::Double),
            _ => integer(&text, if text.starts_with('0') { 8 } else { 10 })
                .map(|it| Value::Integer(it as i64)),
        };
        value.ok_or_else(|| format!("inline PTX has '{word}', which is no number"))
    }
}
