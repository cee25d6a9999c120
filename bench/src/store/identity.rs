//! Whether the players of two runs are one.

use std::collections::HashMap;

use snakelab_bots::BotFile;
use snakelab_common::login;

use crate::{Contest, Detail, Lab, LabError, Plan, PlayerSpec, RunId, SavedRun, Seeds, Source};

/// What a player is, whatever it is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    Builtin(String),
    /// A command, and the digests of its files.
    Bot(String, Vec<u64>),
    Url(String),
    /// Nothing is known of a supplied player but the run in which it played.
    Supplied(RunId, usize),
}

impl Lab {
    /// The run and the index under which a saved player has played its games.
    pub(crate) fn original<C: Contest>(
        &self,
        run: RunId,
        player: usize,
    ) -> Result<(SavedRun<C>, usize), LabError> {
        let saved = self.run::<C>(run)?;
        match saved.plan.players.get(player).map(|it| &it.source) {
            // A run can only copy from earlier ones, but for one that has come from another lab.
            Some(&Source::Saved(from, index)) if from < run => self.original(from, index),
            Some(_) => Ok((saved, player)),
            None => self.read_run(run, |_| Err(super::invalid("it has lost a player"))),
        }
    }

    /// The identity of the player with this index in a plan whose bots have these files.
    pub(crate) fn identity<C: Contest>(
        &self,
        spec: &PlayerSpec,
        player: usize,
        files: &[BotFile],
    ) -> Result<Identity, LabError> {
        let digests = files.iter().filter(|file| file.player == player).map(|file| file.digest);
        Ok(match spec.source {
            Source::Builtin => Identity::Builtin(spec.own_name().to_owned()),
            Source::Bot(ref bot) => Identity::Bot(bot.command.clone(), digests.collect()),
            Source::Url(ref url) => Identity::Url(login::masked(url)),
            Source::Supplied => Identity::Supplied(0, player),
            Source::Saved(run, index) => {
                let (run, index) = self.original::<C>(run, index)?;
                match run.plan.players[index].is_saved() {
                    true => Identity::Supplied(run.id, index),
                    false => self.identity_in(&run, index)?,
                }
            }
        })
    }

    /// The identity of a player of a saved run.
    pub(crate) fn identity_in<C: Contest>(
        &self,
        run: &SavedRun<C>,
        player: usize,
    ) -> Result<Identity, LabError> {
        match &run.plan.players[player] {
            PlayerSpec { source: Source::Supplied, .. } => Ok(Identity::Supplied(run.id, player)),
            spec => self.identity::<C>(spec, player, &run.bot_files),
        }
    }

    /// Takes the saved players out of a plan that are another of its players once more, and gives
    /// each with the name of that other. One that has played stays in place of its copies.
    pub(crate) fn remove_repeats<C: Contest>(
        &self,
        plan: &mut Plan<C>,
    ) -> Result<Vec<(PlayerSpec, String)>, LabError> {
        let (mut runs, mut saved) = (HashMap::new(), Vec::new());
        for (index, spec) in plan.players[..plan.contenders()].iter().enumerate() {
            if let Source::Saved(run, player) = spec.source {
                runs.insert(run, self.run::<C>(run)?);
                saved.push((index, run, player));
            }
        }
        let mut saved = Vec::from_iter(saved.iter().map(|it| (it.0, (&runs[&it.1], it.2))));
        saved.sort_by_key(|&(_, (run, player))| run.plan.players[player].is_saved());
        let (mut distinct, mut repeats) = (Vec::<(usize, _)>::new(), Vec::new());
        'players: for (index, player) in saved {
            for &(same, other) in &distinct {
                if self.are_one_player([player, other], &plan.seeds)? {
                    repeats.push((plan.players[index].clone(), plan.players[same].name.clone()));
                    continue 'players;
                }
            }
            distinct.push((index, player));
        }
        plan.players.retain(|player| repeats.iter().all(|(repeat, _)| repeat != player));
        Ok(repeats)
    }

    /// Whether two saved players have the same saved games, or are one built-in player in two runs.
    /// A name may stand for another version in each run, so their games on `seeds` must also be equal.
    fn are_one_player<C: Contest>(
        &self,
        players: [(&SavedRun<C>, usize); 2],
        seeds: &Seeds,
    ) -> Result<bool, LabError> {
        let [one, other] = players.map(|(run, player)| &run.plan.players[player]);
        let may_be_one = one.is_saved()
            || other.is_saved()
            || match players[0].0.id == players[1].0.id {
                true => players[0].1 == players[1].1,
                false => one.source == Source::Builtin && other.source == Source::Builtin,
            };
        if !may_be_one || one.own_name() != other.own_name() {
            return Ok(false);
        }
        let origin = |side: usize| {
            self.original::<C>(players[side].0.id, players[side].1)
                .map(|(run, index)| (run.id, index))
        };
        if origin(0)? == origin(1)? {
            return Ok(true);
        }
        let seatings = players.map(|(run, player)| run.plan.seatings_of(player));
        for seed in seeds.iter() {
            let [ours, theirs] = [0, 1].map(|side| {
                let game = |&it: &usize| self.game(players[side].0, (seed, it), Detail::Outcome);
                seatings[side].iter().map(game).collect::<Result<Vec<_>, _>>()
            });
            if ours? != theirs? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
