//! The cells of one start in a compact link, in whichever of three codings is shortest.
//!
//! A board begins with its rows and columns. Then comes the coding, and for runs and bits the box around
//! the population (top, left, rows, columns) and how many bits a state takes.

use super::bytes::{Bytes, push_number, push_signed, word_of};
use super::refusals::{damaged, too_long};
use lifelab_core::pattern::tree::{EMPTY, LEAF_LEVEL, Leaf, Node, Nodes, TOP_LEVEL};
use lifelab_core::pattern::{Cells, Grid, Rect, Size, Tree};
use lifelab_core::{Result, limits};

const NOTHING: u8 = 0;
/// A count of runs. Each is `4 × gap + min(length - 1, 3)`, with the gap counted through the box in
/// row-major order; then `length - 4` if that is not negative; then the state if states take over a bit.
const RUNS: u8 = 1;
/// Each row of each plane of state bits, padded to a byte.
const BITS: u8 = 2;
/// A count of nodes, each a level. A leaf goes on with its count of planes and 8 bytes for each; a branch
/// with how far back each quarter is, or 0 for an empty one.
const TREE: u8 = 3;

/// The largest box on the plane that is coded as runs or bits.
const PLANE_BOX: i64 = 1024;

const LARGE: usize = 1 << 16;

pub(super) fn push(bytes: &mut Vec<u8>, cells: &Cells) -> Result<()> {
    if let Some(size) = cells.size() {
        push_number(bytes, size.rows() as u64);
        push_number(bytes, size.cols() as u64);
    }
    let Some(area) = cells.bounds() else {
        bytes.push(NOTHING);
        return Ok(());
    };
    let mut codings = Vec::new();
    if let Cells::Plane(tree) = cells {
        codings.push(tree_coding(tree));
    }
    if cells.size().is_some() || area.rows.max(area.cols) <= PLANE_BOX {
        let grid = cells.crop(area)?;
        let depth = cells.highest_state().ilog2() as usize + 1;
        let start = |coding| {
            let mut bytes = vec![coding];
            for number in [area.top, area.left, area.rows, area.cols] {
                push_signed(&mut bytes, number);
            }
            bytes.push(depth as u8);
            bytes
        };
        let bits = depth * grid.size().rows() * grid.size().cols().div_ceil(8);
        if bits <= limits::LINK_BYTES {
            codings.push(bits_coding(start(BITS), &grid, depth));
        }
        // Runs are slow to write, so on a large board they have to be sure to gain.
        let most = if bits > LARGE { bits / 2 } else { 2 * bits };
        if grid.population() < most as u64 || bits > limits::LINK_BYTES {
            codings.push(runs_coding(start(RUNS), &grid, depth));
        }
    }
    bytes.extend_from_slice(codings.iter().min_by_key(|coding| coding.len()).ok_or_else(too_long)?);
    Ok(())
}

fn bits_coding(mut bytes: Vec<u8>, grid: &Grid, depth: usize) -> Vec<u8> {
    for plane in 0..depth {
        for row in 0..grid.size().rows() {
            let end = bytes.len() + grid.size().cols().div_ceil(8);
            for word in grid.row(plane, row) {
                bytes.extend_from_slice(&word.to_le_bytes());
            }
            bytes.truncate(end);
        }
    }
    bytes
}

fn runs_coding(mut bytes: Vec<u8>, grid: &Grid, depth: usize) -> Vec<u8> {
    let (mut runs, mut count, mut next) = (Vec::new(), 0, 0);
    grid.for_each_run(&mut |run| {
        // A link that is this long is refused anyway.
        if runs.len() > limits::LINK_BYTES {
            return;
        }
        let first = (run.start.row * grid.size().cols() as i64 + run.start.col) as u64;
        push_number(&mut runs, 4 * (first - next) + (run.length - 1).min(3));
        if run.length >= 4 {
            push_number(&mut runs, run.length - 4);
        }
        if depth > 1 {
            runs.push(run.state);
        }
        (count, next) = (count + 1, first + run.length);
    });
    push_number(&mut bytes, count);
    bytes.append(&mut runs);
    bytes
}

fn tree_coding(tree: &Tree) -> Vec<u8> {
    let mut bytes = vec![TREE];
    push_number(&mut bytes, tree.root().into());
    for (id, node) in tree.nodes().iter().enumerate().skip(1) {
        match node {
            Node::Leaf(leaf) => {
                let planes = leaf.planes();
                let depth = planes.iter().rposition(|&plane| plane != 0).map_or(0, |last| last + 1);
                bytes.extend([LEAF_LEVEL, depth as u8]);
                planes[..depth].iter().for_each(|plane| bytes.extend(plane.to_le_bytes()));
            }
            Node::Branch { level, quarters } => {
                bytes.push(*level);
                for &quarter in quarters {
                    push_number(
                        &mut bytes,
                        if quarter == EMPTY { 0 } else { id as u64 - u64::from(quarter) },
                    );
                }
            }
        }
    }
    bytes
}

