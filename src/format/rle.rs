//! Run-length encoded patterns, in every dialect.

use super::canvas::Canvas;
use super::draft::{Draft, Layout};
use super::reader::Reader;
use super::rule_text;
use super::text::{self, integer, span, strip_word};
use crate::error::excerpt;
use crate::pattern::{Cells, Point, Tree};
use crate::{Error, Result, limits};

/// What follows `name =`.
fn value_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let rest = strip_word(text.trim_ascii_start(), name)?.trim_ascii_start().strip_prefix('=')?;
    Some(rest.trim_ascii_start())
}

/// The number in `name = 3,` and what follows.
fn size_field<'a>(text: &'a str, name: &str) -> Option<(i64, &'a str)> {
    let (number, rest) = span(value_of(text, name)?, |byte| matches!(byte, b'0'..=b'9' | b'-'));
    Some((integer(number)?, rest.trim_start_matches([' ', '\t', ',', ';'])))
}

/// The height and width in a header, and the rest of its line.
fn header(line: &str) -> Option<(i64, i64, &str)> {
    let both = |first, second| {
        let (first, rest) = size_field(line, first)?;
        size_field(rest, second).map(|(second, rest)| (first, second, rest))
    };
    both("x", "y").map(|(cols, rows, rest)| (rows, cols, rest)).or_else(|| both("y", "x"))
}

pub(super) fn is_header(line: &str) -> bool {
    header(line).is_some()
}

/// Whether a line is surely runs, though no header came before it.
pub(super) fn is_runs(line: &str) -> bool {
    let (runs, ended) = line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
    let made_of = |symbols: &[u8]| runs.bytes().all(|b| b.is_ascii_digit() || symbols.contains(&b));
    let counted =
        runs.as_bytes().windows(2).any(|w| w[0].is_ascii_digit() && w[1].is_ascii_alphabetic());
    if runs.contains('$') {
        return made_of(b"$bo \t")
            && runs.contains(['b', 'o'])
            && (ended || counted || runs.contains('b'))
            || made_of(b"$.ABCDEFGHIJKLMNOPQRSTUVWXbopqrstuvwxyz") && (ended || counted);
    }
    made_of(b"bo") && runs.contains('o') && (ended || counted) || made_of(b".A") && ended && counted
}

/// Reads each pattern in `text`. The first has its header, or else its first runs, on the line `first`.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    mut text: &'a str,
    mut first: &'a str,
) -> Result<()> {
    loop {
        text = read_one(reader, text, first)?;
        match text.lines().find(|line| is_header(line)) {
            Some(line) => first = line,
            None => return Ok(()),
        }
        // What follows a pattern may be anything, so a further one counts only if it is whole.
        if !text::from(text, first).contains('!') {
            return Ok(());
        }
    }
}

/// Returns the text after the pattern.
fn read_one<'a>(reader: &mut Reader<'a>, text: &'a str, first: &'a str) -> Result<&'a str> {
    let mut draft = Draft::new("RLE", Cells::Plane(Tree::default()), Layout::Boxed(0, 0));
    let mut position = None;
    for line in text[..text::offset(text, first)].lines() {
        read_comment(line.trim_ascii(), &mut draft, &mut position)
            .map_err(|error| reader.locate(error, line))?;
    }
    let (rows, cols, rest) = header(first).unwrap_or((0, 0, first));
    let mut body = text::from(text, rest);
    // The rule may have been wrapped onto the next line.
    if let Some(rule) = value_of(body, "rule")
        .filter(|rule| !body[..text::offset(body, rule)].trim_ascii_start().contains('\n'))
    {
        let rule = rule_in(rule.lines().next().unwrap_or(rule));
        body = text::after(text, rule);
        draft.set_rule(rule.trim_end_matches([',', ';', ' ', '\t']));
    } else if let Some(rest) = value_of(body, "rule") {
        body = rest;
    }
    draft.layout = if position.is_some() { Layout::Centred } else { Layout::Boxed(rows, cols) };

    let (rule, suffix) = rule_text::split(draft.rule.as_deref().unwrap_or("B3/S23"));
    let mut runs = Runs::new(position.unwrap_or_default(), body.len());
    runs.marks = rule_text::under_marks(rule).is_some();
    runs.states = match reader.options.rule {
        Some(_) => reader.states,
        None => {
            rule_text::rule(rule).map_err(|error| reader.locate(error, draft.rule_at))?.states()
        }
    };
    if runs.marks {
        reader.notice(format!(
            "{} was read as its two-state rule, without the marks.",
            excerpt(rule)
        ));
    }
    if suffix.is_some() || reader.options.size.is_some() {
        runs.canvas.expect_board();
    }
    let cells = &body[..body.find(['!', '#']).unwrap_or(body.len())];
    runs.shouted =
        runs.states == 2 && !runs.marks && cells.contains('O') && !cells.contains(['A', 'o', '.']);

    let rest = loop {
        let stop = runs.read(reader, body)?;
        let line = stop.lines().next().unwrap_or(stop);
        match stop.as_bytes().first() {
            Some(b'#') => read_comment(line, &mut draft, &mut None)
                .map_err(|error| reader.locate(error, line))?,
            Some(b'!') => break &stop[1..],
            _ => {
                runs.check_unended(reader, rows)?;
                break stop;
            }
        }
        body = text::after(text, line);
    };
    if runs.odd_letter.is_some() {
        reader.notice("Letters other than b and o were read as live cells.");
    }
    runs.canvas.finish(&mut draft)?;
    if !rest.lines().any(is_header) {
        let trailing = rest.lines().map(str::trim_ascii);
        trailing.filter_map(|line| strip_word(line, "#C")).for_each(|line| draft.comment(line));
    }
    reader.push(draft)?;
    Ok(rest)
}

