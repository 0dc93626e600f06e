//! Turns a recording into what each step showed: its windows' pictures and trees.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgba, RgbaImage, imageops};
use tilepane_core::FrameStats;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::style::Role;
use tilepane_core::text::Fonts;
use tilepane_core::tree::{NodeId, Replay, Tree, WindowId};
use tilepane_render::{Budget, Commit, Compositor, TileSettings};

use super::action::Detail;
use super::recording::{Recording, Step, Window};
use super::secrets::Secrets;
use crate::identify::{naming, source};
use crate::testing::devices::Devices;
use crate::testing::dump;

/// A larger tree is cut to the widgets near the view, and then to this many.
const MOST_ROWS: usize = 500;
const COVER: Rgba<u8> = Rgba([128, 128, 128, 255]);

/// One widget of a tree.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub(super) node: NodeId,
    pub(super) depth: usize,
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) value: String,
    pub(super) states: Vec<&'static str>,
    pub(super) bounds: Option<Rect>,
    pub(super) site: Option<String>,
}

#[derive(PartialEq)]
pub(super) struct Picture {
    pub(super) png: Vec<u8>,
    /// In logical pixels.
    pub(super) size: Vec2,
    /// Why it may not be what the window showed.
    pub(super) caveat: Option<String>,
}

/// One window after one step.
pub(super) struct Shot {
    pub(super) window: WindowId,
    pub(super) title: String,
    pub(super) picture: Option<Rc<Picture>>,
    pub(super) rows: Vec<Row>,
    /// How many widgets have no row.
    pub(super) omitted: usize,
    /// The length of each password, and whether it has the focus.
    passwords: Vec<(usize, bool)>,
}

pub(super) struct Scene<'a> {
    pub(super) step: &'a Step,
    pub(super) description: String,
    /// Whether the action typed into a password input.
    pub(super) is_secret: bool,
    /// The window that the harness acts on is first.
    pub(super) shots: Vec<Shot>,
}

/// What drew a window's last picture, the commit of that, and the picture.
type Drawn = (Compositor, Rc<Commit>, Option<Rc<Picture>>);

struct Projector<'a> {
    devices: Option<&'a Devices>,
    fonts: Fonts,
    last: HashMap<WindowId, Drawn>,
}

fn reveals_password(tree: &Tree, input: NodeId) -> bool {
    tree.subtree(input)
        .filter_map(|id| tree.nodes[id].text())
        .any(|block| block.text().chars().any(|c| c != '•'))
}

impl Projector<'_> {
    /// Draws a window with `covered` greyed out. If the frame cannot be drawn, the step has no picture.
    fn picture(&mut self, window: &Window, covered: &[Rect]) -> Option<Rc<Picture>> {
        let (commit, devices) = (window.commit.as_ref()?, self.devices?);
        if let Some((_, drawn, picture)) = self.last.get(&window.id)
            && Rc::ptr_eq(drawn, commit)
        {
            return picture.clone();
        }
        let (last, fonts) = (self.last.remove(&window.id), &self.fonts);
        let draw = || {
            let new = || {
                Compositor::new(devices.new_backend(fonts.clone()), fonts.clone(), TileSettings::default())
            };
            let (mut compositor, earlier) =
                last.map_or_else(|| (new(), None), |(it, _, picture)| (it, picture));
            let mut stats = FrameStats::default();
            compositor.budget = Budget::Unlimited;
            compositor.commit(Commit::clone(commit));
            compositor.draw(Default::default(), &mut stats);
            let picture = develop(&mut compositor, commit, covered);
            let is_same = picture.as_ref() == earlier.as_deref();
            (compositor, if is_same { earlier } else { picture.map(Rc::new) })
        };
        let (compositor, picture) = catch_unwind(AssertUnwindSafe(draw)).ok()?;
        self.last.insert(window.id, (compositor, commit.clone(), picture.clone()));
        picture
    }

    fn shoot(&mut self, window: &Window, Replay { tree, former_ids, focused }: &Replay) -> Shot {
        let boxes: HashMap<NodeId, Rect> = window.commit.iter().flat_map(|commit| commit.boxes()).collect();
        let bounds = |id| boxes.get(&former_ids[&id]).copied();
        let mut widgets = dump::nested(tree);
        let inputs =
            widgets.iter().map(|(_, widget)| widget).filter(|widget| widget.role == Role::PasswordInput);
        let passwords =
            inputs.clone().map(|it| (it.value.chars().count(), *focused == Some(it.node))).collect();
        // One that takes no pointer has no known bounds.
        let covered = inputs.filter(|input| reveals_password(tree, input.node));
        let covered: Vec<_> = covered.map(|input| bounds(input.node).unwrap_or(Rect::EVERYTHING)).collect();
        let count = widgets.len();
        widgets.retain(|(_, widget)| count <= MOST_ROWS || bounds(widget.node).is_some());
        let rows = widgets.into_iter().take(MOST_ROWS).map(|(depth, widget)| Row {
            node: former_ids[&widget.node],
            depth,
            role: widget.role,
            value: if widget.value == widget.name { String::new() } else { widget.value },
            name: widget.name,
            states: dump::states(&tree.nodes[widget.node], *focused == Some(widget.node)),
            bounds: bounds(widget.node),
            site: source::of(tree, widget.node).map(source::short),
        });
        let (rows, picture): (Vec<_>, _) = (rows.collect(), self.picture(window, &covered));
        Shot {
            window: window.id,
            title: window.title.clone(),
            picture,
            omitted: count - rows.len(),
            rows,
            passwords,
        }
    }
}

