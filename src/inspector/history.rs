//! The frames that the inspected window has drawn lately.

use std::collections::VecDeque;
use std::time::Duration;

use tilepane_core::geometry::DeviceRect;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_core::{FrameStats, PassTimes};
use tilepane_render::{Change, Redraw, RedrawReason};

use crate::driver::Driver;
use crate::identify::naming::{full_title, layer_title, reason_name};

const MOST_FRAMES: usize = 240;

type Reading<From, T> = (&'static str, fn(&From) -> T);

pub(super) const PASSES: [Reading<PassTimes, Duration>; 10] = [
    ("Route", |times| times.route),
    ("Build", |times| times.build),
    ("Style", |times| times.style),
    ("Layout", |times| times.layout),
    ("Place", |times| times.place),
    ("Paint", |times| times.paint),
    ("Raster", |times| times.raster),
    ("Composite", |times| times.composite),
    ("Present", |times| times.present),
    ("Describe", |times| times.describe),
];

const PRESENT: usize = 8;

pub(super) const COUNTS: [Reading<FrameStats, usize>; 12] = [
    ("Runs of the view", |stats| stats.view_runs),
    ("Nodes declared", |stats| stats.nodes_declared),
    ("Nodes styled", |stats| stats.nodes_styled),
    ("Nodes laid out", |stats| stats.nodes_laid_out),
    ("Texts shaped", |stats| stats.texts_shaped),
    ("Nodes painted", |stats| stats.nodes_painted),
    ("Paths tessellated", |stats| stats.paths_tessellated),
    ("Pixels rastered", |stats| stats.pixels_rastered),
    ("Tiles evicted", |stats| stats.tiles_evicted),
    ("Pixels filtered", |stats| stats.pixels_filtered),
    ("Pixels composited", |stats| stats.damaged_pixels),
    ("Pixels moved", |stats| stats.pixels_moved),
];

const VIEW_RUNS: usize = 0;

pub(super) struct Frame {
    pub(super) number: u64,
    /// In the order of [`PASSES`].
    pub(super) times: [Duration; PASSES.len()],
    /// In the order of [`COUNTS`].
    pub(super) counts: [usize; COUNTS.len()],
    pub(super) tiles: Vec<Tile>,
}

impl Frame {
    pub(super) fn total(&self) -> Duration {
        self.times.iter().sum()
    }

    /// What sets it apart from the others, in a few words.
    pub(super) fn cause(&self) -> &str {
        match self.tiles.iter().flat_map(|tile| &tile.reasons).next() {
            _ if self.counts[VIEW_RUNS] > 0 => "The view ran",
            Some((reason, _)) => reason,
            None => "Only composited",
        }
    }
}

/// A tile that was redrawn, put into words while its widgets still lived.
pub(super) struct Tile {
    pub(super) title: String,
    pub(super) area: DeviceRect,
    pub(super) pixels: usize,
    /// Each with the widget that it is about.
    pub(super) reasons: Vec<(String, Option<NodeId>)>,
}

#[derive(Default)]
pub(super) struct History {
    /// The newest first.
    pub(super) frames: VecDeque<Frame>,
    /// A frame that is kept however old it gets.
    pub(super) selected: Option<u64>,
    pub(super) is_paused: bool,
    count: u64,
}

impl History {
    /// Takes the subject's work since the last call. Says whether it may look different now.
    pub(super) fn record(&mut self, subject: &mut Driver) -> bool {
        let (stats, times) = (subject.tree.stats, subject.tree.times);
        let (old_stats, old_times) = std::mem::replace(&mut subject.probe.reported, (stats, times));
        let redraws = subject.compositor().take_redraws();
        let has_news = std::mem::take(&mut subject.probe.has_news) || !redraws.is_empty();
        let has_run = stats.view_runs != old_stats.view_runs;
        if !has_news && has_run {
            // The view ran in an update that is yet to be drawn.
            subject.probe.reported = (old_stats, old_times);
        }
        // On Wayland a frame is presented some time after it was drawn, so that time is added to the last record.
        if let Some(newest) =
            self.frames.front_mut().filter(|frame| !has_news && frame.times[PRESENT].is_zero())
        {
            newest.times[PRESENT] = times.present.saturating_sub(old_times.present);
        }
        self.count += u64::from(has_news);
        if has_news && !self.is_paused {
            self.frames.push_front(Frame {
                number: self.count,
                times: PASSES.map(|(_, read)| read(&times).saturating_sub(read(&old_times))),
                counts: COUNTS.map(|(_, read)| read(&stats).saturating_sub(read(&old_stats))),
                tiles: redraws.iter().map(|redraw| Tile::new(&subject.tree, redraw)).collect(),
            });
            let oldest = self.frames.iter().rposition(|frame| Some(frame.number) != self.selected);
            oldest.filter(|_| self.frames.len() > MOST_FRAMES).map(|index| self.frames.remove(index));
        }
        has_news || has_run
    }

    /// The selected frame, or else the newest.
    pub(super) fn shown(&self) -> Option<&Frame> {
        self.frames.iter().find(|frame| Some(frame.number) == self.selected).or(self.frames.front())
    }
}

impl Tile {
    fn new(tree: &Tree, redraw: &Redraw) -> Self {
        let kind = redraw.layer_reasons.first().copied().map(reason_name).unwrap_or_default();
        let mut reasons: Vec<_> = redraw.reasons.iter().map(|&reason| in_words(tree, reason)).collect();
        reasons.dedup();
        if reasons.is_empty() {
            reasons.push(("It changed before the inspector opened, or damage is not tracked".into(), None));
        }
        let (layer, cell) = (layer_title(tree, redraw.layer_owner), redraw.cell);
        Self {
            title: format!("{layer} · {kind} · tile {}, {}", cell.x, cell.y),
            area: redraw.area,
            pixels: redraw.pixels,
            reasons,
        }
    }
}

fn in_words(tree: &Tree, reason: RedrawReason) -> (String, Option<NodeId>) {
    let words = match reason {
        RedrawReason::NewLayer => "Its layer is new",
        RedrawReason::Rescaled => "Its layer is drawn at another scale",
        RedrawReason::Exposed => "It came into view",
        RedrawReason::Outgrown => "It got a new texture, so all of it was drawn",
        RedrawReason::Progressed => "It got another batch of progressive drawing",
        RedrawReason::Changed(node, change) => {
            let Some(title) = full_title(tree, node) else { return ("A widget was removed".into(), None) };
            let change = match change {
                Change::Added => "appeared",
                Change::Removed => "left the layer",
                Change::Reordered => "changed places in the paint order",
                Change::Moved => "moved",
                Change::Repainted => "changed its look",
            };
            return (format!("{title} {change}"), Some(node));
        }
    };
    (words.into(), None)
}
