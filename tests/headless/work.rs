//! A frame costs what changed: the work counters in a 1600 by 900 window of labelled buttons.

mod crowds;
mod far;
mod forms;
mod runs;

use std::cell::Cell;

use tilepane::prelude::*;
use tilepane::shape::{circle, polyline};
use tilepane::testing::Harness;
use tilepane::{Backend, Element, FrameStats, PassTimes, TileSettings};

use crate::support::{ShowEmpty, assert_fresh, pixel};

const BUTTON: (usize, usize) = (39, 16);

struct Grid {
    buttons: usize,
    /// Which button has other text.
    renamed: Option<usize>,
    status: String,
    faded: bool,
    slid: bool,
}

fn buttons(ui: &mut Ui, count: usize, renamed: Option<usize>) {
    row().wrap().gap(1).shrink(0).show(ui, |ui| {
        for index in 0..count {
            let named = if renamed == Some(index) { button("New") } else { button(index) };
            named.size(BUTTON.0, BUTTON.1).padding(0).font_size(11).show(ui);
        }
    });
}

impl Grid {
    fn view(&mut self, ui: &mut Ui) {
        label(&self.status).size(200, 30).show(ui);
        scroll().grow(1).show(ui, |ui| buttons(ui, self.buttons, self.renamed));
        let panel = column()
            .name("Panel")
            .absolute()
            .left(100)
            .top(200)
            .width(500)
            .padding(10)
            .background(Color::BLUE);
        let panel =
            panel.opacity(if self.faded { 0.3 } else { 1.0 }).translate(if self.slid { 700 } else { 0 }, 0);
        panel.transition(ms(200)).show(ui, |ui| {
            column()
                .name("Inner")
                .show(ui, |ui| (0..5).for_each(|n| _ = label(format_args!("Line {n}")).show(ui)))
        });
    }
}

fn grid_of(buttons: usize) -> Harness<'static, Grid> {
    Harness::new(
        Grid { buttons, renamed: None, status: "Ready".into(), faded: false, slid: false },
        Grid::view,
    )
    .size(1600, 900)
}

#[track_caller]
fn assert_only_composited(stats: FrameStats) {
    let earlier =
        [stats.view_runs, stats.nodes_laid_out, stats.nodes_placed, stats.nodes_painted, stats.items_layered];
    assert_eq!((earlier, stats.tiles_rastered), ([0; 5], 0), "{stats:?}");
    assert!(stats.damaged_pixels > 0);
}

#[test]
fn idle_runs_no_view_and_draws_no_frame() {
    let mut app = grid_of(2000);
    assert_eq!((app.stats().view_runs, app.stats().frames), (1, 1));
    assert!(app.is_asleep());
    app.advance(ms(10_000));
    assert_eq!(app.stats(), FrameStats::default());
}

#[test]
fn hover_touches_only_the_two_buttons() {
    let mut app = grid_of(2000);
    app.get("5").hover();
    for next in ["6", "46", "1999", "1400"] {
        app.get(next).hover();
        let stats = app.stats();
        assert_eq!(
            (stats.view_runs, stats.nodes_laid_out, stats.nodes_painted, stats.items_layered),
            (0, 0, 2, 0)
        );
        assert_eq!(stats.damaged_pixels, 2 * BUTTON.0 * BUTTON.1);
    }
    let inside = app.get("1400").rect().min + 3.0;
    app.move_pointer(inside.x, inside.y);
    assert_eq!(app.stats(), FrameStats::default());
    assert_fresh(&mut app);
}

