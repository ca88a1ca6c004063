// The view "Sprite", which plays a creature's clips, and edits its pivot and its boxes.
import {describeProblem} from '../engine/engine';
import type {FileView} from '../shell';
import {button, element, iconButton, setChildren} from '../ui/dom';
import {notify, notifyFailure} from '../ui/notices';
import type {Opening, Workspace} from '../workspace';

import {ChoiceRow} from './choice_row';
import {askWithPictures, drawPicture, thumbnail, unionOf} from './pictures';
import {type KeyEdit, withKeys} from './set_keys';
import {ShapeTable} from './shape_table';
import {type Addition, type CreatureClip, type FrameRange, isActive, roleNames, valueEdits} from './sprite_data';
import {SpriteScene} from './sprite_scene';
import {arrowOf} from './stage';

const directionNames = ['Right', 'Down right', 'Down', 'Down left', 'Left', 'Up left', 'Up', 'Up right'];
const hasErrors = 'The sprite will be shown once the game has no errors.';

export class SpriteView implements FileView {
    readonly name = 'Sprite';
    readonly element: HTMLElement;

    private readonly scene = new SpriteScene({
        select: index => this.select(index),
        preview: (index, value) => this.table.showValue(index, value),
        setValue: (index, value) => this.setValue(index, value),
    });
    private readonly table = new ShapeTable({
        select: index => this.select(index),
        setValue: (index, value) => this.setValue(index, value),
        setFrames: (index, frames) => this.setFrames(index, frames),
        remove: index => this.remove(index),
    });
    private readonly clipRow = new ChoiceRow<string>('Clip', 'clip-row', name => this.choose(name, this.degrees));
    private readonly strip = new ChoiceRow<number>('Frame', 'frame-strip', frame => this.stopAt(frame));
    private readonly directions = element('select', {
        onchange: () => this.choose(this.clipName, Number(this.directions.value)),
        attributes: {'aria-label': 'Direction'},
    });
    private readonly playButton = iconButton('play', 'Play', () => this.setPlaying(true));
    private readonly pauseButton = iconButton('pause', 'Pause', () => this.setPlaying(false));
    private readonly frameText = element('span', {className: 'visual-status'});
    private readonly additions = element('div', {className: 'shape-additions'});
    private readonly note = element('p', {className: 'shape-note', attributes: {role: 'status'}});
    private readonly failure = element('p', {className: 'empty'});
    private readonly body: HTMLElement;

    /** It is empty while the view is hidden. */
    private file = '';
    private clip: CreatureClip|undefined;
    private clipName = '';
    private degrees = 0;
    /** An index into the clip's `steps`. */
    private step = 0;
    private isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
    private timer: number|undefined;

    constructor(private readonly workspace: Workspace) {
        const transport = element(
            'div', {className: 'toolbar transport'}, iconButton('back', 'Previous frame', () => this.stepBy(-1)),
            this.playButton, this.pauseButton, iconButton('forward', 'Next frame', () => this.stepBy(1)),
            this.frameText, this.directions);
        const footer = element('div', {className: 'shape-footer'}, this.note, this.additions);
        this.body = element(
            'div', {className: 'visual-body'}, this.clipRow.element, this.scene.stage.element, transport,
            this.strip.element, element('div', {className: 'shape-panel'}, this.table.element, footer));
        this.element = element('div', {}, this.body, this.failure);
        this.scene.stage.canvas.addEventListener('keydown', event => this.takeKey(event) && event.preventDefault());
        workspace.baked.listen(() => this.file && this.load());
    }

    suits(path: string): boolean { return /^creatures\/.*\.toml$/i.test(path); }

    show({file, focus}: Opening): void {
        this.file = file;
        this.load();
        this.scene.stage.fit();
        if (focus) this.scene.stage.canvas.focus();
    }

    hidden(): void {
        this.file = '';
        clearTimeout(this.timer);
    }

    private choose(clipName: string, degrees: number): void {
        if (clipName !== this.clipName) this.step = 0;
        [this.clipName, this.degrees] = [clipName, degrees];
        this.load();
        this.scene.stage.keepFitted();
    }

