//! Puts our plugin in the place of chipStar's, and puts chipStar's back.
//!
//! chipStar's is kept beside it under a second name. Every change is one link or rename, so that
//! after an interruption there is a whole plugin in place, and chipStar's still exists.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::check::try_plugin;
use crate::installation::Installation;

/// In the order in which Clang looks.
const PLACES: [&str; 2] = ["lib/libLLVMHipSpvPasses.so", "lib/llvm/libLLVMHipSpvPasses.so"];

/// Every version of our plugin has this, in its message about the wrong LLVM.
const SIGNATURE: &[u8] = b"this libhipspv.so was built for LLVM";

pub fn add_plugin(installation: &Installation, chipstar: &Path) -> Result<()> {
    let opt = llvm_programs(chipstar)?.join("opt");
    try_plugin(installation, &opt).context(
        "chipStar's LLVM cannot load this plugin, so nothing was changed; \
         use a hipspv built for that LLVM",
    )?;
    let slot = Slot::lock(chipstar)?;
    slot.fill(&installation.plugin())
        .with_context(|| format!("cannot replace {}", slot.plugin.display()))?;
    Ok(writeln!(io::stdout(), "{} is now hipspv's plugin", slot.plugin.display())?)
}

pub fn remove_plugin(chipstar: &Path) -> Result<()> {
    let slot = Slot::lock(chipstar)?;
    slot.restore().with_context(|| format!("cannot restore {}", slot.plugin.display()))?;
    Ok(writeln!(io::stdout(), "{} is chipStar's plugin", slot.plugin.display())?)
}

/// The folder of the LLVM that chipStar was built with.
fn llvm_programs(chipstar: &Path) -> Result<PathBuf> {
    let path = chipstar.join("share/.hipInfo");
    let settings = fs::read_to_string(&path).with_context(|| {
        format!(
            "{} is no chipStar installation: cannot read {}",
            chipstar.display(),
            path.display()
        )
    })?;
    let folder = settings.lines().find_map(|line| line.strip_prefix("HIP_CLANG_PATH="));
    Ok(folder.with_context(|| format!("{} has no HIP_CLANG_PATH", path.display()))?.trim().into())
}

/// Where Clang finds an installation's plugin.
struct Slot {
    plugin: PathBuf,
    original: PathBuf,
    partial: PathBuf,
    _lock: File,
}

impl Slot {
    fn lock(chipstar: &Path) -> Result<Self> {
        let mut places = PLACES.iter().map(|place| chipstar.join(place));
        let plugin = places.find(|plugin| plugin.exists()).with_context(|| {
            format!("{} is no chipStar installation: it has no {}", chipstar.display(), PLACES[1])
        })?;
        let lock = File::open(chipstar).and_then(|folder| folder.lock().map(|()| folder));
        Ok(Self {
            original: plugin.with_extension("so.chipstar"),
            partial: plugin.with_extension("so.partial"),
            plugin,
            _lock: lock.with_context(|| format!("cannot lock {}", chipstar.display()))?,
        })
    }

    fn holds_ours(&self) -> io::Result<bool> {
        Ok(fs::read(&self.plugin)?.windows(SIGNATURE.len()).any(|bytes| bytes == SIGNATURE))
    }

    fn fill(&self, ours: &Path) -> Result<()> {
        if !self.holds_ours()? {
            // One that was kept before is this same file, or chipStar has been installed over it.
            remove_if_present(&self.original)?;
            fs::hard_link(&self.plugin, &self.original)?;
        }
        fs::copy(ours, &self.partial)?;
        File::open(&self.partial)?.sync_all()?;
        Ok(fs::rename(&self.partial, &self.plugin)?)
    }

    fn restore(&self) -> Result<()> {
        if self.holds_ours()? {
            ensure!(self.original.exists(), "{} is missing", self.original.display());
            fs::rename(&self.original, &self.plugin)?;
        }
        remove_if_present(&self.original)?;
        Ok(remove_if_present(&self.partial)?)
    }
}

fn remove_if_present(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
