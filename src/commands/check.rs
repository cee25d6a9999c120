//! `snakelab check`

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{Arg, Args};
use serde::Serialize;
use snakelab_bench::{
    Run, RunError, Said, Seeds, Source,
    export::Items,
    request::{Request, Wanted, WantedSeeds},
};
use snakelab_cli::{
    exit::{Unmet, is_closed_pipe, usage},
    options::{LabOptions, ThreadOptions},
};
use snakelab_reports::{
    counted, grouped,
    losses::{alternatives, drawing},
};
use snakelab_simulator::{
    Arena, BoardFile, Catalog, Detail, Effort, LosingMove,
    names::printable,
    strategies::grid::{Directions, Large},
    text,
};
use snakelab_solo::Solo;
use snakelab_versus::{Case, Settings, api::word};

use crate::{
    game::{Game, json_values},
    output::Format,
    players::Players,
};

/// No saved game is on this seed, so a saved player is started and not copied.
const UNPLAYED_SEED: &str = "18446744073709551615";

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    players: Players,
    /// table draws the positions that fail; json, jsonl and csv give every answer
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn help(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "players" => flag.value_name("FILE").required(true).help(
            "A board file, a file of Battlesnake requests, or a folder of either. `explain --format board` writes them",
        ),
        "against" | "keep" | "logs" => flag.hide(true),
        _ => flag,
    }
}

/// The positions of a file.
enum Suite {
    /// `explain` writes this for a player that has not lost.
    Empty,
    Boards(Arena),
    Requests(Vec<Case>),
}

/// One player's move in one position.
#[derive(Serialize)]
struct Answer<'a> {
    file: &'a str,
    position: usize,
    name: &'a str,
    played: Option<&'static str>,
    expect: Vec<&'static str>,
    passed: bool,
    remarks: &'a [String],
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let mut request = options.players.request(&options.lab);
    let given = Vec::from_iter(request.players.extract_if(.., |it| matches!(it, Wanted::Plain(_))));
    if request.players.is_empty() || !request.opponents.is_empty() {
        return Err(usage("name the players to check with -s, --bot or --url"));
    }
    request.opponents = vec![Wanted::Plain(Request::NO_OPPONENTS.into())];
    request.seeds = WantedSeeds::Listed(UNPLAYED_SEED.parse::<Seeds>()?);
    let (mut boards, mut requests) = (Vec::new(), Vec::new());
    for path in
        given.iter().map(|it| files(Path::new(it.text()))).collect::<Result<Vec<_>, _>>()?.concat()
    {
        let name = printable(&path.to_string_lossy());
        match read(&path, &name)? {
            Suite::Empty => {}
            Suite::Boards(arena) => boards.push((name, arena)),
            Suite::Requests(cases) => {
                requests.extend(cases.into_iter().enumerate().map(|it| (name.clone(), it)))
            }
        }
    }
    if boards.is_empty() && requests.is_empty() {
        return Err(usage("these files are empty, so there is nothing to check"));
    }
    if let Some(((board, _), (request, _))) = boards.first().zip(requests.first()) {
        return Err(usage(format!(
            "{board} has solo boards and {request} has Battlesnake requests; check them apart"
        )));
    }

    let mut printer = Printer::new(options.format);
    let checked = boards.into_iter().try_for_each(|(file, arena)| {
        let run = options.start(&request, Solo { arena: arena.clone() }, catalog)?;
        printer.boards(&run, &file, arena)
    });
    let checked = checked.and_then(|()| match requests.is_empty() {
        true => Ok(()),
        false => {
            printer.requests(&options.start(&request, Settings::default(), catalog)?, requests)
        }
    });
    // A closed output is otherwise a success, but must not let a suite pass.
    match checked.and_then(|()| printer.finish()) {
        Err(error) if is_closed_pipe(&error) => {
            anyhow::bail!("the output was closed before all was checked")
        }
        outcome => outcome,
    }
}

impl Options {
    fn start<G: Game>(
        &self,
        request: &Request,
        contest: G,
        catalog: &Catalog,
    ) -> anyhow::Result<Run<G>> {
        let roster = G::roster(catalog);
        let (mut plan, lab) = request.plan(&roster, |_| anyhow::Ok(contest))?;
        for player in &mut plan.players {
            if let Source::Bot(bot) = &mut player.source {
                bot.is_unbuffered = true;
            }
        }
        Ok(Run::start(plan, &roster, lab.as_ref(), self.threads.threads())?)
    }
}

/// A file, or those in a folder and below that are not hidden.
fn files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut entries =
        fs::read_dir(path)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    entries
        .retain(|it| it.file_name().is_some_and(|name| !name.to_string_lossy().starts_with('.')));
    entries.sort();
    let below = entries.iter().filter(|it| !(it.is_symlink() && it.is_dir())).map(|it| files(it));
    match below.collect::<Result<Vec<_>, _>>()?.concat() {
        found if found.is_empty() => {
            Err(usage(format!("the folder {} has no file", printable(&path.to_string_lossy()))))
        }
        found => Ok(found),
    }
}

