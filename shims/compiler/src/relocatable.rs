//! Finds the device code that `-fgpu-rdc` left in a link's objects and static libraries.
//!
//! Clang links the objects' if it is told to, and only from version 22 looks in a library.

use std::collections::HashSet;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectKind, ObjectSection, ReadCache, ReadRef};
use tempfile::TempDir;

use crate::link_inputs::LinkInputs;

/// Names the folder of the libraries' modules, for the device link.
pub const MODULE_FOLDER: &str = "HIPSPV_INTERNAL_LIBRARY_MODULES";
const SECTION_PREFIX: &str = "__CLANG_OFFLOAD_BUNDLE__hip-spirv64";

#[derive(Default)]
pub struct DeviceCode {
    pub in_objects: bool,
    /// Those that have any.
    pub libraries: Vec<PathBuf>,
    /// Of the libraries' members, without those that the link already has.
    modules: Vec<Vec<u8>>,
}

impl DeviceCode {
    /// A file that cannot be read is left for the linker to report.
    pub fn find(inputs: &LinkInputs) -> Self {
        let mut found = Self::default();
        let mut seen = HashSet::new();
        for path in inputs.files() {
            let Some(file) = open(&path) else { continue };
            if let Ok(archive) = ArchiveFile::parse(&file) {
                let modules = modules_of_members(&path, &file, &archive);
                if !modules.is_empty() {
                    found.libraries.push(path);
                    found.modules.extend(modules);
                }
            } else if let Some(module) = module_of(&file) {
                found.in_objects = true;
                seen.insert(module);
            }
        }
        // Makefiles name a library twice, or an object that is in a library too.
        found.modules.retain(|module| seen.insert(module.clone()));
        found
    }

    /// A folder for [`MODULE_FOLDER`] to name, which lasts until it is dropped.
    pub fn write_modules(&self) -> Result<Option<TempDir>> {
        if self.libraries.is_empty() {
            return Ok(None);
        }
        let failed = "cannot unpack the device code of a static library";
        let folder = TempDir::new().context(failed)?;
        for (number, module) in self.modules.iter().enumerate() {
            fs::write(module_path(folder.path(), number), module).context(failed)?;
        }
        Ok(Some(folder))
    }
}

/// What [`DeviceCode::write_modules`] wrote, in the `hipcc` that started this one.
pub fn inherited_modules() -> Option<Vec<PathBuf>> {
    let folder = env::var_os(MODULE_FOLDER)?;
    let files = (0..).map(|number| module_path(folder.as_ref(), number));
    Some(files.take_while(|file| file.exists()).collect())
}

fn module_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("library-member-{number}.bc"))
}

/// Reads only what is asked for, since a library may be large. Opening a pipe could block.
fn open(path: &Path) -> Option<ReadCache<File>> {
    path.is_file().then(|| File::open(path).ok().map(ReadCache::new))?
}

fn modules_of_members<'a>(
    path: &Path,
    file: &'a ReadCache<File>,
    archive: &ArchiveFile<'a, &'a ReadCache<File>>,
) -> Vec<Vec<u8>> {
    let members = archive.members().map_while(Result::ok);
    let modules = members.filter_map(|member| {
        if member.is_thin() {
            module_of(&open(&path.parent()?.join(str::from_utf8(member.name()).ok()?))?)
        } else {
            let (offset, size) = member.file_range();
            module_of(file.range(offset, size))
        }
    });
    modules.collect()
}

fn module_of<'a>(data: impl ReadRef<'a>) -> Option<Vec<u8>> {
    let object =
        object::File::parse(data).ok().filter(|file| file.kind() == ObjectKind::Relocatable)?;
    let mut sections = object.sections();
    let section =
        sections.find(|each| each.name().is_ok_and(|name| name.starts_with(SECTION_PREFIX)))?;
    Some(section.data().ok()?.to_vec())
}
