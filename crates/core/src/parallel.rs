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
    if workers.len() > 1
        && let Some(pool) = native::pool()
    {
        return native::share(pool, workers, deadline, work);
    }
    workers.iter_mut().all(|worker| work(worker, deadline))
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use crate::Deadline;
    use rayon_core::{ThreadPool, ThreadPoolBuilder};
    use std::cell::Cell;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

    /// Only this thread may ask the deadline. So it works too, and the others stop whenever it does.
    pub fn share<W: Send>(
        pool: &ThreadPool,
        workers: &mut [W],
        deadline: Deadline,
        work: impl Fn(&mut W, Deadline) -> bool + Sync,
    ) -> bool {
        let mut busy: Vec<(&mut W, bool)> = workers.iter_mut().map(|it| (it, false)).collect();
        while let [(own, is_finished), others @ ..] = &mut busy[..] {
            let (work, has_stopped) = (&work, &AtomicBool::new(false));
            pool.in_place_scope(|scope| {
                for (worker, is_finished) in others {
                    scope.spawn(move |_| {
                        *is_finished = work(worker, Deadline::when(&|| has_stopped.load(Relaxed)));
                    });
                }
                IS_SHARING.set(true);
                *is_finished = work(own, deadline);
                IS_SHARING.set(false);
                has_stopped.store(true, Relaxed);
            });
            if !*is_finished {
                return false;
            }
            busy.retain(|(_, is_finished)| !is_finished);
        }
        true
    }
}
