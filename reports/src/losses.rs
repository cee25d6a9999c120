//! The explained deaths of matches as text, and as data to serialise.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use snakelab_bench::stats::Histogram;
use snakelab_simulator::{Seed, names::printable, strategies::grid::Directions};
use snakelab_versus::{
    Plan, Playback, Record, SeatRecord,
    api::word,
    explain::{Kind, Loss},
    rules::{Cause, Point, Position, Seat, Turn},
};

use crate::{
    Table,
    format::{self, MISSING, grouped},
    versus::{death, seat_names},
};

/// One death in the machine-readable output of `snakelab explain`.
#[derive(Clone, Debug, Serialize)]
pub struct Entry<'a> {
    name: &'a str,
    seed: Option<Seed>,
    rotation: Option<usize>,
    seat: Seat,
    cause: Option<Cause>,
    kind: Kind,
    losing_turn: Option<Turn>,
    played: Option<&'static str>,
    safe: Vec<&'static str>,
    proved: bool,
    turns: Turn,
}

impl<'a> Entry<'a> {
    /// A game from a log has no seed, and what the log leaves open is left out.
    pub fn new(plan: &'a Plan, record: &Record, loss: &Loss, is_saved: bool) -> Self {
        let (own, losing_turn) = (&record.seats[loss.seat], loss.losing_turn.map(|it| it.0));
        Self {
            name: &plan.players[own.player].name,
            seed: is_saved.then_some(record.seed),
            rotation: is_saved.then_some(record.rotation),
            seat: loss.seat,
            cause: own.death.map(|it| it.cause).filter(|_| !own.is_cause_guessed),
            kind: loss.kind,
            losing_turn,
            played: losing_turn
                .filter(|&it| !own.is_guessed(it))
                .and_then(|it| own.played(it))
                .map(word),
            safe: loss.losing_turn.iter().flat_map(|it| it.1.safe.iter()).map(word).collect(),
            proved: loss.is_proved,
            turns: own.turns(),
        }
    }
}

/// What a kind of loss is.
pub(crate) fn meaning(kind: Kind) -> &'static str {
    match kind {
        Kind::Missed => "on the losing turn it gave no valid answer in time",
        Kind::Blunder => "its last move was fatal whatever the others did, and it had a safe one",
        Kind::Gamble => "its last move was fatal only by what another did, and it had a safe one",
        Kind::Trapped => "it had no safe move left some turns before it collided",
        Kind::Starved => "it had no safe move left some turns before its health ran out",
    }
}

pub(crate) fn cure(kind: Kind) -> &'static str {
    match kind {
        Kind::Missed => "`check` shows its error and its output",
        Kind::Blunder => "Avoid walls, bodies and the last point of health",
        Kind::Gamble => "Keep away from cells that a head as long as yours can reach",
        Kind::Trapped => "Count the room that you reach before the others do, or look ahead",
        Kind::Starved => "Go for food sooner, and stay out of hazards",
    }
}

/// One player's explained deaths, added up.
#[derive(Clone, Debug, Default)]
pub struct Losses {
    kinds: BTreeMap<Kind, u64>,
    found: u64,
    proved: u64,
    turns_before: Histogram,
}

impl Losses {
    /// Adds a death.
    pub fn add(&mut self, record: &Record, loss: &Loss) {
        *self.kinds.entry(loss.kind).or_default() += 1;
        if let Some((turn, _)) = loss.losing_turn {
            self.found += 1;
            self.proved += u64::from(loss.is_proved);
            let before = record.seats[loss.seat].turns() - 1 - turn;
            (before > 0).then(|| self.turns_before.add(before.into()));
        }
    }

    /// The deaths.
    pub fn count(&self) -> u64 {
        self.kinds.values().sum()
    }
}

/// The table of each player's deaths, with a line on each term in it.
pub fn table_text(players: &[(&str, &Losses)]) -> String {
    let kinds = Vec::from_iter(
        Kind::ALL.into_iter().filter(|kind| players.iter().any(|it| it.1.kinds.contains_key(kind))),
    );
    let mut header = vec!["player", "deaths"];
    header.extend(kinds.iter().map(|kind| kind.name()).chain([
        "turns before",
        "losing turn found",
        "proved",
    ]));
    let rows = players.iter().map(|(name, losses)| {
        let share = |count: u64| format::percent(count as f64 / losses.count() as f64);
        let counts = kinds.iter().map(|kind| grouped(losses.kinds.get(kind).copied().unwrap_or(0)));
        let before =
            losses.turns_before.median().map_or(MISSING.to_owned(), |it| format!("{it:.0}"));
        let row = [(*name).to_owned(), grouped(losses.count())].into_iter().chain(counts);
        row.chain([before, share(losses.found), share(losses.proved)]).collect()
    });
    let terms: String = kinds
        .iter()
        .map(|&kind| format!("{}: {}.\n  {}.\n", kind.name(), meaning(kind), cure(kind)))
        .collect();
    format!(
        "{}\n\n{terms}turns before: the median from the losing turn to the last, where those differ\n",
        Table::new(&header, 1..header.len(), rows)
    )
}

