//! The grammars that colour code.

use tilepane::widgets::{Highlighter, Syntax, TokenKind};

/// The kind of each word, at its first place in the code.
fn assert_kinds(language: &str, code: &str, expected: &[(&str, Option<TokenKind>)]) {
    let syntax = Syntax::named(language);
    let (mut state, mut kinds) = (syntax.start(), Vec::new());
    for line in code.split('\n') {
        let mut tokens = Vec::new();
        syntax.highlight(line, &mut state, &mut tokens);
        let kind_at = |byte| tokens.iter().find(|token| token.range.contains(&byte)).map(|token| token.kind);
        kinds.extend((0..=line.len()).map(kind_at));
    }
    let found: Vec<_> = expected.iter().map(|&(word, _)| (word, kinds[code.find(word).unwrap()])).collect();
    assert_eq!(found, expected, "in {language}");
}

#[test]
fn common_languages_have_their_kinds_of_token() {
    use TokenKind::*;
    let rust = "/* one\ntwo */\n#[derive(Debug)]\nstruct Point;\nfn main() { let x = f(\"é\\n\", 42) + y; }";
    let kinds =
        [("two", Comment), ("derive", Attribute), ("struct", Keyword), ("Point", Type), ("main", Function)];
    assert_kinds("rust", rust, &kinds.map(|(word, kind)| (word, Some(kind))));
    assert_kinds(
        "rs",
        rust,
        &[("é", Some(String)), ("42", Some(Constant)), ("x =", None), ("= f", None), ("+", None)],
    );
    assert_kinds(
        "Python",
        "def go(): # why\n  return f'a{name}'",
        &[("go", Some(Function)), ("why", Some(Comment)), ("name", None)],
    );
    assert_kinds("json", r#"{"key": "value"}"#, &[("key", Some(Attribute)), ("value", Some(String))]);
    assert_kinds("toml", "key = 'value'", &[("key", Some(Attribute)), ("value", Some(String))]);
    assert_kinds("yaml", "key: 12", &[("key", Some(Attribute)), ("12", Some(Constant))]);
    assert_kinds("html", "<p id='a'>text", &[("p", Some(Keyword)), ("id", Some(Attribute)), ("text", None)]);
    assert_kinds("diff", "-old\n+new", &[("old", Some(Deleted)), ("new", Some(Inserted))]);
    assert_kinds("no such language", "fn main", &[("fn", None)]);
}

#[test]
fn languages_are_found_by_what_people_call_them() {
    let names = "bash c C++ c# console cpp csharp css dockerfile go golang haskell java JavaScript js jsonc jsx kotlin \
                 lua makefile markdown objc php py python3 ruby scala sh shell sql swift ts tsx typescript xml yml zig zsh";
    let unknown: Vec<_> = names.split(' ').filter(|name| Syntax::named(name).language().is_none()).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
    let paths = ["a/Makefile", "x.y/lib.test.RS", "CMakeLists.txt", "Cargo.lock", "notes", ""];
    let languages = [Some("Makefile"), Some("Rust"), Some("CMake"), Some("TOML"), None, None];
    assert_eq!(paths.map(|path| Syntax::for_path(path).language()), languages);
}
