//! Runs a model from many random starts, for each value of one parameter or of the density.

mod results;
mod svg;
mod values;

pub use results::{Point, Results};

use crate::series::{Figure, figures, names};
use lifelab_core::engine::{self, Engine};
use lifelab_core::pattern::{Cells, Pattern, Size, soup_for};
use lifelab_core::wording::{alternatives, excerpt, grouped};
use lifelab_core::{Automaton, Code, Deadline, Edges, Error, Job, Result, limits, parallel};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const DENSITY: &str = "density";
/// A run without chance is looked at this often, and ends once it is still.
const STRETCH: u64 = 32;

/// A sweep as the user asks for it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub rule: Automaton,
    pub edges: Edges,
    pub size: Size,
    /// `NAME=FROM:TO:STEP` or `NAME=A,B,C`, where the name is a parameter's or `density`.
    pub vary: String,
    /// The density, unless that is what varies.
    pub fill: f64,
    pub generations: u64,
    /// Each value has a run for each of so many seeds, from the first on.
    pub seeds: u64,
    /// With 0, it is the rule's own.
    pub first_seed: u64,
    /// The figure to plot. By default, the model's chief one, or else the population.
    pub measure: Option<String>,
}

pub struct Sweep {
    plan: Plan,
    results: Results,
    /// How many runs have been handed out. They are numbered by value, and then by seed.
    taken: AtomicU64,
    workers: Vec<Worker>,
}

#[derive(Default)]
struct Worker {
    run: Option<(u64, Run)>,
    measured: Vec<(u64, Option<f64>)>,
    error: Option<Error>,
}

struct Run {
    start: Pattern,
    engine: Box<dyn Engine>,
    generation: u64,
    /// The cells at the last multiple of the stretch.
    marked: Cells,
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(Code::BadArgument, message)
}

impl Sweep {
    /// Every value is tried at once, so that a bad one is refused before any work.
    pub fn new(mut plan: Plan) -> Result<Self> {
        if plan.first_seed == 0 {
            plan.first_seed = plan.rule.seed();
        }
        let (varied, values) = values::read(&plan.vary)?;
        if plan.edges.is_endless() {
            return Err(Error::new(Code::NeedsBoard, "A sweep needs a bounded board.")
                .hint("Choose wrap, dead or frozen edges."));
        }
        if !(1..=limits::SWEEP_RUNS as u64)
            .contains(&plan.seeds.saturating_mul(values.len() as u64))
        {
            let most = grouped(limits::SWEEP_RUNS as u64);
            return Err(refusal(format!(
                "A sweep has 1 to {most} runs: its values times its seeds."
            )));
        }
        let points = values.into_iter().map(|value| Point { value, results: Vec::new() }).collect();
        let Plan { rule, edges, size, generations, seeds, .. } = &plan;
        let about = format!(
            "{rule}, {size}, {} edges, generation {}, {} seeds",
            edges.adjective(),
            grouped(*generations),
            grouped(*seeds)
        );
        let results = Results { varied, measure: String::new(), about, points };
        // A board of several tiles shares out its own work, and takes too much memory to have many.
        let is_large = plan.size.rows() * plan.size.cols() > 1 << 22;
        let threads = if is_large { 1 } else { parallel::threads() };
        let workers = (0..threads).map(|_| Worker::default()).collect();
        let mut sweep = Self { plan, results, taken: AtomicU64::new(0), workers };
        let names =
            |point| sweep.start(point, Size::of(1, 1), 0).map(|it| names(&it.rule, it.edges));
        let mut common = names(0)?;
        for point in 1..sweep.results.points.len() {
            let own = names(point)?;
            common.retain(|it| own.contains(it));
        }
        let measure = sweep.plan.measure.clone().unwrap_or_else(|| common[0].clone());
        if !common.contains(&measure) {
            let message = format!("This sweep has no measure \"{}\".", excerpt(&measure));
            return Err(refusal(message).hint(format!("Use {}.", alternatives(&common))));
        }
        sweep.results.measure = measure;
        Ok(sweep)
    }

