//! The bounded board against the reference stepper.

use super::cases::{Dice, Family, size};
use super::{assert_shows, test};
use lifelab_core::engine::{self, Engine, reference};
use lifelab_core::pattern::{Cells, Grid, Pattern, Point, Rect};
use lifelab_core::{Deadline, Edges, rule::Rule, with_each_width};

const EDGES: [Edges; 3] = [Edges::Wrap, Edges::Dead, Edges::Frozen];
/// Sides at which a board just fills its words, lanes and bands, or just fails to.
const AWKWARD: [i64; 16] = [1, 2, 3, 63, 64, 65, 127, 128, 129, 191, 192, 193, 256, 257, 512, 513];

fn start(grid: &Grid, rule: Rule, edges: Edges) -> Box<dyn Engine> {
    engine::start(&Pattern::board(grid.clone(), rule.into(), edges), 0).unwrap()
}

fn stepped(grid: &Grid, rule: &Rule, edges: Edges, generations: u64) -> Grid {
    (0..generations).fold(grid.clone(), |grid, _| reference::step(&grid, &(*rule).into(), edges))
}

fn families() -> impl Iterator<Item = Family> {
    Family::ON_PLANE.into_iter().chain([Family::Majority])
}

#[test]
fn every_family_edge_and_awkward_size_steps_as_the_reference() {
    with_each_width(|| {
        let dice = Dice::new(1);
        for (family, edges) in families().flat_map(|family| EDGES.map(|edges| (family, edges))) {
            let thin = AWKWARD.into_iter().flat_map(|long| {
                [1, 2, 3, dice.between(4, 20)]
                    .into_iter()
                    .flat_map(move |short| [(short, long), (long, short)])
            });
            let large = [(dice.pick(&AWKWARD[3..11]), dice.pick(&AWKWARD[3..]))];
            for (rows, cols) in thin.chain(large) {
                let rule = dice.rule(family, 0);
                let mut grid = dice.grid(rows, cols, &rule);
                let mut board = start(&grid, rule, edges);
                for generations in [1, 0, dice.between(2, 6) as u64] {
                    dice.advance(&mut *board, generations);
                    grid = stepped(&grid, &rule, edges, generations);
                    assert_eq!(board.cells(), Cells::Board(grid.clone()), "{rule} {edges}");
                    assert_eq!(board.population(), grid.population().into());
                }
            }
        }
    });
}

/// Such a board's margins last for some generations, and its lanes may differ in length.
#[test]
fn a_board_whose_rows_fit_a_word_steps_as_the_reference() {
    let dice = Dice::new(5);
    with_each_width(|| {
        for (family, edges) in families().flat_map(|family| EDGES.map(|edges| (family, edges))) {
            for cols in [1, 2, 3, dice.between(4, 21), 22, 48, dice.between(23, 60), 61, 62] {
                let (rule, rows) =
                    (dice.rule(family, 0), dice.pick(&[8, 9, 15, 16, 17, 23, 48, 67]));
                let mut grid = dice.grid(rows, cols, &rule);
                let mut board = start(&grid, rule, edges);
                for generations in [1, dice.between(2, 24) as u64] {
                    dice.advance(&mut *board, generations);
                    grid = stepped(&grid, &rule, edges, generations);
                    assert_eq!(board.cells(), Cells::Board(grid.clone()), "{rule} {edges}");
                }
            }
        }
    });
}

#[test]
fn a_board_of_several_tiles_steps_as_the_reference() {
    with_each_width(|| {
        let dice = Dice::new(2);
        for (family, edges) in families().flat_map(|family| EDGES.map(|edges| (family, edges))) {
            let (long, short) = (dice.pick(&[2049, 2112, 2175]), dice.between(1, 6));
            for (rows, cols) in [(long, short), (short, long)] {
                let rule = dice.rule(family, 0);
                let grid = dice.grid(rows, cols, &rule);
                let mut board = start(&grid, rule, edges);
                dice.advance(&mut *board, 67);
                let expected = Cells::Board(stepped(&grid, &rule, edges, 67));
                assert!(board.cells() == expected, "{rule} {edges} {rows}x{cols}");
            }
        }
    });
}

/// Most tiles are empty or settled, and so skipped. A torus looks the same from everywhere, so what
/// happens across any seam must happen on a board of one tile.
#[test]
fn skipped_tiles_wake_for_edits_loads_and_their_neighbours() {
    with_each_width(|| {
        let dice = Dice::new(3);
        let (rows, cols) = (8200, 4170);
        for seam in
            [Point::new(0, 0), Point::new(1600, 1408), Point::new(896, 1024), Point::new(3264, 0)]
        {
            let mut large = start(&Grid::new(size(rows, cols)), Rule::LIFE, Edges::Wrap);
            let mut small = start(&Grid::new(size(900, 900)), Rule::LIFE, Edges::Wrap);
            // Where the small board's top left lies on the large one, and on its copies around the torus.
            let corners = [(0, 0), (rows, 0), (0, cols), (rows, cols)]
                .map(|(rows, cols)| seam.offset(rows - 450, cols - 450));
            let (large_start, small_start) = (large.cells(), small.cells());
            for round in 0..12 {
                if round % 3 == 0 {
                    let side = dice.pick(&[3, 4, 12]);
                    let cells = dice.grid(side, side, &Rule::LIFE);
                    let at = Point::new(dice.between(430, 455), dice.between(430, 455));
                    small.write(at, &cells).unwrap();
                    for corner in corners {
                        large.write(corner.offset(at.row, at.col), &cells).unwrap();
                    }
                }
                if round == 8 {
                    large.load(&large_start).unwrap();
                    small.load(&small_start).unwrap();
                }
                // A pass that is begun and left must leave no trace.
                let done = large.advance(64, Deadline::when(&|| dice.one_in(80))).unwrap();
                let generations = dice.pick(&[1, 2, 64, 69, 128]);
                dice.advance(&mut *large, generations);
                dice.advance(&mut *small, generations + done);

                let mut expected = Grid::new(size(rows, cols));
                let cells = small.read(size(900, 900).rect()).unwrap();
                corners.iter().for_each(|&corner| expected.paste(corner, &cells));
                assert_eq!(large.population(), small.population());
                assert!(large.cells() == Cells::Board(expected), "round {round} at {seam}");
            }
        }
    });
}

#[test]
fn a_board_shows_what_was_written() {
    let dice = Dice::new(4);
    for _ in 0..40 {
        let rule = dice.rule(dice.pick(&[Family::Life, Family::Generations]), 0);
        let mut grid = dice.grid(dice.between(1, 70), dice.between(1, 300), &rule);
        let mut board = start(&grid, rule, Edges::Wrap);
        let area = Rect::spanning(
            Point::new(dice.between(-9, 80), dice.between(-9, 310)),
            Point::new(dice.between(-9, 80), dice.between(-9, 310)),
        );
        let mut cells = Grid::new(area.size().unwrap());
        cells.set(0, 0, 255);
        cells.paste(Point::new(0, 0), &dice.grid(5, 5, &rule));
        board.write(area.corner(), &cells).unwrap();
        grid.paste(area.corner(), &cells);
        assert_shows(&*board, &Cells::Board(grid.clone()), &dice);

        dice.advance(&mut *board, 1);
        assert_shows(&*board, &Cells::Board(stepped(&grid, &rule, Edges::Wrap, 1)), &dice);
    }
}
