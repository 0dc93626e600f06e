use tilepane_core::geometry::PixelRect;

/// A set of pixels as a few disjoint rectangles. It may hold more pixels than were added, never fewer.
#[derive(Clone, Debug)]
pub(crate) struct Region<S> {
    rects: Vec<PixelRect<S>>,
}

/// Each rectangle costs a pass over what lies under it, so many small ones are worse than a loose one.
const MOST_RECTS: usize = 24;
/// About the pixels that one more rectangle costs as much as.
const TOLERABLE_WASTE: u64 = 2048;

impl<S> Default for Region<S> {
    fn default() -> Self {
        Self { rects: Vec::new() }
    }
}

impl<S: Copy> Region<S> {
    /// The rectangles, of which none is empty.
    pub(crate) fn rects(&self) -> &[PixelRect<S>] {
        &self.rects
    }

    /// Whether it has no pixels.
    pub(crate) fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    /// The number of pixels.
    pub(crate) fn area(&self) -> usize {
        self.rects.iter().map(|rect| rect.area() as usize).sum()
    }

    /// Adds a rectangle. While there is room, one that crosses another is cut around it.
    pub(crate) fn add(&mut self, rect: PixelRect<S>) {
        if rect.is_empty() || self.rects.iter().any(|old| old.contains(rect)) {
            return;
        }
        // A join that reaches a third rectangle would have to take that in too, however long it is.
        let spreads = |joined: PixelRect<S>| {
            self.rects.iter().any(|&other| other.intersects(joined) && !joined.contains(other))
        };
        let crosses = |&&old: &&PixelRect<S>| {
            old.intersects(rect) && (waste(old, rect) > TOLERABLE_WASTE || spreads(old.union(rect)))
        };
        match self.rects.iter().find(crosses).filter(|_| self.rects.len() < MOST_RECTS) {
            Some(&old) => self.extend(rect.without(old)),
            None => self.merge(rect),
        }
    }

    /// Joins a rectangle with those that it overlaps or continues, and with the nearest if there are too many.
    fn merge(&mut self, mut rect: PixelRect<S>) {
        loop {
            // Overlaps come first: once it had continued a long line, an overlap would thicken all of that.
            let overlapping = self.rects.iter().position(|&old| old.intersects(rect));
            let touching = overlapping.or_else(|| self.rects.iter().position(|&old| waste(old, rect) == 0));
            let nearest = || (0..self.rects.len()).min_by_key(|&index| waste(self.rects[index], rect));
            match touching.or_else(|| if self.rects.len() < MOST_RECTS { None } else { nearest() }) {
                Some(index) => rect = rect.union(self.rects.swap_remove(index)),
                None => return self.rects.push(rect),
            }
        }
    }
}

/// The pixels that joining two rectangles would add.
fn waste<S: Copy>(a: PixelRect<S>, b: PixelRect<S>) -> u64 {
    a.union(b).area() + a.intersection(b).area() - a.area() - b.area()
}

impl<S: Copy> Extend<PixelRect<S>> for Region<S> {
    fn extend<I: IntoIterator<Item = PixelRect<S>>>(&mut self, rects: I) {
        rects.into_iter().for_each(|rect| self.add(rect));
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::geometry::LayerRect;

    use super::*;

    #[test]
    fn a_line_that_is_continued_into_a_dot_stays_thin() {
        let mut region = Region::default();
        let rects = [([0, 0], [500, 3]), ([503, 0], [513, 13]), ([500, 0], [506, 3])];
        region.extend(rects.map(|(min, max)| LayerRect::new(min.into(), max.into())));
        assert_eq!(region.area(), 500 * 3 + 13 * 13);
    }
}
