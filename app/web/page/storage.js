/* exported GameStorage */

/** One game's entry in the browser's local storage, which the browser may forbid. */
class GameStorage {
    /** @param {string | undefined} id The project's. Without one, the game is known by its folder. */
    constructor(id) {
        this.key = `diorama:${id || new URL(".", location.href).pathname}`;
    }

    read() {
        try {
            return localStorage.getItem(this.key) || "";
        } catch (error) {
            return "";
        }
    }

    /** @param {string} json */
    write(json) {
        try {
            localStorage.setItem(this.key, json);
            return true;
        } catch (error) {
            return false;
        }
    }
}
