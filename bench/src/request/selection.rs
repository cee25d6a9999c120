//! The saved players that `RUN` and `RUN/NAME` name.

use snakelab_common::names::excerpt;

use crate::{Contest, Lab, LabError, RunError, RunGroup, RunId, SavedRun};

/// A run, and all of its players or some.
#[derive(Clone)]
pub struct Selection<C> {
    /// The run.
    pub run: SavedRun<C>,
    /// The indices of the players.
    pub players: Vec<usize>,
}

impl Lab {
    /// Each way to read `text` as a run that exists, with or without `/NAME`. A label or a name may
    /// hold a slash of its own.
    pub fn readings<'a>(&self, text: &'a str) -> Result<Vec<(RunId, Option<&'a str>)>, LabError> {
        let slashes = text.rmatch_indices('/').map(|(it, _)| (&text[..it], Some(&text[it + 1..])));
        let mut readings = Vec::new();
        for (run, name) in [(text, None)].into_iter().chain(slashes) {
            match self.find_id(run).and_then(|id| self.kind(id).map(|_| id)) {
                Err(LabError::NoSuchRun { .. }) => {}
                id => readings.push((id?, name)),
            }
        }
        Ok(readings)
    }

    /// The [`Contest::KIND`] of the run that `RUN` or `RUN/NAME` names.
    pub fn kind_of(&self, text: &str) -> Result<String, LabError> {
        self.kind(self.readings(text)?.first().map_or_else(|| self.find_id(text), |it| Ok(it.0))?)
    }
}

impl<C: Contest> Selection<C> {
    /// What `text` names, if the lab has such a run.
    pub fn find(lab: &Lab, text: &str) -> Result<Option<Self>, RunError> {
        let mut no_such_player = None;
        for (id, name) in lab.readings(text)? {
            let run = lab.run::<C>(id)?;
            match name.map(|name| run.player_called(name)).transpose() {
                Ok(Some(player)) => return Ok(Some(Self { run, players: vec![player] })),
                Ok(None) => return Ok(Some(Self::whole(run))),
                Err(error) => no_such_player = no_such_player.or(Some(error)),
            }
        }
        no_such_player.map_or(Ok(None), Err)
    }

    /// What each of `texts` names, with each run once. With none it is the latest run.
    pub fn all(lab: &Lab, texts: &[String]) -> Result<Vec<Self>, RunError> {
        let mut all: Vec<Self> = Vec::new();
        for text in texts.iter().map(String::as_str).chain(texts.is_empty().then_some("latest")) {
            let selection = match Self::find(lab, text)? {
                Some(selection) => selection,
                None => Self::whole(lab.find(text)?),
            };
            if let Some(known) = all.iter_mut().find(|known| known.run.id == selection.run.id) {
                known.players.extend(selection.players);
                known.players.sort_unstable();
                known.players.dedup();
            } else {
                all.push(selection);
            }
        }
        Ok(all)
    }

    /// Lets only about the first `games` games of each run be read. All end at the same seed, so that
    /// runs which share seeds still do.
    pub fn shorten(selections: &mut [Self], games: u64) {
        let last_seed = |run: &SavedRun<C>| run.plan.key_after(games.min(run.plan.games()) - 1);
        let horizon = selections.iter().filter_map(|it| Some(last_seed(&it.run)?.0)).max();
        for Self { run, .. } in selections {
            run.horizon =
                horizon.filter(|&it| run.plan.games_before((it.saturating_add(1), 0)) < run.played);
        }
    }

    /// All players of a run.
    pub fn whole(run: SavedRun<C>) -> Self {
        Self { players: (0..run.plan.players.len()).collect(), run }
    }

    /// Its one player apart from any opponents and saved players, or an error that lists the several.
    pub fn only_player(&self) -> Result<usize, RunError> {
        let contenders = self.run.plan.contenders();
        if self.players.len() == 1 || contenders == 1 {
            return Ok(self.players[0]);
        }
        let new =
            Vec::from_iter((0..contenders).filter(|&it| !self.run.plan.players[it].is_saved()));
        if let [only] = new[..] {
            return Ok(only);
        }
        let names = Vec::from_iter((0..contenders).map(|it| self.run.saved_player(it).name));
        let (id, names) = (self.run.id, names.join(", "));
        Err(RunError::refused(format!("run {id} has several players; name one of {names}")))
    }
}

impl<C: Contest> SavedRun<C> {
    /// The index of the player with this name. A saved one needs no `RUN/` if no other has its name.
    pub fn player_called(&self, name: &str) -> Result<usize, RunError> {
        let names = self.plan.names();
        let mut saved = (0..names.len()).filter(|&it| self.plan.players[it].own_name() == name);
        let only = saved.next().filter(|_| saved.next().is_none());
        names.iter().position(|&it| it == name).or(only).ok_or_else(|| {
            let (name, names) = (excerpt(name), names.join(", "));
            RunError::refused(format!("run {} has no `{name}`; it has {names}", self.id))
        })
    }
}

/// The names that one of the groups has for two players, which may be given as `RUN` or `RUN/NAME`.
/// Two entries that turn out to be one player give none.
pub fn pair_in<'a, C: Contest>(
    groups: &'a [RunGroup<'_, C>],
    texts: [&'a str; 2],
) -> Result<Option<[&'a str; 2]>, RunError> {
    let [a, b] = [name_in(groups, texts[0])?, name_in(groups, texts[1])?];
    if a == b && texts[0] != texts[1] {
        return Ok(None);
    }
    if a != b && groups.iter().any(|group| group.player(a).and(group.player(b)).is_some()) {
        return Ok(Some([a, b]));
    }
    let names = Vec::from_iter(groups.iter().flat_map(RunGroup::names)).join(", ");
    let (a, b) = (excerpt(a), excerpt(b));
    Err(RunError::refused(format!("`{a}` and `{b}` are no pair here; choose two of {names}")))
}

fn name_in<'a, C: Contest>(
    groups: &'a [RunGroup<'_, C>],
    text: &'a str,
) -> Result<&'a str, RunError> {
    if groups.iter().any(|group| group.player(text).is_some()) {
        return Ok(text);
    }
    let mut repeated = groups.iter().flat_map(RunGroup::repeated_players);
    if let Some((name, _)) = repeated.find(|(_, others)| others.contains(&text)) {
        return Ok(name);
    }
    let Some(selection) = Selection::<C>::find(groups[0].lab, text)? else { return Ok(text) };
    let player = selection.only_player()?;
    Ok(groups.iter().find_map(|group| group.name_of(selection.run.id, player)).unwrap_or(text))
}
