//! Finds the ASCII words to which a font does nothing but choose each glyph by its own character and kern, by reading which of its rules they could match.
//!
//! It errs on one side only: a word that it is not sure of goes to the shaper.

use cosmic_text::skrifa::raw::collections::IntSet;
use cosmic_text::skrifa::raw::tables::gpos::{PairPos, PositionSubtables, SinglePos};
use cosmic_text::skrifa::raw::tables::gsub::{SingleSubst, SubstitutionLookup, SubstitutionSubtables};
use cosmic_text::skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, LookupFlag, ScriptList, SequenceContext,
};
use cosmic_text::skrifa::raw::types::{BigEndian, GlyphId16};
use cosmic_text::skrifa::raw::{ReadError, TableProvider};
use cosmic_text::skrifa::{FontRef, MetadataProvider, Tag};
use harfrust::{Feature, Language, Script};
use rustc_hash::FxHashMap;

/// Those that the shaper turns on for Latin letters, digits and signs.
const FEATURES: [&[u8; 4]; 23] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"trak", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm",
    b"ccmp", b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga",
    b"rclt",
];
const SCRIPTS: [&[u8; 4]; 3] = [b"latn", b"DFLT", b"dflt"];
/// Other ways than OpenType's lookups to replace and move glyphs.
const OTHER_TABLES: [&[u8; 4]; 5] = [b"kern", b"kerx", b"mort", b"morx", b"trak"];
const MARK_CLASS: u16 = 3;
/// The work after which it gives up. A damaged font can list the same rules again and again.
const MOST_STEPS: usize = 200_000;

/// A bit for each ASCII character.
type Set = u128;
type Read<T> = Result<T, ReadError>;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

pub(super) struct Rules {
    /// The characters that no rule changes by themselves, other than into one glyph wherever they are.
    plain: Set,
    /// For each character, those that may complete a rule by following it.
    joins: [Set; 128],
    /// The characters whose advance may depend on the next.
    kerned: Set,
}

impl Rules {
    /// Those that apply without features or a language.
    pub(super) fn of(font: &FontRef) -> Option<Box<Self>> {
        Self::under(font, &[], None)
    }

    pub(super) fn under(
        font: &FontRef,
        features: &[Feature],
        language: Option<&Language>,
    ) -> Option<Box<Self>> {
        if OTHER_TABLES.iter().any(|tag| font.table_data(Tag::new(tag)).is_some()) {
            return None;
        }
        let rules = Self { plain: 0, joins: [0; 128], kerned: 0 };
        let mut reader =
            Reader { rules, characters: FxHashMap::default(), all: 0, skips_letters: false, steps: 0 };
        let charmap = font.charmap();
        for character in b' '..=b'~' {
            let Some(glyph) = charmap.map(character).and_then(|glyph| glyph.to_u32().try_into().ok()) else {
                continue;
            };
            *reader.characters.entry(glyph).or_default() |= 1 << character;
            reader.all |= 1 << character;
        }
        reader.rules.plain = reader.all;
        let mut tags: IntSet<Tag> = FEATURES.iter().map(|tag| Tag::new(tag)).collect();
        for feature in features {
            let tag = Tag::new(&feature.tag.to_be_bytes());
            _ = if feature.value == 0 { tags.remove(tag) } else { tags.insert(tag) };
        }
        let (_, languages) = Script::tags_for_language(None, language);
        let languages = languages.as_slice().iter().map(|tag| Tag::new(&tag.to_be_bytes()));
        reader
            .read(font, &tags, &languages.chain([Tag::new(b"dflt")]).collect())
            .ok()
            .map(|()| Box::new(reader.rules))
    }

    /// Whether a word has one glyph for each character, whose advance depends at most on the next character.
    #[inline]
    pub(super) fn leave_alone(&self, word: &[u8]) -> bool {
        word.iter().all(|&byte| byte < 128 && self.plain >> byte & 1 == 1)
            && word.array_windows().all(|&[a, b]| self.joins[usize::from(a & 127)] >> b & 1 == 0)
    }

    #[inline]
    pub(super) fn may_kern(&self, character: u8) -> bool {
        self.kerned >> (character & 127) & 1 == 1
    }
}

