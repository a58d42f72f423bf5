//! Measures what the code does: flips one cell at a time to see which cells it reads, and fills in the
//! table that it follows.

use super::bench::Examiner;
use super::cause::Diagnosis;
use super::marking::Trial;
use super::plan::{Plan, Planner, area};
use super::subject::{Halt, Way};
use crate::boards::{differences, point};
use crate::check::{Assignment, Bug, Finding, STATES};
use lifelab_core::Topology;
use lifelab_core::automaton::Offset;
use lifelab_core::pattern::{Point, Rect, Size};
use lifelab_core::wording::{counted, direction, listed};
use std::collections::BTreeMap;

const BOARDS: u64 = 16;
const LARGEST: usize = 130;
/// How often a flip must change the right answer before it means anything that it never changes theirs.
const TELLING: u32 = 4;

/// How often each cell's next state changed with a flip of each other cell: rightly, and in the code.
struct Influence {
    topology: Topology,
    board: Rect,
    counts: BTreeMap<(Place, Place), [u32; 2]>,
}

type Place = (i64, i64);

fn place(cell: Point) -> Place {
    (cell.row, cell.col)
}

impl Examiner<'_> {
    pub fn measure(
        &mut self,
        way: &Way,
        planner: Planner,
        assignment: &Assignment,
    ) -> Result<Diagnosis, Halt> {
        let (size, margin) = (planner.sizes(1)[0], planner.margin(1) as i64);
        let inside = size.rect().grown(-margin);
        if area(size) > LARGEST || inside.rows.min(inside.cols) < 5 {
            return Ok(Diagnosis::default());
        }
        let mut influence = Influence {
            topology: assignment.topology(size),
            board: inside,
            counts: BTreeMap::new(),
        };
        let mut seen = Vec::new();
        for base in (0..BOARDS).filter_map(|seed| planner.soup(size, 0.38, 9_000 + seed, 1)) {
            let flipped = inside.cells().map(|cell| {
                let mut board = base.clone();
                board.set(cell.row as usize, cell.col as usize, 1 - base.state(cell));
                (board, 1)
            });
            let plan: Plan = [(base.clone(), 1)].into_iter().chain(flipped).collect();
            let trials = self.try_out(way, &plan)?;
            let has_board = |it: &Trial| it.case.board().is_some_and(|it| it.size() == size);
            if trials.len() != plan.len()
                || !trials.iter().all(has_board)
                || self.subject.is_out_of_time()
            {
                return Ok(Diagnosis::default());
            }
            inside
                .cells()
                .zip(&trials[1..])
                .for_each(|(cell, it)| influence.add(cell, &trials[0], it));
            seen.push(trials);
        }
        let offsets = assignment.rule.neighbourhood();
        let (mut measured, missed) = influence.blind_spots(&offsets, size);
        measured.extend(influence.stray(&offsets));
        let read: Vec<Offset> = offsets.iter().copied().filter(|it| !missed.contains(it)).collect();
        let mut findings = Vec::new();
        if let Some(differences) =
            table(&seen, inside.grown(-2), &read, assignment).filter(|_| !read.is_empty())
        {
            if !missed.is_empty() {
                let is_diagonals =
                    missed.len() == 4 && missed.iter().all(|(rows, cols)| rows * cols != 0);
                let bug = if is_diagonals { Bug::OrthogonalOnly } else { Bug::MissingNeighbour };
                let mut finding =
                    Finding::new(bug, format!("It counts only {}.", neighbours(&read)));
                if !is_diagonals && missed.len() > 1 {
                    finding.title = "Some neighbours are left out";
                }
                findings.push(finding);
            }
            if !differences.is_empty() && !missed.is_empty() {
                measured.push(
                    "Either it counts some cells more than once, or its rule differs too.".into(),
                );
            } else if !differences.is_empty() {
                let detail = "Away from the edges, it decides these cases differently.";
                findings.push(Finding { differences, ..Finding::new(Bug::WrongRule, detail) });
            }
        }
        Ok(Diagnosis { findings, program: None, is_modelled: false, measured })
    }
}

/// "the upper and left neighbours".
fn neighbours(offsets: &[Offset]) -> String {
    let names: Vec<String> =
        offsets.iter().map(|&(rows, cols)| direction(rows, cols).into()).collect();
    format!("the {} neighbour{}", listed(&names), if names.len() == 1 { "" } else { "s" })
}

impl Influence {
    fn add(&mut self, flipped: Point, before: &Trial, after: &Trial) {
        let right = Some((&before.case.expected, &after.case.expected));
        for (whose, pair) in
            [right, before.case.board().zip(after.case.board())].into_iter().enumerate()
        {
            for cell in pair.into_iter().flat_map(|(a, b)| differences(a, b)) {
                self.counts.entry((place(point(cell)), place(flipped))).or_default()[whose] += 1;
            }
        }
    }

