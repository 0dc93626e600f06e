//! A virtual tree.

mod keys;
mod model;
mod state;

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::{BehaviorFlags, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui};

use super::cursor::Cursor;
use super::items::Model;
use super::viewport::RowOptions;
use super::{cursor, look};
use crate::overlays::type_ahead::TypeAhead;
use crate::{Icon, Theme, Themed, icon};
use keys::Step;
use model::{Chosen, Lines};
use state::{Line, LineKind, News};
pub use state::{TreeNode, TreeState};

const CHEVRON_SIZE: f32 = 20.0;
/// What indenting leaves of the deepest row, unless that is most of the tree's width.
const ROW_ROOM: f32 = 200.0;

/// Nodes in nodes, of which only those in view are built. Made by [`tree`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct TreeView<'a, Id, F> {
    element: Element,
    state: &'a mut TreeState<Id>,
    children: F,
    empty_note: Option<TextBuffer>,
    loading_note: TextBuffer,
    tracks_rows: bool,
}

crate::styled!(TreeView<'_, Id, F>, Id, F);

/// A tree that calls `children` for its roots, with `None`, and for the children of a node when that is first opened.
///
/// If they are not ready, return `None`. A loading row is shown, and `children` is called again in each run until it
/// has them, so it can start and collect a [`Task`](crate::Task).
///
/// ```
/// # use tilepane_core::{Interactive, Styled, Ui};
/// # use tilepane_widgets::{TreeNode, TreeState, tree};
/// fn view(state: &mut TreeState<u64>, ui: &mut Ui) {
///     let digits = tree(state, |_, parent| {
///         let tens = parent.map_or(0, |number| number.saturating_mul(10));
///         Some((1..=9).map(|digit| tens.saturating_add(digit)).map(|n| TreeNode::branch(n, n)).collect())
///     });
///     digits.name("Numbers").grow(1).show(ui);
/// }
/// ```
pub fn tree<Id, F>(state: &mut TreeState<Id>, children: F) -> TreeView<'_, Id, F>
where
    Id: Clone + Eq + Hash,
    F: FnMut(&mut Ui, Option<&Id>) -> Option<Vec<TreeNode<Id>>>,
{
    TreeView {
        element: Element::new(),
        state,
        children,
        empty_note: None,
        loading_note: TextBuffer::new("Loading…"),
        tracks_rows: false,
    }
}

impl<Id, F> TreeView<'_, Id, F>
where
    Id: Clone + Eq + Hash,
    F: FnMut(&mut Ui, Option<&Id>) -> Option<Vec<TreeNode<Id>>>,
{
    /// Shows a note if there are no roots.
    pub fn empty(self, note: impl Display) -> Self {
        Self { empty_note: Some(TextBuffer::new(note)), ..self }
    }

    /// Sets what stands in for children that are on their way. The default is "Loading…".
    pub fn loading(self, note: impl Display) -> Self {
        Self { loading_note: TextBuffer::new(note), ..self }
    }

    /// Runs the view when the pointer enters or leaves a row, so that [`show_rows`](Self::show_rows) can read
    /// [`is_hovered`](Response::is_hovered).
    pub fn tracks_row_hover(self) -> Self {
        Self { tracks_rows: true, ..self }
    }

    /// Declares the tree. Its response is [`changed`](Response::changed) with the selection, and
    /// [`submitted`](Response::submitted) after Enter or a double click.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        self.show_rows(ui, |_, _| ())
    }

    /// Like [`show`](Self::show), and `rest` adds widgets after the name of each node that is built. In it,
    /// `ui.response()` is the row's.
    #[track_caller]
    pub fn show_rows<R: Shown>(self, ui: &mut Ui, mut rest: impl FnMut(&mut Ui, &Id) -> R) -> Response {
        let (Self { element, state, mut children, empty_note, loading_note, tracks_rows }, theme) =
            (self, ui.theme());
        let element = element.stacked().defaults(|e| {
            look::framed(look::scroller(e, ui, &[Axis::Y]), &theme).role(Role::Tree).padding(theme.space.tiny)
        });
        element.show(ui, |ui| {
            let current = ui.state::<Cursor>().index();
            let News { scroll_to, folded_into } = state.update(&mut |parent| children(ui, parent), current);
            let awaits_roots = state.lines.is_empty() && state.is_loading();
            let empty_note = if awaits_roots { Some(TextBuffer::new(&loading_note)) } else { empty_note };
            let options = RowOptions { scroll_to, sticks_to_end: false, empty_note };

            let indent = indent(ui.size().x, state.deepest_level, &theme);
            let selected = state.selected.clone();
            let (lines, mut chosen) = (&state.lines[..], Chosen(&mut state.selected, selected.as_ref()));
            let mut model = Model { items: Lines(lines), selection: Some(&mut chosen) };
            folded_into.inspect(|&index| ui.state::<Cursor>().move_to(&model, index));
            let (mut search, mut opened) = (ui.state::<TypeAhead>(), Vec::new());
            cursor::show_rows(ui, &mut model, &options, |ui, _, cursor, row, element| {
                let (line, node) = (&lines[row.index], lines[row.index].node());
                let name = if line.kind == LineKind::Loading { &*loading_note } else { &*node.name };
                row_box(element, line, indent, &theme)
                    .when(tracks_rows, Element::tracks_hover)
                    .name(name)
                    .show(ui, |ui| {
                        let step = ui
                            .response()
                            .is_focused()
                            .then(|| keys::take(ui, &mut search, lines, row.index))
                            .flatten();
                        cursor.respond(ui, row, 0);
                        let response = ui.response();
                        // A screen reader opens and closes with a click that has no pointer.
                        let mut toggles =
                            response.submitted() || (response.clicked() && response.pointer().is_none());
                        toggles |= show_label(ui, line, name, &theme);
                        match step {
                            Some(Step::Go(index)) => cursor.go(index),
                            Some(Step::Toggle) => toggles = true,
                            Some(Step::OpenSiblings) => {
                                let branches = line.siblings.iter().filter(|sibling| sibling.is_branch);
                                opened.extend(branches.map(|sibling| (sibling.id.clone(), true)));
                            }
                            None => {}
                        }
                        if toggles && matches!(line.kind, LineKind::Open | LineKind::Closed) {
                            opened.push((node.id.clone(), line.kind == LineKind::Closed));
                        }
                        if line.kind != LineKind::Loading {
                            rest(ui, &node.id);
                        }
                    })
            });
            opened.into_iter().for_each(|(id, open)| state.set_open(id, open));
        })
    }
}

