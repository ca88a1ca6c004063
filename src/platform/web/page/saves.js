// Stores saved games in the browser, and lets the player download and upload them.

// Saves are kept in IndexedDB, because localStorage holds only a few megabytes for all the games of a site. The engine
// cannot wait, so it reads a copy in memory. A tab that is closing may not finish its write to IndexedDB, so each write
// also goes to localStorage, if it fits, and stays there until IndexedDB has it.
class SaveStore {
    /** @param {Storage | null} journal */
    constructor(journal) {
        this.journal = journal;
        this.journalPrefix = 'bestiary-unfinished:';
        /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
        this.files = new Map();
        /** @type {IDBDatabase | undefined} */
        this.database = undefined;
        this.hasFailed = false;
        this.hasAskedToPersist = false;
        // Resolves to whether the latest write was stored.
        this.lastWrite = Promise.resolve(true);
        this.otherTabs = new BroadcastChannel('bestiary-saves');
        this.otherTabs.onmessage = ({data: [key, bytes]}) => this.remember(key, bytes);
    }

    // A browser that forbids storage leaves the store empty, and then every write fails.
    async open() {
        /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
        const resultOf = request => new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = reject;
        });
        try {
            const opening = indexedDB.open('bestiary');
            opening.onupgradeneeded = () => opening.result.createObjectStore('saves', {keyPath: 'key'});
            this.database = await resultOf(opening);
            const stored = await resultOf(this.database.transaction('saves').objectStore('saves').getAll());
            for (const {key, bytes} of stored) this.remember(key, bytes);
        } catch {
            this.database = undefined;
        }
        for (const [name, text] of Object.entries(this.journal ?? {})) {
            if (!name.startsWith(this.journalPrefix)) continue;
            const key = name.slice(this.journalPrefix.length);
            const bytes = Uint8Array.from(text, (/** @type {string} */ letter) => letter.charCodeAt(0));
            this.remember(key, bytes);
            this.commit(key, bytes, text);
        }
    }

    /**
     * @param {string} key
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    remember(key, bytes) {
        if (bytes.length > 0) {
            this.files.set(key, bytes);
        } else {
            this.files.delete(key);
        }
    }

    /**
     * Writing an empty array removes the file.
     * @param {string} key
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    write(key, bytes) {
        this.remember(key, bytes);
        this.otherTabs.postMessage([key, bytes]);
        const text = this.writeJournal(key, bytes);
        this.lastWrite = this.commit(key, bytes, text).then(isCommitted => {
            const isStored = isCommitted || text !== null;
            this.hasFailed ||= !isStored;
            return isStored;
        });
        // Otherwise the browser may drop the saves when the disk is short of room.
        if (!this.hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
        this.hasAskedToPersist = true;
    }

    /**
     * Returns the entry's text, or null if it could not be written.
     * @param {string} key
     * @param {Uint8Array} bytes
     */
    writeJournal(key, bytes) {
        // If the database could not be opened, the game has not seen the saves in it, and must not replace them later.
        if (!this.journal || !this.database) return null;
        // An older entry must not outlive this write, even if this one does not fit.
        this.journal.removeItem(this.journalPrefix + key);
        if (bytes.length > 2 << 20) return null;
        try {
            let text = '';
            // A call can take only so many arguments.
            for (let at = 0; at < bytes.length; at += 8192)
                text += String.fromCharCode(...bytes.subarray(at, at + 8192));
            this.journal.setItem(this.journalPrefix + key, text);
            return text;
        } catch {
            return null;
        }
    }

    /**
     * Writes to IndexedDB, and then removes the journal's entry if that is still `text`. Gives whether it succeeded.
     * @param {string} key
     * @param {Uint8Array} bytes
     * @param {string | null} text
     */
    async commit(key, bytes, text) {
        try {
            await new Promise((resolve, reject) => {
                if (!this.database) return reject();
                const transaction = this.database.transaction('saves', 'readwrite', {durability: 'strict'});
                transaction.oncomplete = resolve;
                transaction.onabort = reject;
                transaction.objectStore('saves').put({key, bytes});
            });
        } catch {
            return false;
        }
        const name = this.journalPrefix + key;
        if (this.journal?.getItem(name) === text) this.journal.removeItem(name);
        return true;
    }

    takeFailure() {
        const {hasFailed} = this;
        this.hasFailed = false;
        return hasFailed;
    }
}

// The button and the dialog with which a player takes saves out of the browser, and brings them back. They are made
// here, so that a game's own copy of index.html has them too.
class SaveDialog {
    // In place of a slot, this tells the engine that an upload which it accepted was not stored after all.
    static uploadWasLost = -2;

