//! Keeps nodes small: what is equal is shared, and what is rare is boxed.

use std::any::{Any, TypeId};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use super::declares::Declares;
use super::inherited::InheritedStyle;
use crate::style::{Behavior, Declaration, LayoutStyle, PaintStyle, Preset, Property, expand};
use crate::text::TextStyle;

/// Widgets that look alike are mostly declared close together, so a short memory finds them.
const MOST_RECENT: usize = 32;

/// The values that nodes were given last, the latest first.
pub(crate) struct Recent<T>(Vec<Weak<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Recent<T> {
    fn find(&mut self, is_wanted: impl Fn(&T) -> bool) -> Option<Rc<T>> {
        let (index, found) =
            self.0.iter().enumerate().find_map(|(index, value)| {
                Some((index, value.upgrade().filter(|value| is_wanted(value))?))
            })?;
        if index > 0 {
            self.0[..=index].rotate_right(1);
        }
        Some(found)
    }

    fn add(&mut self, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.0.truncate(MOST_RECENT - 1);
        self.0.insert(0, Rc::downgrade(&value));
        value
    }

    pub(crate) fn share(&mut self, value: T) -> Rc<T>
    where
        T: PartialEq,
    {
        self.find(|recent| *recent == value).unwrap_or_else(|| self.add(value))
    }

    /// Puts `value` in `slot`, and says whether it differs from what was there.
    #[inline]
    pub(crate) fn update(&mut self, slot: &mut Rc<T>, value: T) -> bool
    where
        T: PartialEq,
    {
        let differs = **slot != value;
        if differs {
            *slot = self.share(value);
        }
        differs
    }
}

#[derive(Default)]
pub(crate) struct Sharing {
    lists: Recent<StyleList>,
    pub(crate) layouts: Recent<LayoutStyle>,
    pub(crate) paint_styles: Recent<PaintStyle>,
    pub(crate) text_styles: Recent<TextStyle>,
    pub(crate) inherited: Recent<InheritedStyle>,
    pub(crate) behaviors: Recent<Behavior>,
}

impl Sharing {
    pub(crate) fn list(&mut self, stated: &[Declaration]) -> Rc<StyleList> {
        self.lists
            .find(|list| *list.stated == *stated)
            .unwrap_or_else(|| self.lists.add(StyleList::new(stated)))
    }
}

/// A node's declarations.
#[derive(Default)]
pub(crate) struct StyleList {
    /// As the view made them, to compare with its next run.
    pub(crate) stated: Box<[Declaration]>,
    /// Present if there are presets among those.
    expanded: Option<Box<[Declaration]>>,
    pub(crate) declares: Declares,
    /// Whether any of them is an effect, which may have an error to report.
    pub(crate) has_effect: bool,
}

impl StyleList {
    fn new(stated: &[Declaration]) -> Self {
        let has_presets =
            stated.iter().any(|declaration| matches!(declaration.property, Property::Preset(_)));
        let expanded = has_presets.then(|| expand(stated).into_boxed_slice());
        let all = expanded.as_deref().unwrap_or(stated);
        Self {
            declares: Declares::from(all),
            has_effect: all.iter().any(|declaration| matches!(declaration.property, Property::Effect(..))),
            stated: stated.into(),
            expanded,
        }
    }

    pub(crate) fn all(&self) -> &[Declaration] {
        self.expanded.as_deref().unwrap_or(&self.stated)
    }
}

/// A result of [`Element::shared_defaults`](crate::Element::shared_defaults), with what it came from.
pub(crate) struct KeptPreset {
    pub(crate) style: TypeId,
    /// While this is held, no other value can take the address.
    pub(crate) source: Weak<dyn Any>,
    pub(crate) variant: Box<dyn Any>,
    pub(crate) preset: Preset,
    pub(crate) weakest_level: u8,
    pub(crate) rejected: Option<&'static str>,
}

/// What every node starts with.
#[derive(Clone, Default)]
pub(crate) struct Blank {
    pub(crate) list: Rc<StyleList>,
    pub(crate) layout: Rc<LayoutStyle>,
    pub(crate) paint_style: Rc<PaintStyle>,
    pub(crate) text_style: Rc<TextStyle>,
    pub(crate) passed_down: Rc<InheritedStyle>,
    pub(crate) behavior: Rc<Behavior>,
}

impl Blank {
    pub(crate) fn get() -> Self {
        thread_local!(static BLANK: Blank = Blank::default());
        BLANK.with(Self::clone)
    }
}

/// A type with a value that nearly every node has.
pub trait Usual: Clone + 'static {
    /// That value.
    fn usual() -> &'static Self;
}

/// A value that takes up no memory until it is first changed from the [usual](Usual) one.
#[derive(Debug)]
pub struct Rare<T>(Option<Box<T>>);

impl<T> Default for Rare<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Usual> Rare<T> {
    /// Whether it has ever been changed.
    pub fn is_own(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn to_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(|| Box::new(T::usual().clone()))
    }
}

impl<T: Usual> Deref for Rare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or_else(|| T::usual())
    }
}
