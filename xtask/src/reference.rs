//! Checks the scores of long runs against figures that are known independently.

use std::ops::RangeInclusive;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::end_to_end::json;

/// Each entry has the flags of a run, a field of its summary, and the range that the field must be
/// in.
const EXPECTED_RESULTS: [(&str, &str, RangeInclusive<f64>); 7] = [
    // With n free cells the food is on average (n + 1) ÷ 2 moves ahead: 202,724.5 in all. The
    // margin is three standard errors.
    ("-s zigzag --rules classic", "mean", 202_275.0..=203_175.0),
    // The best mean that others have published.
    ("-s cycle --rules classic --games 50", "mean", 0.0..=47_359.0),
    // Independent programs scored 0.09 by going to the nearest food, 0.17 to 0.26 with their own
    // versions of pfs and area, and 0.44 by going to the nearest food after which the tail can
    // still be reached.
    ("-s bfs", "share", 0.075..=0.105),
    ("-s pfs", "share", 0.17..=0.27),
    ("-s area", "share", 0.17..=0.27),
    ("-s multi", "share", 0.44..=1.0),
    ("-s prison", "share", 0.44..=1.0),
];

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    for (flags, field, expected) in EXPECTED_RESULTS {
        let words = flags.split(' ');
        let summary = json(cmd!(shell, "snakelab run --no-save --format json {words...}"))?;
        let value =
            summary["strategies"][0][field].as_f64().context("the summary lacks a figure")?;
        println!("{flags}: {field} {value:.4}");
        ensure!(expected.contains(&value), "that is outside {expected:?}");
    }
    Ok(())
}
