//! Commit: reads the property trees, and gives each layer near the window its view.
//!
//! Effects nest, so this walks down them. A filter or a reflection works on its whole subtree before the
//! clips above it apply; those clips go on the group, and only the ones inside go on its layers.

use std::sync::Arc;

use tilepane_core::geometry::{DeviceRect, SpaceRect, invert};
use tilepane_core::glam::DMat3;
use tilepane_core::style::Fill;
use tilepane_core::tree::{NodeId, Promotion, Tree};
use tilepane_layout::{Placement, SpatialId, SpatialState};

use super::damage::Damage;
use super::groups::ScreenBox;
use super::view::{Group, LayerView};
use super::{Layer, Scene};
use crate::backend::{Backdrop, Clip, FilterStep, GroupEffect};
use crate::commit::ItemList;
use crate::commit::LayerKey;
use crate::commit::LayerReason;
use crate::paint::highlight::HoverCopy;
use crate::paint::reason::reasons;

/// A layer's visible part may be rastered in this many windows' worth of pixels, or else this many pixels.
const MOST_OVERDRAW: (u64, u64) = (4, 1 << 22);
/// No surface reaches further than this outside the window.
const SURFACE_MARGIN: i32 = 512;
/// A reflection shows its layers again, which doubles them. One inside so many others mirrors their pixels instead.
const MOST_DOUBLINGS: u32 = 3;

pub(crate) struct LayerContent {
    pub(crate) key: LayerKey,
    pub(crate) items: ItemList,
    pub(crate) is_obstacle: bool,
    pub(crate) damage: Damage,
}

/// A layer with the nodes that group it, outermost first.
struct Member<'a> {
    content: &'a LayerContent,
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
    copy: u64,
    reflections: u32,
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
    tree: &'a Tree,
    placement: &'a Placement,
    hover_copy: Option<&'a HoverCopy>,
    window: DeviceRect,
    layers: Vec<Layer>,
}

pub(crate) fn assemble(
    tree: &Tree,
    placement: &Placement,
    hover_copy: Option<&HoverCopy>,
    contents: &[&LayerContent],
) -> Scene {
    let size = (tree.window.size * tree.window.scale).round().as_ivec2();
    let window = DeviceRect::from_size(size);
    let mut assembler = Assembler { tree, placement, hover_copy, window, layers: Vec::new() };
    let members: Vec<Member> = contents.iter().filter_map(|content| assembler.member(content)).collect();
    let everything = Surroundings {
        groups: Vec::new(),
        limit: window,
        clips_from: 0,
        warp: DMat3::IDENTITY,
        copy: 0,
        reflections: 0,
    };
    for run in members.chunk_by(|a, b| a.content.key.is_hover_copy == b.content.key.is_hover_copy) {
        let mut around = everything.clone();
        if let Some(hover_copy) = hover_copy.filter(|_| run[0].content.key.is_hover_copy) {
            // Sets its groups apart from those of the original.
            around.copy = 1 << 63;
            if hover_copy.opacity < 1.0 {
                around.enter(
                    (hover_copy.root, 3),
                    GroupEffect { opacity: hover_copy.opacity, ..GroupEffect::PLAIN },
                    window,
                );
            }
        }
        assembler.add(run, 0, &around);
    }
    Scene { size, layers: assembler.layers, pixel_scale: tree.window.scale }
}

impl Surroundings {
    fn enter(&mut self, (node, part): (NodeId, u8), mut group_effect: GroupEffect, window: DeviceRect) {
        group_effect.clip.rect = group_effect.clip.rect.intersection(self.limit);
        self.limit = FilterStep::spread(&group_effect.filters, group_effect.clip.rect, -1)
            .intersection(window.inflated(SURFACE_MARGIN));
        self.groups.push(Arc::new(Group::new((node, part, self.copy), group_effect, self.limit)));
    }
}