    private load(): void {
        const {engine, isBaked} = this.workspace;
        const parameters = {file: this.file, clip: this.clipName, degrees: Math.round(this.degrees)};
        const reply = isBaked ?
            askWithPictures<CreatureClip>(
                engine, 'creature_clip', parameters, ({frames}) => frames.map(each => each.picture)) :
            undefined;
        const clip = this.clip = reply?.value;
        this.body.hidden = !clip;
        this.failure.hidden = !!clip;
        this.failure.textContent = reply?.problems.map(describeProblem).join('\n') ?? hasErrors;
        if (!clip) return;
        this.clipName = clip.clip;
        this.step %= clip.steps.length;
        this.scene.show(clip);
        this.table.show(clip.shapes, clip.frames.length);
        this.showClips(clip);
        this.showStrip(clip);
        setChildren(this.additions, ...clip.additions.map(addition => {
            const name = roleNames[addition.role];
            const made = button(name, () => this.add(addition), {icon: 'add', look: 'quiet'});
            return Object.assign(made, {ariaLabel: `Add a ${name.toLowerCase()}`});
        }));
        this.select(Math.min(this.scene.selected, clip.shapes.length - 1));
        this.setPlaying(this.isPlaying);
    }

    private showClips({clips, clip, directions, degrees}: CreatureClip): void {
        const choices = clips.map(({name, roles}) => {
            const uses = roles.join(', ') || 'no state';
            const look = [element('span', {}, name), element('small', {}, uses)];
            return {value: name, label: `${name}, played by ${uses}`, look};
        });
        this.clipRow.offer(choices, clip);
        setChildren(this.directions, ...directions.map(angle => {
            const name = directionNames[angle / 45] ?? `${Math.round(angle)} degrees`;
            return element('option', {value: String(angle), selected: angle === degrees}, name);
        }));
    }

    private showStrip({frames}: CreatureClip): void {
        const area = unionOf([[0, 0, 1, 1], ...frames.flatMap(({picture}) => picture ? [picture.box] : [])]);
        const choices = frames.map(({picture, outlines}, value) => {
            const hits = outlines.some(({role}) => role === 'hit');
            const look = [
                thumbnail(36, area, context => picture && drawPicture(context, picture)),
                element('small', {className: hits ? 'hits' : ''}, String(value)),
            ];
            return {value, label: `Frame ${value}${hits ? ', with a hitbox' : ''}`, look};
        });
        this.strip.offer(choices, this.scene.frame);
    }

    private setPlaying(isPlaying: boolean): void {
        const {clip, playButton, pauseButton} = this;
        const hadFocus = document.activeElement === playButton || document.activeElement === pauseButton;
        this.isPlaying = playButton.hidden = isPlaying;
        pauseButton.hidden = !isPlaying;
        if (hadFocus) (isPlaying ? pauseButton : playButton).focus();
        if (clip) this.showStep(this.step);
    }

    /** Every clip loops here, even one that plays once in the game. */
    private showStep(step: number): void {
        const {clip} = this;
        clearTimeout(this.timer);
        if (!clip) return;
        this.step = (step + clip.steps.length) % clip.steps.length;
        const frame = this.scene.frame = clip.steps[this.step], {ms} = clip.frames[frame];
        this.frameText.textContent = `Frame ${frame} · ${Math.round(ms)} ms${clip.isMirrored ? ' · mirrored' : ''}`;
        this.strip.mark(frame);
        this.scene.stage.redraw();
        if (!this.isPlaying || clip.steps.length === 1) return;
        this.timer = setTimeout(() => this.showStep(this.step + (this.scene.stage.isDragging ? 0 : 1)), ms);
    }

    private stopAt(frame: number): void {
        this.step = this.clip?.steps.indexOf(frame) ?? 0;
        this.setPlaying(false);
    }

    private stepBy(steps: number): void {
        this.step += steps;
        this.setPlaying(false);
        this.strip.reveal(this.scene.frame);
    }

    private select(index: number): void {
        const {shape, isDraggable} = this.scene.figures[index];
        const sentences = [
            shape.timing,
            shape.origin,
            !isDraggable && shape.form !== 'frames' && 'It cannot be dragged at this angle.',
            shape.role === 'hit' && !this.clip?.strikes &&
                'It does no damage until a state with a hit plays this clip.',
        ];
        this.scene.selected = index;
        this.scene.stage.redraw();
        setChildren(
            this.note, ...sentences.map(text => text && `${text} `), 'A change writes ',
            element('code', {}, shape.keyText), '.');
        this.table.mark(index);
    }