#[test]
fn one_changed_label_costs_the_same_with_ten_times_the_nodes() {
    let [small, large] = [2000, 20_000].map(|count| {
        let mut app = grid_of(count);
        let edits: [fn(&mut Grid); 3] = [
            |grid| grid.status = "Saved 3 files".into(),
            |grid| grid.renamed = Some(1234),
            |grid| grid.status.clear(),
        ];
        edits.map(|edit| {
            edit(app.state_mut());
            let mut stats = app.stats();
            stats.nodes_declared = 0;
            stats
        })
    });
    assert_eq!(small, large);
    for stats in small {
        assert_eq!(
            (stats.view_runs, stats.nodes_laid_out, stats.texts_shaped, stats.nodes_painted),
            (1, 1, 1, 1),
            "{stats:?}"
        );
        assert_eq!((stats.nodes_placed, stats.nodes_ordered, stats.items_layered), (0, 0, 0), "{stats:?}");
        assert!(
            (1..=2).contains(&stats.tiles_rastered) && (1..3000).contains(&stats.damaged_pixels),
            "{stats:?}"
        );
    }
}

#[test]
fn no_button_touches_more_than_two_tiles() {
    let mut app = Harness::new(None, |renamed, ui| buttons(ui, 2000, *renamed)).size(1600, 900);
    for index in (0..2000).step_by(41) {
        *app.state_mut() = None;
        *app.state_mut() = Some(index);
        assert!((1..=2).contains(&app.stats().tiles_rastered), "{index}: {:?}", app.stats());
    }
}

#[test]
fn fading_and_sliding_only_composite() {
    let mut app = grid_of(2000);
    let toggles: [fn(&mut Grid); 2] = [|grid| grid.faded ^= true, |grid| grid.slid ^= true];
    for (round, toggle) in [toggles[0], toggles[0], toggles[1], toggles[1]].into_iter().enumerate() {
        toggle(app.state_mut());
        // Only the first start has to lift the panel out of the layer below.
        assert_eq!(app.stats().tiles_rastered > 0, round == 0, "{:?}", app.stats());
        for _ in 0..5 {
            app.advance(ms(40));
            assert_only_composited(app.stats());
        }
        assert!(app.is_asleep());
    }
    assert_fresh(&mut app);
}

#[test]
fn a_panel_that_slides_in_from_outside_is_rastered_before_it_shows() {
    let mut app = Harness::new(false, |open, ui| {
        buttons(ui, 2000, None);
        if *open {
            let panel = column().fixed().left(0).size(300, 900).background(Color::BLUE).transition(ms(200));
            panel.enter(|s| s.translate(-400, 0).opacity(0)).show(ui, |ui| label("Drawer").show(ui));
        }
    })
    .size(1600, 900);
    *app.state_mut() = true;
    for _ in 0..4 {
        app.advance(ms(50));
        assert_only_composited(app.stats());
    }
}

#[test]
fn scrolling_rasters_only_newly_exposed_tiles() {
    let mut app = grid_of(20_000);
    // In the gap between two columns, so that no button is hovered.
    app.move_pointer(799.5, 700);
    let (tile_height, mut rastered, mut painted) = (TileSettings::default().height as usize, 0, Vec::new());
    for _ in 0..32 {
        app.scroll_by(0, tile_height / 8);
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.nodes_placed), (0, 0, stats.nodes_painted));
        painted.extend(Some(stats.nodes_painted).filter(|&count| count > 0));
        rastered += stats.tiles_rastered;
    }
    // Buttons come near 256 pixels of them at a time.
    assert!(painted.len() <= tile_height / 64 && painted.iter().all(|&count| count < 700), "{painted:?}");
    assert_eq!(rastered, 4);
    app.scroll_by(0, -4.0 * tile_height as f32);
    assert_eq!(app.stats().tiles_rastered, 0);
    assert_fresh(&mut app);
}

#[test]
fn a_virtual_list_keeps_no_tiles_behind_it_and_outgrows_none() {
    let mut app = Harness::new((), |(), ui| {
        list(10_000).grow(1).show(ui, |ui, index| {
            row().height(20).background(Color::BLUE).show(ui, |ui| label(index).show(ui))
        });
    })
    .size(400, 600);
    app.move_pointer(100, 100);
    let mut rastered = 0;
    for _ in 0..100 {
        app.scroll_by(0, 40);
        rastered += app.stats().pixels_rastered;
        assert!(app.layers().iter().all(|layer| layer.tiles <= 6));
    }
    // Each row is cleared with its tile and then drawn. The rest is the scroll bar's.
    assert!(rastered < 100 * 40 * 400 * 5 / 2, "{rastered}");
    assert_fresh(&mut app);
}

