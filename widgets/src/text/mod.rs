//! Labels, rich text, links and text inputs.

pub(crate) mod code;
pub(crate) mod highlight;
mod inline_widget;
pub(crate) mod label;
pub(crate) mod link;
#[cfg(feature = "markdown")]
pub(crate) mod markdown;
pub(crate) mod rich_text;
pub(crate) mod span;
pub(crate) mod text_input;
