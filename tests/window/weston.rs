//! A private weston, as a window on Xvfb. Unlike a headless sway it can have a pointer, which xdotool moves.

use std::path::PathBuf;
use std::process::Stdio;

use tempfile::TempDir;

use crate::display::{Display, Window};
use crate::process::Running;

pub(crate) struct Weston<'a> {
    /// Its one program fills it.
    pub(crate) screen: Window<'a, ()>,
    _server: Running,
    runtime: TempDir,
}

impl<'a> Weston<'a> {
    pub(crate) fn start(display: &'a Display, width: u32, height: u32, has_input: bool) -> Self {
        let (mut weston, runtime) = (display.command("weston"), tempfile::tempdir().unwrap());
        weston.args(["--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--no-config"]);
        weston.args(["--socket=weston", &format!("--width={width}"), &format!("--height={height}")]);
        weston.args((!has_input).then_some("--no-input"));
        let server = Running::start(weston.env("XDG_RUNTIME_DIR", runtime.path()).stderr(Stdio::null()));
        Self { screen: display.find_by("--class", "Weston Compositor"), _server: server, runtime }
    }

    /// For `WAYLAND_DISPLAY`.
    pub(crate) fn socket(&self) -> PathBuf {
        self.runtime.path().join("weston")
    }
}
