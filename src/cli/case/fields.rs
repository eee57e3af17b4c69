//! Reads one case's keys, solves it, and holds it to what it expects.

use std::ops::Range;

use solve_core::{Breach, Error, Kind, Puzzle, quote};
use toml::de::DeTable;

use super::value::{Field, Piece};
use super::{Fate, Name, Outcome, Solved};

const COMMON_KEYS: [&str; 4] = ["name", "description", "expect", "expect_error"];

/// What a case's own table does not say.
pub struct Setting {
    /// Its `[[case]]` line in the piece, if it is one of many.
    header: Option<Range<usize>>,
    strict: bool,
}

impl Setting {
    pub fn alone(strict: bool) -> Self {
        let header = None;
        Self { header, strict }
    }

    pub fn among_many(header: Range<usize>, strict: bool) -> Self {
        let header = Some(header);
        Self { header, strict }
    }
}

pub fn solve(piece: Piece<'_>, table: &DeTable<'_>, setting: &Setting) -> Outcome {
    let fields = Fields::sort(piece, table);
    let header = setting.header.clone();
    let header = header.map(|span| span.start + piece.offset..span.end + piece.offset);
    let (name, fate) = match fields.name(&header) {
        Ok(name) => (name, fields.fate(header, setting.strict)),
        // A misspelt `name` is better told as that than as a missing one.
        Err(error) => (None, Err(fields.unknown.map_or(error, unknown_key))),
    };
    Outcome {
        name,
        kind: fields.start.map(|(kind, _)| kind),
        fate: fate.unwrap_or_else(Fate::Invalid),
    }
}

#[derive(Default)]
struct Fields<'a> {
    name: Option<Field<'a>>,
    description: Option<Field<'a>>,
    expect: Option<Field<'a>>,
    expect_error: Option<Field<'a>>,
    start: Option<(Kind, Field<'a>)>,
    moves: Option<Field<'a>>,
    /// A key of another puzzle than `start`'s.
    foreign: Option<Field<'a>>,
    unknown: Option<Field<'a>>,
}

impl<'a> Fields<'a> {
    fn sort(piece: Piece<'a>, table: &'a DeTable<'a>) -> Self {
        let all = || table.iter().map(|(key, value)| Field { piece, key, value });
        let owner = |field: Field<'_>, key: fn(Kind) -> &'static str| {
            Kind::ALL
                .into_iter()
                .find(|&kind| key(kind) == field.key.get_ref())
        };
        let start = all().find_map(|field| Some((owner(field, Kind::name)?, field)));
        let kind = start.map(|(kind, _)| kind);
        let mut fields = Self {
            start,
            ..Self::default()
        };
        for field in all() {
            let slot = match field.key.get_ref().as_ref() {
                "name" => &mut fields.name,
                "description" => &mut fields.description,
                "expect" => &mut fields.expect,
                "expect_error" => &mut fields.expect_error,
                key if Some(key) == kind.map(Kind::name) => continue,
                key if Some(key) == kind.map(Kind::moves_name) => &mut fields.moves,
                _ => match owner(field, Kind::name).or(owner(field, Kind::moves_name)) {
                    Some(_) => &mut fields.foreign,
                    None => &mut fields.unknown,
                },
            };
            slot.get_or_insert(field);
        }
        fields
    }

    fn name(&self, header: &Option<Range<usize>>) -> Result<Option<Name>, Error> {
        const HELP: &str = "each [[case]] needs a name of its own, such as name = \"corner\"";
        let Some(field) = self.name else {
            let missing = |header| Err(Error::new(header, "this case has no `name`", HELP));
            return header.clone().map_or(Ok(None), missing);
        };
        let (text, span) = (field.string()?.to_owned(), field.span());
        if text.trim().is_empty() {
            return Err(Error::new(span, "the name is empty", HELP));
        }
        Ok(Some(Name { text, span }))
    }

    /// An `Err` is a refusal that `expect_error` does not excuse.
    fn fate(&self, header: Option<Range<usize>>, strict: bool) -> Result<Fate, Error> {
        let solved = self.solve(header, strict);
        match (self.expect, self.expect_error) {
            (None, None) => solved.map(Fate::Solved),
            (Some(expect), None) => against_expect(solved?, expect),
            (None, Some(expect_error)) => against_expect_error(solved, expect_error),
            (Some(_), Some(second)) => Err(Error::new(
                second.key_span(),
                "the case has both `expect` and `expect_error`",
                "a case is either solved or refused; keep one of the two",
            )),
        }
    }

