//! What stayed of a text that the program has changed.

use super::buffer::Buffer;

/// How many bytes two series of equally long chunks share before they differ.
fn shared<'a>(a: impl Iterator<Item = &'a [u8]>, b: impl Iterator<Item = &'a [u8]>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum()
}

fn steps(bytes: &[u8]) -> [usize; 3] {
    [bytes.len().clamp(1, 4096), 64, 1]
}

fn shared_start(a: &[u8], b: &[u8]) -> usize {
    steps(a).iter().fold(0, |same, &step| same + shared(a[same..].chunks(step), b[same..].chunks(step)))
}

fn shared_end(a: &[u8], b: &[u8]) -> usize {
    steps(a).iter().fold(0, |same, &step| {
        same + shared(a[..a.len() - same].rchunks(step), b[..b.len() - same].rchunks(step))
    })
}

/// Adds up what `compare` finds in each chunk, up to the first that differs. It also gets the sum so far.
fn through<'a>(chunks: impl Iterator<Item = &'a str>, compare: impl Fn(&[u8], usize) -> usize) -> usize {
    let mut sum = 0;
    for chunk in chunks {
        let same = compare(chunk.as_bytes(), sum);
        sum += same;
        if same < chunk.len() {
            break;
        }
    }
    sum
}

/// The lengths of the start and of the end that two texts share. They may overlap.
#[cfg(feature = "markdown")]
pub(crate) fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    let (head, tail) =
        (shared_start(old.as_bytes(), new.as_bytes()), shared_end(old.as_bytes(), new.as_bytes()));
    (old.floor_char_boundary(head), old.len() - old.ceil_char_boundary(old.len() - tail))
}

/// The lengths of the start and of the end that an editor's text shares with another. They may overlap.
pub(super) fn ends_kept(old: &Buffer, new: &str) -> (usize, usize) {
    let (length, new) = (old.len(), new.as_bytes());
    let head = through(old.chunks(0..length), |chunk, same| shared_start(chunk, &new[same..]));
    let tail =
        through(old.chunks(0..length).rev(), |chunk, same| shared_end(chunk, &new[..new.len() - same]));
    (old.floor(head), length - old.ceil(length - tail))
}

/// Where the text that starts at `offset` in `old` is in `new`. Of several places, it is the nearest.
pub(super) fn relocate(old: &Buffer, offset: usize, new: &str) -> Option<usize> {
    const SAMPLE: usize = 32;
    let sample: Vec<u8> = (offset..offset + SAMPLE).map(|at| old.byte(at)).collect::<Option<_>>()?;
    memchr::memmem::find_iter(new.as_bytes(), &sample).min_by_key(|found| found.abs_diff(offset))
}
