//! Animated GIF, WebP and PNG files. Only the file is kept, and each frame is decoded when it is next.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageFormat};

use super::Image;
use super::decode::{finish, shrink};
use super::header::{Opened, area, can_allocate, format_of, frame_limits};
use super::profile::Profile;

/// A larger animation is a still picture, since playing one takes four times the memory of a frame.
const MOST_PIXELS: u64 = 4096 * 4096;
/// Files ask for no delay, or next to none, and are made to look right in browsers, which give them a long one.
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// A picture, and how long it shows.
pub(crate) type TimedFrame = (Image, Duration);

/// A file of several frames, for [`Ui::set_animation`](crate::Ui::set_animation). Clones share it.
#[derive(Clone)]
pub struct AnimatedImage(Arc<Reel>);

struct Reel {
    first: TimedFrame,
    /// Gives the frames after the first, through every loop. As a closure, it links the decoders only where one is made.
    later: Box<dyn Fn() -> Box<dyn Iterator<Item = TimedFrame>> + Send + Sync>,
}

#[derive(Clone)]
struct File(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl AnimatedImage {
    /// Opens an animated GIF, WebP or PNG file, whose frames get the size that `choose` gives, as in
    /// [`Image::decode_within`]. It is `None` for any other file, and for one of more than 4096 by 4096 pixels.
    pub fn decode_within(
        file: Arc<dyn AsRef<[u8]> + Send + Sync>,
        choose: impl FnOnce(UVec2) -> UVec2,
    ) -> Option<Self> {
        Self::open(File(file), Box::new(choose))
    }

    fn open(file: File, choose: Box<dyn FnOnce(UVec2) -> UVec2 + '_>) -> Option<Self> {
        let may_move =
            |format: &ImageFormat| [ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Png].contains(format);
        let format = format_of(file.as_ref()).ok().filter(may_move)?;
        let mut opened =
            Opened::new(file.as_ref(), format).ok().filter(|it| area(it.stored) <= MOST_PIXELS)?;
        let (stored, orientation) = (opened.stored, opened.orientation);
        let (mut frames, plays) =
            frames_of(&file, format, stored).filter(|_| can_allocate(4 * 4 * area(stored)))?;
        let first = frames.next()?.ok()?;
        frames.next()?.ok()?;

        let (wanted, natural) = (opened.wanted(choose), opened.turned(stored));
        let profile = Arc::new(Profile::of(file.as_ref(), format, &mut opened.decoder));
        drop(opened);
        let timed = move |frame: image::Frame| {
            let delay = Some(Duration::from(frame.delay())).filter(|delay| *delay > NO_DELAY);
            let pixels = shrink(frame.into_buffer().into(), wanted);
            (finish(pixels, (*profile).as_ref(), orientation, natural), delay.unwrap_or(USUAL_DELAY))
        };
        let first = timed(first);
        let later = move || -> Box<dyn Iterator<Item = TimedFrame>> {
            let file = file.clone();
            let loops = (0..plays).map_while(move |_| frames_of(&file, format, stored));
            // A file that is cut short or damaged loops over the frames that it has.
            Box::new(loops.flat_map(|(frames, _)| frames.map_while(Result::ok)).skip(1).map(timed.clone()))
        };
        Some(Self(Arc::new(Reel { first, later: Box::new(later) })))
    }

    /// The frame that it starts with.
    pub fn first_frame(&self) -> &Image {
        &self.0.first.0
    }

    pub(crate) fn start(&self) -> TimedFrame {
        self.0.first.clone()
    }

    pub(crate) fn later_frames(&self) -> impl Iterator<Item = TimedFrame> + use<> {
        (self.0.later)()
    }
}

impl fmt::Debug for AnimatedImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnimatedImage").field(self.first_frame()).finish()
    }
}

/// The frames of one loop, and how many times they play.
fn frames_of(file: &File, format: ImageFormat, size: UVec2) -> Option<(Frames<'static>, u64)> {
    fn counted(decoder: impl AnimationDecoder<'static>) -> (Frames<'static>, u64) {
        let plays = match decoder.loop_count() {
            LoopCount::Infinite => u64::MAX,
            LoopCount::Finite(plays) => plays.get().into(),
        };
        (decoder.into_frames(), plays)
    }
    let reader = Cursor::new(file.clone());
    match format {
        ImageFormat::Gif => {
            // A GIF counts its repeats, and plays once if it has no count. `image` would loop that for ever.
            let plays = match gif::Decoder::new(file.as_ref()).ok()?.repeat() {
                gif::Repeat::Finite(repeats) => 1 + u64::from(repeats),
                gif::Repeat::Infinite => u64::MAX,
            };
            let mut decoder = GifDecoder::new(reader).ok()?;
            decoder.set_limits(frame_limits(size)).ok()?;
            Some((decoder.into_frames(), plays))
        }
        ImageFormat::WebP => WebPDecoder::new(reader).ok().filter(WebPDecoder::has_animation).map(counted),
        _ => {
            let decoder = PngDecoder::with_limits(reader, frame_limits(size)).ok()?;
            decoder.is_apng().ok()?.then(|| decoder.apng().ok().map(counted))?
        }
    }
}
