//! What snakelab asks of Battlesnake.

use std::{
    error::Error,
    io::{self, Write},
    sync::atomic::AtomicBool,
    time::Duration,
};

use serde_json::{Map, Value};
use snakelab_bench::{
    Bot, Contest, Detail, Fault, GameKey, Interval, Lab, LabError, Mean, RunError, RunId, Threads,
    Verdict,
    export::{Extras, Format, Items},
    request::{BotSettings, Requested},
    stats::Scale,
    store::{JsonRows, StoredSettings},
    tune::Tunable,
};
use snakelab_common::{login, parameters::Parameter};

use crate::{Builtin, Plan, Record, Settings, Standing, Summary, referee::Referee, stats::Totals};

/// The time that a bot gets to begin answering, unless it is given another.
const DEFAULT_START_TIME: Duration = Duration::from_secs(30);

impl Contest for Settings {
    const KIND: &str = "versus";

    type Roster = ();
    type Players = Referee;
    type Record = Record;
    type Rows = JsonRows;
    type Tally = Totals;
    type Summary = Summary;

    fn seats(&self) -> usize {
        self.snakes.into()
    }

    fn to_stored(&self) -> StoredSettings {
        StoredSettings::of(self)
    }

    fn from_stored(stored: StoredSettings) -> Result<Self, Box<dyn Error>> {
        // Earlier formats have only square boards.
        let (side, mut values) = (stored.values.get("side").cloned(), stored.values);
        values.entry("height").or_insert(side.unwrap_or_default());
        let settings: Self = serde_json::from_value(values.into())?;
        Ok(settings.check().map(|()| settings)?)
    }

    fn start(plan: &Plan, (): &(), threads: &mut Threads) -> Result<Referee, RunError> {
        Referee::start(plan, threads)
    }

    fn play(
        referee: &Referee,
        key: GameKey,
        seating: &[usize],
        _: Detail,
        stop: &AtomicBool,
    ) -> Result<Record, RunError> {
        referee.play(key, seating, stop)
    }

    fn export<W: Write>(
        plan: &Plan,
        _: Option<(&Lab, RunId)>,
        extras: Extras,
        output: &mut Items<W>,
    ) -> Result<impl FnMut(&Record) -> io::Result<()>, LabError> {
        output.flushes = plan.players.iter().any(|player| player.is_program());
        let has_bots = plan.players.iter().any(|player| player.bot().is_some());
        Ok(move |record: &Record| {
            let mut fields = record.fields(plan, extras.replays, extras.timings);
            if output.format == Format::Csv {
                flatten_seats(&mut fields);
            }
            fields.insert("rotation".into(), record.rotation.into());
            // The columns of the data come last, and are the same in every row.
            for seat in (0..record.seats.len()).filter(|_| has_bots && output.format == Format::Csv)
            {
                let column = format!("seat{seat}_data");
                let data = fields.shift_remove(&column).unwrap_or_default();
                fields.insert(column, data);
            }
            output.write(&fields)
        })
    }

    fn adopt(
        referee: &Referee,
        mut record: Record,
        (_, rotation): GameKey,
        seating: &[usize],
    ) -> Result<Record, RunError> {
        record.rotation = rotation;
        record.seats.iter_mut().zip(seating).for_each(|(seat, &player)| seat.player = player);
        referee.check_builtin_moves(&record).map(|()| record)
    }

    fn is_game_of(plan: &Plan, key: GameKey, record: &Record) -> bool {
        (record.seed, record.rotation) == key
            && record.seats.len() == plan.contest.seats()
            && record.seats.iter().all(|seat| seat.player < plan.players.len())
    }

    fn announced(referee: &Referee, player: usize) -> Option<String> {
        referee.announced(player)
    }

    fn stop(referee: &Referee) {
        referee.stop();
    }

    fn faults(record: &Record) -> Vec<Fault> {
        record.faults.clone()
    }

    /// The games of servers may hold long shouts.
    fn backlog(plan: &Plan, _: Detail) -> usize {
        if plan.may_have_programs() { 64 } else { 8192 }
    }

    /// Each score in percent, or for a lone player its mean turns.
    fn means(summary: &Summary) -> Vec<Mean> {
        let mean = |it: &Standing| Mean {
            name: it.name.clone(),
            mean: it.score.map_or(it.mean_turns, |score| 100.0 * score),
            ci95: it.ci95.map(|Interval(low, high)| Interval(100.0 * low, 100.0 * high)),
        };
        summary.players.iter().map(mean).collect()
    }
}

impl Requested for Settings {
    const DEFAULT_SEEDS: u64 = 100;
    const SCALE: Scale = Scale::Bounded;

    fn variants((): &(), request: &str) -> Result<Vec<String>, RunError> {
        let snakes = Builtin::parse(request).map_err(RunError::refused)?;
        Ok(snakes.into_iter().map(|(name, _)| name).collect())
    }

    fn default_players(&self, (): &()) -> Vec<String> {
        Builtin::LISTINGS.iter().map(|listing| listing.name.to_owned()).collect()
    }

    fn usual_bot(given: &BotSettings) -> Result<Bot, RunError> {
        if given.reuse || given.time_limit.is_some() {
            return Err(RunError::refused(
                "--reuse and --time-limit are for solo games: a Battlesnake serves all its games, and has --timeout for each answer",
            ));
        }
        Ok(Bot { start_time: DEFAULT_START_TIME, ..Bot::new("") })
    }

    fn verdict(plan: &Plan, summary: &Summary) -> Verdict {
        summary.comparison().with_first(&plan.players[0].name).verdict
    }

    fn is_url(text: &str) -> bool {
        let word = login::split_label(text).1.split_whitespace().next().unwrap_or_default();
        let has_login = word.contains('@') && !word.starts_with(['.', '/', '~']);
        word.contains("://") || has_login || word.starts_with("localhost")
    }
}

impl Tunable for Settings {
    fn parameters((): &(), name: &str) -> &'static [Parameter] {
        Builtin::LISTINGS.iter().find(|it| it.name == name).map_or(&[], |it| it.parameters)
    }

    /// Its percentage of the points against the other players' snakes, or alone its turns.
    fn score(_: &Plan, record: &Record, player: usize) -> f64 {
        let (own, others): (Vec<_>, Vec<_>) =
            record.seats.iter().partition(|it| it.player == player);
        if others.is_empty() {
            return record.turns.into();
        }
        let results =
            own.iter().flat_map(|own| others.iter().map(|it| own.survival().cmp(&it.survival())));
        let lead: f64 = results.map(|result| f64::from(result as i8)).sum();
        50.0 + 50.0 * lead / (own.len() * others.len()) as f64
    }
}

/// Gives each field of each seat a column of its own, such as `seat0_name`.
fn flatten_seats(fields: &mut Map<String, Value>) {
    let Some(Value::Array(seats)) = fields.shift_remove("seats") else { return };
    for (index, seat) in seats.iter().filter_map(Value::as_object).enumerate() {
        fields
            .extend(seat.iter().map(|(key, value)| (format!("seat{index}_{key}"), value.clone())));
    }
}
