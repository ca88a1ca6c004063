// What the project's menu does with the whole project.
import {valueOf} from '../engine/engine';
import {openDialog} from '../ui/dialog';
import {button, element, offerDownload} from '../ui/dom';
import type {Workspace} from '../workspace';

import {newId, rememberFolder} from './database';
import {FolderStore, pickFolder} from './folder_store';
import {pathsAt} from './paths';
import {longestLink, packLink} from './share_link';
import type {Store} from './store';

/** Downloads the whole project, or one of its folders. */
export function downloadZip({engine, project}: Workspace, folder = ''): void {
    const name = project.name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_').replace(/^[. ]+|[. ]+$/g, '') || 'game';
    const paths = folder ? pathsAt(project.files, folder) : [...project.files.keys()];
    engine.withScratch(scratch => {
        valueOf(engine.ask('zip_project', {zip: `${scratch}/project.zip`, name, paths}));
        offerDownload(`${name}.zip`, engine.module.FS.readFile(`${scratch}/project.zip`));
    });
}

export async function shareLink(workspace: Workspace, store: Store): Promise<void> {
    const {engine, project} = workspace, packed = await packLink(engine, project.name, project.files, store.starter);
    if (!packed) {
        const why = `A link holds up to ${longestLink.toLocaleString('en')} characters, and what you have added or ` +
            'changed needs more. Pictures and sounds take the most room. You can send a zip file instead.';
        const choices = [{label: 'Download as a zip', value: true, look: 'primary' as const}];
        if (await openDialog('Too large for a link', [element('p', {}, why)], choices).closed) downloadZip(workspace);
        return;
    }
    const value = `${location.origin}${location.pathname}#share=${packed}`;
    const link =
        element('input', {value, readOnly: true, onfocus: () => link.select(), attributes: {'aria-label': 'Link'}});
    const copy = button('Copy', async () => {
        link.select();
        const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
        outcome.textContent = isCopied ? 'The link is copied.' : 'The browser did not allow that. Press Ctrl+C or ⌘C.';
    }, {icon: 'link', look: 'primary'});
    const outcome = element(
        'p', {className: 'faint', attributes: {role: 'status'}},
        `It is ${value.length.toLocaleString('en')} characters long. Nothing is uploaded.`);
    openDialog('Share as a link', [
        element('p', {}, 'The link holds the project as it is now. Whoever opens it gets a copy of their own.'),
        element('div', {className: 'link-row'}, link, copy), outcome
    ]);
}

/** Copies the project into an empty folder on disk, and goes on working there. */
export async function copyToFolder({project}: Workspace, {starter}: Store): Promise<void> {
    const folder = await pickFolder();
    if (!folder) return;
    for await (const name of folder.keys()) {
        if (!name.startsWith('.') || pathsAt(project.files, name).length > 0)
            throw Error(`The folder ${folder.name} has files in it. Choose an empty one, or make a new one.`);
    }
    await new FolderStore(newId(), folder).save(project.files);
    const record = await rememberFolder(folder, starter);
    location.hash = `project=${record.id}`;
}
