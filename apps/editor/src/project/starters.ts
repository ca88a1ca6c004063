// The templates and samples that a project can begin from.
import list from '../../starters.json';
import {type Engine, valueOf} from '../engine/engine';
import {download, type Files} from '../files';

export interface Starter {
    /** `template` or `sample`. */
    kind: string;
    name: string;
    title: string;
    about: string;
    /** The address of its zip file and of its picture, without their extensions. */
    path: string;
}

export const starters: Starter[] = list.map(entry => ({...entry, path: `${entry.kind}s/${entry.name}`}));
export const templates = starters.filter(({kind}) => kind === 'template');

export const starterAt = (path: unknown): Starter|undefined => starters.find(starter => starter.path === path);

async function unpack(engine: Engine|Promise<Engine>, {path}: Starter, request: string): Promise<Files> {
    const [ready, zip] = await Promise.all([engine, download(`${path}.zip`)]);
    return ready.withScratch(scratch => {
        ready.write(scratch, new Map([['start.zip', zip]]));
        valueOf(ready.ask(request, {zip: `${scratch}/start.zip`, folder: `${scratch}/My game`}));
        return ready.read(`${scratch}/My game`);
    });
}

/** Returns a starter's own files, which are the same every time. */
export const starterFiles = (engine: Engine, starter: Starter): Promise<Files> => unpack(engine, starter, 'unzip');

/** Returns the files of a new project. A template gets an id, a README and schemas, as from `bestiary new`. */
export const newProjectFiles = (engine: Promise<Engine>, starter: Starter): Promise<Files> =>
    unpack(engine, starter, starter.kind === 'template' ? 'new' : 'unzip');
