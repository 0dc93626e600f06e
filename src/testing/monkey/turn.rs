//! Gestures that a test makes up itself.

use std::rc::Rc;

use tilepane_core::glam::{Vec2, vec2};
use tilepane_core::input::Chord;

use super::gestures::Mind;
use super::moves::{Move, OwnStep};
use super::samples;
use super::screen::Screen;
use crate::identify::query::Query;
use crate::testing::harness::Harness;

/// The chance to give the next gesture in the monkey's place. See [`Monkey::gestures`](super::Monkey::gestures).
///
/// ```
/// # use tilepane::{prelude::*, testing::{Harness, Monkey}};
/// Monkey::new(|| Harness::new((), |(), ui| _ = button("Play").show(ui)).size(200, 100))
///     .gestures(|turn| {
///         if turn.random(10) == 0 {
///             turn.then("app.set_minimized(true);", |app| app.set_minimized(true));
///             turn.then("app.set_minimized(false);", |app| app.set_minimized(false));
///         }
///     })
///     .events(100)
///     .run();
/// ```
pub struct Turn<'turn, 'view, S> {
    pub(super) app: &'turn mut Harness<'view, S>,
    pub(super) mind: &'turn mut Mind,
    pub(super) avoided: &'turn [Query],
    pub(super) events: usize,
    pub(super) moves: Vec<Move<S>>,
}

impl<'view, S> Turn<'_, 'view, S> {
    /// Adds a step. `code` is its line in a printed test, whose harness is `app`. It may be replayed without the
    /// steps before it, so `perform` must be fit for any state.
    pub fn then(&mut self, code: impl Into<String>, perform: impl Fn(&mut Harness<'_, S>) + 'static) {
        self.moves.push(Move::Own(Rc::new(OwnStep { code: code.into(), perform: Box::new(perform) })));
    }

    /// The program, to read. What is done to it here is not replayed.
    pub fn app(&mut self) -> &mut Harness<'view, S> {
        self.app
    }

    /// How many events the monkey has given.
    pub fn events(&self) -> usize {
        self.events
    }

    /// A number below `limit`, or 0, which the monkey's seed decides.
    pub fn random(&mut self, limit: u64) -> u64 {
        self.mind.rng.u64(..limit.max(1))
    }

    /// A point in a widget that is in view and not avoided, chosen as the monkey would.
    pub fn point(&mut self) -> Option<Vec2> {
        let (screen, Mind { rng, curiosity, .. }) = (Screen::of(self.app, self.avoided), &mut *self.mind);
        let shown = |node| screen.driver.pipeline.placement.visible_rect(screen.tree, node);
        let mut targets = curiosity.targets(&screen);
        targets.retain(|target| shown(target.widget.node).is_some_and(|rect| !rect.is_empty()));
        let rect = shown(curiosity.choose(rng, &targets, |_| 1.0)?.widget.node)?;
        let mut share = || if rng.u8(..8) == 0 { samples::pick(rng, &[0.0, 0.99]) } else { rng.f32() };
        Some(rect.min + rect.size() * vec2(share(), share()))
    }

    /// A text, which may be empty, long or awkward.
    pub fn text(&mut self) -> String {
        samples::pasted_text(&mut self.mind.rng)
    }

    /// A key, most often one that moves or edits.
    pub fn key(&mut self) -> Chord {
        samples::chord(&mut self.mind.rng)
    }
}
