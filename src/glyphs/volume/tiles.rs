//! Slices that are stored in tiles, as those of a chunked array are.

use super::slice::{Run, Slice, take_under};

impl Slice {
    /// The slice that these rows of tiles make up. Tiles in a row are of one height, and all have the same channels.
    pub fn tiled(tiles: &[Vec<Self>]) -> Self {
        let all = || tiles.iter().flatten();
        let mut whole = Self::empty(tiles.first().into_iter().flatten().map(|tile| tile.width).sum());
        whole.has_labels = all().all(|tile| tile.has_labels);
        whole.channels.resize(all().map(|tile| tile.channels.len()).min().unwrap_or(0), Vec::new());
        for band in tiles {
            let mut unread: Vec<_> = band.iter().map(Self::intensities).collect();
            for y in 0..band.first().map_or(0, Self::height) {
                let (mut pieces, mut left) = (Vec::new(), 0);
                for (tile, unread) in band.iter().zip(&mut unread) {
                    for run in tile.row(y) {
                        let under: Vec<_> = unread.iter_mut().map(|channel| take_under(run, channel)).collect();
                        pieces.push((Run { start: left + run.start, end: left + run.end, ..*run }, under));
                    }
                    left += tile.width;
                }
                pieces.sort_by_key(|piece| piece.0);
                for (run, under) in pieces {
                    whole.runs.push(run);
                    whole.channels.iter_mut().zip(under).for_each(|(channel, under)| channel.extend_from_slice(under));
                }
                whole.end_row();
            }
        }
        whole
    }

    /// The tile at x, y, width, height, with no intensities.
    pub fn tile(&self, [left, top, width, height]: [u32; 4]) -> Self {
        let mut tile = Self::empty(width);
        tile.has_labels = self.has_labels;
        let within = |x: u32| x.saturating_sub(left).min(width);
        for y in top..top + height {
            let runs = self.row(y as usize).iter();
            let clipped = runs.map(|run| Run { start: within(run.start), end: within(run.end), ..*run });
            tile.runs.extend(clipped.filter(|run| run.len() > 0));
            tile.end_row();
        }
        tile
    }
}
