//! winit reports dragged files one at a time. A view gets them together.

use std::path::PathBuf;

use tilepane_core::input::InputEvent;
use winit::event::WindowEvent;

#[derive(Default)]
pub(super) struct FileDrop {
    hovered: Vec<PathBuf>,
    hover_changed: bool,
    dropped: Vec<PathBuf>,
}

impl FileDrop {
    /// Says whether the event was about files.
    pub(super) fn gather(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::HoveredFile(path) => {
                // X11 starts the list again if the pointer moves before the first answer has come.
                if self.hovered.first() == Some(path) {
                    self.hovered.clear();
                }
                self.hovered.push(path.clone());
            }
            WindowEvent::HoveredFileCancelled => self.hovered.clear(),
            WindowEvent::DroppedFile(path) => {
                self.hovered.clear();
                self.dropped.push(path.clone());
            }
            _ => return false,
        }
        self.hover_changed = true;
        true
    }

    /// The event that those gathered since the last call add up to.
    pub(super) fn finish(&mut self) -> Option<InputEvent> {
        std::mem::take(&mut self.hover_changed).then(|| match std::mem::take(&mut self.dropped) {
            dropped if dropped.is_empty() => InputEvent::FilesHovered(self.hovered.clone()),
            dropped => InputEvent::FilesDropped(dropped),
        })
    }
}
