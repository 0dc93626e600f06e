//! The gallery under Xvfb, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::{Rgba, RgbaImage};
use tilepane::prelude::*;
use x11rb::connection::Connection;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::process::{CPU, GPU, NO_DRIVERS, NO_VULKAN, Running, eventually, fail, gallery, output, succeed};
use crate::twin::{Twin, expect_screen, twin};

struct Display {
    name: String,
    connection: RustConnection,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Running::start(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let name = format!(":{}", number.trim());
        let display = Self { connection: x11rb::connect(Some(&name)).unwrap().0, name, _server: server };
        display.xdotool("mousemove 1599 999");
        display
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name);
        command
    }

    fn xdotool(&self, script: &str) {
        succeed(self.command("xdotool").args(script.split(' ')));
    }

    fn open(&self, gallery: &mut Command) -> Window<'_> {
        let program = Running::start(gallery.env("DISPLAY", &self.name));
        let id = eventually("the window", || {
            let found = output(self.command("xdotool").args([
                "search",
                "--onlyvisible",
                "--name",
                "^tilepane gallery$",
            ]));
            String::from_utf8_lossy(&found.stdout).trim().parse().ok()
        });
        self.xdotool(&format!("windowfocus {id}"));
        Window { display: self, id, program }
    }

    fn cursor_image(&self) -> Vec<u32> {
        self.connection.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        self.connection.xfixes_get_cursor_image().unwrap().reply().unwrap().cursor_image
    }
}

struct Window<'a> {
    display: &'a Display,
    id: u32,
    program: Running,
}

impl Window<'_> {
    /// The screen's pixels where the window is.
    fn capture(&self) -> RgbaImage {
        let connection = &self.display.connection;
        let root = connection.setup().roots[0].root;
        let size = connection.get_geometry(self.id).unwrap().reply().unwrap();
        let at = connection.translate_coordinates(self.id, root, 0, 0).unwrap().reply().unwrap();
        let request = connection.get_image(
            ImageFormat::Z_PIXMAP,
            root,
            at.dst_x,
            at.dst_y,
            size.width,
            size.height,
            !0,
        );
        let Ok(reply) = request.unwrap().reply() else { return RgbaImage::new(1, 1) };
        let mut image = RgbaImage::from_raw(size.width.into(), size.height.into(), reply.data).unwrap();
        image.pixels_mut().for_each(|pixel| *pixel = Rgba([pixel[2], pixel[1], pixel[0], 255]));
        image
    }

    #[track_caller]
    fn expect(&self, step: &str, twin: &mut Twin) {
        expect_screen(step, twin, || self.capture());
    }

    /// Runs an xdotool command that takes the window as its first argument.
    fn tell(&self, command: &str, arguments: &str) {
        self.display.xdotool(format!("{command} {} {arguments}", self.id).trim());
    }

    fn hover(&self, twin: &mut Twin, name: &str) {
        let point = twin.get(named(name).nth(0)).rect().center().floor();
        twin.move_pointer(point.x, point.y);
        self.tell("mousemove --window", &format!("{} {}", point.x, point.y));
    }

    fn click(&self, twin: &mut Twin, name: &str) {
        self.hover(twin, name);
        twin.pointer_down();
        twin.pointer_up();
        self.display.xdotool("click 1");
    }
}

/// Hovers, clicks, types, scrolls and resizes, and checks every pixel of the window after each.
fn tour(environment: &[(&str, &str)]) {
    let display = Display::start();
    let window = display.open(gallery().envs(environment.iter().copied()));
    let twin = &mut twin("controls", false);
    let mut last = RgbaImage::new(0, 0);
    let mut expect = |step: &str, twin: &mut Twin| {
        assert!(std::mem::replace(&mut last, twin.image()) != last, "\"{step}\" should change the picture");
        window.expect(step, twin);
    };
    expect("open", twin);

    window.hover(twin, "Save");
    expect("hover", twin);
    let arrow = display.cursor_image();
    window.click(twin, "Save");
    twin.get("Saved once");
    expect("click", twin);

    window.click(twin, "Your name");
    twin.type_text("Ada Lovx");
    twin.press(Key::Backspace);
    display.xdotool("type Ada");
    display.xdotool("key space L o v x BackSpace");
    assert_eq!(twin.get("Your name").value(), "Ada Lov");
    expect("type", twin);
    assert!(display.cursor_image() != arrow, "the pointer should be a text bar");

    window.click(twin, "Scrolling");
    window.hover(twin, "Builds");
    expect("change page", twin);
    // winit counts a notch that comes from XTEST as two lines.
    twin.scroll_by(0, 2 * 120);
    display.xdotool("click --repeat 2 --delay 10 5");
    expect("scroll", twin);

    for (width, height) in [(1300, 860), (820, 560)] {
        twin.resize(width, height);
        window.tell("windowsize", &format!("{width} {height}"));
        expect("resize", twin);
    }
    window.click(twin, "Dark theme");
    window.click(twin, "Layers");
    window.hover(twin, "tilepane");
    expect("change theme", twin);
    window.program.expect_asleep();
}

