//! Any rule as a short Boolean program: a binary decision diagram over [`Facts`], one gate to a node.

use super::facts::{self, Facts, Wire};
use super::{BATCH, Lines, Vector};
use crate::rule::{NEIGHBOUR_OFFSETS, Rule};
use crate::simd::enabled;

// The first wires are the facts. Two constants follow, and then the gates' outputs.
const NEVER: u8 = facts::MOST as u8;
const ALWAYS: u8 = NEVER + 1;
const FIRST_GATE: usize = facts::MOST + 2;

// What a table says of the neighbourhoods with the same facts. Some facts fit none, and so have 0.
const DIES: u8 = 1;
const LIVES: u8 = 2;
const DEPENDS: u8 = DIES | LIVES;

/// A fact, the wire to pass on where it is false, and the one where it is true.
type Gate = [u8; 3];

pub(super) struct Circuit<V> {
    facts: Facts,
    /// At most 141 for any function of nine cells, so a byte names every wire.
    gates: Vec<Gate>,
    output: u8,
    wires: Vec<Wire<V>>,
}

impl<V: Vector> Circuit<V> {
    pub fn new(rule: &Rule, zero: V) -> Self {
        let (mut facts, mut table) = (Facts::Shape, table_of(rule, Facts::Shape, zero));
        if table.contains(&DEPENDS) {
            (facts, table) = (Facts::Cells, table_of(rule, Facts::Cells, zero));
        }
        let mut gates = Vec::new();
        let output = decide(&mut table, &mut gates);
        let mut wires = vec![[zero; BATCH]; FIRST_GATE + gates.len()];
        wires[usize::from(ALWAYS)] = [!zero; BATCH];
        Self { facts, gates, output, wires }
    }

    #[inline(never)]
    pub fn step(&mut self, lines: Lines<V>, next: &mut [V]) {
        enabled!(lines[1][0], {
            let wires = &mut self.wires[..];
            for (batch, next) in next.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
                self.facts.find(lines, BATCH * batch, &mut wires.as_chunks_mut().0[0]);
                for (&[fact, dead, alive], index) in self.gates.iter().zip(FIRST_GATE..) {
                    let (inputs, outputs) = wires.split_at_mut(index);
                    let fact = &inputs[usize::from(fact)];
                    let (dead, alive) = (&inputs[usize::from(dead)], &inputs[usize::from(alive)]);
                    macro_rules! choose {
                        ($($row:literal)*) => {
                            $(outputs[0][$row] = dead[$row].except(fact[$row], alive[$row]);)*
                        };
                    }
                    choose!(0 1 2 3 4 5 6 7);
                }
                *next = wires[usize::from(self.output)];
            }
        });
    }
}

/// What comes of each set of facts.
fn table_of<V: Vector>(rule: &Rule, facts: Facts, zero: V) -> Vec<u8> {
    let mut table = vec![0; 1 << facts.count()];
    let (mut lines, mut wires) = ([[zero; BATCH + 2]; 3], [[zero; BATCH]; facts::MOST]);
    // A lane holds 64 of the 512 blocks at a time, each numbered by its cells in row-major order.
    for first in (0..512).step_by(64) {
        for cell in 0..9 {
            let bits =
                (0..64).fold(0, |bits, at| bits | u64::from((first + at) >> cell & 1_u32) << at);
            lines[cell % 3][cell / 3] = zero.filled(bits);
        }
        facts.find([&lines[0], &lines[1], &lines[2]], 0, &mut wires);
        for at in 0..64 {
            let known = wires[..facts.count()].iter().rev();
            let index = known.fold(0, |index, wire| 2 * index + (wire[0][0] >> at & 1));
            table[index as usize] |= if lives(rule, first + at) { LIVES } else { DIES };
        }
    }
    table
}

/// Whether the middle of a 3 × 3 block is born or survives.
fn lives(rule: &Rule, block: u32) -> bool {
    let mut arrangement = 0;
    for (bit, (row, col)) in NEIGHBOUR_OFFSETS.iter().enumerate() {
        arrangement |= (block >> (4 + 3 * row + col) & 1) << bit;
    }
    if block >> 4 & 1 == 1 { rule.survival() } else { rule.birth() }.contains(arrangement as u8)
}

/// The wire for a table, with the gates that it needs. A fact is asked only if the rest would not do.
fn decide(table: &mut [u8], gates: &mut Vec<Gate>) -> u8 {
    if let [outcome] = *table {
        return if outcome == LIVES { ALWAYS } else { NEVER };
    }
    let (without, with) = table.split_at_mut(table.len() / 2);
    if without.iter().zip(&*with).all(|(a, b)| a | b != DEPENDS) {
        without.iter_mut().zip(with).for_each(|(a, b)| *a |= *b);
        return decide(without, gates);
    }
    let gate = [with.len().ilog2() as u8, decide(without, gates), decide(with, gates)];
    if let [fact, NEVER, ALWAYS] = gate {
        return fact;
    }
    let index = gates.iter().position(|&it| it == gate).unwrap_or_else(|| {
        gates.push(gate);
        gates.len() - 1
    });
    (FIRST_GATE + index) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::widest;
    use fearless_simd::{SimdBase, u64x2};

    #[test]
    fn the_facts_of_a_shape_tell_each_of_hensels_letters_from_the_others() {
        let letters = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
        for count in 1..8_usize {
            for letter in letters[count.min(8 - count)].chars() {
                let rule: Rule = format!("B{count}{letter}/S08").parse().unwrap();
                let table = widest!(simd => table_of(&rule, Facts::Shape, u64x2::splat(simd, 0)));
                assert!(!table.contains(&DEPENDS), "{rule}");
            }
        }
    }
}
