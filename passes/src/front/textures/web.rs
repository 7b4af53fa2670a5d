//! Follows texture handles from the fetches back to kernel parameters, and forwards to every use.

use hipspv_llvm::{Call, Function, Opcode, Slot, Space, Value};

use super::Fetch;
use crate::Set;
use crate::analysis::call_graph;
use crate::analysis::worklist::Worklist;

/// Values between which handles flow, and nothing but handles.
pub struct Web {
    pub dimensions: u32,
    /// Of kernels.
    pub parameters: Vec<Value>,
    pub fetches: Vec<Call>,
}

/// Where and why a handle cannot become an image.
pub type Obstacle = (Value, &'static str);

const UNKNOWN_ORIGIN: &str = "this texture object does not come straight from a kernel parameter";
const OTHER_USE: &str = "a texture object is stored, compared or otherwise used as data";
const MIXED: &str = "one texture object is read both as 1D and as 2D";
const NO_TEXTURE: &str = "a kernel reaches this fetch without having a texture parameter";

/// What holds handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Value(Value),
    /// The contents of an `alloca`.
    Cell(Value),
    Result(Function),
}

pub fn trace(fetches: &[Call]) -> (Vec<Web>, Vec<Obstacle>) {
    let (mut webs, mut obstacles, mut seen) = (Vec::new(), Vec::new(), Set::default());
    for &fetch in fetches {
        if !seen.contains(&fetch) {
            let mut tracer = Tracer::default();
            match tracer.web_of(fetch) {
                Ok(web) => webs.push(web),
                Err(obstacle) => obstacles.push(obstacle),
            }
            seen.extend(tracer.fetches);
        }
    }
    (webs, obstacles)
}

pub fn without_casts(mut value: Value) -> Value {
    while is_lossless_cast(value) {
        value = value.operand(0);
    }
    value
}

fn is_lossless_cast(value: Value) -> bool {
    let is_wide = |value: Value| value.ty().space().is_some() || value.ty().int_width() == Some(64);
    value.operator().is_some_and(|opcode| opcode.is_cast() || opcode == Opcode::Freeze)
        && is_wide(value)
        && is_wide(value.operand(0))
}

#[derive(Default)]
struct Tracer {
    nodes: Worklist<Node>,
    parameters: Vec<Value>,
    fetches: Set<Call>,
}

impl Tracer {
    fn web_of(&mut self, first: Call) -> Result<Web, Obstacle> {
        let unknown = (first.value(), UNKNOWN_ORIGIN);
        let dimensions = Fetch::of(first).ok_or(unknown)?.dimensions;
        self.add(first.operand(0));
        // Goes on after an obstacle, so that the web's other fetches do not report it again.
        let mut obstacle = None;
        while let Some(node) = self.nodes.visit() {
            let followed = match node {
                Node::Value(value) if !self.add_sources(value) => Err(unknown),
                Node::Value(value) => self.add_users(value),
                Node::Cell(alloca) => self.add_accesses(alloca).ok_or(unknown),
                Node::Result(function) => {
                    self.add_returns(function);
                    Ok(())
                }
            };
            obstacle = obstacle.or(followed.err());
        }
        obstacle.map_or(Ok(()), Err)?;
        let differs = |fetch: &&Call| Fetch::of(**fetch).is_none_or(|f| f.dimensions != dimensions);
        if let Some(other) = self.fetches.iter().find(differs) {
            return Err((other.value(), MIXED));
        }
        let owners: Set<Function> =
            self.parameters.iter().filter_map(|p| p.parameter_of()).collect();
        let reaching = call_graph::with_callers(self.fetches.iter().map(|fetch| fetch.function()));
        if owners.is_empty() || reaching.iter().any(|f| f.is_kernel() && !owners.contains(f)) {
            return Err((first.value(), NO_TEXTURE));
        }
        let fetches = self.fetches.iter().copied().collect();
        Ok(Web { dimensions, parameters: std::mem::take(&mut self.parameters), fetches })
    }

