//! The means of a bot's own figures.

use std::collections::BTreeMap;

use super::Sample;
use crate::Data;

/// A bot may make up new keys in every game, and a summary has room for this many.
const MAX_KEYS: usize = 256;

/// The values of each key, over the games that have it.
#[derive(Clone, Default)]
pub struct DataTotals(BTreeMap<String, Sample>);

impl DataTotals {
    /// Adds a game's figures.
    pub fn add(&mut self, data: &Data) {
        for (key, &value) in data {
            if self.0.len() < MAX_KEYS || self.0.contains_key(key) {
                self.0.entry(key.clone()).or_default().add(value);
            }
        }
    }

    /// The mean of each key.
    pub fn means(&self) -> Data {
        self.0.iter().map(|(key, values)| (key.clone(), values.mean())).collect()
    }
}
