//! Shows two pictures against each other, under one zoom and pan.

mod drawing;

use std::time::Duration;

use tilepane::prelude::*;

use super::parts::{bar, note, small, spacer, swatch};
pub(super) use drawing::MARK;
use drawing::{Layer, Lens};

const BLINK: Duration = Duration::from_millis(500);
/// The room around a fitted picture.
const MARGIN: f32 = 20.0;
/// More would hide the picture. The others show while their rows are hovered.
const MOST_OUTLINES: usize = 30;
const ZOOMS: [f32; 2] = [1.0 / 64.0, 64.0];

/// Where a cause is, in the pixels of one of the pictures.
pub(super) struct Outline {
    pub(super) rect: Rect,
    pub(super) is_in_baseline: bool,
}

pub(super) struct Pictures {
    pub(super) baseline: Option<Image>,
    pub(super) new: Option<Image>,
    pub(super) difference: Option<Image>,
    pub(super) outlines: Vec<Outline>,
}

impl Pictures {
    fn size(&self) -> Vec2 {
        [&self.baseline, &self.new]
            .into_iter()
            .flatten()
            .fold(Vec2::ONE, |size, it| size.max(it.size().as_vec2()))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    SideBySide,
    Wipe,
    Blink,
    Difference,
}

const MODES: [(Mode, &str); 4] = [
    (Mode::SideBySide, "Side by side"),
    (Mode::Wipe, "Wipe"),
    (Mode::Blink, "Blink"),
    (Mode::Difference, "Difference"),
];

#[derive(Clone, Copy, PartialEq, Hash)]
enum Side {
    Baseline,
    New,
    Difference,
}

/// What the camera keeps in view until the user moves it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Subject {
    #[default]
    Whole,
    Part(Rect),
    Free,
}

#[derive(Default)]
pub(super) struct Stage {
    mode: Mode,
    /// Its zoom counts the screen's pixels to one of the picture's.
    camera: Camera,
    subject: Subject,
    /// The size of the last pictures. Others of that size keep the view.
    size: Vec2,
    /// How far the line is from the middle, as a share of the width.
    wipe: f32,
    blinks_new: bool,
    /// `None` until the user says, since it depends on whether motion is reduced.
    is_paused: Option<bool>,
    /// `None` until these pictures have been blinked.
    next_blink: Option<Duration>,
    hides_outlines: bool,
    pub(super) highlighted: Option<usize>,
    /// The pixel under the pointer.
    pointed: Option<Vec2>,
}

impl Stage {
    pub(super) fn zoom_to(&mut self, part: Rect) {
        self.subject = Subject::Part(part);
    }

    pub(super) fn prepare_for(&mut self, pictures: &Pictures) {
        if std::mem::replace(&mut self.size, pictures.size()) != self.size || self.subject != Subject::Free {
            self.subject = Subject::Whole;
        }
        // The new picture has to show, however the last pair was left.
        (self.highlighted, self.wipe, self.next_blink) = (None, 0.0, None);
    }

    /// Whole zooms keep the pixels square and even.
    fn step_zoom(&mut self, inward: bool) {
        let level = self.camera.zoom().log2();
        let level = if inward { (level + 0.01).floor() + 1.0 } else { (level - 0.01).ceil() - 1.0 };
        self.set_zoom(level.exp2());
    }

    fn set_zoom(&mut self, zoom: f32) {
        self.camera.set_zoom(zoom);
        self.subject = Subject::Free;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, pictures: &Pictures) {
        let theme = ui.theme();
        let has_both = pictures.baseline.is_some() && pictures.new.is_some();
        self.show_tools(ui, has_both);
        row().grow(1).basis(0).min_height(0).gap(1).background(theme.border).show(ui, |ui| {
            let mode = self.mode;
            let panes: &[&[Side]] = match mode {
                _ if !has_both && pictures.new.is_some() => &[&[Side::New]],
                _ if !has_both => &[&[Side::Baseline]],
                Mode::SideBySide => &[&[Side::Baseline], &[Side::New]],
                Mode::Wipe => &[&[Side::Baseline, Side::New]],
                Mode::Blink if self.blink(ui) => &[&[Side::New]],
                Mode::Blink => &[&[Side::Baseline]],
                Mode::Difference => &[&[Side::Difference]],
            };
            let before = self.pointed;
            let mut pointed = None;
            for (index, sides) in panes.iter().enumerate() {
                let pane = column().key(index).grow(1).basis(0).min_width(0).background(theme.sunken);
                pane.show(ui, |ui| pointed = self.show_pane(ui, pictures, sides, index == 0).or(pointed));
            }
            self.pointed = pointed;
            if pointed != before {
                ui.rerun();
            }
        });
    }

