//! What stayed of a text that the program has changed.

/// How many bytes two series of equally long chunks share before they differ.
fn shared<'a>(a: impl Iterator<Item = &'a [u8]>, b: impl Iterator<Item = &'a [u8]>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum()
}

/// The lengths of the start and of the end that two texts share. They may overlap.
pub(crate) fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    let (a, b, mut head, mut tail) = (old.as_bytes(), new.as_bytes(), 0, 0);
    for step in [1024, 1] {
        head += shared(a[head..].chunks(step), b[head..].chunks(step));
        tail += shared(a[..a.len() - tail].rchunks(step), b[..b.len() - tail].rchunks(step));
    }
    (old.floor_char_boundary(head), old.len() - old.ceil_char_boundary(old.len() - tail))
}

/// Where the text that starts at `offset` in `old` is in `new`. Of several places, it is the nearest.
pub(super) fn relocate(old: &str, offset: usize, new: &str) -> Option<usize> {
    const SAMPLE: usize = 32;
    let sample = old.as_bytes().get(offset..offset + SAMPLE)?;
    memchr::memmem::find_iter(new.as_bytes(), sample).min_by_key(|found| found.abs_diff(offset))
}
