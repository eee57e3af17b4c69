//! Reads the keys of a section into cases. It solves nothing.

use std::ops::Range;

use solve_core::{Kind, Puzzle};
use toml::de::DeTable;

use super::split::SectionKind;
use super::syntax::{self, Document};
use super::value::Field;
use super::{Case, Expect, Malformed, Name, Section};
use crate::diagnostic::Diagnostic;
use crate::printable::quote;

const COMMON_KEYS: [&str; 4] = ["name", "description", "expect", "expect_error"];
const ONE_OR_MANY: &str = "a file holds one case at its top level, or many, each under [[case]]";

/// Gives `take` each case of the section, and each fault that belongs to none of them.
pub fn parse(file: &str, section: &Section, mut take: impl FnMut(Result<Case, Malformed>)) {
    // A merge conflict breaks a case in ways whose own messages would only mislead.
    let mut take = |parsed: Result<Case, Malformed>| {
        take(parsed.map_err(|malformed| Malformed {
            error:
                Diagnostic::conflict_marker(file, section.span.clone()).unwrap_or(malformed.error),
            ..malformed
        }));
    };
    let parsed = syntax::parse(file, section, |document, top| {
        cases(document, top, section.kind, &mut take);
    });
    if let Err(error) = parsed {
        take(Err(error.into()));
    }
}

fn cases(
    document: Document<'_>,
    top: &DeTable<'_>,
    kind: SectionKind,
    mut take: impl FnMut(Result<Case, Malformed>),
) {
    let (is_top, has_tables) = match kind {
        SectionKind::Top { has_tables, .. } => (true, has_tables),
        SectionKind::Table | SectionKind::Element => (false, false),
    };
    if !has_tables && !top.contains_key("case") {
        if !top.is_empty() {
            take(Fields::new(document, top).case(None));
        }
        return;
    }

    let error = |span: Range<usize>, message: &str| Diagnostic::new(span, message, ONE_OR_MANY);
    let fault = |field: Field<'_>| match field.key() {
        "case" if has_tables => Some(error(
            field.key_span(),
            "`case` is given both as a key and as [[case]]",
        )),
        "case" if tables(field).is_none() => {
            Some(error(field.span(), "`case` must be written [[case]]"))
        }
        "case" => None,
        "description" if is_top => field.string().err(),
        key => Some(error(
            field.key_span(),
            &format!("the key {} is outside every [[case]]", quote(key)),
        )),
    };
    let faults = Field::all(document, top).filter_map(fault);
    if let Some(first) = faults.min_by_key(|fault| fault.span.start) {
        take(Err(first.into()));
    }
    let list = Field::all(document, top).find(|field| field.key() == "case");
    for (header, table) in list.and_then(tables).into_iter().flatten() {
        take(Fields::new(document, table).case(Some(document.in_file(header))));
    }
}

/// The tables of a list that holds nothing else, each with the place where it starts.
fn tables(list: Field<'_>) -> Option<impl Iterator<Item = (Range<usize>, &DeTable<'_>)>> {
    let items = list.value.get_ref().as_array()?;
    let tables = items
        .iter()
        .filter_map(|item| Some((item.span(), item.get_ref().as_table()?)));
    (tables.clone().count() == items.len()).then_some(tables)
}

/// A case's keys, sorted by what they are for.
#[derive(Default)]
struct Fields<'a> {
    name: Option<Field<'a>>,
    description: Option<Field<'a>>,
    expect: Option<Field<'a>>,
    expect_error: Option<Field<'a>>,
    start: Option<(Kind, Field<'a>)>,
    moves: Option<Field<'a>>,
    /// A key of another puzzle than `start`'s.
    misplaced: Option<Field<'a>>,
    unknown: Option<Field<'a>>,
}

impl<'a> Fields<'a> {
    fn new(document: Document<'a>, table: &'a DeTable<'a>) -> Self {
        let all = || Field::all(document, table);
        let start = all().find_map(|field| {
            let kind = Kind::ALL
                .into_iter()
                .find(|kind| kind.name() == field.key());
            Some((kind?, field))
        });
        let kind = start.map(|(kind, _)| kind);
        let mut fields = Self {
            start,
            ..Self::default()
        };
        for field in all() {
            let slot = match field.key() {
                "name" => &mut fields.name,
                "description" => &mut fields.description,
                "expect" => &mut fields.expect,
                "expect_error" => &mut fields.expect_error,
                key if Some(key) == kind.map(Kind::name) => continue,
                key if Some(key) == kind.map(Kind::moves_name) => &mut fields.moves,
                key if puzzle_keys().any(|known| known == key) => &mut fields.misplaced,
                _ => &mut fields.unknown,
            };
            slot.get_or_insert(field);
        }
        fields
    }

