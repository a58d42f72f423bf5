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
fn walk(columns: Columns, next: &mut [Vector], rule: impl Fn(Sum, Row, Sum) -> Vector) {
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
        next[0] = rule(above, first, second.across);
        let below = Row::new(west[1], centre[1], east[1]);
        next[1] = rule(first.across, second, below.across);
        (above, first) = (second.across, below);
    }
}

#[inline(never)]
pub(super) fn step_life(columns: Columns, next: &mut [Vector]) {
    walk(
        columns,
        next,
        #[inline(always)]
        |above, row, below| {
            let low = add(above.ones, below.ones, row.beside.ones);
            // The count is 2 or 3 where exactly one of the four twos is set.
            let odd = above.twos ^ below.twos ^ row.beside.twos ^ low.twos;
            let one_side = (above.twos | below.twos) ^ (row.beside.twos | low.twos);
            odd & one_side & (low.ones | row.cells)
        },
    );
}

#[inline(never)]
pub(super) fn step_counts(polynomial: &Polynomial, columns: Columns, next: &mut [Vector]) {
    walk(
        columns,
        next,
        #[inline(always)]
        |above, row, below| {
            let low = add(above.ones, below.ones, row.beside.ones);
            let high = add(above.twos, below.twos, row.beside.twos);
            let carry = low.twos & high.ones;
            let count = [low.ones, low.twos ^ high.ones, high.twos ^ carry, high.twos & carry];
            polynomial.at(row.cells, count)
        },
    );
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
