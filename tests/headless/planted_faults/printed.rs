#[test]
#[should_panic(expected = "index out of bounds")]
fn stale_index_shrunk() {
    use tilepane::{Role, testing::named};

    let mut app = open(Notes::default(), notes);
    app.get("New").click();
    app.get("Note 1").click();
    app.get(named("Note 1").role(Role::Button)).right_click();
    app.get("Delete").click();
}

#[test]
#[should_panic(expected = "divide by zero")]
fn division_by_zero_shrunk() {
    let start = || open(Bill::default(), bill);
    let mut app = start();
    app.get("People").click();
    app.type_text("0");
    app.get("Split").click();
}

#[test]
#[should_panic(expected = "not a char boundary")]
fn cut_character_shrunk() {
    let mut app = open(Default::default(), titles);
    app.get("Rename").click();
    app.switch_to("Rename");
    app.get("Title").click();
    app.type_text("aééééé");
}

#[test]
#[should_panic(expected = "a plan was chosen")]
fn end_of_a_wizard_shrunk() {
    let mut app = open(SignUp::default(), sign_up);
    app.get("Sign up").click();
    app.type_text("@.");
    app.get("Next").click();
    app.get("I agree").click();
    app.get("Next").click();
    app.get("Finish").click();
}

#[test]
#[should_panic(expected = "the total is never negative")]
fn negative_total_shrunk() {
    let least = 0;
    let mut app = open(Cart::default(), cart);
    for _ in 0..4 {
        app.get("Add").click();
    }
    app.get("Coupon").click();
    app.get("Remove").click();
    let cart = app.state();
    assert!(cart.total() >= least, "the total is never negative");
}

#[test]
#[should_panic(expected = "the same key")]
fn duplicate_key_shrunk() {
    use tilepane::Key;

    let mut app = open(Default::default(), tags);
    app.get("New tag").click();
    app.type_text("0");
    app.press(Key::Enter);
    app.type_text("0");
    app.press(Key::Enter);
    assert!(app.warnings().is_empty(), "{:?}", app.warnings());
}

#[test]
#[should_panic(expected = "a message is waiting")]
fn forgotten_timer_shrunk() {
    use tilepane::ms;

    let mut app = open((None, None), outbox);
    app.get("Send").click();
    app.get("Undo").click();
    app.advance(ms(5000));
}

#[test]
#[should_panic(expected = "the options conflict")]
fn scrolled_away_shrunk() {
    let mut app = {
        let flags = [false; 30];
        open(flags, settings)
    };
    app.get("Option 29").scroll_into_view();
    app.get("Option 29").click();
    app.get("Option 0").scroll_into_view();
    app.get("Option 0").click();
}

#[test]
#[should_panic(expected = "removal index")]
fn data_changes_under_a_dialog_shrunk() {
    let mut app = open(Inbox::default(), inbox);
    app.get("Archive mail 3").click();
    // a mail is deleted elsewhere
    {
        let inbox = app.state_mut();
        inbox.mails.truncate(2);
    }
    app.get("Yes").click();
}

#[test]
#[should_panic(expected = "the label shows the count")]
fn stale_label_shrunk() {
    use tilepane::{Key, Mods};

    let mut app = open((0, 0), counter);
    app.get("Count").click();
    app.press(Mods::COMMAND + Mods::SHIFT + Key::Char('r'));
    assert!(app.get("Counted").value() == app.state().0.to_string(), "the label shows the count");
}

#[test]
#[should_panic(expected = "the lanes differ")]
fn dropped_in_place_shrunk() {
    let mut app = open([vec!["Paint", "Sand"], vec![]], board);
    app.get("Paint").drag_by(0, 10);
}

#[test]
#[should_panic(expected = "the zoom fits a byte")]
fn overflow_in_a_submenu_shrunk() {
    let mut app = open(100, zoom);
    for _ in 0..7 {
        app.get("View").click();
        app.get("Zoom").click();
        app.get("In").click();
    }
}

#[test]
#[should_panic(expected = "chunk size must be non-zero")]
fn narrow_window_shrunk() {
    let mut app = open((), photos);
    app.resize(1, 302);
}
