//! What is timed. In a command, `{n}` is the size and `timed` is `python/benches/timed.py`.

pub struct Case {
    pub name: &'static str,
    /// A small and a large size.
    pub sizes: [u32; 2],
    /// The commands that come first, and are not timed.
    pub setup: &'static [&'static str],
    pub command: &'static str,
    /// What the last release does in its place, if it lacks the feature.
    pub baseline: Option<&'static str>,
}

const fn case(name: &'static str, sizes: [u32; 2], command: &'static str) -> Case {
    Case { name, sizes, setup: &[], command, baseline: None }
}

impl Case {
    const fn after(self, setup: &'static [&'static str]) -> Self {
        Self { setup, ..self }
    }

    const fn against(self, baseline: &'static str) -> Self {
        Self { baseline: Some(baseline), ..self }
    }
}

const RUN: &[&str] = &["snakelab run --games {n}"];
const QUICK_RUN: &[&str] = &["snakelab run -s bfs -s area --width 12 --height 12 --games {n}"];
const MATCHES: &[&str] = &["snakelab versus flood minimax:nodes=200 --games {n}"];
const POSITIONS: &[&str] =
    &["timed positions {n}", "snakelab run -s bfs --boards positions.txt --games {n}"];
const SHARDS: &[&str] = &[
    "snakelab run -s bfs --games {n} --shard 1/2 --lab one",
    "snakelab run -s bfs --games {n} --shard 2/2 --lab two",
];

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("run", [100, 1000], "snakelab run --games {n}"),
    case("run, not saved", [100, 1000], "snakelab run --games {n} --no-save"),
    case("run, few games", [1, 10], "snakelab run --games {n}"),
    case("run, 128×128", [1, 4], "snakelab run --width 128 --height 128 --games {n}"),
    case("run, classic", [2, 20], "snakelab run --rules classic --games {n}"),
    case("run, many players", [50, 500], "snakelab run -s random:salt=1-{n} --games 100"),
    case("run, area", [10_000, 100_000], "snakelab run -s area --rules trail --games {n} --no-save"),
    case("run, zigzag", [50, 500], "snakelab run -s zigzag --rules classic --games {n} --no-save"),
    case("run, ring", [2, 20], "snakelab run -s ring --games {n} --no-save"),
    case("run, cycle", [2, 20], "snakelab run -s cycle --rules classic --games {n} --no-save"),
    case("run, planner", [6, 60], "snakelab run -s planner --rules trail --games {n} --no-save"),
    case("run, bot", [50, 500], "snakelab run --bot ./bot --games {n}").after(&["timed bot"]),
    case("compare", [100, 1000], "snakelab compare area pfs --min-games {n} --games {n}"),
    case("tune, against as many games", [1000, 10_000], "snakelab tune prison --budget {n} --confirm 100")
        .against("snakelab run -s prison --games {n}"),
    case("versus", [4, 40], "snakelab versus --games {n}"),
    case("versus, four snakes", [2, 20], "snakelab versus minimax flood --snakes 4 --games {n}"),
    case("versus, random", [10_000, 100_000], "snakelab versus random random:salt=1 --games {n} --threads 1 --no-save"),
    case("explain", [100, 1000], "snakelab explain").after(RUN),
    case("explain, positions", [500, 5000], "snakelab explain").after(POSITIONS),
    case("explain, matches, against playing them", [20, 200], "snakelab explain").after(MATCHES).against(MATCHES[0]),
    case("check, against a run", [500, 5000], "snakelab check positions.txt -s area").after(POSITIONS)
        .against("snakelab run -s area --boards positions.txt --games {n} --no-save"),
    case("report", [100, 1000], "snakelab report").after(RUN),
    case("plot, against report", [100, 1000], "snakelab plot ranking --output chart.png").after(RUN).against("snakelab report"),
    case("export", [10_000, 100_000], "snakelab export --format jsonl --replays").after(QUICK_RUN),
    case("regret", [10_000, 100_000], "snakelab regret 1/bfs").after(QUICK_RUN),
    case("history", [10_000, 100_000], "snakelab history -s bfs").after(QUICK_RUN),
    case("merge", [5000, 50_000], "snakelab merge one two").after(SHARDS),
    case("play, page", [20, 64], "snakelab play --width {n} --height {n} --html game.html"),
    case("play, GIF", [20, 64], "snakelab play --width {n} --height {n} --gif game.gif"),
    case("replay", [20, 200], "snakelab replay --seed 9 --html game.html").after(MATCHES),
    case("view, list, against history", [10_000, 100_000], "timed view /").after(QUICK_RUN).against("snakelab history"),
    case("view, run, against report", [10_000, 100_000], "timed view /runs?run=1").after(QUICK_RUN).against("snakelab report"),
    case("view, game, against its page", [100, 1000], "timed view /games/1/1/7").after(RUN)
        .against("snakelab play 1/pfs --seed 7 --html game.html"),
    case("Python, vector, classic", [102, 1024], "timed vector classic {n}"),
    case("Python, vector, marathon", [102, 1024], "timed vector marathon {n}"),
    case("Python, vector, default boards", [102, 1024], "timed vector kept {n}").against("timed vector default {n}"),
    case("Python, one environment", [10_000, 100_000], "timed single {n}"),
    case("Python, function", [10, 100], "timed function plain {n}"),
    case("Python, function with distances", [10, 100], "timed function distances {n}"),
    case("chip, profile", [5, 50], "snakelab-chip profile prison --emulator --no-save --games {n}")
        .after(&["snakelab-chip profile prison --emulator --no-save --games 1"]),
];
