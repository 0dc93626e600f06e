//! The inside of an image that has to be decoded: a placeholder, and then the picture or what went wrong.

use std::rc::Rc;

use tilepane_core::glam::Vec2;
use tilepane_core::text::TextAlign;
use tilepane_core::{Color, Image, ImageFit, Interactive, Painted, Styled, Typeset, Ui};

use super::cache::{ImageCache, Load, Outcome};
use super::decode::Decoded;
use super::sizing::Room;
use super::source::Encoded;
use crate::{Icon, Themed, column, icon, label};

/// A smaller box has no room for the words of an error.
const ROOM_FOR_WORDS: Vec2 = Vec2::new(120.0, 80.0);

#[derive(Default)]
struct Loader {
    id: u64,
    /// It stays while another size is loaded.
    shown: Option<Outcome>,
    /// Whether that is a picture that it has no need to check, so that a load is only for another size.
    is_confirmed: bool,
    load: Option<Rc<Load>>,
    /// What the last load was for.
    room: Option<Room>,
    placeholder: Option<(Color, Image)>,
}

pub(super) fn show(ui: &mut Ui, source: Encoded, fit: ImageFit) {
    let (cache, mut loader, id) = (ui.shared::<ImageCache>(), ui.state::<Loader>(), source.id());
    if loader.id != id {
        *loader = Loader { id, ..Loader::default() };
    }
    if let Some(outcome) = loader.load.as_ref().and_then(|load| cache.poll(ui, id, load)) {
        loader.receive(outcome);
    }
    if let Some(room) = room(ui, fit).filter(|room| loader.needs(*room)) {
        loader.request(ui, &cache, source, room);
    }
    match &loader.shown {
        Some(Ok(decoded)) => ui.set_image(&decoded.image, fit),
        Some(Err(why)) => {
            failure(ui, why, loader.room.map_or(Vec2::ZERO, |room| room.size.as_vec2() / room.pixel_scale))
        }
        None => {
            let (color, natural) =
                (ui.theme().sunken, cache.extent(id).map_or(Vec2::ZERO, |extent| extent.natural));
            loader.placeholder.take_if(|(old, _)| *old != color);
            let (_, blank) =
                loader.placeholder.get_or_insert_with(|| (color, Image::from_fn(1, 1, |_, _| color)));
            ui.set_image(&blank.clone().with_natural_size(natural), ImageFit::Fill);
            ui.set_value("Loading");
        }
    }
}

/// `None` before the first layout.
fn room(ui: &mut Ui, fit: ImageFit) -> Option<Room> {
    let (response, pixel_scale) = (ui.response(), ui.pixel_scale());
    let size = (ui.content_box().size() * pixel_scale).round().as_uvec2();
    ui.size_of(&response).map(|_| Room { size, fit, pixel_scale })
}

impl Loader {
    fn needs(&self, room: Room) -> bool {
        match &self.shown {
            Some(Err(_)) => false,
            // It has been squeezed to nothing, or has yet to be laid out with its picture.
            Some(Ok(_)) if room.size.min_element() == 0 => false,
            Some(Ok(Decoded { extent, .. })) => {
                self.room.is_none_or(|old| old.pixels_for(*extent) != room.pixels_for(*extent))
            }
            // Starting again for each new size would show nothing for as long as the box keeps changing.
            None => self.load.is_none(),
        }
    }

    fn receive(&mut self, outcome: Outcome) {
        self.load = None;
        // A picture in the wrong size is better than an error in its place.
        if outcome.is_ok() || !self.is_confirmed {
            self.is_confirmed = outcome.is_ok();
            self.shown = Some(outcome);
        }
    }

    fn request(&mut self, ui: &mut Ui, cache: &ImageCache, source: Encoded, room: Room) {
        let cached = cache.get(self.id, room);
        // A file may have changed since another widget showed it.
        let is_trusted =
            cached.as_ref().is_some_and(|cached| self.shown.is_some() || cached.version.is_none());
        self.is_confirmed |= is_trusted;
        self.load = (!is_trusted).then(|| cache.start(ui, source, room));
        self.shown = cached.map(Ok).or(self.shown.take());
        self.room = Some(room);
        // A memo around this has to open when the load ends, also one that another widget began.
        ui.waker();
    }
}

/// `room` is what the box had while it was empty.
fn failure(ui: &mut Ui, why: &str, room: Vec2) {
    let theme = ui.theme();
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
