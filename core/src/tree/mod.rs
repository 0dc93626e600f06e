//! The retained tree that views build, and that the layout and render crates read.
//!
//! `node` holds what is kept of each widget. Every other module adds one job to the [`Tree`].

mod anchoring;
mod animation;
mod blink;
mod bookmark;
mod changes;
mod claims;
mod clock;
mod dependencies;
mod drag_session;
mod extent;
mod flights;
mod floating;
mod focus;
mod folding;
mod guest;
mod gutter;
mod hiding;
mod journal;
mod layout_result;
mod lifetime;
mod loading;
mod missing_fonts;
mod mnemonics;
mod momentum;
mod native_menus;
mod node;
mod playback;
mod preferences;
mod presence;
mod proximity;
mod reconcile;
mod resolutions;
mod restyle;
mod reveal;
mod scroll;
mod scroll_observer;
mod scrollbar;
mod selection;
mod shapes;
mod shared;
mod sighting;
mod sliding;
mod staging;
mod subscriptions;
mod tab_order;
#[cfg(test)]
mod tests;
mod text;
mod tooltip;
mod tracked_text;
mod traps;
mod trial;
mod warnings;
mod window;
mod zoom;

use std::time::Duration;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SlotMap;

pub use blink::Blink;
pub use changes::Changes;
pub use clock::Waker;
pub use flights::Flight;
pub(crate) use floating::ContextMenuRequest;
pub use journal::{Journal, JournalPage, Replay};
pub use layout_result::LayoutResult;
pub use loading::Loading;
pub use node::{
    Anchor, CompositorProperties, Content, Dirty, Dismissal, Drawing, Floating, Highlight, LayoutBox, Node,
    NodeId, NodeKind, NumberRange, Passage, PassageText, Rare, Request, Scroll, Scrollbar, Slide, Spot, Turn,
    Unbuilt, Usual,
};
pub(crate) use node::{
    Anchoring, Declared, Draft, Identity, KeptPreset, Key, Labelling, Phase, Reads, Semantics, Signals,
};
pub use proximity::KeptNear;
pub(crate) use reconcile::{Description, Naming, Stated, result_if_skipped, update_text};
pub use reveal::StickyOffset;
pub use scroll_observer::{ObservedScroller, ScrollMetrics, ScrolledBox};
pub use selection::SelectionEdge;
pub(crate) use selection::{Ends, Place, Readers, Selector};
pub(crate) use shared::SharedValue;
pub use sighting::Sighting;
pub(crate) use sliding::ShiftCause;
pub use staging::Interaction;
pub(crate) use subscriptions::{Gesture, KeyDispatch};
pub use trial::Trial;
pub use window::{WindowId, WindowSettings, WindowState};
pub use zoom::Zoom;

use crate::diagnostics::Diagnostics;
use crate::input::Mods;
use crate::style::Animated;
use crate::text::Fonts;
use crate::{FrameStats, PassTimes};

/// Every node of one window, with the state that outlives a run of the view.
pub struct Tree {
    /// The nodes.
    pub nodes: SlotMap<NodeId, Node>,
    /// What the later passes have yet to catch up with.
    pub changes: Changes,
    /// The work done since the host last took these.
    pub stats: FrameStats,
    /// How long that work took.
    pub times: PassTimes,
    /// The fonts that text is shaped with.
    pub fonts: Fonts,
    /// The window.
    pub window: WindowState,

    /// The scopes that the view and the tooltip are declared in.
    pub(crate) view_scope: NodeId,
    pub(crate) tooltip_scope: NodeId,
    /// In the order that they opened, which is their stacking order.
    popups: Vec<NodeId>,
    pub(crate) context_menu_request: Option<ContextMenuRequest>,
    by_identity: FxHashMap<(NodeId, Identity), NodeId>,
    pub(crate) builder: reconcile::Builder,
    sharing: node::Sharing,
    resolutions: resolutions::Resolutions,
    /// Nodes that a run left out. They die at commit unless a later run declares them.
    orphans: Vec<NodeId>,
    leaving: Vec<NodeId>,
    fresh: Vec<NodeId>,
    newly_hidden: Vec<NodeId>,
    animating: Vec<NodeId>,
    presence: presence::Presence,
    sliding: sliding::Sliding,
    flights: flights::Flights,
    /// How much of each box that can fold is unfolded.
    folds: FxHashMap<NodeId, Animated<f32>>,
    /// The boxes that have a transform, which can stretch the scroller around them.
    transformed: FxHashSet<NodeId>,
    /// The scrollers that are gliding, and those whose range takes in a transform.
    gliding: Vec<NodeId>,
    stretched: Vec<NodeId>,
    flings: Vec<momentum::Fling>,
    scroll_requests: Vec<scroll::Request>,
    /// The latest requests to show something, until the boxes around it have unfolded.
    held_reveals: Vec<scroll::Request>,
    /// The scrollers that were laid out since their gutters were last seen to.
    relaid_scrollers: Vec<NodeId>,
    anchors: anchoring::Anchors,

