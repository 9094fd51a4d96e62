//! The chance of each letter given those before it: interpolated, modified Kneser-Ney smoothing (Chen and Goodman,
//! 1998).

/// The most letters, or word starts, that a prediction looks back at.
const CONTEXT: u8 = 8;
/// Bounds the memory of the expanded rows.
const MOST_ROWS: usize = 300_000;
/// A short list gives wild estimates of the discounts. Each is at least this, and leaves some of its count.
const LEAST_DISCOUNT: f32 = 0.3;
const LEAST_LEFT: f32 = 0.02;

/// A context: a run of symbols that occurs in the list.
pub(super) type Context = u32;

const EMPTY: Context = 0;
pub(super) const WORD_START: Context = 1;

#[derive(Clone, Copy, Default)]
struct Node {
    /// This run without its first symbol.
    shorter: Context,
    /// The runs that add one symbol to this one, as a linked list that ends in 0.
    first_child: Context,
    sibling: Context,
    /// How often it occurs if it is a longest context, or else how many different symbols come before it.
    count: u32,
    symbol: u8,
    depth: u8,
}

/// What follows a context with one symbol.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub chance: f32,
    pub next: Context,
}

pub(super) struct Ngrams {
    symbols: usize,
    nodes: Vec<Node>,
    /// By depth: what is taken from a count of 1, of 2, and of more.
    discounts: Vec<[f32; 3]>,
}

/// The predictions of some [`Ngrams`], worked out as they are asked for.
#[derive(Clone)]
pub(super) struct Predictions<'a> {
    ngrams: &'a Ngrams,
    /// For each context, 1 + the index of its row in `steps` once it has been expanded.
    row_of: Vec<u32>,
    steps: Vec<Step>,
}

impl Ngrams {
    /// Each word is a sequence of numbers below `symbols` that includes its own end mark.
    pub fn learn<W: Iterator<Item = u8>>(symbols: usize, words: impl Iterator<Item = W>) -> Self {
        let nodes = vec![Node::default(), Node { depth: 1, ..Node::default() }];
        let mut model = Self { symbols, nodes, discounts: Vec::new() };
        for word in words {
            let mut context = WORD_START;
            for symbol in word {
                debug_assert!(usize::from(symbol) < symbols);
                let run = model.count(context, symbol);
                context = model.as_context(run);
            }
        }
        let mut counts_of_counts = [[1f32; 5]; CONTEXT as usize + 2];
        for node in model.nodes.iter().filter(|node| node.count <= 4) {
            counts_of_counts[usize::from(node.depth)][node.count as usize] += 1.0;
        }
        model.discounts = counts_of_counts.iter().map(discounts).collect();
        model
    }

    /// Counts `symbol` after `context`, and after each shorter context for which the pair is new.
    fn count(&mut self, context: Context, symbol: u8) -> Context {
        let known = self.children(context).find(|&child| self.nodes[child as usize].symbol == symbol);
        if let Some(child) = known {
            self.nodes[child as usize].count += 1;
            return child;
        }
        let parent = self.nodes[context as usize];
        let shorter = if context == EMPTY { EMPTY } else { self.count(parent.shorter, symbol) };
        self.nodes[context as usize].first_child = self.nodes.len() as Context;
        self.nodes.push(Node {
            shorter,
            first_child: 0,
            sibling: parent.first_child,
            count: 1,
            symbol,
            depth: parent.depth + 1,
        });
        self.nodes.len() as Context - 1
    }

    fn as_context(&self, run: Context) -> Context {
        let node = &self.nodes[run as usize];
        if node.depth > CONTEXT { node.shorter } else { run }
    }

    fn children(&self, context: Context) -> impl Iterator<Item = Context> {
        let linked = |node: Context| (node != 0).then_some(node);
        let first = linked(self.nodes[context as usize].first_child);
        std::iter::successors(first, move |&child| linked(self.nodes[child as usize].sibling))
    }
}

impl<'a> Predictions<'a> {
    pub fn of(ngrams: &'a Ngrams) -> Self {
        Self { ngrams, row_of: vec![0; ngrams.nodes.len()], steps: Vec::new() }
    }

    /// The context of just one symbol.
    pub fn after(&mut self, symbol: usize) -> Context {
        self.row(EMPTY)[symbol].next
    }

    /// One step for each symbol.
    #[inline]
    pub fn row(&mut self, context: Context) -> &[Step] {
        if self.steps.len() > MOST_ROWS * self.ngrams.symbols {
            self.steps.clear();
            self.row_of.fill(0);
        }
        let start = self.row_start(context);
        &self.steps[start..start + self.ngrams.symbols]
    }

    #[inline]
    fn row_start(&mut self, context: Context) -> usize {
        match self.row_of[context as usize] {
            0 => self.expand(context),
            row => (row as usize - 1) * self.ngrams.symbols,
        }
    }

    fn expand(&mut self, context: Context) -> usize {
        let ngrams = self.ngrams;
        let node = ngrams.nodes[context as usize];
        if context == EMPTY {
            self.steps
                .extend(std::iter::repeat_n(Step { chance: 1.0 / ngrams.symbols as f32, next: EMPTY }, ngrams.symbols));
        } else {
            let shorter = self.row_start(node.shorter);
            self.steps.extend_from_within(shorter..shorter + ngrams.symbols);
        }
        let mut steps = std::mem::take(&mut self.steps);
        let start = steps.len() - ngrams.symbols;
        if node.first_child != 0 {
            let discount = |count: u32| ngrams.discounts[usize::from(node.depth) + 1][count.min(3) as usize - 1];
            let mut total = 0.0;
            let mut spared = 0.0;
            for child in ngrams.children(context) {
                let count = ngrams.nodes[child as usize].count;
                total += count as f32;
                spared += discount(count);
            }
            for step in &mut steps[start..] {
                step.chance *= spared / total;
            }
            for child in ngrams.children(context) {
                let Node { count, symbol, .. } = ngrams.nodes[child as usize];
                let step = &mut steps[start + usize::from(symbol)];
                *step = Step {
                    chance: step.chance + (count as f32 - discount(count)) / total,
                    next: ngrams.as_context(child),
                };
            }
        }
        self.steps = steps;
        self.row_of[context as usize] = (start / ngrams.symbols) as u32 + 1;
        start
    }
}

/// Chen and Goodman's estimates for counts of 1, 2 and more, where `n[count]` runs have that count.
fn discounts(n: &[f32; 5]) -> [f32; 3] {
    let y = n[1] / (n[1] + 2.0 * n[2]);
    [1, 2, 3].map(|count| {
        let estimate = count as f32 - (count + 1) as f32 * y * n[count + 1] / n[count];
        estimate.clamp(LEAST_DISCOUNT, count as f32 - LEAST_LEFT)
    })
}
