//! Draws the series, from outlines that are kept until the data or the frame changes.

use tilepane_core::Painter;
use tilepane_core::figures::{group, points};

use super::bars::Lane;
use super::cached::{Cached, slot};
use super::outlines::{Outlines, Setting};
use super::scene::Scene;
use super::series::Kind;
use super::store::Version;

/// How much of its colour a band of a stack has. The grid just shows through.
const BAND: f32 = 0.8;
/// Up to so many dots that change are drawn at once. Drawn progressively, they would start again with each change,
/// and the newest might never show.
const MOST_LIVE_DOTS: usize = 100_000;

/// All that the outlines of a series depend on.
#[derive(PartialEq)]
struct Source {
    versions: Vec<Version>,
    kind: Kind,
    width: f32,
    setting: Setting,
}

/// What is kept of a series between runs.
#[derive(Default)]
struct Kept {
    outlines: Cached<Source, Outlines>,
    /// Of the first dots that it showed.
    first_version: Option<Version>,
}

/// What the last run drew.
#[derive(Default)]
pub(super) struct Marks(Vec<Kept>);

impl Marks {
    pub(super) fn draw(
        &mut self,
        painter: &mut Painter,
        scene: &Scene,
        pixel_scale: f32,
        is_magnified: bool,
    ) {
        let mut lanes = Lane::all(scene.series, scene.slot);
        self.0.truncate(scene.series.last().map_or(0, |last| last.index + 1));
        group().clip(scene.frames[0].area).show(painter, |painter| {
            for one in scene.series {
                let (frame, rulers) = (scene.frames[one.side], scene.rulers_of(one.side));
                let lane = if one.kind == Kind::Bars { lanes.next() } else { None };
                let kept = slot(&mut self.0, one.index);
                if one.kind == Kind::Scatter {
                    let (version, count) = (one.points.version(), one.points.as_slice().len());
                    kept.first_version = kept.first_version.or((count > 0).then_some(version));
                    let is_live = kept.first_version != Some(version) && count <= MOST_LIVE_DOTS;
                    let dots = points(one.points.dots(), one.width, one.color).key(one.index);
                    let dots = dots.mapped(frame.mapping());
                    if is_live { dots } else { dots.progressive() }.show(painter);
                } else if let Some(lane) = lane.filter(|lane| !lane.is_dense(one, &frame)) {
                    lane.draw(painter, scene.theme, one, rulers, &frame, pixel_scale);
                } else {
                    let (zero, bar) =
                        (rulers[1].projection.coordinate(0.0), lane.map(|lane| [lane.shift, lane.width]));
                    let setting = Setting { frame, pixel_scale, is_magnified, zero, bar };
                    let versions = one.outlines().map(|points| points.version()).collect();
                    let source = Source { versions, kind: one.kind, width: one.width, setting };
                    let fill = match one.kind {
                        Kind::Area if one.bands.is_empty() => scene.theme.soft(one.color),
                        Kind::Area => one.color.with_alpha(f32::from(one.color.a) / 255.0 * BAND),
                        _ => one.color,
                    };
                    let outlines = kept.outlines.get(source, || Outlines::new(one, &setting));
                    outlines.draw(painter, one, fill, pixel_scale);
                }
            }
        });
    }
}
