//! Several windows over one state, and each window's settings.

use std::sync::mpsc::channel;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{BACKENDS, ShowEmpty, assert_fresh, block, largest_difference, panic_message, pixel};

#[derive(Default)]
struct Editor {
    name: String,
    open: bool,
    unsaved: bool,
    saves: Vec<&'static str>,
}

impl Editor {
    fn view(&mut self, ui: &mut Ui) {
        ui.set_window_title("Main");
        label(format_args!("Hello, {}", self.name)).show(ui);
        self.open |= button("Preferences").show(ui).clicked();
        text_input(&mut self.name).name("Main name").show(ui);
        self.saves.extend(ui.shortcut(Mods::COMMAND + Key::Char('s')).then_some("main"));
        if self.open {
            let preferences = window("Preferences").size(300, 200).min_size(200, 100);
            self.open = !preferences.show(ui, |ui| self.preferences(ui)).dismissed();
        }
    }

    fn preferences(&mut self, ui: &mut Ui) {
        text_input(&mut self.name).name("Name").show(ui);
        self.saves.extend(ui.shortcut(Mods::COMMAND + Key::Char('s')).then_some("preferences"));
        if ui.close_requested() && self.unsaved {
            ui.keep_open();
        }
        if button("Done").show(ui).clicked() {
            ui.close();
        }
    }
}

fn with_preferences() -> Harness<'static, Editor> {
    let mut app = Harness::new(Editor::default(), Editor::view).size(400, 300);
    assert_eq!(app.windows(), ["Main"]);
    app.get("Preferences").click();
    assert_eq!(app.windows(), ["Main", "Preferences"]);
    app.switch_to("Preferences");
    app
}

#[test]
fn what_is_typed_in_one_window_shows_in_the_other_in_the_same_frame() {
    let mut app = with_preferences();
    assert_eq!(app.image().dimensions(), (300, 200));
    assert!(app.find("Main name").is_none());
    app.get("Name").click();
    app.type_text("Ada");
    assert_fresh(&mut app);
    app.assert_all_named();
    app.switch_to("Main");
    app.get("Hello, Ada");
    assert_fresh(&mut app);
    app.get("Main name").click();
    app.type_text("m");
    app.switch_to_nth(1);
    assert_eq!(app.get("Name").value(), "Adam");
    assert_eq!(app.warnings(), [] as [String; 0]);
}

#[test]
fn each_window_has_its_own_focus_and_shortcuts_and_they_share_the_clipboard() {
    let mut app = with_preferences();
    app.get("Name").click();
    app.type_text("Ada");
    for key in ['s', 'a', 'x'] {
        app.press(Mods::COMMAND + Key::Char(key));
    }
    app.switch_to("Main");
    assert!(app.get("Preferences").is_focused());
    app.get("Main name").click();
    for key in ['s', 'v', 'v'] {
        app.press(Mods::COMMAND + Key::Char(key));
    }
    assert_eq!(app.state().name, "AdaAda");
    assert_eq!(app.state().saves, ["preferences", "main"]);
    app.switch_to("Preferences");
    assert!(app.get("Name").is_focused());
}

#[test]
fn a_window_can_refuse_to_close_and_closing_it_leaves_the_program_running() {
    let mut app = with_preferences();
    app.state_mut().unsaved = true;
    app.request_close();
    assert_eq!(app.window().title, "Preferences");
    app.get("Done").click();
    assert_eq!((app.windows(), app.window().title), (vec!["Main".into()], "Main".into()));

    app.state_mut().unsaved = false;
    app.get("Preferences").click();
    app.switch_to("Preferences");
    app.request_close();
    assert!(!app.state().open && !app.is_closed());
    app.request_close();
    assert!(app.is_closed());
}

