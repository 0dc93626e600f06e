//! A file's bytes into an XML document, and text into XML.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::{ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;
use memchr::{memchr_iter, memchr3_iter};
use resvg::usvg::roxmltree::{self, Document, ParsingOptions};

use super::super::decode::{GZIP, is_svg};
use super::expansion::check_entities;
use crate::Word;
use crate::drawing::image::flaw::Flaw;

const MOST_INFLATED_BYTES: u64 = 64 << 20;
/// Room for usvg's own limit of a million elements, with the text between them.
const MOST_XML_NODES: u32 = 4_000_000;

/// Unpacks an svgz file, and passes any other through.
pub(super) fn inflate(file: &[u8]) -> Result<Cow<'_, [u8]>, Flaw> {
    if !file.starts_with(GZIP) {
        return Ok(file.into());
    }
    let (mut reader, mut inflated) = (MultiGzDecoder::new(file), Vec::new());
    let more = reader
        .by_ref()
        .take(MOST_INFLATED_BYTES)
        .read_to_end(&mut inflated)
        .and_then(|_| reader.read(&mut [0]));
    match more {
        Ok(0) if is_svg(&inflated) && !inflated.starts_with(GZIP) => Ok(inflated.into()),
        Ok(0) => Err(Word::SvgNotInGzip.into()),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(Word::ImageCutShort.into()),
        Err(error) if error.kind() != ErrorKind::OutOfMemory => Err(Flaw::damaged(error)),
        _ => Err(Word::SvgTooManyBytes.with("size", (MOST_INFLATED_BYTES >> 20) as usize).into()),
    }
}

/// Goes by the byte order mark, or else by the encoding that the XML declares.
pub(super) fn decode(file: &[u8]) -> Cow<'_, str> {
    let file = file.trim_ascii_start();
    let declaration = file.strip_prefix(b"<?xml").and_then(|rest| rest.split(|&byte| byte == b'>').next());
    let mut quoted = declaration.unwrap_or_default().split(|byte| b"\"'".contains(byte));
    let label = quoted.find(|part| part.trim_ascii().starts_with(b"encoding")).and_then(|_| quoted.next());
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label.and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding).decode(file).0
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, Flaw> {
    check_entities(text)?;
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MOST_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(explain)?;
    match document.root_element().tag_name().name() {
        "svg" => Ok(document),
        other => Err(Word::SvgWrongRoot.with("element", other.to_owned()).into()),
    }
}

pub(super) fn explain(error: roxmltree::Error) -> Flaw {
    use roxmltree::Error::*;
    match error {
        UnexpectedEndOfStream | UnclosedRootNode => Word::ImageCutShort.into(),
        NodesLimitReached => Word::SvgTooManyElements.into(),
        other => Flaw::damaged(other),
    }
}

pub(super) fn escape(out: &mut String, text: &str) {
    let (mut start, bytes) = (0, text.as_bytes());
    // A `]]>` is not allowed in text either.
    let mut marks: Vec<usize> =
        memchr3_iter(b'&', b'<', b'"', bytes).chain(memchr_iter(b'>', bytes)).collect();
    marks.sort_unstable();
    for at in marks {
        _ = write!(out, "{}&#{};", &text[start..at], bytes[at]);
        start = at + 1;
    }
    *out += &text[start..];
}
