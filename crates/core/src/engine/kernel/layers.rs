//! The cells that a kernel steps, in two buffers that take turns.
//!
//! A buffer is a run of equally long *layers*. The first holds the live cells, which are all that the
//! kernel sees. With more than two states, one follows for each bit of the state, lowest first.

use super::generations::Generations;
use super::{BATCH, Kernel, Vector, adders};
use crate::rule::Rule;

pub(in crate::engine) struct Layers<V> {
    pub zero: V,
    /// How many bits a state takes.
    pub depth: usize,
    /// The vectors in a layer.
    pub length: usize,
    pub now: Vec<V>,
    /// Just after a step, the generation before. Otherwise it is free for any use.
    pub before: Vec<V>,
    spare: Vec<V>,
    kernel: Kernel<V>,
    generations: Option<Generations<V>>,
}

impl<V: Vector> Layers<V> {
    pub fn new(rule: &Rule, zero: V) -> Self {
        let depth = (rule.states() - 1).ilog2() as usize + 1;
        Self {
            zero,
            depth,
            length: 0,
            now: Vec::new(),
            before: Vec::new(),
            spare: Vec::new(),
            kernel: Kernel::new(rule, zero),
            generations: Generations::new(rule, depth, zero),
        }
    }

    /// Makes room for layers of that many vectors.
    pub fn resize(&mut self, length: usize) {
        self.length = length;
        let all = self.start_of(self.depth);
        for buffer in [&mut self.now, &mut self.before] {
            buffer.resize(all, self.zero);
        }
    }

    /// Makes room for [`step_shifted`](Self::step_shifted) on that many vectors.
    pub fn resize_shifted(&mut self, count: usize) {
        self.resize(count.next_multiple_of(BATCH) + 2);
        self.spare.resize(2 * self.length, self.zero);
    }

    /// Where the layer of a bit of the states starts.
    #[inline(always)]
    pub fn start_of(&self, bit: usize) -> usize {
        (bit + usize::from(self.generations.is_some())) * self.length
    }

    /// To be called once the bits of the states are set.
    #[inline(always)]
    pub fn find_live(&mut self) {
        if let Some(generations) = &self.generations {
            generations.find_live(&mut self.now);
        }
    }

    /// Steps lines of `width` vectors that lie end to end, with a halo all around and [`BATCH`] more.
    #[inline(always)]
    pub fn step_lines(&mut self, width: usize, lines: usize) {
        let count = (lines * width - 2).next_multiple_of(BATCH);
        let around = [&self.now[..], &self.now[width..], &self.now[2 * width..]];
        self.kernel.step(around, &mut self.before[width + 1..][..count]);
        self.end_step();
    }

    /// Steps one line, with a halo at either end, whose lanes hold rows of cells side by side. Wrong
    /// cells creep in from the ends of each row, one a generation.
    #[inline(always)]
    pub fn step_shifted(&mut self) {
        let next = &mut self.before[1..self.length - 1];
        self.kernel.step_shifted(&self.now[..self.length], &mut self.spare, next);
        self.end_step();
    }

    /// Several such steps of a line of one batch. Life keeps it in registers throughout.
    #[inline(always)]
    pub fn step_batch(&mut self, generations: u32, fill_halo: impl Fn(&mut [V; BATCH + 2])) {
        if let (Kernel::Life, None) = (&self.kernel, &self.generations) {
            let kept = &mut self.now.as_chunks_mut().0[0];
            let mut line = *kept;
            for _ in 0..generations {
                fill_halo(&mut line);
                line = adders::life_of_batch(line);
            }
            *kept = line;
        } else {
            for _ in 0..generations {
                fill_halo(&mut self.now.as_chunks_mut().0[0]);
                self.step_shifted();
            }
        }
    }

    #[inline(always)]
    fn end_step(&mut self) {
        if let Some(generations) = &self.generations {
            generations.age(&self.now, &mut self.before);
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }
}
