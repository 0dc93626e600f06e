//! The axes of a snapshot, and putting a window into each of their combinations and back.

use std::any::TypeId;
use std::rc::Rc;

use tilepane_core::FrameStats;
use tilepane_core::desktop::WindowPlacement;
use tilepane_core::glam::Vec2;
use tilepane_core::route::HitTest;
use tilepane_core::semantics;
use tilepane_core::tree::{Interaction, NodeId, Tree};
use tilepane_widgets::Theme;
use tilepane_widgets::host::LocaleChoice;

use crate::identify::query::{Query, named};
use crate::testing::locate::{aim, require};
use crate::testing::session::Session;

/// An axis with no choices leaves the window as it is.
#[derive(Clone, Debug, Default)]
pub(super) struct Axes {
    pub(super) themes: Vec<(String, Theme)>,
    pub(super) interactions: Vec<Interaction>,
    pub(super) right_to_left: Vec<bool>,
    pub(super) widths: Vec<f32>,
    pub(super) pseudo_language: Vec<bool>,
    pub(super) scales: Vec<f32>,
}

/// One choice from each axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Variant<'a> {
    theme: Option<&'a (String, Theme)>,
    interaction: Option<Interaction>,
    right_to_left: Option<bool>,
    width: Option<f32>,
    pseudo_language: Option<bool>,
    scale: Option<f32>,
}

/// Shows variants in a window, and then puts back what they changed.
pub(super) struct Stage<'a> {
    axes: &'a Axes,
    /// The widget that the snapshot is of, and what finds it if another layout declares it anew.
    subject: Option<(NodeId, Query)>,
    /// The widget that the interactions are with, unless it is that one.
    target: Option<Query>,
    theme: Rc<Theme>,
    scale: f32,
    placement: WindowPlacement,
    pseudo_language: bool,
    /// A scroller whose content fits in one variant loses its place.
    offsets: Vec<(NodeId, Vec2)>,
    stats: FrameStats,
}

fn multiplied<'a, T>(
    variants: Vec<Variant<'a>>,
    axis: &'a [T],
    choose: impl Fn(Variant<'a>, &'a T) -> Variant<'a>,
) -> Vec<Variant<'a>> {
    if axis.is_empty() {
        return variants;
    }
    let pairs = variants.into_iter().flat_map(|variant| axis.iter().map(move |choice| (variant, choice)));
    pairs.map(|(variant, choice)| choose(variant, choice)).collect()
}

impl Axes {
    pub(super) fn variants(&self) -> Vec<Variant<'_>> {
        let all = vec![Variant::default()];
        let all = multiplied(all, &self.scales, |it, &scale| Variant { scale: Some(scale), ..it });
        let all = multiplied(all, &self.widths, |it, &width| Variant { width: Some(width), ..it });
        let all =
            multiplied(all, &self.pseudo_language, |it, &on| Variant { pseudo_language: Some(on), ..it });
        let all = multiplied(all, &self.right_to_left, |it, &on| Variant { right_to_left: Some(on), ..it });
        let all = multiplied(all, &self.themes, Variant::with_theme);
        multiplied(all, &self.interactions, |it, &state| Variant { interaction: Some(state), ..it })
    }
}

impl<'a> Variant<'a> {
    pub(super) fn with_theme(self, theme: &'a (String, Theme)) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Whether it is the window as it is.
    pub(super) fn is_plain(&self) -> bool {
        self.suffix().is_empty() && self.pseudo_language.is_none()
    }

    /// What follows the snapshot's name in that of its file.
    pub(super) fn suffix(&self) -> String {
        let parts = [
            self.theme.map(|(name, _)| format!(".{name}")),
            self.interaction.map(|interaction| format!(".{interaction:?}").to_lowercase()),
            self.right_to_left.map(|is_on| if is_on { ".rtl" } else { ".ltr" }.to_owned()),
            self.width.map(|width| format!(".{width}w")),
            self.pseudo_language.filter(|&is_on| is_on).map(|_| ".pseudo".to_owned()),
            self.scale.map(|scale| format!("@{scale}x")),
        ];
        parts.into_iter().flatten().collect()
    }
}

fn force_direction(tree: &mut Tree, right_to_left: Option<bool>) {
    if tree.shared::<LocaleChoice>().right_to_left.replace(right_to_left) != right_to_left {
        tree.rerun_without_motion();
    }
}

fn force_interaction<S>(session: &mut Session<S>, forced: Option<(NodeId, Interaction)>) {
    session.driver_mut().tree.force_interaction(forced);
    session.update();
    // A widget with a frame around its input learns of that input's look one run late.
    session.driver_mut().tree.rerun_without_motion();
    session.frame();
}

impl<'a> Stage<'a> {
    pub(super) fn new<S>(
        session: &mut Session<S>,
        axes: &'a Axes,
        widget: Option<NodeId>,
        target: Option<Query>,
    ) -> Self {
        let tree = &mut session.driver_mut().tree;
        let reflows = axes.widths.len() + axes.right_to_left.len() + axes.pseudo_language.len() > 0;
        let scrollers = tree.nodes.iter().take_while(|_| reflows);
        let subject = widget.map(|node| semantics::describe(tree, node));
        Self {
            axes,
            subject: subject.map(|widget| (widget.node, named(widget.name).role(widget.role))),
            target,
            offsets: scrollers.filter_map(|(id, node)| Some((id, node.scroll.as_ref()?.offset))).collect(),
            theme: tree.shared(),
            scale: tree.system_viewport().1,
            placement: tree.window.placement(),
            pseudo_language: tree.has_pseudo_language(),
            stats: tree.stats,
        }
    }

