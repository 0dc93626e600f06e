//! Pictures of widgets, views and shapes.

use std::time::Duration;

use tilepane_core::canvas::Ink;
use tilepane_core::figures::group;
use tilepane_core::geometry::SpaceRect;
use tilepane_core::glam::Vec2;
use tilepane_core::shape::{Outline, Path, Stroke};
use tilepane_core::style::Align;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_core::{Color, HostAccess, Painter, Response, Scalar, Shown, Styled, Ui};
use tilepane_render::TileSettings;
use tilepane_widgets::{Locale, Task, Theme, canvas, column, row};

use crate::capture::{ExportError, ExportRequest, Exported, Framing, LONGEST_SIDE, Shot};
use crate::drivers::{Drivers, MOST_ROUNDS_OF_LOADS};
use crate::fonts::{BUNDLED_FONTS, load_fonts};
use crate::host::{Renderer, choose_themes, offer_locale};

/// How a picture is to be made. Made by [`export`].
///
/// The size, the theme, the locale and the fonts are for what is drawn off screen. A [`widget`](Self::widget) keeps its own.
#[derive(Clone, Default)]
#[must_use = "nothing is exported until `.view(..)`, `.widget(..)` or the like"]
pub struct Export {
    framing: Framing,
    width: Option<f32>,
    height: Option<f32>,
    theme: Option<Theme>,
    locale: Option<Locale>,
    fonts: Vec<&'static [u8]>,
}

/// Makes a picture of a widget on screen, or of a view, a canvas or a path without any window.
///
/// ```
/// use tilepane::prelude::*;
///
/// let dot = export().scale(4).fill(shape::circle(Vec2::ZERO, 8), Color::hex(0x2563eb))?;
/// assert_eq!(dot.size().to_array(), [64, 64]);
/// assert!(dot.to_png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), ExportError>(())
/// ```
pub fn export() -> Export {
    Export::default()
}

impl Export {
    /// Sets the picture's pixels to the logical one, from 0.01 to 1,000. The default is 1, on any screen.
    pub fn scale(mut self, scale: impl Scalar) -> Self {
        self.framing.scale = scale.to_f32();
        self
    }

    /// Puts a colour behind the picture, which is otherwise transparent.
    pub fn background(mut self, color: Color) -> Self {
        self.framing.background = color;
        self
    }

    /// Takes in this many logical pixels more on each side, where shadows and overflowing content show.
    pub fn margin(mut self, margin: impl Scalar) -> Self {
        self.framing.margin = margin.to_f32();
        self
    }

    /// Sets the logical width of a [`view`](Self::view) or a [`canvas`](Self::canvas).
    pub fn width(self, width: impl Scalar) -> Self {
        Self { width: Some(width.to_f32()), ..self }
    }

    /// Sets its logical height.
    pub fn height(self, height: impl Scalar) -> Self {
        Self { height: Some(height.to_f32()), ..self }
    }

    /// Sets both.
    pub fn size(self, width: impl Scalar, height: impl Scalar) -> Self {
        self.width(width).height(height)
    }

    /// Sets the theme. The default is the light one.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Sets the locale, which is otherwise the default one, on every machine.
    pub fn locale(self, locale: Locale) -> Self {
        Self { locale: Some(locale), ..self }
    }

    /// Adds a TrueType or OpenType font to the bundled ones.
    pub fn font(mut self, bytes: &'static [u8]) -> Self {
        self.fonts.push(bytes);
        self
    }

    /// Exports a widget of the window that `ui` belongs to, as it is once this run has settled and its images have
    /// loaded. Another thread rasters it.
    ///
    /// The picture is the widget's whole border box, upright, wherever it is scrolled to and whatever covers it. It
    /// has no popups, no hover layers and nothing of the widget's ancestors. Call this under an event, and keep the
    /// [`Task`] in your state.
    ///
    /// # Errors
    /// The task gives those of [`view`](Self::view), or [`ExportError::NotShown`].
    #[must_use = "dropping the task discards the picture"]
    pub fn widget(self, ui: &mut Ui, widget: &Response) -> Task<Result<Exported, ExportError>> {
        let (request, task) = ExportRequest::new(ui, widget.id(), self.framing);
        if let Some(renderer) = Renderer::of(ui) {
            renderer.output.exports.push((renderer.window, request));
        }
        task
    }

    /// Exports a view, laid out in a column that fits its content on each side that was given no size. It waits for
    /// images to load, and transitions are at their ends.
    ///
    /// # Errors
    /// If a setting is out of range, a font is not one, the picture would be empty or too large, or drawing fails.
    ///
    /// # Panics
    /// If an image is still loading after a minute.
    pub fn view<R: Shown>(self, view: impl FnMut(&mut Ui) -> R) -> Result<Exported, ExportError> {
        let (mut drivers, root) = self.stage(view)?;
        Shot::take(drivers.main_mut(), root, self.framing)?.develop()
    }

    /// Exports a canvas, which is 300 by 150 unless it is given a size.
    ///
    /// # Errors
    /// As for [`view`](Self::view).
    pub fn canvas(self, mut draw: impl FnMut(&mut Painter)) -> Result<Exported, ExportError> {
        self.view(|ui| canvas().grow(1).min_height(0).show(ui, &mut draw))
    }

