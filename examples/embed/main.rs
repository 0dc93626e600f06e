//! A program with its own event loop, device and scene, and a tilepane panel over that.

mod graphics;
mod panel;

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use graphics::{Camera, Graphics};
use panel::Controls;
use tilepane::glam::{Vec2, vec2};
use tilepane::winit::application::ApplicationHandler;
use tilepane::winit::event::{MouseScrollDelta, WindowEvent};
use tilepane::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use tilepane::winit::window::{Window, WindowId};
use tilepane::{Embedded, Theme, WinitBridge};

const TITLE: &str = "tilepane embedded";

type Outcome = Result<(), Box<dyn Error>>;

struct Host {
    ui: Embedded<Controls>,
    window: Option<(Arc<Window>, WinitBridge)>,
    graphics: Option<Graphics>,
    camera: Camera,
    pointer: Vec2,
    is_dragging: bool,
    last_frame: Instant,
    outcome: Outcome,
}

fn main() -> Outcome {
    let event_loop = EventLoop::new()?;
    let proxy = event_loop.create_proxy();
    let ui = Embedded::new(Controls::default(), panel::view).theme(Theme::dark());
    let mut host = Host {
        ui: ui.on_wake(move || _ = proxy.send_event(())),
        window: None,
        graphics: None,
        camera: Camera { center: vec2(540.0, 300.0), zoom: 1.0, time: 0.0 },
        pointer: Vec2::ZERO,
        is_dragging: false,
        last_frame: Instant::now(),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut host)?;
    host.outcome
}

impl Host {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title(TITLE))?);
        self.window = Some((window.clone(), WinitBridge::new(window, TITLE, &mut self.ui)));
        Ok(())
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop, window: Arc<Window>) -> Outcome {
        self.graphics.take_if(|graphics| graphics.is_lost());
        let graphics = match &mut self.graphics {
            Some(graphics) => graphics,
            none => {
                let graphics = Graphics::new(event_loop.owned_display_handle(), window.clone())?;
                self.ui.set_device(&graphics.device, &graphics.queue);
                none.insert(graphics)
            }
        };
        self.ui.update();
        let (controls, elapsed) =
            (self.ui.state(), std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
        if controls.moving {
            self.camera.time += elapsed.as_secs_f32().min(0.1) * controls.speed;
            window.request_redraw();
        }
        let Some(frame) = graphics.next_frame(&window) else { return Ok(()) };
        let mut encoder = graphics.device.create_command_encoder(&Default::default());
        graphics.draw_scene(&mut encoder, &frame.texture, &self.camera, controls.hue);
        self.ui.draw(&mut encoder, &frame.texture)?;
        graphics.queue.submit([encoder.finish()]);
        window.pre_present_notify();
        graphics.queue.present(frame);
        Ok(())
    }

    /// Takes an event that the UI did not use. Says whether the scene moved.
    fn steer(&mut self, event: &WindowEvent, step: Vec2) -> bool {
        match *event {
            WindowEvent::MouseInput { state, .. } => self.is_dragging = state.is_pressed(),
            WindowEvent::CursorMoved { .. } if self.is_dragging => self.camera.center += step,
            WindowEvent::MouseWheel { delta, .. } => {
                let lines = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 60.0,
                };
                self.camera.zoom = (self.camera.zoom * 1.1_f32.powf(lines)).clamp(0.3, 8.0);
            }
            _ => return false,
        }
        true
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Outcome) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let outcome = self.open(event_loop);
            self.end_on_error(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, bridge)) = &mut self.window else { return };
        let (window, is_used, before) = (window.clone(), bridge.handle(&mut self.ui, &event), self.pointer);
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pointer = vec2(position.x as f32, position.y as f32);
        }
        if event == WindowEvent::RedrawRequested {
            let outcome = self.redraw(event_loop, window);
            self.end_on_error(event_loop, outcome);
        } else if !is_used && self.steer(&event, self.pointer - before) {
            window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((window, bridge)) = &mut self.window else { return };
        if self.ui.next_update().is_some_and(|delay| delay.is_zero()) && self.ui.update() {
            window.request_redraw();
        }
        event_loop.set_control_flow(
            bridge.before_sleep(&mut self.ui).map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
        if self.ui.take_close() {
            event_loop.exit();
        }
    }

    /// A surface has to go before the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.graphics = None;
    }
}
