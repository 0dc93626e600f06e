//! Following the system's light or dark setting.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{assert_fresh, pixel};

fn on(background: Color) -> Theme {
    let mut theme = Theme::light();
    theme.background = background;
    theme
}

/// The window's background with the system set to light, and then to dark.
fn backgrounds<S>(app: &mut Harness<S>) -> [Color; 2] {
    [false, true].map(|dark| {
        app.set_system_dark(dark);
        assert_fresh(app);
        assert!(app.is_asleep() && app.warnings().is_empty());
        pixel(app, 200, 200)
    })
}

#[test]
fn a_program_follows_the_system_unless_it_sets_a_theme() {
    let plain = || Harness::new((), |(), _| ());
    let usual = [Theme::light().background, Theme::dark().background];
    assert_eq!(backgrounds(&mut plain()), usual);
    assert_eq!(backgrounds(&mut plain().theme(Theme::light())), [usual[0]; 2]);
    assert_eq!(backgrounds(&mut plain().themes(on(Color::RED), on(Color::BLUE))), [Color::RED, Color::BLUE]);
}

#[test]
fn a_view_can_stop_following_and_start_again() {
    let mut app = Harness::new((), |(), ui| {
        if button("Light").show(ui).clicked() {
            ui.set_theme(Theme::light());
        }
        if button("System").show(ui).clicked() {
            ui.set_themes(on(Color::RED), on(Color::BLUE));
        }
        memo(()).show(ui, |ui| label(if ui.prefers_dark() { "Night" } else { "Day" }).show(ui));
    });
    app.get("Light").click();
    assert_eq!(backgrounds(&mut app), [Theme::light().background; 2]);
    app.get("Night");
    app.get("System").click();
    assert_eq!(pixel(&mut app, 200, 200), Color::BLUE);
    assert_eq!(backgrounds(&mut app), [Color::RED, Color::BLUE]);
}

#[test]
fn a_window_has_the_theme_of_the_place_that_declares_it_unless_it_sets_its_own() {
    let mut app = Harness::new((), |(), ui| {
        memo(()).show(ui, |ui| window("Plain").show(ui, |_| ()));
        themed(on(Color::RED)).show(ui, |ui| window("Themed").show(ui, |_| ()));
        window("Own").show(ui, |ui| ui.set_theme(on(Color::BLUE)));
    });
    let usual = [Theme::light().background, Theme::dark().background];
    for (title, expected) in [("Plain", usual), ("Themed", [Color::RED; 2]), ("Own", [Color::BLUE; 2])] {
        app.switch_to(title);
        assert_eq!(backgrounds(&mut app), expected, "{title}");
    }
}

#[test]
fn a_change_of_the_setting_takes_one_run_and_styles_equal_widgets_once() {
    let mut app = Harness::new((), |(), ui| (0..20).for_each(|index| _ = button(index).show(ui)));
    app.state();
    app.set_system_dark(true);
    let stats = app.stats();
    assert_eq!((stats.view_runs, stats.styles_resolved, stats.nodes_laid_out), (1, 2, 0));
    assert_fresh(&mut app);
}
