//! A highlighter on syntect, with the grammars of two-face.

use std::path::Path;
use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};

use super::highlighter::{Highlighter, Token, TokenKind};

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The innermost scope that starts with one of these decides, by the first that it starts with.
static KINDS: LazyLock<Vec<(Scope, Option<TokenKind>)>> = LazyLock::new(|| {
    use TokenKind::*;
    let kinds = [
        (None, "keyword.operator.assignment keyword.operator.arithmetic keyword.operator.comparison"),
        (None, "meta.interpolation meta.template.expression source"),
        (Some(Comment), "comment markup.quote meta.separator.diff"),
        (Some(Attribute), "entity.other.attribute-name entity.name.tag.yaml entity.name.tag.toml"),
        (
            Some(Attribute),
            "meta.annotation variable.annotation support.type.property-name storage.modifier.lifetime",
        ),
        (Some(Inserted), "markup.inserted"),
        (Some(Deleted), "markup.deleted"),
        (
            Some(Function),
            "entity.name.function entity.name.macro support.function support.macro variable.function",
        ),
        (Some(Function), "markup.underline.link meta.diff"),
        (Some(Constant), "constant entity.name.constant support.constant variable.other.constant"),
        (
            Some(Keyword),
            "keyword storage variable.language entity.name.tag entity.name.section markup.heading",
        ),
        (Some(Type), "entity.name entity.other.inherited-class support.type support.class"),
        (Some(String), "string markup.raw"),
    ];
    let scopes =
        |(kind, names): (_, &'static str)| names.split(' ').flat_map(Scope::new).map(move |s| (s, kind));
    kinds.into_iter().flat_map(scopes).collect()
});

/// What people call languages whose grammars go by other names.
const ALIASES: [(&str, &str); 12] = [
    ("c#", "cs"),
    ("csharp", "cs"),
    ("console", "sh"),
    ("shell", "sh"),
    ("docker", "dockerfile"),
    ("golang", "go"),
    ("javascript", "js"),
    ("jsonc", "json"),
    ("jsx", "tsx"),
    ("node", "js"),
    ("objc", "m"),
    ("python3", "py"),
];

/// Highlights one of about 200 languages. It needs the cargo feature `syntax`.
///
/// It is only a name, so make it in each run. A language that has no grammar stays plain.
///
/// ```
/// # use tilepane_widgets::Syntax;
/// assert_eq!(Syntax::named("rust").language(), Some("Rust"));
/// assert_eq!(Syntax::for_path("web/app.ts").language(), Some("TypeScript"));
/// assert_eq!(Syntax::named("klingon").language(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Syntax {
    name: String,
}

impl Syntax {
    /// The language with this name or file extension, in any case.
    pub fn named(name: &str) -> Self {
        Self { name: name.trim().into() }
    }

    /// The language of a file, by its name or else its extension. The file is not read.
    pub fn for_path(path: impl AsRef<Path>) -> Self {
        Self::named(&path.as_ref().file_name().unwrap_or_default().to_string_lossy())
    }

    /// The full name of the language, if it has a grammar. The first call loads their list.
    pub fn language(&self) -> Option<&'static str> {
        self.grammar().map(|grammar| &*grammar.name)
    }

    fn grammar(&self) -> Option<&'static SyntaxReference> {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&self.name));
        let name = alias.map_or(&*self.name, |(_, name)| name);
        let extensions = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
        let mut names = [name].into_iter().chain(extensions).filter(|name| !name.is_empty());
        names.find_map(|name| GRAMMARS.find_syntax_by_token(name))
    }
}

mod sealed {
    /// Keeps syntect's types out of the API.
    #[derive(Clone, PartialEq)]
    pub struct Parser(pub(super) Option<(super::ParseState, super::ScopeStack)>);
}

fn is_key(scopes: &ScopeStack) -> bool {
    static KEY: LazyLock<Option<Scope>> = LazyLock::new(|| Scope::new("meta.mapping.key").ok());
    KEY.is_some_and(|key| scopes.as_slice().iter().any(|&scope| key.is_prefix_of(scope)))
}

fn kind_of(scopes: &ScopeStack) -> Option<TokenKind> {
    let rule = |scope: &Scope| KINDS.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
    match scopes.as_slice().iter().rev().find_map(rule)?.1? {
        // The key of a mapping is often a string too.
        TokenKind::String if is_key(scopes) => Some(TokenKind::Attribute),
        kind => Some(kind),
    }
}

impl Highlighter for Syntax {
    type State = sealed::Parser;

    fn start(&self) -> Self::State {
        sealed::Parser(self.grammar().map(|grammar| (ParseState::new(grammar), ScopeStack::new())))
    }

    fn highlight(&self, line: &str, state: &mut Self::State, tokens: &mut Vec<Token>) {
        let Some((parser, scopes)) = &mut state.0 else { return };
        let Ok(steps) = parser.parse_line(&format!("{line}\n"), &GRAMMARS) else {
            return *state = self.start();
        };
        let mut start = 0;
        for (end, step) in steps.iter().map(|(at, step)| (*at, Some(step))).chain([(line.len(), None)]) {
            let range = start..end.min(line.len());
            if !range.is_empty() {
                start = range.end;
                tokens.extend(kind_of(scopes).map(|kind| Token { range, kind }));
            }
            _ = step.map(|step| scopes.apply(step));
        }
    }
}
