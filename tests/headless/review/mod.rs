//! The program `tilepane-review`, on the files that real failures have left.

#[path = "../../../src/bin/tilepane-review/app/mod.rs"]
mod app;
#[path = "../../../src/bin/tilepane-review/unused/mod.rs"]
mod unused;
#[path = "../../../src/bin/tilepane-review/wording.rs"]
mod wording;
#[path = "../../../src/bin/tilepane-review/workspace.rs"]
#[expect(dead_code, reason = "the command line is tested as a process")]
mod workspace;

mod command_line;
mod comparing;
mod deciding;
mod package;
mod subject;
#[cfg(unix)]
mod unused_baselines;
