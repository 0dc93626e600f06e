//! Turns the parser's events into blocks.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{BrokenLink, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::block::{Block, Blocks, Kind, MOST_LEVELS, Task};
use super::inlines::Inlines;
use super::lines::{follows_blank, item_opener, line_start, next_line};
use super::prose::Target;
use super::references::{Mentions, References, fold};

/// How deep quotes and lists may nest. With their groups they then take at most about 160 of the tree's 256 levels.
pub(super) const DEEPEST: usize = 16;
/// Quotes, lists and items that lie deeper than this have no groups.
const DEEPEST_GROUPED: usize = 3;

/// Some whole lines of a document.
pub(super) struct Excerpt<'a> {
    pub(super) source: &'a str,
    pub(super) bytes: Range<usize>,
    /// Markdown that opens the blocks around its first line. Those seem to start there, and to hold nothing earlier.
    pub(super) openers: &'a str,
    pub(super) keeps_line_breaks: bool,
}

/// The gaps of the blocks count from the start of the excerpt.
pub(super) fn parse(excerpt: &Excerpt, references: &References) -> (Blocks, Mentions) {
    let text = &*[excerpt.openers, &excerpt.source[excerpt.bytes.clone()]].concat();
    let uses = RefCell::new(Vec::new());
    // The builder looks the address up, so that the parser need not copy it.
    let look_up = |link: BrokenLink| {
        let label = fold(&link.reference);
        let found = references.get(&label).map(|_| ("".into(), "".into()));
        uses.borrow_mut().push((link.span.start, label));
        found
    };
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let parser = Parser::new_with_broken_link_callback(text, options, Some(look_up));
    let definitions = parser.reference_definitions().iter().map(|(label, definition)| {
        let title = definition.title.as_deref().unwrap_or_default().into();
        let target = Rc::new(Target { address: Rc::from(&*definition.dest), title });
        (excerpt.offset(definition.span.start), (fold(label), target))
    });
    let mut definitions: Vec<_> = definitions.collect();
    definitions.sort_unstable_by_key(|(offset, _)| *offset);

    let mut root = Block::new(Kind::Quote);
    root.children.levels = MOST_LEVELS;
    let start = excerpt.bytes.start;
    let mut builder = Builder {
        excerpt,
        text,
        references,
        own_targets: definitions.iter().map(|(_, (label, target))| (label.as_str(), target)).collect(),
        uses: &uses,
        innermost: Open { block: root, at: 0, start, last_child: start },
        outer: Vec::new(),
        inlines: None,
        is_fenced: false,
        line: None,
        skipped: 0,
        read_to: 0,
    };
    parser.into_offset_iter().for_each(|(event, bytes)| builder.take(event, bytes));
    let blocks = builder.innermost.block.children;

    let mut uses = uses.into_inner();
    uses.retain(|(at, _)| *at >= excerpt.openers.len());
    uses.iter_mut().for_each(|(at, _)| *at = excerpt.offset(*at));
    uses.sort_unstable();
    uses.dedup();
    (blocks, Mentions { definitions, uses })
}

impl Excerpt<'_> {
    /// The offset in the source of one in the text that is parsed.
    fn offset(&self, at: usize) -> usize {
        self.bytes.start + at.saturating_sub(self.openers.len())
    }
}

struct Open {
    block: Block,
    /// Its start in the text that is parsed.
    at: usize,
    /// Its start in the source, and its last child's.
    start: usize,
    last_child: usize,
}

impl Open {
    fn push(&mut self, mut child: Block, start: usize) {
        child.gap = start - std::mem::replace(&mut self.last_child, start);
        self.block.children.push(child);
    }
}

struct Builder<'a> {
    excerpt: &'a Excerpt<'a>,
    text: &'a str,
    references: &'a References,
    own_targets: HashMap<&'a str, &'a Rc<Target>>,
    uses: &'a RefCell<Vec<(usize, String)>>,
    innermost: Open,
    outer: Vec<Open>,
    inlines: Option<Inlines>,
    is_fenced: bool,
    /// The unfinished line of code or HTML, with its start.
    line: Option<(usize, String)>,
    /// How many tags are open in a block that is too deep.
    skipped: usize,
    /// The end of the last content. Only markers, blank lines and definitions lie between that and the next block.
    read_to: usize,
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

