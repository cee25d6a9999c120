//! Turns what a sketch prints into the notes of its game, a note for each line.

use std::mem;

use snakelab_protocol::Message;
use snakelab_simulator::Note;
use snakelab_solo::Notes;

/// The first byte of a report for the site's HID console. Flags follow, and then up to six bytes of text.
pub const TEXT: u8 = 0x50;
/// The flag by which older sketches end a line.
const ENDS_LINE: u8 = 0x02;

#[derive(Clone)]
pub struct Console {
    notes: Notes,
    /// The move of the line that has not ended. A line that goes on at a later move begins a new note.
    open_line: Option<u32>,
}

impl Default for Console {
    fn default() -> Self {
        Self { notes: Notes::new(true), open_line: None }
    }
}

impl Console {
    pub fn print(&mut self, moves: u32, byte: u8) {
        if byte == b'\n' {
            self.open_line = None;
            return;
        }
        if self.open_line != Some(moves) && byte != b'\r' {
            (self.notes.moves, self.open_line) = (moves, Some(moves));
            self.notes.begin();
        }
        if self.open_line == Some(moves) {
            self.notes.extend(&[byte]);
        }
    }

    pub fn print_report(&mut self, moves: u32, [_, flags, text @ ..]: Message) {
        let end = (flags & ENDS_LINE != 0).then_some(b'\n');
        for byte in text.into_iter().take_while(|&byte| byte != 0).chain(end) {
            self.print(moves, byte);
        }
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(self).notes.finish(str::trim_end)
    }
}
