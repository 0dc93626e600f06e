//! What the other threads do for one picture: get its file, and then measure or decode it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tilepane_core::text::Fonts;

use super::decode::{Picture, decode, measure};
use super::flaw::Flaw;
use super::pool::{Lane, Pool};
use super::sizing::{Extent, Room};
use super::source::{Bytes, Origin};
use crate::Word;
use crate::app::task::Outbox;

const LARGEST_FILE: u64 = 512 << 20;
/// Nearly every file tells its size within this.
const HEADER_BYTES: u64 = 128 << 10;

/// Changes when a file does: its length, and when it was written. It is `None` for what is not a file.
pub(super) type Version = Option<(u64, Option<SystemTime>)>;

#[derive(Clone)]
pub(super) enum Loaded {
    /// With the bytes, if a fetch got them, so that it need not be called again to decode them.
    Measured(Extent, Option<Bytes>),
    Decoded(Picture),
}

/// What was loaded, or the reason to show in its place.
pub(super) type Outcome = Result<(Loaded, Version), Flaw>;

pub(super) struct Order {
    pub(super) origin: Origin,
    /// Without one, the picture is only measured.
    pub(super) room: Option<Room>,
    /// It is given back if its file has not changed.
    pub(super) cached: Option<(Picture, Version)>,
    pub(super) fonts: Fonts,
    pub(super) outbox: Outbox<Outcome>,
}

/// What has come of the part that may hang.
enum Input {
    File(PathBuf, Version),
    Bytes(Bytes),
}

/// A fetch is the program's code, and a decoder may panic at damage.
fn contained<T>(work: impl FnOnce() -> Result<T, Flaw>) -> Result<T, Flaw> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Word::ImagePanicked.into()))
}

impl Order {
    /// `fetched` is what an earlier order got.
    pub(super) fn start(self, pool: &Arc<Pool>, fetched: Option<Bytes>) {
        match (&self.origin, fetched) {
            (_, Some(bytes)) => pool.run(move || self.finish(Ok(Input::Bytes(bytes)))),
            (Origin::Data(data), _) if data.is_at_hand => pool.run(move || {
                let input = self.input();
                self.finish(input)
            }),
            (origin, _) => {
                let lane = if matches!(origin, Origin::File(_)) { Lane::Disk } else { Lane::Fetch };
                pool.run_after(lane, self.outbox.job.clone(), move || {
                    let input = self.input();
                    move || self.finish(input)
                })
            }
        }
    }

    fn check_wanted(&self) -> Result<(), Flaw> {
        if self.outbox.job.is_cancelled() { Err(Word::ImageUnwanted.into()) } else { Ok(()) }
    }

    fn input(&self) -> Result<Input, Flaw> {
        self.check_wanted()?;
        match &self.origin {
            Origin::Data(data) => contained(|| (data.fetch)().map(Input::Bytes).map_err(explain_reading)),
            Origin::File(path) => match path.metadata().map_err(explain_reading)? {
                // Reading a pipe or a device might never end.
                file if !file.is_file() => Err(Word::ImageNotAFile.into()),
                file if file.len() > LARGEST_FILE => {
                    Err(Word::ImageTooManyBytes.with("size", (file.len() >> 20) as usize).into())
                }
                file => Ok(Input::File(path.clone(), Some((file.len(), file.modified().ok())))),
            },
        }
    }

    fn finish(self, input: Result<Input, Flaw>) {
        let outcome = contained(|| self.work(input?)).map_err(|cause| match &self.origin {
            Origin::File(path) => {
                let name = path.file_name().map_or(&**path, Path::new).display().to_string();
                cause.causing(Word::CannotShowFile.with("file", name))
            }
            Origin::Data(_) => cause.causing(Word::CannotShowImage),
        });
        self.outbox.send(Ok(outcome));
    }

    fn work(&self, input: Input) -> Outcome {
        self.check_wanted()?;
        let version = if let Input::File(_, version) = input { version } else { None };
        if let Some((picture, _)) = self.cached.clone().filter(|(_, old)| *old == version) {
            return Ok((Loaded::Decoded(picture), version));
        }
        let read = |most: u64| match &input {
            Input::Bytes(bytes) => Ok(bytes.clone()),
            Input::File(path, _) => read_start(path, most).map_err(explain_reading),
        };
        let loaded = match self.room {
            Some(room) => Loaded::Decoded(decode(&read(LARGEST_FILE)?, room, &self.fonts)?),
            None => {
                let measured = |most| measure((*read(most)?).as_ref(), &self.fonts);
                let is_long = version.is_some_and(|(length, _)| length > HEADER_BYTES);
                let extent = measured(HEADER_BYTES)
                    .or_else(|why| if is_long { measured(LARGEST_FILE) } else { Err(why) })?;
                let is_fetched = matches!(&self.origin, Origin::Data(data) if !data.is_at_hand);
                Loaded::Measured(extent, is_fetched.then(|| read(LARGEST_FILE)).transpose()?)
            }
        };
        Ok((loaded, version))
    }
}

fn read_start(path: &Path, most: u64) -> io::Result<Bytes> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(Arc::new(bytes))
}

fn explain_reading(error: io::Error) -> Flaw {
    match error.kind() {
        ErrorKind::NotFound => Word::ImageMissing.into(),
        ErrorKind::PermissionDenied => Word::ImageForbidden.into(),
        _ => Word::ImageUnreadable.with("detail", error.to_string()).into(),
    }
}
