//! Charts as PNG and PDF, with a font that is built in.

use std::sync::Arc;

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, Node, fontdb},
};

use super::size::PIXELS_AN_INCH;
use crate::ReportError;

/// PNG pixels for each SVG pixel, enough to look sharp on a high-density screen.
pub(super) const DENSITY: f64 = 2.5;
/// The built-in font has Latin, Greek, Cyrillic and more, but no East Asian script.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

/// Sets the text of SVG charts.
pub(crate) struct Rasteriser(usvg::FontdbResolver);

/// A chart whose text has become outlines.
pub(crate) struct Picture(usvg::Tree);

impl Rasteriser {
    /// Loads the fonts for some charts. System fonts are loaded only if a label needs them.
    pub fn new<'a>(svgs: impl IntoIterator<Item = &'a str>) -> Self {
        let mut fonts = fontdb::Database::new();
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        if svgs.into_iter().flat_map(str::chars).any(|character| character >= FIRST_EAST_ASIAN) {
            fonts.load_system_fonts();
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        Self(usvg::FontdbResolver::new(|| fonts))
    }

    pub fn picture(&self, svg: &str) -> Result<Picture, ReportError> {
        let resolvers = usvg::Resolvers { font: &self.0, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers);
        tree.map(Picture).map_err(ReportError::drawing)
    }

    /// The bytes of a chart's PNG file in a report.
    pub fn png(&self, svg: &str) -> Result<Vec<u8>, ReportError> {
        let picture = self.picture(svg)?;
        let sides = picture.sides().map(|side| (side * DENSITY) as u32);
        picture.pixels(sides, [DENSITY; 2])?.encode_png().map_err(ReportError::drawing)
    }
}

impl Picture {
    /// Refuses text that no font has, which would be drawn as boxes.
    pub fn check_fonts(&self) -> Result<(), ReportError> {
        missing_glyph(self.0.root()).map_or(Ok(()), |text| {
            Err(ReportError::Drawing(format!(
                "no font here has `{text}`. Install one that does, such as Noto Sans CJK, or write SVG"
            )))
        })
    }

    /// A PNG that knows its size on paper.
    pub fn png(&self, density: f64) -> Result<Vec<u8>, ReportError> {
        const INCHES_A_METRE: f64 = 1000.0 / 25.4;
        let sides @ [width, height] = self.sides().map(|side| (side * density).round() as u32);
        let scales = [0, 1].map(|it| f64::from(sides[it]) / self.sides()[it]);
        let pixels = self.pixels(sides, scales)?;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let dots = (density * PIXELS_AN_INCH * INCHES_A_METRE).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: dots, yppu: dots, unit }));
        (encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(&pixels.take_demultiplied()))
            .map_err(ReportError::drawing)?;
        Ok(file)
    }

    /// svg2pdf reads SVG with a version of usvg of its own, which is given the outlines and so needs no fonts.
    pub fn pdf(&self) -> Result<Vec<u8>, ReportError> {
        let outlines = self.0.to_string(&usvg::WriteOptions::default());
        let tree = svg2pdf::usvg::Tree::from_str(&outlines, &Default::default());
        let page = svg2pdf::PageOptions { dpi: PIXELS_AN_INCH as f32 };
        let pdf = svg2pdf::to_pdf(&tree.map_err(ReportError::drawing)?, Default::default(), page);
        pdf.map_err(ReportError::drawing)
    }

    fn sides(&self) -> [f64; 2] {
        [self.0.size().width(), self.0.size().height()].map(f64::from)
    }

    fn pixels(&self, [width, height]: [u32; 2], [x, y]: [f64; 2]) -> Result<Pixmap, ReportError> {
        let mut pixels =
            Pixmap::new(width, height).ok_or(ReportError::drawing("the chart has no size"))?;
        resvg::render(&self.0, Transform::from_scale(x as f32, y as f32), &mut pixels.as_mut());
        Ok(pixels)
    }
}

fn missing_glyph(group: &usvg::Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        Node::Group(group) => missing_glyph(group),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.find(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.as_str())
        }
        _ => None,
    })
}
