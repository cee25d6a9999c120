//! Chooses the telling games of a group, which its viewer's menu offers and its report holds.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use snakelab_bench::{Detail, GameKey, Lab, Pair, SavedRun};
use snakelab_simulator::Seed;
use snakelab_solo::{GameSample, Summary};

use super::{
    MAX_MOVES, solo,
    versus::{deaths, describe_death},
    viewer::{Json, LISTED_GAMES, Pick, Replayed, Row, Side, Viewer, address, list},
};
use crate::{
    ReportError,
    chart::Palette,
    format::{self, Labels, NAME_COLUMNS, labels},
};

/// The room that the games of one report share.
pub(crate) const MAX_HELD_BYTES: usize = 6_000_000;
/// How many seeds are picked on which each of the pair lost most to the other.
const LOSSES: usize = 3;
/// How many strategies outside the pair get a pick.
const MAX_OTHERS: usize = 4;
const MAX_MATCHES: usize = 8;

/// The viewer of a group of solo games. Those of its menu that fit into `room` bytes come with it.
/// `pair` are the two players whose differences make a seed telling.
pub(crate) fn of_solo_games(
    group: &snakelab_solo::RunGroup<'_>,
    sample: &GameSample,
    pair: Option<&Pair>,
    palette: &Palette,
    mut room: usize,
) -> Result<Viewer, ReportError> {
    let summary = &group.summary;
    let focus = pair.map_or(vec![sample.names[0].clone()], |it| vec![it.a.clone(), it.b.clone()]);
    let picks = solo_picks(summary, &focus);

    let mut held = Vec::new();
    let wanted = picks.iter().flat_map(|(seed, pick)| pick.sides.iter().map(|it| (*seed, it)));
    for (seed, name) in wanted.unique().take(if room > 0 { usize::MAX } else { 0 }) {
        let fits = |it: &snakelab_solo::Played| {
            it.record.moves <= MAX_MOVES && solo::size(&it.record) <= room
        };
        // A replay can be huge, so it is read only if its moves fit.
        if group.game(name, seed, Detail::Outcome)?.is_some_and(|it| fits(&it))
            && let Some(game) = group.game(name, seed, Detail::Replay)?.filter(fits)
            && let Some((run, player)) = group.player(name)
        {
            room -= solo::size(&game.record);
            held.push((run, (seed, player), game));
        }
    }

    let mut rows = Vec::new();
    for (column, (run, player)) in sample.names.iter().filter_map(|it| group.player(it)).enumerate()
    {
        rows.extend(sample.rounds.iter().enumerate().map(|(round, games)| {
            let entry = solo::entry(&games[column], sample.course(round, column));
            Row::new(run.id, (games[column].seed, player), entry)
        }));
    }
    let side = |name: &String| {
        let (run, seating) = group.player(name)?;
        Some(Side {
            id: name.clone(),
            name: name.clone(),
            colour: Some(palette.hex(name)),
            run: run.id,
            seating,
            reference: format::reference(group, name),
        })
    };
    let index =
        |name: &String| summary.strategies.iter().position(|it| it.name == *name).unwrap_or(0);
    let [a, b] = [&focus[0], &focus[focus.len() - 1]].map(index);
    let shown = |value: f64| match value.fract() {
        0.0 => value.to_string(),
        _ => format::number(summary.metric, value),
    };
    let dots = summary
        .chart_data
        .sample
        .iter()
        .filter(|_| a != b)
        .map(|(seed, results)| [seed.to_string(), shown(results[a]), shown(results[b])]);
    let lab_flag = Lab::flag_for(group.lab.folder());
    Ok(Viewer {
        sides: summary.ranking().into_iter().filter_map(|it| side(&it.name)).collect(),
        games: encode_all(&held, &lab_flag)?,
        picks: picks.into_iter().map(|(_, pick)| pick).collect(),
        rows,
        opens_at: 0,
        direction: summary.better.oriented(1.0),
        dots: dots.collect(),
        pair: focus,
        lab_flag: Some(lab_flag),
    })
}

