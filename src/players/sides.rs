//! Finds the players that were asked for, and the boards and seeds that saved ones bring.

use std::path::Path;

use snakelab_bench::{Seeds, Side};
use snakelab_simulator::{
    Arena, Catalog, Entrant, EntrantError,
    names::{excerpt, printable},
};

use super::{Players, Request};
use crate::{
    exit::usage,
    options::{BoardOptions, LabOptions, SeedOptions},
    selection::Selection,
};

impl Players {
    /// Every player. A bot's label may be given as a player, to say where in the order that bot is.
    pub fn sides<'a>(
        &self,
        lab: &'a LabOptions,
        catalog: &Catalog,
    ) -> anyhow::Result<Vec<Side<'a>>> {
        let texts = self.requests.iter().filter(|it| !matches!(it, Request::Strategy(_)));
        self.bots.check_params(&Vec::from_iter(texts.map(Request::text)))?;
        let mut sides = Vec::new();
        for request in &self.requests {
            let bot_called = |text: &str| self.requests.iter().find(|it| has_label(it, text));
            let is_its_label =
                |other: &Request| matches!(other, Request::Plain(text) if has_label(request, text));
            match request {
                _ if self.requests.iter().any(is_its_label) => {}
                Request::Plain(text) => {
                    sides.extend(self.find(bot_called(text).unwrap_or(request), lab, catalog)?);
                }
                flagged => sides.extend(self.find(flagged, lab, catalog)?),
            }
            if sides.len() > Entrant::MAX {
                return Err(EntrantError::TooMany.into());
            }
        }
        self.bots.assign_logs(live(&mut sides))?;
        Ok(sides)
    }

    /// The players of one request. A strategy's name comes before a run's label.
    fn find<'a>(
        &self,
        request: &Request,
        lab: &'a LabOptions,
        catalog: &Catalog,
    ) -> anyhow::Result<Vec<Side<'a>>> {
        let text = request.text();
        let name = text.split(':').next().unwrap_or(text).trim();
        let is_strategy =
            catalog.listings().iter().any(|it| it.about.name.eq_ignore_ascii_case(name));
        let is_file = text.contains('/') && Path::new(text).is_file();
        let is_command = match request {
            Request::Bot(_) => return self.find_bots(text),
            Request::Supplied(entrant) => return Ok(vec![Side::Live(Entrant::clone(entrant))]),
            Request::Strategy(_) => false,
            Request::Plain(_) => name.contains([' ', '=']) || is_file,
        };
        let may_be_saved = text.contains('/') || !is_strategy && !is_command;
        let lab = if may_be_saved { lab.if_there_is_one()? } else { None };
        let saved = lab.map_or(Ok(None), |lab| Selection::find(lab, text));
        if is_command && is_file {
            if let Ok(Some(_)) = saved {
                return Err(usage(format!(
                    "`{0}` is both a file and a saved player; write `--bot {0}` to run the file, or \
                     `-s {0}` for the saved games",
                    printable(text)
                )));
            }
        } else if let Some((lab, selection)) = lab.zip(saved?) {
            let entry = selection.only_entry()?;
            return Ok(vec![Side::Saved { lab, run: Box::new(selection.run), entry }]);
        }
        if is_command {
            return self.find_bots(text);
        }
        if let Some((run, _)) = name.rsplit_once('/') {
            let cause = lab.and_then(|lab| lab.find(run).err()).map(|error| format!(": {error}"));
            return Err(usage(format!(
                "`{}` names neither a saved run nor a bot's file{}",
                excerpt(text),
                cause.unwrap_or_default()
            )));
        }
        match catalog.enter(&[text]) {
            Ok(entrants) => Ok(entrants.into_iter().map(unnumbered).map(Side::Live).collect()),
            Err(error) if !is_strategy => {
                Err(usage(format!("{error}. The games of a saved run are named RUN/NAME")))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn find_bots(&self, text: &str) -> anyhow::Result<Vec<Side<'static>>> {
        Ok(self.bots.enter(text)?.into_iter().map(Side::Live).collect())
    }
}

fn has_label(request: &Request, label: &str) -> bool {
    matches!(request, Request::Bot(text) if Entrant::parse_bot(text).is_ok_and(|it| it.0 == label))
}

/// Names are made unique over all players, and not within one request.
fn unnumbered(entrant: Entrant) -> Entrant {
    let name = entrant.name().split('#').next().unwrap_or_default().to_owned();
    entrant.named(&name)
}

fn live<'a>(sides: &'a mut [Side<'_>]) -> impl Iterator<Item = &'a mut Entrant> {
    sides.iter_mut().filter_map(|side| match side {
        Side::Live(entrant) => Some(entrant),
        _ => None,
    })
}

/// The name of each player. One that repeats gets `#2`.
pub fn names(sides: &[Side<'_>]) -> Result<Vec<String>, EntrantError> {
    let mut names: Vec<String> = sides.iter().map(Side::name).collect();
    Entrant::make_names_unique(names.iter_mut()).map(|()| names)
}

/// The boards that the players meet on. A saved player brings its own, and then there are also the
/// seeds that every saved player has played.
pub fn arena(sides: &[Side<'_>], boards: &BoardOptions) -> anyhow::Result<(Arena, Option<Seeds>)> {
    let mut chosen: Option<(Arena, Seeds)> = None;
    for side in sides {
        let Side::Saved { lab, run, entry } = side else { continue };
        let played = lab.seeds_played(run, *entry)?;
        boards.check_against(&run.plan.arena)?;
        let seeds = match &chosen {
            Some((arena, seeds)) => {
                side.check(arena)?;
                played.and_then(|played| played.shared_with(seeds))
            }
            None => played,
        };
        let seeds = seeds
            .ok_or_else(|| usage(format!("run {} has played no seed that can be used", run.id)))?;
        chosen = Some((run.plan.arena.clone(), seeds));
    }
    match chosen {
        Some((arena, seeds)) => Ok((arena, Some(seeds))),
        None => Ok((boards.arena()?, None)),
    }
}

/// The boards and seeds of a run or a comparison.
pub fn arena_and_seeds(
    sides: &[Side<'_>],
    boards: &BoardOptions,
    seed_options: &SeedOptions,
    default_games: u64,
) -> anyhow::Result<(Arena, Seeds)> {
    let (arena, played) = arena(sides, boards)?;
    let Some(played) = played else {
        return seed_options.seeds(&arena, default_games).map(|seeds| (arena, seeds));
    };
    let seeds = seed_options.among(&played);
    let seeds = seeds.ok_or_else(|| {
        usage(format!(
            "the saved run has played none of these seeds, only {}. For others, enter the bot or \
             strategy itself in place of its saved games",
            excerpt(&played.to_string())
        ))
    })?;
    if let Some(asked) = seed_options.count().filter(|&asked| asked > seeds.count()) {
        log::warn!(
            "only {} of the {asked} seeds have saved games, so only those count",
            seeds.count()
        );
    }
    Ok((arena, seeds))
}
