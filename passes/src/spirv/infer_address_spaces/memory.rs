//! The pointers that memory may hold, whatever the order of the accesses.
//!
//! A private or shared variable whose type has pointers is followed field by field, until it
//! *escapes*: its address is mixed with another's, or lost. All other memory, and all integers that
//! are not followed, count as one store. That holds global addresses, since the host may put them
//! there, and shared or private ones only if the program is seen to *expose* one.

use hipspv_llvm::Instruction;

use super::origin::{CELL_BYTES, CELLS, Kinds, Origin, Place};
use crate::{Map, Set};

/// An instruction, in one instance of its function.
pub type Site = (usize, Instruction);

struct Object {
    cells: [Origin; CELLS],
    has_escaped: bool,
    readers: Set<Site>,
}

#[derive(Default)]
pub struct Memory {
    objects: Vec<Object>,
    /// The instruction being looked at, which takes the blame for what is exposed.
    pub current: Option<Instruction>,
    pub exposed: Map<Kinds, Option<Instruction>>,
    /// Objects whose readers must look again.
    changed: Set<u32>,
}

impl Memory {
    pub fn add_object(&mut self, kinds: Kinds, contents: Kinds) -> Origin {
        let place = Some(Place::start_of(self.objects.len() as u32));
        let cells = [contents.into(); CELLS];
        self.objects.push(Object { cells, has_escaped: false, readers: Set::default() });
        Origin { kinds, place }
    }

    pub fn take_stale_readers(&mut self) -> Option<Vec<Site>> {
        let object = self.changed.pop()?;
        Some(self.objects[object as usize].readers.iter().copied().collect())
    }

    /// Spells out [`Kinds::UNFOLLOWED`], once everything has been seen.
    pub fn resolve(&self, kinds: Kinds) -> Kinds {
        if !kinds.has(Kinds::UNFOLLOWED) {
            return kinds;
        }
        let known = kinds.without(Kinds::UNFOLLOWED) | Kinds::GLOBAL;
        self.exposed.keys().fold(known, |all, &kind| all | kind)
    }

    /// A value that may be either.
    pub fn join(&mut self, first: Origin, second: Origin) -> Origin {
        let place = match (first.place, second.place) {
            (Some(one), Some(other)) if one.object == other.object => Some(one.or(other)),
            _ if !first.kinds.is_address() => second.place,
            _ if !second.kinds.is_address() => first.place,
            _ => {
                self.escape(first);
                self.escape(second);
                None
            }
        };
        Origin { kinds: first.kinds | second.kinds, place }
    }

    /// The value goes where it is not followed.
    pub fn expose(&mut self, value: Origin) {
        self.note_exposed(value.kinds);
        self.escape(value);
    }

    fn note_exposed(&mut self, kinds: Kinds) {
        for kind in [Kinds::PRIVATE, Kinds::LOCAL, Kinds::FOREIGN] {
            if kinds.has(kind) {
                self.exposed.entry(kind).or_insert(self.current);
            }
        }
    }

    /// What the pointer points to may be read and written unseen.
    pub fn escape(&mut self, pointer: Origin) {
        let mut pending: Vec<Place> = pointer.place.into_iter().collect();
        while let Some(place) = pending.pop() {
            let object = &mut self.objects[place.object as usize];
            if !std::mem::replace(&mut object.has_escaped, true) {
                self.changed.insert(place.object);
                for cell in object.cells {
                    self.note_exposed(cell.kinds);
                    pending.extend(cell.place);
                }
            }
        }
    }

    fn followed(&self, pointer: Origin) -> Option<Place> {
        pointer.place.filter(|place| !self.objects[place.object as usize].has_escaped)
    }

    /// Reads a pointer or a 64-bit integer.
    pub fn read_word(&mut self, reader: Site, pointer: Origin) -> Origin {
        if !pointer.kinds.is_address() {
            return Origin::default();
        }
        let Some(place) = self.followed(pointer).filter(|place| place.starts_cell()) else {
            self.read_bytes(reader, pointer, CELL_BYTES);
            return Kinds::UNFOLLOWED.into();
        };
        let cells = self.read(reader, place, CELL_BYTES);
        cells.into_iter().fold(Origin::default(), |all, cell| self.join(all, cell))
    }

    /// Reads anything else.
    pub fn read_bytes(&mut self, reader: Site, pointer: Origin, bytes: u64) {
        if let Some(place) = self.followed(pointer) {
            self.read(reader, place, bytes).into_iter().for_each(|cell| self.expose(cell));
        }
    }

    fn read(&mut self, reader: Site, place: Place, bytes: u64) -> Vec<Origin> {
        let object = &mut self.objects[place.object as usize];
        object.readers.insert(reader);
        place.cells(bytes).map(|cell| object.cells[cell]).collect()
    }

    pub fn write_word(&mut self, pointer: Origin, value: Origin) {
        match self.followed(pointer).filter(|place| place.starts_cell()) {
            Some(place) => self.write(place, CELL_BYTES, value),
            None if pointer.kinds.is_address() => {
                self.expose(value);
                self.write_bytes(pointer, CELL_BYTES, Kinds::UNFOLLOWED);
            }
            None => {}
        }
    }

    pub fn write_bytes(&mut self, pointer: Origin, bytes: u64, kinds: Kinds) {
        if let Some(place) = self.followed(pointer) {
            self.write(place, bytes, kinds.into());
        }
    }

    fn write(&mut self, place: Place, bytes: u64, value: Origin) {
        for cell in place.cells(bytes) {
            let old = self.objects[place.object as usize].cells[cell];
            let new = self.join(old, value);
            let object = &mut self.objects[place.object as usize];
            object.cells[cell] = new;
            // The join may have made this very object escape.
            if object.has_escaped {
                self.expose(new);
            } else if new != old {
                self.changed.insert(place.object);
            }
        }
    }

    pub fn copy(&mut self, site: Site, to: Origin, from: Origin, bytes: Option<u64>) {
        if to.place.is_none() && from.place.is_none() {
            return;
        }
        let Some(bytes) = bytes.filter(|bytes| bytes.is_multiple_of(CELL_BYTES)) else {
            self.read_bytes(site, from, bytes.unwrap_or(u64::MAX));
            return self.write_bytes(to, bytes.unwrap_or(u64::MAX), Kinds::UNFOLLOWED);
        };
        for offset in (0..bytes).step_by(CELL_BYTES as usize).take(CELLS) {
            let word = self.read_word(site, from.moved(offset, 0));
            self.write_word(to.moved(offset, 0), word);
        }
    }
}
