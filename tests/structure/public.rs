//! Lists what a user of the library can rely on, one fact a line, so that an addition changes no line.

use std::collections::BTreeSet;

use syn::punctuated::Punctuated;
use syn::{Fields, ImplItem, Item, ItemImpl, ItemTrait, Token, TraitItem, Type, Visibility, parse_quote};

use crate::spelling::Spelling;
use crate::tree::{Header, Module, Target, Tree, name_of, segments};

pub fn lines(tree: &Tree) -> BTreeSet<String> {
    let mut list = List { tree, lines: BTreeSet::new() };
    list.module("ruleout", tree.root());
    list.lines
}

struct List<'a> {
    tree: &'a Tree,
    lines: BTreeSet<String>,
}

impl<'a> List<'a> {
    fn add(&mut self, path: &str, fact: impl AsRef<str>) {
        self.lines.insert(format!("{path} {}", fact.as_ref()));
    }

    fn module(&mut self, path: &str, module: &'a Module) {
        self.add(path, "mod");
        for item in module.items.iter().filter(|item| Header::of(item).is_public) {
            let Some(name) = name_of(item) else { continue };
            let path = format!("{path}::{name}");
            match item {
                Item::Mod(_) => self.module(&path, &self.tree.modules[&[&module.path[..], &[name]].concat()]),
                _ => self.item(&path, module, item),
            }
        }
        for used in module.uses.iter().filter(|used| matches!(used.visibility, Visibility::Public(_))) {
            assert_ne!(used.name, "*", "{}: name what is made public", module.file);
            let path = format!("{path}::{}", used.name);
            let targets = self.tree.resolve(module, &used.path);
            match (self.tree.item(module, &used.path), &targets[..]) {
                (Some((home, item)), _) => self.item(&path, home, item),
                (None, [Target::Module(source), ..]) => self.module(&path, source),
                _ => self.add(&path, format!("is {}", used.path.join("::"))),
            }
        }
    }

    fn item(&mut self, path: &str, module: &'a Module, item: &'a Item) {
        let spelling = Spelling { tree: self.tree, module, owner: None };
        match item {
            Item::Fn(function) => self.function(path, spelling, &function.sig),
            Item::Const(constant) => self.add(path, format!("const {}", spelling.of_type(&constant.ty))),
            Item::Static(constant) => self.add(path, format!("static {}", spelling.of_type(&constant.ty))),
            Item::Type(alias) => self.add(path, format!("type {}", spelling.of_type(&alias.ty))),
            Item::Trait(definition) => self.own_trait(path, spelling, definition),
            Item::Struct(definition) => {
                self.add(path, format!("struct{}", spelling.of_generics(&definition.generics)));
                self.fields(path, spelling, &definition.fields, &Header::of(item), false);
            }
            Item::Enum(definition) => {
                self.add(path, format!("enum{}", spelling.of_generics(&definition.generics)));
                for variant in &definition.variants {
                    let path = format!("{path}::{}", variant.ident);
                    let header = Header::of(variant);
                    if variant.fields.is_empty() && !header.has("non_exhaustive") {
                        self.add(&path, "unit variant");
                    } else {
                        self.add(&path, "variant");
                        self.fields(&path, spelling, &variant.fields, &header, true);
                    }
                }
                if !Header::of(item).has("non_exhaustive") {
                    let names = definition.variants.iter().map(|variant| variant.ident.to_string());
                    self.add(path, format!("is exhaustive: {}", sorted(names)));
                }
            }
            _ => unreachable!("{path} is a kind of item that cannot be listed"),
        }
        self.derives(path, &Header::of(item));
        self.impls(path, item);
    }

    fn function(&mut self, path: &str, spelling: Spelling, signature: &syn::Signature) {
        self.add(path, spelling.of_function(signature));
        if signature.constness.is_some() {
            self.add(path, "is const");
        }
    }

    fn fields(&mut self, path: &str, spelling: Spelling, fields: &Fields, header: &Header, is_variant: bool) {
        let mut names = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            if is_variant || Header::of(field).is_public {
                let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
                self.add(&format!("{path}.{name}"), spelling.of_type(&field.ty));
                names.push(name);
            }
        }
        if names.len() == fields.len() && !header.has("non_exhaustive") {
            self.add(path, format!("is exhaustive: {}", sorted(names)));
        }
    }

    fn own_trait(&mut self, path: &str, spelling: Spelling, definition: &ItemTrait) {
        let generics = spelling.of_generics(&definition.generics);
        let bounds = definition.supertraits.iter().map(|bound| spelling.of_bound(bound));
        self.add(path, format!("trait{generics}: {}", sorted(bounds)));
        let mut required = Vec::new();
        for member in &definition.items {
            let (name, fact, is_provided) = match member {
                TraitItem::Fn(it) => (&it.sig.ident, spelling.of_function(&it.sig), it.default.is_some()),
                TraitItem::Const(it) => {
                    (&it.ident, format!("const {}", spelling.of_type(&it.ty)), it.default.is_some())
                }
                TraitItem::Type(it) => {
                    let bounds = it.bounds.iter().map(|bound| spelling.of_bound(bound));
                    (&it.ident, format!("type: {}", sorted(bounds)), false)
                }
                _ => continue,
            };
            self.add(&format!("{path}::{name}"), fact);
            if !is_provided {
                required.push(name.to_string());
            }
        }
        self.add(path, format!("requires {}", sorted(required)));
    }

    /// A derived trait reads like one implemented by hand.
    fn derives(&mut self, path: &str, header: &Header) {
        for attribute in header.attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
            for derived in attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).unwrap() {
                let name = segments(&derived).pop().unwrap();
                self.add(path, format!("impl {name}"));
                if name == "Error" {
                    self.add(path, "impl Display");
                }
            }
        }
    }

    /// Finds the `impl` blocks of `item`, in whichever file they are.
    fn impls(&mut self, path: &str, item: &Item) {
        for module in self.tree.modules.values() {
            for block in &module.items {
                if let Item::Impl(block) = block
                    && let Type::Path(owner) = &*block.self_ty
                    && self.tree.item(module, &segments(&owner.path)).is_some_and(|(_, it)| std::ptr::eq(it, item))
                {
                    self.impl_block(path, Spelling { tree: self.tree, module, owner: Some(&block.self_ty) }, block);
                }
            }
        }
    }

    fn impl_block(&mut self, path: &str, spelling: Spelling, block: &ItemImpl) {
        let Some((_, implemented, _)) = &block.trait_ else {
            for member in block.items.iter().filter(|member| Header::of(member).is_public) {
                match member {
                    ImplItem::Fn(it) => self.function(&format!("{path}::{}", it.sig.ident), spelling, &it.sig),
                    ImplItem::Const(it) => {
                        self.add(&format!("{path}::{}", it.ident), format!("const {}", spelling.of_type(&it.ty)));
                    }
                    _ => {}
                }
            }
            return;
        };
        let definition = self.tree.item(spelling.module, &segments(implemented));
        if definition.is_some_and(|(_, definition)| !Header::of(definition).is_public) {
            return;
        }
        let name = spelling.of_bound(&parse_quote!(#implemented));
        self.add(path, format!("impl {name}"));
        for member in &block.items {
            if let ImplItem::Type(it) = member {
                self.add(path, format!("impl {name} with {} = {}", it.ident, spelling.of_type(&it.ty)));
            }
        }
    }
}

fn sorted(names: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", Vec::from_iter(BTreeSet::from_iter(names)).join(", "))
}
