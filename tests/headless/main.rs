//! Everything that needs no display, in one binary so that it links once.

mod backends;
mod bad_input;
mod compositing;
mod depth;
mod effects;
mod form;
mod gallery;
mod harness;
mod identity;
mod keyboard;
mod layout;
mod motion;
mod oracle;
mod overlays;
mod painting;
mod pointer;
mod reruns;
mod snapshot_workflow;
mod snapshots;
mod support;
mod text_input;
mod transitions;
mod widgets;
mod work;
