//! Keeps Xlib from ending the process when the X server goes.
//!
//! Xlib calls a handler then, and exits if that returns. winit cannot go on without its connection either. So on the
//! event loop's thread the handler tells the view's thread and never returns, and `run` ends there with an error.
#![expect(
    unsafe_code,
    reason = "Xlib's handler can be set only through its C interface, which winit does not wrap"
)]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use libloading::Library;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

type Display = *mut c_void;
type Handler = unsafe extern "C" fn(Display) -> c_int;
type SetHandler = unsafe extern "C" fn(Option<Handler>) -> Option<Handler>;
type SetExitHandler = unsafe extern "C" fn(Display, extern "C" fn(Display, *mut c_void), *mut c_void);
type Unlock = unsafe extern "C" fn(Display);

struct Watch {
    /// The address of winit's connection, which is never closed.
    display: usize,
    tell: Box<dyn Fn() + Send + Sync>,
    /// For connections that the program has opened itself.
    previous: Option<Handler>,
    unlock: Unlock,
    _xlib: Library,
}

/// winit makes one event loop in a process.
static WATCH: OnceLock<Watch> = OnceLock::new();

/// `tell` is called on each thread that finds the server gone, and must not return on the event loop's. It does nothing
/// on Wayland, where the loop ends with an error by itself.
pub(crate) fn on_lost_display(event_loop: &impl HasDisplayHandle, tell: impl Fn() + Send + Sync + 'static) {
    if let Ok(RawDisplayHandle::Xlib(handle)) = event_loop.display_handle().map(|handle| handle.as_raw())
        && let Some(display) = handle.display
        && let Err(error) = watch(display.as_ptr(), Box::new(tell))
    {
        log::warn!("the process will exit at once if the X server goes: {error}");
    }
}

fn watch(display: Display, tell: Box<dyn Fn() + Send + Sync>) -> Result<(), libloading::Error> {
    // SAFETY: winit has loaded this library already, so nothing is initialised. The types are those of Xlib.h, the
    // library is kept for as long as its functions are, and `display` is open.
    unsafe {
        let xlib = Library::new("libX11.so.6").or_else(|_| Library::new("libX11.so"))?;
        let (set, unlock) = (*xlib.get::<SetHandler>(b"XSetIOErrorHandler")?, *xlib.get(b"XUnlockDisplay")?);
        // From version 1.7 Xlib can be kept from exiting on other threads too, where a graphics driver may call it.
        if let Ok(set_exit) = xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler") {
            set_exit(display, go_on, std::ptr::null_mut());
        }
        let previous = set(Some(handle));
        let _ = WATCH.set(Watch { display: display.addr(), tell, previous, unlock, _xlib: xlib });
    }
    Ok(())
}

extern "C" fn go_on(_: Display, _: *mut c_void) {}

unsafe extern "C" fn handle(display: Display) -> c_int {
    let Some(watch) = WATCH.get() else { return 0 };
    if display.addr() != watch.display {
        // SAFETY: it is called as Xlib would have called it.
        return watch.previous.map_or(0, |previous| unsafe { previous(display) });
    }
    // SAFETY: Xlib has locked the display for this thread. Left so, it would hang every other that used it.
    unsafe { (watch.unlock)(display) };
    (watch.tell)();
    0
}
