use tilepane_core::input::Clipboard;

/// The system's clipboard, connected at its first use.
#[derive(Default)]
pub(crate) struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let result = clipboard.and_then(|clipboard| action(self.0.insert(clipboard)));
        result.inspect_err(|error| log::warn!("clipboard: {error}")).ok()
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        self.attempt(arboard::Clipboard::get_text)
    }

    fn set_text(&mut self, text: &str) {
        self.attempt(|clipboard| clipboard.set_text(text));
    }
}
