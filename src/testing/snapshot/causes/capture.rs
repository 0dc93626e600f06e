//! From a window's tree to a record of what a picture shows of it.

use std::panic::Location;

use rustc_hash::FxHashSet;
use tilepane_core::geometry::{DeviceRect, Rect};
use tilepane_core::tree::NodeId;
use tilepane_widgets::Theme;
use tilepane_widgets::host::BoxThemes;

use super::pixels::touches;
use super::properties::{ALL, Subject};
use super::record::{Entry, Record, plain};
use super::tokens;
use crate::driver::Driver;
use crate::identify::{naming, source};

struct Capture<'a> {
    driver: &'a Driver,
    box_themes: &'a BoxThemes,
    /// The part of the window that the picture shows.
    area: DeviceRect,
    /// What is in that, and the nodes around that.
    wanted: FxHashSet<NodeId>,
    /// The nodes around the widget that the picture is of.
    outside: Vec<NodeId>,
    record: Record,
}

impl Record {
    /// The record of the window, or of the part that shows a widget with a margin.
    pub(in crate::testing) fn of(driver: &mut Driver, widget: Option<NodeId>, margin: f32) -> Option<Self> {
        let (theme, box_themes) = (driver.tree.shared::<Theme>(), driver.tree.shared());
        let tree = &driver.tree;
        let (root, scale) = (tree.root()?, tree.window.scale);
        let mut capture = Capture {
            driver,
            box_themes: &box_themes,
            area: area(driver, widget, margin)?,
            wanted: FxHashSet::from_iter([root]),
            outside: widget.iter().flat_map(|&widget| tree.ancestry(widget).skip(1)).collect(),
            record: Self { scale, tokens: tokens::of(&theme), entries: Vec::new() },
        };
        // A tooltip and the preview of a drag are declared apart from the view.
        let is_apart = |popup: &NodeId| tree.ancestry(*popup).skip(1).all(|id| !tree.nodes[id].is_box());
        let roots: Vec<NodeId> =
            [root].into_iter().chain(tree.popups().iter().copied().filter(is_apart)).collect();
        for id in roots.iter().flat_map(|&root| tree.subtree(root)) {
            if capture.is_in_picture(id) {
                _ = tree.ancestry(id).all(|id| capture.wanted.insert(id));
            }
        }
        for &id in &roots {
            capture.add(id, (id != root).then_some(0));
        }
        Some(capture.record)
    }
}

/// The pixels of the window, or those that show a widget with a margin. `None` if it is out of view.
pub(in crate::testing) fn area(driver: &Driver, widget: Option<NodeId>, margin: f32) -> Option<DeviceRect> {
    let Driver { tree, pipeline, .. } = driver;
    let window = Rect::new(Default::default(), tree.window.size);
    let visible = widget.map_or(Some(window), |node| pipeline.placement.visible_rect(tree, node))?;
    Some(pixels(visible.inflated(margin).intersection(window), tree.window.scale))
}

/// As `file:line`.
pub(super) fn location(site: &Location) -> String {
    plain(&source::place(site.file(), site.line()))
}

fn pixels(rect: Rect, scale: f32) -> DeviceRect {
    let rect = rect.scaled(scale);
    DeviceRect::snapped(rect.min.as_dvec2(), rect.max.as_dvec2())
}

impl Capture<'_> {
    /// A box's pixels in the window, and those of them that the picture shows.
    fn place(&self, id: NodeId) -> Option<[DeviceRect; 2]> {
        let Driver { tree, pipeline, .. } = self.driver;
        let rect = pixels(pipeline.placement.window_rect(tree, id)?, tree.window.scale);
        let shown = pipeline.placement.visible_rect(tree, id).map(|shown| pixels(shown, tree.window.scale));
        Some([rect, shown.unwrap_or_default().intersection(self.area)])
    }

    fn is_in_picture(&self, id: NodeId) -> bool {
        let (tree, node) = (&self.driver.tree, &self.driver.tree.nodes[id]);
        let is_placed = node.is_box() && !node.is_shape() && self.driver.pipeline.placement.get(id).is_some();
        let Some([rect, shown]) = is_placed.then(|| self.place(id)).flatten() else { return false };
        // A box with no area, such as a spacer, still moves its neighbours.
        let is_beside_content = || {
            let parent = tree.parent_box(id).filter(|parent| !self.outside.contains(parent));
            parent.and_then(|parent| self.place(parent)).is_some_and(|[_, shown]| touches(rect, shown))
        };
        !shown.is_empty() || (rect.is_empty() && is_beside_content())
    }

    fn add(&mut self, id: NodeId, mut parent: Option<usize>) {
        if !self.wanted.contains(&id) {
            return;
        }
        let node = &self.driver.tree.nodes[id];
        if node.is_box() {
            self.record.push(self.entry(id, parent));
            parent = Some(self.record.entries.len() - 1);
        }
        node.children.iter().for_each(|&child| self.add(child, parent));
    }

    fn entry(&self, id: NodeId, parent: Option<usize>) -> Entry {
        let (tree, record) = (&self.driver.tree, &self.record);
        let (subject, anchor) = (Subject::new(tree, id), tree.nodes[id].anchor());
        let values = ALL.iter().filter_map(|property| {
            let value = (property.read)(&subject);
            let value = value.as_deref().unwrap_or(property.default);
            let source = parent.filter(|_| property.is_inherited);
            let expected = source.map_or(property.default, |parent| record.value(parent, property));
            (value != expected).then(|| (property, plain(value)))
        });

        // A popup that no widget declares, such as a tooltip, stands for itself.
        let is_loose = anchor.is_some() && parent.is_some_and(|parent| record.owner(parent) == 0);
        let anchors_site =
            || tree.ancestry(anchor.filter(|_| is_loose)?.node).find_map(|id| source::of(tree, id));
        let site = source::of(tree, id).or_else(anchors_site);

        let is_outside = self.outside.contains(&id);
        let in_picture = |rect: DeviceRect| rect.translated(-self.area.min);
        let [rect, shown] = self.place(id).unwrap_or_default();
        let shown = if shown.is_empty() { DeviceRect::EMPTY } else { in_picture(shown) };
        Entry {
            parent,
            end: 0,
            title: naming::title(tree, id).unwrap_or_default(),
            is_widget: site.is_some() || is_loose || parent.is_none(),
            is_popup: anchor.is_some(),
            is_outside,
            tokens: self.box_themes.of(id).map(|theme| tokens::of(&theme)).unwrap_or_default(),
            rect: if is_outside { shown } else { in_picture(rect) },
            shown,
            values: values.collect(),
            location: site.map(location),
        }
    }
}
