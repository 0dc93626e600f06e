use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use tilepane_core::desktop::{WindowFrame, WindowPlacement, WindowRelation};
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
    placement: Option<WindowPlacement>,
    frame: Option<WindowFrame>,
    resizable: Option<bool>,
    relation: Option<WindowRelation>,
    raise: bool,
    key: Option<u64>,
}

crate::shows_with!(Window, always);

/// The title that a window was last declared with. Code inside it may have set another since.
#[derive(Default)]
struct DeclaredTitle(String);

#[derive(Default)]
struct HasOpened(bool);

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
    Window {
        title,
        size,
        min_size: None,
        icon: None,
        placement: None,
        frame: None,
        resizable: None,
        relation: None,
        raise: false,
        key: None,
    }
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

    /// Sets where it opens, in place of its size, as [`Ui::window_placement`] gave it in its content. `None` changes
    /// nothing.
    pub fn placement(self, placement: impl Into<Option<WindowPlacement>>) -> Self {
        Self { placement: placement.into(), ..self }
    }

    /// Sets who draws its title bar.
    pub fn frame(self, frame: WindowFrame) -> Self {
        Self { frame: Some(frame), ..self }
    }

    /// Sets whether the user can resize and maximise it.
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable: Some(resizable), ..self }
    }

    /// Has it open centred on the window that declares it, and stay above that, as a palette of tools does.
    pub fn owned(self) -> Self {
        Self { relation: self.relation.or(Some(WindowRelation::Owned)), ..self }
    }

    /// Makes it [owned](Self::owned), and keeps all input from its owner, which cannot be closed either.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// # use tilepane_widgets::prelude::*;
    /// fn sign_in(name: &mut String, asking: &mut bool, ui: &mut Ui) {
    ///     if *asking {
    ///         let form = window("Sign in").size(320, 120).modal().resizable(false);
    ///         *asking = !form.show(ui, |ui| text_input(name).hint("Name").show(ui)).dismissed();
    ///     }
    /// }
    /// ```
    pub fn modal(self) -> Self {
        Self { relation: Some(WindowRelation::Modal), ..self }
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
        if !std::mem::replace(&mut ui.state::<HasOpened>().0, true)
            && let Some(placement) = self.placement
        {
            ui.set_window_placement(placement);
        }
        if let Some(frame) = self.frame {
            ui.set_window_frame(frame);
        }
        if let Some(resizable) = self.resizable {
            ui.set_window_resizable(resizable);
        }
        ui.set_window_relation(self.relation.unwrap_or_default());
        if self.raise {
            ui.raise_window();
        }
    }
}
