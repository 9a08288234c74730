use cullery_core::detail::Condition::*;
use cullery_core::detail::*;

#[test]
fn hit_points_pick_the_condition_at_each_threshold() {
    let after = |points, settings: DamageSettings| {
        let mut health = Health::default();
        health.hit(points);
        health.condition(&settings, Fate::Leave)
    };
    let usual = [0.0, 24.0, 25.0, 50.0, 74.0, 75.0, 99.0, 500.0].map(|points| after(points, Default::default()));
    assert_eq!(usual, [Whole, Whole, Damage1, Damage2, Damage2, Damage3, Damage3, Destroyed]);
    assert_eq!(after(1.0, DamageSettings { first: 99.0, ..Default::default() }), Damage1);
}

#[test]
fn a_missing_model_leaves_the_one_before() {
    let models = [Some("cracked"), None, None, Some("rubble")];
    let shown = [Whole, Damage1, Damage3, Destroyed].map(|condition| condition.model(models));
    assert_eq!(shown, [None, Some("cracked"), Some("cracked"), Some("rubble")]);
    assert_eq!(Damage1.model([None, Some("broken"), None, None]), None);
}

#[test]
fn the_destroyed_turn_invisible_and_then_meet_their_fate() {
    for (fate, ending) in
        [(Fate::Leave, &[Left][..]), (Fate::DeadArea, &[InDeadArea]), (Fate::Respawn, &[Respawning, Whole])]
    {
        let mut health = Health::default();
        let settings = DamageSettings::default();
        health.hit(100.0);
        let mut life = vec![health.condition(&settings, fate)];
        while health.advance(0.5, &settings, fate) {
            life.push(health.condition(&settings, fate));
        }
        life.push(health.condition(&settings, fate));
        life.dedup();
        assert_eq!(life, [&[Destroyed, Invisible], ending].concat());
    }
    assert!(Destroyed.has_bounds() && !Invisible.has_bounds());
}
