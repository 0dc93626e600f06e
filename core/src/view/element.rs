use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::panic::Location;
use std::thread::LocalKey;

use super::response::Response;
use super::ui::Ui;
use crate::diagnostics::Site;
use crate::geometry::Axis;
use crate::pool::{Pool, Pooled, Reusable};
use crate::style::{Condition, Declaration, Direction, Property};
use crate::tree::{Anchor, Description, Key, Labelling, Naming, NodeId, NodeKind, result_if_skipped};
use crate::{Color, TextBuffer};

/// What a container's closure may return: `()`, or the [`Response`] of its last widget.
///
/// Nothing else may, so a widget whose `.show(ui)` was forgotten is a compile error.
#[diagnostic::on_unimplemented(
    message = "a container's closure may return only `()` or a `Response`, not `{Self}`",
    note = "a widget needs `.show(ui)`; to pass a value out, use `.show_with`"
)]
pub trait Shown: sealed::Sealed {}
impl Shown for () {}
impl Shown for Response {}

mod sealed {
    pub trait Sealed {}
    impl Sealed for () {}
    impl Sealed for super::Response {}
}

/// A styled box that has yet to be shown. Every widget is made of these.
///
/// A widget of your own holds one, implements [`Styled`](crate::Styled) by returning it, and shows it
/// from a `#[track_caller]` method.
///
/// ```
/// # use tilepane_core::{Color, Element, Painted, Response, Styled, Ui};
/// struct Dot(Element);
///
/// impl Styled for Dot {
///     fn element(&mut self) -> &mut Element {
///         &mut self.0
///     }
/// }
///
/// impl Dot {
///     #[track_caller]
///     fn show(self, ui: &mut Ui) -> Response {
///         self.0.defaults(|e| e.size(8, 8).radius(4).background(Color::GRAY)).show(ui, |_| ())
///     }
/// }
///
/// fn online(ui: &mut Ui) {
///     Dot(Element::new()).background(Color::GREEN).show(ui);
/// }
/// ```
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Element {
    pub(super) spec: Pooled<Spec>,
}

/// All that has been said of an element.
#[derive(Default)]
pub(super) struct Spec {
    pub(super) declarations: Vec<Declaration>,
    pub(super) key: Option<Key>,
    pub(super) name: Option<TextBuffer>,
    pub(super) description: Option<TextBuffer>,
    pub(super) tooltip: Option<TextBuffer>,
    pub(super) is_label: bool,
    pub(super) anchor: Option<Anchor>,
    /// The level of the declarations being made, and the highest so far.
    level: u8,
    pub(super) weakest_level: u8,
    pub(super) rejected: Option<&'static str>,
}

impl Reusable for Spec {
    #[inline]
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        thread_local!(static POOL: RefCell<Pool<Spec>> = const { Pool::new() });
        &POOL
    }

    #[inline]
    fn reset(&mut self) {
        let Self {
            declarations,
            key,
            name,
            description,
            tooltip,
            is_label,
            anchor,
            level,
            weakest_level,
            rejected,
        } = self;
        declarations.clear();
        (*key, *name, *description, *tooltip, *anchor, *rejected) = (None, None, None, None, None, None);
        (*is_label, *level, *weakest_level) = (false, 0, 0);
    }
}

fn has_property(declarations: &[Declaration], test: &impl Fn(&Property) -> bool) -> bool {
    declarations.iter().any(|declaration| match &declaration.property {
        Property::Preset(preset) => has_property(&preset.0, test),
        property => test(property),
    })
}

impl Default for Element {
    fn default() -> Self {
        Self::new()
    }
}

impl Element {
    /// A box with no style, which lays its children out in a column.
    #[inline]
    pub fn new() -> Self {
        Self { spec: Pooled::take() }
    }

