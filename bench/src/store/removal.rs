//! Deleting runs.

use std::{collections::BTreeSet, fs};

use super::{Lab, LabError, RunId, versions::delete_unused_files};

const TABLES: &str = "board_files boards bot_files chip_profiles game_data game_digests game_notes \
    games progress run_digests run_notes searches versions versus_games";

impl Lab {
    /// Deletes all of these runs or none, with their games and the files that no other run keeps.
    pub fn remove(&self, runs: &[RunId]) -> Result<(), LabError> {
        let runs = BTreeSet::from_iter(runs.iter().copied());
        let _locks = runs.iter().map(|&run| self.lock(run)).collect::<Result<Vec<_>, _>>()?;
        self.write(|database| {
            for run in &runs {
                for table in TABLES.split(' ') {
                    database.execute(&format!("DELETE FROM {table} WHERE run = ?"), [run])?;
                }
                database.execute("DELETE FROM runs WHERE id = ?", [run])?;
            }
            delete_unused_files(database)
        })?;
        runs.iter().for_each(|&run| drop(fs::remove_file(self.lock_file(run))));
        Ok(())
    }

    /// Gives the room of removed runs back, and leaves nothing of them in the database's file.
    pub fn shrink(&self) -> Result<(), LabError> {
        self.read(|database| database.execute_batch("VACUUM"))
    }
}
