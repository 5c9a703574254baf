//! What one source file defines, imports and names.

use std::collections::{BTreeMap, BTreeSet};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, Type, UseTree, Visibility};

/// Such as `["super", "grid", "Kind"]`.
pub(super) type Name = Vec<String>;

#[derive(Default)]
pub(super) struct Source {
    pub(super) defined: BTreeSet<String>,
    /// By what the file calls them.
    pub(super) imported: BTreeMap<String, Name>,
    /// The modules of which it imports everything.
    pub(super) globs: Vec<Name>,
    /// A re-export alone is no use.
    pub(super) used: BTreeSet<Name>,
    /// The types that it gives methods to.
    pub(super) extended: Vec<Name>,
}

impl Source {
    pub(super) fn parse(text: &str) -> Self {
        let mut source = Self::default();
        source.visit_file(&syn::parse_file(text).unwrap());
        source
    }

    fn import(&mut self, tree: &UseTree, before: &[String], is_use: bool) {
        let within = |last: &syn::Ident| [before, &[last.to_string()]].concat();
        let (last, alias) = match tree {
            UseTree::Path(path) => return self.import(&path.tree, &within(&path.ident), is_use),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(it, before, is_use));
            }
            UseTree::Glob(_) => return self.globs.push(before.to_vec()),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        let name = if last == "self" { before.to_vec() } else { within(last) };
        self.used.extend(is_use.then(|| name.clone()));
        self.imported.insert(alias.unwrap_or_else(|| name[name.len() - 1].clone()), name);
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let defined = match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(it) => {
                return self.import(&it.tree, &[], matches!(it.vis, Visibility::Inherited));
            }
            Item::Impl(block) => {
                if let Type::Path(it) = &*block.self_ty {
                    self.extended.push(name_of(&it.path));
                }
                None
            }
            Item::Const(it) => Some(&it.ident),
            Item::Enum(it) => Some(&it.ident),
            Item::Fn(it) => Some(&it.sig.ident),
            Item::Macro(it) => it.ident.as_ref(),
            Item::Static(it) => Some(&it.ident),
            Item::Struct(it) => Some(&it.ident),
            Item::Trait(it) => Some(&it.ident),
            Item::Type(it) => Some(&it.ident),
            _ => None,
        };
        self.defined.extend(defined.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // One small word is most likely a variable.
        if path.get_ident().is_none_or(|it| it.to_string().starts_with(char::is_uppercase)) {
            self.used.insert(name_of(path));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|it| self.visit_expr(it));
    }

    /// `pub(in crate::net)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

fn name_of(path: &syn::Path) -> Name {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}
