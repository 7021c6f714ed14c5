//! Prints a typed request as the line that parses back to it.

use std::fmt::{self, Display, Write};

use crate::game::{Fields, Keys, Numbering, Seat, Value, as_word, printable};
use crate::protocol::{NewTable, Request, Settings, TableFilter, TableRequest};
use crate::session::{
    Amendment, Autoplay, Drawing, Inspection, Limits, NewGame, Play, PositionQuery, Proof,
    Sampling, Scope, Setup, Undo, Viewer,
};

/// One request, quoted so that no text in it can start another key or another line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RequestLine(String);

impl RequestLine {
    /// `set` with any options, since another engine may have its own.
    pub fn set(options: &Fields) -> Self {
        command("set").fields(options)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn word(mut self, word: impl Display) -> Self {
        self.0.push(' ');
        if let Some(text) = self.push_if_plain(word, b"\"=#") {
            self.0.push_str(&as_word(&printable(&text)));
        }
        self
    }

    /// Appends `value` if it is printable ASCII with no space and none of `special`, as nearly all
    /// are. Any other text is given back, with a space for each tab, for the caller to quote.
    fn push_if_plain(&mut self, value: impl Display, special: &[u8]) -> Option<String> {
        let start = self.0.len();
        _ = write!(self.0, "{value}");
        let is_plain = |byte: u8| byte.is_ascii_graphic() && special.iter().all(|&it| it != byte);
        if self.0[start..].bytes().all(is_plain) {
            return None;
        }
        Some(self.0.split_off(start).replace('\t', " "))
    }

    fn optional_word(self, word: Option<impl Display>) -> Self {
        word.into_iter().fold(self, Self::word)
    }

    fn fields(mut self, fields: &Fields) -> Self {
        fields.push_text(&mut self.0);
        self
    }

    fn key(mut self, key: &str, value: impl Display) -> Self {
        let start = self.0.len();
        self.0.extend([" ", key, "="]);
        let Some(text) = self.push_if_plain(value, b"\"") else { return self };
        self.0.truncate(start);
        self.fields(&Fields::new().with(key.to_owned(), text))
    }

    fn optional(self, key: &'static str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |line, value| line.key(key, value))
    }

    /// A flag is written only when it is not at its default.
    fn flag(self, key: &'static str, flag: bool, default: bool) -> Self {
        self.optional(key, (flag != default).then_some(Value::Flag(flag)))
    }

    fn game_keys(self, keys: &Keys) -> Self {
        keys.iter().fold(self, |line, (key, value)| line.key(&printable(key), value))
    }

    fn seat(self, seat: Option<Seat>) -> Self {
        self.optional("seat", seat)
    }

    fn viewer(self, viewer: Option<Viewer>) -> Self {
        match viewer {
            None => self,
            Some(Viewer::Seat(seat)) => self.key("seat", seat),
            Some(Viewer::Public) => self.key("seat", "public"),
        }
    }

    fn new_game(self, NewGame { game, variant, seat, first, seed, rules }: &NewGame) -> Self {
        self.word(game)
            .optional("variant", variant.as_ref())
            .game_keys(rules)
            .seat(*seat)
            .key("first", first)
            .optional("seed", seed.map(|seed| seed.0))
    }

    fn limits(self, limits: &Limits) -> Self {
        let Limits { movetime, time, increment, nodes, level, moves, explain, multipv, memory: _ } =
            limits;
        self.optional("movetime", movetime.map(|time| time.as_millis()))
            .optional("time", time.map(|time| time.as_millis()))
            .optional("inc", increment.map(|time| time.as_millis()))
            .optional("nodes", *nodes)
            .optional("level", *level)
            .optional("moves", moves.as_ref().map(|moves| moves.join(",")))
            .flag("explain", *explain, false)
            .optional("multipv", *multipv)
    }
}

fn command(name: &str) -> RequestLine {
    // Room for a move and its answer, the commonest request, in one allocation.
    RequestLine(String::with_capacity(64) + name)
}

impl From<&Request> for RequestLine {
    fn from(request: &Request) -> Self {
        match request {
            Request::Hello => command("hello"),
            Request::IsReady => command("isready"),
            Request::Help(topic) => command("help").optional_word(topic.as_ref()),
            Request::Rules(new) => command("rules").new_game(new),
            Request::Games(game) => game.iter().fold(command("games"), Self::new_game),
            Request::Options => command("options"),
            Request::Set(Settings { format, level, prior, threads, color }) => command("set")
                .optional("format", *format)
                .optional("level", *level)
                .optional("prior", *prior)
                .optional("threads", *threads)
                .optional("color", color.map(Value::Flag)),
            Request::Quit => command("quit"),
            Request::New(game) => command("new").new_game(game),
            Request::Setup(seat, setup) => {
                let line = command("setup").seat(*seat);
                match setup {
                    Setup::Report => line,
                    Setup::Layout(layout) => line.key("layout", layout),
                    Setup::Numbered(layout, numbering) => {
                        line.key("layout", layout).key("numbering", numbering)
                    }
                    Setup::Random => line.key("style", "random"),
                    Setup::Strong => line.key("style", "strong"),
                }
            }
            Request::SetPosition(seat, keys) => command("position").seat(*seat).game_keys(keys),
            Request::Position(PositionQuery { seat, reveal }) => {
                command("position").seat(*seat).flag("reveal", *reveal, false)
            }
            Request::Move(Play { text, claim, numbering, seat, ply, force }) => command("move")
                .word(text)
                .seat(*seat)
                .game_keys(claim)
                .optional("numbering", Some(*numbering).filter(|&it| it != Numbering::Classic))
                .optional("ply", *ply)
                .flag("force", *force, false),
            Request::Amend(Amendment { ply, claim, force }) => {
                command("amend").word(ply).game_keys(claim).flag("force", *force, false)
            }
            Request::Moves(filter) => command("moves").optional("from", filter.from.as_ref()),
            Request::Undo(Undo::Steps(steps)) => command("undo").word(steps),
            Request::Undo(Undo::ToTurnOf(seat)) => command("undo").key("seat", seat),
            Request::Resign(seat) => command("resign").seat(*seat),
            Request::Status => command("status"),
            Request::End(ending) => {
                command("end").key("winner", ending.winner_number()).key("reason", ending.reason)
            }
            Request::View(viewer) => command("view").viewer(*viewer),
            Request::Inspect(Inspection { viewer, reveal, ply }) => {
                command("view").viewer(*viewer).flag("reveal", *reveal, false).optional("ply", *ply)
            }
            Request::Board(Drawing { viewer, reveal, recall, ply }) => command("board")
                .viewer(*viewer)
                .flag("reveal", *reveal, false)
                .flag("recall", *recall, true)
                .optional("ply", *ply),
            Request::Go(limits) => command("go").limits(limits),
            Request::Auto(Autoplay { plies: usize::MAX, limits }) => {
                command("auto").key("plies", "all").limits(limits)
            }
            Request::Auto(Autoplay { plies, limits }) => {
                command("auto").key("plies", plies).limits(limits)
            }
            Request::Analyze(limits) => command("analyze").limits(limits),
            Request::Stop => command("stop"),
            Request::Odds(inquiry) => command("odds").seat(inquiry.seat),
            Request::Count(inquiry) => command("count").seat(inquiry.seat),
            Request::Sample(Sampling { seat, count }) => {
                command("sample").seat(*seat).key("n", count)
            }
            Request::Perft(depth) => command("perft").word(depth),
            Request::Review(Scope { seat, plies }, limits) => command("review")
                .seat(*seat)
                .optional("from", Some(plies.start()).filter(|&&from| from != 1))
                .optional("to", Some(plies.end()).filter(|&&to| to != usize::MAX))
                .limits(limits),
            Request::Record(seat) => command("record").seat(*seat),
            Request::Save(path, seat) => command("save").word(path.display()).seat(*seat),
            Request::Load(path) => command("load").word(path.display()),
            Request::Upload(file) => command("load")
                .word(&file.name)
                .key("data", data_encoding::BASE64.encode(&file.data))
                .flag("more", file.more, false),
            Request::Commit(seat, salt) => command("commit").optional("salt", *salt).seat(*seat),
            Request::Reveal(seat) => command("reveal").seat(*seat),
            Request::Verify(seat, Proof { commitment, layout, salt }) => command("verify")
                .key("commitment", commitment)
                .key("layout", layout)
                .key("salt", salt)
                .seat(*seat),
            Request::Table(request) => request.into(),
        }
    }
}

impl From<&TableRequest> for RequestLine {
    fn from(request: &TableRequest) -> Self {
        match request {
            TableRequest::Host(new_table) => {
                let NewTable { name, opponent, level, assist, private, clock, game } = &**new_table;
                command("host")
                    .new_game(game)
                    .key("name", name)
                    .key("opponent", opponent)
                    .optional("level", *level)
                    .flag("assist", *assist, false)
                    .flag("private", *private, false)
                    .optional("clock", *clock)
            }
            TableRequest::Join { table, name } => command("join").word(table).key("name", name),
            TableRequest::Rejoin(token) => command("rejoin").word(token),
            TableRequest::Watch(table) => command("watch").word(table),
            TableRequest::Ready => command("ready"),
            TableRequest::Draw(yes) => command("draw").word(if *yes { "yes" } else { "no" }),
            TableRequest::Rematch => command("rematch"),
            TableRequest::Claim => command("claim"),
            TableRequest::Cancel => command("cancel"),
            TableRequest::Leave => command("leave"),
            TableRequest::List(TableFilter { stage, limit, before, details }) => command("tables")
                .optional("state", *stage)
                .key("limit", limit)
                .optional("before", before.as_ref())
                .flag("details", *details, false),
            TableRequest::Stats => command("stats"),
        }
    }
}

impl From<Request> for RequestLine {
    fn from(request: Request) -> Self {
        (&request).into()
    }
}

impl From<TableRequest> for RequestLine {
    fn from(request: TableRequest) -> Self {
        (&request).into()
    }
}

impl Display for RequestLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Command;

