//! Turns squares of 64 × 64 bits over, so that their rows become their columns.

use crate::engine::kernel::Vector;
use crate::simd::enabled;

/// In each lane of each square, bit `c` of vector `r` changes places with bit `r` of vector `c`.
#[inline(never)]
pub(super) fn transpose<V: Vector>(squares: &mut [[V; 64]]) {
    let any = squares[0][0];
    // Hidden from the optimiser, as a browser builds a constant vector anew at every use.
    let [[a, b, c], [d, e, f]] = *std::hint::black_box(&const { [masks(8), masks(1)] });
    enabled!(any, {
        let by_bytes = [any.filled(a), any.filled(b), any.filled(c)];
        let by_bits = [any.filled(d), any.filled(e), any.filled(f)];
        for square in squares {
            for first in 0..8 {
                transpose_eight::<V, 8>(&mut square[first..], by_bytes);
            }
            for first in 0..8 {
                transpose_eight::<V, 1>(&mut square[8 * first..], by_bits);
            }
        }
    });
}

/// Every other run of one, two and four fields of `width` bits.
const fn masks(width: u32) -> [u64; 3] {
    const fn every_other(bits: u32) -> u64 {
        u64::MAX / ((1 << bits) + 1)
    }
    [every_other(width), every_other(2 * width), every_other(4 * width)]
}

/// Transposes 8 × 8 fields of `WIDTH` bits, in vectors that lie `WIDTH` apart. It is written out so that
/// the eight stay in registers.
#[inline(always)]
fn transpose_eight<V: Vector, const WIDTH: usize>(rows: &mut [V], masks: [V; 3]) {
    let rows = &mut rows[..7 * WIDTH + 1];
    swap_corners(rows, 0, 4 * WIDTH, masks[2]);
    swap_corners(rows, WIDTH, 4 * WIDTH, masks[2]);
    swap_corners(rows, 2 * WIDTH, 4 * WIDTH, masks[2]);
    swap_corners(rows, 3 * WIDTH, 4 * WIDTH, masks[2]);
    transpose_four::<V, WIDTH>(rows, masks);
    transpose_four::<V, WIDTH>(&mut rows[4 * WIDTH..], masks);
}

#[inline(always)]
fn transpose_four<V: Vector, const WIDTH: usize>(rows: &mut [V], masks: [V; 3]) {
    swap_corners(rows, 0, 2 * WIDTH, masks[1]);
    swap_corners(rows, WIDTH, 2 * WIDTH, masks[1]);
    swap_corners(rows, 0, WIDTH, masks[0]);
    swap_corners(rows, 2 * WIDTH, WIDTH, masks[0]);
}

/// Swaps the runs of `side` bits outside `mask` in one row with those inside it in the row `side` below.
#[inline(always)]
fn swap_corners<V: Vector>(rows: &mut [V], upper: usize, side: usize, mask: V) {
    let change = (rows[upper] >> side as u32 ^ rows[upper + side]) & mask;
    rows[upper] ^= change << side as u32;
    rows[upper + side] ^= change;
}
