use tilepane_core::geometry::PixelRect;

/// A set of pixels as a few disjoint rectangles. It may hold more pixels than were added, never fewer.
#[derive(Clone, Debug)]
pub struct Region<S> {
    rects: Vec<PixelRect<S>>,
}

/// Each rectangle costs a pass over what lies under it, so many small ones are worse than a loose one.
const MOST_RECTS: usize = 12;

impl<S> Default for Region<S> {
    fn default() -> Self {
        Self { rects: Vec::new() }
    }
}

impl<S: Copy> Region<S> {
    /// The rectangles, of which none is empty.
    pub fn rects(&self) -> &[PixelRect<S>] {
        &self.rects
    }

    /// Whether it has no pixels.
    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    /// The number of pixels.
    pub fn area(&self) -> usize {
        self.rects.iter().map(|rect| rect.area() as usize).sum()
    }

    /// Adds a rectangle. It merges with those that it overlaps or continues, and with the nearest if
    /// there are too many.
    pub fn add(&mut self, mut rect: PixelRect<S>) {
        if rect.is_empty() || self.rects.iter().any(|old| old.contains(rect)) {
            return;
        }
        loop {
            let waste = |old: PixelRect<S>| old.union(rect).area().saturating_sub(old.area() + rect.area());
            let touching = self.rects.iter().position(|&old| old.intersects(rect) || waste(old) == 0);
            let nearest = || (0..self.rects.len()).min_by_key(|&index| waste(self.rects[index]));
            match touching.or_else(|| if self.rects.len() < MOST_RECTS { None } else { nearest() }) {
                Some(index) => rect = rect.union(self.rects.swap_remove(index)),
                None => return self.rects.push(rect),
            }
        }
    }
}

impl<S: Copy> Extend<PixelRect<S>> for Region<S> {
    fn extend<I: IntoIterator<Item = PixelRect<S>>>(&mut self, rects: I) {
        rects.into_iter().for_each(|rect| self.add(rect));
    }
}
