use tilepane::prelude::*;

#[derive(Default)]
pub(super) struct Code;

impl Code {
    pub(super) fn view(&mut self, _: &mut Ui) {}
}
