//! The colours of one text, which another thread keeps up to date.
//!
//! A grammar can take a tenth of a second over its first line, so the view never runs one.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crop::Rope;
use tilepane_core::Ui;
use tilepane_core::text::{SpanStyle, TextSpan};
use tilepane_core::tree::{Loading, Waker};

use super::highlighter::{Highlighter, Token};
use super::marks::{Edit, Marks, Place, append};
use crate::Theme;

/// A line of more bytes stays plain, since a grammar's patterns can take seconds over it.
const LONGEST_LINE: usize = 10_000;
/// How long one text has the thread while others wait.
const TURN: Duration = Duration::from_millis(8);

/// The texts that have work, in turn. There is one thread, since compiled patterns keep their caches for each.
static QUEUE: LazyLock<Sender<Weak<dyn Colouring>>> = LazyLock::new(|| {
    let (sender, texts) = channel::<Weak<dyn Colouring>>();
    let work = move || {
        for text in texts {
            if text.upgrade().is_some_and(|text| text.take_turn()) {
                _ = QUEUE.send(text);
            }
        }
    };
    _ = std::thread::Builder::new().name("highlighter".into()).spawn(work);
    sender
});

/// A highlighter of any type.
#[derive(Clone)]
pub(crate) struct AnyHighlighter(Arc<dyn Erased>);

trait Erased: Any + Send + Sync {
    fn equals(&self, other: &dyn Erased) -> bool;
    fn begin(self: Arc<Self>, text: Rope) -> Arc<dyn Colouring>;
}

impl<H: Highlighter> Erased for H {
    fn equals(&self, other: &dyn Erased) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn begin(self: Arc<Self>, text: Rope) -> Arc<dyn Colouring> {
        let progress = Progress {
            text,
            marks: None,
            wanted: 0..0,
            edited: 0,
            changed: 0..0,
            view: None,
            has_failed: false,
        };
        Arc::new(Shared { highlighter: self, progress: Mutex::new(progress) })
    }
}

impl AnyHighlighter {
    pub(crate) fn new(highlighter: impl Highlighter) -> Self {
        Self(Arc::new(highlighter))
    }
}

impl PartialEq for AnyHighlighter {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

/// The colours of a text, which is told of each edit.
pub(crate) struct Highlights {
    highlighter: AnyHighlighter,
    shared: Arc<dyn Colouring>,
}

impl Highlights {
    pub(crate) fn new(highlighter: AnyHighlighter, text: Rope) -> Self {
        Self { shared: highlighter.0.clone().begin(text), highlighter }
    }

    pub(crate) fn highlighter(&self) -> &AnyHighlighter {
        &self.highlighter
    }

    /// Replaces these bytes of the text. Colours stay with their characters until they are known again.
    pub(crate) fn edit(&mut self, bytes: Range<usize>, inserted: &str) {
        self.shared.edit(bytes, inserted);
    }

    /// Asks for the colours of these lines, in every run. The view runs again when they come. It returns lines
    /// that include all that were asked for and whose colours have come since the last call.
    pub(crate) fn update(&mut self, ui: &mut Ui, lines: Range<usize>) -> Range<usize> {
        let (changed, is_starting) = self.shared.want(ui, lines);
        if is_starting {
            _ = QUEUE.send(Arc::downgrade(&self.shared));
        }
        changed
    }

    /// Whether [`update`](Self::update) has more to return for the lines that it was asked for.
    #[cfg(feature = "markdown")]
    pub(crate) fn is_busy(&self) -> bool {
        self.shared.is_busy()
    }

