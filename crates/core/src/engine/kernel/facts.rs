//! What a circuit asks about a cell. Most rules treat a neighbourhood the same however it is turned or
//! mirrored, and mostly go by its count. Asking that first takes a third of the gates that the cells would.

use super::{BATCH, Lines, Vector, adders::add};
use crate::simd::enabled;

/// One bit about each cell in a batch.
pub(super) type Wire<V> = [V; BATCH];

pub(super) const MOST: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Facts {
    /// Enough to tell all of Hensel's letters apart, and no more.
    Shape,
    /// The nine cells themselves.
    Cells,
}

impl Facts {
    pub fn count(self) -> usize {
        match self {
            Self::Shape => MOST,
            Self::Cells => 9,
        }
    }

    /// Works them out for the batch that starts at `first`. The last fact is asked first.
    #[inline(never)]
    pub fn find<V: Vector>(self, lines: Lines<V>, first: usize, wires: &mut [Wire<V>; MOST]) {
        let [left, centre, right] = lines;
        let rows = first..first + BATCH + 2;
        let (left, centre, right) = (&left[rows.clone()], &centre[rows.clone()], &right[rows]);
        enabled!(centre[0], {
            for row in 0..BATCH {
                let cell = centre[row + 1];
                let sides = [centre[row], right[row + 1], centre[row + 2], left[row + 1]];
                let corners = [left[row], right[row], right[row + 2], left[row + 2]];
                macro_rules! set {
                    ($($index:literal: $fact:expr),*) => {{ $(wires[$index][row] = $fact;)* }};
                }
                let ([n, e, s, w], [nw, ne, se, sw]) = (sides, corners);
                if let Self::Cells = self {
                    set!(0: cell, 1: nw, 2: ne, 3: se, 4: sw, 5: n, 6: e, 7: s, 8: w);
                    continue;
                }
                // Whether an odd number of live sides touch a live corner, and lie between two; and the
                // latter for corners.
                set!(
                    0: n & (nw | ne) ^ e & (ne | se) ^ s & (se | sw) ^ w & (sw | nw),
                    1: (n & nw ^ e & se) & ne ^ (s & se ^ w & nw) & sw,
                    4: (nw & w ^ ne & e) & n ^ (se & e ^ sw & w) & s
                );
                let (sides, corners) = (Four::new(sides), Four::new(corners));
                let upper = add(sides.twos, corners.twos, sides.ones & corners.ones);
                set!(
                    2: sides.is_bent, 3: corners.is_bent, 5: sides.ones, 6: sides.twos, 7: sides.all,
                    // The count, modulo 8, and the cell.
                    8: upper.ones, 9: sides.ones ^ corners.ones,
                    10: upper.twos ^ sides.all ^ corners.all, 11: cell
                );
            }
        });
    }
}

/// How many of four cells in a ring are alive.
struct Four<V> {
    ones: V,
    twos: V,
    all: V,
    /// Whether it is two that are not opposite.
    is_bent: V,
}

impl<V: Vector> Four<V> {
    #[inline(always)]
    fn new([a, b, c, d]: [V; 4]) -> Self {
        let is_bent = (a ^ c) & (b ^ d);
        Self {
            ones: (a ^ c) ^ (b ^ d),
            twos: is_bent ^ a & c ^ b & d,
            all: (a & c) & (b & d),
            is_bent,
        }
    }
}
