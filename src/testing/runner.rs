//! What can be known of the test that is running.

/// The test binary's name, without the hash that cargo adds.
pub(super) fn binary() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    let stem = program.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').map_or(&*stem, |(name, _hash)| name).to_owned()
}

/// The test runner names a test's thread after it. On any other, only a call site tells tests apart.
pub(super) fn test() -> Option<String> {
    std::thread::current().name().filter(|name| *name != "main").map(str::to_owned)
}
