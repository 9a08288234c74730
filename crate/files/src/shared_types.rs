//! Declares the types that all workspaces share beside this module, where TypeScript that knows no workspace finds them.

use cullery_editor::{Action, Button, CameraMode, Phase, Pointer, State, ViewAxis};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

macro_rules! declare {
    ($($shared:ty),+) => {
        $(
            #[wasm_bindgen(typescript_custom_section)]
            const _: &str = <$shared as Tsify>::DECL;
        )+
    };
}

declare!(Action<()>, Button, CameraMode, Phase, Pointer, State, ViewAxis);
