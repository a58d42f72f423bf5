//! Any rule as a short Boolean program: its reduced binary decision diagram, one gate to a node.

use super::{BATCH, Columns, Vector};
use crate::rule::{NEIGHBOUR_OFFSETS, Rule};
use wide::{bytemuck::cast, u64x8};

/// [`BATCH`] rows, so that the cost of fetching a gate is shared.
type Wire = u64x8;

// Wires 0 to 8 are the 3 × 3 cells in row-major order. The constants and the gates' outputs follow.
const NEVER: u8 = 9;
const ALWAYS: u8 = 10;
const FIRST_GATE: usize = 11;

/// Passes on one of two wires, according to a cell.
#[derive(Clone, Copy, PartialEq)]
struct Gate {
    cell: u8,
    if_dead: u8,
    if_alive: u8,
}

pub(in crate::engine) struct Circuit {
    /// At most 141 for any function of nine cells, so a byte names every wire.
    gates: Vec<Gate>,
    output: u8,
    wires: Box<[Wire; 256]>,
}

impl Circuit {
    pub fn new(rule: &Rule) -> Self {
        let mut table: Vec<u8> =
            (0..512).map(|block| if lives(rule, block) { ALWAYS } else { NEVER }).collect();
        let mut gates = Vec::new();
        // Each round decides on one more cell, and so halves the table.
        for cell in 0..9 {
            for index in 0..table.len() / 2 {
                let gate = Gate { cell, if_dead: table[2 * index], if_alive: table[2 * index + 1] };
                table[index] = wire_for(gate, &mut gates);
            }
            table.truncate(table.len() / 2);
        }
        let mut wires = Box::new([Wire::ZERO; 256]);
        wires[usize::from(ALWAYS)] = !Wire::ZERO;
        Self { gates, output: table[0], wires }
    }

    #[inline(never)]
    pub fn step(&mut self, columns: Columns, next: &mut [Vector]) {
        let wires = &mut *self.wires;
        for (batch, next) in next.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
            for row in 0..3 {
                let first = BATCH * batch + row;
                let cells = wire_at(columns.centre, first);
                wires[3 * row] = cells << 1 | wire_at(columns.west, first) >> 63;
                wires[3 * row + 1] = cells;
                wires[3 * row + 2] = cells >> 1 | wire_at(columns.east, first) << 63;
            }
            for (index, gate) in self.gates.iter().enumerate() {
                let (cell, dead) =
                    (wires[usize::from(gate.cell)], wires[usize::from(gate.if_dead)]);
                wires[(FIRST_GATE + index) % 256] =
                    dead ^ cell & (dead ^ wires[usize::from(gate.if_alive)]);
            }
            *next = cast(wires[usize::from(self.output)]);
        }
    }
}

#[inline(always)]
fn wire_at(column: &[Vector], first: usize) -> Wire {
    let rows = &column[first..][..BATCH];
    cast([rows[0], rows[1], rows[2], rows[3]])
}

/// Whether the middle of a 3 × 3 block, given as bits in row-major order, is born or survives.
fn lives(rule: &Rule, block: u32) -> bool {
    let mut arrangement = 0;
    for (bit, (row, col)) in NEIGHBOUR_OFFSETS.iter().enumerate() {
        arrangement |= (block >> (4 + 3 * row + col) & 1) << bit;
    }
    if block >> 4 & 1 == 1 { rule.survival() } else { rule.birth() }.contains(arrangement as u8)
}

/// The wire that carries what `gate` computes. The gate is added only if there is none yet.
fn wire_for(gate: Gate, gates: &mut Vec<Gate>) -> u8 {
    if gate.if_dead == gate.if_alive {
        return gate.if_dead;
    }
    if (gate.if_dead, gate.if_alive) == (NEVER, ALWAYS) {
        return gate.cell;
    }
    let index = gates.iter().position(|&known| known == gate).unwrap_or_else(|| {
        gates.push(gate);
        gates.len() - 1
    });
    (FIRST_GATE + index) as u8
}
