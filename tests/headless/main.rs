//! Everything that needs no display, in one binary so that it links once.

mod bad_input;
mod compositing;
mod gallery;
mod harness;
mod identity;
mod keyboard;
mod layout;
mod oracle;
mod overlays;
mod painting;
mod pointer;
mod reruns;
mod support;
mod text_input;
mod transitions;
mod widgets;
mod work;
