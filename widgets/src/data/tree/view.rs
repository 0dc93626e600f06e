//! The tree as a widget.

use std::fmt::Display;
use std::hash::Hash;

use tilepane_core::geometry::Axis;
use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Response, Shown, Styled, TextBuffer, Ui};

use super::super::cursor::Cursor;
use super::super::items::Model;
use super::super::look;
use super::super::scroll_state::{RowLink, ScrollState};
use super::super::table::{Body, Head};
use super::super::viewport::RowOptions;
use super::dragging::{Indent, Mover, Veto};
use super::line::{Line, TreeNode};
use super::model::{Chosen, Lines};
use super::moves::TreeMove;
use super::rows::{Rest, RowStyle, TreeRows};
use super::state::{News, TreeState};
use crate::structure::drag::parts::announce;
use crate::{Localized, Themed, Word};

/// What indenting leaves of the deepest row, unless that is most of the tree's width.
const ROW_ROOM: f32 = 200.0;

/// Ties a scroll state to the lines, once those are listed. Only a tree that has one needs `'static` ids.
type LinkLines<Id> = for<'l> fn(&mut ScrollState<Id>, &'l [Line<Id>]) -> RowLink<'l, Lines<'l, Id>>;

/// Nodes in nodes, of which only those in view are built. Made by [`tree`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct TreeView<'a, Id, F> {
    pub(super) element: Element,
    pub(super) state: &'a mut TreeState<Id>,
    children: F,
    empty_note: Option<TextBuffer>,
    loading_note: Option<TextBuffer>,
    tracks_rows: bool,
    pub(super) is_multiple: bool,
    row_style: Option<RowStyle<'a, Id>>,
    /// Present if nodes can be moved.
    allows: Option<Veto<'a, Id>>,
    scroll: Option<(ScrollState<Id>, LinkLines<Id>)>,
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
        loading_note: None,
        tracks_rows: false,
        is_multiple: false,
        row_style: None,
        allows: None,
        scroll: None,
    }
}

