//! The piece of the chip's RAM through which a debugger sends messages, a batch at a time.
//!
//! A faulty access over the debug wire can report success, so each batch carries a magic number, a
//! sequence number and a checksum.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::Message;

/// The pattern with which the firmware fills its free RAM. The part that has been overwritten shows
/// the peak stack use.
pub const PAINT: u32 = 0xa55a_5aa5;

const MAGIC: [u8; 4] = *b"snak";
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The state of the batch in a mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Requests from the host.
    Posted,
    /// The same batch, with a decision in place of each request that asked for one.
    Answered,
    /// The chip found no intact batch that was next in sequence.
    Garbled,
    /// A request could not be decoded, or did not fit the game so far.
    Refused,
}

/// A header and a batch of messages. It consists of bytes only, so it is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Mailbox {
    magic: [u8; 4],
    checksum: [u8; 4],
    sequence: [u8; 2],
    status: u8,
    count: u8,
    messages: [Message; Self::MESSAGES],
}

impl Mailbox {
    /// The version of the mailbox's layout and messages, which goes up with any change to them. A
    /// firmware's image has it as the symbol `MAILBOX_VERSION`, and a host refuses any but its own.
    pub const VERSION: u32 = 1;
    /// The most messages in a batch.
    pub const MESSAGES: usize = 16;
    /// The size of a mailbox in bytes.
    pub const BYTES: usize = size_of::<Self>();

    /// A batch for the chip. Sequence numbers start at 0 after a reset, and wrap.
    ///
    /// # Panics
    ///
    /// If there are more than [`Self::MESSAGES`].
    pub fn post(sequence: u16, messages: impl IntoIterator<Item = Message>) -> Self {
        let mut mailbox = Self::from_bytes(&[0; _]);
        for message in messages {
            mailbox.messages[usize::from(mailbox.count)] = message;
            mailbox.count += 1;
        }
        mailbox.seal(sequence, Status::Posted);
        mailbox
    }

    /// Writes the header, with the checksum of the messages as they are now.
    pub fn seal(&mut self, sequence: u16, status: Status) {
        self.magic = MAGIC;
        self.sequence = sequence.to_le_bytes();
        self.status = status as u8;
        self.checksum = self.sum();
    }

    /// The status of the batch, if it is intact and has this sequence number.
    pub fn status(&self, sequence: u16) -> Option<Status> {
        use Status::*;
        let is_intact = self.magic == MAGIC && self.checksum == self.sum();
        let status = [Posted, Answered, Garbled, Refused].get(usize::from(self.status)).copied();
        status.filter(|_| is_intact && self.sequence == sequence.to_le_bytes())
    }

    /// Whether a host has written to it, intact or not, as opposed to RAM after power-on.
    pub fn looks_posted(&self) -> bool {
        self.magic == MAGIC && self.status == Status::Posted as u8
    }

    /// The messages of the batch.
    pub fn messages_mut(&mut self) -> &mut [Message] {
        &mut self.messages[..Self::MESSAGES.min(self.count.into())]
    }

    /// The mailbox as it lies in the chip's RAM.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let header = [&self.magic[..], &self.checksum, &self.sequence, &[self.status, self.count]];
        let mut bytes = header.into_iter().flatten().chain(self.messages.as_flattened());
        core::array::from_fn(|_| bytes.next().copied().unwrap_or(0))
    }

    /// The inverse of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        fn take<const N: usize>(bytes: &mut impl Iterator<Item = u8>) -> [u8; N] {
            core::array::from_fn(|_| bytes.next().unwrap_or(0))
        }
        let bytes = &mut bytes.iter().copied();
        let magic = take(bytes);
        let checksum = take(bytes);
        let sequence = take(bytes);
        let [status, count] = take(bytes);
        let messages = core::array::from_fn(|_| take(bytes));
        Self { magic, checksum, sequence, status, count, messages }
    }

    fn sum(&self) -> [u8; 4] {
        let mut digest = CHECKSUM.digest();
        let header = [self.sequence[0], self.sequence[1], self.status, self.count];
        // With one call, the compiler drops the code for other kinds of CRC from the chip's flash.
        for part in &[&header, self.messages.as_flattened()] {
            digest.update(part);
        }
        digest.finalize().to_le_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_flipped_bit_and_any_other_sequence_number_is_noticed() {
        let bytes = Mailbox::post(7, [[1; 8], [2; 8]]).to_bytes();
        assert_eq!(Mailbox::from_bytes(&bytes).status(7), Some(Status::Posted));
        assert_eq!(Mailbox::from_bytes(&bytes).messages_mut(), [[1; 8], [2; 8]]);
        assert_eq!(Mailbox::from_bytes(&bytes).status(8), None);
        for bit in 0..8 * Mailbox::BYTES {
            let mut garbled = bytes;
            garbled[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(Mailbox::from_bytes(&garbled).status(7), None, "bit {bit}");
        }
        assert_eq!(Mailbox::from_bytes(&[0; _]).status(0), None);
    }
}
