//! What a keystroke costs in a long document: `cargo bench --bench keystroke`.

use tilepane::prelude::*;
use tilepane::testing::Harness;

const PARAGRAPH: &str = "A view says what the window should look like now. The tree remembers what it looked like \
    before, and the difference is all that gets drawn. The rest of the document stays as it is.\n";

/// From the key to the composited frame, in a text area that fills an 800 by 600 window. The caret is near
/// the start, so nearly all of the string moves. Words are typed, and then deleted.
#[divan::bench(args = [1, 10], sample_count = 1000, sample_size = 1)]
fn megabytes(bencher: divan::Bencher, megabytes: usize) {
    let document = PARAGRAPH.repeat(megabytes * 1_000_000 / PARAGRAPH.len() + 1);
    let mut app = Harness::new(document, |text, ui| _ = text_area(text).name("Document").grow(1).show(ui));
    app.get("Document").click();
    let typed = "Some more words, which make the paragraph wrap once more than it did. ";
    let mut keys = typed.chars().map(Key::Char).chain(typed.chars().map(|_| Key::Backspace)).cycle();
    bencher.bench_local(|| keys.next().map(|key| app.press(key)));
}

fn main() {
    divan::main();
}
