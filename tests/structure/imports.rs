//! Which files use the items of which others. Declaring a module or passing on a name is not a use.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Expr, Visibility};

use crate::tree::{Tree, name_of, segments};

/// For each file: the files that it uses, each with one of the items used.
pub struct Imports(BTreeMap<String, BTreeMap<String, String>>);

impl Imports {
    pub fn of(tree: &Tree) -> Self {
        let mut files = BTreeMap::<String, BTreeMap<String, String>>::new();
        for module in tree.modules.values() {
            let private = module.uses.iter().filter(|used| matches!(used.visibility, Visibility::Inherited));
            let mut paths = Paths { found: private.map(|used| used.path.clone()).collect() };
            for item in &module.items {
                paths.visit_item(item);
            }
            let imported = files.entry(module.file.clone()).or_default();
            for (home, item) in paths.found.iter().filter_map(|path| tree.item(module, path)) {
                if home.file != module.file {
                    imported.insert(home.file.clone(), name_of(item).unwrap());
                }
            }
        }
        Self(files)
    }

    /// Each import, as the file, the file that it uses, and the item.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.0.iter().flat_map(|(file, imported)| imported.iter().map(move |(to, item)| (&**file, &**to, &**item)))
    }

    /// The shortest cycle through each file that is on one, with a line for each step.
    pub fn cycles(&self) -> BTreeSet<String> {
        let mut cycles = BTreeSet::new();
        for mut cycle in self.0.keys().filter_map(|file| self.cycle_through(file)) {
            // Starting at its first name makes a cycle read the same from each of its files.
            let first = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap();
            cycle.rotate_left(first);
            cycle.push(cycle[0]);
            let step = |pair: &[&str]| format!("{} uses `{}` of {}\n", pair[0], self.0[pair[0]][pair[1]], pair[1]);
            cycles.insert(cycle.windows(2).map(step).collect());
        }
        cycles
    }

    fn cycle_through<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let mut seen = BTreeSet::new();
        let mut routes = VecDeque::from([vec![start]]);
        while let Some(route) = routes.pop_front() {
            for next in self.0[route[route.len() - 1]].keys() {
                if next == start {
                    return Some(route);
                }
                if seen.insert(next) {
                    routes.push_back([&route[..], &[next]].concat());
                }
            }
        }
        None
    }
}

/// The paths in some code that may name an item.
struct Paths {
    found: BTreeSet<Vec<String>>,
}

impl Paths {
    /// A lone name in lower case is taken for a variable, unless it is called.
    fn add(&mut self, path: Vec<String>) {
        if path.len() > 1 || path.iter().any(|name| name.starts_with(char::is_uppercase)) {
            self.found.insert(path);
        }
    }

    /// A macro's arguments have no grammar, so any names joined by `::` count.
    fn scan(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => self.add(std::mem::replace(&mut path, vec![name.to_string()])),
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => {}
            }
            colons = 0;
        }
        self.add(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        self.add(segments(path));
        visit::visit_path(self, path);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(called) = &*call.func {
            self.found.insert(segments(&called.path));
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.scan(tokens.clone());
    }

    fn visit_visibility(&mut self, _: &Visibility) {}
}
