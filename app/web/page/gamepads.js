/* exported pollGamepads */

/** In the order of the browser's standard layout. The two without a name are the triggers, which are axes here. */
const PAD_BUTTONS = [
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_lb", "pad_rb", "", "", "pad_back", "pad_start", "pad_ls", "pad_rs",
    "pad_up", "pad_down", "pad_left", "pad_right", "pad_guide",
];

/**
 * In the order of kPadAxes. The browser's sticks count downwards.
 * @type {((pad: Gamepad) => number)[]}
 */
const PAD_AXES = [
    (pad) => pad.axes[0], (pad) => -pad.axes[1], (pad) => pad.axes[2], (pad) => -pad.axes[3],
    (pad) => pad.buttons[6].value, (pad) => pad.buttons[7].value,
];

/** A page may be forbidden them, and one that is not secure may lack them. */
function standardGamepads() {
    try {
        return navigator.getGamepads().flatMap((pad) => (pad && pad.mapping === "standard" ? [pad] : []));
    } catch (error) {
        return [];
    }
}

/**
 * Feeds the game with all gamepads, as if they were one.
 * @param {Engine} engine
 */
function pollGamepads(engine) {
    const pads = standardGamepads();
    PAD_BUTTONS.forEach((name, index) => {
        engine.setKey(name, pads.some(({ buttons }) => index < buttons.length && buttons[index].pressed));
    });
    PAD_AXES.forEach((tiltOf, axis) => {
        engine.setPadAxis(axis, pads.map(tiltOf).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0));
    });
}
