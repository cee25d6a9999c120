//! The settings of the command's own process that depend on the operating system.

#![allow(unsafe_code, reason = "signals are set through the C library")]

/// Runs `install`, which sets signal handlers, and leaves SIGHUP ignored if `nohup` had made it so.
#[cfg(unix)]
pub fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code, and touches no memory of this process.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangups() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore_hangups();
    }
}

#[cfg(not(unix))]
pub fn keeping_nohup(install: impl FnOnce()) {
    install();
}
