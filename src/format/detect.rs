//! Chooses the reader for a text.

use super::reader::Reader;
use super::{literal, picture, rle};
use crate::{Error, Result};

pub(super) fn read(reader: &mut Reader) -> Result<()> {
    let text = reader.text;
    if text.trim_ascii().is_empty() {
        return Err(Error::invalid("The input is empty."));
    }
    let mut lines = text.lines().map(str::trim_ascii);
    if let Some(line) = lines.find(|line| rle::is_header(line) || rle::is_runs(line)) {
        return rle::read(reader, text, line);
    }
    if text.contains("[[") || text.trim_ascii().ends_with([']', ')']) {
        return literal::read(reader, text);
    }
    picture::read(reader, text)
}
