//! A settled frame is final: another run of the view changes no pixel.

use tilepane::prelude::*;

use crate::support::{assert_final, window};

#[test]
fn an_idle_run_after_a_long_paste_or_a_jump_changes_no_pixel() {
    let mut app = window(String::new(), |text, ui| _ = text_area(text).autofocus().grow(1).show(ui));
    app.set_clipboard(&("1\n".repeat(500) + &"a longer line\n".repeat(300)));
    let chords = [Key::Char('v'), Key::Home, Key::End, Key::Char('z')].map(|key| Mods::COMMAND + key);
    for chord in chords {
        app.press(chord);
        assert_final(&mut app);
    }
}

#[test]
fn nor_does_one_after_a_list_has_jumped() {
    for sticks in [false, true] {
        let mut app = window(None, move |target, ui| {
            let rows = list(5000).scroll_to(*target).when(sticks, |rows| rows.stick_to_end()).grow(1);
            rows.show(ui, |ui, index| label(index).height(10 + index / 50).show(ui));
        });
        for target in [None, Some(2000), Some(4999), Some(30)] {
            *app.state_mut() = target;
            assert_final(&mut app);
        }
    }
}
