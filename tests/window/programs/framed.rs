//! A program for the tests of frames, placements and memories. It prints what its view hears, one line each.
//!
//! The one argument is `custom`, `system` or `busy`, which changes and saves a large value without a rest. Keys open a
//! modal window (m) and an owned one (o), ask for the placement (p) and set it (s), and add to the value (a).

use serde::{Deserialize, Serialize};
use tilepane::Memory;
use tilepane::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    count: u64,
    /// Each is the count, so that a file with parts of two saves would show.
    copies: Vec<String>,
}

#[derive(Default)]
struct Program {
    saved: Saved,
    has_modal: bool,
    has_owned: bool,
}

impl Program {
    fn view(&mut self, ui: &mut Ui) {
        title_bar().show(ui, |ui| {
            if button("Act").width(60).show(ui).clicked() {
                println!("clicked");
            }
        });
        if ui.close_requested() {
            println!("asked");
        }
        if ui.shortcut(Key::Char('p')) {
            let WindowPlacement { position, size, maximized, .. } = ui.window_placement();
            println!("{} {size} {maximized}", position.unwrap_or_default());
        }
        if ui.shortcut(Key::Char('s')) {
            ui.set_window_placement(WindowPlacement::new(500, 350).at(1500, 40));
        }
        self.saved.count += u64::from(ui.shortcut(Key::Char('a')));
        self.has_modal |= ui.shortcut(Key::Char('m'));
        self.has_owned |= ui.shortcut(Key::Char('o'));
        let tied =
            [(&mut self.has_modal, window("modal").modal()), (&mut self.has_owned, window("owned").owned())];
        for (index, (is_open, tied)) in tied.into_iter().enumerate() {
            *is_open = *is_open && !tied.key(index).size(200, 100).show(ui, |_| ()).dismissed();
        }
    }
}

fn main() -> tilepane::Result<()> {
    let mode = std::env::args().nth(1).unwrap();
    let memory = Memory::of(|program: &mut Program| &mut program.saved)
        .delay(ms(if mode == "busy" { 0 } else { 300 }))
        .on_load(|Program { saved, .. }| {
            assert!(saved.copies.iter().all(|copy| copy.parse() == Ok(saved.count)));
            println!("loaded {} with {}", saved.count, saved.copies.len());
        })
        .on_problem(|_, problem, _| println!("{problem}"));
    let frame = if mode == "system" { WindowFrame::System } else { WindowFrame::Custom };
    let app = App::new("framed").id("org.example.Framed").size(400, 300).frame(frame);
    app.run_with_memory(memory, Program::default(), |program, ui| {
        program.view(ui);
        if mode == "busy" {
            program.saved.count += 1;
            program.saved.copies = vec![format!("{:0500}", program.saved.count); 1000];
            ui.wake_after(ms(1));
        }
    })
}
