//! What is known of a shader once its WGSL has been read.

use std::fmt;

use glam::{Vec2, Vec3, Vec4};

use crate::{Color, Scalar};

/// Why an [`Effect`](super::Effect) is left out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct EffectError {
    /// What is wrong.
    pub message: String,
    /// The line and the column in the user's WGSL, both from 1, if the mistake has a place there.
    pub position: Option<(u32, u32)>,
}

impl EffectError {
    /// A mistake that has no place in the WGSL.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), position: None }
    }
}

impl fmt::Display for EffectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// A type that a uniform can have in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UniformType {
    /// `f32` for 1, and `vec2f` to `vec4f`.
    Floats(usize),
    /// `i32`.
    Signed,
    /// `u32`.
    Unsigned,
}

impl UniformType {
    pub(super) fn components(self) -> usize {
        if let Self::Floats(count) = self { count } else { 1 }
    }
}

impl fmt::Display for UniformType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Floats(1) => f.write_str("f32"),
            Self::Floats(count) => write!(f, "vec{count}f"),
            Self::Signed => f.write_str("i32"),
            Self::Unsigned => f.write_str("u32"),
        }
    }
}

/// A uniform that a shader declares.
#[derive(Clone, Debug)]
pub struct UniformSlot {
    /// The variable's name, or `variable.member` inside a struct.
    pub name: String,
    /// Its type.
    pub ty: UniformType,
    /// Which `var<uniform>` it is in.
    pub block: usize,
    /// Where in that it starts, in bytes.
    pub offset: usize,
}

/// A shader, and what it asks to be given.
#[derive(Debug, Default)]
pub struct Program {
    /// Equal for equal WGSL.
    pub id: u64,
    /// The whole module for the device.
    pub wgsl: String,
    /// Its uniforms, in the order of their blocks.
    pub uniforms: Vec<UniformSlot>,
    /// The names of its textures.
    pub textures: Vec<String>,
    /// Whether it has a vertex function.
    pub has_vertex: bool,
    /// Why it cannot run.
    pub error: Option<EffectError>,
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// A value for a uniform: a number, a `Vec2`, a `Vec3`, a `Vec4`, or a [`Color`], which is a premultiplied `vec4f`.
#[derive(Clone, Copy, Debug)]
pub struct Uniform {
    pub(super) value: Vec4,
    pub(super) components: usize,
}

impl<T: Scalar> From<T> for Uniform {
    fn from(number: T) -> Self {
        Self { value: Vec4::ZERO.with_x(number.to_f32()), components: 1 }
    }
}

impl From<Vec2> for Uniform {
    fn from(vector: Vec2) -> Self {
        Self { value: vector.extend(0.0).extend(0.0), components: 2 }
    }
}

impl From<Vec3> for Uniform {
    fn from(vector: Vec3) -> Self {
        Self { value: vector.extend(0.0), components: 3 }
    }
}

impl From<Vec4> for Uniform {
    fn from(value: Vec4) -> Self {
        Self { value, components: 4 }
    }
}

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        color.premultiplied().into()
    }
}
