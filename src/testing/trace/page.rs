//! A trace as HTML. Every text of the user's is escaped, and none goes into the script or the style.

use std::collections::HashMap;
use std::panic::Location;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_quoted_attribute as escaped;
use tilepane_core::geometry::Rect;
use tilepane_core::tree::NodeId;

use super::action::start_of;
use super::panics::Panic;
use super::recording::{Recording, Step};
use super::replay::{self, Picture, Row, Scene, Shot};
use super::secrets::Secrets;
use crate::decimals::rounded;
use crate::identify::source;
use crate::testing::dump;

/// One harness's part of the page.
pub(super) struct Chapter {
    pub(super) began: u64,
    last_used: u64,
    origin: String,
    /// The entries of the list of actions, and what each shows.
    links: String,
    panels: String,
    secrets: Secrets,
}

/// A place in the source, and the text of that line.
struct Quote {
    file: String,
    line: u32,
    text: Option<String>,
}

/// One entry of the list.
struct Entry<'a> {
    number: String,
    title: String,
    quote: Option<Quote>,
    has_failed: bool,
    /// `None` for a failure between actions.
    step: Option<&'a Step>,
    shots: &'a [Shot],
    earlier: &'a [Shot],
}

#[derive(Default)]
struct Writer {
    /// Tells this chapter's ids from those of the others.
    prefix: String,
    /// The number of each picture that has been written.
    pictures: HashMap<*const Picture, usize>,
    definitions: String,
    links: String,
    panels: String,
}

fn frame(class: &str, rect: Rect) -> String {
    let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(rounded);
    format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="3"/>"#)
}