struct Reader {
    rules: Rules,
    /// Those of each glyph.
    characters: FxHashMap<u16, Set>,
    all: Set,
    /// Whether the present lookup can match glyphs that are not next to each other.
    skips_letters: bool,
    steps: usize,
}

/// The characters of each class.
type Classes = FxHashMap<u16, Set>;

fn of_class(classes: &Classes, class: usize) -> Set {
    classes.get(&(class as u16)).copied().unwrap_or(0)
}

fn of_classes<'a>(classes: &'a Classes, list: &'a [BigEndian<u16>]) -> impl DoubleEndedIterator<Item = Set> {
    list.iter().map(|class| of_class(classes, class.get().into()))
}

fn substitute(table: &SingleSubst, glyph: u16) -> Read<Option<u16>> {
    let id = GlyphId16::new(glyph);
    Ok(match table {
        SingleSubst::Format1(table) => {
            table.coverage()?.get(id).map(|_| glyph.wrapping_add_signed(table.delta_glyph_id()))
        }
        SingleSubst::Format2(table) => {
            let place = table.coverage()?.get(id);
            place
                .and_then(|place| table.substitute_glyph_ids().get(usize::from(place)))
                .map(|id| id.get().to_u16())
        }
    })
}

/// Gives up on a font that requires a feature, which is on whatever its name.
fn check_scripts(list: ScriptList, languages: &IntSet<Tag>) -> Read<()> {
    for record in
        list.script_records().iter().filter(|record| SCRIPTS.contains(&&record.script_tag().to_be_bytes()))
    {
        let script = record.script(list.offset_data())?;
        let named =
            script.lang_sys_records().iter().filter(|record| languages.contains(record.lang_sys_tag()));
        let named = named.map(|record| Some(record.lang_sys(script.offset_data())));
        for language in named.chain([script.default_lang_sys()]) {
            if language.transpose()?.is_none_or(|language| language.required_feature_index() != u16::MAX) {
                return Err(ReadError::MalformedData("a required feature"));
            }
        }
    }
    Ok(())
}

impl Reader {
    fn read(&mut self, font: &FontRef, features: &IntSet<Tag>, languages: &IntSet<Tag>) -> Read<()> {
        let scripts = SCRIPTS.iter().map(|tag| Tag::new(tag)).collect();
        let has = |tag| font.table_data(Tag::new(tag)).is_some();
        if has(b"GSUB") {
            let table = font.gsub()?;
            check_scripts(table.script_list()?, languages)?;
            let indices = table.collect_lookups(&table.collect_features(&scripts, languages, features)?)?;
            let lookups = indices.iter().map(|index| table.lookup_list()?.lookups().get(index.into()));
            let lookups: Vec<_> = lookups.collect::<Read<_>>()?;
            while self.add_substitutes(&lookups)? {}
            for lookup in lookups {
                self.start_lookup(lookup.lookup_flag());
                self.substitutions(lookup.subtables()?)?;
            }
        }
        if has(b"GDEF")
            && let Some(classes) = font.gdef()?.glyph_class_def()
        {
            self.rules.plain &= !of_class(&self.classes(classes)?, MARK_CLASS.into());
        }
        if has(b"GPOS") {
            let table = font.gpos()?;
            check_scripts(table.script_list()?, languages)?;
            for index in
                table.collect_lookups(&table.collect_features(&scripts, languages, features)?)?.iter()
            {
                let lookup = table.lookup_list()?.lookups().get(index.into())?;
                self.start_lookup(lookup.lookup_flag());
                self.positions(lookup.subtables()?)?;
            }
        }
        Ok(())
    }

    /// Lets each glyph that replaces one glyph, as a tabular digit does, stand for the same characters. Says whether
    /// that was news.
    fn add_substitutes(&mut self, lookups: &[SubstitutionLookup]) -> Read<bool> {
        let mut is_news = false;
        for lookup in lookups {
            let SubstitutionSubtables::Single(tables) = lookup.subtables()? else { continue };
            for table in tables.iter() {
                let table = table?;
                self.spend(self.characters.len())?;
                for (glyph, set) in self.characters.clone() {
                    let Some(substitute) = substitute(&table, glyph)? else { continue };
                    let known = self.characters.entry(substitute).or_default();
                    is_news |= set & !*known != 0;
                    *known |= set;
                }
            }
        }
        Ok(is_news)
    }

