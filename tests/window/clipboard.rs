//! The clipboard, with another program at its other end.

use std::process::{Command, Stdio};
use std::thread::sleep;

use tilepane::Embedded;
use tilepane::prelude::*;

use crate::display::{Display, Window};
use crate::process::{CPU, Running, eventually, gallery, isolated, output};
use crate::subject::{Subject, subject};
use crate::sway::Sway;
use crate::twin::{Twin, expect_screen, twin};

/// Opens the gallery with the focus in its first field.
fn open(display: &Display) -> (Window<'_>, Twin) {
    let (window, mut twin) = (display.open(gallery().envs([CPU])), twin("controls", false));
    window.click(&mut twin, "Your name");
    window.expect("focus a field to paste in", &mut twin);
    (window, twin)
}

#[test]
fn text_travels_both_ways_between_a_field_and_xclip() {
    let display = Display::start();
    let (window, twin) = &mut open(&display);

    let _owner = display.copy("Zoë Ωμέγα\r\nЖук");
    display.xdotool("key ctrl+v");
    twin.commit("Zoë Ωμέγα Жук");
    window.expect("paste", twin);

    display.xdotool("key ctrl+a ctrl+x");
    display.expect_clipboard("Zoë Ωμέγα Жук");

    // The window owns the clipboard now, and must notice that it has lost it.
    let _owner = display.copy("née");
    display.xdotool("key ctrl+v ctrl+v ctrl+a ctrl+c");
    display.expect_clipboard("néenée");
}

#[test]
fn the_window_goes_on_while_a_paste_is_on_its_way_for_seconds() {
    let display = Display::start();
    let (window, twin) = &mut open(&display);
    let mut owner = display.copy("late");
    owner.stop();
    display.xdotool("key ctrl+v");
    window.hover(twin, "Save");
    window.expect("hover during a paste", twin);
    // For longer than arboard would wait for its first format.
    sleep(ms(4500));
    owner.resume();
    twin.commit("late");
    window.expect("get a late paste", twin);
    assert!(owner.0.try_wait().unwrap().is_none(), "the paste has ended the clipboard's owner");
    window.program.expect_asleep();
}

#[test]
fn a_slow_paste_lands_where_it_was_asked_for_and_before_the_keys_and_clicks_that_follow() {
    let display = Display::start();
    let (window, twin) = &mut open(&display);
    let owner = display.copy("slow");
    twin.commit("aslowbslow");
    let email = twin.get("Email").rect().center().floor();
    twin.click_at(email.x, email.y);
    twin.press(Key::End);
    twin.type_text("c");

    owner.stop();
    let click = format!("mousemove --window {} {} {} click 1", window.id, email.x, email.y);
    display.xdotool(&format!("key a ctrl+v b shift+Insert {click} key End c"));
    sleep(ms(600));
    owner.resume();
    window.expect("paste slowly", twin);
}

#[test]
fn a_stopped_owner_holds_up_neither_the_keys_nor_a_copy_nor_the_next_paste_nor_the_end() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let (mut window, mut twin) = open(&display);
    let owner = display.copy("never");
    owner.stop();
    // A wait for each of these would outlast the test's patience.
    display.xdotool("key --repeat 20 ctrl+v");
    display.xdotool("key o k ctrl+a ctrl+c End ctrl+v");
    twin.commit("okok");
    window.expect("type and copy past a dead paste", &mut twin);
    display.expect_clipboard("ok");

    let owner = display.copy("live");
    display.xdotool("key ctrl+v");
    twin.commit("live");
    window.expect("paste from another owner", &mut twin);
    owner.stop();
    display.xdotool("key ctrl+v alt+F4");
    window.program.expect_success();
}

#[test]
fn the_context_menu_copies_and_its_paste_waits_for_a_slow_owner_as_the_key_does() {
    let display = Display::start();
    let (program, window) = Subject::open(&display, subject("editing").envs([CPU]));
    let owner = display.copy("slow");
    display
        .xdotool(&format!("windowfocus --sync {0} mousemove --window {0} 380 20 click 1 key a", window.id));
    program.expect(&["text a."]);

    // For longer than a view that asks for the text would wait.
    owner.stop();
    display.xdotool("click 3 key p Return b");
    sleep(ms(1200));
    owner.resume();
    program.expect(&["text aslow.", "text aslowb."]);

    display.xdotool("key Menu s Return shift+F10 ctrl+c");
    display.expect_clipboard("aslowb");
    let owner = display.copy("never");
    owner.stop();
    display.xdotool("key Menu p Return c");
    program.expect(&["text c."]);
}

