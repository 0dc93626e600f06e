//! Small programs with one fault each, of the kinds that real ones have.

use std::time::Duration;

use tilepane::prelude::*;
use tilepane::testing::Harness;

/// A program with the usual clutter around it, which draws the monkey's attention and has no fault.
pub(super) fn open<S: 'static>(state: S, view: fn(&mut S, &mut Ui)) -> Harness<'static, S> {
    let (mut sync, mut volume, mut search, mut size) = (false, 5, String::new(), 0);
    let view = move |state: &mut S, ui: &mut Ui| {
        row().gap(8).show(ui, |ui| {
            checkbox(&mut sync, "Sync").show(ui);
            slider(&mut volume, 0..=10).name("Volume").width(80).show(ui);
            text_input(&mut search).name("Search").width(80).show(ui);
            select(&mut size, [(0, "Small"), (1, "Large")]).name("Size").width(90).show(ui);
        });
        view(state, ui);
    };
    Harness::new(state, view).size(400, 300)
}

#[derive(Default)]
pub(super) struct Notes {
    titles: Vec<String>,
    chosen: Option<usize>,
    made: usize,
}

/// Deleting leaves the index of the chosen note behind.
pub(super) fn notes(notes: &mut Notes, ui: &mut Ui) {
    if button("New").show(ui).clicked() {
        notes.made += 1;
        notes.titles.push(format!("Note {}", notes.made));
    }
    let mut doomed = None;
    scroll().height(150).show(ui, |ui| {
        for (index, title) in notes.titles.iter().enumerate() {
            let note = button(title).key(title).show(ui);
            if note.clicked() {
                notes.chosen = Some(index);
            }
            context_menu(&note).key(title).show(ui, |ui| {
                if menu_item("Delete").show(ui).clicked() {
                    doomed = Some(index);
                }
            });
        }
    });
    doomed.map(|index| notes.titles.remove(index));
    label(notes.chosen.map_or("", |index| &notes.titles[index])).show(ui);
}

#[derive(Default)]
pub(super) struct Bill {
    people: String,
    share: u32,
}

/// It refuses what is not a number, but not nobody.
pub(super) fn bill(bill: &mut Bill, ui: &mut Ui) {
    text_input(&mut bill.people).name("People").show(ui);
    if button("Split").show(ui).clicked()
        && let Ok(people) = bill.people.parse::<u32>()
    {
        bill.share = 120 / people;
    }
    label(bill.share).show(ui);
}

/// A long title is cut by bytes. It is edited in a window of its own.
pub(super) fn titles((title, is_open): &mut (String, bool), ui: &mut Ui) {
    *is_open |= button("Rename").show(ui).clicked();
    if *is_open {
        let rename = window("Rename").size(240, 80).show(ui, |ui| text_input(title).name("Title").show(ui));
        *is_open = !rename.dismissed();
    }
    label(&title[..title.len().min(10)]).show(ui);
}

#[derive(Default)]
pub(super) struct SignUp {
    page: Option<u8>,
    email: String,
    agrees: bool,
    plan: Option<u8>,
}

/// The last page of a dialog, behind a form that is checked, takes for granted that a plan was chosen.
pub(super) fn sign_up(form: &mut SignUp, ui: &mut Ui) {
    if button("Sign up").show(ui).clicked() {
        *form = SignUp { page: Some(0), ..SignUp::default() };
    }
    let Some(page) = form.page else { return };
    let wizard = dialog("New account").width(300).show(ui, |ui| {
        match page {
            0 => _ = text_input(&mut form.email).name("Email").show(ui),
            1 => _ = checkbox(&mut form.agrees, "I agree").show(ui),
            _ => _ = select(&mut form.plan, [(Some(0), "Free"), (Some(1), "Paid")]).name("Plan").show(ui),
        }
        let is_valid = form.email.contains('@') && form.email.contains('.') && (page == 0 || form.agrees);
        row().gap(8).show(ui, |ui| {
            if button("Cancel").show(ui).clicked() {
                ui.dismiss();
            }
            if page < 2 && button("Next").disabled(!is_valid).show(ui).clicked() {
                form.page = Some(page + 1);
            }
            if page == 2 && button("Finish").show(ui).clicked() {
                form.plan.expect("a plan was chosen");
                ui.dismiss();
            }
        });
    });
    form.page.take_if(|_| wizard.dismissed());
}

#[derive(Default)]
pub(super) struct Cart {
    apples: i32,
    has_coupon: bool,
}

impl Cart {
    pub(super) fn total(&self) -> i32 {
        self.apples * 3 - if self.has_coupon { 10 } else { 0 }
    }
}

