//! One label of thousands of lines, of which only those near the view are painted.

use super::*;
use crate::support::assert_calm;

#[test]
fn a_long_label_looks_like_a_short_one_wherever_it_is_scrolled() {
    for scale in [1.0, 1.25] {
        let [mut short, mut long] = [40, 4000].map(|lines| {
            let mut app = window(lines, |lines, ui| {
                scroll().name("Page").grow(1).show(ui, |ui| {
                    rich_text().selectable().font_size(10).line_height(2.0).show(ui, |text| {
                        for _ in 0..*lines {
                            text.add(span("same").underline().background(Color::RED)).add(" line\n");
                        }
                    })
                });
            })
            .scale(scale);
            app.get("Page").select_all_text();
            app.move_pointer(200, 100);
            app.scroll_by(0, 200);
            app
        });
        let text = |app: &mut Harness<_>| image::imageops::crop_imm(&app.image(), 0, 0, 300, 300).to_image();
        let expected = text(&mut short);
        for lines in [100, 100, 2000, 60, 60, 60, 60, -1500, -60, -60, -60, -60] {
            long.scroll_by(0, lines * 20);
            assert!(text(&mut long) == expected, "after {lines} lines at {scale}");
        }
        assert_calm(&mut long);
        *long.state_mut() = 40;
        long.scroll_by(0, -100_000);
        long.scroll_by(0, 200);
        assert!(text(&mut long) == expected);
    }
}
