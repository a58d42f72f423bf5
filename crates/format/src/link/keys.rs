//! Tells a link from a pattern, and splits it into its keys.

use super::packing::unpack;
use super::refusals::{cut_short, too_long};
use crate::published::apgcode;
use crate::text::{leading_number, span};
use lifelab_core::{Code, Error, Result, limits};

pub(crate) struct Link<'a> {
    query: &'a str,
    fragment: &'a str,
    /// Only a `#` is left of it.
    bare: bool,
}

impl<'a> Link<'a> {
    /// The link that `text` is: a whole address, or the part from its `#` or `?`.
    pub fn find(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let wrapped = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let text = wrapped('<', '>').or_else(|| wrapped('"', '"')).unwrap_or(text);
        let (address, keys) = span(text, |byte| !b"#? \t\n".contains(byte));
        let (query, fragment) = keys.split_once('#').unwrap_or((keys, ""));
        let link =
            Self { query: query.strip_prefix('?').unwrap_or(query), fragment, bare: text == "#" };

        let (key, rest) = span(keys.get(1..).unwrap_or("").trim_start_matches('#'), is_key_byte);
        let may_span_lines = key == "board" || is_compact(key) && key.len() > 8;
        let one_piece =
            !keys.starts_with([' ', '\t', '\n']) && (may_span_lines || !keys.contains('\n'));
        let has_value = rest.starts_with(['=', '&']);
        let is_link = match address {
            "" if !keys.starts_with(['#', '?']) => false,
            "" if keys.starts_with("##") => false,
            // One row of a picture is at most two symbols, over and over.
            "" => {
                link.bare
                    || is_compact(key)
                    || key.starts_with(|c: char| c.is_ascii_alphabetic())
                        && key.len() > 2
                        && (has_value
                            || rest.is_empty() && key.bytes().any(|byte| byte != key.as_bytes()[0]))
            }
            _ => {
                address.contains("://")
                    || address.starts_with("about:")
                    || address.ends_with(".html")
                    || address.ends_with('/') && (has_value || is_compact(key))
            }
        };
        // A Catagolue address holds its pattern.
        (is_link && one_piece && apgcode::find(address).is_none() && !query.contains("apgcode="))
            .then_some(link)
    }

    fn parts(&self) -> impl Iterator<Item = &'a str> {
        // Jupyter appends its `?a=b` after the fragment.
        let parts = [self.query, self.fragment].into_iter().flat_map(|keys| keys.split('&'));
        let parts = parts.flat_map(|part| part.split('?'));
        parts.map(|part| part.strip_prefix("amp;").unwrap_or(part)).filter(|part| !part.is_empty())
    }

    /// The bytes of the compact form, if there is one.
    pub(super) fn compact(&self) -> Result<Option<Vec<u8>>> {
        if self.bare {
            return Err(cut_short());
        }
        let Some(part) = self.parts().find(|part| is_compact_part(part)) else {
            return Ok(None);
        };
        match part.as_bytes() {
            [_] => Err(cut_short()),
            [_, b'1' | b'2', ..] => unpack(&part[2..]).map(Some),
            _ => Err(Error::new(
                Code::NewerVersion,
                "This link was made by a later version of Lifelab.",
            )
            .hint("Open it at the address it came with.")),
        }
    }

    /// The hand-written keys, in order, with their values decoded.
    pub(super) fn keys(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut keys = Vec::new();
        for part in self.parts().filter(|part| !is_compact_part(part)) {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let value = percent_decode(value);
            if value.len() > limits::LINK_BYTES || keys.len() == limits::LINK_KEYS {
                return Err(too_long());
            }
            keys.push((key.trim().to_ascii_lowercase(), value));
        }
        Ok(keys)
    }
}

fn is_key_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-".contains(byte)
}

/// `v` and a version, or what is left when a link is cut after the `v`.
fn is_compact(key: &str) -> bool {
    key.strip_prefix('v').is_some_and(|rest| rest.is_empty() || leading_number(rest).is_some())
}

fn is_compact_part(part: &str) -> bool {
    // Some programs give every key an `=`.
    let (key, value) = part.split_once('=').unwrap_or((part, ""));
    value.is_empty() && is_compact(key)
}

fn percent_decode(value: &str) -> Vec<u8> {
    // An encoder writes spaces as `+` or as `%20`, never as both.
    let plus = if value.contains("%20") || value.contains(' ') { "+" } else { " " };
    percent_encoding::percent_decode_str(&value.replace('+', plus)).collect()
}
