use std::ops::Range;

/// Content that is counted in units, such as items or bytes, which make up rows.
pub(crate) trait Source {
    fn units(&self) -> usize;

    /// The units of the row that `unit` is in.
    fn row_at(&self, unit: usize) -> Range<usize>;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) units: Range<usize>,
    /// One more than the row before it has. It stays the same while an edit moves the units.
    pub(crate) ordinal: i64,
    /// From the top of the first spacer.
    pub(crate) top: f32,
    /// Its height and the gap after it.
    pub(crate) pitch: f32,
    pub(super) is_measured: bool,
}

impl Row {
    pub(super) fn bottom(&self) -> f32 {
        self.top + self.pitch
    }
}
