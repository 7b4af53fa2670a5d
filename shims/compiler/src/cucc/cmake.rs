//! The lines of nvcc's verbose output from which CMake learns about a toolkit.

use std::path::Path;

use crate::installation::Installation;
use crate::words::{joined, shell_line};

fn quoted(option: &str, path: &Path) -> String {
    shell_line(joined(option, path), &[])
}

/// For `-v`. The last line names the program that links a target which has no C++ sources.
pub fn toolkit(installation: &Installation, architecture: u32) -> String {
    let root = installation.root().display();
    let headers = quoted("-I", &installation.headers());
    let libraries = quoted("-L", &installation.libraries());
    let linker = quoted("", &installation.driver());
    format!(
        "#$ TOP={root}\n#$ NVVMIR_LIBRARY_DIR={root}/nvvm/libdevice\n#$ INCLUDES={headers}\n\
         #$ LIBRARIES={libraries}\n#$ DEVICE=-arch compute_{architecture}\n{linker} {libraries}\n"
    )
}

/// For `-Xcompiler -v`: what CMake is to add when the C++ compiler links our objects.
///
/// Projects count on a static runtime, and ours needs a search path. CMake keeps only the folders
/// and the libraries of this line, but it passes on a library that starts with a dash as options.
pub fn host_link(installation: &Installation) -> String {
    let folder = installation.libraries();
    let search_path = format!("-l-Xlinker -rpath -Xlinker {}", quoted("", &folder));
    shell_line("ld", &[joined("-L", &folder), "-lhipspv_runtime".into(), search_path.into()])
}
