//! Puts together why a picture differs from its baseline: the theme's tokens first, and then the widgets.

use image::RgbaImage;

use super::blame::{Finding, blame};
use super::cause::{Cause, THEME, merged};
use super::evidence::Weight;
use super::explanation::Explanation;
use super::pixels::Pictures;
use super::properties::Effect;
use super::record::Record;
use super::tokens::TokenChange;
use super::undoing::{Edit, Redraw, Undone, undo_edits};
use crate::testing::snapshot::compare::{Tolerance, is_match};

fn token_cause(edit: &Edit, pictures: Pictures) -> Cause {
    let (TokenChange { name, old, new, location }, area) = (&edit.changes[0], pictures.changed_area());
    match name.as_str() {
        "" => Cause::new(THEME.into(), location.clone(), "many tokens changed", area),
        _ => Cause::new(THEME.into(), location.clone(), name, area).with_values(old, new),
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
    let Undone { mut edits, drawn: undone } = undo_edits([&old, new], pictures, tolerance, redraw);
    let (picture, record) =
        undone.as_ref().map_or((pictures.new, new), |(picture, record)| (picture, record));
    let rest = Pictures { new: picture, ..pictures };
    let is_settled = undone.is_some() && is_match(rest.old, rest.new, tolerance);
    let (mut findings, moved) = if is_settled { Default::default() } else { blame(&old, record, rest) };

    // A program that keeps its colours apart does not follow the theme.
    let mut is_explained = is_settled;
    findings.retain(|Finding { cause, .. }| {
        let is_like = |change: &TokenChange| change.is_like(&cause.old, &cause.new, undone.is_none());
        let edit = edits.iter_mut().find(|edit| edit.changes.iter().any(is_like));
        edit.map(|edit| (edit.matters, is_explained) = (true, true)).is_none()
    });
    edits.retain(|edit| edit.matters);
    // The test scrolled and pointed among the new sizes, which drawing again does not undo.
    if moved > 0 && edits.iter().flat_map(|edit| &edit.changes).any(TokenChange::is_length) {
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
