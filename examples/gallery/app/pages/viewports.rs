use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};

use super::super::parts::{card, cards, setting};
use super::super::prelude::*;
use super::cube::Cube;

pub(super) struct Viewports {
    turn: i32,
    tilt: i32,
    stream: FrameStream,
    frames_sent: Arc<AtomicU32>,
    /// The thread that sends frames ends when this is dropped.
    playing: Option<Sender<()>>,
}

impl Default for Viewports {
    fn default() -> Self {
        Self { turn: 35, tilt: 25, stream: FrameStream::new(), frames_sent: Arc::default(), playing: None }
    }
}

/// Stands in for a decoder.
fn ripples(frame: u32) -> Image {
    let time = frame as f32 / 30.0;
    Image::from_fn(192, 108, |x, y| {
        let at = vec2(x as f32, y as f32) / 22.0;
        let wave = (at.x + time).sin()
            + (at.y * 1.3 - time).sin()
            + (at.distance(vec2(6.0, 1.0)) * 1.4 - time * 2.0).sin();
        let warm = Color::hex(0xf0708c).mix(Color::hex(0xffc58a), (wave / 3.0).max(0.0));
        warm.mix(Color::hex(0x3b3f9e), (-wave / 2.5).clamp(0.0, 1.0))
    })
}

impl Viewports {
    fn play(&self) -> Sender<()> {
        let (stream, sent, (playing, stop)) = (self.stream.clone(), self.frames_sent.clone(), channel());
        std::thread::spawn(move || {
            while stop.recv_timeout(ms(33)) == Err(RecvTimeoutError::Timeout) {
                if stream.is_watched() {
                    stream.send_image(ripples(sent.fetch_add(1, Ordering::Relaxed)));
                }
            }
        });
        playing
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        if self.stream.latest().is_none() {
            self.stream.send_image(ripples(0));
        }
        cards().show(ui, |ui| {
            card(ui, "Your own passes", "wgpu draws the cube, and only when an angle changes.", |ui| {
                let (turn, tilt) = (self.turn, self.tilt);
                viewport((turn, tilt))
                    .name(tr("A cube"))
                    .height(220)
                    .radius(8)
                    .background(theme.sunken)
                    .show(ui, Cube::new, |cube, frame| cube.draw(frame, turn, tilt));
                setting(ui, "Turn", &mut self.turn, -180..=180, "°");
                setting(ui, "Tilt", &mut self.tilt, -90..=90, "°");
            });
            card(ui, "A stream of frames", "Another thread sends them, and the view does not run.", |ui| {
                video(&self.stream).name(tr("Ripples")).fit(ImageFit::Cover).height(220).radius(8).show(ui);
                let mut plays = self.playing.is_some();
                if switch(&mut plays, "Play").show(ui).changed() {
                    self.playing = plays.then(|| self.play());
                }
            });
        });
    }
}
