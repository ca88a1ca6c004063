import type {FileChanges, Files} from '../files';

/** Where a project's files are kept: in the browser, in a folder that it has opened, or behind `bestiary edit`. */
export interface Store {
    /** The project's name. */
    readonly name: string;
    /** Where the files are, as the end of the sentence "Saved …". An example is "in this browser". */
    readonly where: string;
    /** Tells this project from all others in this browser, from one visit to the next. */
    readonly id: string;
    /** The template or sample that the project began from, such as `templates/top`. */
    readonly starter?: string;
    /** Whether the project is new, and nothing of it has been stored yet. */
    readonly isUntouched?: boolean;
    load(): Promise<Files>;
    /**
     * Fails with a message for the maker. The changes are then offered again. A store never writes over a change that
     * it has not reported: it reports it to `watch`'s listener and fails, and is at once offered the two merged.
     */
    save(changes: FileChanges): Promise<void>;
    /** Reports the files that something else, such as Aseprite or another tab, changes after `load`. */
    watch(onChange: (changes: FileChanges) => void, onFailure: (message: string) => void): void;
    /** A project that is named after its folder cannot be renamed. */
    rename?(name: string): Promise<void>;
}
