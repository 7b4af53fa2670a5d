//! Errors in the compiler's usual form, with the calls that lead to them from a kernel.

use std::cell::RefCell;
use std::fmt::Write;

use hipspv_llvm::{Function, Instruction, SourcePosition, Value, demangle};

use crate::Set;
use crate::analysis::call_graph;
use crate::analysis::names::{OWN_PREFIX, kernel_of_form};
use crate::analysis::uses::instruction_users;

/// Each error walks the call graph, so those past this many are only counted.
const MAX_SHOWN: usize = 50;
const MAX_CALLS_SHOWN: usize = 12;

#[derive(Default)]
pub struct Diagnostics {
    /// The errors at instructions, without their callers, which are costly to find.
    sites: RefCell<Set<String>>,
    /// Inlining and unrolling copy a mistake; a set reports it once.
    shown: RefCell<Set<String>>,
    omitted: std::cell::Cell<usize>,
    remarks: RefCell<Set<Remark>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Remark {
    /// `file:line:column: `, or nothing.
    pub position: String,
    pub text: String,
}

impl Diagnostics {
    pub fn add(&self, at: Value, problem: &str, remedy: &str) {
        if self.shown.borrow().len() == MAX_SHOWN {
            self.omitted.set(self.omitted.get() + 1);
        } else if at.as_instruction().is_none_or(|instruction| {
            let site = render(&frames_in(instruction.function(), at), problem, remedy);
            self.sites.borrow_mut().insert(site)
        }) {
            self.shown.borrow_mut().insert(render(&frames(at), problem, remedy));
        }
    }

    /// Names the function that holds `at`. `None` if the same has been said already.
    pub fn new_remark(&self, at: Value, message: &str) -> Option<Remark> {
        let (frame, function) = users_frame(at);
        let remark = Remark { position: frame.prefix(), text: format!("{function}: {message}") };
        self.remarks.borrow_mut().insert(remark.clone()).then_some(remark)
    }

    /// Everything recorded, as one message: `opt` exits at the first that it is given.
    pub fn take_report(&self) -> Option<String> {
        let (shown, omitted) = (self.shown.take(), self.omitted.take());
        let mut report = match shown.len() + omitted {
            0 => return None,
            1 => "hipspv found 1 error in the device code".to_owned(),
            count => format!("hipspv found {count} errors in the device code"),
        };
        report.extend(shown);
        if omitted > 0 {
            let _ = write!(report, "\nnote: {omitted} more are not shown");
        }
        Some(report)
    }
}

/// How the source spells a symbol, in quotes.
pub fn quoted(symbol: impl Into<Value>) -> String {
    let name = symbol.into().name();
    format!("'{}'", demangle(name.strip_prefix(OWN_PREFIX).unwrap_or(&name)))
}

/// `at FILE:LINE:COLUMN` for an instruction, or `in FUNCTION` if it has no line.
pub fn position(at: Value) -> String {
    let (frame, function) = users_frame(at);
    frame.prefix().strip_suffix(": ").map_or(format!("in {function}"), |it| format!("at {it}"))
}

/// `POSITION in FUNCTION` for an instruction, and a line like it for each call that it was inlined
/// through. Those in our headers are left out.
pub fn users_frames(at: Instruction) -> String {
    let frames = frames_in(at.function(), at.value());
    let is_any_users = frames.iter().any(Frame::is_in_user_code);
    let line = |frame: &Frame| match frame.prefix().strip_suffix(": ") {
        // The full names of templates would make each line thousands of bytes long.
        Some(position) => {
            format!("{position} in '{}'", frame.position.as_ref().map_or("", |it| &it.function))
        }
        None => "code without debug information".into(),
    };
    let shown = frames.iter().filter(|it| it.is_in_user_code() || !is_any_users);
    Vec::from_iter(shown.map(line)).join("\n")
}

/// The innermost place outside our headers of an instruction or a definition, and its function.
fn users_frame(at: Value) -> (Frame, String) {
    let function = at.as_instruction().map(Instruction::function).or(at.as_function());
    let mut frames = frames_in(function.expect("an instruction or a definition"), at);
    let outermost = frames.len() - 1;
    let name = frames[outermost].function.clone();
    (frames.swap_remove(frames.iter().position(Frame::is_in_user_code).unwrap_or(outermost)), name)
}

/// A place in a function, which may since have been inlined.
struct Frame {
    position: Option<SourcePosition>,
    function: String,
}

impl Frame {
    fn prefix(&self) -> String {
        match &self.position {
            Some(SourcePosition { file, line, column: 0, .. }) => format!("{file}:{line}: "),
            Some(SourcePosition { file, line, column, .. }) => format!("{file}:{line}:{column}: "),
            None => String::new(),
        }
    }

    fn is_in_user_code(&self) -> bool {
        let position = self.position.as_ref();
        position.is_some_and(|at| at.line > 0 && !at.file.contains("include/hip/"))
    }
}

/// From `at` outwards to a kernel.
fn frames(at: Value) -> Vec<Frame> {
    let (place, function) = if let Some(function) = at.as_function().or(at.parameter_of()) {
        (function.value(), function)
    } else if let Some(user) = at.as_instruction().or_else(|| first_user(at)) {
        (user.value(), user.function())
    } else {
        return Vec::new();
    };
    let mut frames = frames_in(function, place);
    for call in call_graph::path_from_kernel(function) {
        frames.extend(frames_in(call.function(), call.value()));
    }
    frames
}

fn first_user(constant: Value) -> Option<Instruction> {
    instruction_users([constant]).into_iter().next()
}

fn frames_in(function: Function, place: Value) -> Vec<Frame> {
    let inlined = |position: SourcePosition| Frame {
        function: format!("'{}'", position.function),
        position: Some(position),
    };
    let mut frames: Vec<Frame> = place.source_positions().map(inlined).collect();
    let position = match frames.pop() {
        Some(outermost) => outermost.position,
        None => function.source_positions().next(),
    };
    let kind = if function.is_kernel() { "kernel " } else { "" };
    // The forms for a CPU are copies, with a suffix.
    let name = kernel_of_form(function).map_or_else(
        || format!("{kind}{}", quoted(function)),
        |it| format!("kernel '{}'", demangle(&it)),
    );
    frames.push(Frame { position, function: name });
    frames
}

fn render(frames: &[Frame], problem: &str, remedy: &str) -> String {
    // The user's own line says more than one inside our headers.
    let frames = &frames[frames.iter().position(Frame::is_in_user_code).unwrap_or(0)..];
    let mut text =
        format!("\n{}error: {problem}", frames.first().map_or(String::new(), Frame::prefix));
    for (depth, frame) in frames.iter().enumerate() {
        let _ = match depth {
            0 => write!(text, "\n  note: in {}", frame.function),
            _ if depth < MAX_CALLS_SHOWN || depth == frames.len() - 1 => {
                write!(text, "\n{}note: called from {}", frame.prefix(), frame.function)
            }
            MAX_CALLS_SHOWN => write!(text, "\n  note: {} more calls", frames.len() - 1 - depth),
            _ => Ok(()),
        };
    }
    let _ = write!(text, "\n  note: {remedy}");
    text
}