    /// Says whether it is the new picture's turn.
    fn blink(&mut self, ui: &mut Ui) -> bool {
        self.blinks_new |= self.next_blink.is_none();
        let next = self.next_blink.get_or_insert(ui.now() + BLINK);
        if !self.is_paused.unwrap_or(ui.reduced_motion()) {
            if ui.now() >= *next {
                (self.blinks_new, *next) = (!self.blinks_new, ui.now() + BLINK);
            }
            ui.wake_after(*next - ui.now());
        }
        self.blinks_new
    }

    fn show_tools(&mut self, ui: &mut Ui, has_both: bool) {
        let theme = ui.theme();
        let tool = |symbol, name: &str, key| {
            button("").icon(symbol).quiet().name(name).tooltip(format_args!("{name} ({key})"))
        };
        bar(&theme).height(46).gap(4).border_bottom(1, theme.border).show(ui, |ui| {
            for ((mode, _), key) in MODES.into_iter().zip('1'..) {
                if ui.shortcut(Key::Char(key)) {
                    self.mode = mode;
                }
            }
            if ui.shortcut(Key::Char('b')) {
                (self.mode, self.is_paused, self.blinks_new) = (Mode::Blink, Some(true), !self.blinks_new);
            }
            segmented(&mut self.mode, MODES).name("Comparison").disabled(!has_both).shrink(0).show(ui);
            if self.mode == Mode::Blink && has_both {
                let is_paused = self.is_paused.unwrap_or(ui.reduced_motion());
                let (symbol, name) = if is_paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
                if button("").icon(symbol).quiet().tooltip(name).show(ui).clicked() {
                    self.is_paused = Some(!is_paused);
                }
            }
            spacer(ui);
            let outlines = tool(Icon::SquareDashed, "Outline the causes", 'O').selected(!self.hides_outlines);
            self.hides_outlines ^= outlines.margin_end(8).show(ui).clicked() | ui.shortcut(Key::Char('o'));
            if tool(Icon::Minus, "Zoom out", '−').show(ui).clicked() | ui.shortcut(Key::Char('-')) {
                self.step_zoom(false);
            }
            let percent = small(button(format_args!("{:.0}%", self.camera.zoom() * 100.0))).width(64);
            let percent = percent.tabular_digits(true).tooltip("Pixel for pixel (0)");
            if percent.show(ui).clicked() | ui.shortcut(Key::Char('0')) {
                self.set_zoom(1.0);
            }
            let is_typed = ui.shortcut(Key::Char('+')) | ui.shortcut(Key::Char('='));
            if tool(Icon::Plus, "Zoom in", '+').show(ui).clicked() || is_typed {
                self.step_zoom(true);
            }
            if tool(Icon::Maximize, "Fit", 'F').show(ui).clicked() | ui.shortcut(Key::Char('f')) {
                self.subject = Subject::Whole;
            }
        });
    }

    fn follow_subject(&mut self, ui: &mut Ui) {
        let (part, most) = match self.subject {
            Subject::Whole => (Rect::new(Vec2::ZERO, self.size), 4.0),
            Subject::Part(part) => (part.inflated(8.0), 16.0),
            Subject::Free => return,
        };
        let (room, scale) = (ui.size(), ui.pixel_scale());
        let zoom = ((room - 2.0 * MARGIN) * scale / part.size()).min_element().clamp(ZOOMS[0], most);
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        let offset = room / 2.0 - part.center() * zoom / scale;
        if (self.camera.offset(), self.camera.zoom()) != (offset, zoom) {
            self.camera = Camera::new(offset, zoom);
            ui.rerun();
        }
    }

