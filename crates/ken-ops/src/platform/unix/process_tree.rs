//! Ends children together with all that they have started.

use std::collections::HashSet;
use std::time::{Duration, Instant};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

/// How long a process has to end by itself before it is killed.
const GRACE: Duration = Duration::from_secs(2);

/// Asks the sessions of `leaders` and their descendants to end, then makes them.
pub(crate) fn end_trees(leaders: &[u32]) {
    let mut groups: HashSet<i32> = leaders.iter().map(|id| id.cast_signed()).collect();
    for signal in [Signal::TERM, Signal::KILL] {
        add_descendants(&mut groups);
        for group in groups.iter().filter_map(|&id| Pid::from_raw(id)) {
            let _ = kill_process_group(group, signal);
        }
        let deadline = Instant::now() + GRACE;
        while is_any_running(&groups) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Test runners often give each test a process group, or even a session, of its own.
fn add_descendants(groups: &mut HashSet<i32>) {
    let mut others = processes();
    let mut ours = HashSet::new();
    while let Some(index) = others.iter().position(|it| {
        groups.contains(&it.group) || groups.contains(&it.session) || ours.contains(&it.parent)
    }) {
        let process = others.swap_remove(index);
        ours.insert(process.id);
        groups.insert(process.group);
    }
}

fn is_any_running(groups: &HashSet<i32>) -> bool {
    match processes().as_slice() {
        [] => {
            let mut ids = groups.iter().filter_map(|&id| Pid::from_raw(id));
            ids.any(|group| test_kill_process_group(group).is_ok())
        }
        running => running.iter().any(|it| groups.contains(&it.group)),
    }
}

struct Process {
    id: i32,
    parent: i32,
    group: i32,
    session: i32,
}

/// Every process that has not ended, or none on a system without `/proc`.
fn processes() -> Vec<Process> {
    let read = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The program's name stands in brackets before the fields, and may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
        fields.next().filter(|&state| state != "Z")?;
        let mut number = || fields.next()?.parse().ok();
        Some(Process { id, parent: number()?, group: number()?, session: number()? })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}
