//! What is in the current window, and which steps a user could take there that the test allows.

use tilepane_core::glam::Vec2;
use tilepane_core::host::{NativeItem, NativeItemKind};
use tilepane_core::input::{Chord, Key, Mods};
use tilepane_core::route::HitTest;
use tilepane_core::semantics::{self, Semantics};
use tilepane_core::style::Role;
use tilepane_core::tree::{NodeId, Tree};

use super::moves::Likeness;
use crate::driver::Driver;
use crate::drivers::Drivers;
use crate::identify::query::Query;
use crate::script::{Spot, Step};
use crate::testing::harness::Harness;
use crate::testing::locate::try_aim;

pub(super) struct Screen<'a> {
    pub(super) drivers: &'a Drivers,
    pub(super) driver: &'a Driver,
    pub(super) tree: &'a Tree,
    pub(super) all: Vec<Semantics>,
    pub(super) awaits_files: bool,
    queries: &'a [Query],
    avoided: Vec<NodeId>,
}

/// Why a step cannot be taken now.
pub(super) enum Obstacle {
    /// It may be possible after this one.
    First(Box<(Step, Vec<Likeness>)>),
    Impossible,
}

fn require(condition: bool) -> Result<(), Obstacle> {
    if condition { Ok(()) } else { Err(Obstacle::Impossible) }
}

impl<'a> Screen<'a> {
    pub(super) fn of<S>(app: &'a Harness<S>, queries: &'a [Query]) -> Self {
        let (drivers, driver) = (&app.session().drivers, app.session().driver());
        let (tree, all) = (&driver.tree, semantics::collect(&driver.tree));
        let avoided = queries.iter().flat_map(|query| query.select(tree, &all)).map(|it| it.node).collect();
        Self { drivers, driver, tree, all, awaits_files: app.file_dialog().is_some(), queries, avoided }
    }

    pub(super) fn is_avoided(&self, node: NodeId) -> bool {
        !self.avoided.is_empty() && self.tree.ancestry(node).any(|id| self.avoided.contains(&id))
    }

    fn is_avoided_at(&self, point: Vec2) -> bool {
        self.driver.pipeline.placement.hit(self.tree, point).is_some_and(|hit| self.is_avoided(hit.node))
    }

    fn control_at(&self, point: Vec2) -> Option<&Semantics> {
        let hit = self.driver.pipeline.placement.hit(self.tree, point)?;
        let control = self.tree.path_from(hit.node).find(|&id| self.tree.nodes[id].is_control())?;
        self.all.iter().find(|widget| widget.node == control)
    }

    pub(super) fn is_in_popup(&self, node: NodeId) -> bool {
        let is_popup =
            |id| matches!(self.tree.nodes[id].behavior.role, Role::Menu | Role::ListBox | Role::Popup);
        self.tree.ancestry(node).any(is_popup)
    }

    /// Whether a key could set off an avoided widget.
    fn is_key_avoided(&self, Chord { mods, key }: Chord) -> bool {
        if self.queries.is_empty() {
            return false;
        }
        let tree = self.tree;
        let is_closed_item = |owner| tree.subtree(owner).skip(1).all(|id| !tree.nodes[id].is_box());
        let mut owners = tree.shortcuts().filter(|(_, chord)| *chord == mods + key).map(|(owner, _)| owner);
        let is_mnemonic =
            |&id: &NodeId| tree.nodes[id].behavior.mnemonic.letter().map(Key::Char) == Some(key);
        // In a menu or a list, the keys choose items that do not have the focus.
        let is_near = tree.focused().is_some_and(|id| self.is_avoided(id))
            || self.avoided.iter().any(|&id| self.is_in_popup(id));
        owners.any(|owner| self.is_avoided(owner) || is_closed_item(owner))
            || (is_near && key != Key::Escape)
            || (self.avoided.iter().any(is_mnemonic) && (mods.contains(Mods::ALT) || !self.is_typing()))
    }

    fn is_typing(&self) -> bool {
        self.tree.focused().is_some_and(|id| self.tree.nodes[id].behavior.role.edits_text())
    }

    /// A step for each command of the system's menu bar and tray.
    pub(super) fn native_commands(&self) -> Vec<Step> {
        let host = &self.drivers.host;
        let tray = host.menus.described.tray.iter().filter(|_| host.input.has_tray);
        let in_bar = self.paths(&host.menus.described.bar).into_iter().map(Step::ChooseInMenuBar);
        in_bar.chain(tray.flat_map(|tray| self.paths(&tray.items)).map(Step::ChooseInTray)).collect()
    }

