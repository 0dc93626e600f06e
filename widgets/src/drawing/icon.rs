/// The icons of the Lucide set.
pub use lucide_icons::Icon;
use tilepane_core::style::Align;
use tilepane_core::text::TextAlign;
use tilepane_core::{Element, Response, Styled, Typeset, Ui};

use crate::Theme;

/// The font that icons are drawn from. A host adds it to its fonts.
pub const ICON_FONT: &[u8] = lucide_icons::LUCIDE_FONT_BYTES;

pub(crate) const ICON_SIZE: f32 = 16.0;

/// One icon. Made by [`icon`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct IconView {
    element: Element,
    icon: Icon,
}

crate::styled!(IconView);

/// An icon in the colour of text, 16 pixels a side unless `font_size` says otherwise.
///
/// ```
/// # use tilepane_core::{Painted, Typeset, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn warning(ui: &mut Ui) {
///     icon(Icon::TriangleAlert).font_size(24).color(ui.theme().warning).show(ui);
/// }
/// ```
pub fn icon(icon: Icon) -> IconView {
    IconView { element: Element::new(), icon }
}

impl IconView {
    /// Declares the icon.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let element = self.element.shared_defaults(ui, (), |e, _: &Theme, ()| {
            let glyph = e
                .font_family("lucide")
                .font_size(ICON_SIZE)
                .font_weight(400)
                .line_height(1)
                .italic(false)
                .letter_spacing(0)
                .max_lines(0);
            glyph.shrink(0).text_align(TextAlign::Center).align_items(Align::Center)
        });
        element.show(ui, |ui| ui.set_text(self.icon.unicode().encode_utf8(&mut [0; 4])))
    }
}
