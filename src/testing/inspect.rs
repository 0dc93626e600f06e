//! What the harness can tell about the frame.

use image::RgbaImage;
use tilepane_core::geometry::Rect;
use tilepane_core::style::Cursor;
use tilepane_core::{FrameStats, PassTimes, semantics};
use tilepane_render::LayerReason;

use super::dump;
use super::harness::Harness;
use super::session::or_panic;

/// One composited layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Why it exists.
    pub reasons: Vec<LayerReason>,
    /// The name of the widget that it moves with, or nothing.
    pub name: String,
    /// The part of the window that it can touch.
    pub rect: Rect,
    /// How many of its tiles hold pixels.
    pub tiles: usize,
    /// Their memory.
    pub bytes: usize,
}

impl<S> Harness<'_, S> {
    /// The frame, in device pixels.
    #[track_caller]
    pub fn image(&mut self) -> RgbaImage {
        or_panic(self.caught_up().driver_mut().read_pixels())
    }

    /// The frame drawn again with every layout, paint and tile cache dropped. It must equal
    /// [`image`](Self::image) byte for byte. The caches that the next frame uses are left alone.
    ///
    /// It takes no news from other threads, so that it shows the frame that `image` has just given.
    #[track_caller]
    pub fn fresh_image(&mut self) -> RgbaImage {
        let session = self.session_mut();
        let compositor = session.new_compositor();
        or_panic(session.driver_mut().draw_fresh(compositor).read_pixels())
    }

    /// The work done by the last action. Reading is not one.
    pub fn stats(&self) -> FrameStats {
        self.session().driver().tree.stats
    }

    /// How long each pass of that work took.
    pub fn times(&self) -> PassTimes {
        self.session().driver().tree.times
    }

    /// The layers, from back to front.
    pub fn layers(&self) -> Vec<LayerInfo> {
        let driver = self.session().driver();
        let (tree, compositor) = (&driver.tree, &driver.compositor());
        let layers = compositor.scene().into_iter().flat_map(|scene| &scene.layers);
        let describe = layers.map(|layer| {
            let usage = compositor.tile_usage(layer);
            LayerInfo {
                reasons: layer.reasons.clone(),
                name: layer.owner.map(|id| semantics::describe(tree, id).name).unwrap_or_default(),
                rect: layer.window_bounds().to_rect().scaled(1.0 / tree.window.scale),
                tiles: usage.tiles,
                bytes: usage.bytes,
            }
        });
        describe.collect()
    }

    /// The memory that pictures take on the gpu back end's device. [`layers`](Self::layers) has that of tiles.
    pub fn gpu_image_bytes(&self) -> usize {
        self.session().driver().compositor().image_bytes()
    }

    /// The widgets as text, one a line and indented as they nest: role, name, value, rectangle and state.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let app = Harness::new(true, |on, ui| _ = checkbox(on, "Sync").show(ui)).size(200, 100);
    /// assert_eq!(app.dump(), "Window 0,0 200x100\n  Checkbox \"Sync\" = \"true\" 0,0 200x20\n");
    /// ```
    pub fn dump(&self) -> String {
        dump::widgets(self.session().driver())
    }

    /// The same without geometry, so that it changes only with what the view says. It also has the states `selected`,
    /// `expanded`, `collapsed` and `invalid`. [`Snapshot::text`](super::Snapshot::text) keeps it in a file.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let mut app = Harness::new(false, |on, ui| _ = checkbox(on, "Sync").show(ui));
    /// app.get("Sync").click();
    /// assert_eq!(app.outline(), "Window\n  Checkbox \"Sync\" = \"true\" focused\n");
    /// ```
    pub fn outline(&self) -> String {
        dump::outline(&self.session().driver().tree, None)
    }

    /// The layers as text, one a line from back to front: reasons, name and rectangle.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let app = Harness::new((), |(), ui| _ = label("Faint").opacity(0.5).show(ui)).size(200, 100);
    /// assert_eq!(app.dump_layers(), "Root 0,0 200x100\nOpacity \"Faint\" 0,0 200x20\n");
    /// ```
    pub fn dump_layers(&self) -> String {
        let line = |layer: LayerInfo| {
            let reasons: Vec<String> = layer.reasons.iter().map(|reason| format!("{reason:?}")).collect();
            format!("{}{} {}\n", reasons.join("+"), dump::quoted(" ", &layer.name), dump::rect(layer.rect))
        };
        self.layers().into_iter().map(line).collect()
    }

    /// Whether a real program would now sleep until input or a waker: no timer, caret or transition is pending.
    pub fn is_asleep(&self) -> bool {
        self.session().drivers.all().iter().all(|driver| match driver.tree.window.settings.hidden {
            true => driver.tree.next_deadline().is_none(),
            false => driver.next_deadline().is_none() && !driver.is_animating(),
        })
    }

    /// The caret as an input method is told of it, to put its candidates beside. `None` while it is off.
    pub fn input_method_area(&self) -> Option<Rect> {
        self.session().driver().input_method_area()
    }

    /// Whether a widget used any of the last action's input. What none used is left for a program around it.
    pub fn used_input(&self) -> bool {
        self.session().driver().used_input
    }

    /// The pointer's shape.
    pub fn cursor(&self) -> Cursor {
        self.session().driver().cursor()
    }

    /// The mistakes that tilepane reported in the view, in any window, each with its call site.
    pub fn warnings(&self) -> &[String] {
        self.session().drivers.main().tree.warnings()
    }
}
