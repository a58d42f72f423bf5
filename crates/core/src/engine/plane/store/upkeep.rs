//! Making room in a full store: it doubles until it is large enough or reaches its cap, and then
//! collects garbage.
//!
//! Both end by building the index anew, and both go in small pieces so that they can stop at a
//! deadline. Meanwhile the squares that are kept can be read, but none can be added.

use super::{
    BRANCH, BYTES_PER_SLOT, EMPTY, FREE, ID_MASK, Id, MARKED, Phase, RESULTS, Store, UNKNOWN,
};
use crate::{Deadline, memory};

/// How many slots are dealt with between looks at the deadline.
const PIECE: usize = 1 << 12;

/// Whether there is memory for that many more slots.
fn can_allocate(slots: usize) -> bool {
    // The new index is twice the size of the old, and may not fit where that was.
    memory::is_free(1, slots * (BYTES_PER_SLOT + 2 * size_of::<u32>()))
}

impl Store {
    /// Whether more room can be had without a collection.
    pub fn can_grow(&self) -> bool {
        self.limit < self.capacity
    }

    /// Whether so little is free that it would be collecting all the time.
    pub fn is_crowded(&self) -> bool {
        self.used > self.capacity / 8 * 7
    }

    /// Starts to grow, or else to free what cannot be reached from `root` and `pinned`. A large store that
    /// has lasted for several `steps` is mostly full of their garbage, and would gain nothing by growing.
    pub fn make_room(&mut self, root: Id, pinned: &[Id], steps: u64) {
        self.upkeep.roots.clear();
        let is_enough = steps >= 4 && self.limit >= self.capacity / 8;
        if !is_enough
            && self.can_grow()
            && !can_allocate(self.capacity.min(2 * self.limit) - self.limit)
        {
            self.capacity = self.limit;
        }
        if !is_enough && self.can_grow() {
            self.limit = self.capacity.min(2 * self.limit);
            // The old index goes first, so that its memory can be used again.
            self.index = Vec::new();
            self.index.reserve_exact(2 * self.limit);
            self.upkeep.phase = Phase::Clearing;
        } else {
            self.upkeep.roots.push(root);
            self.upkeep.roots.extend_from_slice(pinned);
            self.start_marking(true);
        }
    }

    /// Frees at once all that `root` does not need, results included.
    pub fn collect_all_but(&mut self, root: Id) {
        self.upkeep.roots = vec![root];
        self.start_marking(false);
        self.finish_upkeep(Deadline::NEVER);
    }

    /// Goes on with what `make_room` started, if anything, and says whether that is finished.
    pub fn finish_upkeep(&mut self, deadline: Deadline) -> bool {
        loop {
            match self.upkeep.phase {
                Phase::Idle => return true,
                Phase::Marking => self.mark_some(),
                Phase::Clearing => self.clear_some(),
                Phase::Indexing(first) => self.index_some(first),
            }
            if self.upkeep.phase != Phase::Idle && deadline.passed() {
                return false;
            }
        }
    }

    fn start_marking(&mut self, keeps_results: bool) {
        self.kinds.iter_mut().for_each(|kind| *kind &= !MARKED);
        self.used = 0;
        self.upkeep.unvisited.clone_from(&self.upkeep.roots);
        self.upkeep.keeps_results = keeps_results;
        self.upkeep.phase = Phase::Marking;
    }

    fn mark_some(&mut self) {
        let words = if self.upkeep.keeps_results { RESULTS.end } else { RESULTS.start };
        for _ in 0..PIECE {
            let Some(id) = self.upkeep.unvisited.pop() else {
                self.index.clear();
                self.upkeep.phase = Phase::Clearing;
                return;
            };
            let kind = self.kinds[id as usize];
            if id == EMPTY || kind & MARKED != 0 {
                continue;
            }
            self.kinds[id as usize] |= MARKED;
            self.used += 1;
            if self.upkeep.keeps_results && self.used > self.capacity / 4 * 3 {
                return self.start_marking(false);
            }
            if kind == BRANCH {
                let slot = *self.words(id);
                self.upkeep.unvisited.extend(slot[..words].iter().map(|word| word & ID_MASK));
            }
        }
    }

    fn clear_some(&mut self) {
        self.index.resize((self.index.len() + 16 * PIECE).min(2 * self.limit), 0);
        if self.index.len() == 2 * self.limit {
            self.upkeep.phase = Phase::Indexing(1);
        }
    }

    fn index_some(&mut self, first: usize) {
        let collects = !self.upkeep.roots.is_empty();
        let end = (first + PIECE).min(self.kinds.len());
        let mut entries = Vec::with_capacity(end - first);
        for id in first..end {
            if collects && self.kinds[id] & MARKED == 0 {
                self.kinds[id] = FREE;
            }
            let kind = self.kinds[id] & !MARKED;
            if kind == FREE {
                continue;
            }
            if collects && kind == BRANCH && !self.upkeep.keeps_results {
                self.forget_lost_results(id as Id);
            }
            let (place, tag) = self.locate(self.bits(id as Id), kind);
            entries.push((place, tag | id as Id));
        }
        // Brings all the places into the cache at once.
        std::hint::black_box(entries.iter().fold(0, |any, &(place, _)| any | self.index[place]));
        for (mut place, entry) in entries {
            while self.index[place] != 0 {
                place = self.place_after(place);
            }
            self.index[place] = entry;
        }
        self.upkeep.phase = if end < self.kinds.len() { Phase::Indexing(end) } else { Phase::Idle };
        if collects {
            self.first_free = 1;
        }
    }

    fn forget_lost_results(&mut self, branch: Id) {
        for word in RESULTS {
            let result = self.words(branch)[word] & ID_MASK;
            if result != EMPTY && self.kinds[result as usize] & MARKED == 0 {
                self.words_mut(branch)[word] = UNKNOWN;
            }
        }
    }
}
