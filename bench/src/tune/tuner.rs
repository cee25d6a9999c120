//! Plays the rounds of a search, and leaves its run ready for the confirmation.

use snakelab_bots::Leniency;

use super::{Findings, Round, Search, Tunable, Values, effects::effects, optimiser::Optimiser};
use crate::{
    Contest, GameKey, Lab, Plan, PlayerSpec, Run, RunError, RunId, Seeds, request::BotSettings,
};

/// Whoever shows a search's progress.
pub trait SearchObserver<C: Contest> {
    /// A game of a round has ended.
    fn game(&mut self, plan: &Plan<C>, key: GameKey, record: &C::Record);

    /// The rounds so far have had this many games, and point to this setting.
    fn round(&mut self, games: u64, best: &Values);
}

type RosterOf<'a, C> = dyn Fn(&Plan<C>, Vec<Values>) -> <C as Contest>::Roster + 'a;

/// A search, with what it needs to be played.
pub struct Tuner<'a, C: Tunable> {
    /// The search.
    pub search: &'a Search,
    /// The run with which it is saved. Its rounds there are not played again.
    pub saved: Option<(&'a Lab, RunId)>,
    /// The roster for a plan whose first players have these values.
    pub roster: &'a RosterOf<'a, C>,
}

impl<C: Tunable> Tuner<'_, C> {
    /// Searches, and gives `run`, which has the plan of the confirmation, the best as its first player.
    /// A saved run whose bot makes no move with any setting of the first round is removed.
    pub fn tune(
        &self,
        run: &mut Run<C>,
        observer: &mut impl SearchObserver<C>,
    ) -> Result<Findings, RunError> {
        let lock = self.saved.map(|(lab, id)| lab.lock(id)).transpose()?;
        let found = self.search_and_save(run, observer);
        drop(lock);
        if let (Err(RunError::NeverMoved { .. }), Some((lab, id))) = (&found, self.saved) {
            lab.remove(&[id])?;
        }
        found
    }

    fn search_and_save(
        &self,
        run: &mut Run<C>,
        observer: &mut impl SearchObserver<C>,
    ) -> Result<Findings, RunError> {
        let (search, confirmation) = (self.search, run.plan().clone());
        // A setting at which the bot makes no move just loses, and so may the start.
        run.is_forced = true;
        let stored = self.saved.map(|(lab, id)| lab.search(id)).transpose()?.flatten();
        let (stored, findings) = stored.map(|it| (it.rounds, it.findings)).unwrap_or_default();
        if let Some(findings) = findings {
            return Ok(findings);
        }
        let (mut optimiser, mut games) = (Optimiser::new(&search.dimensions), 0);
        let mut stored = stored.into_iter();
        for _ in 0..search.rounds {
            let play = || self.play_round(run, &confirmation, &optimiser, observer);
            let round = stored.next().map_or_else(play, Ok)?;
            games += round.games;
            optimiser.add(round);
            observer.round(games, &search.values(&search.texts(&optimiser.best())));
        }

        let best = optimiser.best();
        let (texts, start) = (search.texts(&best), search.start());
        let plan = self.seat(run, &confirmation, &[&texts, &start], 2, None)?;
        let findings = Findings {
            best: search.values(&texts),
            start: search.values(&start),
            player: search.entry(&plan.players[0]),
            games,
            seeds: search.seeds.to_string(),
            effects: effects(&search.dimensions, &optimiser.model, &best),
        };
        if let Some((lab, id)) = self.saved {
            lab.end_search(id, &findings, &plan.players, &run.versions())?;
        }
        Ok(findings)
    }

    fn play_round(
        &self,
        run: &mut Run<C>,
        confirmation: &Plan<C>,
        optimiser: &Optimiser<'_>,
        observer: &mut impl SearchObserver<C>,
    ) -> Result<Round, RunError> {
        let search = self.search;
        let number = optimiser.rounds.len() as u64;
        let seeds = search.seeds_of_round(number).ok_or(RunError::NoGames)?;
        let settings = optimiser.propose(search.settings as usize, *seeds.bounds().start());
        let mut texts = Vec::from_iter(settings.iter().map(|it| search.texts(it)));
        let meets_start = confirmation.contest.seats() > 1 && confirmation.players.len() == 2;
        texts.extend(meets_start.then(|| search.start()));
        let texts = Vec::from_iter(texts.iter().map(Vec::as_slice));
        let plan = self.seat(run, confirmation, &texts, settings.len(), Some(seeds))?;

        let (mut sums, mut complaints) = (vec![0.0; settings.len()], Vec::new());
        let seatings = plan.seatings();
        run.for_each_game(|key, record| {
            // Opponents come last in a plan.
            let player = seatings[key.1].iter().copied().min().unwrap_or_default();
            sums[player] += C::score(&plan, record, player);
            let exits = C::faults(record).into_iter().filter(|it| it.has_never_moved);
            complaints
                .extend(exits.filter(|it| it.player == player).map(|it| it.complaint).take(1));
            observer.game(&plan, key, record);
        })?;
        let games = plan.games();
        if number == 0 && complaints.len() as u64 == games {
            let PlayerSpec { name, .. } = &plan.players[0];
            let command = plan.players[0].bot().map_or(name, |bot| &bot.command).clone();
            let (name, games, complaint) =
                (name.clone(), complaints.len(), complaints[0].to_string());
            return Err(RunError::NeverMoved { name, command, games, complaint });
        }
        let scores = sums.iter().map(|sum| sum * settings.len() as f64 / games as f64).collect();
        let round = Round { settings, scores, games };
        self.saved.map(|(lab, id)| lab.add_round(id, number, &round)).transpose()?;
        Ok(round)
    }

    /// Makes `run` one of players with these values, and of the confirmation's opponents. Those after
    /// the first `contenders` are opponents too. Without `seeds` it is the confirmation.
    fn seat(
        &self,
        run: &mut Run<C>,
        confirmation: &Plan<C>,
        texts: &[&[&str]],
        contenders: usize,
        seeds: Option<Seeds>,
    ) -> Result<Plan<C>, RunError> {
        let (like, mut players) = (&confirmation.players[0], Vec::new());
        for (index, texts) in texts.iter().enumerate() {
            let player = self.search.player(like, texts, Leniency::Any)?;
            let colour = confirmation.players.get(index).and_then(|it| it.colour);
            players.push(PlayerSpec { is_opponent: index >= contenders, colour, ..player });
        }
        players.extend_from_slice(&confirmation.players[2..]);
        let Plan { contest, metric, stopping, .. } = confirmation.clone();
        let stopping = if seeds.is_some() { Default::default() } else { stopping };
        let seeds = seeds.unwrap_or_else(|| confirmation.seeds.clone());
        let mut plan = Plan { metric, stopping, ..Plan::new(contest, players, seeds)? };
        let logs = like.bot().and_then(|bot| Some(bot.logs.as_ref()?.parent()?.to_owned()));
        BotSettings { logs, ..BotSettings::default() }.assign_logs(&mut plan.players);
        let values = texts.iter().map(|it| self.search.values(it)).collect();
        run.go_on_with(plan.clone(), texts.len(), &(self.roster)(&plan, values))?;
        Ok(plan)
    }
}
