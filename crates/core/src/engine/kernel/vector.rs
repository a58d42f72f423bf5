//! The cells that the kernel steps at once.

use fearless_simd::{Simd, SimdInt, u64x2, u64x4, u64x8};

/// Two, four or eight lanes of 64 cells. Its type also says which instructions the processor has.
pub trait Vector: SimdInt<Self::Instructions, Element = u64> {
    type Instructions: Simd;

    /// A vector of the same type with `word` in every lane.
    #[inline(always)]
    fn filled(self, word: u64) -> Self {
        Self::splat(self.token(), word)
    }

    /// Takes the bits of `other` where `mask` is set.
    #[inline(always)]
    fn except(self, mask: Self, other: Self) -> Self {
        self ^ mask & (self ^ other)
    }
}

impl<S: Simd> Vector for u64x2<S> {
    type Instructions = S;
}

impl<S: Simd> Vector for u64x4<S> {
    type Instructions = S;
}

impl<S: Simd> Vector for u64x8<S> {
    type Instructions = S;
}

/// The kernel steps a multiple of this many vectors.
pub const BATCH: usize = 8;

/// A line of live cells between its neighbours. Each has one vector more, at both ends, than is stepped.
pub type Lines<'a, V> = [&'a [V]; 3];
