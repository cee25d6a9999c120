//! Boards, board files and whole games.

mod board_files;
mod boards;
mod champions;
mod explaining;
mod games;
mod learning;
mod options;
mod pace;
mod positions;
mod released_games;
mod stepping;
mod trail;

use snakelab_simulator::{Arena, BoardFile, Catalog, Entrant, Settings, strategies::grid::Rules};

fn settings(rules: Rules, change: impl FnOnce(&mut Settings)) -> Settings {
    let mut settings = Settings { rules: Some(rules), ..Settings::default() };
    change(&mut settings);
    settings
}

fn seeded(rules: Rules, change: impl FnOnce(&mut Settings)) -> Arena {
    Arena::seeded(settings(rules, change)).unwrap()
}

fn from_text(text: impl AsRef<[u8]>) -> Arena {
    Arena::from_file(BoardFile::parse("boards.txt", text.as_ref()).unwrap(), Settings::default())
        .unwrap()
}

fn entrant(request: &str) -> Entrant {
    Catalog::builtin().enter(&[request]).unwrap().remove(0)
}
