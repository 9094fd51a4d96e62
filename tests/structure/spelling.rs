//! One spelling for each type and signature, however the source writes it.
//!
//! A path is cut to the name of its definition, `Self` and plain aliases are written out, and parameters lose
//! their names. Lifetimes other than `'static` are left out, except where a type declares them.

use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, Generics, Item, Lifetime, Signature, Type, TypeParamBound};

use crate::tree::{Module, Tree, name_of, segments};

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub tree: &'a Tree,
    pub module: &'a Module,
    /// What `Self` stands for.
    pub owner: Option<&'a Type>,
}

impl Spelling<'_> {
    pub fn of_type(mut self, written: &Type) -> String {
        let mut written = written.clone();
        self.visit_type_mut(&mut written);
        text(&written)
    }

    pub fn of_bound(mut self, bound: &TypeParamBound) -> String {
        let mut bound = bound.clone();
        self.visit_type_param_bound_mut(&mut bound);
        text(&bound)
    }

    pub fn of_generics(mut self, generics: &Generics) -> String {
        let mut generics = generics.clone();
        self.visit_generics_mut(&mut generics);
        let clause = &generics.where_clause;
        text(&quote!(#generics #clause))
    }

    pub fn of_function(mut self, signature: &Signature) -> String {
        let mut signature = signature.clone();
        // A function's lifetimes may be named or elided.
        let parameters = signature.generics.params.into_iter();
        signature.generics.params = parameters.filter(|it| !matches!(it, syn::GenericParam::Lifetime(_))).collect();
        self.visit_signature_mut(&mut signature);
        let Signature { asyncness, unsafety, generics, inputs, output, .. } = &signature;
        let inputs = inputs.iter().map(|input| match input {
            FnArg::Typed(input) => input.ty.to_token_stream(),
            FnArg::Receiver(input) => match &*input.ty {
                Type::Reference(syn::TypeReference { mutability, .. }) => quote!(&#mutability self),
                _ => quote!(self),
            },
        });
        let clause = &generics.where_clause;
        text(&quote!(#asyncness #unsafety fn #generics (#(#inputs),*) #output #clause))
    }
}

impl VisitMut for Spelling<'_> {
    fn visit_type_mut(&mut self, written: &mut Type) {
        if let Type::Path(named) = written {
            if let Some(owner) = self.owner.filter(|_| named.path.is_ident("Self")) {
                *written = owner.clone();
            } else if let Some((module, Item::Type(alias))) = self.tree.item(self.module, &segments(&named.path))
                && alias.generics.params.is_empty()
            {
                *written = (*alias.ty).clone();
                return Spelling { module, ..*self }.visit_type_mut(written);
            }
        }
        if let Type::Reference(reference) = written {
            reference.lifetime.take_if(|lifetime| lifetime.ident != "static");
        }
        visit_mut::visit_type_mut(self, written);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        let mut last = path.segments.last().unwrap().clone();
        if let Some((_, item)) = self.tree.item(self.module, &segments(path)) {
            last.ident = syn::Ident::new(&name_of(item).unwrap(), last.ident.span());
        }
        if let syn::PathArguments::AngleBracketed(list) = &mut last.arguments {
            let is_elidable = |it: &_| matches!(it, syn::GenericArgument::Lifetime(it) if it.ident != "static");
            list.args = list.args.iter().filter(|it| !is_elidable(it)).cloned().collect();
        }
        *path = last.into();
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident != "static" {
            *lifetime = Lifetime::new("'_", lifetime.span());
        }
    }
}

/// Spaced as `rustfmt` would, more or less, and without trailing commas.
fn text(tokens: &impl ToTokens) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut text = String::new();
    for token in tokens.to_token_stream().to_string().split_whitespace() {
        if token == "where" || text.ends_with(is_word) && token.starts_with(is_word) {
            text.push(' ');
        }
        text += token;
    }
    let text = text.trim_end_matches(',').replace(",>", ">").replace("<>", "").replace(',', ", ").replace(';', "; ");
    text.replace("->", " -> ").replace('+', " + ").replace('=', " = ").replace("'static[", "'static [")
}
