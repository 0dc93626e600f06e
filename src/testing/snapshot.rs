use std::path::PathBuf;

use super::harness::Harness;

impl<S> Harness<'_, S> {
    /// Compares the frame with `tests/snapshots/NAME.png`. `UPDATE_SNAPSHOTS=1` writes that file instead.
    ///
    /// # Panics
    /// If any pixel differs, or the file is missing.
    #[track_caller]
    pub fn snapshot(&mut self, name: &str) {
        let root = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        let folder = root.join("tests/snapshots");
        let (path, actual) = (folder.join(format!("{name}.png")), self.image());
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some_and(|value| value == "1") {
            std::fs::create_dir_all(&folder)
                .unwrap_or_else(|error| panic!("cannot make {}: {error}", folder.display()));
            return actual
                .save(&path)
                .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
        }
        let expected = image::open(&path).unwrap_or_else(|error| {
            panic!("cannot read {}: {error}. UPDATE_SNAPSHOTS=1 records it", path.display())
        });
        assert!(
            expected.into_rgba8() == actual,
            "the frame differs from {}. UPDATE_SNAPSHOTS=1 accepts it",
            path.display()
        );
    }
}