#[test]
fn running_an_unchanged_view_again_allocates_nothing() {
    let picture = Image::from_fn(4, 4, |_, _| Color::RED);
    let mut app = Harness::new((String::from("Text"), true, 0.5), |(text, on, number), ui| {
        ui.set_theme(Theme::dark());
        ui.shortcut(Mods::COMMAND + Key::Char('s'));
        ui.wake_after(ms(60_000));
        let field = text_input(text).name("Field").hint("Type here").tooltip("A tip").show(ui);
        grid().columns([fr(1); 4]).show(ui, |ui| {
            checkbox(on, "A rather long text, well past what any small buffer would hold inline").show(ui);
            slider(number, 0.0..=1.0).show(ui);
            image(&picture).key("picture").show(ui);
            canvas().name("Drawing").height(30).tracks_pointer().show(ui, |painter| {
                let size = painter.size();
                painter.fill(circle(size / 2.0, 10), Color::RED);
                painter.stroke(polyline([Vec2::ZERO, size]), 2, Color::BLUE);
            })
        });
        ui.keyed(7, |ui| *ui.state::<u32>() += 1);
        memo(1).show(ui, |ui| label("Kept").show(ui));
        popup(&field).show(ui, |ui| column().size(20, 20).empty(ui));
        scroll().grow(1).show(ui, |ui| buttons(ui, 2000, None));
    })
    .size(1600, 900);
    app.get("Field").click();
    app.get("Drawing").hover();
    let allocations = allocation_counter::measure(|| {
        app.state_mut();
        app.state();
    });
    assert_eq!(allocations.count_total, 0);
    let stats = app.stats();
    assert_eq!((stats.view_runs, stats.nodes_styled, stats.nodes_laid_out, stats.frames), (1, 0, 0, 0));
    assert!(stats.nodes_declared > 2000);
}

#[test]
fn a_label_that_sizes_itself_lays_out_only_its_neighbourhood() {
    let mut app = Harness::new(1, |count, ui| {
        row().height(30).shrink(0).show(ui, |ui| {
            label(format_args!("{count} files")).show(ui);
            label("selected").show(ui)
        });
        buttons(ui, 2000, None);
    })
    .size(1600, 900);
    *app.state_mut() = 1000;
    let stats = app.stats();
    assert!(stats.nodes_laid_out <= 3 && stats.nodes_placed == 2 && stats.items_layered == 0, "{stats:?}");
    assert!(stats.damaged_pixels < 3000, "{stats:?}");
}

#[test]
fn promoting_one_button_leaves_the_others_rastered() {
    let mut app = Harness::new((), |(), ui| {
        row().wrap().gap(1).show(ui, |ui| {
            (0..2000).for_each(|n| {
                _ = button(n).size(39, 16).padding(0).font_size(11).hover(|s| s.scale(1.2)).show(ui)
            })
        });
    })
    .size(1600, 900);
    app.get("820").hover();
    assert!(app.stats().pixels_rastered < 100_000, "{:?}", app.stats());
    assert_fresh(&mut app);
}

#[test]
fn a_growing_box_damages_only_its_edge() {
    let mut app = Harness::new(400, |height, ui| {
        column()
            .size(600, *height)
            .margin(20)
            .radius(8)
            .border(1, Color::BLACK)
            .background(Color::WHITE)
            .shadow(0, 2, 6, Color::GRAY)
            .empty(ui);
    });
    *app.state_mut() = 410;
    assert!(app.stats().damaged_pixels < 60_000, "{:?}", app.stats());
    assert_fresh(&mut app);
}

