//! Reads the many spellings of an algorithm's name.

use crate::{Algorithm, Entry, Error, Kind, MAX_PARTS, entries};

/// Far longer than any name. Longer text is not searched, and is cut short in the error.
const LONGEST_NAME: usize = 64;

/// The parts that `text` names. A part that could be of either kind is read as `preferred`.
pub(crate) fn parse(text: &str, preferred: Kind) -> Result<Vec<Algorithm>, Error> {
    let mut parts = Vec::new();
    for name in split_hybrid(text) {
        if parts.len() >= MAX_PARTS {
            return Err(Error::TooManyParts);
        }
        // Most names are spelt as the catalogue's, which is far quicker to tell.
        let is_exact = |entry: &&Entry| entry.name == name && entry.family.kind == preferred;
        if let Some(entry) = entries().find(is_exact) {
            parts.push(Algorithm::Listed(entry));
            continue;
        }
        let key = key_of(name);
        if name.trim().is_empty() {
            return Err(Error::Empty);
        } else if let Some(entry) = find(&key, preferred) {
            parts.push(Algorithm::Listed(entry));
        } else if let Some(pair) = find_pair(&key, preferred) {
            parts.extend(pair.map(Algorithm::Listed));
        } else {
            return Err(Error::Unknown {
                name: name.trim().chars().take(LONGEST_NAME).collect(),
                nearest: nearest(&key, preferred),
            });
        }
    }
    Ok(parts)
}

/// Splits at each `+` but the one in "SPHINCS+".
fn split_hybrid(text: &str) -> impl Iterator<Item = &str> {
    let mut before = *b"       ";
    text.split(move |character: char| {
        let splits = character == '+' && &before != b"sphincs";
        before.copy_within(1.., 0);
        before[6] = (character as u8).to_ascii_lowercase();
        splits
    })
}

/// What to look a name up by. It leaves out the start of an OID's name, and the words for what
/// changes no size: the hash of a message beforehand, and the generator that expands QR-UOV's keys.
fn key_of(name: &str) -> Vec<u8> {
    let key: Vec<u8> = letters(name).take(LONGEST_NAME).collect();
    let bare = ["id-alg", "id-kem", "id"]
        .iter()
        .find_map(|start| strip(&key, start))
        .unwrap_or(&key);
    let place = |word: &[u8]| bare.windows(word.len()).position(|other| other == word);
    let before = |end: &[u8]| bare.strip_suffix(end);
    if let (Some(0), Some(start)) = (place(b"slhdsa"), place(b"prehash")) {
        [b"slhdsa", &bare[start + "prehash".len()..]].concat()
    } else if let (Some(0), Some(end)) = (place(b"hash"), place(b"withsha")) {
        bare["hash".len()..end].to_vec()
    } else if place(b"qruov").is_some() {
        before(b"aes").or(before(b"shake")).unwrap_or(bare).to_vec()
    } else if place(b"mldsa").is_some() {
        before(b"extmu").unwrap_or(bare).to_vec()
    } else {
        bare.to_vec()
    }
}

/// A name without its letter case and punctuation, which includes the dashes of typeset text.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(u8::is_ascii_alphanumeric)
        .map(|byte| byte.to_ascii_lowercase())
}

fn spellings(entry: &Entry) -> impl Iterator<Item = &'static str> {
    std::iter::once(entry.name).chain(entry.aliases.split_ascii_whitespace())
}

/// What is left of `key` after `spelling`, if it starts so.
fn strip<'a>(key: &'a [u8], spelling: &str) -> Option<&'a [u8]> {
    letters(spelling).try_fold(key, |rest, letter| match rest {
        [first, rest @ ..] if *first == letter => Some(rest),
        _ => None,
    })
}

fn find(key: &[u8], preferred: Kind) -> Option<&'static Entry> {
    let mut other_kind = None;
    for entry in entries() {
        if spellings(entry).any(|spelling| strip(key, spelling).is_some_and(<[u8]>::is_empty)) {
            if entry.family.kind == preferred {
                return Some(entry);
            }
            other_kind = Some(entry);
        }
    }
    other_kind
}

/// Two names run together, as in `X25519MLKEM768` and `p384_dilithium3`.
fn find_pair(key: &[u8], preferred: Kind) -> Option<[&'static Entry; 2]> {
    entries().flat_map(spellings).find_map(|spelling| {
        let rest = strip(key, spelling)?;
        let second = find(rest, preferred)?;
        Some([find(&key[..key.len() - rest.len()], preferred)?, second])
    })
}

/// The name that `key` most likely meant: one that it misspells or begins.
fn nearest(key: &[u8], preferred: Kind) -> Option<&'static str> {
    let mut best = None;
    for entry in entries() {
        for spelling in spellings(entry) {
            let candidate: Vec<u8> = letters(spelling).collect();
            let distance = edit_distance(key, &candidate);
            let score = (distance, entry.family.kind != preferred);
            if distance <= key.len().div_ceil(3)
                && key.len() >= 3
                && best.is_none_or(|(least, _)| score < least)
            {
                best = Some((score, entry.name));
            }
        }
    }
    best.map(|(_, name)| name)
}

/// Leaving off the end of `other`, however long, counts as one edit.
fn edit_distance(one: &[u8], other: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=other.len()).collect();
    for (index, letter) in one.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, other_letter) in other.iter().enumerate() {
            let replaced = diagonal + usize::from(letter != other_letter);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row.iter().fold(row[other.len()], |least, to_prefix| {
        least.min(to_prefix + 1)
    })
}
