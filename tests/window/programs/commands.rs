//! A program for the tests of mnemonics, zoom, program-wide shortcuts and the tray. It prints what its view hears.
//!
//! Under a bar 40 pixels high, an input and three buttons take 40 pixels each. The argument `tray` adds an icon.

use tilepane::prelude::*;

#[derive(Default)]
struct Program {
    icon: Option<Image>,
    text: String,
    has_second: bool,
    is_muted: bool,
    has_tray: bool,
    zoom: f32,
}

fn report(what: &str, happened: bool) {
    if happened {
        println!("{what}");
    }
}

impl Program {
    fn view(&mut self, ui: &mut Ui) {
        menu_bar().height(40).show(ui, |ui| {
            menu("File").mnemonic('f').show(ui, |ui| {
                let new = menu_item("New").mnemonic('n').app_shortcut(Mods::COMMAND + Key::Char('n'));
                report("new", new.show(ui).clicked());
                self.has_second |= menu_item("Window").mnemonic('w').show(ui).clicked();
            })
        });
        if text_input(&mut self.text).height(40).shrink(0).autofocus().show(ui).changed() {
            println!("text {}.", self.text);
        }
        for name in ["first", "second", "third"] {
            report(name, button(name).height(40).shrink(0).spares_focus().show(ui).clicked());
        }
        if self.has_second {
            window("second").size(200, 100).show(ui, |_| ());
        }
        if std::mem::replace(&mut self.zoom, ui.zoom()) != self.zoom {
            println!("zoom {}", self.zoom);
        }
        self.tray(ui);
    }

    fn tray(&mut self, ui: &mut Ui) {
        if ui.close_requested() && ui.hide_to_tray() {
            ui.keep_open();
        }
        if std::mem::replace(&mut self.has_tray, ui.has_tray()) != self.has_tray {
            println!("tray {}", self.has_tray);
        }
        let Some(icon) = &self.icon else { return };
        let mut is_removed = false;
        let tray = tray_icon(icon).tooltip(if self.is_muted { "Muted" } else { "<On air>" }).show(ui, |ui| {
            menu_checkbox(&mut self.is_muted, "Mute_all").mnemonic('m').show(ui);
            is_removed = menu_item("Remove").show(ui).clicked();
        });
        if tray.clicked() {
            ui.set_window_visible(true);
        }
        self.icon.take_if(|_| is_removed);
    }
}

fn main() -> tilepane::Result<()> {
    env_logger::init();
    let icon = std::env::args().nth(1).map(|_| Image::from_fn(2, 1, |_, _| Color::rgba(255, 0, 0, 128)));
    let program = Program { icon, ..Program::default() };
    App::new("commands").id("org.example.Radio").size(400, 400).min_size(200, 160).run(program, Program::view)
}
