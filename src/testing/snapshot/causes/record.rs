//! What a picture shows, box by box, and that as text. docs/snapshots.md describes the format.

use std::fmt::Write;
use std::ops::Range;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::properties::{self, Property};

const VERSION: u32 = 1;
/// What the name of a box's token starts with.
const TOKEN: &str = "theme.";

/// One box. Its text holds no tab and no line break.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) parent: Option<usize>,
    /// One past the last of the entries inside it, which follow it.
    pub(super) end: usize,
    pub(super) title: String,
    /// Whether the program declared it. If not, it is a part of a built-in widget.
    pub(super) is_widget: bool,
    pub(super) is_popup: bool,
    /// Whether it is around the widget that the picture is of. Its `rect` is then cut to the picture.
    pub(super) is_outside: bool,
    /// Those of the theme that it has of its own, if it is a `themed` box.
    pub(super) tokens: Vec<(String, String)>,
    pub(super) rect: DeviceRect,
    /// The part of `rect` that the picture shows.
    pub(super) shown: DeviceRect,
    /// Those that are not the default, or for an inherited one, not the parent's.
    pub(super) values: Vec<(&'static Property, String)>,
    /// Its `file:line`, which is never written, so that moving code changes no baseline.
    pub(super) location: Option<String>,
}

impl Entry {
    pub(super) fn own(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(property, _)| property.name == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.title.split_once(' ').map(|(_, name)| name)
    }

    pub(super) fn is_clear_overlay(&self) -> bool {
        let is_over = matches!(self.own("position"), Some("Absolute" | "Fixed"));
        is_over
            && self.kind() == "Box"
            && self.values.iter().all(|(it, _)| it.effect.only_places() || it.name == "z_index")
    }

    /// Its role, or `Box` for all that only hold others.
    pub(super) fn kind(&self) -> &str {
        match self.title.split(' ').next().unwrap_or_default() {
            "Row" | "Column" | "Grid" => "Box",
            kind => kind,
        }
    }
}

/// The boxes in a picture, and the theme that they were drawn in.
#[derive(Debug, Default)]
pub(in crate::testing) struct Record {
    /// Pixels of the picture to the logical one.
    pub(super) scale: f32,
    pub(super) tokens: Vec<(String, String)>,
    /// The window, and then the others in the order of declaration.
    pub(super) entries: Vec<Entry>,
}

/// The same text on one line, without tabs.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    text.chars().for_each(|c| if c.is_control() { plain.extend(c.escape_default()) } else { plain.push(c) });
    plain
}

pub(super) fn write_rect(rect: DeviceRect) -> String {
    format!("{} {} {} {}", rect.min.x, rect.min.y, rect.size().x, rect.size().y)
}

pub(super) fn read_rect(text: &str) -> Option<DeviceRect> {
    let numbers: Vec<i32> = text.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [x, y, width, height] = numbers[..] else { return None };
    let within = |point: IVec2| point.clamp(IVec2::splat(-1 << 26), IVec2::splat(1 << 26));
    let corner = within(IVec2::new(x, y));
    Some(DeviceRect::new(corner, corner + within(IVec2::new(width, height)).max(IVec2::ZERO)))
}

impl Record {
    /// Adds an entry after all that are in its parent so far.
    pub(super) fn push(&mut self, entry: Entry) {
        let (end, mut parent) = (self.entries.len() + 1, entry.parent);
        self.entries.push(Entry { end, ..entry });
        while let Some(index) = parent {
            (self.entries[index].end, parent) = (end, self.entries[index].parent);
        }
    }