/// The indent of one level. It narrows rather than push deep names out of sight.
fn indent(width: f32, deepest_level: usize, theme: &Theme) -> f32 {
    let room = (width - ROW_ROOM).max(width / 4.0);
    theme.space.large.min(room / deepest_level.max(1) as f32)
}

fn row_box<Id>(element: Element, line: &Line<Id>, indent: f32, theme: &Theme) -> Element {
    let row = look::item(element, theme)
        .role(Role::TreeItem)
        .behavior(BehaviorFlags::ROW)
        .level(line.level)
        .clickable()
        .focusable()
        .clip();
    let row =
        row.padding_start(theme.space.tiny + (indent * line.level as f32).round()).gap(theme.space.tiny);
    match line.kind {
        LineKind::Loading => row.color(theme.muted_text),
        kind => row
            .position_in_set(line.position)
            .size_of_set(line.siblings.len())
            .when(kind != LineKind::Leaf, |e| e.expanded(kind == LineKind::Open)),
    }
}

/// Declares the chevron, the icon and the name. Returns whether the chevron was clicked.
fn show_label<Id>(ui: &mut Ui, line: &Line<Id>, name: &str, theme: &Theme) -> bool {
    let slot = Element::new().size(CHEVRON_SIZE, CHEVRON_SIZE).shrink(0).center().color(theme.muted_text);
    let slot = slot.when_disabled(|s| s.color(theme.disabled_text));
    let (symbol, action) = match line.kind {
        LineKind::Leaf | LineKind::Loading => (None, None),
        LineKind::Open => (Some(Icon::ChevronDown), Some("Collapse")),
        LineKind::Closed if ui.text_style().right_to_left => (Some(Icon::ChevronLeft), Some("Expand")),
        LineKind::Closed => (Some(Icon::ChevronRight), Some("Expand")),
    };
    let slot = slot.when(action.is_some(), |e| {
        let e = e.role(Role::Button).name(action.unwrap_or_default()).clickable().radius(theme.radius.small);
        e.hover(|s| s.tint(theme.hover_tint)).pressed(|s| s.tint(theme.pressed_tint))
    });
    let chevron =
        slot.show(ui, |ui| _ = symbol.map(|symbol| icon(symbol).font_size(theme.font.body).show(ui)));
    if let Some(symbol) =
        if line.kind == LineKind::Loading { Some(Icon::LoaderCircle) } else { line.node().icon }
    {
        let mark = icon(symbol).color(theme.muted_text).when_disabled(|s| s.color(theme.disabled_text));
        mark.margin_end(theme.space.tiny / 2.0).show(ui);
    }
    Element::new().grow(1).basis(0).show(ui, |ui| ui.set_text(name));
    chevron.clicked()
}
