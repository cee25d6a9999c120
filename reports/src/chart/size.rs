//! The size of a figure, as users type it.

use std::{ops::RangeInclusive, str::FromStr};

/// SVG and PDF have this many pixels to the inch.
pub(super) const PIXELS_AN_INCH: f64 = 96.0;
/// A PNG whose size is a length is drawn for print.
const PRINT_DOTS_AN_INCH: f64 = 300.0;
const UNITS: [(&str, f64); 4] = [("mm", 25.4), ("cm", 2.54), ("in", 1.0), ("pt", 72.0)];
const DOTS: RangeInclusive<f64> = 100.0..=8000.0;

/// A width and a height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    /// In pixels.
    pub(super) sides: [f64; 2],
    /// The dots of a PNG for each pixel.
    pub(super) density: f64,
}

impl FromStr for Size {
    type Err = String;

    /// Reads `1920x1080` in pixels, or `85x65mm` with a unit after the last side or after both.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace("px", "");
        let unit = UNITS.into_iter().find(|(name, _)| text.trim_end().ends_with(name));
        let (name, pixels, density) = unit.map_or(("", 1.0, 1.0), |(name, an_inch)| {
            (name, PIXELS_AN_INCH / an_inch, PRINT_DOTS_AN_INCH / PIXELS_AN_INCH)
        });
        let side = |text: &str| {
            let number = text.trim().trim_end_matches(name).trim().parse::<f64>().ok()?;
            Some(number * pixels)
        };
        let sides = text.split_once(['x', '×']).and_then(|(a, b)| Some([side(a)?, side(b)?]));
        let sides = sides.ok_or(
            "a size is WIDTHxHEIGHT in pixels, as in 1920x1080, or in mm, cm, in or pt, as in 85x65mm",
        )?;
        if sides.iter().all(|side| *side >= *DOTS.start() && side * density <= *DOTS.end()) {
            return Ok(Self { sides, density });
        }
        let [least, most] = [DOTS.start() / pixels, DOTS.end() / pixels / density];
        let name = if name.is_empty() { "pixels" } else { name };
        Err(format!("each side must be from {least:.1} to {most:.1} {name}").replace(".0 ", " "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_has_one_unit_however_it_is_typed() {
        let sides = |text: &str| text.parse::<Size>().map(|size| size.sides.map(f64::round));
        for text in ["384x192", "384 X 192 px", "4x2in", "4in × 2in", "288x144pt", "101.6x50.8mm"]
        {
            assert_eq!(sides(text), Ok([384.0, 192.0]), "{text}");
        }
        for text in ["384", "4inx5cm", "3,5x2in", "x", "384x192x3", "nanx300", "0x0", "9000x300"] {
            assert!(sides(text).is_err(), "{text}");
        }
    }
}
