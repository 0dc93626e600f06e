//! Reads the closures that a test gave to the monkey out of the test's source, for the printed test to repeat.

use std::collections::HashSet;
use std::ops::Range;
use std::panic::Location;

use crate::identify::source;
use crate::identify::tokens::{Token, is_word, reindent, tokens};

const ITEMS: [&str; 9] = ["fn", "struct", "enum", "const", "static", "type", "trait", "mod", "macro_rules"];
/// What can be left, at a statement's own depth, of the attributes and qualifiers before its keyword.
const QUALIFIERS: [&str; 8] = ["#", "[", "]", "pub", "(", ")", "async", "unsafe"];

/// A block that is open: the statements in it that have ended, and the start of the next.
type Block = (Vec<Range<usize>>, usize);

/// A call in a source file.
pub(super) struct Call {
    text: String,
    tokens: Vec<Token>,
    /// The tokens of its last argument.
    argument: Range<usize>,
}

/// A function that was given as an argument, in the form that is easiest to call again.
#[derive(Debug, PartialEq)]
pub(super) enum Quoted {
    /// A closure whose body can stand by itself.
    Inline {
        parameter: String,
        body: String,
        is_block: bool,
    },
    /// The name of a function or a variable.
    Path(String),
    Other(String),
}

impl Call {
    /// The call of `function` at `site`, which has `skipped` arguments before its last. `None` if the source is not
    /// at hand, or has something else there.
    pub(super) fn at(site: &Location, function: &str, skipped: usize) -> Option<Self> {
        Self::within(source::read(site.file())?, [site.line(), site.column()], function, skipped)
    }

