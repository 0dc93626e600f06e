//! Shows a block of code.

use std::ops::Range;
use std::time::Duration;

use crop::Rope;
use tilepane_core::geometry::Axis;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Styled, Typeset, Ui};

use super::block::{Blocks, Kind, next_stamp};
use super::context::{Context, each_changed, rigid};
use super::look::CODE_SIZE;
use crate::text::highlight::{AnyHighlighter, Highlights};
use crate::text::text_input::compare::shared_ends;
use crate::{Icon, Localized, Word, button, column};

/// How long the button says that it has copied.
const CONFIRMATION: Duration = Duration::from_millis(1500);

fn text_of(lines: &Blocks, wanted: Range<usize>) -> String {
    let lines = lines.slice(wanted).into_iter();
    lines.flat_map(|line| if let Kind::Line(line) = &line.kind { [&**line, "\n"] } else { [""; 2] }).collect()
}

struct Colours {
    highlights: Highlights,
    text: Rope,
    /// Tells it from the colours of another language.
    key: u64,
    /// When it last caught up with the lines.
    stamp: u64,
}

impl Colours {
    fn new(highlighter: AnyHighlighter) -> Self {
        Self {
            highlights: Highlights::new(highlighter, Rope::new()),
            text: Rope::new(),
            key: next_stamp(),
            stamp: 0,
        }
    }

    /// Tells the highlighter what has changed, and marks the lines that have new colours.
    fn follow(&mut self, ui: &mut Ui, lines: &Blocks) {
        let (old_count, count) = (self.text.line_len(), lines.len());
        let head = lines.kept_since(self.stamp, false).min(old_count);
        let tail = lines.kept_since(self.stamp, true).min(count.min(old_count) - head);
        let bytes = self.text.byte_of_line(head)..self.text.byte_of_line(old_count - tail);
        let (old, new) =
            (self.text.byte_slice(bytes.clone()).to_string(), text_of(lines, head..count - tail));
        if old != new {
            // The characters that stay keep their colours meanwhile.
            let (kept, _) = shared_ends(&old, &new);
            let (_, kept_after) = shared_ends(&old[kept..], &new[kept..]);
            let (bytes, inserted) =
                (bytes.start + kept..bytes.end - kept_after, &new[kept..new.len() - kept_after]);
            self.text.replace(bytes.clone(), inserted);
            self.highlights.edit(bytes, inserted);
        }
        // Every wake reopens the nodes that have ever waited for one, so this one lives only while it waits.
        if old != new || self.highlights.is_busy() {
            let coloured = ui.scope(|ui| self.highlights.update(ui, 0..count));
            lines.visit(coloured, &mut |line| line.touch());
        }
        self.stamp = next_stamp();
    }
}

impl Context<'_, '_> {
    fn highlighter(&mut self, language: &str) -> Option<AnyHighlighter> {
        match &mut self.highlighters {
            Some(highlighters) => highlighters(language),
            #[cfg(feature = "syntax")]
            None if !language.is_empty() => Some(AnyHighlighter::new(crate::Syntax::named(language))),
            None => None,
        }
    }

    pub(super) fn code(&mut self, ui: &mut Ui, frame: Element, lines: &Blocks, language: &str) {
        let (look, theme, highlighter) = (self.look, self.theme, self.highlighter(language));
        let (inset, size) = (look.ems(0.85), look.text.size * CODE_SIZE);
        let frame = frame.direction(Direction::Row).right_to_left(false).radius(theme.radius.control);
        // The colours of tokens are made for the theme's own backgrounds.
        let fill = if look.color == theme.text { look.fill() } else { theme.sunken };
        frame.background(fill).color(theme.text).show(ui, |ui| {
            let mut colours = ui.state::<Option<Colours>>();
            if colours.as_ref().map(|colours| colours.highlights.highlighter()) != highlighter.as_ref() {
                *colours = highlighter.map(Colours::new);
            }
            colours.iter_mut().for_each(|colours| colours.follow(ui, lines));

            // Lines overflow a column as wide as the viewport, so one that grows leaves the others alone.
            let scroller = column().scrolling(&[Axis::X]).yielding().grow(1).min_width(0);
            let scroller = scroller
                .role(Role::ScrollView)
                .name(ui.say(Word::Code))
                .behavior(BehaviorFlags::FOCUSABLE_SCROLLER);
            let scroller =
                scroller.padding_y(inset).monospace().font_size(size).line_height(1.5).text_wrap(false);
            let (key, mut spans) = (colours.as_ref().map(|colours| colours.key), Vec::new());
            scroller.show(ui, |ui| {
                each_changed(
                    ui,
                    (lines, 0),
                    |_| key,
                    |ui, line, place| {
                        let Kind::Line(line) = &line.kind else { return };
                        spans.clear();
                        colours
                            .iter()
                            .for_each(|colours| colours.highlights.spans(place.index, 0, theme, &mut spans));
                        let text =
                            rigid(column()).role(Role::Label).align_self(Align::Start).padding_x(inset);
                        text.show(ui, |ui| ui.set_rich_text(line, &spans, None));
                    },
                )
            });
            column()
                .shrink(0)
                .padding(look.ems(0.45))
                .show(ui, |ui| copy_button(ui, lines, theme.muted_text));
        });
    }
}

fn copy_button(ui: &mut Ui, lines: &Blocks, color: Color) {
    let mut confirms_until = ui.state::<Duration>();
    let left = confirms_until.saturating_sub(ui.now());
    let (symbol, tooltip) =
        if left.is_zero() { (Icon::Copy, Word::Copy) } else { (Icon::Check, Word::Copied) };
    if button("")
        .icon(symbol)
        .quiet()
        .name(ui.say(Word::CopyCode))
        .tooltip(ui.say(tooltip))
        .color(color)
        .show(ui)
        .clicked()
    {
        let code = text_of(lines, 0..lines.len());
        // A final line break would run a command that is pasted into a terminal.
        ui.clipboard().set_text(code.strip_suffix('\n').unwrap_or_default());
        *confirms_until = ui.now() + CONFIRMATION;
    }
    if !left.is_zero() {
        ui.wake_after(left);
    }
}
