use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::time::Duration;

use glam::Vec2;

use super::response::Response;
use crate::TextBuffer;
use crate::host::{HostInput, HostOutput};
use crate::tree::{Loading, Node, NodeId, Reads, Tree, Waker, result_if_skipped};

/// What a view declares its widgets into.
///
/// A node is what tilepane keeps of a widget between runs. Methods that speak of "the enclosing node" mean the
/// innermost container whose closure is running.
///
/// ```
/// # use tilepane_core::{Ui, input::{Key, Mods}};
/// fn view(saves: &mut u32, ui: &mut Ui) {
///     if ui.shortcut(Mods::COMMAND + Key::Char('s')) {
///         *saves += 1;
///     }
///     ui.set_window_title(format_args!("Saved {saves} times"));
/// }
/// ```
pub struct Ui<'tree> {
    pub(super) tree: &'tree mut Tree,
    /// The trees of the windows that the code may declare.
    pub(super) other_windows: Vec<&'tree mut Tree>,
    pub(super) input: &'tree mut HostInput,
    pub(super) output: &'tree mut HostOutput,
}

/// Runs a view once. `window` must show exactly one element, which becomes the root of `main`.
///
/// `others` are the windows that it has declared, each after the one that declares it. The code of those that
/// want a run is reached, whatever memos are around it.
pub fn run_view(
    main: &mut Tree,
    mut others: Vec<&mut Tree>,
    input: &mut HostInput,
    output: &mut HostOutput,
    window: impl FnOnce(&mut Ui),
) {
    for index in (0..others.len()).rev() {
        if let Some((owner, node)) = others[index].window.owner {
            let wants_run = others[index].wants_run();
            let among_others = others.iter_mut().find(|tree| tree.window.id == owner);
            let owner = among_others.map_or(&mut *main, |tree| tree);
            // Hidden content is skipped because nobody sees it go stale, but its windows are still on screen.
            if wants_run || owner.nodes.get(node).is_some_and(Node::is_hidden) {
                owner.reopen(node);
            }
        }
    }
    Ui { tree: main, other_windows: others, input, output }.run_window(window);
}

/// Declares the tooltip that is due, or none, without running the view. `tooltip` gets its anchor and text.
pub fn run_tooltip(
    tree: &mut Tree,
    input: &mut HostInput,
    output: &mut HostOutput,
    tooltip: impl FnOnce(&mut Ui, &Response, &str),
) {
    let due = tree.due_tooltip().map(|(anchor, text)| (Response::of(tree, anchor), TextBuffer::new(text)));
    tree.begin_run(tree.tooltip_scope);
    if let Some((anchor, text)) = due {
        Ui { tree, other_windows: Vec::new(), input, output }
            .keyed(anchor.node, |ui| tooltip(ui, &anchor, &text));
    }
    tree.leave();
}

/// Saved scroll places hold these hashes, so the algorithm must not change with the compiler, as the standard one may.
pub(crate) fn hash_key(key: impl Hash) -> u64 {
    let mut hasher = siphasher::sip::SipHasher13::new();
    key.hash(&mut hasher);
    hasher.finish()
}

