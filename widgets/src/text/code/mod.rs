//! The code editor: a text area with a gutter, colours and a find bar.

mod bar;
mod census;
mod line;
mod look;

use std::fmt::Display;

use tilepane_core::geometry::Axis;
use tilepane_core::input::Key;
use tilepane_core::style::{Direction, Role};
use tilepane_core::{
    BadNumber, Element, Interactive, Painted, Response, Scalar, Shown, Styled, TextBuffer, Typeset, Ui,
};

use super::highlight::{AnyHighlighter, Highlighter};
use super::text_input::{Input, Rules, area, focused_frame, frame, takes_text, takes_typing};
use crate::{Document, Indent, Localized, Paste, TextState, Theme, Themed, Word};
use bar::Bar;
pub use line::CodeLine;
use look::{END_PADDING, Lines, Look, PADDING};

/// Shows or edits source code. Made by [`code_editor`] or [`code_view`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct CodeEditor<'a> {
    element: Element,
    source: Source<'a>,
    state: Option<&'a mut TextState>,
    options: Options<'a>,
    bad: BadNumber,
}
crate::styled!(CodeEditor<'_>);

type OnPaste<'a> = Box<dyn FnMut(&mut Paste) + 'a>;

struct Options<'a> {
    rules: Rules,
    hint: Option<TextBuffer>,
    look: Look<'a>,
    on_paste: OnPaste<'a>,
}

enum Source<'a> {
    String(&'a mut String),
    Fixed(&'a str),
    Document(&'a mut Document),
}

/// What a [`code_editor`] can edit: a `String` or a [`Document`].
pub trait CodeText {
    /// Makes the editor for it.
    fn editor(&mut self) -> CodeEditor<'_>;
}

impl CodeText for String {
    fn editor(&mut self) -> CodeEditor<'_> {
        CodeEditor::new(Source::String(self))
    }
}

impl CodeText for Document {
    fn editor(&mut self) -> CodeEditor<'_> {
        CodeEditor::new(Source::Document(self))
    }
}

/// An editor for code, with line numbers, indenting, find and replace. Lines do not wrap unless `text_wrap(true)`.
///
/// A `String` is compared with the editor's own copy in each run, which takes about 0.03 ms for a megabyte. A
/// [`Document`] is not, and also keeps its selection and undo history while it is not shown.
///
/// ```
/// # use tilepane_core::{Interactive, Styled, Ui};
/// # use tilepane_widgets::code_editor;
/// fn source(code: &mut String, is_saved: &mut bool, ui: &mut Ui) {
///     *is_saved &= !code_editor(code).name("main.rs").grow(1).show(ui).changed();
/// }
/// ```
pub fn code_editor(text: &mut impl CodeText) -> CodeEditor<'_> {
    text.editor()
}

/// A read-only [`code_editor`], for text that the program only lends.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{Themed, code_view};
/// fn diff(patch: &str, ui: &mut Ui) {
///     let added = ui.theme().soft(ui.theme().success);
///     let view = code_view(patch).style_lines(|line| {
///         if line.text().starts_with('+') {
///             line.background(added);
///         }
///     });
///     view.show(ui);
/// }
/// ```
pub fn code_view(text: &str) -> CodeEditor<'_> {
    CodeEditor::new(Source::Fixed(text))
}

/// What an editor keeps between runs, apart from its document.
#[derive(Default)]
struct Carried {
    bar: Bar,
    lines: look::Kept,
    is_focused: bool,
    /// Whether Escape was the last key, after which Tab leaves.
    frees_tab: bool,
}

impl<'a> CodeEditor<'a> {
    fn new(source: Source<'a>) -> Self {
        let options = Options {
            rules: Rules::for_code(),
            hint: None,
            look: Look::default(),
            on_paste: Box::new(|_| ()),
        };
        Self { element: Element::new(), source, state: None, options, bad: BadNumber::default() }
    }

    /// Colours the text, as with `Syntax::named("rust")`.
    pub fn highlighter(mut self, highlighter: impl Highlighter) -> Self {
        self.options.look.highlighter = Some(AnyHighlighter::new(highlighter));
        self
    }

    /// Asks `style` for the background and the spans of each line in or near the view, in every run. They are laid
    /// over the highlighter's colours.
    pub fn style_lines(mut self, style: impl FnMut(&mut CodeLine) + 'a) -> Self {
        self.options.look.style_line = Some(Box::new(style));
        self
    }

    /// Adds a column of this width to the gutter, after the numbers. `content` fills a row of it for the line with
    /// the index that it is given, and only runs for those in or near the view.
    ///
    /// ```
    /// # use std::collections::BTreeSet;
    /// # use tilepane_core::{Element, Interactive, Painted, Styled, Ui};
    /// # use tilepane_widgets::{Themed, code_editor};
    /// fn debugger(code: &mut String, breakpoints: &mut BTreeSet<usize>, ui: &mut Ui) {
    ///     let red = ui.theme().danger;
    ///     let editor = code_editor(code).gutter(12, |ui, line| {
    ///         let dot = Element::new().size(10, 10).radius(5).name("Breakpoint").clickable();
    ///         let dot = dot.when(breakpoints.contains(&line), |dot| dot.background(red));
    ///         if dot.show(ui, |_| ()).clicked() && !breakpoints.remove(&line) {
    ///             breakpoints.insert(line);
    ///         }
    ///     });
    ///     editor.show(ui);
    /// }
    /// ```
    pub fn gutter<R: Shown>(
        mut self,
        width: impl Scalar,
        mut content: impl FnMut(&mut Ui, usize) -> R + 'a,
    ) -> Self {
        let width = self.bad.check("gutter", width, BadNumber::UNSIGNED).unwrap_or(0.0);
        self.options.look.gutter = Some((width, Box::new(move |ui, line| _ = content(ui, line))));
        self
    }

