//! Runs the program in `programs/subject.rs`, and reads what it says and shows.

use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use crate::display::{Display, Window};
use crate::process::{PATIENCE, Running, example, expect_eventually};

pub(crate) fn subject(mode: &str) -> Command {
    let mut command = example("window_subject");
    command.arg(mode);
    command
}

pub(crate) struct Subject {
    pub(crate) program: Running,
    lines: Receiver<String>,
}

impl Subject {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut program = Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let (output, (sender, lines)) = (BufReader::new(program.0.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { program, lines }
    }

    /// Gives it a connection to a Wayland compositor in place of its standard error, and no way to make another.
    pub(crate) fn start_on_socket(command: &mut Command, socket: OwnedFd) -> Self {
        Self::start(command.envs([("WAYLAND_SOCKET", "2"), ("RUST_LOG", "off")]).stderr(socket))
    }

    /// Starts it on X11, and waits for its first frame.
    pub(crate) fn open<'a>(display: &'a Display, command: &mut Command) -> (Self, Window<'a, ()>) {
        let subject = Self::start(command.env("DISPLAY", &display.name));
        let window = display.find("subject");
        expect_top_row(&window, 0);
        (subject, window)
    }

    #[track_caller]
    pub(crate) fn next_line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the program should say something")
    }

    /// Its next lines start with these.
    #[track_caller]
    pub(crate) fn expect(&self, lines: &[&str]) {
        for expected in lines {
            let line = self.next_line();
            assert!(line.starts_with(expected), "it said {line:?} in place of {expected:?}");
        }
    }

    /// Whether it has said this by now. The lines before it are passed over.
    pub(crate) fn has_said(&self, line: &str) -> bool {
        self.lines.try_iter().any(|said| said == line)
    }

    /// Ends its wait, in a handler or after its run.
    pub(crate) fn release(&mut self) {
        writeln!(self.program.0.stdin.as_mut().unwrap()).unwrap();
    }
}

/// Waits until this row is exactly at the top of the list.
#[track_caller]
pub(crate) fn expect_top_row(window: &Window<()>, index: u8) {
    let color = Some([index * 2, 100, 200, 255]);
    expect_eventually("the top row", [color; 2], || {
        let screen = window.capture();
        [40, 79].map(|y| screen.get_pixel_checked(10, y).map(|pixel| pixel.0))
    });
}

/// Waits until the spinner has been seen in many positions.
#[track_caller]
pub(crate) fn expect_spinning(window: &Window<()>) {
    let mut seen = std::collections::HashSet::new();
    expect_eventually("pictures of the spinner", 10, || {
        seen.insert(image::imageops::crop_imm(&window.capture(), 300, 0, 80, 70).to_image().into_raw());
        seen.len()
    });
}
