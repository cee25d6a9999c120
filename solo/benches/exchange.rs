//! One move of a C++ bot, against a bare round trip with the same program over two pipes:
//! `cargo bench -p snakelab-solo --bench exchange`. It needs `c++`.
//!
//! Waking a process costs far more on some occasions than on others, so the two take turns, and
//! the result is the median ratio of a round.

use std::{
    error::Error,
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use snakelab_bench::{Bot, Contest, PlayerSpec, Seeds, Source, Threads};
use snakelab_simulator::{Arena, BoardFile, Catalog, Detail, End, Settings};
use snakelab_solo::{Plan, Solo};

const ROUNDS: usize = 31;
const MOVES: u32 = 20_000;
/// The food is out of reach, so the game lasts until its limit.
const ROWS: &str = "@#*\n.#.\n";
/// A bot that paces up and down, and so takes no time to think.
const SOURCE: &str = r#"
#include <iostream>
#include <string>
int main() {
    std::ios::sync_with_stdio(false);
    std::string line;
    std::getline(std::cin, line);
    std::getline(std::cin, line);
    for (long move = 0; std::getline(std::cin, line); ++move) std::cout << "du"[move % 2] << std::endl;
}
"#;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let [source, program] = ["bot.cpp", "bot"].map(|name| folder.path().join(name));
    fs::write(&source, SOURCE)?;
    let compiled = Command::new("c++").args(["-O2", "-o"]).args([&program, &source]).status()?;
    assert!(compiled.success(), "the bot does not compile");

    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let bare = microseconds_a_move(|| play_bare(&program))?;
        let lab = microseconds_a_move(|| play_in_lab(&program))?;
        rounds.push([bare, lab, lab / bare]);
    }
    for (column, name) in ["bare round trip, µs", "snakelab, µs", "ratio"].into_iter().enumerate()
    {
        let mut values: Vec<f64> = rounds.iter().map(|round| round[column]).collect();
        values.sort_by(f64::total_cmp);
        let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|place| values[place]);
        println!("{name}: {median:.2} ({least:.2} to {most:.2})");
    }
    Ok(())
}

/// Both ways of playing include the start and the exit of the process.
fn microseconds_a_move(play: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    play()?;
    Ok(start.elapsed().as_secs_f64() * 1e6 / f64::from(MOVES))
}

fn play_bare(program: &Path) -> Outcome<()> {
    let mut bot = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = bot.stdin.take().ok_or("no input")?;
    let mut output = BufReader::new(bot.stdout.take().ok_or("no output")?);
    input.write_all(b"first line\nfirst row\n")?;
    let mut line = Vec::new();
    for _ in 0..MOVES {
        input.write_all(b"0\n")?;
        line.clear();
        assert_eq!(output.read_until(b'\n', &mut line)?, 2);
    }
    drop(input);
    bot.wait()?;
    Ok(())
}

fn play_in_lab(program: &Path) -> Outcome<()> {
    let file = BoardFile::from_text("pacing", &format!("limit = {MOVES}\n{ROWS}"))?;
    let arena = Arena::from_file(file, Settings::default())?;
    let bot = Bot::new(&shlex::try_quote(&program.to_string_lossy())?);
    let plan = Plan::new(
        Solo { arena },
        vec![PlayerSpec::new("pacing", Source::Bot(bot))],
        Seeds::first(1)?,
    )?;
    let players = Solo::start(&plan, &Catalog::builtin().into(), &mut Threads::default())?;
    let record = Solo::play(&players, (0, 0), &[0], Detail::Replay, &false.into())?.record;
    assert_eq!((record.end, record.moves), (End::Limit, MOVES));
    Ok(())
}
