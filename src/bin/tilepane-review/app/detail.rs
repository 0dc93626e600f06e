//! The failure that is being looked at: its pictures or texts, its causes, and the rest of its group.

use tilepane::image::RgbaImage;
use tilepane::prelude::*;
use tilepane::testing::review::{Contents, Failure, ReviewError};

use super::super::wording::capitalized;
use super::super::workspace::{Verdict, Workspace};
use super::parts::{bar, note, small};
use super::queue::Queue;
use super::stage::{Pictures, Stage};
use super::text_diff::Lines;
use super::{Intent, causes, strip};

enum Loaded {
    Pictures(Pictures),
    Text(Lines),
}

fn load(failure: &Failure) -> Result<Loaded, ReviewError> {
    let prepare = |pixels: RgbaImage| {
        let image = Image::from(pixels);
        // The first frame would otherwise make the small copies of a large picture.
        let mut half = &image;
        while half.size().max_element() > 1024 {
            half = half.halved();
        }
        image
    };
    Ok(match failure.contents()? {
        Contents::Texts { baseline, new } => Loaded::Text(Lines::new(&baseline.unwrap_or_default(), &new)),
        Contents::Pictures { baseline, new, difference } => {
            let [baseline, new, difference] = [baseline, new, difference].map(|pixels| pixels.map(prepare));
            let outlines = causes::outlines(failure);
            Loaded::Pictures(Pictures { baseline, new, difference, outlines })
        }
    })
}

#[derive(Default)]
pub(super) struct Detail {
    /// The current failure, once it has been loaded.
    current: Option<Failure>,
    loading: Task<(Failure, Result<Loaded, ReviewError>)>,
    /// It stays on screen while the next one loads, with its own name above it.
    shown: Option<(Failure, Result<Loaded, ReviewError>)>,
    loaded_in_frame: u64,
    stage: Stage,
    /// Whether loading has found the files to differ from those that were listed.
    pub(super) found_change: bool,
}

impl Detail {
    /// Whether this failure has been drawn. Nothing else may be decided, so keys that were typed ahead are not.
    pub(super) fn shows(&self, ui: &Ui, failure: &Failure) -> bool {
        self.current.as_ref() == Some(failure) && self.is_loaded() && ui.frame_number() > self.loaded_in_frame
    }

    fn is_loaded(&self) -> bool {
        matches!(&self.shown, Some((failure, Ok(_))) if Some(failure) == self.current.as_ref())
    }

    pub(super) fn retry(&mut self) {
        if !self.is_loaded() {
            self.current = None;
        }
    }

    /// One load at a time, so that a held key does not decode every picture that it passes.
    pub(super) fn follow(&mut self, ui: &mut Ui, current: Option<&Failure>) {
        if let Some((failure, loaded)) = self.loading.finished(ui) {
            self.found_change = matches!(loaded, Err(ReviewError::Changed(_)));
            if Some(&failure) == current {
                if let Ok(Loaded::Pictures(pictures)) = &loaded {
                    self.stage.prepare_for(pictures);
                }
                self.loaded_in_frame = ui.frame_number();
                (self.current, self.shown) = (Some(failure.clone()), Some((failure, loaded)));
            }
        }
        if self.current.as_ref() != current {
            self.current = None;
            match current.cloned() {
                None => self.shown = None,
                Some(_) if self.loading.is_running() => {}
                Some(failure) => {
                    self.loading = Task::spawn(ui, move |_| (failure.clone(), load(&failure))).awaited(ui);
                }
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, queue: &mut Queue, workspace: &Workspace) -> Option<Intent> {
        let theme = ui.theme();
        let Some((failure, loaded)) = &self.shown else {
            note(ui, Icon::Hourglass, theme.muted_text, "Reading the snapshot…", "");
            return None;
        };
        let can_decide = queue.place().is_some() && loaded.is_ok();
        let mut intent = show_header(ui, failure, &workspace.name_of(failure), can_decide);
        if queue.place().is_none() {
            intent = intent.or(show_change(ui, queue.replacement().is_some()));
        }
        match loaded {
            Ok(Loaded::Pictures(pictures)) => {
                self.stage.show(ui, pictures);
                causes::show(ui, failure, &mut self.stage);
            }
            Ok(Loaded::Text(lines)) => ui.keyed(failure, |ui| lines.show(ui)),
            Err(error) => note(ui, Icon::FileX, theme.danger, "It cannot be shown", &error.to_string()),
        }
        intent.or(strip::show(ui, queue, workspace, can_decide))
    }
}

fn show_header(ui: &mut Ui, failure: &Failure, name: &str, can_decide: bool) -> Option<Intent> {
    let theme = ui.theme();
    bar(&theme).padding_y(12).border_bottom(1, theme.border).show_with(ui, |ui| {
        column().grow(1).basis(0).min_width(0).gap(2).margin_end(8).show(ui, |ui| {
            let title = label(name).role(Role::Heading).font_size(theme.font.title).font_weight(600);
            title.ellipsis_at(EllipsisAt::Middle).selectable().show(ui);
            let summary = label(capitalized(failure.summary())).muted().font_size(theme.font.caption);
            // Its height stays the same from one snapshot to the next, unless it has to be read.
            match failure.problem() {
                Some(_) => summary.color(theme.danger).selectable().show(ui),
                None => summary.ellipsis().tooltip(capitalized(failure.summary())).show(ui),
            }
        });
        let reject = button("Reject").icon(Icon::X).tooltip("Keep the baseline (R)");
        let accept = button("Accept").icon(Icon::Check).primary().tooltip("Make this the baseline (A)");
        let rejects = reject.disabled(!can_decide).shrink(0).show(ui).clicked();
        let accepts = accept.disabled(!can_decide).shrink(0).show(ui).clicked();
        (accepts || rejects).then_some(Intent::Decide(if accepts {
            Verdict::Accept
        } else {
            Verdict::Reject
        }))
    })
}

fn show_change(ui: &mut Ui, is_replaced: bool) -> Option<Intent> {
    let theme = ui.theme();
    let (text, action) = match is_replaced {
        true => ("This snapshot's files have changed since you opened it.", "Show the latest"),
        false => ("This snapshot no longer fails.", "Go on"),
    };
    let banner = bar(&theme).padding_y(6).background(theme.soft(theme.warning).over(theme.surface));
    banner.color(theme.warning).border_bottom(1, theme.border).show_with(ui, |ui| {
        icon(Icon::RefreshCw).show(ui);
        label(text).announced().grow(1).show(ui);
        small(button(action)).tooltip("F5").show(ui).clicked().then_some(Intent::Reload)
    })
}
