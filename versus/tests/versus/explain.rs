//! The search for the losing turn against an exhaustive one, and games read back from logs.

use serde_json::{Value, json};
use snakelab_strategies::grid::{Direction, Directions};
use snakelab_versus::{
    Log, Mode, Plan, Playback, Record, Settings,
    api::official_log,
    explain::{Kind, Loss, Options},
    rules::{MAX_SEATS, Moves, Position, Seat, Turn},
};

use crate::play;

/// Every move of every other snake beside one of this one's.
fn all_replies(position: &Position, seat: Seat, own: Direction) -> Vec<Position> {
    let mut all: Vec<Moves> = vec![[own; MAX_SEATS]];
    for rival in position.living().without(seat) {
        let with = |mut moves: Moves| Direction::ALL.map(move |it| (moves[rival] = it, moves).1);
        all = all.into_iter().flat_map(with).collect();
    }
    let played = |moves| {
        let mut after = position.clone();
        after.play(&moves);
        after
    };
    all.into_iter().map(played).collect()
}

fn safe_moves(position: &Position, seat: Seat, turns: Turn) -> Directions {
    Directions::matching(|own| is_safe(position, seat, own, turns))
}

fn is_safe(position: &Position, seat: Seat, own: Direction, turns: Turn) -> bool {
    all_replies(position, seat, own).iter().all(|after| {
        after.snake(seat).death.is_none()
            && (turns == 1
                || after.is_over()
                || Direction::ALL.into_iter().any(|it| is_safe(after, seat, it, turns - 1)))
    })
}

/// Games of careless and careful snakes on small boards, with little food and harsh hazards.
fn games(snakes: u8, seeds: u64) -> impl Iterator<Item = (Plan, Record)> {
    Mode::ALL.into_iter().zip([5, 6, 5, 4, 5, 6]).flat_map(move |(game, width)| {
        let settings = Settings {
            game,
            snakes,
            width,
            height: 5,
            food_spawn_chance: 4,
            minimum_food: u16::from(width % 2),
            shrink_every: 5,
            hazard_damage: 9,
            ..Settings::default()
        };
        let (plan, records, _) =
            play(settings, &["flood", "random"][..snakes.min(2).into()], seeds);
        records.into_iter().map(move |record| (plan.clone(), record))
    })
}

/// Compares each death whose losing turn is at most `depth` turns back, and counts them by kind.
fn compare(snakes: u8, seeds: u64, depth: Turn) -> [usize; Kind::ALL.len()] {
    let mut compared = [0; Kind::ALL.len()];
    for (plan, record) in games(snakes, seeds) {
        for seat in 0..record.seats.len() {
            let Some(loss) = Loss::of(&plan, &record, seat) else { continue };
            let (end, at) =
                (record.seats[seat].turns(), |turn| Playback::at(&plan, &record, turn).unwrap());
            let near = end.saturating_sub(depth)..end;
            let mut each = near
                .clone()
                .rev()
                .map(|turn| (turn, safe_moves(at(turn).position(), seat, end - turn)));
            let exact = each.find(|(_, safe)| !safe.is_empty());
            let found = loss
                .losing_turn
                .filter(|it| near.contains(&it.0))
                .map(|(turn, it)| (turn, it.safe));
            assert_eq!(found, exact, "{:?}, seed {}, seat {seat}", plan.contest, record.seed);
            assert_eq!(Kind::of(&plan, &record, seat), Some(loss.kind));
            let Some((turn, _)) = exact else { continue };
            assert!(loss.is_proved);
            if turn + 1 == end {
                let replies = all_replies(
                    at(turn).position(),
                    seat,
                    record.seats[seat].played(turn).unwrap(),
                );
                let is_fatal = replies.iter().all(|it| it.snake(seat).death.is_some());
                assert_eq!(loss.kind, if is_fatal { Kind::Blunder } else { Kind::Gamble });
            }
            compared[loss.kind as usize] += 1;
        }
    }
    compared
}

#[test]
fn the_losing_turn_of_a_duel_is_that_of_an_exhaustive_search() {
    let [_, _, gambles, traps, starvations] = compare(2, 25, 7);
    assert!(gambles > 20 && traps > 50 && starvations > 10, "{gambles} {traps} {starvations}");
}

