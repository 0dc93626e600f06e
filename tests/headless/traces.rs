//! The HTML file that a failed test leaves.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use base64::Engine;
use image::RgbaImage;
use tilepane::Action;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Monkey};

use crate::gallery::app::{Gallery, PAGES};
use crate::support::{BACKENDS, ShowEmpty, block, largest_difference, panic_message, pixel, sketch};

/// The file that a test of this name has, and whether the test passed.
fn run_as(name: &str, test: impl FnOnce() + Send) -> (PathBuf, bool) {
    let thread = || std::thread::Builder::new().name(name.into());
    std::thread::scope(|scope| {
        let blank = || Harness::new((), |(), _| ()).size(1, 1).traced(true).save_trace().unwrap();
        let path = thread().spawn_scoped(scope, blank).unwrap().join().unwrap();
        std::fs::remove_file(&path).unwrap();
        (path, thread().spawn_scoped(scope, test).unwrap().join().is_ok())
    })
}

/// What a test that fails leaves.
fn trace_of(name: &str, test: impl FnOnce() + Send) -> String {
    let (path, has_passed) = run_as(name, test);
    assert!(!has_passed);
    let html = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    html
}

/// Each stretch between `start` and the next `end`.
fn parts<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn plain(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    html_escape::decode_html_entities(&text).into_owned()
}

fn titles(html: &str) -> Vec<String> {
    parts(html, "<h2>", "</h2>").into_iter().map(plain).collect()
}

fn failed_titles(html: &str) -> Vec<String> {
    parts(html, r#"class="failed"><h2>"#, "</h2>").into_iter().map(plain).collect()
}

fn steps(html: &str) -> Vec<&str> {
    parts(html, "<section ", "</section>")
}

/// The picture of each window in a step.
fn pictures(html: &str, step: &str) -> Vec<RgbaImage> {
    let decode = |id| {
        let encoded = parts(parts(html, &format!("<image id=\"{id}\""), "/>")[0], "base64,", "\"")[0];
        image::load_from_memory(&base64::engine::general_purpose::STANDARD.decode(encoded).unwrap()).unwrap()
    };
    parts(step, "<use href=\"#", "\"").into_iter().map(|id| decode(id).into_rgba8()).collect()
}

/// The tree of a step's first window, written as [`Harness::outline`] would.
fn outline(step: &str) -> String {
    let line = |row: &str| {
        let depth = parts(row, "--depth:", "\"")[0].parse().unwrap();
        let quoted =
            |tag: &str| parts(row, &format!("<{tag}>"), "<").first().map(|text| format!("{:?}", plain(text)));
        let words = [parts(row, "<b>", "<")[0].to_owned()].into_iter().chain(quoted("q"));
        let words = words.chain(quoted("code").map(|value| format!("= {value}")));
        let words: Vec<_> = words.chain(parts(row, "<em>", "<").into_iter().map(plain)).collect();
        format!("{}{}\n", "  ".repeat(depth), words.join(" "))
    };
    parts(parts(step, "<ul>", "</ul>")[0], "<li ", "</li>").into_iter().map(line).collect()
}

#[derive(Default)]
struct Tasks {
    draft: String,
    all: Vec<(String, bool)>,
    is_asking: bool,
}

fn tasks() -> Harness<'static, Tasks> {
    let all = vec![("Book the venue".into(), true), ("Print the badges".into(), false)];
    Harness::new(Tasks { all, ..Tasks::default() }, |tasks, ui| {
        ui.set_window_title("Tasks");
        column().padding(20).gap(12).show(ui, |ui| {
            heading("Launch party").show(ui);
            row().gap(8).show(ui, |ui| {
                text_input(&mut tasks.draft).hint("New task").grow(1).show(ui);
                if button("Add").primary().disabled(tasks.draft.is_empty()).show(ui).clicked() {
                    tasks.all.push((std::mem::take(&mut tasks.draft), false));
                }
            });
            tasks
                .all
                .iter_mut()
                .for_each(|(text, is_done)| _ = checkbox(is_done, &*text).key(&*text).show(ui));
            row().justify_content(Justify::SpaceBetween).align_items(Align::Center).show(ui, |ui| {
                label(format_args!("{} left", tasks.all.iter().filter(|task| !task.1).count())).show(ui);
                tasks.is_asking |= button("Clear").tooltip("Removes what is done").show(ui).clicked();
            });
        });
        if tasks.is_asking {
            dialog("Clear the list?").show(ui, |ui| {
                if button("Yes").show(ui).clicked() {
                    tasks.all.retain(|task| !task.1);
                    tasks.is_asking = false;
                }
            });
        }
    })
    .size(420, 290)
    .traced(true)
}

