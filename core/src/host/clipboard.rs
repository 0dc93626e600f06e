//! The one clipboard of a program's windows and nested UIs.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Image;
use crate::input::Clipboard;

/// Whether this system has a primary selection, which selecting sets and the middle button pastes.
pub const HAS_PRIMARY_SELECTION: bool = cfg!(all(unix, not(target_vendor = "apple")));

/// Where a paste comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    /// What was last copied.
    Clipboard,
    /// What was last selected.
    Primary,
}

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
        Self::new(PrivateClipboard::default())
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

    fn primary_text(&mut self) -> Option<String> {
        self.0.borrow_mut().primary_text()
    }

    fn set_primary_text(&mut self, text: &str) {
        self.0.borrow_mut().set_primary_text(text);
    }
}

#[derive(Default)]
struct PrivateClipboard {
    text: Option<String>,
    image: Option<Image>,
    primary: String,
}

impl Clipboard for PrivateClipboard {
    fn text(&mut self) -> Option<String> {
        self.text.clone()
    }

    fn set_text(&mut self, text: &str) {
        (self.text, self.image) = (Some(text.into()), None);
    }

    fn image(&mut self) -> Option<Image> {
        self.image.clone()
    }

    fn set_image(&mut self, image: &Image) {
        (self.text, self.image) = (None, Some(image.clone()));
    }

    fn primary_text(&mut self) -> Option<String> {
        Some(self.primary.clone()).filter(|text| !text.is_empty())
    }

    fn set_primary_text(&mut self, text: &str) {
        self.primary = text.into();
    }
}
