//! A released strategy plays the same game on a board for ever.

use snakelab_simulator::{Detail, Span, strategies::grid::Rules};

use crate::{entrant, seeded};

/// FNV-1a, which unlike the standard library's hasher is the same in every version of Rust.
fn hash(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The hashes are of the moves on seeds 0 to 7, as the first release of each strategy played them.
#[test]
fn released_strategies_play_the_games_that_they_always_have() {
    use Rules::{Classic, Marathon, Trail};
    let released = [
        ("bfs", Marathon, 0x34f2_61ab_d2e1_906a),
        ("pfs", Marathon, 0x0184_c798_ca82_7eab),
        ("multi", Marathon, 0xb959_876e_8951_0ad2),
        ("prison", Marathon, 0xc77a_6ecd_f8f1_5fc9),
        ("area", Marathon, 0xd499_abfa_c355_caae),
        ("random", Marathon, 0xed3e_b8ae_a92f_52fd),
        ("zigzag", Classic, 0x2332_02dc_bc42_6e1d),
        ("multi", Classic, 0x6895_ac2f_ef03_c0ed),
        ("prison", Classic, 0xd491_58b4_87e1_bdef),
        ("planner", Trail, 0x8d35_d020_2da7_2601),
        ("area", Trail, 0xd0a4_3e6e_722c_5a0f),
        ("bfs", Trail, 0x8b11_a626_1718_576f),
    ];
    for (name, rules, expected) in released {
        let arena = seeded(rules, |settings| {
            settings.width = (rules == Classic).then_some(Span::only(10));
            settings.height = (rules == Classic).then_some(Span::only(8));
        });
        let replays =
            (0..8).filter_map(|seed| entrant(name).play(&arena.board(seed), Detail::Replay).replay);
        let moves = replays.flat_map(|replay| replay.path.into_iter().chain(replay.fatal));
        assert_eq!(hash(moves.map(|step| step.letter() as u8)), expected, "{name} in {rules}");
    }
}