fn develop(compositor: &mut Compositor, commit: &Commit, covered: &[Rect]) -> Option<Picture> {
    let mut image = compositor.read_what_is_drawn().ok().filter(|image| !image.is_empty())?;
    let size = Vec2::new(image.width() as f32, image.height() as f32);
    for rect in covered {
        let rect = rect.scaled(commit.scale()).intersection(Rect::new(Vec2::ZERO, size));
        let cover = RgbaImage::from_pixel(rect.width().ceil() as u32, rect.height().ceil() as u32, COVER);
        imageops::replace(&mut image, &cover, rect.min.x as i64, rect.min.y as i64);
    }
    let mut png = Vec::new();
    image
        .write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up))
        .ok()?;
    let caveat = match compositor.draw_error() {
        Some(error) => Some(format!("Part of this picture is missing: {error}")),
        None => commit.has_viewport().then(|| "A viewport shows the last frame that it drew.".to_owned()),
    };
    Some(Picture { png, size: size / commit.scale(), caveat })
}

/// Whether an action can have typed into a password input, given the inputs before and after it.
fn types_password(step: &Step, before: &[(usize, bool)], after: &[(usize, bool)]) -> bool {
    let mut both = before.iter().chain(after);
    let moves_on = match &step.action.detail {
        Detail::Typed(text) => text.contains(['\t', '\n', '\r']),
        Detail::Chord(_) => false,
        _ => true,
    };
    step.action.detail.may_type() && both.any(|&(_, is_focused)| is_focused || moves_on)
}

pub(super) fn scenes(recording: &Recording) -> (Vec<Scene<'_>>, Secrets) {
    let (devices, fonts) =
        recording.devices.as_ref().map(|(devices, fonts)| (devices, fonts.clone())).unzip();
    let fonts = fonts.unwrap_or_else(|| crate::fonts::BUNDLED_FONTS.clone());
    let replay_all = |windows: &[Window]| -> Vec<Replay> {
        windows.iter().map(|window| window.journal.replay(fonts.clone())).collect()
    };
    let mut projector = Projector { devices, fonts: fonts.clone(), last: HashMap::new() };
    let (mut windows, mut current) = (recording.first_windows.clone(), WindowId::MAIN);
    let mut trees = replay_all(&windows);
    let first = windows.iter().zip(&trees).map(|(window, tree)| projector.shoot(window, tree));
    let mut passwords: Vec<_> = first.flat_map(|shot| shot.passwords).collect();
    let (mut scenes, mut secrets) = (Vec::new(), Secrets::default());
    for step in &recording.steps {
        // A target is named as it was before the action, in the window that the harness acted on.
        let earlier =
            windows.iter().position(|window| window.id == current).map(|index| trees.swap_remove(index));
        let title = |node| {
            let Replay { tree, former_ids, .. } = earlier.as_ref()?;
            naming::title(tree, *former_ids.iter().find(|(_, former)| **former == node)?.0)
        };
        step.changes.iter().for_each(|change| change.clone().apply(&mut windows));
        current = step.end.map_or(current, |(_, window)| window);
        trees = replay_all(&windows);
        let mut shots: Vec<_> =
            windows.iter().zip(&trees).map(|(it, tree)| projector.shoot(it, tree)).collect();
        shots.sort_by_key(|shot| shot.window != current);

        let now: Vec<_> = shots.iter().flat_map(|shot| shot.passwords.clone()).collect();
        let is_secret = types_password(step, &passwords, &now);
        if let (true, Detail::Typed(text)) = (is_secret, &step.action.detail) {
            secrets.typed.push(text.trim_end_matches('…').to_owned());
        }
        secrets.lengths.extend(passwords.iter().chain(&now).map(|it| it.0).filter(|&length| length > 0));
        secrets.names.extend(shots.iter().flat_map(|shot| &shot.rows).map(|row| row.name.clone()));
        passwords = now;
        let description = step.action.describe(is_secret, |node| title(node).unwrap_or("a widget".into()));
        scenes.push(Scene { step, description, is_secret, shots });
    }
    (scenes, secrets)
}
