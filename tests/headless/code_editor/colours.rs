//! When colours come, and how backgrounds meet.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tilepane::prelude::*;
use tilepane::widgets::{Document, Highlighter, Token, TokenKind, code_editor, code_view};

use super::{TOP, has_color};
use crate::support::{pixel, window};

/// Takes its time over each line, and counts them.
struct Slow(Arc<AtomicUsize>);

impl PartialEq for Slow {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Highlighter for Slow {
    type State = ();

    fn start(&self) {}

    fn highlight(&self, line: &str, (): &mut (), tokens: &mut Vec<Token>) {
        self.0.fetch_add(1, Ordering::Relaxed);
        std::thread::sleep(Duration::from_micros(100));
        tokens.push(Token { range: 0..line.len(), kind: TokenKind::Keyword });
    }
}

#[test]
fn far_lines_have_colours_long_before_those_above_are_highlighted() {
    let lines = Arc::new(AtomicUsize::new(0));
    let mut app = window(Document::from("W\n".repeat(600_000)), |document, ui| {
        code_editor(document).highlighter(Slow(lines.clone())).font_size(60).grow(1).show(ui);
    })
    .awaits_loads(false);
    for line in [500_000, 300_000] {
        app.state_mut().go_to_line(line);
        let started = Instant::now();
        while !has_color(&mut app, Theme::light().syntax.keyword) {
            assert!(lines.load(Ordering::Relaxed) < 200_000 && started.elapsed().as_secs() < 60);
            app.advance(ms(16));
        }
        assert!(app.state().top_line().abs_diff(line) < 9);
    }
}

#[test]
fn backgrounds_that_meet_leave_no_notch() {
    let mut app = window((), |(), ui| {
        let view = code_view("            ").style_lines(|line| {
            line.highlight(0..8, Color::RED).color(2..3, Color::WHITE).highlight(4..6, Color::BLACK);
        });
        view.line_numbers(false).grow(1).show(ui);
    });
    let mut is_filled = |y: f32| (2..200).map(|x| pixel(&mut app, x, y as u32).g < 9).collect::<Vec<_>>();
    let stretches = |row: &[bool]| row.chunk_by(|a, b| a == b).filter(|it| it[0]).map(<[_]>::len).collect();
    let [top, middle]: [Vec<_>; 2] = [TOP, TOP + 10.0].map(|y| stretches(&is_filled(y)));
    assert!(top.len() == 1 && top[0] < middle[0], "only the ends are rounded: {top:?}, {middle:?}");
}