#[test]
fn the_gallery_works_on_vulkan() {
    tour(&[GPU, ("WGPU_BACKEND", "vulkan")]);
}

#[test]
fn the_gallery_works_on_opengl() {
    tour(&[GPU, NO_VULKAN]);
}

#[test]
fn the_gallery_works_with_no_driver() {
    tour(&NO_DRIVERS);
}

#[test]
fn a_transition_runs_to_its_end_by_itself_and_then_the_window_sleeps() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "layers"]));
    let twin = &mut twin("layers", false);
    window.expect("open layers", twin);
    window.click(twin, "Slide");
    twin.advance(ms(1000));
    window.expect("slide", twin);
    window.program.expect_asleep();
}

#[test]
fn the_monitors_scale_is_followed_and_can_be_overridden() {
    let display = Display::start();
    for overridden in [false, true] {
        let mut command = gallery();
        if overridden {
            command.args(["--scale", "1.25"])
        } else {
            command.env("WINIT_X11_SCALE_FACTOR", "1.25")
        };
        let window = display.open(command.args(["--theme", "dark", "--page", "text"]));
        window.expect("open scaled", &mut twin("text", true).scale(1.25));
    }
}

#[test]
fn a_window_comes_back_from_being_minimised_or_tiny_and_closes_when_asked() {
    [CPU, GPU].into_iter().for_each(minimise_shrink_and_close);
}

fn minimise_shrink_and_close(backend: (&str, &str)) {
    let display = Display::start();
    let _manager = Running::start(display.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()));
    eventually("the window manager", || {
        output(display.command("xdotool").arg("get_desktop")).status.success().then_some(())
    });
    let mut window = display.open(gallery().envs([backend]));
    let twin = &mut twin("controls", false);
    window.expect("open managed", twin);

    window.tell("windowminimize --sync", "");
    window.program.expect_asleep();
    window.tell("windowactivate --sync", "");
    window.expect("restore", twin);
    window.hover(twin, "Save");
    window.expect("hover after restoring", twin);
    twin.move_pointer(-1, -1);
    display.xdotool("mousemove 1599 999");
    window.tell("windowsize --sync", "1 1");
    window.tell("windowsize --sync", "1080 720");
    window.expect("shrink and grow", twin);

    display.xdotool("key alt+F4");
    assert!(eventually("the program to end", || window.program.0.try_wait().unwrap()).success());
}

#[test]
fn asking_for_the_gpu_without_an_adapter_says_what_is_missing() {
    let display = Display::start();
    let message = fail(gallery().env("DISPLAY", &display.name).envs(NO_DRIVERS).envs([GPU]));
    assert!(message.contains("no graphics adapter") && message.contains("mesa-vulkan-drivers"), "{message}");
}

#[test]
fn the_choice_of_back_end_is_logged_with_its_reason() {
    let display = Display::start();
    let cases: [(&[_], _); 4] = [
        (
            &[("VK_LOADER_DRIVERS_SELECT", "*lvp*"), ("LIBGL_ALWAYS_SOFTWARE", "1")],
            "cpu back end, because the only graphics adapter",
        ),
        (&NO_DRIVERS, "cpu back end, because no graphics adapter"),
        (&[("TILEPANE_BACKEND", " GPU ")], "gpu back end, because it was asked for"),
        (&[CPU], "cpu back end, because it was asked for"),
    ];
    for (environment, expected) in cases {
        let mut window = display.open(
            gallery()
                .env("RUST_LOG", "tilepane=info")
                .envs(environment.iter().copied())
                .stderr(Stdio::piped()),
        );
        let log = window.program.0.stderr.take().unwrap();
        drop(window);
        let log = std::io::read_to_string(log).unwrap();
        assert!(log.contains(expected), "{log}");
    }
    assert!(
        fail(gallery().env("TILEPANE_BACKEND", "vulkan"))
            .contains("must be `gpu` or `cpu`, but is \"vulkan\"")
    );
}
