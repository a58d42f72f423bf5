//! Rules that count neighbours, with bitwise adders. Each row is summed once and used three times.

use super::{Columns, Vector, every};

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
struct Sum {
    ones: Vector,
    twos: Vector,
}

#[inline(always)]
fn add(a: Vector, b: Vector, c: Vector) -> Sum {
    let odd = a ^ b;
    Sum { ones: odd ^ c, twos: a & b | odd & c }
}

/// A row, with how many are alive beside each cell, and how many with the cell itself.
#[derive(Clone, Copy)]
struct Row {
    cells: Vector,
    beside: Sum,
    across: Sum,
}

impl Row {
    #[inline(always)]
    fn new(west: Vector, cells: Vector, east: Vector) -> Self {
        let (left, right) = (cells << 1 | west >> 63, cells >> 1 | east << 63);
        let beside = Sum { ones: left ^ right, twos: left & right };
        Self { cells, beside, across: add(left, right, cells) }
    }
}

/// Walks down a column two rows at a time, so that the sums stay in registers.
#[inline(always)]
fn walk(columns: Columns, next: &mut [Vector], rule: impl Fn(Sum, [Row; 2], Sum) -> [Vector; 2]) {
    let next = next.as_chunks_mut::<2>().0;
    let count = next.len();
    let west = &columns.west.as_chunks::<2>().0[..=count];
    let centre = &columns.centre.as_chunks::<2>().0[..=count];
    let east = &columns.east.as_chunks::<2>().0[..=count];
    let mut above = Row::new(west[0][0], centre[0][0], east[0][0]).across;
    let mut first = Row::new(west[0][1], centre[0][1], east[0][1]);
    for (((next, west), centre), east) in
        next.iter_mut().zip(&west[1..]).zip(&centre[1..]).zip(&east[1..])
    {
        let second = Row::new(west[0], centre[0], east[0]);
        let below = Row::new(west[1], centre[1], east[1]);
        *next = rule(above, [first, second], below.across);
        (above, first) = (second.across, below);
    }
}

#[inline(never)]
pub(super) fn step_life(columns: Columns, next: &mut [Vector]) {
    walk(
        columns,
        next,
        #[inline(always)]
        |above, [first, second], below| {
            // Both rows need the sum of the two.
            let (a, b) = (first.across, second.across);
            let (ones, twos) = (a.ones ^ b.ones, add(a.twos, b.twos, a.ones & b.ones));
            [life(first.cells, ones, twos, above), life(second.cells, ones, twos, below)]
        },
    );
}

/// Life, where the 3 × 3 block holds `ones + 2 * twos + rest`. A cell lives if that is 3, or 4 with the
/// cell itself: so if half of it, rounded up, is 2, and it is odd or the cell is alive.
#[inline(always)]
fn life(cell: Vector, ones: Vector, twos: Sum, rest: Sum) -> Vector {
    let rounded = ones | rest.ones;
    let half_is_two = ((rounded | rest.twos) ^ twos.twos) & !(rounded ^ rest.twos ^ twos.ones);
    half_is_two & (ones ^ rest.ones | cell)
}

#[inline(never)]
pub(super) fn step_counts(polynomial: &Polynomial, columns: Columns, next: &mut [Vector]) {
    walk(
        columns,
        next,
        #[inline(always)]
        |above, [first, second], below| {
            [
                polynomial.at(first.cells, count(above, first.beside, second.across)),
                polynomial.at(second.cells, count(first.across, second.beside, below)),
            ]
        },
    );
}

/// The four bits of a sum of three, lowest first.
#[inline(always)]
fn count(a: Sum, b: Sum, c: Sum) -> [Vector; 4] {
    let (low, high) = (add(a.ones, b.ones, c.ones), add(a.twos, b.twos, c.twos));
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, high.twos ^ carry, high.twos & carry]
}

/// A rule as a polynomial, modulo 2, in the cell and the four bits of its count. That takes no branch
/// and two operations a term.
pub(in crate::engine) struct Polynomial {
    /// Term `n` multiplies the count's bits that are set in `n`: alone, and with the cell.
    terms: [[Vector; 2]; 9],
}

impl Polynomial {
    pub fn new(birth: u16, survival: u16) -> Self {
        let mut terms = [[Vector::ZERO; 2]; 9];
        for (term, coefficients) in terms.iter_mut().enumerate() {
            for count in (0..=term).filter(|count| count & !term == 0) {
                coefficients[0] ^= every(u32::from(birth) >> count);
                coefficients[1] ^= every(u32::from(birth ^ survival) >> count);
            }
        }
        Self { terms }
    }

    #[inline(always)]
    fn at(&self, cell: Vector, [ones, twos, fours, eights]: [Vector; 4]) -> Vector {
        let low = self.pair(0, cell, ones) ^ twos & self.pair(2, cell, ones);
        let high = self.pair(4, cell, ones) ^ twos & self.pair(6, cell, ones);
        low ^ fours & high ^ eights & self.term(8, cell)
    }

    #[inline(always)]
    fn pair(&self, first: usize, cell: Vector, ones: Vector) -> Vector {
        self.term(first, cell) ^ ones & self.term(first + 1, cell)
    }

    #[inline(always)]
    fn term(&self, index: usize, cell: Vector) -> Vector {
        self.terms[index][0] ^ cell & self.terms[index][1]
    }
}
