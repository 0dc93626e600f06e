//! What arranges other widgets, and lets the user rearrange them.

pub(crate) mod collapsible;
pub(crate) mod containers;
pub(crate) mod dock;
pub(crate) mod drag;
pub(crate) mod pan_zoom;
pub(crate) mod splitter;
pub(crate) mod tabs;
