// @ts-check
// Reads and writes the JSON of a game's kept values, so that the runtime needs no JSON library.

/* exported KeptJson */
class KeptJson {
    constructor() {
        /** @type {[string, number][] | null} The values that were last parsed, or null if those were damaged. */
        this.entries = null;
    }

    /**
     * Sets `entries`, and returns the text's format, or -1 if it has none.
     * @param {string} text
     */
    parse(text) {
        this.entries = null;
        try {
            const {format, values} = JSON.parse(text);
            /** @type {(value: unknown) => boolean} */
            const isValue = value => typeof value === 'boolean' || Number.isFinite(value);
            const isTable = values instanceof Object && !Array.isArray(values);
            if (isTable && Object.values(values).every(isValue)) {
                this.entries = Object.entries(values).map(([name, value]) => [name, Number(value)]);
            }
            return Number.isSafeInteger(format) && format >= 0 ? format : -1;
        } catch {
            return -1;
        }
    }

    count() { return this.entries?.length ?? -1; }

    /**
     * @param {number} format
     * @param {[string, number][]} entries
     */
    print(format, entries) { return `${JSON.stringify({format, values: Object.fromEntries(entries)}, null, 2)}\n`; }
}
