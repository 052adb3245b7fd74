//! The edits that let a crate's code work inside one file: its paths, macros and pruning.

use std::collections::BTreeSet;
use std::ops::Range;

use super::needs::Needs;
use super::outline::{CrateId, Import, MacroId, ModuleId, Outline, SOLUTION};
use super::resolve::Need;
use super::tidy;
use crate::syntax::{Code, Edits, Item, ItemKind, Path, Usage};

pub struct Rewriter<'a> {
    outline: &'a Outline<'a>,
    needs: &'a Needs<'a>,
    owner: CrateId,
    code: &'a Code<'a>,
    pub edits: Edits,
    /// Declarations that only work at the root of a file.
    pub hoisted: BTreeSet<String>,
    /// What each module imports in place of a `#[macro_use] extern crate`.
    macro_imports: String,
}

impl<'a> Rewriter<'a> {
    pub fn rewrite(outline: &'a Outline<'a>, needs: &'a Needs<'a>, owner: CrateId) -> Rewriter<'a> {
        let code = &outline.crates[owner].code;
        let root = outline.crates[owner].root;
        let (edits, hoisted, macro_imports) = Default::default();
        let mut rewriter = Rewriter { outline, needs, owner, code, edits, hoisted, macro_imports };
        for item in outline.modules[root].items.iter().filter(|it| it.kind == ItemKind::ExternCrate)
        {
            rewriter.extern_crate(item);
        }
        rewriter.module(root);
        rewriter
    }

    fn module(&mut self, module: ModuleId) {
        let outline = self.outline;
        let within = &self.outline.modules[module];
        let is_library = self.owner != SOLUTION;
        let has_code = self.needs.has(Need::Code(module));
        if is_library {
            for item in &within.compiled_out {
                self.remove(item);
            }
        }
        for (index, item) in within.items.iter().enumerate() {
            let child = within.children.iter().find(|child| child.0 == index);
            let definition =
                outline.macros.iter().position(|it| (it.module, it.item) == (module, index));
            match (item.kind, child, definition) {
                (_, Some(&(_, child)), _) if self.needs.has(Need::Shell(child)) => {
                    self.module(child)
                }
                (_, _, Some(id)) if self.needs.has_macro(id) => self.macro_definition(id),
                (ItemKind::Use, ..) => self.imports(module, index),
                (ItemKind::ExternCrate, ..) => self.extern_crate_import(module, item),
                (_, None, None) if has_code => self.paths(module, item),
                _ => self.remove(item),
            }
        }
        let mut ending = if is_library { self.relayed_macros(module) } else { String::new() };
        if has_code {
            ending += &self.macro_imports;
        }
        let end = if within.parent.is_some() {
            self.code.start(within.body.end)
        } else {
            self.code.text.len()
        };
        self.edits.insert(end, &ending);
    }

    fn remove(&mut self, item: &Item) {
        tidy::remove_item(self.code, item, &mut self.edits);
    }

    /// What must replace a path's first segment.
    fn new_start(&self, path: &Path, module: ModuleId, item: &Item) -> Option<String> {
        let outline = self.outline;
        let first = path.segments[0];
        let own = &outline.crates[self.owner];
        let within = &outline.modules[module];
        let is_path = path.segments.len() > 1 || path.is_import() || path.usage == Usage::Open;
        if self.owner != SOLUTION {
            // In an exported macro, `crate` is the invoking one, unless the author meant `$crate`.
            let is_invokers = || {
                let meaning = outline.resolve(path, module, self.owner, &mut Vec::new());
                item.attribute("macro_export").is_some() && meaning == Default::default()
            };
            if first == "$crate" || (first == "crate" && is_path && !is_invokers()) {
                return Some(format!("{first}::{}", own.unit.name));
            } else if outline.is_from_root(path, self.owner) && !own.externs.contains_key(first) {
                return Some(format!("crate::{}::{first}", own.unit.name));
            }
        }
        if !is_path {
            return None;
        }
        let library = &outline.crates[*own.externs.get(first)?].unit.name;
        let hides_it = |import: &Import| {
            import.path.usage == Usage::Imported(first) && import.path.segments[0] != first
        };
        let is_hidden = !outline.children_named(module, first).is_empty()
            || outline.imports[within.imports.clone()].iter().any(hides_it);
        let may_move = item.kind == ItemKind::Macro && !within.children.is_empty();
        let works_as_it_is =
            module == outline.crates[SOLUTION].root && first == library && !may_move;
        (path.is_global || !(is_hidden || works_as_it_is)).then(|| format!("crate::{library}"))
    }

    fn paths(&mut self, module: ModuleId, item: &Item) {
        let paths = self.code.paths(item.places.clone());
        let mut lost_colons = BTreeSet::new();
        for path in &paths {
            if let Some(start) = self.new_start(path, module, item) {
                lost_colons.extend(path.colons);
                self.replace(path.first..path.first + 1, start);
            }
        }
        // The other paths of a `use ::{a, b}` get colons of their own.
        for path in paths.iter().filter(|it| it.colons.is_some_and(|at| lost_colons.contains(&at)))
        {
            self.replace(path.first..path.first + 1, format!("::{}", self.code.at(path.first)));
        }
        for place in lost_colons {
            // `use::a` must not become one word.
            let touches = self.code.end_before(place) == self.code.start(place);
            let is_joined = touches && self.code.word(place.wrapping_sub(1)).is_some();
            self.replace(place..place + 1, if is_joined { " " } else { "" });
        }
    }

    fn replace(&mut self, places: Range<usize>, text: impl Into<String>) {
        self.edits.replace(self.code.bytes(places), text);
    }

    /// A `use` keeps its spelling if it keeps all its leaves.
    fn imports(&mut self, module: ModuleId, index: usize) {
        let outline = self.outline;
        let item = &self.outline.modules[module].items[index];
        let mut leaves = outline.modules[module].imports.clone().collect::<Vec<_>>();
        leaves.retain(|&id| outline.imports[id].item == index);
        let count = leaves.len();
        leaves.retain(|&id| {
            let path = &outline.imports[id].path;
            self.needs.has(Need::Import(id)) && !self.repeats_a_library(path, module)
        });
        if leaves.is_empty() {
            return self.remove(item);
        }
        // A macro that is not exported from the file cannot be re-exported from it either.
        if self.owner != SOLUTION && item.visibility.len() == 1 && !outline.macros.is_empty() {
            self.replace(item.visibility.clone(), "pub(crate)");
        }
        let names_a_crate = leaves.iter().any(|&id| {
            let path = &outline.imports[id].path;
            path.segments.len() == 1
                && path.usage != Usage::Glob
                && self.new_start(path, module, item).is_some()
        });
        if leaves.len() == count && !names_a_crate {
            return self.paths(module, item);
        }
        let mut spelt = Vec::new();
        for path in leaves.iter().map(|&id| &outline.imports[id].path) {
            spelt.push(tidy::spell(self.code, path, item, self.new_start(path, module, item)));
        }
        tidy::replace_leaves(self.code, item, &spelt, &mut self.edits);
    }

    /// Whether it imports a library into the file's root, where that has the same name already.
    fn repeats_a_library(&self, path: &Path, module: ModuleId) -> bool {
        let solution = &self.outline.crates[SOLUTION];
        let library =
            solution.externs.get(path.segments[0]).map(|&id| &self.outline.crates[id].unit.name);
        module == solution.root
            && path.segments.len() == 1
            && library.is_some_and(|name| path.usage == Usage::Imported(name))
    }

    fn extern_crate(&mut self, item: &Item) {
        let outline = self.outline;
        let macro_use = item.attribute("macro_use");
        match (outline.crates[self.owner].externs.get(item.name), macro_use) {
            (Some(&library), Some(_)) => {
                let names = self.exported_macros(outline.crates[library].root);
                let library = &outline.crates[library].unit.name;
                let list = names.join(", ");
                if !names.is_empty() {
                    self.macro_imports +=
                        &format!("#[allow(unused_imports)] use crate::{library}::{{{list}}};\n");
                }
            }
            (None, _)
                if !self.needs.has_extern(self.owner, item, self.code.at(item.places.end - 2)) =>
            {
                return self.remove(item);
            }
            (None, Some(attribute)) if self.owner != SOLUTION => {
                self.replace(attribute.places.clone(), "");
                self.hoisted.insert(format!("#[macro_use] extern crate {} as _;", item.name));
            }
            _ => {}
        }
        if (item.name == "alloc" && self.owner != SOLUTION)
            && !outline.modules[outline.crates[SOLUTION].root]
                .items
                .iter()
                .any(|it| it.name == "alloc")
        {
            self.hoisted.insert("extern crate alloc;".into());
        }
    }

    /// A bundled crate is a module now.
    fn extern_crate_import(&mut self, module: ModuleId, item: &Item) {
        let outline = self.outline;
        let paths = self.code.paths(item.visibility.end..item.places.end);
        let [path @ Path { usage: Usage::Imported(alias), .. }] = &paths[..] else { return };
        let Some(&library) = outline.crates[self.owner].externs.get(alias) else { return };
        let library = &outline.crates[library];
        if self.repeats_a_library(path, module) || !self.needs.has(Need::Shell(library.root)) {
            self.replace(item.places.clone(), "");
        } else if library.root != outline.crates[SOLUTION].root {
            let visibility = if item.is_public() { "pub(crate) " } else { "" };
            let import = format!("{visibility}use crate::{} as {alias};", library.unit.name);
            self.replace(item.places.clone(), import);
        }
    }

    /// `#[macro_export]` would put it at the file's root, among the solution's own names. So a
    /// module that holds nothing else names it, and each module above passes that on.
    fn macro_definition(&mut self, id: MacroId) {
        let item = self.outline.item_of(id);
        let module = self.outline.macros[id].module;
        self.paths(module, item);
        let export = match item.attribute("macro_export") {
            Some(export) if self.owner != SOLUTION => export,
            _ => return,
        };
        self.edits
            .replace(self.code.start(export.places.start)..self.code.start(export.places.end), "");
        let mut relay = String::from("\n");
        for attribute in item.attributes.iter().filter(|attribute| attribute.name == "cfg") {
            let features = self.outline.crates[self.owner].unit.features();
            relay += &tidy::without_features(self.code, attribute, features);
        }
        relay += &format!("pub(crate) mod __macro{id} {{ pub(crate) use {}; }}", item.name);
        self.edits.insert(self.code.end_before(item.places.end), &relay);
        if self.code.at(export.arguments + 1) == "local_inner_macros" {
            for path in self.code.paths(item.body.clone()) {
                if path.usage == Usage::Invoked && path.segments.len() == 1 {
                    let library = &self.outline.crates[self.owner].unit.name;
                    self.edits.insert(self.code.start(path.first), &format!("$crate::{library}::"));
                }
            }
        }
    }

    fn exported_within(&self, module: ModuleId) -> Vec<MacroId> {
        let mut found: Vec<MacroId> = (0..self.outline.macros.len()).collect();
        found.retain(|&id| {
            let it = &self.outline.macros[id];
            it.is_exported && self.outline.encloses(module, it.module) && self.needs.has_macro(id)
        });
        found
    }

    fn exported_macros(&self, root: ModuleId) -> Vec<&'a str> {
        let names = self.exported_within(root).into_iter().map(|id| self.outline.macros[id].name);
        names.collect::<BTreeSet<&str>>().into_iter().collect()
    }

    fn relayed_macros(&self, module: ModuleId) -> String {
        let outline = self.outline;
        let within = &self.outline.modules[module];
        let mut lines = String::new();
        for id in self.exported_within(module) {
            // Under a `cfg`, the macro or a module on the way may not be there.
            let mut conditions = Vec::from_iter(&outline.item_of(id).attributes);
            let mut at = outline.macros[id].module;
            let mut child_name = None;
            while let Some(parent) = outline.modules[at].parent
                && at != module
            {
                let parent_module = &outline.modules[parent];
                for (index, _) in parent_module.children.iter().filter(|child| child.1 == at) {
                    let item = &parent_module.items[*index];
                    conditions.extend(item.attributes.iter().filter(|it| !it.is_inner));
                    child_name = Some(tidy::as_written(self.code, item.name, item));
                }
                at = parent;
            }
            let features = outline.crates[self.owner].unit.features();
            conditions.retain(|attribute| attribute.name == "cfg");
            let condition = |it| tidy::without_features(self.code, it, features);
            let cfg: String = conditions.iter().copied().map(condition).collect();
            if let Some(child) = child_name {
                lines += &format!("{cfg}pub(crate) use self::{child}::__macro{id};\n");
            }
            if within.parent.is_none() {
                let name = &outline.macros[id].name;
                lines += &format!("{cfg}pub(crate) use self::__macro{id}::{name};\n");
            }
        }
        lines
    }
}
