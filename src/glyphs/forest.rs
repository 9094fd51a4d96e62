//! Union-find over labels.

pub(super) type Label = u32;

/// Sets of labels. A set's root is its smallest label, which is that of its first run in reading order.
#[derive(Debug, Default)]
pub(super) struct Forest {
    parents: Vec<Label>,
}

impl Forest {
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn grow_to(&mut self, labels: usize) {
        debug_assert!(Label::try_from(labels).is_ok(), "every label fits its type");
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
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
        (a.min(b), a == b)
    }

    /// Once it has been asked for every smaller label, one step is enough, since a parent comes before its children.
    #[inline(always)]
    pub fn root_in_order(&mut self, label: Label) -> Label {
        let root = self.parents[self.parents[label as usize] as usize];
        self.parents[label as usize] = root;
        root
    }

    /// Every label's root.
    pub fn flatten(&mut self) -> &[Label] {
        for label in 0..self.parents.len() as Label {
            self.root_in_order(label);
        }
        &self.parents
    }

    /// Every label's set, numbered from 0 in the order of their roots, and the number of sets.
    pub fn numbered(mut self) -> (Vec<Label>, usize) {
        let mut count = 0;
        for label in 0..self.parents.len() {
            let parent = self.parents[label] as usize;
            self.parents[label] = if parent == label { count } else { self.parents[parent] };
            count += Label::from(parent == label);
        }
        (self.parents, count as usize)
    }

    /// Adds the sets of `other`, and returns what was added to its labels.
    pub fn append(&mut self, other: &Self) -> Label {
        let base = self.len() as Label;
        self.parents.extend(other.parents.iter().map(|parent| parent + base));
        base
    }
}
