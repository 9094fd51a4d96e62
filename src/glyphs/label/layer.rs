//! Labels the runs of one colour, a row at a time.
//!
//! Two runs in neighbouring rows that touch have one *contact*, at the later of their starts. All of a word's
//! contacts come from a few bit operations. A run takes the label of its first contact; only its further contacts
//! need union-find. Runs are named by rank, with a population count, so their ends are never listed.

pub(super) type Label = u32;

/// Sets of labels. A set's root is its smallest label, which is that of its first run in reading order.
#[derive(Default)]
pub(super) struct Forest {
    parents: Vec<Label>,
}

impl Forest {
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn grow_to(&mut self, labels: usize) {
        self.parents.extend(self.parents.len() as Label..labels as Label);
    }

    pub fn reset(&mut self, labels: usize) {
        self.parents.clear();
        self.grow_to(labels);
    }

    #[inline(always)]
    pub fn root(&mut self, label: Label) -> Label {
        // Two steps reach nearly every root, and cost less than a mispredicted branch.
        let mut root = self.parents[self.parents[label as usize] as usize];
        while self.parents[root as usize] != root {
            self.parents[root as usize] = self.parents[self.parents[root as usize] as usize];
            root = self.parents[root as usize];
        }
        self.parents[label as usize] = root;
        root
    }

    /// Returns the root, and whether the two were already one set.
    #[inline(always)]
    pub fn join(&mut self, a: Label, b: Label) -> (Label, bool) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        (a.min(b), a == b)
    }

    /// Every label's root.
    pub fn flatten(&mut self) -> &[Label] {
        for label in 0..self.parents.len() {
            self.parents[label] = self.parents[self.parents[label] as usize];
        }
        &self.parents
    }
}

pub(super) struct Layer {
    pub forest: Forest,
    /// All ones if runs that meet at a corner touch.
    diagonal: u64,
    /// All ones to label the paper instead of the ink.
    invert: u64,
    above: Vec<u64>,
    /// The labels of the last row's runs, from index 1.
    labels: Vec<Label>,
    runs: usize,
    older_labels: Vec<Label>,
    /// In a strip, the labels of the row that it shares with the one above.
    pub shared: Vec<Label>,
    /// Further contacts, as the two runs' labels.
    joins: Vec<[Label; 2]>,
}

impl Layer {
    pub fn ink(diagonal: bool) -> Self {
        Self {
            forest: Forest::default(),
            diagonal: if diagonal { !0 } else { 0 },
            invert: 0,
            above: Vec::new(),
            labels: vec![0; 2],
            runs: 0,
            older_labels: Vec::new(),
            shared: Vec::new(),
            joins: Vec::new(),
        }
    }

    /// Starts below a row of paper with label 0, the outside.
    pub fn paper(diagonal: bool) -> Self {
        let mut layer = Self { invert: !0, runs: 1, ..Self::ink(diagonal) };
        layer.forest.grow_to(1);
        layer
    }

    /// A layer of the same colour that has seen only `shared`, as if nothing of that colour were above it.
    pub fn strip_below(&self, shared: &[u64], width: u32) -> Self {
        let mut strip = if self.invert == 0 { Self::ink(self.diagonal != 0) } else { Self::paper(self.diagonal != 0) };
        if self.invert != 0 {
            strip.above = vec![!0; shared.len()];
            strip.above[shared.len() - 1] = (1 << (width % 64)) - 1;
        }
        // Paper at the right edge joins the outside, and nothing else joins.
        strip.advance(shared, |_, _| {});
        strip.shared = strip.labels().to_vec();
        strip
    }

    /// Joins a strip along its shared row, and goes on from its last. Returns what was added to its labels.
    pub fn append(&mut self, strip: Self, mut joined: impl FnMut(Label, bool)) -> Label {
        let base = self.forest.len() as Label;
        self.forest.parents.extend(strip.forest.parents.iter().map(|parent| parent + base));
        for (&upper, lower) in self.labels[1..].iter().zip(strip.shared) {
            let (root, was_one) = self.forest.join(upper, lower + base);
            joined(root, was_one);
        }
        (self.above, self.labels, self.runs) = (strip.above, strip.labels, strip.runs);
        self.labels_mut().iter_mut().for_each(|label| *label += base);
        base
    }

