/* global Capture, Engine, GameStorage, download, listenToKeyboard, listenToPointer, pollGamepads, unpack */

/** The seconds of the first frame, which has none before it. */
const USUAL_STEP = 1 / 60;

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Loads the game of index.html and plays it, or says why not. */
class Page {
    constructor() {
        this.canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
        this.capture = new Capture(this.canvas, element("hint"));
        this.storage = new GameStorage(undefined);
        this.pixelRatio = 1;
        this.playing = new AbortController();

        // The engine draws into pictures of its own, and only copies the last one here.
        this.webGl = this.canvas.getContext("webgl2", {
            alpha: false, antialias: false, depth: false, powerPreference: "high-performance",
        });
    }

    async run() {
        this.checkBrowser();
        const [code, pack] = await this.downloadAll();
        const files = unpack(pack);
        this.takeSettings(files);

        element("status").textContent = "Starting…";
        const engine = await Engine.load(this, code);
        engine.start(files, this.storage.read());
        if (!this.playing.signal.aborted) {
            this.listen(engine);
            this.play(engine);
        }
    }

    /** @param {string} title */
    setTitle(title) {
        if (document.title !== title) {
            document.title = title;
        }
    }

    end() {
        this.stop("The game has ended.", "", "Play again");
    }

    /** @param {string} cause */
    fail(cause) {
        console.error(cause);
        this.stop("The game cannot run.", cause, "Try again");
    }

    /**
     * @private
     * @type {(status: string, cause: string, again: string) => void}
     */
    stop(status, cause, again) {
        if (this.playing.signal.aborted) {
            return;
        }

        this.playing.abort();
        this.capture.wantMouseLock(false);
        this.capture.wantFullscreen(false);

        element("status").textContent = status;
        element("cause").textContent = cause;
        element("progress").hidden = true;
        element("cover").hidden = false;
        Object.assign(element("again"), { textContent: again, hidden: false, onclick: () => location.reload() });
    }

    /** @private */
    checkBrowser() {
        if (location.protocol === "file:") {
            throw new Error("A browser cannot load it from a folder. Put the folder on a web host, and open it there.");
        }
        if (!this.webGl) {
            throw new Error("It needs WebGL2, which this browser does not offer. " +
                "Turn on hardware acceleration in the browser's settings, or try another browser.");
        }
        if (!this.enableExtensions()) {
            throw new Error("It needs WebGL2 with floating-point pictures, which this device does not offer.");
        }
        if (!window.WebAssembly || !("DecompressionStream" in window)) {
            throw new Error("This browser is too old. Update it, or try another.");
        }
    }

    /**
     * False if the one that the engine needs is missing.
     * @private
     */
    enableExtensions() {
        const enable = (/** @type {string} */ name) => Boolean(this.webGl && this.webGl.getExtension(name));
        ["EXT_texture_filter_anisotropic", "WEBGL_debug_renderer_info"].forEach(enable);
        return ["EXT_color_buffer_float", "EXT_color_buffer_half_float"].some(enable);
    }

    /** @private */
    downloadAll() {
        const progress = /** @type {HTMLProgressElement} */ (element("progress"));
        const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
        const count = (/** @type {number} */ bytes) => {
            progress.value += bytes;
            if (!this.playing.signal.aborted) {
                element("status").textContent = `Loading… ${megabytes(progress.value)} of ${megabytes(progress.max)} MB`;
            }
        };

        const { engine = "", game = "" } = this.canvas.dataset;
        return Promise.all([download(engine, count), download(game, count)]);
    }

    /**
     * @private
     * @param {Map<string, Uint8Array>} files
     */
    takeSettings(files) {
        const settings = JSON.parse(new TextDecoder().decode(files.get("diorama.json")));
        this.storage = new GameStorage(settings.id);

        const icon = settings.window && files.get(settings.window.icon);
        if (icon) {
            element("icon").setAttribute("href", URL.createObjectURL(new Blob([icon])));
        }
    }

    /**
     * @private
     * @param {Engine} engine
     */
    listen(engine) {
        const { signal } = this.playing;
        listenToKeyboard(engine, signal);
        listenToPointer(engine, this.canvas, this.capture, signal);
        this.capture.listen(engine, signal);

        // A browser holds sounds back until the first click or key, and would then play them all at once.
        let mayPlay = false;
        const followMute = () => engine.setMuted(!mayPlay || document.hidden || signal.aborted);
        for (const type of ["click", "keydown"]) {
            addEventListener(type, () => {
                mayPlay = true;
                followMute();
            }, { signal, once: true });
        }
        document.addEventListener("visibilitychange", followMute, { signal });
        signal.addEventListener("abort", followMute);
        followMute();

        this.canvas.addEventListener("webglcontextlost", (event) => {
            // This asks the browser to restore it.
            event.preventDefault();
            engine.closeScreen();
        }, { signal });
        this.canvas.addEventListener("webglcontextrestored", () => this.enableExtensions(), { signal });
    }

    /**
     * @private
     * @param {Engine} engine
     */
    play(engine) {
        let lastTime = NaN;

        /** @param {number} time In milliseconds. */
        const frame = (time) => {
            const seconds = Number.isNaN(lastTime) ? USUAL_STEP : (time - lastTime) / 1000;
            lastTime = time;

            if (this.webGl && this.webGl.isContextLost()) {
                element("status").textContent = "Waiting for the graphics card…";
                element("cover").hidden = false;
            } else {
                element("cover").hidden = true;
                this.fitCanvas();
                pollGamepads(engine);
                engine.tick(seconds);
            }
            if (!this.playing.signal.aborted) {
                requestAnimationFrame(frame);
            }
        };
        requestAnimationFrame(frame);
    }

    /** @private */
    fitCanvas() {
        // A phone's finest pixels cost much, and cannot be told apart.
        this.pixelRatio = Math.min(devicePixelRatio, 2);
        const width = Math.max(Math.round(this.canvas.clientWidth * this.pixelRatio), 1);
        const height = Math.max(Math.round(this.canvas.clientHeight * this.pixelRatio), 1);
        if (this.canvas.width !== width || this.canvas.height !== height) {
            Object.assign(this.canvas, { width, height });
        }
    }
}

{
    const page = new Page();
    addEventListener("error", (event) => page.fail(event.message));
    page.run().catch((error) => page.fail(error.message || String(error)));
}
