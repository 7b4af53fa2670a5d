//! Host functions in a stream's order. A thread of the stream's own runs them, while a gate holds
//! back what was queued later. The driver's callbacks would not do: they must not block.

use crate::error::{Code, Result};
use crate::opencl::{Gate, Marker};
use crate::stream::Stream;
use crate::sync::lock;
use std::cell::Cell;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

thread_local! {
    static IS_CALLBACK_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Such a thread must not wait for a device, which is waiting for it.
pub fn is_callback_thread() -> bool {
    IS_CALLBACK_THREAD.get()
}

struct Call {
    after: Marker,
    /// Is told whether the work before it succeeded.
    function: Box<dyn FnOnce(Result) + Send>,
    _gate: Gate,
}

/// The thread starts with the first call, and ends with the stream.
#[derive(Default)]
pub struct Callbacks(Mutex<Option<Sender<Call>>>);

pub fn queue(stream: &Stream, function: impl FnOnce(Result) + Send + 'static) -> Result {
    // Held throughout, so that the thread gets calls in the queue's order.
    let mut slot = lock(&stream.callbacks.0);
    let sender = match &*slot {
        Some(sender) => sender,
        None => slot.insert(start_thread(stream)?),
    };
    let gate = Gate::new(stream.device.context)?;
    let after = stream.submit(|queue| {
        let after = queue.mark()?;
        queue.wait_for(gate.marker()).map(|()| after)
    })?;
    let call = Call { after, function: Box::new(function), _gate: gate };
    sender.send(call).map_err(|_| Code::Unknown.because("the thread for callbacks has ended"))
}

fn start_thread(stream: &Stream) -> Result<Sender<Call>> {
    /// What C gives a thread, and so what the program's functions may count on.
    const STACK_SIZE: usize = 8 << 20;
    let (sender, calls) = channel::<Call>();
    let device = stream.device;
    let serve = move || {
        IS_CALLBACK_THREAD.set(true);
        for call in calls {
            (call.function)(call.after.wait().and_then(|()| device.host_has_synchronized()));
        }
    };
    let builder = std::thread::Builder::new().name("hip callbacks".into()).stack_size(STACK_SIZE);
    builder.spawn(serve).map(|_| sender).map_err(|error| {
        Code::OutOfMemory.because(format_args!("cannot start a thread for callbacks: {error}"))
    })
}
