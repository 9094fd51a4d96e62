//! A crate's modules, without their test code, and what the paths in them name.
//!
//! Macros are not expanded, and a `use` inside a function counts for its whole module.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::visit::Visit;
use syn::{Attribute, Item, ItemUse, UseTree, Visibility};

pub struct Tree {
    /// By their path from the root.
    pub modules: BTreeMap<Vec<String>, Module>,
}

pub struct Module {
    pub path: Vec<String>,
    pub file: String,
    pub items: Vec<Item>,
    pub uses: Vec<Use>,
}

/// One name of a `use`.
pub struct Use {
    /// `*` for a glob.
    pub name: String,
    pub path: Vec<String>,
    pub visibility: Visibility,
}

/// Where a path leads.
#[derive(Clone, Copy)]
enum Target<'a> {
    Module(&'a Module),
    Item(&'a Module, &'a Item),
}

impl Tree {
    pub fn read(root: &str) -> Self {
        let mut tree = Self { modules: BTreeMap::new() };
        tree.add(Vec::new(), Path::new(root).parent().unwrap(), root, parse(root));
        tree
    }

    /// `folder` holds the files of the module's children.
    fn add(&mut self, path: Vec<String>, folder: &Path, file: &str, mut items: Vec<Item>) {
        items.retain(|item| !is_for_tests(item));
        let mut module = Module { path: path.clone(), file: file.to_owned(), items: Vec::new(), uses: Vec::new() };
        for item in &mut items {
            if let Item::Impl(block) = item {
                block.items.retain(|member| !is_for_tests(member));
            }
            let Item::Mod(child) = item else {
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let folder = folder.join(&name);
            let path = [&path[..], &[name]].concat();
            if let Some((_, inline)) = child.content.take() {
                self.add(path, &folder, file, inline);
            } else {
                let file = [folder.with_extension("rs"), folder.join("mod.rs")].into_iter().find(|file| file.exists());
                let file = file.expect("a module has a file").to_str().unwrap().replace('\\', "/");
                self.add(path, &folder, &file, parse(&file));
            }
        }
        self.modules.insert(path, Module { items, ..module });
    }

    /// The item that a path names, if that is in the crate.
    pub fn item<'a>(&'a self, from: &'a Module, path: &[String]) -> Option<(&'a Module, &'a Item)> {
        self.follow(from, path, &[]).into_iter().find_map(|target| match target {
            Target::Item(module, item) => Some((module, item)),
            Target::Module(_) => None,
        })
    }

    /// Nothing for a path that leaves the crate, and two targets for a function named like its module. A path that
    /// goes on past an item, to a variant or a method, leads to that item.
    ///
    /// `open` are the `use`s being followed, none of which can lead through itself.
    fn follow<'a>(&'a self, from: &'a Module, path: &[String], open: &[&Use]) -> Vec<Target<'a>> {
        let Some((name, rest)) = path.split_first() else { return vec![Target::Module(from)] };
        let mut targets = self.look_up(from, name, open);
        if !rest.is_empty() {
            if let Some(Target::Module(next)) = targets.iter().find(|target| matches!(target, Target::Module(_))) {
                return self.follow(next, rest, open);
            }
            targets.retain(|target| !matches!(target, Target::Item(_, Item::Fn(_))));
        }
        targets
    }

    fn look_up<'a>(&'a self, module: &'a Module, name: &str, open: &[&Use]) -> Vec<Target<'a>> {
        let path = match name {
            "crate" => Vec::new(),
            "self" => module.path.clone(),
            "super" => module.path[..module.path.len() - 1].to_vec(),
            _ => [&module.path[..], &[name.to_owned()]].concat(),
        };
        let mut targets = Vec::from_iter(self.modules.get(&path).map(Target::Module));
        for item in &module.items {
            if !matches!(item, Item::Mod(_)) && name_of(item).is_some_and(|defined| defined == name) {
                targets.push(Target::Item(module, item));
            }
        }
        let uses = module.uses.iter().filter(|&used| !open.iter().any(|&other| std::ptr::eq(used, other)));
        for used in uses.clone().filter(|used| used.name == name) {
            targets.extend(self.follow(module, &used.path, &[open, &[used]].concat()));
        }
        for glob in uses.filter(|used| used.name == "*") {
            let open = [open, &[glob]].concat();
            if targets.is_empty()
                && let [Target::Module(source), ..] = self.follow(module, &glob.path, &open)[..]
            {
                targets = self.look_up(source, name, &open);
            }
        }
        targets
    }
}

impl Module {
    fn add_uses(&mut self, mut path: Vec<String>, tree: &UseTree, visibility: &Visibility) {
        let name = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_uses(path, &step.tree, visibility);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_uses(path.clone(), tree, visibility);
                }
                return;
            }
            UseTree::Name(last) if last.ident == "self" => path.last().unwrap().clone(),
            UseTree::Name(last) => {
                path.push(last.ident.to_string());
                last.ident.to_string()
            }
            UseTree::Rename(last) => {
                path.push(last.ident.to_string());
                last.rename.to_string()
            }
            UseTree::Glob(_) => "*".to_owned(),
        };
        self.uses.push(Use { name, path, visibility: visibility.clone() });
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_uses(Vec::new(), &item.tree, &item.vis);
    }
}

fn parse(file: &str) -> Vec<Item> {
    let source = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"));
    syn::parse_file(&source).unwrap_or_else(|error| panic!("{file}: {error}")).items
}

pub fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

pub fn segments(path: &syn::Path) -> Vec<String> {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn is_for_tests(item: &impl ToTokens) -> bool {
    let attributes = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let attributes = attributes.parse2(item.to_token_stream()).unwrap();
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string().replace(' ', "") == "cfg(test)")
}