#[test]
fn each_step_has_the_picture_and_the_tree_that_the_harness_had_then() {
    let actions: [fn(&mut Harness<Tasks>); 10] = [
        |_| (),
        |app| app.get("New task").click(),
        |app| app.type_text("Order pizza"),
        |app| app.advance(ms(700)),
        |app| app.get("Add").click(),
        |app| app.get("Clear").hover(),
        |app| app.advance(ms(1000)),
        |app| app.get("Clear").click(),
        |app| app.advance(ms(40)),
        |app| app.get("Yes").click(),
    ];
    for backend in BACKENDS {
        let mut seen = Vec::new();
        let html = trace_of(&format!("traces::on_{backend:?}"), || {
            let mut app = tasks().scale(1.25).backend(backend);
            seen.extend(actions.map(|act| (act(&mut app), app.image(), app.outline())));
            assert_eq!(app.state().all.len(), 7);
        });
        assert_eq!(steps(&html).len(), actions.len() + 1);
        for (step, ((), image, tree)) in steps(&html).into_iter().zip(&seen) {
            assert_eq!(largest_difference(&pictures(&html, step)[0], image), 0, "{}", titles(step)[0]);
            assert_eq!(outline(step), *tree);
        }
    }
}

#[test]
fn the_trees_follow_every_page_of_the_gallery() {
    let mut seen = Vec::new();
    let html = trace_of("traces::gallery", || {
        let mut app = Gallery::new(PAGES[0].name, false).harness().scale(0.125).traced(true);
        for page in PAGES {
            app.get(named(page.title).role(Role::Tab)).assist(Action::Click);
            seen.push(app.outline());
            app.type_text("\t\t\t ");
            seen.push(app.outline());
            app.press(Key::Escape);
            seen.push(app.outline());
        }
        panic!();
    });
    // A trace cuts long texts and large trees.
    let starts =
        |tree: &str| tree.lines().map(|line| line.chars().take(120).collect()).collect::<Vec<String>>();
    let pairs = steps(&html).into_iter().rev().skip(1).zip(seen.iter().rev());
    let whole: Vec<_> = pairs.filter(|(step, _)| !step.contains("are not listed")).collect();
    assert!(whole.len() > 2 * PAGES.len());
    whole.into_iter().for_each(|(step, tree)| assert_eq!(starts(&outline(step)), starts(tree)));
}

