//! One run of a plot: from its data, through its ranges and the user's input, to its drawing.

use tilepane_core::input::PointerButton;
use tilepane_core::style::{Cursor, TouchAction};
use tilepane_core::{Interactive, Styled, Ui};

use super::axes::Axes;
use super::crosshair::Crosshair;
use super::frame::{Frame, Span};
use super::heat::Heat;
use super::heat_cells::{HeatCells, draw_color_bar};
use super::link::Link;
use super::marks::Marks;
use super::navigation::Navigation;
use super::projection::Projection;
use super::ranges::{Fits, Ranges};
use super::reading::Reading;
use super::scale::Ruler;
use super::scene::Scene;
use super::settings::Settings;
use super::staging::{Given, Staging};
use super::state::{PlotState, Shown, View};
use crate::{Theme, canvas};

/// What a plot keeps between runs.
#[derive(Default)]
struct Kept {
    staging: Staging,
    fits: Fits,
    /// The view of x that the last run left.
    view: View,
    /// Those that the user saw.
    frames: Option<[Frame; 2]>,
    marks: Marks,
    cells: HeatCells,
    crosshair: Crosshair,
}

/// Declares the drawing of the series that are not hidden.
pub(super) fn show(ui: &mut Ui, theme: &Theme, settings: &Settings, given: &[Given], state: &mut PlotState) {
    let mut kept = ui.state::<Kept>();
    let Kept { staging, fits, view, frames, marks, cells, crosshair } = &mut *kept;
    let before = state.views;
    let link = Link::join(ui, state, *view);
    let joined = state.views;
    let heat = settings.heat_map.as_ref().map(|map| Heat::new(map, theme, &settings.locale));
    let (fitters, series) = staging.stage(settings, given, heat.as_ref(), link.origin());
    let mut ranges = Ranges::new(fits, fitters, &series, heat.as_ref(), settings, &link);
    let ((mut rulers, home), slot) = (ranges.decide(state.views), ranges.slot);
    let readable = |Ruler { span, .. }| {
        let slack = fitters[0].slack(span);
        Span { min: span.min - slack, max: span.max + slack }
    };
    let scene = |rulers, frames| {
        let [x, ..]: [Ruler; 3] = rulers;
        Scene { theme, series: &series, heat: heat.as_ref(), rulers, frames, slot, readable: readable(x) }
    };

    let is_free = settings.free_axes(link.is_shared);
    let (is_movable, projections) = (is_free.contains(&true), fitters.map(|fitter| fitter.projection));
    state.sent_crosshair.take().into_iter().for_each(|x| crosshair.send_to(x));
    let (spans, follows) = (rulers.map(|ruler| ruler.span), ranges.follows());
    let mut navigation = frames.map(|[frame, _]| Navigation {
        views: joined,
        projections,
        spans,
        home,
        is_free,
        follows,
        frame,
    });
    if let Some(seen) = *frames {
        // The ranges may have moved on since, and the points' coordinates with them.
        let seen = [0, 1].map(|side| Frame { spans: [spans[0], spans[1 + side]], ..seen[side] });
        crosshair.take_keys(ui, &scene(rulers, seen));
    }
    let mut drawing = canvas().decorative().natural_height(200).min_height(0).grow(1).tracks_pointer();
    if is_movable {
        navigation.iter_mut().for_each(|navigation| navigation.take_keys(ui));
        let takes_wheel = settings.always_takes_wheel || ui.response().is_focused();
        drawing = drawing.clickable().draggable().draggable_with(PointerButton::Middle);
        // Like the wheel, a swipe up or down scrolls the page until the plot has the focus.
        drawing = drawing.pinchable().when(!takes_wheel, |canvas| canvas.touch_action(TouchAction::PanY));
        drawing = drawing.when(takes_wheel, |canvas| canvas.tracks_wheel());
    }
    let (mods, pixel_scale, is_magnified) = (ui.modifiers(), ui.pixel_scale(), ui.magnification() > 1.0);
    let (window, mut told, mut floating) = (ui.window_size(), None, None);
    let drawn = drawing.cursor(Cursor::Crosshair).show(ui, |painter| {
        let response = painter.response();
        if let Some(navigation) = &mut navigation {
            navigation.follow_pointer(&response, mods);
            state.views = navigation.views;
        }
        if state.views != joined {
            rulers = ranges.decide(state.views).0;
        }
        let (has_second, colors) = (settings.has_second, heat.as_ref().map(|heat| heat.ruler));
        let axes = Axes { theme, rulers, has_second, colors, is_horizontal: settings.is_horizontal };
        let room = axes.draw(painter, |margins| link.agree(|terms| &mut terms.margins, margins));
        *frames = room.as_ref().map(|room| room.frames);
        let Some(room) = room else {
            link.agree(|terms| &mut terms.crosshair, None);
            return;
        };
        let scene = scene(rulers, room.frames);
        if let Some(heat) = &heat {
            cells.draw(painter, heat, scene.rulers_of(0), &room.frames[0], pixel_scale);
            draw_color_bar(painter, heat, room.color_bar);
        }
        marks.draw(painter, &scene, pixel_scale, is_magnified);

        let own = crosshair.read(&response, &scene);
        let offer =
            own.as_ref().and_then(|(reading, _)| reading.x(&scene)).map(|x| projections[0].interval(x, x));
        let shared = link.agree(|terms| &mut terms.crosshair, offer).filter(|_| own.is_none());
        let shared = shared
            .and_then(|at| projections[0].ends(at))
            .map(|[x, _]| x)
            .filter(|x| scene.readable.contains(*x));
        painter.hover_layer(|painter| {
            let followed = shared.and_then(|x| scene.read_column(x, None));
            let followed = followed.and_then(|reading| reading.place(&scene).map(|place| (reading, place)));
            let Some((reading, place)): Option<(Reading, _)> = own.or(followed) else {
                return shared.into_iter().for_each(|x| scene.draw_rule(painter, x, None));
            };
            reading.draw(painter, &scene);
            told = reading.describe(&scene);
            floating = told.as_ref().and_then(|(tooltip, _)| tooltip.draw(painter, theme, place, window));
        });
    });
    if let Some(((tooltip, _), floating)) = told.as_ref().zip(floating) {
        tooltip.float(ui, theme, &drawn, floating);
    }

    let count = 2 + usize::from(settings.has_second);
    let write_ranges = || {
        let named = ["x", "y", "y2"].into_iter().zip(&rulers[..count]);
        named.map(|(name, ruler)| format!("{name} {}", ruler.write_range())).collect::<Vec<_>>().join(", ")
    };
    ui.set_value(told.as_ref().map_or_else(write_ranges, |(tooltip, _)| tooltip.to_string()));
    if state.views != joined {
        ui.mark_changed();
    }
    let shown = [0, 1, 2].map(|axis| {
        (axis < count).then(|| projections[axis].interval(rulers[axis].span.min, rulers[axis].span.max))
    });
    *view = state.views[0];
    link.leave(*view, shown[0]);
    let (is_log, reading) = (projections.map(|one| one == Projection::Log), told.map(|(_, reading)| reading));
    state.note(ui, Shown { ranges: shown, is_log, reading }, state.views != before);
}