    fn within(text: String, [line, column]: [u32; 2], function: &str, skipped: usize) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let line_start: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let start = line_start + source::offset_of(&text[line_start..], column)?;
        let mut call = Self { tokens: tokens(&text), text, argument: 0..0 };
        let (first, count) = (call.tokens.iter().position(|it| it.bytes.start == start)?, call.tokens.len());
        let open = (first..count).find(|&index| !is_word(call.word(index)) && call.word(index) != "::")?;
        let is_it = open > first && call.word(open) == "(" && call.word(open - 1) == function;
        let is_new = function != "new" || (open >= 3 && call.word(open - 3) == "Monkey");
        let depth = call.tokens[open].depth;
        let close = (open + 1..count).find(|&index| call.tokens[index].depth == depth)?;
        let commas = (open..close).filter(|&index| call.word(index) == "," && call.depth(index) == depth + 1);
        let before = std::iter::once(open).chain(commas).nth(skipped)?;
        call.argument = before + 1..close - usize::from(call.word(close - 1) == ",");
        (is_it && is_new && !call.argument.is_empty()).then_some(call)
    }

    fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    fn depth(&self, index: usize) -> usize {
        self.tokens[index].depth
    }

    fn words(&self, range: Range<usize>) -> impl Iterator<Item = &str> + Clone {
        range.map(|index| self.word(index))
    }

    /// The text of these tokens, indented as if it began a line.
    fn text(&self, range: Range<usize>) -> String {
        let tokens = &self.tokens[range];
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return String::new() };
        let line = self.text[..first.bytes.start].rsplit('\n').next().unwrap_or_default();
        reindent(
            &self.text[first.bytes.start..last.bytes.end],
            &line[..line.len() - line.trim_start().len()],
            "",
        )
    }

    /// The last argument, which is a function.
    pub(super) fn function(&self) -> Quoted {
        let all = self.argument.clone();
        if self.words(all.clone()).all(|word| is_word(word) || word == "::") {
            return Quoted::Path(self.text(all));
        }
        self.inline().unwrap_or_else(|| Quoted::Other(self.text(all)))
    }

    fn inline(&self) -> Option<Quoted> {
        let Range { start, end } = self.argument;
        let (open, depth) = (start + usize::from(self.word(start) == "move"), self.depth(start));
        let next = |words: &[&str]| {
            (open + 1..end).find(|&index| self.depth(index) == depth && words.contains(&self.word(index)))
        };
        let body = next(&["|"])? + 1..end;
        let leaves_early = self.words(body.clone()).any(|word| word == "return" || word == "?");
        if self.word(open) != "|" || self.word(body.start) == "->" || leaves_early {
            return None;
        }
        let is_block =
            self.word(body.start) == "{" && (body.start + 1..end - 1).all(|it| self.depth(it) > depth);
        // Braces that only a long line has brought about.
        let inside = body.start + 1..end - 1;
        let is_bare =
            is_block && !inside.is_empty() && self.words(inside.clone()).all(|it| it != ";" && it != "{");
        let (body, is_block) = if is_bare { (inside, false) } else { (body, is_block) };
        Some(Quoted::Inline {
            parameter: self.text(open + 1..next(&["|", ":"])?),
            body: self.text(body),
            is_block,
        })
    }

    /// The words in the last argument.
    pub(super) fn mentions(&self) -> impl Iterator<Item = &str> {
        self.free_words(self.argument.clone())
    }

    /// Those that could name a variable or an item, as a field or a method cannot.
    fn free_words(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        let is_free =
            |&index: &usize| index < 2 || self.word(index - 1) != "." || self.word(index - 2) == ".";
        // A format string can name variables too.
        let words = range.filter(is_free).flat_map(|index| self.word(index).split(['{', '}', ':']));
        words.filter(|word| is_word(word))
    }

    /// Takes one more token into the blocks that are open.
    fn enter(&self, blocks: &mut Vec<Block>, index: usize) -> Option<()> {
        let word = self.word(index);
        if matches!(word, "(" | "[" | "{") {
            blocks.push((Vec::new(), index + 1));
        } else if matches!(word, ")" | "]" | "}") {
            blocks.pop();
        }
        let (ended, start) = blocks.last_mut()?;
        let goes_on = matches!(self.word(index + 1), "else" | ";" | "." | "=" | "?" | "in");
        if word == ";" || (word == "}" && self.word(*start) != "let" && !goes_on) {
            ended.push(std::mem::replace(start, index + 1)..index + 1);
        }
        Some(())
    }

    /// The name of the function around the call, the whole statements in it before the call, and its items after it.
    fn surroundings(&self) -> Option<(&str, Vec<Range<usize>>)> {
        let mut blocks = vec![Block::default()];
        (0..self.argument.start).try_for_each(|index| self.enter(&mut blocks, index))?;
        let name_of = |pair: &[Block]| {
            let mut head = (pair[0].1..pair[1].1).filter(|&it| self.depth(it) == self.depth(pair[0].1));
            head.find(|&it| self.word(it) == "fn" && is_word(self.word(it + 1))).map(|it| self.word(it + 1))
        };
        let (outside, name) =
            blocks.windows(2).enumerate().rev().find_map(|(index, pair)| Some((index, name_of(pair)?)))?;
        let mut statements: Vec<_> = blocks[outside + 1..].iter().flat_map(|it| it.0.clone()).collect();
        for index in (self.argument.start..self.tokens.len()).take_while(|&it| self.depth(it) > outside) {
            self.enter(&mut blocks, index)?;
        }
        let later = blocks.get(outside + 1)?.0.iter().filter(|it| it.start > self.argument.start);
        statements
            .extend(later.filter(|it| self.word(it.start) != "let" && self.declared(it).is_some()).cloned());
        Some((name, statements))
    }

    /// The name of the function that the call is in.
    pub(super) fn caller(&self) -> Option<&str> {
        Some(self.surroundings()?.0)
    }

    /// The names that a statement declares. `None` if it is neither a `let` nor an item.
    fn declared(&self, statement: &Range<usize>) -> Option<Vec<&str>> {
        let depth = self.depth(statement.start);
        let outer = statement.clone().filter(|&index| self.depth(index) == depth);
        let keyword = outer.clone().find(|&it| !QUALIFIERS.contains(&self.word(it)))?;
        let until = |ends: &[&str]| {
            let end = outer.clone().find(|&it| it > keyword && ends.contains(&self.word(it)))?;
            Some(self.words(keyword + 1..end).filter(|word| is_word(word) && *word != "mut").collect())
        };
        match self.word(keyword) {
            "let" => until(&["=", ":", ";"]),
            "impl" => until(&["{"]),
            word if ITEMS.contains(&word) => {
                let mut rest = self.words(keyword + 1..statement.end);
                Some(vec![rest.find(|word| !matches!(*word, "fn" | "mut" | "!"))?])
            }
            _ => None,
        }
    }

    /// The statements around the call that code with these words needs: each `use`, what declares one of the
    /// words, and what goes on to work with such a variable.
    pub(super) fn set_up<'a>(&'a self, words: impl Iterator<Item = &'a str>) -> Vec<String> {
        let Some((_, mut statements)) = self.surroundings() else { return Vec::new() };
        let is_use = |statement: &Range<usize>| self.word(statement.start) == "use";
        statements.retain(|it| is_use(it) || self.words(it.clone()).all(|word| word != "Monkey"));
        let lets = statements.iter().filter(|statement| self.word(statement.start) == "let");
        let variables: HashSet<&str> =
            lets.filter_map(|statement| self.declared(statement)).flatten().collect();
        let is_needed = |statement: &Range<usize>, needed: &HashSet<&str>| match self.declared(statement) {
            Some(names) => names.iter().any(|name| needed.contains(name)),
            None => {
                self.free_words(statement.clone()).any(|it| variables.contains(it) && needed.contains(it))
            }
        };
        let (mut needed, mut known): (HashSet<&str>, _) = (words.collect(), 0);
        while std::mem::replace(&mut known, needed.len()) < needed.len() {
            for statement in &statements {
                if is_needed(statement, &needed) {
                    needed.extend(self.free_words(statement.clone()));
                }
            }
        }
        statements.retain(|statement| is_use(statement) || is_needed(statement, &needed));
        statements.into_iter().map(|statement| self.text(statement)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The call that starts at `$`.
    fn call(marked: &str, function: &str, skipped: usize) -> Option<Call> {
        let before = &marked[..marked.find('$').unwrap()];
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let place = [before.matches('\n').count() + 1, column].map(|number| number as u32);
        Call::within(marked.replace('$', ""), place, function, skipped)
    }

    #[test]
    fn brackets_and_commas_in_text_do_not_end_an_argument() {
        let body = r##"s.a::<A, B>(")\"", ')', r#"")"#) /* ) /* ) */ */ == f::<'static>('\'')"##;
        let source = format!("\u{20}\"é\".x.$invariant(\"a, b\", move |s: &S<A, B>| {body},\r\n)");
        let expected = Quoted::Inline { parameter: "s".into(), body: body.into(), is_block: false };
        assert_eq!(call(&source, "invariant", 1).unwrap().function(), expected);
    }

    #[test]
    fn what_cannot_stand_by_itself_is_quoted_whole() {
        for text in ["|| -> H { h() }", "|| { if a { return h() } g() }", "opener(3)"] {
            let quoted = call(&format!("$Monkey::new({text})"), "new", 0).unwrap().function();
            assert_eq!(quoted, Quoted::Other(text.into()));
        }
    }

    #[test]
    fn another_call_at_the_place_is_not_quoted() {
        for source in ["$monkey!(open)", "$Other::new(open)", "$Monkey::new(open", "$", "a$b(c)"] {
            assert!(call(source, "new", 0).is_none(), "{source}");
        }
    }

    #[test]
    fn the_set_up_is_what_the_argument_needs_of_its_function() {
        let source = "fn other() { let rows = 1; }\n#[test]\nfn works() {
            use a::{B, C};
            let unused = 2;
            macro_rules! one { () => { 1 } }
            #[derive(Default)]
            struct S { n: u8 }
            let (size, _) = (3, 4);
            let mut rows = vec![format!(\"{size}\")];
            if size > 2 { rows.clear() } else { rows.pop(); }
            for seed in 0..3 {
                let view = |s: &mut S| { s.unused };
                $Monkey::new(|| h(&rows, view, one!())).run();
            }
            let rows = 3;
            pub(crate) const fn h() {}
            fn idle() {}
        }";
        let call = call(source, "new", 0).unwrap();
        let starts: Vec<_> = call.set_up(call.mentions()).iter().map(|it| it[..8].to_owned()).collect();
        assert_eq!(
            starts,
            ["use a::{", "macro_ru", "#[derive", "let (siz", "let mut ", "if size ", "let view", "pub(crat"]
        );
        assert_eq!(call.caller(), Some("works"));
    }
}
