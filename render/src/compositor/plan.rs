//! Turns layers into the steps that draw one area. Each filter asks for only the pixels within its reach.

use std::cell::Cell;
use std::time::{Duration, Instant};

use tilepane_core::Color;
use tilepane_core::geometry::DeviceRect;

use super::overlay::DamageOverlay;
use super::tiles::TileCache;
use crate::Layer;
use crate::backend::{CompositeStep, FilterStep, GroupEffect, Plan, Scratch};

static PLAIN: GroupEffect = GroupEffect::PLAIN;
/// Text that lies across the edge of a strip is gone through twice.
const FEWEST_ROWS: i32 = 64;

/// Adds the steps that draw an area of a layer.
type DrawLayer<'a, 'f> = dyn FnMut(&'a Layer, DeviceRect, &mut Vec<CompositeStep<'a>>) + 'f;

/// All that is drawn in the window.
pub(super) struct WindowPlan<'a> {
    pub(super) tiles: &'a TileCache,
    pub(super) overlay: &'a DamageOverlay,
    pub(super) background: Color,
    pub(super) layers: &'a [Layer],
    /// How long making steps has taken, nearly all of which is rastering.
    pub(super) raster_time: Cell<Duration>,
}

impl Plan for WindowPlan<'_> {
    fn strips(&self, area: DeviceRect, pixels: i32) -> Vec<DeviceRect> {
        let rows = (pixels / area.size().x.max(1)).max(FEWEST_ROWS);
        if area.size().y <= rows || !self.layers.iter().any(|layer| self.tiles.rasters_in(layer, area)) {
            return vec![area];
        }
        // A filter reads around each strip, so none ends inside one.
        let is_filtered = |layer: &&Layer| {
            let mut effects = layer.view.groups.iter().map(|group| &group.group_effect);
            effects.any(|effect| effect.backdrop.is_some() || !effect.filters.is_empty())
        };
        let filtered =
            self.layers.iter().filter(is_filtered).map(|layer| layer.window_bounds().intersection(area));
        let filtered: Vec<_> = filtered.collect();
        let (mut strips, mut top) = (Vec::new(), area.min.y);
        while top < area.max.y {
            let mut end = (top + rows).min(area.max.y);
            while let Some(cut) = filtered.iter().find(|rect| rect.min.y < end && end < rect.max.y) {
                end = cut.max.y;
            }
            strips.push(DeviceRect::new(area.min.with_y(top), area.max.with_y(end)));
            top = end;
        }
        strips
    }

    fn steps(&self, area: DeviceRect, scratch: &mut Scratch) -> Vec<CompositeStep<'_>> {
        let started = Instant::now();
        let mut steps = steps(self.background, self.layers, area, &mut |layer, area, steps| {
            self.tiles.composite(layer, area, scratch, steps)
        });
        steps.extend(self.overlay.steps(area));
        self.raster_time.update(|time| time + started.elapsed());
        steps
    }
}

/// Tells `hear` what drawing `area` needs of each layer, and returns how many pixels it filters.
pub(super) fn rehearse<'a>(
    layers: &'a [Layer],
    area: DeviceRect,
    mut hear: impl FnMut(&'a Layer, DeviceRect),
) -> usize {
    pixels_filtered(&steps(Color::TRANSPARENT, layers, area, &mut |layer, area, _| hear(layer, area)))
}

fn steps<'a>(
    background: Color,
    layers: &'a [Layer],
    area: DeviceRect,
    draw: &mut DrawLayer<'a, '_>,
) -> Vec<CompositeStep<'a>> {
    let surface = with_backdrops(layers, 0, area);
    let lowest_seen = layers.iter().rposition(|layer| layer.opaque.contains(surface)).unwrap_or(0);
    let mut steps = inside(draw, &layers[lowest_seen..], 0, surface);
    if background.is_visible() {
        steps.insert(0, CompositeStep::Fill { area: surface, color: background, opacity: 1.0, clips: &[] });
    }
    // Around the damage the window image holds the finished picture, not what was behind the filter.
    if surface == area {
        steps
    } else {
        vec![CompositeStep::Group { surface, area, steps, group_effect: &PLAIN }]
    }
}

fn runs(layers: &[Layer], depth: usize) -> impl DoubleEndedIterator<Item = &[Layer]> {
    let id = move |layer: &Layer| layer.view.groups.get(depth).map(|group| group.id);
    layers.chunk_by(move |a, b| id(a) == id(b))
}

/// What has to be drawn for `area` to be right, since backdrop filters read around themselves.
fn with_backdrops(layers: &[Layer], depth: usize, area: DeviceRect) -> DeviceRect {
    let groups = runs(layers, depth).filter_map(|run| Some((run, run[0].view.groups.get(depth)?)));
    groups.rfold(area, |area, (run, group)| {
        let Some(backdrop) = &group.group_effect.backdrop else { return area };
        let needed = FilterStep::spread(
            &group.group_effect.filters,
            area.intersection(group.group_effect.clip.rect),
            -1,
        );
        // A backdrop inside the group reads this one's result.
        let shown = with_backdrops(run, depth + 1, needed).intersection(backdrop.clip.rect);
        area.union(backdrop.reach_of(shown).intersection(backdrop.source))
    })
}

/// The steps for layers that share their first `depth` groups.
fn inside<'a>(
    draw: &mut DrawLayer<'a, '_>,
    layers: &'a [Layer],
    depth: usize,
    wanted: DeviceRect,
) -> Vec<CompositeStep<'a>> {
    let mut steps = Vec::new();
    for run in runs(layers, depth) {
        let Some(group) = run[0].view.groups.get(depth) else {
            run.iter().for_each(|layer| draw(layer, wanted, &mut steps));
            continue;
        };
        let mut group_effect = &group.group_effect;
        if let (Some([behind, content]), Some(backdrop)) = (group.apart.as_deref(), &group_effect.backdrop) {
            let area = wanted.intersection(behind.clip.rect).intersection(backdrop.clip.rect);
            steps.push(CompositeStep::Group { surface: area, area, steps: Vec::new(), group_effect: behind });
            group_effect = content;
        }
        let bounds = |Layer { view, items, .. }: &Layer| {
            view.out_of_groups(depth + 1..view.groups.len(), view.in_group(items.bounds()))
        };
        let behind = group_effect.backdrop.as_ref().map(|backdrop| backdrop.clip.rect).unwrap_or_default();
        let content = run.iter().map(bounds).fold(behind, DeviceRect::union);
        let area = wanted.intersection(group.output_of(content));
        if area.is_empty() || group_effect.opacity == 0.0 {
            continue;
        }
        let needed = FilterStep::spread(&group_effect.filters, area, -1).intersection(FilterStep::spread(
            &group_effect.filters,
            content,
            1,
        ));
        let surface = with_backdrops(run, depth + 1, needed.intersection(group.limit));
        steps.push(CompositeStep::Group {
            surface,
            area: area.intersection(surface),
            steps: inside(draw, run, depth + 1, surface),
            group_effect,
        });
    }
    steps.retain(|step| !step.area().is_empty());
    steps
}

fn pixels_filtered(steps: &[CompositeStep]) -> usize {
    let count = |step: &CompositeStep| match step {
        CompositeStep::Group { surface, steps, group_effect, .. } => {
            let behind = group_effect.backdrop.as_ref().map_or(0, |backdrop| {
                backdrop.filters.len() * surface.intersection(backdrop.clip.rect).area() as usize
            });
            behind + group_effect.filters.len() * surface.area() as usize + pixels_filtered(steps)
        }
        _ => 0,
    };
    steps.iter().map(count).sum()
}
