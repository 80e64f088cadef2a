// What Emscripten and the browser provide, as far as the type checker lacks it.

interface EngineModule {
    page: Page;
    ccall(name: string, result: string | null, types: string[], values: unknown[]): number;
    FS: {
        chdir(folder: string): void;
        mkdirTree(folder: string): void;
        writeFile(file: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    };
    GL: {
        registerContext(context: WebGL2RenderingContext | null, attributes: object): number;
        makeContextCurrent(handle: number): void;
    };
}

declare function createEngineModule(settings: object): Promise<EngineModule>;

declare class DecompressionStream extends TransformStream {
    constructor(format: string);
}

// These exist only within Emscripten's libraries.
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(pointer: number): string;
declare const HEAPU8: Uint8Array;
declare const Module: EngineModule;
declare const textPens: CanvasRenderingContext2D[];
declare function textPen(size: number): CanvasRenderingContext2D;
