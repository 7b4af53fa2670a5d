//! HIP's error codes, and the lines on standard error that explain some of them.

use std::ffi::CStr;
use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

macro_rules! codes {
    ($($code:ident = $number:literal, $text:literal;)*) => {
        /// `hipError_t`, without `hipSuccess`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(i32)]
        pub enum Code {
            $($code = $number,)*
        }

        /// Each code with its C name and description, both NUL-terminated.
        const CODES: &[(Code, &str, &str)] =
            &[$((Code::$code, concat!("hipError", stringify!($code), "\0"), concat!($text, "\0")),)*];
    };
}

codes! {
    InvalidValue = 1, "invalid argument";
    OutOfMemory = 2, "out of memory";
    NotInitialized = 3, "initialization error";
    Deinitialized = 4, "driver shutting down";
    InvalidConfiguration = 9, "invalid configuration argument";
    InvalidPitchValue = 12, "invalid pitch argument";
    InvalidSymbol = 13, "invalid device symbol";
    InvalidDevicePointer = 17, "invalid device pointer";
    InvalidChannelDescriptor = 20, "invalid channel descriptor";
    InvalidMemcpyDirection = 21, "invalid copy direction for memcpy";
    InsufficientDriver = 35, "the driver is too old";
    MissingConfiguration = 52, "the launch was not configured";
    PriorLaunchFailure = 53, "an earlier launch failed";
    InvalidDeviceFunction = 98, "invalid device function";
    NoDevice = 100, "no usable device is detected";
    InvalidDevice = 101, "invalid device ordinal";
    InvalidImage = 200, "device kernel image is invalid";
    InvalidContext = 201, "invalid device context";
    MapFailed = 205, "mapping failed";
    UnmapFailed = 206, "unmapping failed";
    NoBinaryForGpu = 209, "no kernel image is available for execution on the device";
    ECCNotCorrectable = 214, "uncorrectable ECC error";
    UnsupportedLimit = 215, "limit is not supported on this architecture";
    PeerAccessUnsupported = 217, "peer access is not supported";
    InvalidKernelFile = 218, "invalid kernel file";
    InvalidSource = 300, "invalid kernel source";
    FileNotFound = 301, "file not found";
    SharedObjectSymbolNotFound = 302, "shared object symbol not found";
    SharedObjectInitFailed = 303, "shared object initialization failed";
    OperatingSystem = 304, "a call to the operating system failed";
    InvalidHandle = 400, "invalid resource handle";
    IllegalState = 401, "the operation is not allowed in the present state";
    NotFound = 500, "named symbol not found";
    NotReady = 600, "device not ready";
    IllegalAddress = 700, "an illegal memory access was encountered";
    LaunchOutOfResources = 701, "too many resources requested for launch";
    LaunchTimeOut = 702, "the launch timed out";
    PeerAccessAlreadyEnabled = 704, "peer access is already enabled";
    PeerAccessNotEnabled = 705, "peer access has not been enabled";
    SetOnActiveProcess = 708, "the setting cannot change while the device is in use";
    ContextIsDestroyed = 709, "the context is destroyed";
    Assert = 710, "device-side assert triggered";
    HostMemoryAlreadyRegistered = 712, "part of the range is already registered";
    HostMemoryNotRegistered = 713, "the pointer is not that of a registered range";
    LaunchFailure = 719, "unspecified launch failure";
    CooperativeLaunchTooLarge = 720, "too many blocks in a cooperative launch";
    NotSupported = 801, "operation not supported";
    StreamCaptureUnsupported = 900, "operation not permitted when stream is capturing";
    StreamCaptureInvalidated = 901, "an earlier error has spoilt the capture";
    StreamCaptureMerge = 902, "the operation would merge two captures";
    StreamCaptureUnmatched = 903, "the capture did not begin in this stream";
    StreamCaptureUnjoined = 904, "a captured stream was not joined";
    StreamCaptureIsolation = 905, "a capture cannot depend on work outside it";
    StreamCaptureImplicit = 906, "the null stream would depend on a captured stream";
    CapturedEvent = 907, "the event was last recorded in a capture";
    StreamCaptureWrongThread = 908, "the capture began in another thread";
    Unknown = 999, "unknown error";
}

impl Code {
    /// An error whose cause the code alone would not tell the user.
    pub fn because(self, explanation: impl Display) -> Error {
        Error { code: self, explanation: Some(explanation.to_string().into()) }
    }

    pub fn unless(self, condition: bool) -> Result {
        if condition { Ok(()) } else { Err(self.into()) }
    }
}

/// The C name and the description of any `hipError_t`.
pub fn describe(number: i32) -> [&'static CStr; 2] {
    let known = CODES.iter().find(|(code, ..)| *code as i32 == number);
    match known {
        Some((_, name, text)) => {
            [name, text].map(|text| CStr::from_bytes_with_nul(text.as_bytes()).unwrap_or_default())
        }
        None if number == 0 => [c"hipSuccess", c"no error"],
        None => describe(Code::Unknown as i32),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: Code,
    /// Printed when the error reaches the caller.
    pub explanation: Option<Arc<str>>,
}

impl Error {
    /// Says what the explanation, if there is one, is about.
    pub fn context(self, subject: impl Display) -> Self {
        match self.explanation {
            Some(explanation) => self.code.because(format_args!("{subject}: {explanation}")),
            None => self,
        }
    }
}

impl From<Code> for Error {
    fn from(code: Code) -> Self {
        Self { code, explanation: None }
    }
}

pub type Result<T = ()> = std::result::Result<T, Error>;

pub fn report(message: impl Display) {
    // One write keeps the line whole. If standard error is closed there is nobody to tell.
    let _ = std::io::stderr().write_all(format!("hipspv: {message}\n").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_match_the_header() {
        let header = include_str!("../include/hip/detail/error_codes.h");
        for &(code, ..) in CODES {
            let number = code as i32;
            let name = describe(number)[0].to_str().unwrap();
            assert!(header.contains(&format!("  {name} = {number}")), "{name}");
        }
    }
}