impl Builder<'_> {
    fn take(&mut self, event: Event, bytes: Range<usize>) {
        let holds_lines = matches!(self.innermost.block.kind, Kind::Code(_) | Kind::Html);
        match event {
            Event::Start(_) if self.skipped > 0 => self.skipped += 1,
            Event::End(_) if self.skipped > 0 => self.skipped -= 1,
            _ if self.skipped > 0 => {}
            Event::Start(tag) if !is_inline(tag.to_end()) => self.start(tag, bytes),
            Event::End(tag) if !is_inline(tag) => self.end(tag, bytes.end),
            Event::Rule => {
                self.open(Kind::Rule, bytes.start);
                self.close(bytes.end);
            }
            Event::TaskListMarker(is_done) => {
                let (Open { block, at, .. }, rest) =
                    (&mut self.innermost, bytes.end..next_line(self.text, bytes.start));
                let close = self.text[..bytes.end].rfind(']');
                block.kind = Kind::Item(close.map(|close| Task { is_done, offset: close - 1 - *at }));
                // Like an item that starts with a blank line, it is closed by the next.
                block.opener.take_if(|_| self.text.get(rest).is_none_or(|rest| rest.trim().is_empty()));
                self.read_to = bytes.end;
            }
            Event::Text(text) | Event::Html(text) if holds_lines => self.add_lines(&text, bytes.start),
            event => self.add_inline(event, bytes),
        }
    }

    fn count_open(&self, test: impl Fn(&Kind) -> bool) -> usize {
        self.outer.iter().chain([&self.innermost]).skip(1).filter(|open| test(&open.block.kind)).count()
    }

    /// Opens a block in the line that holds the byte `from`.
    fn open(&mut self, kind: Kind, from: usize) {
        self.end_bare_paragraph();
        let at = line_start(self.text, from);
        let start = self.excerpt.offset(at).max(self.innermost.last_child);
        let is_flat =
            matches!(kind, Kind::Quote | Kind::List(_) | Kind::Item(_)) && self.outer.len() > DEEPEST_GROUPED;
        let mut block = Block::new(kind);
        block.children.levels = if is_flat { 0 } else { MOST_LEVELS };
        block.follows_blank =
            follows_blank(self.excerpt.source, start, self.count_open(|kind| *kind == Kind::Quote));
        // A definition's title can go on for many lines, and swallow what seemed to be a block after it.
        block.is_restart =
            block.follows_blank || !self.text.get(self.read_to..at).is_some_and(|gap| gap.contains('['));
        self.read_to = self.read_to.max(at);
        self.outer.push(std::mem::replace(&mut self.innermost, Open { block, at, start, last_child: start }));
    }

    fn close(&mut self, read_to: usize) {
        let Some(parent) = self.outer.pop() else { return };
        let Open { block, at, start, .. } = std::mem::replace(&mut self.innermost, parent);
        self.read_to = self.read_to.max(read_to);
        if !(at < self.excerpt.openers.len() && matches!(block.kind, Kind::Heading(_))) {
            self.innermost.push(block, start);
        }
    }

    fn start(&mut self, tag: Tag, bytes: Range<usize>) {
        let (text, mut from) = (self.text, bytes.start);
        if matches!(tag, Tag::List(_) | Tag::Item) {
            // After a tab the parser starts these a little early, even in the line before.
            from += text.as_bytes()[from..].iter().take_while(|byte| b" \t\r\n>".contains(byte)).count();
        }
        let line = line_start(text, from);
        let lines = |count| Some(((0..count).fold(from, |at, _| next_line(text, at)) - line, ""));
        let (kind, opener) = match tag {
            Tag::BlockQuote(_) | Tag::List(_)
                if self.count_open(|kind| matches!(kind, Kind::Quote | Kind::List(_))) >= DEEPEST =>
            {
                let written = text.get(from..bytes.end).unwrap_or_default().trim_end().replace("\r\n", "\n");
                self.open(Kind::TooDeep(written), from);
                self.skipped = 1;
                return self.close(0);
            }
            Tag::BlockQuote(_) => (Kind::Quote, Some((from + 1 - line, " #\n"))),
            Tag::List(first) => (Kind::List(first), Some((0, ""))),
            Tag::Item => {
                (Kind::Item(None), item_opener(&text[from..]).map(|length| (from + length - line, "#\n")))
            }
            Tag::CodeBlock(kind) => {
                self.is_fenced = kind.is_fenced();
                let info = if let CodeBlockKind::Fenced(info) = &kind { &**info } else { "" };
                let language = info.split([' ', '\t', ',', '{']).next().unwrap_or_default();
                (Kind::Code(language.into()), lines(1))
            }
            Tag::HtmlBlock => {
                self.is_fenced = false;
                (Kind::Html, lines(1))
            }
            Tag::Table(alignments) => (Kind::Table(alignments, Vec::new()), lines(2)),
            Tag::TableRow => (Kind::Row(Vec::new()), None),
            Tag::Heading { level, .. } => (Kind::Heading(level as u8), None),
            Tag::TableCell => return self.inlines = Some(Inlines::new(None)),
            // A paragraph opens with its first text, since the parser reports none in a tight list.
            _ => return self.end_bare_paragraph(),
        };
        self.open(kind, from);
        self.innermost.block.opener = opener;
    }

    fn end(&mut self, tag: TagEnd, end: usize) {
        self.end_bare_paragraph();
        match tag {
            TagEnd::Paragraph | TagEnd::TableHead => {}
            TagEnd::TableCell => {
                let cell = self.inlines.take().and_then(|inlines| inlines.finish().pop());
                if let Kind::Row(cells) | Kind::Table(_, cells) = &mut self.innermost.block.kind {
                    cells.extend(cell.map(|piece| piece.prose));
                }
            }
            TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item => self.close(0),
            _ => {
                if let Kind::Row(cells) = &mut self.innermost.block.kind {
                    cells.truncate(
                        cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(1, |last| last + 1),
                    );
                    cells.shrink_to_fit();
                }
                self.end_line();
                self.end_inlines();
                self.close(end);
            }
        }
    }

    fn end_bare_paragraph(&mut self) {
        if self.innermost.block.kind == Kind::Paragraph {
            self.end_inlines();
            self.close(0);
        }
    }

    fn end_inlines(&mut self) {
        for piece in self.inlines.take().map(Inlines::finish).unwrap_or_default() {
            let block = Block { is_restart: piece.is_restart, ..Block::new(Kind::Piece(piece.prose)) };
            if !matches!(&block.kind, Kind::Piece(prose) if prose.text.is_empty()) {
                self.innermost.push(block, piece.start);
            }
        }
    }

    fn add_inline(&mut self, event: Event, bytes: Range<usize>) {
        if self.inlines.is_none() {
            if !matches!(self.innermost.block.kind, Kind::Heading(_)) {
                self.open(Kind::Paragraph, bytes.start);
                self.innermost.block.opener = Some((bytes.start - self.innermost.at, "x\n"));
            }
            // The first piece of an excerpt is where parsing started again.
            let is_resumed = self.innermost.at < self.excerpt.openers.len();
            self.inlines = Some(Inlines::new(Some((self.innermost.start, is_resumed))));
        }
        self.read_to = self.read_to.max(bytes.end);
        let is_in_table = matches!(self.innermost.block.kind, Kind::Table(..));
        if bytes.start < self.excerpt.openers.len() && !is_in_table {
            return;
        }
        let target = if let Event::Start(tag) = &event { self.target(tag, bytes.start) } else { None };
        let Some(inlines) = &mut self.inlines else { return };
        let next_line = self.excerpt.offset(bytes.end);
        match event {
            Event::Start(tag) => inlines.open(&tag, target),
            Event::SoftBreak if self.excerpt.keeps_line_breaks => {
                inlines.add(&Event::HardBreak, self.text, bytes, next_line)
            }
            event => inlines.add(&event, self.text, bytes, next_line),
        }
    }

    fn target(&self, tag: &Tag, at: usize) -> Option<Rc<Target>> {
        let (Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id }) =
            tag
        else {
            return None;
        };
        let address = match link_type {
            LinkType::Inline | LinkType::Autolink => Rc::from(&**dest_url),
            LinkType::Email => format!("mailto:{dest_url}").into(),
            _ => {
                let label = fold(id);
                let found = self.references.get(&label).or(self.own_targets.get(&*label).copied());
                self.uses.borrow_mut().push((at, label));
                return found.cloned();
            }
        };
        Some(Rc::new(Target { address, title: title.to_string() }))
    }

    fn add_lines(&mut self, text: &str, mut at: usize) {
        for part in text.split_inclusive('\n') {
            let (_, line) = self.line.get_or_insert_with(|| (line_start(self.text, at), String::new()));
            line.push_str(part.trim_end_matches(['\r', '\n']));
            at += part.len();
            if part.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        if let Some((at, line)) = self.line.take().filter(|(at, _)| *at >= self.excerpt.openers.len()) {
            // Blank lines at the end of indented code are not part of it.
            let is_restart = self.is_fenced || !line.trim().is_empty();
            self.innermost
                .push(Block { is_restart, ..Block::new(Kind::Line(line)) }, self.excerpt.offset(at));
        }
    }
}
