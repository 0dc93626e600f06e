//! Canvases, plots, icons, pictures and video.

pub(crate) mod canvas;
pub(crate) mod icon;
pub(crate) mod image;
pub(crate) mod plot;
pub(crate) mod video;
