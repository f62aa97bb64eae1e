//! What must happen before a signal such as Ctrl-C ends ken.

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::ChildWrapper;

use crate::platform;

/// A signal's handler takes this lock and never gives it back. So once ken is ending, no thread can
/// start a child, or mistake the end of one for a result.
static DUTIES: Mutex<Duties> =
    Mutex::new(Duties { is_watching: false, children: Vec::new(), cleanups: BTreeMap::new() });

pub(crate) struct Duties {
    is_watching: bool,
    children: Vec<u32>,
    cleanups: BTreeMap<usize, Box<dyn FnOnce() + Send>>,
}

fn duties() -> MutexGuard<'static, Duties> {
    DUTIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a signal from ending ken until the result is dropped.
pub(crate) fn hold() -> io::Result<MutexGuard<'static, Duties>> {
    let mut duties = duties();
    if !duties.is_watching {
        platform::before_fatal_signal(wind_up)?;
        duties.is_watching = true;
    }
    Ok(duties)
}

fn wind_up() {
    let mut duties = duties();
    platform::end_trees(&duties.children);
    while let Some((_, cleanup)) = duties.cleanups.pop_last() {
        cleanup();
    }
    std::mem::forget(duties);
}

/// Work to do if a signal ends ken while this value lives, since no destructor runs then.
#[must_use]
pub struct OnSignal(usize);

impl OnSignal {
    /// Registers `cleanup`, which runs on another thread once every child has ended.
    pub fn new(cleanup: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let mut duties = hold()?;
        let key = duties.cleanups.last_key_value().map_or(0, |(last, _)| last + 1);
        duties.cleanups.insert(key, Box::new(cleanup));
        Ok(Self(key))
    }
}

impl Drop for OnSignal {
    fn drop(&mut self) {
        duties().cleanups.remove(&self.0);
    }
}

/// A child without a terminal. It and all that it starts end when this is dropped, or ken ends.
pub(crate) struct Supervised {
    pub child: Box<dyn ChildWrapper>,
    id: u32,
}

impl Supervised {
    pub(crate) fn start(command: Command) -> io::Result<Self> {
        let mut duties = hold()?;
        let child = platform::detached(command).spawn()?;
        let id = child.id();
        duties.children.push(id);
        Ok(Self { child, id })
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        duties().children.retain(|&id| id != self.id);
        platform::end_group(self.child.as_mut());
    }
}

/// Does what Ctrl-C would have done, for a terminal in raw mode that delivered it as a key.
pub fn interrupt() -> ! {
    wind_up();
    platform::interrupt()
}

/// Does what Ctrl-Z would have done, and returns once ken is in the foreground again.
pub fn suspend() -> io::Result<()> {
    platform::suspend()
}
