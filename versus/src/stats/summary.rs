//! What a tournament has shown. These types are the output of `--format json`.

use std::collections::BTreeMap;

use serde::Serialize;
use snakelab_bench::{Data, Gap, Interval, Verdict};

use crate::{Miss, Mode, explain::Kind, rules::Cause};

/// The results of the seeds that have been played in full.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The mode.
    pub game: Mode,
    /// The board's width.
    pub width: u8,
    /// The board's height.
    pub height: u8,
    /// The seats in a game.
    pub snakes: u8,
    /// The time for an answer.
    pub timeout_ms: u32,
    /// The seeds, as `--seeds` takes them.
    pub seeds: String,
    /// The part of them that was played, if not all.
    pub shard: Option<String>,
    /// The number of seeds, each of which is one sample.
    pub samples: u64,
    /// The number of games.
    pub games: u64,
    /// The seeds before the first look, if the run was to stop at a verdict.
    pub first_look: Option<u64>,
    /// The players, from the best.
    pub players: Vec<Standing>,
    /// Every two players, with the better placed one as `a`. A lone player is paired with each opponent.
    pub pairs: Vec<Pair>,
    /// Those that filled the other seats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opponents: Vec<Standing>,
    /// Each of several players against each opponent.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meetings: Vec<Pair>,
    /// The new player and its rival, if the run has such.
    #[serde(skip)]
    pub focus: Option<[String; 2]>,
}

/// One player's results. A game counts once, however many seats the player has in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// The games that it played.
    pub games: u64,
    /// The games in which a snake of its own was the last one alive.
    pub wins: u64,
    /// The games without a winner in which nobody outlasted it. Solo games are not counted.
    pub draws: u64,
    /// The games in which a rival outlasted all its snakes.
    pub losses: u64,
    /// Its share of the points in its meetings with other players.
    pub score: Option<f64>,
    /// The interval for that.
    pub ci95: Option<Interval>,
    /// Its rating, where the best rated player has 0. There is none if its gap to the rated players has
    /// no bound, because it took all of their points or none, or if it would contradict a verdict.
    pub elo: Option<f64>,
    /// The interval for that.
    pub elo_ci95: Option<Interval>,
    /// The mean number of turns that its snakes lasted.
    pub mean_turns: f64,
    /// How many of its snakes died of each cause.
    pub causes: BTreeMap<Cause, u64>,
    /// The same by the kind of loss.
    pub kinds: BTreeMap<Kind, u64>,
    /// The moves that it made.
    pub moves: u64,
    /// Those of them for which it gave no valid answer in time.
    pub missed: u64,
    /// The same, by their reason.
    pub misses: BTreeMap<Miss, u64>,
    /// The games that it lost after it had missed a move.
    pub losses_with_misses: u64,
    /// The mean time of its answers, if it played over HTTP.
    pub mean_ms: Option<f64>,
    /// The longest.
    pub worst_ms: Option<f64>,
    /// The seats that it had in all its games together.
    pub seats: u64,
    /// How often its process had to be started again, by how it had ended.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub exits: BTreeMap<String, u64>,
    /// The mean of each of a bot's own figures, over the games that have it.
    #[serde(skip_serializing_if = "Data::is_empty")]
    pub data: Data,
    /// The turns that its snakes lasted: the least, the three quartiles and the most.
    #[serde(skip)]
    pub turn_quantiles: [f64; 5],
}

/// The meetings of two players. For two that have faced the same opponents, it counts seeds instead,
/// which are won by the higher score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    /// The first player.
    pub a: String,
    /// The second player.
    pub b: String,
    /// The meetings in which `a` outlasted `b`.
    pub wins: u64,
    /// Those in which neither outlasted the other.
    pub draws: u64,
    /// Those in which `b` outlasted `a`.
    pub losses: u64,
    /// The share of the points that `a` took.
    pub score: f64,
    /// For two that have faced the same opponents, the score of `a` less that of `b`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_diff: Option<f64>,
    /// The interval for `mean_diff` if there is one, and otherwise for `score`.
    pub ci95: Option<Interval>,
    /// The p-value for two players that are even.
    pub p: Option<f64>,
    /// The same after Holm's correction for the number of pairs.
    pub p_adjusted: Option<f64>,
    /// Which is better.
    pub verdict: Verdict,
    /// About how many seeds would decide it, if it is undecided.
    pub seeds_to_decide: Option<u64>,
    /// Whether the leader or the verdict would differ, had one player won each meeting in which it missed a move.
    pub misses_could_decide: bool,
    /// The seeds on which `a` lost most to `b`, and those on which `b` lost most to `a`.
    #[serde(skip)]
    pub lost_most: [Vec<Gap>; 2],
}

impl Pair {
    /// The same comparison with one of its two players as `a`.
    pub fn with_first(&self, name: &str) -> Self {
        if self.a == name {
            return self.clone();
        }
        // An interval is that of a difference if there is one, and otherwise of a score.
        let whole = if self.mean_diff.is_some() { 0.0 } else { 1.0 };
        let negated =
            |gaps: &[Gap]| gaps.iter().map(|&gap| Gap { diff: -gap.diff, ..gap }).collect();
        Self {
            a: self.b.clone(),
            b: self.a.clone(),
            wins: self.losses,
            losses: self.wins,
            score: 1.0 - self.score,
            mean_diff: self.mean_diff.map(|it| 0.0 - it),
            ci95: self.ci95.map(|Interval(low, high)| Interval(whole - high, whole - low)),
            verdict: self.verdict.swapped(),
            lost_most: [negated(&self.lost_most[1]), negated(&self.lost_most[0])],
            ..*self
        }
    }
}

impl Summary {
    /// The one pair of a comparison.
    pub fn comparison(&self) -> &Pair {
        &self.pairs[0]
    }

    /// The pair of two players, whichever of them is its `a`.
    pub fn pair(&self, names: [&str; 2]) -> Option<&Pair> {
        self.pairs.iter().find(|pair| names.contains(&&*pair.a) && names.contains(&&*pair.b))
    }

    /// The players, and then their opponents.
    pub fn everyone(&self) -> impl Iterator<Item = &Standing> {
        self.players.iter().chain(&self.opponents)
    }
}
