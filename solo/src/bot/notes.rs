//! Collects the notes of one game, up to their limit.

use snakelab_simulator::Note;

/// The notes that a player has written. The default keeps none.
#[derive(Clone, Default)]
pub struct Notes {
    /// The moves that have been played, which the next note gets.
    pub moves: u32,
    written: Vec<(u32, Vec<u8>)>,
    bytes_left: usize,
    /// The moves that had been played when the limit was reached.
    cut_at: Option<u32>,
}

impl Notes {
    /// The notes of a new game.
    pub fn new(is_kept: bool) -> Self {
        Self { bytes_left: if is_kept { Note::MAX_BYTES } else { 0 }, ..Self::default() }
    }

    /// Begins a note.
    pub fn begin(&mut self) {
        if self.reserve(Note::OVERHEAD_BYTES) == Note::OVERHEAD_BYTES {
            self.written.push((self.moves, Vec::new()));
        }
    }

    /// Adds text to the note that was begun last.
    pub fn extend(&mut self, bytes: &[u8]) {
        let length = self.reserve(bytes.len());
        if let Some((_, text)) = self.written.last_mut() {
            text.extend(&bytes[..length]);
        }
    }

    /// The notes as `trim` leaves them, and after them one that says where the rest were cut.
    pub fn finish(self, trim: fn(&str) -> &str) -> Vec<Note> {
        let decode = |(moves, bytes): (u32, Vec<u8>)| {
            Note::new(moves, trim(&String::from_utf8_lossy(&bytes)))
        };
        let mebibytes = Note::MAX_BYTES >> 20;
        let text = format!("[snakelab cut the notes here: a game keeps {mebibytes} MiB of them]");
        let cut = self.cut_at.map(|moves| Note::new(moves, &text));
        self.written.into_iter().map(decode).chain(cut).collect()
    }

    /// Takes as many of these bytes from the limit as it has left.
    fn reserve(&mut self, bytes: usize) -> usize {
        let granted = bytes.min(self.bytes_left);
        self.bytes_left -= granted;
        if granted < bytes {
            self.cut_at.get_or_insert(self.moves);
        }
        granted
    }
}
