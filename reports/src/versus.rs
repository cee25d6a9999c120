//! One match, as the terminal and an animation show it.

use snakelab_simulator::{
    names::printable,
    strategies::grid::{Cell, Direction, Size},
};
use snakelab_versus::{
    Plan, Playback, Record, SeatRecord,
    rules::{Cause, Point, Position, Seat, Turn},
};

use crate::{
    Content, ReportError, Scene,
    format::{Labels, NAME_COLUMNS, counted, grouped},
    replay::gif,
};

/// The hundredths of a second for which an animation shows a turn. Several snakes take longer to
/// follow than one.
const FRAME_DELAY: u16 = 12;

/// Says in one line who won a match, and after how many turns.
pub fn outcome(plan: &Plan, record: &Record) -> String {
    let (names, turns) = (seat_names(plan, record), counted(record.turns.into(), "turn"));
    printable(&match record.winner() {
        Some(seat) => format!("{} won after {turns}", names[seat]),
        None if names.len() == 1 => format!("{} lasted {turns} alone", names[0]),
        None => format!("a draw after {turns}"),
    })
}

/// The label of each seat.
pub(crate) fn seat_names(plan: &Plan, record: &Record) -> Vec<String> {
    let labels = Labels::new(plan.names(), NAME_COLUMNS);
    record.seats.iter().map(|seat| labels.of(&plan.players[seat.player].name)).collect()
}

/// A sentence on how a snake died, if it did. `names` has the label of each seat.
pub(crate) fn death(seat: &SeatRecord, names: &[String]) -> Option<String> {
    seat.death.map(|death| {
        let killer = death.by().and_then(|by| Some(format!("{by} · {}", names.get(by)?)));
        let killer = killer.unwrap_or_default();
        let how = match death.cause {
            Cause::HeadCollision => format!("Died head to head with {killer}"),
            Cause::SnakeCollision => format!("Ran into the body of {killer}"),
            Cause::SnakeSelfCollision => "Ran into itself".to_owned(),
            Cause::WallCollision => "Ran into the wall".to_owned(),
            Cause::OutOfHealth => "Starved".to_owned(),
            Cause::Hazard => "Died in a hazard".to_owned(),
        };
        format!("{how} on turn {}.", grouped(seat.turns().into()))
    })
}

/// Renders a match as an animated GIF, and returns the file's bytes.
pub fn animation(plan: &Plan, record: &Record) -> Result<Vec<u8>, ReportError> {
    gif::encode(record.turns, FRAME_DELAY, |turn| Ok(at_turn(plan, record, turn)?.0))
}

/// The board after some turns, and a line about each snake. Matches are short, so this plays from
/// the start.
pub fn at_turn(
    plan: &Plan,
    record: &Record,
    turn: Turn,
) -> Result<(Scene, Vec<String>), ReportError> {
    let playback = Playback::at(plan, record, turn).ok_or(ReportError::NoReplay)?;
    let (position, names) = (playback.position(), seat_names(plan, record));
    let lines = (0..names.len()).map(|seat| snake_line(record, position, seat, &names));
    Ok((scene(record, position), lines.collect()))
}

fn scene(record: &Record, position: &Position) -> Scene {
    let rules = position.rules();
    // Battlesnake's y axis points up.
    let cell = |Point { x, y }| Cell::new(x.cast_unsigned(), rules.height - 1 - y.cast_unsigned());
    let focus = position.living().next().map(|seat| cell(position.snake(seat).head));
    let size = Size { width: rules.width, height: rules.height };
    let mut scene = Scene::empty(size, focus.unwrap_or_default());
    position.hazards().for_each(|hazard| scene.tile_mut(cell(hazard)).is_hazard = true);
    position.food().for_each(|food| scene.tile_mut(cell(food)).content = Content::Food);

    // A snake shows once more on the turn of its death, under the living. It ends before its last
    // cell, which may be off the board or hold its killer.
    let is_dead = |seat| position.snake(seat).death.is_some();
    let dying = (0..record.seats.len())
        .filter(|&seat| is_dead(seat) && record.seats[seat].turns() == position.turn());
    for seat in dying.chain(position.living()) {
        let mut body = Vec::from_iter(position.body(seat).skip(is_dead(seat).into()));
        body.dedup();
        body.reverse();
        let steps = body.windows(2).filter_map(|pair| {
            Direction::ALL.into_iter().find(|&way| rules.step(pair[0], way) == pair[1])
        });
        let head = if is_dead(seat) { Content::DeadHead } else { Content::Head };
        scene.add_snake(Some(seat), body.iter().copied().map(cell), steps, head);
    }
    scene
}

