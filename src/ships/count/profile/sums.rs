//! The forward-backward algorithm: counts the paths through the graph, and those that use each ship.
//!
//! Forward, a node's counts are the ways to reach it; backward, the ways to finish from it. Their product along an
//! edge is the arrangements that use that edge. The two directions start at once and meet in the middle, and then
//! each crosses the other's half. The approach starts with small counts, which it keeps in narrower numbers.

use super::flow::{Direction, Flow};
use super::graph::{Graph, Segment};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::count::tally::Tally;

/// A second thread saves nothing on a smaller graph.
const FEWEST_EDGES_TO_SHARE: usize = 100_000;
/// Counts of up to so many bytes in all are kept. More cost less to work out again than to give fresh memory.
const MOST_KEPT: usize = if cfg!(test) { 16 << 10 } else { 48 << 20 };
/// A segment would probably overflow narrow numbers that have fewer spare bits than this.
const HEADROOM_BITS: u32 = 6;

/// What an approach leaves of a segment for the crossing.
enum Trace<A: Tally> {
    Counts(A::Buffer),
    Inflow(A::Buffer),
}

/// From the outside in.
type Traces<'g, 'a, A> = Vec<(&'g Segment<'a>, Trace<A>)>;

/// One half of the graph, after the approach.
struct Half<'g, 'a, A: Tally, T: Tally> {
    direction: Direction,
    outer: Traces<'g, 'a, A>,
    /// The segments that `A` was too narrow for.
    inner: Traces<'g, 'a, T>,
    middle: T::Buffer,
}

pub(super) fn work_per_edge<T: Tally, const N: usize>(lanes: usize) -> usize {
    3 + lanes.next_multiple_of(N) * T::WORK * 3 / 8
}

/// The number of arrangements, and of those through each cell. It counts in `T`, or in `A` where that will do.
pub(super) fn heat<A: Tally + TryFrom<T>, T: Tally + From<A>, const N: usize>(
    graph: &Graph,
    meter: &Meter,
) -> Result<(T, Vec<T>), Exhausted> {
    let narrow = Flow::<A, N>::new(graph);
    let wide = Flow::<T, N>::new(graph);
    let mut start = A::zeros(narrow.stride);
    start[0] = 1.into();
    let mut end = A::zeros(graph.segments[graph.segments.len() - 1].exits.len() * narrow.stride);
    if let Some(every_ship_laid) = end.get_mut(graph.lanes - 1) {
        *every_ship_laid = 1.into();
    }

    let half = |direction, segments, mut passing: A::Buffer| {
        let outer = approach(&narrow, direction, segments, &mut passing, meter)?;
        let mut middle = converted(&passing, T::from);
        let inner = approach(&wide, direction, &segments[outer.len()..], &mut middle, meter)?;
        Ok(Half { direction, outer, inner, middle })
    };
    let (upper, lower) = halves(graph);
    let (upper, lower) =
        both(graph, || half(Direction::Forward, &upper, start), || half(Direction::Backward, &lower, end));
    let (mut upper, mut lower) = (upper?, lower?);
    let mut total = T::default();
    for (ways, endings) in upper.middle.iter().zip(lower.middle.iter()) {
        total.add(&ways.times(endings));
    }

    std::mem::swap(&mut upper.middle, &mut lower.middle);
    // No count that adds to the total is larger than it.
    let is_total_narrow = A::try_from(total.clone()).is_ok();
    let crossed = |Half { direction, outer, inner, mut middle }: Half<A, T>| {
        if is_total_narrow && inner.is_empty() && middle.iter().all(|count| A::try_from(count.clone()).is_ok()) {
            let mut passing = converted(&middle, |count| A::try_from(count).unwrap_or_default());
            drop(middle);
            let mut heat = vec![A::default(); graph.area];
            cross::<A, A, N>(&narrow, &narrow, direction, outer, &mut passing, &mut heat, meter)?;
            return Ok(heat.into_iter().map(T::from).collect());
        }
        let mut heat = vec![T::default(); graph.area];
        cross::<T, T, N>(&wide, &wide, direction, inner, &mut middle, &mut heat, meter)?;
        cross::<A, T, N>(&wide, &narrow, direction, outer, &mut middle, &mut heat, meter)?;
        Ok(heat)
    };
    let (heat, lower_heat) = both(graph, || crossed(upper), || crossed(lower));
    let mut heat = heat?;
    for (sum, count) in heat.iter_mut().zip(lower_heat?) {
        sum.add(&count);
    }
    Ok((total, heat))
}

