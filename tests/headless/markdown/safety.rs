use tilepane::prelude::*;
use tilepane::testing::role;
use tilepane::widgets::{ImageData, MarkdownPicture, markdown};

use super::{outline, page};
use crate::support::{assert_calm, window};

#[test]
fn html_of_each_kind_is_shown_as_text() {
    for text in [
        "<script>alert(1)</script>",
        "<!-- a *comment* -->",
        "<?php a ?>",
        "<!DOCTYPE html>",
        "<![CDATA[ a ]]>",
        "<div>*a*</div>",
        "<img src='secret.png'>",
        "a <b onclick='c'>d</b> <br> <a href='e'>f</a>",
    ] {
        assert_eq!(outline(text), format!("Label {text:?}"));
    }
    assert_eq!(outline("<p>\r\n  a\r\n\r\n*b*"), "Label \"<p>\"\nLabel \"  a\"\nLabel \"b\"");
}

#[test]
fn the_signs_of_html_are_not_joined_into_arrows() {
    for text in ["<!-- a -->", "a <!-- b --> c"] {
        let mut plain = window((), |(), ui| _ = label(text).ligatures(false).show(ui));
        assert!(page(text).image() == plain.image(), "{text}");
    }
}

#[test]
fn a_picture_is_read_only_from_within_the_allowed_folder() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("allowed");
    std::fs::create_dir_all(folder.join("inner")).unwrap();
    let (secret, allowed) = (outside.path().join("secret.png"), folder.join("inner/a b.png"));
    [&secret, &allowed].into_iter().for_each(|path| image::RgbaImage::new(30, 20).save(path).unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.join("link.png")).unwrap();
        std::os::unix::fs::symlink(outside.path(), folder.join("up")).unwrap();
    }
    let shows = |address: &str| {
        let text = format!("![words](<{address}>)");
        assert_eq!(outline(&text), "Label \"words\"");
        let mut app = window((), |(), ui| _ = markdown(&text).pictures_in(&folder).show(ui));
        app.get("words").role() == Role::Image && app.get("words").rect().size() == vec2(30.0, 20.0)
    };
    for address in ["inner/a b.png", "./inner/a%20b.png?raw=1#top"] {
        assert!(shows(address), "{address}");
    }
    let absolute =
        [secret.display().to_string(), allowed.display().to_string(), format!("file://{}", secret.display())];
    let relative = [
        "../secret.png",
        "%2e%2e/secret.png",
        "inner/../../secret.png",
        "link.png",
        "up/secret.png",
        "inner",
        "",
    ];
    for address in absolute.iter().map(String::as_str).chain(relative) {
        assert!(!shows(address), "{address}");
    }
}

#[test]
fn the_program_can_allow_a_picture_later_and_take_that_back() {
    const SQUARE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>";
    let mut app = window(false, |allows, ui| {
        markdown("![words](a)")
            .pictures(|_| allows.then(|| MarkdownPicture::Data(ImageData::new(SQUARE))))
            .show(ui);
    });
    for allows in [false, true, true, false] {
        *app.state_mut() = allows;
        assert_eq!(app.get("words").role(), if allows { Role::Image } else { Role::Label });
    }
    assert_calm(&mut app);
}

#[test]
fn nesting_past_the_limit_is_shown_as_written_with_the_cause() {
    const CAUSE: &str = "Quotes and lists nest more than 16 deep here, so this is shown as written";
    for marker in ["> ", "- ", "1. "] {
        let mut app = page(&format!("{}*core*", marker.repeat(16))).size(900, 300);
        assert!(app.find("core").is_some() && app.find(CAUSE).is_none());
        for extra in [1, 5000] {
            let rest = format!("{}*core*", marker.repeat(extra));
            *app.state_mut() = format!("{}{rest}\n\nafter", marker.repeat(16));
            assert!(app.stats().nodes_declared < 500);
            assert!([CAUSE, &rest, "after"].into_iter().all(|name| app.find(name).is_some()));
        }
        assert_calm(&mut app);
    }
}

#[test]
fn the_deepest_document_leaves_the_tree_room() {
    let mut text = String::new();
    for depth in 0..16 {
        let indent = "  ".repeat(depth);
        text += &format!("{indent}-\n").repeat(50);
        text += &format!("{indent}- ***\n{}", format!("{indent}  ***\n").repeat(50));
    }
    text += &format!("{0}|a|\n{0}|-|\n", "  ".repeat(16));
    text += &format!("{}|[![a](a)](b)|\n", "  ".repeat(16)).repeat(50);
    fn nest(ui: &mut Ui, levels: usize, text: &str) {
        let picture = |_: &str| Some(MarkdownPicture::Data(ImageData::new("no picture")));
        column().show(ui, |ui| {
            if levels == 0 {
                _ = markdown(text).pictures(picture).show(ui)
            } else {
                nest(ui, levels - 1, text)
            }
        });
    }
    let mut app = window((), |(), ui| nest(ui, 90, &text)).size(900, 100);
    assert!(app.find(role(Role::Table)).is_some());
    assert_eq!(app.warnings(), [""; 0]);
}

#[test]
fn hostile_text_takes_few_nodes() {
    let many = |text: &str| text.repeat(5000);
    for text in [
        many(">"),
        many("[") + &many("]("),
        many("*") + "a" + &many("*"),
        many("*a **b ") + &many("c** d* "),
        many("![") + "a" + &many("](b)"),
        many("`a``"),
        many("<a "),
        many("www.("),
        many("- ") + "a" + &many("\n"),
    ] {
        let app = page(&text);
        app.state();
        assert!(app.stats().nodes_declared < 500, "{}: {:?}", &text[..20], app.stats());
        assert_eq!(app.warnings(), [""; 0]);
    }
    // Each short row stands for 200 cells.
    let app = page(&format!("{}\n{}\n{}", "|a".repeat(200), "|-".repeat(200), "b\n".repeat(200)));
    app.state();
    assert!(app.stats().nodes_declared < 5000, "{:?}", app.stats());
}
