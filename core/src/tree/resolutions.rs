//! Lets the nodes that are styled alike in one style pass resolve their declarations once.

use std::rc::Rc;

use super::Node;
use super::node::{InheritedStyle, Sharing, StyleList};
use crate::style::{Effects, LayoutStyle, PaintStyle, Resolved, States, Transform, resolve};
use crate::text::TextStyle;
use crate::{Color, FrameStats};

/// Enough for the kinds of widget in a row, which the next row repeats.
const MOST_KEPT: usize = 32;

/// What some declarations come to.
pub(super) struct Resolution {
    /// Less its layout and paint styles, which follow.
    pub(super) style: Resolved,
    pub(super) layout: Rc<LayoutStyle>,
    pub(super) paint_style: Rc<PaintStyle>,
    pub(super) has_transform: bool,
    pub(super) has_effects: bool,
}

/// All that a resolution follows from.
struct Inputs {
    declarations: Rc<StyleList>,
    states: States,
    text: TextStyle,
    color: Color,
}

/// The latest resolutions of the pass that is under way.
#[derive(Default)]
pub(super) struct Resolutions {
    inputs: Vec<Inputs>,
    results: Vec<Resolution>,
    /// Which is replaced next, once they are full.
    oldest: usize,
}

impl Resolutions {
    pub(super) fn get(
        &mut self,
        node: &Node,
        (states, inherited): (States, &InheritedStyle),
        sharing: &mut Sharing,
        stats: &mut FrameStats,
    ) -> &Resolution {
        let (text, color) = (inherited.text, inherited.target_color);
        let found = self.inputs.iter().position(|kept| {
            Rc::ptr_eq(&kept.declarations, &node.declarations)
                && (kept.states, kept.color, kept.text) == (states, color, text)
        });
        let index = found.unwrap_or_else(|| {
            stats.styles_resolved += 1;
            let mut style = resolve(node.declarations.all(), states, text, color);
            style.layout.transformable = node.declares.contains_fixed;
            let mut layout = node.layout.clone();
            sharing.layouts.update(&mut layout, std::mem::take(&mut style.layout));
            let paint_style = sharing.paint_styles.share(std::mem::take(&mut style.paint_style));
            let inputs = Inputs { declarations: node.declarations.clone(), states, text, color };
            let (has_transform, has_effects) =
                (style.transform != Transform::default(), style.effects != Effects::NONE);
            self.keep(inputs, Resolution { style, layout, paint_style, has_transform, has_effects })
        });
        &self.results[index]
    }

    /// Returns its index.
    fn keep(&mut self, inputs: Inputs, result: Resolution) -> usize {
        if self.inputs.len() < MOST_KEPT {
            self.inputs.push(inputs);
            self.results.push(result);
            return self.inputs.len() - 1;
        }
        let index = self.oldest;
        (self.inputs[index], self.results[index]) = (inputs, result);
        self.oldest = (index + 1) % MOST_KEPT;
        index
    }

    /// Lets go of them all, since an effect's pictures must not outlive its node.
    pub(super) fn clear(&mut self) {
        self.inputs.clear();
        self.results.clear();
        self.oldest = 0;
    }
}
