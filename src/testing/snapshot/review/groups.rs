//! Sorts failures by their causes.

use std::collections::BTreeMap;

use super::super::causes::{self, NO_BASELINE};
use super::failure::{Failure, Finding};

/// Failures that have the same causes and no others, so that one verdict suits them all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FailureGroup {
    /// What changed, as in `Theme: accent #3655D4 → #0F766E`.
    pub title: String,
    /// There is at least one.
    pub failures: Vec<Failure>,
}

fn title_of_lines(lines: &[String]) -> String {
    let first = |sign| lines.iter().find_map(|line| line.strip_prefix(sign));
    let (named, title) = match (first('-'), first('+')) {
        (Some(old), Some(new)) => (2, format!("Text: {old} → {new}")),
        (Some(old), None) => (1, format!("Text: removed {old}")),
        (None, Some(new)) => (1, format!("Text: added {new}")),
        (None, None) => (0, "The texts are the same".into()),
    };
    if lines.len() > named { format!("{title}; and {} more", lines.len() - named) } else { title }
}

/// Puts each failure in one group, the largest first. Texts are together if the same lines went and came.
pub fn group(failures: &[Failure]) -> Vec<FailureGroup> {
    let (mut pictures, mut explanations, mut others) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for failure in failures {
        let key = match failure.finding() {
            Finding::Picture(explanation) => {
                pictures.push(failure);
                explanations.push(explanation);
                continue;
            }
            Finding::Text(lines) => (title_of_lines(lines), &lines[..]),
            Finding::NoBaseline => (NO_BASELINE.to_owned(), &[][..]),
            Finding::BadBaseline | Finding::BadPicture => (failure.summary().to_owned(), &[][..]),
        };
        others.entry(key).or_default().push(failure.clone());
    }
    let pictures = causes::group(&explanations)
        .into_iter()
        .map(|group| (group.title, group.indices.iter().map(|&index| pictures[index].clone()).collect()));
    let all = pictures.chain(others.into_iter().map(|((title, _), failures)| (title, failures)));
    let mut groups: Vec<_> = all.map(|(title, failures)| FailureGroup { title, failures }).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.failures.len()));
    groups
}
