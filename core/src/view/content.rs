//! How a widget gives its box a picture to show.

use super::ui::Ui;
use crate::tree::Content;
use crate::{AnimatedImage, FrameStream, Image, ImageFit, Viewer};

impl Ui<'_> {
    /// Shows a picture in the enclosing box, which takes its [natural size](Image::natural_size).
    pub fn set_image(&mut self, image: &Image, fit: ImageFit) {
        let id = self.tree.claim_content();
        if !matches!(&self.tree.nodes[id].content, Content::Image(old, old_fit) if old == image && *old_fit == fit)
        {
            self.tree.replace_content(id, Content::Image(image.clone(), fit));
        }
    }

    /// Like [`set_image`](Self::set_image), for a picture that plays without the view running. It rests while no box
    /// shows it on screen, and while motion is reduced.
    pub fn set_animation(&mut self, animation: &AnimatedImage, fit: ImageFit) {
        let id = self.enclosing_box();
        let frame = self.tree.playbacks.join(id, self.tree.nodes[id].runs, animation);
        self.set_image(&frame, fit);
    }

    /// Says, for this run, that the enclosing box's content is on its way. An export of the box waits for a run that
    /// no longer says so.
    pub fn await_content(&mut self) {
        self.tree.await_content();
    }

    /// How many times a [`waker`](Self::waker) has run the view. It stays the same through the runs of one frame, so
    /// a widget that takes results only when it has changed lets the frame settle, however fast they come.
    pub fn wake_count(&self) -> u64 {
        self.tree.clock.wakes_heard
    }

    /// Gives the enclosing box a layer to itself, which follows a stream without the view running.
    pub fn set_frames(&mut self, stream: &FrameStream, fit: ImageFit) {
        let id = self.tree.claim_content();
        if !matches!(&self.tree.nodes[id].content, Content::Frames(old, old_fit) if old.watches(stream) && *old_fit == fit)
        {
            let waker = self.tree.clock.waker.clone();
            let viewer = Box::new(Viewer::new(stream, move || waker.wake_host()));
            self.tree.replace_content(id, Content::Frames(viewer, fit));
            self.tree.clock.viewers.insert(id);
        }
    }
}