    const LINES: &str = r#"hello
isready
help move
games stratego variant=duel first=1
rules seabattle variant=russian shots=2 first=1
options
set format=json level=easy prior=human threads=2 color=no
quit
new seabattle variant=classic size=8x8 seat=2 first=2 seed=7
setup
setup seat=2 layout="A:A1-E1, P:J1-J2"
setup style=strong
setup layout="7 B 3 S 5/B 10 F 6 B" numbering=modern
position seat=2 reveal=yes
position seat=2 hits=A1 sunk=
move A4-A5 defender=10 numbering=modern
view seat=1 reveal=yes ply=3
board ply=0
go explain=yes multipv=3
sample seat=1 n=5
move "E5 F6" seat=1 result=hit,miss ply=3 force=yes
amend 2 result=sunk ship=P
moves from=A4
undo 2
undo seat=1
resign seat=2
load game.xml data=YQ== more=yes
status
end winner=0 reason=limit
view seat=public
board seat=1 reveal=yes recall=no
go movetime=1 time=2 inc=3 nodes=4 level=hard moves=A1,B2 explain=yes
auto plies=all nodes=5
auto plies=2
analyze
stop
odds seat=1
count
perft 3
review
review seat=2 from=3 to=9 nodes=10
record seat=1
save "my \"best\" game.fog" seat=1
load "a=b"
commit salt=00112233445566778899aabbccddeeff
reveal
verify commitment=ab layout=x salt=00112233445566778899aabbccddeeff seat=2
host stratego first=1 name="Ann B" opponent=engine level=easy assist=yes private=yes clock=60+0.5
join t1 name=Bo
rejoin abc
watch t1
ready
draw yes
draw no
rematch
claim
cancel
leave
tables state=open limit=5 before=t9 details=yes
stats"#;

    #[test]
    fn every_command_prints_as_it_was_written() {
        for line in LINES.lines() {
            assert_eq!(RequestLine::from(line.parse::<Request>().unwrap()).as_str(), line);
        }
        assert_eq!(
            RequestLine::from("hint".parse::<Request>().unwrap()).as_str(),
            "go explain=yes"
        );
        for Command { name, .. } in Command::offered(true).filter(|it| it.name != "hint") {
            assert!(LINES.lines().any(|line| line.split(' ').next() == Some(name)), "{name}");
        }
    }

    #[test]
    fn text_cannot_start_another_key_or_line() {
        let line = RequestLine::from(Request::Move(Play::new("E5\tforce=yes\nresign")));
        assert_eq!(line.as_str(), "move \"E5 force=yes\u{fffd}resign\"");
    }
}