    fn add(&mut self, value: Value) {
        if !value.is_zero() && !value.is_undefined() {
            self.nodes.add(Node::Value(value));
        }
    }

    /// False if the value's origin cannot be followed.
    fn add_sources(&mut self, value: Value) -> bool {
        if let Some((function, index)) = value.as_parameter() {
            if function.is_kernel() {
                self.parameters.push(value);
            }
            function.call_sites().into_iter().for_each(|call| self.add(call.operand(index)));
            return !function.attributes(Slot::Parameter(index)).has("byval");
        }
        let Some(instruction) = value.as_instruction() else { return false };
        let holder = match instruction.opcode() {
            Opcode::Call => defined_callee(value).map(Node::Result),
            Opcode::Load => cell_of(value.operand(0)),
            opcode
                if opcode == Opcode::Phi || opcode == Opcode::Select || is_lossless_cast(value) =>
            {
                let skipped = usize::from(opcode == Opcode::Select);
                value.operands()[skipped..].iter().for_each(|&operand| self.add(operand));
                return true;
            }
            _ => None,
        };
        holder.map(|holder| self.nodes.add(holder)).is_some()
    }

    fn add_users(&mut self, value: Value) -> Result<(), Obstacle> {
        for user in value.users() {
            let other_use = (user, OTHER_USE);
            match (user.operator(), user.as_call()) {
                (Some(Opcode::Phi | Opcode::Select), _) => self.add(user),
                _ if is_lossless_cast(user) => self.add(user),
                // A slot's number is not null, and neither is a texture that could be bound.
                (Some(Opcode::ICmp), _) if user.operands().iter().any(|side| side.is_zero()) => {}
                (Some(Opcode::Ret), _) => {
                    self.nodes
                        .extend(user.as_instruction().map(|ret| Node::Result(ret.function())));
                }
                (Some(Opcode::Store), _) if user.operand(1) != value => {
                    self.nodes.add(cell_of(user.operand(1)).ok_or(other_use)?);
                }
                (_, Some(call)) if Fetch::of(call).is_some() => drop(self.fetches.insert(call)),
                (_, Some(call)) => {
                    defined_callee(user).ok_or(other_use)?;
                    call.receivers_of(value).for_each(|parameter| self.add(parameter));
                }
                _ => return Err(other_use),
            }
        }
        Ok(())
    }

    /// `None` if the address escapes.
    fn add_accesses(&mut self, alloca: Value) -> Option<()> {
        let mut addresses = vec![alloca];
        while let Some(address) = addresses.pop() {
            for user in address.users() {
                match user.operator()? {
                    Opcode::GetElementPtr | Opcode::AddrSpaceCast => addresses.push(user),
                    Opcode::Load => self.add(user),
                    Opcode::Store if user.operand(0) != address => self.add(user.operand(0)),
                    _ if user.is_lifetime_marker() => {}
                    _ => return None,
                }
            }
        }
        Some(())
    }

    fn add_returns(&mut self, function: Function) {
        function.find(Opcode::Ret).into_iter().for_each(|ret| self.add(ret.operand(0)));
        function.call_sites().into_iter().for_each(|call| self.add(call.value()));
    }
}

fn defined_callee(call: Value) -> Option<Function> {
    let call = call.as_call()?;
    let callee = call.called_function()?;
    (!callee.is_declaration() && callee.value_type() == call.function_type()).then_some(callee)
}

fn cell_of(mut address: Value) -> Option<Node> {
    while matches!(address.operator()?, Opcode::GetElementPtr | Opcode::AddrSpaceCast) {
        address = address.operand(0);
    }
    let is_alloca =
        address.operator()? == Opcode::Alloca && address.ty().space() == Some(Space::PRIVATE);
    is_alloca.then_some(Node::Cell(address))
}
