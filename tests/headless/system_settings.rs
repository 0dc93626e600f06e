//! Following the system's settings.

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

const TEAL: Color = Color::rgb(0, 128, 128);

fn accent_in_view(mut app: Harness<Color>) -> Color {
    app.state();
    app.change_system_settings(|settings| settings.accent = Some(TEAL));
    assert_fresh(&mut app);
    assert!(app.is_asleep());
    *app.state()
}

#[test]
fn built_in_colours_that_follow_the_system_take_its_accent_and_a_programs_own_stay() {
    let reading = || {
        Harness::new(Color::BLACK, |accent, ui| {
            memo(()).show(ui, |ui| {
                *accent = ui.theme().accent;
                button("Save").primary().show(ui)
            });
        })
    };
    let (usual, teal) = (Theme::light().accent, Theme::light().with_accent(TEAL).accent);
    let brand = Theme::light().with_accent(Color::RED);
    assert_eq!(accent_in_view(reading()), teal);
    assert_eq!(accent_in_view(reading().themes(Theme::light().compact(), Theme::dark())), teal);
    assert_eq!(accent_in_view(reading().themes(brand.clone(), Theme::dark())), brand.accent);
    assert_eq!(accent_in_view(reading().themes(on(Color::YELLOW), Theme::dark())), usual);
    assert_eq!(accent_in_view(reading().theme(Theme::light())), usual);
}

#[test]
fn the_accent_reaches_other_windows_changes_with_the_dark_setting_and_can_go_again() {
    let mut app = Harness::new(Theme::light(), |seen, ui| {
        ui.set_themes(Theme::light(), Theme::dark());
        window("Other").show(ui, |ui| *seen = Theme::clone(&ui.theme()));
    });
    for (dark, accent) in [(false, Some(TEAL)), (true, Some(TEAL)), (true, Some(Color::YELLOW)), (true, None)]
    {
        app.change_system_settings(|settings| (settings.dark, settings.accent) = (dark, accent));
        let plain = if dark { Theme::dark() } else { Theme::light() };
        assert_eq!(*app.state(), accent.into_iter().fold(plain, Theme::with_accent));
        assert!(app.is_asleep() && app.warnings().is_empty());
    }
}

#[test]
fn motion_follows_the_system_in_every_window_until_the_program_chooses() {
    let mut app = Harness::new((None, false), |(choice, is_still), ui| {
        ui.set_reduced_motion(*choice);
        spinner().show(ui);
        memo(()).show(ui, |ui| {
            window("Other").show(ui, |ui| {
                *is_still = ui.reduced_motion();
                spinner().show(ui)
            })
        });
    });
    for (system, choice, is_still) in [
        (true, None, true),
        (false, None, false),
        (false, Some(true), true),
        (true, Some(false), false),
        (true, None, true),
    ] {
        app.change_system_settings(|settings| settings.reduced_motion = system);
        app.state_mut().0 = choice;
        assert_eq!((app.state().1, app.is_asleep()), (is_still, is_still), "{system} {choice:?}");
        assert_fresh(&mut app);
    }
}
