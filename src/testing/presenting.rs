//! Tests of what reaches a screen from the cpu back end, through buffers that take turns.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_render::RenderError;
use tilepane_render::cpu::{CpuBackend, Screen};

use super::Harness;
use crate::prelude::*;

const GARBAGE: u32 = 0x00de_ad00;

#[derive(Default)]
struct Display {
    /// The next to be lent is first. Each has the frame that it was last shown in.
    buffers: VecDeque<(Vec<u32>, Option<u8>)>,
    frame: u8,
    /// What a window system that takes only the damage shows.
    glass: Vec<u32>,
    presented: u64,
}

struct MockScreen(Arc<Mutex<Display>>);

impl Screen for MockScreen {
    fn show(
        &mut self,
        size: IVec2,
        update: &mut dyn FnMut(&mut [u32], u8) -> Vec<DeviceRect>,
    ) -> Result<(), RenderError> {
        let display = &mut *self.0.lock().unwrap();
        let (mut buffer, shown_in) = display.buffers.pop_front().unwrap();
        display.frame += 1;
        // As on Wayland, a resize loses the pixels but not the age.
        for pixels in [&mut buffer, &mut display.glass] {
            if pixels.len() != size.element_product() as usize {
                *pixels = vec![GARBAGE; size.element_product() as usize];
            }
        }
        let damage = update(&mut buffer, shown_in.map_or(0, |frame| display.frame - frame));
        display.presented = damage.iter().map(|rect| rect.area()).sum();
        for position in damage.iter().flat_map(|rect| rect.cells(IVec2::ONE)) {
            let index = (position.y * size.x + position.x) as usize;
            display.glass[index] = buffer[index];
        }
        display.buffers.push_back((buffer, Some(display.frame)));
        Ok(())
    }
}

struct Window {
    /// Whether a panel covers the page, and how far its two items have moved, or else a square under frosted glass.
    app: Harness<'static, (bool, i32)>,
    display: Arc<Mutex<Display>>,
}

impl Window {
    fn new(buffers: usize) -> Self {
        Self::showing(buffers, |(covered, step), ui| {
            label("A patterned page. ".repeat(60)).show(ui);
            if *covered {
                row().absolute().inset(0).padding(20).gap(200).background(Color::BLUE).show(ui, |ui| {
                    for name in ["Left", "Right"] {
                        button("").name(name).size(30, 30).margin_top(*step * 7).show(ui);
                    }
                });
            } else if *step > 0 {
                column()
                    .absolute()
                    .left(*step * 9)
                    .top(60)
                    .size(30, 30)
                    .background(Color::RED)
                    .show(ui, |_| ());
                column()
                    .absolute()
                    .left(40)
                    .top(40)
                    .size(90, 70)
                    .backdrop_filter([Filter::blur(5)])
                    .show(ui, |_| ());
            }
        })
    }

    fn showing(buffers: usize, view: fn(&mut (bool, i32), &mut Ui)) -> Self {
        let mut app = Harness::new((false, 0), view).size(320, 200).backend(Backend::Cpu);
        let display = Arc::new(Mutex::new(Display {
            buffers: vec![(Vec::new(), None); buffers].into(),
            ..Display::default()
        }));
        let driver = app.session_mut().driver_mut();
        let backend =
            CpuBackend::for_screen(driver.tree.fonts.clone(), Box::new(MockScreen(display.clone())));
        driver.compositor().set_backend(Box::new(backend));
        driver.draw();
        Self { app, display }
    }

    /// Presents, checks both the buffer and the glass, and returns the number of pixels presented.
    #[track_caller]
    fn present(&mut self) -> u64 {
        self.app.session_mut().driver_mut().compositor().present().unwrap();
        let expected: Vec<u32> =
            self.app.image().pixels().map(|pixel| u32::from_be_bytes(pixel.0) >> 8).collect();
        let display = self.display.lock().unwrap();
        assert!(display.buffers.back().unwrap().0 == expected && display.glass == expected);
        display.presented
    }
}

#[test]
fn old_pixels_never_show_between_two_dirty_areas_at_any_buffer_age() {
    for buffers in [1, 2, 3, 6] {
        let mut window = Window::new(buffers);
        window.present();
        window.app.state_mut().0 = true;
        window.present();
        for step in 1..10 {
            window.app.state_mut().1 = step;
            let presented = window.present();
            assert!(
                presented == 2 * 30 * 37 || step < 2 || buffers == 6,
                "{presented} pixels with {buffers} buffers"
            );
        }
    }
}

#[test]
fn a_backdrop_filter_never_reads_what_an_old_buffer_holds() {
    for buffers in [1, 2, 3, 6] {
        let mut window = Window::new(buffers);
        for step in 0..12 {
            window.app.state_mut().1 = step;
            window.present();
        }
    }
}

#[test]
fn all_of_the_window_is_painted_after_a_restore_and_after_growing() {
    let mut window = Window::new(2);
    window.app.state_mut().0 = true;
    for name in ["Left", "Right", "Left"] {
        window.app.get(name).hover();
        window.present();
    }

    window.display.lock().unwrap().glass.fill(GARBAGE);
    window.app.session_mut().driver_mut().compositor().expose();
    for name in ["Right", "Left"] {
        window.app.get(name).hover();
        window.present();
    }

    window.app.resize(400, 300);
    for name in ["Right", "Left", "Right"] {
        window.app.get(name).hover();
        window.present();
    }
    window.app.get("Left").hover();
    assert_eq!(window.present(), 2 * 30 * 30);
}

#[test]
fn scrolled_pixels_are_right_at_any_buffer_age_and_when_frames_are_skipped() {
    for buffers in [1, 2, 3, 6] {
        let mut window = Window::showing(buffers, |_, ui| {
            scroll().grow(1).show(ui, |ui| (0..90).for_each(|row| _ = button(row).width(300).show(ui)));
        });
        window.app.move_pointer(100, 100);
        for (step, distance) in [9, 30, -12, 12, 5, 400, 20, -3, 7, 7, -14, 1].into_iter().enumerate() {
            window.app.scroll_by(0, distance);
            assert_eq!(window.app.stats().pixels_moved > 320 * 100, distance < 200);
            if step % 3 != 1 {
                window.present();
            }
        }
    }
}
