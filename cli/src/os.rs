//! The settings of the command's own process that depend on the operating system.

#![allow(unsafe_code, reason = "signals and the allocator are set through the C library")]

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

/// glibc reserves 64 MiB of address space for each thread that allocates. Under `ulimit -v` a few
/// threads would use it all up, so they share one arena for each GiB instead.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn limit_allocator_arenas() {
    let mut limit = libc::rlimit64 { rlim_cur: libc::RLIM64_INFINITY, rlim_max: 0 };
    // SAFETY: the pointer is to a valid `rlimit64`, which the call only fills in.
    unsafe { libc::getrlimit64(libc::RLIMIT_AS, &mut limit) };
    if let Ok(gibibytes) = i32::try_from(limit.rlim_cur >> 30) {
        // SAFETY: this only sets a number, and no other thread has been started yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, gibibytes.max(1)) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn limit_allocator_arenas() {}
