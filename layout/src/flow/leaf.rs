//! The size of a box without children: its text, its image or its stated natural size.

use taffy::{AvailableSpace, Baselines, CoreStyle, LayoutInput, LayoutOutput, ResolveOrZero, RunMode, Size};
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Direction, LayoutStyle};
use tilepane_core::text::ShapedText;
use tilepane_core::tree::{Content, NodeId, Tree};
use tilepane_core::{Image, Length};

use super::style::BoxStyle;

pub(super) fn compute(
    tree: &Tree,
    id: NodeId,
    text: Option<&ShapedText>,
    input: LayoutInput,
) -> LayoutOutput {
    let is_in_column = matches!(tree.nodes[id].content, Content::Image(..))
        && tree.parent_box(id).is_some_and(|parent| tree.nodes[parent].layout.direction == Direction::Column);
    let node = &tree.nodes[id];
    let layout = &node.layout;
    let style = BoxStyle { style: layout, is_root: false, item: None };
    let no_calc = |_, _| 0.0;
    let insets = style.padding().resolve_or_zero(input.parent_size.width, no_calc)
        + style.border().resolve_or_zero(input.parent_size.width, no_calc);
    let inset_size = Vec2::new(insets.left + insets.right, insets.top + insets.bottom);
    let known = [input.known_dimensions.width.is_some(), input.known_dimensions.height.is_some()];
    // taffy stretches the item of a column to its `max_width` to find its height, which must not then widen it.
    let is_height_a_guess = is_in_column && layout.max_size[0] != Length::Auto && layout.grow == 0.0;
    let is_given = [known[0], known[1] && !is_height_a_guess];
    let is_set = [0, 1].map(|axis| is_given[axis] || layout.size[axis].is_definite());

    // Text with both sizes in pixels is exactly that big, so changing it never reaches the parent.
    let fixed = match (&node.content, layout.size) {
        (Content::Text(_), [Length::Px(x), Length::Px(y)]) => {
            Some((Vec2::new(x, y) - inset_size).max(Vec2::ZERO))
        }
        _ => None,
    };
    let mut output = taffy::compute_leaf_layout(input, &style, no_calc, |_, available| {
        let measured = fixed.unwrap_or_else(|| match (text, &node.content) {
            (Some(text), _) => measure_text(text, available.width, known[0], node.text_style.wrap),
            (_, Content::Image(image, _)) => measure_image(image, layout, available, is_set),
            _ => Vec2::ZERO,
        });
        // Once a side is decided the answer only says what overflows, and a natural size cannot.
        let natural = |axis: usize| layout.natural_size[axis].filter(|_| !known[axis]);
        let [width, height] = [0, 1].map(|axis| natural(axis).unwrap_or(measured[axis]));
        Size { width, height }
    });

    if let (Some(text), RunMode::PerformLayout) = (text, input.run_mode) {
        let spare = || output.size.height - inset_size.y - text.height_at(output.size.width - inset_size.x);
        let share = layout.share_above_text();
        let above = if share > 0.0 { spare() * share } else { 0.0 };
        output.baselines = Baselines::from_first(Some(
            insets.top + above + text.first_baseline(output.size.width - inset_size.x),
        ));
    }
    output
}

fn measure_text(text: &ShapedText, available: AvailableSpace, width_is_known: bool, wraps: bool) -> Vec2 {
    let offered = match available {
        // It is negative in a box that is narrower than its padding.
        AvailableSpace::Definite(width) => width.max(0.0),
        AvailableSpace::MinContent => 0.0,
        AvailableSpace::MaxContent => f32::INFINITY,
    };
    let width = text.fit_width(offered);
    // A word too long for a box that cannot widen is broken, which takes more lines and does not overflow.
    let wrapped_at =
        if width_is_known || available.is_definite() && offered > 0.0 { width.min(offered) } else { width };
    Vec2::new(if width_is_known && wraps { wrapped_at } else { width }, text.height_at(wrapped_at))
}

/// An image keeps its proportions when only one of its sides is decided.
fn measure_image(
    image: &Image,
    style: &LayoutStyle,
    available: Size<AvailableSpace>,
    is_set: [bool; 2],
) -> Vec2 {
    let natural = image.natural_size();
    if natural.min_element() == 0.0 {
        return Vec2::ZERO;
    }
    let factors = [available.width, available.height].map(AvailableSpace::into_option);
    let factor = |axis: usize| factors[axis].map(|space| space.max(0.0) / natural[axis]);
    let limit = |axis: usize| factor(axis).filter(|_| style.max_size[axis] != Length::Auto).unwrap_or(1.0);
    natural
        * (0..2)
            .filter(|&axis| is_set[axis])
            .find_map(factor)
            .unwrap_or_else(|| limit(0).min(limit(1)).min(1.0))
}
