//! Plots of series over two axes, and pies.

mod axes;
mod bars;
mod chart;
mod crosshair;
mod data;
mod frame;
mod legend;
mod marks;
mod navigation;
mod notation;
mod pie;
mod reading;
mod series;
mod ticks;
mod tooltip;
mod trace;

pub use chart::{Plot, plot};
pub use data::{PlotData, PlotPoint, SeriesData};
pub use pie::{Pie, pie};
pub use series::Series;
