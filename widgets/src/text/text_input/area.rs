//! The inside of a multi-line input: it answers input, and keeps the right rows in view.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::{Rc, Weak};

use tilepane_core::glam::Vec2;
use tilepane_core::semantics::Request;
use tilepane_core::text::{Caret, TextStyle};
use tilepane_core::{Element, Styled, Ui};

use super::buffer::Buffer;
use super::display::Display;
use super::editor::{Editor, Granularity, Wanted};
use super::long_lines::LongLines;
use super::navigate::{Form, Navigator, row_of};
use super::pointer;
use super::respond::Input;
use super::rows::{BEYOND_ANY_LINE, Decor, NATURAL_WIDTH, OVERSCAN, Paragraphs, RowView};
use crate::Theme;
use crate::data::virtual_rows::VirtualRows;

/// The text that something was worked out for, to tell what has changed since.
#[derive(Default)]
pub(crate) struct Seen {
    text: Weak<RefCell<Buffer>>,
    pub(crate) version: u64,
}

impl Seen {
    pub(crate) fn of(editor: &Editor) -> Self {
        Self { text: Rc::downgrade(&editor.text), version: editor.version() }
    }

    /// Whether it is any version of this editor's text.
    pub(crate) fn is_of(&self, editor: &Editor) -> bool {
        std::ptr::eq(self.text.as_ptr(), Rc::as_ptr(&editor.text))
    }
}

/// What the view of a text keeps between runs.
struct Area {
    rows: VirtualRows,
    long_lines: LongLines,
    style: TextStyle,
    seen: Seen,
    length: usize,
    landmark: usize,
    /// The landmark when the text last changed.
    edited_at: usize,
    /// A place that is being scrolled to, and the sideways offset until then.
    target: Option<(Caret, f32)>,
}

impl Area {
    fn new(style: TextStyle) -> Self {
        Self {
            rows: VirtualRows::new(style.line_advance().into(), if style.wrap { 50.0 } else { 1.0 }),
            long_lines: LongLines::default(),
            style,
            seen: Seen::default(),
            length: 0,
            landmark: 0,
            edited_at: 0,
            target: None,
        }
    }

    /// Starts anew at the landmark for another document, or another kind of row, and says whether it did.
    fn adopt(&mut self, ui: &mut Ui, editor: &mut Editor, style: TextStyle) -> bool {
        let (id, is_same_text) = (Some(ui.response().id()), self.seen.is_of(editor));
        // Another view of the document has left its own landmark there.
        if std::mem::replace(&mut editor.shown_by, id) != id
            && is_same_text
            && editor.wanted != Some(Wanted::Landmark)
        {
            let text = editor.text.borrow();
            editor.landmark = match text.kept_since(self.seen.version) {
                Some(kept) if self.landmark + kept.tail > self.length => {
                    self.landmark + text.len() - self.length
                }
                _ => text.floor(self.landmark),
            };
        }
        let is_new = !is_same_text || style.wrap != self.style.wrap;
        if is_new {
            *self = Self {
                seen: Seen::of(editor),
                edited_at: editor.landmark,
                length: editor.text().len(),
                ..Self::new(style)
            };
            if editor.landmark > 0 || ui.scroll_offset() != Vec2::ZERO {
                let text = editor.text();
                let source = Paragraphs::new(&text, style.wrap);
                self.rows.go_to(&source, source.unit_at(editor.landmark), 0.0, 0.0);
            }
        } else if std::mem::replace(&mut self.style, style) != style {
            self.long_lines = LongLines::default();
        }
        is_new
    }

    fn follow_edits(&mut self, editor: &Editor) {
        let text = editor.text();
        if let Some(kept) = text.kept_since(std::mem::replace(&mut self.seen.version, text.version())) {
            self.long_lines.follow(&text, kept, std::mem::replace(&mut self.length, text.len()));
            (self.edited_at, self.target) = (editor.landmark, None);
        }
    }

    /// Says whether the caret should be brought into view.
    fn follow_pointer(&mut self, ui: &mut Ui, editor: &mut Editor, has_gutter: bool) -> bool {
        let (response, landmark, top) = (ui.response(), editor.landmark, self.rows.anchor().1);
        let is_in_gutter =
            has_gutter && response.pointer().is_some_and(|point| point.x < ui.content_box().min.x - 6.0);
        let paragraph = Some(Granularity::Paragraph);
        let clicks = if is_in_gutter { [paragraph; 3] } else { [None, Some(Granularity::Word), paragraph] };
        let long_lines = (!self.style.wrap).then_some(&mut self.long_lines);
        pointer::follow(ui, editor, clicks, |ui, text, point| {
            let point = point - Vec2::new(ui.content_box().min.x, top) + ui.scroll_offset();
            Navigator { ui, text, form: Form::Paragraphs, long_lines }.caret_from_row(landmark, point)
        })
    }
}

