//! The games that a run takes from saved runs.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex, PoisonError},
};

use snakelab_bots::BotFile;

use crate::{Contest, Detail, GameKey, Lab, LabError, Plan, RunId, SavedRun, Source};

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

/// For each seating of a plan that is copied, the run and the seating that it is copied from.
pub(crate) type Copies<C> = Vec<Option<(Arc<SharedRun<C>>, usize)>>;

/// The copies of a plan, unless one of its saved players has a seating that its own run lacks.
pub(crate) fn find<C: Contest>(lab: &Lab, plan: &Plan<C>) -> Result<Option<Copies<C>>, LabError> {
    let mut runs = HashMap::<RunId, (Arc<SharedRun<C>>, Vec<_>)>::new();
    let files = BotFile::all(plan.players.iter().map(|player| player.bot()));
    let mut copies = Vec::new();
    for seating in plan.seatings() {
        // The opponents come last, and the run is that of the player that they face.
        let Some(&Source::Saved(id, _)) = seating.iter().min().map(|&it| &plan.players[it].source)
        else {
            if seating.iter().any(|&player| plan.players[player].is_saved()) {
                return Ok(None);
            }
            copies.push(None);
            continue;
        };
        let (shared, seatings) = match runs.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let run = lab.run::<C>(id)?;
                let seatings = run.plan.seatings();
                place.insert((SharedRun::new(lab, run)?.into(), seatings))
            }
        };
        let identities = seating.iter().map(|&player| match plan.players[player].source {
            Source::Saved(run, _) if run == id => Ok(None),
            _ => lab.identity::<C>(&plan.players[player], player, &files).map(Some),
        });
        let identities = identities.collect::<Result<Vec<_>, _>>()?;
        let fits = |seat: usize, saved: usize| match &identities[seat] {
            None => plan.players[seating[seat]].source == Source::Saved(id, saved),
            Some(identity) => lab.identity_in(&shared.run, saved).is_ok_and(|it| it == *identity),
        };
        let is_alike = |saved: &Vec<usize>| (0..saved.len()).all(|seat| fits(seat, saved[seat]));
        match seatings.iter().position(is_alike).filter(|_| shared.run.plan.contest == plan.contest)
        {
            Some(index) => copies.push(Some((Arc::clone(shared), index))),
            None => return Ok(None),
        }
    }
    Ok(Some(copies))
}
