// @ts-check
// Finds out which character each key types. Only Chromium can be asked for that. In other browsers the layout is a
// guess from the browser's language, which each key that is pressed corrects.

/** @typedef {Record<string, string>} TypedCharacters The character that each key types, by `KeyboardEvent.code`. */

/**
 * The keys in which the common layouts differ, and the languages whose speakers mostly use each.
 * @type {{languages: RegExp, keys: TypedCharacters}[]}
 */
const commonLayouts = [
    {
        languages: /^en/,
        keys: {KeyQ: 'q', KeyW: 'w', KeyY: 'y', KeyA: 'a', KeyZ: 'z', KeyM: 'm'},
    },
    {
        languages: /^fr(-FR|-BE)?$|^nl-BE$/,
        keys: {KeyQ: 'a', KeyW: 'z', KeyY: 'y', KeyA: 'q', KeyZ: 'w', KeyM: ',', Semicolon: 'm'},
    },
    {
        languages: /^(de|cs|sk|hu|sl|hr)\b|-CH$/,
        keys: {KeyQ: 'q', KeyW: 'w', KeyY: 'z', KeyA: 'a', KeyZ: 'y', KeyM: 'm'},
    },
];

/* exported KeyboardLayout */
class KeyboardLayout {
    constructor() {
        /** @type {TypedCharacters} What the browser has reported. */
        this.seen = {};
        /** @type {TypedCharacters} That, and the guess for the other keys. */
        this.characters = {};
        this.guess();
        this.ask();
        // There is no event for a change of layout, but the player usually makes it in another window.
        addEventListener('focus', () => this.ask());
    }

    ask() {
        const {keyboard} = /** @type {{keyboard?: {getLayoutMap?(): Promise<Map<string, string>>}}} */ (navigator);
        // A frame is refused an answer unless the page around it allows `keyboard-map`.
        keyboard?.getLayoutMap?.().then(map => map.forEach((typed, code) => this.learn(code, typed)), () => {});
    }

    /** @param {KeyboardEvent} event */
    observe(event) {
        const isModified = event.shiftKey || event.altKey || event.ctrlKey || event.getModifierState('AltGraph');
        // Caps Lock gives capitals, and on some layouts it also acts as Shift for punctuation.
        if (!isModified && (!event.getModifierState('CapsLock') || /^[a-z]$/i.test(event.key))) {
            this.learn(event.code, event.key.toLowerCase());
        }
    }

    /**
     * @param {string} code
     * @param {string} typed
     */
    learn(code, typed) {
        // A keyboard for another script has Latin letters printed on it too, and those are the ones that a game names.
        if (!/^[!-\u017f]$/.test(typed) || this.seen[code] === typed) return;
        if (code in this.seen) this.seen = {};  // The player has switched layouts.
        this.seen[code] = typed;
        this.guess();
    }

    guess() {
        const seen = Object.entries(this.seen);
        const possible = commonLayouts.filter(({keys}) => {
            const letters = Object.values(keys).filter(typed => typed !== ',');
            return seen.every(([code, typed]) => code in keys ? keys[code] === typed : !letters.includes(typed));
        });
        const likeliest = possible.find(({languages}) => languages.test(navigator.language)) ?? possible[0];
        this.characters = {...likeliest?.keys, ...this.seen};
    }
}
