//! What snakelab asks of the solo game.

use std::{
    collections::BTreeMap,
    error::Error,
    io::{self, Write},
    sync::atomic::AtomicBool,
    time::Duration,
};

use snakelab_bench::{
    Better, Bot, Contest, Data, Detail, Fault, GameKey, Lab, LabError, Mean, RunError, RunId,
    Threads, Verdict,
    export::{Extras, Items},
    request::{BotSettings, Requested},
    stats::Scale,
    store::StoredSettings,
    tune::Tunable,
};
use snakelab_simulator::{
    Arena, BoardFile, End, Record, Settings,
    strategies::{Parameter, grid::Scoring},
};

use crate::{Plan, Roster, Summary, export, players::Players, rows::PackedGame, stats::Totals};

/// One snake alone, on the boards of an arena.
#[derive(Clone, Debug)]
pub struct Solo {
    /// The board of each seed.
    pub arena: Arena,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Played {
    /// The index of its player in the plan.
    pub player: usize,
    /// What happened.
    pub record: Record,
    /// The wall time that it took.
    pub time: Duration,
    /// A bot's own figures.
    pub data: Data,
}

impl PartialEq for Solo {
    fn eq(&self, other: &Self) -> bool {
        self.arena.is_same_as(&other.arena)
    }
}

impl PartialEq for Played {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl Solo {
    /// Which scores are better. An arena does not mix rules that differ in that.
    pub fn better(&self) -> Better {
        let is_lower_better = self.arena.scoring().is_some_and(Scoring::is_lower_better);
        if is_lower_better { Better::Lower } else { Better::Higher }
    }
}

impl Contest for Solo {
    const KIND: &str = "run";

    type Roster = Roster;
    type Players = Players;
    type Record = Played;
    type Rows = PackedGame;
    type Tally = Totals;
    type Summary = Summary;

    fn seats(&self) -> usize {
        1
    }

    fn to_stored(&self) -> StoredSettings {
        let file = self.arena.file().map(|file| (file.name().to_owned(), file.text().to_owned()));
        StoredSettings {
            file,
            ..StoredSettings::of(BTreeMap::from_iter(self.arena.settings().flags()))
        }
    }

    fn from_stored(stored: StoredSettings) -> Result<Self, Box<dyn Error>> {
        let mut settings = Settings::default();
        for (name, value) in &stored.values {
            settings.set(name, value.as_str().ok_or("a setting is not text")?)?;
        }
        let arena = match stored.file {
            Some((name, text)) => Arena::from_file(BoardFile::from_stored(&name, &text)?, settings),
            None => Arena::seeded(settings),
        }?;
        Ok(Self { arena })
    }

    fn start(plan: &Plan, roster: &Roster, threads: &mut Threads) -> Result<Players, RunError> {
        Players::new(plan, roster, *threads)
    }

    fn play(
        players: &Players,
        (seed, player): GameKey,
        _: &[usize],
        detail: Detail,
        stop: &AtomicBool,
    ) -> Result<Played, RunError> {
        players.play(player, seed, detail, stop)
    }

    fn export<W: Write>(
        plan: &Plan,
        saved: Option<(&Lab, RunId)>,
        extras: Extras,
        output: &mut Items<W>,
    ) -> Result<impl FnMut(&Played) -> io::Result<()>, LabError> {
        export::writer(plan, saved, extras, output)
    }

    fn adopt(
        _: &Players,
        game: Played,
        (_, player): GameKey,
        _: &[usize],
    ) -> Result<Played, RunError> {
        Ok(Played { player, ..game })
    }

    fn stop(players: &Players) {
        players.stop();
    }

    fn faults(&Played { player, ref record, .. }: &Played) -> Vec<Fault> {
        let has_never_moved = record.end == End::BotExit && record.moves == 0;
        let fault =
            |complaint| Fault { player, kind: record.end.name(), complaint, has_never_moved };
        Vec::from_iter(record.complaint.clone().map(fault))
    }

    /// Few replays may wait if they are long, or may hold a bot's notes.
    fn backlog(plan: &Plan, detail: Detail) -> usize {
        let are_large = plan.may_have_programs() || plan.contest.arena.longest_game() > 100_000;
        if detail == Detail::Replay && are_large { 64 } else { 2048 }
    }

    fn means(summary: &Summary) -> Vec<Mean> {
        let ranking = summary.ranking().into_iter();
        ranking.map(|it| Mean { name: it.name.clone(), mean: it.mean, ci95: it.ci95 }).collect()
    }
}

impl Requested for Solo {
    const DEFAULT_SEEDS: u64 = 1000;
    const SCALE: Scale = Scale::Open;

    fn variants(roster: &Roster, request: &str) -> Result<Vec<String>, RunError> {
        let entrants = roster.catalog.enter(&[request]).map_err(RunError::refused)?;
        Ok(entrants.iter().map(|entrant| entrant.name().to_owned()).collect())
    }

    fn default_players(&self, roster: &Roster) -> Vec<String> {
        roster.catalog.defaults_for(&self.arena).iter().map(|it| it.name().to_owned()).collect()
    }

    fn usual_bot(_: &BotSettings) -> Result<Bot, RunError> {
        Ok(Bot::new(""))
    }

    fn verdict(_: &Plan, summary: &Summary) -> Verdict {
        summary.pairs[0].verdict
    }

    fn listed_seeds(&self) -> Option<u64> {
        self.arena.file_len().map(|boards| boards as u64)
    }
}

impl Tunable for Solo {
    fn parameters(roster: &Roster, name: &str) -> &'static [Parameter] {
        let listing = roster.catalog.listings().iter().find(|it| it.about.name == name);
        listing.map_or(&[], |it| it.about.parameters)
    }

    fn score(plan: &Plan, Played { record, .. }: &Played, _: usize) -> f64 {
        plan.contest.better().oriented(plan.metric.of(record.score, record.open))
    }

    fn check_seeds_matter(&self) -> Result<(), RunError> {
        let mut seeds = 0..self.listed_seeds().unwrap_or(0);
        seeds.find_map(|seed| self.arena.fixed_board(seed)).map_or(Ok(()), |index| {
            Err(RunError::refused(format!(
                "board {} of the file gives the same game on every seed, so nothing could confirm a \
                 search on it; tune on seeded boards, or on boards whose food the seed draws",
                index + 1
            )))
        })
    }
}
