// Turns a quad of a retained batch that moves into the ordinary quad that it is at the draw's time.
// Times are whole nanoseconds. The modes come from src/quad/motion.rs.

// The same as `Course` there.
struct sb_Course {
    @location(10) start_lifetime: vec4u,
    @location(11) velocity_acceleration: vec4u,
    @location(12) spin_scale: vec4u,
    @location(13) fade_pivot: vec4u,
}

// The same as the rows of src/batch/retained/reels.rs.
fn sb_reel_row(row: u32) -> vec4u {
    let number = sb_globals.first_reel_row + row;
    return textureLoad(sb_table, vec2u(number % SB_TABLE_WIDTH, number / SB_TABLE_WIDTH), 0);
}

// The first row of the step that a player shows at an age. The rate is in 1/65,536.
fn sb_step(reel: u32, age: vec2u, rate: u32) -> u32 {
    let cycle = sb_reel_row(2u * reel);
    let finish = sb_reel_row(2u * reel + 1u);
    let low = sb_times(age.x, rate);
    let high = sb_times(age.y, rate);
    let middle = low.y + high.x;
    let ticks = vec3u(low.x, middle, high.y + u32(middle < low.y));
    // A step includes its end, so it is the tick before that counts.
    let before = ticks - vec3u(1u, u32(ticks.x == 0u), u32((ticks.x | ticks.y) == 0u));
    let played = (before >> vec3u(16u)) | vec3u(before.yz << vec2u(16u), 0u);
    let time = sb_remainder(played, cycle.xy);

    var first = 0u;
    var count = cycle.w;
    while count > 1u {
        let half = count / 2u;
        first += select(half, 0u, sb_less(time, sb_reel_row(cycle.z + 3u * (first + half - 1u)).xy));
        count -= half;
    }
    let plays = select(played.z < finish.z, sb_less(played.xy, finish.xy), played.z == finish.z);
    return cycle.z + 3u * select(select(finish.w, first, plays), 0u, all(ticks == vec3u(0u)));
}

// Places the frame as `Sprite::placement` and `Region::quad` would. src/quad/animated.rs has the layout.
fn sb_animate(given: sb_Instance, age: vec2u) -> sb_Instance {
    let modes = given.source_tint_flags.y;
    let flips = given.source_tint_flags.w & (SB_FLIP_X | SB_FLIP_Y);
    let row = sb_step(modes >> SB_REEL_SHIFT, age, given.source_tint_flags.x);
    let source_content = sb_reel_row(row + 1u);
    let content = sb_shorts(source_content.zw);
    let size_origin = bitcast<vec4f>(sb_reel_row(row + 2u));
    let size = size_origin.xy;

    let own = bitcast<vec2f>(given.origin_angle_depth.xy) * select(vec2f(1.0), size, (modes & SB_ANCHORED) != 0u);
    let unmirrored = select(size_origin.zw, own, (modes & SB_OWN_ORIGIN) != 0u);
    let origin = select(unmirrored, size - unmirrored, sb_has(modes, SB_MIRROR_X, SB_MIRROR_Y));
    let corner = select(content.xy, size - content.xy - content.zw, sb_has(flips, SB_FLIP_X, SB_FLIP_Y));
    let stretch = bitcast<vec2f>(given.position_size.zw);
    let scale = select(stretch, stretch / max(size, vec2f(1.0)), (modes & SB_SIZED) != 0u);
    return sb_Instance(
        vec4u(given.position_size.xy, bitcast<vec2u>(content.zw * scale)),
        vec4u(bitcast<vec2u>((origin - corner) * scale), given.origin_angle_depth.zw),
        vec4u(source_content.xy, given.source_tint_flags.z, sb_reel_row(row).z | flips | (given.source_tint_flags.w & SB_ADDITIVE)),
    );
}

fn sb_carry(bits: vec2u, carry: sb_Carry) -> vec2u {
    return bitcast<vec2u>(carry.pivot + (sb_turned(bitcast<vec2f>(bits) - carry.pivot, carry.factor) + carry.shift));
}

fn sb_scaled(bits: vec2u, scale: f32) -> vec2u {
    return bitcast<vec2u>(bitcast<vec2f>(bits) * scale);
}

