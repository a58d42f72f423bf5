//! The 16 × 16 squares at the bottom of the tree.
//!
//! Row `r` of a leaf is the 16-bit field `r / 4` of word `r % 4`. That order lets a few masks turn four
//! leaves into a line for the kernel.
//!
//! With more than two states, a leaf is a *stack*: a branch whose quarters are leaves, one for each bit
//! of the states, or a branch of two such stacks.

use super::byte_leaf::{self, BLOCK_LEVEL, Blocks};
use super::four_leaves::{self, FourLeaves};
use super::store::{Bits, EMPTY, Id, Store};
use crate::Automaton;

/// A square of level `n` has a side of `2^n`.
pub(super) const LEAF_LEVEL: u8 = 4;

/// The cells of a leaf: one [`Bits`] for each bit of the states.
pub(super) type Planes = [Bits; 8];

#[inline]
pub(super) fn row(bits: &Bits, row: usize) -> u16 {
    (bits[row % 4] >> (row / 4 * 16)) as u16
}

/// Replaces the cells of `mask` in a row.
pub(super) fn set_row(bits: &mut Bits, row: usize, mask: u16, cells: u16) {
    let change = (self::row(bits, row) ^ cells) & mask;
    bits[row % 4] ^= u64::from(change) << (row / 4 * 16);
}

/// Reads, makes and steps the leaves of one rule.
pub(super) struct Leaves {
    /// How many bits a state takes.
    pub depth: usize,
    /// The level of the squares whose quarters [`middle`](Self::middle) takes.
    pub lowest_branch: u8,
    /// Takes the place of the kernel, for an automaton without tables.
    bytes: Option<Box<Blocks>>,
    square: Box<dyn FourLeaves>,
}

impl Leaves {
    pub fn new(automaton: &Automaton) -> Self {
        let bytes = automaton.tables().is_none().then(|| Box::new(Blocks::new(automaton)));
        let lowest_branch = 1 + if bytes.is_some() { BLOCK_LEVEL } else { LEAF_LEVEL };
        let square = four_leaves::under(&automaton.tables().unwrap_or_default());
        Self { depth: automaton.depth(), lowest_branch, bytes, square }
    }

    /// Bit `bit` of the states in a leaf.
    #[inline(always)]
    pub fn plane(&self, store: &Store, leaf: Id, bit: usize) -> Bits {
        match self.bytes {
            Some(_) => byte_leaf::plane(store, leaf, bit),
            None => self.stacked(store, leaf, bit),
        }
    }

    #[inline(always)]
    fn stacked(&self, store: &Store, leaf: Id, bit: usize) -> Bits {
        store.bits(match self.depth {
            1 => leaf,
            2..=4 => store.quarters(leaf)[bit % 4],
            _ => store.quarters(store.quarters(leaf)[bit / 4 % 4])[bit % 4],
        })
    }

    /// The cells of a leaf that are not in state 0.
    pub fn occupied(&self, store: &Store, leaf: Id) -> Bits {
        (0..self.depth).fold([0; 4], |[a, b, c, d], bit| {
            let plane = self.plane(store, leaf, bit);
            [a | plane[0], b | plane[1], c | plane[2], d | plane[3]]
        })
    }

    pub fn make(&self, store: &mut Store, planes: &Planes) -> Id {
        if self.bytes.is_some() {
            return byte_leaf::make(store, &planes[..self.depth]);
        }
        let mut ids = [EMPTY; 8];
        for (id, plane) in ids.iter_mut().zip(&planes[..self.depth]) {
            *id = store.leaf(*plane);
        }
        if self.depth == 1 {
            return ids[0];
        }
        let low = store.branch([ids[0], ids[1], ids[2], ids[3]]);
        if self.depth <= 4 {
            return low;
        }
        let high = store.branch([ids[4], ids[5], ids[6], ids[7]]);
        store.branch([low, high, EMPTY, EMPTY])
    }

    /// The leaf in the middle of four, after at most eight generations.
    pub fn middle(&mut self, store: &mut Store, quarters: [Id; 4], generations: u32) -> Id {
        if let Some(blocks) = &mut self.bytes {
            return blocks.middle(store, quarters, generations);
        }
        let [nw, ne, sw, se] = quarters;
        for bit in 0..self.depth {
            let planes = [
                self.stacked(store, nw, bit),
                self.stacked(store, ne, bit),
                self.stacked(store, sw, bit),
                self.stacked(store, se, bit),
            ];
            self.square.set(bit, &planes);
        }
        self.square.step(generations);
        if self.depth == 1 {
            return store.leaf(self.square.middle(0));
        }
        let mut planes = Planes::default();
        for (bit, plane) in planes[..self.depth].iter_mut().enumerate() {
            *plane = self.square.middle(bit);
        }
        self.make(store, &planes)
    }
}
