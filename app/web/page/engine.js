/* exported Engine */
/* global createEngineModule */

/** The engine in WebAssembly, with one game. Its calls are those of exports.cpp. */
class Engine {
    /**
     * @param {Page} page
     * @param {Uint8Array} code
     */
    static async load(page, code) {
        const module = await createEngineModule({ page, wasmBinary: code, preinitializedWebGLContext: page.webGl });
        module.GL.makeContextCurrent(module.GL.registerContext(page.webGl, { majorVersion: 2 }));
        return new Engine(module);
    }

    /** @param {EngineModule} module */
    constructor(module) {
        this.module = module;
        this.game = 0;
    }

    /**
     * Tells the page itself if it fails.
     * @param {Map<string, Uint8Array>} files
     * @param {string} stored
     */
    start(files, stored) {
        const { FS } = this.module;
        for (const [path, bytes] of files) {
            const file = `/game/${path}`;
            FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
            FS.writeFile(file, bytes, { canOwn: true });
        }

        // Messages then name files from the project's root.
        FS.chdir("/game");
        this.game = this.module.ccall("gameStart", "number", ["string", "string"], [".", stored]);
    }

    /** @param {number} seconds */
    tick(seconds) {
        this.call("gameTick", seconds);
    }

    closeScreen() {
        this.call("gameCloseScreen");
    }

    leaveFullscreen() {
        this.call("gameLeaveFullscreen");
    }

    /** @param {boolean} isMuted */
    setMuted(isMuted) {
        this.call("gameSetMuted", isMuted);
    }

    /** @type {(name: string, isDown: boolean) => void} */
    setKey(name, isDown) {
        this.call("gameSetKey", name, isDown);
    }

    /** @type {(printed: string, place: string, isDown: boolean) => void} */
    setCharacterKey(printed, place, isDown) {
        this.call("gameSetCharacterKey", printed.codePointAt(0) || 0, place.charCodeAt(0), isDown);
    }

    /** @type {(axis: number, tilt: number) => void} */
    setPadAxis(axis, tilt) {
        this.call("gameSetPadAxis", axis, tilt);
    }

    /** @type {(x: number, y: number) => void} */
    setMouse(x, y) {
        this.call("gameSetMouse", x, y);
    }

    /** @type {(x: number, y: number) => void} */
    moveLockedMouse(x, y) {
        this.call("gameMoveLockedMouse", x, y);
    }

    loseMouse() {
        this.call("gameLoseMouse");
    }

    /** @param {number} notches */
    turnWheel(notches) {
        this.call("gameTurnWheel", notches);
    }

    /**
     * @private
     * @param {string} name
     * @param {(number | string | boolean)[]} values
     */
    call(name, ...values) {
        const all = [this.game, ...values];
        this.module.ccall(name, null, all.map((value) => typeof value), all);
    }
}