    /// Whether the code ignores this neighbour of this cell, if the flips can tell.
    fn ignores(&self, cell: Point, (rows, cols): Offset) -> Option<bool> {
        let other = self.topology.resolve(cell.offset(rows, cols))?;
        let [right, theirs] = *self.counts.get(&(place(cell), place(other)))?;
        (theirs > 0 || right >= TELLING).then_some(theirs == 0)
    }

    /// A sentence for each part of the board where some neighbour is ignored, and those ignored everywhere.
    fn blind_spots(&self, offsets: &[Offset], size: Size) -> (Vec<String>, Vec<Offset>) {
        let (board, last) = (self.board, (size.rows() as i64 - 1, size.cols() as i64 - 1));
        let name = |kind: &str, index: i64, last: i64| match last - index {
            0 => format!("In the last {kind}"),
            1 if index > 1 => format!("In the last {kind} but one"),
            _ => format!("In {kind} {index}"),
        };
        let rows = (board.top..board.bottom())
            .map(|top| (name("row", top, last.0), Rect { top, rows: 1, ..board }));
        let cols = (board.left..board.right())
            .map(|left| (name("column", left, last.1), Rect { left, cols: 1, ..board }));
        let is_blind = |region: Rect, offset: Offset| {
            let told: Vec<bool> =
                region.cells().filter_map(|cell| self.ignores(cell, offset)).collect();
            told.len() >= 3 && told.iter().all(|&ignored| ignored)
        };
        let (everywhere, others): (Vec<Offset>, Vec<Offset>) =
            offsets.iter().partition(|&&it| is_blind(board, it));
        let mut spots = vec![("Wherever a cell is".to_owned(), everywhere.clone())];
        spots.extend(rows.chain(cols).map(|(name, region)| {
            (name, others.iter().copied().filter(|&offset| is_blind(region, offset)).collect())
        }));
        let sentence = |(name, ignored): &(String, Vec<Offset>)| {
            format!(
                "{name}, flipping {} never changed your result.",
                neighbours(ignored).replace(" and ", " or ").replace("neighbours", "neighbour")
            )
        };
        (spots.iter().filter(|it| !it.1.is_empty()).take(4).map(sentence).collect(), everywhere)
    }

    /// The strongest case of a cell that depends on one that is not its neighbour.
    fn stray(&self, offsets: &[Offset]) -> Option<String> {
        let is_stray = |&(cell, other): &(Place, Place)| {
            let [cell, other] = [cell, other].map(|(row, col)| Point::new(row, col));
            let reaches = |&(rows, cols): &Offset| {
                self.topology.resolve(cell.offset(rows, cols)) == Some(other)
            };
            cell != other && !offsets.iter().any(reaches)
        };
        let strays = self.counts.iter().filter(|(pair, counts)| counts[1] > 0 && is_stray(pair));
        let (&(cell, other), _) = strays.rev().max_by_key(|(_, counts)| counts[1])?;
        let [cell, other] = [cell, other].map(|(row, col)| Point::new(row, col));
        let whole = self.board.grown(self.board.top);
        Some(format!(
            "On a {} × {} board, your result for {cell} changes with {other}, which is not its neighbour.",
            whole.rows, whole.cols
        ))
    }
}

/// Where the code's table leaves the rule's, if the count of the cells that it reads decides all that it
/// does in `middle`. An entry counts once a second board has borne it out.
fn table(
    seen: &[Vec<Trial>],
    middle: Rect,
    read: &[Offset],
    assignment: &Assignment,
) -> Option<Vec<String>> {
    let (decision, voters) =
        (assignment.rule.decision()?, assignment.rule.neighbourhood().len() as u32);
    let voters = if decision.is_vote() { read.len() as u32 } else { voters };
    let mut entries: BTreeMap<(u8, u32), (u8, usize, usize)> = BTreeMap::new();
    for (board, trials) in seen.iter().enumerate() {
        for (case, cell) in
            trials.iter().flat_map(|it| middle.cells().map(move |cell| (&it.case, cell)))
        {
            let count = read
                .iter()
                .map(|&(rows, cols)| u32::from(case.input.state(cell.offset(rows, cols))))
                .sum();
            let next = case.board()?.state(cell);
            let entry =
                entries.entry((case.input.state(cell), count)).or_insert((next, board, board));
            if entry.0 != next {
                return None;
            }
            entry.2 = board;
        }
    }
    // A middle that the code never gets to follows no table.
    let every = |holds: fn(u8, u8) -> bool| entries.iter().all(|(seen, it)| holds(seen.0, it.0));
    if every(|_, next| next == 0) || every(|state, next| next == state) {
        return None;
    }
    let differing = entries.into_iter().filter(|&((state, count), (next, first, last))| {
        first != last && next != decision.next(state, count, voters)
    });
    let sentence = |((state, count), (next, ..)): ((u8, u32), (u8, usize, usize))| {
        format!(
            "A {} cell with {} should be {} next; yours is {}.",
            ["dead", "live"][usize::from(state)],
            counted(count, "live neighbour"),
            STATES[usize::from(1 - next)],
            STATES[usize::from(next)]
        )
    };
    Some(differing.map(sentence).collect())
}