#[test]
fn so_is_that_of_a_game_of_four_and_of_a_lone_snake() {
    assert!(compare(4, 6, 3).iter().sum::<usize>() > 100);
    assert!(compare(1, 10, 8).iter().sum::<usize>() > 30);
}

#[test]
fn the_moves_that_are_shown_to_lose_ahead_do_lose() {
    let mut refuted = 0;
    for (plan, record) in games(2, 3) {
        let playback = Playback::at(&plan, &record, record.turns.saturating_sub(3)).unwrap();
        let Some((options, turns)) = Options::ahead(playback.position(), 0) else {
            assert!(safe_moves(playback.position(), 0, 1).is_empty());
            continue;
        };
        let exact = safe_moves(playback.position(), 0, turns.min(6));
        assert!(options.safe.iter().all(|it| exact.contains(it)));
        if turns <= 6 {
            assert_eq!(options.unrefuted, exact);
            refuted += 1;
        }
    }
    assert!(refuted > 5);
}

/// The site's pages of a game, in which the dead stay.
fn frames(plan: &Plan, record: &Record) -> Vec<Value> {
    let cells = |cells: Vec<snakelab_versus::rules::Point>| {
        Value::from_iter(cells.iter().map(|it| json!({"X": it.x, "Y": it.y})))
    };
    let frames = Vec::from_iter((0..=record.turns).map(|turn| {
        let playback = Playback::at(plan, record, turn).unwrap();
        let position = playback.position();
        let snakes = Value::from_iter((0..record.seats.len()).map(|seat| {
            let snake = position.snake(seat);
            let (body, death) = (cells(position.body(seat).collect()), snake.death.map(|it| json!({"Cause": it.cause})));
            json!({"ID": seat.to_string(), "Name": "same", "Body": body, "Health": snake.health, "Latency": "7", "Death": death})
        }));
        json!({"Turn": turn, "Snakes": snakes, "Food": cells(position.food().collect()), "Hazards": cells(position.hazards().collect())})
    }));
    frames.chunks(10).rev().map(|page| json!({"count": page.len(), "frames": page})).collect()
}

#[test]
fn a_log_gives_the_losses_of_its_game() {
    let mut guessed = 0;
    for (plan, record) in games(3, 4) {
        let losses = |plan, record| Vec::from_iter((0..3).map(|seat| Loss::of(plan, record, seat)));
        let site = Log::parse(frames(&plan, &record), plan.contest).unwrap();
        assert_eq!(losses(&site.plan, &site.record), losses(&plan, &record));

        let lines = official_log(&plan, &record, 0).unwrap().collect();
        let command = Log::parse(lines, Settings::default()).unwrap();
        assert_eq!(command.plan.contest, plan.contest);
        for (seat, (read, own)) in command.record.seats.iter().zip(&record.seats).enumerate() {
            let known = own.path.len() - usize::from(read.is_last_move_guessed);
            assert_eq!((&read.path[..known], read.turns()), (&own.path[..known], own.turns()));
            let causes = [read, own].map(|it| it.death.map(|it| it.cause));
            assert!(read.is_cause_guessed || causes[0] == causes[1]);
            let turns =
                [Loss::of(&command.plan, &command.record, seat), Loss::of(&plan, &record, seat)];
            let [read_turn, own_turn] = turns.map(|it| it.map(|it| it.losing_turn));
            assert_eq!(read_turn, own_turn);
            guessed += usize::from(read.is_last_move_guessed);
        }
    }
    assert!(guessed > 0);
}

#[test]
fn frames_of_another_board_or_with_a_page_missing_are_refused() {
    let (plan, records, _) = play(
        Settings { width: 7, height: 7, ..Settings::default() },
        &["flood", "flood:salt=1"],
        1,
    );
    let pages = frames(&plan, &records[0]);
    let error = |pages: &[Value], settings| Log::parse(pages.to_vec(), settings).err().unwrap();
    assert!(error(&pages, Settings::default()).contains("check --game, --width and --height"));
    assert!(error(&pages[1..], plan.contest).contains("cut off at turn"));
    assert!(error(&pages[..pages.len() - 1], plan.contest).contains("lacks turn 0"));
    let constrictor = Settings { game: Mode::Constrictor, ..plan.contest };
    assert!(error(&pages, constrictor).contains("does not follow"));
}
