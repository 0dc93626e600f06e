//! A program for the tests of the window's loop. It prints what its view hears, one line each.
//!
//! A toolbar 40 pixels high has three buttons of 100 pixels, and what moves. Below it scroll 100 rows of 40 pixels,
//! whose red channel is twice their number. The one argument is `still`, `spinner`, `video`, `far-spinner`, `slow-layout`
//! or `editing`, which has an input in place of what moves, and copies and pastes pictures while that lacks the focus.
//! There F2 prints the primary selection, F3 closes the window, and Ctrl+1 is a shortcut. `deep` shows only grids,
//! nearly as deep as they may nest, and closes once they are laid out.

use std::rc::Rc;
use std::thread::sleep;

use tilepane::Request;
use tilepane::prelude::*;

struct Subject {
    /// Being an `Rc`, it also shows that state need not be `Send`.
    mode: Rc<str>,
    size: Vec2,
    stream: FrameStream,
    has_blocked: bool,
    has_second: bool,
    text: String,
}

impl Drop for Subject {
    fn drop(&mut self) {
        println!("dropped");
    }
}

impl Subject {
    fn view(&mut self, ui: &mut Ui) {
        if ui.close_requested() {
            println!("asked");
        }
        if &*self.mode == "slow-layout" && std::mem::replace(&mut self.size, ui.window_size()) != self.size {
            sleep(ms(40));
            println!("size {} {}", self.size.x, self.size.y);
        }
        if &*self.mode == "editing" {
            exchange_pictures(ui);
            if ui.shortcut(Key::F(2)) {
                println!("primary {:?}", ui.clipboard().primary_text());
            }
            if ui.shortcut(Mods::CTRL + Key::Char('1')) {
                println!("first");
            }
            if ui.shortcut(Key::F(3)) {
                ui.close();
            }
        }
        if &*self.mode == "deep" {
            return nest(ui, 250);
        }
        row().height(40).shrink(0).show(ui, |ui| self.toolbar(ui));
        scroll().grow(1).show(ui, |ui| self.rows(ui));
        if self.has_second {
            let second = window("second").size(200, 100).show(ui, |ui| {
                if ui.close_requested() {
                    ui.keep_open();
                }
            });
            if second.dismissed() {
                println!("dismissed");
                self.has_second = false;
            }
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        if button("Block").size(100, 40).show(ui).clicked() {
            println!("blocked");
            sleep(ms(2000));
            // A slow machine must not let it wake before the test has looked.
            std::io::stdin().read_line(&mut String::new()).unwrap();
            self.has_blocked = true;
            println!("awake");
        }
        self.has_second |= button("Second").size(100, 40).show(ui).clicked();
        assert!(!button("Panic").size(100, 40).show(ui).clicked(), "the view panics");
        match &*self.mode {
            "spinner" => _ = spinner().show(ui),
            "video" => _ = video(&self.stream).name("Video").size(40, 40).show(ui),
            "editing" if text_input(&mut self.text).size(100, 40).show(ui).changed() => {
                println!("text {}.", self.text)
            }
            _ => {}
        }
    }

    fn rows(&self, ui: &mut Ui) {
        column().gap(0).show(ui, |ui| {
            // The handler makes every row narrower, so that a click that went by the new layout would miss.
            let width = if self.has_blocked { 200 } else { 380 };
            for index in 0..100 {
                let color = Color::rgb(index * 2, 100, 200);
                let row = button(index).size(width, 40).radius(0).border(0, color).background(color);
                let row = row.hover(|s| s.background(color)).show(ui);
                if row.clicked() {
                    println!("row {index} count {}", row.click_count());
                }
            }
            if &*self.mode == "far-spinner" {
                spinner().show(ui);
            }
        });
    }
}

fn nest(ui: &mut Ui, depth: u32) {
    grid().min_width(10).show(ui, |ui| match depth {
        0 if ui.size().x > 0.0 => ui.close(),
        0 => {}
        _ => nest(ui, depth - 1),
    });
}

fn exchange_pictures(ui: &mut Ui) {
    ui.offer_edits([EditCommand::Copy, EditCommand::Paste]);
    match ui.take_request() {
        Some(Request::Edit(EditCommand::Paste)) => match ui.clipboard().image() {
            Some(picture) => println!("picture {} {:?}", picture.size(), picture.to_rgba().get_pixel(1, 0).0),
            None => println!("no picture"),
        },
        Some(_) => ui.clipboard().set_image(&Image::from_fn(3, 2, |_, _| Color::rgba(255, 0, 0, 128))),
        None => {}
    }
}

fn main() {
    env_logger::init();
    let (mode, stream) = (Rc::from(std::env::args().nth(1).unwrap()), FrameStream::new());
    if &*mode == "video" {
        let sender = stream.clone();
        std::thread::spawn(move || {
            for red in (0..=255).cycle() {
                sender.send(1, 1, vec![red, 0, 0, 255]).unwrap();
                sleep(ms(30));
            }
        });
    }
    let app = || App::new("subject").size(400, 400).theme(Theme::light());
    let subject = Subject {
        mode,
        stream,
        size: Vec2::ZERO,
        has_blocked: false,
        has_second: false,
        text: String::new(),
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app().run(subject, Subject::view))) {
        Ok(Ok(())) => println!("ended"),
        Ok(Err(error)) => println!("failed: {error}"),
        Err(_) => println!("unwound"),
    }
    println!("again: {:?}", app().run((), |_, _| ()));
    // The windows have to go although the process stays.
    std::io::stdin().read_line(&mut String::new()).unwrap();
}
