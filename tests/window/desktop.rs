//! A private desktop session: a display, a home folder, and the buses that its services talk on.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::display::{Display, Window};
use crate::process::{CPU, Daemon, Running, eventually, gallery, output, succeed};

pub(crate) struct Desktop {
    daemons: Vec<Daemon>,
    pub(crate) display: Display,
    home: TempDir,
}

impl Desktop {
    /// With accessibility turned on.
    pub(crate) fn start() -> Self {
        let mut desktop =
            Self { daemons: Vec::new(), display: Display::start(), home: tempfile::tempdir().unwrap() };
        let mut bus = desktop.command("dbus-daemon");
        bus.args(["--session", "--nofork", "--print-address", "--address", &desktop.bus_address()]);
        let mut bus = Daemon::start(bus.stdout(Stdio::piped()).stderr(Stdio::null()));
        assert!(bus.leader.read_line().starts_with("unix:"), "dbus-daemon did not start");
        desktop.daemons.push(bus);
        // The session bus starts the accessibility bus to answer this.
        succeed(desktop.command("dbus-send").args([
            "--session",
            "--print-reply",
            "--dest=org.a11y.Bus",
            "/org/a11y/bus",
            "org.freedesktop.DBus.Properties.Set",
            "string:org.a11y.Status",
            "string:IsEnabled",
            "variant:boolean:true",
        ]));
        desktop
    }

    /// Stops the buses and their services.
    pub(crate) fn stop(&self) {
        self.daemons.iter().for_each(Daemon::stop);
    }

    pub(crate) fn resume(&self) {
        self.daemons.iter().for_each(Daemon::resume);
    }

    pub(crate) fn end_buses(&mut self) {
        self.daemons.clear();
    }

    pub(crate) fn bus_address(&self) -> String {
        format!("unix:path={}/bus", self.home.path().display())
    }

    pub(crate) fn join<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("DISPLAY", &self.display.name).env("DBUS_SESSION_BUS_ADDRESS", self.bus_address());
        command.env("LC_ALL", "C.UTF-8").env("GSETTINGS_BACKEND", "memory")
    }

    /// A command that knows of this session and of no other.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        self.join(command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))));
        command
    }

    pub(crate) fn start_ibus(&mut self) {
        let mut ibus = self.command("ibus-daemon");
        ibus.args(["--xim", "--panel=disable", "--emoji-extension=disable"]);
        self.daemons.push(Daemon::start(ibus.stdout(Stdio::null()).stderr(Stdio::null())));
        eventually("ibus to serve X11", || self.display.has_selection("@server=ibus").then_some(()));
    }

    /// Logs the calls of one of ibus's methods to a file, for as long as the program lives.
    pub(crate) fn monitor_ibus(&self, method: &str) -> (Running, PathBuf) {
        let address = String::from_utf8(succeed(self.command("ibus").arg("address"))).unwrap();
        let log = self.home.path().join("ibus.log");
        let mut monitor = self.command("dbus-monitor");
        monitor.args(["--address", address.trim(), &format!("member='{method}'")]);
        (Running::start(monitor.stdout(File::create(&log).unwrap()).stderr(Stdio::null())), log)
    }

    pub(crate) fn choose_engine(&self, name: &str) {
        eventually("the ibus engine", || {
            // Its status is that of setxkbmap, which it runs afterwards.
            output(self.command("ibus").args(["engine", name]));
            let chosen = output(self.command("ibus").arg("engine")).stdout;
            (chosen.trim_ascii() == name.as_bytes()).then_some(())
        });
    }

    pub(crate) fn open_page(&self, page: &str) -> Window<'_> {
        self.display.open(self.join(&mut gallery()).envs([CPU]).args(["--page", page]))
    }

    pub(crate) fn open(&self, environment: &[(&str, &str)]) -> Window<'_> {
        self.display.open(self.join(&mut gallery()).envs([CPU]).envs(environment.iter().copied()))
    }
}
