//! Nested lists and NumPy printouts.

use super::canvas::Canvas;
use super::draft::{Draft, Layout};
use super::reader::Reader;
use crate::Result;
use crate::pattern::{Cells, Point, Tree};
use crate::rule::Edges;

pub(super) fn read<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<()> {
    let mut canvas = Canvas::new(Point::default(), text.len());
    let (mut rows, mut cols) = (0, 0);
    for (row, _) in text.split('[').filter_map(|part| part.split_once(']')) {
        let mut col = 0;
        for value in row.split([',', ' ', '\n']).filter(|value| !value.is_empty()) {
            match value {
                "0" | "0." | "0.0" | "False" => {}
                "1" | "1." | "1.0" | "True" => canvas.add(rows, col, 1, 1)?,
                _ => {
                    return Err(reader.invalid(
                        value,
                        format!(
                            "Sorry, your board is not valid: it has {value} at [{rows}, {col}]."
                        ),
                    ));
                }
            }
            col += 1;
        }
        if rows > 0 && col != cols {
            return Err(reader.invalid(row, format!("Sorry, your board is not valid: row {rows} has {col} cells; the rows above have {cols}.")));
        }
        (rows, cols) = (rows + 1, col);
    }
    let mut draft =
        Draft::new("Array", Cells::Plane(Tree::default()), Layout::Rows(rows as i64, cols as i64));
    draft.edges = Edges::Wrap;
    canvas.finish(&mut draft)?;
    reader.push(draft)
}
