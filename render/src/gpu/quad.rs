//! The instance data of the shaders, and the records of their table.

use bytemuck::{Pod, Zeroable};
use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, LayerPixels, LayerRect, Rect, RoundedRect, Sides};
use tilepane_core::glam::{Affine2, IVec2, Mat3, Vec2};
use tilepane_core::style::Blend;
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::quad_shader::Shader;
use crate::backend::{
    BlurGrid, BoxBlur, Cells, ClipShape, InstanceBatch, Ramp, SHARPEST_BLUR, Sampling, text_contrast,
};

type Outline = RoundedRect<LayerPixels>;
/// One entry of the table, which holds whatever is too long for an instance.
pub(super) type Texel = [f32; 4];

/// The same numbers as in `quad.wgsl`.
#[derive(Clone, Copy)]
enum Kind {
    Box,
    Shadow,
    InsetShadow,
    Gradient,
    Fill,
    Glyph,
    ColoredGlyph,
    Image,
    AlignedTile,
    FilteredTile,
    Blur,
    Recolor,
    Silhouette,
    Mirrored,
    Finished,
    Warped,
    InstanceBatch,
    Mosaic,
    Bright,
    Glow,
    Reduced,
    Enlarged,
}

/// What the fields mean for each kind is set out by the constructors.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Quad {
    /// The corners in clip space.
    pub(super) corners: Texel,
    /// A rectangle with its horizontal and its vertical radii.
    outer: [Texel; 3],
    inner: [Texel; 3],
    /// Added to the target's pixel to give the coordinates that the rest is in.
    pub(super) origin: [f32; 2],
    amount: f32,
    color: [u8; 4],
    border: [[u8; 4]; 4],
    kind: u32,
    /// Where the clips start in the table, and how many there are.
    clips: [u32; 2],
    /// Where its own record starts in the table.
    record: u32,
}

fn edges(rect: Rect) -> Texel {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

fn pair(first: IVec2, second: IVec2) -> Texel {
    edges(Rect::new(first.as_vec2(), second.as_vec2()))
}

fn rounded(rect: Rect, radii: [Vec2; 4]) -> [Texel; 3] {
    [edges(rect), radii.map(|radius| radius.x), radii.map(|radius| radius.y)]
}

fn columns(matrix: Mat3) -> [Texel; 3] {
    matrix.to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0])
}

pub(super) fn clip_record(clip: ClipShape) -> impl Iterator<Item = Texel> {
    columns(clip.to_local).into_iter().chain(rounded(clip.rect, clip.radii))
}

pub(super) fn ramp_record(ramp: &Ramp) -> impl Iterator<Item = Texel> {
    let (shift, count) = (ramp.to_unit.translation, ramp.stops.len() as f32);
    let head = [
        ramp.to_unit.matrix2.to_cols_array(),
        [shift.x, shift.y, ramp.size.x, ramp.size.y],
        [f32::from(ramp.kind as u8), count, 0.0, 0.0],
    ];
    head.into_iter().chain(ramp.stops.iter().flat_map(|(offset, color)| [[*offset; 4], color.to_array()]))
}

