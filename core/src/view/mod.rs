//! What a view is written with: the [`Ui`], elements, style methods and responses.

mod content;
mod element;
mod events;
mod memo;
mod painted;
mod response;
mod state;
mod styled;
mod ui;

pub use content::Painter;
pub use element::{Element, Shown};
pub use memo::{Memo, memo};
pub use painted::{Painted, StateStyle};
pub use response::Response;
pub use state::State;
pub use styled::Styled;
pub use ui::{Ui, run_tooltip, run_view};
