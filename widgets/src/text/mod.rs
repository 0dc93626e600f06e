//! Labels, rich text, links and text inputs.

pub(crate) mod label;
pub(crate) mod link;
pub(crate) mod rich_text;
pub(crate) mod text_input;