    /// How many runs are done, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        let done = self.workers.iter().map(|it| it.measured.len() as u64).sum();
        (done, self.plan.seeds * self.results.points.len() as u64)
    }

    fn start(&self, point: usize, size: Size, seed: u64) -> Result<Pattern> {
        let (plan, value) = (&self.plan, &self.results.points[point].value);
        let (rule, fill) = match &*self.results.varied {
            DENSITY => (plan.rule.clone(), value.parse().unwrap_or(f64::NAN)),
            "seed" => return Err(refusal("A sweep varies the seed by itself.")),
            name => (
                plan.rule.with(name, value).map_err(|it| it.hint("Or vary the density."))?,
                plan.fill,
            ),
        };
        if !(0.0..=1.0).contains(&fill) {
            return Err(refusal(format!("A density is from 0 to 1, and not {fill}.")));
        }
        Ok(Pattern::board(soup_for(&rule, size, fill, seed), rule.with_seed(seed), plan.edges))
    }

    fn measure(&self, run: &Run) -> Result<Option<f64>> {
        let figures = figures(&run.start, &run.engine.cells())?;
        let measured = figures.iter().find(|it| it.name == self.results.measure);
        // Leaving such a run out would bias the mean.
        if let Some(Figure { name, .. }) = measured.filter(|it| it.value.is_nan()) {
            let most = grouped(limits::AVALANCHE);
            let message = format!("In one run the {name} is past the limit of {most}.");
            return Err(Error::new(Code::TooMuchToStudy, message).hint("Use a smaller board."));
        }
        Ok(measured.map(|it| it.value))
    }

    /// Does runs until none is left to take, which it says, or until the deadline.
    fn work(&self, worker: &mut Worker, deadline: Deadline) -> Result<bool> {
        let (plan, all) = (&self.plan, self.progress().1);
        loop {
            let (number, mut run) = match worker.run.take() {
                Some(begun) => begun,
                None => match self.taken.fetch_add(1, Relaxed) {
                    number if number >= all => return Ok(true),
                    number => {
                        let seed = plan.first_seed.wrapping_add(number % plan.seeds);
                        let point = (number / plan.seeds) as usize;
                        (number, Run::new(self.start(point, plan.size, seed)?)?)
                    }
                },
            };
            match run.resume(plan.generations, deadline)? {
                true => worker.measured.push((number, self.measure(&run)?)),
                false => worker.run = Some((number, run)),
            }
            if deadline.passed() {
                return Ok(false);
            }
        }
    }
}

impl Run {
    fn new(start: Pattern) -> Result<Self> {
        Ok(Self {
            engine: engine::start(&start, 0)?,
            generation: 0,
            marked: start.cells.clone(),
            start,
        })
    }

    /// Steps a little, and says whether the board is now as it will be at `last`.
    fn resume(&mut self, last: u64, deadline: Deadline) -> Result<bool> {
        let into = self.generation % STRETCH;
        let wanted = if into == 0 { 1 } else { STRETCH - into }.min(last - self.generation);
        let done = self.engine.advance(wanted, deadline)?;
        self.generation += done;
        let is_watched = done > 0 && !self.start.rule.draws_lots();
        if is_watched && self.generation.is_multiple_of(STRETCH) {
            self.marked = self.engine.cells();
        }
        Ok(self.generation == last || is_watched && into == 0 && self.engine.cells() == self.marked)
    }
}

impl Job for Sweep {
    type Output = Results;

    fn resume(&mut self, deadline: Deadline) -> Result<Option<Results>> {
        let mut workers = std::mem::take(&mut self.workers);
        let is_done = parallel::share(&mut workers, deadline, |worker, deadline| {
            self.work(worker, deadline).unwrap_or_else(|error| {
                self.taken.store(self.progress().1, Relaxed);
                worker.error = Some(error);
                true
            })
        });
        self.workers = workers;
        if let Some(error) = self.workers.iter().find_map(|it| it.error.clone()) {
            return Err(error);
        }
        Ok(is_done.then(|| {
            // In the order of their seeds, whichever thread did them, so that the sums are the same.
            let mut measured = vec![None; self.progress().1 as usize];
            for &(number, value) in self.workers.iter().flat_map(|it| &it.measured) {
                measured[number as usize] = value;
            }
            let mut results = self.results.clone();
            let by_point = measured.chunks(self.plan.seeds as usize);
            for (point, values) in results.points.iter_mut().zip(by_point) {
                point.results.extend(values.iter().flatten());
            }
            results
        }))
    }
}