    fn start_lookup(&mut self, flag: LookupFlag) {
        let skips = [LookupFlag::IGNORE_BASE_GLYPHS, LookupFlag::IGNORE_LIGATURES];
        self.skips_letters = skips.into_iter().any(|skip| flag.contains(skip));
    }

    fn spend(&mut self, steps: usize) -> Read<()> {
        self.steps += steps;
        if self.steps < MOST_STEPS { Ok(()) } else { Err(ReadError::MalformedData("too many rules")) }
    }

    fn glyph(&self, glyph: GlyphId16) -> Set {
        self.characters.get(&glyph.to_u16()).copied().unwrap_or(0)
    }

    fn glyphs(&self, list: &[BigEndian<GlyphId16>]) -> Vec<Set> {
        list.iter().map(|glyph| self.glyph(glyph.get())).collect()
    }

    /// The characters that a table covers, with their places in it.
    fn places(&mut self, coverage: Read<CoverageTable>) -> Read<Vec<(usize, Set)>> {
        let coverage = coverage?;
        let place = |glyph: GlyphId16| Some((usize::from(coverage.get(glyph)?), self.glyph(glyph)));
        let mut places: Vec<_> = if coverage.population() < self.characters.len() {
            coverage.iter().filter_map(place).collect()
        } else {
            self.characters.keys().copied().map(GlyphId16::new).filter_map(place).collect()
        };
        places.retain(|&(_, set)| set != 0);
        self.spend(1 + places.len()).map(|()| places)
    }

    fn covered(&mut self, coverage: Read<CoverageTable>) -> Read<Set> {
        Ok(self.places(coverage)?.iter().fold(0, |all, (_, set)| all | set))
    }

    fn classes(&mut self, definition: Read<ClassDef>) -> Read<Classes> {
        let mut classes = Classes::default();
        for (&glyph, &set) in &self.characters {
            // Without a definition every glyph is in class 0.
            let class = match &definition {
                Err(ReadError::NullOffset) => 0,
                other => other.as_ref().map_err(Clone::clone)?.get(GlyphId16::new(glyph)),
            };
            *classes.entry(class).or_default() |= set;
        }
        self.spend(classes.len()).map(|()| classes)
    }

    /// Notes a rule that matches a character of each of these sets in a row.
    fn rule(&mut self, sets: impl IntoIterator<Item = Set>) -> Read<()> {
        let sets: Vec<Set> = sets.into_iter().collect();
        // Any two neighbours show that it may match. The rarest leave most words alone.
        let rarest = sets.array_windows().min_by_key(|[a, b]| a.count_ones() * b.count_ones());
        match rarest.filter(|_| !self.skips_letters) {
            _ if sets.contains(&0) => {}
            Some(&[firsts, seconds]) => members(firsts).for_each(|first| self.rules.joins[first] |= seconds),
            None => self.rules.plain &= !sets.first().unwrap_or(&self.all),
        }
        self.spend(1 + sets.len())
    }

    /// Notes a rule that may change whatever it covers.
    fn changes(&mut self, coverage: Read<CoverageTable>) -> Read<()> {
        self.covered(coverage).map(|set| self.rules.plain &= !set)
    }

    fn substitutions(&mut self, subtables: SubstitutionSubtables) -> Read<()> {
        use SubstitutionSubtables::*;
        match subtables {
            // `add_substitutes` has read these.
            Single(_) => Ok(()),
            Multiple(tables) => tables.iter().try_for_each(|table| self.changes(table?.coverage())),
            Alternate(tables) => tables.iter().try_for_each(|table| self.changes(table?.coverage())),
            Reverse(tables) => tables.iter().try_for_each(|table| self.changes(table?.coverage())),
            Ligature(tables) => tables.iter().try_for_each(|table| {
                let table = table?;
                for (place, first) in self.places(table.coverage())? {
                    for ligature in table.ligature_sets().get(place)?.ligatures().iter() {
                        self.rule([first].into_iter().chain(self.glyphs(ligature?.component_glyph_ids())))?;
                    }
                }
                Ok(())
            }),
            Contextual(tables) => tables.iter().try_for_each(|table| self.context(table?)),
            ChainContextual(tables) => tables.iter().try_for_each(|table| self.chain(table?)),
        }
    }

