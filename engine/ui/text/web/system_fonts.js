// What system_fonts.cpp asks of the browser. Emscripten links it as a library.
/* global addToLibrary, HEAPU8, UTF8ToString, textPen, textPens */

addToLibrary({
    $textPen__deps: ["$textPens"],
    $textPens: [],

    /** @param {number} size In pixels. */
    $textPen: (size) => {
        if (textPens.length === 0) {
            const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
            textPens.push(/** @type {CanvasRenderingContext2D} */ (pen));
        }
        textPens[0].font = `${size}px sans-serif`;
        return textPens[0];
    },

    browserMeasureText__deps: ["$textPen", "$UTF8ToString"],
    browserMeasureText__sig: "fpf",

    /** @type {(text: number, size: number) => number} */
    browserMeasureText: (text, size) => textPen(size).measureText(UTF8ToString(text)).width,

    browserStampText__deps: ["$textPen", "$UTF8ToString"],
    browserStampText__sig: "vpfffpii",

    /**
     * Adds a text's coverage to a picture's alpha, with its baseline starting at x and y.
     * @type {(text: number, size: number, x: number, y: number, rgba: number, width: number, height: number) => void}
     */
    browserStampText: (text, size, x, y, rgba, width, height) => {
        const letters = UTF8ToString(text);
        const box = textPen(size).measureText(letters);
        const left = Math.max(Math.floor(x - box.actualBoundingBoxLeft) - 1, 0);
        const top = Math.max(Math.floor(y - box.actualBoundingBoxAscent) - 1, 0);
        const columns = Math.min(Math.ceil(x + box.actualBoundingBoxRight) + 1, width) - left;
        const rows = Math.min(Math.ceil(y + box.actualBoundingBoxDescent) + 1, height) - top;
        if (columns <= 0 || rows <= 0) {
            return;
        }

        // This clears it, and its font.
        Object.assign(textPen(size).canvas, { width: columns, height: rows });
        const pen = textPen(size);
        pen.fillText(letters, x - left, Math.round(y) - top);

        const drawn = pen.getImageData(0, 0, columns, rows).data;
        for (let row = 0; row < rows; ++row) {
            for (let column = 0; column < columns; ++column) {
                const alpha = rgba + ((top + row) * width + left + column) * 4 + 3;
                HEAPU8[alpha] = Math.min(HEAPU8[alpha] + drawn[(row * columns + column) * 4 + 3], 255);
            }
        }
    },
});
