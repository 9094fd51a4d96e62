use super::Connectivity;

/// What to find in a picture. It is cleaned in the order of the fields, and counts and nesting are those of the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which neighbours join.
    pub connectivity: Connectivity,
    /// Every hole is filled.
    pub fill_holes: bool,
    /// Shapes of fewer pixels are erased.
    pub min_area: u64,
    /// Holes of fewer pixels are filled.
    pub min_hole: u64,
    /// Round objects that touch are parted at their necks. Parts below `min_area` are erased.
    pub split: bool,
    /// Shapes of more pixels are erased.
    pub max_area: Option<u64>,
    /// Shapes that reach the picture's edge are erased.
    pub exclude_edge: bool,
    /// Each shape gets its [`measures`](super::Shape::measures).
    pub measure: bool,
    /// Counts only, with no [`Scan::shapes`](super::Scan::shapes). Unless the picture is cleaned, memory then grows
    /// with the width alone.
    pub summary: bool,
}

impl Options {
    pub(super) fn cleans(&self) -> bool {
        self.fill_holes || self.min_area > 1 || self.min_hole > 1 || self.split || self.rejects_any()
    }

    pub(crate) fn needs_whole_picture(&self) -> bool {
        self.split || (self.measure && !self.summary)
    }

    pub(super) fn rejects_any(&self) -> bool {
        self.max_area.is_some() || self.exclude_edge
    }

    /// Whether the last step of cleaning erases a shape.
    pub(super) fn rejects(&self, area: u64, touches_edge: bool) -> bool {
        self.max_area.is_some_and(|most| area > most) || (self.exclude_edge && touches_edge)
    }
}
