//! A private Xvfb, and the gallery's window on it.

use std::io::Write;
use std::process::{Command, Stdio};

use image::{Rgba, RgbaImage};
use tilepane::prelude::*;
use x11rb::connection::Connection;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GetPropertyReply, ImageFormat, InputFocus,
    MapState,
};
use x11rb::rust_connection::RustConnection;

use crate::process::{Running, eventually, expect_eventually, output, succeed};
use crate::twin::{Twin, expect_screen};

pub(crate) struct Display {
    pub(crate) name: String,
    pub(crate) connection: RustConnection,
    _server: Running,
}

impl Display {
    pub(crate) fn start() -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
        Self::of(Command::new("Xvfb").args(arguments))
    }

    /// Starts a server that prints its display's number.
    pub(crate) fn of(server: &mut Command) -> Self {
        let mut server = Running::start(server.stdout(Stdio::piped()).stderr(Stdio::null()));
        let name = format!(":{}", server.read_line());
        let display = Self { connection: x11rb::connect(Some(&name)).unwrap().0, name, _server: server };
        display.xdotool("mousemove 1599 999");
        display
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name);
        command
    }

    pub(crate) fn xdotool(&self, script: &str) {
        succeed(self.command("xdotool").args(script.split(' ')));
    }

    pub(crate) fn open(&self, gallery: &mut Command) -> Window<'_> {
        let program = Running::start(gallery.env("DISPLAY", &self.name));
        let id = self.find("tilepane gallery").id;
        self.xdotool(&format!("windowfocus {id}"));
        Window { display: self, id, program }
    }

    /// Waits for a window with this title to be shown.
    pub(crate) fn find(&self, title: &str) -> Window<'_, ()> {
        self.find_by("--name", title)
    }

    /// `property` is an option of `xdotool search`.
    pub(crate) fn find_by(&self, property: &str, value: &str) -> Window<'_, ()> {
        let id = eventually(&format!("the window {value:?}"), || {
            let pattern = format!("^{value}$");
            let found = output(self.command("xdotool").args(["search", "--onlyvisible", property, &pattern]));
            String::from_utf8_lossy(&found.stdout).trim().parse().ok()
        });
        Window { display: self, id, program: () }
    }

    pub(crate) fn start_window_manager(&self) -> Running {
        // The first faked key makes the server announce a new keyboard, and openbox misses keys while it binds its own again.
        self.xdotool("key shift");
        let manager = Running::start(self.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("the window manager", || {
            output(self.command("xdotool").arg("get_desktop")).status.success().then_some(())
        });
        manager
    }

    pub(crate) fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    pub(crate) fn has_selection(&self, name: &str) -> bool {
        self.connection.get_selection_owner(self.atom(name)).unwrap().reply().unwrap().owner != x11rb::NONE
    }

    pub(crate) fn root(&self) -> Window<'_, ()> {
        Window { display: self, id: self.connection.setup().roots[0].root, program: () }
    }

    /// The window that has the keyboard.
    pub(crate) fn focus(&self) -> u32 {
        self.connection.get_input_focus().unwrap().reply().unwrap().focus
    }

    /// Takes the keyboard from whichever window has it.
    pub(crate) fn drop_focus(&self) {
        let request = self.connection.set_input_focus(InputFocus::NONE, x11rb::NONE, x11rb::CURRENT_TIME);
        request.unwrap().check().unwrap();
    }

    /// Offers text on the clipboard for as long as the result lives.
    pub(crate) fn copy(&self, text: &str) -> Running {
        self.offer("clipboard", text)
    }

    /// The same for any selection, as xclip names it.
    pub(crate) fn offer(&self, selection: &str, text: &str) -> Running {
        let mut xclip = self.command("xclip");
        xclip.args(["-selection", selection, "-quiet"]).stdin(Stdio::piped());
        let mut owner = Running::start(xclip.stdout(Stdio::null()).stderr(Stdio::null()));
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        self.expect_selection(selection, text);
        owner
    }

    #[track_caller]
    pub(crate) fn expect_clipboard(&self, text: &str) {
        self.expect_selection("clipboard", text);
    }

    #[track_caller]
    pub(crate) fn expect_selection(&self, selection: &str, text: &str) {
        expect_eventually(selection, text, || {
            let pasted = output(self.command("xclip").args(["-selection", selection, "-out"]));
            String::from_utf8_lossy(&pasted.stdout).into_owned()
        });
    }

    pub(crate) fn cursor_image(&self) -> Vec<u32> {
        self.connection.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        self.connection.xfixes_get_cursor_image().unwrap().reply().unwrap().cursor_image
    }
}

