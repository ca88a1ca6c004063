// Chooses the project to open: the folder of `bestiary edit`, the one that the address names, or one from the start
// screen.
import type {Engine} from '../engine/engine';
import type {Files} from '../files';
import {workOffline} from '../offline/offline';
import {BrowserStore} from '../project/browser_store';
import {findProject, listProjects, newId, type ProjectRecord, updateProject} from '../project/database';
import {FolderStore} from '../project/folder_store';
import {Project} from '../project/project';
import {servedStore} from '../project/served_store';
import {unpackLink} from '../project/share_link';
import {newProjectFiles, type Starter, starterAt} from '../project/starters';
import type {Store} from '../project/store';
import {openDialog} from '../ui/dialog';
import {element} from '../ui/dom';
import {notify, notifyFailure} from '../ui/notices';

import {type Choice, StartScreen} from './start_screen';

export interface OpenProject {
    project: Project;
    store: Store;
}

interface NewProject {
    id?: string;
    name: string;
    files: Files;
    starter?: Starter;
    /** A plain copy of a starter is not stored until it is edited, so that looking at one leaves nothing behind. */
    isPlainCopy?: boolean;
}

const setAddress = (fragment: string): void =>
    history.replaceState(null, '', location.pathname + location.search + (fragment && `#${fragment}`));

async function freeName(wanted: string): Promise<string> {
    const taken = (await listProjects().catch(() => [])).filter(({deletedAt}) => !deletedAt).map(({name}) => name);
    // A copy of "My game 2" is "My game 3".
    const [, stem, number = '1'] = /^([^]*?)(?: (\d{1,2}))?$/.exec(wanted) ?? [];
    let name = wanted;
    for (let count = Number(number) + 1; taken.includes(name); count++) name = `${stem} ${count}`;
    return name;
}

async function newStore({id = newId(), name, files, starter, isPlainCopy}: NewProject): Promise<Store> {
    const record = {id, name: await freeName(name), changedAt: Date.now(), starter: starter?.path};
    const store = new BrowserStore(record, files, isPlainCopy);
    // Until the project is stored, the address says how to make it again.
    if (isPlainCopy) setAddress(`project=${id}&${starter?.kind}=${starter?.name}`);
    store.created.listen(() => {
        setAddress(`project=${id}`);
        // Otherwise a browser that is short of room may throw the projects away.
        void navigator.storage?.persist?.().catch(() => undefined);
    });
    return store;
}

/** The browser asks again on each visit, and only just after a click or a key. */
async function getPermission(folder: FileSystemDirectoryHandle): Promise<void> {
    const mode = 'readwrite';
    if (await folder.queryPermission({mode}) === 'granted') return;
    const why = element(
        'p', {},
        `This project is the folder ${
            folder.name} on your disk. The browser will ask you whether the editor may use it.`);
    const isWanted = navigator.userActivation.isActive ||
        await openDialog('Open the folder again', [why], [{label: 'Continue', value: true, look: 'primary'}]).closed;
    if (!isWanted || await folder.requestPermission({mode}) !== 'granted')
        throw Error(`The editor was not allowed to use the folder ${folder.name}.`);
}

async function storedStore(record: ProjectRecord): Promise<Store> {
    if (record.deletedAt) await updateProject(record.id, {deletedAt: undefined});
    if (record.folder) await getPermission(record.folder);
    setAddress(`project=${record.id}`);
    return record.folder ? new FolderStore(record.id, record.folder, record.starter) : new BrowserStore(record);
}

async function sharedStore(engine: Promise<Engine>, text: string): Promise<Store> {
    const shared = await unpackLink(engine, text);
    if (shared.isStarterChanged) {
        const warning =
            `The ${shared.starter?.title} ${shared.starter?.kind} has changed since this link was made, so ` +
            'the game may differ from the one that was shared. Ask for its zip file to get an exact copy.';
        notify(warning, {isError: true});
    }
    return newStore(shared);
}

/** Returns nothing if the address names no project. */
async function storeAtAddress(engine: Promise<Engine>): Promise<Store|undefined> {
    const query = new URLSearchParams(location.hash.slice(1)), link = query.get('share');
    if (link !== null) return sharedStore(engine, link);
    const id = query.get('project') ?? undefined, kind = ['template', 'sample'].find(key => query.has(key));
    if (id !== undefined && !/^[0-9a-f]{12}$/.test(id)) throw Error('This address does not name a project.');
    const record = id && await findProject(id).catch(error => kind ? undefined : Promise.reject(error));
    if (record) return storedStore(record);
    if (id && !kind)
        throw Error(
            'That project is not in this browser. To move a project, share it as a link or download it as a zip.');
    if (!kind) return undefined;
    const starter = starterAt(`${kind}s/${query.get(kind)}`);
    if (!starter) throw Error(`There is no ${kind} called “${query.get(kind)?.slice(0, 40)}”.`);
    const name = kind === 'sample' ? starter.title : 'My game';
    return newStore({id, name, files: await newProjectFiles(engine, starter), starter, isPlainCopy: true});
}

function storeOf(engine: Promise<Engine>, choice: Choice): Promise<Store|undefined> {
    if (choice === 'address') return storeAtAddress(engine);
    // The browser's Back button then leads to the start screen.
    history.pushState(null, '');
    return 'files' in choice ? newStore(choice) : storedStore(choice);
}

const open = async(store: Store): Promise<OpenProject> =>
    ({project: new Project(store.name, await store.load()), store});

/** The start screen needs no engine, so it shows while that is still being downloaded. */
export async function chooseProject(engine: Promise<Engine>): Promise<OpenProject> {
    const served = await servedStore();
    if (served) return open(served);
    workOffline(engine);
    let screen: StartScreen|undefined;
    for (let choice: Choice = 'address';; choice = await screen.choose()) {
        let failure: unknown;
        try {
            const store = await storeOf(engine, choice), opened = store && await open(store);
            if (opened) {
                screen?.close();
                addEventListener('hashchange', () => location.reload());
                return opened;
            }
        } catch (error) {
            // If the engine is the cause, no other project would open either.
            await engine;
            failure = error;
            setAddress('');
        }
        screen ??= new StartScreen(engine);
        if (failure) notifyFailure(failure);
    }
}