/// The rule at the start of `line`, which may go on with more fields, a comment or the runs.
fn rule_in(line: &str) -> &str {
    let mut end = line.find('#').unwrap_or(line.len());
    if let Some(runs) = line[..end].find(['$', '!']) {
        let is_runs = |word: &&str| word.bytes().all(|b| b.is_ascii_digit() || b"bo".contains(&b));
        let words = line[..runs].split([' ', '\t']).skip(1);
        let first =
            words.clone().find(|word| !word.is_empty() && is_runs(word)).or_else(|| words.last());
        end = first.map_or(end, |word| text::offset(line, word));
    }
    &line[..end]
}

fn read_comment<'a>(
    line: &'a str,
    draft: &mut Draft<'a>,
    position: &mut Option<Point>,
) -> Result<()> {
    if let Some(fields) = line.strip_prefix("#CXRLE") {
        let word =
            |text: &'a str| span(text, |byte| byte.is_ascii_digit() || b"+-, ".contains(byte)).0;
        let field = |name| {
            fields
                .split_ascii_whitespace()
                .find_map(|field| value_of(text::from(fields, field), name))
        };
        if let Some(pair) = field("Pos") {
            let (x, y) = word(pair).split_once(',').unwrap_or_default();
            let (row, col) = integer(y).zip(integer(x)).ok_or_else(|| {
                Error::invalid(format!("\"{}\" is not a position. Write Pos=x,y.", excerpt(pair)))
            })?;
            *position = Some(Point::new(row, col));
            crate::pattern::Rect { top: row, left: col, rows: 1, cols: 1 }.check_on_plane()?;
        }
        if let Some(generation) = field("Gen") {
            draft.generation = Some(text::generation(generation.split(' ').next().unwrap_or(""))?);
        }
        return Ok(());
    }
    let Some(line) = line.strip_prefix('#') else {
        return Ok(());
    };
    let (tag, rest) = span(line, u8::is_ascii_alphabetic);
    match tag {
        "N" if draft.about.name.is_empty() => draft.about.name = rest.trim_ascii().into(),
        "O" if draft.about.author.is_empty() => draft.about.author = rest.trim_ascii().into(),
        "r" => draft.set_rule(rest),
        "P" | "R" => {}
        "C" | "c" | "D" | "N" | "O" => draft.comment(rest),
        _ => draft.comment(line),
    }
    Ok(())
}

/// The state of reading runs, which comments and MCell's line tags interrupt.
pub(super) struct Runs<'a> {
    pub canvas: Canvas,
    /// How many states the rule has.
    pub states: u16,
    /// Odd states are alive, and the rest are marks.
    marks: bool,
    /// `B` and `O` stand for `b` and `o`.
    shouted: bool,
    row: u64,
    col: u64,
    /// The count so far, or 0.
    count: u64,
    /// The first letter that is no state's name.
    odd_letter: Option<&'a str>,
}

