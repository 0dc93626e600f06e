//! naga's errors, placed in the user's own WGSL.

use std::error::Error;
use std::fmt::Display;

use tilepane_core::style::EffectError;
use wgpu::naga::front::wgsl::ParseError;
use wgpu::naga::valid::ValidationError;
use wgpu::naga::{Span, WithSpan};

/// An error at the first of `spans` that is in `source`, which the module starts with.
pub(super) fn at(source: &str, spans: impl IntoIterator<Item = Span>, message: impl Display) -> EffectError {
    let before = spans.into_iter().find_map(|span| source.get(..span.to_range()?.start));
    EffectError { position: before.map(end_of), ..EffectError::new(message) }
}

fn end_of(text: &str) -> (u32, u32) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (text.matches('\n').count() as u32 + 1, last_line.chars().count() as u32 + 1)
}

pub(super) fn of_parsing(source: &str, error: &ParseError) -> EffectError {
    let placed = at(source, error.labels().map(|(span, _)| span), error.message());
    if placed.position.is_some() || error.labels().len() == 0 {
        return placed;
    }
    // The parser ran on into the library.
    let message = "the shader ends too soon; a closing bracket or a semicolon may be missing";
    EffectError { position: Some(end_of(source.trim_end())), ..EffectError::new(message) }
}

pub(super) fn of_validation(source: &str, error: &WithSpan<ValidationError>) -> EffectError {
    let outermost: &dyn Error = error.as_inner();
    let causes = std::iter::successors(Some(outermost), |&error| error.source());
    let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    // The spans go from the function inwards.
    let spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
    at(source, spans.into_iter().rev(), message)
}
