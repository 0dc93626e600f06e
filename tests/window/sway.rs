//! A private, headless sway.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use image::RgbaImage;
use serde_json::Value;
use tempfile::TempDir;
use tilepane::prelude::*;

use crate::gallery::{HEIGHT, WIDTH};
use crate::process::{Running, eventually, succeed};
use crate::twin::Twin;

const NOBODY: u32 = 65534;
const SOCKET: &str = "wayland-1";

pub(crate) struct Sway {
    _server: Running,
    runtime: TempDir,
}

impl Sway {
    pub(crate) fn start() -> Self {
        let runtime = tempfile::tempdir().unwrap();
        let config = runtime.path().join("config");
        std::fs::write(
            &config,
            format!("output HEADLESS-1 resolution {WIDTH}x{HEIGHT}\ndefault_border none\nxwayland disable\n"),
        )
        .unwrap();
        let mut sway = Command::new("sway");
        sway.arg("-c").arg(&config).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        sway.env("XDG_RUNTIME_DIR", runtime.path()).env("SWAYSOCK", runtime.path().join("ipc"));
        sway.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        // sway does not run as root, so there it is started as an ordinary user.
        if config.metadata().unwrap().uid() == 0 {
            chown(runtime.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let server = Running::start(&mut sway);
        eventually("sway", || {
            [SOCKET, "ipc"].iter().all(|name| runtime.path().join(name).exists()).then_some(())
        });
        Self { _server: server, runtime }
    }

    pub(crate) fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("XDG_RUNTIME_DIR", self.runtime.path())
            .env("WAYLAND_DISPLAY", SOCKET)
            .env("SWAYSOCK", self.runtime.path().join("ipc"))
    }

    pub(crate) fn capture(&self) -> RgbaImage {
        let png = succeed(self.connect(&mut Command::new("grim")).args(["-l", "0", "-"]));
        image::load_from_memory(&png).unwrap().into_rgba8()
    }

    pub(crate) fn socket(&self) -> UnixStream {
        UnixStream::connect(self.runtime.path().join(SOCKET)).unwrap()
    }

    pub(crate) fn tell(&self, command: &str) {
        succeed(self.connect(&mut Command::new("swaymsg")).arg(command));
    }

    /// What sway knows of each window.
    pub(crate) fn windows(&self) -> Vec<Value> {
        fn leaves(node: &Value) -> Vec<Value> {
            let children = ["nodes", "floating_nodes"].into_iter().filter_map(|list| node[list].as_array());
            children.flatten().flat_map(leaves).chain(node.get("pid").map(|_| node.clone())).collect()
        }
        let tree = succeed(self.connect(&mut Command::new("swaymsg")).args(["--type", "get_tree"]));
        leaves(&serde_json::from_slice(&tree).unwrap())
    }

    pub(crate) fn wtype(&self, script: &str) {
        // The pause lets the window learn of the new keyboard before its first key.
        let script = format!("-s 1000 {script} -s 200");
        succeed(self.connect(&mut Command::new("wtype")).args(script.split_whitespace()));
    }

    /// Tabs to a widget, in the twin and for real.
    pub(crate) fn tab_to(&self, twin: &mut Twin, name: &str) {
        let mut script = String::new();
        while !twin.get(name).is_focused() {
            twin.press(Key::Tab);
            script += " -k Tab";
        }
        self.wtype(&script);
    }

    pub(crate) fn press(&self, twin: &mut Twin, name: &str) {
        self.tab_to(twin, name);
        twin.press(Key::Enter);
        self.wtype("-k Return");
    }
}
