//! Comparing frames with stored pictures.

mod causes;
mod claims;
mod compare;
mod report;
mod store;

use std::any::TypeId;
use std::panic::Location;
use std::rc::Rc;

use image::{RgbaImage, imageops};
use tilepane_core::Scalar;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::tree::NodeId;
use tilepane_widgets::Theme;

use super::harness::Harness;
use super::session::{Session, or_panic};
use super::widget::Widget;
use crate::driver::Driver;
pub use causes::Cause;
use causes::Record;
use compare::Tolerance;
use store::Store;

/// What to record, and how strictly to compare it. A bare string is a name.
///
/// ```no_run
/// # use tilepane::{prelude::*, testing::{Harness, Snapshot}};
/// # let mut app = Harness::new((), |(), ui| _ = button("Save").show(ui));
/// app.snapshot("toolbar");
/// app.get("Save").snapshot(Snapshot::matrix("save").scales([1, 2]));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Snapshot {
    name: String,
    themes: Vec<(String, Theme)>,
    scales: Vec<f32>,
    tolerance: Tolerance,
}

impl Snapshot {
    /// One picture as the harness is now, compared exactly with `tests/snapshots/NAME.png`.
    /// A `/` in the name makes a subfolder.
    pub fn new(name: impl std::fmt::Display) -> Self {
        Self {
            name: name.to_string(),
            themes: Vec::new(),
            scales: Vec::new(),
            tolerance: Tolerance::default(),
        }
    }

    /// Four pictures: light and dark, at scales 1 and 1.25. Their files are named like `NAME.dark@1.25x.png`.
    pub fn matrix(name: impl std::fmt::Display) -> Self {
        Self::new(name).themes([("light", Theme::light()), ("dark", Theme::dark())]).scales([1.0, 1.25])
    }

    /// Takes a picture in each of these named themes, even if the view sets its own.
    pub fn themes(self, themes: impl IntoIterator<Item = (impl std::fmt::Display, Theme)>) -> Self {
        Self { themes: themes.into_iter().map(|(name, theme)| (name.to_string(), theme)).collect(), ..self }
    }

    /// Takes a picture at each of these scales.
    pub fn scales(self, scales: impl IntoIterator<Item = impl Scalar>) -> Self {
        Self { scales: scales.into_iter().map(Scalar::to_f32).collect(), ..self }
    }

    /// Counts a pixel as different only if a channel is more than `levels` out, and lets `pixels` of
    /// them pass. The gpu back end needs this to match a picture from another driver.
    pub fn tolerance(self, levels: u8, pixels: usize) -> Self {
        Self { tolerance: Tolerance { levels, pixels }, ..self }
    }
}

impl<T: AsRef<str>> From<T> for Snapshot {
    fn from(name: T) -> Self {
        Self::new(name.as_ref())
    }
}

/// Each choice, or the one choice of leaving things as they are.
fn choices<T>(list: &[T]) -> impl Iterator<Item = Option<&T>> {
    list.iter().map(Some).chain(list.is_empty().then_some(None))
}

