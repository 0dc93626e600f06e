//! Comparing frames with stored pictures.

mod causes;
mod claims;
mod compare;
mod film;
mod matrix;
mod report;
pub mod review;
mod store;
mod text;

use std::panic::Location;
use std::time::Duration;

use image::{RgbaImage, imageops};
use tilepane_core::Scalar;
use tilepane_core::tree::{Interaction, NodeId};
use tilepane_widgets::Theme;
use tilepane_widgets::host::BoxThemes;

use super::dump;
use super::harness::Harness;
use super::session::{Session, or_panic};
use super::trace::Detail;
use super::widget::Widget;
use crate::identify::query::Query;
pub use causes::Cause;
use causes::Record;
use compare::Tolerance;
use film::Film;
use matrix::{Axes, Stage};
use store::Store;

/// Enough around a widget for its focus ring.
const RING_MARGIN: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
enum Medium {
    Picture,
    Text,
    Film(Film),
}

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
    medium: Medium,
    axes: Axes,
    /// The widget that the interactions are with.
    target: Option<Query>,
    margin: Option<f32>,
    tolerance: Tolerance,
}

impl Snapshot {
    /// One picture as the harness is now, compared exactly with `tests/snapshots/NAME.png`.
    /// A `/` in the name makes a subfolder.
    pub fn new(name: impl std::fmt::Display) -> Self {
        Self {
            name: name.to_string(),
            medium: Medium::Picture,
            axes: Axes::default(),
            target: None,
            margin: None,
            tolerance: Tolerance::default(),
        }
    }

    /// Four pictures: light and dark, at scales 1 and 1.25. Their files are named like `NAME.dark@1.25x.png`.
    pub fn matrix(name: impl std::fmt::Display) -> Self {
        Self::new(name).themes([("light", Theme::light()), ("dark", Theme::dark())]).scales([1.0, 1.25])
    }

    /// The [outline](Harness::outline) of the widgets, compared with `tests/snapshots/NAME.txt`. A failure prints the
    /// lines that differ.
    pub fn text(name: impl std::fmt::Display) -> Self {
        Self { medium: Medium::Text, ..Self::new(name) }
    }

    /// One picture of `frames` frames at even times, from now to the end of `duration`. Taking it advances the clock
    /// by that, so it can have no axes.
    ///
    /// ```no_run
    /// # use tilepane::{prelude::*, testing::{Harness, Snapshot}};
    /// # let mut app = Harness::new(false, |on, ui| _ = switch(on, "Sync").show(ui));
    /// app.get("Sync").click();
    /// app.get("Sync").snapshot(Snapshot::film_strip("switching_on", ms(150), 6));
    /// ```
    ///
    /// # Panics
    /// Unless there are from 2 to 100 frames.
    #[track_caller]
    pub fn film_strip(name: impl std::fmt::Display, duration: Duration, frames: u32) -> Self {
        assert!((2..=100).contains(&frames), "a film strip has from 2 to 100 frames, not {frames}");
        Self { medium: Medium::Film(Film { duration, frames }), ..Self::new(name) }
    }

    /// Takes a picture in each of these named themes, even if the view sets its own.
    pub fn themes(mut self, themes: impl IntoIterator<Item = (impl std::fmt::Display, Theme)>) -> Self {
        self.axes.themes = themes.into_iter().map(|(name, theme)| (name.to_string(), theme)).collect();
        self
    }

    /// Takes a picture at each of these scales.
    pub fn scales(mut self, scales: impl IntoIterator<Item = impl Scalar>) -> Self {
        self.axes.scales = scales.into_iter().map(Scalar::to_f32).collect();
        self
    }

    /// Takes a picture of each of these interactions, in files like `NAME.hover.png`. They are only styled, so nothing
    /// is clicked and the focus stays where it is. A window's snapshot needs [`on`](Self::on) too.
    ///
    /// ```no_run
    /// # use tilepane::{prelude::*, testing::{Harness, Interaction, Snapshot}};
    /// # let mut app = Harness::new((), |(), ui| _ = button("Save").show(ui));
    /// app.get("Save").snapshot(Snapshot::new("save").interactions(Interaction::ALL));
    /// app.snapshot(Snapshot::new("toolbar").interactions([Interaction::Focus]).on("Save"));
    /// ```
    pub fn interactions(mut self, interactions: impl IntoIterator<Item = Interaction>) -> Self {
        self.axes.interactions = interactions.into_iter().collect();
        self
    }

    /// Names the widget that the [`interactions`](Self::interactions) are with.
    pub fn on(self, widget: impl Into<Query>) -> Self {
        Self { target: Some(widget.into()), ..self }
    }

    /// Takes a picture from left to right and one from right to left, whatever the locale: `NAME.ltr.png` and
    /// `NAME.rtl.png`.
    pub fn directions(mut self) -> Self {
        self.axes.right_to_left = vec![false, true];
        self
    }

    /// Takes a picture with the window at each of these widths, in files like `NAME.320w.png`.
    ///
    /// # Panics
    /// If a width is not a positive, finite number.
    #[track_caller]
    pub fn widths(mut self, widths: impl IntoIterator<Item = impl Scalar>) -> Self {
        self.axes.widths = widths.into_iter().map(Scalar::to_f32).collect();
        for width in &self.axes.widths {
            assert!(width.is_finite() && *width > 0.0, "a window cannot have the width {width}");
        }
        self
    }

