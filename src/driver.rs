//! The frame driver: runs the passes in order. Every host has one, so a test draws what a window would.

use std::collections::VecDeque;
use std::time::Duration;

use accesskit::{ActionRequest, TreeUpdate};
use tilepane_core::geometry::Rect;
use tilepane_core::input::InputEvent;
use tilepane_core::route::{Action, InputQueue, Router, assist};
use tilepane_core::style::Cursor;
use tilepane_core::text::{FontError, Fonts};
use tilepane_core::tree::{Dirty, NodeId, Tree};
use tilepane_core::{Ui, run_tooltip, run_view};
use tilepane_layout::{Flow, Placement};
use tilepane_render::{Compositor, SceneBuilder};
use tilepane_widgets::host;

use crate::accessibility::Mirror;

/// A view may ask for this many runs in a row before it is reported as never settling.
const MOST_RUNS: usize = 16;
/// A hover style can move its widget from under the pointer, which would go back and forth for ever.
const MOST_HOVER_CHECKS: usize = 2;

pub(crate) type View<'a> = dyn FnMut(&mut Ui) + 'a;

/// Adds the icon font and then the program's own.
pub(crate) fn load_fonts(fonts: Fonts, extra: &[&'static [u8]]) -> Result<Fonts, FontError> {
    [host::ICON_FONT].iter().chain(extra).try_for_each(|&bytes| fonts.add(bytes))?;
    Ok(fonts)
}

/// Everything that is derived from the tree, and could be made again from it.
pub(crate) struct Pipeline {
    flow: Flow,
    pub(crate) placement: Placement,
    scenes: SceneBuilder,
    pub(crate) compositor: Compositor,
}

pub(crate) struct Driver {
    pub(crate) tree: Tree,
    pub(crate) pipeline: Pipeline,
    router: Router,
    input: InputQueue,
    pub(crate) actions: VecDeque<(NodeId, Action)>,
    /// Present while a screen reader listens.
    pub(crate) mirror: Option<Mirror>,
}

fn run(tree: &mut Tree, view: &mut View) {
    run_view(tree, |ui| host::window(ui, view));
}

impl Pipeline {
    fn new(compositor: Compositor) -> Self {
        Self {
            flow: Flow::default(),
            placement: Placement::default(),
            scenes: SceneBuilder::default(),
            compositor,
        }
    }

    /// Accepts the tree as it is, and places it. Says whether anything moved on screen.
    fn commit(&mut self, tree: &mut Tree) -> bool {
        tree.commit();
        self.flow.forget(&tree.changes.removed);
        self.placement.forget(&tree.changes.removed);
        self.scenes.forget(&tree.changes.removed);
        tree.changes.removed.clear();
        tree.apply_scroll_requests();
        let moved = self.placement.update(tree, &self.flow);
        Flow::arrange_text(tree);
        moved
    }
}

impl Driver {
    pub(crate) fn new(tree: Tree, compositor: Compositor) -> Self {
        Self {
            tree,
            pipeline: Pipeline::new(compositor),
            router: Router::default(),
            input: InputQueue::default(),
            actions: VecDeque::new(),
            mirror: None,
        }
    }

    /// Queues input for the next update.
    pub(crate) fn push(&mut self, event: InputEvent) {
        self.input.push(event);
    }

    /// Queues what a screen reader asks for the next update.
    pub(crate) fn push_request(&mut self, request: ActionRequest) {
        self.actions.extend(self.mirror.as_ref().and_then(|mirror| mirror.action_for(&self.tree, request)));
    }

    /// What a screen reader that listens has yet to be told.
    pub(crate) fn accessibility_update(&mut self) -> Option<TreeUpdate> {
        self.mirror.as_mut()?.update(&mut self.tree, &self.pipeline.placement)
    }

    pub(crate) fn stop_mirroring(&mut self) {
        (self.mirror, self.tree.changes.touched) = (None, None);
    }

    /// Brings the tree up to the time `now`, and through the queued input one event at a time.
    pub(crate) fn update(&mut self, now: Duration, view: &mut View) {
        self.tree.advance_clock(now);
        self.settle(view);
        while let Some(event) = self.input.pop() {
            self.router.route(&mut self.tree, &self.pipeline.placement, event, &mut |tree| run(tree, view));
            self.settle(view);
        }
        while let Some((node, action)) = self.actions.pop_front() {
            assist(&mut self.tree, node, action);
            self.settle(view);
        }
    }

    /// Runs build, style, layout and place until none has anything left to do.
    fn settle(&mut self, view: &mut View) {
        let Self { tree, pipeline, router, .. } = self;
        let (mut runs, mut hover_checks) = (0, 0);
        loop {
            while tree.wants_run() {
                runs += 1;
                if runs <= MOST_RUNS { run(tree, view) } else { tree.abandon_reruns() }
            }
            run_tooltip(tree, host::tooltip);
            tree.restyle();
            tree.grant_focus_request();
            pipeline.flow.update(tree);
            let is_abandoned = runs > MOST_RUNS;
            if !is_abandoned {
                tree.check_readings();
            }
            if tree.wants_run() {
                continue;
            }
            let moved = pipeline.commit(tree);
            if moved && !is_abandoned {
                tree.check_readings();
            }
            // Besides moving it, a run can give what is under the pointer a tooltip, or disable it.
            let recheck = (moved || runs > 0) && hover_checks < MOST_HOVER_CHECKS;
            let changed = recheck && router.recheck_hover(tree, &pipeline.placement);
            hover_checks += 1;
            if !(changed || tree.wants_run() || tree.changes.any(Dirty::STYLE)) {
                return;
            }
        }
    }

    /// Paints, rasters and composites what the updates since the last call changed.
    pub(crate) fn draw(&mut self) {
        let Pipeline { placement, scenes, compositor, .. } = &mut self.pipeline;
        let scene = scenes.commit(&mut self.tree, placement);
        let show_damage = self.tree.window.show_damage.then_some(self.tree.now());
        compositor.draw(scene, show_damage, &mut self.tree.stats);
    }

    /// Starts again from the bare tree with `compositor`, and returns the pipeline that it replaces.
    pub(crate) fn replace_pipeline(&mut self, compositor: Compositor) -> Pipeline {
        self.tree.invalidate();
        std::mem::replace(&mut self.pipeline, Pipeline::new(compositor))
    }

    /// Draws the tree with every cache dropped, and returns the compositor that holds the result.
    /// The pipeline in use and the counts of its work stay as they were.
    pub(crate) fn draw_fresh(&mut self, compositor: Compositor) -> Compositor {
        let (stats, kept) = (self.tree.stats, self.replace_pipeline(compositor));
        self.tree.restyle();
        self.pipeline.flow.update(&mut self.tree);
        self.pipeline.commit(&mut self.tree);
        self.draw();
        self.tree.stats = stats;
        std::mem::replace(&mut self.pipeline, kept).compositor
    }

    /// When a frame is next needed, apart from input and transitions.
    pub(crate) fn next_deadline(&self) -> Option<Duration> {
        self.tree.next_deadline().into_iter().chain(self.pipeline.compositor.next_deadline()).min()
    }

    /// The caret that an input method should put its candidates at, kept to the part of its widget that
    /// shows. `None` while no widget takes composed text.
    pub(crate) fn input_method_area(&self) -> Option<Rect> {
        let (tree, placement) = (&self.tree, &self.pipeline.placement);
        let widget = tree.composer()?;
        let shown = placement.visible_rect(tree, widget).or_else(|| placement.window_rect(tree, widget))?;
        let caret =
            tree.composer_caret().and_then(|(node, caret)| placement.part_in_window(tree, node, caret));
        let [min, max] = caret
            .map_or([shown.min, shown.max], |caret| [caret.min, caret.max])
            .map(|corner| corner.max(shown.min).min(shown.max));
        Some(Rect::new(min, max))
    }

    pub(crate) fn cursor(&self) -> Cursor {
        self.router.cursor(&self.tree)
    }
}
