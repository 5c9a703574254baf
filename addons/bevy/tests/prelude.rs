//! Naming something that both preludes have would not compile.

#[expect(unused_imports)]
mod both {
    use bevy::prelude::*;
    use bevy_foothold::prelude::*;

    use FootholdDebugPlugin as _;
    use {FootholdGizmos as _, FootholdInputs as _, FootholdPlugin as _, FootholdSession as _};
    use {FootholdSystems as _, LevelAsset as _, OutOfPlay as _, SessionState as _};
    use {SimBody as _, SimClass as _, SimEntities as _, SimEvent as _, SimPlatform as _};
    use {SimPlayer as _, SimSize as _, SimStage as _, SoloLevel as _, y_up as _};
}
