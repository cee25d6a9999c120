//! Where the cycles go: a shadow call stack, and the cycles of each instruction under each stack.

use std::{iter, mem};

use rustc_hash::FxHashMap;

use crate::FLASH_BYTES;

/// An execution profile. It counts the very cycles that SysTick counts, so a program selects what
/// is profiled by timing it.
#[derive(Clone, Debug)]
pub struct Profiler {
    /// A tree of every call stack seen so far. The root is the empty stack.
    nodes: Vec<Node>,
    /// The calls that have not returned, the outermost first.
    frames: Vec<Frame>,
    current: NodeId,
    /// For each even address of the flash, the stack under which it last ran, and its cycles there.
    /// This spares most instructions a hash lookup.
    recent: Box<[(NodeId, u64); FLASH_BYTES / 2]>,
    /// The cycles that have left `recent`, by stack and by index there.
    older: FxHashMap<(NodeId, usize), u64>,
    lowest_sp: u32,
}

type NodeId = usize;
const ROOT: NodeId = 0;

#[derive(Clone, Debug, Default)]
struct Node {
    parent: NodeId,
    call_site: u32,
    /// The stack to which each call site leads from here.
    calls: Vec<(u32, NodeId)>,
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    caller: NodeId,
    call_site: u32,
    return_address: u32,
    sp: u32,
}

impl Profiler {
    /// Each call stack under which cycles were counted, and those cycles, with waits for fetches. A
    /// stack is the addresses of its calls, the outermost first, and then that of an instruction.
    ///
    /// A recursive call shares the stack of its first level, and a tail call leaves no address.
    pub fn stacks(&self) -> impl Iterator<Item = (Vec<u32>, u64)> {
        let recent = self.recent.iter().enumerate();
        let recent = recent.map(|(index, &(node, cycles))| ((node, index), cycles));
        let all = recent.chain(self.older.iter().map(|(&key, &cycles)| (key, cycles)));
        all.filter(|&(_, cycles)| cycles > 0)
            .map(|((node, index), cycles)| (self.stack(node, 2 * index as u32), cycles))
    }

    /// The lowest value of the stack pointer while cycles were counted.
    pub fn lowest_sp(&self) -> u32 {
        self.lowest_sp
    }

    /// Forgets the cycles so far.
    pub fn clear(&mut self) {
        self.recent.fill((ROOT, 0));
        self.older.clear();
    }

    pub(crate) fn new() -> Self {
        Self {
            nodes: vec![Node::default()],
            frames: Vec::new(),
            current: ROOT,
            recent: Box::new([(ROOT, 0); _]),
            older: FxHashMap::default(),
            lowest_sp: u32::MAX,
        }
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, pc: u32, cycles: u64, sp: u32) {
        let index = pc as usize % FLASH_BYTES / 2;
        if self.recent[index].0 != self.current {
            self.evict(index);
        }
        self.recent[index].1 += cycles;
        self.lowest_sp = self.lowest_sp.min(sp);
    }

    pub(crate) fn call(&mut self, call_site: u32, return_address: u32, sp: u32) {
        let caller = self.current;
        self.frames.push(Frame { caller, call_site, return_address, sp });
        let known = self.nodes[caller].calls.iter().find(|&&(site, _)| site == call_site);
        self.current = match known {
            Some(&(_, callee)) => callee,
            None => self.add_call(caller, call_site),
        };
    }

    /// Notes a jump through a register, which is a return if it goes back to the last call.
    pub(crate) fn jump(&mut self, target: u32) {
        if let Some(frame) = self.frames.pop_if(|frame| frame.return_address == target) {
            self.current = frame.caller;
        }
    }

    pub(crate) fn unwind(&mut self) {
        self.frames.clear();
        self.current = ROOT;
    }

    pub(crate) fn open_calls(&self) -> impl Iterator<Item = (u32, u32)> {
        self.frames.iter().map(|frame| (frame.call_site, frame.sp))
    }

    pub(crate) fn current_stack(&self, pc: u32) -> Vec<u32> {
        self.stack(self.current, pc)
    }

    #[cold]
    fn evict(&mut self, index: usize) {
        let (node, cycles) = mem::replace(&mut self.recent[index], (self.current, 0));
        if cycles > 0 {
            *self.older.entry((node, index)).or_default() += cycles;
        }
    }

    /// Recursion is folded, since a recursive flood fill would otherwise have millions of stacks.
    #[cold]
    fn add_call(&mut self, parent: NodeId, call_site: u32) -> NodeId {
        let first_level = self.ancestors(parent).find(|&it| self.nodes[it].call_site == call_site);
        let callee = first_level.unwrap_or_else(|| {
            self.nodes.push(Node { parent, call_site, calls: Vec::new() });
            self.nodes.len() - 1
        });
        self.nodes[parent].calls.push((call_site, callee));
        callee
    }

    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| Some(self.nodes[node].parent))
            .take_while(|&node| node != ROOT)
    }

    fn stack(&self, node: NodeId, pc: u32) -> Vec<u32> {
        let call_sites = self.ancestors(node).map(|node| self.nodes[node].call_site);
        let mut stack: Vec<u32> = iter::once(pc).chain(call_sites).collect();
        stack.reverse();
        stack
    }
}
