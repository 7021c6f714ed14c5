//! Every command, described once. Parsing, `help`, completion and suggestions all read this table.

use std::array;
use std::sync::OnceLock;

use super::arguments::read_count;
use super::command::command;
use super::table_commands::TABLE_COMMANDS;
use super::{Command, Request, Settings, Upload};
use crate::game::{
    Code, MAX_PERFT, MAX_SAMPLES, MAX_THREADS, Result, did_you_mean, read_number, shown,
};
use crate::session::{
    Amendment, Autoplay, Drawing, Inquiry, Inspection, Limits, MoveFilter, Play, PositionQuery,
    Proof, Sampling,
};

macro_rules! with_limits {
    ($own:literal) => {
        concat!(
            $own,
            " [movetime=MS] [time=MS] [inc=MS] [nodes=N] [level=random|easy|medium|hard] ",
            "[moves=LIST] [explain=yes|no]"
        )
    };
}

/// In the order in which `help` lists them.
pub(crate) static COMMANDS: &[Command] = &[
    command(
        "new",
        "GAME [variant=NAME] [seat=1|2] [first=1|2] [seed=N] [RULE=...]",
        "start a game, as its referee or from one seat",
        |a| a.word("GAME").and_then(|game| a.new_game(game)).map(Request::New),
    )
    .with_game_keys(),
    command(
        "setup",
        "[seat=1|2] [layout=LAYOUT] [style=random|strong] [numbering=classic|modern]",
        "show a setup, or change it before the first move",
        |a| Ok(Request::Setup(a.seat()?, a.setup()?)),
    ),
    command(
        "position",
        "[seat=1|2] [reveal=yes|no] [turn=1|2] [hits=SQUARES] [misses=SQUARES] [tracking=ROWS] [sunk=SHIPS] [primary=ROWS] [pieces=PIECES] [moved=SQUARES] [shown=SQUARES] [captured=PIECES] [numbering=classic|modern]",
        "start the game from a position, or give the present one",
        |a| match (a.seat()?, a.flag("reveal")?, a.other_keys()) {
            (seat, reveal, keys) if keys.is_empty() => {
                Ok(Request::Position(PositionQuery { seat, reveal: reveal.unwrap_or(false) }))
            }
            (seat, None, keys) => Ok(Request::SetPosition(seat, keys)),
            _ => Err(a.misuse("takes reveal only when it sets nothing")),
        },
    )
    .with_game_keys(),
    command(
        "move",
        "MOVE [result=RESULT] [ship=CODE] [attacker=RANK] [defender=RANK] [numbering=classic|modern] [seat=1|2] [ply=N] [force=yes|no]",
        "play a move; a seat adds the answer that it cannot know",
        |a| {
            Ok(Request::Move(Play {
                text: a.phrase("MOVE")?,
                seat: a.seat()?,
                ply: a.ply()?,
                numbering: a.keyword("numbering")?.unwrap_or_default(),
                force: a.flag("force")?.unwrap_or(false),
                claim: a.other_keys(),
            }))
        },
    )
    .with_game_keys(),
    command("moves", "[from=SQUARE]", "list the legal moves", |a| {
        Ok(Request::Moves(MoveFilter { from: a.text("from") }))
    }),
    command("undo", "[N] [seat=1|2]", "take back N steps, or back to a seat's last turn", |a| {
        a.undo().map(Request::Undo)
    }),
    command(
        "amend",
        "PLY result=RESULT [ship=CODE] [force=yes|no]",
        "correct an answer that a seat was given earlier",
        |a| {
            let ply = read_count("amend's PLY", &a.word("PLY")?)?;
            let (force, claim) = (a.flag("force")?.unwrap_or(false), a.other_keys());
            a.needed("result", claim.iter().next())?;
            Ok(Request::Amend(Amendment { ply, claim, force }))
        },
    )
    .with_game_keys(),
    command("status", "", "say whose turn it is, or who won", |_| Ok(Request::Status)),
    command("board", "[seat=1|2|public] [reveal=yes|no] [recall=yes|no] [ply=N]", "draw the board", |a| {
        Ok(Request::Board(Drawing {
            viewer: a.viewer()?,
            reveal: a.flag("reveal")?.unwrap_or(false),
            recall: a.flag("recall")?.unwrap_or(true),
            ply: a.ply()?,
        }))
    }),
    command("view", "[seat=1|2|public] [reveal=yes|no] [ply=N]", "give all that a seat knows, as fields", |a| {
        Ok(match (a.viewer()?, a.flag("reveal")?.unwrap_or(false), a.ply()?) {
            (viewer, false, None) => Request::View(viewer),
            (viewer, reveal, ply) => Request::Inspect(Inspection { viewer, reveal, ply }),
        })
    }),
    command("resign", "[seat=1|2]", "give up", |a| a.seat().map(Request::Resign)),
    command(
        "end",
        "winner=0|1|2 reason=time|forfeit|no-moves|limit|resign|agreed",
        "declare an ending that the moves do not show",
        |a| a.ending().map(Request::End),
    ),
    command("go", with_limits!("[multipv=N]"), "name the engine's move, without playing it", |a| {
        a.analysis().map(Request::Go)
    }),
    command("hint", with_limits!("[multipv=N]"), "the same, with its reasons and the chance of winning", |a| {
        let explain = a.flag("explain")?.unwrap_or(true);
        Ok(Request::Go(Limits { explain, ..a.analysis()? }))
    }),
    command("auto", with_limits!("[plies=N|all]"), "let the engine choose and play", |a| {
        Ok(Request::Auto(Autoplay { plies: a.plies()?, limits: a.limits()? }))
    }),
    command("analyze", with_limits!("[multipv=N]"), "think in the background, and report in info lines", |a| {
        a.analysis().map(Request::Analyze)
    }),
    command("stop", "", "end the last search with its best answer so far", |_| Ok(Request::Stop)),
    command("odds", "[seat=1|2]", "give the chances of what is hidden, and a heat map", |a| {
        Ok(Request::Odds(Inquiry { seat: a.seat()? }))
    }),
    command("count", "[seat=1|2]", "count the enemy layouts that fit the answers", |a| {
        Ok(Request::Count(Inquiry { seat: a.seat()? }))
    }),
    command("sample", "[seat=1|2] [n=N]", "draw hidden sides from a seat's beliefs", |a| {
        let count = a.number("n", 1..=MAX_SAMPLES)?.unwrap_or(1);
        Ok(Request::Sample(Sampling { seat: a.seat()?, count }))
    }),
    command("perft", "N", "count the move sequences of length N", |a| {
        read_number("perft's N", &a.word("N")?, 0..=MAX_PERFT).map(Request::Perft)
    }),
    command(
        "review",
        "[seat=1|2] [from=PLY] [to=PLY] [movetime=MS] [nodes=N]",
        "judge each move of a seat beside the engine's choice",
        |a| Ok(Request::Review(a.scope()?, a.work()?)),
    ),
    command("record", "[seat=1|2]", "give the requests that rebuild this game", |a| {
        a.seat().map(Request::Record)
    }),
    command("save", "FILE [seat=1|2]", "write the record to a file", |a| {
        Ok(Request::Save(a.word("FILE")?.into(), a.seat()?))
    }),
    command(
        "load",
        "FILE [data=BASE64] [more=yes|no]",
        "read a game from a record, a Gravon file or a UCC log",
        |a| match (a.text("data"), a.flag("more")?, a.word("FILE")?) {
            (None, None, file) => Ok(Request::Load(file.into())),
            (data, more, name) => {
                Upload::from_base64(name, &a.needed("data", data)?, more.unwrap_or(false))
                    .map(Request::Upload)
            }
        },
    ),
    command("commit", "[salt=HEX] [seat=1|2]", "lock the setup, and give a hash that binds it", |a| {
        Ok(Request::Commit(a.seat()?, a.text("salt").map(|salt| salt.parse()).transpose()?))
    }),
    command("reveal", "[seat=1|2]", "give the layout and salt behind that hash", |a| {
        a.seat().map(Request::Reveal)
    }),
    command(
        "verify",
        "commitment=HEX layout=LAYOUT salt=HEX [seat=1|2]",
        "check the other side's setup against every answer that it gave",
        |a| {
            let proof = Proof {
                commitment: a.needed_text("commitment")?,
                layout: a.needed_text("layout")?,
                salt: a.needed_text("salt")?.parse()?,
            };
            Ok(Request::Verify(a.seat()?, proof))
        },
    ),
    command("hello", "", "name this engine and what it offers", |_| Ok(Request::Hello)),
    command("isready", "", "reply ok", |_| Ok(Request::IsReady)),
    command("help", "[COMMAND|GAME]", "list the commands, or explain one", |a| {
        Ok(Request::Help(a.optional_word()))
    }),
    command("games", "[GAME] [variant=NAME]", "list the games, or give the rules of one", |a| {
        match a.optional_word() {
            Some(game) => Ok(Request::Games(Some(a.new_game(game)?))),
            None if a.text("variant").is_some() => Err(a.misuse("needs GAME")),
            None => Ok(Request::Games(None)),
        }
    }),
    command("rules", "GAME [variant=NAME] [RULE=...]", "tell the rules of a game in words", |a| {
        a.word("GAME").and_then(|game| a.new_game(game)).map(Request::Rules)
    })
    .with_game_keys(),
    command("options", "", "list the options and their values", |_| Ok(Request::Options)),
    command(
        "set",
        "[format=text|json] [level=random|easy|medium|hard] [prior=uniform|human] [threads=N] [color=yes|no]",
        "change options",
        |a| {
            let settings = Settings {
                format: a.keyword("format")?,
                level: a.keyword("level")?,
                prior: a.keyword("prior")?,
                threads: a.number("threads", 1..=MAX_THREADS)?,
                color: a.flag("color")?,
            };
            let given = (settings != Settings::default()).then_some(settings);
            a.needed("an option", given).map(Request::Set)
        },
    ),
    command("quit", "", "reply ok and exit", |_| Ok(Request::Quit)),
];

