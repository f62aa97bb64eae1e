//! Runs commands away from the terminal, and keeps a bounded part of what they print.
//!
//! Nothing that a command starts outlives it, or ken. It inherits no variable that would point git
//! at another repository, and its standard input is empty.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};
use std::path::Path;
use std::process::{self, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{mem, thread};

use ken_detect::Command;

use crate::launch::{self, LaunchError};
use crate::signals::Supervised;
use crate::{git, platform};

/// How much is kept of a stream that is to be parsed, in bytes.
const DATA_BYTES: usize = 64 << 20;
/// How much is kept of each end of a stream that is to be read by a person, in bytes.
const EXCERPT_BYTES: usize = 32 << 10;
/// How long a process that a command left behind may keep a stream open.
const LINGER: Duration = Duration::from_secs(1);

/// A command that ran to its end.
#[derive(Debug, Default)]
pub struct Captured {
    /// The exit status of its first step that failed, or 0.
    pub status: i32,
    /// Its standard output. After [`merged`], both streams.
    pub stdout: Stream,
    /// Its standard error.
    pub stderr: Stream,
}

/// The start and the end of a stream.
#[derive(Debug, Default)]
pub struct Stream {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    head_limit: usize,
    length: u64,
}

/// Runs a command whose output is to be parsed, and keeps its two streams apart.
pub fn apart(root: &Path, command: &Command) -> Result<Captured, LaunchError> {
    run_steps(root, command, Captured::apart(), false)
}

/// Runs a command whose output is to be shown, and keeps both streams as one, in their order.
pub fn merged(root: &Path, command: &Command) -> Result<Captured, LaunchError> {
    let captured = Captured { stdout: Stream::keeping(EXCERPT_BYTES), ..Captured::default() };
    run_steps(root, command, captured, true)
}

fn run_steps(
    root: &Path,
    command: &Command,
    mut captured: Captured,
    merge: bool,
) -> Result<Captured, LaunchError> {
    for step in launch::prepare(root, command, &[]) {
        let mut step = step?;
        let process = mem::replace(&mut step.process, process::Command::new(""));
        let before = captured.stdout.length;
        captured = captured.run(process, merge).map_err(|error| step.explain(error))?;
        if captured.status == 0 && step.fails_on_output && captured.stdout.length > before {
            captured.status = 1;
        }
        if captured.status != 0 {
            break;
        }
    }
    Ok(captured)
}

impl Captured {
    pub(crate) fn apart() -> Self {
        Self { status: 0, stdout: Stream::keeping(DATA_BYTES), stderr: Stream::keeping(DATA_BYTES) }
    }

    /// Runs one more process, and adds its output.
    pub(crate) fn run(self, mut process: process::Command, merge: bool) -> io::Result<Self> {
        let (reading, ended) = mpsc::channel::<()>();
        let (stdout, out) = Drain::start(self.stdout, reading.clone())?;
        let (stderr, mut err) = Drain::start(self.stderr, reading)?;
        if merge {
            err = out.try_clone()?;
        }
        git::forget_repository(&mut process).stdin(Stdio::null()).stdout(out).stderr(err);

        let mut supervised = Supervised::start(process)?;
        // The wrapper would also wait for what the child leaves behind.
        let status = platform::status_code(supervised.child.inner_mut().wait()?);
        // The channel closes when both streams have.
        let _ = ended.recv_timeout(LINGER);
        drop(supervised);
        let _ = ended.recv_timeout(LINGER);
        Ok(Self { status, stdout: stdout.take(), stderr: stderr.take() })
    }
}

/// A stream that a thread fills from a pipe. It can be taken even if the pipe never closes.
#[derive(Clone)]
struct Drain(Arc<Mutex<Stream>>);

impl Drain {
    fn start(stream: Stream, reading: mpsc::Sender<()>) -> io::Result<(Self, PipeWriter)> {
        let (mut reader, writer) = io::pipe()?;
        let drain = Self(Arc::new(Mutex::new(stream)));
        let mut sink = drain.clone();
        thread::Builder::new().spawn(move || {
            let _ = io::copy(&mut reader, &mut sink);
            drop(reading);
        })?;
        Ok((drain, writer))
    }

    fn take(self) -> Stream {
        mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Drain {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream {
    fn keeping(head_limit: usize) -> Self {
        Self { head_limit, ..Self::default() }
    }

    fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let (head, rest) = bytes.split_at(bytes.len().min(self.head_limit - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        self.tail.drain(..self.tail.len().saturating_sub(EXCERPT_BYTES));
    }

    /// How many bytes of the middle were not kept. Output to be parsed is whole only if this is 0.
    pub fn omitted(&self) -> u64 {
        self.length - (self.head.len() + self.tail.len()) as u64
    }

    /// What was kept, with a line in place of what was not.
    pub fn bytes(&self) -> Vec<u8> {
        let gap = match self.omitted() {
            0 => String::new(),
            count => format!("\n… {count} bytes left out …\n"),
        };
        let (older, newer) = self.tail.as_slices();
        [&self.head, gap.as_bytes(), older, newer].concat()
    }

    /// The [`bytes`](Self::bytes) as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::Path;

    use ken_detect::Command;

    use super::{EXCERPT_BYTES, apart, merged};

    #[test]
    fn streams_stay_apart_or_in_order() {
        let command = Command::shell("echo a; echo b >&2; echo c; exit 3");
        let two = apart(Path::new("."), &command).unwrap();
        assert_eq!((two.status, &*two.stdout.text(), &*two.stderr.text()), (3, "a\nc\n", "b\n"));
        assert_eq!(merged(Path::new("."), &command).unwrap().stdout.text(), "a\nb\nc\n");
    }

    #[test]
    fn long_output_keeps_both_ends() {
        let text = merged(Path::new("."), &Command::shell("seq 200000")).unwrap().stdout.text();
        assert!(text.starts_with("1\n2\n") && text.ends_with("\n200000\n"));
        assert!(text.contains("bytes left out") && text.len() < 3 * EXCERPT_BYTES);
    }

    #[test]
    fn a_process_left_behind_does_not_hold_the_result_back() {
        let captured = merged(Path::new("."), &Command::shell("sleep 600 & echo done")).unwrap();
        assert_eq!(captured.stdout.text(), "done\n");
    }
}
