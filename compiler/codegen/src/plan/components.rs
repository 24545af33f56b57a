//! Strongly connected components, by Tarjan's algorithm with a stack of its own.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A node's number once it belongs to a component.
const DONE: usize = usize::MAX;

struct Visit<N> {
    node: N,
    unvisited: Vec<N>,
    /// Where the node is on the stack, and the lowest place there that it reaches.
    place: usize,
    lowest: usize,
}

/// The components that the root reaches, each before all that it reaches. Where the graph allows, a node's first
/// successor comes first.
pub fn components<N: Copy + Eq + Hash>(root: N, mut successors: impl FnMut(N) -> Vec<N>) -> Vec<Vec<N>> {
    let mut places = FxHashMap::from_iter([(root, 0)]);
    let mut stack = vec![root];
    let mut visits = vec![Visit { node: root, unvisited: successors(root), place: 0, lowest: 0 }];
    let mut found = Vec::new();
    while let Some(visit) = visits.last_mut() {
        if let Some(next) = visit.unvisited.pop() {
            if let Some(&place) = places.get(&next) {
                visit.lowest = visit.lowest.min(place);
            } else {
                let place = stack.len();
                places.insert(next, place);
                stack.push(next);
                visits.push(Visit { node: next, unvisited: successors(next), place, lowest: place });
            }
            continue;
        }
        let Visit { node, place, lowest, .. } = *visit;
        visits.pop();
        if lowest == place {
            debug_assert!(stack[place] == node);
            let component = stack.split_off(place);
            places.extend(component.iter().map(|&member| (member, DONE)));
            found.push(component);
        } else if let Some(parent) = visits.last_mut() {
            parent.lowest = parent.lowest.min(lowest);
        }
    }
    found.reverse();
    found
}

#[cfg(test)]
mod tests {
    use super::components;

    #[test]
    fn cycles_are_grouped_and_come_before_what_they_reach() {
        let graph = [vec![1, 4], vec![2], vec![1, 3], vec![4], vec![]];
        assert_eq!(components(0, |node: usize| graph[node].clone()), [vec![0], vec![1, 2], vec![3], vec![4]]);
    }
}
