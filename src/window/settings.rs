//! Passes a view's settings for its window on to the window system.

use tilepane_core::Image;
use tilepane_core::glam::{UVec2, Vec2};
use tilepane_core::tree::{Tree, WindowSettings};
use winit::dpi::PhysicalSize;
use winit::window::{Fullscreen, Icon, Window, WindowButtons};

use super::messages::SettingsChange;
use super::placing::{Placer, native_size};
use super::platform::WindowManager;

/// Window systems scale an icon themselves, and X11 cannot take a very large one.
const LARGEST_ICON: u32 = 256;

/// What the event loop has been asked to tell the window system.
pub(super) struct Applied {
    settings: WindowSettings,
    zoom: f32,
}

/// A picture as systems take an icon: RGBA bytes with straight alpha, and its size.
pub(super) fn icon_pixels(mut image: &Image) -> Option<(Vec<u8>, UVec2)> {
    while image.size().max_element() > LARGEST_ICON {
        image = image.halved();
    }
    (image.size().min_element() > 0).then(|| (image.to_rgba().into_raw(), image.size()))
}

fn native_icon(image: &Image) -> Option<Icon> {
    icon_pixels(image).and_then(|(bytes, size)| Icon::from_rgba(bytes, size.x, size.y).ok())
}

impl Applied {
    /// For a window that was made hidden, and has only its title.
    pub(super) fn new(title: &str) -> Self {
        let settings = WindowSettings { title: title.into(), hidden: true, ..WindowSettings::default() };
        Self { settings, zoom: 1.0 }
    }

    /// What the view has changed since the last call.
    pub(super) fn follow(&mut self, tree: &Tree) -> Option<Box<SettingsChange>> {
        let (new, zoom) = (&tree.window.settings, tree.zoom());
        let is_rezoomed =
            std::mem::replace(&mut self.zoom, zoom.factor) != zoom.factor && new.min_size != Vec2::ZERO;
        (self.settings != *new || is_rezoomed).then(|| {
            let old = std::mem::replace(&mut self.settings, new.clone());
            SettingsChange { old, new: new.clone(), size: tree.system_viewport().0, zoom, is_rezoomed }.into()
        })
    }

    /// Tells the view if the user has entered or left full screen by the system's own means. Says whether they have.
    pub(super) fn notice_fullscreen(&mut self, tree: &mut Tree, fullscreen: bool) -> bool {
        let is_news = std::mem::replace(&mut self.settings.fullscreen, fullscreen) != fullscreen;
        if is_news {
            tree.set_fullscreen(fullscreen);
        }
        is_news
    }
}

impl SettingsChange {
    /// Returns the window's new size if it grew at once, since no event follows then.
    pub(super) fn apply(
        &self,
        window: &Window,
        manager: Option<&WindowManager>,
        placer: &mut Placer,
        fixed_scale: Option<f32>,
    ) -> Option<PhysicalSize<u32>> {
        let Self { old, new, size, zoom, is_rezoomed } = self;
        let mut grown = None;
        if old.title != new.title {
            window.set_title(&new.title);
        }
        if old.icon != new.icon {
            let icon = new.icon.as_ref().and_then(native_icon);
            #[cfg(windows)]
            winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon.clone());
            window.set_window_icon(icon);
        }
        if old.fixed_size != new.fixed_size {
            window.set_resizable(!new.fixed_size);
            let buttons = WindowButtons::all();
            window.set_enabled_buttons(if new.fixed_size {
                buttons - WindowButtons::MAXIMIZE
            } else {
                buttons
            });
        }
        let has_new_minimum = old.min_size != new.min_size || *is_rezoomed;
        if has_new_minimum || old.fixed_size != new.fixed_size {
            let least = zoom.least_size(new.min_size, &placer.monitors_of(window));
            // On X11 a fixed size is a minimum and a maximum.
            if !(new.fixed_size && manager.is_some()) {
                window.set_min_inner_size(Some(native_size(least.max(Vec2::ONE), fixed_scale)));
            }
            // A fixed size follows the zoom by its placement.
            if has_new_minimum
                && size.cmplt(least - 1.0).any()
                && !(new.fixed_size && *is_rezoomed && !old.hidden)
            {
                grown = window.request_inner_size(native_size(size.max(least), fixed_scale));
            }
        }
        if old.hidden != new.hidden {
            window.set_visible(!new.hidden);
            placer.set_shown(window, !new.hidden);
            window.request_redraw();
        }
        if old.fullscreen != new.fullscreen {
            // winit has missed a change that the window manager made, and would see nothing to do.
            match manager.filter(|_| window.fullscreen().is_some() == new.fullscreen) {
                Some(manager) => manager.request_fullscreen(new.fullscreen),
                None => window.set_fullscreen(new.fullscreen.then_some(Fullscreen::Borderless(None))),
            }
        }
        if old.raises != new.raises && !old.hidden {
            window.set_minimized(false);
            window.focus_window();
        }
        grown
    }
}
