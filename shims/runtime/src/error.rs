//! HIP's error codes, and the lines on standard error that explain some of them.

use std::ffi::CStr;
use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

macro_rules! codes {
    ($($code:ident = $number:ident, $text:literal;)*) => {
        /// `hipError_t`, without `hipSuccess`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(i32)]
        pub enum Code {
            $($code = hipspv_c_types::$number as i32,)*
        }

        /// Each code with its C name and description, both NUL-terminated.
        const CODES: &[(Code, &str, &str)] =
            &[$((Code::$code, concat!(stringify!($number), "\0"), concat!($text, "\0")),)*];
    };
}

codes! {
    InvalidValue = hipErrorInvalidValue, "invalid argument";
    OutOfMemory = hipErrorOutOfMemory, "out of memory";
    NotInitialized = hipErrorNotInitialized, "initialization error";
    Deinitialized = hipErrorDeinitialized, "driver shutting down";
    InvalidConfiguration = hipErrorInvalidConfiguration, "invalid configuration argument";
    InvalidPitchValue = hipErrorInvalidPitchValue, "invalid pitch argument";
    InvalidSymbol = hipErrorInvalidSymbol, "invalid device symbol";
    InvalidDevicePointer = hipErrorInvalidDevicePointer, "invalid device pointer";
    InvalidTexture = hipErrorInvalidTexture, "invalid texture reference";
    InvalidChannelDescriptor = hipErrorInvalidChannelDescriptor, "invalid channel descriptor";
    InvalidMemcpyDirection = hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy";
    InsufficientDriver = hipErrorInsufficientDriver, "the driver is too old";
    MissingConfiguration = hipErrorMissingConfiguration, "the launch was not configured";
    PriorLaunchFailure = hipErrorPriorLaunchFailure, "an earlier launch failed";
    InvalidDeviceFunction = hipErrorInvalidDeviceFunction, "invalid device function";
    NoDevice = hipErrorNoDevice, "no usable device is detected";
    InvalidDevice = hipErrorInvalidDevice, "invalid device ordinal";
    InvalidImage = hipErrorInvalidImage, "device kernel image is invalid";
    InvalidContext = hipErrorInvalidContext, "invalid device context";
    ContextAlreadyCurrent = hipErrorContextAlreadyCurrent, "the context is already current";
    AlreadyMapped = hipErrorAlreadyMapped, "resource already mapped";
    NotMapped = hipErrorNotMapped, "resource not mapped";
    MapFailed = hipErrorMapFailed, "mapping failed";
    UnmapFailed = hipErrorUnmapFailed, "unmapping failed";
    NoBinaryForGpu = hipErrorNoBinaryForGpu, "no kernel image is available for execution on the device";
    ECCNotCorrectable = hipErrorECCNotCorrectable, "uncorrectable ECC error";
    UnsupportedLimit = hipErrorUnsupportedLimit, "limit is not supported on this architecture";
    PeerAccessUnsupported = hipErrorPeerAccessUnsupported, "peer access is not supported";
    InvalidKernelFile = hipErrorInvalidKernelFile, "invalid kernel file";
    InvalidSource = hipErrorInvalidSource, "invalid kernel source";
    FileNotFound = hipErrorFileNotFound, "file not found";
    SharedObjectSymbolNotFound = hipErrorSharedObjectSymbolNotFound, "shared object symbol not found";
    SharedObjectInitFailed = hipErrorSharedObjectInitFailed, "shared object initialization failed";
    OperatingSystem = hipErrorOperatingSystem, "a call to the operating system failed";
    InvalidHandle = hipErrorInvalidHandle, "invalid resource handle";
    IllegalState = hipErrorIllegalState, "the operation is not allowed in the present state";
    NotFound = hipErrorNotFound, "named symbol not found";
    NotReady = hipErrorNotReady, "device not ready";
    IllegalAddress = hipErrorIllegalAddress, "an illegal memory access was encountered";
    LaunchOutOfResources = hipErrorLaunchOutOfResources, "too many resources requested for launch";
    LaunchTimeOut = hipErrorLaunchTimeOut, "the launch timed out";
    PeerAccessAlreadyEnabled = hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled";
    PeerAccessNotEnabled = hipErrorPeerAccessNotEnabled, "peer access has not been enabled";
    SetOnActiveProcess = hipErrorSetOnActiveProcess, "the setting cannot change while the device is in use";
    ContextIsDestroyed = hipErrorContextIsDestroyed, "the context is destroyed";
    Assert = hipErrorAssert, "device-side assert triggered";
    HostMemoryAlreadyRegistered = hipErrorHostMemoryAlreadyRegistered, "part of the range is already registered";
    HostMemoryNotRegistered = hipErrorHostMemoryNotRegistered, "the pointer is not that of a registered range";
    LaunchFailure = hipErrorLaunchFailure, "unspecified launch failure";
    CooperativeLaunchTooLarge = hipErrorCooperativeLaunchTooLarge, "too many blocks in a cooperative launch";
    NotPermitted = hipErrorNotPermitted, "operation not permitted";
    NotSupported = hipErrorNotSupported, "operation not supported";
    StreamCaptureUnsupported = hipErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing";
    StreamCaptureInvalidated = hipErrorStreamCaptureInvalidated, "an earlier error has spoilt the capture";
    StreamCaptureMerge = hipErrorStreamCaptureMerge, "the operation would merge two captures";
    StreamCaptureUnmatched = hipErrorStreamCaptureUnmatched, "the capture did not begin in this stream";
    StreamCaptureUnjoined = hipErrorStreamCaptureUnjoined, "a captured stream was not joined";
    StreamCaptureIsolation = hipErrorStreamCaptureIsolation, "a capture cannot depend on work outside it";
    StreamCaptureImplicit = hipErrorStreamCaptureImplicit, "the null stream would depend on a captured stream";
    CapturedEvent = hipErrorCapturedEvent, "the event was last recorded in a capture";
    StreamCaptureWrongThread = hipErrorStreamCaptureWrongThread, "the capture began in another thread";
    GraphExecUpdateFailure = hipErrorGraphExecUpdateFailure, "the graph differs too much for an update";
    Unknown = hipErrorUnknown, "unknown error";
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
