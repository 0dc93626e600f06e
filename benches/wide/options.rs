//! The command line.

use std::sync::LazyLock;

use clap::Parser;
use tilepane::Backend;

pub(crate) static OPTIONS: LazyLock<Options> = LazyLock::new(Options::parse);

#[derive(Parser)]
pub(crate) struct Options {
    /// `all`, `list`, a case's name, or `NAME=SIZE`.
    #[arg(default_value = "all")]
    pub cases: Vec<String>,
    /// Draws with wgpu.
    #[arg(long)]
    gpu: bool,
    /// Repeats the steps for this many seconds, for a profiler.
    #[arg(long)]
    pub spin: Option<f64>,
    /// Also compares each last frame with one drawn afresh.
    #[arg(long)]
    pub check: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    pub(crate) fn backend(&self) -> Backend {
        if self.gpu { Backend::Gpu } else { Backend::Cpu }
    }

    /// The arguments that give another process the same options.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let spin = self.spin.map(|seconds| format!("--spin={seconds}"));
        [self.gpu.then(|| "--gpu".into()), self.check.then(|| "--check".into()), spin].into_iter().flatten()
    }
}
