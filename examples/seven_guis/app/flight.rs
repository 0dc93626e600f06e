use tilepane::prelude::*;

pub(super) struct Flight {
    returns: bool,
    out: Date,
    back: Date,
    is_booked: bool,
}

impl Flight {
    pub(super) fn new(today: Date) -> Self {
        Self { returns: false, out: today, back: today, is_booked: false }
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        column().max_width(280).gap(16).show(ui, |ui| {
            let trips = [(false, "One-way flight"), (true, "Return flight")];
            field("Trip").show(ui, |ui| select(&mut self.returns, trips).show(ui));
            let (mut out_error, mut back_error) = (None, None);
            field("Departure").show(ui, |ui| date_picker(&mut self.out).error_into(&mut out_error).show(ui));
            field("Return").disabled(!self.returns).show(ui, |ui| {
                let back = date_picker(&mut self.back);
                back.when(self.returns, |back| back.range(self.out..).error_into(&mut back_error)).show(ui)
            });
            let is_wrong = out_error.or(back_error).is_some();
            self.is_booked |= button("Book").primary().disabled(is_wrong).show(ui).clicked();
        });
        if self.is_booked {
            self.is_booked = !dialog("Booked").show(ui, |ui| self.confirm(ui)).dismissed();
        }
    }

    fn confirm(&self, ui: &mut Ui) {
        let Self { out, back, .. } = self;
        match self.returns {
            true => label(format_args!("You fly out on {out}, and back on {back}.")).show(ui),
            false => label(format_args!("You fly one way on {out}.")).show(ui),
        };
        if button("OK").primary().align_self(Align::End).show(ui).clicked() {
            ui.dismiss();
        }
    }
}
