//! A strategy that panics.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering},
};

use snakelab_bench::{Seeds, Threads};
use snakelab_simulator::{
    Catalog,
    strategies::{About, Arguments, Player, Strategy, grid::*},
};
use snakelab_solo::{Solo, run_of};

use crate::{arena, begin};

static GAMES_BEGUN: AtomicU64 = AtomicU64::new(0);

/// It panics in the eighth game that it begins.
struct Fragile;

impl Strategy for Fragile {
    const ABOUT: About = About::new("fragile", "");
    type Player<C: Capacity> = Self;
}

impl<C: Capacity> Player<C> for Fragile {
    const IDLE: Self = Self;

    fn prepare(&mut self, _: &Arguments, _: &Position<C>) {
        assert!(GAMES_BEGUN.fetch_add(1, Ordering::SeqCst) != 7, "out of ideas");
    }

    fn choose(&mut self, _: &Position<C>) -> Direction {
        Direction::Right
    }
}

#[test]
fn a_panic_stops_the_run_keeps_its_games_and_names_strategy_and_seed() {
    let entrants = Catalog::builtin().with::<Fragile>().enter(&["fragile"]).unwrap();
    for threads in [1, 4] {
        GAMES_BEGUN.store(0, Ordering::SeqCst);
        let (seeds, count) = (Seeds::first(Seeds::MAX).unwrap(), NonZeroUsize::new(threads));
        let run =
            run_of(arena(&[]), entrants.clone(), seeds, Threads { count, ..Threads::default() })
                .unwrap();
        let (_folder, lab, saved) = begin(&run);
        // The run has a billion seeds, so this call hangs unless the panic stops every thread.
        let error = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap_err();
        assert!(lab.run::<Solo>(saved.id).unwrap().played >= 7);
        if threads == 1 {
            assert_eq!(error.to_string(), "`fragile` panicked on seed 7: out of ideas");
        }
    }
}
