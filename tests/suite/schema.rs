//! Holds replies against spec/schema.json. The other tests pass each of theirs through here.

use std::fs;
use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use fogline::Reply;
use serde_json::{Value, json};

use crate::support::run;

struct Schema {
    compiled: Schemas,
    root: SchemaIndex,
    /// The type of each field, by name.
    fields: Value,
}

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let mut document: Value = serde_json::from_str(include_str!("../../spec/schema.json")).unwrap();
    // Clients must allow a field that the schema lacks. This release must not send one.
    document["$defs"]["fields"]["additionalProperties"] = false.into();
    let fields = document["$defs"]["fields"]["properties"].clone();
    let (mut compiler, mut compiled) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:fogline", document).unwrap();
    Schema { root: compiler.compile("urn:fogline", &mut compiled).unwrap(), compiled, fields }
});

fn validate(line: &Value) -> Result<(), String> {
    SCHEMA.compiled.validate(line, SCHEMA.root).map_err(|error| format!("{line}: {error:#}"))
}

/// A reply of the library.
pub fn check_reply(reply: &Reply) {
    let mut line = json!(reply.fields());
    line["ok"] = true.into();
    validate(&line).unwrap();
}

/// A line of output in either format.
pub fn check_line(line: &str) {
    let json = if line.starts_with('{') { serde_json::from_str(line).ok() } else { as_json(line) };
    json.iter().try_for_each(validate).unwrap();
}

/// What a line of text says, unless it is part of a body.
fn as_json(line: &str) -> Option<Value> {
    let line = line.strip_prefix('@').map_or(line, |rest| rest.split_once(' ').unwrap().1);
    let (head, rest) = line.split_once(' ').unwrap_or((line, ""));
    let fields = || {
        let pairs = shlex::split(&rest.replace('\'', "_")).unwrap();
        let pairs = pairs.iter().map(|pair| pair.split_once('=').unwrap());
        let is_position = rest.starts_with("hits=") || rest.starts_with("pieces=");
        let schema = |key| if is_position { &Value::Null } else { &SCHEMA.fields[key] };
        Value::from_iter(pairs.map(|(key, text)| (key, typed(text, schema(key)))))
    };
    match head {
        "|" => None,
        "error" => {
            let (code, message) = rest.split_once(' ').unwrap();
            Some(json!({"ok": false, "error": code, "message": message}))
        }
        "ok" => {
            let mut reply = fields();
            reply["ok"] = true.into();
            Some(reply)
        }
        notice => Some(json!({notice: fields()})),
    }
}

/// Reads text as the type that the schema gives it. What is not of that type stays text.
fn typed(text: &str, schema: &Value) -> Value {
    match (schema["type"].as_str(), text) {
        (Some("boolean"), "yes" | "no") => (text == "yes").into(),
        (Some("integer" | "number"), _) => text.parse().unwrap_or_else(|_| text.into()),
        (Some("array"), _) => {
            text.split_terminator(',').map(|it| typed(it, &schema["items"])).collect()
        }
        // The entries of a map cannot always be told apart in text; the JSON replies cover them.
        (Some("object"), _) if text.is_empty() || text.contains(':') => json!({}),
        _ => text.into(),
    }
}

#[test]
fn the_schema_refuses_what_is_wrong() {
    for wrong in ["ok ply=one", "ok seat=3", "ok seed=-1", "ok unheard-of=1", "info ply=1", "fine"]
    {
        assert!(validate(&as_json(wrong).unwrap()).is_err(), "{wrong}");
    }
    assert!(validate(&json!({"ok": false, "error": "io"})).is_err());
}

#[test]
fn every_reply_to_the_fixtures_and_to_each_command_fits() {
    let mut script =
        "hello\nhelp\nhelp go\noptions\ngames\ngames seabattle\ngames stratego\n".to_owned();
    for rules in ["seabattle size=5x5 fleet=C3,P2", "stratego", "stratego variant=barrage"] {
        script += &format!(
            "new {rules} seed=1\nanalyze nodes=200\nodds\nperft 1\ngo nodes=200 explain=yes\n"
        );
        script += "auto plies=3 level=random\nreview nodes=200\nview seat=public\n";
        script += "position\nview reveal=yes ply=1\nhint multipv=2 nodes=200\nsample\n";
    }
    for entry in fs::read_dir("fixtures/protocol").unwrap() {
        let transcript = fs::read_to_string(entry.unwrap().path()).unwrap();
        let requests = transcript.lines().filter_map(|line| line.strip_prefix("> "));
        script.extend(requests.filter(|it| !it.starts_with("set ")).flat_map(|it| [it, "\n"]));
    }
    let output = run(&["--json"], script.clone()).stdout;
    output.lines().for_each(check_line);
    assert_eq!(
        output.lines().filter(|it| !it.starts_with("{\"info\"")).count(),
        script.lines().count()
    );
}
