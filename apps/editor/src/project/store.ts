import type {FileChanges, Files} from '../files';

/** Where a project's files are kept: in the browser, in a folder that it has opened, or behind `bestiary edit`. */
export interface Store {
    /** The project's name. */
    readonly name: string;
    /** Where the files are, as the end of the sentence "Saved …". An example is "in this browser". */
    readonly where: string;
    load(): Promise<Files>;
    /** Fails with a message for the maker. The changes are then offered again. */
    save(changes: FileChanges): Promise<void>;
    /** Reports the files that something else, such as Aseprite or another tab, changes after `load`. */
    watch(onChange: (changes: FileChanges) => void, onFailure: (message: string) => void): void;
}
