//! Where the parts of an installed tree are.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use hipspv_target::Host;

const APT_GET: &str = "run this first: sudo apt-get update && sudo apt-get install";

pub struct Installation {
    root: PathBuf,
}

impl Installation {
    /// The tree that holds this program as `bin/hipcc`, whichever links led to it.
    pub fn around_this_program() -> Result<Self> {
        let program = env::current_exe().context("cannot find where hipcc is installed")?;
        let root = program.ancestors().nth(2).context("hipcc is not in a `bin` folder")?;
        Ok(Self { root: root.to_owned() })
    }

    /// Without the plugins or our producer, Clang would quietly carry on with something else.
    pub fn check_complete(&self) -> Result<()> {
        for tool in ["clang++", "opt", "clang-offload-bundler"].map(|name| self.llvm_tool(name)) {
            ensure!(tool.exists(), "{} is missing; {}", tool.display(), self.remedy_for_llvm());
        }
        let plugin = self.libraries().join("libLLVMHipSpvPasses.so");
        let parts = [plugin, self.clang_plugin(), self.tools().join("llvm-spirv")];
        for part in parts.into_iter().chain(self.translator()) {
            ensure!(part.exists(), "{} is missing; install hipspv again", part.display());
        }
        ensure!(
            !self.root.as_os_str().as_encoded_bytes().contains(&b':'),
            "programs could not find the runtime in {}; move it to a path without ':'",
            self.root.display()
        );
        // Clang would only say that a standard header is missing. Other systems may keep them
        // elsewhere.
        let exists = |path| Path::new(path).exists();
        ensure!(
            exists("/usr/include/c++") || !exists("/etc/debian_version"),
            "the C++ library and the linker are missing; {APT_GET} g++"
        );
        Ok(())
    }

    /// A tree either carries its LLVM or links to Debian's.
    fn remedy_for_llvm(&self) -> String {
        let target = self.tools().join("llvm").read_link().unwrap_or_default();
        match target.to_string_lossy().strip_prefix("/usr/lib/llvm-") {
            Some(major) => format!("{APT_GET} clang-{major} clang-tools-{major} llvm-{major}"),
            None => "install hipspv again".to_owned(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn driver(&self) -> PathBuf {
        self.root.join("bin/hipcc")
    }

    pub fn headers(&self) -> PathBuf {
        self.root.join("include")
    }

    pub fn libraries(&self) -> PathBuf {
        self.root.join("lib")
    }

    /// Those that programs for this processor link.
    pub fn libraries_for(&self, host: Host) -> Result<PathBuf> {
        if host == Host::X86_64 {
            return Ok(self.libraries());
        }
        let (name, folder) = (host.name(), self.tools().join(host.name()));
        ensure!(
            folder.exists(),
            "this tree has no runtime for {name}; install it with HIPSPV_TARGETS={name}"
        );
        Ok(folder)
    }

    pub fn plugin(&self) -> PathBuf {
        self.libraries().join("libhipspv.so")
    }

    pub fn clang_plugin(&self) -> PathBuf {
        self.libraries().join("libhipspv_clang.so")
    }

    /// Holds the programs that Clang must find before its own.
    pub fn tools(&self) -> PathBuf {
        self.root.join("libexec/hipspv")
    }

    /// Holds `omp.h` and `libomp.so`.
    pub fn openmp(&self) -> PathBuf {
        self.tools().join("openmp")
    }

    pub fn llvm_tool(&self, name: &str) -> PathBuf {
        self.tools().join("llvm/bin").join(name)
    }

    /// Where Clang really is.
    pub fn llvm_programs(&self) -> Result<PathBuf> {
        let folder = self.llvm_tool("");
        folder.canonicalize().with_context(|| format!("cannot find {}", folder.display()))
    }

    /// Clang's own headers and libraries, in a folder named for its major version.
    pub fn clang_resources(&self) -> Result<PathBuf> {
        Ok(self.clang_versions()?.join(self.llvm_version()?.to_string()))
    }

    fn clang_versions(&self) -> Result<PathBuf> {
        Ok(self.llvm_programs()?.with_file_name("lib/clang"))
    }

    pub fn llvm_version(&self) -> Result<u32> {
        let versions = self.clang_versions()?;
        let folders = fs::read_dir(&versions).into_iter().flatten().flatten();
        let major = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).max();
        major.with_context(|| format!("Clang's headers are not in {}", versions.display()))
    }

    /// Khronos's `llvm-spirv`, in a tree whose LLVM has no SPIR-V back end.
    pub fn translator(&self) -> Option<PathBuf> {
        Some(self.tools().join("translator")).filter(|link| link.symlink_metadata().is_ok())
    }
}
