//! Squares of cells, each stored once, with what is remembered about them.
//!
//! A slot is 32 bytes, so it never straddles a cache line. It is a leaf's cells, or a branch:
//!
//! | Words | Hold |
//! |---|---|
//! | 0 to 3 | the quarters NW, NE, SW, SE |
//! | 4 | the result of the longest step that the square allows |
//! | 5, 6 | the results of the latest shorter steps, by parity, so that steps of many sizes can mix |
//! | 7 | the population, once counted |
//!
//! An id takes 24 bits. The spare byte holds a result's step, and in the index a tag from the hash, so a
//! look-up seldom reads any slot but the one it wants. Slots lie in chunks and never move.

mod upkeep;

use std::hint::select_unpredictable;
use wide::bytemuck::{cast_mut, cast_ref};

pub(super) type Id = u32;
/// The empty square of every size.
pub(super) const EMPTY: Id = 0;
/// 16 × 16 cells, one bit each.
pub(super) type Bits = [u64; 4];

/// A branch's quarters as two pairs, the north and the south. To write them singly and read them in
/// pairs would stall the processor.
pub(super) type Halves = [u64; 2];

#[inline(always)]
pub(super) fn pair(west: Id, east: Id) -> u64 {
    u64::from(west) | u64::from(east) << 32
}

/// A number for each square that a walk has met, so that it meets no square twice.
pub(super) type Seen = rustc_hash::FxHashMap<Id, u128>;

const ID_MASK: u32 = (1 << 24) - 1;
/// A result that is not remembered, whatever the step. It names no square but the empty one.
const UNKNOWN: u32 = !ID_MASK;
const CHUNK: usize = 1024;
/// A slot, its kind in a vector that may be half spare, and two places in the index.
const BYTES_PER_SLOT: usize = 32 + 2 + 2 * 4;
/// The index has as many places again, which is more than is ever added between looks at `is_full`.
const FIRST_LIMIT: usize = 2048;

const RESULTS: std::ops::Range<usize> = 4..7;
const POPULATION: usize = 7;

// What a slot holds. `MARKED` is added during a collection.
const FREE: u8 = 0;
const LEAF: u8 = 1;
const BRANCH: u8 = 2;
const MARKED: u8 = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot(Bits);

/// Which result of a branch.
#[derive(Clone, Copy)]
pub(super) struct Memo {
    word: usize,
    tag: u32,
}

impl Memo {
    /// That of the longest step that it allows.
    pub const LONGEST: Self = Self { word: RESULTS.start, tag: 0 };

    /// That of `2^step` generations, which is shorter.
    #[inline(always)]
    pub fn shorter(step: u8) -> Self {
        Self { word: RESULTS.start + 1 + usize::from(step % 2), tag: u32::from(step + 1) << 24 }
    }
}

#[inline(always)]
pub(super) fn is_id(result: u32) -> bool {
    result <= ID_MASK
}

#[derive(Default)]
struct Upkeep {
    phase: Phase,
    /// What a collection must keep. It is empty while the store grows.
    roots: Vec<Id>,
    unvisited: Vec<Id>,
    /// Whether the results of what is kept are kept too.
    keeps_results: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Marking,
    Clearing,
    /// The slots from this id on are still to be freed or indexed.
    Indexing(usize),
}

pub(super) struct Store {
    chunks: Vec<Box<[Slot; CHUNK]>>,
    kinds: Vec<u8>,
    /// Open addressing with linear probing, at most about half full. 0 is a free place.
    index: Vec<u32>,
    /// No slot before this one is free.
    first_free: usize,
    used: usize,
    /// How many slots may be used before the next upkeep, and how many at most.
    limit: usize,
    capacity: usize,
    upkeep: Upkeep,
}

impl Store {
    pub fn new(bytes: usize) -> Self {
        let mut store = Self {
            chunks: Vec::new(),
            kinds: Vec::new(),
            index: vec![0; 2 * FIRST_LIMIT],
            first_free: 1,
            used: 0,
            limit: FIRST_LIMIT,
            capacity: (bytes / BYTES_PER_SLOT).clamp(FIRST_LIMIT, ID_MASK as usize - FIRST_LIMIT),
            upkeep: Upkeep::default(),
        };
        store.add_chunk();
        store
    }

