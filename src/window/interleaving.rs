//! Plays the event loop against the real view's thread and compositor's thread, in seeded random orders.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{JoinHandle, sleep, spawn};
use std::time::{Duration, Instant};

use fastrand::Rng;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, UVec2};
use tilepane_core::input::InputEvent;
use tilepane_core::tree::WindowId;
use tilepane_render::RenderError;
use tilepane_render::cpu::{CpuBackend, Screen};

use super::managed::Visibility;
use super::messages::*;
use super::platform::WindowSystem;
use super::shared::Shared;
use super::threaded::run_view;
use crate::prelude::*;
use crate::{Backend, Result};

/// Whatever takes longer is a deadlock or has been lost.
const PATIENCE: Duration = Duration::from_secs(20);
const ROW: u32 = 8;
const ROWS: usize = 250;
const MAIN: WindowId = WindowId::MAIN;

/// What a presented frame showed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shown {
    size: UVec2,
    offset: u32,
    commit: u8,
    /// A level that a slow transition only raises.
    fade: u8,
}

#[derive(Clone, Default)]
struct Frames(Arc<Mutex<Vec<Shown>>>);

impl Screen for Frames {
    fn show(
        &mut self,
        size: IVec2,
        update: &mut dyn FnMut(&mut [u32], u8) -> Vec<DeviceRect>,
    ) -> Result<(), RenderError> {
        let mut pixels = vec![0; size.element_product() as usize];
        update(&mut pixels, 0);
        let at = |x: u32, y: u32| pixels[(y * size.x as u32 + x) as usize].to_be_bytes();
        let [_, top_row, _, blue] = at(1, ROW);
        let last = self.0.lock().unwrap().last().copied();
        assert_eq!(
            [blue, at(1, size.y as u32 - 1)[3]],
            [200; 2],
            "a frame of {size} after {last:?} shows a blank"
        );
        let showing = (ROW..2 * ROW).take_while(|&y| at(1, y)[1] == top_row).count() as u32;
        let offset = u32::from(top_row) * ROW + ROW - showing;
        let shown = Shown { size: size.as_uvec2(), offset, commit: at(1, 1)[1], fade: at(ROW + 1, 1)[1] };
        self.0.lock().unwrap().push(shown);
        Ok(())
    }
}

/// Grants each redraw at once.
struct Granting(WindowId, Arc<Shared>);

impl Surface for Granting {
    fn request_redraw(&self) {
        self.1.handover.post([Report::Surface(self.0, SurfaceReport::Redraw)]);
    }

    fn stretches_to(&self) -> Option<WindowSize> {
        None
    }

    fn before_present(&self) {}

    fn after_present(&self, _: Backend) {}
}

/// What the view does for a key.
enum Order {
    Commit,
    Stall(Duration),
    /// Says that it has begun, and blocks until the other channel closes.
    Hold(Sender<()>, Receiver<()>),
    ToggleWindow,
}

#[derive(Default)]
struct Page {
    orders: Arc<Mutex<VecDeque<Order>>>,
    is_virtual: bool,
    commits: u8,
    has_second: bool,
}

impl Page {
    fn view(&mut self, ui: &mut Ui) {
        let order = ui.shortcut(Key::F(1)).then(|| self.orders.lock().unwrap().pop_front().unwrap());
        match order {
            Some(Order::Commit) => self.commits += 1,
            Some(Order::Stall(time)) => sleep(time),
            Some(Order::Hold(begun, released)) => _ = begun.send(()).map(|()| released.recv()),
            Some(Order::ToggleWindow) => self.has_second ^= true,
            None => {}
        }
        let swatch = |color| column().size(ROW, ROW).shrink(0).background(color);
        row().shrink(0).gap(0).background(Color::BLACK).show(ui, |ui| {
            swatch(Color::rgb(self.commits, 0, 0)).show(ui, |_| ());
            swatch(Color::WHITE)
                .opacity(f32::from(self.commits.min(1)))
                .transition(ms(1000))
                .show(ui, |_| ());
        });
        let line = |ui: &mut Ui, index: usize| swatch(Color::rgb(index as u8, 0, 200)).show(ui, |_| ());
        if self.is_virtual {
            list(ROWS).grow(1).show(ui, line);
        } else {
            scroll().grow(1).gap(0).show(ui, |ui| (0..ROWS).for_each(|index| _ = line(ui, index)));
        }
        if self.has_second {
            window("second").size(20, 20).show(ui, |_| ());
        }
    }
}

struct Script {
    random: Rng,
    shared: Arc<Shared>,
    frames: Frames,
    orders: Arc<Mutex<VecDeque<Order>>>,
    /// What the screen has to show in the end.
    expected: Shown,
    is_virtual: bool,
    /// A touchpad's movement cuts a notch's glide short, so a script has only one of them.
    glides: bool,
    view: JoinHandle<Result<()>>,
}

/// Opens the windows that are asked for.
fn serve(requests: &Receiver<Request>, shared: &Arc<Shared>, system: WindowSystem, frames: &Frames) {
    for request in requests {
        let Request::Open(Opening { id, placement, fonts, .. }) = request else { continue };
        let backend = match id {
            MAIN => CpuBackend::for_screen(fonts, Box::new(frames.clone())),
            _ => CpuBackend::headless(fonts),
        };
        let renderer = Renderer { kind: Backend::Cpu, backend: Box::new(backend) };
        let size = WindowSize { pixels: placement.size.as_uvec2(), scale: 1.0 };
        let opened = Opened { system, renderer, surface: Box::new(Granting(id, shared.clone())), size };
        shared.handover.post([Report::Window(id, WindowReport::Opened(opened.into()))]);
    }
}

