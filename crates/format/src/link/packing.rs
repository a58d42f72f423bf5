//! Bytes as letters and digits, compressed and checked.
//!
//! The packed bytes are a number (twice the body's length, plus 1 if the body is deflated), the body,
//! and the CRC-32 of both. Each 8 of them become 11 base-62 digits, lowest first.

use super::bytes::{Bytes, push_number, word_of};
use super::refusals::{cut_short, damaged, too_long};
use crc32fast::hash as crc32;
use lifelab_core::{Result, limits};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The value of each digit, and `u8::MAX` for any other byte.
static VALUES: [u8; 256] = {
    let (mut values, mut value) = ([u8::MAX; 256], 0);
    while value < DIGITS.len() {
        values[DIGITS[value] as usize] = value as u8;
        value += 1;
    }
    values
};
/// How many digits hold 0 to 8 bytes.
const WIDTHS: [usize; 9] = [0, 2, 3, 5, 6, 7, 9, 10, 11];

/// `bytes` as letters and digits, which [`unpack`] refuses if any is lost or changed.
pub fn pack(bytes: &[u8]) -> Result<String> {
    if bytes.len() > limits::LINK_BYTES {
        return Err(too_long());
    }
    let deflated = deflate(bytes).filter(|deflated| deflated.len() < bytes.len());
    let (body, is_deflated) = (deflated.as_deref().unwrap_or(bytes), deflated.is_some());
    let mut packed = Vec::new();
    push_number(&mut packed, 2 * body.len() as u64 + u64::from(is_deflated));
    packed.extend_from_slice(body);
    packed.extend_from_slice(&crc32(&packed).to_le_bytes());

    let mut text = Vec::with_capacity(packed.len() / 8 * 11 + 11);
    for group in packed.chunks(8) {
        let (mut number, mut digits, mut at) = (word_of(group), [0; 11], 0);
        while at < digits.len() {
            (digits[at], number, at) = (DIGITS[(number % 62) as usize], number / 62, at + 1);
        }
        text.extend_from_slice(&digits[..WIDTHS[group.len()]]);
    }
    Ok(String::from_utf8(text).unwrap_or_default())
}

/// Megabytes of cells take seconds at the higher levels. A soup takes long at any, and gains little.
fn deflate(bytes: &[u8]) -> Option<Vec<u8>> {
    const SAMPLE: usize = 1 << 16;
    let is_soup = || {
        let middle = &bytes[bytes.len() / 2..][..SAMPLE / 2];
        compress_to_vec(middle, 1).len() > middle.len() / 2
    };
    match bytes.len() / SAMPLE {
        0 => Some(compress_to_vec(bytes, 9)),
        1..8 => Some(compress_to_vec(bytes, 2)),
        _ => (!is_soup()).then(|| compress_to_vec(bytes, 1)),
    }
}

/// The bytes that [`pack`] was given. Line breaks in the text, and punctuation after it, do no harm.
pub fn unpack(text: &str) -> Result<Vec<u8>> {
    let (mut digits, mut count) = (vec![0; text.len()], 0);
    for &symbol in text.as_bytes() {
        match VALUES[usize::from(symbol)] {
            u8::MAX if symbol.is_ascii_whitespace() => {}
            u8::MAX => break,
            digit => (digits[count], count) = (digit, count + 1),
        }
    }
    digits.truncate(count);
    // The shortest whole text is 5 bytes. Its first group is read alone, for the length.
    let first = digits.get(..11).unwrap_or(&digits);
    let start = decode(first).filter(|start| start.len() >= 5).ok_or_else(cut_short)?;
    let mut header = Bytes(&start);
    let number = header.number().map_err(|_| cut_short())?;
    let header_bytes = start.len() - header.0.len();
    let total = (number / 2).min(1 << 28) as usize + header_bytes + 4;
    let digits = digits.get(..total / 8 * 11 + WIDTHS[total % 8]).ok_or_else(cut_short)?;

    let refusal = if first.len() < 11 { cut_short } else { damaged };
    let packed = decode(digits).ok_or_else(refusal)?;
    let (checked, crc) = packed.split_at(total - 4);
    if crc != crc32(checked).to_le_bytes() {
        return Err(refusal());
    }
    let body = &checked[header_bytes..];
    if number % 2 == 0 {
        return if body.len() > limits::LINK_BYTES { Err(too_long()) } else { Ok(body.to_vec()) };
    }
    decompress_to_vec_with_limit(body, limits::LINK_BYTES).map_err(|fault| match fault.status {
        TINFLStatus::HasMoreOutput => too_long(),
        _ => damaged(),
    })
}

fn decode(digits: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for group in digits.chunks(11) {
        let count = group.len() * 3 / 4;
        // Ten digits can't overflow.
        let (mut number, mut at) = (0_u64, group.len());
        while at > 1 {
            at -= 1;
            number = 62 * number + u64::from(group[at]);
        }
        let number = number.checked_mul(62)?.checked_add(group[0].into())?;
        if WIDTHS[count] != group.len() || count < 8 && number >> (8 * count) != 0 {
            return None;
        }
        bytes.extend_from_slice(&number.to_le_bytes()[..count]);
    }
    Some(bytes)
}
