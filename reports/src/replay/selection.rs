//! Chooses the games that a page's viewer holds, the most telling first.

use std::mem;

use rayon::prelude::*;
use snakelab_bench::{Lab, LabError, Metric, Pair};
use snakelab_simulator::{Course, Detail, Record, Seed};
use snakelab_solo::{GameSample, Played, RunGroup, Summary};

use super::{
    MAX_MOVES, overlays, script_json,
    viewer::{Extras, Game, Pick, Player, Round, Viewer},
};
use crate::{
    chart::Palette,
    format::{counted, grouped, labels},
};

/// The room that the games of one page share.
pub(crate) const MAX_EMBEDDED_BYTES: usize = 6_000_000;
/// The [cost](overlays::cost) of the overlays of a chapter's picks, and of a page of single games.
/// These take a fraction of a second, and about a minute.
const OVERLAY_BUDGET: u64 = 30_000_000;
const SINGLE_OVERLAY_BUDGET: u64 = 8_000_000_000;
/// How many crashes of a chapter are searched for their losing move.
const MAX_SEARCHES: usize = 70;
/// How many strategies outside the pair get a pick.
const MAX_OTHERS: usize = 4;

/// The viewer's JSON for a page with only these games, which were played on one board.
pub(crate) fn viewer_of_games(
    games: Vec<(String, Record)>,
    palette: &Palette,
    opens_at: u32,
) -> String {
    let (names, records): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    let has_overlays = records.iter().map(overlays::cost).sum::<u64>() <= SINGLE_OVERLAY_BUDGET;
    let extras = Some(Extras { has_overlays, is_searched: true });
    let encode =
        |(name, record): (&String, _)| Game::new(name, record, Course::of(record).as_ref(), extras);
    let games = names.par_iter().zip(&records).map(encode).collect();
    let pick = |first: &Record| Pick {
        title: String::new(),
        seed: first.seed,
        players: (0..records.len()).collect(),
    };
    let player = |name: String| Player { colour: palette.hex(&name), name, reference: None };
    script_json(&Viewer {
        players: names.into_iter().map(player).collect(),
        rounds: records.first().map(|_| Round::new(&records, games)).into_iter().collect(),
        picks: records.first().map(pick).into_iter().collect(),
        opens_at,
        ..Viewer::default()
    })
}

/// The viewer's JSON for a group's chapter, and a line that says what it holds. Its games take at most
/// about `room` bytes. `pair` are the two players whose differences make a seed telling.
pub(crate) fn viewer_of_group(
    group: &RunGroup<'_>,
    mut sample: GameSample,
    pair: Option<&Pair>,
    palette: &Palette,
    room: usize,
) -> Result<(String, String), LabError> {
    let summary = &group.summary;
    let names: Vec<&str> = sample.names.iter().map(String::as_str).collect();
    let index = |name: &str| names.iter().position(|&it| it == name).unwrap_or(0);
    let focus = pair.map_or(vec![0], |pair| vec![index(&pair.a), index(&pair.b)]);
    let picks = picks(summary, &names, &focus);
    let chosen =
        |sample_round, records| Chosen { records, sample_round, extras: vec![None; names.len()] };
    let sampled = mem::take(&mut sample.rounds).into_iter().enumerate();
    let mut rounds = Vec::from_iter(sampled.map(|(round, records)| chosen(Some(round), records)));
    for &Pick { seed, .. } in &picks {
        if rounds.iter().all(|round| round.seed() != seed) {
            let records = names.iter().map(|name| {
                Ok::<_, LabError>(group.game(name, seed, Detail::Outcome)?.map(|it| it.record))
            });
            let records: Option<Vec<_>> = records.collect::<Result<_, _>>()?;
            rounds.extend(records.map(|records| chosen(None, records)));
        }
    }

    let mut budget = Budget { bytes: room, overlays: OVERLAY_BUDGET, searches: MAX_SEARCHES };
    for Pick { seed, players, .. } in &picks {
        if let Some(round) = rounds.iter_mut().find(|round| round.seed() == *seed) {
            players
                .iter()
                .try_for_each(|&it| round.embed(it, names[it], group, &mut budget, true))?;
        }
    }
    rounds.sort_by(|one, other| {
        other.interest(&focus, summary).total_cmp(&one.interest(&focus, summary))
    });
    for round in &mut rounds {
        let mut players = focus.iter().copied().chain(0..names.len());
        players.try_for_each(|it| round.embed(it, names[it], group, &mut budget, false))?;
    }
    rounds.sort_by_key(Chosen::seed);

    let player = |name: &&str| Player {
        name: (*name).to_owned(),
        colour: palette.hex(name),
        reference: group.player(name).and_then(|(run, player)| {
            Some(
                shlex::try_quote(&format!("{}/{}", run.id, run.plan.players[player].name))
                    .ok()?
                    .into_owned(),
            )
        }),
    };
    let viewer = Viewer {
        players: names.iter().map(player).collect(),
        rounds: rounds.par_iter().map(|round| round.encode(&names, &sample)).collect(),
        picks,
        opens_at: 0,
        direction: summary.better.oriented(1.0),
        dots: summary.chart_data.sample.iter().map(|(seed, _)| seed.to_string()).collect(),
        pair: focus,
        lab_flag: Some(Lab::flag_for(group.lab.folder())),
    };
    Ok((script_json(&viewer), contents(summary, &rounds, room)))
}