    fn solve(&self, header: Option<Range<usize>>, strict: bool) -> Result<Box<Solved>, Error> {
        if let Some(field) = self.unknown {
            return Err(unknown_key(field));
        }
        let Some((kind, start)) = self.start else {
            let keys = Kind::ALL.map(|kind| format!("`{}`", kind.name()));
            let span = self.foreign.map(Field::key_span).or(header);
            let message = format!("the case has no {}", keys.join(" or "));
            return Err(Error::new(span.unwrap_or_default(), message, key_pairs()));
        };
        if let Some(field) = self.foreign {
            let message = format!(
                "a {} case cannot have `{}`",
                kind.name(),
                field.key.get_ref()
            );
            return Err(Error::new(field.key_span(), message, key_pairs()));
        }
        let state = start.parse_grid(|text| kind.read(text))?;
        let Some(moves) = self.moves else {
            let message = format!("the {} has no `{}`", kind.name(), kind.moves_name());
            return Err(Error::new(start.key_span(), message, key_pairs()));
        };
        let puzzle = moves.parse(|text| Puzzle::new(state, text))?;
        if strict && let Err(breach) = puzzle.check_constraints() {
            let (field, reason) = match breach {
                Breach::Start(reason) => (start, reason),
                Breach::Moves(reason) => (moves, reason),
            };
            let message = format!("outside the judge's constraints: {reason}");
            let help = "without --strict, this case is solved";
            return Err(Error::new(field.key_span(), message, help));
        }
        let description = self.description.map(Field::string).transpose()?;
        Ok(Box::new(Solved {
            description: description.map(str::to_owned),
            answer: puzzle.solve(),
            puzzle,
        }))
    }
}

fn against_expect(solved: Box<Solved>, expect: Field<'_>) -> Result<Fate, Error> {
    let expected = expect.parse_grid(|text| solved.answer.state.kind().read(text))?;
    if expected == solved.answer.state {
        return Ok(Fate::Solved(solved));
    }
    let help = "check the case's start, moves and `expect` against where they came from";
    Ok(Fate::Mismatch {
        solved,
        error: Error::new(expect.key_span(), "the result differs from `expect`", help),
        expected: Some(Box::new(expected)),
    })
}

fn against_expect_error(
    solved: Result<Box<Solved>, Error>,
    field: Field<'_>,
) -> Result<Fate, Error> {
    let wanted = field.string()?;
    if wanted.trim().is_empty() {
        let help = "give part of the message, so that not just any refusal will do";
        return Err(Error::new(field.span(), "`expect_error` is empty", help));
    }
    match solved {
        Err(error) if error.message().contains(wanted) => {
            let wanted = wanted.to_owned();
            Ok(Fate::Refused { error, wanted })
        }
        Err(error) => {
            let help = format!("`expect_error` wants {} in this message", quote(wanted));
            Err(Error::new(error.span(), error.message(), help))
        }
        Ok(solved) => {
            let message = "the case was solved, but `expect_error` wants it refused";
            let help = "if the case is meant to be valid, remove `expect_error`";
            Ok(Fate::Mismatch {
                solved,
                error: Error::new(field.key_span(), message, help),
                expected: None,
            })
        }
    }
}

fn key_pairs() -> String {
    let pairs = Kind::ALL.map(|kind| format!("`{}` and `{}`", kind.name(), kind.moves_name()));
    format!("a case has {}", pairs.join(", or "))
}

fn unknown_key(field: Field<'_>) -> Error {
    let puzzle_keys = Kind::ALL.map(|kind| [kind.name(), kind.moves_name()]);
    let known = [puzzle_keys.as_flattened(), &COMMON_KEYS].concat();
    let key: String = field.key.get_ref().chars().take(32).collect();
    let likeness = |known: &str| strsim::jaro_winkler(known, &key.to_lowercase());
    let help = match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(best) if likeness(best) > 0.8 => format!("did you mean `{best}`?"),
        _ => format!("the keys are {}", known.join(", ")),
    };
    let message = format!("unknown key {}", quote(field.key.get_ref()));
    Error::new(field.key_span(), message, help)
}
