//! The inside of a multi-line input: a text box for each paragraph near the viewport.

use std::ops::Range;

use tilepane_core::glam::Vec2;
use tilepane_core::semantics::Request;
use tilepane_core::style::Align;
use tilepane_core::{Element, Styled, Ui, percent};

use super::display::Display;
use super::editor::{Editor, Granularity};
use super::navigate::{Form, Navigator, row_of};
use super::respond::Rules;
use super::{pointer, segments};
use crate::Theme;
use crate::data::virtual_rows::{Source, VirtualRows};

/// The width that the text asks for, so that the input does not grow as it is typed in.
const NATURAL_WIDTH: f32 = 260.0;
/// As a negative margin, it keeps a line that does not wrap from asking for its own width.
const BEYOND_ANY_LINE: f32 = 1e6;

/// The units are the bytes and one more for the end, which is a row of its own after a line break.
struct Paragraphs<'a>(&'a str);

impl Source for Paragraphs<'_> {
    fn units(&self) -> usize {
        self.0.len() + 1
    }

    fn row_at(&self, unit: usize) -> Range<usize> {
        let row = segments::row_at(self.0, unit);
        let is_last = segments::without_break(self.0, row.clone()).end == self.0.len();
        row.start..row.end + usize::from(is_last)
    }
}

pub(super) fn show(ui: &mut Ui, text: &mut String, hint: Option<&str>, rules: Rules, theme: &Theme) {
    let (response, mut editor, form) = (ui.response(), ui.state::<Editor>(), Form::Paragraphs);
    let style = ui.text_style();
    let mut rows = ui.state_or(|| VirtualRows::new(style.line_advance().into(), 50.0));
    editor.catch_up(text, true, rules.is_read_only);
    let (landmark, top) = (editor.landmark, rows.anchor().1);
    let pointed =
        pointer::follow(ui, &mut editor, text, [Granularity::Word, Granularity::Paragraph], |ui, point| {
            let point = point + ui.scroll_offset() - Vec2::new(ui.content_box().min.x, top);
            Navigator { ui, text, form }.caret_from_row(landmark, point)
        });
    let read_row = match ui.take_request_if(|request| matches!(request, Request::Reveal(_))) {
        Some(Request::Reveal(offset)) => Some(text.floor_char_boundary(offset)),
        _ => None,
    };
    let reveals = rules.respond(ui, &mut editor, text) | pointed | response.tabbed_to();
    ui.set_passage(editor.passage(rules.is_read_only));

    rows.follow_anchor(editor.landmark);
    let caret_row = row_of(text, editor.caret).start;
    let display = Display { editor: &editor, text, hint, form, is_focused: response.is_focused(), theme };
    rows.show(ui, &Paragraphs(text), reveals.then_some(caret_row).or(read_row), |ui, row| {
        let element = Element::new().key(row.ordinal).shrink(0);
        let element = if style.wrap {
            element.natural_width(NATURAL_WIDTH)
        } else {
            // A short line is aligned in the whole width, and an empty one still counts as content.
            element.align_self(Align::Start).min_width(percent(100)).margin_end(-BEYOND_ANY_LINE)
        };
        element.show(ui, |ui| {
            let has_caret = row.units.start == caret_row;
            display.show(
                ui,
                segments::without_break(text, row.units.start..row.units.end.min(text.len())),
                has_caret,
            );
            if reveals && has_caret {
                ui.scroll_to_caret();
            }
        })
    });
    editor.landmark = rows.anchor().0;
    if !style.wrap {
        Element::new().natural_width(NATURAL_WIDTH).margin_top(-ui.row_gap()).show(ui, |_| ());
        hold_sideways_scroll(ui, &editor);
    }
}

/// The version of the text, and its landmark when that was new.
#[derive(Default)]
struct LastEdit(u64, usize);

/// Only the rows that are built are wide enough to scroll along. This stands in for those that have gone.
fn hold_sideways_scroll(ui: &mut Ui, editor: &Editor) {
    let mut last = ui.state::<LastEdit>();
    if last.0 != editor.version {
        *last = LastEdit(editor.version, editor.landmark);
    }
    let offset = ui.scroll_offset().x.abs();
    if last.1 != editor.landmark && offset > 0.0 {
        let width = ui.size().x - ui.content_box().min.x + offset;
        Element::new()
            .size(width, 1)
            .shrink(0)
            .margin_end(-BEYOND_ANY_LINE)
            .margin_top(-1.0 - ui.row_gap())
            .show(ui, |_| ());
    }
}
