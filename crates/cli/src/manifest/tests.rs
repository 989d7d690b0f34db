use proptest::prelude::*;
use serde_json::json;

use super::*;

fn value_of(text: &str) -> Value {
    parse(text, &mut Vec::new()).unwrap().remove(0).value
}

fn refusal_of(text: &str) -> (usize, String) {
    let remark = parse(text, &mut Vec::new()).err().expect("it was read");
    (remark.line.unwrap(), remark.text)
}

#[test]
fn bare_words_mean_what_yaml_1_1_says() {
    assert_eq!(
        value_of("[0755, 0x1F, 1_000, 089, 2.0, 1e3, .5, on, No, ~, 1:30, 2024-01-02, '0755']"),
        json!([493, 31, 1000, 89, 2, 1000, 0.5, true, false, null, "1:30", "2024-01-02", "0755"])
    );
}

#[test]
fn odd_spellings_mean_what_they_do_to_kubectl() {
    assert_eq!(
        value_of("[é, yEs, YES, 12e4567, 1_000.5, 0X1f, '1_0.5', '.inf', 1_a, {'<<': 1}]"),
        json!(["é", "yEs", true, "12e4567", 1000.5, 31, "1_0.5", ".inf", "1_a", {"<<": 1}])
    );
    assert!(refusal_of("a: .inf").1.contains("put it in quotes"));
}

#[test]
fn a_block_is_text_whatever_it_looks_like() {
    for (block, text) in [
        ("|\n  ./run.sh --max_steps 9\n  echo done\n", "./run.sh --max_steps 9\necho done\n"),
        (">- # why\n\n  . my_env\n  x", "\n. my_env x"),
        ("|-\r\n  .inf", ".inf"),
        ("|2-\n  1_000.5", "1_000.5"),
    ] {
        assert_eq!(value_of(&format!("a: {block}")), json!({"a": text}));
    }
    assert_eq!(value_of("a: # |\n  1_0.5\nb: ./a_b\n  c"), json!({"a": 10.5, "b": "./a_b c"}));
}

#[test]
fn a_value_that_a_repeated_key_or_a_merge_replaces_is_noted() {
    let mut notes = Vec::new();
    let text = "a: &a {x: 1, z: 1}\nb:\n  x: 2\n  <<: *a\n  z: 2\nc: 1\nc: 2\n";
    let value = parse(text, &mut notes).unwrap().remove(0).value;
    assert_eq!((&value["b"], &value["c"]), (&json!({"x": 1, "z": 2}), &json!(2)));
    assert_eq!(notes.iter().map(|note| note.line.unwrap()).collect::<Vec<_>>(), [4, 7]);
}

#[test]
fn json_may_hold_several_objects_and_escaped_emoji() {
    let documents = parse("{\"a\": \"\\ud83d\\ude00\"}\n\n{\"a\":\n2}", &mut Vec::new()).unwrap();
    let read: Vec<_> = documents.iter().map(|it| (it.outline.line, &it.value["a"])).collect();
    assert_eq!(read, [(1, &json!("😀")), (3, &json!(2))]);
}

#[test]
fn a_field_is_traced_to_its_line() {
    let text = "spec:\n  items:\n    - a: 1\n    - a.b/c: 2\n      a: 3\n";
    let outline = parse(text, &mut Vec::new()).unwrap().remove(0).outline;
    let paths = ["spec.items[1].a.b/c", "spec.items[1].a", "spec.items[7]", "other"];
    assert_eq!(paths.map(|path| outline.find(path).line), [4, 5, 2, 1]);
}

#[test]
fn a_no_break_space_is_pointed_out() {
    let (line, cause) = refusal_of("a:\u{a0}1\nb: 2\n");
    assert!(line == 2 && cause.contains("line 1 has a no-break space"), "{line}: {cause}");
}

#[test]
fn each_limit_is_stated_when_it_is_passed() {
    let level = |n: u32| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bomb = format!("a0: &a0 x\n{}", (1..20).map(level).collect::<String>());
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(40));
    let link = |n: u32| format!("a{n}: &a{n} [*a{}]\n", n - 1);
    let chain = format!("a0: &a0 x\n{}", (1..200).map(link).collect::<String>());
    for (text, limit) in [
        (bomb, "500000 values"),
        (long, "32 MiB"),
        (chain, "100 levels"),
        ("[".repeat(100_000), "100 levels"),
        ("- ".repeat(100_000), "100 levels"),
        ("{\"a\":".repeat(100_000), "100 levels"),
        ("&a [*a]".to_owned(), "its own anchor"),
    ] {
        // A test's own thread has a quarter of the stack that the plugin has.
        let reader =
            std::thread::Builder::new().stack_size(8 << 20).spawn(move || refusal_of(&text));
        let (_, cause) = reader.unwrap().join().unwrap();
        assert!(cause.contains(limit), "{cause}");
    }
}

fn text() -> impl Strategy<Value = String> {
    let pieces =
        "on|y|null|~|0|7|e|x|m|_|.|-|---|:|#|,|[|{|'|\"|\\|<<|?|!|*| |\n|\t|\r|\u{1b}|\u{85}|é";
    let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..5).prop_map(|pieces| pieces.concat())
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        4 => text().prop_map(Value::from),
        1 => any::<Option<i64>>().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #[test]
    fn what_is_written_reads_back_the_same(value in value()) {
        let document = json!({"value": value, "k".repeat(2000): [value]});
        for written in [to_yaml(std::slice::from_ref(&document)), to_json(&document)] {
            prop_assert!(!written.contains(|it: char| it != '\n' && it.is_control()));
            prop_assert_eq!(&value_of(&written), &document, "{}", written);
        }
    }
}