    /// Records a declaration, or the name of the `method` that was given a number out of range.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, method: &'static str, condition: Condition, property: Property) {
        // `ManuallyDrop` saves a copy on the stack, which would cost more than all the rest. Nothing leaks, since an
        // invalid property owns no memory.
        let (property, spec) = (ManuallyDrop::new(property), &mut *self.spec);
        if !property.is_valid() {
            spec.rejected = Some(method);
            return;
        }
        // This tells the compiler that the push cannot fail.
        while spec.declarations.len() == spec.declarations.capacity() {
            spec.declarations.reserve(1);
        }
        let property = ManuallyDrop::into_inner(property);
        spec.declarations.push(Declaration { level: spec.level, condition, property });
    }

    /// Adds styles that give way to everything set so far. A widget applies its theme this way, so
    /// that what its user chained wins.
    #[inline]
    pub fn defaults(mut self, style: impl FnOnce(Self) -> Self) -> Self {
        let outer = self.spec.level;
        self.spec.weakest_level = self.spec.weakest_level.saturating_add(1);
        self.spec.level = self.spec.weakest_level;
        let mut element = style(self);
        element.spec.level = outer;
        element
    }

    pub(super) fn has_property(&self, test: impl Fn(&Property) -> bool) -> bool {
        has_property(&self.spec.declarations, &test)
    }

    /// The background that has been set so far, outside any state, for a widget that has to paint over it.
    pub fn declared_background(&self) -> Option<Color> {
        let colors =
            self.spec.declarations.iter().rev().filter_map(|declaration| match declaration.property {
                Property::Background(color) if declaration.condition.is_empty() => {
                    Some((declaration.level, color))
                }
                _ => None,
            });
        colors.min_by_key(|(level, _)| *level).map(|(_, color)| color)
    }

    /// Whether a setter is running inside [`defaults`](Self::defaults).
    pub(super) fn is_setting_defaults(&self) -> bool {
        self.spec.level > 0
    }

    /// Sets how the children are arranged.
    #[inline]
    pub fn direction(mut self, direction: Direction) -> Self {
        self.push("direction", Condition::empty(), Property::Direction(direction));
        self
    }

    /// Clips the content and lets the user scroll it along these axes, like CSS's `overflow: scroll`.
    pub fn scrolling(mut self, axes: &[Axis]) -> Self {
        self.push(
            "scrolling",
            Condition::empty(),
            Property::Scroll(Axis::BOTH.map(|axis| axes.contains(&axis))),
        );
        self
    }

    /// Lays the children out in one run from the start, whatever was said before of wrapping, reversing and
    /// justifying. A scroller that builds only some of its children relies on that.
    pub fn stacked(mut self) -> Self {
        self.push("stacked", Condition::empty(), Property::Stacked);
        self
    }

    /// Frees a scrolling box from two traps of CSS: its content no longer pushes the boxes around it, and
    /// its children no longer shrink along the axes that it scrolls on.
    pub fn yielding(mut self) -> Self {
        self.push("yielding", Condition::empty(), Property::Yields);
        self
    }

    /// Declares the box, with whatever `content` declares inside it.
    ///
    /// What is nested more than 256 deep is left out and reported: `content` does not run, and nothing happens to
    /// the response.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        self.open(ui, Location::caller(), true).fill(ui, |ui| _ = content(ui))
    }

    /// Declares the box with only [text](Ui::set_text) in it. That is quicker than doing so in [`show`](Self::show).
    ///
    /// ```
    /// # use tilepane_core::{Element, Interactive, Styled, Ui, style::Role};
    /// fn cell(text: &str, ui: &mut Ui) {
    ///     Element::new().role(Role::Label).padding(4).show_text(ui, text);
    /// }
    /// ```
    #[track_caller]
    pub fn show_text(self, ui: &mut Ui, text: &str) -> Response {
        let (id, offer) = self.declare_box(ui, Location::caller());
        if ui.tree.keeps_only_text(id, text) {
            return Response::of(ui.tree, id);
        }
        Opened::new(ui, id, offer, true).fill(ui, |ui| ui.set_text(text))
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        let skipped = result_if_skipped();
        let opened = self.open(ui, Location::caller(), skipped.is_some());
        skipped.filter(|_| opened == Opened::No).unwrap_or_else(|| {
            let result = content(ui);
            opened.close(ui);
            result
        })
    }

    /// Declares the box and opens it. All that does not depend on the closure is in here, so that it is compiled once.
    #[inline(never)]
    fn open(self, ui: &mut Ui, site: Site, can_be_skipped: bool) -> Opened {
        let (id, offer) = self.declare_box(ui, site);
        Opened::new(ui, id, offer, can_be_skipped)
    }

    /// Also returns what it has to give, if it labels a control.
    #[inline(always)]
    fn declare_box(mut self, ui: &mut Ui, site: Site) -> (NodeId, Option<Labelling>) {
        if ui.tree.builder.labelling.is_some() {
            self.claim(&mut ui.tree.builder.labelling);
        }
        let offer = self.spec.is_label.then(|| self.labelling());
        let kind = if self.spec.anchor.is_some() { NodeKind::Popup } else { NodeKind::Box };
        (self.declare(ui, kind, site), offer)
    }

    /// Hands the box to `content` in a [scope](Ui::scope) that has the box's `key`, for a widget whose private
    /// state decides its own style.
    #[track_caller]
    pub fn scoped<R>(mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui, Self) -> R) -> R {
        // Report it at the caller's line. The box itself is declared later, at a line inside the widget.
        if let Some(method) = self.spec.rejected.take() {
            ui.report_bad_number(method);
        }
        let id = ui
            .tree
            .declare(Naming { site: Location::caller(), key: self.spec.key.take() }, Description::SCOPE);
        ui.inside(id, |ui| content(ui, self))
    }

    #[inline(always)]
    pub(super) fn declare(self, ui: &mut Ui, kind: NodeKind, site: Site) -> NodeId {
        let spec = &*self.spec;
        if let Some(method) = spec.rejected {
            ui.tree.report_bad_number(site, method);
        }
        let description = Description {
            kind,
            anchor: spec.anchor.as_ref().filter(|_| kind == NodeKind::Popup),
            declarations: &spec.declarations,
            name: spec.name.as_deref(),
            description: spec.description.as_deref(),
            tooltip: spec.tooltip.as_deref(),
        };
        ui.tree.declare(Naming { site, key: spec.key }, description)
    }
}

/// What an element has to undo after its closure.
#[derive(Clone, Copy, PartialEq)]
enum Opened {
    /// It is left out, and its closure is skipped.
    No,
    Box,
    /// A box that labels a control inside it.
    Label,
}

impl Opened {
    #[inline(always)]
    fn new(ui: &mut Ui, id: NodeId, offer: Option<Labelling>, can_be_skipped: bool) -> Self {
        if can_be_skipped && ui.tree.is_left_out(id) {
            return Self::No;
        }
        ui.tree.enter(id);
        let Some(offer) = offer else { return Self::Box };
        ui.tree.builder.labelling = Some(offer);
        Self::Label
    }

    #[inline(always)]
    fn close(self, ui: &mut Ui) {
        ui.tree.leave();
        if self == Self::Label {
            ui.tree.builder.labelling = None;
        }
    }

    #[inline(always)]
    fn fill(self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) -> Response {
        if self == Self::No {
            return Response::default();
        }
        content(ui);
        self.close_with_response(ui)
    }

    #[inline(never)]
    fn close_with_response(self, ui: &mut Ui) -> Response {
        let response = Response::of(ui.tree, ui.current_node());
        self.close(ui);
        response
    }
}
