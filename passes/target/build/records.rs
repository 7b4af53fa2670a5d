//! TableGen's records, as it dumps them.

use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

pub type Result<T> = std::result::Result<T, String>;

pub struct Records(Json);

#[derive(Clone, Copy)]
pub struct Record<'a> {
    all: &'a Records,
    json: &'a Json,
}

/// A DAG, or one of its arguments.
#[derive(Clone)]
pub enum Term<'a> {
    Apply(Record<'a>, Vec<Term<'a>>),
    /// `$name`, or `Type:$name`.
    Name(&'a str, Option<Record<'a>>),
    /// An integer, or a string such as `"0.5"`.
    Literal(String),
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr)));
    }
    Ok(output.stdout)
}

impl Records {
    /// Runs the TableGen of the LLVM that the plugin is built against.
    pub fn read(file: &Path) -> Result<Self> {
        let llvm_config = "../../shims/llvm/adapter/bin/real-llvm-config";
        let tools = output(Command::new(llvm_config).arg("--bindir"))?;
        let tablegen = Path::new(String::from_utf8_lossy(&tools).trim()).join("llvm-tblgen");
        let json = output(Command::new(tablegen).args(["--dump-json", "-I", "td"]).arg(file))?;
        serde_json::from_slice(&json).map(Self).map_err(|error| error.to_string())
    }

    fn named(&self, name: &Json) -> Record<'_> {
        Record { all: self, json: &self.0[name.as_str().expect("a record's name")] }
    }

    /// In the order of the source.
    pub fn of_class(&self, class: &str) -> Vec<Record<'_>> {
        let names = self.0["!instanceof"][class].as_array().expect("a class");
        let mut records: Vec<Record> = names.iter().map(|name| self.named(name)).collect();
        records.sort_by_key(|record| (record.line(), record.name().len(), record.name()));
        records
    }

    fn term<'a>(&'a self, value: &'a Json, name: &'a Json) -> Result<Term<'a>> {
        if let Some(name) = name.as_str() {
            return Ok(Term::Name(name, value.get("def").map(|ty| self.named(ty))));
        }
        match value {
            Json::Number(number) => Ok(Term::Literal(number.to_string())),
            Json::String(text) => Ok(Term::Literal(text.clone())),
            _ => {
                let arguments = value["args"].as_array();
                let arguments = arguments.ok_or(format!("{} is no DAG", value["printable"]))?;
                let arguments = arguments.iter().map(|pair| self.term(&pair[0], &pair[1]));
                let operator = self.named(&value["operator"]["def"]);
                Ok(Term::Apply(operator, arguments.collect::<Result<_>>()?))
            }
        }
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.json, other.json)
    }
}

impl<'a> Record<'a> {
    pub fn name(self) -> &'a str {
        self.text("!name")
    }

    /// `FILE:LINE`.
    pub fn place(self) -> &'a str {
        self.json["!locs"][0].as_str().expect("a location")
    }

    fn line(self) -> Option<u32> {
        self.place().rsplit(':').next()?.parse().ok()
    }

    pub fn is(self, class: &str) -> bool {
        self.json["!superclasses"].as_array().is_some_and(|all| all.iter().any(|c| c == class))
    }

    pub fn text(self, field: &str) -> &'a str {
        self.json[field].as_str().expect("a string field")
    }

    pub fn number(self, field: &str) -> i64 {
        self.json[field].as_i64().expect("an integer field")
    }

    pub fn record(self, field: &str) -> Self {
        self.all.named(&self.json[field]["def"])
    }

    pub fn list(self, field: &str) -> Vec<Self> {
        let items = self.json[field].as_array().expect("a list field");
        items.iter().map(|item| self.all.named(&item["def"])).collect()
    }

    pub fn dag(self, field: &str) -> Result<Term<'a>> {
        self.all.term(&self.json[field], &Json::Null)
    }
}

impl std::fmt::Display for Term<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Apply(operator, arguments) => {
                let is_intrinsic = operator.is("Intrinsic");
                write!(out, "({}", operator.text(if is_intrinsic { "Name" } else { "!name" }))?;
                arguments.iter().try_for_each(|argument| write!(out, " {argument}"))?;
                write!(out, ")")
            }
            Self::Name(name, Some(ty)) => write!(out, "{}:{name}", ty.name()),
            Self::Name(name, None) => write!(out, "{name}"),
            Self::Literal(text) => write!(out, "{text}"),
        }
    }
}
