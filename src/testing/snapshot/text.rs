//! Baselines that are text. Beside each `NAME.txt`, a failure leaves `NAME.new.txt`.

use std::io::ErrorKind;
use std::panic::Location;
use std::path::Path;

use similar::TextDiff;

use super::causes::NO_BASELINE;
use super::claims::{self, Claim};
use super::report::write_whole;
use super::store::{Store, Updates, check_name};

/// A failure prints this many lines of the difference at most.
const LONGEST_DIFF: usize = 80;

pub(super) const TEXT: &str = ".txt";
pub(super) const NEW_TEXT: &str = ".new.txt";

/// Without what git and editors add to a text file.
pub(super) fn normalized(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim_end);
    lines.filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// The baseline, or why there is none to compare with.
fn load(path: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => NO_BASELINE.to_owned(),
        ErrorKind::InvalidData => {
            "the baseline is not UTF-8. Save it as that, or restore it from version control".into()
        }
        _ => format!("the baseline cannot be read: {error}"),
    })?;
    Ok(normalized(&text))
}

fn difference(baseline: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(baseline, new).unified_diff().context_radius(2).to_string();
    let shown: String = diff.lines().take(LONGEST_DIFF).flat_map(|line| ["\n", line]).collect();
    match diff.lines().count().saturating_sub(LONGEST_DIFF) {
        0 => format!("the text differs:{shown}"),
        more => format!("the text differs:{shown}\nand {more} more lines"),
    }
}

impl Store {
    /// Compares a text with its baseline, or makes it the baseline.
    pub(super) fn check_text(&self, name: &str, text: &str, site: &Location) -> Result<(), String> {
        check_name(name)?;
        let [baseline, new] = [TEXT, NEW_TEXT].map(|ending| self.folder.join(format!("{name}{ending}")));
        let claim = claims::claim(&baseline, site)?;
        let save = |path: &Path| {
            write_whole(path, text.as_bytes())
                .map_err(|error| format!("cannot write {}: {error}", path.display()))
        };
        let compare =
            |expected: String| if expected == text { Ok(()) } else { Err(difference(&expected, text)) };
        match load(&baseline).and_then(compare) {
            Ok(()) => {}
            Err(_) if self.updates != Updates::None && claim == Claim::First => save(&baseline)?,
            Err(why) => {
                let evidence =
                    save(&new).map_or_else(|error| error, |()| format!("new:      {}", new.display()));
                let advice = claim.advice("text");
                return Err(format!("{why}\n  baseline: {}\n  {evidence}\n{advice}", baseline.display()));
            }
        }
        _ = std::fs::remove_file(new);
        Ok(())
    }
}
