use cranelift_entity::SecondaryMap;

use super::{Graph, ModuleId};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Unseen,
    Open,
    Done,
}

impl Graph {
    pub(super) fn put_in_order(&mut self) {
        let mut progress = SecondaryMap::new();
        self.visit_from(self.entry(), &mut progress);
        self.static_count = self.order.len();
        self.modules.keys().for_each(|root| self.visit_from(root, &mut progress));
    }

    fn visit_from(&mut self, root: ModuleId, progress: &mut SecondaryMap<ModuleId, Progress>) {
        let mut open = Vec::new();
        let mut next = Some(root);
        loop {
            match next.map(|id| (id, progress[id])) {
                Some((id, Progress::Unseen)) => {
                    progress[id] = Progress::Open;
                    open.push((id, self.modules[id].dependencies.iter()));
                }
                Some((_, seen)) => self.has_cycle |= seen == Progress::Open,
                None => open.pop().into_iter().for_each(|(id, _)| {
                    progress[id] = Progress::Done;
                    self.order.push(id);
                }),
            }
            let Some((_, dependencies)) = open.last_mut() else { return };
            next = dependencies.next().copied();
        }
    }
}
