//! What a view is written with: the [`Ui`], elements, style methods and responses.

mod canvas;
mod carry;
mod composite;
mod content;
mod element;
mod events;
mod floating;
mod guest;
mod interactive;
mod labelling;
mod meaning;
mod measure;
mod memo;
mod painted;
mod response;
mod scrolling;
mod shared;
mod state;
mod styled;
mod text;
mod typeset;
mod ui;
mod window;

pub use canvas::{Drawable, Painter, figures};
pub use carry::Dropping;
pub use composite::Control;
pub use element::{Element, Shown};
pub use floating::MenuRequest;
pub use interactive::Interactive;
pub use memo::{Memo, memo};
pub use painted::{Painted, StateStyle};
pub use response::Response;
pub use state::State;
pub use styled::Styled;
pub use typeset::Typeset;
pub use ui::{Ui, run_tooltip, run_view};
