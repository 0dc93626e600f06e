//! A [`Node`], and the types of its fields. They know nothing of the tree or of the passes over it.

mod anchor;
mod compositing;
mod declares;
mod dirty;
mod drawing;
mod id;
mod inherited;
mod meaning;
mod scroll;
mod scrollbar;
mod sharing;
mod slide;
mod subscriptions;

use std::any::Any;
use std::rc::Rc;

use glam::Vec2;

pub use anchor::{Anchor, Dismissal, Floating, Spot};
pub use compositing::CompositorProperties;
use declares::Declares;
pub use dirty::Dirty;
pub use drawing::Drawing;
pub(crate) use drawing::{Declared, Draft};
pub use id::NodeId;
pub(crate) use id::{Identity, Key};
pub(super) use inherited::InheritedStyle;
pub(crate) use meaning::{Labelling, Semantics};
pub use meaning::{NumberRange, Passage, PassageText, Request};
pub(crate) use scroll::Anchoring;
pub(crate) use scroll::END_SLACK;
pub use scroll::{Scroll, Turn, Unbuilt};
pub use scrollbar::Scrollbar;
pub(super) use scrollbar::TRACK_WIDTH;
use sharing::Blank;
pub(crate) use sharing::KeptPreset;
pub use sharing::{Rare, Usual};
pub(super) use sharing::{Sharing, StyleList};
pub use slide::Slide;
pub(super) use slide::Timing;
pub(super) use subscriptions::{Dependencies, Subscriptions};
pub(crate) use subscriptions::{Phase, Reads, Signals};

use crate::diagnostics::Site;
use crate::geometry::{Axis, Rect};
use crate::style::{
    Animated, Behavior, Effects, Interest, LayoutStyle, Listed, PaintStyle, Position, States, Transform, list,
};
use crate::text::{TextBlock, TextStyle};
use crate::{Color, ExternalTexture, Image, ImageFit, Length, Viewer};

/// The part that a node plays in layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// Gives identity and state to its children, which are laid out as if they were its parent's.
    Scope,
    /// A CSS box.
    Box,
    /// A box that is the root of its own layout, in the overlay layer.
    Popup,
    /// Takes input and has a meaning for shapes of a canvas, which gives it its frame and draws them.
    Shape,
}

/// What a box shows besides its background and its children.
#[derive(Default)]
pub enum Content {
    /// Nothing.
    #[default]
    Empty,
    /// Text.
    Text(TextBlock),
    /// A picture.
    Image(Image, ImageFit),
    /// Shapes.
    Canvas(Box<Drawing>),
    /// What a viewport's passes drew, if they have.
    Texture(Option<ExternalTexture>),
    /// The newest frame of a stream.
    Frames(Box<Viewer>, ImageFit),
}

impl Content {
    /// Whether its pixels come from outside, and so get a layer to themselves.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::Texture(_) | Self::Frames(..))
    }
}

/// The result of layout, in unrounded logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayoutBox {
    /// The containing block: the parent box, or an ancestor for absolute and fixed boxes.
    pub container: Option<NodeId>,
    /// From the containing block's corner to this box's, before scrolling.
    pub offset: Vec2,
    /// The size of the border box.
    pub size: Vec2,
    /// The content box, from this box's corner.
    pub content: Rect,
}

/// How the mirror of a hovered node is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    /// Replaces the node's look.
    pub paint_style: PaintStyle,
    /// Multiplies its opacity.
    pub opacity: f32,
    /// Is applied on top of its transform.
    pub transform: Transform,
}

/// What few nodes have.
#[derive(Default)]
pub(crate) struct Extras {
    pub(crate) anchor: Option<Anchor>,
    pub(crate) effects: Option<Box<Effects>>,
    pub(crate) private_state: Vec<Rc<dyn Any>>,
}

