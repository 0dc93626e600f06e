//! Title bars, placements, owned windows and memories, under openbox.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::display::{Display, Window};
use crate::process::{CPU, PATIENCE, Running, eventually, example, expect_eventually};
use crate::subject::Subject;

type Bounds = [i32; 4];

struct Desk {
    _manager: Running,
    display: Display,
    home: TempDir,
}

fn framed(mode: &str, display: &Display, home: &Path) -> Command {
    let mut command = example("window_framed");
    command.arg(mode).envs([CPU]).env("DISPLAY", &display.name).env("XDG_CONFIG_HOME", home);
    command
}

fn file_in(home: &Path) -> PathBuf {
    home.join("org.example.Framed/state.json")
}

fn saved(home: &Path) -> Option<serde_json::Value> {
    Some(serde_json::from_slice(&std::fs::read(file_in(home)).ok()?).expect("the file should be whole"))
}

impl Desk {
    fn new() -> Self {
        let display = Display::start();
        Self { _manager: display.start_window_manager(), display, home: tempdir().unwrap() }
    }

    fn start(&self, mode: &str) -> (Subject, Window<'_, ()>) {
        let program = Subject::start(&mut framed(mode, &self.display, self.home.path()));
        (program, self.focused("framed"))
    }

    fn focused(&self, title: &str) -> Window<'_, ()> {
        let window = self.display.find(title);
        expect_eventually("the focus", window.id, || self.display.focus());
        window
    }

    fn quit(&self, mut program: Subject) {
        self.display.xdotool("key alt+F4");
        program.program.expect_success();
    }

    /// Waits until the view gives this as its placement.
    fn expect_placement(&self, program: &Subject, expected: &str) {
        expect_eventually("the placement", expected, || {
            self.display.xdotool("key p");
            program.next_line()
        });
    }

    /// Drags from a point of the window until the manager has taken over, and then a little further. Returns what that
    /// last part added to the bounds.
    fn drag(&self, window: &Window<()>, (x, y): (i32, i32)) -> Bounds {
        let start = window.bounds();
        window.tell("mousemove --window", &format!("{x} {y}"));
        self.display.xdotool("mousedown 1");
        let mut steps = 0;
        eventually("the manager to take the drag", || {
            steps += 1;
            self.display.xdotool(if steps % 2 == 1 {
                "mousemove_relative 6 6"
            } else {
                "mousemove_relative -- -5 -5"
            });
            (window.bounds() != start).then_some(())
        });
        let before = at_rest(window);
        self.display.xdotool("mousemove_relative 50 30");
        eventually("the window to follow", || (window.bounds() != before).then_some(()));
        self.display.xdotool("mouseup 1");
        let after = at_rest(window);
        std::array::from_fn(|index| after[index] - before[index])
    }
}

fn at_rest(window: &Window<()>) -> Bounds {
    eventually("the window to rest", || {
        let before = window.bounds();
        std::thread::sleep(std::time::Duration::from_millis(500));
        (window.bounds() == before).then_some(before)
    })
}

#[test]
fn a_custom_title_bar_moves_resizes_maximises_and_closes_its_window_which_comes_back_in_its_place() {
    let desk = Desk::new();
    let (mut program, window) = desk.start("custom");
    assert_eq!(window.property("_NET_FRAME_EXTENTS"), [0; 4]);
    assert_eq!(desk.drag(&window, (150, 20)), [50, 30, 0, 0]);
    assert_eq!(desk.drag(&window, (398, 298)), [0, 0, 50, 30]);
    assert_eq!(desk.drag(&window, (1, 150)), [50, 0, -50, 0]);
    // The button would neither light up nor be clicked if a press were still held.
    window.tell("mousemove --window", "150 150");
    let bounds @ [x, y, width, height] = at_rest(&window);
    let plain = window.capture();
    window.tell("mousemove --window", "30 20");
    eventually("the button to light up", || (window.capture() != plain).then_some(()));
    desk.display.xdotool("click 1");
    program.expect(&["clicked"]);

    window.tell("mousemove --window", "150 20 click --repeat 2 --delay 20 1");
    expect_eventually("the whole screen", [0, 0, 1600, 1000], || window.bounds());
    desk.expect_placement(&program, &format!("[{x}, {y}] [{width}, {height}] true"));
    window.tell("mousemove --window", "1599 0 click 1");
    program.expect(&["asked"]);
    program.program.expect_success();

    let (program, window) = desk.start("custom");
    program.expect(&["loaded"]);
    expect_eventually("the whole screen again", [0, 0, 1600, 1000], || window.bounds());
    desk.expect_placement(&program, &format!("[{x}, {y}] [{width}, {height}] true"));
    program.program.expect_asleep();
    window.tell("mousemove --window", "1534 20 click 1");
    expect_eventually("the normal bounds", bounds, || window.bounds());
    program.program.expect_asleep();
    window.tell("mousemove --window", &format!("{} 20 click 1", width - 110));
    eventually("the window to be minimised", || (!window.is_shown()).then_some(()));
    window.tell("windowactivate --sync", "");
    desk.focused("framed");
    desk.expect_placement(&program, &format!("[{x}, {y}] [{width}, {height}] false"));
    desk.quit(program);

    let (_program, window) = desk.start("custom");
    assert_eq!(at_rest(&window), bounds);
}

