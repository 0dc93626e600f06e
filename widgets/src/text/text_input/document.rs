//! What a program holds to drive an input or a code editor.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};

use tilepane_core::geometry::Rect;
use tilepane_core::text::Caret;

use super::editor::{Edit, Editor, Wanted};
use super::indent::Indent;
use super::search::Search;
use super::segments::{column_of, offset_of_column};

/// A bar that a [`code_editor`](crate::code_editor) shows under its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditorBar {
    /// Finds text.
    Find,
    /// Finds and replaces it. A read-only editor only finds.
    Replace,
    /// Goes to a line.
    GoToLine,
}

/// A text with its selection, its undo history and its place in view.
///
/// A [`code_editor`](crate::code_editor) edits one at the same cost however long it is. For a text that is a
/// `String`, a [`TextState`](crate::TextState) gives the same methods.
///
/// Offsets are bytes, and any will do: one past the end is the end, and one inside a character moves to its edge.
/// Lines and columns count from 0.
///
/// ```
/// # use tilepane_widgets::Document;
/// let mut document = Document::from("one\ntwo\n");
/// document.select(4..7);
/// document.replace_selection("2");
/// assert_eq!((document.to_string(), document.caret_line()), ("one\n2\n".into(), 1));
/// document.undo();
/// assert_eq!(document.selected_text(), "two");
/// ```
#[derive(Default)]
pub struct Document {
    pub(crate) editor: Editor,
    pub(crate) search: Search,
    pub(crate) marks_matches: bool,
    pub(crate) bar: Option<EditorBar>,
    /// Whether the bar has yet to take the focus.
    pub(crate) is_bar_new: bool,
    pub(crate) indent: Option<Indent>,
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        let mut document = Self::default();
        document.editor.show_as_code(false);
        document.editor.catch_up(text);
        document
    }
}

impl From<String> for Document {
    fn from(text: String) -> Self {
        Self::from(&*text)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.editor.text().chunks(0..self.len()).try_for_each(|chunk| formatter.write_str(chunk))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Document");
        fields.field("len", &self.len()).field("selection", &self.selection()).finish_non_exhaustive()
    }
}

fn ends(range: impl RangeBounds<usize>) -> (usize, usize) {
    let edge = |bound: Bound<&usize>, is_end: bool| match bound {
        Bound::Included(at) => at.saturating_add(is_end.into()),
        Bound::Excluded(at) => at.saturating_add((!is_end).into()),
        Bound::Unbounded => usize::MAX * usize::from(is_end),
    };
    (edge(range.start_bound(), false), edge(range.end_bound(), true))
}

/// Reading.
impl Document {
    /// The whole characters that a range touches.
    fn bytes(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let ((start, end), text) = (ends(range), self.editor.text());
        let end_byte = text.ceil(start.max(end));
        if start == end { end_byte..end_byte } else { text.floor(start.min(end))..end_byte }
    }

    /// The length of the text in bytes.
    pub fn len(&self) -> usize {
        self.editor.text().len()
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A number that grows with each change to the text. Keep it when you save, to know of later changes.
    pub fn version(&self) -> u64 {
        self.editor.version()
    }

    /// Some of the text. `to_string()` gives all of it.
    pub fn text(&self, range: impl RangeBounds<usize>) -> String {
        self.editor.text().get(self.bytes(range)).into_owned()
    }

    /// The number of lines. A text that ends in a line break has an empty one after that.
    pub fn line_count(&self) -> usize {
        self.editor.text().line_count()
    }

    /// The bytes of a line, without its break. Past the last line, they are the last one's.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let text = self.editor.text();
        text.line_at(text.line_start(line))
    }

    /// The line that an offset is in.
    pub fn line_of(&self, offset: usize) -> usize {
        let text = self.editor.text();
        text.line_of(text.floor(offset))
    }

    /// The selected bytes. With nothing selected, it is the empty range at the caret.
    pub fn selection(&self) -> Range<usize> {
        self.editor.selection()
    }

    /// The text that is selected.
    pub fn selected_text(&self) -> String {
        self.text(self.selection())
    }

    /// The offset of the caret, which is at one end of the selection.
    pub fn caret(&self) -> usize {
        self.editor.caret.offset
    }

    /// The line that the caret is in. Wrapping starts no new one.
    pub fn caret_line(&self) -> usize {
        self.line_of(self.caret())
    }

    /// How many characters, as the caret steps over them, lie before it in its line.
    pub fn caret_column(&self) -> usize {
        column_of(&self.editor.text(), self.caret())
    }

    /// Where the caret is, from the corner of the input, as [`Popup::beside`](crate::Popup::beside) takes it. It is
    /// `None` before the first layout, and while the caret is out of view. If it changes, the view runs again.
    pub fn caret_rect(&self) -> Option<Rect> {
        self.editor.is_place_read.set(true);
        self.editor.caret_rect
    }

    /// Whether there is a step to [`undo`](Self::undo).
    pub fn can_undo(&self) -> bool {
        self.editor.history.can_undo()
    }

    /// Whether there is a step to [`redo`](Self::redo).
    pub fn can_redo(&self) -> bool {
        !self.editor.history.undone.is_empty()
    }

    /// The first line in view. If it changes, the view runs again.
    pub fn top_line(&self) -> usize {
        self.editor.is_place_read.set(true);
        self.line_of(self.editor.landmark)
    }
}

/// Selecting and editing. All of it also works in an input that is read-only or lacks the focus.
impl Document {
    fn show_caret(&mut self) {
        self.editor.wanted.get_or_insert(Wanted::Caret);
    }