    /// The entry, then its parent, and so on.
    pub(super) fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.entries[index].parent)
    }

    pub(super) fn subtree(&self, index: usize) -> Range<usize> {
        index..self.entries[index].end
    }

    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < self.entries[index].end).then_some(child);
        std::iter::successors(inside(index + 1), move |&child| inside(self.entries[child].end))
    }

    /// Those of its children that the program did not declare.
    pub(super) fn parts(&self, index: usize) -> impl Iterator<Item = &Entry> {
        self.children(index).map(|child| &self.entries[child]).filter(|child| !child.is_widget)
    }

    /// The widget that an entry is, or is a part of.
    pub(super) fn owner(&self, index: usize) -> usize {
        self.ancestry(index).find(|&index| self.entries[index].is_widget).unwrap_or(0)
    }

    /// The popup that an entry is in, or 0 for the window. Later ones are on top.
    pub(super) fn layer(&self, index: usize) -> usize {
        self.ancestry(index).find(|&index| self.entries[index].is_popup).unwrap_or(0)
    }

    pub(super) fn value(&self, index: usize, property: &Property) -> &str {
        let mut sources = self.ancestry(index).take(if property.is_inherited { usize::MAX } else { 1 });
        sources.find_map(|index| self.entries[index].own(property.name)).unwrap_or(property.default)
    }

    /// The offsets of the scrollers from an entry up that are not at their start.
    pub(super) fn scrolling(&self, index: usize) -> Vec<&str> {
        self.ancestry(index).filter_map(|index| self.entries[index].own("scrolled")).collect()
    }

    /// Its title. One without a name goes by the first that is inside it.
    pub(super) fn title(&self, index: usize) -> String {
        self.titled(index, true)
    }

    /// The same without the name from inside it, whose widget may be as it was, if it has a line to go by instead.
    pub(super) fn bare_title(&self, index: usize) -> String {
        self.titled(index, self.entries[index].location.is_none())
    }

    /// The bare title, unless its line declares other boxes too.
    pub(super) fn distinct_title(&self, index: usize) -> String {
        let entry = &self.entries[index];
        let mut twins =
            self.entries.iter().filter(|it| it.location == entry.location && it.title == entry.title);
        self.titled(index, entry.location.is_none() || twins.nth(1).is_some())
    }

    fn titled(&self, index: usize, borrows_name: bool) -> String {
        let entry = &self.entries[index];
        let inner =
            self.subtree(index).map(|index| &self.entries[index]).find(|inner| inner.name().is_some());
        match (inner.filter(|_| index > 0 && entry.name().is_none()), entry.own("icon")) {
            // A dialog is a part of the popup that lays its backdrop.
            (Some(inner), _) if entry.is_popup && inner.kind() == "Dialog" => inner.title.clone(),
            (Some(inner), _) if borrows_name => {
                format!("{} with {}", entry.title, inner.name().unwrap_or_default())
            }
            (None, Some(icon)) if entry.name().is_none() => format!("Icon “{icon}”"),
            _ => entry.title.clone(),
        }
    }

    pub(super) fn write(&self) -> String {
        let mut text = format!("version {VERSION}\nscale {}\ntheme", self.scale);
        self.tokens.iter().for_each(|(name, value)| _ = write!(text, "\t{name}={value}"));
        for (index, entry) in self.entries.iter().enumerate() {
            let Entry { title, is_widget, is_popup, is_outside, tokens, rect, shown, values, .. } = entry;
            let flags = [(is_widget, 'w'), (is_popup, 'p'), (is_outside, 'o')];
            let flags: String = flags.into_iter().filter(|flag| *flag.0).map(|flag| flag.1).collect();
            let shown = if shown == rect { String::new() } else { write_rect(*shown) };
            let depth = self.ancestry(index).count() - 1;
            _ = write!(text, "\n{depth}\t{flags}\t{title}\t{}\t{shown}", write_rect(*rect));
            values.iter().for_each(|(property, value)| _ = write!(text, "\t{}={value}", property.name));
            tokens.iter().for_each(|(name, value)| _ = write!(text, "\t{TOKEN}{name}={value}"));
        }
        text + "\n"
    }

    /// The record, or what is wrong with it.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut lines = text.lines();
        match lines.next().and_then(|line| line.strip_prefix("version ")?.parse::<u32>().ok()) {
            Some(VERSION) => Self::read_body(lines),
            Some(newer) if newer > VERSION => {
                return Err(format!("has a record of version {newer}, from a newer tilepane"));
            }
            _ => None,
        }
        .ok_or_else(|| "has a damaged record".into())
    }

    fn read_body<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let scale = lines.next()?.strip_prefix("scale ")?.parse().ok();
        let tokens = lines.next()?.strip_prefix("theme\t")?.split('\t');
        let token = |field: &str| field.split_once('=').map(|(name, value)| (name.into(), value.into()));
        let mut record = Self {
            scale: scale.filter(|scale| (1e-3..1e3).contains(scale))?,
            tokens: tokens.map(token).collect::<Option<_>>()?,
            entries: Vec::new(),
        };
        let mut path: Vec<usize> = Vec::new();
        for line in lines {
            let fields: Vec<&str> = line.split('\t').collect();
            let [depth, flags, title, rect, shown, values @ ..] = &fields[..] else { return None };
            let depths = usize::from(!path.is_empty())..=path.len();
            path.truncate(depth.parse().ok().filter(|depth| depths.contains(depth))?);
            let (values, tokens) = values.split_at(values.partition_point(|field| !field.starts_with(TOKEN)));
            let value = |field: &&str| {
                let (name, value) = field.split_once('=')?;
                Some((properties::named(name)?, value.to_owned()))
            };
            record.push(Entry {
                parent: path.last().copied(),
                title: (*title).to_owned(),
                is_widget: flags.contains('w'),
                is_popup: flags.contains('p'),
                is_outside: flags.contains('o'),
                tokens: tokens
                    .iter()
                    .map(|field| token(field.strip_prefix(TOKEN)?))
                    .collect::<Option<_>>()?,
                rect: read_rect(rect)?,
                shown: read_rect(if shown.is_empty() { rect } else { shown })?,
                values: values.iter().map(value).collect::<Option<_>>()?,
                ..Entry::default()
            });
            path.push(record.entries.len() - 1);
        }
        (!record.entries.is_empty()).then_some(record)
    }
}
