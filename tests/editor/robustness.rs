//! No input ends the server, or makes it panic: the client fails at any internal error.

use serde_json::{Value, json};

use crate::Editor;

const GAME: &str = r#"zone("hand"); card_type("tree"); action("rest").finishes(); stage("main").moves(["rest"]); turn(["main"]); tree("Él\"m");"#;

#[test]
fn every_request_is_answered_wherever_typing_has_got_to() {
    let mut editor = Editor::with(&[("wood/game.rhai", GAME)], &[]);
    let texts = [
        (
            "wood/a.rhai",
            "\u{feff}fn é(a) { for (x, i) in a { `😀${x.name}\\` } } /* “ */\r\ntree(\"Ö\\\"k\").after(\"put\", [\"my !tree cost<= 1\", |c| 'é' == c], || #{ k: “x” });",
        ),
        (
            "wood/tests/a.scenario",
            "\u{feff}scenario é\nadd p1\u{a0}hand “Él\\\"m” as é # 😀\nreject as p1 rest->é.x\nset é.a = \"\\\nodds é after \" \"",
        ),
        ("wood/decks/a.txt", "# 2x (1) Él\"m\r\n2 × 😀,\t"),
    ];
    for (file, text) in texts {
        for (cut, _) in text.char_indices() {
            for marked in
                [format!("{}§", &text[..cut]), format!("{}§{}", &text[..cut], &text[cut..])]
            {
                for method in [
                    "completion",
                    "hover",
                    "signatureHelp",
                    "definition",
                    "references",
                    "documentSymbol",
                ] {
                    assert!(
                        editor.ask(method, file, &marked).get("code").is_none(),
                        "{method} in {marked}"
                    );
                }
                editor.ask_with("rename", file, &marked, json!({ "newName": "other" }));
            }
        }
    }
}

#[test]
fn damaged_messages_and_odd_places_are_survived_and_a_shutdown_is_clean() {
    let mut editor = Editor::with(&[("wood/game.rhai", GAME)], &[]);
    for body in [&b"{"[..], b"\xff\xfe", b"[]", br#"{"method":"textDocument/didOpen","params":7}"#]
    {
        editor.client.send(body);
    }
    assert_eq!(editor.client.ask("textDocument/hover", json!({}))["code"], -32602);
    assert_eq!(editor.client.ask("no/such", Value::Null)["code"], -32601);
    let mut place = editor.client.type_in(&editor.path("wood/game.rhai"), GAME);
    place["position"] = json!({ "line": 4_000_000_000_u32, "character": 4_000_000_000_u32 });
    assert!(editor.client.ask("textDocument/completion", place.clone()).is_array());
    place["textDocument"]["uri"] = "untitled:1".into();
    assert_eq!(editor.client.ask("textDocument/hover", place), Value::Null);
    let deep = format!("tree(\"x\").text({}§", "(".repeat(20_000));
    assert!(editor.ask("completion", "wood/deep.rhai", &deep).is_array());

    editor.client.ask("shutdown", Value::Null);
    editor.client.tell("exit", Value::Null);
    assert_eq!(editor.client.server.wait().unwrap().code(), Some(0));
}