impl Ui<'_> {
    /// Runs the code of this `Ui`'s window once.
    pub(super) fn run_window(mut self, window: impl FnOnce(&mut Ui)) {
        let tree = &mut *self.tree;
        tree.stats.view_runs += 1;
        tree.builder.run_wanted = std::mem::take(&mut tree.builder.woken);
        tree.builder.run += 1;
        tree.begin_run(tree.view_scope);
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| window(&mut self))) {
            self.tree.close_endless_view(panic);
        }
        self.tree.leave();
        self.tree.finish_reading();
        self.tree.window.close_requested = false;
        self.tree.window.dropped_files.clear();
    }

    #[inline]
    pub(super) fn enclosing_box(&self) -> NodeId {
        self.tree.builder.current().enclosing_box
    }

    #[inline]
    pub(super) fn current_node(&self) -> NodeId {
        self.tree.builder.current().node
    }

    pub(super) fn inside<R>(&mut self, id: NodeId, content: impl FnOnce(&mut Ui) -> R) -> R {
        let skipped = result_if_skipped();
        let is_open = self.enter(id, skipped.is_some());
        skipped.filter(|_| !is_open).unwrap_or_else(|| {
            let result = content(self);
            self.tree.leave();
            result
        })
    }

    /// Opens a node, unless it is left out and its closure `can_be_skipped`. Says whether it did.
    fn enter(&mut self, id: NodeId, can_be_skipped: bool) -> bool {
        let opens = !(can_be_skipped && self.tree.is_left_out(id));
        if opens {
            self.tree.enter(id);
        }
        opens
    }

    /// Gives `content` an identity and private state of its own, without adding a box.
    ///
    /// Call it from a `#[track_caller]` helper, and each place that calls the helper keeps its own nodes.
    #[track_caller]
    pub fn scope<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let id = self.tree.declare_scope(Location::caller(), None);
        self.inside(id, content)
    }

    /// Like [`scope`](Self::scope), but identified by `key`, so that it follows an item that moves in a list.
    #[track_caller]
    pub fn keyed<R>(&mut self, key: impl Hash, content: impl FnOnce(&mut Ui) -> R) -> R {
        let id = self.tree.declare_scope(Location::caller(), Some(hash_key(key)));
        self.inside(id, content)
    }

    /// Puts children that the enclosing node has declared in this run into this order, as if they had been declared
    /// so: for layout, Tab, selected text and screen readers. Its other children keep their places.
    ///
    /// ```
    /// # use tilepane_core::{Element, Ui};
    /// fn backwards(ui: &mut Ui) {
    ///     let [first, second] = ["One", "Two"].map(|text| Element::new().show_text(ui, text).id());
    ///     ui.reorder_children(&[second, first]);
    /// }
    /// ```
    pub fn reorder_children(&mut self, order: &[NodeId]) {
        self.tree.builder.reorder_children(order);
    }

    /// The size of the window in logical pixels. The view runs again when it changes.
    pub fn window_size(&mut self) -> Vec2 {
        self.tree.listen().reads |= Reads::VIEWPORT;
        self.tree.window.size
    }

    /// Device pixels to the logical pixel. The view runs again when it changes.
    pub fn pixel_scale(&mut self) -> f32 {
        self.tree.listen().reads |= Reads::VIEWPORT;
        self.tree.window.scale
    }

    /// The time since the main window opened. It is the same throughout a frame, in every window.
    pub fn now(&self) -> Duration {
        self.tree.now()
    }

    /// Runs the view again before anything is shown, as after a change to state that was read earlier
    /// in this run. Events do this by themselves.
    #[track_caller]
    pub fn rerun(&mut self) {
        self.tree.request_rerun(self.current_node(), Location::caller());
    }

    /// Runs the view again after `delay`, unless the enclosing node has died by then.
    #[track_caller]
    pub fn wake_after(&mut self, delay: Duration) {
        let node = self.current_node();
        self.tree.clock.set_timer(node, self.tree.nodes[node].runs, Location::caller(), delay);
    }

    /// A handle that runs the view again from any thread.
    pub fn waker(&mut self) -> Waker {
        self.tree.listen().reads |= Reads::WAKER;
        self.tree.clock.waker.clone()
    }

    /// A token to give to the thread that fetches something for the view to show. A window takes no notice of
    /// it, but a test's frame is not settled until it is dropped, so that snapshots show the result.
    pub fn loading(&mut self) -> Loading {
        self.tree.clock.loads.begin()
    }

    /// Reports a mistake that a widget works around, once for the place where the enclosing node is declared.
    pub fn warn(&mut self, message: std::fmt::Arguments) {
        self.tree.report_error(self.current_node(), &message.to_string());
    }

    /// Reports, once for the caller's place, that a widget's `method` ignored a NaN, infinite or out-of-range
    /// number. Call it from a `#[track_caller]` `show`.
    #[track_caller]
    pub fn report_bad_number(&mut self, method: &str) {
        self.tree.report_bad_number(Location::caller(), method);
    }

    /// Turns on or off the overlay that flashes damage and outlines layers and tiles.
    pub fn show_damage(&mut self, on: bool) {
        self.tree.window.show_damage = on;
    }
}