/// Some moves as `right, left or up`.
pub fn alternatives(moves: Directions) -> String {
    let mut words = Vec::from_iter(moves.iter().map(word));
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last.to_owned() } else { format!("{} or {last}", words.join(", ")) }
}

/// One death's explanation, with a drawing of the position at its losing turn.
pub fn loss_text(plan: &Plan, record: &Record, loss: &Loss) -> String {
    let (own, names) = (&record.seats[loss.seat], seat_names(plan, record));
    let how = how_it_died(own, &names).unwrap_or_default();
    let mut text = format!("{} · {} ({}): {how}\n", loss.seat, names[loss.seat], loss.kind.name());
    text.extend(losing_sentences(own, loss).into_iter().map(|sentence| sentence + "\n"));
    let position = loss.losing_turn.and_then(|(turn, _)| Playback::at(plan, record, turn));
    text.extend(position.map(|it| format!("\n{}", drawing(it.position(), loss.seat, &names))));
    printable_lines(&text)
}

/// A sentence on how a snake died, as far as its record says.
pub(crate) fn how_it_died(own: &SeatRecord, names: &[String]) -> Option<String> {
    let turn = grouped(own.turns().into());
    let unknown = || format!("Was gone on turn {turn}; the log lacks its last move.");
    death(own, names).map(|known| if own.is_cause_guessed { unknown() } else { known })
}

/// Says what a snake did on its losing turn, and how sure that turn is.
pub(crate) fn losing_sentences(own: &SeatRecord, loss: &Loss) -> Vec<String> {
    let Some((turn, options)) = loss.losing_turn else {
        return vec!["No turn with a safe move was found.".to_owned()];
    };
    let played = own.played(turn);
    let did = match (own.miss(turn), played.map(word).unwrap_or_default()) {
        (Some(miss), went) => format!("it missed its move ({miss}) and so went {went}"),
        (_, went) if own.is_guessed(turn) => format!("it probably went {went}"),
        (_, went) => format!("it went {went}"),
    };
    let contrast = match played.is_some_and(|it| options.safe.contains(it)) {
        true => "which was safe until new food or hazards came".to_owned(),
        false => format!("where {} was safe", alternatives(options.safe)),
    };
    let losing = format!("The losing turn was {}: {did}, {contrast}.", grouped(turn.into()));
    let certainty = (turn + 1 < own.turns()).then_some(match loss.is_proved {
        true => "No later move was safe against the others' best replies.",
        false => "The search found no safe move after it, but was not complete.",
    });
    [losing].into_iter().chain(certainty.map(str::to_owned)).collect()
}

fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}

/// A position as the snake in seat `you` sees it, with a key. `names` has the seats' names, if they are known.
pub fn drawing(position: &Position, you: Seat, names: &[String]) -> String {
    let rules = position.rules();
    let mut rows = vec![vec!['.'; rules.width.into()]; rules.height.into()];
    let mut put = |Point { x, y }, mark| rows[y as usize][x as usize] = mark;
    position.hazards().for_each(|cell| put(cell, '~'));
    position.food().for_each(|cell| put(cell, '*'));
    let mut key = vec![format!("Turn {}; up is y + 1", grouped(position.turn().into()))];
    let rivals = position
        .living()
        .without(you)
        .zip('A'..)
        .map(|(seat, it)| (seat, it, it.to_ascii_lowercase()));
    for (seat, head, body) in [(you, '@', 'o')].into_iter().chain(rivals) {
        position.body(seat).for_each(|cell| put(cell, body));
        let (snake, tail) = (position.snake(seat), position.body(seat).last().unwrap_or_default());
        put(snake.head, head);
        let name =
            names.get(seat).map_or(if seat == you { "you" } else { "a rival" }, String::as_str);
        let (length, health) = (snake.length, snake.health);
        key.push(format!(
            "{head}{body} {name}: length {length}, health {health}, tail at ({}, {})",
            tail.x, tail.y
        ));
    }
    key.push(
        if position.hazards().next().is_some() { "*  food; ~ hazard" } else { "*  food" }.into(),
    );
    let lines =
        rows.iter().enumerate().rev().map(|(y, row)| format!("{y:2} {}", row.iter().join(" ")));
    let columns = format!("   {}", (0..rules.width).map(|x| x % 10).join(" "));
    let blank = " ".repeat(columns.len());
    let both =
        lines.chain([columns]).zip_longest(key).map(|it| it.or(blank.clone(), String::new()));
    both.map(|(line, key)| format!("{line}   {key}").trim_end().to_owned() + "\n").collect()
}
