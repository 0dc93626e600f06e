//! How a running view reaches the device of its window's back end.

use std::cell::RefCell;

use tilepane_core::Ui;
use tilepane_core::tree::{Tree, Waker};
use tilepane_render::gpu::{DeviceSource, Gpu, GpuBackend};
use tilepane_render::{Compositor, RenderError};

#[derive(Default)]
struct Loan {
    source: Option<DeviceSource>,
    /// The device that viewports were last given, if there was one, and how to make them ask again.
    borrowed: Option<(Option<Gpu>, Waker)>,
}

/// Tells a tree where its device now comes from. If its viewports drew with another, they run again.
pub(crate) fn lend_device(tree: &mut Tree, compositor: &Compositor) {
    let source = compositor.backend().map(GpuBackend::device_source);
    #[cfg(feature = "cpu")]
    let source = source.or_else(|| compositor.backend().map(tilepane_render::cpu::CpuBackend::device_source));
    let Some(source) = source else { return };
    let loan = tree.shared::<RefCell<Loan>>();
    let mut loan = loan.borrow_mut();
    let is_first = loan.source.is_none();
    let is_outdated = |(old, _): &mut (Option<Gpu>, Waker)| match (old, source.open()) {
        (Some(old), Ok(new)) => !old.is_same(&new),
        (None, Err(_)) => is_first,
        _ => true,
    };
    if let Some((_, waker)) = loan.borrowed.take_if(is_outdated) {
        waker.wake();
    }
    loan.source = Some(source);
}

/// `None` in a window that has only just been declared. The view runs again when the answer changes.
pub(super) fn borrow_device(ui: &mut Ui) -> Option<Result<Gpu, RenderError>> {
    let loan = ui.shared::<RefCell<Loan>>();
    let mut loan = loan.borrow_mut();
    let device = loan.source.as_ref().map(DeviceSource::open);
    loan.borrowed = Some((device.clone().and_then(Result::ok), ui.waker()));
    device
}
