//! Finds what makes a view hard to read or to use.

mod clipping;
mod contrast;
mod finding;
mod glyphs;
mod reach;
mod scrolling;
mod spills;
mod subject;
mod targets;

use rustc_hash::FxHashMap;

use super::assistive::nameless;
use super::harness::Harness;
use finding::Fault;
pub use finding::{Finding, FindingKind};
use subject::Subject;

impl<S> Harness<'_, S> {
    /// Lists what makes the window hard to read or to use, in the order of declaration. [`FindingKind`] says what is
    /// looked for. What is scrolled out of view is judged too, if it is built.
    ///
    /// It is not an action: the state, the focus, the scroll offsets, the counters and the picture stay as they are.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::{FindingKind, Harness}};
    /// let mut app = Harness::new(Color::hex(0xaaaaaa), |color, ui| _ = label("Saved").color(*color).show(ui));
    /// let findings = app.audit();
    /// assert_eq!((findings[0].kind, findings[0].name.as_str()), (FindingKind::Contrast, "Saved"));
    ///
    /// *app.state_mut() = Color::hex(0x555555);
    /// assert_eq!(app.audit(), []);
    /// ```
    ///
    /// # Panics
    /// If the back end cannot draw.
    #[track_caller]
    #[must_use = "it fails no test by itself: compare it with `[]`"]
    pub fn audit(&mut self) -> Vec<Finding> {
        let session = &*self.caught_up();
        let (tree, frame) = (&session.driver().tree, &session.driver().pipeline.placement);
        let subject = Subject::new(tree, frame);
        let mut faults = contrast::check(&subject, frame, || session.new_compositor());
        faults.extend(clipping::check(&subject));
        faults.extend(glyphs::check(&subject));
        faults.extend(spills::check(&subject));
        faults.extend(targets::check(&subject));
        faults.extend(nameless(tree).map(|widget| {
            Fault::new(FindingKind::Unnamed, widget.node, "has no name. Give it a `.name(..)`".into())
        }));
        faults.extend(reach::check(&subject));

        let places: FxHashMap<_, usize> = subject.boxes.iter().copied().zip(0..).collect();
        faults.sort_by_key(|fault| places.get(&fault.node).copied());
        faults.into_iter().map(|fault| fault.into_finding(&subject)).collect()
    }
}
