//! The Fluent files agree with each other and with the code.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use dangerous_deliveries::bundled;
use dd_words::ENGLISH;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use syn::{Expr, Token, punctuated::Punctuated, visit::Visit};

/// The methods and functions that show whatever text they are given.
const SHOWING: &str = "label colored_label weak heading button small_button button_with_note link \
    checkbox selectable_value collapsing menu_button menu menu_with_back on_hover_text hint_text \
    note strong notify";

#[derive(Debug, Default, PartialEq)]
pub struct Message {
    /// That of all its variants, without the arguments.
    pub text: String,
    arguments: BTreeSet<String>,
}

impl Message {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += value,
                PatternElement::Placeable { expression: Expression::Inline(it) } => self.note(it),
                PatternElement::Placeable {
                    expression: Expression::Select { selector, variants },
                } => {
                    self.note(selector);
                    variants.iter().for_each(|variant| self.add(&variant.value));
                }
            }
        }
    }

    fn note(&mut self, expression: &InlineExpression<&str>) {
        if let InlineExpression::VariableReference { id } = expression {
            self.arguments.insert(id.name.to_owned());
        }
    }

    fn icon(&self) -> Option<char> {
        self.text.chars().next().filter(|it| matches!(it, '\u{2190}'..'\u{2C00}' | '\u{1F000}'..))
    }
}

pub fn messages(file: &str) -> BTreeMap<String, Message> {
    let entries = fluent_syntax::parser::parse(file).map_err(|(_, errors)| errors).unwrap().body;
    let messages = entries.into_iter().filter_map(|entry| {
        let Entry::Message(found) = entry else { return None };
        let mut message = Message::default();
        message.add(&found.value?);
        Some((found.id.name.to_owned(), message))
    });
    messages.collect()
}

/// Each translation's tag and file.
pub fn translations() -> Vec<(String, String)> {
    let bundled = bundled();
    let read = |tag| bundled.load(&format!("languages/{tag}.ftl"), |it| Ok(it.to_owned())).unwrap();
    bundled.language_tags().map(|tag| (tag.to_owned(), read(tag))).collect()
}

fn differences(english: &str, translation: &str) -> Vec<String> {
    let (english, own) = (messages(english), messages(translation));
    let unknown = own.keys().filter(|key| !english.contains_key(*key));
    let unknown = unknown.map(|key| format!("{key} is not in en.ftl"));
    let faults = english.iter().filter_map(|(key, wanted)| match own.get(key) {
        None => Some(format!("{key} is missing")),
        Some(it) if it.arguments != wanted.arguments => {
            Some(format!("{key} should have the arguments {:?}", wanted.arguments))
        }
        Some(it) if it.icon() != wanted.icon() => Some(format!("{key} has another icon")),
        Some(it) if key.starts_with("page-") && !translation.contains(&it.text[..]) => {
            (it.arguments.is_empty()).then(|| format!("{key} should be one plain line"))
        }
        Some(_) => None,
    });
    faults.chain(unknown).collect()
}

