//! `lifelab run`.

use crate::input::Board;
use crate::output::{self, Outcome};
use lifelab::format::{self, Format};
use std::process::ExitCode;

/// Read a board and print it in any format
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: Board,
    /// rle, cells, life106, macrocell, numpy, python, csv, digits, link, json or summary
    #[arg(long, short, default_value = "cells")]
    format: Format,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    output::print(&format::write(&arguments.board.read()?.pattern, arguments.format)?)?;
    Ok(ExitCode::SUCCESS)
}