impl<S> Session<'_, S> {
    /// The frame, or the part of it that shows a widget.
    fn picture(&mut self, widget: Option<NodeId>) -> Result<RgbaImage, String> {
        let frame = self.driver_mut().read_pixels().map_err(|error| error.to_string())?;
        let Driver { tree, pipeline, .. } = self.driver_mut();
        let window = (tree.window.size * tree.window.scale).round().as_uvec2();
        if window != frame.dimensions().into() {
            return Err(format!(
                "the window is {}x{} pixels, but only {}x{} can be drawn",
                window.x,
                window.y,
                frame.width(),
                frame.height()
            ));
        }
        let Some(node) = widget else { return Ok(frame) };
        let visible = pipeline
            .placement
            .visible_rect(tree, node)
            .ok_or("the widget is out of view")?
            .scaled(tree.window.scale);
        let rect = DeviceRect::snapped(visible.min.as_dvec2(), visible.max.as_dvec2());
        let (corner, size) = (rect.min.as_uvec2(), rect.size().as_uvec2());
        Ok(imageops::crop_imm(&frame, corner.x, corner.y, size.x, size.y).to_image())
    }

    fn restyle_as(&mut self, theme: Option<Rc<Theme>>, scale: Option<f32>) {
        self.set_viewport(None, scale);
        if let Some(theme) = theme {
            self.driver_mut().tree.share(theme);
        }
        self.frame();
    }

    /// Checks every picture of a snapshot before failing, so that one run shows all that changed.
    #[track_caller]
    fn snapshot(&mut self, snapshot: Snapshot, widget: Option<NodeId>) {
        assert!(
            self.devices.asked_for.is_some() || or_panic(self.devices.wanted()) == crate::Backend::Cpu,
            "TILEPANE_BACKEND=gpu is set or the `cpu` feature is off, and the gpu back end's pictures vary with the driver. Use the cpu one to compare or record snapshots, or give this harness a `.backend(..)`"
        );
        let (store, site) = (or_panic(Store::from_environment()), Location::caller());
        let tree = &mut self.driver_mut().tree;
        let (own_theme, own_scale, stats) = (tree.shared::<Theme>(), tree.system_viewport().1, tree.stats);
        let has_themes = !snapshot.themes.is_empty();
        self.drivers.host.input.pinned = has_themes.then_some((tree.window.id, TypeId::of::<Theme>()));

        let (mut failures, mut mismatches) = (Vec::new(), Vec::new());
        for scale in choices(&snapshot.scales) {
            for theme in choices(&snapshot.themes) {
                self.restyle_as(theme.map(|(_, theme)| Rc::new(theme.clone())), scale.copied());
                let suffixes =
                    [theme.map(|(name, _)| format!(".{name}")), scale.map(|scale| format!("@{scale}x"))];
                let name =
                    suffixes.into_iter().flatten().fold(snapshot.name.clone(), |name, suffix| name + &suffix);
                let checked = self.picture(widget).and_then(|picture| {
                    store.check(&name, picture, snapshot.tolerance, site, || {
                        Record::of(self.driver_mut(), widget)
                    })
                });
                match checked {
                    Ok(mismatch) => {
                        mismatches.extend(mismatch.map(|mismatch| (name, mismatch, scale.copied())))
                    }
                    Err(why) => failures.push(format!("snapshot {name:?}: {why}")),
                }
            }
        }
        // Drawing in a baseline's theme can move a scroller, so it waits until every picture is taken.
        for (name, mismatch, scale) in mismatches {
            let why = store.report(mismatch, &mut |theme| {
                self.drivers.host.input.pinned = Some((self.driver().tree.window.id, TypeId::of::<Theme>()));
                self.restyle_as(Some(Rc::new(theme)), scale);
                self.picture(widget).ok().zip(Record::of(self.driver_mut(), widget))
            });
            failures.push(format!("snapshot {name:?}: {why}"));
        }

        let was_pinned = self.drivers.host.input.pinned.take().is_some();
        self.restyle_as(was_pinned.then_some(own_theme), Some(own_scale));
        self.driver_mut().tree.stats = stats;
        assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    }
}

impl<S> Harness<'_, S> {
    /// Compares the frame with `tests/snapshots/NAME.png`, or with each picture of a [`Snapshot`].
    /// With `UPDATE_SNAPSHOTS=1` in the environment, it writes those that differ instead.
    ///
    /// # Panics
    /// If a picture differs or has no baseline. The message says which widgets changed, and names the new picture, a
    /// picture of the difference, and a report of every failure.
    #[track_caller]
    pub fn snapshot(&mut self, snapshot: impl Into<Snapshot>) {
        self.caught_up().snapshot(snapshot.into(), None);
    }
}

impl<S> Widget<'_, '_, S> {
    /// The visible part of its box, cut from the frame.
    #[track_caller]
    pub fn image(&mut self) -> RgbaImage {
        or_panic(self.session.picture(Some(self.living())))
    }

    /// Like [`Harness::snapshot`], for this widget's [`image`](Self::image). To take in a shadow or a
    /// focus ring, snapshot a padded box around the widget.
    #[track_caller]
    pub fn snapshot(&mut self, snapshot: impl Into<Snapshot>) {
        self.session.snapshot(snapshot.into(), Some(self.living()));
    }
}