#[test]
fn a_window_that_stays_declared_stays_open_and_is_dismissed_once_for_each_request() {
    let mut app = Harness::new(0, |dismissals, ui| {
        *dismissals += i32::from(window("Stubborn").show(ui, |_| ()).dismissed());
    });
    app.switch_to("Stubborn");
    app.request_close();
    app.request_close();
    assert_eq!((*app.state(), app.windows().len()), (2, 2));
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn keyed_windows_keep_their_state_when_another_closes() {
    let mut app = Harness::new(vec!["a", "b", "c"], |documents, ui| {
        documents.retain(|name| {
            let shown = window(name).key(name).show(ui, |ui| {
                let mut clicks = ui.state::<u32>();
                *clicks += u32::from(button("Add").show(ui).clicked());
                label(*clicks).show(ui)
            });
            !shown.dismissed()
        });
    });
    app.switch_to("c");
    app.get("Add").click();
    app.switch_to("a");
    app.request_close();
    assert_eq!(app.windows(), ["", "b", "c"]);
    app.switch_to("c");
    app.get("1");
    assert!(panic_message(|| app.switch_to("a")).contains(r#"The open ones are ["", "b", "c"]"#));
}

#[test]
fn input_timers_and_sizes_reach_a_window_through_memos_and_other_windows() {
    let mut app = Harness::new((true, 0), |(outer_open, count), ui| {
        memo(*outer_open).show(ui, |ui| {
            if *outer_open {
                window("Outer").show(ui, |ui| {
                    memo(()).show(ui, |ui| {
                        window("Inner").show(ui, |ui| {
                            if button("Add").show(ui).clicked() || ui.shortcut(Key::Char('+')) {
                                *count += 1;
                                ui.wake_after(ms(100));
                            }
                            label(format_args!("{} wide at {:?}", ui.window_size().x, ui.now())).show(ui)
                        })
                    })
                });
            }
        });
    });
    app.switch_to("Inner");
    app.get("Add").click();
    app.press(Key::Char('+'));
    assert_eq!(app.state().1, 2);
    app.resize(222, 100);
    app.get("222 wide at 0ns");
    assert!(!app.is_asleep());
    app.advance(ms(500));
    app.get("222 wide at 100ms");
    assert!(app.is_asleep());
    app.state_mut().0 = false;
    assert_eq!(app.windows(), [""]);
}

#[test]
fn a_window_that_a_hidden_tab_declares_stays_open_and_up_to_date() {
    let mut app = Harness::new((true, 0), |(is_shown, count), ui| {
        *count += i32::from(button("Add").show(ui).clicked());
        tab_panel(*is_shown).show(ui, |ui| window("Count").show(ui, |ui| label(*count).show(ui)));
    });
    app.state_mut().0 = false;
    app.get("Add").click();
    app.switch_to("Count");
    app.get("1");
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn a_window_that_closes_itself_with_no_event_goes_in_that_frame() {
    let mut app = Harness::new((true, false), |(open, is_done), ui| {
        if *open {
            let progress = window("Progress").show(ui, |ui| {
                if *is_done {
                    ui.close();
                }
            });
            *open = !progress.dismissed();
        }
    });
    app.state_mut().1 = true;
    assert_eq!(app.windows(), [""]);
}

#[test]
fn a_change_in_one_window_redraws_nothing_in_another() {
    let mut app = Harness::new(0, |count, ui| {
        label(*count).show(ui);
        window("Other").show(ui, |ui| label("Still").show(ui));
    });
    app.switch_to("Other");
    *app.state_mut() += 1;
    let stats = app.stats();
    assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.frames), (1, 0, 0));
}

#[test]
fn work_that_a_window_began_ends_after_it_has_closed() {
    let (release, released) = channel::<()>();
    let mut released = Some(released);
    let mut app = Harness::new((true, Task::default(), None), |(open, task, result), ui| {
        if *open {
            window("Import").show(ui, |ui| {
                if button("Start").show(ui).clicked() {
                    let released = released.take().unwrap();
                    (*task, *open) = (Task::spawn(ui, move |_| released.recv().is_ok()), false);
                }
            });
        }
        memo(task.is_running()).show(ui, |ui| *result = result.or(task.finished(ui)));
    });
    app.switch_to("Import");
    app.get("Start").click();
    assert_eq!(app.windows(), [""]);
    release.send(()).unwrap();
    app.wait_until(|(.., result)| *result == Some(true));
}

fn sample(ui: &mut Ui, frame: u32) {
    label(format_args!("The quick brown fox, frame {frame}")).padding(8).show(ui);
    button("Jumps over").icon(Icon::Dog).show(ui);
}

#[test]
fn two_windows_at_two_scales_each_match_a_lone_window_also_after_swapping() {
    for backend in BACKENDS {
        let mut app = Harness::new(0, |frame, ui| {
            sample(ui, *frame);
            window("Second").size(260, 90).show(ui, |ui| sample(ui, *frame));
        })
        .size(260, 90)
        .backend(backend);
        for scales in [[1, 2], [2, 1]] {
            for (index, scale) in scales.into_iter().enumerate().cycle().take(4) {
                app.switch_to_nth(index);
                app.rescale(scale);
                *app.state_mut() += 1;
                let lone = Harness::new(*app.state(), |frame, ui| sample(ui, *frame));
                let expected = lone.size(260, 90).scale(scale).backend(backend).image();
                assert_eq!(largest_difference(&app.image(), &expected), 0, "window {index} at {scale}");
            }
        }
        let before = app.image();
        app.lose_device();
        assert_eq!(largest_difference(&app.image(), &before), 0);
    }
}

#[test]
fn the_view_sets_the_title_icon_minimum_size_and_full_screen_of_any_window() {
    let picture = Image::from_fn(4, 4, |_, _| Color::RED);
    let settings = |ui: &mut Ui, name: &str| {
        let fullscreen = ui.is_fullscreen();
        label(if fullscreen { "Large" } else { "Small" }).show(ui);
        if button("Change").show(ui).clicked() {
            ui.set_window_title(format_args!("{name} changed"));
            ui.set_window_icon(&picture);
            ui.set_window_min_size(900, 100);
            ui.set_fullscreen(!fullscreen);
        }
    };
    let mut app = Harness::new((), |(), ui| {
        settings(ui, "Main");
        window("Other").show(ui, |ui| settings(ui, "Other"));
    });
    for (index, title) in ["Main changed", "Other changed"].into_iter().enumerate() {
        app.switch_to_nth(index);
        assert!(app.window().icon.is_none() && !app.window().is_fullscreen);
        app.accessibility_update();
        app.get("Change").click();
        app.get("Large");
        let info = app.window();
        assert_eq!((&*info.title, info.icon.as_ref(), info.is_fullscreen), (title, Some(&picture), true));
        assert_eq!((info.min_size, info.size.x), (vec2(900.0, 100.0), 900.0));
        let told = app.accessibility_update().unwrap();
        assert!(told.nodes.iter().any(|(_, node)| node.label() == Some(title)));
        app.resize(10, 10);
        assert_eq!(app.window().size, info.min_size);
    }
}

#[test]
fn a_hidden_window_draws_nothing_and_comes_back_up_to_date() {
    let mut app = Harness::new(ms(0), |back_at, ui| {
        if button("Hide").show(ui).clicked() {
            *back_at = ui.now() + ms(2000);
            ui.wake_after(ms(2000));
        }
        ui.set_window_visible(ui.now() >= *back_at);
        label("Turning").keyframe(1, |s| s.rotate(360)).looping(ms(900)).show(ui);
        let color = if ui.now() >= ms(2000) { Color::RED } else { Color::BLUE };
        block("Corner", 10, 10, color).absolute().right(0).bottom(0).empty(ui);
    });
    app.get("Hide").click();
    app.advance(ms(1000));
    assert_eq!((app.window().is_visible, app.stats().frames, app.stats().view_runs), (false, 0, 0));
    app.advance(ms(1000));
    assert!(app.window().is_visible);
    assert_eq!(pixel(&mut app, 795, 595), Color::RED);
    assert_fresh(&mut app);
}

#[test]
fn mistakes_in_any_window_are_reported_and_survived() {
    let mut app = Harness::new((), |(), ui| {
        window("Odd").size(f32::NAN, 1e9).min_size(-1, 5).show(ui, |ui| ui.rerun());
    });
    app.switch_to("Odd");
    assert_eq!((app.window().size, app.window().min_size), (vec2(480.0, 360.0), Vec2::ZERO));
    for expected in ["`size`", "`min_size`", "never settles"] {
        assert!(app.warnings().iter().any(|warning| warning.contains(expected)), "{:?}", app.warnings());
    }
}

#[test]
fn a_window_with_unsaved_work_holds_the_main_one_open() {
    let mut app = with_preferences();
    app.switch_to("Main");
    for unsaved in [true, false] {
        app.state_mut().unsaved = unsaved;
        app.request_close();
        assert_eq!((app.is_closed(), app.windows().len()), (!unsaved, 2));
    }
}

/// Windows has no files of time zones, so the program has to bring them. Without them, today is the day in UTC.
#[test]
#[cfg(windows)]
fn the_systems_time_zone_is_known() {
    let zone = tilepane::jiff::tz::TimeZone::try_system().unwrap();
    assert!(zone.iana_name().is_some());
    let honolulu = tilepane::jiff::Timestamp::UNIX_EPOCH.in_tz("Pacific/Honolulu").unwrap();
    assert_eq!(honolulu.date().to_string(), "1969-12-31");
}
