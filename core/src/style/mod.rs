//! Styles: the declarations that widgets make, and the values that they resolve to.

mod behavior;
mod collection_info;
mod declaration;
mod effects;
mod filter;
mod flags;
mod gradient;
mod interpolate;
mod keyframes;
mod layout;
mod listing;
mod paint_style;
mod resolve;
mod shader;
mod transform;
mod transition;

pub use behavior::{Behavior, Cursor, Interest, Role, TouchAction};
pub use collection_info::{CollectionInfo, Count};
pub(crate) use declaration::{Condition, Declaration, Edges, FillTarget, Preset, Property, States, expand};
pub use effects::{Blend, Effects};
pub use filter::{Filter, FilterAction};
pub use flags::BehaviorFlags;
pub use gradient::{Fill, Gradient, GradientShape};
pub use interpolate::Interpolate;
pub(crate) use keyframes::{Frames, Keyframes};
pub use layout::{
    Align, Direction, GridFlow, GridSpan, Justify, LayoutStyle, Position, RepeatedColumns, Side,
};
pub use listing::Listed;
pub(crate) use listing::list;
pub use paint_style::{PaintStyle, Ring, Shadow};
pub(crate) use resolve::{Resolved, resolve};
pub use shader::{Effect, EffectError, EffectSettings, Program, Stage, Uniform, UniformSlot, UniformType};
pub use transform::{Step, Transform, about, perspective};
pub use transition::{Animated, Easing};
