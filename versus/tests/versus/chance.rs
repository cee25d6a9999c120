//! The odds of what a seed draws, which a referee of single games cannot check.

use std::collections::{HashMap, HashSet};

use snakelab_versus::{Mode, Playback, Settings, rules::Start};

use crate::play;

/// Whether each count is within four standard deviations of an even share.
fn is_uniform<K>(counts: &HashMap<K, f64>) -> bool {
    let mean = counts.values().sum::<f64>() / counts.len() as f64;
    counts.values().all(|count| (count - mean).abs() < 4.0 * mean.sqrt())
}

#[test]
fn a_duel_starts_on_two_points_of_one_group_and_all_such_starts_are_equally_likely() {
    let mut counts = HashMap::new();
    for seed in 0..24_000 {
        let Start { heads, food } = Start::new(&Settings::default(), seed);
        let is_corner = |seat: usize| heads[seat].x != 5 && heads[seat].y != 5;
        assert!(is_corner(0) == is_corner(1) && heads[0] != heads[1] && food.len() == 3);
        *counts.entry((heads[0], food[0], heads[1])).or_default() += 1.0;
    }
    // Each of the eight points has two cells for its food, and three points for the rival.
    assert!(counts.len() == 8 * 2 * 3 && is_uniform(&counts));
}

#[test]
fn a_spawn_chance_of_15_adds_food_on_14_turns_of_100_and_anywhere() {
    let settings = Settings { game: Mode::Wrapped, minimum_food: 0, ..Settings::default() };
    let (_, records, _) = play(settings, &["random"], 3000);
    let spawned = Vec::from_iter(records.iter().flat_map(|it| &it.foods).filter(|food| food.0 > 0));
    let share = spawned.len() as f64 / records.iter().map(|it| f64::from(it.turns)).sum::<f64>();
    assert!((0.137..0.143).contains(&share), "{share}");
    let mut counts = HashMap::new();
    spawned.iter().for_each(|food| *counts.entry((food.1, food.2)).or_default() += 1.0);
    assert_eq!(counts.len(), 121);
    // The first foods and the snakes' starts, which keep later food off, are all on even cells.
    counts.retain(|(x, y), _| (x + y) % 2 == 1);
    assert!(is_uniform(&counts));
}

#[test]
fn rotations_have_the_same_start_and_hazards_and_the_same_food_where_it_can_lie() {
    let settings =
        Settings { game: Mode::Royale, minimum_food: 0, shrink_every: 5, ..Settings::default() };
    let (plan, records, _) = play(settings, &["flood", "random"], 100);
    let mut shared = 0;
    for [one, other] in records.as_chunks().0 {
        assert!(
            one.seats
                .iter()
                .zip(&other.seats)
                .all(|(a, b)| a.start == b.start && a.player != b.player)
        );
        assert!(one.shrinks.chars().zip(other.shrinks.chars()).all(|(a, b)| a == b));
        let mut games = [one, other].map(|record| Playback::new(&plan, record).unwrap());
        while games.iter_mut().all(|game| game.advance().is_some()) {
            let turn = games[0].position().turn();
            let [ours, theirs] = [one, other].map(|it| it.foods.iter().find(|food| food.0 == turn));
            assert_eq!(ours.is_some(), theirs.is_some());
            let is_taken = |game: &Playback, food: Option<&(u32, i8, i8)>| {
                let position = game.position();
                let near = position.living().flat_map(|seat| {
                    let head = position.snake(seat).head;
                    let beside = position
                        .rules()
                        .cells()
                        .filter(move |it| it.x.abs_diff(head.x) + it.y.abs_diff(head.y) == 1);
                    position.body(seat).chain(beside)
                });
                let cells: HashSet<_> =
                    near.chain(position.food()).map(|it| (turn, it.x, it.y)).collect();
                cells.contains(food.unwrap())
            };
            assert!(ours == theirs || is_taken(&games[0], theirs) || is_taken(&games[1], ours));
            shared += u32::from(ours.is_some() && ours == theirs);
        }
    }
    assert!(shared > 200, "{shared}");
}
