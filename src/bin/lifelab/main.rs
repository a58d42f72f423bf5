//! The command line: a file per command, each thin over the core.

mod check;
mod discover;
mod figure;
mod identify;
mod input;
mod output;
mod probe;
mod run;

use clap::{Parser, Subcommand};
use output::{Failure, Outcome};
use std::process::ExitCode;

const AFTER_HELP: &str = "\
Examples:
  lifelab run glider.rle -g 4                 show a pattern 4 generations on
  lifelab run board.csv -g 3 --format numpy   the answer to an assignment
  python my_life.py | lifelab run -           read what a program prints

Results go to standard output and notices to standard error.
Exit status: 0 success, 1 a wrong solution or no rule that fits, 2 bad input or usage.";

/// Conway's Game of Life and its relatives, for people who teach and learn with them.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Arguments),
    Figure(figure::Arguments),
    Probe(probe::Arguments),
    Check(check::Arguments),
    Discover(discover::Arguments),
    Identify(identify::Arguments),
}

fn execute(command: Command) -> Outcome {
    match command {
        Command::Run(arguments) => run::execute(&arguments),
        Command::Figure(arguments) => figure::execute(&arguments),
        Command::Probe(arguments) => probe::execute(&arguments),
        Command::Check(arguments) => check::execute(&arguments),
        Command::Discover(arguments) => discover::execute(&arguments),
        Command::Identify(arguments) => identify::execute(&arguments),
    }
}

fn main() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(status) => status,
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Message(message)) => {
            output::notice(message);
            ExitCode::from(2)
        }
    }
}
