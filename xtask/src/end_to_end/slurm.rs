//! The job array of `examples/slurm`, on a cluster of one node that exists only for this check.

use std::{
    net::TcpListener,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::root;

const RUN: [&str; 6] = ["-s", "area", "-s", "bfs", "--games", "500"];

/// A server, which is stopped when this is dropped.
pub(crate) struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let _daemons = start_cluster(shell)?;
    cmd!(shell, "snakelab run {RUN...}").ignore_stdout().run()?;
    let submit = root().join("examples/slurm/submit.sh");
    let whole = cmd!(shell, "snakelab export --replays").read()?;
    // The second submission finds every shard already played.
    for run in ["1", "2"] {
        cmd!(shell, "{submit} study 3 {RUN...}").run()?;
        wait_until("the jobs end", || Ok(cmd!(shell, "squeue --noheader").read()?.is_empty()))?;
        let merged = cmd!(shell, "snakelab export {run} --replays --lab study/merged").read();
        ensure!(
            merged.ok().as_ref() == Some(&whole),
            "the merge differs:\n{}",
            shell.read_file("study/merge.log")?
        );
    }
    println!("Slurm's shards merge into the bytes of an unbroken run");
    Ok(())
}

/// Starts a one-node cluster that listens only on loopback. Its key, sockets and state are in
/// the shell's folder.
pub(crate) fn start_cluster(shell: &Shell) -> anyhow::Result<[Daemon; 3]> {
    let folder = shell.current_dir();
    let start = |command: xshell::Cmd<'_>| Command::from(command).spawn().map(Daemon);
    let user = cmd!(shell, "id -un").read()?;
    let here = folder.display();
    let listen = || TcpListener::bind("127.0.0.1:0");
    let (controller, node) = (listen()?.local_addr()?.port(), listen()?.local_addr()?.port());
    let settings = format!(
        "ClusterName=check
         SlurmctldHost=localhost(127.0.0.1)
         SlurmctldPort={controller}
         SlurmdPort={node}
         CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
         SlurmUser={user}
         SlurmdUser={user}
         AuthInfo=socket={here}/munge.socket
         StateSaveLocation={here}/state
         SlurmdSpoolDir={here}/spool
         SlurmctldPidFile={here}/slurmctld.pid
         SlurmdPidFile={here}/slurmd.pid
         SlurmctldDebug=fatal
         SlurmdDebug=fatal
         ProctrackType=proctrack/linuxproc
         TaskPlugin=task/none
         NodeName=localhost NodeAddr=127.0.0.1 CPUs=1
         PartitionName=all Nodes=localhost Default=YES
        "
    );
    shell.write_file("slurm.conf", settings)?;
    shell.set_var("SLURM_CONF", folder.join("slurm.conf"));
    cmd!(shell, "mungekey --create --keyfile munge.key")
        .run()
        .context("this check needs Debian's slurmctld, slurmd, slurm-client and munge")?;
    let files = ["key-file", "pid-file", "seed-file", "log-file"]
        .map(|it| format!("--{it}={here}/munge.{}", it.trim_end_matches("-file")));
    let munge = start(
        cmd!(shell, "munged --foreground --force --socket={folder}/munge.socket {files...}")
            .ignore_stderr(),
    )?;
    wait_until("munged listens", || Ok(shell.path_exists("munge.socket")))?;
    let daemons =
        [start(cmd!(shell, "slurmd -D -N localhost"))?, start(cmd!(shell, "slurmctld -D"))?, munge];
    let state = cmd!(shell, "sinfo --noheader --format %t").ignore_stderr();
    wait_until("the node is idle", || Ok(state.read().is_ok_and(|state| state == "idle")))?;
    Ok(daemons)
}

fn wait_until(what: &str, holds: impl Fn() -> anyhow::Result<bool>) -> anyhow::Result<()> {
    let start = Instant::now();
    while !holds()? {
        ensure!(start.elapsed() < Duration::from_secs(120), "two minutes passed before {what}");
        thread::sleep(Duration::from_millis(300));
    }
    Ok(())
}