    /// Draws a frame with each scroller where it was, as far as it can be.
    fn draw<S>(&self, session: &mut Session<S>) {
        session.frame();
        let (tree, mut has_moved) = (&mut session.driver_mut().tree, false);
        for &(id, offset) in &self.offsets {
            if tree.nodes.get(id).and_then(|node| node.scroll.as_ref()).is_some_and(|it| it.offset != offset)
            {
                tree.request_scroll(id, offset, false);
                has_moved = true;
            }
        }
        if has_moved {
            session.frame();
        }
    }

    fn find_subject(&self, tree: &Tree) -> Result<Option<NodeId>, String> {
        match &self.subject {
            Some((node, query)) if !tree.nodes.contains_key(*node) => {
                match query.select(tree, &semantics::collect(tree))[..] {
                    [found] => Ok(Some(found.node)),
                    _ => Err(format!("the {query} is no longer in the view")),
                }
            }
            subject => Ok(subject.as_ref().map(|(node, _)| *node)),
        }
    }

    /// Draws a variant, and gives the widget that the snapshot is of.
    #[track_caller]
    pub(super) fn show<S>(
        &self,
        session: &mut Session<S>,
        variant: &Variant,
    ) -> Result<Option<NodeId>, String> {
        let height = session.driver().tree.system_viewport().0.y;
        session.set_viewport(variant.width.map(|width| Vec2::new(width, height)), variant.scale);
        if let Some((_, theme)) = variant.theme {
            // The view may not set its own over it.
            session.drivers.host.input.pinned = Some((session.driver().id(), TypeId::of::<Theme>()));
            session.driver_mut().tree.share(Rc::new(theme.clone()));
        }
        let tree = &mut session.driver_mut().tree;
        force_direction(tree, variant.right_to_left);
        tree.set_pseudo_language(variant.pseudo_language.unwrap_or(self.pseudo_language));
        if variant.width.is_some() {
            tree.rerun_without_motion();
        }
        self.draw(session);

        let driver = session.driver();
        let width = driver.tree.system_viewport().0.x;
        if variant.width.is_some_and(|wanted| wanted != width) {
            return Err(format!("the view keeps its window {width} wide"));
        }
        let subject = self.find_subject(&driver.tree)?;
        if let Some(interaction) = variant.interaction {
            let mut node = match &self.target {
                Some(query) => require(driver, query),
                None => subject.unwrap_or_default(),
            };
            if matches!(interaction, Interaction::Hover | Interaction::Press) {
                node = driver
                    .pipeline
                    .placement
                    .hit(&driver.tree, aim(driver, node))
                    .map_or(node, |hit| hit.node);
            }
            force_interaction(session, Some((node, interaction)));
        }
        Ok(subject)
    }

    pub(super) fn restore<S>(self, session: &mut Session<S>) {
        let was_pinned = session.drivers.host.input.pinned.take().is_some();
        session.set_viewport(None, Some(self.scale));
        let (manager, tree) = session.managed();
        force_direction(tree, None);
        tree.set_pseudo_language(self.pseudo_language);
        if !self.axes.widths.is_empty() {
            manager.put(tree, self.placement);
            tree.rerun_without_motion();
        }
        if was_pinned {
            tree.share(self.theme.clone());
        }
        if !self.axes.interactions.is_empty() {
            force_interaction(session, None);
        }
        self.draw(session);
        session.driver_mut().tree.stats = self.stats;
    }
}
