//! Reads the property trees, and gives each layer near the window its view.
//!
//! Effects nest, so this walks down them. A filter or a reflection works on its whole subtree before the
//! clips above it apply; those clips go on the group, and only the ones inside go on its layers.

use std::sync::Arc;

use tilepane_core::geometry::{DeviceRect, SpaceRect, invert};
use tilepane_core::glam::DMat3;
use tilepane_core::style::Fill;
use tilepane_core::tree::NodeId;
use tilepane_layout::spatial::{Promotion, PropertyTrees};
use tilepane_layout::{SpatialId, SpatialState};

use super::groups::{ScreenBox, ShaderInputs};
use super::reason::reasons;
use super::scene::{Layer, Scene};
use super::view::{CopyId, Group, GroupKind, LayerView, MOST_DOUBLINGS};
use crate::backend::{Backdrop, Clip, FilterStep, GroupEffect};
use crate::commit::{Commit, HoverCopy, ItemList, LayerKey, LayerReason};

/// A layer's visible part may be rastered in this many windows' worth of pixels, or else this many pixels.
const MOST_OVERDRAW: (u64, u64) = (4, 1 << 22);
/// No surface reaches further than this outside the window.
const SURFACE_MARGIN: i32 = 512;

/// A layer with the nodes that group it, outermost first.
struct Member<'a> {
    key: LayerKey,
    items: &'a ItemList,
    effects: Vec<NodeId>,
}

#[derive(Clone)]
struct Surroundings {
    groups: Vec<Arc<Group>>,
    /// The pixels that can matter.
    limit: DeviceRect,
    /// Clips of nodes less deep than this are a group's to apply.
    clips_from: u16,
    /// The reflections that it is seen in, from device pixels to device pixels.
    warp: DMat3,
    copy: CopyId,
    reflections: usize,
}

/// Where the layers inside an effect go.
enum Inside {
    Once {
        around: Surroundings,
        only_fades: bool,
    },
    /// The mirror image, and then the original.
    Reflected([Surroundings; 2]),
}

struct Assembler<'a> {
    commit: &'a Commit,
    trees: &'a PropertyTrees,
    /// With the highlight's transform, from device pixels to device pixels.
    hover_copy: Option<(HoverCopy, DMat3)>,
    window: DeviceRect,
    layers: Vec<Layer>,
}

/// The scene has no damage yet.
pub(super) fn assemble(commit: &Commit) -> Scene {
    let (trees, size) = (&commit.trees, commit.trees.pixels());
    let window = DeviceRect::from_size(size);
    let hover_copy = commit.hover_copy.map(|copy| {
        let to_window = commit.spaces.get(copy.space).to_window;
        let is_still = copy.transform == DMat3::IDENTITY;
        (copy, if is_still { copy.transform } else { to_window * copy.transform * invert(&to_window) })
    });
    let hover_copy = hover_copy.filter(|(_, matrix)| matrix.is_finite());
    let mut assembler = Assembler { commit, trees, hover_copy, window, layers: Vec::new() };
    let layers = commit.layers.iter().filter(|(key, _)| !key.is_hover_copy || hover_copy.is_some());
    let members: Vec<Member> = layers.filter_map(|(key, items)| assembler.member(*key, items)).collect();
    let everything = Surroundings {
        groups: Vec::new(),
        limit: window,
        clips_from: 0,
        warp: DMat3::IDENTITY,
        copy: CopyId::default(),
        reflections: 0,
    };
    for run in members.chunk_by(|a, b| a.key.is_hover_copy == b.key.is_hover_copy) {
        let mut around = everything.clone();
        if let Some((HoverCopy { root, opacity, .. }, _)) = hover_copy.filter(|_| run[0].key.is_hover_copy) {
            around.copy.is_hover_copy = true;
            if opacity < 1.0 {
                around.enter(
                    (root, GroupKind::HoverCopy),
                    GroupEffect { opacity, ..GroupEffect::PLAIN },
                    window,
                );
            }
        }
        assembler.add(run, 0, &around);
    }
    Scene { size, layers: assembler.layers, pixel_scale: trees.scale }
}

impl Surroundings {
    fn enter(
        &mut self,
        (node, kind): (NodeId, GroupKind),
        mut group_effect: GroupEffect,
        window: DeviceRect,
    ) {
        group_effect.clip.rect = group_effect.clip.rect.intersection(self.limit);
        self.limit = FilterStep::spread(&group_effect.filters, group_effect.clip.rect, -1)
            .intersection(window.inflated(SURFACE_MARGIN));
        self.groups.push(Arc::new(Group::new((node, kind, self.copy), group_effect, self.limit)));
    }
}