    /** Makes one change to the file, and takes it back if the game cannot have it. Returns whether it stands. */
    private change(label: string, adoption: number|undefined, edits: KeyEdit[]): boolean {
        const {workspace, file} = this, {engine, project} = workspace;
        try {
            const text = withKeys(engine, file, [...this.clip?.adoptions[adoption ?? -1] ?? [], ...edits]);
            project.change([[file, text]], {label, source: this});
        } catch (error) {
            notifyFailure(error);
            this.load();
            return false;
        }
        // The view would show the failure for a moment, and so lose the keyboard.
        this.file = '';
        workspace.bake();
        const error = workspace.isBaked ? undefined : workspace.problems.find(problem => !problem.warning);
        if (error) {
            notify(`That change was taken back: ${error.message}`);
            project.undo();
            workspace.bake();
        }
        this.file = file;
        this.load();
        return !error;
    }

    private setValue(index: number, value: number[]): void {
        const figure = this.scene.figures[index], {shape} = figure;
        if (value.join() === shape.value.join()) return;
        const moves =
            shape.form === 'point' || (shape.form === 'box' && `${value.slice(2)}` === `${shape.value.slice(2)}`);
        const label = `${moves ? 'Move' : 'Resize'} the ${roleNames[shape.role].toLowerCase()}`;
        const before = figure.positionOf([0, 0]), after = Object.assign(figure, {value}).positionOf([0, 0]);
        // Everything is measured from the pivot, so the stage must follow it for the art to stay where it is.
        if (this.change(label, shape.adoption, valueEdits(shape, value)) && shape.form === 'point')
            this.scene.stage.panBy(before[0] - after[0], before[1] - after[1]);
    }

    private setFrames(index: number, frames: FrameRange): void {
        const {role, adoption, framesKey: key} = this.scene.figures[index].shape;
        if (key) this.change(`Change the ${roleNames[role].toLowerCase()}'s frames`, adoption, [{key, value: frames}]);
    }

    private remove(index: number): void {
        const {role, removal: key} = this.scene.figures[index].shape;
        // The click would go on to select a row that may be gone.
        setTimeout(() => {
            if (key) this.change(`Remove the ${roleNames[role].toLowerCase()}`, undefined, [{key, value: null}]);
            this.scene.stage.canvas.focus();
        });
    }

    /** A new hitbox is active on the frame that is shown, and a new hurtbox on all of them. */
    private add({role, key, append, box, adoption, frameNumbers}: Addition): void {
        const number = frameNumbers[this.scene.frame], value = role === 'hit' ? {box, frames: [number, number]} : {box};
        this.setPlaying(false);
        if (!this.change(`Add a ${roleNames[role].toLowerCase()}`, adoption, [{key, value, append}])) return;
        this.select(this.scene.figures.findLastIndex(
            ({shape}) => shape.role === role && shape.form === 'box' && !shape.isFallback));
        this.scene.stage.canvas.focus();
    }

    /** Returns whether the key did something. */
    private takeKey(event: KeyboardEvent): boolean {
        const {figures, selected, stage} = this.scene, arrow = arrowOf(event), {clip} = this;
        if (!clip || event.ctrlKey || event.metaKey || event.altKey || stage.isDragging) return false;
        if (arrow) {
            const figure = figures[selected];
            figure.nudge(arrow, event.shiftKey);
            const {value} = figure;
            figure.value = figure.shape.value;
            this.setValue(selected, value);
        } else if (event.key === 'PageDown' || event.key === 'PageUp') {
            this.select((selected + (event.key === 'PageDown' ? 1 : figures.length - 1)) % figures.length);
            const {shape} = figures[this.scene.selected];
            if (!this.isPlaying && !isActive(shape, clip, this.scene.frame))
                this.stopAt(Math.max(clip.frames.findIndex((_, frame) => isActive(shape, clip, frame)), 0));
        } else if (event.key === ' ') {
            this.setPlaying(!this.isPlaying);
        } else if (event.key === ',' || event.key === '.') {
            this.stepBy(event.key === '.' ? 1 : -1);
        } else if (event.key === 'Delete' || event.key === 'Backspace') {
            this.remove(selected);
        } else {
            return false;
        }
        return true;
    }
}
