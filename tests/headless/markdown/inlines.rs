use tilepane::prelude::*;
use tilepane::testing::{named, role};
use tilepane::widgets::{MarkdownPicture, Span, markdown};

use super::{outline, page};
use crate::support::{assert_calm, window};

#[test]
fn emphasis_of_each_kind_looks_as_its_spans_do() {
    type Style = fn(Span) -> Span;
    let cases: [(&str, Style); _] = [
        ("*b*", Span::italic),
        ("_b_", Span::italic),
        ("**b**", |span| span.font_weight(650)),
        ("__b__", |span| span.font_weight(650)),
        ("***b***", |span| span.font_weight(650).italic()),
        ("~~b~~", Span::strikethrough),
        ("*~~b~~*", |span| span.italic().strikethrough()),
    ];
    for (text, style) in cases {
        let mut spans = window((), |(), ui| {
            _ = rich_text().show(ui, |text| _ = text.add("a ").add(style(span("b"))).add(" c"))
        });
        assert!(page(&format!("a {text} c")).image() == spans.image(), "{text}");
    }
}

#[test]
fn marks_that_open_nothing_are_text() {
    for text in
        ["2 * 3 * 4", "snake_case_name", "**open", "`open", "[open](", "[unknown]", "a < b", "&nothing;"]
    {
        assert_eq!(outline(text), format!("Label {text:?}"));
    }
}

#[test]
fn code_spans_entities_and_escapes_give_their_characters() {
    for (text, shown) in [
        ("`*a* &amp;`", "*a* &amp;"),
        ("`` a`b ``", "a`b"),
        ("`a\nb`", "a b"),
        ("&copy; &#233; &#x3A9; &lt;b&gt;", "© é Ω <b>"),
        (r"\*a\* \[b\] \\ \q", r"*a* [b] \ \q"),
    ] {
        assert_eq!(outline(text), format!("Label {shown:?}"));
    }
    assert!(page("`a`").image() != page("a").image());
}

#[test]
fn only_a_hard_break_starts_a_line_unless_all_are_kept() {
    assert_eq!(outline("a  \nb\\\nc\nd"), r#"Label "a\nb\nc d""#);
    let mut app = window(false, |keeps, ui| _ = markdown("a\nb").line_breaks(*keeps).show(ui));
    assert_eq!(app.get(role(Role::Label)).name(), "a b");
    *app.state_mut() = true;
    assert_eq!(app.get(role(Role::Label)).name(), "a\nb");
}

#[test]
fn a_link_of_each_kind_tells_its_address() {
    const DEFINED: &str = "\n\n[Straße]: /defined (Its title)\n[straße]: /second";
    for (text, name, address, description) in [
        ("[a *b* `c`](/to 'A title')", "a b c", "/to", "A title"),
        ("[a](<with space>)", "a", "with space", "with space"),
        ("# [a](#part)", "a", "#part", "#part"),
        ("|[a](x?b&amp;c)|\n|-|", "a", "x?b&c", "x?b&c"),
        ("[a][STRASSE]", "a", "/defined", "Its title"),
        ("[straße][]", "straße", "/defined", "Its title"),
        ("[straße]", "straße", "/defined", "Its title"),
        ("<irc://example.org>", "irc://example.org", "irc://example.org", ""),
        ("<ann@example.org>", "ann@example.org", "mailto:ann@example.org", "mailto:ann@example.org"),
        (
            "See https://example.org/a_b?c=d&e.",
            "https://example.org/a_b?c=d&e",
            "https://example.org/a_b?c=d&e",
            "",
        ),
        ("(http://example.org/A_(b))", "http://example.org/A_(b)", "http://example.org/A_(b)", ""),
        ("**www.example.org**!", "www.example.org", "https://www.example.org", "https://www.example.org"),
        ("[![logo](logo.png)](/home)", "logo", "/home", "/home"),
    ] {
        let text = format!("{text}{DEFINED}");
        let mut app = window(Vec::new(), |heard, ui| {
            _ = markdown(&text).on_link(|to| heard.push(to.to_owned())).show(ui)
        });
        assert_eq!(app.get(named(name).role(Role::Link)).description(), description);
        app.get(role(Role::Link)).click();
        app.press(Key::Enter);
        assert_eq!(app.state(), &[address; 2]);
    }
    for text in ["`https://example.org`", "awww.so cute", "https:// alone"] {
        assert!(page(text).find(role(Role::Link)).is_none(), "{text}");
    }
}

#[test]
fn a_picture_has_its_own_size_within_the_text_and_can_be_a_link() {
    let red = |width| Image::from_fn(width, 40, |_, _| Color::RED);
    let (small, large) = (red(60), red(800));
    let text = "Before ![a *small* one](small 'Its title') after\n\n![large](large)\n\n[![linked](small)](/to)\n\n\
        |b|\n|-|\n|![cell](small)|\n\n![](folder/missing.png)";
    let mut app = window(None, |heard, ui| {
        let resolve =
            |address: &str| [("small", &small), ("large", &large)].into_iter().find(|it| it.0 == address);
        let document =
            markdown(text).pictures(|address| Some(MarkdownPicture::Image(resolve(address)?.1.clone())));
        document.on_link(|to| *heard = Some(to.to_owned())).show(ui);
    });
    let inline = app.get(named("a small one").role(Role::Image)).rect();
    assert!(inline.size() == vec2(60.0, 40.0) && inline.min.x > 30.0);
    assert_eq!(app.get("a small one").description(), "Its title");
    assert_eq!(app.get("large").rect().size(), vec2(400.0, 20.0));
    assert_eq!(app.get(named("cell").role(Role::Image)).rect().size(), vec2(60.0, 40.0));
    assert_eq!(app.get("missing.png").role(), Role::Label);
    app.get("linked").click();
    assert_eq!(app.state().as_deref(), Some("/to"));
    app.resize(1000, 300);
    assert_eq!(app.get("large").rect().size(), vec2(800.0, 40.0));
    assert_calm(&mut app);
}