impl<'a> Assembler<'a> {
    /// `None` for a layer that is hidden, or over a window's length away.
    fn member(&self, content: &'a LayerContent) -> Option<Member<'a>> {
        let properties = content.key.properties;
        let effects = std::iter::successors(properties.effect, |&id| self.placement.get(id)?.outer_effect);
        let promotion = |id: &NodeId| self.tree.nodes[*id].promotion;
        let state = self.state(properties.space, content.key.is_hover_copy);
        let surroundings = self.window.inflated(self.window.size().max_element().max(SURFACE_MARGIN));
        let is_near = surroundings.intersects(content.items.bounds().transformed(&state.to_window))
            || (state.animating && state.to_window.determinant() == 0.0)
            || effects.clone().any(|id| promotion(&id).contains(Promotion::REFLECTION));
        (is_near && !state.hidden).then(|| {
            let mut effects: Vec<NodeId> =
                effects.filter(|id| promotion(id).intersects(Promotion::GROUPING)).collect();
            effects.reverse();
            Member { content, effects }
        })
    }

    fn state(&self, space: SpatialId, in_hover_copy: bool) -> SpatialState {
        let state = self.placement.space(space);
        self.hover_copy.filter(|_| in_hover_copy).map_or(state, |hover_copy| hover_copy.transformed(state))
    }

    /// Where the space of `node` is, for layers that may be the hover layer's.
    fn to_window(&self, node: NodeId, space: SpatialId, is_hover_copy: bool, around: &Surroundings) -> DMat3 {
        around.warp
            * self
                .state(
                    space,
                    is_hover_copy
                        && self.hover_copy.is_some_and(|hover_copy| hover_copy.contains(self.tree, node)),
                )
                .to_window
    }

    fn clip(&self, first: Option<NodeId>, is_hover_copy: bool, around: &Surroundings) -> Clip {
        let mut clip = Clip::within(around.limit);
        for (id, space, shape) in
            self.placement.clips(first).take_while(|(id, ..)| self.tree.nodes[*id].depth >= around.clips_from)
        {
            clip.cut(shape, self.to_window(id, space, is_hover_copy, around));
        }
        clip
    }

    /// Adds layers that share their first `depth` effects.
    fn add(&mut self, members: &[Member], depth: usize, around: &Surroundings) {
        for run in members.chunk_by(|a, b| a.effects.get(depth) == b.effects.get(depth)) {
            match run[0].effects.get(depth) {
                Some(&node) => self.add_effect(node, run, depth, around.clone()),
                None => run.iter().for_each(|member| self.add_layer(member.content, around)),
            }
        }
    }

    fn add_effect(&mut self, id: NodeId, members: &[Member], depth: usize, around: Surroundings) {
        match self.enter_effect(id, members[0].content.key.is_hover_copy, around) {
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
    fn enter_effect(&self, id: NodeId, is_hover_copy: bool, mut around: Surroundings) -> Option<Inside> {
        let (node, scale, placed) = (&self.tree.nodes[id], self.tree.window.scale, self.placement.get(id)?);
        let shown = |around: &Surroundings| ScreenBox {
            rect: placed.rect,
            to_window: self.to_window(id, placed.space, is_hover_copy, around),
        };
        let masked = |fill: &Option<Fill>, shown: ScreenBox, mut group_effect: GroupEffect| match fill {
            Some(fill) => {
                group_effect.clip.cut(placed.outline(node, scale), shown.to_window);
                GroupEffect { mask: Some(shown.mask(fill, scale)), ..group_effect }
            }
            None => group_effect,
        };
        let reflection = placed.reflection(node, scale);
        let (doubling, mirroring) =
            if around.reflections < MOST_DOUBLINGS { (reflection, None) } else { (None, reflection) };
        // The backdrop and the filters, added to `group_effect`.
        let inner = |around: &mut Surroundings, mut group_effect: GroupEffect, with_backdrop: bool| {
            let shown = shown(around);
            group_effect.filters = shown.filters(node, &node.compositing.filters.value, scale);
            if is_hover_copy && self.hover_copy.is_some_and(|hover_copy| !hover_copy.contains(self.tree, id))
            {
                // The original casts this shadow already, and the copy's would fall on its neighbours.
                group_effect.filters.retain(|filter| !matches!(filter, FilterStep::DropShadow(..)));
            }
            if !group_effect.filters.is_empty() || mirroring.is_some() {
                group_effect.clip = self.clip(placed.clip, is_hover_copy, around);
                around.clips_from = node.depth;
            }
            if with_backdrop && node.promotion.contains(Promotion::BACKDROP) && !is_hover_copy {
                let mut clip = self.clip(placed.clip, is_hover_copy, around);
                clip.cut(placed.outline(node, scale), shown.to_window);
                let mut filters = shown.filters(node, &node.compositing.backdrop.value, scale);
                filters.extend_from_slice(&group_effect.filters);
                group_effect.backdrop =
                    Some(Backdrop::new(shown.bounds().intersection(around.limit), filters, clip));
            }
            if let Some(reflection) = mirroring {
                let image = ScreenBox { to_window: shown.to_window * reflection, ..shown };
                let image_effect = masked(&node.effects().reflection_mask, image, GroupEffect::PLAIN);
                let step = (image.to_window * invert(&shown.to_window), image_effect);
                group_effect.filters.push(FilterStep::Reflect(step.into()));
            }
            group_effect
        };

        let outer = GroupEffect {
            opacity: node.compositing.opacity(),
            blend: node.effects().blend,
            ..GroupEffect::PLAIN
        };
        let Some(reflection) = doubling else {
            let group_effect = masked(&node.effects().mask, shown(&around), inner(&mut around, outer, true));
            let only_fades =
                group_effect == GroupEffect { opacity: group_effect.opacity, ..GroupEffect::PLAIN };
            around.enter((id, 0), group_effect, self.window);
            return Some(Inside::Once { around, only_fades });
        };

        let backdrop = inner(&mut around.clone(), GroupEffect::PLAIN, true).backdrop;
        let outer = GroupEffect { backdrop, clip: self.clip(placed.clip, is_hover_copy, &around), ..outer };
        // The mask cuts the reflection too.
        around.enter((id, 0), masked(&node.effects().mask, shown(&around), outer), self.window);
        (around.clips_from, around.reflections) = (node.depth, around.reflections + 1);
        let to_window = shown(&around).to_window;
        let mut image = Surroundings {
            warp: to_window * reflection * invert(&to_window) * around.warp,
            ..around.clone()
        };
        image.copy |= 1 << around.reflections;
        image.enter(
            (id, 1),
            masked(&node.effects().reflection_mask, shown(&image), GroupEffect::PLAIN),
            self.window,
        );
        let copies = [image, around].map(|mut copy| {
            let group_effect = inner(&mut copy, GroupEffect::PLAIN, false);
            if group_effect != GroupEffect::PLAIN {
                copy.enter((id, 2), group_effect, self.window);
            }
            copy
        });
        Some(Inside::Reflected(copies))
    }

    fn add_layer(&mut self, content: &LayerContent, around: &Surroundings) {
        let LayerContent { key, items, damage, .. } = content;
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
        let clip = self.clip(key.properties.clip, key.is_hover_copy, around);
        let view = LayerView {
            to_window: around.warp * unzoomed,
            zoom,
            clip,
            opacity: 1.0,
            groups: around.groups.clone(),
        };

        let hides = view.groups.is_empty() && zoom == 1.0 && view.pixel_offset().is_some();

        let is_reflection = around.copy << 1 != 0;
        self.layers.push(Layer {
            reasons: if is_reflection { vec![LayerReason::Reflection] } else { reasons(self.tree, *key) },
            owner: key
                .properties
                .canvas_layer
                .map(|(canvas, _)| canvas)
                .or(key.properties.viewport)
                .or(key.properties.space.owner()),
            key: *key,
            items: items.clone(),
            damage: damage.rects.rects().to_vec(),
            causes: damage.causes.clone(),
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
