//! The whole terminal and its keys, for as long as a game is shown.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
    execute, queue,
    style::Print,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use snakelab_bench::RunError;
use snakelab_reports::Scene;
use snakelab_simulator::{Marks, names::printable, strategies::grid::Direction};

use super::picture::picture;
use snakelab_cli::exit;

/// How often a wait for a key checks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The title above the board, and the status below it.
const TEXT_ROWS: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Arrow(Direction),
    Pause,
    Faster,
    Slower,
    NextNote,
    Quit,
    /// The terminal has another size.
    Redraw,
}

/// A position with all that is shown of it.
pub struct View {
    pub scene: Scene,
    pub marks: Marks,
    /// The text below the board.
    pub lines: Vec<String>,
    /// The last line, which goes when the screen closes.
    pub status: String,
}

/// The terminal in raw mode. Dropping this puts it back as it was.
pub struct Screen {
    title: String,
}

impl Screen {
    /// Takes the terminal over, if the output is one and its keys can be read.
    pub fn open(title: &str) -> Option<Self> {
        if !io::stdout().is_terminal() {
            return None;
        }
        // From here on a signal waits for this to be dropped.
        exit::interrupt_flag();
        terminal::enable_raw_mode().ok()?;
        let screen = Self { title: printable(title) };
        execute!(io::stdout(), EnterAlternateScreen, Hide).ok()?;
        Some(screen)
    }

    pub fn draw(&self, view: &View) -> io::Result<()> {
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(self.lines(view)) {
            queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        let mut output = io::stdout().lock();
        output.write_all(&frame).and_then(|()| output.flush())
    }

    /// Gives the terminal back, and leaves the title and a last position on it.
    pub fn close(self, view: &View) -> io::Result<()> {
        let mut lines = self.lines(view);
        lines.pop();
        lines.retain(|line| !line.is_empty());
        drop(self);
        writeln!(io::stdout(), "{}", lines.join("\n"))
    }

    /// The next key, or `None` once `deadline` has passed. Ctrl-C and signals are an error.
    pub fn key(&self, deadline: Option<Instant>) -> anyhow::Result<Option<Key>> {
        loop {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let has_event = event::poll(left.unwrap_or(POLL_INTERVAL).min(POLL_INTERVAL));
            if exit::interrupt_flag().load(Ordering::Relaxed) {
                return Err(RunError::Interrupted.into());
            }
            let key = match has_event?.then(event::read).transpose()? {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => translate(key)?,
                Some(Event::Resize(..)) => {
                    execute!(io::stdout(), Clear(ClearType::All))?;
                    Some(Key::Redraw)
                }
                _ => None,
            };
            if key.is_some() || left == Some(Duration::ZERO) {
                return Ok(key);
            }
        }
    }

    fn lines(&self, view: &View) -> Vec<String> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let fitted = |text| console::truncate_str(text, columns.into(), "").into_owned();
        let rows = rows.saturating_sub(TEXT_ROWS + view.lines.len() as u16);
        let board = picture(&view.scene, &view.marks, columns, rows);
        let below = view.lines.iter().chain([&view.status]).map(String::as_str).map(fitted);
        [fitted(&self.title)].into_iter().chain(board).chain(below).collect()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that has gone away needs no restoring.
        let _ = execute!(io::stdout(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

fn translate(key: KeyEvent) -> Result<Option<Key>, RunError> {
    let code = match key.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    Ok(Some(match code {
        // In raw mode, the terminal sends no signal for Ctrl-C.
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Err(RunError::Interrupted);
        }
        KeyCode::Right | KeyCode::Char('d') => Key::Arrow(Direction::Right),
        KeyCode::Down | KeyCode::Char('s') => Key::Arrow(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => Key::Arrow(Direction::Left),
        KeyCode::Up | KeyCode::Char('w') => Key::Arrow(Direction::Up),
        KeyCode::Char(' ' | 'p') => Key::Pause,
        KeyCode::Char('+' | '=') => Key::Faster,
        KeyCode::Char('-') => Key::Slower,
        KeyCode::Char('n') => Key::NextNote,
        KeyCode::Char('q') | KeyCode::Esc => Key::Quit,
        _ => return Ok(None),
    }))
}
