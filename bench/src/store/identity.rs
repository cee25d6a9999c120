//! Whether the players of two runs are one.

use snakelab_common::login;

use crate::{Contest, Detail, Lab, LabError, PlayerSpec, SavedRun, Seeds, Source, Version};

/// What a player is, whatever it is called.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub player: PlayerSpec,
    /// Only a bot has files here.
    pub version: Version,
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.player, &other.player);
        ours.origin().is_some() && ours.origin() == theirs.origin()
            || match (&ours.source, &theirs.source) {
                (Source::Builtin, Source::Builtin) => ours.own_name() == theirs.own_name(),
                (Source::Bot(one), Source::Bot(two)) => {
                    one.command == two.command && self.version.difference(&other.version).is_none()
                }
                (Source::Url(one), Source::Url(two)) => {
                    login::masked(one) == login::masked(two) && !ours.announces_otherwise(theirs)
                }
                _ => false,
            }
    }
}

impl PlayerSpec {
    /// Whether both are servers whose versions are known, and differ.
    pub(crate) fn announces_otherwise(&self, other: &Self) -> bool {
        matches!((&self.source, &self.announced, &other.announced), (Source::Url(_), Some(one), Some(two)) if one != two)
    }
}

impl Lab {
    /// The identity of a player. For a new bot that is its files as they are now.
    pub(crate) fn identity(&self, player: PlayerSpec) -> Result<Identity, LabError> {
        let version = match (player.bot(), &player.saved) {
            (None, _) => Version::default(),
            (_, Some(saved)) => self.version_of(saved.run, saved.index)?,
            // What is wrong with a bot is reported when it is started.
            (Some(bot), None) => Version::take(bot).unwrap_or_default(),
        };
        Ok(Identity { player, version })
    }

    /// The identity of each player of a saved run.
    pub(crate) fn identities<C: Contest>(
        &self,
        run: &SavedRun<C>,
    ) -> Result<Vec<Identity>, LabError> {
        (0..run.plan.players.len()).map(|it| self.identity(run.own_saved_player(it))).collect()
    }

    /// Whether two saved players are one: as copies of the same, or by their names and their games on
    /// `seeds`. Two bots that have played in different runs stay two, even if they play alike.
    pub(crate) fn are_one_player<C: Contest>(
        &self,
        players: [(&SavedRun<C>, usize); 2],
        seeds: &Seeds,
    ) -> Result<bool, LabError> {
        let [one, other] = players.map(|(run, player)| &run.plan.players[player]);
        if one.own_name() != other.own_name() {
            return Ok(false);
        }
        let [ours, theirs] = players.map(|(run, player)| run.own_saved_player(player));
        if ours.origin() == theirs.origin() {
            return Ok(true);
        }
        let are_in_one_run = ours.origin().map(|it| it.0) == theirs.origin().map(|it| it.0);
        if are_in_one_run || [one, other].iter().any(|it| it.source != Source::Builtin) {
            return Ok(false);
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
