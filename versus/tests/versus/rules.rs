//! `Position` against a reference implementation, in which a body is a plain list.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use snakelab_strategies::grid::Direction;
use snakelab_versus::rules::{Cause, Point, Position, PositionError, Rules};

#[derive(Clone, Debug, PartialEq)]
struct Snake {
    body: Vec<Point>,
    health: i32,
    death: Option<(Cause, Option<usize>)>,
}

struct Reference {
    rules: Rules,
    snakes: Vec<Snake>,
    food: Vec<Point>,
    hazards: Vec<Point>,
}

impl Reference {
    fn living(&self) -> Vec<usize> {
        (0..self.snakes.len()).filter(|&seat| self.snakes[seat].death.is_none()).collect()
    }

    fn play(&mut self, moves: &[Direction]) {
        let movers = self.living();
        for &seat in &movers {
            let snake = &mut self.snakes[seat];
            let head = self.rules.step(snake.body[0], moves[seat]);
            snake.body.insert(0, head);
            snake.body.pop();
            snake.health -= 1;
            if self.food.contains(&head) {
                snake.health = 100;
                snake.body.extend(snake.body.last().copied());
                continue;
            }
            for _ in self.hazards.iter().filter(|&&cell| cell == head) {
                snake.health = (snake.health - i32::from(self.rules.hazard_damage)).clamp(0, 100);
                snake.death = (snake.health == 0).then_some((Cause::Hazard, None));
            }
            let starved = (snake.health == 0).then_some((Cause::OutOfHealth, None));
            let outside = (!self.rules.contains(head)).then_some((Cause::WallCollision, None));
            snake.death = snake.death.or(starved).or(outside);
        }
        self.food.retain(|&cell| movers.iter().all(|&seat| self.snakes[seat].body[0] != cell));

        let mut standing = self.living();
        standing.sort_by_key(|&seat| usize::MAX - self.snakes[seat].body.len());
        for &seat in &standing {
            let body = |seat: usize| &self.snakes[seat].body;
            let head = body(seat)[0];
            let others = || standing.iter().copied().filter(|&other| other != seat);
            let own =
                body(seat)[1..].contains(&head).then_some((Cause::SnakeSelfCollision, Some(seat)));
            let side = others().find(|&other| body(other)[1..].contains(&head));
            let front =
                others().find(|&it| body(it)[0] == head && body(it).len() >= body(seat).len());
            self.snakes[seat].death = own
                .or(side.map(|by| (Cause::SnakeCollision, Some(by))))
                .or(front.map(|by| (Cause::HeadCollision, Some(by))));
        }
        for &seat in movers.iter().filter(|_| self.rules.is_constrictor) {
            let snake = &mut self.snakes[seat];
            snake.health = 100;
            if let [.., before, tail] = snake.body[..]
                && before != tail
            {
                snake.body.push(tail);
            }
            self.food.clear();
        }
    }

    fn is_open(&self, seat: usize, direction: Direction) -> bool {
        let cell = self.rules.step(self.snakes[seat].body[0], direction);
        let blocks =
            |&other: &usize| self.snakes[other].body.split_last().unwrap().1.contains(&cell);
        self.rules.contains(cell) && !self.living().iter().any(blocks)
    }
}

