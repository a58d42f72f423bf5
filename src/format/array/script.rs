//! The set-up code that assignments hand out: an empty array, and assignments to its cells.
//!
//! Nothing is run. A statement counts if all of it is constant; one that changes the board in any other
//! way is refused, and the rest are passed over.

use super::brackets::{comment_length, string_length};
use super::expression::{Parser, Value, is_name_byte};
use super::rows::{bad_value, not_valid};
use crate::format::draft::Draft;
use crate::format::reader::Reader;
use crate::format::text::{self, span};
use crate::pattern::{Grid, Point, Size};
use crate::rule::Edges;
use crate::{Error, Result, limits};

/// The most names that are remembered.
const NAMES: usize = 64;
/// The most cells that all the statements may write.
const WRITES: i64 = 1 << 25;

/// Reads an array that has assignments to its cells.
pub fn read_filled(reader: &mut Reader) -> Result<()> {
    let Some(mut script) = Script::of(reader) else { return Ok(()) };
    let text = reader.text;
    for statement in statements(text) {
        script.read(statement).map_err(|error| reader.locate(error, statement.trim_ascii()))?;
    }
    if script.evolves {
        reader.notice(
            "Only the set-up was read: the code that changes the board after it was not run.",
        );
    }
    script.board.map_or(Ok(()), |(_, grid)| push(reader, grid))
}

/// Reads an array that is left as it was made.
pub fn read_blank(reader: &mut Reader) -> Result<()> {
    let Some(mut script) = Script::of(reader) else { return Ok(()) };
    for statement in statements(reader.text) {
        script.read(statement)?;
        let alone = Parser::new(statement, &[]).items("").and_then(|mut values| values.pop());
        let mut values = script.names.iter().map(|(_, value)| value.clone()).chain(alone);
        if let Some(array) = values
            .find(|value| matches!(value, Value::Repeat(..)) && value.item(0).length().is_some())
        {
            let grid = script.grid_of(&array).map_err(|error| reader.locate(error, statement))?;
            reader.notice("No assignment to a cell was found, and Lifelab runs no code, so the board is as it was made.");
            return push(reader, grid);
        }
    }
    Ok(())
}

fn push(reader: &mut Reader, grid: Grid) -> Result<()> {
    reader.push(Draft { edges: Edges::Wrap, ..Draft::of_grid("Set-up code", grid) })
}

/// The statements, each with its indentation and without the comment after it.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, mut depth, mut end) = (at, 0_usize, None);
        text.get(start..).filter(|rest| !rest.is_empty())?;
        while let Some(&byte) = text.as_bytes().get(at) {
            match byte {
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                b'\n' if at > 0 && text.as_bytes()[at - 1] == b'\\' => {}
                b'\n' | b';' if depth == 0 => break,
                b'"' | b'\'' if text[at + 1..].starts_with(&text[at..=at].repeat(2)) => {
                    at = text[at + 3..]
                        .find(&text[at..at + 3])
                        .map_or(text.len() - 1, |length| at + length + 5);
                }
                b'"' | b'\'' => at += string_length(text, at).saturating_sub(1),
                // In Python, `//` divides.
                b'/' if text[at..].starts_with("//")
                    && !text[start..at].trim_ascii().is_empty() =>
                {
                    at += 1
                }
                b'#' | b'/' | b'%'
                    if comment_length(text, at) > 0
                        && (byte != b'%' || text[start..at].trim_ascii().is_empty()) =>
                {
                    end = end.or((depth == 0).then_some(at));
                    at += comment_length(text, at) - 1;
                }
                _ => {}
            }
            at += 1;
        }
        at += 1;
        Some(&text[start..end.unwrap_or(at - 1)])
    })
}

/// The parts of a statement between its `=` signs.
fn sides(statement: &str) -> Vec<&str> {
    let (bytes, mut sides, mut start, mut depth) = (statement.as_bytes(), Vec::new(), 0, 0);
    for (at, byte) in bytes.iter().enumerate() {
        depth += i32::from(b"([".contains(byte)) - i32::from(b")]".contains(byte));
        let compares =
            || bytes.get(at + 1) == Some(&b'=') || at > 0 && b"=!<>".contains(&bytes[at - 1]);
        if *byte == b'=' && depth == 0 && !compares() {
            sides.push(statement[start..at].trim_matches([' ', '\t', '\n', '\\']));
            start = at + 1;
        }
    }
    sides.push(statement[start..].trim_matches([' ', '\t', '\n', '\\']));
    sides
}

fn not_constant() -> Error {
    Error::unsupported(
        "This changes the board in a way that only running the code would show, and Lifelab runs none. Run it, and paste what print(board.tolist()) gives.",
    )
}

