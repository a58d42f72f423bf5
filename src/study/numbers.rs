//! Large numbers as people read them.

/// "1,103".
pub(super) fn grouped(number: impl Into<u128>) -> String {
    with_commas(number.into())
}

/// Apart from the generic function, so that the wasm holds it once.
fn with_commas(number: u128) -> String {
    let mut digits = number.to_string();
    for end in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(end, ',');
    }
    digits
}

/// "1 cell", "1,103 cells".
pub(super) fn amount(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