    pub(crate) listeners: Vec<NodeId>,
    tracked_texts: FxHashMap<NodeId, tracked_text::TrackedText>,
    signalled: Vec<NodeId>,
    pub(crate) gesture: Gesture,
    pub(crate) drag_session: drag_session::DragSession,
    /// The scroller whose edge a drag rests at, with its speed in logical pixels a second.
    pub(crate) edge_scroll: Option<(NodeId, Vec2)>,
    pub(crate) key_dispatch: Option<KeyDispatch>,
    /// What input methods and screen readers ask of nodes, until the next commit.
    pub(crate) requests: Vec<(NodeId, Request)>,
    /// How far the search for installed fonts had got when text was last shaped.
    font_progress: u8,
    pub(crate) mods: Mods,
    /// The nodes under the pointer, innermost first.
    pub(crate) hovered: Vec<NodeId>,
    pub(crate) focus: focus::Focus,
    pub(crate) selection: selection::TextSelection,
    pub(crate) clock: clock::Clock,
    proximity: proximity::Proximity,
    pub(crate) playbacks: playback::Playbacks,
    pub(crate) tooltip: tooltip::Tooltip,
    pub(crate) mnemonics: mnemonics::Mnemonics,
    pub(crate) native_menus: native_menus::NativeMenus,
    zooming: zoom::Zooming,
    pub(crate) staging: staging::Staging,

    /// Values such as the theme, which every node can read.
    shared: Vec<SharedValue>,
    pub(crate) shared_version: u64,
    styled_shared_version: u64,
    pub(crate) diagnostics: Diagnostics,
}

impl Tree {
    /// An empty tree. `wake_host` is called, on any thread, when a [`Waker`] wants a frame.
    pub fn new(fonts: Fonts, wake_host: impl Fn() + Send + Sync + 'static) -> Self {
        let mut nodes = SlotMap::with_key();
        let site = std::panic::Location::caller();
        let [view_scope, tooltip_scope, preview_scope] =
            [0, 1, 2].map(|n| nodes.insert(Node::new(Identity::Key(0, n), site, None, 0)));
        Self {
            nodes,
            changes: Changes::default(),
            stats: FrameStats::default(),
            times: PassTimes::default(),
            fonts,
            window: WindowState::new(),
            view_scope,
            tooltip_scope,
            popups: Vec::new(),
            context_menu_request: None,
            by_identity: FxHashMap::default(),
            builder: reconcile::Builder::new(),
            sharing: node::Sharing::default(),
            resolutions: resolutions::Resolutions::default(),
            orphans: Vec::new(),
            leaving: Vec::new(),
            fresh: Vec::new(),
            newly_hidden: Vec::new(),
            animating: Vec::new(),
            presence: presence::Presence::default(),
            sliding: sliding::Sliding::default(),
            flights: flights::Flights::default(),
            folds: FxHashMap::default(),
            transformed: FxHashSet::default(),
            gliding: Vec::new(),
            stretched: Vec::new(),
            flings: Vec::new(),
            scroll_requests: Vec::new(),
            held_reveals: Vec::new(),
            relaid_scrollers: Vec::new(),
            anchors: anchoring::Anchors::default(),
            listeners: Vec::new(),
            tracked_texts: FxHashMap::default(),
            signalled: Vec::new(),
            gesture: Gesture::default(),
            drag_session: drag_session::DragSession::new(preview_scope),
            edge_scroll: None,
            key_dispatch: None,
            requests: Vec::new(),
            font_progress: 0,
            mods: Mods::NONE,
            hovered: Vec::new(),
            focus: focus::Focus::default(),
            selection: selection::TextSelection::default(),
            clock: clock::Clock::new(wake_host),
            proximity: proximity::Proximity::default(),
            playbacks: playback::Playbacks::default(),
            tooltip: tooltip::Tooltip::default(),
            mnemonics: mnemonics::Mnemonics::default(),
            native_menus: native_menus::NativeMenus::default(),
            zooming: zoom::Zooming::default(),
            staging: staging::Staging::default(),
            shared: Vec::new(),
            shared_version: 0,
            styled_shared_version: 0,
            diagnostics: Diagnostics::default(),
        }
    }

