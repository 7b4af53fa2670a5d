//! Gives a program's NVTX ranges to the profile. NVTX is all in its headers, which load the library
//! that the environment names, and let that fill their tables of functions.

use super::Text;
use crate::core::handles::Handle;
use crate::core::profile::{self, Kind, Span, Track, this_thread};
use crate::core::runtime::stream;
use crate::sync::lock;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::os::unix::ffi::OsStringExt;
use std::sync::{Arc, Mutex};

/// The domain of the functions that take none.
const DEFAULT_DOMAIN: Handle = 0;

// NVTX's numbers: of the table of callbacks, and of the modules of functions.
const CALLBACKS: u32 = 1;
const CORE: u32 = 1;
const RUNTIME: u32 = 4;
const DOMAINS: u32 = 5;

#[used]
#[unsafe(link_section = ".init_array")]
static START: extern "C" fn() = start;

extern "C" fn start() {
    if profile::start()
        && let Some(path) = crate::tree::this_library()
        && let Ok(path) = CString::new(path.into_os_string().into_vec())
    {
        // SAFETY: both strings are terminated. A tool that the user has named stays.
        unsafe { libc::setenv(c"NVTX_INJECTION64_PATH".as_ptr(), path.as_ptr(), 0) };
    }
}

#[repr(C)]
struct Callbacks {
    size: usize,
    table: extern "C" fn(module: u32, slots: &mut *const *mut *const (), count: &mut u32) -> i32,
}

#[unsafe(no_mangle)]
extern "C" fn InitializeInjectionNvtx2(
    export: extern "C" fn(u32) -> Option<&'static Callbacks>,
) -> i32 {
    let Some(callbacks) = profile::get().and_then(|_| export(CALLBACKS)) else { return 0 };
    macro_rules! fill {
        ($module:ident: $($number:literal => $function:expr),*) => {
            let (mut slots, mut count) = (std::ptr::null(), 0);
            (callbacks.table)($module, &mut slots, &mut count);
            for (number, function) in [$(($number, $function as *const ())),*] {
                if number < count as usize {
                    // SAFETY: NVTX has a slot under that number, for a function of that type.
                    unsafe { **slots.add(number) = function };
                }
            }
        };
    }
    fill!(CORE: 1 => mark::<Event>, 2 => mark::<Text>, 3 => mark::<Wide>, 4 => begin::<Event>,
        5 => begin::<Text>, 6 => begin::<Wide>, 7 => end, 8 => push::<Event>, 9 => push::<Text>,
        10 => push::<Wide>, 11 => pop, 14 => name_thread::<Text>, 15 => name_thread::<Wide>);
    fill!(RUNTIME: 3 => name_stream::<Text>, 4 => name_stream::<Wide>);
    fill!(DOMAINS: 1 => mark_in, 2 => begin_in, 3 => end_in, 4 => push_in::<Event>, 5 => pop_in,
        10 => register_in::<Text>, 11 => register_in::<Wide>, 12 => register::<Text>, 13 => register::<Wide>);
    1
}

struct Open {
    name: Arc<str>,
    track: Track,
    start: i64,
}

struct State {
    /// The texts of domains and of registered strings, whose handles count from one.
    texts: Vec<Arc<str>>,
    handles: BTreeMap<Arc<str>, Handle>,
    pushed: BTreeMap<(Track, Handle), Vec<Open>>,
    begun: BTreeMap<u64, Open>,
    last_id: u64,
}

static STATE: Mutex<State> = Mutex::new(State {
    texts: Vec::new(),
    handles: BTreeMap::new(),
    pushed: BTreeMap::new(),
    begun: BTreeMap::new(),
    last_id: 0,
});

trait Message {
    fn text(self) -> String;
}

#[repr(transparent)]
struct Wide(*const libc::wchar_t);

#[repr(C)]
struct Attributes {
    /// The version, the colour and the payload.
    _unused: [u32; 8],
    message_type: i32,
    message: usize,
}

