//! Shares work among the processor's cores. In the browser there is one thread.

use crate::Deadline;

/// How many workers [`share`] can keep busy. `RAYON_NUM_THREADS` sets it.
pub fn threads() -> usize {
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(pool) = native::pool() {
        return pool.current_num_threads();
    }
    1
}

/// Has each worker `work` until that says it is finished, and says whether all are. `work` returns
/// early only once the deadline that it is handed has passed, and is then called again to resume.
pub fn share<W: Send>(
    workers: &mut [W],
    deadline: Deadline,
    work: impl Fn(&mut W, Deadline) -> bool + Sync,
) -> bool {
    #[cfg(not(target_arch = "wasm32"))]
    if let [own, others @ ..] = workers
        && !others.is_empty()
        && let Some(pool) = native::pool()
    {
        return native::share(pool, (own, others), deadline, work);
    }
    workers.iter_mut().all(|worker| work(worker, deadline))
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use crate::Deadline;
    use rayon_core::{ThreadPool, ThreadPoolBuilder};
    use std::cell::Cell;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
    use std::thread::{sleep, yield_now};
    use std::time::Duration;

    thread_local! {
        static IS_SHARING: Cell<bool> = const { Cell::new(false) };
    }

    /// `None` where threads are refused, where they are all at work already, and in a forked process,
    /// such as those of Python's `multiprocessing`: it has the pool but not its threads.
    pub fn pool() -> Option<&'static ThreadPool> {
        static POOL: OnceLock<(u32, Option<ThreadPool>)> = OnceLock::new();
        let (process, pool) =
            POOL.get_or_init(|| (std::process::id(), ThreadPoolBuilder::new().build().ok()));
        pool.as_ref().filter(|pool| {
            *process == std::process::id()
                && !IS_SHARING.get()
                && pool.current_thread_index().is_none()
        })
    }

    /// Only this thread may ask the deadline. So it works too, and stops the others once that has passed.
    pub fn share<W: Send>(
        pool: &ThreadPool,
        (own, others): (&mut W, &mut [W]),
        deadline: Deadline,
        work: impl Fn(&mut W, Deadline) -> bool + Sync,
    ) -> bool {
        let (is_late, running) = (AtomicBool::new(false), AtomicUsize::new(others.len()));
        let (all_finished, mut waits) = (AtomicBool::new(true), 0_u32);
        pool.in_place_scope(|scope| {
            for worker in others {
                scope.spawn(|_| {
                    let until_late = || work(worker, Deadline::when(&|| is_late.load(Relaxed)));
                    let outcome = catch_unwind(AssertUnwindSafe(until_late));
                    running.fetch_sub(1, Relaxed);
                    all_finished.fetch_and(outcome.unwrap_or_else(|it| resume_unwind(it)), Relaxed);
                });
            }
            IS_SHARING.set(true);
            let is_finished = work(own, deadline);
            IS_SHARING.set(false);
            // The others are mostly just behind, and a sleep would take longer than they do.
            while is_finished && running.load(Relaxed) > 0 && !deadline.passed() {
                waits = waits.saturating_add(1);
                if waits < 10_000 { yield_now() } else { sleep(Duration::from_millis(1)) }
            }
            all_finished.fetch_and(is_finished, Relaxed);
            is_late.store(true, Relaxed);
        });
        all_finished.into_inner()
    }
}
