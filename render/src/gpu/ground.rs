//! Plain colours whose painting is put off, since an opaque tile often covers them.

use tilepane_core::Color;
use tilepane_core::geometry::DeviceRect;

/// Rectangles that do not overlap, each of which is to replace what its target holds there.
#[derive(Default)]
pub(super) struct Ground(Vec<(DeviceRect, Color)>);

impl Ground {
    /// Every step looks at every piece, so there must not be many.
    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= 32
    }

    pub(super) fn cover(&mut self, area: DeviceRect, color: Color) {
        self.take(area);
        self.0.push((area, color));
    }

    /// Removes what lies in `area`, and returns it.
    pub(super) fn take(&mut self, area: DeviceRect) -> Vec<(DeviceRect, Color)> {
        let mut taken: Vec<_> = self.0.extract_if(.., |(rect, _)| rect.intersects(area)).collect();
        for (rect, color) in &mut taken {
            self.0.extend(
                rect.without(area).into_iter().filter(|rest| !rest.is_empty()).map(|rest| (rest, *color)),
            );
            *rect = rect.intersection(area);
        }
        taken
    }
}