    /// Sets whether the gutter numbers the lines, as it does by default.
    pub fn line_numbers(mut self, line_numbers: bool) -> Self {
        self.options.look.hides_numbers = !line_numbers;
        self
    }

    /// Sets what Tab indents with. By default that is what the text is indented with, or else four spaces.
    pub fn indent(mut self, indent: Indent) -> Self {
        self.options.rules.indent = Some(indent);
        self
    }

    /// Lets the user select, copy and find, but change nothing.
    pub fn read_only(mut self, read_only: bool) -> Self {
        self.options.rules.is_read_only = read_only;
        self
    }

    /// Shows faint text while the editor is empty. It is also the editor's name, unless it has one.
    pub fn hint(mut self, hint: impl Display) -> Self {
        self.options.hint = Some(TextBuffer::new(hint));
        self
    }

    /// Keeps a string's selection, undo history and search in `state`, where the program can read and change them.
    /// A [`Document`] has its own.
    pub fn state(self, state: &'a mut TextState) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Shows `handler` each paste before it is made, like [`TextInput::on_paste`](crate::TextInput::on_paste).
    pub fn on_paste(mut self, handler: impl FnMut(&mut Paste) + 'a) -> Self {
        self.options.on_paste = Box::new(handler);
        self
    }

    /// Declares the editor. Its response is that of the text, and says whether the user
    /// [`changed`](Response::changed) that, and [`submitted`](Response::submitted) it with Control or Command and Enter.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, source, state, mut options, bad } = self;
        bad.report(ui);
        options.rules.is_read_only |= matches!(source, Source::Fixed(_));
        let (theme, tallest) = (ui.theme(), ui.window_size().y);
        element.scoped(ui, |ui, element| {
            let (mut carried, mut own) = (ui.state::<Carried>(), ui.state::<TextState>());
            let outer = element.labels_control().defaults(|e| {
                let e = frame(e, &theme).padding(0).clip().direction(Direction::Column).right_to_left(false);
                let e = e.min_width(32).min_height(72).max_height(tallest).shrink(1000);
                let e = e.monospace().font_size(theme.font.caption).line_height(1.5).text_wrap(false);
                e.when(carried.is_focused, |e| focused_frame(e, &theme).hover(|s| focused_frame(s, &theme)))
            });
            let is_driven = state.is_some() || matches!(source, Source::Document(_));
            let mirror = &mut state.unwrap_or(&mut own).0;
            let (document, string, lent) = match source {
                Source::Document(document) => (document, None, None),
                Source::String(string) => (mirror, Some(string), None),
                Source::Fixed(text) => (mirror, None, Some(text)),
            };
            document.indent = options.rules.indent;
            document.editor.show_as_code(options.rules.is_read_only);
            string.as_deref().map(String::as_str).or(lent).inspect(|text| document.editor.catch_up(text));
            let (outer, text) =
                outer.show_with(ui, |ui| inside(ui, document, &mut carried, options, is_driven, &theme));
            if let Some(string) = string {
                document.editor.write_to(string);
            }
            outer.through(text)
        })
    }
}

/// Returns the responses of the enclosing box and of the text.
fn inside(
    ui: &mut Ui,
    document: &mut Document,
    carried: &mut Carried,
    Options { mut rules, hint, look, mut on_paste }: Options,
    is_driven: bool,
    theme: &Theme,
) -> (Response, Response) {
    let (widths, version) = (look.widths(document.line_count(), ui.text_style().size), document.version());
    let element =
        takes_typing(Element::new()).role(Role::TextArea).name(hint.as_ref().unwrap_or(&ui.say(Word::Code)));
    let element = element.when(!rules.is_read_only, takes_text).scrolling(&Axis::BOTH).yielding();
    let element = element
        .grow(1)
        .min_height(0)
        .padding_y(6)
        .padding_start(widths[1] + PADDING)
        .padding_end(END_PADDING);
    let text = element.keyboard_focused(|s| s.outline(0, 0, theme.accent)).show(ui, |ui| {
        let was_freed = carried.frees_tab;
        ui.take_key(|press| {
            let is_modifier = press.key == Key::Other;
            carried.frees_tab =
                (press.is(Key::Escape) && document.bar().is_none()) || (was_freed && is_modifier);
            None::<()>
        });
        carried.frees_tab &= !ui.response().dragged();
        rules.takes_tab = !was_freed;
        let Document { editor, search, marks_matches, .. } = document;
        let (search, paper) =
            (marks_matches.then_some(&*search), if ui.is_disabled() { theme.sunken } else { theme.field });
        let mut lines = Lines {
            look,
            kept: &mut carried.lines,
            widths,
            search,
            theme,
            paper,
            is_scrolled_sideways: false,
            wraps: false,
        };
        let mut input = Input { editor, rules, hint: hint.as_deref(), on_paste: &mut on_paste, is_driven };
        area::show(ui, &mut input, &mut lines, theme);
    });
    let shown = (document.version(), document.selection());
    carried.bar.show(ui, document, &text, rules.is_read_only, theme);
    // The bar comes after the text that it acts on.
    if (document.version(), document.selection()) != shown {
        ui.rerun();
    }
    if document.version() != version {
        ui.mark_changed();
    }
    if text.submitted() {
        ui.mark_submitted();
    }
    carried.is_focused = ui.looks_focused(&text);
    (ui.response(), text)
}
