//! A shader with its values.

use std::sync::Arc;

use glam::{UVec2, Vec4};

use super::program::{EffectError, Program, Uniform, UniformType};
use crate::style::interpolate::ListItem;
use crate::{Image, Scalar};

const FURTHEST_REACH: f32 = 4096.0;
const MOST_CELLS: u32 = 256;

/// A WGSL shader with its uniforms and textures, for [`Painted::effect`](crate::Painted::effect). `wgsl` makes one,
/// and has an example.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an effect does nothing until it is given to `.effect(..)`"]
pub struct Effect(Arc<EffectSettings>);

/// All that an [`Effect`] was told.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectSettings {
    /// The shader.
    pub program: Arc<Program>,
    /// One for each of its uniforms.
    pub values: Vec<Vec4>,
    /// One for each of its textures.
    pub images: Vec<Option<Image>>,
    /// In logical pixels.
    pub reach: f32,
    /// Whether any pixel of the result may depend on any of the box.
    pub reads_anywhere: bool,
    /// Whether its clock runs.
    pub reads_time: bool,
    /// Whether it is told of the pointer.
    pub reads_pointer: bool,
    /// The columns and rows of the mesh.
    pub cells: UVec2,
    mistake: Option<EffectError>,
}

impl From<Arc<Program>> for Effect {
    fn from(program: Arc<Program>) -> Self {
        Self(Arc::new(EffectSettings {
            values: vec![Vec4::ZERO; program.uniforms.len()],
            images: vec![None; program.textures.len()],
            reach: 0.0,
            reads_anywhere: program.has_vertex,
            reads_time: false,
            reads_pointer: false,
            cells: UVec2::splat(32),
            mistake: None,
            program,
        }))
    }
}

/// The index of `name` among the `names` that a shader declares.
fn find<'a>(kind: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    names.clone().position(|declared| declared == name).ok_or_else(|| {
        let known: Vec<_> = names.map(|name| format!("`{name}`")).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        format!("the shader has no {kind} `{name}`; it declares {known}")
    })
}

impl Effect {
    fn set(mut self, change: impl FnOnce(&mut EffectSettings)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    fn try_set(self, change: impl FnOnce(&mut EffectSettings) -> Result<(), String>) -> Self {
        self.set(|settings| {
            if let Err(message) = change(settings) {
                settings.mistake.get_or_insert(EffectError::new(message));
            }
        })
    }

    /// Sets the `var<uniform>` of this name, or a `variable.member` of a struct. Those not set are zero.
    pub fn uniform(self, name: &str, value: impl Into<Uniform>) -> Self {
        let Uniform { value, components } = value.into();
        self.try_set(|settings| {
            let slots = &settings.program.uniforms;
            let index = find("uniform", name, slots.iter().map(|slot| slot.name.as_str()))?;
            let (declared, given) = (slots[index].ty, UniformType::Floats(components));
            if declared.components() != components {
                return Err(format!("the uniform `{name}` is declared as {declared}, but was given {given}"));
            }
            if !value.is_finite() {
                return Err(format!("the uniform `{name}` was given a NaN or infinite number"));
            }
            settings.values[index] = value;
            Ok(())
        })
    }

    /// Gives the `texture_2d<f32>` of this name its picture, with premultiplied colours.
    pub fn texture(self, name: &str, image: &Image) -> Self {
        self.try_set(|settings| {
            let index = find("texture", name, settings.program.textures.iter().map(String::as_str))?;
            if image.size().min_element() == 0 {
                return Err(format!("the texture `{name}` was given an empty image"));
            }
            settings.images[index] = Some(image.clone());
            Ok(())
        })
    }

    /// Says how far from its own pixel the shader samples, and how far outside the box it draws. It is 0 by default.
    pub fn reach(self, pixels: impl Scalar) -> Self {
        let reach = pixels.to_f32();
        self.try_set(|settings| {
            if !(0.0..=FURTHEST_REACH).contains(&reach) {
                return Err(format!("the reach is {reach}, but must be from 0 to {FURTHEST_REACH}"));
            }
            settings.reach = reach;
            Ok(())
        })
    }

    /// Lets the shader sample anywhere in the box. A change to any part then redraws all of it.
    pub fn reads_anywhere(self) -> Self {
        self.set(|settings| settings.reads_anywhere = true)
    }

    /// Runs `frame.time`, and so draws the effect in every frame. While it is off, the time stands still.
    pub fn reads_time(self, reads: bool) -> Self {
        self.set(|settings| settings.reads_time = reads)
    }

    /// Keeps `frame.pointer` and `frame.hovered` up to date, without running the view.
    pub fn reads_pointer(self, reads: bool) -> Self {
        self.set(|settings| settings.reads_pointer = reads)
    }

    /// Divides the box into this many cells for the vertex function. It is 32 by 32 by default.
    pub fn mesh(self, columns: u32, rows: u32) -> Self {
        self.try_set(|settings| {
            if ![columns, rows].iter().all(|count| (1..=MOST_CELLS).contains(count)) {
                return Err(format!(
                    "the mesh is {columns} by {rows}, but each must be from 1 to {MOST_CELLS}"
                ));
            }
            settings.cells = UVec2::new(columns, rows);
            Ok(())
        })
    }

    /// The first mistake in the WGSL, or else in what it was given. With one, the subtree is drawn plainly.
    pub fn error(&self) -> Option<EffectError> {
        let EffectSettings { program, images, mistake, .. } = &*self.0;
        program.error.clone().or_else(|| mistake.clone()).or_else(|| {
            let name = &program.textures[images.iter().position(Option::is_none)?];
            Some(EffectError::new(format_args!("the texture `{name}` was given no image")))
        })
    }

    /// All that it was told, for a renderer.
    pub fn settings(&self) -> &EffectSettings {
        &self.0
    }
}

/// An effect comes from, and goes to, uniforms of zero.
impl ListItem for Effect {
    fn neutral(&self) -> Self {
        self.0.program.clone().into()
    }

    fn towards(&self, to: &Self, t: f32) -> Self {
        let (from, goal) = (self.settings(), to.settings());
        if *to == to.neutral() { self } else { to }.clone().set(|settings| {
            settings.values = from.values.iter().zip(&goal.values).map(|(a, b)| a + (b - a) * t).collect();
            settings.reach = from.reach.max(goal.reach);
        })
    }
}
