//! Charts as PNG, with a font that is built in.

use std::sync::Arc;

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, fontdb},
};

use super::Chart;
use crate::ReportError;

/// PNG pixels for each SVG pixel, enough to look sharp on a high-density screen.
const SCALE: f32 = 2.5;
/// The built-in font has Latin, Greek, Cyrillic and more, but no East Asian script.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

/// Renders SVG charts as PNG images.
pub(crate) struct Rasteriser(usvg::FontdbResolver);

impl Rasteriser {
    /// Loads the fonts for `charts`. System fonts are loaded only if a label needs them.
    pub fn new(charts: &[Chart]) -> Self {
        let mut fonts = fontdb::Database::new();
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        if charts
            .iter()
            .any(|chart| chart.svg.chars().any(|character| character >= FIRST_EAST_ASIAN))
        {
            fonts.load_system_fonts();
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        Self(usvg::FontdbResolver::new(|| fonts))
    }

    /// The bytes of a chart's PNG file.
    pub fn png(&self, chart: &Chart) -> Result<Vec<u8>, ReportError> {
        let resolvers = usvg::Resolvers { font: &self.0, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&chart.svg, &usvg::Options::default(), &resolvers)
            .map_err(ReportError::drawing)?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * SCALE) as u32);
        let mut pixels =
            Pixmap::new(width, height).ok_or(ReportError::drawing("the chart has no size"))?;
        resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
        pixels.encode_png().map_err(ReportError::drawing)
    }
}
