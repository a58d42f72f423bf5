//! Rows of cells as bits: column `c` is bit `c % 64` of word `c / 64`.

/// The bits of a row's last word that are among its `cols` columns.
pub(super) fn last_word_mask(cols: usize) -> u64 {
    u64::MAX >> (cols.wrapping_neg() % 64)
}

#[inline(always)]
pub(super) fn count_ones(row: &[u64]) -> u32 {
    let (fours, rest) = row.as_chunks::<4>();
    let mut count = 0;
    for [a, b, c, d] in fours {
        count += a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
    }
    for word in rest {
        count += word.count_ones();
    }
    count
}

/// Adds the cells of `more` to `row`.
#[inline]
pub(super) fn merge(row: &mut [u64], more: &[u64]) {
    row.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

/// Each bit of the index, as a byte.
static SPREAD: [u64; 256] = {
    let (mut table, mut index) = ([0; 256], 1);
    while index < 256 {
        table[index] = table[index >> 1] << 8 | index as u64 & 1;
        index += 1;
    }
    table
};

/// Gives each bit a byte.
#[inline(always)]
pub(super) fn spread_byte(bits: u8) -> u64 {
    SPREAD[usize::from(bits)]
}