#[test]
fn each_translation_has_the_keys_arguments_and_icons_of_the_english() {
    let faults = translations().into_iter().flat_map(|(tag, file)| {
        differences(ENGLISH, &file).into_iter().map(move |fault| format!("{tag}: {fault}\n"))
    });
    let faults = String::from_iter(faults);
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn each_kind_of_difference_is_found() {
    let english = "a = ▶ Go\nb = { $count } stars\nc = Back\npage-d = Two words";
    assert_eq!(
        differences(english, "a = Los\nb = { $n } Sterne\npage-d = Zwei\n  Wörter\ne = Mehr"),
        [
            "a has another icon",
            "b should have the arguments {\"count\"}",
            "c is missing",
            "page-d should be one plain line",
            "e is not in en.ftl"
        ]
    );
}

/// What the game's code does with words.
#[derive(Default)]
struct Uses {
    /// The key and the arguments of each `phrase!` and `tr!` whose key is written out.
    calls: Vec<(String, BTreeSet<String>)>,
    /// Words that are shown without being a message.
    untranslated: Vec<String>,
}

fn literal(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

fn argument_name(argument: &Expr) -> String {
    match argument {
        Expr::Assign(it) => argument_name(&it.left),
        Expr::Path(it) => it.path.segments[0].ident.to_string(),
        _ => String::new(),
    }
}

impl Uses {
    fn note_shown(&mut self, callee: &syn::Ident, arguments: &Punctuated<Expr, Token![,]>) {
        // The editor's tools have buttons of three arguments, whose English is looked up.
        let is_a_tool = callee == "button" && arguments.len() == 3;
        if SHOWING.split_whitespace().any(|it| callee == it) && !is_a_tool {
            let has_a_word = |text: &String| text.matches(char::is_alphabetic).count() > 1;
            self.untranslated.extend(arguments.iter().filter_map(literal).filter(has_a_word));
        }
    }
}

impl Visit<'_> for Uses {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
        let arguments = Vec::from_iter(call.parse_body_with(parser).unwrap_or_default());
        arguments.iter().for_each(|argument| self.visit_expr(argument));
        let Some(place) = ["phrase", "tr"].iter().position(|it| call.path.is_ident(it)) else {
            return;
        };
        if let Some(key) = arguments.get(place).and_then(literal) {
            self.calls.push((key, arguments[place + 1..].iter().map(argument_name).collect()));
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.note_shown(&call.method, &call.args);
        syn::visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(callee) = &*call.func {
            self.note_shown(&callee.path.segments.last().unwrap().ident, &call.args);
        }
        syn::visit::visit_expr_call(self, call);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }
}

/// The texts of the game's files that have this ending, tests and stored runs aside.
fn sources(ending: &str) -> Vec<String> {
    fn files(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let skipped = ["tests", "tests.rs", "runs", "target", "dd_bench"];
        let paths = paths.filter(|path| !skipped.iter().any(|it| path.ends_with(it)));
        paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = ["assets", "crates", "examples"].into_iter().flat_map(|it| files(&root.join(it)));
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == ending));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_code_shows_only_messages_and_gives_each_its_arguments() {
    let (english, mut uses) = (messages(ENGLISH), Uses::default());
    sources("rs").iter().for_each(|text| uses.visit_file(&syn::parse_file(text).unwrap()));
    assert!(uses.calls.len() > 500, "only {} were found", uses.calls.len());
    for (key, arguments) in &uses.calls {
        assert_eq!(english.get(key).map(|it| &it.arguments), Some(arguments), "{key}");
    }
    assert_eq!(uses.untranslated, [""; 0]);
}

/// A message that is found by its English is used only if that is all of a string, a demo's caption or
/// a type's name. So this also fails when such a text is reworded in the code alone.
#[test]
fn every_message_is_used() {
    let letters =
        |text: &str| String::from_iter(text.matches(char::is_alphanumeric)).to_lowercase();
    let all = ["rs", "ron", "js", "html"].map(|ending| sources(ending).concat()).concat();
    let strings = BTreeSet::from_iter(all.split('"'));
    let names = all.split(|it: char| !it.is_alphanumeric());
    let names = names.filter(|it| it.starts_with(char::is_uppercase));
    let captions = strings.iter().flat_map(|it| it.split(['#', '\n']));
    let texts = strings.iter().copied().chain(captions).chain(names);
    let texts = BTreeSet::from_iter(texts.map(letters));
    let found_by_english = all.split("Phrase::known(").filter_map(|it| it.split('"').nth(1));
    let found_by_english = BTreeSet::from_iter(found_by_english.chain(["level", "hint"]));
    let unused = messages(ENGLISH).into_iter().filter(|(key, message)| {
        let is_data = found_by_english.contains(key.split('-').next().unwrap());
        !(strings.contains(key.as_str()) || is_data && texts.contains(&letters(&message.text)))
    });
    assert_eq!(Vec::from_iter(unused.map(|(key, _)| key)), [""; 0]);
}
