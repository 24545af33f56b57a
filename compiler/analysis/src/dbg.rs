use crate::solver::Analysis;
impl Analysis<'_> {
    pub fn dbg(&self, what: impl FnOnce() -> String) {
        if std::env::var_os("ADBG").is_none() {
            return;
        }
        let mut s = String::new();
        let mut i = self.site.map(|s| s.0);
        for _ in 0..6 {
            let Some(x) = i else { break };
            s += &format!(
                " < {}",
                self.program.tables.atoms.text(self.program.functions[self.instances[x].context.function].name)
            );
            i = self.instances[x].parent;
        }
        if self.site.is_none() {
            s = match self.task {
                Some(crate::solver::Task::Expose(o)) => format!(" < expose {}", self.oname(o)),
                Some(crate::solver::Task::Observe(o, n)) => format!(" < observe{n} {}", self.oname(o)),
                _ => s,
            };
        }
        eprintln!("{}{s}", what());
    }
    pub fn oname(&self, o: crate::heap::ObjectId) -> String {
        let ob = &self.objects[o];
        let n = |f| self.program.tables.atoms.text(self.program.functions[f].name);
        format!(
            "{o} {:?} {} born {}",
            ob.kind,
            ob.function.map(|f: medlar_ir::FuncId| n(f)).unwrap_or_default(),
            ob.born_at.map(|s| n(self.instances[s.0].context.function)).unwrap_or("static".into())
        )
    }
    pub fn kname(&self, k: crate::heap::Key) -> String {
        match k {
            crate::heap::Key::Name(a) => self.program.tables.atoms.text(a),
            k => format!("{k:?}"),
        }
    }
    pub fn stats(&self) {
        if std::env::var_os("ASTAT").is_none() {
            return;
        }
        let mut m = std::collections::BTreeMap::<String, (u32, u32, u64)>::new();
        for i in self.instances.values() {
            let e = m
                .entry(format!(
                    "{} {}",
                    self.program.tables.atoms.text(self.program.functions[i.context.function].name),
                    i.context.function
                ))
                .or_default();
            e.0 += 1;
            e.1 += i.runs;
            e.2 += i.runs as u64 * i.body.function.values.len() as u64;
        }
        let mut v: Vec<_> = m.into_iter().collect();
        v.sort_by_key(|x| std::cmp::Reverse(x.1.2));
        eprintln!(
            "instances {} objects {} runs {}",
            self.instances.len(),
            self.objects.len(),
            v.iter().map(|x| x.1.1).sum::<u32>()
        );
        for x in v.iter().take(14) {
            eprintln!("  {x:?}");
        }
    }
}
