//! The one clipboard of a program's windows and nested UIs.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Image;
use crate::input::Clipboard;

/// A handle to a clipboard. Clones are the same clipboard. The default is one that no other program sees.
#[derive(Clone)]
pub struct SharedClipboard(Rc<RefCell<dyn Clipboard>>);

impl SharedClipboard {
    /// The first handle to `clipboard`.
    pub fn new(clipboard: impl Clipboard + 'static) -> Self {
        Self(Rc::new(RefCell::new(clipboard)))
    }
}

impl Default for SharedClipboard {
    fn default() -> Self {
        Self::new(PrivateClipboard::Empty)
    }
}

impl Clipboard for SharedClipboard {
    fn text(&mut self) -> Option<String> {
        self.0.borrow_mut().text()
    }

    fn set_text(&mut self, text: &str) {
        self.0.borrow_mut().set_text(text);
    }

    fn image(&mut self) -> Option<Image> {
        self.0.borrow_mut().image()
    }

    fn set_image(&mut self, image: &Image) {
        self.0.borrow_mut().set_image(image);
    }
}

enum PrivateClipboard {
    Empty,
    Text(String),
    Image(Image),
}

impl Clipboard for PrivateClipboard {
    fn text(&mut self) -> Option<String> {
        if let Self::Text(text) = self { Some(text.clone()) } else { None }
    }

    fn set_text(&mut self, text: &str) {
        *self = Self::Text(text.into());
    }

    fn image(&mut self) -> Option<Image> {
        if let Self::Image(image) = self { Some(image.clone()) } else { None }
    }

    fn set_image(&mut self, image: &Image) {
        *self = Self::Image(image.clone());
    }
}
