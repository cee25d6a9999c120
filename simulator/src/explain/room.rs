//! Bounds on what the head can still do in its room: the vacant cells that it can reach.
//!
//! One depth-first pass splits the room into its biconnected components (Hopcroft and Tarjan). A
//! path to a cell passes through a fixed chain of them, and within each it alternates between the
//! colours of a chessboard. That bounds the longest path to every cell. The branches of the pass are
//! long paths themselves, so each is also tried as an escape.

use std::cmp::Reverse;

use snakelab_strategies::grid::{Direction, Tail};

use super::maze::{Maze, Square};

/// What one pass over the room shows.
pub(super) enum Outlook {
    /// These moves are an escape.
    Escape(Vec<Direction>),
    /// There is none.
    Hopeless,
    /// There may be one. Positions with the same key differ only in how long it is until their first
    /// exit opens, so if one has no escape, neither has any with a longer `wait`.
    Open { key: u64, wait: u16 },
}

/// The buffers of a pass.
#[derive(Default)]
pub(super) struct Room {
    /// The head and the cells of the room, in the order in which the pass found them.
    nodes: Vec<Node>,
    components: Vec<Component>,
    /// The nodes from which the head may be in time to follow the trail.
    exits: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Node {
    square: Square,
    has_food: bool,
    parent: u16,
    /// The move from its parent.
    step: Direction,
    /// The earliest node that has an edge to this one's subtree.
    low: u16,
    component: u16,
    /// The path to it along the tree, and a bound on any path to it.
    branch: Walk,
    longest: Walk,
    /// The least wait for a cell of the trail beside it.
    wait: u16,
}

/// The length of a path, in all and without its meals.
#[derive(Clone, Copy, Default)]
struct Walk {
    moves: u16,
    fasting: u16,
}

/// A biconnected component, without the node by which the head enters it.
#[derive(Clone, Copy, Default)]
struct Component {
    entrance: u16,
    /// Its cells of each colour, and those of them without food.
    cells: [u16; 2],
    free: [u16; 2],
    /// Whether it has an exit, or is on the way to one.
    leads_out: bool,
}

impl Room {
    /// The number of cells that the last pass visited.
    pub fn visited(&self) -> usize {
        self.nodes.len()
    }

    /// The ways that the last pass took to its exits, from those that may leave most moves to spare.
    pub fn ways_out(&self) -> impl Iterator<Item = Vec<Direction>> {
        let mut exits = self.exits.clone();
        exits.sort_by_key(|&it| Reverse(self.nodes[it].longest.fasting - self.nodes[it].wait));
        exits.into_iter().map(|index| self.path_to(index as u16))
    }

    pub fn survey(&mut self, maze: &mut Maze) -> Outlook {
        let escape = self.traverse(maze);
        self.nodes[1..].iter().for_each(|node| maze.unmark(node.square, node.has_food));
        escape.map_or_else(|| self.bound(maze), Outlook::Escape)
    }

    /// Fills `nodes` and marks their cells with their indices, unless it comes upon an escape first.
    /// Only whether to go on or back takes a branch that is hard to predict.
    fn traverse(&mut self, maze: &mut Maze) -> Option<Vec<Direction>> {
        let (may_enter_tail, may_ever_enter_tail) = maze.tail_entry();
        self.nodes.clear();
        let (mut square, mut parent, mut step) = (maze.head, 0, Direction::Right);
        let (mut branch, mut has_food) = (Walk::default(), false);
        // The head is a cell of the trail, and so has no mark.
        let (head, head_nth) = (maze.head, maze.head_nth());
        loop {
            let mut current = self.nodes.len() as u16;
            let mut around = maze.around(square);
            // The neighbours that the pass has found are all on the branch to this one.
            let low = if around.has(head_nth) { 0 } else { around.least_number(current) };
            let wait = maze.wait_for(around.earliest(), may_ever_enter_tail);
            let longest = Walk::default();
            self.nodes.push(Node {
                square,
                has_food,
                parent,
                step,
                low,
                component: 0,
                branch,
                longest,
                wait,
            });
            let Walk { moves, fasting } = branch;
            if u32::from(moves) >= maze.moves_left || moves - fasting >= maze.meals_left {
                return Some(self.path_to(current));
            } else if fasting >= maze.wait_for(around.earliest(), may_enter_tail) {
                return Some([self.path_to(current), vec![around.way_out()]].concat());
            }
            step = loop {
                if let Some(step) = around.vacant().first() {
                    break step;
                } else if square == head {
                    return None;
                }
                let Node { parent, low, .. } = self.nodes[usize::from(current)];
                let node = &mut self.nodes[usize::from(parent)];
                node.low = node.low.min(low);
                (current, square, branch) = (parent, node.square, node.branch);
                around = maze.around(square);
            };
            (square, parent) = (maze.beside(square, step), current);
            has_food = maze.mark(square, self.nodes.len() as u16);
            branch.moves += 1;
            branch.fasting += u16::from(!has_food);
        }
    }

