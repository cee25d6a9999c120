//! A third game, which gets runs, shards, resuming, verdicts and exports from snakelab as it is.

use std::{
    error::Error,
    io::{self, Write},
    sync::atomic::AtomicBool,
};

use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use snakelab_bench::{
    export::{Extras, Format, Items},
    stats::Scores,
    store::{JsonRows, StoredSettings},
    *,
};

#[derive(Clone, Debug, PartialEq)]
struct TicTacToe;

#[derive(PartialEq, Serialize, Deserialize)]
struct Game {
    moves: Vec<usize>,
    winner: Option<usize>,
}

impl Contest for TicTacToe {
    const KIND: &str = "tic-tac-toe";
    type Roster = ();
    /// Whether each player takes a win when it sees one.
    type Players = Vec<bool>;
    type Record = Game;
    type Rows = JsonRows;
    type Tally = Wins;
    type Summary = Vec<Pair>;

    fn seats(&self) -> usize {
        2
    }

    fn to_stored(&self) -> StoredSettings {
        StoredSettings::default()
    }

    fn from_stored(_: StoredSettings) -> Result<Self, Box<dyn Error>> {
        Ok(Self)
    }

    fn start(plan: &Plan<Self>, (): &(), _: &mut Threads) -> Result<Vec<bool>, RunError> {
        Ok(plan.names().into_iter().map(|name| name == "alert").collect())
    }

    fn play(
        is_alert: &Vec<bool>,
        (seed, _): GameKey,
        seating: &[usize],
        _: Detail,
        _: &AtomicBool,
    ) -> Result<Game, RunError> {
        const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
        let (mut random, mut marks, mut moves) = (ChaCha8Rng::seed_from_u64(seed), [0; 2], vec![]);
        for seat in [0, 1].into_iter().cycle().take(9) {
            let wins =
                |cell: &usize| LINES.iter().any(|line| line & !(marks[seat] | 1 << cell) == 0);
            let free = Vec::from_iter((0..9).filter(|cell| !moves.contains(cell)));
            let win = free.iter().find(|cell| is_alert[seating[seat]] && wins(cell));
            let cell = *win.or(free.choose(&mut random)).unwrap();
            moves.push(cell);
            if wins(&cell) {
                return Ok(Game { moves, winner: Some(seating[seat]) });
            }
            marks[seat] |= 1 << cell;
        }
        Ok(Game { moves, winner: None })
    }

    fn export<W: Write>(
        _: &Plan<Self>,
        _: Option<(&Lab, RunId)>,
        _: Extras,
        output: &mut Items<W>,
    ) -> Result<impl FnMut(&Game) -> io::Result<()>, LabError> {
        Ok(|game: &Game| output.write(game))
    }
}

struct Wins(Scores);

impl Tally<TicTacToe> for Wins {
    fn new(plan: &Plan<TicTacToe>) -> Self {
        Self(Scores::new(2, plan.stopping, Better::Higher))
    }

    fn add(&mut self, seed: Seed, games: &[Game]) -> bool {
        let wins = |player| games.iter().filter(|game| game.winner == Some(player)).count() as f64;
        self.0.add(seed, vec![wins(0), wins(1)]);
        false
    }

    fn summary(self, plan: &Plan<TicTacToe>) -> Vec<Pair> {
        self.0.pairs(&plan.names(), plan.seeds.count())
    }
}

fn start(plan: &Plan<TicTacToe>) -> Result<Run<TicTacToe>, RunError> {
    Run::start(plan.clone(), &(), None, Threads::default())
}

#[test]
fn shards_that_are_resumed_and_merged_give_the_verdict_and_the_export_of_a_run()
-> Result<(), Box<dyn Error>> {
    let players = ["blind", "alert"].map(|name| PlayerSpec::new(name, Source::Builtin));
    let plan = Plan::new(TicTacToe, players.into(), Seeds::first(20_000)?)?;
    let mut live = Items::new(Vec::new(), Format::Csv);
    let pairs = start(&plan)?.play(|_, game| live.write(game))?;
    assert_eq!(pairs[0].verdict, Verdict::B);

    let folder = tempfile::tempdir()?;
    let lab = Lab::open_or_create(folder.path())?;
    let mut shards = Vec::new();
    for shard in ["1/2", "2/2"] {
        let run = start(&Plan { shard: Some(shard.parse()?), ..plan.clone() })?;
        let begun = run.begin(&lab, &Caption::default())?;
        let cut_off = |_, _: &_| Err(io::ErrorKind::BrokenPipe.into());
        assert!(run.play_into(&lab, &begun, cut_off).is_err());
        let stopped = lab.run(begun.id)?;
        assert!(stopped.played > 0 && !stopped.is_complete());
        start(&stopped.plan)?.play_into(&lab, &stopped, |_, _| Ok(()))?;
        shards.push((&lab, lab.run::<TicTacToe>(begun.id)?));
    }
    let whole = lab.merge(&shards, None, false)?;
    let mut saved = Items::new(Vec::new(), Format::Csv);
    let export = TicTacToe::export(&plan, Some((&lab, whole.id)), Extras::default(), &mut saved)?;
    assert_eq!(lab.summarise(&whole, Detail::Replay, export)?, pairs);
    assert!(saved.finish()? == live.finish()?);
    Ok(())
}
