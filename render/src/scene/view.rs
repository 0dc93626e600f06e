//! How a layer is shown: its transform, clips and opacity, read from the property trees at commit.

use tilepane_core::geometry::{DeviceRect, LayerRect, SpaceRect, transformed_bounds};
use tilepane_core::glam::{DAffine2, DMat2, DVec2, IVec2};
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::{Placement, Space, SpaceState};

use super::highlight::Mirror;
use super::layering::LayerKey;
use crate::backend::ClipShape;

/// A layer that is rastered larger than it is shown may take this many windows' worth of pixels.
const MOST_OVERDRAW: u64 = 4;

/// Layers that fade as one, and so are first composited onto a surface of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Group {
    node: NodeId,
    is_mirror: bool,
    pub(crate) opacity: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerView {
    /// From layer pixels to device pixels.
    pub(crate) to_window: DAffine2,
    /// Layer pixels to the pixel of its space.
    pub(crate) zoom: f64,
    pub(crate) clip: DeviceRect,
    /// The clips that are not upright rectangles.
    pub(crate) clip_shapes: Vec<ClipShape>,
    pub(crate) opacity: f32,
    /// Outermost first.
    pub(crate) groups: Vec<Group>,
}

impl LayerView {
    pub(super) fn new(
        tree: &Tree,
        placement: &Placement,
        key: LayerKey,
        mirror: Option<&Mirror>,
        bounds: SpaceRect,
    ) -> Self {
        let window = DeviceRect::from_size(window_pixels(tree));
        let state_of = |space: Space, in_mirror: bool| {
            let state = placement.space(space);
            mirror.filter(|_| in_mirror).map_or(state, |mirror| mirror.transformed(placement, state))
        };
        let SpaceState { to_window, zoom, .. } = state_of(key.properties.space, true);
        let mut view = Self {
            to_window,
            zoom: 1.0,
            clip: window,
            clip_shapes: Vec::new(),
            opacity: 1.0,
            groups: Vec::new(),
        };

        for (id, space, shape) in placement.clips(key.properties.clip) {
            let matrix = state_of(space, mirror.is_some_and(|mirror| mirror.contains(tree, id))).to_window;
            let (min, max) =
                transformed_bounds(&matrix, shape.rect.min.as_dvec2(), shape.rect.max.as_dvec2());
            let upright = matrix.matrix2.x_axis.y == 0.0 && matrix.matrix2.y_axis.x == 0.0;
            let pixels = if upright { DeviceRect::snapped(min, max) } else { DeviceRect::around(min, max) };
            view.clip = view.clip.intersection(pixels);
            if (shape.is_rounded() || !upright) && !view.clip.is_empty() && !shape.rect.is_empty() {
                view.clip_shapes.push(ClipShape::transformed(shape, &matrix));
            } else if shape.rect.is_empty() {
                view.clip = DeviceRect::EMPTY;
            }
        }

        let effects = std::iter::successors(key.properties.effect, |&id| placement.get(id)?.outer_effect);
        let opacities = effects.map(|id| (id, tree.nodes[id].opacity.value));
        let groups = opacities
            .chain(mirror.map(|mirror| (mirror.root, mirror.opacity)))
            .filter(|(_, opacity)| *opacity < 1.0);
        view.groups =
            groups.map(|(node, opacity)| Group { node, is_mirror: key.is_mirror, opacity }).collect();
        view.groups.reverse();

        // On the way to a far larger scale, the final one would need far too many tiles.
        let visible = view
            .visible_part()
            .map_or(bounds, |rect| SpaceRect::new(rect.min, rect.max).intersection(bounds));
        let shown = to_window.matrix2.x_axis.length();
        view.zoom = zoom;
        while view.zoom > 2.0 * shown
            && visible.area() as f64 * view.zoom.powi(2) > (MOST_OVERDRAW * window.area().max(1)) as f64
        {
            view.zoom /= 2.0;
        }
        view.to_window.matrix2 =
            DMat2::from_cols(to_window.matrix2.x_axis / view.zoom, to_window.matrix2.y_axis / view.zoom);
        view
    }

    /// The offset from layer to window, if each layer pixel lands on one device pixel.
    pub(crate) fn pixel_offset(&self) -> Option<IVec2> {
        let DAffine2 { matrix2, translation } = self.to_window;
        (matrix2 == DMat2::IDENTITY && translation.fract() == DVec2::ZERO).then(|| translation.as_ivec2())
    }

    /// The layer pixels that a rectangle of the space touches.
    pub(crate) fn in_layer(&self, rect: SpaceRect) -> LayerRect {
        rect.transformed(&DAffine2::from_scale(DVec2::splat(self.zoom)))
    }

    /// The pixels of the space that touch a rectangle of the layer.
    pub(crate) fn in_space(&self, rect: LayerRect) -> SpaceRect {
        let rect: SpaceRect = rect.transformed(&DAffine2::from_scale(DVec2::splat(1.0 / self.zoom)));
        rect.inflated(i32::from(self.zoom != 1.0))
    }

    /// How far filtering spreads a layer pixel.
    pub(crate) fn bleed(&self) -> i32 {
        i32::from(self.pixel_offset().is_none())
    }

    /// The device pixels that depend on a rectangle of the space.
    pub(crate) fn on_screen(&self, rect: SpaceRect) -> DeviceRect {
        self.in_layer(rect).inflated(self.bleed()).transformed(&self.to_window).intersection(self.clip)
    }

    /// The layer pixels that the clip lets through, or `None` if the layer is scaled to nothing.
    pub(crate) fn visible_part(&self) -> Option<LayerRect> {
        (self.to_window.matrix2.determinant().abs() > 1e-12)
            .then(|| self.clip.transformed(&self.to_window.inverse()))
    }

    pub(crate) fn is_invisible(&self) -> bool {
        self.opacity == 0.0 || self.groups.iter().any(|group| group.opacity == 0.0)
    }
}

pub(super) fn window_pixels(tree: &Tree) -> IVec2 {
    (tree.window.size * tree.window.scale).round().as_ivec2()
}

/// Moves the opacity of each group of one layer onto that layer, which then needs no surface.
pub(super) fn fold_lone_groups(views: &mut [&mut LayerView]) {
    let shared =
        |a: &LayerView, b: &LayerView| a.groups.iter().zip(&b.groups).take_while(|(a, b)| a == b).count();
    let mut with_previous = 0;
    for index in 0..views.len() {
        let with_next = views.get(index + 1).map_or(0, |next| shared(views[index], next));
        let view = &mut *views[index];
        view.opacity = view.groups.drain(with_previous.max(with_next)..).map(|group| group.opacity).product();
        with_previous = with_next;
    }
}
