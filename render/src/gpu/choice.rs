//! Which graphics API and which adapter each system is asked for.

use tilepane_core::route::Platform;
use wgpu::{Backends, PowerPreference};

/// Whether a hardware adapter is worth looking for.
///
/// On Linux every hardware driver works through a device file. Without one, asking wgpu would only load the software
/// drivers, which doubles a program's start and its memory.
pub fn may_have_gpu() -> bool {
    const DEVICES: [(&str, &[&str]); 2] =
        [("/dev/dri", &["renderD"]), ("/dev", &["nvidia", "nvhost", "dxg", "mali", "kgsl", "galcore"])];
    let holds_one = |(folder, prefixes): (&str, &[&str])| {
        let mut names =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        names.any(|name| prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)))
    };
    !cfg!(target_os = "linux") || DEVICES.into_iter().any(holds_one)
}

/// On Linux the drivers list first the adapter that drives the screen. Another, such as the idle one in a desktop's
/// processor, may give a black window. Windows and macOS can show any adapter's frames.
pub(super) fn power_preference(platform: Platform) -> PowerPreference {
    if platform == Platform::Other { PowerPreference::None } else { PowerPreference::LowPower }
}

/// The APIs to try in turn, so that the drivers of the later ones are not loaded if an earlier one will do. One that
/// has `refused` what it was asked to draw goes last.
pub(super) fn search_order(platform: Platform, refused: Option<wgpu::Backend>) -> Vec<Backends> {
    let mut order = match platform {
        // Old Vulkan drivers there can end the process as they load.
        Platform::Windows => vec![Backends::DX12, Backends::VULKAN, Backends::GL],
        _ => vec![Backends::PRIMARY, Backends::SECONDARY],
    };
    order.sort_by_key(|&backends| refused.map(Backends::from) == Some(backends));
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_draws_with_directx_unless_that_has_refused() {
        let [dx12, vulkan, gl] = [Backends::DX12, Backends::VULKAN, Backends::GL];
        assert_eq!(search_order(Platform::Windows, None), [dx12, vulkan, gl]);
        assert_eq!(search_order(Platform::Windows, Some(wgpu::Backend::Dx12)), [vulkan, gl, dx12]);
        assert_eq!(search_order(Platform::Other, Some(wgpu::Backend::Vulkan)), [Backends::PRIMARY, gl]);
    }

    #[test]
    fn only_linux_keeps_the_drivers_order_of_adapters() {
        assert_eq!(
            [Platform::Other, Platform::Windows, Platform::Mac].map(power_preference),
            [PowerPreference::None, PowerPreference::LowPower, PowerPreference::LowPower]
        );
    }
}
