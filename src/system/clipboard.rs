//! The system's clipboard. Its owner is another program, which may be slow or stopped, so other threads do the
//! waiting.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use tilepane_core::Image;
use tilepane_core::input::Clipboard;

/// How long a view that asks for the content waits for it, and how long the end of the program waits for a copy.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// For this long, a view that asks again gets the answer that it missed, or none, without another wait.
const SAME_QUESTION: Duration = Duration::from_secs(4);
/// After this, nobody waits for a read.
pub(super) const LONGEST_READ: Duration = Duration::from_secs(15);
/// How often a copy is tried while another program has the clipboard open, as it can on Windows.
const RETRY: Duration = Duration::from_millis(100);

/// The limit on any picture.
const MOST_PIXELS: usize = 16_384 * 16_384;

#[derive(Clone)]
pub(super) enum Content {
    Text(String),
    Image(Image),
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Text,
    Image,
    /// A picture only if there is no text, which then need not wait for one to be made and decoded.
    Either,
}

/// The content, once its owner has given it.
pub(super) type Answer = Receiver<Option<Content>>;
type Wake = Arc<dyn Fn() + Send + Sync>;

enum Order {
    Write(Content),
    Read(Wanted, Sender<Option<Content>>),
}

/// Connects at its first use. Clones are the same connection.
#[derive(Clone)]
pub(crate) struct SystemClipboard(Rc<RefCell<State>>);

struct State {
    wake: Wake,
    /// The orders to the thread, and a channel that closes when it ends.
    worker: Option<(Sender<Order>, Receiver<()>)>,
    /// What was read for the paste that is being applied.
    prepared: Option<Option<Content>>,
    /// The reads that took too long for the view that asked, and when each began.
    missed: Vec<(Wanted, Answer, Instant)>,
}

impl SystemClipboard {
    /// `wake` is called when a read ends.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Rc::new(State { wake: Arc::new(wake), worker: None, prepared: None, missed: Vec::new() }.into()))
    }

    pub(super) fn start_reading(&self) -> Answer {
        let state = &mut *self.0.borrow_mut();
        state.missed.clear();
        state.start_reading(Wanted::Either)
    }

    /// Makes this the answer to the view, until it is taken back with `None` or something is copied.
    pub(super) fn prepare(&self, content: Option<Option<Content>>) {
        self.0.borrow_mut().prepared = content;
    }

    pub(super) fn is_prepared(&self) -> bool {
        self.0.borrow().prepared.is_some()
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        if let Content::Text(text) = self.0.borrow_mut().ask(Wanted::Text)? { Some(text) } else { None }
    }

    fn set_text(&mut self, text: &str) {
        self.0.borrow_mut().copy(Content::Text(text.into()));
    }

    fn image(&mut self) -> Option<Image> {
        if let Content::Image(image) = self.0.borrow_mut().ask(Wanted::Image)? { Some(image) } else { None }
    }

    fn set_image(&mut self, image: &Image) {
        self.0.borrow_mut().copy(Content::Image(image.clone()));
    }
}

impl State {
    fn ask(&mut self, wanted: Wanted) -> Option<Content> {
        if let Some(content) = &self.prepared {
            return content.clone();
        }
        self.missed.retain(|(.., asked)| asked.elapsed() < SAME_QUESTION);
        let missed = self.missed.extract_if(.., |(kind, ..)| *kind == wanted).next();
        let (_, answer, asked) =
            missed.unwrap_or_else(|| (wanted, self.start_reading(wanted), Instant::now()));
        let outcome = answer.recv_timeout(LONGEST_WAIT.saturating_sub(asked.elapsed()));
        if matches!(outcome, Err(RecvTimeoutError::Timeout)) {
            self.missed.push((wanted, answer, asked));
        }
        outcome.ok().flatten()
    }

    fn copy(&mut self, content: Content) {
        (self.prepared, self.missed) = (None, Vec::new());
        self.order(Order::Write(content));
    }

    fn start_reading(&mut self, wanted: Wanted) -> Answer {
        let (reply, answer) = channel();
        self.order(Order::Read(wanted, reply));
        answer
    }