#[test]
fn each_action_has_its_words_its_line_and_its_point() {
    let mut expected = (0, Vec2::ZERO);
    let html = trace_of("traces::words", || {
        let mut app = tasks();
        expected = (line!() + 1, app.get("New task").rect().center());
        app.get("New task").click();
        app.type_text("Order pizza");
        app.hold(Mods::SHIFT, |app| app.press(Key::Home));
        app.get("Add").tap();
        (0..3).for_each(|_| app.state_mut().draft.push('x'));
        app.resize(400, 300);
        assert_eq!(app.state().all.len(), 7, "one more");
    });
    let words = [
        "Open the window",
        "Click TextInput “New task”",
        "Type “Order pizza”",
        "Hold Shift",
        "Press Home",
        "Let go of Shift",
        "Tap Button “Add”",
        "Change the state, 3 times",
        "Resize the window to 400, 300",
        "assertion `left == right` failed: one more",
    ];
    assert_eq!(
        (titles(&html), failed_titles(&html)),
        (words.map(String::from).into(), vec![words[9].into()])
    );
    let (click, (line, point)) = (steps(&html)[1], expected);
    assert!(plain(click).contains(&format!(r#"headless/traces.rs:{line}app.get("New task").click();"#)));
    assert!(click.contains(&format!(r#"class="pointer" cx="{}" cy="{}""#, point.x, point.y)));
    assert!(plain(steps(&html)[9]).contains("assert_eq!(app.state().all.len(), 7, \"one more\");"));
    assert!(!html.contains("src=") && !html.contains("http"));
}

#[test]
fn the_action_that_failed_is_marked() {
    let query = trace_of("traces::query", || _ = tasks().get("Remove"));
    assert_eq!(failed_titles(&query), ["there is no widget named \"Remove\""]);
    let covered = trace_of("traces::covered", || {
        let mut app = tasks();
        app.get("Clear").click();
        app.get("New task").click();
    });
    assert_eq!(failed_titles(&covered), ["Click TextInput “New task”"]);
    let snapshot = trace_of("traces::snapshot", || tasks().backend(Backend::Cpu).snapshot("../outside"));
    assert_eq!(failed_titles(&snapshot), ["Compare the snapshot “../outside”"]);

    let view = trace_of("traces::view", || {
        let view = |(): &mut (), ui: &mut Ui| assert!(!button("Go").show(ui).clicked(), "it broke");
        Harness::new((), view).size(90, 40).traced(true).get("Go").click();
    });
    assert_eq!(failed_titles(&view), ["Click Button “Go”"]);
    assert!(view.contains("it broke") && outline(steps(&view)[1]) == "Window\n  Button \"Go\"\n");
    let at_once = trace_of("traces::at_once", || _ = Harness::new((), |(), _| panic!()).traced(true).dump());
    assert_eq!(failed_titles(&at_once), ["Open the window"]);
}

#[test]
fn a_panic_that_the_test_caught_is_not_its_failure() {
    let html = trace_of("traces::caught", || {
        let view = |(): &mut (), ui: &mut Ui| assert!(!button("Go").show(ui).clicked(), "first");
        let mut app = Harness::new((), view).size(90, 40).traced(true);
        panic_message(|| app.get("Go").click());
        panic!("second");
    });
    assert_eq!(failed_titles(&html), ["second"]);
}

#[test]
fn a_failure_after_the_harness_was_dropped_has_its_trace() {
    let html = trace_of("traces::dropped", || {
        let left = || {
            let mut app = tasks();
            app.get("Clear").click();
            app.state().all.len()
        };
        assert!(left() == 0, "one is left");
    });
    assert_eq!(titles(&html), ["Open the window", "Click Button “Clear”", "one is left"]);
    assert_eq!(pictures(&html, steps(&html)[1]).len(), 1);
}

#[test]
fn a_tasks_panic_has_its_message() {
    let html = trace_of("traces::task", || {
        let app = Harness::new(Task::<()>::default(), |task, ui| {
            if button("Go").show(ui).clicked() {
                *task = Task::spawn(ui, |_| panic!("far away")).awaited(ui);
            }
            task.finished(ui);
        });
        app.size(90, 40).traced(true).get("Go").click();
    });
    assert_eq!(plain(parts(&html, "<pre>", "</pre>")[0]), "far away");
}

#[test]
fn the_monkeys_trace_has_its_printed_lines_and_the_fault() {
    let html = trace_of("traces::monkey", || {
        let view = |is_on: &mut bool, ui: &mut Ui| *is_on |= button("Go").show(ui).clicked();
        let monkey = Monkey::new(|| Harness::new(false, view).size(90, 40).traced(true));
        monkey.invariant("it stays off", |is_on| !is_on).run();
    });
    assert_eq!(failed_titles(&html), ["it stays off"]);
    assert!(plain(steps(&html)[1]).contains(r#"app.get("Go").click();"#) && !html.contains("perform.rs"));
}

#[test]
fn a_users_text_stays_text() {
    let odd = "</script><img src=x onerror='{}'>{widget}&amp;\"";
    let html = trace_of(&format!("traces::../{odd}"), || {
        let mut app = Harness::new(String::new(), |text, ui| {
            ui.set_window_title(odd);
            text_input(text).name(odd).show(ui);
        });
        app = app.size(90, 40).traced(true);
        app.get(odd).click();
        app.type_text(odd); // </script><img src=x>
        panic!("{odd}");
    });
    assert_eq!((html.matches("</script>").count(), html.contains("<img")), (1, false));
    assert_eq!(titles(&html)[1..3], [format!("Click TextInput “{odd}”"), format!("Type “{odd}”")]);
    assert!(plain(parts(&html, "<h1>", "</h1>")[0]).ends_with(odd));
}

#[test]
fn a_password_is_in_no_part_of_it() {
    let html = trace_of("traces::password", || {
        let state = (String::new(), String::from("first-secret"), false);
        let mut app = Harness::new(state, |(user, password, is_shown), ui| {
            text_input(user).name("User").show(ui);
            password_input(password).name("Password").revealed(*is_shown).show(ui);
        });
        app = app.size(200, 80).traced(true);
        app.get("User").click();
        app.type_text("ada");
        app.type_text("\thunter2");
        app.press(Key::Char('§'));
        app.state_mut().2 = true;
        app.state_mut().1 = "third-one".into();
        assert_eq!(app.state().1, "hunter2§");
    });
    for secret in ["first-secret", "hunter2", "§", "third-one"] {
        assert!(!html.contains(secret), "{secret}");
    }
    assert_eq!(titles(&html)[2..5], ["Type “ada”", "Type •••", "Press •••"]);
    let revealed = &pictures(&html, steps(&html)[5])[0];
    assert!((4..100).all(|x| (40..56).all(|y| revealed.get_pixel(x, y).0 == [128, 128, 128, 255])));
}

#[test]
fn several_harnesses_and_windows_share_one_file() {
    let html = trace_of("traces::several", || {
        let mut first = tasks();
        let mut second = Harness::new(false, |is_open, ui| {
            *is_open |= button("Open").show(ui).clicked();
            if *is_open {
                *is_open = !window("Tools").size(120, 50).show(ui, |ui| button("Cut").show(ui)).dismissed();
            }
        });
        second = second.size(90, 40).traced(true);
        first.get("Clear").hover();
        second.get("Open").click();
        second.switch_to("Tools");
        second.get("Cut").click();
        second.request_close();
        panic!("both");
    });
    let sizes = |step| pictures(&html, step).iter().map(RgbaImage::width).collect::<Vec<_>>();
    let sizes: Vec<_> = steps(&html).into_iter().map(sizes).collect();
    assert_eq!(sizes, [&[420][..], &[420], &[420], &[90], &[90, 120], &[120, 90], &[120, 90], &[90], &[90]]);
    assert_eq!(titles(&html)[6], "Click Button “Cut”");
    assert_eq!(
        parts(&html, " id=\"", "\"").len(),
        HashSet::<_>::from_iter(parts(&html, " id=\"", "\"")).len()
    );
}

#[test]
fn thousands_of_actions_keep_the_last_in_bounded_memory() {
    let mut growth = i64::MAX;
    let html = trace_of("traces::thousands", || {
        let mut app = Harness::new(0, |count, ui| {
            label("Always").show(ui);
            *count += i32::from(button("More").show(ui).clicked());
            block(&count.to_string(), 10, 10, Color::rgb(*count as u8, 0, 0)).key(*count).empty(ui);
        });
        app = app.size(60, 70).traced(true);
        let mut click = || (0..1000).for_each(|_| app.get("More").click());
        click();
        growth = allocation_counter::measure(click).bytes_current;
        panic!();
    });
    assert!(growth < 50_000, "{growth} bytes");
    assert!(html.contains("Only the last 100 actions are kept. 1901 came before."));
    assert_eq!(
        outline(steps(&html)[0]),
        "Window\n  Label \"Always\"\n  Button \"More\" focused\n  Group \"1901\"\n"
    );
}

#[test]
fn large_pictures_are_not_all_kept_alive() {
    let mut app = sketch(None, |frame: &mut Option<Image>, painter| {
        frame.iter().for_each(|frame| {
            _ = shape::picture(frame, Rect::new(Vec2::splat(-1.0), Vec2::splat(2000.0))).show(painter)
        });
    });
    app = app.size(4, 4).backend(Backend::Cpu).traced(true);
    let kept = allocation_counter::measure(|| {
        for _ in 0..28 {
            *app.state_mut() = Image::from_premultiplied_rgba(2000, 2000, vec![0; 16_000_000]).ok();
            app.advance(ms(1));
        }
    });
    assert!(kept.bytes_current < 300 << 20 && pixel(&mut app, 1, 1) == Color::WHITE, "{kept:?}");
}

#[test]
fn tracing_changes_no_count_of_work() {
    let counts = |is_traced| {
        let mut app = tasks().traced(is_traced);
        let first = app.stats();
        app.get("Print the badges").click();
        // How often a glyph is rastered depends on the other tests.
        [first, app.stats()].map(|it| (it.view_runs, it.nodes_styled, it.nodes_painted, it.damaged_pixels))
    };
    assert_eq!(counts(true), counts(false));
}

#[test]
fn a_passing_or_untraced_test_leaves_nothing() {
    let (path, has_passed) = run_as("traces::passing", || tasks().get("Clear").click());
    assert!(has_passed && !path.exists());
    let (path, has_passed) = run_as("traces::untraced", || _ = tasks().traced(false).get("Remove"));
    assert!(!has_passed && !path.exists());
    assert!(tasks().traced(false).save_trace().is_err());
}

#[test]
#[ignore = "it fails, to leave the trace that docs/traces.md shows"]
fn clears_what_is_done() {
    let mut app = tasks();
    app.get("New task").click();
    app.type_text("Order pizza");
    app.get("Add").click();
    app.get("Print the badges").click();
    app.advance(ms(300));
    app.get("Clear").click();
    app.advance(ms(300));
    assert_eq!(app.state().all.len(), 1, "only the new task should be left");
}

#[test]
#[ignore = "another test runs it in a process of its own"]
fn adds_a_task() {
    let mut app = Harness::new(0, |count, ui| _ = label(*count).show(ui)).size(40, 20);
    app.get(std::env::var("WANTED").unwrap_or("0".into())).hover();
}

#[test]
fn the_failure_prints_the_path_and_a_later_pass_removes_the_file() {
    let run = |wanted: &str, traces: &str| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--ignored", "traces::adds_a_task"]).env_remove("RUST_TEST_NOCAPTURE");
        let printed = command.env("WANTED", wanted).env("TILEPANE_TRACES", traces).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        printed.lines().filter_map(|line| line.strip_prefix("trace: ")).map(PathBuf::from).collect::<Vec<_>>()
    };
    let [path] = &run("1", "")[..] else { panic!("one path should be printed") };
    assert!(path.is_file() && path.ends_with("traces-adds_a_task.html"));
    assert!(run("0", "").is_empty() && !path.exists());
    assert!(run("1", "0").is_empty() && !path.exists());
}