    /// The box that fills the window, once the view has run.
    pub fn root(&self) -> Option<NodeId> {
        self.nodes[self.view_scope].children.first().copied()
    }

    /// The popups, from the lowest to the highest.
    pub fn popups(&self) -> &[NodeId] {
        &self.popups
    }

    /// The node, then its parent, and so on.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id).filter(|id| self.nodes.contains_key(*id)), |&id| self.nodes[id].parent)
    }

    /// The node if it is a box, or else the nearest box around it.
    #[inline]
    pub fn enclosing_box(&self, mut id: NodeId) -> Option<NodeId> {
        loop {
            match self.nodes.get(id)? {
                node if node.is_box() => return Some(id),
                scope => id = scope.parent?,
            }
        }
    }

    /// The box that lays this one out. The root and popups have none.
    #[inline]
    pub fn parent_box(&self, id: NodeId) -> Option<NodeId> {
        let node = &self.nodes[id];
        if node.kind == NodeKind::Popup { None } else { self.enclosing_box(node.parent?) }
    }

    /// The box and those around it, up to its root or popup.
    pub fn path_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent_box(id))
    }

    /// Every node in the order of declaration: the view's, then the tooltip's.
    pub fn preorder(&self) -> impl Iterator<Item = NodeId> {
        self.subtree(self.view_scope).chain(self.subtree(self.tooltip_scope))
    }

    /// The node and its descendants, in the order of declaration.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut stack = vec![id];
        std::iter::from_fn(move || {
            let id = stack.pop()?;
            stack.extend(self.nodes[id].children.iter().rev());
            Some(id)
        })
    }

    /// A key that sorts nodes in the order of declaration.
    pub(crate) fn declaration_order(&self, id: NodeId) -> Vec<u32> {
        let mut path: Vec<u32> = self.ancestry(id).map(|id| self.nodes[id].index).collect();
        path.reverse();
        path
    }

    /// The boxes that a box lays out, looking through scopes and leaving out popups and what is hidden.
    pub fn child_boxes(&self, parent: NodeId, boxes: &mut Vec<NodeId>) {
        for &child in &self.nodes[parent].children {
            match &self.nodes[child] {
                node if node.declares.unseen || node.is_shape() => {}
                node if !node.is_box() => self.child_boxes(child, boxes),
                node if node.kind == NodeKind::Box && !node.is_hidden() => boxes.push(child),
                _ => {}
            }
        }
    }

    /// Whether the node is alive, and neither it nor anything around it is on its way out.
    pub(crate) fn is_present(&self, id: NodeId) -> bool {
        self.nodes.contains_key(id)
            && self.ancestry(id).all(|id| !self.nodes[id].orphaned && !self.nodes[id].leaving)
    }

    /// The outermost node under the pointer that has a `.highlight`.
    pub fn highlighted(&self) -> Option<NodeId> {
        let hovered = if self.staging.real_states.is_some() { &self.staging.hovered } else { &self.hovered };
        hovered
            .iter()
            .rev()
            .copied()
            .find(|&id| self.nodes.get(id).is_some_and(|node| node.highlight.is_some()))
    }

    /// The modifier keys that are held.
    pub fn modifiers(&self) -> Mods {
        self.mods
    }

    /// The time of this frame, since the program started.
    pub fn now(&self) -> Duration {
        self.clock.now
    }

    /// Tells the tree the window's size and scale as the system has them. The view's differ by the [zoom](Self::zoom).
    pub fn set_viewport(&mut self, size: Vec2, scale: f32) {
        let (size, scale) = self.zooming.apply(size, scale);
        if (size, scale) == (self.window.size, self.window.scale) {
            return;
        }
        if scale != self.window.scale {
            self.mark_everything(Dirty::PLACE | Dirty::ORDER | Dirty::PAINT);
        }
        (self.window.size, self.window.scale) = (size, scale);
        // What trailed behind the window's edge would look slow.
        self.skip_layout_animation(self.view_scope);
        self.mark_all(self.root().map(|root| (root, Dirty::LAYOUT_STYLE | Dirty::SPACE)));
        self.mark_all(self.popups.clone().into_iter().map(|popup| (popup, Dirty::LAYOUT_STYLE)));
        self.notify(Reads::VIEWPORT);
    }
}
