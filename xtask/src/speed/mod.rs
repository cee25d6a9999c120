//! Times each feature in turns with the last release, which this builds.

mod cases;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    time::Instant,
};

use xshell::{Shell, cmd};

use crate::{RELEASED_COMMIT, lock_work_dir, python, root};
use cases::{CASES, Case};

const ROUNDS: usize = 3;

/// One version's programs and its Python package, in one folder.
struct Build {
    folder: PathBuf,
    python: PathBuf,
}

/// The seconds of a case on one size, ours and the release's.
type Times = [f64; 2];

pub fn measure(shell: &Shell, only: &[String]) -> anyhow::Result<()> {
    let is_chosen = |case: &&Case| only.is_empty() || only.iter().any(|it| case.name.contains(it));
    let cases = Vec::from_iter(CASES.iter().filter(is_chosen));
    let has_chip = cases.iter().any(|case| case.command.starts_with("snakelab-chip"));
    let (work, _lock) = lock_work_dir("released")?;
    let released = work.join(RELEASED_COMMIT);
    if !released.exists() {
        let files = cmd!(shell, "git archive --prefix {RELEASED_COMMIT}/ {RELEASED_COMMIT}");
        cmd!(shell, "tar -x -C {work}").stdin(files.output()?.stdout).run()?;
    }
    let builds = [Build::new(shell, root(), has_chip)?, Build::new(shell, &released, has_chip)?];

    let (mut lines, mut failed) = (Vec::new(), Vec::new());
    for case in cases {
        eprint!("{}: ", case.name);
        let [small, large] = case.sizes.map(|size| time_in_turns(&builds, case, size));
        match small.and_then(|small| Ok([small, large?])) {
            Ok(times) => {
                eprintln!("{times:.3?}");
                lines.push((case, times));
            }
            Err(error) => {
                eprintln!("{error}");
                failed.push(case.name);
            }
        }
    }
    let ratio = |[ours, theirs]: Times| theirs / ours;
    let worst = |times: &[Times; 2]| ratio(times[0]).min(ratio(times[1]));
    lines.sort_by(|one, other| worst(&one.1).total_cmp(&worst(&other.1)));
    println!(
        "Seconds, with how many times as quick as {RELEASED_COMMIT}; and how the time grows with the size"
    );
    println!("{:40} {:>26} {:>26} {:>15}", "", "small", "large", "time for size");
    for (Case { name, sizes, .. }, times) in lines {
        let cell =
            |it: usize| format!("{:7} {:8.3} s {:6.2}×", sizes[it], times[it][0], ratio(times[it]));
        let growth = format!("{:.1}× for {}×", times[1][0] / times[0][0], sizes[1] / sizes[0]);
        println!("{name:40} {:>26} {:>26} {growth:>15}", cell(0), cell(1));
    }
    anyhow::ensure!(failed.is_empty(), "these could not be timed: {}", failed.join("; "));
    Ok(())
}

/// The median times, each version in an empty folder of its own.
fn time_in_turns(builds: &[Build; 2], case: &Case, size: u32) -> anyhow::Result<Times> {
    let (shell, mut times) = (Shell::new()?, [Vec::new(), Vec::new()]);
    let folders = [shell.create_temp_dir()?, shell.create_temp_dir()?];
    let commands = [case.command, case.baseline.unwrap_or(case.command)];
    for round in 0..ROUNDS {
        for (side, build) in builds.iter().enumerate() {
            shell.change_dir(folders[side].path());
            for command in case.setup.iter().filter(|_| round == 0) {
                build.time(&shell, command, size)?;
            }
            // A lab that grew from round to round would make the later ones slower.
            let is_new = !shell.path_exists("snakelab-results");
            times[side].push(build.time(&shell, commands[side], size)?);
            if is_new {
                shell.remove_path("snakelab-results")?;
            }
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

impl Build {
    fn new(shell: &Shell, source: &Path, has_chip: bool) -> anyhow::Result<Self> {
        let _in_source = shell.push_dir(source);
        let build = || cmd!(shell, "cargo build --release --locked --target-dir target");
        build().args(["--package", "snakelab", "--package", "snakelab-python"]).run()?;
        if has_chip {
            build().args(["--package", "snakelab-chip"]).run()?;
        }
        let folder = source.join("target/release");
        // The command is called `snakelab` too, so the package gets a folder of its own.
        let package = folder.join("python");
        shell.remove_path(&package)?;
        cmd!(shell, "cp -r python {package}").quiet().run()?;
        let library = folder.join(format!("{DLL_PREFIX}snakelab_python{DLL_SUFFIX}"));
        shell.copy_file(library, package.join("_snakelab/native.abi3.so"))?;
        Ok(Self { folder, python: python::with_packages(shell, &["gymnasium"])? })
    }

    /// The seconds that a command takes. A script times itself, to leave out the start of Python.
    fn time(&self, shell: &Shell, command: &str, size: u32) -> anyhow::Result<f64> {
        let command = command.replace("{n}", &size.to_string());
        let mut words = command.split(' ');
        let (program, start) = (words.next().unwrap_or_default(), Instant::now());
        if program == "timed" {
            let script = shell.cmd(&self.python).arg(root().join("python/benches/timed.py"));
            let script = script.env("PYTHONPATH", self.folder.join("python"));
            // NumPy's idle threads would otherwise spin beside what is timed.
            let script = script.env("OPENBLAS_NUM_THREADS", "1");
            let script = script.env("SNAKELAB", self.folder.join("snakelab"));
            return Ok(script.args(words).read()?.parse()?);
        }
        let process = shell.cmd(self.folder.join(program)).args(words);
        process.quiet().ignore_stdout().ignore_stderr().run()?;
        Ok(start.elapsed().as_secs_f64())
    }
}