    fn order(&mut self, order: Order) {
        let (orders, _) = self.worker.get_or_insert_with(|| {
            let ((orders, inbox), (alive, ended), wake) = (channel(), channel(), self.wake.clone());
            spawn(move || {
                serve(&inbox, &wake);
                drop(alive);
            });
            (orders, ended)
        });
        // It fails only if there is no thread, which has been logged.
        let _ = orders.send(order);
    }
}

impl Drop for State {
    /// Lets the last copy through, and arboard hand it to a clipboard manager.
    fn drop(&mut self) {
        if let Some((orders, ended)) = self.worker.take() {
            drop(orders);
            let _ = ended.recv_timeout(LONGEST_WAIT);
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = std::thread::Builder::new().name("clipboard".into()).spawn(work) {
        log::warn!("clipboard: {error}");
    }
}

/// Keeps copies and pastes in order. Each read has a thread, so that a stopped owner holds up nothing else.
fn serve(orders: &Receiver<Order>, wake: &Wake) {
    // On X11 the content is on offer only while this lives.
    let mut connection = None;
    // What the system did not take can still be pasted in this program, so a cut loses nothing.
    let (mut unsent, mut is_occupied) = (None::<Content>, false);
    loop {
        match orders.recv_timeout(if is_occupied { RETRY } else { Duration::MAX }) {
            Ok(Order::Write(content)) => unsent = Some(content),
            Ok(Order::Read(wanted, reply)) => {
                let (unsent, wake) = (unsent.clone(), wake.clone());
                spawn(move || {
                    let content = if is_occupied { unsent } else { read(wanted).or(unsent) };
                    if reply.send(content).is_ok() {
                        wake();
                    }
                });
                continue;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let outcome = connection.take().map_or_else(arboard::Clipboard::new, Ok).and_then(|clipboard| {
            unsent.as_ref().map_or(Ok(()), |content| write(connection.insert(clipboard), content))
        });
        is_occupied = matches!(outcome, Err(arboard::Error::ClipboardOccupied));
        match outcome {
            Ok(()) => unsent = None,
            Err(_) if is_occupied => {}
            Err(error) => log::warn!("cannot copy to other programs: {error}"),
        }
    }
}

fn write(clipboard: &mut arboard::Clipboard, content: &Content) -> Result<(), arboard::Error> {
    match content {
        Content::Text(text) => clipboard.set_text(text),
        Content::Image(image) => {
            let [width, height] = image.size().to_array().map(|side| side as usize);
            clipboard.set_image(arboard::ImageData {
                width,
                height,
                bytes: image.to_rgba().into_raw().into(),
            })
        }
    }
}

fn read(wanted: Wanted) -> Option<Content> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if super::selection_owner::is_silent(LONGEST_READ) {
        return None;
    }
    let outcome = arboard::Clipboard::new().and_then(|mut clipboard| match wanted {
        Wanted::Text => read_text(&mut clipboard),
        Wanted::Image => read_image(&mut clipboard),
        Wanted::Either => read_text(&mut clipboard).or_else(|_| read_image(&mut clipboard)),
    });
    outcome.inspect_err(|error| log::warn!("cannot paste from other programs: {error}")).ok()
}

fn read_text(clipboard: &mut arboard::Clipboard) -> Result<Content, arboard::Error> {
    let started = Instant::now();
    let text = clipboard.get_text().or_else(|error| {
        // Through Xwayland nothing has waited for the owner, and arboard refuses an answer that takes seconds.
        let was_late = (LONGEST_WAIT..LONGEST_READ).contains(&started.elapsed());
        if was_late { clipboard.get_text() } else { Err(error) }
    });
    text.map(Content::Text)
}

fn read_image(clipboard: &mut arboard::Clipboard) -> Result<Content, arboard::Error> {
    let arboard::ImageData { width, height, bytes } = clipboard.get_image()?;
    let is_sound = (1..=MOST_PIXELS).contains(&width.saturating_mul(height));
    let image = is_sound.then(|| Image::from_rgba(width as u32, height as u32, bytes.into_owned()).ok());
    image.flatten().map(Content::Image).ok_or(arboard::Error::ConversionFailure)
}
