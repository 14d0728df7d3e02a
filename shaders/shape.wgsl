// Shapes with smooth edges.

// How much of a pixel a rounded box covers. `point` is measured from the box's centre, `dx` and
// `dy` are its change from pixel to pixel, and `box` is half the size, the corner radius and the
// outline's thickness. The outline lies inside the edge, and a thickness of 0 fills the box.
fn sb_box_coverage(point: vec2f, dx: vec2f, dy: vec2f, box: vec4f) -> f32 {
    let radius = clamp(box.z, 0.0, min(box.x, box.y));
    let q = abs(point) - box.xy + radius;
    let outside = max(q, vec2f(0.0));
    let reach = length(outside);
    let edge = reach + min(max(q.x, q.y), 0.0) - radius;
    let side = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), q.x > q.y);
    let normal = select(side, outside / max(reach, 1e-20), reach > 0.0)
        * select(vec2f(1.0), vec2f(-1.0), point < vec2f(0.0));
    let pixel = sb_across(normal, dx, dy);
    // Taking away the far edge keeps a box or a line that is thinner than a pixel faint.
    let thickness = select(2.0 * min(box.x, box.y), box.w, box.w > 0.0 && box.w < min(box.x, box.y));
    return sb_inside(edge, pixel) - sb_inside(edge + thickness, pixel);
}

// The length of a pixel across an edge that has this normal.
fn sb_across(normal: vec2f, dx: vec2f, dy: vec2f) -> f32 {
    return max(length(vec2f(dot(normal, dx), dot(normal, dy))), 1e-20);
}

// How much of a pixel is inside an edge, when its centre is this far outside.
fn sb_inside(edge: f32, pixel: f32) -> f32 {
    let share = saturate(0.5 - edge / pixel);
    // A centre that lies on the edge must fall the same way all along it.
    return select(share, step(0.502, share), sb_is_on(SB_HARD_EDGES));
}

// One corner of a shape's quad.
struct sb_Shape {
    point: vec2f,
    local: vec2f,
    // The first and last arguments of sb_box_coverage.
    offset: vec2f,
    box: vec4f,
}

fn sb_box(instance: sb_Instance, corner: vec2f) -> sb_Shape {
    var size = abs(bitcast<vec2f>(instance.position_size.zw));
    // The distances between its opposite sides.
    var apart = size;
    if sb_leans(instance) {
        let edges = bitcast<vec4f>(vec4u(instance.position_size.zw, instance.origin_angle_depth.xy));
        size = vec2f(length(edges.xy), bitcast<f32>(instance.origin_angle_depth.z));
        apart = abs(edges.x * edges.w - edges.y * edges.z) / max(vec2f(length(edges.zw), size.x), vec2f(1e-20));
    }
    let radius_outline = bitcast<vec2f>(instance.source_tint_flags.xy);
    // The part of the box that is drawn, and how far the smooth edge reaches outside it.
    var span = vec4f(0.0, 0.0, 1.0, 1.0);
    var reach = sb_pixel() / max(apart, vec2f(1e-20));

    // An upright rectangle ends between pixels, as a picture does, so that two which touch show no line.
    let near = (sb_globals.to_pixels * vec4f(sb_point(instance, vec2f(0.0)), 0.0, 1.0)).xy;
    let far = (sb_globals.to_pixels * vec4f(sb_point(instance, vec2f(1.0)), 0.0, 1.0)).xy;
    let across = (sb_globals.to_pixels * vec4f(sb_point(instance, vec2f(1.0, 0.0)), 0.0, 1.0)).xy;
    let slant = abs(vec4f(across - near, far - across));
    let is_level = max(slant.y, slant.z) < 0.01;
    let is_upright = is_level || max(slant.x, slant.w) < 0.01;
    let is_square = radius_outline.x == 0.0 && sb_form(instance.source_tint_flags.w) == 0u;
    if sb_is_on(SB_FLAT) && is_upright && is_square && all(abs(far - near) > vec2f(0.99)) {
        let snapped = (ceil(vec4f(near, far) - (0.5 + sb_tie())) - near.xyxy) / (far - near).xyxy;
        span = select(snapped.yxwz, snapped, is_level);
        reach = vec2f(0.0);
    }

    let local = select(span.xy - reach, span.zw + reach, corner > vec2f(0.5));
    let box = vec4f(abs(size * (span.zw - span.xy)) / 2.0, radius_outline);
    return sb_Shape(sb_point(instance, local), local, (local - (span.xy + span.zw) / 2.0) * size, box);
}

// How far a sharp corner may reach past its point, in half thicknesses.
const SB_MITRE_LIMIT = 4.0;

// One piece of a line: a quad whose top and bottom run along the line's sides. It is shaded as a box,
// and where it meets a neighbour the quad cuts that box off, so that no pixel is drawn twice.
fn sb_line(instance: sb_Instance, corner: vec2f) -> sb_Shape {
    let top = bitcast<vec4f>(instance.position_size) - sb_globals.origin.xyxy;
    let bottom = bitcast<vec4f>(vec4u(instance.origin_angle_depth.xy, instance.source_tint_flags.xy)) - sb_globals.origin.xyxy;
    let half = bitcast<f32>(instance.origin_angle_depth.z);
    let flags = instance.source_tint_flags.w;
    let middle = (top + bottom) / 2.0;
    let span = distance(middle.xy, middle.zw);
    let along = (middle.zw - middle.xy) / max(span, 1e-20);

    let is_round = (flags & SB_LINE_ROUND) != 0u;
    let joined = sb_has(flags, SB_LINE_JOINED_START, SB_LINE_JOINED_END);
    let beyond = select(vec2f(0.0), vec2f(half * select(SB_MITRE_LIMIT, 1.0, is_round)), joined);

    // The smooth edge reaches outside. Neighbours move their shared corners by the same sums, so
    // they stay watertight.
    let side = select(top, bottom, corner.y > 0.5);
    let ends = side + (side - middle) * (sb_pixel() / half);
    let open = select(vec2f(-sb_pixel(), sb_pixel()), vec2f(0.0), joined);
    let point = select(ends.xy + along * open.x, ends.zw + along * open.y, corner.x > 0.5);

    let arm = point - middle.xy;
    let offset = vec2f(dot(arm, along) - (span + beyond.y - beyond.x) / 2.0, arm.y * along.x - arm.x * along.y);
    return sb_Shape(sb_place(point), corner, offset, vec4f((span + beyond.x + beyond.y) / 2.0, half, select(0.0, half, is_round), 0.0));
}
