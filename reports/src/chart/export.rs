//! One chart as a file of its own, for a paper, a slide or a post.

use std::{ffi::OsStr, path::Path};

use plotters::style::RGBColor;

use super::{
    Chart, Figure, Rasteriser, Size, figure::WIDTH, palette::IN_THE_DARK, raster::DENSITY,
};
use crate::{
    ReportError,
    format::shortened,
    own_files::{write_csv, write_signed},
    signature::{MARKUP, PDF, PNG},
};

/// A large figure is scaled up only until it is this many of a report's pixels high.
const ROOMY_HEIGHT: f64 = 400.0;
/// At this scale the smallest text has five and a half points.
const LEAST_LEGIBLE_SCALE: f64 = 0.6;

/// What a chart is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "these are the files' extensions")]
pub enum FileKind {
    Svg,
    Png,
    Pdf,
    /// The numbers that are drawn.
    Csv,
}

impl FileKind {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, ReportError> {
        match path.extension().and_then(OsStr::to_str).map(str::to_lowercase).as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("pdf") => Ok(Self::Pdf),
            Some("csv") => Ok(Self::Csv),
            _ => Err(ReportError::Refused(format!(
                "{} must end in .svg, .png, .pdf or .csv",
                path.display()
            ))),
        }
    }

    /// Writes what [`Chart::export`] has made. It replaces only a file that is as snakelab wrote it.
    pub fn write(self, path: &Path, content: &[u8]) -> Result<(), ReportError> {
        match self {
            Self::Svg => write_signed(path, content, &MARKUP),
            Self::Png => write_signed(path, content, &PNG),
            Self::Pdf => write_signed(path, content, &PDF),
            Self::Csv => write_csv(path, content),
        }
    }
}

/// How a chart differs from the report's.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Its title. An empty one is left out.
    pub title: Option<String>,
    /// The text below the title. An empty one is left out.
    pub subtitle: Option<String>,
    /// Its size.
    pub size: Option<Size>,
    /// Whether it is light on dark.
    pub is_dark: bool,
}

impl Style {
    /// How much longer than in a report the labels of a file may be.
    pub(crate) fn label_room(&self, kind: FileKind) -> f64 {
        const WHOLE_NAMES: f64 = 1e6;
        match self.size {
            _ if kind == FileKind::Csv => WHOLE_NAMES,
            Some(size) => size.sides[0] / largest_scale(size) / f64::from(WIDTH),
            None => 1.0,
        }
    }
}

impl Chart {
    /// The content of its file.
    pub fn export(&self, style: &Style, kind: FileKind) -> Result<Vec<u8>, ReportError> {
        if kind == FileKind::Csv {
            return Ok(self.body.numbers(&self.figure.legend).csv());
        }
        let svg = self.styled(style);
        if kind == FileKind::Svg {
            return Ok(MARKUP.sign(svg.as_bytes()));
        }
        let picture = Rasteriser::new([&svg[..]]).picture(&svg)?;
        picture.check_fonts()?;
        if kind == FileKind::Pdf {
            return Ok(PDF.sign(&picture.pdf()?));
        }
        let density = style.size.map_or(DENSITY, |size| size.density);
        Ok(PNG.sign(&picture.png(density)?))
    }

    fn styled(&self, style: &Style) -> String {
        let mut figure = self.figure.clone();
        for (part, given) in
            [(&mut figure.title, &style.title), (&mut figure.note, &style.subtitle)]
        {
            given.iter().for_each(|text| *part = shortened(text, usize::MAX));
        }
        let mut svg = match style.size {
            Some(size) => self.fitted(&figure, size),
            None => figure.svg(&*self.body, (WIDTH, figure.height_with(WIDTH, self.body.height()))),
        };
        // Quotes in text are escaped, so these are attributes.
        let quoted = |RGBColor(red, green, blue)| format!("\"#{red:02X}{green:02X}{blue:02X}\"");
        for (light, dark) in IN_THE_DARK.into_iter().filter(|_| style.is_dark) {
            svg = svg.replace(&quoted(light), &quoted(dark));
        }
        svg
    }

    /// Lays the chart out in the proportions of `size`, with the largest text for which there is room.
    fn fitted(&self, figure: &Figure, size: Size) -> String {
        let canvas = |scale: f64| size.sides.map(|side| (side / scale).round() as i32);
        let mut scale = largest_scale(size);
        while let [width, height] = canvas(scale)
            && height < figure.height_with(width, self.body.least_height())
        {
            scale *= 0.99;
        }
        if scale < LEAST_LEGIBLE_SCALE {
            let side = if scale < largest_scale(size) { "higher" } else { "wider" };
            log::warn!("at this size the text is under 6 points in print; make the figure {side}");
        }
        let ([width, height], [shown_width, shown_height]) =
            (canvas(scale), size.sides.map(|side| side as f32));
        figure.svg(&*self.body, (width, height)).replacen(
            &format!(r#"width="{width}" height="{height}""#),
            &format!(r#"width="{shown_width}" height="{shown_height}" preserveAspectRatio="none""#),
            1,
        )
    }
}

/// The scale of a chart that needs little height. It is never narrower than in a report.
fn largest_scale(Size { sides: [width, height], .. }: Size) -> f64 {
    (width / f64::from(WIDTH)).min((height / ROOMY_HEIGHT).max(1.0))
}