    fn positions(&mut self, subtables: PositionSubtables) -> Read<()> {
        use PositionSubtables::*;
        match subtables {
            Single(tables) => tables.iter().try_for_each(|table| match table? {
                SinglePos::Format1(table) => self.changes(table.coverage()),
                SinglePos::Format2(table) => self.changes(table.coverage()),
            }),
            Pair(tables) => tables.iter().try_for_each(|table| {
                let (coverage, second) = match table? {
                    PairPos::Format1(table) => (table.coverage(), table.value_format2()),
                    PairPos::Format2(table) => (table.coverage(), table.value_format2()),
                };
                // A pair that moves its second glyph keeps that from starting the next pair.
                if self.skips_letters || !second.is_empty() {
                    return self.changes(coverage);
                }
                self.covered(coverage).map(|set| self.rules.kerned |= set)
            }),
            Cursive(tables) => tables.iter().try_for_each(|table| self.changes(table?.coverage())),
            MarkToBase(tables) => tables.iter().try_for_each(|table| self.changes(table?.mark_coverage())),
            MarkToLig(tables) => tables.iter().try_for_each(|table| self.changes(table?.mark_coverage())),
            MarkToMark(tables) => tables.iter().try_for_each(|table| self.changes(table?.mark1_coverage())),
            Contextual(tables) => tables.iter().try_for_each(|table| self.context(table?)),
            ChainContextual(tables) => tables.iter().try_for_each(|table| self.chain(table?)),
        }
    }

    /// Fonts seldom use these, so only their first glyphs are read.
    fn context(&mut self, table: SequenceContext) -> Read<()> {
        self.changes(match table {
            SequenceContext::Format1(table) => table.coverage(),
            SequenceContext::Format2(table) => table.coverage(),
            SequenceContext::Format3(table) => table.coverages().get(0),
        })
    }

    /// A rule that names no lookup only keeps later ones from matching.
    fn chain(&mut self, table: ChainedSequenceContext) -> Read<()> {
        match table {
            ChainedSequenceContext::Format1(table) => {
                for (place, first) in self.places(table.coverage())? {
                    let Some(rules) = table.chained_seq_rule_sets().get(place) else { continue };
                    for rule in rules?.chained_seq_rules().iter() {
                        let rule = rule?;
                        let parts =
                            [rule.backtrack_sequence(), rule.input_sequence(), rule.lookahead_sequence()];
                        let [before, input, after] = parts.map(|part| self.glyphs(part));
                        let first = if rule.seq_lookup_count() > 0 { first } else { 0 };
                        self.rule(before.into_iter().rev().chain([first]).chain(input).chain(after))?;
                    }
                }
                Ok(())
            }
            ChainedSequenceContext::Format2(table) => {
                let covered = self.covered(table.coverage())?;
                let [before, input, after] =
                    [table.backtrack_class_def(), table.input_class_def(), table.lookahead_class_def()]
                        .map(|definition| self.classes(definition));
                let (before, input, after) = (before?, input?, after?);
                for (&class, first) in input.iter().filter(|(_, first)| *first & covered != 0) {
                    let sets = table.chained_class_seq_rule_sets();
                    let Some(rules) = sets.get(class.into()).filter(|_| usize::from(class) < sets.len())
                    else {
                        continue;
                    };
                    for rule in rules?.chained_class_seq_rules().iter() {
                        let rule = rule?;
                        let first = if rule.seq_lookup_count() > 0 { first & covered } else { 0 };
                        let start = of_classes(&before, rule.backtrack_sequence()).rev().chain([first]);
                        let end = of_classes(&after, rule.lookahead_sequence());
                        self.rule(start.chain(of_classes(&input, rule.input_sequence())).chain(end))?;
                    }
                }
                Ok(())
            }
            ChainedSequenceContext::Format3(table) if table.seq_lookup_count() > 0 => {
                let mut coverages: Vec<_> = table.backtrack_coverages().iter().collect();
                coverages.reverse();
                coverages.extend(table.input_coverages().iter().chain(table.lookahead_coverages().iter()));
                let sets: Read<Vec<_>> =
                    coverages.into_iter().map(|coverage| self.covered(coverage)).collect();
                self.rule(sets?)
            }
            ChainedSequenceContext::Format3(_) => self.spend(1),
        }
    }
}
