//! Shows blocks.

use tilepane_core::style::{Align, BehaviorFlags, Justify, Role};
use tilepane_core::text::TextAlign;
use tilepane_core::{Element, Interactive, Painted, Styled, Typeset, Ui};

use super::block::{Block, Blocks, Kind, Task};
use super::context::{Context, each_changed, rigid};
use super::look::STRONG;
use super::parse::DEEPEST;
use super::prose::Prose;
use crate::{Localized, Word, checkbox, column, label, row, separator};

/// In ems, like the next.
const HEADING_SIZES: [f32; 6] = [1.72, 1.43, 1.22, 1.07, 1.0, 0.93];
const BETWEEN_BLOCKS: f32 = 0.8;
const BETWEEN_TIGHT_ITEMS: f32 = 0.25;
const ABOVE_HEADING: f32 = 1.4;
/// Around a list's marker.
const BESIDE_MARKER: f32 = 0.5;
const BESIDE_TICK: f32 = 0.36;
const DIGIT: f32 = 0.66;
const BULLETS: [&str; 3] = ["•", "◦", "▪"];
/// For each list around an item's own.
const COPIED_INDENT: &str = "    ";

/// What lies around some blocks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Setting {
    is_tight: bool,
    lists: usize,
}

impl Setting {
    fn spacing(self) -> f32 {
        if self.is_tight { BETWEEN_TIGHT_ITEMS } else { BETWEEN_BLOCKS }
    }
}

impl Context<'_, '_> {
    /// Shows the children of a block that starts at `start`.
    pub(super) fn blocks(&mut self, ui: &mut Ui, blocks: (&Blocks, usize), setting: Setting) {
        each_changed(
            ui,
            blocks,
            |index| (index == 0, setting),
            |ui, block, place| {
                let spacing = match block.kind {
                    _ if place.index == 0 => 0.0,
                    Kind::Heading(_) | Kind::Rule if !setting.is_tight => ABOVE_HEADING,
                    _ => setting.spacing(),
                };
                self.block(ui, (block, place.start), self.look.ems(spacing), setting);
            },
        );
    }

    fn block(&mut self, ui: &mut Ui, (block, start): (&Block, usize), above: f32, setting: Setting) {
        let look = self.look;
        // Markers and bars belong on the side where the words start.
        let frame = || {
            rigid(column())
                .margin_top(above)
                .when(starts_right_to_left(block), |frame| frame.right_to_left(true))
        };
        match &block.kind {
            Kind::Paragraph => self.pieces(ui, block, above, None),
            Kind::Heading(level) => self.pieces(ui, block, above, Some(usize::from(*level) - 1)),
            Kind::Quote => {
                let quote =
                    frame().border_start(3, look.line()).padding_start(look.ems(0.85)).color(look.muted());
                quote.min_height(look.text.line_advance()).show(ui, |ui| {
                    self.blocks(ui, (&block.children, start), Setting { is_tight: false, ..setting })
                });
            }
            Kind::List(first) => {
                frame().role(Role::List).show(ui, |ui| self.items(ui, (block, start), *first, setting.lists));
            }
            Kind::Code(language) => self.code(ui, frame(), &block.children, language),
            Kind::Html => _ = frame().ligatures(false).show(ui, |ui| html(ui, &block.children)),
            Kind::Table(alignments, head) => self.table(ui, frame(), block, alignments, head),
            Kind::Rule => {
                let below = look.ems(ABOVE_HEADING - BETWEEN_BLOCKS);
                separator().background(look.line()).margin_top(above).margin_bottom(below).show(ui);
            }
            Kind::TooDeep(source) => {
                let cause = ui.say(Word::NestedTooDeep.with("count", DEEPEST));
                frame().show(ui, |ui| {
                    label(cause).color(look.muted()).italic(true).unselectable().show(ui);
                    label(source).ligatures(false).show(ui)
                });
            }
            // Their parents show these.
            Kind::Piece(_) | Kind::Item(_) | Kind::Line(_) | Kind::Row(_) | Kind::Group(_) => {}
        }
    }

