//! A run as a JUnit report, with a suite for each file and a test case for each case.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use tempfile::SpooledTempFile;

use super::ci::{self, Test};
use super::console::{Buffer, Stream};
use super::{Event, Format};
use crate::printable::printable;

const NAME: &str = "solve";

/// A file with more cases than this gets several suites.
const LARGEST_SUITE: usize = 10_000;

pub struct Junit;

impl Format for Junit {
    fn event(&self, event: Event<'_>, _: bool, buffer: &mut Buffer) {
        buffer.tests.extend(ci::tests(event));
    }

    fn prose(&self) -> Stream {
        Stream::Error
    }
}

/// The report so far. Its first element holds the totals, so nothing is printed before the end. To
/// bound memory, each suite is serialized once it is whole.
pub struct Document {
    totals: Report,
    suites: BufWriter<SpooledTempFile>,
    /// The name of the suite that is not yet whole, its tests, and the index of each by its name.
    name: String,
    tests: Vec<TestCase>,
    indices: HashMap<Option<String>, usize>,
}

impl Document {
    pub fn new() -> Self {
        Self {
            totals: Report::new(NAME),
            suites: crate::output::buffer(),
            name: String::new(),
            tests: Vec::new(),
            indices: HashMap::new(),
        }
    }

    pub fn add(&mut self, test: Test) -> Result<()> {
        let parts = Vec::from_iter(
            test.solution
                .iter()
                .chain(&test.file)
                .map(|part| printable(part)),
        );
        let suite = if parts.is_empty() {
            NAME.to_owned()
        } else {
            parts.join(": ")
        };
        if suite != self.name || self.tests.len() == LARGEST_SUITE {
            self.end_suite()?;
            self.name = suite;
        }
        let case = test_case(&test, &self.name);
        let name = test
            .name
            .as_deref()
            .map(|name| printable(name).into_owned());
        let index = *self.indices.entry(name).or_insert(self.tests.len());
        match self.tests.get_mut(index) {
            Some(earlier) if test.is_second_verdict => *earlier = case,
            _ => self.tests.push(case),
        }
        Ok(())
    }

    fn end_suite(&mut self) -> Result<()> {
        if self.tests.is_empty() {
            return Ok(());
        }
        let mut suite = TestSuite::new(self.name.as_str());
        suite.add_test_cases(self.tests.drain(..));
        self.indices = HashMap::new();
        self.totals.tests += suite.tests;
        self.totals.failures += suite.failures;
        self.totals.errors += suite.errors;
        let xml = Report::new(NAME).add_test_suite(suite).to_string()?;
        Ok(self.suites.write_all(parts(&xml)[1].as_bytes())?)
    }

    /// Gives `print` the whole report, a part at a time.
    pub fn finish(mut self, mut print: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.end_suite()?;
        self.totals.test_suites.push(TestSuite::new(NAME));
        let xml = self.totals.to_string()?;
        let [start, _, end] = parts(&xml);
        print(start.as_bytes())?;
        self.suites.rewind()?;
        let mut suites = BufReader::new(self.suites.get_mut());
        while let bytes @ [_, ..] = suites.fill_buf()? {
            let length = bytes.len();
            print(bytes)?;
            suites.consume(length);
        }
        print(end.as_bytes())
    }
}

/// A serialized report's lines before its suites, those of its suites, and those after.
fn parts(xml: &str) -> [&str; 3] {
    let line_start = |at: Option<usize>| xml[..at.unwrap_or(0)].trim_end_matches(' ').len();
    let (start, end) = (
        line_start(xml.find("<testsuite ")),
        line_start(xml.rfind("</testsuites>")),
    );
    [
        &xml[..start],
        &xml[start..end.max(start)],
        &xml[end.max(start)..],
    ]
}

/// Users' text is made printable first, since XML has no way to hold most control characters.
fn test_case(test: &Test, suite: &str) -> TestCase {
    let status = test
        .failure
        .as_ref()
        .map_or_else(TestCaseStatus::success, |failure| {
            let kind = if failure.is_error {
                NonSuccessKind::Error
            } else {
                NonSuccessKind::Failure
            };
            let place = failure.place.map(|(line, _)| format!("{suite}:{line}"));
            let lines = place
                .iter()
                .map(String::as_str)
                .chain(failure.details.lines());
            let mut status = TestCaseStatus::non_success(kind);
            status.set_message(printable(&failure.message).into_owned());
            status.set_description(Vec::from_iter(lines.map(printable)).join("\n"));
            status
        });
    let mut case = TestCase::new(
        printable(test.name.as_deref().unwrap_or(suite)).into_owned(),
        status,
    );
    case.set_classname(suite);
    case.time = test.time;
    case
}