#[test]
fn a_picture_travels_both_ways_between_a_view_and_xclip() {
    let display = Display::start();
    let (program, window) = Subject::open(&display, subject("editing").envs([CPU]));
    display.xdotool(&format!("windowfocus --sync {}", window.id));
    let xclip = || {
        let mut xclip = display.command("xclip");
        xclip.args(["-selection", "clipboard", "-target", "image/png"]).stderr(Stdio::null());
        xclip
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    image::RgbaImage::from_pixel(900, 700, image::Rgba([10, 20, 30, 255])).save(&path).unwrap();
    let whole = std::fs::read(&path).unwrap();
    // Its header claims 500 million pixels.
    let mut vast = Vec::new();
    png::Encoder::new(&mut vast, 25_000, 20_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0x78, 1])
        .unwrap();
    for (bytes, expected) in [
        (&whole[..], "picture [900, 700] [10, 20, 30, 255]"),
        (&whole[..99], "no picture"),
        (&vast, "no picture"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let _owner = Running::start(xclip().arg("-quiet").arg(&path).stdout(Stdio::null()));
        eventually("xclip", || (output(xclip().arg("-out")).stdout == bytes).then_some(()));
        display.xdotool("key ctrl+v");
        program.expect(&[expected]);
    }

    display.xdotool("key ctrl+c");
    let copied = eventually("the copy", || image::load_from_memory(&output(xclip().arg("-out")).stdout).ok());
    assert_eq!(copied.into_rgba8(), image::RgbaImage::from_pixel(3, 2, image::Rgba([255, 0, 0, 128])));
    display.xdotool("key ctrl+v");
    program.expect(&["picture [3, 2] [255, 0, 0, 128]"]);
}

#[test]
fn a_text_that_comes_in_many_parts_is_pasted_whole() {
    let display = Display::start();
    let (program, window) = Subject::open(&display, subject("editing").envs([CPU]));
    let text = "zwölf ".repeat(600_000);
    let _owner = display.copy(&text);
    display.xdotool(&format!(
        "windowfocus --sync {0} mousemove --window {0} 380 20 click 1 key ctrl+v",
        window.id
    ));
    assert!(program.next_line() == format!("text {text}."));
}

#[test]
fn selecting_and_the_middle_button_exchange_text_with_xclip_and_leave_the_clipboard_alone() {
    let display = Display::start();
    let (program, window) = Subject::open(&display, subject("editing").envs([CPU]));
    let _copier = display.copy("copied");
    let owner = display.offer("primary", "né");
    display
        .xdotool(&format!("windowfocus --sync {0} mousemove --window {0} 380 20 click 2 key e", window.id));
    program.expect(&["text né.", "text née."]);

    // For longer than a view that asks for the text would wait.
    owner.stop();
    display.xdotool("click 2 key x");
    sleep(ms(1200));
    owner.resume();
    program.expect(&["text néené.", "text néenéx."]);

    display.xdotool("key shift+Left shift+Left");
    display.expect_selection("primary", "éx");
    display.xdotool("click 2 key F2 ctrl+v");
    program.expect(&["text néenéxéx.", "primary Some(\"éx\")", "text néenéxéxcopied."]);
    program.program.expect_asleep();
}

#[test]
fn on_wayland_a_paste_waits_for_a_slow_owner_and_gives_up_on_a_stopped_one() {
    let sway = Sway::start();
    let _program = Running::start(sway.connect(&mut gallery()).envs([CPU]));
    let twin = &mut twin("controls", false);
    expect_screen("open to paste on wayland", twin, || sway.capture());
    sway.tab_to(twin, "Your name");
    let owner = Running::start(sway.connect(&mut Command::new("wl-copy")).args(["--foreground", "slow"]));
    eventually("wl-copy", || {
        (output(sway.connect(&mut Command::new("wl-paste"))).stdout == b"slow\n").then_some(())
    });

    owner.stop();
    sway.wtype("-M ctrl v -m ctrl a");
    owner.resume();
    twin.commit("slowa");
    // Between two runs of wtype there is no keyboard, and so no caret.
    let expect = |step, twin: &mut Twin| {
        let _keyboard = Running::start(sway.connect(&mut Command::new("wtype")).args(["-s", "60000"]));
        expect_screen(step, twin, || sway.capture());
    };
    expect("paste slowly on wayland", twin);
    owner.stop();
    sway.wtype("-M ctrl v -m ctrl b");
    twin.commit("b");
    expect("type past a dead paste on wayland", twin);
}

#[test]
fn an_embedded_ui_and_a_view_that_reads_the_clipboard_get_past_a_stopped_owner() {
    let display = Display::start();
    let mut guest = isolated(&std::env::current_exe().unwrap());
    guest.args(["clipboard::embedded_ui", "--exact", "--ignored"]).env("DISPLAY", &display.name);
    let run = output(&mut guest);
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(said.contains(" 1 passed"), "{said}");
}

#[test]
#[ignore = "the test above runs it in a process of its own, on a private display"]
fn embedded_ui() {
    use tilepane::{InputEvent, KeyPress};

    let mut xclip = Command::new("xclip");
    xclip.args(["-selection", "clipboard", "-quiet"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut owner = Running::start(xclip.stdout(Stdio::null()));
    std::io::Write::write_all(&mut owner.0.stdin.take().unwrap(), b"slow").unwrap();
    let mut ui = Embedded::new((String::new(), false, None), |(text, reads, read), ui| {
        text_input(text).name("Text").autofocus().show(ui);
        if *reads {
            *read = ui.clipboard().text();
        }
    });
    ui.resize(200, 100, 1);
    let read = |ui: &mut Embedded<(String, bool, Option<String>)>| {
        ui.state_mut().1 = true;
        ui.update();
        ui.state_mut().1 = false;
        ui.state().2.clone()
    };
    assert_eq!(eventually("xclip", || read(&mut ui)), "slow");

    owner.stop();
    // A wait in each of these would take 50 seconds.
    let mut runs = 0;
    eventually("a view that polls to run", || {
        assert_eq!(read(&mut ui), None);
        runs += 1;
        (runs == 100).then_some(())
    });
    for chord in [Mods::CTRL + Key::Char('v'), Key::Char('!').into()] {
        assert!(ui.input(InputEvent::Key(KeyPress::new(chord))), "a key that waits is not the host's");
    }
    assert!(ui.state().0.is_empty() && ui.next_update().is_some());
    owner.resume();
    eventually("the paste", || (ui.update() && !ui.state().0.is_empty()).then_some(()));
    assert_eq!(ui.state().0, "slow!");
}
