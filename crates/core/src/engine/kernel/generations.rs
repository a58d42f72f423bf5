//! The dying states of a Generations rule, as a binary counter in the layers after the first.

use super::Vector;
use crate::rule::Rule;
use crate::simd::enabled;

pub(super) struct Generations<V> {
    /// Each bit of the last state, in every cell.
    last_state: Vec<V>,
}

impl<V: Vector> Generations<V> {
    /// `None` for a rule with two states.
    pub fn new(rule: &Rule, depth: usize, zero: V) -> Option<Self> {
        let last = u64::from(rule.states()) - 1;
        let every = |bit: usize| zero.filled((last >> bit & 1).wrapping_neg());
        (last > 1).then(|| Self { last_state: (0..depth).map(every).collect() })
    }

    /// Fills the live layer from the others.
    #[inline(never)]
    pub fn find_live(&self, layers: &mut [V]) {
        enabled!(self.last_state[0], {
            let length = layers.len() / (self.last_state.len() + 1);
            let (live, bits) = layers.split_at_mut(length);
            for (index, live) in live.iter_mut().enumerate() {
                *live = bits[index];
                for bit in 1..self.last_state.len() {
                    *live &= !bits[bit * length + index];
                }
            }
        });
    }

    /// Completes `next`, whose live layer holds what the kernel made of the live layer of `now`.
    #[inline(never)]
    pub fn age(&self, now: &[V], next: &mut [V]) {
        enabled!(self.last_state[0], {
            let length = now.len() / (self.last_state.len() + 1);
            let ((live, bits), (next_live, next_bits)) =
                (now.split_at(length), next.split_at_mut(length));
            for (index, (&live, next_live)) in live.iter().zip(next_live).enumerate() {
                let (mut occupied, mut not_last) = (live.filled(0), live.filled(0));
                for (bit, &last) in self.last_state.iter().enumerate() {
                    occupied |= bits[bit * length + index];
                    not_last |= bits[bit * length + index] ^ last;
                }
                let dying = occupied & !live;
                *next_live &= !dying;
                // A cell that is born, starts to die or is dying goes up one state.
                let mut carry = dying | (live ^ *next_live);
                for bit in 0..self.last_state.len() {
                    let old = bits[bit * length + index];
                    next_bits[bit * length + index] = (old ^ carry) & not_last;
                    carry &= old;
                }
            }
        });
    }
}
