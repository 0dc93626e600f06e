//! Answers are matched to questions exactly, and none is dropped within a pass. The first keeps an
//! incremental layout equal to a fresh one. The second keeps nested wrapping boxes, which ask many
//! different questions, from going exponential.

use taffy::{LayoutInput, LayoutOutput, RunMode, Size};

/// Past this many answers, those from earlier passes are dropped.
const SOFT_LIMIT: usize = 16;

pub(super) struct Answer {
    pub(super) input: LayoutInput,
    size: Size<f32>,
    /// Only a full layout has more to say than a size.
    full: Option<Box<LayoutOutput>>,
    pass: u32,
}

impl Answer {
    fn output(&self) -> LayoutOutput {
        self.full.as_deref().cloned().unwrap_or_else(|| LayoutOutput::from_outer_size(self.size))
    }

    pub(super) fn matches(&self, output: &LayoutOutput) -> bool {
        self.full.as_deref().map_or(self.size == output.size, |full| full == output)
    }
}

#[derive(Default)]
pub(super) struct Cache {
    pub(super) answers: Vec<Answer>,
    /// The full layout whose positions the children have now.
    pub(super) applied: Option<LayoutInput>,
    /// Whether an answer that the parent may rely on was dropped.
    incomplete: bool,
}

impl Cache {
    pub(super) fn get(&self, input: &LayoutInput) -> Option<LayoutOutput> {
        self.answers.iter().find(|answer| answer.input == *input).map(Answer::output)
    }

    pub(super) fn store(&mut self, input: LayoutInput, output: &LayoutOutput, pass: u32) {
        if self.answers.iter().any(|answer| answer.input == input) {
            return;
        }
        if self.answers.len() >= SOFT_LIMIT && self.answers[0].pass != pass {
            self.answers.retain(|answer| answer.pass == pass);
            self.incomplete = true;
        }
        let full = (input.run_mode == RunMode::PerformLayout).then(|| Box::new(output.clone()));
        // Most boxes are asked only a few questions, and doubling would leave much of their room unused.
        if self.answers.len() == self.answers.capacity() {
            self.answers.reserve_exact((self.answers.len() / 2).max(2));
        }
        self.answers.push(Answer { input, size: output.size, full, pass });
    }

    /// Empties the cache, and returns it if it held all that the parent relies on.
    pub(super) fn take(&mut self) -> Option<Cache> {
        Some(std::mem::take(self)).filter(|cache| !cache.incomplete && cache.applied.is_some())
    }
}
