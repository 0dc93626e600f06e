//! An Xorg with a touch screen that a test works, through the socket of the `inputtest` driver.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

use tempfile::TempDir;
use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{PATIENCE, eventually};

const SCREEN: Vec2 = vec2(1600.0, 1000.0);
/// The driver's messages.
const VERSION: u32 = 0;
const TOUCH: u32 = 6;
const AXES: usize = 128;

/// XInput's numbers for them.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Down = 18,
    Moved = 19,
    Up = 20,
}

pub(crate) struct TouchScreen {
    socket: UnixStream,
    pub(crate) display: Display,
    _folder: TempDir,
}

impl TouchScreen {
    pub(crate) fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("touch");
        let sections = [
            ("ServerFlags", r#"Option "AutoAddDevices" "off"; Option "AutoAddGPU" "off""#.into()),
            ("Device", r#"Identifier "card"; Driver "dummy"; VideoRam 16384"#.into()),
            ("Monitor", r#"Identifier "monitor"; HorizSync 5-200; VertRefresh 5-200; Modeline "whole" 100 1600 1610 1620 1630 1000 1002 1004 1010"#.into()),
            ("Screen", r#"Identifier "screen"; Device "card"; Monitor "monitor"; DefaultDepth 24; SubSection "Display"; Depth 24; Modes "whole"; Virtual 1600 1000; EndSubSection"#.into()),
            ("InputDevice", format!(r#"Identifier "touch"; Driver "inputtest"; Option "DeviceType" "Touch"; Option "SocketPath" {path:?}"#)),
            ("ServerLayout", r#"Identifier "layout"; Screen "screen"; InputDevice "touch""#.into()),
        ];
        let section = |(name, lines): (&str, String)| {
            format!("Section {name:?}\n{}\nEndSection\n", lines.replace("; ", "\n"))
        };
        std::fs::write(folder.path().join("xorg.conf"), sections.map(section).concat()).unwrap();
        let mut server = Command::new("/usr/lib/xorg/Xorg");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-novtswitch", "-sharevts"]);
        server
            .arg("-config")
            .arg(folder.path().join("xorg.conf"))
            .arg("-logfile")
            .arg(folder.path().join("log"));
        let display = Display::of(&mut server);

        let socket = eventually("the touch screen's socket", || UnixStream::connect(&path).ok());
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let screen = Self { socket, display, _folder: folder };
        screen.send(VERSION, &[1_u16, 1].map(u16::to_ne_bytes).concat());
        (&screen.socket).read_exact(&mut [0; 12]).unwrap();
        screen
    }

    fn send(&self, kind: u32, body: &[u8]) {
        let header = [8 + body.len() as u32, kind].map(u32::to_ne_bytes).concat();
        (&self.socket).write_all(&[&header, body].concat()).unwrap();
    }

    /// `point` is on the screen.
    pub(crate) fn touch(&self, finger: u32, phase: Phase, point: Vec2) {
        // The id and the phase, no unaccelerated values, and a mask that says that the first two axes are set.
        let mut body = [finger + 1, phase as u32, 0, 0b11, 0, 0].map(u32::to_ne_bytes).concat();
        let axes = (point / SCREEN * 65535.0).as_dvec2().to_array().into_iter().chain([0.0; AXES - 2]);
        body.extend(axes.flat_map(f64::to_ne_bytes));
        self.send(TOUCH, &body);
    }

    pub(crate) fn tap(&self, point: Vec2) {
        self.touch(0, Phase::Down, point);
        self.touch(0, Phase::Up, point);
    }
}
