/* exported listenToPointer */

/** In the order of their bits in an event's `buttons`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle"];

/** What a notch of the wheel amounts to, in pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];

/**
 * The mouse, a pen and the first finger are all the game's pointer.
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 * @param {Capture} capture
 * @param {AbortSignal} signal
 */
function listenToPointer(engine, canvas, capture, signal) {
    let last = { x: 0, y: 0 };

    /** @param {PointerEvent} event */
    const move = (event) => {
        const { offsetX: x, offsetY: y } = event;
        if (document.pointerLockElement) {
            engine.moveLockedMouse(event.movementX, event.movementY);
        } else if (!capture.wantsMouseLock) {
            engine.setMouse(x, y);
        } else if (event.type === "pointermove" && event.buttons !== 0) {
            // A finger cannot be captured, and neither can a mouse in some frames, so a drag looks round.
            engine.moveLockedMouse(x - last.x, y - last.y);
        }
        last = { x, y };
    };

    /** @param {number} buttons */
    const press = (buttons) => MOUSE_BUTTONS.forEach((name, bit) => engine.setKey(name, (buttons >> bit & 1) === 1));

    // A second button comes as a move, so every event tells of all three.
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
        canvas.addEventListener(type, (event) => {
            if (event.isPrimary) {
                move(event);
                press(event.buttons);
            }
        }, { signal });
    }

    canvas.addEventListener("pointerdown", (event) => {
        // So that a drag goes on beyond the edge.
        if (!document.pointerLockElement) {
            canvas.setPointerCapture(event.pointerId);
        }
    }, { signal });

    // A finger leaves as it lifts, which would spoil its tap.
    canvas.addEventListener("pointerleave", (event) => {
        if (event.pointerType === "mouse") {
            engine.loseMouse();
        }
    }, { signal });

    canvas.addEventListener("wheel", (event) => {
        engine.turnWheel(-event.deltaY / WHEEL_NOTCH[event.deltaMode]);
        event.preventDefault();
    }, { signal, passive: false });

    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    canvas.addEventListener("pointercancel", () => press(0), { signal });
    addEventListener("blur", () => press(0), { signal });
}
