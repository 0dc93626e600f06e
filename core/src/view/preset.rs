//! Defaults that are worked out once, and then cost a widget one declaration.

use std::any::TypeId;
use std::rc::Rc;

use super::element::Element;
use super::ui::Ui;
use crate::style::{Condition, Preset, Property, expand};
use crate::tree::KeptPreset;

/// Beyond this many, the oldest is worked out again when it is next needed.
const MOST_PRESETS: usize = 64;

impl Element {
    /// Like [`defaults`](Self::defaults), for styles that follow from a [shared](Ui::shared) value, such as the
    /// theme, and from which `variant` of a widget this is. `style` runs once for each such pair, rather than for
    /// each widget in each run. So it may capture nothing, and any name, tooltip or key that it sets is lost. It
    /// runs again when the value is replaced, but not when a `Cell` inside it changes.
    ///
    /// ```
    /// # use tilepane_core::{Color, Element, Painted, Styled, Ui};
    /// #[derive(Default)]
    /// struct Palette { fill: Color }
    ///
    /// fn card(is_compact: bool, ui: &mut Ui) {
    ///     let card = Element::new().shared_defaults(ui, is_compact, |e, palette: &Palette, is_compact| {
    ///         e.background(palette.fill).padding(if is_compact { 4 } else { 12 })
    ///     });
    ///     card.show(ui, |_| ());
    /// }
    /// ```
    #[inline]
    pub fn shared_defaults<T, V, F>(self, ui: &mut Ui, variant: V, style: F) -> Self
    where
        T: Default + 'static,
        V: Copy + PartialEq + 'static,
        F: FnOnce(Self, &T, V) -> Self + 'static,
    {
        const { assert!(size_of::<F>() == 0, "pass what `style` captures as the `variant`") };
        let source = ui.find_shared::<T>().map(|source| Rc::as_ptr(source).cast::<()>());
        let found = ui.tree.builder.presets.iter().position(|kept| {
            kept.style == TypeId::of::<F>()
                && Some(kept.source.as_ptr().cast()) == source
                && kept.variant.downcast_ref() == Some(&variant)
        });
        let index = found.unwrap_or_else(|| ui.keep_preset(variant, style));
        let kept = &ui.tree.builder.presets[index];
        let mut element = self.defaults(|mut element| {
            element.push("shared_defaults", Condition::empty(), Property::Preset(kept.preset.clone()));
            element
        });
        let spec = &mut *element.spec;
        spec.weakest_level = spec.weakest_level.saturating_add(kept.weakest_level);
        spec.rejected = kept.rejected.or(spec.rejected);
        element
    }
}

impl Ui<'_> {
    /// Returns its index.
    #[cold]
    fn keep_preset<T, V, F>(&mut self, variant: V, style: F) -> usize
    where
        T: Default + 'static,
        V: Copy + 'static,
        F: FnOnce(Element, &T, V) -> Element + 'static,
    {
        let source = self.shared::<T>();
        let Element { spec } = style(Element::new(), &source, variant);
        let presets = &mut self.tree.builder.presets;
        presets.retain(|kept| kept.source.strong_count() > 0);
        if presets.len() == MOST_PRESETS {
            presets.remove(0);
        }
        presets.push(KeptPreset {
            style: TypeId::of::<F>(),
            source: Rc::<T>::downgrade(&source),
            variant: Box::new(variant),
            preset: Preset(expand(&spec.declarations).into()),
            weakest_level: spec.weakest_level,
            rejected: spec.rejected,
        });
        presets.len() - 1
    }
}