    fn path_to(&self, mut index: u16) -> Vec<Direction> {
        let mut path = Vec::new();
        while index != 0 {
            let node = &self.nodes[usize::from(index)];
            path.push(node.step);
            index = node.parent;
        }
        path.reverse();
        path
    }

    fn find_components(&mut self) {
        self.components.clear();
        for index in 1..self.nodes.len() {
            let Node { square, has_food, parent, low, .. } = self.nodes[index];
            let mut own = self.nodes[usize::from(parent)].component;
            if low >= parent {
                own = self.components.len() as u16;
                self.components.push(Component { entrance: parent, ..Component::default() });
            }
            self.nodes[index].component = own;
            let component = &mut self.components[usize::from(own)];
            component.cells[colour(square)] += 1;
            component.free[colour(square)] += u16::from(!has_food);
        }
    }

    fn bound(&mut self, maze: &Maze) -> Outlook {
        self.find_components();
        let (mut farthest, mut foods) = (Walk::default(), 0);
        self.exits.clear();
        for index in 1..self.nodes.len() {
            let Node { square, has_food, component, wait, .. } = self.nodes[index];
            let component = &mut self.components[usize::from(component)];
            let longest =
                component.longest_path(&self.nodes[usize::from(component.entrance)], square);
            self.nodes[index].longest = longest;
            farthest.moves = farthest.moves.max(longest.moves);
            farthest.fasting = farthest.fasting.max(longest.fasting);
            foods += u16::from(has_food);
            if wait <= longest.fasting {
                component.leads_out = true;
                self.exits.push(index);
            }
        }
        // The game can also end in the room, or the tail can come to where the head is yet to go.
        let other_ways = [
            u16::try_from(maze.moves_left).ok().filter(|&moves| moves <= farthest.moves),
            Some(maze.meals_left).filter(|&meals| meals <= foods),
            Some(maze.length()).filter(|&length| length <= farthest.fasting),
        ];
        let has_other_ways = other_ways != [None; 3];
        if self.exits.is_empty() && !has_other_ways {
            return Outlook::Hopeless;
        }
        let [moves, meals, length] = other_ways.map(|way| way.unwrap_or(0));
        let short_length = maze.length().min(Tail::Enter.least_length());
        let exits = self.exits.iter().map(|&index| self.nodes[index]);
        let wait = exits.clone().map(|exit| exit.wait).min().unwrap_or(0);
        let exits = exits.map(|exit| mix([exit.square, exit.wait - wait, 0, 1]));
        let key = exits.fold(mix([moves, meals, length, 2 + short_length]), |key, exit| key ^ exit);
        Outlook::Open {
            key: key ^ mix([maze.head, 0, 0, 0]) ^ self.useful_cells(has_other_ways),
            wait,
        }
    }

    /// A hash of the components that lead to an exit, or of all. The others are never worth entering.
    fn useful_cells(&mut self, are_all_useful: bool) -> u64 {
        for index in (0..self.components.len()).rev() {
            let Component { entrance, leads_out, .. } = self.components[index];
            let outer = usize::from(self.nodes[usize::from(entrance)].component);
            self.components[outer].leads_out |= leads_out && entrance != 0;
        }
        let hashes = self.nodes[1..].iter().map(|node| {
            let is_useful = are_all_useful | self.components[usize::from(node.component)].leads_out;
            mix([node.square, 0, node.has_food.into(), u16::MAX]) * u64::from(is_useful)
        });
        hashes.fold(0, |key, hash| key ^ hash)
    }
}

impl Component {
    /// A bound on the paths from the head to `square`, which lies in this component.
    fn longest_path(&self, entrance: &Node, square: Square) -> Walk {
        let same = colour(entrance.square);
        let other = 1 - same;
        // From the entrance the colours alternate, so the end's colour says which there are more of.
        let surplus = u16::from(colour(square) == other);
        let pairs = (self.cells[other] - surplus).min(self.cells[same]);
        let fasting = self.free[other].min(pairs + surplus) + self.free[same].min(pairs);
        Walk {
            moves: entrance.longest.moves + 2 * pairs + surplus,
            fasting: entrance.longest.fasting + fasting,
        }
    }
}

fn colour(square: Square) -> usize {
    usize::from(square % 2)
}

/// Spreads four numbers over 64 bits with the finaliser of SplitMix64, for Zobrist hashing.
fn mix(numbers: [u16; 4]) -> u64 {
    let mut bits = numbers.into_iter().fold(0, |bits, number| bits << 16 | u64::from(number));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