    /// `header` is where the case starts, if it is one of many.
    fn case(&self, header: Option<Range<usize>>) -> Result<Case, Malformed> {
        // With the keys of two puzzles, it is not known which was meant.
        let kind = self
            .start
            .filter(|_| self.misplaced.is_none())
            .map(|(kind, _)| kind);
        let name = self.name(header.clone()).map_err(|error| Malformed {
            name: None,
            kind,
            // A misspelt `name` is better told as that than as a missing one.
            error: self.unknown.map_or(error, unknown_key),
        })?;
        match self.unnamed_case(header) {
            Ok(case) => Ok(Case { name, ..case }),
            Err(error) => Err(Malformed { name, kind, error }),
        }
    }

    fn name(&self, header: Option<Range<usize>>) -> Result<Option<Name>, Diagnostic> {
        const HELP: &str = "each [[case]] needs a name of its own, such as name = \"corner\"";
        let Some(field) = self.name else {
            let missing = |header| Err(Diagnostic::new(header, "this case has no `name`", HELP));
            return header.map_or(Ok(None), missing);
        };
        let (text, span) = (field.string()?.to_owned(), field.span());
        if text.trim().is_empty() {
            return Err(Diagnostic::new(span, "the name is empty", HELP));
        }
        Ok(Some(Name { text, span }))
    }

    fn unnamed_case(&self, header: Option<Range<usize>>) -> Result<Case, Diagnostic> {
        if let Some(field) = self.unknown {
            return Err(unknown_key(field));
        }
        let Some((kind, start)) = self.start else {
            let keys = Kind::ALL.map(|kind| format!("`{}`", kind.name()));
            let span = self.misplaced.map(Field::key_span).or(header);
            let message = format!("the case has no {}", keys.join(" or "));
            return Err(wrong_keys(span.unwrap_or_default(), message));
        };
        if let Some(field) = self.misplaced {
            let message = format!("a {} case cannot have `{}`", kind.name(), field.key());
            return Err(wrong_keys(field.key_span(), message));
        }
        let Some(moves) = self.moves else {
            let message = format!("the {} has no `{}`", kind.name(), kind.moves_name());
            return Err(wrong_keys(start.key_span(), message));
        };
        let description = self.description.map(Field::string).transpose()?;
        let puzzle = start
            .parse_grid(|text| kind.read(text))
            .and_then(|state| moves.parse(|text| Puzzle::new(state, text)));
        if puzzle.is_err()
            && let Some(conflict) = start.conflict_marker().or(moves.conflict_marker())
        {
            return Err(conflict);
        }
        let expect = match (self.expect(kind), &puzzle) {
            // Where both grids are wrong in the same way, the start is the one to mend first.
            (Err(_), Err(fault)) if self.expect_error.is_none() => return Err(fault.clone()),
            (expect, _) => expect?,
        };
        Ok(Case {
            name: None,
            description: description.map(str::to_owned),
            kind,
            puzzle,
            start_key: start.key_span(),
            moves_key: moves.key_span(),
            expect,
        })
    }

    fn expect(&self, kind: Kind) -> Result<Option<(Expect, Range<usize>)>, Diagnostic> {
        match (self.expect, self.expect_error) {
            (None, None) => Ok(None),
            (Some(field), None) => {
                let state = field.parse_grid(|text| kind.read(text))?;
                Ok(Some((Expect::State(Box::new(state)), field.key_span())))
            }
            (None, Some(field)) => {
                let wanted = field.string()?;
                if wanted.trim().is_empty() {
                    let help = "give part of the message, so that not just any refusal will do";
                    return Err(Diagnostic::new(
                        field.span(),
                        "`expect_error` is empty",
                        help,
                    ));
                }
                Ok(Some((Expect::Error(wanted.to_owned()), field.key_span())))
            }
            (Some(_), Some(second)) => Err(Diagnostic::new(
                second.key_span(),
                "the case has both `expect` and `expect_error`",
                "a case is either solved or refused; keep one of the two",
            )),
        }
    }
}

fn puzzle_keys() -> impl Iterator<Item = &'static str> {
    let pairs = Kind::ALL.map(|kind| [kind.name(), kind.moves_name()]);
    pairs.into_iter().flatten()
}

fn wrong_keys(span: Range<usize>, message: String) -> Diagnostic {
    let pairs = Kind::ALL.map(|kind| format!("`{}` and `{}`", kind.name(), kind.moves_name()));
    Diagnostic::new(span, message, format!("a case has {}", pairs.join(", or ")))
}

fn unknown_key(field: Field<'_>) -> Diagnostic {
    let known: Vec<&str> = puzzle_keys().chain(COMMON_KEYS).collect();
    let key = String::from_iter(field.key().chars().take(32)).to_lowercase();
    let rated = known
        .iter()
        .map(|known| (strsim::jaro_winkler(known, &key), known));
    let help = match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, best)) if likeness > 0.8 => format!("did you mean `{best}`?"),
        _ => format!("the keys are {}", known.join(", ")),
    };
    let message = format!("unknown key {}", quote(field.key()));
    Diagnostic::new(field.key_span(), message, help)
}
