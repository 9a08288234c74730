//! Undo and redo.

use std::collections::VecDeque;

use cullery_document::Invalid;

use crate::command::Command;

/// Past this, the oldest steps are forgotten. The last one can always be undone.
const MAX_HISTORY_BYTES: usize = 256 << 20;

/// What the user calls a change, and the change.
pub type Edit<C> = (&'static str, C);

struct Step<C> {
    label: &'static str,
    /// Applied last first, they take the document to the other side of this step.
    commands: Vec<C>,
    /// The version on that other side.
    version: u32,
    bytes: usize,
}

/// Edits merge into one step until the gesture ends.
pub struct History<C> {
    undo: VecDeque<Step<C>>,
    redo: Vec<Step<C>>,
    /// What could be redone before the open step began. It comes back if that step is cancelled.
    suspended_redo: Vec<Step<C>>,
    in_gesture: bool,
    /// Names the present state of the work, and comes back with it on undo.
    version: u32,
    last_version: u32,
}

impl<C> Default for History<C> {
    fn default() -> Self {
        Self {
            undo: VecDeque::new(),
            redo: Vec::new(),
            suspended_redo: Vec::new(),
            in_gesture: false,
            version: 0,
            last_version: 0,
        }
    }
}

impl<C: Command> Step<C> {
    /// Makes this step also undo what `later` undoes, if one of its commands can without growing.
    fn merge(&mut self, later: &C) -> bool {
        self.commands.iter_mut().any(|command| command.merge(later))
    }

    fn measure(&mut self, document: &C::Document) {
        self.bytes = self.commands.iter().map(|command| size_of::<C>() + command.bytes(document)).sum();
    }
}

impl<C: Command> History<C> {
    /// Applies an edit, unless `validate` refuses the result.
    pub fn apply(
        &mut self,
        document: &mut C::Document,
        (label, command): Edit<C>,
        validate: impl FnOnce(&C::Document) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        if command.is_noop(document) {
            return Ok(());
        }
        let inverse = command.apply(document);
        if let Err(invalid) = validate(document) {
            inverse.apply(document);
            return Err(invalid);
        }
        let open_step = self.undo.back_mut().filter(|step| self.in_gesture && step.label == label);
        if !open_step.is_some_and(|step| step.merge(&inverse)) {
            self.undo.push_back(Step { label, commands: vec![inverse], version: self.version, bytes: 0 });
            self.suspended_redo = std::mem::take(&mut self.redo);
        }
        self.in_gesture = true;
        self.note_change(document);
        Ok(())
    }

    /// Applies what follows from the last step as a part of it. What can be redone still can.
    pub fn amend(&mut self, document: &mut C::Document, command: C) {
        if command.is_noop(document) {
            return;
        }
        let inverse = command.apply(document);
        if let Some(step) = self.undo.back_mut()
            && !step.merge(&inverse)
        {
            step.commands.push(inverse);
        }
        self.note_change(document);
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
        self.suspended_redo.clear();
    }

    /// Takes back the gesture that is under way, for good.
    pub fn cancel_gesture(&mut self, document: &mut C::Document) {
        if self.in_gesture {
            let redo = std::mem::take(&mut self.suspended_redo);
            self.undo(document);
            self.redo = redo;
        }
    }

    pub fn in_gesture(&self) -> bool {
        self.in_gesture
    }

    pub fn undo(&mut self, document: &mut C::Document) {
        if let Some(step) = self.undo.pop_back() {
            let inverse = self.cross(step, document);
            self.redo.push(inverse);
        }
    }

    pub fn redo(&mut self, document: &mut C::Document) {
        if let Some(step) = self.redo.pop() {
            let inverse = self.cross(step, document);
            self.undo.push_back(inverse);
        }
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.undo.back().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.label)
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    fn note_change(&mut self, document: &C::Document) {
        self.last_version += 1;
        self.version = self.last_version;
        if let Some(step) = self.undo.back_mut() {
            step.measure(document);
        }
        let mut bytes: usize = self.undo.iter().chain(&self.redo).map(|step| step.bytes).sum();
        while bytes > MAX_HISTORY_BYTES && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// Applies a step, and gives the one that leads back.
    fn cross(&mut self, step: Step<C>, document: &mut C::Document) -> Step<C> {
        self.end_gesture();
        let commands = step.commands.into_iter().rev().map(|command| command.apply(document)).collect();
        let version = std::mem::replace(&mut self.version, step.version);
        let mut inverse = Step { commands, version, ..step };
        inverse.measure(document);
        inverse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sets a number, and claims to hold so many bytes.
    struct Set(u32, usize);

    impl Command for Set {
        type Document = u32;

        fn apply(self, number: &mut u32) -> Self {
            Self(std::mem::replace(number, self.0), self.1)
        }

        fn is_noop(&self, number: &u32) -> bool {
            self.0 == *number
        }

        fn merge(&mut self, _: &Self) -> bool {
            false
        }

        fn bytes(&self, _: &u32) -> usize {
            self.1
        }
    }

    /// Counts up to ten in steps of this size, and gives the lowest number that undo then reaches.
    fn undone_after_ten_steps(bytes: usize) -> u32 {
        let mut history = History::default();
        let mut number = 0;
        for next in 1..=10 {
            history.apply(&mut number, ("set", Set(next, bytes)), |_| Ok(())).unwrap();
            history.end_gesture();
        }
        while history.undo_label().is_some() {
            history.undo(&mut number);
        }
        number
    }

    #[test]
    fn a_cancelled_gesture_leaves_what_could_be_redone() {
        let mut history = History::default();
        let mut number = 0;
        history.apply(&mut number, ("set", Set(1, 0)), |_| Ok(())).unwrap();
        history.undo(&mut number);
        history.apply(&mut number, ("dab", Set(2, 0)), |_| Ok(())).unwrap();
        assert_eq!(history.redo_label(), None);
        history.cancel_gesture(&mut number);
        history.redo(&mut number);
        assert_eq!((number, history.redo_label()), (1, None));
    }

    #[test]
    fn the_oldest_steps_go_when_the_history_is_too_large_but_never_the_last() {
        assert_eq!(undone_after_ten_steps(100), 0);
        assert_eq!(undone_after_ten_steps(MAX_HISTORY_BYTES * 3 / 10), 7);
        assert_eq!(undone_after_ten_steps(MAX_HISTORY_BYTES * 2), 9);
    }
}