    /// Adds the spans of a line that was asked for, as if it began at the byte `offset`.
    pub(crate) fn spans(&self, line: usize, offset: usize, theme: &Theme, spans: &mut Vec<TextSpan>) {
        self.shared.read(line, &mut |Token { range, kind }| {
            let mut style = SpanStyle::default();
            style.color = Some(kind.color(theme));
            spans.push(TextSpan { range: offset + range.start..offset + range.end, style });
        });
    }
}

/// What the view and the thread share, without the type of the highlighter.
trait Colouring: Send + Sync {
    fn edit(&self, bytes: Range<usize>, inserted: &str);
    /// Returns the lines that changed, and whether the text has to join the queue.
    fn want(&self, ui: &mut Ui, lines: Range<usize>) -> (Range<usize>, bool);
    fn read(&self, line: usize, take: &mut dyn FnMut(&Token));
    #[cfg(feature = "markdown")]
    fn is_busy(&self) -> bool;
    /// Says whether there is more to do.
    fn take_turn(&self) -> bool;
}

struct Shared<H: Highlighter> {
    highlighter: Arc<H>,
    /// It is never held while the highlighter runs.
    progress: Mutex<Progress<H::State>>,
}

struct Progress<S> {
    text: Rope,
    /// Even the first state comes from the thread.
    marks: Option<Marks<S>>,
    wanted: Range<usize>,
    /// The first line that was edited since the thread took its lines.
    edited: usize,
    /// Lines with new tokens that the view has not heard of.
    changed: Range<usize>,
    /// It is there while the text is in the queue.
    view: Option<(Waker, Loading)>,
    has_failed: bool,
}

impl<S> Progress<S> {
    fn tell_view(&self) {
        self.view.iter().filter(|_| !self.changed.is_empty()).for_each(|(waker, _)| waker.wake());
    }
}

fn place(text: &Rope, byte: usize) -> Place {
    let line = text.line_of_byte(byte);
    Place { line, byte: byte - text.byte_of_line(line) }
}

pub(super) fn edit(text: &mut Rope, bytes: Range<usize>, inserted: &str) -> Edit {
    let (start, old_end) = (place(text, bytes.start), place(text, bytes.end));
    text.replace(bytes.clone(), inserted);
    Edit { start, old_end, new_end: place(text, bytes.start + inserted.len()) }
}

/// The tokens of the first of these lines. What a highlighter gives is put in order, and within the line.
pub(super) fn highlight<H: Highlighter>(
    highlighter: &H,
    text: &Rope,
    lines: Range<usize>,
    state: &mut H::State,
) -> Vec<Token> {
    let (mut first, mut found, mut line) = (Vec::new(), Vec::new(), String::new());
    for index in lines.start..lines.end.min(text.line_len()) {
        let slice = text.line(index);
        if slice.byte_len() > LONGEST_LINE {
            continue;
        }
        line.clear();
        line.extend(slice.chunks());
        found.clear();
        highlighter.highlight(&line, state, &mut found);
        if index == lines.start {
            found.sort_by_key(|token| token.range.start);
            for Token { range, kind } in found.drain(..) {
                let range = line.floor_char_boundary(range.start)..line.floor_char_boundary(range.end);
                append(&mut first, Token { range, kind });
            }
        }
    }
    first
}

impl<H: Highlighter> Shared<H> {
    fn lock(&self) -> MutexGuard<'_, Progress<H::State>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) -> bool {
        if self.lock().marks.is_none() {
            let (mut marks, mut progress) = (Marks::new(self.highlighter.start()), self.lock());
            marks.want(progress.wanted.clone());
            progress.marks = Some(marks);
        }
        let (end, mut progress) = (Instant::now() + TURN, self.lock());
        while let Some((lines, mut state)) = progress.marks.as_mut().and_then(Marks::next) {
            let text = progress.text.clone();
            progress.edited = usize::MAX;
            drop(progress);
            let tokens = highlight(&*self.highlighter, &text, lines.clone(), &mut state);
            progress = self.lock();
            let Progress { marks: Some(marks), wanted, edited, changed, .. } = &mut *progress else { break };
            let is_new = *edited >= lines.end && marks.learn(lines.clone(), tokens, state);
            if is_new && wanted.contains(&lines.start) {
                let start =
                    if Range::is_empty(changed) { lines.start } else { changed.start.min(lines.start) };
                *changed = start..changed.end.max(lines.start + 1);
            }
            if Instant::now() >= end {
                progress.tell_view();
                return true;
            }
        }
        progress.tell_view();
        progress.view = None;
        false
    }
}

impl<H: Highlighter> Colouring for Shared<H> {
    fn edit(&self, bytes: Range<usize>, inserted: &str) {
        let Progress { text, marks, edited, changed, .. } = &mut *self.lock();
        let edit @ Edit { start, old_end, new_end } = edit(text, bytes, inserted);
        *edited = start.line.min(*edited);
        if changed.end > start.line {
            *changed = changed.start.min(start.line)..changed.end + new_end.line.saturating_sub(old_end.line);
        }
        marks.iter_mut().for_each(|marks| marks.edit(edit));
    }

    fn want(&self, ui: &mut Ui, lines: Range<usize>) -> (Range<usize>, bool) {
        let Progress { text, marks, wanted, changed, view, has_failed, .. } = &mut *self.lock();
        *wanted = lines.start..lines.end.min(text.line_len());
        marks.iter_mut().for_each(|marks| marks.want(wanted.clone()));
        let is_starting = view.is_none()
            && !(*has_failed || Range::is_empty(wanted))
            && marks.as_mut().is_none_or(|marks| marks.next().is_some());
        if is_starting {
            *view = Some((ui.waker(), ui.loading()));
        } else if let Some((waker, _)) = view {
            // A memo around this call has to open for the wake too.
            *waker = ui.waker();
        }
        (std::mem::take(changed), is_starting)
    }

    fn read(&self, line: usize, take: &mut dyn FnMut(&Token)) {
        self.lock().marks.iter().flat_map(|marks| marks.tokens(line)).for_each(take);
    }

    #[cfg(feature = "markdown")]
    fn is_busy(&self) -> bool {
        let progress = self.lock();
        progress.view.is_some() || !progress.changed.is_empty()
    }

    fn take_turn(&self) -> bool {
        // Some grammars panic. The panic is printed, and the text goes on without colours.
        catch_unwind(AssertUnwindSafe(|| self.work())).unwrap_or_else(|_| {
            let mut progress = self.lock();
            (progress.has_failed, progress.marks, progress.changed) = (true, None, progress.wanted.clone());
            progress.tell_view();
            progress.view = None;
            false
        })
    }
}
