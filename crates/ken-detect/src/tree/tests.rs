use super::Syntax;

#[test]
fn every_syntax_gives_the_same_tree_with_lines() {
    for (syntax, text) in [
        (Syntax::Json, "{\"a\": {\n\"b\": 1}}"),
        (Syntax::Jsonc, "{\"a\": { // note\n\"b\": 1,},}"),
        (Syntax::Toml, "[a]\nb = 1"),
        (Syntax::Yaml, "a:\n  b: 1"),
        (Syntax::Xml, "<a>\n<b> 1 </b></a>"),
    ] {
        let tree = syntax.parse(text).unwrap();
        assert_eq!((tree.at("a.b").text(), tree.at("a.b").line), (Some("1"), 2), "{syntax:?}");
        assert!(!tree.at("a.b.c.d").exists());
    }
}

#[test]
fn an_error_names_its_line() {
    for (syntax, text) in [
        (Syntax::Json, "{\n// note\n}"),
        (Syntax::Toml, "[a]\nb = "),
        (Syntax::Yaml, "a: 1\nb: c: d"),
        (Syntax::Xml, "<a>\n</b>"),
    ] {
        assert_eq!(syntax.parse(text).unwrap_err().line, 2, "{syntax:?}");
    }
}

#[test]
fn yaml_merge_keys_yield_to_the_map_itself() {
    let tree = Syntax::Yaml.parse("base: &base {a: 1, b: 2}\njob:\n  <<: *base\n  b: 3").unwrap();
    let job: Vec<_> =
        tree["job"].entries().map(|(key, node)| (key, node.text().unwrap())).collect();
    assert_eq!(job, [("b", "3"), ("a", "1")]);
}

#[test]
fn yaml_aliases_cannot_multiply() {
    let mut text = String::from("a0: &a0 [x, x]\n");
    for level in 1..40 {
        text += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    assert!(Syntax::Yaml.parse(&text).unwrap_err().cause.contains("aliases repeat"));
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    assert!(Syntax::Json.parse(&nested("[", "]")).is_err());
    assert!(Syntax::Yaml.parse(&nested("[", "]")).is_err());
    assert!(Syntax::Toml.parse(&format!("a = {}", nested("[", "]"))).is_err());
    assert!(Syntax::Toml.parse(&format!("{}b = 1", "a.".repeat(100_000))).is_err());
    assert!(Syntax::Xml.parse(&nested("<a>", "</a>")).is_err());
}
