//! How charts tell players apart: one colour for each, and labels of some length.

use itertools::Itertools;
use plotters::style::RGBColor;
use snakelab_bench::{Contest, Plan, RunGroup};
use snakelab_solo::Summary;

/// Six of Okabe and Ito's colours, and then Paul Tol's muted and light ones. Each set stays apart
/// for colour-blind readers. Charts that tell strategies by colour alone use only the first seven.
const COLOURS: [u32; 20] = [
    0xe69f00, 0x56b4e9, 0x009e73, 0x0072b2, 0xcc79a7, 0xd55e00, 0x999933, 0xaa4499, 0x44aa99,
    0xcc6677, 0x88ccee, 0x117733, 0xddcc77, 0x882255, 0x77aadd, 0xee8866, 0xbbcc33, 0xffaabb,
    0x44bb99, 0xaaaa00,
];

// `templates/page.css` matches these four colours by value, to replace them in dark mode.
pub(super) const PAPER: RGBColor = rgb(0xffffff);
pub(crate) const INK: RGBColor = rgb(0x222222);
pub(super) const FAINT_INK: RGBColor = rgb(0x666666);
pub(super) const GRID: RGBColor = rgb(0xe4e4e4);

/// Each of those, and what the page has in its place.
pub(super) const IN_THE_DARK: [(RGBColor, RGBColor); 4] = [
    (PAPER, rgb(0x17181c)),
    (INK, rgb(0xe6e6e6)),
    (FAINT_INK, rgb(0xa4a4a8)),
    (GRID, rgb(0x34353b)),
];

/// The colour of lines and marks that belong to no single strategy.
pub(crate) const GREY: RGBColor = rgb(0x999999);

/// The colour of marks that belong to a pair. It shows on white and on dark paper.
pub(super) const BLUE: RGBColor = rgb(0x3d8bd9);

pub(super) const fn rgb(colour: u32) -> RGBColor {
    let [_, red, green, blue] = colour.to_be_bytes();
    RGBColor(red, green, blue)
}

pub(crate) struct Palette {
    /// The player that has each entry of [`COLOURS`].
    owners: [Option<String>; COLOURS.len()],
    /// How much longer than in a report a label may be.
    label_room: f64,
}

impl Palette {
    /// How many strategies colour alone can tell apart.
    pub const DISTINCT: usize = 7;

    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::with_wishes(names, |_| None)
    }

    /// Like [`Self::of`], with the colours that the lab has given to the players of these groups.
    pub fn of_saved<'a, C: Contest>(
        groups: &[RunGroup<'_, C>],
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::with_wishes(names, |name| groups.iter().find_map(|group| group.colour_of(name)))
    }

    pub fn of_plan<C: Contest>(plan: &Plan<C>) -> Self {
        Self::with_wishes(plan.names(), |name| {
            plan.players.iter().find(|it| it.name == name)?.colour
        })
    }

    /// Each player gets the colour that it wishes for if that is free, and the others the first free ones.
    fn with_wishes<'a>(
        names: impl IntoIterator<Item = &'a str>,
        wish: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        let mut owners = [const { None }; COLOURS.len()];
        let mut others = Vec::new();
        for name in names.into_iter().unique() {
            match wish(name).and_then(|colour| owners.get_mut(colour)) {
                Some(owner @ None) => *owner = Some(name.to_owned()),
                _ => others.push(name),
            }
        }
        let free = owners.iter_mut().filter(|owner| owner.is_none());
        free.zip(others).for_each(|(owner, name)| *owner = Some(name.to_owned()));
        Self { owners, label_room: 1.0 }
    }

    pub fn with_label_room(self, label_room: f64) -> Self {
        Self { label_room, ..self }
    }

    /// The columns of a label that has `usual` in a report.
    pub fn columns(&self, usual: usize) -> usize {
        (usual as f64 * self.label_room) as usize
    }

    /// With few strategies, colours follow the order of entry. With many, they follow the ranking, so the best get the most distinct colours.
    pub fn order_of(summary: &Summary) -> impl Iterator<Item = &str> {
        let is_few = summary.strategies.len() <= Self::DISTINCT;
        let order = if is_few { summary.strategies.iter().collect() } else { summary.ranking() };
        order.into_iter().map(|standing| standing.name.as_str())
    }

    pub fn colour(&self, name: &str) -> RGBColor {
        let index = self.owners.iter().position(|owner| owner.as_deref() == Some(name));
        index.and_then(|index| COLOURS.get(index)).map_or(GREY, |&colour| rgb(colour))
    }

    /// The colours in the order in which they are assigned.
    pub fn colours() -> impl Iterator<Item = RGBColor> {
        COLOURS.into_iter().map(rgb)
    }

    /// A strategy's colour in CSS notation, `#rrggbb`.
    pub fn hex(&self, name: &str) -> String {
        let RGBColor(red, green, blue) = self.colour(name);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
