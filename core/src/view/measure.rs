//! What a view can read of the last style and layout. If the next ones differ, it runs again before
//! anything is shown.

use std::panic::Location;

use glam::Vec2;

use super::response::Response;
use super::ui::Ui;
use crate::geometry::Rect;
use crate::style::Position;
use crate::text::TextStyle;
use crate::tree::LayoutBox;
use crate::{Color, Length};

impl Ui<'_> {
    /// The size of the enclosing node's border box.
    ///
    /// It is the size from the last layout, and zero before the first. If layout then changes it, the
    /// view runs again before anything is shown.
    #[track_caller]
    pub fn size(&mut self) -> Vec2 {
        let node = &self.tree.nodes[self.enclosing_box()];
        let LayoutBox { size, content, .. } = node.layout_box;
        self.tree.builder.read_unknown_size |= node.fresh || node.is_hidden();
        self.tree.read(Location::caller()).size = Some((size, content));
        size
    }

    /// The enclosing node's content box, from its corner. It is read like [`size`](Self::size).
    #[track_caller]
    pub fn content_box(&mut self) -> Rect {
        self.size();
        self.tree.nodes[self.enclosing_box()].layout_box.content
    }

    /// The border box of a widget in its parent, before scrolling, or `None` before its first layout. It is
    /// read like [`size`](Self::size).
    #[track_caller]
    pub fn bounds_of(&mut self, widget: &Response) -> Option<Rect> {
        let bounds = self.tree.bounds_in_parent(widget.node);
        self.tree.read(Location::caller()).bounds.push((widget.node, bounds));
        bounds
    }

    /// The size of a widget's border box, or `None` before its first layout. It is read like
    /// [`size`](Self::size).
    #[track_caller]
    pub fn size_of(&mut self, widget: &Response) -> Option<Vec2> {
        let size = self.tree.laid_out_size(widget.node);
        self.tree.read(Location::caller()).sizes.push((widget.node, size));
        size
    }

    /// The bounds of all the boxes inside a widget, from its corner: where they rest, with their transforms, and less
    /// what they clip. It is `None` before its first layout, and while one of them is being dragged. It is read like
    /// [`size`](Self::size), in time proportional to their number.
    #[track_caller]
    pub fn extent_of(&mut self, widget: &Response) -> Option<Rect> {
        let extent = self.tree.extent(widget.node);
        self.tree.read(Location::caller()).extents.push((widget.node, extent));
        extent
    }

    /// The text style and the direction that the enclosing node has or inherits. They are read like
    /// [`size`](Self::size).
    #[track_caller]
    pub fn text_style(&mut self) -> TextStyle {
        let style = self.tree.text_style_at(self.enclosing_box());
        self.tree.read(Location::caller()).text_style = Some(style);
        style
    }

    /// The text colour that the enclosing node has or inherits, at the end of any transition. It is read like
    /// [`size`](Self::size).
    #[track_caller]
    pub fn text_color(&mut self) -> Color {
        let color = self.tree.nodes[self.enclosing_box()].passed_down.target_color;
        self.tree.read(Location::caller()).color = Some(color);
        color
    }

    /// Whether the enclosing box is within a screen or two of showing, so that it should load what is costly to hold.
    /// It is false until the box is placed, and again once it is some screens away. It is read like
    /// [`size`](Self::size), but the answers of all boxes change together, about once for each screen of scrolling.
    #[track_caller]
    pub fn is_near_view(&mut self) -> bool {
        self.tree.read_proximity(Location::caller())
    }

    /// How much transforms enlarge the enclosing box, as the next power of two from 1 up. It is read like
    /// [`size`](Self::size) while the box is [near the view](Self::is_near_view).
    #[track_caller]
    pub fn magnification(&mut self) -> f32 {
        self.tree.read_magnification(Location::caller())
    }

    /// Whether the enclosing box, as it was last laid out, might have another size if it showed a picture.
    pub fn is_sized_by_content(&self) -> bool {
        let node = &self.tree.nodes[self.enclosing_box()];
        let (style, [width, height]) = (&node.layout, node.layout.size);
        // A box that has a width without being given one is stretched to it. A stretched height can still grow.
        let may_grow = (!height.is_definite() && style.aspect_ratio.is_none())
            || width.is_intrinsic()
            || (width == Length::Auto && matches!(style.min_size[0], Length::Px(least) if least > 0.0));
        let is_pinned = style.position == Position::Absolute
            && ![style.inset.top, style.inset.bottom].contains(&Length::Auto);
        node.layout_box.content.is_empty() || (may_grow && !is_pinned)
    }

    /// Whether a scroller around the enclosing box has [rows that are not built](Self::set_unbuilt), as a long list does.
    pub fn is_among_virtual_rows(&self) -> bool {
        let around = self.tree.path_from(self.enclosing_box());
        around.filter_map(|id| self.tree.nodes[id].scroll.as_ref()).any(|scroll| scroll.unbuilt.is_some())
    }

    /// Whether the enclosing node was last laid out from right to left. It is for answering input: a change
    /// does not run the view, as it does after [`text_style`](Self::text_style).
    pub fn is_right_to_left(&self) -> bool {
        self.tree.nodes[self.enclosing_box()].layout.right_to_left
    }

    /// Whether the enclosing node or an ancestor is disabled. It is read like [`size`](Self::size), and is for
    /// what [`when_disabled`](crate::Styled::when_disabled) cannot style.
    #[track_caller]
    pub fn is_disabled(&mut self) -> bool {
        let disabled = self.tree.nodes[self.enclosing_box()].behavior.disabled;
        self.tree.read(Location::caller()).disabled = Some(disabled);
        disabled
    }

    /// The enclosing node's gap between rows in logical pixels. It is read like [`size`](Self::size).
    #[track_caller]
    pub fn row_gap(&mut self) -> f32 {
        self.gaps().y
    }

    /// The enclosing node's gaps between columns and between rows. They are read like [`size`](Self::size).
    #[track_caller]
    pub fn gaps(&mut self) -> Vec2 {
        let gaps = self.tree.nodes[self.enclosing_box()].gaps();
        self.tree.read(Location::caller()).gaps = Some(gaps);
        gaps
    }
}
