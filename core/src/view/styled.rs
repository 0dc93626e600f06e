use std::hash::Hash;
use std::time::Duration;

use super::element::Element;
use super::interactive::{Interactive, set, set_whole};
use super::painted::{Painted, StateStyle, fill};
use super::ui::hash_key;
use crate::geometry::Axis;
use crate::style::{
    Align, Blend, Condition, Edges, FillTarget, Gradient, GridFlow, Justify, Position, Property as P,
    RepeatedColumns, Side, States,
};
use crate::tree::Key;
use crate::{Color, Length, Scalar, Track};

impl Styled for Element {
    #[inline]
    fn element(&mut self) -> &mut Element {
        self
    }
}

impl<T: Styled> Painted for T {
    #[inline]
    fn state_style(&mut self) -> StateStyle<'_> {
        StateStyle { element: self.element(), condition: Condition::empty() }
    }
}

impl<T: Styled> Interactive for T {
    // Most setters pass through here, in unoptimised builds too.
    #[inline(always)]
    fn interaction(&mut self) -> &mut Element {
        self.element()
    }
}

fn set_border<T: Styled>(widget: T, method: &'static str, edges: Edges, width: f32, color: Color) -> T {
    set(set(widget, method, P::BorderWidth(edges, width)), method, P::BorderColor(edges, color))
}

fn set_tracks<T: Styled>(
    widget: T,
    method: &'static str,
    axis: Axis,
    tracks: impl IntoIterator<Item = impl Into<Track>>,
) -> T {
    let cleared = set(widget, method, P::ClearTracks(axis));
    tracks.into_iter().fold(cleared, |widget, track| set(widget, method, P::Track(axis, track.into())))
}

fn repeat_columns<T: Styled>(widget: T, method: &'static str, columns: RepeatedColumns) -> T {
    set(set(widget, method, P::ClearTracks(Axis::X)), method, P::Repeat(columns))
}

#[inline]
fn in_state<T: Styled>(
    mut widget: T,
    condition: Condition,
    style: impl FnOnce(StateStyle) -> StateStyle,
) -> T {
    style(StateStyle { element: widget.element(), condition });
    widget
}

/// The methods that every widget has, with CSS's meanings. Those of [`Painted`],
/// [`Typeset`](crate::Typeset) and [`Interactive`] come with them.
///
/// Sizes are those of the border box. A call with a NaN, infinite or wrongly negative number is
/// ignored, and reported once.
///
/// ```
/// # use tilepane_core::{Element, Painted, Styled, ms, percent};
/// let card = Element::new().width(percent(50)).padding(16).gap(8);
/// let card = card.hover(|s| s.translate(0, -2)).transition(ms(150));
/// ```
pub trait Styled: Sized {
    /// The box that the methods apply to.
    fn element(&mut self) -> &mut Element;

    /// Sets the width of the border box.
    #[inline]
    fn width(self, width: impl Into<Length>) -> Self {
        set(self, "width", P::Size(Axis::X, width.into()))
    }

    /// Sets the height of the border box.
    #[inline]
    fn height(self, height: impl Into<Length>) -> Self {
        set(self, "height", P::Size(Axis::Y, height.into()))
    }

