use tilepane_core::canvas::SheetKind;
use tilepane_core::tree::{Promotion, Tree};
use tilepane_layout::Space;

use super::layering::LayerKey;

/// Why a layer exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerReason {
    /// It holds the window's background.
    Root,
    /// Its subtree is translucent.
    Opacity,
    /// Its subtree is transformed.
    Transform,
    /// Its subtree's opacity, transform or filters are animating, or were lately.
    Animation,
    /// Its subtree has a fixed position.
    Fixed,
    /// Its subtree has a sticky position.
    Sticky,
    /// Its subtree is filtered.
    Filter,
    /// Its box filters what is behind it.
    Backdrop,
    /// Its subtree has a blend mode.
    Blend,
    /// Its subtree is the stacking context of something with a blend mode.
    Isolation,
    /// Its subtree is masked.
    Mask,
    /// Its subtree is reflected, or it is that reflection.
    Reflection,
    /// Its subtree has a 3D transform, keeps its children's depth or hides its back face.
    ThreeD,
    /// `.own_layer()` asked for it.
    Explicit,
    /// It holds a popup or a tooltip.
    Overlay,
    /// It holds a scroller's content.
    Scroller,
    /// It holds a scrollbar's thumb.
    Scrollbar,
    /// It holds a level of a canvas, or the shapes that follow a bulk there.
    Level,
    /// It holds a canvas's thousands of bulk points or lines.
    Bulk,
    /// It holds a viewport or a video.
    Viewport,
    /// It holds the mirror of a `.highlight`, or what a canvas draws in its hover layer.
    Hover,
    /// Its content is painted after a layer that can overlap it.
    Overlap,
}

const OF_PROMOTIONS: [(Promotion, LayerReason); 14] = [
    (Promotion::OPACITY, LayerReason::Opacity),
    (Promotion::TRANSFORM, LayerReason::Transform),
    (Promotion::ANIMATION, LayerReason::Animation),
    (Promotion::FIXED, LayerReason::Fixed),
    (Promotion::STICKY, LayerReason::Sticky),
    (Promotion::FILTER, LayerReason::Filter),
    (Promotion::BACKDROP, LayerReason::Backdrop),
    (Promotion::BLEND, LayerReason::Blend),
    (Promotion::ISOLATION, LayerReason::Isolation),
    (Promotion::MASK, LayerReason::Mask),
    (Promotion::REFLECTION, LayerReason::Reflection),
    (Promotion::DEPTH, LayerReason::ThreeD),
    (Promotion::EXPLICIT, LayerReason::Explicit),
    (Promotion::OVERLAY, LayerReason::Overlay),
];

pub(super) fn reasons(tree: &Tree, key: LayerKey) -> Vec<LayerReason> {
    match (key.properties.space, key.properties.effect) {
        _ if key.is_mirror => vec![LayerReason::Hover],
        _ if let Some((_, sheet)) = key.properties.sheet => match sheet.kind {
            SheetKind::Shapes(_) => vec![LayerReason::Level],
            SheetKind::Bulk(_) => vec![LayerReason::Bulk],
            SheetKind::Hover => vec![LayerReason::Hover],
        },
        _ if key.is_viewport() => vec![LayerReason::Viewport],
        _ if key.ordinal > 0 => vec![LayerReason::Overlap],
        (Space::Content(_), _) => vec![LayerReason::Scroller],
        (Space::Thumb(..), _) => vec![LayerReason::Scrollbar],
        (Space::Window, None) => vec![LayerReason::Root],
        (Space::Own(id), _) | (Space::Window, Some(id)) => OF_PROMOTIONS
            .iter()
            .filter(|(flag, _)| tree.nodes[id].promotion.contains(*flag))
            .map(|(_, reason)| *reason)
            .collect(),
    }
}