    /// Takes a picture in the view's own words, and one in the [pseudo-language](Harness::pseudo_language):
    /// `NAME.png` and `NAME.pseudo.png`.
    pub fn pseudo_language(mut self) -> Self {
        self.axes.pseudo_language = vec![false, true];
        self
    }

    /// Takes in this much around a widget, as for its shadow. The default is nothing, or 4 with
    /// [`interactions`](Self::interactions), for the focus ring.
    ///
    /// # Panics
    /// If it is negative or not finite.
    #[track_caller]
    pub fn margin(self, margin: impl Scalar) -> Self {
        let margin = margin.to_f32();
        assert!(margin.is_finite() && margin >= 0.0, "a snapshot cannot have the margin {margin}");
        Self { margin: Some(margin), ..self }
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

impl<S> Session<'_, S> {
    /// The frame, or the part of it that shows a widget.
    fn picture(&mut self, widget: Option<NodeId>, margin: f32) -> Result<RgbaImage, String> {
        let frame = self.driver_mut().read_pixels().map_err(|error| error.to_string())?;
        let tree = &self.driver().tree;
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
        if widget.is_none() {
            return Ok(frame);
        }
        let rect = causes::area(self.driver(), widget, margin).ok_or("the widget is out of view")?;
        let (corner, size) = (rect.min.as_uvec2(), rect.size().as_uvec2());
        Ok(imageops::crop_imm(&frame, corner.x, corner.y, size.x, size.y).to_image())
    }

    /// Checks every variant of a snapshot before failing, so that one run shows all that changed.
    #[track_caller]
    fn snapshot(&mut self, snapshot: Snapshot, widget: Option<NodeId>) {
        let Snapshot { name, medium, axes, target, margin, tolerance } = snapshot;
        assert!(
            matches!(medium, Medium::Text)
                || self.devices.asked_for.is_some()
                || or_panic(self.devices.wanted()) == crate::Backend::Cpu,
            "TILEPANE_BACKEND=gpu is set or the `cpu` feature is off, and the gpu back end's pictures vary with the driver. Use the cpu one to compare or record snapshots, or give this harness a `.backend(..)`"
        );
        let (variants, has_interactions) = (axes.variants(), !axes.interactions.is_empty());
        assert!(
            variants[0].is_plain() || !matches!(medium, Medium::Film(_)),
            "the film strip {name:?} plays its animation once, so it can have no axes. Set up a harness for each look"
        );
        assert!(
            !has_interactions || target.is_some() || widget.is_some(),
            "the snapshot {name:?} has interactions, but no widget for them. Name one with `.on(..)`"
        );
        let (store, site) = (or_panic(Store::from_environment()), Location::caller());
        let margin = margin.unwrap_or(if has_interactions { RING_MARGIN } else { 0.0 });

        let stage = Stage::new(self, &axes, widget, target);
        let (mut failures, mut mismatches) = (Vec::new(), Vec::new());
        for variant in variants {
            let name = name.clone() + &variant.suffix();
            let checked = stage.show(self, &variant).and_then(|widget| match medium {
                Medium::Text => {
                    store.check_text(&name, &dump::outline(&self.driver().tree, widget), site).map(|()| None)
                }
                Medium::Picture => store.check(&name, self.picture(widget, margin)?, tolerance, site, || {
                    Record::of(self.driver_mut(), widget, margin)
                }),
                Medium::Film(film) => {
                    store.check(&name, self.film(film, widget, margin)?, tolerance, site, || None)
                }
            });
            match checked {
                Ok(mismatch) => mismatches.extend(mismatch.map(|mismatch| (name, mismatch, variant))),
                Err(why) => failures.push(format!("snapshot {name:?}: {why}")),
            }
        }
        // Drawing in a baseline's theme can move a scroller, so it waits until every picture is taken.
        for (name, mismatch, variant) in mismatches {
            let why = store.report(mismatch, &mut |theme, swap| {
                let boxes = self.driver_mut().tree.shared::<BoxThemes>();
                boxes.swap.replace(Some(swap));
                let shown = stage.show(self, &variant.with_theme(&(String::new(), theme)));
                boxes.swap.take();
                let widget = shown.ok()?;
                self.picture(widget, margin).ok().zip(Record::of(self.driver_mut(), widget, margin))
            });
            failures.push(format!("snapshot {name:?}: {why}"));
        }
        stage.restore(self);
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
        let snapshot = snapshot.into();
        self.caught_up()
            .log("Compare the snapshot {}", Detail::name(&snapshot.name))
            .snapshot(snapshot, None);
    }
}

impl<S> Widget<'_, '_, S> {
    /// The visible part of its box, cut from the frame.
    #[track_caller]
    pub fn image(&mut self) -> RgbaImage {
        or_panic(self.session.picture(Some(self.living()), 0.0))
    }

    /// Like [`Harness::snapshot`], for this widget's [`image`](Self::image). To take in a shadow or a
    /// focus ring, give it a [`margin`](Snapshot::margin).
    #[track_caller]
    pub fn snapshot(&mut self, snapshot: impl Into<Snapshot>) {
        let snapshot = snapshot.into();
        let node = self.log("Compare {widget} with the snapshot {}", Detail::name(&snapshot.name)).living();
        self.session.snapshot(snapshot, Some(node));
    }
}
