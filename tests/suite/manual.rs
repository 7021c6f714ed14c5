//! The manual is true: its examples run, its links lead somewhere, and it leaves no command out.

use std::fs;
use std::path::{Path, PathBuf};

use fogline::Engine;

use crate::support::run;

fn pages() -> Vec<(PathBuf, String)> {
    let spec = fs::read_dir("spec").unwrap().map(|entry| entry.unwrap().path());
    let paths =
        spec.chain(["README.md".into()]).filter(|path| path.extension() == Some("md".as_ref()));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_example_transcript_passes() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in pages() {
        for (start, opening) in text.match_indices("\n```transcript\n") {
            let (before, rest) = text.split_at(start + opening.len());
            // Comments take the place of the page above, so that a failure names the page's line.
            let example = "#\n".repeat(before.lines().count()) + rest.split("```").next().unwrap();
            let name = format!("{}-{start}.transcript", path.file_name().unwrap().display());
            fs::write(folder.path().join(name), example).unwrap();
        }
    }
    let output = run(&["test", folder.path().to_str().unwrap()], "");
    assert_eq!(output.status, Some(0), "{}{}", output.stdout, output.stderr);
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    kept.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let folder = path.parent().unwrap_or(Path::new(""));
            let target = if file.is_empty() { path.clone() } else { folder.join(file) };
            assert!(target.exists(), "{path:?} links to {link}");
            let has_heading = |page: String| {
                page.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let found = heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading);
            assert!(found, "{path:?} links to {link}");
        }
    }
}

#[test]
fn the_protocol_page_has_every_command_with_its_keys() {
    let page = fs::read_to_string("spec/protocol.md").unwrap();
    let mut engine = Engine::new();
    let mut list = |request: &str, field: &str| -> Vec<String> {
        let reply = engine.send(request).unwrap();
        reply
            .fields()
            .get(field)
            .unwrap()
            .as_list()
            .unwrap()
            .iter()
            .map(|v| v.to_string())
            .collect()
    };
    for command in list("hello", "commands") {
        let starts = [format!("| `{command} "), format!("| `{command}`")];
        let row = page.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)));
        let row: String = row.collect();
        assert!(!row.is_empty(), "no row for {command}");
        for key in list(&format!("help {command}"), "keys") {
            let in_table = row.contains("LIMITS") || row.contains("OPTION");
            let described = in_table && page.contains(&format!("| `{key}`"));
            let positions = include_str!("../../spec/positions.md");
            let described =
                described || command == "position" && positions.contains(&format!("`{key}`"));
            assert!(row.contains(&format!("{key}=")) || described, "{command} has {key}");
        }
    }
}
