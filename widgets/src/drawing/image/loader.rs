//! The inside of an image that has to be decoded: a placeholder, and then the picture or what went wrong.

use std::rc::Rc;

use tilepane_core::glam::Vec2;
use tilepane_core::text::TextAlign;
use tilepane_core::{Color, Image, ImageFit, Interactive, Painted, Styled, Typeset, Ui};

use super::cache::{ImageCache, Load};
use super::decode::Picture;
use super::flaw::Flaw;
use super::load::{Loaded, Outcome};
use super::sizing::{Extent, Palette, Room};
use super::source::Encoded;
use crate::{Icon, Localized, Themed, Word, column, icon, label};

/// A smaller box has no room for the words of an error.
const ROOM_FOR_WORDS: Vec2 = Vec2::new(120.0, 80.0);
/// The size of a picture in a list until it is measured. With none, the list would build and load all its rows.
const GUESS: Vec2 = Vec2::splat(16.0);

#[derive(Default)]
struct Loader {
    id: u64,
    /// It outlasts the pixels, so that the box keeps its size.
    extent: Option<Extent>,
    /// What stands for the picture's own size until then.
    guess: Vec2,
    /// It stays while another size is loaded.
    shown: Option<Result<Picture, Flaw>>,
    /// Whether that is a picture that it has no need to check, so that a load is only for another size.
    is_confirmed: bool,
    load: Option<Rc<Load>>,
    /// What the last load was for. It is `None` for one that only measures.
    room: Option<Room>,
    /// The logical size of the box while it was empty.
    empty_size: Vec2,
    placeholder: Option<(Color, Image)>,
}

pub(super) fn show(ui: &mut Ui, source: Encoded, fit: ImageFit, plays: bool) {
    let (cache, mut loader, id) = (ui.shared::<ImageCache>(), ui.state::<Loader>(), source.id());
    if loader.id != id {
        *loader = Loader { id, extent: cache.extent(id), ..Loader::default() };
    }
    if let Some(outcome) = loader.load.as_ref().and_then(|load| cache.poll(ui, id, loader.room, load)) {
        loader.receive(outcome);
    }
    if !matches!(loader.shown, Some(Err(_))) {
        loader.update(ui, &cache, source, fit);
    }
    if loader.load.is_some() {
        ui.await_content();
        // A memo around this has to open when the load ends, also one that another widget began.
        ui.waker();
    }
    match &loader.shown {
        Some(Ok(Picture { animation: Some((animation, _)), .. })) if plays => {
            ui.set_animation(animation, fit)
        }
        Some(Ok(picture)) => ui.set_image(&picture.image, fit),
        Some(Err(why)) => failure(ui, why, loader.empty_size),
        None => {
            let (color, natural) =
                (ui.theme().sunken, loader.extent.map_or(loader.guess, |extent| extent.natural));
            loader.placeholder.take_if(|(old, _)| *old != color);
            let (_, blank) =
                loader.placeholder.get_or_insert_with(|| (color, Image::from_fn(1, 1, |_, _| color)));
            ui.set_image(&blank.clone().with_natural_size(natural), ImageFit::Fill);
            let loading = ui.say(Word::Loading);
            ui.set_value(loading);
        }
    }
}

impl Loader {
    fn update(&mut self, ui: &mut Ui, cache: &ImageCache, source: Encoded, fit: ImageFit) {
        let (response, size) = (ui.response(), ui.content_box().size());
        if ui.size_of(&response).is_none() {
            // Layout starts again when the back end is replaced, which is no reason to let the picture go.
            _ = self.shown.is_some() && ui.is_near_view();
            return;
        }
        let is_measuring = self.load.is_some() && self.room.is_none();
        if !is_measuring || self.guess == Vec2::ZERO {
            self.empty_size = size;
        }
        // Boxes that are sized by their pictures all lie in one place until those are measured, so measure before
        // asking which are near.
        if is_measuring || (self.extent.is_none() && self.load.is_none() && ui.is_sized_by_content()) {
            self.load.get_or_insert_with(|| cache.start(ui, source, None));
            if ui.is_among_virtual_rows() {
                self.guess = GUESS;
            }
        } else if !ui.is_near_view() {
            (self.shown, self.is_confirmed, self.load, self.room) = Default::default();
        } else {
            // Read the text colour only if the picture uses it, since each change then runs the view.
            let follows_color = self.extent.is_none_or(|extent| extent.follows.color);
            let color = if follows_color { ui.text_color() } else { Color::default() };
            let (palette, pixel_scale) =
                (Palette { color, is_dark: ui.theme().is_dark }, ui.pixel_scale() * ui.magnification());
            let room = Room { size: (size * pixel_scale).round().as_uvec2(), fit, pixel_scale, palette };
            if self.needs(room) {
                self.request(ui, cache, source, room);
            }
        }
    }

    fn needs(&self, room: Room) -> bool {
        match &self.shown {
            Some(Err(_)) => false,
            // It has been squeezed to nothing, or has yet to be laid out with its picture.
            Some(Ok(_)) if room.size.min_element() == 0 => false,
            Some(Ok(Picture { extent, .. })) => {
                self.room.is_none_or(|old| old.variant(*extent) != room.variant(*extent))
            }
            // Starting again for each new size would show nothing for as long as the box keeps changing.
            None => self.load.is_none(),
        }
    }

    fn receive(&mut self, outcome: Outcome) {
        self.load = None;
        match outcome {
            Ok((Loaded::Measured(extent, _), _)) => self.extent = Some(extent),
            Ok((Loaded::Decoded(picture), _)) => {
                (self.extent, self.is_confirmed) = (Some(picture.extent), true);
                self.shown = Some(Ok(picture));
            }
            // A picture in the wrong size is better than an error in its place.
            Err(_) if self.is_confirmed => {}
            Err(why) => self.shown = Some(Err(why)),
        }
    }

    fn request(&mut self, ui: &mut Ui, cache: &ImageCache, source: Encoded, room: Room) {
        let cached = cache.get(self.id, room);
        // A file may have changed since another widget showed it.
        let is_trusted =
            cached.as_ref().is_some_and(|(_, version)| self.shown.is_some() || version.is_none());
        self.is_confirmed |= is_trusted;
        self.load = (!is_trusted).then(|| cache.start(ui, source, Some(room)));
        self.room = Some(room);
        if let Some((picture, _)) = cached {
            (self.extent, self.shown) = (Some(picture.extent), Some(Ok(picture)));
        }
    }
}

/// `room` is what the box had while it was empty.
fn failure(ui: &mut Ui, why: &Flaw, room: Vec2) {
    let (theme, why) = (ui.theme(), &why.say(&ui.locale()));
    let is_cramped = |axis: usize| room[axis] > 0.0 && room[axis] < ROOM_FOR_WORDS[axis];
    let has_words = room.x == 0.0 || !(is_cramped(0) || is_cramped(1));
    ui.set_value(why);
    let panel = column().grow(1).min_height(0).center().gap(theme.space.tiny).tooltip(why);
    let panel = panel.when(has_words, |panel| panel.padding(theme.space.small));
    panel.background(theme.soft(theme.danger)).color(theme.danger).show(ui, |ui| {
        icon(Icon::ImageOff).show(ui);
        if has_words {
            label(why).font_size(theme.font.caption).text_align(TextAlign::Center).max_lines(4).show(ui);
        }
    });
}
