//! One parallel walk that measures a folder and looks for what must not be removed with it.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::Scope;

use super::guards::Refusal;
use crate::platform::{self, Footprint};
use crate::repository;

/// How many entries one task examines, so that threads share even one huge folder.
const BATCH: usize = 512;

#[derive(Default)]
struct Walk {
    device: u64,
    bytes: AtomicU64,
    /// Files with several names, each of which counts once.
    shared: Mutex<HashSet<u64>>,
    has_files: AtomicBool,
    refusal: OnceLock<Refusal>,
}

/// The bytes that a folder takes on disk, as `du` counts them, or 0 if it holds only folders.
pub(super) fn of(folder: &Path) -> Result<u64, Refusal> {
    let own = platform::footprint(&fs::symlink_metadata(folder)?);
    let walk = Walk { device: own.device, bytes: own.bytes.into(), ..Walk::default() };
    rayon::scope(|scope| walk.note(walk.list(scope, folder)));
    match walk.refusal.into_inner() {
        Some(refusal) => Err(refusal),
        None if walk.has_files.into_inner() => Ok(walk.bytes.into_inner().max(1)),
        None => Ok(0),
    }
}

impl Walk {
    fn note(&self, result: Result<(), Refusal>) {
        if let Err(refusal) = result {
            self.refusal.get_or_init(|| refusal);
        }
    }

    fn list<'a>(&'a self, scope: &Scope<'a>, dir: &Path) -> Result<(), Refusal> {
        let mut entries = fs::read_dir(dir)?;
        while self.refusal.get().is_none() {
            let batch = entries.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?;
            if batch.len() < BATCH {
                return self.examine(scope, &batch);
            }
            scope.spawn(move |scope| self.note(self.examine(scope, &batch)));
        }
        Ok(())
    }

    fn examine<'a>(&'a self, scope: &Scope<'a>, entries: &[DirEntry]) -> Result<(), Refusal> {
        let (mut total, mut has_files) = (0, false);
        for entry in entries {
            let name = entry.file_name();
            if repository::is_mark(&name) || name == "HEAD" && is_in_bare_repository(entry) {
                return Err(Refusal::HoldsRepository);
            }
            let metadata = entry.metadata()?;
            let Footprint { bytes, device, shared } = platform::footprint(&metadata);
            if !metadata.is_dir() {
                has_files = true;
            } else if device == self.device {
                let dir = entry.path();
                scope.spawn(move |scope| self.note(self.list(scope, &dir)));
            } else {
                return Err(Refusal::Mounted);
            }
            if shared.is_none_or(|file| {
                self.shared.lock().unwrap_or_else(PoisonError::into_inner).insert(file)
            }) {
                total += bytes;
            }
        }
        self.bytes.fetch_add(total, Ordering::Relaxed);
        self.has_files.fetch_or(has_files, Ordering::Relaxed);
        Ok(())
    }
}

fn is_in_bare_repository(head: &DirEntry) -> bool {
    ["objects", "refs"].iter().all(|name| head.path().with_file_name(name).is_dir())
}
