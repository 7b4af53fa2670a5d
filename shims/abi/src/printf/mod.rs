//! printf: the grammar of formats, and the layout of the buffer that our runtime decodes.

pub mod buffer;
pub mod format;