    /// Exports shapes, wherever they are, cropped to the pixels that they touch.
    ///
    /// # Errors
    /// As for [`view`](Self::view).
    pub fn shapes(mut self, mut draw: impl FnMut(&mut Painter)) -> Result<Exported, ExportError> {
        (self.width, self.height, self.framing.crops_to_ink) = (Some(0.0), Some(0.0), true);
        let mut drawn = Response::default();
        let (drivers, _) = self.stage(|ui| drawn = canvas().show(ui, &mut draw))?;
        let reach =
            reach_of_marks(&drivers.main().tree, drawn.id()).to_rect().scaled(self.framing.scale.recip());
        self.size(reach.width().max(0.0), reach.height().max(0.0))
            .canvas(|painter| _ = group().translate(-reach.min.x, -reach.min.y).show(painter, &mut draw))
    }

    /// Exports one filled outline, cropped like [`shapes`](Self::shapes).
    ///
    /// # Errors
    /// As for [`view`](Self::view).
    pub fn fill(self, outline: impl Outline, ink: impl Into<Ink>) -> Result<Exported, ExportError> {
        let (path, ink) = (traced(outline), ink.into());
        self.shapes(|painter| painter.fill(&path, ink.clone()))
    }

    /// Exports one stroked outline, cropped like [`shapes`](Self::shapes). `stroke` is a width or a [`Stroke`].
    ///
    /// # Errors
    /// As for [`view`](Self::view).
    pub fn stroke(
        self,
        outline: impl Outline,
        stroke: impl Into<Stroke>,
        ink: impl Into<Ink>,
    ) -> Result<Exported, ExportError> {
        let (path, stroke, ink) = (traced(outline), stroke.into(), ink.into());
        self.shapes(|painter| painter.stroke(&path, stroke, ink.clone()))
    }

    /// Runs a view in a tree of its own until its images have loaded, and gives the box around it.
    fn stage<R: Shown>(&self, mut view: impl FnMut(&mut Ui) -> R) -> Result<(Drivers, NodeId), ExportError> {
        let Self { framing, width, height, .. } = *self;
        let refuse_excess = |size: Vec2| match framing.pixels(size) {
            Ok(_) | Err(ExportError::Empty) => Ok(()),
            Err(error) => Err(error),
        };
        let given = Vec2::new(width.unwrap_or(0.0), height.unwrap_or(0.0));
        refuse_excess(given)?;

        // A fitted side stops just past the limit, so that an endless list is refused rather than built.
        let most = (LONGEST_SIDE + 1) as f32 / framing.scale.min(1.0);
        let room = Vec2::new(width.unwrap_or(most), height.unwrap_or(most));
        let mut drivers = Drivers::new(self.tree(room)?, TileSettings::default());
        // Viewports get their device from it.
        drivers.main_mut().ensure_backend();
        let (mut root, mut kept) = (NodeId::default(), None);
        for _ in 0..MOST_ROUNDS_OF_LOADS {
            drivers.update(Duration::ZERO, &mut |ui| {
                let frame = column().max_width(room.x).max_height(room.y);
                let frame = frame.when(width.is_some(), |frame| frame.width(room.x));
                let frame = frame.when(height.is_some(), |frame| frame.height(room.y));
                // In a row, a box is as wide as its content wants, whatever room there is.
                row().align_items(Align::Start).show(ui, |ui| root = frame.show(ui, &mut view).id());
                kept.get_or_insert_with(|| HostAccess::of(ui).tree.keep_near(root));
            });
            refuse_excess(drivers.main().tree.nodes.get(root).map_or(given, |node| node.layout_box.size))?;
            if !drivers.wait_for_loads() {
                break;
            }
        }
        Ok((drivers, root))
    }

    fn tree(&self, size: Vec2) -> Result<Tree, ExportError> {
        let fonts = match &self.fonts[..] {
            [] => BUNDLED_FONTS.clone(),
            own => load_fonts(Fonts::bundled(), own)?,
        };
        let mut tree = Tree::new(fonts, || ());
        tree.set_viewport(size, self.framing.scale);
        tree.set_reduced_motion(true);
        if let Some(theme) = &self.theme {
            choose_themes(&mut tree, [theme.clone(), theme.clone()]);
        }
        offer_locale(&mut tree, self.locale.clone().unwrap_or_default());
        Ok(tree)
    }
}

fn traced(outline: impl Outline) -> Path {
    let mut path = Path::new();
    outline.trace(&mut path);
    path
}

/// The pixels that the marks of a canvas could touch if it did not clip them.
fn reach_of_marks(tree: &Tree, canvas: NodeId) -> SpaceRect {
    let drawing = tree.nodes.get(canvas).and_then(|node| node.drawing());
    let marks = drawing.into_iter().flat_map(|drawing| {
        drawing
            .canvas_layers()
            .iter()
            .map(|layer| tree.canvas_layer_marks(drawing, layer))
            .chain([drawing.base().clone()])
    });
    marks.map(|marks| marks.pixels(tree.window.scale)).fold(SpaceRect::EMPTY, SpaceRect::union)
}
