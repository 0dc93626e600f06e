//! Markdown: `document` keeps a text parsed into blocks, and `view` shows those that have changed.

mod block;
mod code;
mod context;
mod document;
mod inlines;
mod lines;
mod look;
mod parse;
mod pictures;
mod prose;
mod references;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::path::Path;

use tilepane_core::{Element, Interactive, Response, Styled, Ui, memo};

use crate::text::highlight::AnyHighlighter;
use crate::{Highlighter, Themed};
use context::{Context, Highlighters};
use document::Document;
use look::Look;
pub use pictures::MarkdownPicture;
use pictures::{Pictures, Resolver};

const BYTE_ORDER_MARK: char = '\u{feff}';

enum Source<'a> {
    Read(&'a str),
    Edited(&'a mut String),
}

type OnLink<'a> = dyn FnOnce(&str) + 'a;

/// A formatted document. Made by [`markdown`] or [`markdown_mut`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Markdown<'a> {
    element: Element,
    source: Source<'a>,
    keeps_line_breaks: bool,
    resolver: Resolver<'a>,
    highlighters: Option<Box<Highlighters<'a>>>,
    on_link: Option<Box<OnLink<'a>>>,
    on_task: Option<Box<dyn FnOnce(usize, bool) + 'a>>,
}

crate::styled!(Markdown<'_>);

/// CommonMark, with tables, task lists, strikethrough and bare web addresses. All of it can be selected.
///
/// It is safe for text from strangers: HTML is shown as text, a link only [tells you](Markdown::on_link) that it
/// was clicked, and a picture shows its description unless you [allow it](Markdown::pictures_in). Pass the whole
/// text in each run. Only what has changed is parsed and laid out again.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::markdown;
/// fn reply(text: &str, followed: &mut Vec<String>, ui: &mut Ui) {
///     markdown(text).on_link(|address| followed.push(address.into())).show(ui);
/// }
/// ```
pub fn markdown(text: &str) -> Markdown<'_> {
    Markdown {
        element: Element::new(),
        source: Source::Read(text),
        keeps_line_breaks: false,
        resolver: Resolver::Nothing,
        highlighters: None,
        on_link: None,
        on_task: None,
    }
}

/// Like [`markdown`], but a click on a task's box ticks it in `text`. The response says when that
/// [`changed`](Response::changed).
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::markdown_mut;
/// fn checklist(text: &mut String, is_unsaved: &mut bool, ui: &mut Ui) {
///     *is_unsaved |= markdown_mut(text).show(ui).changed();
/// }
/// ```
pub fn markdown_mut(text: &mut String) -> Markdown<'_> {
    Markdown { source: Source::Edited(text), ..markdown("") }
}

#[derive(Default)]
struct Kept {
    document: Document,
    pictures: Pictures,
    has_run: bool,
}

impl<'a> Markdown<'a> {
    /// Calls `follow` with the address of a link that is clicked. It is as the text wrote it, so check its scheme
    /// before you open it.
    pub fn on_link(self, follow: impl FnOnce(&str) + 'a) -> Self {
        Self { on_link: Some(Box::new(follow)), ..self }
    }

    /// Lets the user click the boxes of tasks. `toggle` gets the offset in the text of the one byte between the
    /// brackets, and whether the task should now be done.
    pub fn on_task(self, toggle: impl FnOnce(usize, bool) + 'a) -> Self {
        Self { on_task: Some(Box::new(toggle)), ..self }
    }

    /// Shows the pictures whose addresses are paths within `folder`. An absolute path, a web address, a `..` and a
    /// symbolic link that leads outside are all refused.
    pub fn pictures_in(self, folder: &'a (impl AsRef<Path> + ?Sized)) -> Self {
        Self { resolver: Resolver::Folder(folder.as_ref()), ..self }
    }

    /// Shows the picture that `resolve` gives for an address. It is asked for each address in each run.
    pub fn pictures(self, resolve: impl FnMut(&str) -> Option<MarkdownPicture> + 'a) -> Self {
        Self { resolver: Resolver::Program(Box::new(resolve)), ..self }
    }

    /// Colours code with what `choose` gives for the name of its language, which may be empty. It takes the place
    /// of the `syntax` feature's highlighter, and is asked when a block of code changes.
    pub fn highlighter<H: Highlighter>(self, mut choose: impl FnMut(&str) -> Option<H> + 'a) -> Self {
        Self {
            highlighters: Some(Box::new(move |language| choose(language).map(AnyHighlighter::new))),
            ..self
        }
    }

    /// Sets whether each line of a paragraph in the text starts a line on screen, as people expect of a chat.
    pub fn line_breaks(self, keeps: bool) -> Self {
        Self { keeps_line_breaks: keeps, ..self }
    }

    /// Declares the document.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, mut source, keeps_line_breaks, mut resolver, highlighters, on_link, on_task } =
            self;
        let theme = ui.theme();
        element.defaults(|e| e.selectable().min_width(0)).show(ui, |ui| {
            let Kept { document, pictures, has_run } = &mut *ui.state::<Kept>();
            let (whole, is_edited) = match &source {
                Source::Read(text) => (*text, false),
                Source::Edited(text) => (text.as_str(), true),
            };
            let text = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
            document.set(text, keeps_line_breaks);

            let mut look = Look::read(ui, !std::mem::replace(has_run, true));
            look.toggles_tasks = is_edited || on_task.is_some();
            look.has_own_highlighter = highlighters.is_some();
            look.pictures = pictures.review(&mut resolver);
            let (clicked_link, toggled_task) = Default::default();
            let mut context =
                Context { look, theme: &theme, pictures, resolver, highlighters, clicked_link, toggled_task };
            let blocks = (&document.blocks, whole.len() - text.len());
            ui.with_shared(look, |ui| {
                memo(document.version).show(ui, |ui| context.blocks(ui, blocks, Default::default()))
            });

            if let Some((follow, address)) = on_link.zip(context.clicked_link) {
                follow(&address);
            }
            let Some((offset, is_done)) = context.toggled_task else { return };
            if let Source::Edited(text) = &mut source {
                text.replace_range(offset..offset + 1, if is_done { "x" } else { " " });
                ui.mark_changed();
            }
            on_task.into_iter().for_each(|toggle| toggle(offset, is_done));
        })
    }
}
