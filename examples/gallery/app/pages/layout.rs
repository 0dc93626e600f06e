use super::super::parts::{AMBER, INDIGO, PALETTE, ROSE, TEAL, VIOLET, card, cards, setting, swatch, well};
use super::super::prelude::*;

pub(super) struct Layout {
    gap: i32,
    raised: bool,
    pinned: bool,
    side_first: bool,
    items: i32,
}

impl Default for Layout {
    fn default() -> Self {
        Self { gap: 8, raised: true, pinned: false, side_first: false, items: 2 }
    }
}

impl Layout {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Flexbox", "Items grow to share a line, and wrap when it is full.", |ui| {
                self.flexbox(ui, &theme)
            });
            card(ui, "Grid", "Fixed and fractional tracks, with named areas.", |ui| self.grid(ui, &theme));
            card(ui, "Stacking", "z_index decides what is on top.", |ui| self.stacking(ui, &theme));
            card(ui, "Positioning", "Absolute against a box, or fixed against the window.", |ui| {
                self.positioning(ui, &theme)
            });
            card(ui, "Sizes from content", "The least, the most, or what fits.", |ui| {
                from_content(ui, &theme)
            });
            card(ui, "Columns that fit", "columns_of keeps empty ones; auto_fit drops them.", |ui| {
                self.fitting(ui, &theme)
            });
        });
    }

    fn flexbox(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).show(ui, |ui| {
            row().wrap().gap(self.gap).show(ui, |ui| {
                let words = ["grow", "shrink", "basis", "wrap", "gap", "align items", "justify content"];
                for (word, color) in words.into_iter().zip(PALETTE.into_iter().cycle()) {
                    swatch(word, color).grow(1).show(ui);
                }
            })
        });
        setting(ui, "Gap", &mut self.gap, 0..=24, " px");
    }

    fn grid(&mut self, ui: &mut Ui, theme: &Theme) {
        let areas = match self.side_first {
            true => "Side Header Header / Side Main Main / Side Left Right",
            false => "Header Header Header / Side Main Main / Side Left Right",
        };
        well(theme).grow(1).show(ui, |ui| {
            let page = grid().right_to_left(false).grid_areas(areas).columns([px(72).into(), fr(1), fr(1)]);
            page.grow(1).gap(self.gap).show(ui, |ui| {
                let parts =
                    [("Header", INDIGO), ("Side", VIOLET), ("Main", TEAL), ("Left", AMBER), ("Right", ROSE)];
                parts.into_iter().for_each(|(name, color)| _ = swatch(name, color).grid_area(name).show(ui));
            })
        });
        checkbox(&mut self.side_first, "Run the side to the top").show(ui);
    }

    fn fitting(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).grow(1).gap(self.gap).show(ui, |ui| {
            for (columns, color) in [(grid().columns_of(56), INDIGO), (grid().auto_fit(56), TEAL)] {
                columns
                    .gap(self.gap)
                    .show(ui, |ui| (1..=self.items).for_each(|n| _ = swatch(n, color).show(ui)));
            }
        });
        setting(ui, "Items", &mut self.items, 1..=8, "");
    }

    fn stacking(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).relative().height(116).show(ui, |ui| {
            for (index, (word, color)) in (0..).zip([("First", INDIGO), ("Second", TEAL), ("Third", AMBER)]) {
                let sheet =
                    swatch(word, color).absolute().left(28 + 84 * index).top(14 + 14 * index).size(112, 60);
                sheet
                    .shadow(0, 4, 12, theme.shadow)
                    .when(self.raised && index == 1, |sheet| sheet.z_index(1))
                    .show(ui);
            }
        });
        checkbox(&mut self.raised, "Raise the second").show(ui);
    }

    fn positioning(&mut self, ui: &mut Ui, theme: &Theme) {
        well(theme).height(116).center().show(ui, |ui| {
            column().relative().show(ui, |ui| {
                button("Inbox").icon(Icon::Inbox).show(ui);
                swatch(3, ROSE)
                    .absolute()
                    .top(-9)
                    .right(-9)
                    .size(20, 20)
                    .padding(0)
                    .radius(10)
                    .font_size(11)
                    .show(ui)
            })
        });
        checkbox(&mut self.pinned, "Pin a note to the window").show(ui);
        if self.pinned {
            let note = swatch("This stays while the page scrolls", INDIGO).fixed().top(24).right(32);
            note.shadow(0, 6, 20, theme.shadow).show(ui);
        }
    }
}

fn from_content(ui: &mut Ui, theme: &Theme) {
    well(theme).gap(8).show(ui, |ui| {
        swatch("At its narrowest", INDIGO).width(Length::MinContent).text_wrap(true).show(ui);
        swatch("As wide as its line", TEAL).width(Length::MaxContent).show(ui);
        swatch("As wide as its line, up to 180 pixels", AMBER)
            .width(fit_content(180))
            .text_wrap(true)
            .show(ui)
    });
}
