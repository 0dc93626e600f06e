//! How a layer is shown: its transform, its clips and the groups that it is in.

use std::ops::Range;
use std::sync::Arc;

use tilepane_core::geometry::{DeviceRect, LayerRect, SpaceRect, invert};
use tilepane_core::glam::{DMat3, DVec2, IVec2};
use tilepane_core::style::Blend;
use tilepane_core::tree::NodeId;

use crate::backend::{Clip, FilterStep, GroupEffect};

/// Tells the copies of one layer or group apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CopyId {
    pub(crate) is_hover_copy: bool,
    /// For each reflecting box around it, outermost first, whether it is seen in that box's reflection.
    pub(crate) reflected: [bool; MOST_DOUBLINGS],
}

impl CopyId {
    pub(crate) fn is_reflection(self) -> bool {
        self.reflected.contains(&true)
    }
}

/// A reflection shows its layers again, which doubles them. One inside so many others mirrors their pixels instead.
pub(super) const MOST_DOUBLINGS: usize = 3;

/// Which of a box's groups one is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroupKind {
    /// All that the box draws.
    Whole,
    /// Its reflection, which has a mask of its own.
    Reflection,
    /// The box or its reflection, each filtered by itself.
    Filtered,
    /// Its highlighted copy.
    HoverCopy,
}

pub(crate) type GroupId = (NodeId, GroupKind, CopyId);

/// Layers that are composited onto a surface of their own, and finished as one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub(crate) id: GroupId,
    pub(crate) group_effect: GroupEffect,
    /// The finish as one for the backdrop and one for the content, if the two need different treatment.
    pub(crate) apart: Option<Box<[GroupEffect; 2]>>,
    /// Its surface ends here, however far its filters reach.
    pub(crate) limit: DeviceRect,
}

impl Group {
    pub(crate) fn new(id: GroupId, group_effect: GroupEffect, limit: DeviceRect) -> Self {
        // As in Chromium, the backdrop is filtered apart from the content, and is never blended.
        let is_apart = group_effect.backdrop.is_some()
            && (group_effect.blend != Blend::Normal || !group_effect.filters.is_empty());
        let apart = is_apart.then(|| {
            let behind = GroupEffect { filters: Vec::new(), blend: Blend::Normal, ..group_effect.clone() };
            Box::new([behind, GroupEffect { backdrop: None, ..group_effect.clone() }])
        });
        Self { id, group_effect, apart, limit }
    }

    /// Whether an effect that reads the time draws any pixel that can matter.
    fn shows_time(&self) -> bool {
        let within = |filters: &[FilterStep], rect: DeviceRect| {
            filters.iter().any(|filter| {
                matches!(filter, FilterStep::Effect(step)
                    if step.effect.settings().reads_time && step.bounds.intersects(rect))
            })
        };
        within(&self.group_effect.filters, self.limit)
            || self
                .group_effect
                .backdrop
                .as_ref()
                .is_some_and(|behind| within(&behind.filters, behind.clip.rect))
    }

    /// The pixels outside the group that depend on these inside it.
    pub(crate) fn output_of(&self, rect: DeviceRect) -> DeviceRect {
        FilterStep::spread(&self.group_effect.filters, rect.intersection(self.limit), 1)
            .intersection(self.group_effect.clip.rect)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerView {
    /// Projects layer pixels to device pixels.
    pub(crate) to_window: DMat3,
    /// Layer pixels to the pixel of its space.
    pub(crate) zoom: f64,
    /// The clips inside its innermost group.
    pub(crate) clip: Clip,
    pub(crate) opacity: f32,
    /// Outermost first.
    pub(crate) groups: Vec<Arc<Group>>,
}

impl LayerView {
    /// The offset from layer to window, if each layer pixel lands on one device pixel.
    pub(crate) fn pixel_offset(&self) -> Option<IVec2> {
        let offset = self.to_window.z_axis.truncate().round();
        (self.to_window == DMat3::from_translation(offset)).then(|| offset.as_ivec2())
    }

    /// The layer pixels that a rectangle of the space touches.
    pub(crate) fn in_layer(&self, rect: SpaceRect) -> LayerRect {
        if self.zoom == 1.0 {
            LayerRect::new(rect.min, rect.max)
        } else {
            rect.transformed(&DMat3::from_scale(DVec2::splat(self.zoom)))
        }
    }

    /// The pixels of the space that touch a rectangle of the layer.
    pub(crate) fn in_space(&self, rect: LayerRect) -> SpaceRect {
        let rect: SpaceRect = rect.transformed(&DMat3::from_scale(DVec2::splat(1.0 / self.zoom)));
        rect.inflated(i32::from(self.zoom != 1.0))
    }

    /// How far filtering spreads a layer pixel.
    pub(crate) fn bleed(&self) -> i32 {
        i32::from(self.pixel_offset().is_none())
    }

    /// The pixels of its innermost group that depend on a rectangle of the space.
    pub(crate) fn in_group(&self, rect: SpaceRect) -> DeviceRect {
        self.in_layer(rect).inflated(self.bleed()).transformed(&self.to_window).intersection(self.clip.rect)
    }

    /// The pixels of the window that do.
    pub(crate) fn on_screen(&self, rect: SpaceRect) -> DeviceRect {
        self.out_of_groups(0..self.groups.len(), self.in_group(rect))
    }

    /// The pixels outside the groups at these depths that depend on `rect` inside them.
    pub(crate) fn out_of_groups(&self, depths: Range<usize>, rect: DeviceRect) -> DeviceRect {
        self.groups[depths].iter().rfold(rect, |rect, group| group.output_of(rect))
    }

    /// The layer pixels that the clip lets through.
    pub(crate) fn visible_part(&self) -> LayerRect {
        self.clip.rect.transformed(&invert(&self.to_window))
    }

    pub(crate) fn shows_time(&self) -> bool {
        self.groups.iter().any(|group| group.shows_time()) && !self.is_invisible()
    }

    pub(crate) fn is_invisible(&self) -> bool {
        self.opacity == 0.0 || self.groups.iter().any(|group| group.group_effect.opacity == 0.0)
    }
}
