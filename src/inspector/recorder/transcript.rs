//! The lines of a recorded test, kept as few as will do the same.

use std::fmt;
use std::time::Duration;

use tilepane_core::glam::Vec2;

use crate::script::Step;

#[derive(Clone, PartialEq)]
pub(super) enum Line {
    Step(Step),
    /// Notches of a wheel.
    Turn(Vec2),
    /// Whatever is entered in a password input, which is not written down.
    Password,
    Code(String),
}

impl From<Step> for Line {
    fn from(step: Step) -> Self {
        Self::Step(step)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(step) => step.fmt(f),
            Self::Turn(Vec2 { x, y }) => write!(f, "app.turn_wheel({x}, {y});"),
            Self::Password => {
                f.write_str(r#"app.type_text(&std::env::var("TEST_PASSWORD").expect("TEST_PASSWORD"));"#)
            }
            Self::Code(code) => f.write_str(code),
        }
    }
}

#[derive(Default)]
pub(super) struct Transcript {
    pub(super) lines: Vec<Line>,
    /// Time that has to pass before the next line.
    pub(super) owed: Duration,
}

impl Transcript {
    /// Adds a line after the time that is owed, or joins it to the last one.
    pub(super) fn push(&mut self, line: impl Into<Line>) {
        let (line, is_prompt) = (line.into(), self.owed.is_zero());
        // Turns the other way would cancel out ones that ended at an edge.
        let agrees = |a: Vec2, b: Vec2| (a * b).min_element() >= 0.0;
        match (self.lines.last_mut(), &line) {
            (Some(Line::Step(Step::Type(old))), Line::Step(Step::Type(new))) if is_prompt => *old += new,
            (Some(Line::Step(Step::Resize(old))), Line::Step(Step::Resize(new))) => *old = *new,
            (Some(Line::Step(Step::Scroll(old))), Line::Step(Step::Scroll(new)))
            | (Some(Line::Turn(old)), Line::Turn(new))
                if agrees(*old, *new) =>
            {
                *old += *new;
            }
            (Some(Line::Password), Line::Password) => {}
            _ => {
                self.settle_time();
                self.lines.push(line);
            }
        }
    }

    /// Writes down the time that is owed.
    pub(super) fn settle_time(&mut self) {
        let whole = std::mem::take(&mut self.owed).as_micros().div_ceil(1000) as u64;
        self.lines.extend((whole > 0).then(|| Step::Advance(Duration::from_millis(whole)).into()));
    }

    /// Adds a line that has to come ahead of the last one.
    pub(super) fn insert_before_last(&mut self, line: Line) {
        self.lines.insert(self.lines.len().saturating_sub(1), line);
    }
}