    /// Sets the width and the height.
    #[inline]
    fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        self.width(width).height(height)
    }

    /// Sets the least width.
    #[inline]
    fn min_width(self, width: impl Into<Length>) -> Self {
        set(self, "min_width", P::MinSize(Axis::X, width.into()))
    }

    /// Sets the least height.
    #[inline]
    fn min_height(self, height: impl Into<Length>) -> Self {
        set(self, "min_height", P::MinSize(Axis::Y, height.into()))
    }

    /// Sets the greatest width.
    #[inline]
    fn max_width(self, width: impl Into<Length>) -> Self {
        set(self, "max_width", P::MaxSize(Axis::X, width.into()))
    }

    /// Sets the greatest height.
    #[inline]
    fn max_height(self, height: impl Into<Length>) -> Self {
        set(self, "max_height", P::MaxSize(Axis::Y, height.into()))
    }

    /// Sets the content width of a box without children. Unlike `width`, it still stretches and shrinks.
    #[inline]
    fn natural_width(self, width: impl Scalar) -> Self {
        set(self, "natural_width", P::NaturalSize(Axis::X, width.to_f32()))
    }

    /// Sets the content height of a box without children. Unlike `height`, it still stretches and shrinks.
    #[inline]
    fn natural_height(self, height: impl Scalar) -> Self {
        set(self, "natural_height", P::NaturalSize(Axis::Y, height.to_f32()))
    }

    /// Derives a missing dimension: width divided by height.
    #[inline]
    fn aspect_ratio(self, ratio: impl Scalar) -> Self {
        set(self, "aspect_ratio", P::AspectRatio(ratio.to_f32()))
    }

    /// Adds space inside the border on every side.
    #[inline]
    fn padding(self, length: impl Into<Length>) -> Self {
        set(self, "padding", P::Padding(Edges::SIDES, length.into()))
    }

    /// Sets the padding at the left and right.
    #[inline]
    fn padding_x(self, length: impl Into<Length>) -> Self {
        set(self, "padding_x", P::Padding(Edges::LEFT | Edges::RIGHT, length.into()))
    }

    /// Sets the padding at the top and bottom.
    #[inline]
    fn padding_y(self, length: impl Into<Length>) -> Self {
        set(self, "padding_y", P::Padding(Edges::TOP | Edges::BOTTOM, length.into()))
    }

    /// Sets the padding at the top.
    #[inline]
    fn padding_top(self, length: impl Into<Length>) -> Self {
        set(self, "padding_top", P::Padding(Edges::TOP, length.into()))
    }

    /// Sets the padding at the right.
    #[inline]
    fn padding_right(self, length: impl Into<Length>) -> Self {
        set(self, "padding_right", P::Padding(Edges::RIGHT, length.into()))
    }

    /// Sets the padding at the bottom.
    #[inline]
    fn padding_bottom(self, length: impl Into<Length>) -> Self {
        set(self, "padding_bottom", P::Padding(Edges::BOTTOM, length.into()))
    }

    /// Sets the padding at the left.
    #[inline]
    fn padding_left(self, length: impl Into<Length>) -> Self {
        set(self, "padding_left", P::Padding(Edges::LEFT, length.into()))
    }

    /// Sets the padding where a row starts: at the left, unless the layout is right-to-left.
    #[inline]
    fn padding_start(self, length: impl Into<Length>) -> Self {
        set(self, "padding_start", P::Padding(Edges::START, length.into()))
    }

    /// Sets the padding where a row ends: at the right, unless the layout is right-to-left.
    #[inline]
    fn padding_end(self, length: impl Into<Length>) -> Self {
        set(self, "padding_end", P::Padding(Edges::END, length.into()))
    }

    /// Adds space outside the border on every side. `Length::Auto` takes whatever is spare.
    #[inline]
    fn margin(self, length: impl Into<Length>) -> Self {
        set(self, "margin", P::Margin(Edges::SIDES, length.into()))
    }

    /// Sets the margin at the left and right.
    #[inline]
    fn margin_x(self, length: impl Into<Length>) -> Self {
        set(self, "margin_x", P::Margin(Edges::LEFT | Edges::RIGHT, length.into()))
    }

    /// Sets the margin at the top and bottom.
    #[inline]
    fn margin_y(self, length: impl Into<Length>) -> Self {
        set(self, "margin_y", P::Margin(Edges::TOP | Edges::BOTTOM, length.into()))
    }

    /// Sets the margin at the top.
    #[inline]
    fn margin_top(self, length: impl Into<Length>) -> Self {
        set(self, "margin_top", P::Margin(Edges::TOP, length.into()))
    }

    /// Sets the margin at the right.
    #[inline]
    fn margin_right(self, length: impl Into<Length>) -> Self {
        set(self, "margin_right", P::Margin(Edges::RIGHT, length.into()))
    }

    /// Sets the margin at the bottom.
    #[inline]
    fn margin_bottom(self, length: impl Into<Length>) -> Self {
        set(self, "margin_bottom", P::Margin(Edges::BOTTOM, length.into()))
    }

    /// Sets the margin at the left.
    #[inline]
    fn margin_left(self, length: impl Into<Length>) -> Self {
        set(self, "margin_left", P::Margin(Edges::LEFT, length.into()))
    }

    /// Sets the margin where a row starts.
    #[inline]
    fn margin_start(self, length: impl Into<Length>) -> Self {
        set(self, "margin_start", P::Margin(Edges::START, length.into()))
    }

    /// Sets the margin where a row ends.
    #[inline]
    fn margin_end(self, length: impl Into<Length>) -> Self {
        set(self, "margin_end", P::Margin(Edges::END, length.into()))
    }

    /// Draws a border at the top.
    #[inline]
    fn border_top(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_top", Edges::TOP, width.to_f32(), color)
    }

    /// Draws a border at the right.
    #[inline]
    fn border_right(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_right", Edges::RIGHT, width.to_f32(), color)
    }

    /// Draws a border at the bottom.
    #[inline]
    fn border_bottom(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_bottom", Edges::BOTTOM, width.to_f32(), color)
    }

    /// Draws a border at the left.
    #[inline]
    fn border_left(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_left", Edges::LEFT, width.to_f32(), color)
    }

    /// Draws a border where a row starts.
    #[inline]
    fn border_start(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_start", Edges::START, width.to_f32(), color)
    }

    /// Draws a border where a row ends.
    #[inline]
    fn border_end(self, width: impl Scalar, color: Color) -> Self {
        set_border(self, "border_end", Edges::END, width.to_f32(), color)
    }

    /// Adds space between children.
    #[inline]
    fn gap(self, gap: impl Into<Length>) -> Self {
        let gap = gap.into();
        self.column_gap(gap).row_gap(gap)
    }

    /// Sets the horizontal gap.
    #[inline]
    fn column_gap(self, gap: impl Into<Length>) -> Self {
        set(self, "column_gap", P::Gap(Axis::X, gap.into()))
    }

    /// Sets the vertical gap.
    #[inline]
    fn row_gap(self, gap: impl Into<Length>) -> Self {
        set(self, "row_gap", P::Gap(Axis::Y, gap.into()))
    }

    /// Takes this share of the parent's spare space.
    #[inline]
    fn grow(self, share: impl Scalar) -> Self {
        set(self, "grow", P::Grow(share.to_f32()))
    }

    /// Gives up this share of the space that the parent lacks. The default is 1.
    #[inline]
    fn shrink(self, share: impl Scalar) -> Self {
        set(self, "shrink", P::Shrink(share.to_f32()))
    }

    /// Sets the size along the parent's direction that growing and shrinking start from.
    #[inline]
    fn basis(self, basis: impl Into<Length>) -> Self {
        set(self, "basis", P::Basis(basis.into()))
    }

    /// Starts a new line of children when one is full.
    #[inline]
    fn wrap(self) -> Self {
        set(self, "wrap", P::Wrap)
    }

    /// Like `wrap`, with the lines running from the far side.
    #[inline]
    fn wrap_reverse(self) -> Self {
        set(self, "wrap_reverse", P::WrapReverse)
    }

    /// Lays children out from the far end.
    #[inline]
    fn reverse(self) -> Self {
        set(self, "reverse", P::Reverse)
    }

    /// Mirrors rows, grids, alignment and widgets, here and in descendants, like CSS's `direction`.
    #[inline]
    fn right_to_left(self, right_to_left: bool) -> Self {
        set(self, "right_to_left", P::RightToLeft(right_to_left))
    }

    /// Aligns children across the direction. On a label or a button it aligns the text vertically.
    #[inline]
    fn align_items(self, align: Align) -> Self {
        set(self, "align_items", P::AlignItems(align))
    }

    /// Overrides the parent's `align_items` for this widget.
    #[inline]
    fn align_self(self, align: Align) -> Self {
        set(self, "align_self", P::AlignSelf(align))
    }

    /// Keeps the widget to the size of its content where its parent says nothing and would stretch it. It is
    /// then at the start horizontally, and in the middle vertically.
    #[inline]
    fn hugging(self) -> Self {
        set(self, "hugging", P::Hugs)
    }

    /// Aligns the widget horizontally in its grid cell.
    #[inline]
    fn justify_self(self, align: Align) -> Self {
        set(self, "justify_self", P::JustifySelf(align))
    }

    /// Aligns a grid's items horizontally in their cells.
    #[inline]
    fn justify_items(self, align: Align) -> Self {
        set(self, "justify_items", P::JustifyItems(align))
    }

    /// Shares spare space between wrapped lines or grid rows.
    #[inline]
    fn align_content(self, justify: Justify) -> Self {
        set(self, "align_content", P::AlignContent(justify))
    }

    /// Shares spare space between children along the direction, or between grid columns.
    #[inline]
    fn justify_content(self, justify: Justify) -> Self {
        set(self, "justify_content", P::JustifyContent(justify))
    }

    /// Centres children both ways.
    #[inline]
    fn center(self) -> Self {
        self.align_items(Align::Center).justify_content(Justify::Center)
    }

    /// Sets a grid's columns: `[fr(1), fr(2)]`, or `[px(80).into(), fr(1)]` to mix kinds.
    #[inline]
    fn columns(self, tracks: impl IntoIterator<Item = impl Into<Track>>) -> Self {
        set_tracks(self, "columns", Axis::X, tracks)
    }

    /// Sets a grid's first rows. Any more fit their content.
    #[inline]
    fn rows(self, tracks: impl IntoIterator<Item = impl Into<Track>>) -> Self {
        set_tracks(self, "rows", Axis::Y, tracks)
    }

    /// Gives a grid as many equal columns as fit, none narrower than `width`.
    #[inline]
    fn columns_of(self, width: impl Scalar) -> Self {
        repeat_columns(self, "columns_of", RepeatedColumns { least: width.to_f32(), drops_empty: false })
    }

    /// Like [`columns_of`](Self::columns_of), but too few items for a row widen to fill it, as with CSS's `auto-fit`.
    #[inline]
    fn auto_fit(self, width: impl Scalar) -> Self {
        repeat_columns(self, "auto_fit", RepeatedColumns { least: width.to_f32(), drops_empty: true })
    }

    /// Names a grid's cells. A `/` or a new line ends a row, and `.` is a cell without a name. Cells of one name make a
    /// rectangle.
    ///
    /// ```
    /// # use tilepane_core::{Element, Styled};
    /// let page = Element::new().grid_areas("head head / side main");
    /// let header = Element::new().grid_area("head");
    /// ```
    #[inline]
    fn grid_areas(self, template: &'static str) -> Self {
        set(self, "grid_areas", P::GridAreas(template))
    }

    /// Covers the cells of this name in the grid's [`grid_areas`](Self::grid_areas), whatever its `cell` and spans.
    #[inline]
    fn grid_area(self, name: &'static str) -> Self {
        set(self, "grid_area", P::GridArea(name))
    }

    /// Puts the widget in a grid's column and row, counted from 1, or from the end if negative.
    #[inline]
    fn cell(self, column: i16, row: i16) -> Self {
        set(set(self, "cell", P::CellStart(Axis::X, column)), "cell", P::CellStart(Axis::Y, row))
    }

    /// Puts the widget in a grid's column, and in the next free row.
    #[inline]
    fn column_start(self, column: i16) -> Self {
        set(self, "column_start", P::CellStart(Axis::X, column))
    }

    /// Puts the widget in a grid's row, and in the next free column.
    #[inline]
    fn row_start(self, row: i16) -> Self {
        set(self, "row_start", P::CellStart(Axis::Y, row))
    }

    /// Sets the size of the columns that a grid adds.
    #[inline]
    fn auto_columns(self, track: impl Into<Track>) -> Self {
        set(self, "auto_columns", P::AutoTrack(Axis::X, track.into()))
    }

    /// Sets the size of the rows that a grid adds.
    #[inline]
    fn auto_rows(self, track: impl Into<Track>) -> Self {
        set(self, "auto_rows", P::AutoTrack(Axis::Y, track.into()))
    }

    /// Sets how a grid fills its free cells.
    #[inline]
    fn auto_flow(self, flow: GridFlow) -> Self {
        set(self, "auto_flow", P::Flow(flow))
    }

    /// Covers this many columns of a grid.
    #[inline]
    fn column_span(self, columns: u16) -> Self {
        set(self, "column_span", P::CellSpan(Axis::X, columns.max(1)))
    }

    /// Covers this many rows of a grid.
    #[inline]
    fn row_span(self, rows: u16) -> Self {
        set(self, "row_span", P::CellSpan(Axis::Y, rows.max(1)))
    }

    /// Sets how the box is positioned.
    #[inline]
    fn position(self, position: Position) -> Self {
        set(self, "position", P::Position(position))
    }

    /// Makes the box the one that absolute descendants are placed against. Insets move it.
    #[inline]
    fn relative(self) -> Self {
        self.position(Position::Relative)
    }

    /// Takes the box out of the flow, and places it against the nearest positioned ancestor.
    #[inline]
    fn absolute(self) -> Self {
        self.position(Position::Absolute)
    }

    /// Takes the box out of the flow, and places it against the window.
    #[inline]
    fn fixed(self) -> Self {
        self.position(Position::Fixed)
    }

    /// Keeps the box its insets away from the edges of its scroller, for as long as its parent is in view.
    #[inline]
    fn sticky(self) -> Self {
        self.position(Position::Sticky)
    }

    /// Sets a positioned box's distance from every side.
    #[inline]
    fn inset(self, length: impl Into<Length>) -> Self {
        set(self, "inset", P::Inset(Edges::SIDES, length.into()))
    }

    /// Sets a positioned box's distance from the top.
    #[inline]
    fn top(self, length: impl Into<Length>) -> Self {
        set(self, "top", P::Inset(Edges::TOP, length.into()))
    }

    /// Sets a positioned box's distance from the right.
    #[inline]
    fn right(self, length: impl Into<Length>) -> Self {
        set(self, "right", P::Inset(Edges::RIGHT, length.into()))
    }

    /// Sets a positioned box's distance from the bottom.
    #[inline]
    fn bottom(self, length: impl Into<Length>) -> Self {
        set(self, "bottom", P::Inset(Edges::BOTTOM, length.into()))
    }

    /// Sets a positioned box's distance from the left.
    #[inline]
    fn left(self, length: impl Into<Length>) -> Self {
        set(self, "left", P::Inset(Edges::LEFT, length.into()))
    }

    /// Sets a positioned box's distance from where a row starts.
    #[inline]
    fn inset_start(self, length: impl Into<Length>) -> Self {
        set(self, "inset_start", P::Inset(Edges::START, length.into()))
    }

    /// Sets a positioned box's distance from where a row ends.
    #[inline]
    fn inset_end(self, length: impl Into<Length>) -> Self {
        set(self, "inset_end", P::Inset(Edges::END, length.into()))
    }

    /// Makes a stacking context, painted in order of `z` within the one around it.
    #[inline]
    fn z_index(self, z: impl Scalar) -> Self {
        set_whole(self, "z_index", (z.to_f32(), f32::MIN..=f32::MAX), |z| P::ZIndex(z as i32))
    }

    /// Takes the subtree out of layout, paint, input and what a screen reader is told, like CSS's
    /// `display: none`. Its nodes live on, with their state, their scroll offsets and their last sizes.
    #[inline]
    fn hidden(self, hidden: bool) -> Self {
        if hidden { set(self, "hidden", P::Hidden) } else { self }
    }

    /// Cuts content off at the padding box and its rounded corners.
    #[inline]
    fn clip(self) -> Self {
        set(self, "clip", P::Clip)
    }

    /// Clips the content and lets it scroll both ways, exactly as CSS's `overflow: scroll` does. The `scroll()`
    /// widget is more forgiving.
    #[inline]
    fn overflow_scroll(self) -> Self {
        set(self, "overflow_scroll", P::Scroll([true; 2]))
    }

    /// Mixes the subtree's colours with what is behind it in its stacking context.
    #[inline]
    fn blend(self, blend: Blend) -> Self {
        set(self, "blend", P::Blend(blend))
    }

    /// Makes a stacking context, so that blending inside reaches no further down.
    #[inline]
    fn isolate(self) -> Self {
        set(self, "isolate", P::Isolate)
    }

    /// Multiplies the subtree by a gradient's alpha, and cuts it to the border box.
    #[inline]
    fn mask(self, gradient: Gradient<impl IntoIterator<Item = (impl Scalar, Color)>>) -> Self {
        fill(self, "mask", FillTarget::Mask, gradient)
    }

    /// Draws a live mirror image of the subtree on one side. It takes no room and no input.
    #[inline]
    fn reflect(self, side: Side, gap: impl Scalar) -> Self {
        set(self, "reflect", P::Reflect(side, gap.to_f32()))
    }

    /// Masks the reflection. The gradient is laid on the box, and mirrored with it.
    #[inline]
    fn reflection_mask(self, gradient: Gradient<impl IntoIterator<Item = (impl Scalar, Color)>>) -> Self {
        fill(self, "reflection_mask", FillTarget::ReflectionMask, gradient)
    }

    /// Shows the children's 3D transforms to one eye this far away.
    #[inline]
    fn perspective(self, distance: impl Scalar) -> Self {
        set(self, "perspective", P::Perspective(distance.to_f32()))
    }

    /// Sets the point that the eye is in front of. It is the centre by default.
    #[inline]
    fn perspective_origin(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        set(self, "perspective_origin", P::PerspectiveOrigin([x.into().into(), y.into().into()]))
    }

    /// Lets the children keep their depth and sorts them by it. A clip, an opacity or an effect flattens them again.
    #[inline]
    fn preserve_3d(self) -> Self {
        set(self, "preserve_3d", P::Preserve3d)
    }

    /// Hides the subtree while it faces away from the viewer.
    #[inline]
    fn backface_hidden(self) -> Self {
        set(self, "backface_hidden", P::BackfaceHidden)
    }

    /// Composites the subtree apart from what surrounds it, so that neither is rastered for the other.
    #[inline]
    fn own_layer(self) -> Self {
        set(self, "own_layer", P::Layer)
    }

    /// Colours scrollbars, here and in descendants. A transparent colour hides them.
    #[inline]
    fn scrollbar_color(self, color: Color) -> Self {
        set(self, "scrollbar_color", P::ScrollbarColor(color))
    }

    /// Colours the ring of focusable widgets that have no focus style of their own, here and in descendants.
    #[inline]
    fn focus_color(self, color: Color) -> Self {
        set(self, "focus_color", P::FocusColor(color))
    }

    /// Colours what is behind selected text, here and in descendants, but not in inputs. It starts as the theme's.
    #[inline]
    fn selection_color(self, color: Color) -> Self {
        set(self, "selection_color", P::SelectionColor(color))
    }

    /// Styles the widget while the pointer is over it or a descendant.
    #[inline]
    fn hover(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::HOVER, style)
    }

    /// Styles a clickable or draggable widget while it is held down.
    #[inline]
    fn pressed(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::PRESSED, style)
    }

    /// Styles the widget while it has the focus.
    #[inline]
    fn focused(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::FOCUSED, style)
    }

    /// Styles the widget while it has the focus and the user is on the keyboard, like `:focus-visible`.
    #[inline]
    fn keyboard_focused(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::KEYBOARD_FOCUSED, style)
    }

    /// Styles the widget while it or an ancestor is disabled.
    #[inline]
    fn when_disabled(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::DISABLED, style)
    }

    /// Styles the widget while it is [`invalid`](crate::Interactive::invalid).
    #[inline]
    fn when_invalid(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::INVALID, style)
    }

    /// Sets the style that a new widget's `transition` starts from.
    #[inline]
    fn enter(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::ENTER, style)
    }

    /// Sets the style that a widget's `transition` ends at once it is no longer declared. Until then it
    /// keeps its place and takes no input.
    #[inline]
    fn exit(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::EXIT, style)
    }

    /// Has the widget slide to each new place and size that layout gives it, over `duration` and with its
    /// [`easing`](Painted::easing). It makes a stacking context.
    #[inline]
    fn animate_layout(self, duration: Duration) -> Self {
        set(self, "animate_layout", P::AnimateLayout(duration))
    }

    /// Like [`hidden`](Self::hidden), but its height folds away and unfolds over `duration`, and what is around it
    /// follows. It takes no input from the moment that it starts to close.
    #[inline]
    fn folded(self, folded: bool, duration: Duration) -> Self {
        set(self.hidden(folded), "folded", P::Fold(duration))
    }

    /// Sets the opacity, transform and filters at an `offset` from 0 to 1 of the [`looping`](Self::looping)
    /// period. Each of the three moves between the keyframes that set it, and the widget's own style stands in
    /// for a missing first or last one.
    #[inline]
    fn keyframe(mut self, offset: impl Scalar, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        let start = P::Keyframe(offset.to_f32());
        self.element().push("keyframe", States::KEYFRAME, start.clone());
        if start.is_valid() { in_state(self, States::KEYFRAME, style) } else { self }
    }

    /// Runs through the keyframes once in every `period`, without running the view.
    #[inline]
    fn looping(self, period: Duration) -> Self {
        set(self, "looping", P::Loop(period))
    }

    /// Draws a restyled copy of the subtree in the hover layer while the pointer is over it. Nothing
    /// below is rastered, and the original stays visible wherever the copy does not cover it.
    #[inline]
    fn highlight(self, style: impl FnOnce(StateStyle) -> StateStyle) -> Self {
        in_state(self, States::HIGHLIGHT, style)
    }

    /// Makes descendants hovered, pressed, focused and invalid exactly when this widget is.
    #[inline]
    fn lend_states(self) -> Self {
        set(self, "lend_states", P::LendStates)
    }

    /// Identifies the widget among its siblings by `key` rather than by its place in the code.
    #[inline]
    fn key(mut self, key: impl Hash) -> Self {
        self.element().spec.key = Some(Key::Local(hash_key(key)));
        self
    }

    /// Identifies the widget in its whole window by `key`. If another parent declares it, it moves there with all
    /// its state: the focus, carets, scroll offsets and private values.
    ///
    /// ```
    /// # use tilepane_core::{Element, Styled, Ui, ms};
    /// fn board(columns: &[Vec<String>], ui: &mut Ui) {
    ///     for cards in columns {
    ///         Element::new().show(ui, |ui| {
    ///             for card in cards {
    ///                 Element::new().global_key(("card", card)).animate_layout(ms(250)).show_text(ui, card);
    ///             }
    ///         });
    ///     }
    /// }
    /// ```
    #[inline]
    fn global_key(mut self, key: impl Hash) -> Self {
        self.element().spec.key = Some(Key::Global(hash_key(key)));
        self
    }

    /// Applies `adjust` only if `condition` holds.
    #[inline]
    fn when(self, condition: bool, adjust: impl FnOnce(Self) -> Self) -> Self {
        if condition { adjust(self) } else { self }
    }
}