impl Command {
    /// The commands of an engine, and with `tables` those of a server too.
    pub fn offered(tables: bool) -> impl Iterator<Item = &'static Self> + Clone {
        COMMANDS.iter().chain(if tables { TABLE_COMMANDS } else { &[] })
    }

    pub fn find(name: &str) -> Result<&'static Self> {
        // The low five bits of a letter are the same in both cases.
        let bucket = |name: &str| name.bytes().next().map_or(0, |byte| usize::from(byte & 31));
        static BY_INITIAL: OnceLock<[Vec<&Command>; 32]> = OnceLock::new();
        let buckets = BY_INITIAL.get_or_init(|| {
            array::from_fn(|at| Self::offered(true).filter(|it| bucket(it.name) == at).collect())
        });
        let mut candidates = buckets[bucket(name)].iter().copied();
        candidates.find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let guess = did_you_mean(name, Self::offered(true).map(|command| command.name));
            let message = format!("there is no command {}{guess}: help lists them", shown(name));
            Code::UnknownCommand.because(message)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key in a usage that its command does not read would be accepted and ignored.
    #[test]
    fn every_key_of_a_usage_is_read() {
        for command in Command::offered(true).filter(|command| !command.has_game_keys) {
            let needed = match command.name {
                "save" | "load" | "games" | "join" => "x",
                "end" => "winner=1 reason=time",
                "verify" => "commitment=0 layout=0 salt=00000000000000000000000000000000",
                _ => "",
            };
            let without = format!("{} {needed}", command.name);
            for key in command.keys().filter(|key| !needed.contains(key)) {
                let with = format!("{without} {key}=?");
                assert_ne!(with.parse::<Request>(), without.parse(), "{with}");
            }
        }
    }

    #[test]
    fn every_choice_of_set_is_accepted() {
        let set = Command::find("set").unwrap();
        let pairs = set.keys().flat_map(|key| set.choices(key).map(move |value| (key, value)));
        let requests = pairs.map(|(key, value)| format!("set {key}={value}").parse::<Request>());
        assert_eq!(requests.collect::<Result<Vec<_>>>().map(|all| all.len()), Ok(10));
    }
}
