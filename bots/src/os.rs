//! Starting a bot, on each operating system, so that none of its processes outlives snakelab.

use std::{
    io,
    process::{Child, Command, ExitStatus},
};

pub(super) use imp::{is_exec_failure, shell, was_killed};

/// A process with all that it starts. They are killed when this is dropped.
pub(super) struct ProcessTree {
    pub child: Child,
    group: Option<imp::Group>,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let group = imp::Group::new(&mut command)?;
        Ok(Self { child: command.spawn()?, group: Some(group) })
    }

    /// The exit status of the first process, once it has exited.
    pub fn status(&mut self) -> Option<ExitStatus> {
        // Waiting fails only for a process that is gone, as when SIGCHLD is ignored.
        self.child.try_wait().unwrap_or(Some(ExitStatus::default()))
    }

    /// Asks its processes to exit, and says whether the system has a way to.
    pub fn terminate(&self) -> bool {
        self.group.as_ref().is_some_and(imp::Group::terminate)
    }

    /// Whether the first process runs, or on Linux any other of its group.
    pub fn is_running(&mut self) -> bool {
        #[cfg(target_os = "linux")]
        if self.group.as_ref().is_some_and(|group| linux::has_members(group.id())) {
            return true;
        }
        self.status().is_none()
    }

    pub fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            group.kill(&mut self.child);
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A guard that makes this process a child subreaper, so that a bot's daemons cannot escape.
///
/// Dropping it kills every child that this process has gained meanwhile. It has an effect on Linux only.
#[derive(Debug)]
pub struct Subreaper {
    /// The children that are not bots and must live on, such as a shell's `>(tee log)`.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<rustix::process::Pid>,
}

#[cfg(not(target_os = "linux"))]
impl Subreaper {
    /// Makes this process the parent of its descendants' orphans.
    pub fn open() -> Self {
        Self {}
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;

    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    use super::Subreaper;

    impl Subreaper {
        /// Makes this process the parent of its descendants' orphans.
        pub fn open() -> Self {
            let _ = set_child_subreaper(Some(getpid()));
            Self { earlier_children: children().collect() }
        }
    }

    impl Drop for Subreaper {
        /// Killing a process hands its children to this one, so the loop runs until none is left.
        fn drop(&mut self) {
            loop {
                let new = children().filter(|pid| !self.earlier_children.contains(pid));
                let killed: Vec<_> =
                    new.filter(|&pid| kill_process(pid, Signal::KILL).is_ok()).collect();
                if killed.is_empty() {
                    break;
                }
                for pid in killed {
                    let _ = waitpid(Some(pid), WaitOptions::empty());
                }
            }
            let _ = set_child_subreaper(None);
        }
    }

    /// Whether a group has a running process other than its leader.
    pub fn has_members(group: Pid) -> bool {
        processes().any(|it| it.group == Some(group) && it.pid != group && !it.has_exited)
    }

    fn children() -> impl Iterator<Item = Pid> {
        processes().filter(|it| it.parent == Some(getpid())).map(|it| it.pid)
    }

    struct Stat {
        pid: Pid,
        has_exited: bool,
        parent: Option<Pid>,
        group: Option<Pid>,
    }

    fn processes() -> impl Iterator<Item = Stat> {
        let parse = |text: &str| Pid::from_raw(text.parse().ok().filter(|&it| it > 0)?);
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |folder| {
            let pid = parse(folder.file_name().to_str()?)?;
            let stat = fs::read(folder.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // The fields follow the program's name, which is in brackets and may hold anything.
            let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
            let (state, parent, group) = (fields.next()?, fields.next()?, fields.next()?);
            Some(Stat { pid, has_exited: state == "Z", parent: parse(parent), group: parse(group) })
        })
    }
}

#[cfg(unix)]
mod imp {
    use std::{
        io,
        os::unix::process::{CommandExt, ExitStatusExt},
        process::{Child, Command, ExitStatus, Stdio},
    };

    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

    /// A shell reports a child that died of a signal as this plus the signal's number.
    const SIGNAL_STATUS: i32 = 128;

    pub fn shell(text: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(text);
        command
    }

    /// POSIX gives the status 126 to a file that cannot be executed, and 127 to one that is not found.
    pub fn is_exec_failure(status: ExitStatus) -> bool {
        matches!(status.code(), Some(126 | 127))
    }

    /// Whether a process died of a signal by which users and the system end programs.
    pub fn was_killed(status: ExitStatus) -> bool {
        let signal = status.signal().or(status.code().map(|code| code - SIGNAL_STATUS));
        let signals = [Signal::KILL, Signal::TERM, Signal::HUP, Signal::INT];
        signals.iter().any(|it| Some(it.as_raw()) == signal)
    }

    /// A process group, led by a guard that kills it when the guard's input closes. That happens
    /// however snakelab ends, even by SIGKILL.
    pub struct Group(Child);

    impl Group {
        pub fn new(member: &mut Command) -> io::Result<Self> {
            let mut guard = shell("trap '' TERM; read line; kill -s KILL 0");
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let guard = guard.process_group(0).spawn()?;
            member.process_group(guard.id() as i32);
            Ok(Self(guard))
        }

        pub fn id(&self) -> Pid {
            Pid::from_child(&self.0)
        }

        pub fn terminate(&self) -> bool {
            kill_process_group(self.id(), Signal::TERM).is_ok()
        }

        /// Errors are ignored, since each call fails only for a process that is gone already.
        pub fn kill(self, member: &mut Child) {
            let group = self.id();
            let _ = kill_process_group(group, Signal::KILL);
            let _ = member.kill();
            let _ = member.wait();
            drop(self);
            while waitpgid(group, WaitOptions::empty()).is_ok() {}
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // Waiting closes the guard's input first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod imp {
    use std::{
        io,
        os::windows::process::CommandExt,
        process::{Child, Command, ExitStatus},
    };

    pub fn shell(text: &str) -> Command {
        let mut command = Command::new("cmd");
        command.args(["/S", "/C"]).raw_arg(format!("\"{text}\""));
        command
    }

    /// `cmd` gives this status to a command that it cannot find.
    pub fn is_exec_failure(status: ExitStatus) -> bool {
        status.code() == Some(9009)
    }

    /// Whether a process died of Ctrl-C.
    pub fn was_killed(status: ExitStatus) -> bool {
        const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
        status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
    }

    pub struct Group;

    impl Group {
        pub fn new(_: &mut Command) -> io::Result<Self> {
            Ok(Self)
        }

        pub fn terminate(&self) -> bool {
            false
        }

        pub fn kill(self, member: &mut Child) {
            if matches!(member.try_wait(), Ok(None)) {
                let _ = Command::new("taskkill")
                    .args(["/F", "/T", "/PID", &member.id().to_string()])
                    .output();
            }
            let _ = member.kill();
            let _ = member.wait();
        }
    }
}
