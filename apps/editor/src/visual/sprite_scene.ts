// The picture in the sprite editor: one frame of a clip, with the pivot and the boxes that can be dragged over it.
import {type Box, drawPicture, type Point, unionOf} from './pictures';
import {boundsOf, cornersOf, type Grip, ShapeFigure} from './shape_figure';
import {type CreatureClip, isActive, type Role} from './sprite_data';
import {type Drag, type Scene, Stage} from './stage';

/** The colour variable of each role. visual.css uses the same ones. */
const roleColors: Record<Role, string> = {
    pivot: 'accent',
    body: 'code-call',
    hurt: 'good',
    hit: 'bad'
};
/** How near the pointer must be to grab something, in CSS pixels. */
const reach = 6;

export interface SceneActions {
    select(index: number): void;
    /** Called while a shape is dragged. */
    preview(index: number, value: number[]): void;
    setValue(index: number, value: number[]): void;
}

export class SpriteScene implements Scene {
    readonly stage: Stage = new Stage(
        'The sprite. The arrow keys move the selected pivot or box, and with Shift they resize it. ' +
            'Page Up and Page Down select another.',
        this);
    figures: ShapeFigure[] = [];
    selected = 0;
    frame = 0;
    private clip: CreatureClip|undefined;
    private dragged: ShapeFigure|undefined;

    constructor(private readonly actions: SceneActions) { this.stage.element.classList.add('checkered'); }

    show(clip: CreatureClip): void {
        this.stage.endDrag(false);
        this.clip = clip;
        this.figures = clip.shapes.map(shape => new ShapeFigure(shape, clip));
    }

    bounds(): Box {
        const boxes = (this.clip?.frames ?? []).flatMap(({picture, outlines}) => {
            return [...picture ? [picture.box] : [], ...outlines.map(({points}) => boundsOf(cornersOf(points)))];
        });
        const [x, y, width, height] = unionOf([[-4, -4, 8, 8], ...boxes]), spare = Math.max(width, height) / 24;
        return [x - spare, y - spare, width + 2 * spare, height + 2 * spare];
    }

    hover(at: Point|undefined): void {
        if (this.dragged) return;
        const found = at && this.grabbed(at);
        this.stage.canvas.style.cursor = found ? found.figure.cursorFor(found.grip) : '';
    }

    press(from: Point): Drag|undefined {
        const found = this.grabbed(from);
        if (!found) return undefined;
        const {figure, grip} = found, index = this.figures.indexOf(figure);
        this.actions.select(index);
        this.dragged = figure;
        return {
            move: to => {
                figure.drag(grip, from, to);
                this.actions.preview(index, figure.value);
            },
            end: isKept => {
                const {value} = figure;
                this.dragged = undefined;
                this.actions.preview(index, figure.value = figure.shape.value);
                if (isKept) this.actions.setValue(index, value);
            },
        };
    }

    draw(context: CanvasRenderingContext2D): void {
        const {clip, dragged} = this, frame = clip?.frames[this.frame];
        if (!clip || !frame) return;
        if (frame.picture) drawPicture(context, frame.picture);
        context.lineJoin = 'round';
        for (const {role, points} of frame.outlines) {
            if (role !== dragged?.shape.role) this.drawArea(context, role, cornersOf(points), true);
        }
        for (const figure of this.draggable()) {
            const {role} = figure.shape, isOn = isActive(figure.shape, clip, this.frame);
            if (role !== 'pivot' && (!isOn || role === dragged?.shape.role))
                this.drawArea(context, role, figure.points(), isOn);
        }
        const chosen = this.figures[this.selected], pixel = 1 / this.stage.zoom;
        Object.assign(context, {fillStyle: this.stage.color('pane'), lineWidth: 1.5 * pixel});
        context.strokeStyle = this.stage.color(roleColors[chosen.shape.role]);
        for (const grip of chosen.isDraggable ? chosen.grips() : []) {
            const [x, y] = chosen.positionOf(grip), box: Box = [x - 3.5 * pixel, y - 3.5 * pixel, 7 * pixel, 7 * pixel];
            context.fillRect(...box);
            context.strokeRect(...box);
        }
        this.drawPivot(context, this.figures[0].positionOf([0, 0]));
    }

    /** Returns the figures that can be grabbed, with the selected one first. One that is off in this frame is faint. */
    private draggable(): ShapeFigure[] {
        const {clip} = this, chosen = this.figures[this.selected];
        const others = this.figures.filter(figure => {
            const isAlone = !this.figures.some(other => other !== figure && other.shape.role === figure.shape.role);
            return figure !== chosen && clip && (isAlone || isActive(figure.shape, clip, this.frame));
        });
        return [chosen, ...others].filter(figure => figure?.isDraggable);
    }

    /** The pivot comes before an edge, and an edge before the inside of a box. */
    private grabbed(at: Point): {figure: ShapeFigure, grip: Grip}|undefined {
        const figures = this.draggable();
        for (const figure of [...this.figures.slice(0, 1), ...figures]) {
            const grip = figure.edgeAt(at, reach / this.stage.zoom);
            if (grip) return {figure, grip};
        }
        const figure = figures.find(each => each.shape.form === 'box' && each.holds(at));
        return figure && {figure, grip: [0, 0]};
    }

    private drawArea(context: CanvasRenderingContext2D, role: Role, corners: Point[], isOn: boolean): void {
        const pixel = 1 / this.stage.zoom;
        context.save();
        context.beginPath();
        for (const corner of corners) context.lineTo(...corner);
        context.closePath();
        context.fillStyle = context.strokeStyle = this.stage.color(roleColors[role]);
        context.globalAlpha = role === 'hit' ? 0.2 : 0.07;
        if (isOn) context.fill();
        Object.assign(context, {globalAlpha: isOn ? 1 : 0.6, lineWidth: (role === 'body' ? 3 : 1.5) * pixel});
        context.setLineDash(isOn ? [] : [5 * pixel, 4 * pixel]);
        context.stroke();
        context.restore();
    }

    private drawPivot(context: CanvasRenderingContext2D, [x, y]: Point): void {
        const pixel = 1 / this.stage.zoom, arm = (this.selected === 0 ? 12 : 9) * pixel;
        context.beginPath();
        context.arc(x, y, arm / 2, 0, 2 * Math.PI);
        context.moveTo(x - arm, y);
        context.lineTo(x + arm, y);
        context.moveTo(x, y - arm);
        context.lineTo(x, y + arm);
        for (const [color, width] of [['pane', 4], [roleColors.pivot, 1.5]] as const) {
            Object.assign(context, {strokeStyle: this.stage.color(color), lineWidth: width * pixel, lineCap: 'round'});
            context.stroke();
        }
    }
}
