use cullery_document::{Document, Invalid};

use crate::command::Command;

/// What the user calls a change, and the change.
pub type Edit = (&'static str, Command);

struct Step {
    label: &'static str,
    /// Takes the work to the other side of this step.
    command: Command,
    /// The version on that other side.
    version: u32,
}

/// Undo and redo. Edits merge into one step until the gesture ends.
#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    in_gesture: bool,
    /// Names the present state of the work, and comes back with it on undo.
    version: u32,
    versions: u32,
}

impl History {
    /// Applies an edit unless it is invalid.
    pub fn apply(&mut self, document: &mut Document, (label, command): Edit) -> Result<(), Invalid> {
        if command.is_idle(&document.work) {
            return Ok(());
        }
        let command = command.apply(document);
        if let Err(invalid) = document.validate() {
            command.apply(document);
            return Err(invalid);
        }
        let open_step = self.undo.last_mut().filter(|step| self.in_gesture && step.label == label);
        if !open_step.is_some_and(|step| step.command.absorb(&command)) {
            self.undo.push(Step { label, command, version: self.version });
        }
        self.redo.clear();
        self.in_gesture = true;
        self.next_version();
        Ok(())
    }

    /// Applies what follows from the last step as a part of it. What can be redone still can.
    pub fn amend(&mut self, document: &mut Document, command: Command) {
        if command.is_idle(&document.work) {
            return;
        }
        let undoing = command.apply(document);
        if let Some(step) = self.undo.last_mut()
            && !step.command.absorb(&undoing)
        {
            step.command = Command::All(vec![undoing, step.command.clone()]);
        }
        self.next_version();
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Takes back the gesture that is under way, for good.
    pub fn cancel_gesture(&mut self, document: &mut Document) {
        if self.in_gesture {
            self.undo(document);
            self.redo.clear();
        }
    }

    pub fn in_gesture(&self) -> bool {
        self.in_gesture
    }

    pub fn undo(&mut self, document: &mut Document) {
        let reverse = self.undo.pop().map(|step| self.cross(step, document));
        self.redo.extend(reverse);
    }

    pub fn redo(&mut self, document: &mut Document) {
        let reverse = self.redo.pop().map(|step| self.cross(step, document));
        self.undo.extend(reverse);
    }

    /// What undo would undo, and what redo would redo.
    pub fn labels(&self) -> [Option<&'static str>; 2] {
        [&self.undo, &self.redo].map(|steps| steps.last().map(|step| step.label))
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    fn next_version(&mut self) {
        self.versions += 1;
        self.version = self.versions;
    }

    fn cross(&mut self, Step { label, command, version }: Step, document: &mut Document) -> Step {
        self.end_gesture();
        Step { label, command: command.apply(document), version: std::mem::replace(&mut self.version, version) }
    }
}
