//! What the monkey found, and how sure it is of the steps that show it.

use std::fmt;

use image::RgbaImage;

use super::explore::Finding;
use super::plan::Plan;
use super::print::Printer;
use super::shrink::Shrinker;
use super::subject::{Check, Subject, Symptom};

/// How often the steps are replayed before a fault is said not to repeat, and again before they are said to be sure.
const REPLAYS: usize = 3;
/// Without a test, this many of the last steps are listed.
const LISTED_STEPS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// No steps were kept.
    None,
    DoesNotRepeat,
    /// The test failed in this many of its replays.
    Test {
        failures: usize,
        is_shortest: bool,
    },
}

/// What a [`Monkey`](super::Monkey) found. It displays as the whole report, with the test to paste.
#[derive(Clone)]
pub struct Fault(Box<Report>);

#[derive(Clone)]
struct Report {
    symptom: Symptom,
    seed: u64,
    event: usize,
    evidence: Evidence,
    steps: Vec<String>,
    test: Option<String>,
}

impl Fault {
    pub(super) fn investigate<S>(plan: &Plan<S>, finding: Finding<S>, leaves_trace: bool) -> Self {
        let mut best = Shrinker::new(plan, finding.moves, finding.symptom);
        let evidence = if plan.shrink_for.is_zero() {
            Evidence::None
        } else if (0..REPLAYS).any(|_| best.replay(best.moves.clone(), usize::MAX)) {
            best.shrink();
            // As the test does: these very steps, whatever is on screen, and one check at the end.
            let fails = |_: &usize| {
                let outcome = Subject::live(plan, |subject| {
                    best.moves.iter().try_for_each(|next| subject.make(next))?;
                    subject.check(best.symptom.check)
                });
                outcome.is_err_and(|symptom| symptom.is_same_as(&best.symptom))
            };
            Evidence::Test {
                is_shortest: !best.is_out_of_time(),
                failures: (0..REPLAYS).filter(fails).count(),
            }
        } else {
            Evidence::DoesNotRepeat
        };
        let mut printer = Printer::new(plan);
        let steps: Vec<_> = best.moves.iter().map(|next| printer.line(next)).collect();
        if leaves_trace && matches!(evidence, Evidence::Test { .. }) {
            Subject::leave_trace(plan, best.moves.iter().zip(&steps), &best.symptom);
        }
        let test =
            matches!(evidence, Evidence::Test { .. }).then(|| printer.test(&best.moves, best.symptom.check));
        Self(Box::new(Report {
            symptom: best.symptom,
            seed: plan.seed,
            event: finding.events,
            evidence,
            steps,
            test,
        }))
    }

    /// The message of the panic or the warning, or the name of the invariant.
    pub fn message(&self) -> &str {
        &self.0.symptom.message
    }

    /// The event after which it was first seen, counted from 1. It is 0 if the program started with it.
    pub fn event(&self) -> usize {
        self.0.event
    }

    /// The code of each step that leads to it from the program's start. If none [were kept](super::Monkey::shrink_for),
    /// only the last.
    pub fn steps(&self) -> &[String] {
        &self.0.steps
    }

    /// The `#[test]` that shows it. `None` if it did not happen again, or no steps were kept.
    pub fn test(&self) -> Option<&str> {
        self.0.test.as_deref()
    }

    /// For a stale pixel, the frame as it was shown and as it was drawn afresh.
    pub fn pictures(&self) -> Option<&[RgbaImage; 2]> {
        self.0.symptom.pictures.as_deref()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { symptom, seed, event, evidence, steps, test } = &*self.0;
        let what = match symptom.check {
            Check::Panic => "a panic",
            Check::Warnings => "a warning",
            Check::Invariant(_) => "a broken invariant",
            Check::Pixels => "a fault in drawing",
        };
        let place = symptom.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        writeln!(f, "the monkey found {what}{place} (seed {seed}, event {event}):\n{}\n", symptom.message)?;
        let count = if steps.len() == 1 { "1 step".into() } else { format!("{} steps", steps.len()) };
        let causes = "Does the program depend on threads, the real time, chance, or what an earlier start left behind?";
        match *evidence {
            Evidence::None => writeln!(f, "The last step was:")?,
            Evidence::DoesNotRepeat => {
                writeln!(
                    f,
                    "It did not happen again in {REPLAYS} replays. {causes}\nThe last of {count} were:"
                )?;
            }
            Evidence::Test { failures, is_shortest } => {
                if failures < REPLAYS {
                    writeln!(
                        f,
                        "It does not always repeat: the test failed in {failures} of {REPLAYS} replays. {causes}"
                    )?;
                }
                if !is_shortest {
                    writeln!(f, "The time for shrinking ran out. `.shrink_for(..)` gives more.")?;
                }
                writeln!(f, "This test shows it in {count}. Paste it beside the monkey's:\n")?;
            }
        }
        match test {
            Some(test) => f.write_str(test),
            None => steps[steps.len().saturating_sub(LISTED_STEPS)..]
                .iter()
                .try_for_each(|step| writeln!(f, "{step}")),
        }
    }
}

/// The same as it displays, so that `unwrap` and `?` in a test print the report.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
