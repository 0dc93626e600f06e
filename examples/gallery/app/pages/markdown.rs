use tilepane::prelude::*;

#[derive(Default)]
pub(super) struct Document;

impl Document {
    pub(super) fn view(&mut self, _: &mut Ui) {}
}
