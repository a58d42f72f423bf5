//! `lifelab discover`, on frames that NumPy computes and prints.

use crate::lab_check::{lifelab, python};
use serde_json::{Value, json};

/// Frames of a soup on a 24 × 30 board. `next` is Python over the `board` and its neighbour counts `n`.
fn frames(padding: &str, next: &str) -> String {
    python(&format!(
        "import numpy as np
board = (np.random.RandomState(1).rand(24, 30) < np.linspace(0.1, 0.9, 30)).astype(int)
for generation in range(4):
    print('Generation', generation); print(board)
    p = np.pad(board, 1, mode='{padding}')
    n = sum(p[i:i + 24, j:j + 30] for i in range(3) for j in range(3)) - board
    board = ({next}).astype(int)"
    ))
}

fn discover(files: &[&str], input: &str) -> (i32, Value) {
    let (status, line, notices) = lifelab(&[&["discover", "--json"], files].concat(), input);
    (status, serde_json::from_str(&line).expect(&notices))
}

#[test]
fn numpy_frames_give_their_rule_and_edges() {
    let highlife = "(n == 3) | (board == 1) & (n == 2) | (board == 0) & (n == 6)";
    for (padding, edges) in [("wrap", "wrap"), ("constant", "dead")] {
        let (status, solution) = discover(&["-"], &frames(padding, highlife));
        let first = &solution["hypotheses"][0];
        assert_eq!(
            (status, &first["rule"], &first["edges"]),
            (0, &json!("B36/S23"), &json!(edges))
        );
        assert_eq!(first["unobserved"], json!([]));
    }
}

#[test]
fn a_rule_that_looks_too_far_gives_a_contradiction() {
    let (status, solution) = discover(&["-"], &frames("wrap", "np.roll(board, 2, 1)"));
    assert_eq!((status, &solution["hypotheses"]), (1, &json!([])));
    assert_eq!(solution["contradiction"]["observations"].as_array().unwrap().len(), 2);
}

#[test]
fn the_lesson_is_found_from_a_file_for_each_frame() {
    let lessons: Value = serde_json::from_str(include_str!("../fixtures/lessons.json")).unwrap();
    let write = |(index, frame): (usize, &Value)| {
        let path = format!("{}/emergence-{index}.txt", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, frame.as_str().unwrap().replace(' ', "\n")).unwrap();
        path
    };
    let files: Vec<String> =
        lessons["emergence"]["frames"].as_array().unwrap().iter().enumerate().map(write).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    let first = &discover(&files, "").1["hypotheses"][0];
    assert_eq!((&first["rule"], &first["edges"]), (&json!("Majority"), &json!("dead")));

    let (_, hints, _) = lifelab(&[&["discover", "--hints", "2"], &files[..]].concat(), "");
    assert!(hints.lines().count() == 2 && !hints.contains("ajority"));
    let (status, _, notice) = lifelab(&["discover", files[0]], "");
    assert!(status == 2 && notice.contains("two frames"));
}