pub(super) fn read(bytes: &mut Bytes, on_plane: bool, states: u16) -> Result<Cells> {
    let size = if on_plane { None } else { Some(Size::new(bytes.number()?, bytes.number()?)?) };
    let coding = match (bytes.take(1)?[0], size) {
        (NOTHING, None) => return Ok(Cells::Plane(Tree::default())),
        (NOTHING, Some(size)) => return Ok(Cells::Board(Grid::new(size))),
        (TREE, None) => return read_tree(bytes).map(Cells::Plane),
        (coding @ (RUNS | BITS), _) => coding,
        _ => return Err(damaged()),
    };
    let area = Rect {
        top: bytes.signed()?,
        left: bytes.signed()?,
        rows: bytes.signed()?,
        cols: bytes.signed()?,
    };
    let (box_size, depth) = (area.size()?, bytes.up_to((states - 1).ilog2() as usize + 1)?);
    area.check_on_plane()?;
    let in_board = |size: Size| size.rect().union(area) == size.rect();
    if !size.map_or(area.rows.max(area.cols) <= PLANE_BOX, in_board) {
        return Err(damaged());
    }
    let grid = if coding == RUNS {
        read_runs(bytes, box_size, depth)?
    } else {
        read_bits(bytes, box_size, depth)?
    };
    Ok(match size {
        Some(size) => Cells::Board(grid.crop(size.rect().offset(-area.top, -area.left))?),
        None => Cells::Plane(Tree::from_grid(&grid, area.corner())?),
    })
}

fn read_bits(bytes: &mut Bytes, size: Size, depth: usize) -> Result<Grid> {
    let row_bytes = size.cols().div_ceil(8);
    let rows = bytes.take(depth * size.rows() * row_bytes)?.chunks(row_bytes);
    let mut grid = Grid::new(size);
    grid.deepen(depth);
    for (index, row) in rows.enumerate() {
        let words = grid.row_mut(index / size.rows(), index % size.rows());
        for (word, bytes) in words.iter_mut().zip(row.chunks(8)) {
            *word = word_of(bytes);
        }
        words[words.len() - 1] &= u64::MAX >> (size.cols().next_multiple_of(64) - size.cols());
    }
    Ok(grid)
}

fn read_runs(bytes: &mut Bytes, size: Size, depth: usize) -> Result<Grid> {
    let (mut grid, mut next) = (Grid::new(size), 0);
    let area = size.rows() * size.cols();
    for _ in 0..bytes.number()? {
        let number = bytes.up_to(4 * area)?;
        let first = next + number / 4;
        let length = if number % 4 == 3 { 4 + bytes.up_to(size.cols())? } else { number % 4 + 1 };
        let state = if depth > 1 { bytes.take(1)?[0] } else { 1 };
        if first >= area || first % size.cols() + length > size.cols() {
            return Err(damaged());
        }
        grid.fill(first / size.cols(), first % size.cols(), length, state);
        next = first + length;
    }
    Ok(grid)
}

fn read_tree(bytes: &mut Bytes) -> Result<Tree> {
    let (mut nodes, mut known) = (Nodes::default(), Vec::new());
    for _ in 0..bytes.number()? {
        let level = bytes.up_to(TOP_LEVEL.into())? as u8;
        let id = if level == LEAF_LEVEL {
            let mut planes = [0; 8];
            for plane in &mut planes[..bytes.up_to(8)?] {
                *plane = bytes.take(8)?.try_into().map_or(0, u64::from_le_bytes);
            }
            nodes.leaf(Leaf::from_planes(planes))
        } else {
            let mut quarters = [EMPTY; 4];
            for quarter in &mut quarters {
                match known.get(known.len() - bytes.up_to(known.len())?) {
                    None => {}
                    Some(&(id, below)) if below + 1 == level && below >= LEAF_LEVEL => {
                        *quarter = id
                    }
                    Some(_) => return Err(damaged()),
                }
            }
            nodes.branch(level, quarters)
        };
        known.push((id, level));
    }
    let &(root, level) =
        known.last().filter(|(_, level)| *level > LEAF_LEVEL).ok_or_else(damaged)?;
    Ok(nodes.finish(root, level))
}