// `angle` and `scale` are what the factor is made of.
fn sb_carry_quad(rest: sb_Instance, carry: sb_Carry, angle: f32, scale: f32) -> sb_Instance {
    let kind = rest.source_tint_flags.w & SB_KIND;
    let position = sb_carry(rest.position_size.xy, carry);
    var size = sb_scaled(rest.position_size.zw, scale);
    var origin = sb_scaled(rest.origin_angle_depth.xy, scale);
    var turned = bitcast<f32>(rest.origin_angle_depth.z) + angle;
    // A picture's source and flash are kept apart: compilers turn a choice of x or x * s into a
    // product, which would take their bits for tiny floats and flush them.
    let texels = select(vec2u(0u), rest.source_tint_flags.xy, kind < SB_KIND_BOX);
    let flash = sb_flash_of(rest);
    var source = sb_scaled(rest.source_tint_flags.xy ^ texels, abs(scale));
    if kind == SB_KIND_LINE || sb_leans(rest) {
        turned = bitcast<f32>(rest.origin_angle_depth.z ^ flash) * abs(scale);
    }
    if kind == SB_KIND_LINE {
        size = sb_carry(rest.position_size.zw, carry);
        origin = sb_carry(rest.origin_angle_depth.xy, carry);
        source = sb_carry(rest.source_tint_flags.xy, carry);
    } else if sb_leans(rest) {
        size = bitcast<vec2u>(sb_turned(bitcast<vec2f>(rest.position_size.zw), carry.factor));
        origin = bitcast<vec2u>(sb_turned(bitcast<vec2f>(rest.origin_angle_depth.xy), carry.factor));
    }
    return sb_Instance(
        vec4u(position, size),
        vec4u(origin, bitcast<u32>(turned) | flash, rest.origin_angle_depth.w),
        vec4u(texels | source, rest.source_tint_flags.zw),
    );
}

fn sb_move(given: sb_Instance, course: sb_Course) -> sb_Instance {
    let modes = course.start_lifetime.w;
    let lifetime = vec2u(course.start_lifetime.z, modes & (SB_ANIMATED - 1u));
    var age = sb_minus(sb_globals.time, course.start_lifetime.xy);
    if (modes & SB_LOOPS) != 0u {
        age = sb_remainder(vec3u(age, 0u), lifetime);
    }
    var rest = given;
    if (modes & SB_ANIMATED) != 0u {
        rest = sb_animate(given, age);
    }

    let seconds = sb_float(age) / 1e9;
    let progress = sb_float(age) / max(sb_float(lifetime), 1.0);
    let pace = bitcast<vec4f>(course.velocity_acceleration);
    let shift = (pace.xy + pace.zw * (seconds / 2.0)) * seconds;
    let turns = sb_times(age.x, course.spin_scale.x).y + age.x * course.spin_scale.y + age.y * course.spin_scale.x;
    let angle = f32(bitcast<i32>(turns)) * (6.2831853 / 4294967296.0);
    let scales = bitcast<vec2f>(course.spin_scale.zw);
    let scale = scales.x + (scales.y - scales.x) * progress;
    let pivot = bitcast<vec2f>(course.fade_pivot.zw);
    let factor = sb_direction(angle) * scale;

    var moved = rest;
    if SB_MESHES {
        sb_carried = sb_Carry(pivot, factor, shift);
    } else {
        moved = sb_carry_quad(rest, sb_Carry(pivot, factor, shift), angle, scale);
    }
    let fade = mix(sb_bytes(course.fade_pivot.x), sb_bytes(course.fade_pivot.y), progress);
    let tint = vec4u(saturate(sb_bytes(rest.source_tint_flags.z) * fade) * 255.0 + 0.5) << vec4u(0u, 8u, 16u, 24u);

    let is_alive = !sb_less(sb_globals.time, course.start_lifetime.xy) && sb_less(age, lifetime);
    let numbers = vec4u(given.origin_angle_depth.xy, given.origin_angle_depth.zz ^ vec2u(sb_flash_of(given)));
    let is_shown = is_alive && sb_finite(given.position_size) && sb_finite(numbers);
    return sb_Instance(
        // The bits of an infinity, with which no quad is drawn.
        select(vec4u(0x7f800000u), moved.position_size, is_shown),
        moved.origin_angle_depth,
        vec4u(moved.source_tint_flags.xy, tint.x | tint.y | tint.z | tint.w, moved.source_tint_flags.w),
    );
}