/// A main window holds its program.
pub(crate) struct Window<'a, Program = Running> {
    display: &'a Display,
    pub(crate) id: u32,
    pub(crate) program: Program,
}

impl Window<'_> {
    /// Ends a program whose standard error is a pipe, and returns what it wrote there.
    pub(crate) fn into_log(mut self) -> String {
        let log = self.program.0.stderr.take().unwrap();
        drop(self);
        std::io::read_to_string(log).unwrap()
    }
}

impl<Program> Window<'_, Program> {
    pub(crate) fn is_shown(&self) -> bool {
        let attributes = self.display.connection.get_window_attributes(self.id).unwrap().reply();
        attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
    }

    pub(crate) fn raw_property(&self, name: &str) -> GetPropertyReply {
        let (connection, name) = (&self.display.connection, self.display.atom(name));
        connection.get_property(false, self.id, name, AtomEnum::ANY, 0, 1 << 16).unwrap().reply().unwrap()
    }

    pub(crate) fn property(&self, name: &str) -> Vec<u32> {
        self.raw_property(name).value32().into_iter().flatten().collect()
    }

    /// The left and top of its content on the screen, and its width and height.
    pub(crate) fn bounds(&self) -> [i32; 4] {
        let connection = &self.display.connection;
        let size = connection.get_geometry(self.id).unwrap().reply().unwrap();
        let at = connection.translate_coordinates(self.id, size.root, 0, 0).unwrap().reply().unwrap();
        [at.dst_x.into(), at.dst_y.into(), size.width.into(), size.height.into()]
    }

    /// Sends what a window manager does for its close button.
    pub(crate) fn request_close(&self) {
        let Display { connection, .. } = self.display;
        let [protocols, delete] = ["WM_PROTOCOLS", "WM_DELETE_WINDOW"].map(|name| self.display.atom(name));
        let message = ClientMessageEvent::new(32, self.id, protocols, [delete, 0, 0, 0, 0]);
        connection.send_event(false, self.id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    /// The screen's pixels where the window is, as far as it is on the screen.
    pub(crate) fn capture(&self) -> RgbaImage {
        let connection = &self.display.connection;
        let root = connection.setup().roots[0].root;
        let size = connection.get_geometry(self.id).unwrap().reply().unwrap();
        let at = connection.translate_coordinates(self.id, root, 0, 0).unwrap().reply().unwrap();
        let screen = &connection.setup().roots[0];
        let width = size.width.min(screen.width_in_pixels.saturating_add_signed(-at.dst_x));
        let height = size.height.min(screen.height_in_pixels.saturating_add_signed(-at.dst_y));
        let request =
            connection.get_image(ImageFormat::Z_PIXMAP, root, at.dst_x, at.dst_y, width, height, !0);
        let Ok(reply) = request.unwrap().reply() else { return RgbaImage::new(1, 1) };
        let mut image = RgbaImage::from_raw(width.into(), height.into(), reply.data).unwrap();
        image.pixels_mut().for_each(|pixel| *pixel = Rgba([pixel[2], pixel[1], pixel[0], 255]));
        image
    }

    #[track_caller]
    pub(crate) fn expect(&self, step: &str, twin: &mut Twin) {
        expect_screen(step, twin, || self.capture());
    }

    /// Runs an xdotool command that takes the window as its first argument.
    pub(crate) fn tell(&self, command: &str, arguments: &str) {
        self.display.xdotool(format!("{command} {} {arguments}", self.id).trim());
    }

    pub(crate) fn hover(&self, twin: &mut Twin, name: &str) {
        let point = twin.get(named(name).nth(0)).rect().center().floor();
        twin.move_pointer(point.x, point.y);
        self.tell("mousemove --window", &format!("{} {}", point.x, point.y));
    }

    pub(crate) fn click(&self, twin: &mut Twin, name: &str) {
        self.hover(twin, name);
        twin.pointer_down();
        twin.pointer_up();
        self.display.xdotool("click 1");
    }
}
