//! A rule compiled to bitwise operations, which step a vector of cells at a time. Both engines use it,
//! at every width.
//!
//! The kernel sees three *lines* of vectors side by side. A cell's neighbours are the same bit of the
//! eight vectors around its own, so the bits of a vector never meet. A line may run across the board or
//! down it, as every rule is the same with rows and columns swapped. The kernel knows nothing of edges:
//! its caller supplies the vectors all around those that are stepped.

mod adders;
mod circuit;
mod facts;
mod generations;
mod layers;
mod vector;

pub(super) use layers::Layers;
pub(super) use vector::{BATCH, Vector};

use crate::rule::{Neighbourhood, Rule};
use adders::Polynomial;
use circuit::Circuit;
use vector::Lines;

/// Decides which cells are born or survive.
enum Kernel<V> {
    Life,
    /// Any rule that depends only on how many of the eight neighbours are alive.
    Counts(Polynomial),
    /// Any rule at all.
    Circuit(Circuit<V>),
}

impl<V: Vector> Kernel<V> {
    fn new(rule: &Rule, zero: V) -> Self {
        match rule.counts().filter(|_| rule.neighbourhood() == Neighbourhood::Moore) {
            Some((0b1000, 0b1100)) => Self::Life,
            Some((birth, survival)) => Self::Counts(Polynomial::new(birth, survival)),
            None => Self::Circuit(Circuit::new(rule, zero)),
        }
    }

    /// Fills `next`, whose length is a multiple of [`BATCH`], with the cells that are born or survive.
    #[inline(always)]
    fn step(&mut self, lines: Lines<V>, next: &mut [V]) {
        match self {
            Self::Life => adders::step_life::<V, false>(lines, next),
            Self::Counts(polynomial) => adders::step_counts(polynomial, lines, next),
            Self::Circuit(circuit) => circuit.step(lines, next),
        }
    }

    /// The same for one line, in which the neighbours to either side are the next bits of the lane.
    /// `spare` is twice as long as the line.
    #[inline(always)]
    fn step_shifted(&mut self, line: &[V], spare: &mut [V], next: &mut [V]) {
        if let Self::Life = self {
            return adders::step_life::<V, true>([line; 3], next);
        }
        let (west, east) = spare.split_at_mut(line.len());
        for ((west, east), &cells) in west.iter_mut().zip(&mut *east).zip(line) {
            (*west, *east) = (cells << 1, cells >> 1);
        }
        self.step([west, line, east], next);
    }
}
