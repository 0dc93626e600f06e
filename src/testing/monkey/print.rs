//! Writes moves as a test that compiles where the monkey's own test is.

use super::moves::Move;
use super::plan::{Plan, Rule, Site};
use super::quote::{Call, Quoted};
use super::subject::Check;
use crate::identify::source;
use crate::identify::tokens::{reindent, words};
use crate::script::{Step, block, imports, qualify, test_of};

/// Up to this many lines in a row may be the body of a loop.
const LONGEST_LOOP: usize = 8;

/// Knows the test's source, as far as it is at hand, and remembers what it has quoted.
pub(super) struct Printer<'plan, 'test, 'view, S> {
    plan: &'plan Plan<'test, 'view, S>,
    quoted: Vec<Call>,
}

/// Stands for code that cannot be quoted, and has the compiler say so.
fn gap(what: &str, site: Site) -> String {
    format!("compile_error!({:?})", format!("put {what} here, from {}", source::short(site)))
}

/// Whether code can do with a harness what it did with a reference to one: it only calls its methods.
fn only_calls_app(code: &str) -> bool {
    [words(code), vec![""]].concat().windows(2).all(|pair| pair[0] != "app" || pair[1] == ".")
}

/// The lines, with a loop for those that come three times or more in a row.
fn looped(mut lines: &[String]) -> Vec<String> {
    let mut folded = Vec::new();
    while let Some(first) = lines.first() {
        let times =
            |length: usize| lines.chunks(length).take_while(|chunk| *chunk == &lines[..length]).count();
        let loops = (1..=LONGEST_LOOP.min(lines.len())).map(|length| (length, times(length)));
        let best =
            loops.filter(|(_, times)| *times >= 3).min_by_key(|(length, times)| lines.len() - length * times);
        folded.push(best.map_or(first.clone(), |(length, times)| {
            block(&format!("for _ in 0..{times} "), &lines[..length])
        }));
        lines = &lines[best.map_or(1, |(length, times)| length * times)..];
    }
    folded
}

impl<'plan, 'test, 'view, S> Printer<'plan, 'test, 'view, S> {
    pub(super) fn new(plan: &'plan Plan<'test, 'view, S>) -> Self {
        Self { plan, quoted: Vec::new() }
    }

    fn quote(&mut self, site: Site, function: &str) -> Option<Quoted> {
        self.quoted.push(Call::at(site, function, usize::from(function != "new"))?);
        self.quoted.last().map(Call::function)
    }

    pub(super) fn line(&mut self, next: &Move<S>) -> String {
        let action = match next {
            Move::Step(step, _) => return step.to_string(),
            Move::Own(step) => return step.code.clone(),
            Move::Action(index) => &self.plan.actions[*index],
        };
        let code = match self.quote(action.site, "action") {
            Some(Quoted::Inline { parameter, body, is_block }) => {
                let body =
                    if is_block { reindent(body[1..body.len() - 1].trim(), "    ", "") } else { body + ";" };
                block("", &[format!("let {parameter} = app.state_mut();"), body])
            }
            Some(Quoted::Path(path)) => format!("{path}(app.state_mut());"),
            Some(Quoted::Other(code)) => format!("std::iter::once(app.state_mut()).for_each({code});"),
            None => gap("this action", action.site) + ";",
        };
        format!("// {}\n{code}", action.name.replace(char::is_control, " "))
    }

    fn harness(&mut self) -> String {
        match self.quote(self.plan.site, "new") {
            Some(Quoted::Inline { body, .. }) => body,
            Some(Quoted::Path(path)) => format!("{path}()"),
            Some(Quoted::Other(code)) => format!("({code})()"),
            None => gap("the harness", self.plan.site),
        }
    }

    fn invariant(&mut self, index: usize) -> Vec<String> {
        let invariant = &self.plan.invariants[index];
        let (function, given) = match invariant.rule {
            Rule::State(_) => ("invariant", "app.state()"),
            Rule::Ui(_) => ("ui_invariant", "&mut app"),
        };
        let (binding, holds) = match self.quote(invariant.site, function) {
            Some(Quoted::Inline { parameter, body, .. }) => {
                let is_bound = function == "ui_invariant" && parameter == "app" && only_calls_app(&body);
                ((!is_bound).then(|| format!("let {parameter} = {given};")), body)
            }
            Some(Quoted::Path(path)) => (None, format!("{path}({given})")),
            Some(Quoted::Other(code)) => (None, format!("Some({given}).is_some_and({code})")),
            None => (None, gap("the invariant", invariant.site)),
        };
        let name = invariant.name.replace('{', "{{").replace('}', "}}");
        binding.into_iter().chain([format!("assert!({holds}, {name:?});")]).collect()
    }

    /// The lines that fail once the moves are made.
    fn ending(&mut self, moves: &[Move<S>], check: Check) -> Vec<String> {
        let is_frame_owed =
            !matches!(moves.last(), Some(Move::Step(step, _)) if !matches!(step, Step::SetSystemDark(_)));
        let line = match check {
            Check::Invariant(index) => return self.invariant(index),
            Check::Warnings => "assert!(app.warnings().is_empty(), \"{:?}\", app.warnings());",
            Check::Pixels => {
                "assert!(app.image() == app.fresh_image(), \"the frame differs from a fresh one\");"
            }
            Check::Panic if is_frame_owed => "// The view runs at the next call.\napp.send([]);",
            Check::Panic => return Vec::new(),
        };
        vec![line.into()]
    }

    pub(super) fn test(&mut self, moves: &[Move<S>], check: Check) -> String {
        self.quoted.clear();
        let harness = self.harness();
        let caller = self.quoted.first().and_then(Call::caller).unwrap_or("monkey");
        let name = format!("{caller}_shrunk");
        let mut lines: Vec<String> = moves.iter().map(|next| self.line(next)).collect();
        let ending = self.ending(moves, check);
        let mut set_up: Vec<String> = Vec::new();
        // A later call has the statements of the earlier ones before it too, if they are in one function.
        for call in &self.quoted {
            let needed = call.set_up(self.quoted.iter().flat_map(Call::mentions));
            let new: Vec<_> = needed.into_iter().filter(|statement| !set_up.contains(statement)).collect();
            set_up.extend(new);
        }
        let mentions = self.quoted.iter().flat_map(Call::mentions);
        let taken: Vec<_> = mentions.chain(set_up.iter().flat_map(|statement| words(statement))).collect();
        let mut steps = String::new();
        for (_, line) in moves.iter().zip(&mut lines).filter(|(next, _)| matches!(next, Move::Step(..))) {
            qualify(line, &taken);
            steps += line;
        }
        let (imports, lines) = (imports(&steps), [looped(&lines), ending].concat());
        let start = format!("let mut app = {harness};");
        test_of(&name, imports.into_iter().chain(set_up).chain([start]).chain(lines).collect())
    }
}