fn read(path: &Path, name: &str) -> anyhow::Result<Suite> {
    let wrong = |cause: String| usage(format!("{name}: {cause}"));
    let text = text::read(path).map_err(wrong)?;
    if text.trim().is_empty() {
        return Ok(Suite::Empty);
    } else if !text.trim_start().starts_with(['{', '[']) {
        return Ok(Suite::Boards(Arena::from_file(
            BoardFile::from_text(name, &text)?,
            Default::default(),
        )?));
    }
    let case = |(index, value)| {
        Case::new(value).map_err(|cause| wrong(format!("position {index}: {cause}")))
    };
    let cases = json_values(&text).map_err(wrong)?.into_iter().enumerate().map(case);
    Ok(Suite::Requests(cases.collect::<Result<_, _>>()?))
}

/// Prints the answers as they come, and counts those that pass.
struct Printer {
    output: BufWriter<io::Stdout>,
    items: Option<Items<BufWriter<io::Stdout>>>,
    /// Each player's name, and its passes.
    passes: Vec<(String, u64)>,
    positions: u64,
}

impl Printer {
    fn new(format: Format) -> Self {
        Self {
            output: BufWriter::new(io::stdout()),
            items: format.items(),
            passes: Vec::new(),
            positions: 0,
        }
    }

    fn boards(&mut self, run: &Run<Solo>, file: &str, arena: Arena) -> anyhow::Result<()> {
        let (count, names) = (run.plan().players.len(), run.plan().names());
        let mut pool =
            run.pool(0..arena.file_len().unwrap_or(0), move |players, index, stop| {
                let board = arena.board(index as u64);
                let game = snakelab_simulator::Game::<Large>::new(&board, Detail::Outcome);
                if game.end().is_some() {
                    return Err(RunError::refused(format!(
                        "position {index} is of a game that is over"
                    )));
                }
                let search =
                    || LosingMove::right_moves(game.position(), board.refill, Effort::default());
                let said = (0..count).map(|player| players.ask(player, index as u64, stop));
                let title =
                    board.name.as_ref().map(|name| printable(name) + "\n").unwrap_or_default();
                let picture = format!("{title}{:#}", game.position());
                Ok((
                    index,
                    arena.expected(index as u64).unwrap_or_else(search),
                    said.collect::<Result<Vec<_>, _>>()?,
                    picture,
                ))
            })?;
        while let Some((index, right, said, picture)) = pool.next()? {
            self.position((file, index), right, names.iter().copied().zip(said), || {
                picture.clone()
            })?;
        }
        Ok(())
    }

    fn requests(
        &mut self,
        run: &Run<Settings>,
        cases: Vec<(String, (usize, Case))>,
    ) -> anyhow::Result<()> {
        let (count, names, cases) = (run.plan().players.len(), run.plan().names(), Arc::new(cases));
        let shared = Arc::clone(&cases);
        let mut pool = run.pool(0..cases.len(), move |referee, number, _| {
            let case = &shared[number].1.1;
            let said = (0..count).map(|player| referee.ask(player, case));
            Ok((number, case.right_moves(), said.collect::<Result<Vec<_>, _>>()?))
        })?;
        while let Some((number, right, said)) = pool.next()? {
            let (file, (index, case)) = &cases[number];
            let picture = || {
                let source = case.source.as_ref().map(|it| format!("{it}\n")).unwrap_or_default();
                source + &drawing(&case.position, case.you, &case.names)
            };
            self.position((file, *index), right, names.iter().copied().zip(said), picture)?;
        }
        Ok(())
    }

    fn position<'a>(
        &mut self,
        (file, position): (&str, usize),
        right: Directions,
        answers: impl Iterator<Item = (&'a str, Said)>,
        picture: impl Fn() -> String,
    ) -> io::Result<()> {
        self.positions += 1;
        let mut failures = String::new();
        for (player, (name, Said { played, remarks })) in answers.enumerate() {
            let passed = played.is_some_and(|it| right.contains(it));
            self.passes.resize(self.passes.len().max(player + 1), (name.to_owned(), 0));
            self.passes[player].1 += u64::from(passed);
            let (played, expect) = (played.map(word), right.iter().map(word).collect());
            if let Some(items) = &mut self.items {
                items.write(&Answer {
                    file,
                    position,
                    name,
                    played,
                    expect,
                    passed,
                    remarks: &remarks,
                })?;
            } else if !passed {
                let did = played.map_or("gave no move".to_owned(), |it| format!("went {it}"));
                failures += &format!("{name} {did}, where {} passes\n", alternatives(right));
                failures.extend(remarks.iter().map(|it| format!("{it}\n")));
            }
        }
        if failures.is_empty() {
            return Ok(());
        }
        writeln!(self.output, "{file}, position {position}\n{}{failures}", picture())
    }

    fn finish(mut self) -> anyhow::Result<()> {
        let all = counted(self.positions, "position");
        match self.items {
            Some(items) => drop(items.finish()?),
            None => self.passes.iter().try_for_each(|(name, passes)| {
                writeln!(self.output, "{name} passes {} of {all}", grouped(*passes))
            })?,
        }
        self.output.flush()?;
        match self.passes.iter().map(|(_, passes)| self.positions - passes).sum() {
            0 => Ok(()),
            failed => Err(Unmet(format!("{} failed", counted(failed, "check"))).into()),
        }
    }
}
