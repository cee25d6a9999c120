//! Players that are written in Python. They play on the thread that called, in the order of the
//! records, so that a seeded policy repeats, Ctrl-C reaches it and its thread's state applies.

use std::{
    collections::HashMap,
    iter::Peekable,
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyException, prelude::*};
use snakelab_simulator::{
    Arena, Detail, End, Record, Seed,
    learning::{Batch, Rewards, action_mask},
    names::excerpt,
    strategies::grid::{Capacity, Direction, Size},
};
use snakelab_solo::Plan;

use crate::{
    actions,
    batch::{AnyBatch, Observations, array, with_batch},
    messages::exception,
    position::Position,
};

/// A `Function` or a `Model`.
#[derive(FromPyObject)]
pub struct Policy {
    pub name: String,
    /// It is called once for each batch, and gives a function of a position. With a batch size that is a
    /// function of observations and their masks, which returns the actions and whether it remembers its games.
    #[pyo3(attribute("_start"))]
    start: Py<PyAny>,
    batch_size: Option<usize>,
}

/// A game, and the wall time that it took.
pub type Timed = (Record, Duration);

impl Policy {
    /// Plays the games of `seeds` together, unless `is_called_off` says otherwise before they end.
    /// Each step's time is shared among the games that it moved.
    fn play<C: Capacity>(
        &self,
        py: Python<'_>,
        batch: &mut Batch<C>,
        seeds: &[Seed],
        is_called_off: &dyn Fn() -> bool,
    ) -> PyResult<Vec<Timed>> {
        seeds.iter().for_each(|&seed| batch.push(seed));
        let canvas = batch.arena().largest_size();
        let mut times = vec![Duration::ZERO; seeds.len()];
        let function = self.start.bind(py).call0()?;
        let mut slots = Vec::from_iter(0..seeds.len());
        let mut has_memory = false;
        loop {
            let is_live = |slot: &usize| batch.games()[*slot].end().is_none();
            let live = Vec::from_iter(slots.iter().copied().filter(is_live));
            if live.is_empty() || is_called_off() {
                let games = batch.games().iter().zip(times);
                return Ok(games.filter_map(|(game, time)| Some((game.record()?, time))).collect());
            }
            // Only the model knows which part of its memory is whose, so then each game keeps its row.
            if !has_memory {
                slots.clone_from(&live);
            }
            py.check_signals()?;
            let start = Instant::now();
            let directions;
            (directions, has_memory) =
                self.choose(&function, batch, &slots, canvas).inspect_err(|error| {
                    // An exception that takes no note is still the one to raise.
                    let _ = error.add_note(py, self.place(batch, &live));
                })?;
            let share = start.elapsed() / live.len() as u32;
            live.iter().for_each(|&slot| times[slot] += share);
            for (&slot, direction) in slots.iter().zip(directions) {
                batch.play(slot, direction).map_err(exception)?;
            }
        }
    }

    /// Plays one game. An ordinary exception loses it, as a bot's exit would.
    pub fn play_or_lose(
        &self,
        py: Python<'_>,
        arena: &Arena,
        (seed, detail): (Seed, Detail),
        is_called_off: &dyn Fn() -> bool,
    ) -> PyResult<Option<Timed>> {
        let start = Instant::now();
        let mut batch = AnyBatch::new(arena.clone(), Rewards::default(), detail);
        with_batch!(&mut batch, |batch| match self.play(py, batch, &[seed], is_called_off) {
            Err(error) if error.is_instance_of::<PyException>(py) => {
                let game = batch.games()[0].clone();
                Ok(Some((game.forfeit(End::BotExit, &format!("raised {error}")), start.elapsed())))
            }
            games => Ok(games?.pop()),
        })
    }

    /// The move in each of these slots, and whether the function remembers its games.
    fn choose<C: Capacity>(
        &self,
        function: &Bound<'_, PyAny>,
        batch: &Batch<C>,
        slots: &[usize],
        canvas: Size,
    ) -> PyResult<(Vec<Direction>, bool)> {
        let py = function.py();
        let positions = slots.iter().map(|&slot| batch.games()[slot].position());
        if self.batch_size.is_none() {
            let position = Position::new(batch.games()[slots[0]].position(), canvas);
            let answer = function.call1((position,))?;
            return Ok((vec![actions::letter_or_action(&answer, "a player's move")?], false));
        }
        let mut observations = Observations::new(slots.len(), canvas);
        positions.clone().for_each(|position| observations.push(position));
        let observations = observations.into_array(py, slots.len());
        let masks = array(py, &[slots.len(), 4], positions.flat_map(action_mask).collect());
        let (answer, has_memory): (Bound<'_, PyAny>, bool) =
            function.call1((observations, masks))?.extract()?;
        Ok((actions::actions(&answer, slots.len(), "a model's actions")?, has_memory))
    }

    /// Says who was asked about which games, for a note on an exception.
    fn place<C: Capacity>(&self, batch: &Batch<C>, slots: &[usize]) -> String {
        let seeds =
            Vec::from_iter(slots.iter().map(|&slot| batch.games()[slot].board().seed.to_string()));
        let noun = if seeds.len() == 1 { "seed" } else { "a batch with the seeds" };
        let number = batch.games()[slots[0]].position().moves() + 1;
        format!(
            "while `{}` chose move {number} on {noun} {}",
            excerpt(&self.name),
            seeds.join(", ")
        )
    }
}

/// Plays the policies' games of one plan, as the threads of its run ask for them.
pub struct Schedule<'a> {
    policies: &'a [Policy],
    arena: Arena,
    detail: Detail,
    /// The seeds that each policy has not begun.
    unplayed: Vec<Peekable<Box<dyn Iterator<Item = Seed>>>>,
    /// Games that nobody has asked for yet, by policy and seed.
    finished: HashMap<(usize, Seed), Timed>,
}

impl<'a> Schedule<'a> {
    pub fn new(policies: &'a [Policy], plan: &Plan, detail: Detail) -> PyResult<Self> {
        let arena = plan.contest.arena.clone();
        for size in policies.iter().filter_map(|policy| policy.batch_size) {
            Observations::check_count("batch_size", size, arena.largest_size())?;
        }
        let seeds = |_| (Box::new(plan.seeds()) as Box<dyn Iterator<Item = Seed>>).peekable();
        let unplayed = policies.iter().map(seeds).collect();
        Ok(Self { policies, arena, detail, unplayed, finished: HashMap::new() })
    }

    /// The game of a policy on a seed, which is played after all that come before it. There is
    /// none if it was called off.
    pub fn game(
        &mut self,
        py: Python<'_>,
        key: (usize, Seed),
        is_called_off: &dyn Fn() -> bool,
    ) -> PyResult<Option<Timed>> {
        while !self.finished.contains_key(&key) && !is_called_off() {
            let next_seeds = self.unplayed.iter_mut().map(|seeds| seeds.peek().copied());
            let Some((_, index)) = next_seeds.zip(0..).filter(|(seed, _)| seed.is_some()).min()
            else {
                break;
            };
            let policy = &self.policies[index];
            let seeds =
                Vec::from_iter(self.unplayed[index].by_ref().take(policy.batch_size.unwrap_or(1)));
            let mut batch = AnyBatch::new(self.arena.clone(), Rewards::default(), self.detail);
            let games =
                with_batch!(&mut batch, |batch| policy.play(py, batch, &seeds, is_called_off))?;
            self.finished.extend(games.into_iter().map(|game| ((index, game.0.seed), game)));
        }
        Ok(self.finished.remove(&key))
    }
}
