//! Why one snapshot failed, in words and as the text that its new picture carries.

use std::fmt::Write;

use tilepane_core::geometry::DeviceRect;

use super::cause::Cause;
use super::record::{read_rect, write_rect};

const VERSION: &str = "version 1";
/// How many causes are listed, and how many of them for one widget.
const MOST_LINES: usize = 10;
const MOST_FOR_A_WIDGET: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    /// How many pixels differ and where, or why there was nothing to compare.
    pub(crate) summary: String,
    /// The likeliest first.
    pub(crate) causes: Vec<Cause>,
    /// A sentence to follow the causes. It is often empty.
    pub(crate) remark: String,
    /// Whether there is no baseline yet.
    pub(crate) is_new: bool,
}

impl Explanation {
    /// The first few causes, and the number of the rest.
    pub(crate) fn lines(&self) -> Vec<String> {
        let widgets = self
            .causes
            .chunk_by(|a, b| !a.is_token() && (&a.widget, &a.location) == (&b.widget, &b.location));
        let listed = widgets.flat_map(|causes| causes.iter().take(MOST_FOR_A_WIDGET)).take(MOST_LINES);
        let mut lines: Vec<String> = listed.map(Cause::to_string).collect();
        let rest = self.causes.len() - lines.len();
        lines.extend((rest > 0).then(|| format!("and {rest} more")));
        lines
    }

    /// `baseline` is the checksum of the file that this explains the difference from.
    pub(super) fn write(&self, baseline: &str) -> String {
        let mut text = format!("{VERSION}\n{baseline}\n{}\n{}\n", self.summary, self.remark);
        for Cause { widget, location, property, old, new, rect, count } in &self.causes {
            let (location, rect) =
                (location.as_deref().unwrap_or_default(), write_rect(DeviceRect::around_rect(*rect)));
            _ = writeln!(text, "{widget}\t{location}\t{property}\t{old}\t{new}\t{rect}\t{count}");
        }
        text
    }

    /// `None` if the text is damaged, or about another baseline.
    pub(super) fn read(text: &str, baseline: &str) -> Option<Self> {
        let mut lines = text.strip_prefix(&format!("{VERSION}\n{baseline}\n"))?.lines();
        let (summary, remark) = (lines.next()?.to_owned(), lines.next()?.to_owned());
        let cause = |line: &str| {
            let [widget, location, property, old, new, rect, count] =
                line.split('\t').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let location = (!location.is_empty()).then(|| location.to_owned());
            let cause =
                Cause::new(widget.to_owned(), location, property, read_rect(rect)?).with_values(old, new);
            Some(Cause { count: count.parse().ok()?, ..cause })
        };
        Some(Self { summary, causes: lines.map(cause).collect::<Option<_>>()?, remark, is_new: false })
    }
}
