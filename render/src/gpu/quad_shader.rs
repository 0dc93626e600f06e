/// The pipelines that draw quads, by their fragment functions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shader {
    /// Replaces what is there, where the others blend.
    Solid,
    Tint,
    Glyph,
    Rounded,
    Tile,
    Shape,
    Textured,
    StenciledFill,
    StenciledShape,
    StenciledTexture,
    Effect,
    InstanceBatch,
}

impl Shader {
    pub(super) const COUNT: usize = Self::InstanceBatch as usize + 1;

    /// Whether it is in `lean.wgsl`, and takes vertices rather than instances.
    pub(super) fn is_lean(self) -> bool {
        matches!(self, Self::Solid | Self::Tint | Self::Glyph | Self::Rounded | Self::Tile)
    }

    /// Its fragment function, and the number of textures that it is given.
    pub(super) fn signature(self) -> (&'static str, usize) {
        match self {
            Self::Solid => ("solid", 0),
            Self::Tint => ("tint", 0),
            Self::Glyph => ("glyph", 0),
            Self::Rounded => ("rounded", 0),
            Self::Tile => ("tile", 1),
            Self::Shape => ("shape", 0),
            Self::Textured => ("textured", 1),
            Self::StenciledFill => ("stenciled_fill", 2),
            Self::StenciledShape => ("stenciled_shape", 2),
            Self::StenciledTexture => ("stenciled_texture", 2),
            Self::Effect => ("effect", 2),
            Self::InstanceBatch => ("instances", 0),
        }
    }
}