impl<'a, Id, F> TreeView<'a, Id, F>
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
        Self { loading_note: Some(TextBuffer::new(note)), ..self }
    }

    /// Runs the view when the pointer enters or leaves a row, so that [`show_rows`](Self::show_rows) can read
    /// [`is_hovered`](Response::is_hovered).
    pub fn tracks_row_hover(self) -> Self {
        Self { tracks_rows: true, ..self }
    }

    /// Lets the program read, set and save where it is scrolled to. Indices count the rows, and keys are the nodes'
    /// ids. Going to a node waits until it has a row, as it has after [`TreeState::reveal`].
    pub fn scroll_state(self, state: &mut ScrollState<Id>) -> Self
    where
        Id: 'static,
    {
        let link: LinkLines<Id> = |state, _| {
            RowLink::with_keys(
                state,
                |lines: &Lines<Id>, index| lines.0[index].node().id.clone(),
                |_, _| None,
            )
        };
        Self { scroll: Some((state.alias(), link)), ..self }
    }

    /// Lets the user select several nodes, as in a list. [`TreeState::selection`] has them.
    pub fn multiple(self) -> Self {
        Self { is_multiple: true, ..self }
    }

    /// Styles the row of each node that is built. The selection shows over the background that it gives.
    pub fn row_style(self, style: impl FnMut(Element, &Id) -> Element + 'a) -> Self {
        Self { row_style: Some(Box::new(style)), ..self }
    }

    /// Lets the user move nodes, by dragging or with Alt and the arrows. [`TreeState::take_move`] gives each move.
    pub fn movable(self) -> Self {
        self.movable_if(|_| true)
    }

    /// Like [`movable`](Self::movable), for only the moves that it `allows`. It is asked at each place that a drag
    /// passes, and that place is marked only if it says yes.
    pub fn movable_if(self, allows: impl FnMut(&TreeMove<Id>) -> bool + 'a) -> Self {
        Self { allows: Some(Box::new(allows)), ..self }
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
    pub fn show_rows<R: Shown>(mut self, ui: &mut Ui, mut rest: impl FnMut(&mut Ui, &Id) -> R) -> Response {
        let (theme, element) = (ui.theme(), std::mem::take(&mut self.element));
        let element = element.stacked().defaults(|e| {
            let e = look::framed(look::scroller(e, ui, &[Axis::Y]), &theme).role(Role::Tree);
            e.padding(theme.space.tiny).multiselectable(self.is_multiple)
        });
        element.show(ui, |ui| _ = self.show_inside(ui, None, &mut |ui, _, id| _ = rest(ui, id)))
    }

    /// Declares the rows in the enclosing scroller, under a `table`'s header if there is one. Returns their number.
    pub(super) fn show_inside(self, ui: &mut Ui, table: Option<(&Body, Head)>, rest: &mut Rest<Id>) -> usize {
        let Self { state, mut children, empty_note, loading_note, .. } = self;
        let loading_note = loading_note.unwrap_or_else(|| ui.say(Word::LoadingRows));
        let (theme, current) = (ui.theme(), ui.state::<Cursor>().index());
        let News { scroll_to, folded_into } = state.update(&mut |parent| children(ui, parent), current);
        // Scrolling to a revealed node would cancel a request that has waited for it, and lose its alignment.
        let is_awaited = |line: &usize| {
            self.scroll.as_ref().is_some_and(|(scroll, _)| scroll.is_bound_for(&state.lines[*line].node().id))
        };
        let scroll_to = scroll_to.filter(|line| !is_awaited(line));
        let awaits_roots = state.lines.is_empty() && state.is_loading();
        let empty_note = if awaits_roots { Some(TextBuffer::new(&loading_note)) } else { empty_note };
        let options = RowOptions { scroll_to, empty_note, ..RowOptions::default() };

        let (start, width) =
            table.as_ref().map_or_else(|| (0.0, ui.size().x), |(body, _)| body.first_column());
        // The indent narrows rather than push deep names out of sight.
        let room = (width - ROW_ROOM).max(width / if table.is_some() { 2.0 } else { 4.0 });
        let step = theme.space.large.min(room / state.deepest_level.max(1) as f32);
        let (lines, lead) = (&state.lines[..], state.selected.lead.clone());
        let mut chosen =
            Chosen { selected: &mut state.selected, lead: lead.as_ref(), is_multiple: self.is_multiple };
        let scroll = self.scroll.map(|(mut scroll, link)| link(&mut scroll, lines));
        let mut model = Model { items: Lines(lines), selection: Some(&mut chosen), scroll };
        folded_into.inspect(|&index| ui.state::<Cursor>().move_to(&model, index));
        let mut rows = TreeRows {
            lines,
            theme: &theme,
            indent: Indent { start: start + theme.space.tiny, step },
            loading_note: &loading_note,
            tracks_hover: self.tracks_rows,
            row_style: self.row_style.map(|style| style as RowStyle<Id>),
            rest,
            search: ui.state(),
            mover: self.allows.map(|allows| Mover::new(ui, lines, &mut state.drag, allows, &theme)),
            opened: Vec::new(),
        };
        match table {
            Some((body, head)) => body.show(ui, head, &mut model, &options, &mut rows),
            None => rows.show_plain(ui, &mut model, &options),
        }
        drop(model);
        let (opened, made) = rows.finish(ui);
        opened.into_iter().for_each(|(id, open)| state.set_open(id, open));

        let mut news = ui.state::<Announcement>();
        if let Some(made) = made {
            news.0 = ui.say(state.describe(&made)).to_string();
            if !made.nodes.iter().all(|id| state.is_selected(id)) {
                state.select_many(made.nodes.iter().cloned());
                ui.mark_changed();
            }
            state.made = Some(made);
        }
        announce(ui, &news.0);
        state.lines.len()
    }
}

/// What a screen reader was last told of a move.
#[derive(Default)]
struct Announcement(String);