pub(crate) fn show(ui: &mut Ui, input: &mut Input, decor: &mut impl Decor, theme: &Theme) {
    let (response, style, is_code) = (ui.response(), ui.text_style(), input.rules.is_code);
    let mut area = ui.state_or(|| Area::new(style));
    let area = &mut *area;
    if !style.wrap {
        input.editor.text.borrow_mut().index_lines();
    }
    let is_new = area.adopt(ui, input.editor, style);
    area.follow_edits(input.editor);
    let pointed = area.follow_pointer(ui, input.editor, is_code);
    let read = match ui.take_request_if(|request| matches!(request, Request::Reveal(_))) {
        Some(Request::Reveal(offset)) => Some(offset),
        _ => None,
    };
    let reveals =
        input.respond(ui, (!style.wrap).then_some(&mut area.long_lines)) | pointed | response.tabbed_to();
    let (editor, is_focused) = (&mut *input.editor, response.is_focused());
    area.follow_edits(editor);
    ui.set_long_passage(editor.passage());
    editor.text.borrow_mut().keep_near(editor.landmark);

    // Where the program's place lies on screen is known only once there is a viewport.
    let wanted = editor.wanted.take_if(|_| ui.size().y > 0.0);
    let text = editor.text();
    let (source, caret_row) =
        (Paragraphs::new(&text, style.wrap), row_of(&text, editor.caret, style.wrap).start);
    let (caret_unit, read) = (source.unit_at(caret_row), read.map(|offset| text.floor(offset)));
    area.rows.follow_anchor(source.unit_at(editor.landmark));
    match wanted {
        Some(Wanted::Landmark) => area.rows.go_to(&source, source.unit_at(editor.landmark), 0.0, 0.0),
        Some(Wanted::Destination) if !area.rows.is_in_view(ui, caret_unit) => {
            area.rows.go_to(&source, caret_unit, 0.5, 0.5)
        }
        // Scrolling to the caret would also scroll the page around an input that the user is not in.
        Some(Wanted::Caret) if !is_focused => area.rows.reveal(caret_unit),
        _ => {}
    }
    let reveals =
        reveals || wanted == Some(Wanted::Destination) || (wanted == Some(Wanted::Caret) && is_focused);
    let rows = area.rows.arrange(
        ui,
        &source,
        reveals.then_some(caret_unit).or(read.map(|offset| source.unit_at(offset))),
    );
    let offset = ui.scroll_offset();
    let mut across = if is_new { 0.0 } else { offset.x };
    if wanted == Some(Wanted::Caret) && !is_focused && !style.wrap {
        let long_lines = Some(&mut area.long_lines);
        let x = Navigator { ui, text: &text, form: Form::Paragraphs, long_lines }.x_of(editor.caret);
        across = across.max(x - ui.content_box().width()).min(x);
    }
    if across != offset.x {
        ui.scroll_to(offset.with_x(across));
    }
    let target = reveals.then_some(editor.caret).or(read.map(Caret::before));
    area.target =
        target.map(|target| (target, offset.x)).or(area.target.filter(|&(_, from)| from == offset.x));

    decor.begin(ui, editor, &mut rows.iter().zip(source.bytes_of(&rows)));
    let faint = (is_code && !decor.marks_selection()).then(|| theme.selection.with_alpha(0.2));
    let (hint, selection_color) =
        (input.hint.zip(Some(theme.muted_text)), is_focused.then_some(theme.selection).or(faint));
    let mut view = RowView {
        display: Display { editor, text: &text, hint, form: Form::Paragraphs, is_focused, selection_color },
        decor,
        long_lines: &mut area.long_lines,
        style,
        in_view: f64::from(offset.x.abs())..f64::from(offset.x.abs()) + f64::from(ui.size().x),
        caret_row,
        target: area.target.map(|(target, _)| target),
        reveals,
        finds_caret: input.is_driven,
        caret_rect: None,
    };
    {
        let mut bytes = source.bytes_of(&rows).enumerate();
        area.rows.declare(ui, &source, &rows, |ui, row| {
            let (index, bytes) = bytes.next().unwrap_or_default();
            view.show(ui, index, row, bytes)
        });
    }
    let (caret_rect, landmark) = (view.caret_rect, source.offset_of(area.rows.anchor().0));
    drop(text);
    area.landmark = landmark;
    if editor.wanted != Some(Wanted::Landmark)
        && std::mem::replace(&mut editor.landmark, landmark) != landmark
        && editor.is_place_read.get()
    {
        ui.rerun();
    }
    if !style.wrap {
        Element::new().natural_width(NATURAL_WIDTH).margin_top(-ui.row_gap()).show(ui, |_| ());
        if area.edited_at != landmark && offset.x != 0.0 && !is_new {
            hold_sideways_scroll(ui);
        }
    }
    if input.is_driven {
        editor.report_caret(ui, caret_rect.map(|rect| rect.translated(-offset)));
    }
    let (is_followed, has_long_lines) = (editor.is_place_read.take(), area.long_lines.sweep());
    if is_followed {
        ui.watch_scroll(offset.y..=offset.y);
    }
    let slack = match has_long_lines {
        _ if is_followed => 0.0,
        true if area.target.is_some() => 0.0,
        true => OVERSCAN / 2.0,
        false => f32::MAX,
    };
    let (least, most) = (offset.x - slack, offset.x + slack);
    // A gutter looks different once text is under it, so the view also runs at leaving the start and coming back.
    match (is_code, offset.x.partial_cmp(&0.0)) {
        (true, Some(Ordering::Greater)) => ui.watch_sideways_scroll(least.max(f32::MIN_POSITIVE)..=most),
        (true, Some(Ordering::Less)) => ui.watch_sideways_scroll(least..=most.min(-f32::MIN_POSITIVE)),
        (true, _) => ui.watch_sideways_scroll(0.0..=0.0),
        (false, _) if slack < f32::MAX => ui.watch_sideways_scroll(least..=most),
        (false, _) => {}
    }
}

/// Only the rows that are built are wide enough to scroll along. This stands in for those that have gone.
fn hold_sideways_scroll(ui: &mut Ui) {
    let width = ui.size().x - ui.content_box().min.x + ui.scroll_offset().x.abs();
    let holder = Element::new().size(width, 1).shrink(0).margin_end(-BEYOND_ANY_LINE);
    holder.margin_top(-1.0 - ui.row_gap()).show(ui, |_| ());
}