impl<'a> Assembler<'a> {
    /// `None` for a layer that is hidden, or over a window's length away.
    fn member(&self, key: LayerKey, items: &'a ItemList) -> Option<Member<'a>> {
        let effects = self.trees.effects(key.properties.effect);
        let state = self.state(key.properties.space, key.is_hover_copy);
        let surroundings = self.window.inflated(self.window.size().max_element().max(SURFACE_MARGIN));
        let is_near = surroundings.intersects(items.bounds().transformed(&state.to_window))
            || (state.animating && state.to_window.determinant() == 0.0)
            || effects.clone().any(|(_, effect)| effect.reflection.is_some());
        (is_near && !state.hidden).then(|| {
            let groups = |id: &NodeId| self.trees.promotion(*id).intersects(Promotion::GROUPING);
            let mut effects: Vec<NodeId> = effects.map(|(id, _)| id).filter(groups).collect();
            effects.reverse();
            Member { key, items, effects }
        })
    }

    fn state(&self, space: SpatialId, is_hover_copy: bool) -> SpatialState {
        let state = self.commit.spaces.get(space);
        let highlight = self.hover_copy.filter(|_| is_hover_copy);
        highlight.map_or(state, |(copy, matrix)| state.moved(matrix * state.to_window, copy.magnification))
    }

    /// Whether a box of this depth that clips or groups part of the hover copy is itself copied.
    fn is_copied(&self, depth: u16, around: &Surroundings) -> bool {
        around.copy.is_hover_copy && self.hover_copy.is_some_and(|(copy, _)| depth >= copy.depth)
    }

    /// Where the space of a box of this depth is, as these surroundings see it.
    fn to_window(&self, depth: u16, space: SpatialId, around: &Surroundings) -> DMat3 {
        around.warp * self.state(space, self.is_copied(depth, around)).to_window
    }

    fn clip(&self, first: Option<NodeId>, around: &Surroundings) -> Clip {
        let mut clip = Clip::within(around.limit);
        for (_, node) in self.trees.clips(first).take_while(|(_, node)| node.depth >= around.clips_from) {
            clip.cut(node.shape, self.to_window(node.depth, node.space, around));
        }
        clip
    }

    /// Adds layers that share their first `depth` effects.
    fn add(&mut self, members: &[Member], depth: usize, around: &Surroundings) {
        for run in members.chunk_by(|a, b| a.effects.get(depth) == b.effects.get(depth)) {
            match run[0].effects.get(depth) {
                Some(&node) => self.add_effect(node, run, depth, around.clone()),
                None => run.iter().for_each(|member| self.add_layer(member, around)),
            }
        }
    }

    fn add_effect(&mut self, id: NodeId, members: &[Member], depth: usize, around: Surroundings) {
        match self.enter_effect(id, around) {
            None => {}
            Some(Inside::Reflected(copies)) => {
                copies.iter().for_each(|copy| self.add(members, depth + 1, copy))
            }
            Some(Inside::Once { around, only_fades }) => {
                let first = self.layers.len();
                self.add(members, depth + 1, &around);
                // One layer can carry its group's opacity, and then needs no surface.
                if let [layer] = &mut self.layers[first..]
                    && only_fades
                    && layer.view.groups.len() == around.groups.len()
                {
                    layer.view.opacity *=
                        layer.view.groups.pop().map_or(1.0, |group| group.group_effect.opacity);
                }
            }
        }
    }

    /// Kept out of the recursion, since 256 of its frames would overflow the stack of an unoptimised build.
    #[inline(never)]
    fn enter_effect(&self, id: NodeId, mut around: Surroundings) -> Option<Inside> {
        let (node, values, scale) = (self.trees.effect(id)?, self.trees.values(id), self.trees.scale);
        let inputs = ShaderInputs { time: values.effect_time.as_secs_f32(), pointer: node.pointer };
        let shown = |around: &Surroundings| ScreenBox {
            rect: node.outline.rect,
            to_window: self.to_window(node.depth, SpatialId::Own(id), around),
        };
        let masked = |fill: &Option<Fill>, shown: ScreenBox, mut group_effect: GroupEffect| match fill {
            Some(fill) => {
                group_effect.clip.cut(node.outline, shown.to_window);
                GroupEffect { mask: Some(shown.mask(fill, scale)), ..group_effect }
            }
            None => group_effect,
        };
        let reflection = node.reflection;
        let (doubling, mirroring) =
            if around.reflections < MOST_DOUBLINGS { (reflection, None) } else { (None, reflection) };
        // The backdrop and the filters, added to `group_effect`.
        let inner = |around: &mut Surroundings, mut group_effect: GroupEffect, with_backdrop: bool| {
            let shown = shown(around);
            group_effect.filters = shown.filters(inputs, &values.filters.value, scale);
            if around.copy.is_hover_copy && !self.is_copied(node.depth, around) {
                // The original casts this shadow already, and the copy's would fall on its neighbours.
                group_effect.filters.retain(|filter| !matches!(filter, FilterStep::DropShadow(..)));
            }
            if !group_effect.filters.is_empty() || mirroring.is_some() {
                group_effect.clip = self.clip(node.clip, around);
                around.clips_from = node.depth;
            }
            if with_backdrop && !values.backdrop.value.is_empty() && !around.copy.is_hover_copy {
                let mut clip = self.clip(node.clip, around);
                clip.cut(node.outline, shown.to_window);
                let mut filters = shown.filters(inputs, &values.backdrop.value, scale);
                filters.extend_from_slice(&group_effect.filters);
                group_effect.backdrop =
                    Some(Backdrop::new(shown.bounds().intersection(around.limit), filters, clip));
            }
            if let Some(reflection) = mirroring {
                let image = ScreenBox { to_window: shown.to_window * reflection, ..shown };
                let image_effect = masked(&node.reflection_mask, image, GroupEffect::PLAIN);
                let step = (image.to_window * invert(&shown.to_window), image_effect);
                group_effect.filters.push(FilterStep::Reflect(step.into()));
            }
            group_effect
        };

        let outer = GroupEffect { opacity: values.opacity(), blend: node.blend, ..GroupEffect::PLAIN };
        let Some(reflection) = doubling else {
            let group_effect = masked(&node.mask, shown(&around), inner(&mut around, outer, true));
            let only_fades =
                group_effect == GroupEffect { opacity: group_effect.opacity, ..GroupEffect::PLAIN };
            around.enter((id, GroupKind::Whole), group_effect, self.window);
            return Some(Inside::Once { around, only_fades });
        };

        let backdrop = inner(&mut around.clone(), GroupEffect::PLAIN, true).backdrop;
        let outer = GroupEffect { backdrop, clip: self.clip(node.clip, &around), ..outer };
        // The mask cuts the reflection too.
        around.enter((id, GroupKind::Whole), masked(&node.mask, shown(&around), outer), self.window);
        (around.clips_from, around.reflections) = (node.depth, around.reflections + 1);
        let to_window = shown(&around).to_window;
        let mut image = Surroundings {
            warp: to_window * reflection * invert(&to_window) * around.warp,
            ..around.clone()
        };
        image.copy.reflected[around.reflections - 1] = true;
        image.enter(
            (id, GroupKind::Reflection),
            masked(&node.reflection_mask, shown(&image), GroupEffect::PLAIN),
            self.window,
        );
        let copies = [image, around].map(|mut copy| {
            let group_effect = inner(&mut copy, GroupEffect::PLAIN, false);
            if group_effect != GroupEffect::PLAIN {
                copy.enter((id, GroupKind::Filtered), group_effect, self.window);
            }
            copy
        });
        Some(Inside::Reflected(copies))
    }

    fn add_layer(&mut self, &Member { key, items, .. }: &Member, around: &Surroundings) {
        let state = self.state(key.properties.space, key.is_hover_copy);

        // On the way to a far larger scale, or towards a horizon, full size would need far too many tiles.
        let visible: SpaceRect =
            self.window.inflated(SURFACE_MARGIN / 4).transformed(&invert(&state.to_window));
        let visible = visible.intersection(items.bounds());
        let affordable = (MOST_OVERDRAW.0 * self.window.area()).max(MOST_OVERDRAW.1) as f64;
        let is_upright = state.to_window.x_axis == DMat3::IDENTITY.x_axis * state.zoom
            && state.to_window.y_axis == DMat3::IDENTITY.y_axis * state.zoom;
        let mut zoom = state.zoom;
        while !is_upright && visible.area() as f64 * zoom * zoom > affordable {
            zoom /= 2.0;
        }
        let unzoomed = DMat3::from_cols(
            state.to_window.x_axis / zoom,
            state.to_window.y_axis / zoom,
            state.to_window.z_axis,
        );
        let clip = self.clip(key.properties.clip, around);
        let view = LayerView {
            to_window: around.warp * unzoomed,
            zoom,
            clip,
            opacity: 1.0,
            groups: around.groups.clone(),
        };

        let hides = view.groups.is_empty() && zoom == 1.0 && view.pixel_offset().is_some();

        let is_reflection = around.copy.is_reflection();
        self.layers.push(Layer {
            reasons: if is_reflection { vec![LayerReason::Reflection] } else { reasons(self.trees, key) },
            owner: key
                .properties
                .canvas_layer
                .map(|(canvas, _)| canvas)
                .or(key.properties.viewport)
                .or(key.properties.space.owner()),
            key,
            items: items.clone(),
            damage: Vec::new(),
            causes: Vec::new(),
            animating: state.animating,
            copy: around.copy,
            opaque: if hides && view.clip.shapes.is_empty() {
                view.in_group(items.opaque())
            } else {
                DeviceRect::EMPTY
            },
            view,
        });
    }
}
