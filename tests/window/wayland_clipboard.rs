//! The clipboard on Wayland with no Xwayland, where data-control is there, hidden or absent.

use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use crate::display::Display;
use crate::process::{CPU, Running, expect_eventually, output};
use crate::subject::{Subject, expect_top_row, subject};
use crate::sway::Sway;
use crate::weston::Weston;

fn expect_pasted(mut wl_paste: impl FnMut() -> Command, text: &str) {
    expect_eventually("what wl-paste gets", text, || {
        String::from_utf8_lossy(&output(wl_paste().arg("--no-newline")).stdout).into_owned()
    });
}

/// The run returns, and the process ends with no fault.
fn expect_clean_exit(mut program: Subject) {
    program.expect(&["dropped", "ended", "again"]);
    program.release();
    program.program.expect_success();
}

fn exchange_under_sway(is_hidden: bool) {
    let (sway, mut command) = (Sway::start(), subject("editing"));
    let tool = |name: &str, arguments: &[&str]| {
        let mut command = Command::new(name);
        sway.connect(&mut command).args(arguments).stderr(Stdio::null());
        command
    };
    // Between two runs of wtype there would be no keyboard, and so no focus.
    let _keyboard = Running::start(&mut tool("wtype", &["-s", "600000"]));
    let program = if is_hidden {
        // Given only a socket, the program cannot make the second connection that data-control is used on.
        Subject::start_on_socket(command.envs([CPU]), OwnedFd::from(sway.socket()))
    } else {
        Subject::start(sway.connect(&mut command).envs([CPU]))
    };
    expect_eventually("the windows", 1, || sway.windows().len());
    let _owners = [("--primary", "selected"), ("--foreground", "Жук")].map(|(option, text)| {
        let owner = Running::start(&mut tool("wl-copy", &["--foreground", option, text]));
        expect_pasted(|| tool("wl-paste", &[option][..usize::from(option == "--primary")]), text);
        owner
    });
    sway.wtype("-k Tab -k Tab -k Tab -k Tab -M ctrl v -m ctrl -k F2 s");
    program.expect(&["text Жук.", "primary Some(\"selected\")", "text Жукs."]);
    sway.wtype("-M ctrl a c -m ctrl -k End -M shift -k Left -k Left -m shift");
    expect_pasted(|| tool("wl-paste", &[]), "Жукs");
    expect_pasted(|| tool("wl-paste", &["--primary"]), "кs");

    // The read from the stopped owner is still open when the program ends.
    let copy = |text| {
        let owner = Running::start(&mut tool("wl-copy", &["--foreground", text]));
        // It may still ask the stopped one.
        expect_pasted(|| tool("timeout", &["2", "wl-paste"]), text);
        owner
    };
    let stopped = copy("never");
    stopped.stop();
    sway.wtype("-k End -M ctrl v -m ctrl x");
    program.expect(&["text Жукsx."]);
    let _owner = copy("next");
    sway.wtype("-M ctrl v -m ctrl");
    program.expect(&["text Жукsxnext."]);
    // A paste right behind a cut gets what was cut, though the compositor may not have heard of it yet.
    sway.wtype("-M ctrl axv -m ctrl");
    program.expect(&["text .", "text Жукsxnext."]);
    program.program.expect_asleep();
    sway.wtype("-k F3");
    expect_clean_exit(program);
}

#[test]
fn the_clipboard_and_the_primary_selection_go_both_ways_through_data_control() {
    exchange_under_sway(false);
}

#[test]
fn they_do_so_with_data_control_hidden() {
    exchange_under_sway(true);
}

#[test]
fn under_weston_text_goes_both_ways_and_a_stopped_owner_holds_up_no_copy() {
    let display = Display::start();
    let weston = Weston::start(&display, 400, 400, true);
    weston.screen.tell("windowfocus --sync", "");
    let tool = |name: &str| {
        let mut command = Command::new(name);
        command.env("WAYLAND_DISPLAY", weston.socket()).env_remove("DISPLAY").stderr(Stdio::null());
        command
    };
    let program = Subject::start(subject("editing").envs([CPU]).env("WAYLAND_DISPLAY", weston.socket()));
    // Without data-control, the tools take the focus for a moment with a window of their own.
    let exchange = |text| {
        expect_pasted(|| tool("wl-paste"), text);
        expect_top_row(&weston.screen, 0);
    };
    expect_top_row(&weston.screen, 0);

    // Only text reaches other programs, but a picture can be pasted where it was copied.
    display.xdotool("key ctrl+c ctrl+v");
    program.expect(&["picture [3, 2]"]);

    let owner = Running::start(tool("wl-copy").args(["--foreground", "né"]));
    exchange("né");
    weston.screen.tell("mousemove --window", "380 20");
    display.xdotool("click 1 key ctrl+v");
    program.expect(&["text né."]);

    owner.stop();
    display.xdotool("key ctrl+v e");
    program.expect(&["text née."]);
    // weston has no primary selection, so the program keeps its own.
    display.xdotool("key ctrl+a ctrl+c click 2");
    program.expect(&["text néenée."]);
    exchange("née");

    drop(owner);
    let _owner = Running::start(tool("wl-copy").args(["--foreground", "!"]));
    exchange("!");
    display.xdotool("click 1 key ctrl+v");
    program.expect(&["text néenée!."]);
    display.xdotool("key F3");
    expect_clean_exit(program);
}
