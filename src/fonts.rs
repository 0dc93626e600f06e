//! The fonts that every host starts with.

use std::sync::LazyLock;

use tilepane_core::text::{FontError, Fonts};
use tilepane_widgets::host;

/// Adds the icon font and then the program's own.
pub(crate) fn load_fonts(fonts: Fonts, extra: &[&'static [u8]]) -> Result<Fonts, FontError> {
    [host::ICON_FONT].iter().chain(extra).try_for_each(|&bytes| fonts.add(bytes))?;
    Ok(fonts)
}

/// Hosts without a window share the bundled fonts, and so their parsed tables and rastered glyphs.
pub(crate) static BUNDLED_FONTS: LazyLock<Fonts> =
    LazyLock::new(|| load_fonts(Fonts::bundled(), &[]).expect("the bundled fonts are fonts"));
