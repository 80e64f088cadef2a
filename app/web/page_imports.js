// The functions of page.h. Emscripten links this file as a library.
/* global addToLibrary, Module, UTF8ToString */

addToLibrary({
    pageWidth: () => Module.page.canvas.width,
    pageHeight: () => Module.page.canvas.height,
    pagePixelRatio: () => Module.page.pixelRatio,
    pageEnd: () => Module.page.end(),

    /** @param {number} isWanted */
    pageWantMouseLock: (isWanted) => Module.page.capture.wantMouseLock(Boolean(isWanted)),

    /** @param {number} isWanted */
    pageWantFullscreen: (isWanted) => Module.page.capture.wantFullscreen(Boolean(isWanted)),

    pageSetTitle__deps: ["$UTF8ToString"],
    /** @param {number} title */
    pageSetTitle: (title) => Module.page.setTitle(UTF8ToString(title)),

    pageStore__deps: ["$UTF8ToString"],
    /** @param {number} json */
    pageStore: (json) => Module.page.storage.write(UTF8ToString(json)),

    pageFail__deps: ["$UTF8ToString"],
    /** @param {number} cause */
    pageFail: (cause) => Module.page.fail(UTF8ToString(cause)),
});
