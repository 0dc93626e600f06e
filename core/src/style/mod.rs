//! Styles: the declarations that widgets make, and the values that they resolve to.

mod behavior;
mod declaration;
mod layout;
mod look;
mod transition;

pub use behavior::{Behavior, Cursor, Interest, Role};
pub(crate) use declaration::{Condition, Declaration, Edges, Property, Resolved, States, resolve};
pub use layout::{Align, Direction, GridSpan, Justify, LayoutStyle, Position, Side};
pub use look::{Look, Ring, Shadow, Transform};
pub use transition::{Animated, Interpolate, Travel};
