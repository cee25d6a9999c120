//! The step, each search and each strategy: `cargo bench -p snakelab-solo --bench speed`.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::{hint::black_box, iter};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use snakelab_simulator::{
    Arena, Catalog, Detail, Entrant, Game, Settings, Span,
    strategies::{
        grid::{Bitboard, Capacity, Cell, Direction, Medium, Path, Portable, Position, Rules},
        kernel_name,
        search::{self, BestFirst, DistanceMatrix, Prisons, Waves},
    },
};

/// Enough different positions that the processor cannot learn their branches by heart.
const POSITIONS: u64 = 512;

fn arena(rules: Rules, side: Option<u32>) -> Arena {
    let side = side.map(Span::only);
    let settings =
        Settings { rules: Some(rules), width: side, height: side, ..Settings::default() };
    Arena::seeded(settings).expect("the settings are valid")
}

/// Marathon games of `multi`, a quarter of the way through.
fn mid_games<C: Capacity>() -> Vec<Position<C>> {
    let (arena, multi) =
        (arena(Rules::Marathon, None), Catalog::builtin().enter(&["multi"]).expect("it is listed"));
    let position = |seed| {
        let board = arena.board(seed);
        let path = multi[0].play(&board, Detail::Replay).replay.expect("it was asked for").path;
        let mut game = Game::new(&board, Detail::Outcome);
        for &step in &path[..path.len() / 4] {
            game.play(step);
        }
        game.position().clone()
    };
    (0..POSITIONS).map(position).collect()
}

fn step(criterion: &mut Criterion) {
    let layout = arena(Rules::Classic, None).board(0).layout;
    let mut position = Position::<Medium>::new(
        Rules::Classic,
        layout.size,
        layout.open.resized(),
        Cell::new(0, 0),
    );
    let mut round = Direction::ALL.into_iter().cycle();
    criterion.bench_function("step", |bencher| {
        bencher.iter(|| round.next().map(|direction| position.play(black_box(direction))));
    });
}

/// The baseline for floods: a queue over a byte array with a border.
fn queue_flood(cells: &mut [u8], queue: &mut Vec<usize>, start: usize, stride: usize) -> usize {
    queue.clear();
    queue.push(start);
    let mut done = 0;
    while let Some(&cell) = queue.get(done) {
        done += 1;
        for next in [cell + 1, cell + stride, cell - 1, cell - stride] {
            if cells[next] != 0 {
                cells[next] = 0;
                queue.push(next);
            }
        }
    }
    done - 1
}

fn baseline(criterion: &mut Criterion) {
    let as_bytes = |position: &Position<Medium>| {
        let (size, stride) = (position.size(), usize::from(position.size().width) + 1);
        let index = |cell: Cell| (usize::from(cell.y()) + 1) * stride + usize::from(cell.x());
        let mut cells = vec![0; (usize::from(size.height) + 2) * stride];
        position.vacant().iter().for_each(|cell| cells[index(cell)] = 1);
        (cells, index(position.head()), stride)
    };
    let boards: Vec<_> = mid_games().iter().map(as_bytes).collect();
    let (mut boards, mut scratch, mut queue) = (boards.iter().cycle(), Vec::new(), Vec::new());
    criterion.bench_function("search/queue/flood", |bencher| {
        bencher.iter(|| {
            let (cells, start, stride) = boards.next()?;
            scratch.clone_from(cells);
            Some(queue_flood(&mut scratch, &mut queue, *start, *stride))
        });
    });
}

fn searches_at<C: Capacity>(criterion: &mut Criterion, kernels: &str) {
    let positions = mid_games::<C>();
    let mut bench = |name: &str, search: &mut dyn FnMut(&Position<C>) -> usize| {
        let mut positions = positions.iter().cycle();
        criterion.bench_function(&format!("search/{kernels}/{name}"), |bencher| {
            bencher.iter(|| positions.next().map(&mut *search));
        });
    };
    let (mut waves, mut path) = (Waves::IDLE, Path::EMPTY);
    let (mut best_first, mut matrix, mut prisons) =
        (BestFirst::IDLE, DistanceMatrix::IDLE, Prisons::IDLE);

    bench("flood", &mut |now| search::reachable(now.head(), now.vacant(), now.size()).len().into());
    bench("linked", &mut |now| {
        search::linked(now.head(), now.tail(), now.vacant(), now.size()).into()
    });
    bench("roomiest_steps", &mut |now| {
        search::roomiest_steps(now.head(), now.vacant(), now.size()).len().into()
    });
    bench("dead_ends", &mut |now| search::dead_ends(now.vacant()).len().into());
    bench("shortest_path", &mut |now| {
        waves.shortest_path(now.head(), now.food(), now.vacant(), now.size(), &mut path).into()
    });
    bench("best_first", &mut |now| {
        best_first.start(now.head(), now.vacant());
        iter::from_fn(|| best_first.next_food(now.food())).count()
    });
    let mut sources = Vec::new();
    bench("distance_matrix", &mut |now| {
        sources.clear();
        sources.extend(iter::once(now.head()).chain(now.food().iter().take(5)));
        matrix.measure(&sources, now.vacant(), now.size());
        matrix.distance(0, 1).unwrap_or(0).into()
    });
    bench("prisons", &mut |now| {
        prisons.find(now.head(), now.vacant(), &Bitboard::EMPTY);
        prisons.outside().len().into()
    });
}

fn searches(criterion: &mut Criterion) {
    if kernel_name() != "portable" {
        searches_at::<Medium>(criterion, kernel_name());
    }
    searches_at::<Portable<Medium>>(criterion, "portable");
}

/// Whole games of every strategy under each rule set that suits it. An element is a move.
fn strategies(criterion: &mut Criterion) {
    let catalog = Catalog::builtin();
    for arena in
        [arena(Rules::Marathon, None), arena(Rules::Classic, Some(10)), arena(Rules::Trail, None)]
    {
        let boards: Vec<_> = (0..16).map(|seed| arena.board(seed)).collect();
        let mut group = criterion.benchmark_group(arena.rules()[0].name());
        for entrant in catalog
            .listings()
            .iter()
            .map(Entrant::new)
            .filter(|entrant| entrant.check(&arena).is_ok())
        {
            let play = || {
                boards
                    .iter()
                    .map(|board| u64::from(entrant.play(board, Detail::Outcome).moves))
                    .sum()
            };
            group.sample_size(20).throughput(Throughput::Elements(play()));
            group.bench_function(entrant.name(), |bencher| bencher.iter(play));
        }
    }
}

criterion_group!(benches, step, baseline, searches, strategies);
criterion_main!(benches);
