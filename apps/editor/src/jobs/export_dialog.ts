// The dialog that packs the game for players, or the project for its maker.
import {decodeText, download, type Files} from '../files';
import {describeSize} from '../files/file_kinds';
import {downloadZip} from '../project/project_actions';
import {openDialog} from '../ui/dialog';
import {button, element, offerDownload, setChildren} from '../ui/dom';
import {icon, type IconName} from '../ui/icons';
import {messageOf} from '../wording';
import type {Workspace} from '../workspace';

import {JobRunner} from './job_runner';
import {errorsOf, fileNameFor, remark, spinner} from './parts';

/** The files of each runtime that the site has, as build.mjs lists them. */
type RuntimeLists = Record<'web'|'desktop', string[]>;

interface Choice {
    icon: IconName;
    title: string;
    advice: string;
    /** Offers the file, and says what it made. It gives nothing if it is stopped. */
    make(say: (step: string) => void, signal: AbortSignal): Promise<string|undefined>;
}

const noWindowsRuntime = 'This copy of the editor was built without the Windows runtime. Download the project, and ' +
    'export it with the command bestiary.';

const listRuntimes = async(): Promise<RuntimeLists> => JSON.parse(decodeText(await download('runtimes/files.json')));

async function downloadRuntime(runtime: keyof RuntimeLists): Promise<Files> {
    const names = (await listRuntimes())[runtime];
    if (names.length === 0) throw Error(noWindowsRuntime);
    return new Map(
        await Promise.all(names.map(async name => [name, await download(`runtimes/${runtime}/${name}`)] as const)));
}

function gameMaker(runner: JobRunner, target: 'web'|'windows'): Choice['make'] {
    return async (say, signal) => {
        say('Downloading the runtime…');
        const input = await downloadRuntime(target === 'web' ? 'web' : 'desktop');
        say('Packing your game…');
        const result = await runner.run<{name: string}>(
            {request: 'export', parameters: {target}, input, wanted: 'game.zip'}, {signal});
        if (!result) return undefined;
        if (!result.value) throw Error(errorsOf(result.problems));
        const name = `${fileNameFor(result.value.name)}-${target}.zip`,
              zip = result.output.get('game.zip') as Uint8Array;
        offerDownload(name, zip);
        return `Made ${name} (${describeSize(zip.length)})`;
    };
}

class ChoiceRow {
    readonly element: HTMLElement;
    private readonly action = button('Download', () => this.running ? this.stop() : this.make(), {icon: 'download'});
    private readonly state = element('div', {className: 'export-state', attributes: {role: 'status'}});
    private running: AbortController|undefined;

    constructor(private readonly choice: Choice) {
        const {title, advice} = choice;
        const text =
            element('div', {}, element('h3', {}, title), element('p', {className: 'faint'}, advice), this.state);
        this.element = element(
            'div', {className: 'export-choice', attributes: {'role': 'group', 'aria-label': title}}, icon(choice.icon),
            text, this.action);
    }

    refuse(reason: string): void {
        this.action.disabled = true;
        setChildren(this.state, remark('warning', reason));
    }

    stop(): void {
        this.running?.abort();
        this.finish();
    }

    private finish(...state: (Node|string)[]): void {
        this.running = undefined;
        setChildren(this.action, icon('download'), 'Download');
        setChildren(this.state, ...state);
    }

    private async make(): Promise<void> {
        const {signal} = this.running = new AbortController();
        setChildren(this.action, icon('stop'), 'Stop');
        try {
            const made =
                await this.choice.make(step => signal.aborted || setChildren(this.state, spinner(), step), signal);
            if (!made || signal.aborted) return;
            this.finish(element('span', {className: 'job-mark good'}, icon('check')), made);
        } catch (error) {
            if (!signal.aborted) this.finish(remark('error', messageOf(error)));
        }
    }
}

export async function showExports(workspace: Workspace): Promise<void> {
    const runner = new JobRunner(workspace.engine.compiled, workspace.project);
    const web = new ChoiceRow({
        icon: 'link',
        title: 'Web game',
        advice: 'Plays in any browser, on phones too. Upload the zip to itch.io as an HTML project, or unpack it on ' +
            'any web host.',
        make: gameMaker(runner, 'web'),
    });
    const windows = new ChoiceRow({
        icon: 'play',
        title: 'Windows game',
        advice: 'One program, with nothing to install. Give players the whole zip. Windows warns them about a ' +
            'program that is not signed.',
        make: gameMaker(runner, 'windows'),
    });
    const source = new ChoiceRow({
        icon: 'folder',
        title: 'Project files',
        advice: 'Your own files, as a backup or for the command line. Drop the zip on the editor to open it again.',
        make: async () => {
            downloadZip(workspace);
            return 'Made a zip of the project';
        },
    });
    const rows = [web, windows, source], dialog = openDialog('Export', rows.map(row => row.element));
    // If the list cannot be had, each export says so when it is tried.
    listRuntimes().then(({desktop}) => desktop.length === 0 && windows.refuse(noWindowsRuntime), () => {});
    await dialog.closed;
    for (const row of rows) row.stop();
    runner.release();
}