    /// Selects some bytes, with the caret at the range's end, and scrolls the input to it. An empty range just
    /// places the caret, and one that ends before it starts is selected backwards.
    pub fn select(&mut self, range: impl RangeBounds<usize>) {
        let ((start, end), before) = (ends(range), (self.editor.anchor, self.caret()));
        if (start, end) != before || !self.editor.is_placed {
            let upstream = start < end;
            self.editor.select(start, Caret { offset: end, upstream });
            self.show_caret();
        }
    }

    /// Replaces some bytes, as one step of undo. The selection keeps its place in the text that stays, and a caret
    /// inside the bytes or at their end goes after the new text.
    pub fn replace(&mut self, range: impl RangeBounds<usize>, new: &str) {
        let bytes = self.bytes(range);
        if (bytes.start..=bytes.end).contains(&self.caret()) && !self.editor.is_read_only {
            self.show_caret();
        }
        self.editor.replace_each([(bytes, new)].into_iter());
    }

    /// Replaces the selection, or inserts at the caret, as one step of undo. The caret goes after the new text.
    pub fn replace_selection(&mut self, new: &str) {
        self.editor.replace_selection(new, Edit::Other);
        self.show_caret();
    }

    /// Takes back the last step, the user's or the program's.
    pub fn undo(&mut self) {
        self.editor.undo();
        self.show_caret();
    }

    /// Makes the last step that was undone again.
    pub fn redo(&mut self) {
        self.editor.redo();
        self.show_caret();
    }

    /// Indents the selected lines, or the caret's.
    pub fn indent(&mut self) {
        self.editor.indent(self.indent);
    }

    /// Takes one level of indentation from the selected lines, or from the caret's.
    pub fn outdent(&mut self) {
        self.editor.outdent(self.indent);
    }

    /// Puts the caret at the start of a line, and shows it: in the middle of the view if it was out of view.
    pub fn go_to_line(&mut self, line: usize) {
        self.go_to(line, 0);
    }

    /// Like [`go_to_line`](Self::go_to_line), for a column of the line.
    pub fn go_to(&mut self, line: usize, column: usize) {
        let offset = offset_of_column(&self.editor.text(), self.line_range(line), column);
        self.visit(offset..offset);
    }

    /// Scrolls a line to the top, and leaves the selection as it is.
    pub fn scroll_to_line(&mut self, line: usize) {
        (self.editor.landmark, self.editor.wanted) = (self.line_range(line).start, Some(Wanted::Landmark));
    }

    pub(crate) fn visit(&mut self, bytes: Range<usize>) {
        self.select(bytes);
        self.editor.wanted = Some(Wanted::Destination);
    }
}

/// Finding and replacing.
///
/// ```
/// # use tilepane_widgets::{Document, Search};
/// let mut document = Document::from("let id = idle(ID);");
/// document.set_search(Search::new("id").whole_word(true));
/// assert!(document.find_next() && document.selection() == (4..6));
/// assert_eq!(document.replace_all("key"), 2);
/// assert_eq!(document.to_string(), "let key = idle(key);");
/// ```
impl Document {
    /// What is looked for, whether the program or the user set it.
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// Sets what to look for. A code editor marks the matches, until its find bar closes or the search is empty.
    pub fn set_search(&mut self, search: impl Into<Search>) {
        (self.search, self.marks_matches) = (search.into(), true);
    }

    /// The bytes of every match. It reads the whole text.
    pub fn matches(&self) -> Vec<Range<usize>> {
        self.search.all(&self.editor.text()).collect()
    }

    /// Selects and shows the first match after the selection, going on from the start. Says whether there is one.
    pub fn find_next(&mut self) -> bool {
        let found = self.search.next(&self.editor.text(), self.selection().end);
        found.map(|found| self.visit(found)).is_some()
    }

    /// Like [`find_next`](Self::find_next), backwards.
    pub fn find_previous(&mut self) -> bool {
        let found = self.search.previous(&self.editor.text(), self.selection().start);
        found.map(|found| self.visit(found)).is_some()
    }

    /// Replaces the selection if it is a match, and says whether it was. Either way it then finds the next.
    pub fn replace_match(&mut self, new: &str) -> bool {
        let is_match = self.search.is_match(&self.editor.text(), self.selection());
        if is_match {
            self.replace_selection(new);
        }
        self.find_next();
        is_match
    }

    /// Replaces every match, as one step of undo, and says how many there were.
    pub fn replace_all(&mut self, new: &str) -> usize {
        let matches = self.matches();
        self.editor.replace_each(matches.iter().map(|found| (found.clone(), new)));
        matches.len()
    }

    /// The bar that a code editor shows, if any.
    pub fn bar(&self) -> Option<EditorBar> {
        self.bar
    }

    /// Shows a bar in the code editor and gives it the focus, as its key does. A selection within one line becomes
    /// what is looked for.
    pub fn open_bar(&mut self, bar: EditorBar) {
        const LONGEST: usize = 256;
        let (selection, finds) = (self.selection(), bar != EditorBar::GoToLine);
        let is_new =
            (1..=LONGEST).contains(&selection.len()) && !self.search.is_match(&self.editor.text(), selection);
        if finds && is_new && !self.selected_text().contains('\n') {
            self.search.text = self.selected_text();
        }
        (self.bar, self.is_bar_new, self.marks_matches) = (Some(bar), true, finds);
    }

    /// Hides the bar, and the marks on the matches.
    pub fn close_bar(&mut self) {
        (self.bar, self.marks_matches) = (None, false);
    }
}
