//! Sharing between processes. Programs call these only if the device's attributes allow it.

use super::{Status, entry};
use crate::error::Code;

macro_rules! unsupported {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> Status {
            entry(|| Err(Code::NotSupported.because(concat!(stringify!($name), " is not supported"))))
        }
    )*};
}

unsupported!(
    hipIpcGetMemHandle hipIpcOpenMemHandle hipIpcCloseMemHandle hipIpcGetEventHandle
    hipIpcOpenEventHandle hipMemPoolExportToShareableHandle hipMemPoolImportFromShareableHandle
    hipMemPoolExportPointer hipMemPoolImportPointer
);
