//! Chooses the widest vectors that the processor has, so that one build serves every machine.

use fearless_simd::Level;
use std::cell::Cell;

thread_local! {
    static CHOSEN: Cell<Option<Level>> = const { Cell::new(None) };
}

pub(crate) fn level() -> Level {
    CHOSEN.get().filter(|_| cfg!(target_arch = "x86_64")).unwrap_or_else(Level::new)
}

/// For tests: does `work` once with each width of vector that this processor has. An engine keeps the
/// width that it started with.
pub fn with_each_width(mut work: impl FnMut()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    for level in levels.into_iter().flatten() {
        CHOSEN.set(Some(level));
        work();
    }
    CHOSEN.set(None);
}

/// Evaluates the expression with the token of those vectors. What it calls must be `inline(always)`.
macro_rules! widest {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $work)
    };
}

/// The same with the instructions of a vector that is at hand.
macro_rules! enabled {
    ($vector:expr, $work:expr) => {
        fearless_simd::Simd::vectorize(
            fearless_simd::ExtractToken::token(&$vector),
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use {enabled, widest};
