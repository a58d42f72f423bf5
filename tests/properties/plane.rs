//! The plane against the board, the reference stepper and facts about well-known patterns.

use super::cases::{Dice, Family};
use super::{assert_shows, test};
use lifelab_core::engine::{self, Engine, reference};
use lifelab_core::limits::{Budget, COORDINATE, GENERATION};
use lifelab_core::pattern::{Cells, Grid, Pattern, Point, Rect, Tree};
use lifelab_core::{Deadline, Edges, ErrorKind, rule::Rule, with_each_width};
use std::cell::Cell;

const ROOMY: usize = Budget::EMBED.store;
/// The smallest store there is: about 2,000 squares.
const TINY: usize = 0;

const ORIGIN: Point = Point::new(0, 0);
const GLIDER: &str = ".O. ..O OOO";
const R_PENTOMINO: &str = ".OO OO. .O.";
const GOSPER_GUN: &str = "
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................";

fn placed(grid: &Grid, corner: Point) -> Cells {
    Cells::Plane(Tree::from_grid(grid, corner).unwrap())
}

fn start(grid: &Grid, corner: Point, rule: Rule, store: usize) -> Box<dyn Engine> {
    engine::start(&Pattern::plane(Tree::from_grid(grid, corner).unwrap(), rule.into()), store)
        .unwrap()
}

fn life(picture: &str, corner: Point, store: usize) -> Box<dyn Engine> {
    start(&Grid::from_picture(picture), corner, Rule::LIFE, store)
}

/// The grid with `margin` dead cells on every side.
fn with_room(grid: &Grid, margin: i64) -> Grid {
    grid.crop(grid.size().rect().grown(margin)).unwrap()
}

fn anywhere(dice: &Dice) -> Point {
    let reach = dice.pick(&[10, 100, 1 << 33, COORDINATE - 9999]);
    Point::new(dice.between(-reach, reach), dice.between(-reach, reach))
}

#[test]
fn every_family_steps_as_the_reference() {
    with_each_width(|| {
        let dice = Dice::new(11);
        for family in Family::ON_PLANE.repeat(8) {
            let (rule, corner) = (dice.rule(family, 1), anywhere(&dice));
            let mut grid =
                with_room(&dice.grid(dice.between(1, 30), dice.between(1, 30), &rule), 24);
            let mut plane = start(&grid, corner, rule, ROOMY);
            for generations in [0, 1, dice.between(2, 23) as u64] {
                dice.advance(&mut *plane, generations);
                (0..generations)
                    .for_each(|_| grid = reference::step(&grid, &rule.into(), Edges::Dead));
                assert_shows(&*plane, &placed(&grid, corner), &dice);
            }
        }
    });
}

#[test]
fn a_store_that_keeps_collecting_steps_as_the_board() {
    let dice = Dice::new(12);
    for family in Family::ON_PLANE.repeat(3) {
        let (rule, corner) = (dice.rule(family, dice.pick(&[1, 2, 3])), anywhere(&dice));
        let room = with_room(&dice.grid(40, 40, &rule), 150);
        // Enough for two boards full of cells, which is far less than the run makes.
        let store = 70_000 * (rule.states().ilog2() as usize + 1);
        let mut plane = start(&room, corner, rule, store);
        let mut board =
            engine::start(&Pattern::board(room.clone(), rule.into(), Edges::Dead), 0).unwrap();
        for generations in [dice.between(1, 40), 64, dice.between(1, 40)] {
            dice.advance(&mut *plane, generations as u64);
            dice.advance(&mut *board, generations as u64);
            let expected = placed(&board.read(room.size().rect()).unwrap(), corner);
            assert!(plane.cells() == expected, "{rule}");
            assert_eq!(plane.population(), board.population());
        }
    }
}

/// Steps are left at random, halfway through a collection too, and the cells change under them.
#[test]
fn edits_and_loads_may_come_at_any_moment() {
    let dice = Dice::new(13);
    for (rule, store) in [("B3/S23", TINY), ("B3/S23", 400_000), ("345/3/6", 400_000)] {
        let rule: Rule = rule.parse().unwrap();
        let (room, corner) = (with_room(&dice.grid(60, 60, &rule), 300), anywhere(&dice));
        let mut plane = start(&room, corner, rule, store);
        let mut board =
            engine::start(&Pattern::board(room.clone(), rule.into(), Edges::Dead), 0).unwrap();
        let (plane_start, board_start) = (plane.cells(), board.cells());
        let mut generation = 0;
        for _ in 0..150 {
            let has_passed = || dice.one_in(3);
            let done =
                plane.advance(dice.between(1, 64) as u64, Deadline::when(&has_passed)).unwrap();
            board.advance(done, Deadline::NEVER).unwrap();
            generation += done;
            if generation > 200 {
                plane.load(&plane_start).unwrap();
                board.load(&board_start).unwrap();
                generation = 0;
            } else if dice.one_in(4) {
                let cells = dice.grid(dice.between(1, 40), dice.between(1, 70), &rule);
                let at = Point::new(dice.between(280, 320), dice.between(280, 320));
                plane.write(corner.offset(at.row, at.col), &cells).unwrap();
                board.write(at, &cells).unwrap();
            }
            assert_eq!(plane.population(), board.population());
            assert!(plane.read(room.size().at(corner)) == board.read(room.size().rect()));
        }
    }
}

#[test]
fn the_r_pentomino_settles_with_116_cells_in_any_store() {
    for store in [TINY, ROOMY] {
        let mut plane = life(R_PENTOMINO, ORIGIN, store);
        Dice::new(14).advance(&mut *plane, 1102);
        assert_eq!(plane.population(), 118);
        for generations in [1, 10_000] {
            assert_eq!(plane.advance(generations, Deadline::NEVER), Ok(generations));
            assert_eq!(plane.population(), 116);
        }
    }
}