#[test]
fn a_caret_damages_only_itself_and_then_sleeps() {
    let mut app =
        Harness::new(String::from("A line of text"), |text, ui| _ = text_input(text).name("Field").show(ui))
            .size(3840, 2160);
    app.get("Field").click();
    for _ in 0..20 {
        app.advance(ms(500));
        assert_eq!((app.stats().view_runs, app.stats().damaged_pixels), (0, 20));
    }
    assert!(app.is_asleep());
    app.type_text("s");
    assert!(app.stats().damaged_pixels < 400, "{:?}", app.stats());
    app.send([tilepane::InputEvent::WindowFocus(false)]);
    assert_eq!(app.stats().damaged_pixels, 20);
    assert!(app.is_asleep());
}

#[test]
fn without_damage_tracking_a_hover_redraws_the_window_to_the_same_picture() {
    let [mut on, mut off] = [true, false].map(|tracks| {
        crate::support::window((), |(), ui| _ = button("Go").width(50).show(ui)).damage_tracking(tracks)
    });
    on.get("Go").hover();
    off.get("Go").hover();
    assert_eq!([on.stats().damaged_pixels, off.stats().damaged_pixels], [50 * 32, 400 * 300]);
    assert!(on.image() == off.image());
}

#[test]
fn a_typed_letter_runs_the_view_twice() {
    let mut app = Harness::new(String::new(), |text, ui| _ = text_input(text).name("Field").show(ui));
    app.get("Field").click();
    app.press(Key::Char('a'));
    assert_eq!((app.state().as_str(), app.stats().view_runs), ("a", 2));
}

#[test]
fn a_button_out_of_view_keeps_under_a_kilobyte_and_a_half() {
    let bytes_for = |count| {
        let mut app = grid_of(count).backend(Backend::Cpu).size(100, 100);
        allocation_counter::measure(|| _ = app.state_mut()).bytes_current
    };
    // The first also fills the caches of the fonts.
    let [_, few, many] = [2000, 1000, 2000].map(bytes_for);
    assert!((many - few) / 1000 < 1500, "{} bytes", (many - few) / 1000);
}

#[test]
fn shared_defaults_are_worked_out_once_for_each_theme_and_variant() {
    thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });
    fn swatch(is_wide: bool, element: Element, ui: &mut Ui) {
        let element = element.shared_defaults(ui, is_wide, |e, theme: &Theme, is_wide| {
            CALLS.set(CALLS.get() + 1);
            let e = e.width(if is_wide { 40 } else { 20 }).background(theme.text);
            e.defaults(|e| e.size(5, 10))
        });
        element.defaults(|e| e.height(99)).empty(ui);
    }
    let mut app = Harness::new(Theme::light(), |theme, ui| {
        ui.set_theme(theme.clone());
        (0..10).for_each(|index| swatch(index % 2 == 1, Element::new(), ui));
        swatch(true, Element::new().width(10), ui);
        themed(Theme::dark()).show(ui, |ui| swatch(true, Element::new(), ui));
    });
    let shows = |app: &mut Harness<Theme>, x, y, color: Color| pixel(app, x, y) == color;
    let (light, dark) = (Theme::light().text, Theme::dark().text);
    assert!(
        shows(&mut app, 15, 5, light) && !shows(&mut app, 30, 5, light) && shows(&mut app, 30, 15, light)
    );
    assert!(shows(&mut app, 5, 105, light) && !shows(&mut app, 15, 105, light), "the user's width wins");
    assert!(shows(&mut app, 5, 115, dark));

    CALLS.set(0);
    app.state_mut();
    assert_eq!((app.stats().nodes_styled, CALLS.get()), (0, 0));
    app.state_mut().text = Color::RED;
    assert!(shows(&mut app, 15, 5, Color::RED) && shows(&mut app, 5, 115, dark));
    assert_eq!(CALLS.get(), 2);
    assert_fresh(&mut app);
}

#[test]
fn the_time_of_each_pass_is_reported() {
    let app = grid_of(100);
    let PassTimes { build, style, layout, place, paint, raster, composite, .. } = app.times();
    assert!([build, style, layout, place, paint, raster, composite].iter().all(|time| !time.is_zero()));
}
