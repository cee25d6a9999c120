//! The games that a run takes from saved runs.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    Contest, Detail, GameKey, Lab, LabError, Plan, RunId, SavedRun, Seeds, store::Identity,
};

/// A saved run that any thread can read, through a connection of its own to the lab.
pub struct SharedRun<C> {
    lab: Mutex<Lab>,
    run: SavedRun<C>,
}

impl<C: Contest> SharedRun<C> {
    /// Connects to the run's lab once more.
    pub fn new(lab: &Lab, run: SavedRun<C>) -> Result<Self, LabError> {
        Ok(Self { lab: Mutex::new(lab.reconnect()?), run })
    }

    /// One game, if it has been played.
    pub fn game(&self, key: GameKey, detail: Detail) -> Result<Option<C::Record>, LabError> {
        self.lab.lock().unwrap_or_else(PoisonError::into_inner).game(&self.run, key, detail)
    }
}

/// The saved games of one seating.
#[derive(Clone)]
struct Copied<C> {
    run: Arc<SharedRun<C>>,
    /// The index of the seating in that run.
    seating: usize,
    seeds: Seeds,
}

/// What a plan can copy, for each of its seatings.
#[derive(Clone)]
pub(crate) struct Copies<C> {
    seatings: Vec<(Vec<usize>, Option<Copied<C>>)>,
}

/// A run that games are copied from.
struct Donor<C> {
    shared: Arc<SharedRun<C>>,
    seatings: Vec<Vec<usize>>,
    identities: Vec<Identity>,
}

impl<C: Contest> Copies<C> {
    /// Finds each seating in the run of its first player, if that is a saved one. Opponents come last.
    pub fn find(lab: Option<&Lab>, plan: &Plan<C>) -> Result<Self, LabError> {
        let mut seatings = Vec::from_iter(plan.seatings().into_iter().map(|it| (it, None)));
        let Some(lab) = lab.filter(|_| plan.players.iter().any(|it| it.is_saved())) else {
            return Ok(Self { seatings });
        };
        // A player that is alone in its games needs no identity, and a sweep has a thousand.
        let has_company = plan.contest.seats() > 1;
        let players = plan.players.iter().filter(|_| has_company);
        let identities =
            players.map(|it| lab.identity(it.clone())).collect::<Result<Vec<_>, _>>()?;
        let mut donors = HashMap::<RunId, Option<Donor<C>>>::new();
        for (seating, copy) in &mut seatings {
            let first = seating.iter().copied().min().unwrap_or_default();
            let Some(saved) = &plan.players[first].saved else { continue };
            let donor = match donors.entry(saved.run) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(Donor::new(lab, saved.run, plan)?),
            };
            let Some(Donor { shared, seatings, identities: theirs }) = donor else { continue };
            let fits = |(&player, &other): (&usize, &usize)| match &plan.players[player].saved {
                Some(own) if own.run == saved.run => own.index == other,
                _ => identities[player] == theirs[other],
            };
            if let Some(index) = seatings.iter().position(|it| seating.iter().zip(it).all(fits)) {
                let seeds = lab.seeds_played(&shared.run, saved.index)?;
                *copy =
                    seeds.map(|seeds| Copied { run: Arc::clone(shared), seating: index, seeds });
            }
        }
        Ok(Self { seatings })
    }

    /// A saved game, whose players still have the numbers of their own run.
    pub fn game(
        &self,
        (seed, index): GameKey,
        detail: Detail,
    ) -> Result<Option<C::Record>, LabError> {
        let copy = self.seatings[index].1.as_ref();
        copy.map_or(Ok(None), |copy| copy.run.game((seed, copy.seating), detail))
    }

    /// Those of `seeds` on which all games of a player are saved, if there are any.
    pub fn saved_seeds(&self, player: usize, seeds: &Seeds) -> Option<Seeds> {
        let mut own = self.seatings.iter().filter(|(seating, _)| seating.contains(&player));
        own.try_fold(seeds.clone(), |seeds, (_, copy)| seeds.intersection(&copy.as_ref()?.seeds))
    }

    /// Whether all games of a player on these seeds are saved.
    pub fn covers(&self, player: usize, seeds: &Seeds) -> bool {
        self.saved_seeds(player, seeds).as_ref() == Some(seeds)
    }

    /// Whether a player has saved games in any seating.
    pub fn has_games_of(&self, player: usize) -> bool {
        self.seatings.iter().any(|(seating, copy)| copy.is_some() && seating.contains(&player))
    }
}

impl<C: Contest> Donor<C> {
    /// A run that has been removed, or was played on other boards, has nothing to give.
    fn new(lab: &Lab, id: RunId, plan: &Plan<C>) -> Result<Option<Self>, LabError> {
        let run = match lab.run::<C>(id) {
            Ok(run) if run.plan.contest == plan.contest => run,
            Ok(_) | Err(LabError::NoSuchRun { .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        let identities = if plan.contest.seats() > 1 { lab.identities(&run)? } else { Vec::new() };
        let seatings = run.plan.seatings();
        Ok(Some(Self { shared: SharedRun::new(lab, run)?.into(), seatings, identities }))
    }
}
