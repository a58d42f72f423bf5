//! The set-up code that assignments hand out: an empty array, and assignments to its cells.
//!
//! Nothing is run. A statement counts if all of it is constant; one that changes the board in any other
//! way is refused, and the rest are passed over.

use super::brackets::{comment_length, string_length};
use super::expression::{Parser, Value, is_name_byte};
use super::heading::is_among;
use super::indexing::{Writer, not_constant};
use crate::error::excerpt;
use crate::format::draft::Draft;
use crate::format::reader::Reader;
use crate::format::scan::Scan;
use crate::format::text::{self, span};
use crate::pattern::{Grid, Size};
use crate::rule::Edges;
use crate::{Result, limits};

/// The most names that are remembered.
const NAMES: usize = 64;

/// Reads an array that has assignments to its cells.
pub fn read_filled(reader: &mut Reader) -> Result<()> {
    let Some(mut script) = Script::of(reader) else { return Ok(()) };
    let text = reader.text;
    // Without an assignment to an index, a large literal need not be parsed here too.
    let is_indexed = |target: &str| {
        target.trim_end_any(" \t+-*^|&").ends_with_any("])")
            && !text::after(text, target).is_empty()
    };
    if !text.split_any("=").any(is_indexed) {
        return Ok(());
    }
    for statement in statements(text) {
        script.read(statement).map_err(|error| reader.locate(error, statement.trimmed()))?;
    }
    if let Some((name, _)) = script.board.as_ref().filter(|_| script.has_others) {
        reader.notice(format!(
            "The code fills more than one array. Only \"{}\" was read.",
            excerpt(name)
        ));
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
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let first = text.len() - rest.trim_start_any(" \t").len();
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
                b'/' if text[at..].starts_with("//") && at > first => at += 1,
                b'#' | b'/' | b'%'
                    if (byte != b'%' || at == first) && comment_length(text, at) > 0 =>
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
            sides.push(statement[start..at].trim_any(" \t\n\\"));
            start = at + 1;
        }
    }
    sides.push(statement[start..].trim_any(" \t\n\\"));
    sides
}

struct Script<'a> {
    names: Vec<(&'a str, Value)>,
    /// The first array to have a cell assigned, and its name.
    board: Option<(&'a str, Grid)>,
    /// The indentation of the function being read, and whether the board was made in it.
    function: Option<(usize, bool)>,
    /// The indentation of the outermost loop or condition being read.
    block: Option<usize>,
    /// The board was replaced by a function's result, which ends the set-up.
    evolves: bool,
    /// Cells of a second array are assigned too.
    has_others: bool,
    writer: Writer,
}

impl<'a> Script<'a> {
    fn of(reader: &Reader) -> Option<Self> {
        let is_code = reader.text.len() <= limits::SCRIPT_BYTES && reader.text.has_any("[(");
        is_code.then(|| Self {
            names: Vec::new(),
            board: None,
            function: None,
            block: None,
            evolves: false,
            has_others: false,
            writer: Writer { writes: 0, states: reader.states },
        })
    }

    fn read(&mut self, line: &'a str) -> Result<()> {
        let statement = line.trimmed();
        let statement = statement.strip_prefix(">>> ").unwrap_or(statement);
        let indent = text::offset(line, statement);
        if statement.is_empty() || self.evolves {
            return Ok(());
        }
        if statement.starts_with("def ") || self.function.is_some_and(|(depth, _)| indent <= depth)
        {
            self.function = statement.starts_with("def ").then_some((indent, false));
        }
        self.block = self.block.filter(|&depth| indent > depth);
        let keyword = span(statement, is_name_byte).0;
        if is_among(keyword, "if elif else for while") && !statement.contains("__main__") {
            self.block.get_or_insert(indent);
            if keyword == "for" {
                let variables = statement.split(" in ").next().unwrap_or("");
                variables.split_any(", ()").for_each(|name| self.bind(name, None));
            }
            // Its body may follow on the same line.
            let body = statement.split_once(": ").or_else(|| statement.split_once(") "));
            return body.map_or(Ok(()), |(_, body)| self.read_assignment(body.trim_any(" {}")));
        }
        self.read_assignment(statement)
    }

    fn read_assignment(&mut self, statement: &'a str) -> Result<()> {
        let mut targets = sides(statement);
        let source = targets.pop().unwrap_or("");
        let values = Parser::new(source, &self.names).items("");
        let value =
            values.and_then(
                |mut values| if values.len() == 1 { values.pop() } else { Value::list(values) },
            );
        let changes = |method: &str| {
            is_among(span(method, u8::is_ascii_alphabetic).0, "fill put itemset resize reverse")
        };
        let method = self
            .board
            .as_ref()
            .and_then(|(board, _)| statement.strip_prefix(board)?.strip_prefix('.'));
        if method.is_some_and(changes) {
            return Err(not_constant());
        }
        if targets.is_empty() || source.starts_with('{') {
            self.declare(targets.first().unwrap_or(&source), source);
            return Ok(());
        }
        targets.into_iter().try_for_each(|target| self.assign(target, value.as_ref(), source))
    }

    /// Takes note of `int board[5][7]`.
    fn declare(&mut self, declaration: &'a str, source: &str) {
        if let Some((typed, _)) = declaration.split_once_any("[")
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
            let indices = parser.indices();
            let has_more = parser.eat(",");
            rest = parser.rest;
            let value =
                if has_more || position > 0 { value.map(|all| all.item(position)) } else { value };
            // What is left is the operator of `+=`, or what made the statement too hard to follow.
            let value = value.filter(|_| (has_more || rest.is_empty()) && self.block.is_none());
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
                    if let Some((_, grid)) = &mut self.board {
                        self.writer.write(grid, &indices, from_one, value)?;
                    }
                }
                _ if is_board
                    || array.is_some_and(|(_, array)| matches!(array, Value::Repeat(..)))
                        && self.function.is_none() =>
                {
                    return Err(not_constant());
                }
                _ if array.is_none() => {
                    self.has_others |= self.board.is_some()
                        && self.function.is_none()
                        && self.names.iter().any(|(known, _)| *known == name);
                    self.bind(name, None);
                }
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
            self.writer.write(&mut grid, &[], false, array)?;
        }
        Ok(grid)
    }
}
