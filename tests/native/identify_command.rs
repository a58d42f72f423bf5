//! `lifelab identify`, as a grader's script would call it.

use serde_json::{Value, json};
use std::process::{Command, Output};

fn identify(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_lifelab")).arg("identify").args(arguments).output().unwrap()
}

fn report(arguments: &[&str]) -> Value {
    let output = identify(&[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_json_has_the_promised_keys() {
    for (board, expected) in [
        ("#lesson=glider", json!(["spaceship", 4, [1, 1], 0])),
        ("#lesson=r-pentomino", json!(["oscillator", 2, [0, 0], 477])),
        ("#lesson=r-pentomino&edges=plane", json!(["unknown", null, null, 1103])),
        ("#board=2o$o!", json!(["still-life", 1, [0, 0], 1])),
        ("#board=2o!", json!(["dies", 1, [0, 0], 1])),
    ] {
        let report = report(&[board]);
        let keys = ["kind", "period", "displacement", "from_generation"];
        assert_eq!(json!(keys.map(|key| report.get(key).unwrap())), expected, "{board}");
    }
}

#[test]
fn counts_are_taken_generations_on_and_across_the_edges() {
    let counts = &report(&["#lesson=glider", "-g", "28"])["counts"];
    assert_eq!(counts["per_row"], json!([3, 0, 0, 0, 0, 0, 0, 0, 1, 1]));
    assert_eq!(counts["per_column"], json!([2, 0, 0, 0, 0, 0, 0, 0, 1, 2]));
    assert_eq!(counts["groups"]["by_side_or_corner"], 1);
    assert_eq!(counts["groups_unwrapped"]["by_side_or_corner"], 4);
}

#[test]
fn words_are_the_default_and_bad_input_is_status_2() {
    let words = String::from_utf8(identify(&["#board=2ob2o$2ob2o!"]).stdout).unwrap();
    assert_eq!(words, "Still from generation 0, with 8 cells.\n     2  block\n");
    assert_eq!(identify(&["#lesson=glider", "--rule", "B9"]).status.code(), Some(2));
}