impl Script {
    fn start(seed: u64) -> Self {
        let (shared, frames, orders) = (Arc::<Shared>::default(), Frames::default(), Arc::default());
        let (is_virtual, system) =
            (seed % 4 > 1, [WindowSystem::X11, WindowSystem::Wayland][seed as usize % 2]);
        let mut page = Page { orders: Arc::clone(&orders), is_virtual, ..Page::default() };
        let ((request, requests), serving, viewing) =
            (channel(), (shared.clone(), frames.clone()), shared.clone());
        spawn(move || serve(&requests, &serving.0, system, &serving.1));
        let view = spawn(move || {
            let app = App::new("main").size(60, 60).inspector(false);
            run_view(
                &app.0,
                &viewing,
                move |message| request.send(message).unwrap(),
                &mut |ui| page.view(ui),
                &mut |_, _, _| None,
            )
        });
        let expected = Shown { size: UVec2::splat(60), ..Shown::default() };
        let script = Self {
            random: Rng::with_seed(seed),
            shared,
            frames,
            orders,
            expected,
            is_virtual,
            glides: seed % 8 > 3,
            view,
        };
        script.expect_all();
        script.input(InputEvent::PointerMoved(vec2(4.0, 20.0)));
        script
    }

    fn input(&self, event: InputEvent) {
        self.shared.handover.post([Report::Input(MAIN, event.into())]);
    }

    fn order(&self, order: Order) {
        self.orders.lock().unwrap().push_back(order);
        self.input(InputEvent::Key(tilepane_core::input::KeyPress::new(Key::F(1))));
    }

    #[track_caller]
    fn wait_for(&self, what: &str, is_done: impl Fn(Option<Shown>) -> bool) {
        let (started, last) = (Instant::now(), || self.frames.0.lock().unwrap().last().copied());
        while !is_done(last()) {
            assert!(started.elapsed() < PATIENCE, "no {what}: {:?} in place of {:?}", last(), self.expected);
            sleep(ms(1));
        }
    }

    #[track_caller]
    fn expect_all(&self) {
        self.wait_for("last frame", |shown| {
            shown.is_some_and(|shown| Shown { fade: 0, ..shown } == self.expected)
        });
    }

    fn wheel(&mut self) {
        let pixels = self.random.u32(1..24);
        self.expected.offset += pixels;
        let kind = if self.glides { InputEvent::WheelNotch } else { InputEvent::Wheel };
        self.input(kind(vec2(0.0, pixels as f32)));
    }

    /// Blocks the view for as long as the result lives.
    fn hold(&self) -> Sender<()> {
        let ((begin, begun), (release, released)) = (channel(), channel());
        self.order(Order::Hold(begin, released));
        begun.recv_timeout(PATIENCE).expect("the view should get its key");
        release
    }

    fn step(&mut self) {
        match self.random.u8(..16) {
            0..=4 => self.wheel(),
            5..=7 => {
                self.expected.commit += 1;
                self.order(Order::Commit);
            }
            8 | 9 => {
                let time = Duration::from_millis(self.random.u64(..40));
                self.order(Order::Stall(time));
            }
            10 | 11 => {
                self.expected.size = UVec2::new(self.random.u32(40..100), self.random.u32(40..100));
                let size = WindowSize { pixels: self.expected.size, scale: 1.0 };
                self.shared.handover.post([Report::Window(MAIN, WindowReport::Resized(size))]);
                self.shared.handover.wait_for_view(Duration::from_millis(self.random.u64(..20)));
            }
            12 => self.order(Order::ToggleWindow),
            13 => {
                let mut minimized = Visibility::default();
                minimized.is_minimized = true;
                for visibility in [minimized, Visibility::default()] {
                    self.shared.handover.post([Report::Surface(MAIN, SurfaceReport::Visibility(visibility))]);
                    sleep(Duration::from_millis(self.random.u64(..12)));
                }
            }
            14 => {
                // Only the compositor's thread can show these.
                self.expect_all();
                let (_hold, before) = (self.hold(), self.expected.offset);
                (0..self.random.u8(1..4)).for_each(|_| self.wheel());
                let least = if self.is_virtual { before + 1 } else { self.expected.offset };
                self.wait_for("scrolling in a block", |shown| {
                    shown.is_some_and(|shown| shown.offset >= least)
                });
            }
            _ => sleep(Duration::from_millis(self.random.u64(..25))),
        }
        sleep(Duration::from_micros(self.random.u64(..3000)));
    }

    /// Ends the program in one of its ways, with work still waiting.
    fn close(mut self) -> Vec<Shown> {
        let hold = self.random.bool().then(|| self.hold());
        self.wheel();
        let way = self.random.u8(..3);
        match way {
            0 => self.input(InputEvent::CloseRequested),
            1 => self.shared.handover.post([Report::Window(MAIN, WindowReport::Gone(Gone::Destroyed))]),
            _ => self.shared.lose_display(String::new()),
        }
        sleep(Duration::from_millis(self.random.u64(..20)));
        drop(hold);
        self.wait_for("end", |_| self.view.is_finished());
        assert_eq!(self.view.join().unwrap().is_ok(), way < 2);
        self.frames.0.lock().unwrap().clone()
    }
}

#[test]
fn no_order_of_commits_wheels_stalls_resizes_and_closing_loses_a_scroll_goes_back_or_deadlocks() {
    let seeds = std::env::var("INTERLEAVING_SEEDS").map_or(16, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut script = Script::start(seed);
        (0..40).for_each(|_| script.step());
        script.expect_all();
        for [old, new] in script.close().array_windows() {
            let goes_on = old.offset <= new.offset && old.commit <= new.commit && old.fade <= new.fade;
            assert!(goes_on, "{new:?} came after {old:?}");
        }
    }
}
