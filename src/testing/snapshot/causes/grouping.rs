//! Sorts failures into those with the same causes, which can be accepted together.

use std::collections::BTreeSet;

use super::cause::{ADDED, Cause, PIXELS, REMOVED, THEME};
use super::explanation::Explanation;
use super::tokens::{differing_words, hue_of};

/// How many causes a title names.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) title: String,
    /// The places of its failures in the list.
    pub(crate) indices: Vec<usize>,
}

/// The old and new colours, if nothing else differs.
fn recoloring(cause: &Cause) -> Option<Vec<[&str; 2]>> {
    let words = differing_words(&cause.old, &cause.new).filter(|words| !words.is_empty())?;
    words.into_iter().map(|(old, new)| Some([hue_of(old)?, hue_of(new)?])).collect()
}

/// Two descriptions of all that changed. Failures that have either in common were made by the same edits.
///
/// The first goes by the line of code, whose colours vary with the theme. The second goes by the colours, since a
/// program's own constant or theme is used on many lines.
fn keys(failure: &Explanation) -> Option<[BTreeSet<[&str; 5]>; 2]> {
    let mut keys = [BTreeSet::new(), BTreeSet::new()];
    for cause in &failure.causes {
        let Cause { widget, property, old, new, .. } = cause;
        let (place, colors) = (cause.location.as_deref().unwrap_or(widget), recoloring(cause));
        let key = match property.as_str() {
            PIXELS => return None,
            _ if cause.is_token() => [place, property, "", "", ""],
            ADDED | REMOVED | "order" => [place, property, widget, "", ""],
            _ if colors.is_some() || [old, new].iter().all(|it| it.starts_with('#') || *it == "none") => {
                [place, property, widget, "", ""]
            }
            _ => [place, property, "", old, new],
        };
        keys[0].insert(key);
        match colors.filter(|colors| colors.iter().all(|[old, new]| old != new)) {
            _ if cause.is_token() => _ = keys[1].insert([THEME, property, "", old, new]),
            Some(colors) => keys[1].extend(colors.into_iter().map(|[old, new]| ["", "", "", old, new])),
            None => _ = keys[1].insert(key),
        }
    }
    (failure.is_new || !failure.causes.is_empty()).then_some(keys)
}

fn title(members: &[&Explanation]) -> String {
    let first = members[0];
    if first.causes.is_empty() {
        return if first.is_new { "No baseline yet".into() } else { first.summary.clone() };
    }
    let named = first.causes.iter().take(MOST_NAMED).map(|cause| {
        let mut same =
            members.iter().flat_map(|member| &member.causes).filter(|it| it.property == cause.property);
        // A token has other values in the light theme than in the dark one.
        match cause.is_token() && same.any(|it| (&it.old, &it.new) != (&cause.old, &cause.new)) {
            true => cause.clone().with_values("", "").to_string(),
            false => cause.to_string(),
        }
    });
    let rest = first.causes.len().saturating_sub(MOST_NAMED);
    named.chain((rest > 0).then(|| format!("and {rest} more"))).collect::<Vec<_>>().join("; ")
}

/// Each failure is in one group, the largest first. One with a further cause, or an unknown one, is in another.
pub(crate) fn group(failures: &[&Explanation]) -> Vec<Group> {
    let keys: Vec<_> = failures.iter().map(|failure| keys(failure)).collect();
    let are_alike = |a: usize, b: usize| {
        keys[a].as_ref().zip(keys[b].as_ref()).is_some_and(|(a, b)| a[0] == b[0] || a[1] == b[1])
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in 0..failures.len() {
        let alike = groups.extract_if(.., |group| group.iter().any(|&other| are_alike(index, other)));
        let mut joined: Vec<usize> = alike.flatten().chain([index]).collect();
        joined.sort_unstable();
        groups.push(joined);
    }
    groups.sort_by_key(|indices| (std::cmp::Reverse(indices.len()), indices[0]));
    let titled = |indices: Vec<usize>| Group {
        title: title(&indices.iter().map(|&index| failures[index]).collect::<Vec<_>>()),
        indices,
    };
    groups.into_iter().map(titled).collect()
}