#[repr(transparent)]
struct Event(Option<&'static Attributes>);

impl Message for Text {
    fn text(self) -> String {
        self.name().unwrap_or_default()
    }
}

impl Message for Wide {
    fn text(self) -> String {
        // SAFETY: NVTX's contract: it is null or terminated.
        let unit = |index| unsafe { self.0.as_ref().map_or(0, |_| *self.0.add(index)) };
        let units = (0..).map(unit).take_while(|&unit| unit != 0);
        units.map(|it| char::from_u32(it as u32).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

impl Message for Event {
    fn text(self) -> String {
        match self.0.map(|it| (it.message_type, it.message)) {
            Some((1, narrow)) => Text(narrow as _).text(),
            Some((2, wide)) => Wide(wide as _).text(),
            Some((3, handle)) => registered(handle).as_deref().unwrap_or_default().into(),
            _ => String::new(),
        }
    }
}

fn registered(handle: Handle) -> Option<Arc<str>> {
    lock(&STATE).texts.get(handle.checked_sub(1)?).cloned()
}

fn open(domain: Handle, message: impl Message) -> Open {
    let prefix = registered(domain).map(|it| format!("{it}: ")).unwrap_or_default();
    let start = profile::get().map_or(0, |it| it.now());
    Open { name: (prefix + &message.text()).into(), track: this_thread(), start }
}

fn close(kind: Kind, range: Option<Open>) {
    if let Some((profile, Open { name, track, start })) = profile::get().zip(range) {
        profile.add(Span { kind, name, track, start, end: profile.now() });
    }
}

extern "C" fn register<M: Message>(message: M) -> Handle {
    let text: Arc<str> = message.text().into();
    let State { texts, handles, .. } = &mut *lock(&STATE);
    *handles.entry(text.clone()).or_insert_with(|| {
        texts.push(text);
        texts.len()
    })
}

extern "C" fn register_in<M: Message>(_domain: Handle, message: M) -> Handle {
    register(message)
}

extern "C" fn mark<M: Message>(message: M) {
    close(Kind::Mark, Some(open(DEFAULT_DOMAIN, message)));
}

extern "C" fn mark_in(domain: Handle, event: Event) {
    close(Kind::Mark, Some(open(domain, event)));
}

fn keep(range: Open) -> u64 {
    let State { begun, last_id, .. } = &mut *lock(&STATE);
    *last_id += 1;
    begun.insert(*last_id, range);
    *last_id
}

extern "C" fn begin<M: Message>(message: M) -> u64 {
    keep(open(DEFAULT_DOMAIN, message))
}

extern "C" fn begin_in(domain: Handle, event: Event) -> u64 {
    keep(open(domain, event))
}

extern "C" fn end(id: u64) {
    close(Kind::FreeRange, lock(&STATE).begun.remove(&id));
}

extern "C" fn end_in(_domain: Handle, id: u64) {
    end(id);
}

extern "C" fn push<M: Message>(message: M) -> i32 {
    push_in(DEFAULT_DOMAIN, message)
}

/// Gives the range's depth, as `pop_in` does.
extern "C" fn push_in<M: Message>(domain: Handle, message: M) -> i32 {
    let range = open(domain, message);
    let mut state = lock(&STATE);
    let stack = state.pushed.entry((range.track, domain)).or_default();
    stack.push(range);
    stack.len() as i32 - 1
}

extern "C" fn pop() -> i32 {
    pop_in(DEFAULT_DOMAIN)
}

extern "C" fn pop_in(domain: Handle) -> i32 {
    let mut state = lock(&STATE);
    let stack = state.pushed.entry((this_thread(), domain)).or_default();
    let depth = stack.len() as i32 - 1;
    // Each domain has a stack of its own, so two domains' ranges need not nest.
    close(if domain == DEFAULT_DOMAIN { Kind::Range } else { Kind::FreeRange }, stack.pop());
    depth
}

extern "C" fn name_thread<M: Message>(thread: libc::pid_t, name: M) {
    profile::get().inspect(|it| it.name(Track::Thread(thread), name.text()));
}

extern "C" fn name_stream<M: Message>(handle: Handle, name: M) {
    if let Some((profile, stream)) = profile::get().zip(stream(handle).ok()) {
        profile.name(Track::Stream { device: stream.device.index, id: stream.id }, name.text());
    }
}
