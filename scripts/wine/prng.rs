//! bcryptprimitives.dll, which Rust's standard library needs and Wine 8.0 lacks. It is no part of tilepane.
#![no_std]

#[link(name = "advapi32", kind = "raw-dylib")]
unsafe extern "system" {
    fn SystemFunction036(data: *mut u8, len: u32) -> u8;
}

#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(data: *mut u8, len: usize) -> i32 {
    // SAFETY: the caller lends `len` bytes, as both functions ask.
    unsafe { SystemFunction036(data, len as u32).into() }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
