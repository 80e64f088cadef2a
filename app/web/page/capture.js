/* exported Capture */

/**
 * The captured mouse and the full screen. A browser grants them only just after a click or a key, and takes them
 * away when the user presses Escape, so the game's wish is kept and asked for again.
 */
class Capture {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {HTMLElement} hint Tells the user to click.
     */
    constructor(canvas, hint) {
        this.canvas = canvas;
        this.hint = hint;
        this.wantsMouseLock = false;
        this.wantsFullscreen = false;
    }

    /**
     * @param {Engine} engine
     * @param {AbortSignal} signal
     */
    listen(engine, signal) {
        this.canvas.addEventListener("click", () => this.ask(), { signal });
        addEventListener("keydown", ({ code }) => code !== "Escape" && this.ask(), { signal });

        document.addEventListener("pointerlockchange", () => {
            // The browser keeps that Escape to itself, but games pause on it.
            if (!document.pointerLockElement && this.wantsMouseLock && document.hasFocus()) {
                engine.setKey("escape", true);
                engine.setKey("escape", false);
            }
            this.follow();
        }, { signal });

        document.addEventListener("fullscreenchange", () => {
            if (!document.fullscreenElement && this.wantsFullscreen) {
                this.wantsFullscreen = false;
                engine.leaveFullscreen();
            }
            this.follow();
        }, { signal });
    }

    /** @param {boolean} isWanted */
    wantMouseLock(isWanted) {
        if (this.wantsMouseLock !== isWanted) {
            this.wantsMouseLock = isWanted;
            this.follow();
            this.ask();
        }
    }

    /** @param {boolean} isWanted */
    wantFullscreen(isWanted) {
        if (this.wantsFullscreen !== isWanted) {
            this.wantsFullscreen = isWanted;
            this.follow();
            this.ask();
        }
    }

    /**
     * Gives back what is no longer wanted.
     * @private
     */
    follow() {
        if (!this.wantsMouseLock && document.pointerLockElement) {
            document.exitPointerLock();
        }
        if (!this.wantsFullscreen && document.fullscreenElement) {
            document.exitFullscreen();
        }
        this.hint.hidden = !this.wantsMouseLock || Boolean(document.pointerLockElement);
    }

    /**
     * A refusal is no error, since the next click asks again. Phones lack one call or both.
     * @private
     */
    ask() {
        /** @param {() => unknown} request */
        const attempt = (request) => new Promise((resolve) => resolve(request())).catch(() => {});

        // In this order, since the full screen uses the click up.
        if (this.wantsMouseLock && !document.pointerLockElement) {
            attempt(() => this.canvas.requestPointerLock());
        }
        if (this.wantsFullscreen && !document.fullscreenElement) {
            attempt(() => document.documentElement.requestFullscreen());
        }
    }
}
