//! Drags files onto the gallery, as a file manager does with XDND.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::display::Display;
use crate::process::{CPU, eventually, gallery};
use crate::twin::twin;

const VERSION: u32 = 5;

struct Drag<'a> {
    display: &'a Display,
    source: u32,
    target: u32,
}

impl<'a> Drag<'a> {
    fn over(display: &'a Display, target: u32, paths: &[PathBuf]) -> Self {
        let x = &display.connection;
        let (source, root) = (x.generate_id().unwrap(), x.setup().roots[0].root);
        x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
            .unwrap();
        x.set_selection_owner(source, display.atom("XdndSelection"), CURRENT_TIME).unwrap();
        let (drag, uri_list) = (Self { display, source, target }, display.atom("text/uri-list"));
        drag.send("XdndEnter", [VERSION << 24, uri_list, NONE, NONE]);
        drag.send("XdndPosition", [0, (500 << 16) | 500, CURRENT_TIME, display.atom("XdndActionCopy")]);

        let request = eventually("the request for the files", || match x.poll_for_event().unwrap()? {
            Event::SelectionRequest(request) => Some(request),
            _ => None,
        });
        let uris: String =
            paths.iter().map(|path| format!("file://{}\r\n", path.display()).replace(' ', "%20")).collect();
        x.change_property8(PropMode::REPLACE, request.requestor, request.property, uri_list, uris.as_bytes())
            .unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: request.time,
            requestor: request.requestor,
            selection: request.selection,
            target: request.target,
            property: request.property,
        };
        x.send_event(false, request.requestor, EventMask::NO_EVENT, answer).unwrap().check().unwrap();
        drag
    }

    fn send(&self, message: &str, [a, b, c, d]: [u32; 4]) {
        let event =
            ClientMessageEvent::new(32, self.target, self.display.atom(message), [self.source, a, b, c, d]);
        let sent = self.display.connection.send_event(false, self.target, EventMask::NO_EVENT, event);
        sent.unwrap().check().unwrap();
    }
}

#[test]
fn files_hover_and_leave_and_drop_together() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.txt", "two words.png"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, "").unwrap());
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    let twin = &mut twin("app", false);

    for (ending, dropped) in [("XdndLeave", &paths[..0]), ("XdndDrop", &paths[..])] {
        let drag = Drag::over(&display, window.id, &paths);
        twin.hover_files(&paths);
        twin.get("Let go to drop 2");
        window.expect("hover files", twin);
        drag.send(ending, [0; 4]);
        twin.drop_files(dropped);
        window.expect(ending, twin);
    }
    twin.get("a.txt, two words.png");
}
