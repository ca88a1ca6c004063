// Converts between a file's bytes and the lines that CodeMirror edits, so that an edit changes no other byte.
import {type ChangeSet, Text} from '@codemirror/state';

import {encodeText, extensionOf} from '../files';

const byteOrderMark = '\uFEFF';
const lineEnd = /\r\n?|\n/g;
const binaryExtensions = new Set(
    'ase aseprite bmp bundle flac gif ico jpeg jpg mp3 ogg otf pdf png psd recording ttf wav webp zip'.split(' '));

export type Encoding = 'utf-8'|'utf-16le'|'utf-16be'|'windows-1252';

function wideEncodingOf([first, second]: Uint8Array): Encoding|undefined {
    return first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

export function isText(path: string, bytes: Uint8Array): boolean {
    return !binaryExtensions.has(extensionOf(path)) &&
        (!!wideEncodingOf(bytes) || !bytes.subarray(0, 8000).includes(0));
}

/** The encoding of a file that is not Unicode cannot be known, so the commonest one is assumed. */
function decode(bytes: Uint8Array): [string, Encoding] {
    try {
        return [new TextDecoder('utf-8', {ignoreBOM: true, fatal: true}).decode(bytes), 'utf-8'];
    } catch {
        const encoding = wideEncodingOf(bytes) ?? 'windows-1252';
        return [new TextDecoder(encoding).decode(bytes), encoding];
    }
}

export class StoredText {
    readonly encoding: Encoding;
    /** The lines, without the byte order mark. */
    doc: Text;
    private readonly start: string;
    /** How each line but the last ends. One file may have several kinds. */
    private ends: string[];
    private readonly usualEnd: string;

    constructor(public bytes: Uint8Array) {
        const [text, encoding] = decode(bytes);
        this.encoding = encoding;
        this.start = text.startsWith(byteOrderMark) ? byteOrderMark : '';
        this.doc = Text.of(text.slice(this.start.length).split(lineEnd));
        this.ends = text.match(lineEnd) ?? [];
        this.usualEnd = this.ends.filter(end => end === '\r\n').length * 2 > this.ends.length ? '\r\n' : '\n';
    }

    /** Applies an edit, which gave `doc`. The lines that it adds end as most of the file's lines do. */
    edit(changes: ChangeSet, doc: Text): void {
        const pieces: string[][] = [];
        let kept = 0;
        changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
            pieces.push(this.ends.slice(kept, this.doc.lineAt(from).number - 1));
            pieces.push(Array<string>(inserted.lines - 1).fill(this.usualEnd));
            kept = this.doc.lineAt(to).number - 1;
        });
        this.ends = pieces.flat().concat(this.ends.slice(kept));
        this.doc = doc;
        this.bytes = this.asUtf8();
    }

    asUtf8(): Uint8Array {
        return encodeText(
            this.start + this.doc.toJSON().map((line, index) => line + (this.ends[index] ?? '')).join(''));
    }
}