/// The games that the menu offers. With `a` and `b` in focus,
/// these are the seeds on which each lost most to the other, the best and worst seeds of `a`, and
/// the seed on which each of the next strategies lost most to `a`.
fn picks(summary: &Summary, names: &[&str], focus: &[usize]) -> Vec<Pick> {
    let a = focus[0];
    let labels = labels(summary, 24);
    let lost_most = |loser: usize, winner: usize, players: Vec<usize>| {
        let seed = summary.pair(names[loser], names[winner])?.a_lost_most.first()?.seed;
        let title = [loser, winner].map(|it| labels.of(names[it])).join(" lost most to ");
        Some(Pick { title: format!("Where {title}"), seed, players })
    };
    let own = |which: &str, seed: Seed| {
        let title = format!("The {which} game of {} by score ÷ open cells", labels.of(names[a]));
        Pick { title, seed, players: focus.to_vec() }
    };
    let mut picks = Vec::new();
    if let &[a, b] = focus {
        picks.extend(lost_most(b, a, focus.to_vec()));
        picks.extend(lost_most(a, b, focus.to_vec()));
    }
    if let Some(standing) = summary.strategies.iter().find(|standing| standing.name == names[a]) {
        picks.extend([own("worst", standing.worst_seed), own("best", standing.best_seed)]);
    }
    let others = (0..names.len()).filter(|player| !focus.contains(player)).take(MAX_OTHERS);
    picks.extend(others.filter_map(|other| lost_most(other, a, vec![a, other])));
    picks
}

/// What is left for further games.
struct Budget {
    bytes: usize,
    overlays: u64,
    searches: usize,
}

/// The games of one seed, and what the page holds of each.
struct Chosen {
    records: Vec<Record>,
    sample_round: Option<usize>,
    extras: Vec<Option<Extras>>,
}

impl Chosen {
    fn seed(&self) -> Seed {
        self.records[0].seed
    }

    /// How telling the seed is: by the gap between two players, or by how badly a lone one did.
    fn interest(&self, focus: &[usize], summary: &Summary) -> f64 {
        let share =
            |player: usize| Metric::Share.of(self.records[player].score, self.records[player].open);
        match *focus {
            [a, b] => (share(a) - share(b)).abs(),
            _ => -summary.better.oriented(share(0)),
        }
    }

    /// Takes a player's game into the page if the budget allows.
    fn embed(
        &mut self,
        player: usize,
        name: &str,
        group: &RunGroup<'_>,
        budget: &mut Budget,
        is_pick: bool,
    ) -> Result<(), LabError> {
        let is_first = self.extras.iter().all(Option::is_none);
        let record = &mut self.records[player];
        let board_bytes = if is_first { usize::from(record.size.area()) } else { 0 };
        // A replay is read only once it is known to fit, since it can be huge.
        let fits = |record: &Record| {
            record.moves <= MAX_MOVES && Game::size(record) + board_bytes <= budget.bytes
        };
        if self.extras[player].is_some() || !fits(record) {
            return Ok(());
        }
        if record.replay.is_none()
            && let Some(Played { record: whole, .. }) =
                group.game(name, record.seed, Detail::Replay)?
        {
            *record = whole;
        }
        if !fits(record) {
            // Its notes are too long, and so later games would only be read in vain.
            record.replay = None;
            budget.bytes /= 2;
            return Ok(());
        }
        budget.bytes -= Game::size(record) + board_bytes;
        let overlays_left = budget.overlays.checked_sub(overlays::cost(record)).filter(|_| is_pick);
        budget.overlays = overlays_left.unwrap_or(budget.overlays);
        let is_searched = record.end.is_crash() && budget.searches > 0;
        budget.searches -= usize::from(is_searched);
        self.extras[player] = Some(Extras { has_overlays: overlays_left.is_some(), is_searched });
        Ok(())
    }

    fn encode(&self, names: &[&str], sample: &GameSample) -> Round {
        let games = self.records.par_iter().enumerate().map(|(player, record)| {
            let known = self.sample_round.and_then(|round| sample.course(round, player));
            let computed = known.is_none().then(|| Course::of(record)).flatten();
            Game::new(names[player], record, known.or(computed.as_ref()), self.extras[player])
        });
        Round::new(&self.records, games.collect())
    }
}

/// Says how many of a group's games the viewer holds, and how many it explains.
fn contents(summary: &Summary, rounds: &[Chosen], room: usize) -> String {
    let games = || rounds.iter().flat_map(|round| round.records.iter().zip(&round.extras));
    let embedded = || games().filter_map(|(record, extras)| Some((record, (*extras)?)));
    let all: u64 = summary.strategies.iter().map(|standing| standing.played).sum();
    let mut text = match embedded().count() as u64 {
        held if held == all => format!("This page holds all {}.", counted(all, "game")),
        held => format!(
            "This page holds {} of {}, the most telling first, in at most {:.0} MB. For any other it gives the command.",
            grouped(held),
            counted(all, "game"),
            (room as f64 / 1e6).ceil()
        ),
    };
    let crashes = embedded().filter(|(record, _)| record.end.is_crash()).count() as u64;
    let searched = embedded().filter(|(_, extras)| extras.is_searched).count() as u64;
    if searched < crashes {
        text += &format!(
            " A sample of {} of their {} crashes is explained; the command “snakelab explain” does all.",
            grouped(searched),
            grouped(crashes)
        );
    }
    text
}
