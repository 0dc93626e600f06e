//! The instance data of `quad.wgsl` and `mesh.wgsl`.

use bytemuck::{Pod, Zeroable};
use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, LayerPixels, LayerRect, Rect, RoundedRect};
use tilepane_core::glam::{Affine2, IVec2};
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::backend::{ClipShape, SHARPEST_BLUR, Sampling, text_contrast};

/// The same numbers as in `quad.wgsl`.
#[derive(Clone, Copy)]
enum Kind {
    Box,
    Shadow,
    Glyph,
    ColoredGlyph,
    Image,
    AlignedTile,
    FilteredTile,
}

/// What the fields mean for each kind is set out by the constructors.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Quad {
    /// The corners in clip space.
    pub(super) corners: [f32; 4],
    rect: [f32; 4],
    radii: [f32; 4],
    inner: [f32; 4],
    inner_radii: [f32; 4],
    /// Added to the target's pixel to give the coordinates that the rest is in.
    pub(super) origin: [f32; 2],
    amount: f32,
    color: [u8; 4],
    second_color: [u8; 4],
    /// The kind, the first row of the clip table, and the number of rows.
    kind_and_clips: [u32; 3],
}

fn edges(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

/// One row of the clip table.
pub(super) fn clip_row(clip: ClipShape) -> [[f32; 4]; 4] {
    let Affine2 { matrix2, translation } = clip.to_local;
    [matrix2.to_cols_array(), [translation.x, translation.y, 0.0, 0.0], edges(clip.rect), clip.radii]
}

impl Quad {
    pub(super) const LAYOUT: VertexBufferLayout<'static> = VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
            5 => Float32x3, 6 => Unorm8x4, 7 => Unorm8x4, 8 => Uint32x3,
        ],
    };

    fn of_kind(kind: Kind) -> Self {
        Self { kind_and_clips: [kind as u32, 0, 0], ..Self::default() }
    }

    fn between<S: Copy>(kind: Kind, outer: RoundedRect<S>, inner: RoundedRect<S>, color: Color) -> Self {
        Self {
            rect: edges(outer.rect.to_rect()),
            radii: outer.radii,
            inner: edges(inner.rect.to_rect()),
            inner_radii: inner.radii,
            color: color.to_array(),
            ..Self::of_kind(kind)
        }
    }

    pub(super) fn clipped(mut self, [first, count]: [u32; 2]) -> Self {
        self.kind_and_clips = [self.kind_and_clips[0], first, count];
        self
    }

    pub(super) fn boxed<S: Copy>(
        outer: RoundedRect<S>,
        inner: RoundedRect<S>,
        fill: Color,
        border: Color,
    ) -> Self {
        Self { second_color: border.to_array(), ..Self::between(Kind::Box, outer, inner, fill) }
    }

    pub(super) fn fill(rect: DeviceRect, color: Color) -> Self {
        let outline = RoundedRect::new(rect, [0.0; 4]);
        Self::boxed(outline, outline, color, Color::TRANSPARENT)
    }

    pub(super) fn shadow(
        outline: RoundedRect<LayerPixels>,
        sigma: f32,
        hole: RoundedRect<LayerPixels>,
        color: Color,
    ) -> Self {
        Self {
            amount: if sigma > SHARPEST_BLUR { sigma } else { 0.0 },
            ..Self::between(Kind::Shadow, outline, hole, color)
        }
    }

    /// `to_atlas` leads from a pixel to its texel.
    pub(super) fn glyph(to_atlas: IVec2, colored: bool, color: Color) -> Self {
        Self {
            rect: [to_atlas.x as f32, to_atlas.y as f32, 0.0, 0.0],
            amount: text_contrast(color),
            color: color.to_array(),
            ..Self::of_kind(if colored { Kind::ColoredGlyph } else { Kind::Glyph })
        }
    }

    /// The whole source texture, stretched over `rect`.
    pub(super) fn image(rect: LayerRect) -> Self {
        let (min, size) = (rect.min.as_vec2(), rect.size().as_vec2());
        Self { rect: [min.x, min.y, size.x, size.y], amount: 1.0, ..Self::of_kind(Kind::Image) }
    }

    pub(super) fn tile(sampling: Sampling, opacity: f32) -> Self {
        let quad = match sampling {
            Sampling::Aligned(corner) => Self {
                rect: [corner.x as f32, corner.y as f32, 0.0, 0.0],
                ..Self::of_kind(Kind::AlignedTile)
            },
            Sampling::Filtered { to_layer, owned, corner } => Self {
                rect: edges(owned),
                radii: to_layer.matrix2.to_cols_array(),
                inner: [to_layer.translation.x, to_layer.translation.y, corner.x, corner.y],
                ..Self::of_kind(Kind::FilteredTile)
            },
        };
        Self { amount: opacity, ..quad }
    }
}

/// Places one mesh in a block.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct MeshInstance {
    /// The mesh's origin in the block, in pixels.
    pub(super) offset: [f32; 2],
    pub(super) depth: f32,
    pub(super) block_size: f32,
    pub(super) color: [u8; 4],
}

impl MeshInstance {
    pub(super) const LAYOUTS: [Option<VertexBufferLayout<'static>>; 2] = [
        Some(VertexBufferLayout {
            array_stride: 8,
            step_mode: VertexStepMode::Vertex,
            attributes: &vertex_attr_array![0 => Float32x2],
        }),
        Some(VertexBufferLayout {
            array_stride: size_of::<MeshInstance>() as u64,
            step_mode: VertexStepMode::Instance,
            attributes: &vertex_attr_array![1 => Float32x4, 2 => Unorm8x4],
        }),
    ];
}
