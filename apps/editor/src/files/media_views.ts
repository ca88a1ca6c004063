// The views that show a picture and play a sound.
import {extensionOf, nameOf} from '../files';
import type {FileView} from '../shell';
import {element} from '../ui/dom';
import type {Opening, Workspace} from '../workspace';

import {describeSize, pictureTypes, soundTypes} from './file_kinds';

/** Gives an element the open file as its source, and again whenever the file changes. */
abstract class MediaView<Media extends HTMLImageElement|HTMLAudioElement> implements FileView {
    readonly element: HTMLElement;
    protected readonly stage = element('div', {className: 'media-stage'});
    private readonly facts = element('p', {className: 'media-facts faint'});
    private path = '';

    constructor(
        private readonly workspace: Workspace, readonly name: string, private readonly types: Map<string, string>,
        protected readonly media: Media) {
        this.element = element('div', {}, this.stage, this.facts);
        this.stage.append(media);
        media.tabIndex = 0;
        media.dataset.main = '';
        media.onerror = () => {
            media.hidden = true;
            this.describe(`This browser cannot open this ${name.toLowerCase()}`);
        };
        workspace.project.changed.listen(({files}) => files.get(this.path) && this.show({file: this.path}));
    }

    suits(path: string): boolean { return this.types.has(extensionOf(path)); }

    show({file, focus}: Opening): void {
        const bytes = this.workspace.project.files.get(file) as Uint8Array<ArrayBuffer>;
        this.path = file;
        URL.revokeObjectURL(this.media.src);
        this.media.src = URL.createObjectURL(new Blob([bytes], {type: this.types.get(extensionOf(file))}));
        this.media.setAttribute('aria-label', nameOf(file));
        this.media.hidden = false;
        if (focus) this.media.focus();
    }

    hidden(): void { this.path = ''; }

    protected describe(fact: string): void {
        this.facts.textContent = `${fact} · ${describeSize(this.workspace.project.files.get(this.path)?.length ?? 0)}`;
    }
}

export class PictureView extends MediaView<HTMLImageElement> {
    constructor(workspace: Workspace) {
        super(workspace, 'Picture', pictureTypes, element('img', {className: 'checkered', draggable: false}));
        this.media.onload = () => this.fit();
        new ResizeObserver(() => this.fit()).observe(this.stage);
    }

    /** Pixel art is enlarged only by a whole number, so that its pixels stay square. */
    private fit(): void {
        const {naturalWidth: width, naturalHeight: height} = this.media, margin = 32;
        if (width === 0 || this.stage.clientWidth <= margin) return;
        const room = Math.min((this.stage.clientWidth - margin) / width, (this.stage.clientHeight - margin) / height);
        const zoom = room < 1 ? room : Math.min(Math.floor(room), 8);
        this.media.style.width = `${width * zoom}px`;
        this.media.classList.toggle('pixelated', zoom >= 1);
        this.describe(`${width} × ${height} pixels, shown at ${Math.round(zoom * 100)}%`);
    }
}

export class SoundView extends MediaView<HTMLAudioElement> {
    constructor(workspace: Workspace) {
        super(workspace, 'Sound', soundTypes, element('audio', {controls: true}));
        this.media.onloadedmetadata = () => this.describe(`${this.media.duration.toFixed(2)} seconds`);
    }

    override hidden(): void {
        super.hidden();
        this.media.pause();
    }
}
