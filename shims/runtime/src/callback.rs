//! Host functions in a stream's order. A thread of the stream's own runs them, while a gate holds
//! back what was queued later. The driver's callbacks would not do: they must not block.

use crate::error::{Code, Result};
use crate::opencl::{Gate, Marker};
use crate::stream::Stream;
use crate::sync::{lock, read, write};
use std::cell::Cell;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, RwLock};
use std::thread::JoinHandle;

thread_local! {
    static IS_CALLBACK_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Such a thread must not wait for a device, which is waiting for it.
pub fn is_callback_thread() -> bool {
    IS_CALLBACK_THREAD.get()
}

/// Shared by each thread from before it opens a gate until it has left the driver.
static IN_DRIVER: RwLock<()> = RwLock::new(());

/// Once all streams are idle, waits until the driver can safely shut down.
pub fn wait_for_threads() {
    drop(write(&IN_DRIVER));
}

struct Call {
    after: Marker,
    /// Is told whether the work before it succeeded.
    function: Box<dyn FnOnce(Result) + Send>,
    gate: Gate,
}

/// The thread starts with the first call, and ends with the stream.
#[derive(Default)]
pub struct Callbacks(Mutex<Option<(Sender<Call>, JoinHandle<()>)>>);

impl Drop for Callbacks {
    fn drop(&mut self) {
        if let Some((sender, thread)) = lock(&self.0).take() {
            drop(sender);
            if !is_callback_thread() {
                // A panic has printed its message.
                let _ = thread.join();
            }
        }
    }
}

pub fn queue(stream: &Stream, function: impl FnOnce(Result) + Send + 'static) -> Result {
    // Held throughout, so that the thread gets calls in the queue's order.
    let mut slot = lock(&stream.callbacks.0);
    let (sender, _) = match &*slot {
        Some(started) => started,
        None => slot.insert(start_thread(stream)?),
    };
    let gate = Gate::new(stream.device.context)?;
    let after = stream.submit(|queue| {
        let after = queue.mark()?;
        queue.wait_for(gate.marker()).map(|()| after)
    })?;
    let call = Call { after, function: Box::new(function), gate };
    sender.send(call).map_err(|_| Code::Unknown.because("the thread for callbacks has ended"))
}

fn start_thread(stream: &Stream) -> Result<(Sender<Call>, JoinHandle<()>)> {
    /// What C gives a thread, and so what the program's functions may count on.
    const STACK_SIZE: usize = 8 << 20;
    let (sender, calls) = channel::<Call>();
    let device = stream.device;
    let serve = move || {
        IS_CALLBACK_THREAD.set(true);
        for Call { after, function, gate } in calls {
            function(after.wait().and_then(|()| device.host_has_synchronized()));
            let _in_driver = read(&IN_DRIVER);
            drop((after, gate));
        }
    };
    let builder = std::thread::Builder::new().name("hip callbacks".into()).stack_size(STACK_SIZE);
    builder.spawn(serve).map(|thread| (sender, thread)).map_err(|error| {
        Code::OutOfMemory.because(format_args!("cannot start a thread for callbacks: {error}"))
    })
}
