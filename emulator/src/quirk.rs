//! States in which a sound board can be found.

/// A way in which a board that works is awkward for a debugger. See [`crate::Emulator::with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// The chip waits in its bootloader, so address 0 is the boot area and not the program. That
    /// lasts through resets, until bit 14 of `FLASH_STATR` is cleared.
    BootMode,
    /// The option bytes protect the flash, which then cannot be erased or programmed.
    ReadProtected,
    /// `abstractauto` keeps only its bits for the data words, so probe-rs reads word by word.
    NoAutoexec,
    /// The chip answers only at the probe's lowest speed.
    LongWires,
    /// The chip misses this many attempts to attach.
    MissesAttaches(u32),
}

/// The quirks of the debug connection.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Connection {
    pub lacks_autoexec: bool,
    pub has_long_wires: bool,
    pub attaches_to_miss: u32,
}
