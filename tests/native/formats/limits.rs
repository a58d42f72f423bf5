//! What is too large is refused by its limit, and what is only vast stays a tree.

use super::{assert_refused, pipe, read, refusal};
use lifelab::format::{self, Format};
use std::process::Command;

/// A macrocell file of a square with a side of `2^level`, full of blocks.
pub(super) fn vast_macrocell(level: u32) -> String {
    let nodes =
        (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n**$**$\n{}", nodes.collect::<String>())
}

#[test]
fn a_vast_tree_is_never_expanded() {
    let pattern = read(&vast_macrocell(60), "").pattern;
    assert_eq!(pattern.cells.population(), 1 << 116);
    for format in Format::ALL {
        match (format, format::write(&pattern, format)) {
            (Format::Macrocell | Format::Link, text) => {
                assert_eq!(read(&text.unwrap(), "").pattern, pattern)
            }
            (Format::Summary, text) => {
                assert!(text.unwrap().contains(&(1_u128 << 116).to_string()))
            }
            (_, text) => {
                assert!(text.unwrap_err().message().contains("limit of 64 MB"), "{format}")
            }
        }
    }
    assert!(refusal(vast_macrocell(60), "edges=wrap").contains("16,384"));
}

#[test]
fn a_header_allocates_nothing_and_far_cells_cost_nothing() {
    let far = read("x = 99999999999, y = 99999999999999999999\no999999999999$999999999999bo!", "");
    assert_eq!(super::cells(&far.pattern), [[0, 0, 1], [999_999_999_999, 999_999_999_999, 1]]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let scattered: String =
        (0..200_000_i64).map(|n| format!("{} {}\n", n << 40, n << 40)).collect();
    assert_refused(&[
        ("x = 1, y = 1\n999999999999o!", "limit"),
        (&format!("x = 1, y = 1\n{}!", "8000000o8$".repeat(50)), "limit"),
        ("x = 1, y = 1\n1152921504606846977bo!", "2^60"),
        ("x = 1, y = 1, rule = B3/S23:T16385,4\no!", "16,384"),
        ("#CXRLE Gen=1152921504606846977\no!", "last generation"),
        ("#Life 1.06\n0 99999999999999999999", "2^60"),
        (&format!("#Life 1.06\n{scattered}"), "limit"),
        (&vast_macrocell(62), "2^60"),
        (&vast_macrocell(70), "2^60"),
        ("100000 100000\n5 5\n", "16,384"),
        ("b = np.zeros((100000, 100000))\nb[0, 0] = 1", "16,384"),
        ("b = np.zeros((16384, 16384))\nb[:, :] = 1", "limit"),
        (&"0,".repeat(16_385), "16,384"),
        (&"01".repeat(1 << 20), "1 MB in a line"),
        (&"0\n".repeat(1 << 20), "a million lines"),
        (&"[".repeat(1_000_000), "nested"),
        (&format!("b = {}1{}", "(".repeat(100_000), ")".repeat(100_000)), "nested"),
        (&"01\n10\n\n".repeat(10_001), "10,000"),
        (&"x = 1, y = 1\no!\n".repeat(10_001), "10,000"),
        ("#size=20000x5", "16,384"),
    ]);
    let spaces = vec![b' '; lifelab::limits::INPUT_BYTES + 1];
    assert!(refusal(&spaces, "").contains("64 MB"));
    assert!(refusal(pipe(Command::new("gzip").arg("-1"), &spaces).stdout, "").contains("64 MB"));
    assert!(refusal(format!("#board={}", "0".repeat(9 << 20)), "").contains("8 MB"));
}