impl Quad {
    pub(super) const LAYOUT: VertexBufferLayout<'static> = VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
            6 => Float32x4, 7 => Float32x3, 8 => Unorm8x4, 9 => Uint32x4, 10 => Uint32x4,
        ],
    };

    fn new(kind: Kind, first: Texel, amount: f32, color: Color) -> Self {
        Self {
            kind: kind as u32,
            outer: [first, [0.0; 4], [0.0; 4]],
            amount,
            color: color.to_array(),
            ..Self::default()
        }
    }

    fn between(kind: Kind, outer: Outline, inner: Outline, amount: f32, color: Color) -> Self {
        let [outer, inner] = [outer, inner].map(|outline| rounded(outline.rect.to_rect(), outline.radii));
        Self { outer, inner, ..Self::new(kind, [0.0; 4], amount, color) }
    }

    pub(super) fn clipped(self, clips: [u32; 2]) -> Self {
        Self { clips, ..self }
    }

    /// The shader of `lean.wgsl` that can stand in for the general one, and its inputs.
    pub(super) fn lean(&self) -> Option<(Shader, LeanVertex)> {
        let is = |kind: Kind| self.kind == kind as u32 && self.clips[1] == 0;
        let ([rect, x_radii, y_radii], [x, y]) = (self.outer, self.origin);
        let (shader, shape, amount) = if is(Kind::Glyph) {
            (Shader::Glyph, [x + rect[0], y + rect[1], 0.0, 0.0], self.amount)
        } else if is(Kind::Fill) {
            let is_opaque = self.color[3] == u8::MAX && self.amount == 1.0;
            (if is_opaque { Shader::Solid } else { Shader::Tint }, rect, self.amount)
        } else if is(Kind::AlignedTile) {
            (Shader::Tile, [x - rect[0], y - rect[1], 0.0, 0.0], self.amount)
        } else if is(Kind::Box) && self.inner == self.outer && [x_radii, y_radii] == [[x_radii[0]; 4]; 2] {
            (Shader::Rounded, [rect[0] - x, rect[1] - y, rect[2] - x, rect[3] - y], x_radii[0])
        } else {
            return None;
        };
        Some((shader, LeanVertex { position: [0.0; 2], shape, amount, color: self.color }))
    }

    /// Multiplies it by one channel of a block of stencils.
    pub(super) fn stenciled(self, block: LayerRect, channel: usize) -> Self {
        Self {
            border: [block.min.x, block.min.y, channel as i32, block.size().x].map(i32::to_ne_bytes),
            ..self
        }
    }

    /// `to_texture` takes pixels, measured from `anchor`, to shares of the source texture.
    pub(super) fn warped(anchor: IVec2, to_texture: Affine2) -> Self {
        Self {
            inner: columns(to_texture.into()),
            ..Self::new(Kind::Warped, pair(anchor, IVec2::ZERO), 1.0, Color::TRANSPARENT)
        }
    }

    /// Stands for the items in its record, cut to `area`.
    pub(super) fn instances(instances: &InstanceBatch, area: LayerRect, record: u32) -> Self {
        let mut quad =
            Self::new(Kind::InstanceBatch, edges(area.to_rect()), instances.radius, instances.color);
        quad.outer[1][0] = instances.is_square.into();
        Self { record, ..quad }
    }

    /// Its record holds its centre, as that of one item.
    pub(super) fn disc([radius, hole]: [f32; 2], color: Color, area: LayerRect, record: u32) -> Self {
        let mut quad = Self::new(Kind::InstanceBatch, edges(area.to_rect()), radius, color);
        quad.outer[1][1] = hole;
        Self { record, ..quad }
    }

    pub(super) fn boxed(outer: Outline, inner: Outline, fill: Color, border: Sides<Color>) -> Self {
        Self {
            border: border.to_array().map(Color::to_array),
            ..Self::between(Kind::Box, outer, inner, 1.0, fill)
        }
    }

    pub(super) fn gradient(outline: Outline, corner: IVec2, record: u32) -> Self {
        let corner = LayerRect::new(corner, corner).into();
        Self { record, ..Self::between(Kind::Gradient, outline, corner, 1.0, Color::TRANSPARENT) }
    }

    pub(super) fn fill(color: Color, opacity: f32) -> Self {
        Self::new(Kind::Fill, [0.0; 4], opacity, color)
    }

    pub(super) fn shadow(outline: Outline, sigma: f32, hole: Outline, inset: bool, color: Color) -> Self {
        let kind = if inset { Kind::InsetShadow } else { Kind::Shadow };
        Self::between(kind, outline, hole, if sigma > SHARPEST_BLUR { sigma } else { 0.0 }, color)
    }

    /// `to_atlas` leads from a pixel to its texel.
    pub(super) fn glyph(to_atlas: IVec2, colored: bool, color: Color) -> Self {
        Self::new(
            if colored { Kind::ColoredGlyph } else { Kind::Glyph },
            pair(to_atlas, IVec2::ZERO),
            text_contrast(color),
            color,
        )
    }

    /// The whole source texture, stretched over `rect`.
    pub(super) fn image(rect: Rect) -> Self {
        Self::new(Kind::Image, edges(Rect::new(rect.min, rect.size())), 1.0, Color::TRANSPARENT)
    }

    pub(super) fn tile(sampling: Sampling, opacity: f32) -> Self {
        match sampling {
            Sampling::Aligned(corner) => {
                Self::new(Kind::AlignedTile, pair(corner, IVec2::ZERO), opacity, Color::TRANSPARENT)
            }
            Sampling::Filtered { to_layer, owned, corner } => Self {
                outer: [edges(owned), [corner.x, corner.y, 0.0, 0.0], [0.0; 4]],
                inner: columns(to_layer),
                ..Self::new(Kind::FilteredTile, [0.0; 4], opacity, Color::TRANSPARENT)
            },
        }
    }

    /// A step of `effects.wgsl`, whose source texture holds the pixels of `source`.
    fn effect(kind: Kind, source: DeviceRect, settings: Texel, color: Color) -> Self {
        let mut quad = Self::new(kind, pair(source.min, source.size()), 1.0, color);
        quad.outer[1] = settings;
        quad
    }

    pub(super) fn blur(source: DeviceRect, direction: IVec2, blur: BoxBlur, record: u32) -> Self {
        Self {
            record,
            ..Self::effect(Kind::Blur, source, pair(direction, IVec2::splat(blur.taps())), Color::TRANSPARENT)
        }
    }

    /// The mean of each cell of a grid, with the first at the origin.
    pub(super) fn reduced(source: DeviceRect, grid: BlurGrid) -> Self {
        let settings = pair(grid.corner - source.min, grid.cell);
        Self::effect(Kind::Reduced, DeviceRect::from_size(source.size()), settings, Color::TRANSPARENT)
    }

    /// Those means back in their places, filtered bilinearly.
    pub(super) fn enlarged(grid: BlurGrid) -> Self {
        let (cells, settings) = (DeviceRect::from_size(grid.count), pair(grid.corner, grid.cell));
        Self::effect(Kind::Enlarged, cells, settings, Color::TRANSPARENT)
    }

    /// The mean of each cell along one axis. Positions are the source's, where floats hold them exactly.
    pub(super) fn mosaic(source: DeviceRect, direction: IVec2, cells: Cells) -> Self {
        let along = |point: IVec2| point.dot(direction);
        let settings = pair(direction, IVec2::new(along(cells.anchor - source.min), along(cells.size)));
        let edges = IVec2::from([cells.edges.min, cells.edges.max].map(|edge| along(edge - source.min)));
        Self {
            inner: [pair(edges, IVec2::ZERO); 3],
            ..Self::effect(Kind::Mosaic, source, settings, Color::TRANSPARENT)
        }
    }

    pub(super) fn bright(source: DeviceRect, threshold: f32) -> Self {
        Self::effect(Kind::Bright, source, [threshold; 4], Color::TRANSPARENT)
    }

    /// Adds the second texture, which holds the same pixels of the window.
    pub(super) fn glow(source: DeviceRect, strength: f32) -> Self {
        Self::effect(Kind::Glow, source, [strength; 4], Color::TRANSPARENT)
    }

    pub(super) fn recolor(source: DeviceRect, matrix: Mat3, offset: f32) -> Self {
        Self {
            inner: columns(matrix),
            ..Self::effect(Kind::Recolor, source, [offset; 4], Color::TRANSPARENT)
        }
    }

    pub(super) fn silhouette(source: DeviceRect, offset: IVec2, color: Color) -> Self {
        Self::effect(Kind::Silhouette, source, pair(offset, IVec2::ZERO), color)
    }

    pub(super) fn mirrored(source: DeviceRect, within: DeviceRect) -> Self {
        Self::effect(Kind::Mirrored, source, pair(within.min, within.size()), Color::TRANSPARENT)
    }

    /// `behind` is the corner of the second texture, and `mask` the projection and the record of a ramp.
    pub(super) fn finished(
        source: DeviceRect,
        behind: IVec2,
        blend: Blend,
        mask: Option<(Mat3, u32)>,
        opacity: f32,
    ) -> Self {
        let settings = pair(behind, IVec2::new(blend as i32, mask.is_some().into()));
        let (to_mask, record) = mask.unwrap_or_default();
        Self {
            inner: columns(to_mask),
            record,
            amount: opacity,
            ..Self::effect(Kind::Finished, source, settings, Color::TRANSPARENT)
        }
    }
}

/// A corner of a quad of `lean.wgsl`. They are not instances, since a software adapter sets each of those up apart.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct LeanVertex {
    position: [f32; 2],
    shape: Texel,
    amount: f32,
    color: [u8; 4],
}

impl LeanVertex {
    pub(super) const LAYOUT: VertexBufferLayout<'static> = VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Float32, 3 => Unorm8x4],
    };

    pub(super) fn solid(color: Color) -> Self {
        Self { color: color.to_array(), ..Self::default() }
    }

    /// The two triangles between these corners in clip space.
    pub(super) fn triangles(self, [left, top, right, bottom]: Texel) -> [Self; 6] {
        [[left, top], [right, top], [left, bottom], [left, bottom], [right, top], [right, bottom]]
            .map(|position| Self { position, ..self })
    }
}

/// Places one mesh in a block.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct MeshInstance {
    /// The columns of the transform to the block, which goes from 0 to 1.
    pub(super) to_block: [f32; 6],
    /// Full in the channel that it is drawn in, and zero in the others.
    pub(super) channel: [u8; 4],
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
            attributes: &vertex_attr_array![1 => Float32x4, 2 => Float32x2, 3 => Unorm8x4],
        }),
    ];
}