#[test]
fn a_gun_makes_a_glider_every_30_generations_to_the_last() {
    let mut near = life(GOSPER_GUN, ORIGIN, ROOMY);
    let early = 300 + GENERATION % 30;
    near.advance(early, Deadline::NEVER).unwrap();
    let mut far = life(GOSPER_GUN, ORIGIN, ROOMY);
    assert_eq!(far.advance(GENERATION, Deadline::NEVER), Ok(GENERATION));
    assert_eq!(far.population(), near.population() + u128::from((GENERATION - early) / 30 * 5));
    assert_eq!(far.cells().population(), far.population());
    assert_eq!(far.cells().bounds(), far.bounds());
    assert_eq!(far.advance(GENERATION + 1, Deadline::NEVER).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_population_past_64_bits_is_exact() {
    // Every cell that can be reached is born and stays: a diamond.
    let rule = "B1234/S01234V".parse().unwrap();
    let mut plane = start(&Grid::from_picture("O"), ORIGIN, rule, ROOMY);
    assert_eq!(plane.advance(GENERATION, Deadline::NEVER), Ok(GENERATION));
    let radius = u128::from(GENERATION);
    assert_eq!(plane.population(), 2 * radius * (radius + 1) + 1);
    assert_eq!(plane.bounds(), Some(Rect::spanning(ORIGIN, ORIGIN).grown(COORDINATE)));
    assert_eq!(plane.advance(GENERATION, Deadline::NEVER).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_glider_goes_right_to_the_limit_and_stops_with_a_message() {
    let mut plane = life(GLIDER, Point::new(COORDINATE - 1002, 0), ROOMY);
    assert_eq!(plane.advance(1 << 40, Deadline::NEVER), Ok(4000));
    let last = placed(&Grid::from_picture(GLIDER), Point::new(COORDINATE - 2, 1000));
    assert_eq!(plane.cells(), last);

    assert!(plane.advance(1, Deadline::NEVER).unwrap_err().message().contains("±2^60"));
    for corner in [Point::new(COORDINATE, 0), Point::new(i64::MIN, i64::MAX)] {
        assert!(plane.write(corner, &Grid::from_picture(GLIDER)).is_err());
    }
    assert_eq!(plane.cells(), last);
}

#[test]
fn a_pattern_that_outgrows_the_store_stops_with_a_message() {
    let (dice, seeds) = (Dice::new(15), "B2/S".parse().unwrap());
    let soup = dice.grid(20, 20, &seeds);
    let mut plane = start(&soup, ORIGIN, seeds, TINY);
    let mut generation = 0;
    let error = loop {
        match plane.advance(10_000, Deadline::NEVER) {
            Ok(done) => generation += done,
            Err(error) => break error,
        }
    };
    assert!(error.message().contains("needs more memory than"), "{error}");
    assert!((100..1000).contains(&generation), "{generation}");
    assert!(plane.write(ORIGIN, &dice.grid(900, 900, &seeds)).is_err());

    let mut roomy = start(&soup, ORIGIN, seeds, ROOMY);
    roomy.advance(generation, Deadline::NEVER).unwrap();
    assert!(plane.cells() == roomy.cells());
    plane.load(&placed(&soup, ORIGIN)).unwrap();
    assert_eq!(plane.advance(10, Deadline::NEVER), Ok(10));
}

#[test]
fn an_interrupted_jump_reports_its_progress() {
    let mut plane = life(R_PENTOMINO, ORIGIN, ROOMY);
    let (mut remaining, mut reports) = (1 << 40, 0);
    while remaining > 0 {
        let done = plane.advance(remaining, Deadline::when(&|| true)).unwrap();
        remaining -= done;
        reports += u32::from(done > 0);
    }
    assert!((20..=80).contains(&reports), "{reports}");
    assert_eq!(plane.population(), 116);
}

#[test]
fn results_are_remembered_across_a_load_and_other_steps() {
    let mut plane = life(R_PENTOMINO, ORIGIN, ROOMY);
    let beginning = plane.cells();
    // The deadline is asked in proportion to the work done.
    let mut work = |generations| {
        let looks = Cell::new(0);
        let count = || looks.replace(looks.get() + 1) == u32::MAX;
        plane.load(&beginning).unwrap();
        plane.advance(generations, Deadline::when(&count)).unwrap();
        looks.get()
    };
    let first = work(1024);
    for generations in [1, 2, 7] {
        work(generations);
    }
    let again = work(1024);
    assert!(first > 20 && again <= 1, "{first}, then {again}");
}

/// A store that single steps fill is collected before it reaches its cap, and grows again for a jump.
#[test]
fn a_store_that_lasts_for_many_steps_is_collected_and_can_still_grow() {
    let dice = Dice::new(19);
    let rule: Rule = "B34/S34".parse().unwrap();
    let room =
        with_room(&Grid::from_fn(super::cases::size(60, 60), |_, _| dice.one_in(2).into()), 400);
    let mut plane = start(&room, ORIGIN, rule, 1 << 20);
    let mut board =
        engine::start(&Pattern::board(room.clone(), rule.into(), Edges::Dead), 0).unwrap();
    for generations in [[1; 150].as_slice(), &[128], &[1; 100]].concat() {
        dice.advance(&mut *plane, generations);
        dice.advance(&mut *board, generations);
        assert_eq!(plane.population(), board.population());
    }
    assert!(plane.read(room.size().rect()) == board.read(room.size().rect()));
}