#[test]
fn a_window_with_the_systems_frame_does_not_creep_and_comes_back_from_off_screen() {
    let desk = Desk::new();
    let (program, window) = desk.start("system");
    window.tell("windowmove", "300 200");
    window.tell("windowsize", "450 320");
    desk.expect_placement(&program, "[300, 200] [450, 320] false");
    let bounds = window.bounds();
    assert!(bounds[1] > 200, "it has a title bar");
    desk.quit(program);
    for _ in 0..3 {
        let (program, window) = desk.start("system");
        assert_eq!(at_rest(&window), bounds);
        desk.quit(program);
    }

    let mut file = saved(desk.home.path()).unwrap();
    file["window"]["window"]["position"] = [-5000, 9000].into();
    file["window"]["window"]["size"] = [3000, 400].into();
    std::fs::write(file_in(desk.home.path()), file.to_string()).unwrap();
    let (program, _window) = desk.start("system");
    program.expect(&["loaded"]);
    desk.expect_placement(&program, "[16, 300] [1568, 400] false");
    desk.display.xdotool("key s");
    program.program.expect_asleep();
    desk.expect_placement(&program, "[1084, 40] [500, 350] false");
}

#[test]
fn owned_windows_open_centred_and_stay_above_and_a_modal_one_blocks_its_owner() {
    let desk = Desk::new();
    let (mut program, main) = desk.start("system");
    main.tell("windowmove", "100 100");
    desk.expect_placement(&program, "[100, 100] [400, 300] false");
    let [x, y, ..] = main.bounds();
    desk.display.xdotool("key o");
    let owned = desk.focused("owned");
    assert_eq!(
        (at_rest(&owned), owned.property("WM_TRANSIENT_FOR")),
        ([x + 100, y + 100, 200, 100], vec![main.id])
    );
    main.tell("mousemove --window", "30 20 click 1");
    program.expect(&["clicked"]);
    assert_eq!(desk.display.root().property("_NET_CLIENT_LIST_STACKING"), [main.id, owned.id]);

    desk.focused("framed");
    desk.display.xdotool("key m");
    let modal = desk.focused("modal");
    assert!(modal.property("_NET_WM_STATE").contains(&desk.display.atom("_NET_WM_STATE_MODAL")));
    desk.display.xdotool("click 1");
    main.tell("windowfocus", "key p");
    main.request_close();
    program.program.expect_asleep();
    desk.focused("modal").request_close();
    eventually("the modal window to go", || (!modal.is_shown()).then_some(()));
    main.request_close();
    program.expect(&["asked"]);
    program.program.expect_success();
}

#[test]
fn a_change_is_saved_soon_and_then_nothing_wakes_and_one_is_saved_when_the_display_goes() {
    let desk = Desk::new();
    let (mut program, _) = desk.start("custom");
    desk.display.xdotool("key a");
    expect_eventually("the count", Some(1), || saved(desk.home.path())?["value"]["count"].as_u64());
    program.program.expect_asleep();

    desk.display.xdotool("key a p");
    program.next_line();
    drop(desk.display);
    program.expect(&["asked"]);
    eventually("the program to end", || program.program.0.try_wait().unwrap());
    assert_eq!(saved(desk.home.path()).unwrap()["value"]["count"], 2);
}

#[test]
fn killing_the_program_while_it_saves_loses_neither_the_old_state_nor_a_part_of_it() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    let (command, folder) =
        (&mut framed("busy", &display, home.path()), home.path().join("org.example.Framed"));
    let files = || {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect::<Vec<_>>()
    };
    let count = || saved(home.path()).map(|file| file["value"]["count"].as_u64().unwrap());
    let first = Subject::start(command);
    let (mut last, mut rng) = (eventually("the first save", count), fastrand::Rng::with_seed(1));
    drop(first);

    let (mut kills, mut kills_while_writing) = (0, 0);
    while kills < 40 || kills_while_writing < 10 {
        let before = count().unwrap();
        assert!(before >= last && kills < 400, "{last} became {before} after {kills} kills");
        let program = Subject::start(command);
        assert_eq!(program.next_line(), format!("loaded {before} with 1000"));
        let start = std::time::Instant::now();
        while files().len() < 2 {
            assert!(start.elapsed() < PATIENCE, "it should be saving");
            std::thread::yield_now();
        }
        // Some kills come at once, some around the rename, and some in a later save.
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..4).pow(2) * rng.u64(..5000)));
        drop(program);
        assert!(files().len() <= 2, "leftovers pile up, or a file was set aside: {:?}", files());
        (last, kills, kills_while_writing) = (before, kills + 1, kills_while_writing + files().len() - 1);
    }
}
