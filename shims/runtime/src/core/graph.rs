//! Graphs: captured work, which a launch issues again, step by step, to one stream.

use crate::core::stream::Stream;
use crate::error::Result;
use crate::sync::lock;
use std::sync::{Arc, Mutex};

/// Queues one piece of work on a stream, without waiting for it.
pub type Step = Arc<dyn Fn(&Arc<Stream>) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct Graph(Arc<[Step]>);

pub struct Executable {
    graph: Graph,
    /// Where it was last launched.
    previous: Mutex<Option<Arc<Stream>>>,
}

impl Graph {
    pub fn new(steps: Vec<Step>) -> Self {
        Self(steps.into())
    }

    pub fn instantiate(&self) -> Executable {
        Executable { graph: self.clone(), previous: Mutex::new(None) }
    }
}

impl Executable {
    /// As in CUDA, a launch starts after the one before it, whatever their streams.
    pub fn launch(&self, stream: &Arc<Stream>) -> Result {
        let mut steps = self.graph.0.iter();
        if let Some(capture) = stream.capture.get() {
            return steps.try_for_each(|step| capture.add(stream, step.clone()));
        }
        let mut previous = lock(&self.previous);
        if let Some(other) = previous.replace(stream.clone())
            && !Arc::ptr_eq(&other, stream)
            && !other.is_idle()
        {
            stream.wait_for(other.mark_end()?)?;
        }
        steps.try_for_each(|step| step(stream))
    }
}
