/* exported download, unpack */

/**
 * Fetches a file that the export has compressed itself, since a plain host may not.
 * @param {string} address
 * @param {(bytes: number) => void} onBytes Hears of each piece as it arrives.
 */
async function download(address, onBytes) {
    const response = await fetch(address).catch(() => {
        throw new Error(`${address} could not be downloaded. Check your connection.`);
    });
    if (!response.ok || !response.body) {
        throw new Error(`${address} could not be downloaded: the host answers ${response.status}.`);
    }

    const counter = new TransformStream({
        transform(piece, out) {
            onBytes(piece.length);
            out.enqueue(piece);
        },
    });
    const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
    const bytes = await new Response(stream).arrayBuffer().catch(() => {
        throw new Error(`${address} is damaged, or its download was cut short.`);
    });
    return new Uint8Array(bytes);
}

/**
 * Each file is its path, a NUL, its size in digits, a NUL and its bytes.
 * @param {Uint8Array} pack
 */
function unpack(pack) {
    let offset = 0;
    const nextText = () => {
        const end = pack.indexOf(0, offset);
        const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(pack.subarray(offset, end));
        offset = end + 1;
        return text;
    };

    /** @type {Map<string, Uint8Array>} */
    const files = new Map();
    while (offset < pack.length) {
        const path = nextText();
        const size = Number(nextText());
        files.set(path, pack.subarray(offset, offset + size));
        offset += size;
    }
    return files;
}
