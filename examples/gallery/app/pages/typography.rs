use tilepane::prelude::*;

#[derive(Default)]
pub(super) struct Typography;

impl Typography {
    pub(super) fn view(&mut self, _: &mut Ui) {}
}
