use std::ops::Range;

use crop::Rope;

use super::highlights::{edit, highlight};
use super::marks::Marks;
use super::{Highlighter, Token, TokenKind};

/// What is in braces, which nest, is a comment.
#[derive(PartialEq)]
struct Braces;

impl Highlighter for Braces {
    type State = usize;

    fn start(&self) -> usize {
        0
    }

    fn highlight(&self, line: &str, depth: &mut usize, tokens: &mut Vec<Token>) {
        for (at, c) in line.char_indices() {
            *depth += usize::from(c == '{');
            tokens.extend(
                (*depth > 0).then(|| Token { range: at..at + c.len_utf8(), kind: TokenKind::Comment }),
            );
            *depth = depth.saturating_sub(usize::from(c == '}'));
        }
    }
}

struct Text(Rope, Marks<usize>);

impl Text {
    fn new(text: &str) -> Self {
        Self(text.into(), Marks::new(0))
    }

    fn edit(&mut self, bytes: Range<usize>, inserted: &str) {
        self.1.edit(edit(&mut self.0, bytes, inserted));
    }

    /// Takes up to `most` steps, and returns how many lines they highlighted.
    fn work(&mut self, wanted: Range<usize>, most: usize) -> usize {
        self.1.want(wanted.start..wanted.end.min(self.0.line_len()));
        let step = |_| {
            let (lines, mut state) = self.1.next()?;
            let tokens = highlight(&Braces, &self.0, lines.clone(), &mut state);
            self.1.learn(lines.clone(), tokens, state);
            Some(lines.len())
        };
        (0..most).map_while(step).sum()
    }

    fn ranges(&self, line: usize) -> Vec<(usize, usize)> {
        self.1.tokens(line).iter().map(|token| (token.range.start, token.range.end)).collect()
    }
}

#[test]
fn any_edits_scrolls_and_interruptions_end_as_highlighting_it_all_does() {
    for seed in 0..16 {
        let mut random = fastrand::Rng::with_seed(seed);
        let some = |random: &mut fastrand::Rng, most: usize| -> String {
            let parts = ["{", "}", "}", "é", "word", "\n", "\n", "\r\n"];
            (0..random.usize(..most)).map(|_| parts[random.usize(..parts.len())]).collect()
        };
        let mut text = Text::new(&some(&mut random, if seed % 8 == 0 { 30_000 } else { 300 }));
        for step in 0..60 {
            if random.bool() {
                let (all, most) = (text.0.to_string(), [3, 3, 600][random.usize(..3)]);
                let start = all.floor_char_boundary(random.usize(..=all.len()));
                text.edit(
                    start..all.floor_char_boundary(start + random.usize(..most)),
                    &some(&mut random, most),
                );
            }
            let (start, most) = (random.usize(..=text.0.line_len()), [40, 3000][random.usize(..2)]);
            let wanted = start..(start + random.usize(..most)).min(text.0.line_len());
            if random.bool() {
                text.work(wanted, random.usize(..60));
                continue;
            }
            text.work(wanted.clone(), 100_000);
            assert!(text.1.next().is_none(), "seed {seed}, step {step}: the work never ends");
            let mut state = 0;
            highlight(&Braces, &text.0, 0..start, &mut state);
            for line in wanted {
                let right = highlight(&Braces, &text.0, line..line + 1, &mut state);
                assert_eq!(text.1.tokens(line), right, "seed {seed}, step {step}, line {line}");
            }
        }
    }
}

#[test]
fn an_edit_costs_its_line_or_at_most_the_wanted_ones() {
    let mut text = Text::new(&"word\n".repeat(100_000));
    assert_eq!(text.work(0..40, usize::MAX), 40);
    text.edit(12..12, "x");
    assert_eq!(text.work(0..40, usize::MAX), 1);
    text.edit(0..0, "{");
    assert_eq!(text.work(0..40, usize::MAX), 40);
    assert_eq!(text.ranges(39), [(0, 4)]);
}

#[test]
fn far_lines_are_guessed_first_and_then_made_right_once() {
    let (mut text, end) = (Text::new(&format!("{{\n{}", "a {b}\n".repeat(100_000))), 99_960..100_000);
    assert_eq!(text.work(end.clone(), 40), 40);
    assert_eq!(text.ranges(99_999), [(2, 5)]);
    assert_eq!(text.work(end.clone(), usize::MAX), 100_000);
    assert_eq!(text.ranges(99_999), [(0, 5)]);

    text.edit(3..3, "x\n");
    assert!(text.work(end, usize::MAX) <= 2 * 64 + 2);
}

#[test]
fn scrolling_through_a_text_keeps_few_marks() {
    let mut text = Text::new(&"word\n".repeat(100_000));
    let lines: usize = (0..100_000).step_by(25).map(|top| text.work(top..top + 40, usize::MAX)).sum();
    assert_eq!(lines, 100_000);
    assert!(text.1.len() < 5000, "{}", text.1.len());
}

#[test]
fn colours_move_with_their_text_until_they_are_known() {
    let mut text = Text::new("a {bc} {d}\n{e}");
    text.work(0..2, usize::MAX);
    text.edit(4..4, "xx");
    assert_eq!(text.ranges(0), [(2, 8), (9, 12)]);
    text.edit(4..4, "\n");
    assert_eq!([0, 1, 2].map(|line| text.ranges(line)), [vec![(2, 4)], vec![(0, 4), (5, 8)], vec![(0, 3)]]);
    text.edit(4..7, "");
    assert_eq!([0, 1].map(|line| text.ranges(line)), [vec![(2, 6), (7, 10)], vec![(0, 3)]]);
}
