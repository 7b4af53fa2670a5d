//! Writes a trace in Chrome's format, which Perfetto opens, and prints the time of each kernel.

use super::{Kind, Profile, Record, Span, Track};
use crate::error::report;
use crate::sync::lock;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write as _;
use std::fs::Permissions;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Above any thread's number.
const FIRST_STREAM_NUMBER: usize = 1 << 23;

pub fn all(profile: &Profile) {
    let record = lock(&profile.record);
    let names: BTreeMap<&str, String> =
        record.kernels.keys().map(|it| (&**it, crate::names::demangled(it))).collect();
    let path = profile.path.display();
    let mut message = match replace(&profile.path, |file| trace(file, profile, &record, &names)) {
        Ok(()) if record.dropped == 0 => format!("the trace is in {path}"),
        Ok(()) => format!("the trace is in {path}, without its last {} spans", record.dropped),
        Err(error) => format!("cannot write the trace to {path}: {error}"),
    };
    let mut kernels: Vec<_> = record.kernels.iter().collect();
    kernels.sort_by_key(|(_, (_, time))| -time);
    let total: i64 = kernels.iter().map(|(_, (_, time))| time).sum();
    message += "\n share   total ms  launches    mean us  kernel";
    for (symbol, &(launches, time)) in kernels {
        let (share, time) = (100.0 * time as f64 / total.max(1) as f64, time as f64);
        let (whole, mean, name) = (time / 1e6, time / 1e3 / launches as f64, &names[&**symbol]);
        let _ = write!(message, "\n{share:5.1}% {whole:10.3} {launches:9} {mean:10.1}  {name}");
    }
    report(message);
}

/// An earlier file stays until the new one is whole. A pipe or a device is simply written.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let buffered = |file: &std::fs::File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        return buffered(&std::fs::File::create(path)?);
    }
    let folder = path.parent().unwrap_or(path);
    let partial =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    buffered(partial.as_file())?;
    partial.persist(path).map(drop).map_err(|it| it.error)
}

fn trace(
    file: &mut dyn Write,
    profile: &Profile,
    record: &Record,
    kernels: &BTreeMap<&str, String>,
) -> io::Result<()> {
    let mut separator = "{\"traceEvents\":[\n";
    let mut emit = |mut event: Value| {
        event["pid"] = profile.process.into();
        write!(file, "{}{event}", std::mem::replace(&mut separator, ",\n"))
    };
    let program = std::env::args_os().next().unwrap_or_default();
    emit(json!({"ph": "M", "name": "process_name", "args": {"name": program.to_string_lossy()}}))?;

    let mut numbers: BTreeMap<Track, usize> = BTreeMap::new();
    let mut streams = 0;
    for (id, &Span { kind, ref name, track, start, end }) in record.spans.iter().enumerate() {
        if let Entry::Vacant(entry) = numbers.entry(track) {
            let (number, plain) = match track {
                Track::Thread(thread) => (thread as usize, "thread".to_owned()),
                Track::Stream { device, .. } => {
                    streams += 1;
                    (FIRST_STREAM_NUMBER + streams, format!("device {device}, stream {streams}"))
                }
            };
            let name = record.names.get(&track).unwrap_or(&plain);
            emit(json!({"ph": "M", "name": "thread_name", "tid": number, "args": {"name": name}}))?;
            entry.insert(number);
        }
        let offset = match track {
            Track::Stream { device, .. } => record.offsets.get(&device).copied().unwrap_or(0),
            Track::Thread(_) => 0,
        };
        let (category, name) = match kind {
            Kind::Call => ("api", &**name),
            Kind::Compilation => ("compilation", &**name),
            Kind::Kernel => ("kernel", kernels[&**name].as_str()),
            Kind::Copy => ("copy", &**name),
            Kind::Range | Kind::FreeRange | Kind::Mark => ("nvtx", &**name),
        };
        let at = |phase: &str, time: i64| {
            let microseconds = (time + offset) as f64 / 1e3;
            json!({"ph": phase, "cat": category, "name": name, "tid": numbers[&track], "ts": microseconds})
        };
        let with = |mut event: Value, key: &str, value: Value| {
            event[key] = value;
            event
        };
        match kind {
            Kind::Mark => emit(at("i", start))?,
            Kind::FreeRange => {
                emit(with(at("b", start), "id", id.into()))?;
                emit(with(at("e", end), "id", id.into()))?;
            }
            _ => emit(with(at("X", start), "dur", ((end - start) as f64 / 1e3).into()))?,
        }
    }
    writeln!(file, "\n]}}")
}
