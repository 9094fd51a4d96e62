use super::Connectivity;

/// What to find in a picture. It is cleaned in the order of the fields, and counts and nesting are those of the result.
/// For a summary of a picture that is neither cleaned nor measured, memory grows with the width alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "api", derive(clap::Args))]
#[non_exhaustive]
pub struct Options {
    /// Whether ink joins through corners; paper does the opposite.
    #[cfg_attr(feature = "api", arg(skip))]
    pub connectivity: Connectivity,
    /// All the pieces of one label are one shape.
    #[cfg_attr(feature = "api", arg(long))]
    pub by_label: bool,
    /// Fill every hole.
    #[cfg_attr(feature = "api", arg(long))]
    pub fill_holes: bool,
    /// Then erase shapes of fewer pixels.
    #[cfg_attr(feature = "api", arg(long, value_name = "N", default_value_t))]
    pub min_area: u64,
    /// Then fill holes of fewer pixels.
    #[cfg_attr(feature = "api", arg(long, value_name = "N", default_value_t))]
    pub min_hole: u64,
    /// Then part round objects that touch, and erase parts that are too small.
    #[cfg_attr(feature = "api", arg(long))]
    pub split: bool,
    /// Then erase shapes of more pixels.
    #[cfg_attr(feature = "api", arg(long, value_name = "N"))]
    pub max_area: Option<u64>,
    /// Then erase shapes that reach the picture's edge.
    #[cfg_attr(feature = "api", arg(long))]
    pub exclude_edge: bool,
    /// Add each shape's perimeter, ellipse, convex hull and intensity, or to a summary the shapes' sizes.
    #[cfg_attr(feature = "api", arg(long))]
    pub measure: bool,
    /// Counts only, with no list of shapes.
    #[cfg_attr(feature = "api", arg(long))]
    pub summary: bool,
}

impl Options {
    pub(super) fn cleans(&self) -> bool {
        self.fills() || self.min_area > 1 || self.split || self.rejects_any()
    }

    pub(crate) fn needs_whole_picture(&self) -> bool {
        self.split || self.measure || self.by_label
    }

    pub(super) fn fills(&self) -> bool {
        self.fill_holes || self.min_hole > 1
    }

    pub(super) fn rejects_any(&self) -> bool {
        self.max_area.is_some() || self.exclude_edge
    }

    /// Whether the last step of cleaning erases a shape.
    pub(super) fn rejects(&self, area: u64, touches_edge: bool) -> bool {
        self.max_area.is_some_and(|most| area > most) || (self.exclude_edge && touches_edge)
    }
}
