//! The race's floor: winit and softbuffer alone, presenting the areas that a toolkit has to.
//!
//! It has no widgets, layout, fonts or blending. It shows only enough to pass the checks.

mod canvas;

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use race_spec::*;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::window::{Window, WindowId};

use canvas::{Canvas, HEIGHT, Rect, WIDTH};

const FRAME: Duration = Duration::from_micros(16_667);
const ADD: Rect = [10, 10, 100, 30];

struct Scene {
    workload: Workload,
    started: Instant,
    /// In order of x.
    points: Vec<[i32; 2]>,
    /// The chart without its highlight.
    plain: Vec<u32>,
    hovered: Option<Rect>,
    count: usize,
    letters: i32,
    offset: i32,
    panel: i32,
}

impl Scene {
    fn button(canvas: &mut Canvas, [x, y, ..]: Rect, number: usize, color: Rgb) {
        canvas.fill([x, y, 39, 16], color);
        canvas.label(x + 4, y + 2, number, 1);
    }

    fn rows(&self, canvas: &mut Canvas, from: i32, to: i32) {
        for row in (self.offset + from) / 20..(self.offset + to) / 20 {
            let y = row * 20 - self.offset;
            canvas.fill([0, y, WIDTH, 20], if row % 2 == 1 { STRIPE } else { BACKGROUND });
            canvas.fill([0, y, 20, 20], code(row as usize));
            canvas.fill([30, y + 15, 700, 1], TEXT);
            canvas.label(30, y + 2, row as usize, 8);
        }
    }

    fn draw_all(&mut self, canvas: &mut Canvas) {
        canvas.replace([0, 0, WIDTH, HEIGHT], BACKGROUND);
        match self.workload {
            Workload::List => return self.rows(canvas, 0, HEIGHT),
            Workload::Chart => {
                self.points.iter().for_each(|[x, y]| canvas.fill([x - 1, y - 1, 3, 3], POINT));
                return self.plain = canvas.pixels.to_vec();
            }
            Workload::Grid | Workload::Fade => canvas.fill([0, 0, WIDTH, 50], TOOLBAR),
        }
        canvas.fill(ADD, BUTTON);
        canvas.fill([120, 10, 60, 30], code(self.count));
        if self.workload == Workload::Grid {
            canvas.fill([190, 10, 800, 30], FIELD);
            (0..2000).for_each(|i| {
                Self::button(canvas, [i % 40 * 40, 50 + i / 40 * 17, 39, 16], i as usize, BUTTON)
            });
        } else {
            canvas.fill([self.panel, 200, 1019, 359], PANEL);
            let place = |i: i32| [self.panel + 10 + i % 25 * 40, 210 + i / 25 * 17, 39, 16];
            (0..500).for_each(|i| Self::button(canvas, place(i), i as usize, BUTTON));
        }
    }

    /// Moves the panel, which stays opaque.
    fn slide(&mut self, canvas: &mut Canvas) {
        let new = panel_at(self.started.elapsed()).0 as i32;
        let old = std::mem::replace(&mut self.panel, new);
        for start in (200..559).map(|y| y * WIDTH) {
            let from = (start + old) as usize;
            canvas.pixels.copy_within(from..from + 1019, (start + new) as usize);
        }
        canvas.fill([if new > old { old } else { new + 1019 }, 200, (new - old).abs(), 359], BACKGROUND);
        canvas.present([old.min(new), 200, 1019 + (new - old).abs(), 359]);
    }