fn snake_of(position: &Position, seat: usize) -> Snake {
    let snake = position.snake(seat);
    let body = Vec::from_iter(position.body(seat));
    assert_eq!((body[0], body.len()), (snake.head, snake.length.into()));
    Snake { body, health: snake.health.into(), death: snake.death.map(|it| (it.cause, it.by())) }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn turns_are_those_of_the_reference(
        (width, height) in prop_oneof![4 => (3..9_u8, 3..9_u8), 1 => (9..=25_u8, 9..=25_u8)],
        (is_wrapped, is_constrictor) in (any::<bool>(), prop::bool::weighted(0.2)),
        hazard_damage in prop::sample::select(&[-10_i16, 0, 14, 100][..]),
        starts in vec((0..625_usize, 1..=100_u8), 1..=8),
        hazards in vec(0..625_usize, 0..12),
        turns in vec((any::<[u8; 8]>(), 0..625_usize), 60),
    ) {
        let rules = Rules { width, height, is_wrapped, is_constrictor, hazard_damage };
        let cell = |index: usize| rules.cells().nth(index % rules.area()).unwrap();
        let hazards = Vec::from_iter(hazards.into_iter().map(cell));
        let mut position = Position::new(rules, 0).unwrap();
        position.set_hazards(hazards.clone()).unwrap();
        let mut reference = Reference { rules, snakes: Vec::new(), food: Vec::new(), hazards };
        for (index, health) in starts {
            let body = vec![cell(index); 3];
            if position.add_snake(&body, health).is_ok() {
                reference.snakes.push(Snake { body, health: health.into(), death: None });
            }
        }
        for (choices, food) in turns {
            if reference.living().is_empty() {
                break;
            }
            let mut moves = choices.map(Direction::from_bits);
            for seat in reference.living() {
                let open = Vec::from_iter(Direction::ALL.into_iter().filter(|&it| reference.is_open(seat, it)));
                prop_assert!(position.open_moves(seat).iter().eq(open.iter().copied()));
                // Most moves are open ones, so that games get somewhere.
                if choices[seat] > 8 && !open.is_empty() {
                    moves[seat] = open[usize::from(choices[seat]) % open.len()];
                }
            }
            if reference.snakes.iter().all(|snake| !snake.body.contains(&cell(food))) {
                position.add_food(cell(food)).unwrap();
                reference.food.push(cell(food));
            }
            position.play(&moves);
            reference.play(&moves);
            let snakes = Vec::from_iter((0..reference.snakes.len()).map(|seat| snake_of(&position, seat)));
            prop_assert_eq!(&snakes, &reference.snakes);
            prop_assert_eq!(Vec::from_iter(position.living()), reference.living());
            let sorted = |cells: &mut dyn Iterator<Item = Point>| BTreeSet::from_iter(cells.map(|it| (it.x, it.y)));
            prop_assert_eq!(sorted(&mut position.food()), sorted(&mut reference.food.iter().copied()));
        }
    }
}

#[test]
fn an_impossible_snake_is_refused() {
    let rules =
        Rules { width: 7, height: 7, is_wrapped: false, is_constrictor: false, hazard_damage: 0 };
    let point = |(x, y)| Point { x, y };
    let add = |body: &[(i8, i8)], health| {
        let mut position = Position::new(rules, 0).unwrap();
        position.add_snake(&[point((5, 5)), point((5, 4))], 100).unwrap();
        position.add_snake(&Vec::from_iter(body.iter().copied().map(point)), health)
    };
    assert_eq!(add(&[(0, 1), (0, 0), (0, 0)], 1), Ok(()));
    assert_eq!(add(&[], 50), Err(PositionError::Snake));
    assert_eq!(add(&[(0, 0)], 0), Err(PositionError::Snake));
    assert_eq!(add(&[(7, 0), (6, 0)], 50), Err(PositionError::OffBoard(point((7, 0)))));
    assert_eq!(add(&[(6, 0), (0, 0)], 50), Err(PositionError::Body(point((6, 0)))));
    assert_eq!(add(&[(0, 1), (0, 1), (0, 0)], 50), Err(PositionError::Body(point((0, 1)))));
    assert_eq!(add(&[(5, 4), (4, 4)], 50), Err(PositionError::Body(point((5, 4)))));
}

#[test]
fn a_snail_leaves_stacks_that_fade_and_none_under_a_head() {
    let rules =
        Rules { width: 7, height: 7, is_wrapped: false, is_constrictor: false, hazard_damage: 14 };
    let cell = |x, y| Point { x, y };
    let stacks = |body: &[Point], steps: &[Direction]| {
        let mut position = Position::new(rules, 0).unwrap();
        position.add_snake(body, 100).unwrap();
        steps.iter().for_each(|&step| {
            position.play_with_trails(&[step; snakelab_versus::rules::MAX_SEATS])
        });
        Vec::from_iter(position.hazards())
    };
    let (line, right) = ([cell(2, 0), cell(1, 0), cell(0, 0)], Direction::Right);
    assert_eq!(stacks(&line, &[right; 2]), [&[cell(0, 0); 2][..], &[cell(1, 0); 3]].concat());
    assert_eq!(stacks(&[cell(1, 0), cell(0, 0), cell(0, 0)], &[right]), []);
    assert_eq!(stacks(&[cell(0, 1), cell(1, 1), cell(1, 0), cell(0, 0)], &[Direction::Down]), []);
}
