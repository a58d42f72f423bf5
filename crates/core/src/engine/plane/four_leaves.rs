//! Steps the 32 × 32 square of four leaves.
//!
//! Vector `i` of the kernel's line holds rows `i`, `i + 8`, `i + 16` and `i + 24`. Wrong cells creep in
//! from the sides of each row, one a generation, and so never reach the middle 16 × 16 in eight.

use super::store::Bits;
use crate::engine::kernel::Layers;
use crate::rule::Rule;
use crate::simd::{enabled, widest};
use fearless_simd::{Bytes, Simd, SimdBase, u32x4, u64x2};

/// The low 16 cells of every 32.
const WEST: u64 = 0x0000_ffff_0000_ffff;

pub(super) trait FourLeaves: Send + Sync {
    /// Sets one bit of the states.
    fn set(&mut self, bit: usize, quarters: &[Bits; 4]);

    /// Steps at most eight generations.
    fn step(&mut self, generations: u32);

    /// One bit of the states in the middle.
    fn middle(&self, bit: usize) -> Bits;
}

pub(super) fn under(rule: &Rule) -> Box<dyn FourLeaves> {
    widest!(simd => {
        let mut layers = Layers::new(rule, u64x2::splat(simd, 0));
        layers.resize_shifted(8);
        Box::new(layers) as Box<dyn FourLeaves>
    })
}

impl<S: Simd> FourLeaves for Layers<u64x2<S>> {
    fn set(&mut self, bit: usize, [nw, ne, sw, se]: &[Bits; 4]) {
        let (start, simd) = (self.start_of(bit), self.zero.simd);
        let layer = &mut self.now[start..][..9];
        enabled!(simd, {
            for word in 0..4 {
                let west = u64x2::load_array(simd, [nw[word], sw[word]]);
                let east = u64x2::load_array(simd, [ne[word], se[word]]);
                layer[word + 1] = west & WEST | east << 16 & !WEST;
                layer[word + 5] = west >> 16 & WEST | east & !WEST;
            }
        });
    }

    fn step(&mut self, generations: u32) {
        enabled!(self.zero, {
            self.find_live();
            self.step_batch(
                generations,
                #[inline(always)]
                |line| {
                    line[0] = line[8].bitcast::<u32x4<S>>().rotate_elements_right::<1>().bitcast();
                    line[9] = line[1].bitcast::<u32x4<S>>().rotate_elements_left::<1>().bitcast();
                },
            );
        });
    }

    fn middle(&self, bit: usize) -> Bits {
        let (layer, mut bits) = (&self.now[self.start_of(bit)..][..9], [0; 4]);
        enabled!(self.zero, {
            for (word, bits) in bits.iter_mut().enumerate() {
                let rows = layer[word + 1] >> 8 & WEST | layer[word + 5] << 8 & !WEST;
                *bits = rows[0] >> 32 | rows[1] << 32;
            }
        });
        bits
    }
}
