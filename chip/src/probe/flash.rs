//! Writing the flash, and making the chip start from it.

use anyhow::{Context, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use probe_rs::{
    MemoryInterface, Session,
    flashing::{DownloadOptions, FlashError, FlashProgress, ProgressEvent, ProgressOperation},
};

use super::core::HALT_TIMEOUT;

/// The flash's own address. In boot mode, address 0 is the boot area instead.
const FLASH_START: u64 = 0x0800_0000;

const STATR: u64 = 0x4002_200c;
const BOOT_MODE: u32 = 1 << 14;
const OBR: u64 = 0x4002_201c;
const READ_PROTECTED: u32 = 1 << 1;
const BOOT_MODEKEYR: u64 = 0x4002_2028;
const KEYS: [u32; 2] = [0x4567_0123, 0xcdef_89ab];

pub(super) fn is_read_protected(session: &mut Session) -> anyhow::Result<bool> {
    Ok(session.core(0)?.read_word_32(OBR)? & READ_PROTECTED != 0)
}

/// Writes and verifies the flash. probe-rs has a timeout for every step.
pub(super) fn write(session: &mut Session, content: &[u8], bar: ProgressBar) -> anyhow::Result<()> {
    let style =
        ProgressStyle::with_template("{msg:11} {wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear).with_message("preparing");
    bar.set_length(content.len() as u64);
    let mut loader = session.target().flash_loader();
    loader.add_data(FLASH_START, content)?;
    let mut options = DownloadOptions::default();
    options.verify = true;
    options.progress = FlashProgress::new(|event| match event {
        ProgressEvent::Started(operation) => {
            bar.reset();
            bar.set_message(stage(operation));
        }
        ProgressEvent::Progress { size, .. } => bar.inc(size),
        _ => {}
    });
    loader.commit(session, options).map_err(|error| {
        let stage = match error {
            FlashError::Verify => stage(ProgressOperation::Verify).to_owned(),
            _ => bar.message(),
        };
        anyhow!(error).context(format!(
            "flashing failed while {stage}; check the power and the wiring, or try --speed 400"
        ))
    })?;
    leave_boot_mode(session).context(
        "the chip is flashed, but would start its bootloader. Power it off and on with no button held",
    )
}

fn stage(operation: ProgressOperation) -> &'static str {
    match operation {
        ProgressOperation::Erase => "erasing",
        ProgressOperation::Program => "programming",
        ProgressOperation::Verify => "verifying",
        _ => "preparing",
    }
}

/// Does what a bootloader does to start the program. The mode would outlast every reset.
fn leave_boot_mode(session: &mut Session) -> anyhow::Result<()> {
    let mut core = session.core(0)?;
    if core.read_word_32(STATR)? & BOOT_MODE == 0 {
        return Ok(());
    }
    KEYS.into_iter().try_for_each(|key| core.write_word_32(BOOT_MODEKEYR, key))?;
    core.write_word_32(STATR, 0)?;
    core.reset_and_halt(HALT_TIMEOUT)?;
    ensure!(core.read_word_32(STATR)? & BOOT_MODE == 0, "it stays in boot mode");
    Ok(())
}
