// Ellipses, pie slices and arcs.

// How far a point is outside an ellipse, and the normal at the nearest point of the edge.
fn sb_ellipse(point: vec2f, radii: vec2f) -> vec3f {
    // Each step treats the edge as the circle that it follows near the last guess.
    let unit = max(radii.x, radii.y);
    let at = abs(point) / unit;
    let r = max(radii / unit, vec2f(1e-6));
    var along = vec2f(0.70710678);
    for (var step = 0u; step < 4u; step++) {
        let centre = (r * r - r.yx * r.yx) * along * along * along / r;
        let arm = at - centre;
        let on_edge = centre + arm * (length(r * along - centre) / max(length(arm), 1e-12));
        along = normalize(clamp(on_edge / r, vec2f(1e-9), vec2f(1.0)));
    }
    let normal = normalize(along / r);
    return vec3f(dot(at - r * along, normal) * unit, select(normal, -normal, point < vec2f(0.0)));
}

// How much of a pixel is in a wedge, given how much is on the inner side of each of its edges.
fn sb_wedge(sides: vec2f, sweep: f32) -> f32 {
    let is_wide = sweep > 3.14159265;
    let narrow = select(sides, 1.0 - sides, is_wide);
    // Edges that nearly meet share their pixels, and edges that nearly line up do not.
    let is_sharp = abs(sweep - 3.14159265) > 1.57079633;
    let share = select(min(narrow.x, narrow.y), saturate(narrow.x + narrow.y - 1.0), is_sharp);
    return select(select(share, 1.0 - share, is_wide), 1.0, sweep >= 6.283185);
}

// As sb_box_coverage. `angles` is the direction of the start, and the sweep.
fn sb_sector_coverage(point: vec2f, dx: vec2f, dy: vec2f, box: vec4f, angles: vec4f, form: u32) -> f32 {
    let ellipse = sb_ellipse(point, box.xy);
    let pixel = sb_across(ellipse.yz, dx, dy);
    let is_band = box.w > 0.0 && box.w < min(box.x, box.y);
    let thickness = select(2.0 * min(box.x, box.y), box.w, is_band);
    let outer = sb_inside(ellipse.x, pixel);
    let inner = sb_inside(ellipse.x + thickness, pixel);

    let end = sb_turned(angles.xy, sb_direction(angles.z));
    let first = normalize(vec2f(angles.y, -angles.x) * box.yx);
    let last = normalize(vec2f(-end.y, end.x) * box.yx);
    let beyond = vec2f(dot(first, point), dot(last, point));
    let pixels = vec2f(sb_across(first, dx, dy), sb_across(last, dx, dy));
    let wedge = sb_wedge(vec2f(sb_inside(beyond.x, pixels.x), sb_inside(beyond.y, pixels.y)), angles.z);
    let within = beyond + thickness;
    let hole = sb_wedge(vec2f(sb_inside(within.x, pixels.x), sb_inside(within.y, pixels.y)), angles.z);
    var coverage = saturate(outer * wedge - inner * select(wedge, hole, form == SB_FORM_PIE));

    let middle = box.xy - box.w / 2.0;
    let arms = vec4f(point - angles.xy * middle, point - end * middle);
    let arm = select(arms.zw, arms.xy, length(arms.xy) < length(arms.zw));
    let across = sb_across(arm / max(length(arm), 1e-20), dx, dy);
    let cap = sb_inside(length(arm) - box.w / 2.0, across) - sb_inside(length(arm) + box.w / 2.0, across);
    return max(coverage, select(0.0, cap, form == SB_FORM_ROUND_ARC));
}
