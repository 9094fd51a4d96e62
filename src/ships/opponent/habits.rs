//! What people do when they hide ships, and how common each habit is taken to be before any game.
//!
//! A style is one habit of place and one of spacing. The chances here are judgement, and matter only for the first few
//! games. The model uses no logarithm or power, so it gives the same shots on every machine.

use crate::ships::Cell;
use crate::ships::particle_filter::{Numbering, Reach, Spacing, Weights};
use crate::ships::sea::{Placement, Sea};

pub(super) const NO_HABIT: &str = "hides ships at random";
const EVEN: &str = "uses the edges as much as the middle";
const EDGES: &str = "hugs the edges";
const ACROSS: &str = "lays ships across";
const DOWN: &str = "lays ships upright";
const APART: &str = "keeps ships apart";
const TOGETHER: &str = "packs ships together";

/// In 59,708 public games (cliambrown/battleship-data), a border cell held a ship this much more often than others.
const PEOPLE_ON_BORDER: f64 = 1.2;
const FITTING_ROUNDS: usize = 40;

/// One habit, or none.
pub(super) struct Habit<T> {
    pub name: Option<&'static str>,
    pub chance: f64,
    pub effect: T,
}

pub(super) fn of_spacing(sea: &Sea) -> Vec<Habit<Option<Spacing>>> {
    let habit =
        |name, chance, reach, factor| Habit { name: Some(name), chance, effect: Some(Spacing { reach, factor }) };
    let mut habits = vec![
        Habit { name: None, chance: 0.47, effect: None },
        habit("spreads ships out", 0.06, Reach::Gap, 0.4),
        habit(TOGETHER, 0.02, Reach::Gap, 4.0),
    ];
    if sea.rules.touching && sea.ships() > 1 {
        habits.extend([
            habit(APART, 0.3, Reach::Corner, 0.03),
            habit(APART, 0.1, Reach::Side, 0.25),
            habit(TOGETHER, 0.025, Reach::Side, 2.5),
            habit(TOGETHER, 0.025, Reach::Side, 15.0),
        ]);
    }
    habits
}

/// Those that do not depend on earlier games.
pub(super) fn of_place(numbering: &Numbering) -> Vec<Habit<Weights>> {
    let sea = &*numbering.sea;
    let habit = |name, chance, weight: &dyn Fn(&Lie) -> f64| Habit {
        name,
        chance,
        effect: Weights::new(numbering, |placement| weight(&Lie::new(placement, sea))),
    };
    let times = |factor: f64, holds: bool| if holds { factor } else { 1.0 };
    let people = filling(sea, PEOPLE_ON_BORDER);
    vec![
        habit(None, 0.26, &|_| 1.0),
        habit(Some(EVEN), 0.3, &|lie| people[lie.index]),
        habit(Some(EDGES), 0.04, &|lie| times(5.0, lie.on_border > 0.0)),
        habit(Some(EDGES), 0.04, &|lie| times(200.0, lie.on_border > 0.0)),
        habit(Some(EDGES), 0.02, &|lie| 1.0 + 40.0 * lie.on_border * lie.on_border),
        habit(Some("likes the corners"), 0.02, &|lie| times(8.0, lie.down.abs().min(lie.right.abs()) > 0.5)),
        habit(Some("stays off the edges"), 0.04, &|lie| times(0.05, lie.on_border > 0.0)),
        habit(Some("likes the middle"), 0.02, &|lie| times(12.0, lie.down.abs().max(lie.right.abs()) < 0.5)),
        habit(Some("likes the top half"), 0.01, &|lie| times(10.0, lie.down < 0.0)),
        habit(Some("likes the bottom half"), 0.01, &|lie| times(10.0, lie.down > 0.0)),
        habit(Some("likes the left half"), 0.01, &|lie| times(10.0, lie.right < 0.0)),
        habit(Some("likes the right half"), 0.01, &|lie| times(10.0, lie.right > 0.0)),
        habit(Some(ACROSS), 0.02, &|lie| people[lie.index].sqrt() * times(15.0, lie.is_wide)),
        habit(Some(DOWN), 0.02, &|lie| people[lie.index].sqrt() * times(15.0, lie.is_tall)),
    ]
}

/// How a placement lies.
struct Lie {
    index: usize,
    /// The share of its cells that are on the border.
    on_border: f64,
    /// Its centre, from -1 to 1 across the board.
    down: f64,
    right: f64,
    is_wide: bool,
    is_tall: bool,
}

impl Lie {
    fn new(placement: &Placement, sea: &Sea) -> Self {
        let cells = || placement.cells.iter().map(|&spot| sea.cell(spot));
        let mean = |value: &dyn Fn(Cell) -> f64| cells().map(value).sum::<f64>() / placement.cells.len() as f64;
        let centred = |at: usize, side: usize| (2.0 * at as f64 + 1.0 - side as f64) / side as f64;
        let span = |at: fn(Cell) -> usize| cells().map(at).max().unwrap_or(0) - cells().map(at).min().unwrap_or(0);
        Self {
            index: placement.index,
            on_border: mean(&|cell| f64::from(sea.is_on_border(cell))),
            down: mean(&|cell| centred(cell.row, sea.height)),
            right: mean(&|cell| centred(cell.col, sea.width)),
            is_wide: span(|cell| cell.col) > span(|cell| cell.row),
            is_tall: span(|cell| cell.row) > span(|cell| cell.col),
        }
    }
}

/// A weight for each placement, by which all cells are about equally full, and the border `on_border` times as full.
/// It is a maximum-entropy model, a product over the cells, fitted by iterative scaling (Darroch and Ratcliff, 1972).
pub(in crate::ships) fn filling(sea: &Sea, on_border: f64) -> Vec<f64> {
    let wanted = |spot: usize| if sea.is_on_border(sea.cell(spot as u16)) { on_border } else { 1.0 };
    let wanted: Vec<f64> = (0..sea.area()).map(wanted).collect();
    let scale = sea.rules.fleet.cells() as f64 / wanted.iter().sum::<f64>();
    let copies = sea.copies();
    let mut weights = vec![1.0; sea.placements.len()];
    for _ in 0..FITTING_ROUNDS {
        let mut sums = vec![0.0; copies.len()];
        for (placement, weight) in sea.placements.iter().zip(&weights) {
            sums[placement.kind] += weight;
        }
        let mut fullness = vec![0.0; sea.area()];
        for (placement, weight) in sea.placements.iter().zip(&mut weights) {
            *weight *= f64::from(copies[placement.kind]) / sums[placement.kind];
            for &spot in &placement.cells {
                fullness[usize::from(spot)] += *weight;
            }
        }
        // A ship takes the step of each of its cells, so the longer the ships, the higher the root that a step is.
        let step = |(wanted, fullness): (&f64, f64)| {
            (0..=sea.size(0).ilog2()).fold((scale * wanted / fullness).clamp(0.5, 2.0), |step, _| step.sqrt())
        };
        let steps: Vec<f64> = wanted.iter().zip(fullness).map(step).collect();
        for (placement, weight) in sea.placements.iter().zip(&mut weights) {
            *weight *= placement.cells.iter().map(|&spot| steps[usize::from(spot)]).product::<f64>();
        }
    }
    weights
}
