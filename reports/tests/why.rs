//! Players that are made to lose in a known way, and what the report says of them.

use snakelab_bench::{Lab, Metric, Run, Seeds, Threads};
use snakelab_reports::Report;
use snakelab_simulator::{
    Arena, BoardFile, Catalog, End, Entrant, Game, Settings, Span,
    strategies::grid::{Direction, Medium, Position, Rules},
};
use snakelab_solo::{GameSample, Phase, Plan, Roster, RunGroup, Solo, run_of};

/// What a spoilt player does in place of `prison`'s move, if anything.
type Fault = fn(&Position<Medium>) -> Option<Act>;

enum Act {
    Move(Direction),
    Fail,
}

fn spoilt(fault: Fault) -> Entrant {
    named("spoilt", fault)
}

fn named(name: &str, fault: Fault) -> Entrant {
    let prison = Catalog::builtin().enter(&["prison:finale=0"]).unwrap().remove(0);
    Entrant::custom(name, move |board, detail, _| {
        let mut game = Game::<Medium>::new(board, detail);
        let mut player = prison.player(game.position()).unwrap();
        while game.end().is_none() {
            let step = match fault(game.position()) {
                Some(Act::Fail) => return Ok(game.forfeit(End::Timeout, "")),
                Some(Act::Move(step)) => {
                    player = prison.player(game.position()).unwrap();
                    step
                }
                None => player.choose(game.position()),
            };
            game.play(step);
        }
        Ok(game.record().unwrap())
    })
}

/// A move that keeps to the snake's tail and off the food, once there is one.
fn circle(position: &Position<Medium>) -> Option<Act> {
    let ahead = |step| position.head().step(step);
    let steps = position.legal_moves().iter().filter(|&it| !position.food().contains(ahead(it)));
    steps.min_by_key(|&step| ahead(step).manhattan(position.tail())).map(Act::Move)
}

/// The legal move that comes nearest to a food, whatever it walls off.
fn greedy(position: &Position<Medium>) -> Option<Act> {
    let distance = |&step: &Direction| {
        position.food().iter().map(|food| food.manhattan(position.head().step(step))).min()
    };
    position.legal_moves().iter().min_by_key(distance).map(Act::Move)
}

fn crash(position: &Position<Medium>) -> Option<Act> {
    position.body().steps().last().map(|step| Act::Move(step.opposite()))
}

fn arena(rules: Rules, side: u32) -> Arena {
    let mut settings = Settings { rules: Some(rules), ..Settings::default() };
    settings.width = Some(Span::only(side));
    settings.height = Some(Span::only(side));
    settings.walls = rules.has_random_walls().then(|| Span::only(0));
    Arena::seeded(settings).unwrap()
}

fn run(arena: Arena, players: Vec<Entrant>, seeds: u64) -> Run<Solo> {
    run_of(arena, players, Seeds::first(seeds).unwrap(), Threads::default()).unwrap()
}

