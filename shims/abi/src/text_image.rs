//! An offload bundle as text, for programs that expect PTX and treat it as a C string.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

pub const MAGIC: &str = "// hipspv's device code, version 1. It loads as PTX does: ";

pub fn encode(bundle: &[u8]) -> String {
    format!("{MAGIC}{}\n", BASE64_STANDARD.encode(bundle))
}

/// `text` follows [`MAGIC`], and may go on past the end of its line.
pub fn decode(text: &[u8]) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text.split(|byte| b"\0\r\n".contains(byte)).next()?).ok()
}
