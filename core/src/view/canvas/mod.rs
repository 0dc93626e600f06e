//! How a view draws on a canvas.

mod bulk;
mod marking;
mod nesting;
mod painter;
mod shape;
mod text;
mod traced;

pub use painter::Painter;
pub use traced::Drawable;

/// The kinds of [`Shape`](figures::Shape), and the functions that make them.
pub mod figures {
    pub use super::bulk::{Many, lines, points};
    pub use super::nesting::{Grouped, Level, group, level};
    pub use super::shape::{Colored, Drawn, Figure, Filled, Mirror, Shape};
    pub use super::text::{Text, text};
    pub use super::traced::{Picture, Traced, picture};
}