/// One entry of the [`Tree`](super::Tree).
// The order is fixed so that what every run reads, down to `content`, lies in a few cache lines.
#[repr(C)]
pub struct Node {
    pub(crate) identity: Identity,
    pub(crate) site: Site,
    /// Names the last run that declared it.
    pub(crate) stamp: u64,
    pub(crate) declarations: Rc<StyleList>,
    pub(crate) semantics: Option<Box<Semantics>>,
    pub(crate) subscriptions: Option<Box<Subscriptions>>,
    /// The nodes declared in it, scopes and popups included.
    pub children: Box<[NodeId]>,
    /// How often the code in it has run.
    pub(crate) runs: u32,
    pub(crate) signals: Signals,
    /// Where the pointer is in the box, in logical pixels, while something follows it there.
    pub pointer: Option<Vec2>,
    pub(crate) states: States,
    pub(crate) declares: Declares,
    /// Its part in layout.
    pub kind: NodeKind,
    pub(crate) dragging: bool,
    pub(crate) orphaned: bool,
    /// Whether it is no longer declared, and only lingers for its exit transition.
    pub(crate) leaving: bool,
    /// Whether it has yet to be committed.
    pub(crate) fresh: bool,
    /// Whether its style has been resolved, which happens while it is still fresh.
    pub(crate) is_styled: bool,
    /// Whether the tree's index of identities has it.
    pub(crate) is_indexed: bool,
    /// Whether that has all its children, rather than only those with keys.
    pub(crate) indexes_children: bool,
    /// The number of its ancestors.
    pub depth: u16,
    pub(crate) dirty: Dirty,
    /// What it shows.
    pub content: Content,

    /// The node that it was declared in.
    pub parent: Option<NodeId>,
    /// Its position among its parent's children. For an orphan, that of the gap which it left.
    pub(crate) index: u32,
    /// The colour of its scrollbars.
    pub scrollbar_color: Color,
    /// The style that layout reads.
    pub layout: Rc<LayoutStyle>,
    /// The style that paint reads.
    pub paint_style: Animated<Rc<PaintStyle>>,
    /// The style that the compositor reads.
    pub compositing: Rare<CompositorProperties>,
    pub(crate) extras: Option<Box<Extras>>,
    /// Its mirror, while it is hovered.
    pub highlight: Option<Box<Highlight>>,
    /// Its scroll position, if it scrolls.
    pub scroll: Option<Box<Scroll>>,
    /// Where it is and the room that it has, if it is a popup.
    pub floating: Option<Box<Floating>>,
    /// A memo at this node may not be skipped up to this run.
    pub(crate) open_until_run: u64,
    /// The style of its text.
    pub text_style: Rc<TextStyle>,
    pub(crate) passed_down: Rc<InheritedStyle>,
    /// Its part in input.
    pub behavior: Rc<Behavior>,
    /// Its rectangle.
    pub layout_box: LayoutBox,
    /// Its rank in its stacking context, if it is the root of one.
    pub stacking: Option<i32>,
}

impl Node {
    pub(crate) fn new(identity: Identity, site: Site, parent: Option<NodeId>, depth: u16) -> Self {
        let Blank { list, layout, paint_style, text_style, passed_down, behavior } = Blank::get();
        Self {
            parent,
            children: Box::default(),
            depth,
            kind: NodeKind::Scope,
            content: Content::Empty,
            layout,
            text_style,
            behavior,
            paint_style: Animated::new(paint_style),
            compositing: Rare::default(),
            extras: None,
            stacking: None,
            highlight: None,
            scrollbar_color: Color::TRANSPARENT,
            layout_box: LayoutBox::default(),
            scroll: None,
            floating: None,
            identity,
            site,
            index: 0,
            stamp: 0,
            runs: 0,
            open_until_run: 0,
            declarations: list,
            declares: Declares::default(),
            passed_down,
            semantics: None,
            subscriptions: None,
            states: States::empty(),
            signals: Signals::empty(),
            pointer: None,
            dragging: false,
            dirty: Dirty::empty(),
            fresh: true,
            is_styled: false,
            is_indexed: false,
            indexes_children: false,
            orphaned: false,
            leaving: false,
        }
    }

    /// Drops what only a box has, when a key passes from a box to a scope.
    pub(super) fn forget_box(&mut self) {
        let Blank { layout, paint_style, behavior, .. } = Blank::get();
        (self.layout, self.paint_style, self.behavior) = (layout, Animated::new(paint_style), behavior);
        (self.scroll, self.highlight, self.states) = Default::default();
        (self.compositing, self.content, self.stacking) = Default::default();
        self.set_effects(&Effects::NONE);
    }

    /// The effects that do not animate.
    #[inline]
    pub fn effects(&self) -> &Effects {
        static NONE: Effects = Effects::NONE;
        self.own_effects().unwrap_or(&NONE)
    }

    #[inline]
    pub(super) fn own_effects(&self) -> Option<&Effects> {
        self.extras.as_ref()?.effects.as_deref()
    }