fn converted<T: Tally, U: Tally>(counts: &[T], convert: impl Fn(T) -> U) -> U::Buffer {
    let mut converted = U::zeros(counts.len());
    converted.iter_mut().zip(counts).for_each(|(new, count)| *new = convert(count.clone()));
    converted
}

/// The segments on each side of the middle, from the outside in.
fn halves<'g, 'a>(graph: &'g Graph<'a>) -> (Vec<&'g Segment<'a>>, Vec<&'g Segment<'a>>) {
    let mut upper = Vec::new();
    let mut lower = Vec::new();
    let all_edges = graph.edge_count();
    let mut edges_before = 0;
    for segment in &graph.segments {
        if 2 * edges_before + segment.edge_count() < all_edges {
            upper.push(segment);
        } else {
            lower.insert(0, segment);
        }
        edges_before += segment.edge_count();
    }
    (upper, lower)
}

fn both<R: Send>(graph: &Graph, one: impl FnOnce() -> R + Send, other: impl FnOnce() -> R + Send) -> (R, R) {
    if graph.edge_count() < FEWEST_EDGES_TO_SHARE { (one(), other()) } else { rayon::join(one, other) }
}

/// Takes `passing` through as many of `segments` as `A` is wide enough for.
fn approach<'g, 'a, A: Tally, const N: usize>(
    flow: &Flow<A, N>,
    direction: Direction,
    segments: &[&'g Segment<'a>],
    passing: &mut A::Buffer,
    meter: &Meter,
) -> Result<Traces<'g, 'a, A>, Exhausted> {
    let mut traces = Vec::new();
    let is_kept = flow.all_nodes * flow.stride * size_of::<A>() <= MOST_KEPT;
    for &segment in segments {
        meter.check()?;
        if A::any_above(passing, HEADROOM_BITS) {
            break;
        }
        let length = flow.length(segment);
        let mut counts = if is_kept { A::zeros(length) } else { flow.spare(length) };
        flow.send::<A>(direction, segment, passing, &mut counts, None);
        let outflow = flow.hand_on(direction, segment, &counts);
        if A::any_above(&outflow, 1) {
            break;
        }
        let inflow = std::mem::replace(passing, outflow);
        if is_kept {
            traces.push((segment, Trace::Counts(counts)));
        } else {
            flow.recycle(counts);
            traces.push((segment, Trace::Inflow(inflow)));
        }
    }
    Ok(traces)
}

/// Takes `passing` outward through the segments that were approached in `direction`, and adds their heat.
fn cross<A: Tally, T: Tally + From<A>, const N: usize>(
    wide: &Flow<T, N>,
    narrow: &Flow<A, N>,
    direction: Direction,
    traces: Traces<A>,
    passing: &mut T::Buffer,
    heat: &mut [T],
    meter: &Meter,
) -> Result<(), Exhausted> {
    for (segment, trace) in traces.into_iter().rev() {
        meter.check()?;
        let mut counts = wide.spare(wide.length(segment));
        match trace {
            Trace::Counts(others) => {
                wide.send(direction.opposite(), segment, passing, &mut counts, Some((&others, heat)));
                *passing = wide.hand_on(direction.opposite(), segment, &counts);
                narrow.recycle(others);
            }
            Trace::Inflow(inflow) => {
                let inflow = converted(&inflow, T::from);
                let is_upper = direction == Direction::Forward;
                wide.send::<T>(
                    Direction::Backward,
                    segment,
                    if is_upper { passing } else { &inflow },
                    &mut counts,
                    None,
                );
                if is_upper {
                    *passing = wide.hand_on(Direction::Backward, segment, &counts);
                    wide.send_over(segment, &inflow, &mut counts, heat);
                } else {
                    wide.send_over(segment, passing, &mut counts, heat);
                    *passing = wide.hand_on(Direction::Forward, segment, &counts);
                }
            }
        }
        wide.recycle(counts);
    }
    Ok(())
}
