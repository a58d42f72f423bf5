//! Valid inputs, mutated: each must be read or refused, never panic.
//!
//! To fuzz for longer, set `LIFELAB_MUTATIONS` to a larger number of cases and `LIFELAB_SEED` to any number.

use super::{arrays, code, fixture, limits, links, options, published};
use lifelab::format::{self, Format};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What mutations put in: the pieces that readers treat specially.
const PIECES: &[&str] = &[
    "\n",
    "\n\n",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "'",
    "\"\"\"",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "#",
    "!",
    "$",
    "%",
    "/*",
    "//",
    "\\",
    "=",
    ":",
    "-",
    ".",
    "...",
    "0",
    "1",
    "2",
    "9",
    "62",
    "255",
    "256",
    "4294967296",
    "1152921504606846976",
    "9223372036854775807",
    "99999999999999999999",
    "e",
    "x",
    "y",
    "z",
    "o",
    "A",
    "pA",
    "yX",
    "*",
    "é",
    "⬛",
    "█",
    "│",
    "\u{feff}",
    "\r",
    "&",
    "?",
    "%ff",
    "/",
    "H",
    "V",
    ":T",
    "History",
    "Generation 3\n",
    "#P ",
    "#R ",
    "#L ",
    "```",
];
const OPTIONS: &[&str] = &[
    "",
    "",
    "",
    "edges=plane",
    "edges=dead",
    "size=9x9",
    "rule=/2/256",
    "labels=yes",
    "layout=pairs",
    "order=x-y base=1",
    "split=yes",
    "alive=é",
    "frame=2",
];

fn samples() -> Vec<Vec<u8>> {
    let mut files: Vec<_> =
        std::fs::read_dir(fixture("inputs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut texts = [
        arrays::literals(),
        code::scripts(),
        arrays::tables(),
        arrays::course_files(),
        links::lesson_links(),
    ]
    .concat();
    texts.extend(published::HIGHLIFE_GLIDERS.iter().map(|&text| text.into()));
    texts.extend([
        limits::vast_macrocell(9),
        "https://example.org/?rule=B3/S23&edges=dead#board=bo%242bo%243o!&size=9x9&generation=2^5".into(),
        r#"{"rule":"/2/3","edges":"wrap","rows":3,"cols":3,"generation":3,"population":1,"cells":[[2,2,2]]}"#.into(),
        "#MCell 4\n#GAME Generations\n#RULE /2/30\n#BOARD 9x6\n#WRAP 1\n#L aAB$2.A".into(),
    ]);
    let files =
        files.iter().map(|file| std::fs::read(file).unwrap()).filter(|bytes| bytes.len() < 1000);
    files.chain(texts.into_iter().map(String::into_bytes)).collect()
}

#[test]
fn mutated_inputs_are_read_or_refused() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (cases, seed) = (number("LIFELAB_MUTATIONS", 5000), number("LIFELAB_SEED", 1));
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        ..Config::default()
    };
    let piece = prop_oneof![1 => Just(""), 3 => select(PIECES)];
    let edits = prop::collection::vec(
        (any::<Index>(), prop_oneof![8 => 0..3_usize, 1 => 0..500_usize], piece),
        1..5,
    );
    let inputs = (select(samples()), edits).prop_map(|(mut input, edits)| {
        for (at, removed, piece) in edits {
            let at = at.index(input.len() + 1);
            input.splice(at..input.len().min(at + removed), piece.bytes());
        }
        input
    });
    let outcome = TestRunner::new(config).run(&(inputs, select(OPTIONS)), |(input, given)| {
        let _ = format::read_frames(&input, &options(given));
        if let Ok(reading) = format::read(&input, &options(given)) {
            let rle = format::write(&reading.pattern, Format::Rle).unwrap();
            prop_assert_eq!(super::read(&rle, "").pattern.cells, reading.pattern.cells);
        }
        Ok(())
    });
    if let Err(proptest::test_runner::TestError::Fail(reason, (input, given))) = &outcome {
        panic!("{reason}, with {given:?} on {:?}", String::from_utf8_lossy(input));
    }
    outcome.unwrap();
}