impl<'a> Runs<'a> {
    pub fn new(corner: Point, text_bytes: usize) -> Self {
        let canvas = Canvas::new(corner, text_bytes);
        Self {
            canvas,
            states: 2,
            marks: false,
            shouted: false,
            row: 0,
            col: 0,
            count: 0,
            odd_letter: None,
        }
    }

    /// Reads up to a `!`, a `#`, a Markdown fence or the end, and returns the text from there.
    pub fn read(&mut self, reader: &Reader, body: &'a str) -> Result<&'a str> {
        const FARTHEST: u64 = 2 * limits::COORDINATE as u64 + 1;
        let past_limit = |at: usize| {
            let message =
                "A run is past the limit of the plane: rows and columns lie within ±2^60.";
            reader.locate(Error::limit(message), &body[at..])
        };
        let (bytes, mut at) = (body.as_bytes(), 0);
        while let Some(&byte) = bytes.get(at) {
            let state = match byte {
                b'0'..=b'9' => {
                    if self.count > FARTHEST / 10 {
                        return Err(past_limit(at));
                    }
                    self.count = self.count * 10 + u64::from(byte - b'0');
                    if self.count == 0 {
                        return Err(reader.invalid(
                            &body[at..],
                            "A count cannot begin with 0. Leave out the 0.",
                        ));
                    }
                    at += 1;
                    continue;
                }
                b'b' | b'.' => 0,
                b'o' => 1,
                b'$' => {
                    self.row += std::mem::take(&mut self.count).max(1);
                    if self.row > FARTHEST {
                        return Err(past_limit(at));
                    }
                    (self.col, at) = (0, at + 1);
                    continue;
                }
                b' ' | b'\t' | b'\n' => {
                    at += 1;
                    continue;
                }
                b'!' | b'#' | b'`' => break,
                _ => {
                    let (state, letters) = self
                        .letter(&body[at..])
                        .map_err(|error| reader.locate(error, &body[at..]))?;
                    at += letters - 1;
                    state
                }
            };
            let length = std::mem::take(&mut self.count).max(1);
            if self.col + length > FARTHEST {
                return Err(past_limit(at));
            }
            if state != 0 {
                self.canvas
                    .add(self.row, self.col, length, state)
                    .map_err(|error| reader.locate(error, &body[at..]))?;
            }
            (self.col, at) = (self.col + length, at + 1);
        }
        Ok(&body[at..])
    }

    /// The state that `text` starts with, and how many letters name it.
    fn letter(&mut self, text: &'a str) -> Result<(u8, usize)> {
        let (state, letters) = match *text.as_bytes() {
            [b'B', ..] if self.shouted => (0, 1),
            [b'O', ..] if self.shouted => (1, 1),
            [low @ b'A'..=b'X', ..] => (u16::from(low - b'A' + 1), 1),
            [high @ b'p'..=b'y', low @ b'A'..=b'X', ..] => {
                (24 * u16::from(high - b'p' + 1) + u16::from(low - b'A' + 1), 2)
            }
            [b'a'..=b'z', ..] if self.states == 2 => {
                self.odd_letter.get_or_insert(text);
                (1, 1)
            }
            _ => return Err(no_run(text)),
        };
        match state {
            6 if self.marks => Err(Error::unsupported(
                "State 6 of LifeHistory kills its neighbours, which Lifelab does not run. Erase those cells (F) to read the rest as Life.",
            )),
            _ if self.marks => Ok((state as u8 & 1, letters)),
            _ if state < self.states => Ok((state as u8, letters)),
            _ => Err(Error::invalid(format!(
                "\"{}\" is state {state}, but the rule has only states 0 to {}. Give the rule that the pattern was made for.",
                &text[..letters],
                self.states - 1
            ))),
        }
    }

    /// With no `!`, the runs may have been cut short, or may have run on into prose.
    fn check_unended(&self, reader: &mut Reader, rows: i64) -> Result<()> {
        if let Some(letter) = self.odd_letter {
            return Err(reader.locate(no_run(letter), letter));
        }
        if self.count > 0 || ((self.row + u64::from(self.col > 0)) as i64) < rows {
            reader.notice(
                "The pattern has no final \"!\" and stops early: the file may be cut short.",
            );
        }
        Ok(())
    }
}

fn no_run(text: &str) -> Error {
    Error::invalid(format!(
        "\"{}\" is not part of RLE, which has counts, b for dead, o for alive, $ to end a row and ! to end the pattern.",
        text.chars().next().unwrap_or(' ')
    ))
}