/// Where a step pointed.
fn pointer_marks(step: &Step) -> String {
    let Some((from, to)) = step.points.filter(|(from, to)| from.is_finite() && to.is_finite()) else {
        return String::new();
    };
    let path = format!(r#"<path class="path" d="M{} {}L{} {}"/>"#, from.x, from.y, to.x, to.y);
    let dot =
        |class, radius| format!(r#"<circle class="{class}" cx="{}" cy="{}" r="{radius}"/>"#, to.x, to.y);
    (if from == to { String::new() } else { path }) + &dot("halo", 12) + &dot("pointer", 4)
}

fn row_html(row: &Row, is_target: bool, earlier: Option<&HashMap<NodeId, &Row>>) -> String {
    let is_same = |old: &&Row| (&old.name, &old.value, &old.states) == (&row.name, &row.value, &row.states);
    let has_changed = earlier.is_some_and(|earlier| !earlier.get(&row.node).is_some_and(is_same));
    let class =
        [(is_target, "target "), (has_changed, "changed")].map(|(is, name)| if is { name } else { "" });
    let part = |tag: &str, text: &str| match text {
        "" => String::new(),
        text => format!(" <{tag}>{}</{tag}>", escaped(text)),
    };
    let states: String = row.states.iter().map(|state| part("em", state)).collect();
    format!(
        r#"<li class="{}" style="--depth:{}" data-box="{}"><span><b>{:?}</b>{}{}{states}</span>{}</li>"#,
        class.concat(),
        row.depth,
        row.bounds.map(dump::rect).unwrap_or_default(),
        row.role,
        part("q", &row.name),
        part("code", &row.value),
        part("small", row.site.as_deref().unwrap_or_default()),
    )
}

impl Writer {
    fn figure(&mut self, picture: &Rc<Picture>, marks: &str) -> String {
        let (count, prefix) = (self.pictures.len(), &self.prefix);
        let [width, height] = picture.size.to_array().map(rounded);
        let number = *self.pictures.entry(Rc::as_ptr(picture)).or_insert_with(|| {
            self.definitions += &format!(
                r#"<image id="p{prefix}-{count}" width="{width}" height="{height}" href="data:image/png;base64,{}"/>"#,
                STANDARD.encode(&picture.png)
            );
            count
        });
        let caveat = picture.caveat.as_ref().map(|text| format!(r#"<p class="note">{}</p>"#, escaped(text)));
        format!(
            r##"<svg class="picture" role="img" aria-label="The window" width="{width}" viewBox="0 0 {width} {height}"><use href="#p{prefix}-{number}"/>{marks}<rect class="probe" rx="3"/></svg>{}"##,
            caveat.unwrap_or_default()
        )
    }

    fn window(&mut self, entry: &Entry, shot: &Shot, is_current: bool) -> String {
        let step = entry.step.filter(|_| is_current);
        let target = step.and_then(|step| step.action.target);
        let bounds = shot.rows.iter().find(|row| Some(row.node) == target).and_then(|row| row.bounds);
        let marks = bounds.map(|rect| frame("target", rect.inflated(2.0))).unwrap_or_default()
            + &step.map(pointer_marks).unwrap_or_default();
        let figure = match &shot.picture {
            Some(picture) => self.figure(picture, &marks),
            None => r#"<p class="note">This window has no picture.</p>"#.to_owned(),
        };
        let earlier = entry.earlier.iter().find(|earlier| earlier.window == shot.window);
        let earlier = earlier.map(|shot| shot.rows.iter().map(|row| (row.node, row)).collect());
        let rows = shot.rows.iter().map(|row| row_html(row, Some(row.node) == target, earlier.as_ref()));
        let omitted = match shot.omitted {
            0 => String::new(),
            count => format!(r#"<p class="note">{count} more widgets are not listed.</p>"#),
        };
        let size = shot.picture.as_ref().map(|it| format!("{} × {}", rounded(it.size.x), rounded(it.size.y)));
        format!(
            r#"<div class="window"><figure><h3>{}<small>{}</small></h3><div class="stage">{figure}</div></figure><div class="tree"><h3>Tree<small>{} widgets</small></h3><ul>{}</ul>{omitted}</div></div>"#,
            escaped(if shot.title.is_empty() { "Window" } else { &shot.title }),
            size.unwrap_or_default(),
            shot.rows.len() + shot.omitted,
            rows.collect::<String>(),
        )
    }

    fn add(&mut self, entry: &Entry) {
        let id = format!("s{}-{}", self.prefix, if entry.step.is_some() { &entry.number } else { "end" });
        let (number, title) = (&entry.number, escaped(&entry.title));
        let class = if entry.has_failed { "failed" } else { "" };
        let (mut place, mut quoted) = Default::default();
        if let Some(Quote { file, line, text }) = &entry.quote {
            place = format!("{}:{line}", escaped(file.rsplit('/').next().unwrap_or_default()));
            let text = text.as_ref().map(|text| format!("<code>{}</code>", escaped(text)));
            quoted = format!(
                r#"<p class="source"><span>{}:{line}</span>{}</p>"#,
                escaped(file),
                text.unwrap_or_default()
            );
        }
        let time = entry.step.and_then(|step| step.end).filter(|(time, _)| !time.is_zero());
        let time = time.map(|(time, _)| format!("<time>{time:?}</time>")).unwrap_or_default();
        self.links += &format!(
            r##"<a href="#{id}" class="{class}"><i>{number}</i><span>{title}</span><small>{place}</small>{time}</a>"##
        );
        let is_unfinished = entry.has_failed && entry.step.is_some_and(|step| step.end.is_none());
        let note = match (entry.shots.is_empty(), is_unfinished) {
            (true, _) => r#"<p class="note">No frame was drawn.</p>"#,
            (_, true) => {
                r#"<p class="note">The action did not finish. This is the last frame before it failed.</p>"#
            }
            _ => "",
        };
        let windows =
            entry.shots.iter().enumerate().map(|(index, shot)| self.window(entry, shot, index == 0));
        let windows: String = windows.collect();
        self.panels += &format!(
            r#"<section id="{id}" class="{class}"><h2>{title}</h2>{quoted}{note}{windows}</section>"#
        );
        self.panels.push('\n');
    }
}

/// Whether the panic came from inside the last action, rather than from a check or a query after it.
fn ended_last_action(recording: &Recording, panic: &Panic) -> bool {
    let site = recording.steps.back().and_then(|step| step.site);
    let site = site.map(|site| (site.file().to_owned(), site.line(), site.column()));
    recording.panic_in_view == Some(panic.number) || (site.is_some() && site == panic.site)
}

impl Chapter {
    pub(super) fn new(recording: &Recording, origin: &Location, failure: Option<&Panic>) -> Self {
        let prefix = recording.began.to_string();
        let (mut writer, (scenes, secrets)) =
            (Writer { prefix, ..Writer::default() }, replay::scenes(recording));
        if recording.dropped > 0 {
            let (dropped, kept) = (recording.dropped, scenes.len());
            writer.links += &format!(
                r#"<p class="note">Only the last {kept} actions are kept. {dropped} came before.</p>"#
            );
        }
        // A line in a loop may type a password in one round, and show it in another's entry.
        let secret_lines: Vec<_> =
            scenes.iter().filter(|it| it.is_secret).filter_map(|it| it.step.site).collect();
        let mut lines = HashMap::new();
        let mut quote = |file: &str, line: u32| {
            let text = lines.entry((file.to_owned(), line)).or_insert_with(|| source::line_in(file, line));
            let types_one = secret_lines.iter().any(|site| (site.file(), site.line()) == (file, line));
            Quote {
                file: file.replace('\\', "/"),
                line,
                text: text.as_ref().map(|text| secrets.hide(text, types_one)),
            }
        };
        let is_in_action = failure.is_some_and(|panic| ended_last_action(recording, panic));
        let mut earlier: &[Shot] = &[];
        for (index, Scene { step, description, shots, is_secret }) in scenes.iter().enumerate() {
            let repeats = if step.repeats > 1 { format!(", {} times", step.repeats) } else { String::new() };
            let quoted = step.site.map(|site| quote(site.file(), site.line()));
            let code = step.code.as_ref().map(|code| secrets.hide(code, *is_secret));
            writer.add(&Entry {
                number: (recording.dropped + index + 1).to_string(),
                title: secrets.hide(description, false) + &repeats,
                quote: quoted.map(|quoted| Quote { text: code.or(quoted.text), ..quoted }),
                has_failed: is_in_action && index + 1 == scenes.len(),
                step: Some(step),
                shots,
                earlier,
            });
            earlier = shots;
        }
        if let Some(panic) = failure.filter(|_| !is_in_action) {
            let message = secrets.hide(&panic.message, false);
            let gist = message.lines().next().and_then(|line| line.split(". ").next());
            writer.add(&Entry {
                number: "!".into(),
                title: gist.map_or("The test failed".into(), start_of),
                quote: panic.site.as_ref().map(|(file, line, _)| quote(file, *line)),
                has_failed: true,
                step: None,
                shots: earlier,
                earlier,
            });
        }
        let Writer { definitions, links, panels, .. } = writer;
        let panels =
            format!(r#"<svg class="store" aria-hidden="true"><defs>{definitions}</defs></svg>{panels}"#);
        let Recording { began, last_used, .. } = *recording;
        Self { began, last_used, origin: source::short(origin), links, panels, secrets }
    }
}

pub(super) fn whole(test: &str, binary: &str, chapters: &[Chapter], failure: Option<&Panic>) -> String {
    let latest = chapters.iter().map(|chapter| chapter.last_used).max();
    let list = |(index, chapter): (usize, &Chapter)| {
        let heading = if chapters.len() > 1 { format!("Harness {}", index + 1) } else { "Actions".into() };
        let class = if Some(chapter.last_used) == latest { "latest" } else { "" };
        format!(
            r#"<div class="{class}"><h3>{heading}<small>{}</small></h3>{}</div>"#,
            escaped(&chapter.origin),
            chapter.links
        )
    };
    let message = failure.filter(|panic| !panic.message.is_empty()).map(|panic| {
        let text =
            chapters.iter().fold(panic.message.clone(), |text, chapter| chapter.secrets.hide(&text, false));
        let place = panic.site.as_ref().map(|(file, line, _)| source::place(file, *line));
        format!("<pre><small>{}</small>{}</pre>", escaped(&place.unwrap_or_default()), escaped(&text))
    });
    format!(
        include_str!("page.html"),
        test = escaped(test),
        binary = escaped(binary),
        outcome = if failure.is_some() { "Failed" } else { "Saved" },
        message = message.unwrap_or_default(),
        links = chapters.iter().enumerate().map(list).collect::<String>(),
        panels = chapters.iter().map(|chapter| &*chapter.panels).collect::<String>(),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    )
}