    fn hover(&mut self, canvas: &mut Canvas, x: i32, y: i32) {
        let near = |x: i32| self.points.partition_point(|point| point[0] < x);
        let found = match self.workload {
            Workload::Chart => nearest(&self.points[near(x - 8)..near(x + 9)], x as f32, y as f32)
                .map(|[x, y]| [x - 4, y - 4, 9, 9]),
            Workload::Grid if y >= 50 => Some([x / 40 * 40, 50 + (y - 50) / 17 * 17, 39, 16]),
            Workload::Grid | Workload::Fade => {
                ((10..110).contains(&x) && (10..40).contains(&y)).then_some(ADD)
            }
            Workload::List => None,
        };
        let left = std::mem::replace(&mut self.hovered, found);
        for (rect, is_on) in [(left, false), (found, true)].into_iter().filter(|_| left != found) {
            let (Some(rect @ [x, y, ..]), color) = (rect, if is_on { HOVER } else { BUTTON }) else {
                continue;
            };
            match self.workload {
                Workload::Chart if is_on => canvas.fill(rect, HIGHLIGHT),
                Workload::Chart => (y..y + 9).map(|y| (y * WIDTH + x) as usize).for_each(|start| {
                    canvas.pixels[start..start + 9].copy_from_slice(&self.plain[start..start + 9])
                }),
                _ if rect == ADD => canvas.fill(rect, color),
                _ => Self::button(canvas, rect, ((y - 50) / 17 * 40 + x / 40) as usize, color),
            }
            canvas.present(rect);
        }
    }

    fn handle(&mut self, canvas: &mut Canvas, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.draw_all(canvas),
            WindowEvent::CursorMoved { position, .. } => {
                self.hover(canvas, position.x as i32, position.y as i32)
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } if self.hovered == Some(ADD) => {
                if self.workload == Workload::Fade {
                    std::thread::sleep(BUSY);
                }
                self.count += 1;
                canvas.replace([120, 10, 60, 30], code(self.count));
            }
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                canvas.replace([196 + self.letters * 12, 21, 12, 8], TEXT);
                self.letters += 1;
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } if lines < 0.0 => {
                self.offset += 60;
            }
            _ => {}
        }
    }
}

struct Floor {
    scene: Scene,
    surface: Option<softbuffer::Surface<Rc<Window>, Rc<Window>>>,
    is_drawn: bool,
    shown_offset: i32,
    next_frame: Instant,
}

impl Floor {
    fn paint(&mut self, draw: impl FnOnce(&mut Scene, &mut Canvas)) {
        let Some(surface) = &mut self.surface else { return };
        let mut buffer = surface.buffer_mut().unwrap();
        let mut canvas = Canvas { pixels: &mut buffer, damage: Vec::new() };
        draw(&mut self.scene, &mut canvas);
        let damage = canvas.damage;
        if !damage.is_empty() {
            buffer.present_with_damage(&damage).unwrap();
        }
    }
}

impl ApplicationHandler for Floor {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(WIDTH, HEIGHT));
        let window = Rc::new(event_loop.create_window(attributes.with_decorations(false)).unwrap());
        let context = softbuffer::Context::new(window.clone()).unwrap();
        let [width, height] = [WIDTH, HEIGHT].map(|side| NonZeroU32::new(side as u32).unwrap());
        self.surface
            .insert(softbuffer::Surface::new(&context, window).unwrap())
            .resize(width, height)
            .unwrap();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.is_drawn |= event == WindowEvent::RedrawRequested;
        if self.is_drawn {
            self.paint(|scene, canvas| scene.handle(canvas, event));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let distance = self.scene.offset - std::mem::replace(&mut self.shown_offset, self.scene.offset);
        if distance > 0 {
            self.paint(|scene, canvas| {
                canvas.pixels.copy_within((distance.min(HEIGHT) * WIDTH) as usize.., 0);
                scene.rows(canvas, HEIGHT - distance.min(HEIGHT), HEIGHT);
                canvas.present([0, 0, WIDTH, HEIGHT]);
            });
        }
        if self.is_drawn && self.scene.workload == Workload::Fade {
            if self.next_frame <= Instant::now() {
                self.next_frame = Instant::now() + FRAME;
                self.paint(Scene::slide);
            }
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
        }
    }
}

fn main() {
    let (workload, started) = (Workload::from_args(), Instant::now());
    let mut points = if workload == Workload::Chart { points() } else { Vec::new() };
    points.sort_unstable();
    let scene = Scene {
        workload,
        started,
        points,
        plain: Vec::new(),
        hovered: None,
        count: 0,
        letters: 0,
        offset: 0,
        panel: 40,
    };
    let event_loop = EventLoop::new().unwrap();
    event_loop.listen_device_events(DeviceEvents::Never);
    event_loop
        .run_app(&mut Floor { scene, surface: None, is_drawn: false, shown_offset: 0, next_frame: started })
        .unwrap();
}
