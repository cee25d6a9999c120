//! The players of a run, each held to one version however its files change.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use snakelab_bots::{VersionError, Workspace};
use snakelab_common::names::excerpt;

use crate::{Contest, Plan, PlayerSpec, RunError, Source, Threads, Version};

/// Starts the players, and starts them again when a bot has moved to a copy of its files.
pub(super) struct Lineup<C: Contest> {
    /// The players that play nothing have [`Source::Saved`] here.
    pub plan: Plan<C>,
    roster: C::Roster,
    pub threads: Threads,
    /// The index of each player's workspace, if it is a bot.
    workspace_of: Vec<Option<usize>>,
    state: Mutex<State<C>>,
}

struct State<C: Contest> {
    /// This is dropped before the workspaces, so that bots have written their last when their copies go.
    started: Option<Arc<Started<C>>>,
    starts: u32,
    is_closed: bool,
    workspaces: Vec<Workspace>,
}

/// Players that are ready. Dropping this ends their processes.
pub(super) struct Started<C: Contest> {
    pub players: C::Players,
    /// How often the players had been started before.
    pub number: u32,
}

impl<C: Contest> Lineup<C> {
    /// `earlier` has the version of each bot that is not to play as it is now.
    pub fn start(
        plan: Plan<C>,
        earlier: Vec<Option<Version>>,
        roster: &C::Roster,
        threads: Threads,
    ) -> Result<Self, RunError> {
        let (mut workspaces, mut present) = (Vec::<Workspace>::new(), Vec::<usize>::new());
        let mut workspace_of = Vec::new();
        for (player, version) in plan.players.iter().zip(earlier) {
            let mut index = None;
            if let Some(bot) = player.bot() {
                let mut shared = present.iter().copied().filter(|_| version.is_none());
                index = shared.find(|&it| workspaces[it].admit(bot));
                if index.is_none() {
                    present.extend(version.is_none().then_some(workspaces.len()));
                    index = Some(workspaces.len());
                    let workspace = match version {
                        Some(version) => Workspace::of_earlier(&player.name, bot, version),
                        None => Workspace::of_present(&player.name, bot),
                    };
                    workspaces.push(workspace.map_err(failure(player))?);
                }
            }
            workspace_of.push(index);
        }
        let state = Mutex::new(State { started: None, starts: 0, is_closed: false, workspaces });
        let mut lineup = Self { plan, roster: roster.clone(), threads, workspace_of, state };
        let mut threads = threads;
        lineup.restart(&mut lineup.state(), &mut threads)?;
        lineup.threads = threads;
        let accept_builds = || {
            let workspaces = &mut lineup.state().workspaces;
            let accept = |any, &index: &usize| {
                Ok::<_, VersionError>(workspaces[index].accept_build()? | any)
            };
            present.iter().try_fold(false, accept).map_err(RunError::refused)
        };
        // The user may have built the program just after its server began, so that starts once more.
        if accept_builds()? {
            lineup.state().started = None;
            lineup.started()?;
            accept_builds()?;
        }
        Ok(lineup)
    }

    /// Ends these players, and gives their workspaces to those of `plan`: that of the first to each of
    /// `variants`, and to the others those of the last ones.
    pub fn succeeded_by(
        &self,
        plan: Plan<C>,
        variants: usize,
        roster: &C::Roster,
    ) -> Result<Self, RunError> {
        let workspaces = mem::take(&mut self.state().workspaces);
        self.close();
        let mut workspace_of = vec![self.workspace_of[0]; variants];
        let others = plan.players.len() - variants;
        workspace_of.extend(&self.workspace_of[self.workspace_of.len() - others..]);
        let state = Mutex::new(State { started: None, starts: 0, is_closed: false, workspaces });
        Ok(Self { plan, roster: roster.clone(), threads: self.threads, workspace_of, state })
    }

    /// Whether any bot plays.
    pub fn has_bots(&self) -> bool {
        self.workspace_of.iter().any(Option::is_some)
    }

    /// The players as they are started now.
    pub fn started(&self) -> Result<Arc<Started<C>>, RunError> {
        let mut state = self.state();
        match &state.started {
            Some(started) => Ok(Arc::clone(started)),
            None if state.is_closed => Err(RunError::Interrupted),
            None => self.restart(&mut state, &mut self.threads.clone()),
        }
    }

    /// Says whether the games that these players have just ended were played by their versions.
    /// If not, they must be played again, by the players as they are then started.
    pub fn confirms(&self, used: &Started<C>, players: &[usize]) -> Result<bool, RunError> {
        let ended = Instant::now();
        let mut state = self.state();
        if state.started.as_ref().is_none_or(|started| started.number != used.number) {
            return Ok(false);
        }
        let mut confirms = |player: usize| match self.workspace_of[player] {
            Some(index) => {
                state.workspaces[index].confirms(ended).map_err(failure(&self.plan.players[player]))
            }
            None => Ok(true),
        };
        if players
            .iter()
            .try_fold(true, |all, &player| Ok::<_, RunError>(all && confirms(player)?))?
        {
            return Ok(true);
        }
        // All players are started again, and another may have the file that has changed too.
        let others = (0..self.plan.players.len()).try_for_each(|player| confirms(player).map(drop));
        state.started = None;
        others.map(|()| false)
    }

    /// The version of each bot that plays.
    pub fn versions(&self) -> Vec<Option<Version>> {
        let state = self.state();
        let version = |index: usize| state.workspaces[index].version().clone();
        self.workspace_of.iter().map(|index| index.map(version)).collect()
    }

    /// Whether a file has turned out to be a bot's output since the last call.
    pub fn take_revision(&self) -> bool {
        self.has_bots()
            && self.state().workspaces.iter_mut().fold(false, |any, it| it.take_revision() | any)
    }

    /// Logs what the copy of a bot that does not start lacks.
    pub fn explain_failure(&self, name: &str) {
        let player = self.plan.players.iter().position(|player| player.name == name);
        if let Some(index) = player.and_then(|player| self.workspace_of[player]) {
            self.state().workspaces[index].explain_failure();
        }
    }

    /// Ends the players and removes their copies, although threads that are still in a game may hold them.
    pub fn close(&self) {
        let mut state = self.state();
        state.is_closed = true;
        state.started.take().inspect(|started| C::stop(&started.players));
        state.workspaces.clear();
    }

    fn restart(
        &self,
        state: &mut State<C>,
        threads: &mut Threads,
    ) -> Result<Arc<Started<C>>, RunError> {
        let mut plan = self.plan.clone();
        for (player, index) in plan.players.iter_mut().zip(&self.workspace_of) {
            if let (Source::Bot(bot), Some(index)) = (&mut player.source, index) {
                *bot = state.workspaces[*index].place(bot);
            }
        }
        let players = C::start(&plan, &self.roster, threads).inspect_err(|error| {
            let may_be_cause = |_: &&Workspace| matches!(error, RunError::Refused(_));
            state.workspaces.iter().filter(may_be_cause).for_each(Workspace::explain_failure);
        })?;
        let started = Arc::new(Started { players, number: state.starts });
        state.starts += 1;
        Ok(Arc::clone(state.started.insert(started)))
    }

    fn state(&self) -> MutexGuard<'_, State<C>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<C: Contest> Drop for Started<C> {
    fn drop(&mut self) {
        C::stop(&self.players);
    }
}

fn failure(player: &PlayerSpec) -> impl Fn(VersionError) -> RunError {
    move |cause| match cause {
        VersionError::NothingToKeep(_) => RunError::refused(cause),
        cause => RunError::Version { name: excerpt(&player.name), cause },
    }
}
