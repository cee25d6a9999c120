//! Charts of why a player leads: the parts of its lead, the course of its games and their endings.

use plotters::style::RGBColor;
use snakelab_simulator::Course;
use snakelab_solo::{Causes, Curves, Phase, Split};

use super::{
    Axis, Chart, Charts, Figure, MAX_ROWS, Plot, Series,
    palette::rgb,
    rows::{self, Block, Row},
};
use crate::{
    endings::{self, occurring_labels, occurring_phases, title},
    format,
};

const TIME_AXIS: &str = "moves ÷ open cells";
/// A curve of a player, and what its values are multiplied by.
type Curve = (fn(&Curves) -> &[(f64, f64)], f64);

impl Charts<'_> {
    /// Each lead as a stack of its parts. A part that counts against the leader lies left of zero.
    pub fn splits(&self, splits: &[([&str; 2], Split)], sample_note: &str) -> Option<Chart> {
        let labels = self.labels(18);
        let rows = splits.iter().map(|(names, split)| {
            let mut ends = [0.0; 2];
            let parts = split.parts.iter().filter(|(_, part)| part.mean != 0.0);
            let blocks = parts.map(|&(phase, part)| {
                let end = &mut ends[usize::from(part.mean < 0.0)];
                *end += part.mean;
                Block { from: *end - part.mean, to: *end, count: None, colour: phase_colour(phase) }
            });
            let label = names.map(|it| labels.of(it)).join(format::over(split.lead.mean));
            Row::new(label, format::signed(self.summary.metric, split.lead.mean), blocks.collect())
        });
        let note =
            format!("The parts sum to the lead; those left of zero count against it.{sample_note}");
        let phases = occurring_phases(splits);
        let legend = phases.iter().map(|&it| (endings::phase(it).to_owned(), phase_colour(it)));
        let figure = Figure::new("why", "When each lead was gained", &note).with_legend(legend);
        (!phases.is_empty()).then(|| rows::draw(figure, &self.lead_axis(), rows))
    }

    pub fn eaten(&self, players: &[(&str, Curves)], sample_note: &str) -> Option<Chart> {
        let note =
            format!("The mean of all games; one that has ended keeps its total.{sample_note}");
        let figure = self.figure_of_lines("eaten", "Foods eaten as the game goes on", &note);
        self.curves(figure, "foods eaten (more is better)", players, (|it| &it.eaten, 1.0))
    }

    pub fn pace(&self, players: &[(&str, Curves)], sample_note: &str) -> Option<Chart> {
        let note = format!("In the games that are neither over nor stalled.{sample_note}");
        let figure = self.figure_of_lines("pace", "Moves for each food", &note);
        self.curves(figure, "moves (fewer is better)", players, (|it| &it.moves_per_food, 1.0))
    }

    pub fn survival(&self, players: &[(&str, Curves)], sample_note: &str) -> Option<Chart> {
        let note = format!(
            "Games that are not yet lost. One that ends stalled or starved is lost from the start of its last stall. A last raid is no loss.{sample_note}"
        );
        let figure = self.figure_of_lines("survival", "How long the snakes keep going", &note);
        self.curves(figure, "% of games (more is better)", players, (|it| &it.healthy, 100.0))
    }

    fn curves(
        &self,
        figure: Figure,
        axis: &str,
        players: &[(&str, Curves)],
        (curve, scale): Curve,
    ) -> Option<Chart> {
        let lines = players.iter().rev().map(|(name, curves)| {
            let points = curve(curves).iter().map(|&(time, value)| (time, scale * value));
            Series::Line(self.palette.colour(name), points.collect())
        });
        let is_visible =
            |points: &[(f64, f64)]| points.len() > 1 && points.iter().any(|it| it.1 > 0.0);
        let [x, y] = [TIME_AXIS, axis].map(Axis::from_zero);
        let has_moves = self.summary.strategies.iter().any(|standing| standing.moves > 0);
        (has_moves && players.iter().any(|(_, curves)| is_visible(curve(curves))))
            .then(|| Plot { figure, x, y, series: lines.collect() }.draw())
    }

    pub fn endings(&self, players: &[(&str, Causes)], sample_note: &str) -> Chart {
        let labels = occurring_labels(players);
        let names = self.labels(24);
        let players = players.iter().map(|(name, causes)| {
            let share = |label: &&str| causes.count(label) as f64 / causes.games as f64;
            (names.of(name), labels.iter().map(share).collect())
        });
        let legend = labels.iter().map(|it| (title(it).to_owned(), ending_colour(it))).collect();
        let note = format!("Each row names its commonest ending.{sample_note}");
        let figure = self.figure("endings", "How the games ended", &note, MAX_ROWS);
        rows::endings(figure, "% of games", legend, players)
    }
}

/// No strategy has one of these colours, and they differ in lightness.
fn ending_colour(label: &str) -> RGBColor {
    rgb(match label {
        "finished" => 0xbbccee,
        Course::LAST_RAID => 0xa5c878,
        "stalled" => 0xddaa33,
        "starved" => 0xcc8855,
        "trapped" => 0xbb5566,
        "blunder" => 0x6a6a8c,
        "timeout" => 0x997700,
        "crash" => 0x2a8a8a,
        _ => 0x8c6bb1,
    })
}

/// A phase has the colour of the ending that it belongs to.
fn phase_colour(phase: Phase) -> RGBColor {
    ending_colour(match phase {
        Phase::Stalled => "stalled",
        Phase::Starved => "starved",
        Phase::Trapped => "trapped",
        Phase::Blundered => "blunder",
        Phase::Raided => Course::LAST_RAID,
        Phase::Failed => "crash",
        _ => "finished",
    })
}