    /// Returns the pixel under the pointer.
    fn show_pane(&mut self, ui: &mut Ui, pictures: &Pictures, sides: &[Side], leads: bool) -> Option<Vec2> {
        let theme = ui.theme();
        let picture = |side| match side {
            Side::Baseline => pictures.baseline.as_ref(),
            Side::New => pictures.new.as_ref(),
            Side::Difference => pictures.difference.as_ref().or(pictures.new.as_ref()),
        };
        let Some(images) = sides.iter().map(|&side| picture(side)).collect::<Option<Vec<_>>>() else {
            note(ui, Icon::ImageOff, theme.danger, "There is no picture to show", "");
            return None;
        };
        let captions =
            bar(&theme).height(34).justify_content(Justify::SpaceBetween).background(theme.background);
        captions.border_bottom(1, theme.border).font_size(theme.font.caption).show(ui, |ui| {
            for (index, (&side, image)) in sides.iter().zip(&images).enumerate() {
                let caption =
                    row().key(side).gap(8).min_width(0).align_items(Align::Center).tabular_digits(true);
                caption.when(index > 0, Styled::reverse).show(ui, |ui| self.show_caption(ui, side, image));
            }
        });
        column().grow(1).basis(0).min_height(0).relative().clip().show_with(ui, |ui| {
            // Each pane's own fitting would fight the other's.
            if ui.intercept_key(Key::Home) {
                self.subject = Subject::Whole;
            }
            if leads {
                self.follow_subject(ui);
            }
            // It only takes the input. Its own scaling would blur the pixels.
            let surface =
                pan_zoom().camera(&mut self.camera).zoom_limits(ZOOMS[0], ZOOMS[1]).tracks_pointer();
            let surface = surface.name(if leads { "Picture" } else { "Second picture" }).cursor(Cursor::Grab);
            let surface = surface.keyboard_focused(|s| s.outline(2, -2, theme.accent));
            let surface = surface.absolute().inset(0).size(percent(100), percent(100)).show(ui, |_| ());
            if surface.changed() {
                self.subject = Subject::Free;
                ui.rerun();
            }

            let (room, lens) = (ui.size(), Lens::new(&self.camera, ui.size(), ui.pixel_scale()));
            let split = lens.snapped(room.x * (0.5 + self.wipe));
            let mut layers = ui.state::<[Layer; 3]>();
            let canvas = canvas().absolute().inset(0).size(percent(100), percent(100));
            canvas.ignores_pointer().decorative().show(ui, |painter| {
                for (index, (&side, image)) in sides.iter().zip(&images).enumerate() {
                    let edges = if sides.len() == 1 { [0.0, room.x, 0.0] } else { [0.0, split, room.x] };
                    let clip = Rect::new(vec2(edges[index], 0.0), vec2(edges[index + 1], room.y));
                    let group = shape::group().key(side).clip(clip);
                    group.show(painter, |painter| layers[side as usize].draw(painter, image, lens, &theme));
                }
                let is_here = |outline: &Outline| {
                    self.mode != Mode::SideBySide || sides.contains(&Side::Baseline) == outline.is_in_baseline
                };
                let outlines = pictures.outlines.iter().enumerate().filter(|(index, outline)| {
                    is_here(outline) && self.highlighted.map_or(!self.hides_outlines, |only| only == *index)
                });
                for (index, outline) in outlines.take(MOST_OUTLINES) {
                    drawing::outline(painter, outline.rect, index + 1, lens);
                }
            });
            if sides.len() > 1 {
                self.show_wipe(ui, &theme, split, room.x);
            }
            surface.pointer().map(|point| lens.pixel_at(point))
        })
    }

    fn show_caption(&self, ui: &mut Ui, side: Side, image: &Image) {
        let size = image.size();
        match side {
            Side::Baseline => badge("Baseline"),
            Side::New => badge("New").accent(),
            Side::Difference => badge("Differing pixels").danger(),
        }
        .shrink(0)
        .show(ui);
        label(format_args!("{} × {}", size.x, size.y)).muted().text_wrap(false).shrink(0).show(ui);
        let pointed = self.pointed.filter(|_| side != Side::Difference);
        if let Some((at, color)) = pointed.and_then(|at| Some((at, drawing::color_at(image, at)?))) {
            swatch(ui, color);
            let [r, g, b, _] = color.to_array();
            label(format_args!("#{r:02X}{g:02X}{b:02X} at {}, {}", at.x, at.y)).muted().ellipsis().show(ui);
        }
    }

    fn show_wipe(&mut self, ui: &mut Ui, theme: &Theme, split: f32, width: f32) {
        let handle = column().absolute().top(0).bottom(0).left(split - 14.0).width(28).center();
        let handle = handle.role(Role::Slider).name("Wipe line").draggable().focusable();
        let handle = handle.cursor(Cursor::EwResize).keyboard_focused(|s| s.outline(2, -2, theme.accent));
        handle.show(ui, |ui| {
            let keys = f32::from(ui.key_pressed(Key::Right)) - f32::from(ui.key_pressed(Key::Left));
            let step = keys * 0.02 + ui.response().drag_delta().x / width.max(1.0);
            if step != 0.0 {
                self.wipe = (self.wipe + step).clamp(-0.5, 0.5);
                ui.rerun();
            }
            ui.set_value(format_args!("{:.0}%", (self.wipe + 0.5) * 100.0));
            column().absolute().top(0).bottom(0).left(13).width(2).background(theme.accent).show(ui, |_| ());
            let knob = column().relative().size(28, 28).radius(14).center().shadow(0, 1, 4, theme.shadow);
            let knob = knob.background(theme.accent).color(theme.on_accent);
            knob.show(ui, |ui| icon(Icon::ChevronsLeftRight).show(ui))
        });
    }
}
