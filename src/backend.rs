use crate::{Error, Result};

const VARIABLE: &str = "TILEPANE_BACKEND";

/// What draws the pixels. Both give the same picture, and redraw only what changed.
///
/// Left to itself, a window takes `Gpu` if there is a hardware adapter and `Cpu` otherwise, and a
/// [`Harness`](crate::testing::Harness) takes `Cpu`. `TILEPANE_BACKEND=gpu` or `cpu` overrides that, and
/// a call to `.backend(..)` overrides both. Each is a cargo feature, and a build with only one always takes that.
///
/// ```
/// # use tilepane::prelude::*;
/// let app = App::new("Without a GPU").backend(Backend::Cpu);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// wgpu, on Vulkan, Metal, DirectX 12 or OpenGL.
    Gpu,
    /// The processor, with no driver.
    Cpu,
}

impl Backend {
    /// The only one in the build, unless it has both.
    pub(crate) const ONLY: Option<Self> = match (cfg!(feature = "cpu"), cfg!(feature = "gpu")) {
        (true, true) => None,
        (true, false) => Some(Self::Cpu),
        (false, _) => Some(Self::Gpu),
    };

    /// The program's choice, or else the environment's.
    pub(crate) fn requested(by_program: Option<Self>) -> Result<Option<Self>> {
        let value = std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().into_owned();
        match value.trim().to_ascii_lowercase().as_str() {
            _ if by_program.is_some() => Ok(by_program),
            "" => Ok(None),
            "gpu" => Ok(Some(Self::Gpu)),
            "cpu" => Ok(Some(Self::Cpu)),
            _ => Err(Error::UnknownBackend(value)),
        }
    }
}
