use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use tilepane_core::glam::Vec2;
use tilepane_core::{Image, Response, Scalar, Shown, TextBuffer, Ui};

use crate::app::root::show_root;
use crate::locale::follow_locale;
use crate::theme::follow_theme;
use crate::{Localized, Themed, Today};

/// Another window of the program. Made by [`window`].
#[must_use = "a window does not open until `.show(ui, ..)`"]
pub struct Window {
    title: TextBuffer,
    size: Vec2,
    min_size: Option<Vec2>,
    icon: Option<Image>,
    raise: bool,
    key: Option<u64>,
}

crate::shows_with!(Window, always);

/// The title that a window was last declared with. Code inside it may have set another since.
#[derive(Default)]
struct DeclaredTitle(String);

/// A window that is open for as long as it is declared. Its content is a column that fills it, in the theme
/// that is in force here.
///
/// The content runs at once, so it borrows your state like any container's. Inside it, `ui` means that window:
/// its size, focus, shortcuts, title and request to close.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::{button, switch, window};
/// fn view(open: &mut bool, sounds: &mut bool, ui: &mut Ui) {
///     *open |= button("Preferences").show(ui).clicked();
///     if *open {
///         let preferences = window("Preferences").size(400, 300).show(ui, |ui| switch(sounds, "Sounds").show(ui));
///         *open = !preferences.dismissed();
///     }
/// }
/// ```
pub fn window(title: impl Display) -> Window {
    let (title, size) = (TextBuffer::new(title), Vec2::new(480.0, 360.0));
    Window { title, size, min_size: None, icon: None, raise: false, key: None }
}

impl Window {
    /// Sets the size that it opens with, in logical pixels. The default is 480 by 360.
    pub fn size(self, width: impl Scalar, height: impl Scalar) -> Self {
        Self { size: Vec2::new(width.to_f32(), height.to_f32()), ..self }
    }

    /// Sets the least that the user can shrink it to.
    pub fn min_size(self, width: impl Scalar, height: impl Scalar) -> Self {
        Self { min_size: Some(Vec2::new(width.to_f32(), height.to_f32())), ..self }
    }

    /// Sets its picture in the title bar and the task bar, in place of that of the window that declares it.
    pub fn icon(self, icon: &Image) -> Self {
        Self { icon: Some(icon.clone()), ..self }
    }

    /// Brings it to the front if `now`, as when the button that opens it is clicked again.
    pub fn raise(self, now: bool) -> Self {
        Self { raise: now, ..self }
    }

    /// Identifies it by `key` rather than by its place in the code, as each of a list of windows needs.
    pub fn key(self, key: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Self { key: Some(hasher.finish()), ..self }
    }

    /// Declares the window with its content. The response is [`dismissed`](Response::dismissed) when the user
    /// asks to close it and the content does not [keep it open](Ui::keep_open), or the content calls
    /// [`close`](Ui::close). Stop declaring it then.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (theme, size, key) = (ui.theme(), self.size, self.key);
        let (today, locale) = (*ui.shared::<Today>(), ui.locale());
        let root = |ui: &mut Ui| {
            self.apply(ui);
            follow_theme(ui, Some(&theme));
            follow_locale(ui, locale);
            show_root(ui, false, |ui: &mut Ui| _ = ui.with_shared(today, content));
        };
        match key {
            Some(key) => ui.keyed(key, |ui| ui.declare_window(size, root)),
            None => ui.declare_window(size, root),
        }
    }

    fn apply(&self, ui: &mut Ui) {
        let mut declared = ui.state::<DeclaredTitle>();
        if declared.0 != *self.title {
            declared.0 = self.title.to_string();
            ui.set_window_title(&declared.0);
        }
        if let Some(size) = self.min_size {
            ui.set_window_min_size(size.x, size.y);
        }
        if let Some(icon) = &self.icon {
            ui.set_window_icon(icon);
        }
        if self.raise {
            ui.raise_window();
        }
    }
}
