//! Raw mode, and a frame that is redrawn in place below what the terminal already shows.

use std::io::{self, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use ken_ops::signals::{self, OnSignal};

use super::Row;

/// The terminal in raw mode. It is restored on drop, on Ctrl-C and Ctrl-Z, and on a signal.
pub(crate) struct Screen {
    _on_signal: OnSignal,
}

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Letter(char),
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Enter,
    Escape,
    Backspace,
    ClearLine,
    /// Nothing to act on, but the frame must be drawn again.
    Other,
}

impl Screen {
    pub(crate) fn open() -> io::Result<Self> {
        let screen = Self { _on_signal: OnSignal::new(restore)? };
        terminal::enable_raw_mode()?;
        // This starts the watch for resizes, which must come before the size is first read.
        event::poll(Duration::ZERO)?;
        Ok(screen)
    }

    /// A terminal that reports no size is taken to have the usual one.
    pub(crate) fn size() -> Size {
        let reported = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = reported.unwrap_or((80, 24));
        Size { columns: columns.into(), rows: rows.into() }
    }

    /// Draws the frame that `layout` gives for the terminal's size, and waits for a key.
    pub(crate) fn ask(&mut self, layout: impl FnOnce(Size) -> Vec<Row>) -> io::Result<Key> {
        let size = Self::size();
        let mut rows = layout(size);
        rows.truncate(size.rows);
        draw(&rows, size.columns)?;
        let Some(key) = event::read()?.as_key_press_event() else { return Ok(Key::Other) };
        match (key.code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => signals::interrupt(),
            (KeyCode::Char('z'), KeyModifiers::CONTROL) => {
                restore();
                signals::suspend()?;
                terminal::enable_raw_mode().map(|()| Key::Other)
            }
            _ => Ok(Key::of(key)),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Between frames the cursor rests on the first row, the one place that a resize cannot shift.
fn draw(rows: &[Row], columns: usize) -> io::Result<()> {
    let has_styles = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let mut frame = Vec::new();
    queue!(frame, cursor::Hide, cursor::MoveToColumn(0), Clear(ClearType::FromCursorDown))?;
    let lines: Vec<String> = rows.iter().map(|row| row.fit(columns, has_styles)).collect();
    write!(frame, "{}\r", lines.join("\r\n"))?;
    if let Ok(above @ 1..) = u16::try_from(rows.len().saturating_sub(1)) {
        queue!(frame, cursor::MoveUp(above))?;
    }
    io::stderr().write_all(&frame)
}

/// If this fails, the terminal is gone.
fn restore() {
    let _ = queue!(io::stderr(), Clear(ClearType::FromCursorDown), cursor::Show);
    let _ = terminal::disable_raw_mode();
}

impl Key {
    fn of(event: KeyEvent) -> Self {
        let has_control = event.modifiers == KeyModifiers::CONTROL;
        match event.code {
            KeyCode::Char(letter) if has_control => match letter {
                'p' => Self::Up,
                'n' => Self::Down,
                'j' => Self::Enter,
                'h' => Self::Backspace,
                'u' | 'w' => Self::ClearLine,
                'd' => Self::Escape,
                _ => Self::Other,
            },
            KeyCode::Char(letter) => Self::Letter(letter),
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left | KeyCode::BackTab => Self::Left,
            KeyCode::Right | KeyCode::Tab => Self::Right,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Backspace => Self::Backspace,
            _ => Self::Other,
        }
    }

    /// The key's meaning where letters are not text: vi's movements, and `q` to leave.
    pub(crate) fn as_command(self) -> Self {
        match self {
            Self::Letter('k') => Self::Up,
            Self::Letter('j') => Self::Down,
            Self::Letter('h') => Self::Left,
            Self::Letter('l') => Self::Right,
            Self::Letter('q') => Self::Escape,
            other => other,
        }
    }
}
