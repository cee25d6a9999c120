//! A position as lines of text that fit a terminal.

use std::ops::Range;

use console::{Color, Style, style};
use snakelab_reports::{Content, SEAT_COLOURS, Scene};
use snakelab_simulator::{
    Marks,
    strategies::grid::{Bitboard, Cell, Direction, Large},
};

/// The columns and rows that the frame around a board takes.
const FRAME: u16 = 2;
const MARK_COLOUR: Color = Color::Color256(165);
const PATH_COLOUR: Color = Color::Color256(141);
/// The corners and lines of a body. Seats take turns with these, so that they differ without colours.
const STROKES: [[char; 6]; 3] = [
    ['┏', '┓', '┛', '┗', '┃', '━'],
    ['╔', '╗', '╝', '╚', '║', '═'],
    ['╭', '╮', '╯', '╰', '│', '─'],
];

/// The cells that notes mark, and those on their paths.
struct Marked {
    cells: Bitboard<Large>,
    paths: Bitboard<Large>,
}

/// The board in its frame, within `columns` and `rows`. A cell takes two columns where there is room,
/// and otherwise, given colours, half a character. Of a board that is still too large, the part
/// around its focus is shown.
pub fn picture(scene: &Scene, marks: &Marks, columns: u16, rows: u16) -> Vec<String> {
    let marked = &Marked {
        cells: marks.cells.iter().copied().collect(),
        paths: marks.paths.iter().flatten().copied().collect(),
    };
    let [columns, rows] = [columns, rows].map(|room| room.saturating_sub(FRAME).max(2));
    let size = scene.size;
    let has_room = 2 * u16::from(size.width) <= columns && u16::from(size.height) <= rows;
    let is_compact = !has_room && console::colors_enabled();
    let (across, down) =
        if is_compact { (columns, rows.saturating_mul(2)) } else { (columns / 2, rows) };
    let xs = window(scene.focus.x(), size.width, across);
    let ys = window(scene.focus.y(), size.height, down);
    let (text, rows_in_line): (fn(&Scene, &Marked, Cell) -> String, _) =
        if is_compact { (half_blocks, 2) } else { (two_columns, 1) };
    let line = |y| String::from_iter(xs.clone().map(|x| text(scene, marked, Cell::new(x, y))));
    let lines = ys.clone().step_by(rows_in_line).map(line);

    // A dotted side says that the board goes on there.
    let width = xs.len() * if is_compact { 1 } else { 2 };
    let [top, bottom] = [ys.start == 0, ys.end == size.height]
        .map(|is_edge| if is_edge { "─" } else { "┄" }.repeat(width));
    let [left, right] =
        [xs.start == 0, xs.end == size.width].map(|is_edge| if is_edge { '│' } else { '┆' });
    let framed = lines.map(|line| format!("{left}{line}{right}"));
    [format!("┌{top}┐")].into_iter().chain(framed).chain([format!("└{bottom}┘")]).collect()
}

/// At most `room` of the coordinates below `side`, around `centre`.
fn window(centre: u8, side: u8, room: u16) -> Range<u8> {
    let shown = room.min(side.into()) as u8;
    let start = centre.saturating_sub(shown / 2).min(side - shown);
    start..start + shown
}

/// One character for a cell and the one below it.
fn half_blocks(scene: &Scene, marked: &Marked, upper: Cell) -> String {
    let colour = |cell| {
        let tile = scene.size.contains(cell).then(|| scene.tile(cell))?;
        match tile.content {
            _ if marked.cells.contains(cell) => Some(MARK_COLOUR),
            Content::Wall => Some(Color::Color256(244)),
            Content::Food => Some(Color::Color256(214)),
            Content::Body | Content::DeadHead => {
                Some(tile.seat.map_or(Color::Color256(34), seat_colour))
            }
            Content::Head => Some(Color::Color256(39)),
            Content::Nothing if tile.is_hazard => Some(Color::Color256(240)),
            Content::Nothing => marked.paths.contains(cell).then_some(PATH_COLOUR),
        }
    };
    match (colour(upper), colour(upper.step(Direction::Down))) {
        (Some(upper), Some(lower)) => style('▀').fg(upper).bg(lower),
        (Some(upper), None) => style('▀').fg(upper),
        (None, Some(lower)) => style('▄').fg(lower),
        (None, None) => style(' '),
    }
    .to_string()
}