fn with_group(run: Run<Solo>, check: impl FnOnce(RunGroup<'_>)) {
    let folder = tempfile::tempdir().unwrap();
    let lab = Lab::open_or_create(folder.path()).unwrap();
    let saved = run.begin(&lab, &Default::default()).unwrap();
    let summary = run.play_into(&lab, &saved, |_, _| Ok(())).unwrap();
    check(RunGroup::of_run(&lab, lab.run(saved.id).unwrap(), summary));
}

#[test]
fn the_page_names_the_way_in_which_a_player_was_made_to_lose() {
    let faults: [(Fault, &str); 6] = [
        (
            |it| circle(it).filter(|_| it.length() < 5 && it.moves() < 250 && it.fasted() < 60),
            "by eating more slowly",
        ),
        (|it| greedy(it).filter(|_| it.moves() > 200), "after it is trapped"),
        (|it| crash(it).filter(|_| it.moves() > 200), "after a blunder"),
        (|it| circle(it).filter(|_| it.length() >= 4), "by stalling"),
        (|it| crash(it).filter(|_| it.moves_left() < 40), "by its last raids"),
        (|it| (it.moves() > 200).then_some(Act::Fail), "because the bot fails"),
    ];
    for (fault, phrase) in faults {
        let players = [sound(), spoilt(fault)];
        let page = page(arena(Rules::Marathon, 14), players, 30);
        let sentence = page.lines().find(|line| line.contains("spoilt loses to sound"));
        assert!(sentence.is_some_and(|it| it.contains(phrase)), "no `{phrase}` in {sentence:?}");
    }
}

fn page(arena: Arena, players: [Entrant; 2], seeds: u64) -> String {
    let run = run(arena, players.into(), seeds);
    let mut page = String::new();
    with_group(run, |group| page = Report::new(&[group], None, &[]).unwrap().html);
    page
}

fn sound() -> Entrant {
    named("sound", |_| None)
}

#[test]
fn in_classic_a_failed_bot_gets_the_penalty() {
    let zigzag = Catalog::builtin().enter(&["zigzag"]).unwrap().remove(0);
    let page = page(arena(Rules::Classic, 4), [zigzag, spoilt(|_| Some(Act::Fail))], 8);
    assert!(page.contains("which score their move limit") && !page.contains("score so far"));
    assert!(page.contains("That is the penalty") && page.contains("lead in moves with penalty"));
}

#[test]
fn without_refill_a_lead_is_the_food_that_the_other_never_eats() {
    let file =
        BoardFile::from_text("row", "refill = off\n@.*.*.*.*\n.........\n.........").unwrap();
    let dawdle_and_crash = |it: &Position<Medium>| match it.moves() {
        0..20 => circle(it),
        _ => Some(Act::Fail).filter(|_| it.length() > 2),
    };
    let arena = Arena::from_file(file, Settings::default()).unwrap();
    let page = page(arena, [sound(), spoilt(dawdle_and_crash)], 1);
    assert!(page.contains("mostly because the bot fails") && !page.contains("more slowly"));
}

#[test]
fn equal_means_have_no_leader() {
    let text = "refill = off\n@*.\n...\n\nrefill = off\n@*..\n....";
    let arena = Arena::from_file(BoardFile::from_text("two", text).unwrap(), Settings::default());
    let one = named("one", |it| (it.open().iter().count() == 6).then_some(Act::Fail));
    let other = spoilt(|it| (it.open().iter().count() == 8).then_some(Act::Fail));
    let page = page(arena.unwrap(), [one, other], 2);
    assert!(page.contains("one and spoilt have the same mean"));
    for claim in ["one leads", "one over spoilt", "ranks first", "loses to", "others lose"] {
        assert!(!page.contains(claim), "{claim}");
    }
}

#[test]
fn the_survival_curve_falls_to_the_share_of_games_that_are_not_lost() {
    let names = ["prison", "area", "random", "bfs"];
    let players = Catalog::builtin().enter(&names).unwrap();
    let arena = Arena::seeded(Settings::default()).unwrap();
    with_group(run(arena, players, 40), |group| {
        let sample = GameSample::new(&group, &names).unwrap();
        for player in 0..names.len() {
            let (curve, causes) = (sample.curves(player).healthy, sample.causes(player));
            assert!(curve.is_sorted_by(|one, next| one.1 >= next.1));
            let sound = causes.count("finished") + causes.count("last raid");
            assert_eq!(curve.last().unwrap().1, sound as f64 / 40.0);
        }
    });
}

#[test]
fn last_raids_that_cost_no_more_than_the_leaders_add_nothing_to_the_gap() {
    let raid = |it: &Position<Medium>| crash(it).filter(|_| it.moves_left() < 40);
    let slow = |it: &Position<Medium>| match it.moves() {
        0..250 => circle(it).filter(|_| it.fasted() < 60),
        _ => crash(it).filter(|_| it.moves_left() < 5),
    };
    let page = page(arena(Rules::Marathon, 14), [named("raider", raid), spoilt(slow)], 10);
    assert!(page.contains("last raids, which add nothing to the gap"));
}

#[test]
fn the_parts_sum_to_the_lead_of_the_summary() {
    let file = BoardFile::from_text("two", "refill = off\n@..*\n*..*\n\n@.#.\n....\n....").unwrap();
    let repeats = Arena::from_file(file, Settings::default()).unwrap();
    let arenas =
        [arena(Rules::Marathon, 9), arena(Rules::Classic, 4), arena(Rules::Trail, 8), repeats];
    for (arena, metric) in arenas.iter().flat_map(|it| Metric::ALL.map(|metric| (it, metric))) {
        let players = Catalog::builtin().enter(&["area", "random"]).unwrap();
        let plan = Plan { metric, ..run(arena.clone(), players.clone(), 41).plan().clone() };
        let roster = Roster { catalog: Catalog::builtin(), supplied: players };
        with_group(Run::start(plan, &roster, None, Threads::default()).unwrap(), |group| {
            let split = GameSample::new(&group, &["area", "random"]).unwrap().split(0, 1).unwrap();
            let pair = &group.summary.pairs[0];
            let lead = group.summary.better.oriented(pair.mean_diff);
            let sum: f64 = Phase::ALL.iter().map(|&phase| split.part(phase).mean).sum();
            assert!(lead != 0.0 && (sum - lead).abs() < 1e-9, "{sum} is not {lead}");
            let [ours, theirs] =
                [split.lead.ci95, pair.ci95].map(|it| it.unwrap().1 - it.unwrap().0);
            assert!((ours - theirs).abs() < 1e-9);
        });
    }
}

#[test]
fn a_lead_by_kind_of_board_is_paired_for_any_two() {
    let arena = Arena::seeded(Settings::default()).unwrap();
    let summary = |names: &[&str]| {
        let players = Catalog::builtin().enter(names).unwrap();
        run(arena.clone(), players, 30).play(|_, _| Ok(())).unwrap()
    };
    let (three, two) = (summary(&["random", "area", "bfs"]), summary(&["bfs", "area"]));
    for (group, reference) in three.breakdown.iter().zip(&two.breakdown) {
        assert_eq!(group.difference(1, 2).unwrap().ci95, reference.strategies[1].diff_ci95);
    }
}