    fn paths(&self, items: &[NativeItem]) -> Vec<Vec<String>> {
        let is_avoided = |item: &NativeItem| {
            let (node, name) = (self.tree.root().unwrap_or_default(), item.label.clone());
            let item = [Semantics { node, role: Role::MenuItem, name, value: String::new() }];
            self.queries.iter().any(|query| !query.select(self.tree, &item).is_empty())
        };
        let ends = |item: &NativeItem| match item.kind {
            NativeItemKind::Separator => Vec::new(),
            NativeItemKind::Menu => self.paths(&item.items),
            _ => vec![Vec::new()],
        };
        let usable = items.iter().filter(|item| item.is_enabled && !is_avoided(item));
        usable
            .flat_map(|item| ends(item).into_iter().map(|end| [vec![item.label.clone()], end].concat()))
            .collect()
    }

    /// Points `spot` at the widget that is most like `likeness`, and brings that up to date.
    fn settle(&self, spot: &mut Spot, likeness: &mut Likeness, needs_pointer: bool) -> Result<(), Obstacle> {
        let widget = likeness.find(self.tree, &self.all).ok_or(Obstacle::Impossible)?;
        let (tree, node, placement) = (self.tree, widget.node, &self.driver.pipeline.placement);
        require(!self.is_avoided(node))?;
        // The harness would wait by itself, and might then find the widget covered.
        if let Some(end) = tree.unfolded_at(node) {
            let wait = tilepane_core::ms(end.saturating_sub(tree.now()).as_millis() as u32 + 1);
            return Err(Obstacle::First(Box::new((Step::Advance(wait), Vec::new()))));
        }
        *likeness = Likeness::of(tree, &self.all, widget);
        spot.query = Query::picking(tree, &self.all, widget);
        if !needs_pointer {
            return Ok(());
        }
        match try_aim(self.driver, node, spot.at) {
            Ok(point) => {
                let inner = self.control_at(point).filter(|control| control.node != node);
                let inner = inner.filter(|control| tree.ancestry(control.node).any(|id| id == node));
                likeness.inner = inner.map(|control| Box::new(Likeness::of(tree, &self.all, control)));
                require(!self.is_avoided_at(point))
            }
            Err(_) if placement.visible_rect(tree, node).is_none_or(|shown| shown.is_empty()) => {
                let reveal = Step::ScrollIntoView(Spot { query: spot.query.clone(), at: None });
                Err(Obstacle::First(Box::new((reveal, vec![likeness.clone()]))))
            }
            Err(_) => Err(Obstacle::Impossible),
        }
    }

    /// Makes a step that was meant for another moment into one that a test can take now.
    pub(super) fn adapt(&self, step: &mut Step, widgets: &mut Vec<Likeness>) -> Result<(), Obstacle> {
        let titles = || self.drivers.all().iter().map(|driver| &driver.tree.window.settings.title);
        match *step {
            Step::Advance(_) | Step::SetClipboard(_) | Step::SetSystemDark(_) => return Ok(()),
            Step::ChooseFiles(_) => return require(self.awaits_files),
            Step::ChooseInMenuBar(_) | Step::ChooseInTray(_) => {
                return require(self.native_commands().contains(step));
            }
            Step::SwitchTo(ref title) => {
                let place = titles().position(|other| other == title);
                *step = Step::SwitchToNth(place.unwrap_or(titles().count() - 1));
                return self.adapt(step, widgets);
            }
            Step::SwitchToNth(place) => {
                let title = titles().nth(place).ok_or(Obstacle::Impossible)?;
                if !title.is_empty() && titles().filter(|other| *other == title).count() == 1 {
                    *step = Step::SwitchTo(title.clone());
                }
                return Ok(());
            }
            _ => require(!self.tree.window.settings.hidden)?,
        }
        match *step {
            Step::Press(chord) => {
                let focused = self.all.iter().find(|widget| Some(widget.node) == self.tree.focused());
                *widgets =
                    focused.map(|widget| Likeness::of(self.tree, &self.all, widget)).into_iter().collect();
                require(!self.is_key_avoided(chord))
            }
            Step::Type(ref text) => require(!text.chars().any(|c| self.is_key_avoided(Key::Char(c).into()))),
            Step::Compose(_) | Step::Commit(_) => require(!self.is_key_avoided(Key::Other.into())),
            Step::PointerDown | Step::Scroll(_) | Step::DropFiles(_) => {
                require(!self.driver.probe.pointer.is_some_and(|point| self.is_avoided_at(point)))
            }
            // The first click could put an avoided widget under the second.
            Step::DoubleClick(_) if !self.queries.is_empty() && widgets[0].role == Role::Button => {
                Err(Obstacle::Impossible)
            }
            Step::Resize(_) => require(!self.tree.window.settings.fixed_size),
            _ => {
                let needs_pointer = !matches!(step, Step::ScrollIntoView(_));
                let mut pairs = step.spots_mut().into_iter().zip(widgets);
                pairs.try_for_each(|(spot, likeness)| self.settle(spot, likeness, needs_pointer))
            }
        }
    }
}
