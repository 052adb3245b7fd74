//! What a path may mean. Namespaces are not told apart, so it errs towards too much.

use std::collections::BTreeSet;

use super::outline::{CrateId, Definition, Import, ImportId, MacroId, Meaning, ModuleId, Outline};
use crate::syntax::{Path, Usage, is_built_in};

/// A piece of the bundle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    /// A module's braces.
    Shell(ModuleId),
    /// Its own items, less its macros and re-exports.
    Code(ModuleId),
    /// All that is in it or below it.
    Whole(ModuleId),
    Import(ImportId),
    /// A macro, with what it names when a module invokes it.
    Expansion(MacroId, ModuleId),
}

impl Outline<'_> {
    /// Imports lead to one another, so their meanings grow until none changes.
    pub fn settle_imports(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for id in 0..self.imports.len() {
                let Import { module, path, .. } = &self.imports[id];
                let meaning =
                    self.resolve(path, *module, self.modules[*module].owner, &mut Vec::new());
                has_changed |= meaning != self.imports[id].meaning;
                self.imports[id].meaning = meaning;
            }
        }
    }

    /// The path stands in module `from`, and was written in crate `author`. They differ in a macro.
    pub fn resolve(
        &self,
        path: &Path,
        from: ModuleId,
        author: CrateId,
        needs: &mut Vec<Need>,
    ) -> Meaning {
        let first = path.segments[0];
        let mut meaning = Meaning::default();
        let root = self.crates[author].root;
        let mut rest = &path.segments[1..];
        if first == "crate" || first == "$crate" {
            meaning.modules.insert(root);
        } else if self.is_from_root(path, author) {
            meaning.modules = BTreeSet::from([root]);
            rest = &path.segments;
        } else {
            if !path.is_global {
                self.look_up(first, from, from, &mut meaning, needs);
            }
            let library = self.crates[author].externs.get(first);
            if let Some(&library) = library
                && (!rest.is_empty() || path.usage != Usage::Plain)
            {
                meaning.modules.insert(self.crates[library].root);
                needs.push(Need::Shell(self.crates[library].root));
            }
        }
        for name in rest {
            for module in std::mem::take(&mut meaning.modules) {
                self.look_up(name, module, from, &mut meaning, needs);
            }
        }
        meaning
    }

    /// In edition 2015, imports and paths that start with `::` start at the crate's root.
    pub fn is_from_root(&self, path: &Path, author: CrateId) -> bool {
        let first = path.segments[0];
        let author = &self.crates[author];
        author.unit.has_paths_from_root()
            && (path.is_global || path.is_import())
            && !is_built_in(first)
            && author.code.before(path.first) != "crate"
    }

    /// Adds what `name` means in a module to which `asker` has a path.
    pub fn look_up(
        &self,
        name: &str,
        module: ModuleId,
        asker: ModuleId,
        meaning: &mut Meaning,
        needs: &mut Vec<Need>,
    ) {
        match name {
            "self" => return meaning.modules.extend([module]),
            "super" => return meaning.modules.extend(self.modules[module].parent),
            _ => {}
        }
        // Each module that is seen through globs, with the globs that lead there.
        let mut reached: Vec<(ModuleId, Vec<Need>)> = vec![(module, Vec::new())];
        let mut done = 0;
        while let Some((module, route)) = reached.get(done).cloned() {
            let sees_private = self.encloses(module, asker);
            let known = needs.len();
            self.look_within(name, module, asker, meaning, needs);
            if needs.len() > known {
                needs.extend(&route);
            }
            for id in self.modules[module].imports.clone() {
                let import = &self.imports[id];
                if import.path.usage == Usage::Glob && (import.is_public || sees_private) {
                    for &target in &import.meaning.modules {
                        if reached.iter().all(|other| other.0 != target) {
                            reached.push((target, [&route[..], &[Need::Import(id)]].concat()));
                        }
                    }
                }
            }
            done += 1;
        }
    }

    fn look_within(
        &self,
        name: &str,
        module: ModuleId,
        asker: ModuleId,
        meaning: &mut Meaning,
        needs: &mut Vec<Need>,
    ) {
        let within = &self.modules[module];
        let sees_private = self.encloses(module, asker);
        match within.definitions.get(name) {
            None => {}
            Some(Definition::Private) if !sees_private => {}
            Some(Definition::Possible) => needs.push(Need::Code(module)),
            Some(_) => {
                meaning.homes.insert(module);
                needs.push(Need::Code(module));
            }
        }
        for child in self.children_named(module, name) {
            meaning.modules.insert(child);
            needs.push(Need::Shell(child));
        }
        for id in within.imports.clone() {
            let import = &self.imports[id];
            // A trait is looked for under its own name, whatever it is imported as.
            let is_it = matches!(import.path.usage, Usage::Imported(it) if it == name || import.path.last() == name);
            if is_it && (import.is_public || sees_private) {
                meaning.modules.extend(&import.meaning.modules);
                meaning.homes.extend(&import.meaning.homes);
                needs.push(Need::Import(id));
            }
        }
        for (id, it) in self.macros.iter().enumerate() {
            let is_in_root = within.parent.is_none() && it.is_exported;
            if is_in_root && it.name == name && self.modules[it.module].owner == within.owner {
                needs.push(Need::Expansion(id, asker));
            }
        }
    }
}
