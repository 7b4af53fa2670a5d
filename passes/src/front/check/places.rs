//! Lists the places of one function, and adds the call at each.

use hipspv_abi::check::{Effect, Event, Place};
use hipspv_llvm::{Block, Builder, Function, Instruction, Value};

use super::accesses::Access;
use super::calls;
use crate::analysis::loops::Loops;
use crate::{Map, diagnostic};

pub struct Places<'a> {
    all: &'a mut Vec<Place>,
    /// The order of each instruction that the program has.
    orders: Map<Instruction, u32>,
    /// Ends what is added at the start of the function.
    start: Instruction,
    thread: Value,
}

impl<'a> Places<'a> {
    pub fn new(function: Function, all: &'a mut Vec<Place>) -> Self {
        let orders = if function.is_kernel() { orders(function) } else { Map::default() };
        let b = Builder::at_entry(function);
        let thread = calls::thread(&b);
        let start = b.freeze(thread).as_instruction().expect("it is no constant");
        Self { all, orders, start, thread }
    }

    pub fn entry(&self) -> Builder {
        Builder::before(self.start)
    }

    pub fn at(&self, instruction: Instruction, event: Event) -> Place {
        // In a helper, nothing is known to come after a wait.
        let unknown = if event == Event::Access { 0 } else { u32::MAX };
        Place {
            event,
            effect: Effect::Read,
            size: 0,
            alignment: 1,
            order: self.orders.get(&instruction).copied().unwrap_or(unknown),
            subject: String::new(),
            frames: diagnostic::users_frames(instruction),
        }
    }

    pub fn of_access(&self, access: &Access, event: Event) -> Place {
        let subject = match access.objects.as_deref() {
            Some([only]) => only.description(),
            Some(several) => {
                let names: Vec<String> =
                    several.iter().take(4).map(|it| it.description()).collect();
                names.join(" or ")
            }
            None => String::new(),
        };
        let (effect, size, alignment) = (access.effect, access.size(), access.alignment);
        Place { effect, size, alignment, subject, ..self.at(access.instruction, event) }
    }

    pub fn add(&mut self, place: Place) -> u32 {
        self.all.push(place);
        self.all.len() as u32 - 1
    }

    /// Tells the runtime of `place`, in the lanes in which `is_wanted` holds. Gives its answer.
    pub fn call(&mut self, b: &Builder, place: Place, is_wanted: Value, words: &[Value]) -> Value {
        if is_wanted.is_zero() {
            return is_wanted;
        }
        let number = self.add(place);
        self.call_at(b, number, is_wanted, words)
    }

    pub fn call_at(&self, b: &Builder, number: u32, is_wanted: Value, words: &[Value]) -> Value {
        calls::insert(b, self.thread, number, is_wanted, words)
    }

    pub fn ask_reach(&mut self, place: Place, address: Value) -> Value {
        let number = self.add(place);
        calls::insert_reach(&self.entry(), self.thread, number, address)
    }
}

/// The source's order, in which a loop counts as one.
fn orders(function: Function) -> Map<Instruction, u32> {
    let loops = Loops::of(function);
    let (mut orders, mut of_loops) = (Map::default(), Map::<Block, u32>::default());
    for instruction in function.instructions() {
        let next = orders.len() as u32 + 1;
        let outermost = loops.around(instruction.block()).last();
        let order = outermost.map_or(next, |it| *of_loops.entry(loops.header(it)).or_insert(next));
        orders.insert(instruction, order);
    }
    orders
}