    /**
     * @param {SaveStore} store
     * @param {(isOpen: boolean) => void} toggled
     */
    constructor(store, toggled) {
        this.store = store;
        this.folder = '';
        this.uploadSlot = -1;
        /** @type {Map<string, string>} By the English text. bake/text/texts.cpp lists those that are translated. */
        this.translations = new Map();
        document.body.insertAdjacentHTML('beforeend', `
            <style>
            #saves-button, #saves button {
                min-height: 44px; padding: 0 16px; border: 2px solid #fff9; border-radius: 22px; background: #14121eb0;
                color: #fff; font: 600 15px system-ui, sans-serif; cursor: pointer;
            }
            #saves-button {
                position: fixed; right: calc(10px + env(safe-area-inset-right)); top: calc(50% + 8px);
            }
            #saves { max-width: min(24em, 80%); border: 0; border-radius: 12px; background: #2c2944; color: #fff; }
            #saves p { margin: 0 0 12px; overflow-wrap: anywhere; }
            #saves button { margin: 0 8px 8px 0; }
            </style>
            <button id="saves-button" hidden></button>
            <dialog id="saves" aria-labelledby="saves-button">
                <p id="saves-advice"></p>
                <div id="saves-list"></div>
                <p id="saves-status" role="status"></p>
                <button id="saves-upload"></button><button id="saves-close"></button>
                <input id="saves-file" type="file" hidden>
            </dialog>`);
        const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
        const chooser = /** @type {HTMLInputElement} */ (part('saves-file'));
        const dialog = /** @type {HTMLDialogElement} */ (part('saves'));
        this.button = part('saves-button');
        this.list = part('saves-list');
        this.status = part('saves-status');
        /** @type {[HTMLElement, string][]} */
        this.labels = [
            [this.button, 'Saves'],
            [
                part('saves-advice'),
                'A browser can lose what it stores. Download a save to keep it safe, or to play on another device.'
            ],
            [part('saves-upload'), 'Load a file…'],
            [part('saves-close'), 'Close'],
        ];
        this.label();
        this.button.onclick = () => {
            toggled(true);
            this.listSaves();
            dialog.showModal();
        };
        dialog.onclose = () => toggled(false);
        part('saves-close').onclick = () => dialog.close();
        part('saves-upload').onclick = () => chooser.click();
        chooser.onchange = async () => {
            const file = chooser.files?.[0];
            if (file) await this.upload(file).catch(() => this.answerUpload('it could not be read'));
            chooser.value = '';
        };
    }

    /**
     * @param {string} english
     * @param {string} translated
     */
    translate(english, translated) {
        this.translations.set(english, translated);
        this.label();
    }

    /**
     * Returns the text in the player's language, with the value in place of its placeholder.
     * @param {string} english
     */
    text(english, value = '') { return (this.translations.get(english) ?? english).replace(/{.*?}/g, () => value); }

    label() {
        for (const [element, english] of this.labels) element.textContent = this.text(english);
    }

    /**
     * @param {string} folder
     * @param {boolean} isShown
     */
    offer(folder, isShown) {
        this.folder = folder;
        if (this.button.hidden === isShown) this.button.hidden = !isShown;
    }

    listSaves() {
        this.list.replaceChildren();
        for (const [key, bytes] of [...this.store.files].sort(
                 ([a], [b]) => a.localeCompare(b, 'en', {numeric: true}))) {
            const slot = key.startsWith(`${this.folder}/`) && /slot-(\d+)\.save$/.exec(key)?.[1];
            if (!slot) continue;
            const button = this.list.appendChild(document.createElement('button'));
            button.textContent = this.text(slot === '0' ? 'Download your save' : 'Download slot {slot}', slot);
            button.onclick = () => {
                const link = document.createElement('a');
                link.href = URL.createObjectURL(new Blob([bytes]));
                link.download = `${document.title} slot-${slot}.save`;
                link.click();
            };
        }
        this.status.textContent = this.list.firstChild ? '' : this.text('Nothing is saved yet.');
    }

    /**
     * The file goes back to the slot that its name gives, once the engine has checked it.
     * @param {File} file
     */
    async upload(file) {
        if (file.size > 64 << 20) return this.answerUpload('it is larger than the limit of 64 MiB');
        this.store.remember('upload', new Uint8Array(await file.arrayBuffer()));
        this.uploadSlot = Number(/.*slot-(1[0-5]|\d)(?!\d)/.exec(file.name)?.[1] ?? 0);
    }

    takeUpload() {
        const {uploadSlot} = this;
        this.uploadSlot = -1;
        return uploadSlot;
    }

    /** @param {string} failure */
    async answerUpload(failure) {
        if (!failure && await this.store.lastWrite) return location.reload();
        if (!failure) this.uploadSlot = SaveDialog.uploadWasLost;
        this.status.textContent =
            this.text('That file was not loaded: {reason}.', failure || 'the browser could not store it');
    }
}
