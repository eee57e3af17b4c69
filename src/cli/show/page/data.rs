//! All that the page's script knows about a case.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use serde::Serialize;

use crate::show::arrows;
use crate::show::figure::{Figure, Point};

/// The case as JSON has it. The layers' shapes go into the markup instead.
#[derive(Serialize)]
pub struct Data<'a> {
    /// The side of a cell, and each cell's centre, in the figure.
    side: i32,
    centres: &'a [Point],
    /// Empty for a board.
    faces: Vec<Face>,
    steps: Vec<Step<'a>>,
    /// The offsets that the keys in [`Step::slides`] stand for.
    slides: BTreeMap<char, Point>,
    #[serde(skip)]
    shapes: Keys<String>,
}

#[derive(Serialize)]
struct Face {
    label: Option<char>,
    outward: [i8; 3],
    rightward: [i8; 3],
    downward: [i8; 3],
}

/// Each string has one key for each cell.
#[derive(Serialize)]
struct Step<'a> {
    cells: String,
    marks: String,
    arrows: String,
    /// How far each cell of the step before slides.
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Turn<'a>>,
    /// Where the move starts in the move string.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<usize>,
}

#[derive(Serialize)]
struct Turn<'a> {
    axis: [i8; 3],
    quarters: u8,
    layers: &'a [i8],
}

impl<'a> Data<'a> {
    /// Draws every step's layers, and keeps each distinct shape once.
    pub fn new(figure: &'a Figure<'a>) -> Self {
        let walkthrough = figure.walkthrough;
        let (mut shapes, mut slides) = (Keys::default(), Keys::default());
        let steps = walkthrough
            .steps()
            .iter()
            .enumerate()
            .map(|(index, traced)| {
                let mut offsets = vec![[0; 2]; figure.centres.len()];
                for travel in &traced.travels {
                    offsets[travel.from] = figure.offset(travel.from, travel.to);
                }
                Step {
                    cells: shapes.spell(figure.cells(index)),
                    marks: shapes.spell(figure.marks(index)),
                    arrows: shapes.spell(arrows::draw(figure, index)),
                    slides: (!walkthrough.is_solid()).then(|| slides.spell(offsets)),
                    turn: traced.rotation.as_ref().map(|rotation| Turn {
                        axis: rotation.axis,
                        quarters: rotation.quarters,
                        layers: &rotation.layers,
                    }),
                    written: traced.span.as_ref().map(|span| span.start),
                }
            });
        let steps = steps.collect();
        let faces = walkthrough
            .state(0)
            .panels()
            .iter()
            .zip(&walkthrough.trace.orientations);
        let faces = faces.map(|(panel, lie)| Face {
            label: panel.label,
            outward: lie.outward,
            rightward: lie.rightward,
            downward: lie.downward,
        });
        Self {
            side: figure.side,
            centres: &figure.centres,
            faces: faces.collect(),
            steps,
            slides: slides.by_key(),
            shapes,
        }
    }

    /// The shapes, each with its key as its `id`.
    pub fn shapes(&self) -> String {
        let shapes = self.shapes.by_key().into_iter();
        shapes
            .map(|(key, shape)| format!("<g id=\"{key}\">{shape}</g>\n"))
            .collect()
    }

    /// A step's tiles or stickers, as references to [`Self::shapes`].
    pub fn cells_by_reference(&self, index: usize) -> String {
        let cells = self.steps[index].cells.chars().zip(self.centres);
        cells
            .map(|(key, [x, y])| format!("<use href=\"#{key}\" x=\"{x}\" y=\"{y}\"/>"))
            .collect()
    }
}

/// Gives each distinct value a letter, so that a step takes a few bytes for each cell.
#[derive(Default)]
struct Keys<T>(HashMap<T, char>);

impl<T: Clone + Eq + Hash> Keys<T> {
    fn spell(&mut self, values: Vec<T>) -> String {
        let key = |value| {
            let taken = self.0.len();
            *self.0.entry(value).or_insert_with(|| {
                // No walkthrough has more than a few hundred shapes.
                let mut letters = ('a'..='z').chain('A'..='Z').chain('Ā'..);
                letters.nth(taken).unwrap_or_default()
            })
        };
        values.into_iter().map(key).collect()
    }

    fn by_key(&self) -> BTreeMap<char, T> {
        let pairs = self.0.iter();
        pairs.map(|(value, &key)| (key, value.clone())).collect()
    }
}
