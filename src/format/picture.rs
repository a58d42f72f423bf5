//! Rows of symbols.

use super::canvas::Canvas;
use super::draft::{Draft, Layout};
use super::reader::Reader;
use crate::Result;
use crate::pattern::{Cells, Point, Tree};
use crate::rule::Edges;

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<()> {
    let mut canvas = Canvas::new(Point::default(), text.len());
    let mut draft = Draft::new("Plaintext", Cells::Plane(Tree::default()), Layout::Coordinates);
    let (mut rows, mut cols) = (0, 0);
    for line in text.trim_ascii().lines().map(str::trim_ascii) {
        if let Some(comment) = line.strip_prefix('!') {
            draft.comment(comment);
            continue;
        }
        for (col, symbol) in line.char_indices() {
            match symbol {
                '.' => {}
                '0' => draft.edges = Edges::Wrap,
                'O' | '*' | '1' => canvas.add(rows, col as u64, 1, 1)?,
                _ => {
                    return Err(
                        reader.invalid(&line[col..], format!("\"{symbol}\" is not a cell."))
                    );
                }
            }
        }
        (rows, cols) = (rows + 1, cols.max(line.len()));
    }
    draft.layout = Layout::Rows(rows as i64, cols as i64);
    canvas.finish(&mut draft)?;
    reader.push(draft)
}
