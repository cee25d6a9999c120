//! The numbers of a chart, as CSV.

use plotters::style::RGBColor;
use serde_json::{Map, Value, json};
use snakelab_bench::{
    Interval,
    export::{Format, Items},
};

use super::figure::Legend;

/// The columns for bars, for the bins of a histogram, for dots and lines, and for the dots of seeds.
const COLUMNS: [&[&str]; 4] = [
    &["name", "part", "value", "low", "high"],
    &["name", "from", "to", "count"],
    &["name", "x", "y", "low", "high"],
    &["seed", "x", "y"],
];

/// Rows of one of those kinds.
#[derive(Default)]
pub(super) struct Numbers {
    columns: &'static [&'static str],
    rows: Vec<Value>,
}

impl Numbers {
    pub fn add_bar(&mut self, name: &str, part: &str, value: f64, interval: Option<Interval>) {
        let [low, high] = ends(interval);
        self.add(0, [json!(name), json!(part), json!(value), low, high]);
    }

    pub fn add_bin(&mut self, name: &str, (one, other, count): (f64, f64, f64)) {
        self.add(
            1,
            [json!(name), json!(one.min(other)), json!(one.max(other)), json!(count as u64)],
        );
    }

    pub fn add_point(&mut self, name: &str, x: Value, y: f64, interval: Option<Interval>) {
        let [low, high] = ends(interval);
        self.add(2, [json!(name), x, json!(y), low, high]);
    }

    pub fn add_seed(&mut self, seed: u64, (x, y): (f64, f64)) {
        self.add(3, [json!(seed), json!(x), json!(y)]);
    }

    fn add(&mut self, kind: usize, cells: impl IntoIterator<Item = Value>) {
        self.columns = COLUMNS[kind];
        let fields = self.columns.iter().map(|&column| column.to_owned()).zip(cells);
        self.rows.push(Map::from_iter(fields).into());
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut items = Items::new(Vec::new(), Format::Csv);
        items.columns.extend(self.columns.iter().map(|&column| column.to_owned()));
        let written = self.rows.iter().try_for_each(|row| items.write(row));
        written.and_then(|()| items.finish()).expect("CSV is written to memory, which cannot fail")
    }
}

fn ends(interval: Option<Interval>) -> [Value; 2] {
    interval.map_or_else(Default::default, |Interval(a, b)| [json!(a.min(b)), json!(a.max(b))])
}

/// What the legend calls a colour, or nothing.
pub(super) fn name_of(colour: RGBColor, legend: &Legend) -> &str {
    legend.iter().find(|(_, its)| *its == colour).map_or("", |(name, _)| name)
}
