//! The user's shaders, as plain data. The render crate compiles and runs them.

mod effect;
mod program;
mod stage;

pub use effect::{Effect, EffectSettings};
pub use program::{EffectError, Program, Uniform, UniformSlot, UniformType};
pub use stage::Stage;
pub(crate) use stage::Stages;
