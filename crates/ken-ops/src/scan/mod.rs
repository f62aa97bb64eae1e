//! Detects many repositories at once.

mod find;
mod inventory;

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

pub use self::find::{Found, repositories};
pub use self::inventory::{Failed, Inventory};

/// How many results may wait for a slower one before them. This bounds the memory.
const WINDOW: usize = 32;
/// As much as a main thread has, which is what detection's limits are made for.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `work` for each root on all cores, and hands the results to `take` in the roots' order
/// until it breaks. A panic in `work` becomes that root's error.
pub fn each<T: Send>(
    roots: &[PathBuf],
    work: impl Fn(&Path) -> Result<T, String> + Sync,
    mut take: impl FnMut(&Path, Result<T, String>) -> ControlFlow<()>,
) -> io::Result<()> {
    let (announce, announced) = mpsc::sync_channel::<Receiver<Result<T, String>>>(WINDOW);
    let pending = Mutex::new(roots.iter());
    // A root is taken and its place in the output reserved in one step.
    let next = || {
        let mut pending = pending.lock().unwrap_or_else(PoisonError::into_inner);
        let (root, (deliver, delivered)) = (pending.next()?, mpsc::sync_channel(1));
        announce.send(delivered).ok().map(|()| (root, deliver))
    };
    let worker = || {
        while let Some((root, deliver)) = next() {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(root)));
            // Nobody listens once `take` has seen enough.
            let _ = deliver.send(result.unwrap_or_else(|_| Err("detection crashed".to_owned())));
        }
    };
    thread::scope(|scope| {
        let announced = announced;
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker)?;
        }
        for (root, delivered) in roots.iter().zip(&announced) {
            if take(root, delivered.recv().map_err(io::Error::other)?).is_break() {
                break;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::path::{Path, PathBuf};
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::each;

    fn roots() -> Vec<PathBuf> {
        (0..1000).map(|number| number.to_string().into()).collect()
    }

    #[test]
    fn a_panic_costs_one_result_and_the_order_holds() {
        let work = |root: &Path| {
            assert_ne!(root, Path::new("7"));
            Ok(root.to_owned())
        };
        let mut results = Vec::new();
        let take = |_: &Path, result| {
            results.push(result);
            ControlFlow::Continue(())
        };
        each(&roots(), work, take).unwrap();
        let mut expected: Vec<_> = roots().into_iter().map(Ok).collect();
        expected[7] = Err("detection crashed".to_owned());
        assert_eq!(results, expected);
    }

    #[test]
    fn work_does_not_run_far_ahead_of_its_reader() {
        let done = AtomicUsize::new(0);
        let work = |_: &Path| Ok(done.fetch_add(1, Ordering::Relaxed));
        each(&roots(), work, |_, _| ControlFlow::Break(())).unwrap();
        assert!(done.into_inner() <= super::WINDOW + 1);
    }
}