struct Script<'a> {
    names: Vec<(&'a str, Value)>,
    /// The first array to have a cell assigned, and its name.
    board: Option<(&'a str, Grid)>,
    /// The indentation of the function being read, and whether the board was made in it.
    function: Option<(usize, bool)>,
    /// The board was replaced by a function's result, which ends the set-up.
    evolves: bool,
    writes: i64,
    states: u16,
}

impl<'a> Script<'a> {
    fn of(reader: &Reader) -> Option<Self> {
        let is_code = reader.text.len() <= limits::SCRIPT_BYTES && reader.text.contains(['[', '(']);
        is_code.then(|| Self {
            names: Vec::new(),
            board: None,
            function: None,
            evolves: false,
            writes: 0,
            states: reader.states,
        })
    }

    fn read(&mut self, line: &'a str) -> Result<()> {
        let statement = line.trim_ascii();
        let statement = statement.strip_prefix(">>> ").unwrap_or(statement);
        let indent = text::offset(line, statement);
        if statement.is_empty() || self.evolves {
            return Ok(());
        }
        if statement.starts_with("def ") || self.function.is_some_and(|(depth, _)| indent <= depth)
        {
            self.function = statement.starts_with("def ").then_some((indent, false));
        }
        let mut targets = sides(statement);
        let source = targets.pop().unwrap_or("");
        let values = Parser::new(source, &self.names).items("");
        let value = values.map(|mut values| {
            if values.len() == 1 { values.remove(0) } else { Value::List(values.into()) }
        });
        if targets.is_empty() || source.starts_with('{') {
            self.declare(targets.first().unwrap_or(&source), source);
            return Ok(());
        }
        targets.into_iter().try_for_each(|target| self.assign(target, value.as_ref(), source))
    }

    /// Takes note of `int board[5][7]`, and forgets the variables of a loop.
    fn declare(&mut self, declaration: &'a str, source: &str) {
        if let Some(variables) = declaration.strip_prefix("for ") {
            let variables = variables.split(" in ").next().unwrap_or("");
            variables.split([',', ' ', '(', ')']).for_each(|name| self.bind(name, None));
        } else if let Some((typed, _)) = declaration.split_once('[')
            && let Some((_, name)) = typed
                .rsplit_once(' ')
                .filter(|(kind, _)| ["int", "bool", "char"].iter().any(|end| kind.ends_with(end)))
            && (declaration == source || !source.contains(','))
        {
            let array = Parser::new(text::after(declaration, typed), &self.names).sides();
            self.bind(name, array);
        }
    }

    fn bind(&mut self, name: &'a str, value: Option<Value>) {
        self.names.retain(|(known, _)| *known != name);
        if let Some(value) = value.filter(|_| self.names.len() < NAMES) {
            if let (Some((_, makes_board)), None, Value::Repeat(..)) =
                (&mut self.function, &self.board, &value)
            {
                *makes_board = true;
            }
            self.names.push((name, value));
        }
    }

    /// Assigns to `board[1, 2]`, to `n`, or to several of those apart by commas.
    fn assign(&mut self, targets: &'a str, value: Option<&Value>, source: &str) -> Result<()> {
        // A function's own variables, and its arguments, are not the board.
        let foreign = self.function.is_some_and(|(_, makes_board)| !makes_board);
        let (mut rest, mut position) = (targets, 0);
        loop {
            let mut parser = Parser::new(rest, &self.names);
            let mut name = parser.name();
            // Types, and words such as `const`, come before the name.
            while {
                while parser.eat("[]") || parser.eat("[,]") {}
                parser.rest.bytes().next().is_some_and(|byte| is_name_byte(&byte))
            } {
                name = parser.name();
            }
            let from_one = parser.rest.starts_with('(');
            let mut indices = Some(Vec::new());
            while indices.is_some() && (parser.eat("[") || parser.eat("(")) {
                let more = parser.items(if from_one { ")" } else { "]" });
                indices = indices.zip(more).map(|(indices, more)| [indices, more].concat());
            }
            let has_more = parser.eat(",");
            rest = parser.rest;
            let value =
                if has_more || position > 0 { value.map(|all| all.item(position)) } else { value };
            // What is left is the operator of `+=`, or what made the statement too hard to follow.
            let value = value.filter(|_| has_more || rest.is_empty());
            let is_board = self.board.as_ref().is_some_and(|(board, _)| *board == name) && !foreign;
            let array = self.names.iter().find(|(known, array)| {
                *known == name
                    && array.item(0).length().is_some()
                    && !foreign
                    && self.board.is_none()
            });
            match (indices, value) {
                (Some(indices), _) if indices.is_empty() && is_board => {
                    self.evolves = source.ends_with(')')
                        && source.contains(name)
                        && !source.starts_with("np.")
                        && !source.starts_with(name);
                    return if self.evolves { Ok(()) } else { Err(not_constant()) };
                }
                (Some(indices), _) if indices.is_empty() && rest.is_empty() | has_more => {
                    self.bind(name, value.cloned())
                }
                (Some(indices), Some(value)) if is_board || array.is_some() => {
                    if let Some((_, array)) = array.cloned() {
                        self.board = Some((name, self.grid_of(&array)?));
                    }
                    self.write(&indices, from_one, value)?;
                }
                _ if is_board
                    || array.is_some_and(|(_, array)| matches!(array, Value::Repeat(..)))
                        && self.function.is_none() =>
                {
                    return Err(not_constant());
                }
                // Such as `if n > 2: board[1, 2] = 1`.
                _ if !foreign
                    && self
                        .board
                        .as_ref()
                        .is_some_and(|(board, _)| rest.contains(&format!(" {board}["))) =>
                {
                    return Err(not_constant());
                }
                _ if array.is_none() => self.bind(span(targets, is_name_byte).0, None),
                _ => {}
            }
            position += 1;
            if !has_more {
                return Ok(());
            }
        }
    }

    fn grid_of(&mut self, array: &Value) -> Result<Grid> {
        let side = |list: &Value| list.length().unwrap_or(0).max(0) as u64;
        let mut grid = Grid::new(Size::new(side(array), side(array.item(0)))?);
        let is_blank = matches!((array, array.item(0)), (Value::Repeat(..), Value::Repeat(_, cell)) if cell.number() == Some(0));
        if !is_blank {
            self.board = Some(("", grid));
            self.write(&[], false, array)?;
            grid = self.board.take().map_or_else(|| Grid::new(Size::of(1, 1)), |(_, grid)| grid);
        }
        Ok(grid)
    }

    fn write(&mut self, indices: &[Value], from_one: bool, value: &Value) -> Result<()> {
        let Some((_, grid)) = &mut self.board else { return Ok(()) };
        let all = Value::Slice([None; 3]);
        let (down, across) = match indices {
            [] => (&all, &all),
            [down] if !from_one => (down, &all),
            [down, across] => (down, across),
            _ => return Err(not_constant()),
        };
        let board = grid.size().rect();
        let (rows, cols) =
            (select(down, board.rows, from_one)?, select(across, board.cols, from_one)?);
        // Two lists of indices name cells one by one; anything else names a block.
        let zipped = down.length().is_some() && across.length().is_some() && !from_one;
        let is_line = zipped || down.number().is_some() || across.number().is_some();
        let count = if zipped { rows.len() } else { rows.len() * cols.len() };
        self.writes += (count + rows.len() + cols.len()) as i64;
        if self.writes > WRITES {
            return Err(Error::limit(
                "The code is past the limit of 33 million assignments to cells.",
            ));
        }
        let fits = |value: &Value, count: usize| {
            value.length().is_none_or(|length| length == 1 || length == count as i64)
        };
        for index in 0..count {
            let (row, col) =
                if zipped { (index, index) } else { (index / cols.len(), index % cols.len()) };
            let has_rows = !is_line && value.item(0).length().is_some();
            let (line, along, length) = match () {
                _ if has_rows => (value.item(row), col, cols.len()),
                _ if is_line => (value, index, count),
                _ => (value, col, cols.len()),
            };
            if !fits(line, length)
                || has_rows && !fits(value, rows.len())
                || zipped && cols.len() != count
            {
                return Err(not_valid(
                    "the values are not the shape of the cells that they are assigned to.",
                ));
            }
            let state = line.item(along).number().ok_or_else(not_constant)?;
            if !(0..self.states.into()).contains(&state) {
                return Err(bad_value(
                    &state.to_string(),
                    Point::new(rows[row] as i64, cols[col] as i64),
                    "0 or 1",
                ));
            }
            grid.set(rows[row], cols[col], state as u8);
        }
        Ok(())
    }
}

/// The rows or columns that an index names, out of `side`.
fn select(index: &Value, side: i64, from_one: bool) -> Result<Vec<usize>> {
    let from_zero = |at: i64| {
        if from_one {
            at.saturating_sub(1)
        } else if at < 0 {
            at + side
        } else {
            at
        }
    };
    match index {
        Value::Slice([_, _, Some(step)]) if *step < 1 || from_one => Err(not_constant()),
        Value::Slice([start, stop, step]) => {
            // MATLAB's ranges include their end, and count from 1.
            let stop = stop.map_or(side, |stop| if from_one { stop } else { from_zero(stop) });
            let range =
                start.map_or(0, from_zero).clamp(0, side) as usize..stop.clamp(0, side) as usize;
            Ok(range.step_by(step.unwrap_or(1).min(side) as usize).collect())
        }
        Value::Repeat(..) => Err(not_constant()),
        _ => (0..index.length().unwrap_or(1) as usize)
            .map(|position| {
                let at = index.item(position).number().ok_or_else(not_constant)?;
                let outside =
                    || not_valid(&format!("the index {at} is outside its side of {side}."));
                usize::try_from(from_zero(at))
                    .ok()
                    .filter(|&at| at < side as usize)
                    .ok_or_else(outside)
            })
            .collect(),
    }
}
