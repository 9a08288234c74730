//! Solid things with no leaves.

use glam::{Vec3, Vec3Swizzles};

use super::builder::{Builder, GOLDEN_ANGLE, any_direction, heading};

/// A ball with slices knocked off it, a third of which is below the ground.
pub fn rock(out: &mut Builder) {
    let mut rng = out.rng;
    let color = out.color;
    let radii = Vec3::new(rng.between(0.7, 1.0), rng.between(0.5, 0.75), rng.between(0.55, 0.8));
    let faces: Vec<_> =
        (0..22).map(|_| (any_direction(&mut rng), rng.between(0.6, 0.9), rng.between(0.8, 1.15))).collect();
    let swell = out.pick([1.0, 1.0, 1.05, 1.25]);
    out.ball(out.pick([8, 4, 2, 1]), |outward| {
        let nearer = |nearest: (Vec3, f32, f32), &(normal, offset, tone): &(Vec3, f32, f32)| {
            let reach = offset / normal.dot(outward).max(0.01);
            if reach < nearest.1 { (normal, reach, tone) } else { nearest }
        };
        let (normal, reach, tone) = faces.iter().fold((outward, 1.0, 1.0), nearer);
        let mottle = rng.fbm(outward.xz() * 3.0 + outward.y * 2.0, 3, 0.6);
        let lichen =
            Vec3::ONE.lerp(Vec3::new(0.8, 0.95, 0.5), ((mottle - 0.5) * 6.0 * outward.y.max(0.0)).clamp(0.0, 1.0));
        let color = color * lichen * tone * (0.55 + 0.6 * mottle + 0.2 * outward.y);
        ((outward * reach * swell + Vec3::Y * 0.2) * radii, (normal + outward * 0.3) / radii, color.extend(1.0))
    });
}

/// A ribbed column with raised arms.
pub fn cactus(out: &mut Builder) {
    let mut rng = out.rng;
    let height = rng.between(3.2, 5.0);
    column(out, &[Vec3::ZERO, Vec3::Y * height * 0.5, Vec3::Y * height], 0.24);
    for arm in 0..(1 + rng.below(3)) * usize::from(out.lod < 3) {
        let from = Vec3::Y * height * rng.between(0.3, 0.55);
        let outward = heading(arm as f32 * GOLDEN_ANGLE) * rng.between(0.6, 0.8);
        let path = [(0.0, 0.0), (0.65, 0.05), (0.92, 0.25), (1.0, 0.6), (1.0, height * rng.between(0.25, 0.42))];
        let path = path.map(|(out, up)| from + outward * out + Vec3::Y * up);
        column(out, &path.into_iter().step_by(out.pick([1, 1, 2, 2])).collect::<Vec<_>>(), 0.17);
    }
}

fn column(out: &mut Builder, path: &[Vec3], radius: f32) {
    let top = path[path.len() - 1];
    let color = out.color;
    let is_ribbed = out.lod == 0;
    let dome = [(0.5, 0.85), (0.85, 0.5), (1.0, 0.0)].map(|(up, width)| (top + Vec3::Y * radius * up, radius * width));
    let rings: Vec<_> = path.iter().map(|&at| (at, radius)).chain(dome.into_iter().skip(out.lod.min(2))).collect();
    out.tube(&rings, out.pick([22, 7, 4, 3]), |_, side| match (is_ribbed, side % 2) {
        (true, 0) => ((color * 1.25).extend(1.0), 1.06),
        (true, _) => ((color * 0.5).extend(1.0), 0.88),
        _ => ((color * 0.9).extend(1.0), 1.0),
    });
}