    /// Whether [`make_room`](Self::make_room) is due. A few hundred more squares still fit.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.used >= self.limit
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        let &[nw, ne, sw, se, ..] = self.words(branch);
        [nw, ne, sw, se]
    }

    #[inline(always)]
    pub fn bits(&self, leaf: Id) -> Bits {
        self.slot(leaf).0
    }

    /// The branch with these [`Halves`].
    #[inline(never)]
    pub fn join(&mut self, north: u64, south: u64) -> Id {
        if north | south == 0 {
            return EMPTY;
        }
        self.intern([north, south, UNKNOWN.into(), 0], BRANCH, |other| {
            other[0] == north && other[1] == south
        })
    }

    /// The branch with these quarters.
    #[inline(always)]
    pub fn branch(&mut self, [nw, ne, sw, se]: [Id; 4]) -> Id {
        self.join(pair(nw, ne), pair(sw, se))
    }

    /// The branch with these halves if it is in the first place that it may be, and otherwise another.
    /// It never jumps on what it reads, so the processor can wait for the memory of several at once.
    #[inline(always)]
    pub fn guess(&self, [north, south]: Halves) -> Id {
        let (place, tag) = self.locate([north, south, 0, 0], BRANCH);
        let first = self.index[place] ^ tag;
        select_unpredictable(first <= ID_MASK, first, EMPTY)
    }

    /// A branch's halves, and the result of its longest step, which is [no id](is_id) if it is not
    /// remembered. This never jumps either.
    #[inline(always)]
    pub fn peek(&self, branch: Id) -> (Halves, u32) {
        let [north, south, result, _] = self.slot(branch).0;
        ([north, south], result as u32)
    }

    /// The leaf with these cells.
    #[inline(never)]
    pub fn leaf(&mut self, bits: Bits) -> Id {
        let [a, b, c, d] = bits;
        if a | b | c | d == 0 {
            return EMPTY;
        }
        self.intern(bits, LEAF, |other| {
            (other[0] ^ a) | (other[1] ^ b) | (other[2] ^ c) | (other[3] ^ d) == 0
        })
    }

    #[inline(always)]
    pub fn recall(&self, branch: Id, memo: Memo) -> Option<Id> {
        Some(self.words(branch)[memo.word] ^ memo.tag).filter(|&result| is_id(result))
    }

    #[inline(always)]
    pub fn remember(&mut self, branch: Id, memo: Memo, result: Id) {
        self.words_mut(branch)[memo.word] = memo.tag | result;
    }

    /// A branch's population, or 0 until it is set.
    pub fn population(&mut self, branch: Id) -> &mut u32 {
        &mut self.words_mut(branch)[POPULATION]
    }

    /// The same, for reading.
    pub fn known_population(&self, branch: Id) -> u32 {
        self.words(branch)[POPULATION]
    }

    #[inline(always)]
    fn words(&self, branch: Id) -> &[u32; 8] {
        cast_ref(&self.slot(branch).0)
    }

    #[inline(always)]
    fn words_mut(&mut self, branch: Id) -> &mut [u32; 8] {
        cast_mut(&mut self.slot_mut(branch).0)
    }

    #[inline(always)]
    fn slot(&self, id: Id) -> &Slot {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline(always)]
    fn slot_mut(&mut self, id: Id) -> &mut Slot {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline(always)]
    fn intern(&mut self, slot: Bits, kind: u8, is_same: impl Fn(Bits) -> bool) -> Id {
        let (first, tag) = self.locate(slot, kind);
        let mut place = first;
        let id = loop {
            let entry = self.index[place];
            if entry == 0 {
                let id = self.allocate(kind);
                self.slot_mut(id).0 = slot;
                break id;
            }
            if is_id(entry ^ tag) && is_same(self.bits(entry ^ tag)) {
                break entry ^ tag;
            }
            place = self.place_after(place);
        };
        if place != first || self.index[first] == 0 {
            // What was wanted last comes first, where `guess` looks. No gap lies between the two places.
            self.index[place] = self.index[first];
            self.index[first] = tag | id;
        }
        id
    }

    /// Where in the index to start looking for a slot, and its tag. The tag tells the kinds apart.
    #[inline(always)]
    fn locate(&self, [a, b, c, d]: Bits, kind: u8) -> (usize, u32) {
        let mut hash = mix(a, b);
        if kind == LEAF {
            hash = mix(hash ^ hash >> 32, mix(c, d).rotate_left(32));
        }
        let place = ((hash >> 32) * self.index.len() as u64) >> 32;
        (place as usize, hash as u32 & 0xfe00_0000 | u32::from(kind == LEAF) << 24)
    }

    #[inline(always)]
    fn place_after(&self, place: usize) -> usize {
        if place + 1 == self.index.len() { 0 } else { place + 1 }
    }

    #[inline(always)]
    fn allocate(&mut self, kind: u8) -> Id {
        loop {
            let id = self.first_free;
            match self.kinds.get_mut(id) {
                None => self.add_chunk(),
                Some(found) => {
                    self.first_free += 1;
                    if *found == FREE {
                        *found = kind;
                        self.used += 1;
                        return id as Id;
                    }
                }
            }
        }
    }

    #[cold]
    fn add_chunk(&mut self) {
        self.chunks.push(Box::new([Slot::default(); CHUNK]));
        self.kinds.resize(self.chunks.len() * CHUNK, FREE);
    }
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    (a.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ b).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
