//! The console, with the commands that Creation Kit users know.

use super::{Context, Rooms, RoomsAction};

const MAX_LINES: usize = 8;
const HELP: &str = "mbc: room culling. tcl: collision. tfc: free camera. coc ROOM: go to a room. drop: drop an object.";

impl Rooms {
    pub(super) fn run_console(&mut self, line: &str, context: &mut Context) {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let switched = |what: &str, on: bool| format!("{what} is {}.", if on { "on" } else { "off" });
        let culling = !self.culling;
        let collision = !self.player.collides;
        let frozen = !self.frozen;
        let room = self.work.layout.rooms.iter().find(|room| room.name.to_lowercase() == rest.trim().to_lowercase());
        let (action, answer) = match (word.to_lowercase().as_str(), room) {
            ("", _) => return,
            ("mbc", _) => (Some(RoomsAction::SetCulling { culling }), switched("Room culling", culling)),
            ("tcl", _) => (Some(RoomsAction::SetCollision { collision }), switched("Collision", collision)),
            ("tfc", _) => (Some(RoomsAction::SetFrozen { frozen }), switched("The free camera", frozen)),
            ("drop", _) => (Some(RoomsAction::Drop), "Dropped.".into()),
            ("coc", Some(room)) => (Some(RoomsAction::GoTo { room: room.id }), format!("Now in {}.", room.name)),
            ("coc", None) => (None, format!("There is no room “{}”.", rest.trim())),
            ("help" | "?", _) => (None, HELP.into()),
            _ => (None, format!("“{word}” is not a command. {HELP}")),
        };
        let refusal = action.and_then(|action| self.perform(action, context).err());
        self.console.extend([format!("> {}", line.trim()), refusal.map_or(answer, |refusal| refusal.to_string())]);
        self.console.drain(..self.console.len().saturating_sub(MAX_LINES));
    }
}