    /// Says whether they are new.
    pub(super) fn set_effects(&mut self, effects: &Effects) -> bool {
        let are_new = self.effects() != effects;
        if are_new {
            self.extras.get_or_insert_default().effects =
                (*effects != Effects::NONE).then(|| Box::new(effects.clone()));
        }
        are_new
    }

    /// Where it was last declared.
    pub fn site(&self) -> &'static std::panic::Location<'static> {
        self.site
    }

    /// The styles that it was declared with, as text, less those that others of the same name override.
    pub fn styles(&self) -> Vec<Listed> {
        list(self.declarations.all())
    }

    /// Its text, if it shows any.
    #[inline]
    pub fn text(&self) -> Option<&TextBlock> {
        if let Content::Text(block) = &self.content { Some(block) } else { None }
    }

    /// Its shapes, if it is a canvas.
    #[inline]
    pub fn drawing(&self) -> Option<&Drawing> {
        if let Content::Canvas(drawing) = &self.content { Some(drawing) } else { None }
    }

    /// Whether it stands for shapes of a canvas.
    #[inline]
    pub fn is_shape(&self) -> bool {
        matches!(self.kind, NodeKind::Shape)
    }

    pub(crate) fn gaps(&self) -> Vec2 {
        self.layout.gap.map(|gap| if let Length::Px(gap) = gap { gap } else { 0.0 }).into()
    }

    /// Whether it has a rectangle.
    #[inline]
    pub fn is_box(&self) -> bool {
        !matches!(self.kind, NodeKind::Scope)
    }

    /// Where it floats, if it is a popup.
    #[inline]
    pub fn anchor(&self) -> Option<Anchor> {
        if self.kind == NodeKind::Popup { self.extras.as_ref()?.anchor } else { None }
    }

    /// Whether it paints above the in-flow boxes of its stacking context.
    #[inline]
    pub fn is_stacked(&self) -> bool {
        self.stacking.is_some() || self.layout.position != Position::Static
    }

    /// Whether it paints anything of its own in some state.
    #[inline]
    pub fn may_paint(&self) -> bool {
        self.declares.paint
            || self.paint_style.value.outline.width > 0.0
            || self.paint_style.is_running()
            || self.compositing.backdrop.is_running()
            || !matches!(self.content, Content::Empty)
    }

    /// Whether it has an opacity, a transform or a filter in some state.
    #[inline]
    pub fn may_move(&self) -> bool {
        self.declares.motion
    }

    /// Whether it takes the wheel for itself.
    #[inline]
    pub fn tracks_wheel(&self) -> bool {
        self.behavior.interest.contains(Interest::WHEEL) && self.is_enabled()
    }

    /// The padding box.
    pub fn viewport(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.layout_box.size).inset(self.layout.border)
    }

    /// The scrollbar along `axis`, if the content overflows that way.
    pub fn scrollbar(&self, axis: Axis) -> Option<Scrollbar> {
        let scroll = self.scroll.as_ref().filter(|_| self.scrollbar_color.is_visible())?;
        scroll.bar(axis, self.viewport(), self.layout.right_to_left)
    }

    /// Whether its text colour is its parent's in every state.
    pub fn inherits_color(&self) -> bool {
        !self.declares.color
    }

    /// Whether it or an ancestor is hidden or [unseen](crate::Ui::unseen), or only lingers for an exit transition.
    pub fn is_inert(&self) -> bool {
        self.passed_down.inert || self.passed_down.unseen
    }

    /// Whether it is inert for another reason than being unseen.
    pub(crate) fn is_away(&self) -> bool {
        self.passed_down.inert
    }

    pub(crate) fn hears_keys(&self) -> bool {
        !self.passed_down.disabled && !self.is_away()
    }

    pub(crate) fn is_enabled(&self) -> bool {
        !self.passed_down.disabled && !self.is_inert()
    }

    pub(crate) fn is_animating(&self) -> bool {
        self.is_repainting() || self.compositing.is_running()
    }

    pub(super) fn is_folding(&self) -> bool {
        self.layout.unfolded.is_some()
    }

    /// Whether it animates in a way that has to be painted.
    pub(crate) fn is_repainting(&self) -> bool {
        self.paint_style.is_running() || self.is_folding() || self.drawing().is_some_and(Drawing::has_trails)
    }

    pub(crate) fn tooltip(&self) -> Option<&str> {
        self.semantics.as_ref()?.tooltip.as_deref()
    }
}
