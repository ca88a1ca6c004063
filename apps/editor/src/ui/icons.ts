// Each icon is one stroked path, on a square of 20 units. They are in alphabetical order.
const paths = {
    add: 'M10 4v12M4 10h12',
    back: 'M12 4l-6 6 6 6',
    book: 'M10 5C8 3.5 5 3.5 3 4v11c2-.5 5-.5 7 1 2-1.5 5-1.5 7-1V4c-2-.5-5-.5-7 1v11',
    boxes: 'M3 3h9v9H3zM8 8h9v9H8z',
    brush: 'M17 3l-8 8M9 11c-3-1-4 1-4 3 0 1-1 2-2 2 4 2 8 0 6-5',
    check: 'M4 10.5l4 4 8-9',
    close: 'M5 5l10 10M15 5L5 15',
    compass: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M13 7l-1.8 4.2L7 13l1.8-4.2z',
    copy: 'M7 7h10v10H7zM13 7V3H3v10h4',
    creature: 'M4 17V9a6 6 0 0112 0v8l-3-2-3 2-3-2zM8 8.5v1M12 8.5v1',
    down: 'M5 8l5 5 5-5',
    download: 'M10 3v10M6 9l4 4 4-4M4 17h12',
    edit: 'M4 16l1-4 8-8 3 3-8 8z',
    eraser: 'M8 16.5l-4.5-4.5 8-8 6 6-6.5 6.5zM7 8.5l6 6M11 16.5h6',
    error: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M7.5 7.5l5 5M12.5 7.5l-5 5',
    expand: 'M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5',
    file: 'M5 2.5h6l4 4v11H5zM11 2.5v4h4',
    fill: 'M8 3l7 7-6 6-6-6 6-6M3 10h12M17 13.5c-2 3 2 3 0 0',
    fit: 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4',
    flask: 'M7.5 3h5M8.5 3v5L4 16.5h12L11.5 8V3M6.5 12.5h7',
    folder: 'M2.5 4.5h5l2 2h8v9h-15z',
    forward: 'M8 4l6 6-6 6',
    ghost: 'M4.5 17V8.5a5.5 5.5 0 0111 0V17l-2.75-2L10 17l-2.75-2zM8 8.5v1M12 8.5v1',
    link: 'M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 015 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 01-5-5L6 9',
    map: 'M3 5l4.5-2 5 2L17 3v12l-4.5 2-5-2L3 17zM7.5 3v12M12.5 5v12',
    more: 'M4.5 10h.01M10 10h.01M15.5 10h.01',
    pause: 'M7 4v12M13 4v12',
    pick: 'M10 4.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11M10 2v5M10 13v5M2 10h5M13 10h5',
    picker: 'M10 5l5 5M11.5 6.5l3-3a1.4 1.4 0 012 2l-3 3M11 6l-7 7-.5 3.5L7 16l7-7',
    picture: 'M3 4h14v12H3zM3 13l4-4 4 4 2-2 4 4M13 7.5h.01',
    play: 'M6 4l10 6-10 6z',
    redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h2',
    resize: 'M11.5 3.5h5v5M16.5 3.5l-5 5M8.5 16.5h-5v-5M3.5 16.5l5-5',
    restart: 'M4 3.5V8h4.5M4.3 8A6.2 6.2 0 114 11.5',
    search: 'M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11M13 13l4 4',
    sliders: 'M3 6h14M3 14h14M7 3.5v5M13 11.5v5',
    slow: 'M4.5 16a7.5 7.5 0 1111 0M10 11L6 8.5',
    sound: 'M3 8v4h3l4 4V4L6 8zM13 7.5a3.5 3.5 0 010 5M15 5a7 7 0 010 10',
    soundOff: 'M3 8v4h3l4 4V4L6 8zM13.5 8l4 4M17.5 8l-4 4',
    stepBack: 'M5 4.5v11M15 5l-6.5 5 6.5 5z',
    stepForward: 'M15 4.5v11M5 5l6.5 5L5 15z',
    stop: 'M5 5h10v10H5z',
    subtract: 'M4 10h12',
    theme: 'M16.5 12A7 7 0 018 3.5 7 7 0 1016.5 12',
    trash: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11',
    undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8h-2',
    upload: 'M10 13V3M6 7l4-4 4 4M4 17h12',
    warning: 'M10 3l8 14H2zM10 8v4M10 14.5h.01',
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGSVGElement {
    const space = 'http://www.w3.org/2000/svg';
    const picture = document.createElementNS(space, 'svg'), path = document.createElementNS(space, 'path');
    picture.setAttribute('viewBox', '0 0 20 20');
    picture.setAttribute('class', `icon icon-${name}`);
    picture.setAttribute('aria-hidden', 'true');
    path.setAttribute('d', paths[name]);
    picture.append(path);
    return picture;
}
