/* exported listenToKeyboard */

/** @type {Record<string, string>} */
const NAMED_KEYS = {
    Space: "space", Enter: "enter", NumpadEnter: "enter", Escape: "escape", Tab: "tab", Backspace: "backspace",
    Delete: "delete", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", ShiftLeft: "shift",
    ShiftRight: "shift", ControlLeft: "ctrl", ControlRight: "ctrl", AltLeft: "alt", AltRight: "alt",
};

/**
 * Null for a key that games do not have.
 * @param {Engine} engine
 * @param {KeyboardEvent} event
 * @returns {((isDown: boolean) => void) | null}
 */
function setterOfKey(engine, { code, key }) {
    const numbered = /^(F\d+)$|^Numpad(\d)$/.exec(code);
    const name = numbered ? (numbered[1] || numbered[2]).toLowerCase() : NAMED_KEYS[code];
    if (name) {
        return (isDown) => engine.setKey(name, isDown);
    }

    const printed = key.length === 1 ? key : "";
    const place = /^(Key|Digit).$/.test(code) ? code.slice(-1) : " ";
    return printed || place !== " " ? (isDown) => engine.setCharacterKey(printed, place, isDown) : null;
}

/**
 * Reloading, the tools and the browser's other shortcuts keep working, but not while the mouse is captured, when
 * Ctrl is held to crouch.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !document.pointerLockElement;
    return isShortcut || ["F5", "F11", "F12"].includes(event.code);
}

/**
 * @param {Engine} engine
 * @param {AbortSignal} signal
 */
function listenToKeyboard(engine, signal) {
    /**
     * A key is let go as what it was when it went down, whatever modifier has changed since.
     * @type {Map<string, (isDown: boolean) => void>}
     */
    const held = new Map();

    /** @param {string} code */
    const release = (code) => {
        const setter = held.get(code);
        if (setter) {
            setter(false);
            held.delete(code);
        }
    };

    addEventListener("keydown", (event) => {
        const setter = setterOfKey(engine, event);
        if (setter && !held.has(event.code)) {
            held.set(event.code, setter);
            setter(true);
        }
        if (setter && !isForBrowser(event)) {
            event.preventDefault();
        }
    }, { signal });

    addEventListener("keyup", (event) => release(event.code), { signal });
    addEventListener("blur", () => [...held.keys()].forEach(release), { signal });
}
