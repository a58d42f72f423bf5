//! Putting cells on the plane. Each way gives `None` if the store fills up.

use super::Plane;
use super::leaf::{self, LEAF_LEVEL, Planes};
use super::root::{Root, Square};
use super::store::{EMPTY, Id};
use crate::Deadline;
use crate::pattern::tree::{self, Node, NodeId};
use crate::pattern::{Grid, Rect, Tree, word_at};

impl Plane {
    /// The root with `cells` in place of what is in `area`.
    pub(super) fn pasted(&mut self, area: Rect, cells: &Grid) -> Option<Root> {
        let mut root = self.root;
        while root.square().area().intersection(area) != Some(area) {
            root = root.padded(&mut self.store);
        }
        Some(Root { id: self.paste(root.square(), area, cells)?, ..root })
    }

    fn paste(&mut self, square: Square, area: Rect, cells: &Grid) -> Option<Id> {
        let Some(shared) = square.area().intersection(area) else {
            return Some(square.id);
        };
        self.grow_if_full()?;
        if square.level > LEAF_LEVEL {
            let mut quarters = [EMPTY; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.paste(square.quarter(&self.store, index), area, cells)?;
            }
            return Some(self.store.branch(quarters));
        }
        let mask = u16::MAX >> (16 - shared.cols) << (shared.left - square.corner.col);
        let col = (square.corner.col - area.left) as isize;
        let mut planes = Planes::default();
        for (bit, plane) in planes[..self.leaves.depth].iter_mut().enumerate() {
            *plane = self.leaves.plane(&self.store, square.id, bit);
            for row in shared.top..shared.bottom() {
                let words = if bit < cells.depth() {
                    cells.row(bit, (row - area.top) as usize)
                } else {
                    &[]
                };
                let row = (row - square.corner.row) as usize;
                leaf::set_row(plane, row, mask, word_at(words, col) as u16);
            }
        }
        Some(self.leaves.make(&mut self.store, &planes))
    }

    /// The root with the cells of `tree`.
    pub(super) fn imported(&mut self, tree: &Tree) -> Option<Root> {
        let nodes = tree.nodes();
        if tree.level() == LEAF_LEVEL {
            // The tree is the size of a leaf, but lies across the corners of four.
            self.grow_if_full()?;
            let mut quarters = quarters_of(nodes, tree.root());
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let mut around = [tree::EMPTY; 4];
                around[3 - index] = *quarter;
                *quarter = self.import_leaf(nodes, around);
            }
            return Some(Root { id: self.store.branch(quarters), ..Root::EMPTY });
        }
        // Children come before their parents.
        let mut ids = vec![EMPTY; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            self.grow_if_full()?;
            ids[index] = match *node {
                Node::Leaf(_) => continue,
                Node::Branch { level: LEAF_LEVEL, quarters } => self.import_leaf(nodes, quarters),
                Node::Branch { quarters, .. } => {
                    self.store.branch(quarters.map(|quarter| ids[quarter as usize]))
                }
            };
        }
        Some(Root { id: ids[tree.root() as usize], level: tree.level() })
    }

    fn import_leaf(&mut self, nodes: &[Node], quarters: [NodeId; 4]) -> Id {
        let mut planes = Planes::default();
        for (index, &quarter) in quarters.iter().enumerate() {
            let Node::Leaf(quarter) = &nodes[quarter as usize] else { continue };
            for (plane, cells) in planes[..self.leaves.depth].iter_mut().zip(quarter.planes()) {
                for (row, cells) in cells.to_le_bytes().into_iter().enumerate() {
                    let mask = 0xff << (index % 2 * 8);
                    leaf::set_row(plane, index / 2 * 8 + row, mask, u16::from_le_bytes([cells; 2]));
                }
            }
        }
        self.leaves.make(&mut self.store, &planes)
    }

    /// Growing frees nothing, so it is safe halfway through an edit. Collecting is not.
    fn grow_if_full(&mut self) -> Option<()> {
        while self.store.is_full() {
            if !self.store.can_grow() {
                return None;
            }
            self.store.make_room(EMPTY, &[], 0);
            self.store.finish_upkeep(Deadline::NEVER);
        }
        Some(())
    }
}

fn quarters_of(nodes: &[Node], id: NodeId) -> [NodeId; 4] {
    match nodes[id as usize] {
        Node::Branch { quarters, .. } => quarters,
        Node::Leaf(_) => [tree::EMPTY; 4],
    }
}