/// Two columns for a cell. A body is drawn as a line, so that its turns show.
fn two_columns(scene: &Scene, marked: &Marked, cell: Cell) -> String {
    let tile = scene.tile(cell);
    let snake = Style::new().fg(tile.seat.map_or(Color::Green, seat_colour));
    let [down_right, down_left, up_left, up_right, upright, level] =
        STROKES[tile.seat.unwrap_or(0) % STROKES.len()];
    let ground = if tile.is_hazard { style('░').dim() } else { style(' ') };
    let first = match tile.content {
        Content::Wall => style('█').dim(),
        Content::Food => style('*').yellow().bold(),
        Content::Nothing if marked.paths.contains(cell) => style('·').fg(PATH_COLOUR),
        Content::Nothing => ground.clone(),
        Content::Head => snake.apply_to(tile.seat.map_or('@', |seat| (b'0' + seat as u8).into())),
        Content::DeadHead => snake.apply_to('x'),
        Content::Body => snake.apply_to(match tile.joins {
            [true, true, _, _] => down_right,
            [_, true, true, _] => down_left,
            [_, _, true, true] => up_left,
            [true, _, _, true] => up_right,
            [false, _, false, _] => upright,
            _ => level,
        }),
    };
    let second = match tile.content {
        // A mark takes the second column, so that what is in the cell still shows.
        _ if marked.cells.contains(cell) => style('!').bold().fg(MARK_COLOUR),
        _ if tile.joins[Direction::Right as usize] => snake.apply_to(level),
        Content::Wall => first.clone(),
        _ => ground,
    };
    format!("{first}{second}")
}

/// A short snake that looks like the one in a seat.
pub fn sample(seat: usize) -> String {
    let [.., level] = STROKES[seat % STROKES.len()];
    style(format!("{level}{level}{seat}")).fg(seat_colour(seat)).to_string()
}

/// A seat's colour in the cube of 6×6×6 that follows a terminal's first 16 colours.
fn seat_colour(seat: usize) -> Color {
    Color::Color256(16 + SEAT_COLOURS[seat].iter().fold(0, |index, part| 6 * index + part / 51))
}

#[cfg(test)]
mod tests {
    use snakelab_bench::{PlayerSpec, Seeds, Source};
    use snakelab_reports::versus::at_turn;
    use snakelab_versus::{Mode, Record, SeatRecord, Settings, rules::Point};

    use super::*;

    #[test]
    fn a_match_can_be_read_without_colours() {
        let settings = Settings {
            game: Mode::Royale,
            width: 7,
            height: 7,
            shrink_every: 2,
            ..Settings::default()
        };
        let players = vec![PlayerSpec::new("random", Source::Builtin)];
        let plan = snakelab_versus::Plan::new(settings, players, Seeds::first(1).unwrap()).unwrap();
        let seats = [(1, 1, "lu"), (5, 5, "dl")].map(|(x, y, path)| SeatRecord {
            start: Point { x, y },
            path: path.to_owned(),
            ..SeatRecord::default()
        });
        let (seats, foods, shrinks) = (seats.into(), vec![(0, 0, 6)], "l".to_owned());
        let record = Record { turns: 2, seats, foods, shrinks, ..Record::default() };
        let (scene, _) = at_turn(&plan, &record, 2).unwrap();
        let drawing = picture(&scene, &Marks::default(), 80, 24).join("\n");
        let expected = [
            "┌──────────────┐",
            "│*░            │",
            "│░░        ║   │",
            "│░░      1═╝   │",
            "│░░            │",
            "│0░            │",
            "│┗━━           │",
            "│░░            │",
            "└──────────────┘",
        ];
        assert_eq!(console::strip_ansi_codes(&drawing), expected.join("\n"));
    }
}
