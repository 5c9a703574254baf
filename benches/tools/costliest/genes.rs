//! The choices that make one replay, by name.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};

use foothold::math::Random;

/// A gene that has never been changed picks its first option, which is the harmless one.
#[derive(Clone, Default)]
pub(crate) struct Genes {
    values: BTreeMap<String, usize>,
    /// Those that the last replay was made from, and what each gave if not its first option.
    used: BTreeMap<String, Option<String>>,
}

impl Genes {
    pub(crate) fn pick<T: Copy + Debug>(&mut self, part: &str, name: &str, options: &[T]) -> T {
        let name = format!("{part}.{name}");
        let index = self.values.get(&name).map_or(0, |value| value % options.len());
        self.used.insert(name, (index > 0).then(|| format!("{:?}", options[index])));
        options[index]
    }

    pub(crate) fn flag(&mut self, part: &str, name: &str) -> bool {
        self.pick(part, name, &[false, true])
    }

    /// With a few of the genes in use changed at random.
    pub(crate) fn mutated(&self, random: &mut Random) -> Self {
        let (mut values, names) = (self.values.clone(), Vec::from_iter(self.used.keys()));
        for _ in 0..1 << random.below(4) {
            let name = names[random.below(names.len() as u32) as usize];
            values.insert(name.clone(), random.below(840) as usize);
        }
        Self { values, used: BTreeMap::new() }
    }

    /// The genes in use that do not give their first option.
    pub(crate) fn changed_names(&self) -> Vec<String> {
        self.used.iter().filter(|(_, it)| it.is_some()).map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn without(&self, name: &str) -> Self {
        let mut values = self.values.clone();
        values.remove(name);
        Self { values, used: BTreeMap::new() }
    }
}

impl fmt::Display for Genes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut changed = self.used.iter().filter_map(|(name, it)| Some((name, it.as_ref()?)));
        changed.try_for_each(|(name, value)| write!(f, "{name}={value} "))
    }
}
