// Shows what the explorer found: each level's outcome, the findings and the parts of the game that never ran.
import {decodeText, type Files} from '../files';
import {openDialog} from '../ui/dialog';
import {button, element, iconButton, offerDownload} from '../ui/dom';
import {icon} from '../ui/icons';
import {capitalized} from '../wording';
import type {Workspace} from '../workspace';

import {counted, placeLink} from './parts';

interface ExploredLevel {
    name: string;
    /** The rooms of a world share one search, and so share all that follows `entered`. */
    isRoom: boolean;
    entered: boolean;
    finished: boolean;
    seconds: number;
    deaths: number|null;
    recording: string;
}

interface Finding {
    type: string;
    level: string;
    tile: string;
    message: string;
    file: string;
    line: number;
    recording: string;
}

export interface Exploration {
    levels: ExploredLevel[];
    findings: Finding[];
    unused: {type: string, text: string, file: string, line: number}[];
}

const findingTitles: Record<string, string> = {
    unfinished: 'Why the level was not finished',
    trap: 'The player can get stuck',
    unreached: 'Something was never reached',
    in_wall: 'A creature stayed in a wall',
    out_of_level: 'A creature left the level',
    overload: 'The rules did too much in one tick',
    broken: 'A test’s “always” or “never” was broken',
};

/** The warning about the rooms that were never entered counts as one. */
export const countFindings = ({findings, levels}: Exploration): number =>
    findings.length + Number(levels.some(({isRoom, entered}) => isRoom && !entered));

export const searchCaveat = 'A search can prove that something can be done, but never that it cannot.';

// The report is laid out for a whole window.
const smallReportStyle = `<style>
body { margin: 1em auto; font-size: 13px; } h1 { display: none; } h2 { margin-top: 1em; } a[title] { color: inherit; }
svg { max-height: 60vh !important; image-rendering: pixelated; }
</style>`;

/** Opens the report, which has a heat map of each level. It has a stranger's text, so its frame may do nothing. */
export function showReport(report: Uint8Array): void {
    // Its links to recordings would lead nowhere.
    const page = decodeText(report).replaceAll('<a href="./', '<a title="') + smallReportStyle;
    const src = URL.createObjectURL(new Blob([page], {type: 'text/html'}));
    const frame = element('iframe', {title: 'The explorer’s report', attributes: {sandbox: '', src}});
    const dialog = openDialog('Where the explorer went', [frame], [{label: 'Download the report', value: true}]);
    dialog.element.classList.add('wide-dialog');
    dialog.closed.then(isWanted => {
        URL.revokeObjectURL(src);
        if (isWanted) offerDownload('playtest.html', report);
    });
}

export class ExplorationView {
    /** `files` has the recordings. `keep` turns the one of that name into a scenario, and says whether it did. */
    constructor(
        private readonly workspace: Workspace, private readonly files: Files,
        private readonly keep: (recording: string) => Promise<boolean>) {}

    elements({levels, findings, unused}: Exploration): HTMLElement[] {
        const isWorld = levels[0]?.isRoom;
        const runs = isWorld ? [this.runRow(levels[0], 'The world'), this.roomsRow(levels)] :
                               levels.map(level => this.runRow(level, `Level “${level.name}”`));
        const parts = unused.map(
            part => element(
                'li', {}, placeLink(this.workspace, part, `The ${part.type} `, element('code', {}, part.text))));
        const neverRan = element(
            'details', {hidden: unused.length === 0},
            element('summary', {}, `${counted(unused.length, 'part')} of the game never ran`),
            element('ul', {className: 'job-list'}, ...parts));
        return [
            element('ul', {className: 'job-list', attributes: {'aria-label': 'Levels'}}, ...runs),
            element(
                'ul', {className: 'job-list', attributes: {'aria-label': 'Findings'}},
                ...findings.map(each => this.findingRow(each))),
            neverRan, element('p', {className: 'faint'}, searchCaveat)
        ];
    }

    private row(mark: 'check'|'error'|'warning', text: string, recording = '', canKeep = true): HTMLElement {
        const bytes = this.files.get(recording);
        const keep = button('Keep as a test', async () => {
            keep.disabled = true;
            keep.disabled = await this.keep(recording);
        });
        return element(
            'div', {className: 'job-row'}, element('span', {className: 'job-mark good'}, icon(mark)),
            element('span', {className: 'spacer'}, text), bytes && canKeep && keep,
            bytes && iconButton('download', `Download ${recording}`, () => offerDownload(recording, bytes)));
    }

    private runRow({finished, seconds, deaths, recording}: ExploredLevel, subject: string): HTMLElement {
        const outcome = finished ? `was finished in ${Math.max(1, Math.round(seconds))} s` : 'was not finished';
        const difficulty =
            deaths !== null && `A bot with a human’s delays and slips dies ${deaths.toFixed(1)} times a run.`;
        return element(
            'li', {}, this.row(finished ? 'check' : 'error', `${subject} ${outcome}`, recording, finished),
            element('div', {className: 'job-detail faint'}, difficulty));
    }

    private roomsRow(rooms: ExploredLevel[]): HTMLElement {
        const missed = rooms.filter(room => !room.entered).map(room => room.name);
        const text = `${rooms.length - missed.length} of ${counted(rooms.length, 'room')} entered`;
        return element(
            'li', {}, this.row(missed.length > 0 ? 'warning' : 'check', text),
            element(
                'div', {className: 'job-detail faint'}, missed.length > 0 && `Never entered: ${missed.join(', ')}.`));
    }

    private findingRow(finding: Finding): HTMLElement {
        const {type, level, tile, message, file, line, recording} = finding;
        const text = `${capitalized(message)}.`, where = `Level “${level}”, ${tile}${line ? ` (${file}:${line})` : ''}`;
        const detail = element(
            'div', {}, file ? placeLink(this.workspace, finding, text) : element('span', {}, text),
            element('span', {className: 'faint'}, where));
        return element(
            'li', {}, this.row('warning', findingTitles[type] ?? type, recording),
            element('div', {className: 'job-detail'}, detail));
    }
}
