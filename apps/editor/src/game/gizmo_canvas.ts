// Draws the selected creature's gizmos and the trails of ghosts, in a layer over the game.
import {element} from '../ui/dom';

import type {Gizmos} from './replies';

function drawShapes(context: CanvasRenderingContext2D, {area: [left, top, right, bottom], lines, dots}: Gizmos): void {
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.lineJoin = 'round';
    for (const {points, color, size} of lines ?? []) {
        context.beginPath();
        for (let i = 0; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
        context.strokeStyle = color;
        context.lineWidth = size;
        context.stroke();
    }
    for (const {points: [x, y], color, size} of dots ?? []) {
        context.beginPath();
        context.arc(x, y, size, 0, 2 * Math.PI);
        context.fillStyle = color;
        context.fill();
    }
}

export class GizmoCanvas {
    private readonly canvas = element('canvas', {hidden: true});
    private readonly label = element('span', {className: 'state-tag', hidden: true});
    readonly element =
        element('div', {className: 'gizmos', attributes: {'aria-hidden': 'true'}}, this.canvas, this.label);

    show(gizmos: Gizmos|null): void {
        const {canvas, label} = this;
        canvas.hidden = !gizmos;
        label.hidden = !gizmos?.label;
        if (!gizmos) return;
        const [width, height] =
            [this.element.clientWidth, this.element.clientHeight].map(side => Math.round(side * devicePixelRatio));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
        const context = canvas.getContext('2d') as CanvasRenderingContext2D;
        context.clearRect(0, 0, width, height);
        context.save();
        context.scale(devicePixelRatio, devicePixelRatio);
        context.beginPath();
        drawShapes(context, gizmos);
        context.restore();

        if (!gizmos.label) return;
        const {tip: [x, y], text} = gizmos.label;
        if (label.textContent !== text) label.textContent = text;
        label.style.translate = `${x}px ${y}px`;
    }
}
