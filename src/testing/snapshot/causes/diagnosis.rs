//! Puts together why a picture differs from its baseline: the theme's tokens first, and then the widgets.
//!
//! Widgets work their styles out from tokens in too many ways to tell by the values which changes are a token's. So
//! the view is drawn again with the old tokens. What that undoes is theirs, and what still differs has another cause.

use image::RgbaImage;
use tilepane_widgets::Theme;

use super::blame::{Finding, blame};
use super::cause::{Cause, THEME, merged};
use super::evidence::Weight;
use super::explanation::Explanation;
use super::pixels::Pictures;
use super::properties::Effect;
use super::record::Record;
use super::tokens::{self, TokenChange};
use crate::testing::snapshot::compare::{Tolerance, is_match};

/// With more edits than this it is another theme, and they are not tried one by one.
const MOST_EDITS: usize = 8;

/// Draws the view in a theme.
pub(in crate::testing) type Redraw<'a> = &'a mut dyn FnMut(Theme) -> Option<(RgbaImage, Record)>;

fn token_cause(edit: &[TokenChange], pictures: Pictures) -> Cause {
    let (TokenChange { name, old, new }, area) = (&edit[0], pictures.changed_area());
    match name.as_str() {
        "" => Cause::new(THEME.into(), None, "many tokens changed", area),
        _ => Cause::new(THEME.into(), None, name, area).with_values(old, new),
    }
}

/// All but the summary. `old` is the baseline's record, or the end of a sentence that says why it has none.
pub(super) fn diagnose(
    pictures: [&RgbaImage; 2],
    (old, new): (Result<Record, String>, &Record),
    tolerance: Tolerance,
    redraw: Redraw,
) -> Explanation {
    let pictures = Pictures { old: pictures[0], new: pictures[1], levels: tolerance.levels };
    let old = match old {
        Ok(old) => old,
        Err(why) => {
            let remark = format!(
                "The baseline {why}, so what changed is not known. Accepting a picture gives it one."
            );
            return Explanation {
                causes: merged(pictures.widgets_under(new)),
                remark,
                ..Explanation::default()
            };
        }
    };
    let mut edits = tokens::edits(&old.tokens, &new.tokens);
    if edits.len() > MOST_EDITS {
        let all = TokenChange { name: String::new(), old: String::new(), new: String::new() };
        edits = vec![[all].into_iter().chain(edits.into_iter().flatten()).collect()];
    }
    let mut undo = |edits: &[Vec<TokenChange>]| {
        let undone = edits.iter().flatten().map(|change| (change.name.clone(), change.old.clone()));
        redraw(tokens::theme(&new.tokens.iter().cloned().chain(undone).collect::<Vec<_>>()))
    };
    let undone = if edits.is_empty() { None } else { undo(&edits) };
    let mut matters: Vec<bool> = match (&undone, &edits[..]) {
        (Some((picture, _)), [_]) => vec![picture != pictures.new],
        _ => edits
            .chunks(1)
            .map(|edit| undo(edit).is_none_or(|(picture, _)| picture != *pictures.new))
            .collect(),
    };
    // Two edits may each hide the other, as when the larger of two sizes counts.
    if !matters.contains(&true) && undone.as_ref().is_some_and(|(picture, _)| picture != pictures.new) {
        matters.fill(true);
    }

    let (picture, record) =
        undone.as_ref().map_or((pictures.new, new), |(picture, record)| (picture, record));
    let rest = Pictures { new: picture, ..pictures };
    let is_settled = undone.is_some() && is_match(rest.old, rest.new, tolerance);
    let (mut findings, moved) = if is_settled { Default::default() } else { blame(&old, record, rest) };

    // A box with a theme of its own, or a program that keeps its colours apart, does not follow the window's theme.
    let mut is_explained = is_settled;
    findings.retain(|Finding { cause, is_themed, .. }| {
        let is_like =
            |change: &TokenChange| change.is_like(&cause.old, &cause.new, *is_themed || undone.is_none());
        let edit = edits.iter().position(|edit| edit.iter().any(is_like));
        edit.inspect(|&edit| (matters[edit], is_explained) = (true, true)).is_none()
    });
    let edits: Vec<_> =
        edits.into_iter().zip(matters).filter_map(|(edit, matters)| matters.then_some(edit)).collect();
    // The test scrolled and pointed among the new sizes, which drawing again does not undo.
    if moved > 0 && edits.iter().flatten().any(TokenChange::is_length) {
        findings.retain(|finding| finding.weight == Weight::Firm && finding.effect != Effect::Scroll);
        is_explained = true;
    }

    let mut causes: Vec<Cause> = edits.iter().map(|edit| token_cause(edit, pictures)).collect();
    let remark = match moved {
        _ if findings.is_empty() && !is_explained => {
            causes.extend(merged(rest.widgets_under(record)));
            "Nothing in the baseline's record explains these pixels.".into()
        }
        _ if findings.first().is_some_and(|finding| finding.effect == Effect::Extent) => {
            "What changed is scrolled out of view.".into()
        }
        0 => String::new(),
        _ if findings.is_empty() => String::new(),
        1 => "One other widget only moved or changed its size.".into(),
        _ => format!("{moved} other widgets only moved or changed their size."),
    };
    causes.extend(merged(findings.into_iter().map(|finding| finding.cause)));
    Explanation { causes, remark, ..Explanation::default() }
}