    /// The last row's runs, from the left.
    pub fn labels(&self) -> &[Label] {
        &self.labels[1..=self.runs]
    }

    pub fn labels_mut(&mut self) -> &mut [Label] {
        &mut self.labels[1..=self.runs]
    }

    /// Labels the next row, and calls `joined` with the result of each [`Forest::join`].
    #[inline(always)]
    pub fn advance(&mut self, row: &[u64], mut joined: impl FnMut(Label, bool)) {
        std::mem::swap(&mut self.labels, &mut self.older_labels);
        self.above.resize(row.len(), 0);
        self.labels.resize(32 * row.len() + 2, 0);
        self.joins.resize(32 * row.len() + 2, [0; 2]);
        let (upper_labels, labels, joins) = (&self.older_labels[..], &mut self.labels[..], &mut self.joins[..]);

        let mut fresh = self.forest.len() as Label;
        let (mut upper_runs, mut runs, mut join_count) = (0, 0, 0);
        let (mut upper_carry, mut lower_carry, mut sum_carries) = (0, 0, [false; 2]);
        let (mut upper_landed, mut continuing) = (0, 0);
        for (&upper, &lower) in self.above.iter().zip(row) {
            let (upper, lower) = (upper ^ self.invert, lower ^ self.invert);
            let (upper_left, lower_left) = (upper << 1 | upper_carry, lower << 1 | lower_carry);
            (upper_carry, lower_carry) = (upper >> 63, lower >> 63);
            let (upper_starts, lower_starts) = (upper & !upper_left, lower & !lower_left);
            let contacts = lower_starts & (upper | upper_left & self.diagonal)
                | upper_starts & (lower | lower_left & self.diagonal);

            let upper_landings = landings(upper, upper_starts, contacts, &mut sum_carries[0]);
            let landings = landings(lower, lower_starts, contacts, &mut sum_carries[1]);
            let upper_runs_before = upper_runs;
            upper_runs += upper_starts.count_ones() as usize;
            if (landings == contacts) & (upper_landings == contacts) {
                // Here each run just continues one above, as nearly everywhere in a smooth picture.
                continuing += contacts.count_ones() as usize;
                continue;
            }
            if continuing > 0 {
                labels[runs + 1..][..continuing].copy_from_slice(&upper_labels[upper_landed + 1..][..continuing]);
            }
            runs += continuing;
            upper_landed += std::mem::take(&mut continuing) + upper_landings.count_ones() as usize;

            let rank = |bits: u64, up_to_lowest_of: u64| {
                (bits & (up_to_lowest_of ^ (up_to_lowest_of - 1))).count_ones() as usize
            };
            let runs_before = runs;
            let mut pending = landings;
            while pending != 0 {
                let touches = contacts & pending & pending.wrapping_neg() != 0;
                let inherited = upper_labels[upper_runs_before + rank(upper_starts, pending)];
                runs += 1;
                labels[runs] = std::hint::select_unpredictable(touches, inherited, fresh);
                fresh += Label::from(!touches);
                pending &= pending - 1;
            }
            let mut pending = contacts & !landings;
            while pending != 0 {
                let upper = upper_labels[upper_runs_before + rank(upper_starts, pending)];
                joins[join_count] = [upper, labels[runs_before + rank(landings, pending)]];
                join_count += 1;
                pending &= pending - 1;
            }
        }
        labels[runs + 1..][..continuing].copy_from_slice(&upper_labels[upper_landed + 1..][..continuing]);
        self.runs = runs + continuing;
        self.above.copy_from_slice(row);
        self.forest.grow_to(fresh as usize);
        for &[upper, lower] in &joins[..join_count] {
            let (root, was_one) = self.forest.join(upper, lower);
            joined(root, was_one);
        }
    }
}

/// One bit for each run: adding its start carries along it, and lands on its first contact or just past its end.
#[inline(always)]
fn landings(runs: u64, starts: u64, contacts: u64, carry: &mut bool) -> u64 {
    let path = runs & !contacts;
    let sum;
    (sum, *carry) = path.carrying_add(starts, *carry);
    sum & !path
}