/// With `a` and `b` in focus, these are the seeds on which each lost most to the other, the worst and
/// the best seed of `a`, and the seed on which each of the next strategies lost most to `a`.
fn solo_picks(summary: &Summary, focus: &[String]) -> Vec<(Seed, Pick)> {
    let (a, labels, mut picks) = (&focus[0], labels(summary, 24), Vec::new());
    let pick = |title, seed: Seed, sides: &[String]| {
        (
            seed,
            Pick {
                title: format!("{title}: seed {seed}"),
                seed: seed.to_string(),
                sides: sides.into(),
            },
        )
    };
    let lost_most = |loser: &str, winner: &str, count, sides: &[String]| {
        let title = format!("{} lost most to {}", labels.of(loser), labels.of(winner));
        let gaps = summary.pair(loser, winner).into_iter().flat_map(|it| it.a_lost_most);
        Vec::from_iter(gaps.take(count).map(|gap| pick(title.clone(), gap.seed, sides)))
    };
    if let [a, b] = focus {
        let mut both = [lost_most(b, a, LOSSES, focus), lost_most(a, b, LOSSES, focus)];
        // A new player's losses come first, since those are what its author can mend.
        both.rotate_left(summary.focus.as_ref().is_some_and(|[new, _]| new == a).into());
        picks.extend(both.into_iter().flatten());
    }
    if let Some(own) = summary.strategies.iter().find(|it| it.name == *a) {
        for (which, seed) in [("worst", own.worst_seed), ("best", own.best_seed)] {
            picks.push(pick(
                format!("The {which} game of {} by score ÷ open cells", labels.of(a)),
                seed,
                focus,
            ));
        }
    }
    let others = summary.ranking().into_iter().filter(|it| !focus.contains(&it.name));
    for other in others.take(MAX_OTHERS) {
        picks.extend(lost_most(&other.name, a, 1, &[a.clone(), other.name.clone()]));
    }
    picks
}

/// The viewer of a group of matches. Its menu has games that the players called `own` lost, in as many
/// different ways as there are. If they lost none, any of their games do.
pub(crate) fn of_matches(
    group: &snakelab_versus::RunGroup<'_>,
    own: &[&str],
    mut room: usize,
) -> Result<Viewer, ReportError> {
    let lab_flag = Lab::flag_for(group.lab.folder());
    let (mut viewer, mut candidates) = (Viewer::default(), Vec::new());
    let is_alone = group.runs.len() == 1;
    let id =
        |run, seating| if is_alone { format!("{seating}") } else { format!("{run}/{seating}") };
    let of_run = |run| if is_alone { String::new() } else { format!("run {run}, ") };
    for run in &group.runs {
        let labels = Labels::new(run.plan.names(), NAME_COLUMNS);
        viewer.sides.extend(run.plan.seatings().iter().enumerate().map(|(seating, players)| {
            let names = players.iter().map(|&it| labels.of(&run.plan.players[it].name)).join(", ");
            Side {
                id: id(run.id, seating),
                name: format!("{}rotation {seating}: {names}", of_run(run.id)),
                colour: None,
                run: run.id,
                seating,
                reference: run.id.to_string(),
            }
        }));
        let is_own = |player| group.name_of(run.id, player).is_some_and(|it| own.contains(&it));
        list(group.lab, run, 0, LISTED_GAMES / group.runs.len(), |key, record| {
            let seats = (0..record.seats.len()).filter(|&it| is_own(record.seats[it].player));
            let last = |&seat: &usize| {
                let own = &record.seats[seat];
                (record.is_lost_by(own.player), own.survival())
            };
            if let Some(seat) = seats.max_by_key(last) {
                let death = deaths(&run.plan, &record).find(|it| it.seat == seat && last(&seat).0);
                let what = match &death {
                    Some(death) => describe_death(&run.plan, &record, death),
                    None => crate::versus::outcome(&run.plan, &record),
                };
                let title = format!("{what}; {}seed {}, rotation {}", of_run(run.id), key.0, key.1);
                candidates.push((death.map(|it| (it.kind, it.cause)), run, key, title));
            }
            viewer.rows.push(Row::new(run.id, key, Replayed::entry(run, &record)));
            record.turns
        })?;
    }

    if candidates.iter().any(|it| it.0.is_some()) {
        candidates.retain(|it| it.0.is_some());
    }
    let mut counts = BTreeMap::new();
    let ranked = candidates.into_iter().map(|(way, run, key, title)| {
        (*counts.entry(way).and_modify(|count| *count += 1).or_insert(0), run, key, title)
    });
    let mut held = Vec::new();
    for (_, run, key, title) in ranked.sorted_by_key(|it| it.0).take(MAX_MATCHES) {
        viewer.picks.push(Pick { title, seed: key.0.to_string(), sides: vec![id(run.id, key.1)] });
        let record = (room > 0).then(|| group.lab.game(run, key, Detail::Replay)).transpose()?;
        held.extend(record.flatten().map(|record| (run, key, record)));
    }
    viewer.games = encode_all(&held, &lab_flag)?;
    viewer.games.retain(|_, game| room.checked_sub(game.get().len()).map(|it| room = it).is_some());
    Ok(Viewer { lab_flag: Some(lab_flag), ..viewer })
}

fn encode_all<C: Replayed<Record: Sync>>(
    games: &[(&SavedRun<C>, GameKey, C::Record)],
    lab_flag: &str,
) -> Result<BTreeMap<String, Json>, ReportError> {
    let games = games.par_iter().with_max_len(1);
    games.map(|(run, key, it)| Ok((address(run.id, *key), C::encode(run, it, lab_flag)?))).collect()
}
