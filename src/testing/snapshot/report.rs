//! One HTML file that shows every failure in the snapshot folder, with its pictures inside it.
//!
//! It is made from the files that failures leave, so tests in any number of processes share it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_text;

use super::causes::{Explanation, explain, group};

pub(super) const BASELINE: &str = ".png";
pub(super) const NEW: &str = ".new.png";
pub(super) const DIFF: &str = ".diff.png";

/// Replaces a file in one step, so that no reader and no interruption finds half of it.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    std::fs::write(&draft, bytes)?;
    std::fs::rename(&draft, path).inspect_err(|_| _ = std::fs::remove_file(&draft))
}

/// Adds the name of each snapshot under `folder` that has a new picture.
fn find_failures(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_failures(&entry.path(), &format!("{name}/"), names)?;
        }
        names.extend(name.strip_suffix(NEW).map(str::to_owned));
    }
    Ok(())
}

/// The files of one failure, and why it failed.
struct Failure<'a> {
    name: &'a str,
    files: [Option<Vec<u8>>; 3],
    why: Explanation,
}

fn read<'a>(folder: &Path, name: &'a str) -> Failure<'a> {
    let files =
        [BASELINE, NEW, DIFF].map(|ending| std::fs::read(folder.join(format!("{name}{ending}"))).ok());
    let why = explain(files[0].as_deref(), files[1].as_deref().unwrap_or_default());
    Failure { name, files, why }
}

fn section(Failure { name, files, why }: &Failure) -> String {
    // Only a baseline that could be read has a difference.
    let shown = [files[0].as_ref().filter(|_| files[2].is_some()), files[1].as_ref(), files[2].as_ref()];
    let figure = |(caption, bytes): (&str, Option<&Vec<u8>>)| {
        let picture = bytes.map(|bytes| {
            format!(r#"<img alt="{caption}" src="data:image/png;base64,{}">"#, STANDARD.encode(bytes))
        });
        format!(
            "<figure><figcaption>{caption}</figcaption>{}</figure>",
            picture.unwrap_or("<i>None</i>".into())
        )
    };
    let figures: String = ["Baseline", "New", "Difference"].into_iter().zip(shown).map(figure).collect();
    let causes: String = why.lines().iter().map(|line| format!("<li>{}</li>", encode_text(line))).collect();
    let [name, summary, remark] = [*name, &why.summary, &why.remark].map(encode_text);
    format!(
        "<section><h2>{name}</h2><ul>{causes}</ul><p>{summary}. {remark}</p><div>{figures}</div></section>\n"
    )
}

/// The failures under the causes that they share.
fn sections(failures: &[Failure]) -> String {
    let groups = group(&failures.iter().map(|failure| &failure.why).collect::<Vec<_>>());
    let written = groups.into_iter().map(|group| {
        let sections: String = group.indices.iter().map(|&index| section(&failures[index])).collect();
        let (count, title) = (group.indices.len(), encode_text(&group.title));
        format!("<details open><summary><b>{count}</b>{title}</summary>\n{sections}</details>\n")
    });
    written.collect()
}

/// Writes the report, or removes it if nothing has failed. Returns its path.
pub(super) fn write(folder: &Path) -> Result<PathBuf, String> {
    static WRITING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let path = folder.join("report.html");
    let update = || {
        // Whoever writes last has then seen every failure. Windows cannot lock a folder against other processes.
        let _turn = (WRITING.lock(), File::open(folder).and_then(|folder| folder.lock().map(|()| folder)));
        let mut names = Vec::new();
        find_failures(folder, "", &mut names)?;
        names.sort();
        if names.is_empty() {
            return if path.exists() { std::fs::remove_file(&path) } else { Ok(()) };
        }
        let title = format!("{} failed snapshot{}", names.len(), if names.len() == 1 { "" } else { "s" });
        let sections = sections(&names.iter().map(|name| read(folder, name)).collect::<Vec<_>>());
        write_whole(
            &path,
            format!(
                include_str!("report.html"),
                title = title,
                style = include_str!("report.css"),
                sections = sections
            )
            .as_bytes(),
        )
    };
    update().map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}
