//! Sharing the work on a large project between threads. The answers never depend on it.
//!
//! A pool would cost more to start than most projects take, and its work stealing could deadlock
//! on the cells in which a project keeps its answers.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Builder};

/// How many items make another thread worth its start.
const ITEMS_PER_THREAD: usize = 6;
const MOST_THREADS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Threads {
    pub allowed: bool,
}

impl Threads {
    /// Runs `work`, while another thread gets ahead with what `work` is going to ask for.
    pub(crate) fn ahead<T>(self, prepare: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            // Without that thread, `work` just does everything itself.
            let _ahead = self.allowed.then(|| Builder::new().spawn_scoped(scope, prepare));
            work()
        })
    }

    /// Maps `items` in order.
    pub(crate) fn map<I: Sync, T: Send>(
        self,
        items: &[I],
        each: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let threads = match items.len() / ITEMS_PER_THREAD {
            wanted @ 3.. if self.allowed => thread::available_parallelism()
                .map_or(1, NonZero::get)
                .min(wanted)
                .min(MOST_THREADS),
            2 if self.allowed => 2,
            _ => return items.iter().map(each).collect(),
        };
        let next = AtomicUsize::new(0);
        let take_turns = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            indices.map_while(|index| Some((index, each(items.get(index)?)))).collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            let spawn = |_| Builder::new().spawn_scoped(scope, take_turns).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut done = take_turns();
            done.extend(
                others.into_iter().flat_map(|it| it.join().unwrap_or_else(|it| resume_unwind(it))),
            );
            done
        });
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Threads;

    #[test]
    fn results_keep_the_items_order() {
        let items: Vec<usize> = (0..1000).collect();
        assert_eq!(Threads { allowed: true }.map(&items, |&it| it), items);
    }
}