/// The coupon needs four apples, and stays when they are put back.
pub(super) fn cart(cart: &mut Cart, ui: &mut Ui) {
    cart.apples += i32::from(button("Add").show(ui).clicked());
    cart.apples -= i32::from(button("Remove").disabled(cart.apples == 0).show(ui).clicked());
    checkbox(&mut cart.has_coupon, "Coupon").disabled(cart.apples < 4).show(ui);
}

/// Tags are keyed by their text, and the same one can be added twice.
pub(super) fn tags((draft, tags): &mut (String, Vec<String>), ui: &mut Ui) {
    if text_input(draft).name("New tag").show(ui).submitted() && !draft.is_empty() {
        tags.push(std::mem::take(draft));
    }
    for tag in tags {
        label(&*tag).key(&*tag).show(ui);
    }
}

/// A message is sent after five seconds. Undo drops the message, but not the timer.
pub(super) fn outbox((message, due): &mut (Option<&'static str>, Option<Duration>), ui: &mut Ui) {
    if button("Send").show(ui).clicked() {
        (*message, *due) = (Some("Hello"), Some(ui.now() + ms(5000)));
    }
    if due.is_some() && button("Undo").show(ui).clicked() {
        *message = None;
    }
    if due.take_if(|due| *due <= ui.now()).is_some() {
        message.take().expect("a message is waiting");
    }
    due.inspect(|due| ui.wake_after(*due - ui.now()));
}

/// The last of many settings, far out of view, cannot be combined with the first.
pub(super) fn settings(flags: &mut [bool; 30], ui: &mut Ui) {
    scroll().height(200).show(ui, |ui| {
        for (index, flag) in flags.iter_mut().enumerate() {
            checkbox(flag, format_args!("Option {index}")).key(index).show(ui);
        }
    });
    assert!(!(flags[0] && flags[29]), "the options conflict");
}

pub(super) struct Inbox {
    pub(super) mails: Vec<u32>,
    asking: Option<usize>,
}

impl Default for Inbox {
    fn default() -> Self {
        Self { mails: vec![1, 2, 3], asking: None }
    }
}

/// The mail that a dialog asks about can go while the dialog is open.
pub(super) fn inbox(inbox: &mut Inbox, ui: &mut Ui) {
    for (index, mail) in inbox.mails.iter().enumerate() {
        if button(format_args!("Archive mail {mail}")).key(mail).show(ui).clicked() {
            inbox.asking = Some(index);
        }
    }
    let Some(index) = inbox.asking else { return };
    let question = dialog("Archive it?").width(200).show(ui, |ui| {
        if button("Yes").show(ui).clicked() {
            inbox.asking = None;
            inbox.mails.remove(index);
        }
    });
    inbox.asking.take_if(|_| question.dismissed());
}

/// Only a key reaches the command that forgets to update the label.
pub(super) fn counter((count, shown): &mut (u32, u32), ui: &mut Ui) {
    if button("Count").show(ui).clicked() {
        *count += 1;
        *shown = *count;
    }
    if ui.shortcut(Mods::COMMAND + Mods::SHIFT + Key::Char('r')) {
        *count = 0;
    }
    label(shown).name("Counted").show(ui);
}

/// A card that is dropped where it came from is looked for after it was taken out.
pub(super) fn board(lanes: &mut [Vec<&'static str>; 2], ui: &mut Ui) {
    let mut moved = None;
    for (to, name) in ["To do", "Done"].into_iter().enumerate() {
        let lane = drop_zone().key(name).name(name).padding(16);
        let card: Option<(usize, &str)> = lane.receive(ui, |ui| {
            for &card in &lanes[to] {
                drag_source((to, card)).key(card).show(ui, |ui| label(card).show(ui));
            }
        });
        moved = moved.or(card.map(|card| (card, to)));
    }
    if let Some(((from, card), to)) = moved {
        let [from, to] = lanes.get_disjoint_mut([from, to]).expect("the lanes differ");
        from.retain(|other| *other != card);
        to.push(card);
    }
}

/// A command in a submenu counts in a byte.
pub(super) fn zoom(percent: &mut u8, ui: &mut Ui) {
    menu_bar().show(ui, |ui| {
        menu("File").show(ui, |ui| _ = menu_item("Quit").show(ui).clicked().then(|| ui.close()));
        menu("View").show(ui, |ui| {
            menu("Zoom").show(ui, |ui| {
                if menu_item("In").show(ui).clicked() {
                    *percent = percent.checked_add(25).expect("the zoom fits a byte");
                }
                if menu_item("Reset").show(ui).clicked() {
                    *percent = 100;
                }
            })
        })
    });
}

/// In a narrow window there is room for no column.
pub(super) fn photos((): &mut (), ui: &mut Ui) {
    let columns = ui.window_size().x as usize / 100;
    label([1, 2, 3].chunks(columns).count()).show(ui);
}
