//! Plots of series over two axes, and pies.
//!
//! `chart` is the widget, and `run` takes it through a run: `staging` turns values into coordinates, `ranges` decides
//! what is in view, and `axes`, `marks` and `crosshair` draw it.

mod axes;
mod bars;
mod bounds;
mod cached;
mod chart;
mod columns;
mod crosshair;
mod data;
mod fit;
mod frame;
mod heat;
mod heat_cells;
mod heat_map;
mod legend;
mod link;
mod marks;
mod navigation;
mod notation;
mod outlines;
mod pie;
mod point;
mod projection;
mod ranges;
mod reading;
mod run;
#[cfg(feature = "serde")]
mod saved;
mod scale;
mod scene;
mod search;
mod series;
mod settings;
mod stack;
mod staging;
mod state;
mod store;
mod ticks;
mod time;
mod tooltip;
mod trace;

pub use chart::{Plot, plot};
pub use data::{PlotData, SeriesData};
pub use heat_map::{HeatData, HeatMap};
pub use link::{LinkedPlots, linked_plots};
pub use pie::{Pie, pie};
pub use point::{PlotPoint, Precision};
pub use series::Series;
pub use state::{PlotReading, PlotState, ReadPoint};
pub use time::TimeUnit;