    /// Shows a paragraph, or a heading of a level from 0.
    fn pieces(&mut self, ui: &mut Ui, block: &Block, above: f32, heading: Option<usize>) {
        let above = |index| if index == 0 { above } else { 0.0 };
        each_changed(
            ui,
            (&block.children, 0),
            |index| (above(index), heading),
            |ui, piece, place| {
                let Kind::Piece(prose) = &piece.kind else { return };
                let (mut text, mut size) = (Element::new().role(Role::Label), self.look.text.size);
                if let Some(level) = heading {
                    size = self.look.ems(HEADING_SIZES[level]).max(1.0);
                    text = text
                        .role(Role::Heading)
                        .level(level)
                        .font_size(size)
                        .font_weight(i32::from(STRONG))
                        .line_height(1.3);
                }
                self.prose(ui, prose, [column().margin_top(above(place.index)), text], size);
            },
        );
    }

    fn items(&mut self, ui: &mut Ui, (list, start): (&Block, usize), first: Option<u64>, lists: usize) {
        let (look, items) = (self.look, &list.children);
        let setting = Setting { is_tight: !items.totals.has_blank, lists: lists + 1 };
        let number = |index: usize| first.map(|first| first + index as u64);
        let digits = number(items.len().saturating_sub(1)).map_or(1, |last| last.max(1).ilog10() + 1);
        let indent = look.ems(DIGIT * digits as f32 + 2.0 * BESIDE_MARKER);
        each_changed(
            ui,
            (items, start),
            |index| (index == 0, number(index), indent, setting),
            |ui, item, place| {
                let Kind::Item(task) = item.kind else { return };
                let above = if place.index == 0 { 0.0 } else { look.ems(setting.spacing()) };
                rigid(row()).role(Role::ListItem).margin_top(above).align_items(Align::Start).show(
                    ui,
                    |ui| {
                        if lists > 0 {
                            only_copied(ui, &COPIED_INDENT.repeat(lists));
                        }
                        let marker = Element::new()
                            .shrink(0)
                            .width(indent)
                            .min_width(0)
                            .text_wrap(false)
                            .color(look.muted());
                        let marker = marker
                            .role(Role::Label)
                            .padding_end(look.ems(BESIDE_MARKER))
                            .text_align(TextAlign::End);
                        if let Some(number) = number(place.index) {
                            marker.tabular_digits(true).show_text(ui, &format!("{number}."));
                        } else if task.is_none() {
                            marker.decorative().show_text(ui, BULLETS[lists % BULLETS.len()]);
                        }
                        let width = if first.is_some() { 0.0 } else { indent };
                        task.into_iter().for_each(|task| self.task(ui, (item, place.start), task, width));
                        let content = column().grow(1).min_width(0);
                        content.show(ui, |ui| self.blocks(ui, (&item.children, place.start), setting))
                    },
                );
            },
        );
    }

    /// `width` is that of the bullet that it stands in for.
    fn task(&mut self, ui: &mut Ui, (item, start): (&Block, usize), task: Task, width: f32) {
        let (Task { mut is_done, offset }, gap) = (task, self.look.ems(BESIDE_TICK));
        let name = match item.children.get(0).and_then(|paragraph| paragraph.children.get(0)) {
            Some(Block { kind: Kind::Piece(prose), .. }) => &*prose.text,
            _ => &ui.say(Word::Task),
        };
        only_copied(ui, if is_done { "[x]" } else { "[ ]" });
        let tick = checkbox(&mut is_done, "").name(name).disabled(!self.look.toggles_tasks).shrink(0);
        let tick =
            tick.height(self.look.text.line_advance()).min_width((width - gap).max(0.0)).margin_end(gap);
        // It is as high as a line of its text.
        if tick.behavior(BehaviorFlags::DENSE).justify_content(Justify::End).show(ui).changed() {
            self.toggled_task = Some((start + offset, is_done));
        }
    }
}

fn starts_right_to_left(block: &Block) -> bool {
    match &block.kind {
        Kind::Piece(prose) => prose.is_right_to_left() == Some(true),
        Kind::Table(_, head) => head.iter().find_map(Prose::is_right_to_left) == Some(true),
        _ => block.children.entries.first().is_some_and(starts_right_to_left),
    }
}

/// Gives a copy the characters for something that is not shown as text.
#[track_caller]
fn only_copied(ui: &mut Ui, text: &str) {
    Element::new().size(0, 0).shrink(0).clip().text_wrap(false).decorative().show_text(ui, text);
}

fn html(ui: &mut Ui, lines: &Blocks) {
    each_changed(
        ui,
        (lines, 0),
        |_| (),
        |ui, line, _| {
            if let Kind::Line(line) = &line.kind {
                label(line).show(ui);
            }
        },
    );
}
