//! Gives each player a colour for all its reports.

use super::{Lab, LabError};
use crate::{PlayerSpec, Source};

/// The colours that readers can tell apart. A run with more players is coloured by its ranking.
pub(super) const COLOURS: usize = 7;

/// The name and the colour of each player of the latest runs, from the latest, and whether it is built in.
const RECENT: &str = "SELECT coalesce(value ->> 'own_name', value ->> 'name'), value ->> 'colour',
        coalesce(value ->> 'command', value ->> 'url', value ->> 'custom') IS NULL
    FROM (SELECT id AS run, entries FROM runs WHERE json_valid(entries) ORDER BY id DESC LIMIT 100), json_each(entries)
    WHERE type = 'object' ORDER BY run DESC, key DESC";

impl Lab {
    /// A saved player keeps its colour, and a built-in one has that of its last run if that is free.
    /// Each other one gets the free colour that has gone unused for the longest.
    pub(super) fn assign_colours(&self, players: &mut [PlayerSpec]) -> Result<(), LabError> {
        if players.len() > COLOURS {
            return Ok(());
        }
        // A player without a colour, or of a damaged run, gives an error and is passed over.
        let recent: Vec<(String, u32, bool)> = self.read(|database| {
            Ok(database.prepare(RECENT)?.query_map([], |row| row.try_into())?.flatten().collect())
        })?;
        let is_free =
            |players: &[PlayerSpec], colour| players.iter().all(|it| it.colour != Some(colour));
        for index in 0..players.len() {
            let PlayerSpec { name, source: Source::Builtin, colour: None, .. } = &players[index]
            else {
                continue;
            };
            let last = recent.iter().find(|(known, _, is_builtin)| known == name && *is_builtin);
            players[index].colour = last.map(|it| it.1 as usize).filter(|&it| is_free(players, it));
        }
        let age = |&colour: &usize| recent.iter().take_while(|it| it.1 as usize != colour).count();
        for index in 0..players.len() {
            let free = (0..COLOURS).rev().filter(|&colour| is_free(players, colour));
            players[index].colour = players[index].colour.or(free.max_by_key(age));
        }
        Ok(())
    }
}
