// What kind of file a path names, as far as showing it goes.
import {extensionOf} from '../files';
import type {IconName} from '../ui/icons';

export const pictureTypes = new Map([
    ['png', 'image/png'], ['gif', 'image/gif'], ['jpg', 'image/jpeg'], ['jpeg', 'image/jpeg'], ['webp', 'image/webp'],
    ['bmp', 'image/bmp'], ['ico', 'image/x-icon']
]);
export const soundTypes =
    new Map([['wav', 'audio/wav'], ['ogg', 'audio/ogg'], ['mp3', 'audio/mpeg'], ['flac', 'audio/flac']]);

export function iconOf(path: string): IconName {
    const extension = extensionOf(path);
    if (pictureTypes.has(extension) || ['ase', 'aseprite'].includes(extension)) return 'picture';
    if (soundTypes.has(extension)) return 'sound';
    if (path === 'game.toml') return 'sliders';
    if (path.startsWith('tests/')) return 'flask';
    if (path.startsWith('creatures/') && extension === 'toml') return 'creature';
    if (/^(levels|rooms)\//.test(path) || ['tmx', 'tmj', 'ldtk'].includes(extension)) return 'map';
    return ['md', 'yarn', 'po'].includes(extension) ? 'book' : 'file';
}

export function describeSize(bytes: number): string {
    if (bytes < 1000) return `${bytes} bytes`;
    return bytes < 1e6 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
