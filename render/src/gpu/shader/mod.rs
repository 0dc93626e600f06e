//! The user's shaders: checking their WGSL, and running it over a surface.

mod compile;
mod errors;
mod inputs;
mod pipeline;
mod runner;

pub use compile::wgsl;

/// `library.wgsl` has the bindings before this one. The user's uniforms follow, and then their textures.
const FIRST_BINDING: u32 = 5;
/// The room for each `var<uniform>`, which is also the alignment that every device accepts.
const BLOCK_BYTES: usize = 256;
