//! Snapshots of ordinary host memory, so that a small asynchronous copy from it need not wait.

use crate::core::marker::Marker;
use crate::core::stream::Stream;
use crate::error::Result;
use crate::sync::lock;
use std::collections::VecDeque;
use std::sync::Mutex;

/// As in CUDA.
pub const MAX_BYTES: usize = 64 << 10;
/// On one stream. One more waits for the oldest.
const MAX_SNAPSHOTS: usize = 256;

/// Each with the end of its copy, oldest first.
#[derive(Default)]
pub struct Snapshots(Mutex<VecDeque<(Marker, Vec<u8>)>>);

/// Queues a copy of each `width` bytes of `snapshot` to the next of `targets`.
///
/// # Safety
/// The targets must stay allocated until the stream has done so.
pub unsafe fn copy(
    stream: &Stream,
    snapshot: Vec<u8>,
    width: usize,
    targets: impl Iterator<Item = usize> + Send + 'static,
) -> Result {
    let mut pending = lock(&stream.snapshots.0);
    while let Some((end, _)) = pending.front()
        && (pending.len() >= MAX_SNAPSHOTS || end.is_reached()?)
    {
        end.wait()?;
        pending.pop_front();
    }
    let rows = (snapshot.as_ptr() as usize..).step_by(width);
    let queued = stream.submit(move |queue| {
        // SAFETY: the caller's promise, and we keep the snapshot until the copy is done.
        targets.zip(rows).try_for_each(|(to, row)| unsafe { queue.copy(to, row, width) })
    });
    let end = queued.and_then(|()| stream.mark_end());
    // After an error, some rows may have been queued.
    pending.push_back((end.inspect_err(|_| stream.drain())?, snapshot));
    Ok(())
}