fn snake_line(record: &Record, position: &Position, seat: Seat, names: &[String]) -> String {
    let (snake, turn) = (position.snake(seat), position.turn());
    let mut line = format!("{}: length {}", names[seat], snake.length);
    line += &match snake.death.and(death(&record.seats[seat], names)) {
        Some(death) => format!(". {death}"),
        None => format!(", health {}.", snake.health),
    };
    if let Some(answers) = &record.seats[seat].answers {
        line.extend(
            record.seats[seat].miss(turn).map(|miss| format!(" Misses this move: {miss}.")),
        );
        line.extend(answers.shout(turn).map(|shout| format!(" \"{shout}\"")));
    }
    printable(&line)
}

#[cfg(test)]
mod tests {
    use snakelab_bench::{PlayerSpec, Seeds, Source};
    use snakelab_versus::{Answers, Miss, Mode, Settings};

    use super::*;

    /// On a wrapped board of 7×7, `flood` leaves at the top while `random` turns into its own neck.
    fn short_match() -> (Plan, Record) {
        let settings = Settings { game: Mode::Wrapped, width: 7, height: 7, ..Settings::default() };
        let players = ["flood", "random"].map(|name| PlayerSpec::new(name, Source::Builtin));
        let plan = Plan::new(settings, players.into(), Seeds::first(1).unwrap()).unwrap();
        let seat = |player, x, y, path: &str| SeatRecord {
            player,
            start: Point { x, y },
            path: path.to_owned(),
            ..SeatRecord::default()
        };
        let mut seats = vec![seat(0, 1, 5, "uu"), seat(1, 5, 1, "lr")];
        seats[0].answers = Some(Box::new(Answers {
            misses: vec![(0, Miss::Late)],
            shouts: vec![(1, "\x1b[2Jhi".to_owned())],
            ..Answers::default()
        }));
        seats[1].death = serde_json::from_str(r#"{"cause":"snake-self-collision","by":1}"#).ok();
        (plan, Record { turns: 2, seats, foods: vec![(0, 3, 0)], ..Record::default() })
    }

    #[test]
    fn y_points_up_and_a_snake_goes_on_across_a_wrapped_edge() {
        let (plan, record) = short_match();
        let (scene, _) = at_turn(&plan, &record, 2).unwrap();
        let [neck, head, food, dead] =
            [(1, 0), (1, 6), (3, 6), (4, 5)].map(|(x, y)| scene.tile(Cell::new(x, y)));
        assert_eq!(
            (neck.joins, head.joins),
            ([false, true, false, true], [false, true, false, false])
        );
        assert!(head.content == Content::Head && food.content == Content::Food);
        assert!(dead.content == Content::DeadHead && dead.seat == Some(1));
    }

    #[test]
    fn lines_have_misses_shouts_and_deaths_on_their_turns() {
        let (plan, record) = short_match();
        let lines = |turn| at_turn(&plan, &record, turn).unwrap().1;
        assert_eq!(lines(0)[0], "flood: length 3, health 100. Misses this move: late.");
        assert_eq!(lines(1)[0], r#"flood: length 3, health 99. "\u{1b}[2Jhi""#);
        assert_eq!(lines(1)[1], "random: length 3, health 99.");
        assert_eq!(lines(2)[1], "random: length 3. Ran into itself on turn 2.");
        assert_eq!(outcome(&plan, &record), "flood won after 2 turns");
    }

    #[test]
    fn a_damaged_record_has_no_animation() {
        let (plan, mut record) = short_match();
        assert!(animation(&plan, &record).unwrap().starts_with(b"GIF89a"));
        record.seats[0].path.pop();
        assert!(animation(&plan, &record).is_err());
    }
}
