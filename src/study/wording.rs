//! Lists and counts as the lab's reports spell them.

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "3 of its 8 neighbours are red".
pub(crate) fn share_of_neighbours(count: u32, of: u32, colour: &str) -> String {
    let verb = if count == 1 { "is" } else { "are" };
    format!("{count} of its {} {verb} {colour}", counted(of as usize, "neighbour"))
}

/// Where the cell at a step of `(rows, cols)` lies, such as "upper-left".
pub(crate) fn direction(rows: i64, cols: i64) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["upper-left", "upper", "upper-right"],
        ["left", "middle", "right"],
        ["lower-left", "lower", "lower-right"],
    ];
    NAMES[(rows + 1) as usize][(cols + 1) as usize]
}
