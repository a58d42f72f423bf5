//! `lifelab run`.

use crate::input::Board;
use crate::output::{self, Failure, Outcome};
use indicatif::{ProgressBar, ProgressStyle};
use lifelab_core::{Deadline, wording::alternatives};
use lifelab_core::{limits::Budget, pattern::Pattern, universe::Universe};
use lifelab_format::{self as format, Format, Reading};
use lifelab_study::series;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  lifelab run glider.rle -g 4
  lifelab run board.csv -g 3 --edges dead --format numpy
  lifelab run gun.rle -g 2^50 --format summary
  lifelab run '#lesson=r-pentomino' -g 477
  lifelab run --fill 0.9 --rule Schelling --seed 7 -g 30 --series
  python my_life.py | lifelab run - --frame 2 --format rle";

/// The longest side of a board that is drawn as text.
const LONGEST_DRAWN: i64 = 500;
/// How often the progress bar moves. A shorter run shows none.
const SLICE: Duration = Duration::from_millis(500);

/// Step a board, and print it in any format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many more generations, such as 100, 2^50 or 1e9
    #[arg(long, short, value_name = "N", default_value = "0", value_parser = format::parse_generation)]
    generations: u64,
    #[arg(long, short, help = format!("{} [default: a picture]", alternatives(&Format::ALL)))]
    format: Option<Format>,
    /// Print CSV in place of the board: for each generation, a model's own measures and each state's count
    #[arg(long, conflicts_with = "format")]
    series: bool,
    #[command(flatten)]
    board: Board,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let reading = arguments.board.read()?;
    if arguments.series {
        return print_series(open(&reading, 0)?, arguments.generations);
    }
    // Converting a file needs no engine.
    let pattern = match (arguments.generations, reading.generation) {
        (0, None) => reading.pattern,
        (generations, _) => open(&reading, generations)?.pattern(),
    };
    let text = match arguments.format {
        Some(format) => format::write(&pattern, format)?,
        None => picture(&pattern)?,
    };
    if let Some(losses) = arguments.format.and_then(|format| format::losses(&pattern, format)) {
        output::notice(losses);
    }
    output::print(&text)?;
    Ok(0)
}

fn print_series(mut universe: Universe, generations: u64) -> Outcome {
    let (start, mut heading) = (universe.generation(), Vec::new());
    for generation in start..=start.saturating_add(generations) {
        universe.go_to(generation)?;
        let (first, cells) = (universe.start_in_force(), universe.engine().cells());
        let (names, values): (Vec<_>, Vec<_>) =
            series::figures(&first, &cells)?.into_iter().map(|it| (it.name, it.value)).unzip();
        // A link may change its rule on the way, and with that what is measured.
        if names != heading {
            output::print(&format!("generation,{}", names.join(",")))?;
            heading = names;
        }
        let values = values.into_iter().map(|it| match it.is_nan() {
            true => ",".into(),
            false => format!(",{}", series::rounded(it)),
        });
        output::print(&format!("{generation}{}", values.collect::<String>()))?;
    }
    Ok(0)
}

/// The universe that was read, `generations` past where the input leaves it.
pub fn open(reading: &Reading, generations: u64) -> Result<Universe, Failure> {
    let mut universe = Universe::open(&reading.pattern, &reading.edits, Budget::APP)?;
    let start = reading.generation.unwrap_or(reading.pattern.generation);
    go_to(&mut universe, start.saturating_add(generations))?;
    Ok(universe)
}

/// Goes to a generation, with a progress bar if that takes long and standard error is a terminal.
pub fn go_to(universe: &mut Universe, target: u64) -> Result<(), Failure> {
    let first = universe.generation();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} generations");
    let bar = ProgressBar::new(target.saturating_sub(first))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    loop {
        let end = Instant::now() + SLICE;
        // A jump on the plane is quickest if nothing interrupts it.
        let is_due = || !bar.is_hidden() && Instant::now() > end;
        if universe.seek(target, Deadline::when(&is_due))? {
            return Ok(());
        }
        bar.set_position(universe.generation().saturating_sub(first));
    }
}

/// The cells under a line about them. For two states this is plaintext, so it reads back.
fn picture(pattern: &Pattern) -> Result<String, Failure> {
    let Pattern { rule, edges, generation, cells, about } = pattern;
    let mut text = String::new();
    let credits = [("Name: ", &about.name), ("Author: ", &about.author)];
    let credits = credits.into_iter().filter(|(_, value)| !value.is_empty());
    for (label, value) in credits.chain(about.comments.iter().map(|line| ("", line))) {
        text += &format!("!{label}{}\n", output::printable(value));
    }
    text +=
        &format!("!Generation {generation}, population {}, {rule}, {edges}", cells.population());
    let Some(area) = cells.area() else { return Ok(text) };
    text += &format!(", {} x {}", area.rows, area.cols);
    if cells.size().is_none() {
        text += &format!(" from {}", area.corner());
    }
    if area.rows.max(area.cols) > LONGEST_DRAWN {
        output::notice(
            "The board is too large to draw. Choose a --format, such as rle or macrocell.",
        );
        return Ok(text);
    }
    let grid = cells.crop(area)?;
    for row in 0..grid.size().rows() {
        text.push('\n');
        text.extend((0..grid.size().cols()).map(|col| match grid.get(row, col) {
            0 => '.',
            1 => 'O',
            state => char::from_digit(state.into(), 10).unwrap_or('+'),
        }));
    }
    Ok(text)
}
