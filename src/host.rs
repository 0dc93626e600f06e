//! The host's half of a run of the view: what it lends, and what it is asked for.

use std::rc::Rc;

use tilepane_core::host::{HostInput, HostOutput};
use tilepane_core::tree::{Tree, WindowId};
use tilepane_core::{HostAccess, Ui, run_tooltip, run_view};
use tilepane_render::{RenderError, TileSettings};
use tilepane_widgets::Theme;
use tilepane_widgets::host::{LocaleChoice, ThemeChoice, main_window, tooltip};
use tilepane_widgets::prelude::Locale;

use crate::capture::ExportRequest;
#[cfg(feature = "gpu")]
use crate::devices::{DeviceSource, DeviceUse};
use crate::native_menus::NativeMenus;

pub(crate) type View<'a> = dyn FnMut(&mut Ui) + 'a;

/// What the back ends lend to the view, for the length of an update.
#[derive(Default)]
pub(crate) struct RendererInput {
    /// Where each window's viewports get their device.
    #[cfg(feature = "gpu")]
    pub(crate) devices: Vec<(WindowId, DeviceSource)>,
}

/// What the view has left for the windows' drivers.
#[derive(Default)]
pub(crate) struct RendererOutput {
    /// They stay here until their pictures have loaded.
    pub(crate) exports: Vec<(WindowId, ExportRequest)>,
    /// Why a nested UI left out an effect or a viewport.
    pub(crate) nested_errors: Vec<(WindowId, RenderError)>,
    #[cfg(feature = "gpu")]
    pub(crate) device_uses: Vec<(WindowId, DeviceUse)>,
}

/// One for all the windows of a program.
pub(crate) struct Host {
    pub(crate) input: HostInput<RendererInput>,
    pub(crate) output: HostOutput<RendererOutput>,
    /// Whether the main window has no background.
    pub(crate) is_transparent: bool,
    /// For each new window's compositor.
    pub(crate) tiles: TileSettings,
    pub(crate) menus: NativeMenus,
}

impl Host {
    pub(crate) fn new(tiles: TileSettings) -> Self {
        Self {
            input: HostInput::default(),
            output: HostOutput::default(),
            is_transparent: false,
            tiles,
            menus: NativeMenus::default(),
        }
    }

    /// Runs the view once over these trees, of which the first is the main window's.
    pub(crate) fn run_view<'a>(&mut self, mut trees: impl Iterator<Item = &'a mut Tree>, view: &mut View) {
        let Some(main) = trees.next() else { return };
        let (_span, started) = (tracing::debug_span!("build").entered(), std::time::Instant::now());
        let root = |ui: &mut Ui| main_window(ui, self.is_transparent, view);
        run_view(main, trees.collect(), &mut self.input, &mut self.output, root);
        main.times.build += started.elapsed();
    }

    /// Declares the tooltip that is due in a window, or none.
    pub(crate) fn run_tooltip(&mut self, tree: &mut Tree) {
        run_tooltip(tree, &mut self.input, &mut self.output, tooltip);
    }
}

/// The renderer's part of the host's values, as a running view sees them.
pub(crate) struct Renderer<'a> {
    /// The window whose code is running.
    pub(crate) window: WindowId,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub(crate) input: &'a RendererInput,
    pub(crate) output: &'a mut RendererOutput,
}

impl<'a> Renderer<'a> {
    /// `None` only if something other than a [`Host`] runs the view.
    pub(crate) fn of(ui: &'a mut Ui) -> Option<Self> {
        let HostAccess { tree, input, output } = HostAccess::of(ui);
        let (input, output) = (input.renderer.downcast_ref()?, output.renderer.downcast_mut()?);
        Some(Self { window: tree.window.id, input, output })
    }
}

/// Gives a window its themes for the system's light and dark settings, from outside the view.
pub(crate) fn choose_themes(tree: &mut Tree, pair: [Theme; 2]) {
    let theme = tree.shared::<ThemeChoice>().set_pair(pair, tree.system_settings());
    tree.share(Rc::new(theme));
}

/// Gives a window a locale from outside its view, unless the program has chosen one.
pub(crate) fn offer_locale(tree: &mut Tree, locale: Locale) {
    if !tree.shared::<LocaleChoice>().is_fixed.get() && *tree.shared::<Locale>() != locale {
        tree.share(Rc::new(locale));
    }
}

/// Gives a window a locale from outside its view, which later offers leave alone.
pub(crate) fn choose_locale(tree: &mut Tree, locale: Locale) {
    tree.shared::<LocaleChoice>().is_fixed.set(true);
    tree.share(Rc::new(locale));
}
