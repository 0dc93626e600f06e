use tilepane_core::canvas::CanvasLayerKind;
use tilepane_layout::SpatialId;
use tilepane_layout::spatial::{Promotion, PropertyTrees};

use crate::commit::{LayerKey, LayerReason};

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

pub(super) fn reasons(trees: &PropertyTrees, key: LayerKey) -> Vec<LayerReason> {
    match (key.properties.space, key.properties.effect) {
        _ if key.is_hover_copy => vec![LayerReason::Hover],
        _ if let Some((_, canvas_layer)) = key.properties.canvas_layer => match canvas_layer.kind {
            CanvasLayerKind::Shapes(_) => vec![LayerReason::Level],
            CanvasLayerKind::Bulk(_) => vec![LayerReason::Bulk],
            CanvasLayerKind::Hover => vec![LayerReason::Hover],
        },
        _ if key.is_viewport() => vec![LayerReason::Viewport],
        _ if key.serial > 0 => vec![LayerReason::Overlap],
        (SpatialId::Content(_), _) => vec![LayerReason::Scroller],
        (SpatialId::Thumb(..), _) => vec![LayerReason::Scrollbar],
        (SpatialId::Window, None) => vec![LayerReason::Root],
        (SpatialId::Own(id), _) | (SpatialId::Window, Some(id)) => OF_PROMOTIONS
            .iter()
            .filter(|(flag, _)| trees.promotion(id).contains(*flag))
            .map(|(_, reason)| *reason)
            .collect(),
    }
}
